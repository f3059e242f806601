//! `menagerie simulate --rules delve`: whole runs, or duels with one monster.

use menagerie_balance::delve::{Style, Survey};
use menagerie_game::delve::{Command, Duel, Floor, Run};
use monster_definition::Unknown;
use rayon::prelude::*;
use serde_json::{Value, json};

use super::{BAR, Options};
use crate::failure::Failure;
use crate::input::open;
use crate::print::Text;
use crate::rules::{describe, refuse};

/// Each has the seed after the one before, so that any run can be played from a link.
fn survey(options: &Options, play: impl Fn(u32) -> Survey + Sync) -> Result<Survey, Failure> {
    options.in_parallel(|tick| {
        let each = (0..options.fights).into_par_iter().map(|it| play(options.seed.wrapping_add(it)));
        each.inspect(|_| tick()).reduce(Survey::default, Survey::merge)
    })
}

fn outcome(survey: &Survey, options: &Options) -> (Value, Text) {
    let (rate, [low, high]) = (survey.mean(survey.wins), survey.interval());
    let value = json!({
        "rules": "delve",
        "seed": options.seed,
        "wins": survey.wins,
        "win_rate": rate,
        "interval": [low, high],
        "turns": survey.mean(survey.turns),
        "damage_taken": survey.mean(survey.health_lost),
        "unfinished": survey.unfinished,
    });
    let text = super::outcome(&value);
    (value, text)
}

pub fn duels(monster: &str, options: &Options, json: bool) -> Result<Text, Failure> {
    refuse(&[("bot", options.bot.is_some()), ("trace", options.trace)], "is for whole runs: name no monster")?;
    let input = open(monster)?;
    let monster = &input.loaded.definition;
    let rules = options.rules.delve(&[&input])?;
    let rows = rules.roster().rows.iter().map(|it| it.monster.as_str());
    let absent = || Failure::Usage(Unknown::new("row of the roster", monster.id.as_str(), rows).to_string());
    let (hero, foe) = (options.rules.hero(&rules)?, options.rules.foe(&monster.id, &rules)?.ok_or_else(absent)?);
    let survey = survey(options, |seed| Survey::of_duel(Run::duel(rules.clone(), hero.clone(), foe.clone(), 1, seed)))?;
    let (exact, (mut value, outcome)) = (Duel::new(&hero, &foe, &rules), outcome(&survey, options));
    (value["id"], value["fights"], value["exact"]) = (json!(monster.id), json!(survey.runs), json!(exact));
    if json {
        return Ok(Text::json(&value));
    }
    let mut text = Text::of(format!("{} against a hero with {}", monster.id, describe(&hero, &rules)));
    text.line(format!("fights: {}; seed: {}", survey.runs, options.seed));
    text.blank();
    text.append(outcome);
    text.blank();
    let (win, turns, damage) = (exact.win * 100.0, exact.rounds, exact.health_lost);
    text.line(format!("exact, if it never runs: {win:.1}%, in {turns:.1} turns, for {damage:.2} damage"));
    Ok(text)
}

pub fn runs(options: &Options, json: bool) -> Result<Text, Failure> {
    refuse(&[options.rules.wears()], "is for a duel: name a monster")?;
    let (rules, style) = (options.rules.delve(&[])?, options.bot(&Style::NAMED)?);
    let hero = options.rules.hero(&rules)?;
    let begin = |seed| Run::staged(rules.clone(), hero.clone(), Floor::generate(&rules, seed, 1), seed);
    if options.trace {
        return Ok(trace(begin(options.seed), style, json));
    }
    let survey = survey(options, |seed| Survey::of_run(begin(seed), style, &mut |_, _| {}))?;
    let (mut value, outcome) = outcome(&survey, options);
    let (depth, fights) = (survey.mean(survey.floors()), survey.kills as f64 / survey.floors() as f64);
    let shot_share = survey.shot_damage as f64 / survey.damage.max(1) as f64;
    if json {
        let more = json!({
            "bot": style, "runs": survey.runs, "depth": depth, "depths": survey.depths, "causes": survey.causes,
            "kills_a_floor": fights, "shot_share": shot_share,
        });
        more.as_object().into_iter().flatten().for_each(|(key, it)| value[key] = it.clone());
        return Ok(Text::json(&value));
    }
    let bar = |count: u64| "#".repeat((count * BAR * 2).div_ceil(survey.runs) as usize);
    let floors = (1..).zip(survey.depths).map(|(depth, ended): (usize, u64)| {
        let reached = survey.depths[depth - 1..].iter().sum::<u64>();
        let died = ended - if depth == survey.depths.len() { survey.wins } else { 0 };
        [depth.to_string(), reached.to_string(), died.to_string(), bar(died)]
    });
    let mut causes: Vec<_> = survey.causes.iter().collect();
    causes.sort_by_key(|it| std::cmp::Reverse(it.1));
    let causes = causes.into_iter().map(|(cause, &runs)| [cause.clone(), runs.to_string(), bar(runs)]);
    let (bot, blows) = (Style::NAMED[style as usize].1, survey.blows as f64 / survey.kills.max(1) as f64);
    let mut text = Text::of(format!("{} runs by the {bot}, from seed {}", survey.runs, options.seed));
    text.blank();
    text.append(outcome);
    text.line(format!("depth         {depth:.1}"));
    text.line(format!("kills         {fights:.1} a floor, of {blows:.1} blows each"));
    text.line(format!("shots         {:.0}% of the damage dealt", shot_share * 100.0));
    text.blank();
    text.append(Text::table(["FLOOR", "REACHED", "DIED", ""], floors));
    text.blank();
    text.append(Text::table(["KILLED BY", "RUNS", ""], causes));
    Ok(text)
}

fn trace(run: Run, style: Style, json: bool) -> Text {
    let (mut turns, mut text) = (Vec::new(), Text::new());
    Survey::of_run(run, style, &mut |command: Command, run: &Run| {
        let said: Vec<&str> = run.log().iter().filter(|it| it.turn == run.turn()).map(|it| &*it.text).collect();
        text.extend(said.iter().map(|it| format!("{:>5}  {:>2} HP  {it}", run.turn(), run.hero().health)));
        turns.push(json!({ "command": command, "log": said, "hash": format!("{:016x}", run.hash()) }));
    });
    if json { Text::json(&turns.into()) } else { text }
}
