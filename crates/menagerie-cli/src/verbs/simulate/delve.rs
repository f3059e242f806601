//! `menagerie simulate --rules delve`: whole runs, or duels with one monster.

use menagerie_balance::delve::{Style, Survey};
use menagerie_game::delve::{Command, Duel, Floor, Run};
use monster_definition::{Unknown, readable_json};
use rayon::prelude::*;
use serde_json::{Value, json};

use super::{BAR, Options};
use crate::failure::Failure;
use crate::input::open;
use crate::rules::{describe, refuse};
use crate::table::{printable, table};

/// Each has the seed after the one before, so that any run can be played from a link.
fn survey(options: &Options, play: impl Fn(u32) -> Survey + Sync) -> Result<Survey, Failure> {
    options.in_parallel(|tick| {
        let each = (0..options.fights).into_par_iter().map(|it| play(options.seed.wrapping_add(it)));
        each.inspect(|_| tick()).reduce(Survey::default, Survey::merge)
    })
}

fn outcome(survey: &Survey, options: &Options) -> (Value, String) {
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

pub fn duels(monster: &str, options: &Options, json: bool) -> Result<String, Failure> {
    refuse(&[("bot", options.bot.is_some()), ("trace", options.trace)], "is for whole runs: name no monster")?;
    let monster = open(monster)?.loaded.definition;
    let rules = options.rules.delve(&[&monster])?;
    let rows = rules.roster().rows.iter().map(|it| it.monster.as_str());
    let absent = || Failure::Usage(Unknown::new("row of the roster", monster.id.as_str(), rows).to_string());
    let (hero, foe) = (options.rules.hero(&rules)?, options.rules.foe(&monster.id, &rules)?.ok_or_else(absent)?);
    let survey = survey(options, |seed| Survey::of_duel(Run::duel(rules.clone(), hero.clone(), foe.clone(), 1, seed)))?;
    let (exact, (mut value, text)) = (Duel::new(&hero, &foe, &rules), outcome(&survey, options));
    (value["id"], value["fights"], value["exact"]) = (json!(monster.id), json!(survey.runs), json!(exact));
    let lead = format!("{} against a hero with {}", monster.id, describe(&hero, &rules));
    let exact = format!("{:.1}%, in {:.1} turns, for {:.2} damage", exact.win * 100.0, exact.rounds, exact.health_lost);
    let text = format!(
        "{lead}\nfights: {}; seed: {}\n\n{text}\nexact, if it never runs: {exact}\n",
        survey.runs, options.seed
    );
    Ok(if json { readable_json(&value) } else { printable(&text) })
}

pub fn runs(options: &Options, json: bool) -> Result<String, Failure> {
    refuse(&[options.rules.wears()], "is for a duel: name a monster")?;
    let (rules, style) = (options.rules.delve(&[])?, options.bot(&Style::NAMED)?);
    let hero = options.rules.hero(&rules)?;
    let begin = |seed| Run::staged(rules.clone(), hero.clone(), Floor::generate(&rules, seed, 1), seed);
    if options.trace {
        return Ok(trace(begin(options.seed), style, json));
    }
    let survey = survey(options, |seed| Survey::of_run(begin(seed), style, &mut |_, _| {}))?;
    let (mut value, text) = outcome(&survey, options);
    let (depth, fights) = (survey.mean(survey.floors()), survey.kills as f64 / survey.floors() as f64);
    let shot_share = survey.shot_damage as f64 / survey.damage.max(1) as f64;
    if json {
        let more = json!({
            "bot": style, "runs": survey.runs, "depth": depth, "depths": survey.depths, "causes": survey.causes,
            "kills_a_floor": fights, "shot_share": shot_share,
        });
        more.as_object().into_iter().flatten().for_each(|(key, it)| value[key] = it.clone());
        return Ok(readable_json(&value));
    }
    let bar = |count: u64| "#".repeat((count * BAR * 2).div_ceil(survey.runs) as usize);
    let floors = (1..).zip(survey.depths).map(|(depth, ended): (usize, u64)| {
        let reached = survey.depths[depth - 1..].iter().sum::<u64>();
        let died = ended - if depth == survey.depths.len() { survey.wins } else { 0 };
        [depth.to_string(), reached.to_string(), died.to_string(), bar(died)]
    });
    let mut causes: Vec<_> = survey.causes.iter().collect();
    causes.sort_by_key(|it| std::cmp::Reverse(it.1));
    Ok(printable(&format!(
        "{} runs by the {}, from seed {}\n\n{text}depth         {depth:.1}\nkills         {fights:.1} a floor, of {:.1} blows each\n\
         shots         {:.0}% of the damage dealt\n\n{}\n{}",
        survey.runs,
        Style::NAMED[style as usize].1,
        options.seed,
        survey.blows as f64 / survey.kills.max(1) as f64,
        shot_share * 100.0,
        table(["FLOOR", "REACHED", "DIED", ""], floors),
        table(
            ["KILLED BY", "RUNS", ""],
            causes.into_iter().map(|(cause, &runs)| [cause.clone(), runs.to_string(), bar(runs)])
        ),
    )))
}

fn trace(run: Run, style: Style, json: bool) -> String {
    let (mut turns, mut text) = (Vec::new(), String::new());
    Survey::of_run(run, style, &mut |command: Command, run: &Run| {
        let said: Vec<&str> = run.log().iter().filter(|it| it.turn == run.turn()).map(|it| &*it.text).collect();
        text.extend(said.iter().map(|it| format!("{:>5}  {:>2} HP  {it}\n", run.turn(), run.hero().health)));
        turns.push(json!({ "command": command, "log": said, "hash": format!("{:016x}", run.hash()) }));
    });
    if json { readable_json(&turns.into()) } else { printable(&text) }
}
