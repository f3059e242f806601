//! `menagerie bout`. No rig is built.

use menagerie_game::ring::{Bout, Fighter, Recording, Summary};
use monster_definition::readable_json;
use monster_runtime::Kind;
use serde_json::json;

use crate::failure::Failure;
use crate::input::{Input, open};
use crate::table::{or_dash, printable, table};

pub fn run(monster: &Input, seed: u32, inputs: &Recording, t_ms: i64, json: bool) -> Result<String, Failure> {
    let hero = open(menagerie_assets::featured_hero())?;
    let mut bout =
        Bout::new(&Kind::new(&monster.loaded.definition), &Kind::new(&hero.loaded.definition), seed, inputs.clone());
    bout.seek(t_ms);
    let summary = Summary::of(&bout);
    if json {
        return Ok(readable_json(&json!(summary)));
    }
    let rows =
        summary.log.iter().map(|it| [it.t_ms.to_string(), or_dash(it.action_id.map(|id| id.0)), it.text.clone()]);
    let health = |it: &Fighter| format!("{} has {} of {}", printable(&it.name), it.health, it.max_health);
    let (log, hash) = (table(["MS", "ACTION ID", "EVENT"], rows), &summary.hash);
    Ok(format!("{log}\nAt {t_ms} ms, {} and {}. State hash: {hash}\n", health(&summary.monster), health(&summary.hero)))
}
