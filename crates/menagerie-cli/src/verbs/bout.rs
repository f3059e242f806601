//! `menagerie bout`. No rig is built.

use menagerie_game::ring::{Bout, Fighter, Recording, Summary};
use monster_runtime::Kind;
use serde_json::json;

use crate::failure::Failure;
use crate::input::{Input, bundled};
use crate::print::{Text, or_dash};

pub fn run(monster: &Input, seed: u32, inputs: &Recording, t_ms: i64, json: bool) -> Result<Text, Failure> {
    let hero = bundled(menagerie_assets::featured_hero())?;
    let mut bout =
        Bout::new(&Kind::new(&monster.loaded.definition), &Kind::new(&hero.loaded.definition), seed, inputs.clone());
    bout.seek(t_ms);
    let summary = Summary::of(&bout);
    if json {
        return Ok(Text::json(&json!(summary)));
    }
    let rows =
        summary.log.iter().map(|it| [it.t_ms.to_string(), or_dash(it.action_id.map(|id| id.0)), it.text.clone()]);
    let health = |fighter: &Fighter| format!("{} has {} of {}", fighter.name, fighter.health, fighter.max_health);
    let (monster, hero) = (health(&summary.monster), health(&summary.hero));
    let mut text = Text::table(["MS", "ACTION ID", "EVENT"], rows);
    text.blank();
    text.line(format!("At {t_ms} ms, {monster} and {hero}. State hash: {}", summary.hash));
    Ok(text)
}
