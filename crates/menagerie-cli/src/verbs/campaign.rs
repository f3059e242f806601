//! `menagerie campaign`.

use clap::value_parser;
use menagerie_balance::{Leg, Playthrough};
use menagerie_game::descent::LARGEST_PARTY;
use menagerie_game::timing::Accuracy;
use rayon::prelude::*;
use serde_json::{Value, json};

use crate::failure::Failure;
use crate::print::Text;
use crate::reference::Reference;

#[derive(clap::Args)]
pub struct Options {
    /// How many heroes
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = value_parser!(u8).range(1..=LARGEST_PARTY as i64))]
    party: u8,
    /// How well they time a press; passive ones have the timing assist
    #[arg(long, value_name = "S", default_value = "average", value_parser = super::simulate::accuracy())]
    skill: Accuracy,
    /// Plays seeds 1 to N
    #[arg(long, value_name = "N", default_value_t = 20, value_parser = value_parser!(u32).range(1..=10_000))]
    seeds: u32,
}

pub fn run(options: &Options, json: bool) -> Result<Text, Failure> {
    let campaign = Reference::default().bundle()?.campaign;
    let play = |seed| Playthrough::new(&campaign, options.party.into(), options.skill, seed);
    let games: Vec<Playthrough> = (1..=options.seeds).into_par_iter().map(play).collect();
    let zones = campaign.descent().iter().enumerate().map(|(number, zone)| {
        let legs: Vec<&Leg> = games.iter().filter_map(|it| it.legs.get(number)).collect();
        let mean = |of: fn(&Leg) -> f64| {
            (legs.iter().fold(0.0, |sum, it| sum + of(it)) / legs.len().max(1) as f64 * 10.0).round() / 10.0
        };
        let mut battles_ms: Vec<i64> = legs.iter().flat_map(|it| it.battles_ms.clone()).collect();
        battles_ms.sort_unstable();
        json!({
            "zone": zone.plan.id, "level": mean(|it| it.level.into()), "defeats": mean(|it| it.defeats.into()),
            "battles": mean(|it| it.battles_ms.len() as f64), "kills": mean(|it| it.kills.into()), "minutes": mean(|it| it.ms as f64 / 60e3),
            "battle_seconds": battles_ms.get(battles_ms.len() / 2).map_or(0, |it| it / 1000),
        })
    });
    let (zones, won): (Vec<Value>, _) = (zones.collect(), games.iter().filter(|it| it.is_won).count());
    if json {
        return Ok(Text::json(&json!({ "games": games.len(), "won": won, "zones": zones })));
    }
    let keys = ["zone", "level", "defeats", "battles", "kills", "minutes", "battle_seconds"];
    let rows = zones.iter().map(|it| keys.map(|key| it[key].to_string().replace('"', "")));
    let mut text = Text::table(["ZONE", "LEVEL", "DEFEATS", "BATTLES", "KILLS", "MINUTES", "MEDIAN BATTLE, S"], rows);
    text.blank();
    text.line(format!("Means of {} games, of which {won} were won.", games.len()));
    Ok(text)
}
