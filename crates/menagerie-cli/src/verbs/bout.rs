//! `menagerie bout` replays a fight in the sparring ring. It builds no rig, so no pose can affect the result.

use clap::value_parser;
use menagerie_game::ring::{Bout, Fighter, LONGEST_MS, Recording, Summary};
use monster_runtime::{ActionId, Kind};
use serde_json::json;

use crate::failure::Failure;
use crate::input::{open, open_bundled};
use crate::print::{Text, or_dash};

#[derive(clap::Args)]
pub struct Options {
    /// A bundled ID or a file
    monster: String,
    /// The ring= of a bout's link
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u32,
    /// The inputs= of a bout's link; without them the hero stands still
    #[arg(long, value_name = "TEXT", default_value = "", hide_default_value = true)]
    inputs: Recording,
    /// The millisecond to stop at
    #[arg(long = "t", value_name = "MS", default_value_t = 20_000, value_parser = value_parser!(i64).range(0..=LONGEST_MS))]
    stop_ms: i64,
}

pub fn run(options: &Options, json: bool) -> Result<Text, Failure> {
    let monster = Kind::new(&open(&options.monster)?.loaded.definition);
    let hero = Kind::new(&open_bundled(menagerie_assets::featured_hero())?.loaded.definition);
    let mut bout = Bout::new(&monster, &hero, options.seed, options.inputs.clone());
    bout.seek(options.stop_ms);
    let summary = Summary::of(&bout);
    if json {
        return Ok(Text::json(&json!(summary)));
    }
    let rows = summary.log.iter().map(|event| {
        [event.t_ms.to_string(), or_dash(event.action_id.map(|ActionId(number)| number)), event.text.clone()]
    });
    let mut text = Text::table(["MS", "ACTION ID", "EVENT"], rows);
    text.blank();
    text.line(format!(
        "At {} ms, {} and {}. State hash: {}",
        options.stop_ms,
        health_of(&summary.monster),
        health_of(&summary.hero),
        summary.hash
    ));
    Ok(text)
}

fn health_of(fighter: &Fighter) -> String {
    format!("{} has {} of {}", fighter.name, fighter.health, fighter.max_health)
}
