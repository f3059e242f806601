//! `menagerie campaign` has a bot play all of Descent many times, and gives the means for each zone.

use std::collections::BTreeMap;

use clap::value_parser;
use menagerie_balance::{Leg, Player, Playthrough, Tactics, Usage};
use menagerie_game::descent::{Difficulty, LARGEST_PARTY};
use menagerie_game::timing::Accuracy;
use rayon::prelude::*;
use serde::Serialize;
use serde_json::json;

use crate::failure::Failure;
use crate::print::{Text, progress};
use crate::reference::Reference;

#[derive(clap::Args)]
pub struct Options {
    /// How many heroes
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = value_parser!(u8).range(1..=LARGEST_PARTY as i64))]
    party: u8,
    /// How well they time a press; passive ones have the timing assist
    #[arg(long, value_name = "S", default_value = "average", value_parser = super::simulate::accuracy_parser())]
    skill: Accuracy,
    /// 1 is gentle, 2 standard and 3 harsh
    #[arg(long, value_name = "N", default_value_t = 2, value_parser = value_parser!(u8).range(1..=Difficulty::ALL.len() as i64))]
    difficulty: u8,
    /// The bot weighs only its own damage, and ignores statuses, hazards, casts and parts
    #[arg(long)]
    heedless: bool,
    /// Also lists how often each skill and piece of gear was chosen
    #[arg(long)]
    usage: bool,
    /// Plays seeds 1 to N
    #[arg(long, value_name = "N", default_value_t = 20, value_parser = value_parser!(u32).range(1..=10_000))]
    seeds: u32,
}

/// How one zone went. The figures are means over the games that reached it, to one decimal place.
#[derive(Serialize)]
struct ZoneSummary {
    zone: String,
    /// The party's level on leaving.
    level: f64,
    defeats: f64,
    battles: f64,
    kills: f64,
    minutes: f64,
    /// The median length of all its battles, rounded down.
    battle_seconds: i64,
}

pub fn run(options: &Options, json: bool) -> Result<Text, Failure> {
    let campaign = Reference::default().bundle()?.campaign;
    let player = Player {
        party: options.party.into(),
        accuracy: options.skill,
        tactics: if options.heedless { Tactics::Heedless } else { Tactics::Mindful },
        difficulty: Difficulty::numbered(options.difficulty.into()).unwrap_or_default(),
    };
    let play = |seed| Playthrough::new(&campaign, player, seed);
    progress::count(options.seeds as usize, "games");
    let games: Vec<Playthrough> =
        (1..=options.seeds).into_par_iter().map(play).inspect(|_| progress::advance()).collect();
    let won = games.iter().filter(|game| game.is_won).count();
    let mut zones = Vec::new();
    for (index, zone) in campaign.descent().iter().enumerate() {
        let legs: Vec<&Leg> = games.iter().filter_map(|game| game.legs.get(index)).collect();
        zones.push(ZoneSummary::new(zone.plan.id.to_string(), &legs));
    }
    let defeats: Vec<u32> = games.iter().map(Playthrough::defeats).collect();
    let skills = added_up(games.iter().flat_map(|game| &game.skills));
    let gear = added_up(games.iter().flat_map(|game| &game.gear));
    if json {
        let mut lost_to: BTreeMap<&str, u32> = BTreeMap::new();
        for encounter in games.iter().flat_map(|game| &game.lost_to) {
            *lost_to.entry(encounter.as_str()).or_default() += 1;
        }
        return Ok(Text::json(&json!({
            "games": games.len(), "won": won, "zones": zones, "defeats": defeats, "lost_to": lost_to, "skills": skills, "gear": gear,
        })));
    }
    let headings = ["ZONE", "LEVEL", "DEFEATS", "BATTLES", "KILLS", "MINUTES", "MEDIAN BATTLE, S"];
    let mut text = Text::table(headings, zones.iter().map(ZoneSummary::row));
    text.blank();
    text.line(format!("Means of {} games, of which {won} were won.", games.len()));
    let [fewest, most] = [defeats.iter().min(), defeats.iter().max()].map(|count| count.copied().unwrap_or(0));
    let mean = f64::from(defeats.iter().sum::<u32>()) / games.len() as f64;
    text.line(format!("Defeats in a game: {mean:.1}, from {fewest} to {most}."));
    if options.usage {
        for (headings, usages) in
            [(["SKILL", "GOES WITH IT", "USED, %"], skills), (["GEAR", "BATTLES WITH IT", "WORN, %"], gear)]
        {
            let row = |(id, Usage { offered, chosen }): (String, Usage)| {
                [id, offered.to_string(), format!("{:.1}", f64::from(chosen) * 100.0 / f64::from(offered.max(1)))]
            };
            text.blank();
            text.append(Text::table(headings, usages.into_iter().map(row)));
        }
    }
    Ok(text)
}

fn added_up<'a, Key: ToString + 'a>(usages: impl Iterator<Item = (&'a Key, &'a Usage)>) -> BTreeMap<String, Usage> {
    let mut totals: BTreeMap<String, Usage> = BTreeMap::new();
    for (id, &usage) in usages {
        *totals.entry(id.to_string()).or_default() += usage;
    }
    totals
}

impl ZoneSummary {
    /// Each of the `legs` is one game's passage through the zone.
    fn new(zone: String, legs: &[&Leg]) -> Self {
        let mean = |figure: fn(&Leg) -> f64| {
            let total = legs.iter().fold(0.0, |total, leg| total + figure(leg));
            (total / legs.len().max(1) as f64 * 10.0).round() / 10.0
        };
        let mut battles_ms: Vec<i64> = legs.iter().flat_map(|leg| &leg.battles_ms).copied().collect();
        battles_ms.sort_unstable();
        let median_ms = battles_ms.get(battles_ms.len() / 2).copied().unwrap_or(0);
        Self {
            zone,
            level: mean(|leg| leg.level.into()),
            defeats: mean(|leg| leg.defeats.into()),
            battles: mean(|leg| leg.battles_ms.len() as f64),
            kills: mean(|leg| leg.kills.into()),
            minutes: mean(|leg| leg.ms as f64 / 60_000.0),
            battle_seconds: median_ms / 1000,
        }
    }

    fn row(&self) -> [String; 7] {
        [
            self.zone.clone(),
            format!("{:.1}", self.level),
            format!("{:.1}", self.defeats),
            format!("{:.1}", self.battles),
            format!("{:.1}", self.kills),
            format!("{:.1}", self.minutes),
            self.battle_seconds.to_string(),
        ]
    }
}
