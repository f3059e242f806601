//! `menagerie simulate --rules gambit --survey` measures each relic's and face's effect on the win rate, and each build's.

use std::sync::Arc;

use menagerie_balance::gambit::{Bot, Style, Survey, starting_with};
use menagerie_game::chronicle::Setup;
use menagerie_game::gambit::{Family, Rules, Run};
use rayon::prelude::*;
use serde_json::{Value, json};

use super::Options;
use crate::failure::Failure;
use crate::print::{Text, progress};

/// A 95% interval reaches this many standard errors to each side.
const Z: f64 = 1.96;

/// Plays the same seeds for each row, so that a row does not depend on which others there are.
pub fn run(rules: &Arc<Rules>, setup: Setup, options: &Options, json: bool) -> Result<Text, Failure> {
    let treasures: Vec<_> = rules.hoard.relics.iter().chain(&rules.hoard.faces).collect();
    let play = |bot: &mut Bot, begin: &dyn Fn(Setup) -> Run| {
        let setups = (0..options.fights).map(|number| Setup { seed: setup.seed.wrapping_add(number), ..setup });
        let surveys = setups.map(|setup| Survey::of_run(begin(setup), bot, &mut |_, _| {}));
        surveys.inspect(|_| progress::advance()).fold(Survey::default(), Survey::merge)
    };
    let plain = |setup| Run::of(rules.clone(), setup);
    let (base, with_each, builds) = options.in_parallel(|_| {
        progress::count(options.fights as usize * (1 + treasures.len() + Family::NAMED.len()), "runs");
        let with_each = treasures.par_iter().with_min_len(8).map_init(
            || Bot::new(Style::Good),
            |bot, treasure| play(bot, &|setup| starting_with(rules, setup, treasure.id)),
        );
        let builds = Family::NAMED.par_iter().map(|&(family, _)| play(&mut Bot::favouring(family), &plain));
        (play(&mut Bot::new(Style::Good), &plain), with_each.collect::<Vec<_>>(), builds.collect::<Vec<_>>())
    })?;

    let rate = |survey: &Survey| survey.mean(survey.wins);
    let variance = |survey: &Survey| rate(survey) * (1.0 - rate(survey)) / survey.runs as f64;
    let effects = treasures.iter().zip(&with_each).map(|(treasure, survey)| {
        let (effect, margin) = (rate(survey) - rate(&base), Z * (variance(survey) + variance(&base)).sqrt());
        json!({ "id": treasure.id, "win_rate": rate(survey), "effect": effect, "interval": [effect - margin, effect + margin] })
    });
    let effects: Vec<Value> = effects.collect();
    let builds = Family::NAMED.iter().zip(&builds).map(|(&(family, _), survey)| {
        let wins = survey.winning_builds.get(&family).copied().unwrap_or(0);
        json!({ "id": family, "win_rate": rate(survey), "interval": survey.interval(), "wins_with_it": wins })
    });
    let builds: Vec<Value> = builds.collect();
    if json {
        let (relics, faces) = effects.split_at(rules.hoard.relics.len());
        return Ok(Text::json(
            &json!({ "runs": base.runs, "win_rate": rate(&base), "interval": base.interval(), "relics": relics, "faces": faces, "builds": builds }),
        ));
    }
    let percent = |share: &Value| format!("{:.1}", share.as_f64().unwrap_or_default() * 100.0);
    let id = |row: &Value| row["id"].as_str().unwrap_or_default().to_owned();
    let interval = |row: &Value| format!("{} to {}", percent(&row["interval"][0]), percent(&row["interval"][1]));
    let mut text =
        Text::of(format!("{} runs for each row. With nothing added, {:.1}% are won.", base.runs, rate(&base) * 100.0));
    text.blank();
    let rows = effects.iter().map(|row| [id(row), percent(&row["win_rate"]), percent(&row["effect"]), interval(row)]);
    text.append(Text::table(["STARTING WITH", "WIN %", "EFFECT", "95% INTERVAL"], rows));
    text.blank();
    let rows =
        builds.iter().map(|row| [id(row), percent(&row["win_rate"]), interval(row), row["wins_with_it"].to_string()]);
    text.append(Text::table(["FAVOURING", "WIN %", "95% INTERVAL", "WINS WITH THAT BUILD"], rows));
    Ok(text)
}
