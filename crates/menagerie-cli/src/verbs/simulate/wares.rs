//! `menagerie simulate --rules delve --survey` measures each item's effect on the win rate.

use menagerie_balance::delve::{Style, Survey, Trial};
use menagerie_game::delve::{Hero, Rules, Run, Ware};
use monster_definition::Unknown;
use rayon::prelude::*;
use serde_json::json;

use super::Options;
use crate::failure::Failure;
use crate::print::{Text, progress};

/// A 95% interval reaches this many standard errors to each side.
const Z: f64 = 1.96;

/// A hero and its bot, with the outcome of each seed.
struct Played<'a> {
    hero: &'a Hero,
    style: Style,
    wins: Vec<bool>,
}

/// What one ware does to the win rate. All are shares from 0 to 1.
#[derive(serde::Serialize)]
struct Worth<'a> {
    id: &'a str,
    win_rate: f64,
    effect: f64,
    interval: [f64; 2],
}

/// Both heroes of a trial play the same seeds, so the interval is that of the paired differences.
pub fn run(
    hero: &Hero,
    begin: &(dyn Fn(&Hero, u32) -> Run + Sync),
    rules: &Rules,
    options: &Options,
    json: bool,
) -> Result<Text, Failure> {
    let ids = || rules.content.wares.iter().map(|ware| ware.id.as_str());
    if let Some(unknown) = options.only.iter().find(|id| rules.content.ware(id).is_none()) {
        return Err(Failure::Usage(Unknown::new("item", unknown, ids()).to_string()));
    }
    let is_asked_for = |ware: &&Ware| options.only.is_empty() || options.only.contains(&ware.id.to_string());
    let wares: Vec<&Ware> = rules.content.wares.iter().filter(is_asked_for).collect();
    let trials: Vec<Trial> = wares.iter().map(|ware| Trial::of(ware, hero, rules)).collect();
    let mut played: Vec<Played<'_>> = Vec::new();
    for trial in &trials {
        for hero in [&trial.with, &trial.without] {
            if played.iter().all(|other| other.hero != hero || other.style != trial.style) {
                played.push(Played { hero, style: trial.style, wins: Vec::new() });
            }
        }
    }
    options.in_parallel(|tick| {
        progress::count(options.fights as usize * played.len(), "runs");
        for Played { hero, style, wins } in &mut played {
            let seeds = (0..options.fights).into_par_iter().map(|number| options.seed.wrapping_add(number));
            let surveys = seeds.map(|seed| Survey::of_run(begin(hero, seed), *style, &mut |_, _| {}));
            *wins = surveys.inspect(|_| tick()).map(|survey| survey.wins > 0).collect();
        }
    })?;

    let wins_of = |hero: &Hero, style: Style| {
        let same = played.iter().filter(move |each| each.hero == hero && each.style == style);
        same.flat_map(|each| each.wins.iter().map(|&is_won| f64::from(u8::from(is_won)))).collect::<Vec<f64>>()
    };
    let runs = f64::from(options.fights);
    let mut worths = Vec::new();
    for (ware, trial) in wares.iter().zip(&trials) {
        let with = wins_of(&trial.with, trial.style);
        let gains: Vec<f64> =
            with.iter().zip(wins_of(&trial.without, trial.style)).map(|(with, without)| with - without).collect();
        let effect = gains.iter().sum::<f64>() / runs;
        let margin = Z * gains.iter().map(|gain| (gain - effect).powi(2)).sum::<f64>().sqrt() / runs;
        let win_rate = with.iter().sum::<f64>() / runs;
        worths.push(Worth { id: ware.id.as_str(), win_rate, effect, interval: [effect - margin, effect + margin] });
    }
    if json {
        return Ok(Text::json(&json!({ "runs": options.fights, "items": worths })));
    }
    let percent = |share: f64| format!("{:.1}", share * 100.0);
    let rows = worths.iter().map(|worth| {
        let interval = worth.interval.map(percent).join(" to ");
        [worth.id.to_owned(), percent(worth.win_rate), percent(worth.effect), interval]
    });
    let mut text = Text::of(format!("{} runs with each item, and as many without it.", options.fights));
    text.blank();
    text.append(Text::table(["STARTING WITH", "WIN %", "EFFECT", "95% INTERVAL"], rows));
    Ok(text)
}
