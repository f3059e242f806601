//! `menagerie simulate --rules gambit` has a bot play whole runs of Gambit, or single fights with one monster.

use std::cmp::Reverse;

use menagerie_balance::gambit::{ActSurvey, Bot, Mean, Style, Survey};
use menagerie_game::chronicle::Setup;
use menagerie_game::gambit::{Rules, Run};
use monster_definition::Unknown;
use rayon::prelude::*;
use serde_json::{Map, Value, json};

use super::{Options, Outcome, treasures};
use crate::failure::Failure;
use crate::input::open;
use crate::print::{Text, or_dash};

/// A bot remembers each hand that it has solved, so it is given at least this many runs before another is made.
const FEWEST_RUNS_A_BOT: usize = 125;
const DEADLIEST_FOES_SHOWN: usize = 10;

pub fn run(options: &Options, json: bool) -> Result<Text, Failure> {
    let style = options.bot(&Style::NAMED)?;
    let input = options.monster.as_deref().map(open).transpose()?;
    let rules = options.rules.gambit(&input.iter().collect::<Vec<_>>())?;
    let foe = input.map(|input| input.loaded.definition.id);
    if let Some(id) = &foe
        && rules.roster().find(id).is_none()
    {
        let ids = rules.roster().rows().map(|(_, row)| row.monster.as_str());
        return Err(Unknown::new("row of the roster", id.as_str(), ids).into());
    }
    let setup = setup(&rules, options)?;
    if options.survey {
        return treasures::run(&rules, setup, options, json);
    }
    let begin = |seed| match &foe {
        Some(id) => Run::single(rules.clone(), std::slice::from_ref(id), None, seed),
        None => Run::of(rules.clone(), Setup { seed, ..setup }),
    };
    if options.trace {
        return Ok(trace(begin(options.seed), style, json));
    }
    let play = |bot: &mut Bot, number| Survey::of_run(begin(options.seed.wrapping_add(number)), bot, &mut |_, _| {});
    let survey = options.in_parallel(|tick| {
        let numbers = (0..options.fights).into_par_iter().with_min_len(FEWEST_RUNS_A_BOT);
        numbers.map_init(|| Bot::new(style), play).inspect(|_| tick()).reduce(Survey::default, Survey::merge)
    })?;
    Ok(if json { Text::json(&as_json(&survey, style, options.seed)) } else { as_text(&survey, style, options.seed) })
}

fn setup(rules: &Rules, options: &Options) -> Result<Setup, Failure> {
    let hoard = &rules.hoard;
    let hero = options.hero.as_deref().map(|id| hoard.find_hero(id)).transpose()?;
    let difficulty = options.difficulty(hoard.steps.len())?;
    Ok(Setup { seed: options.seed, calling: hero.map(|place| hoard.heroes[place].power.id), difficulty })
}

fn outcome(survey: &Survey) -> Outcome {
    Outcome {
        win_rate: survey.mean(survey.wins),
        interval: survey.interval(),
        mean_turns: survey.mean(survey.turns),
        mean_damage_taken: survey.mean(survey.health_lost),
        unfinished: survey.unfinished,
    }
}

/// Each act that any run reached, with its number from 1.
fn acts_entered(survey: &Survey) -> impl Iterator<Item = (u32, &ActSurvey)> {
    (1..).zip(&survey.acts).filter(|(_, act)| act.entered > 0)
}

/// The value of a mean, or `None` if nothing was counted.
fn measured(mean: Mean) -> Option<f64> {
    if mean.count > 0 { Some(mean.value()) } else { None }
}

fn as_json(survey: &Survey, style: Style, seed: u32) -> Value {
    let acts = acts_entered(survey).map(|(number, act)| {
        json!({
            "act": number,
            "entered": act.entered,
            "deaths": act.deaths,
            "damage": measured(act.damage),
            "basic_life": measured(act.basic_life),
            "turns_a_basic": measured(act.basic_share),
            "acted_twice": measured(act.acted_twice),
            "boss_life": measured(act.boss_life),
        })
    });
    let mut foes = Map::new();
    for (id, [fights, deaths]) in &survey.met {
        foes.insert(id.to_string(), json!({ "fights": fights, "deaths": deaths }));
    }
    let outcome = outcome(survey);
    json!({
        "rules": "gambit",
        "bot": style,
        "seed": seed,
        "runs": survey.runs,
        "wins": survey.wins,
        "win_rate": outcome.win_rate,
        "interval": outcome.interval,
        "turns": outcome.mean_turns,
        "damage_taken": outcome.mean_damage_taken,
        "unfinished": outcome.unfinished,
        "longest_fight": survey.longest_fight,
        "acts": acts.collect::<Value>(),
        "foes": foes,
        "winning_builds": survey.winning_builds,
    })
}

fn as_text(survey: &Survey, style: Style, seed: u32) -> Text {
    let (_, bot) = Style::NAMED[style as usize];
    let mut text = Text::of(format!("{} by the {bot} bot, from seed {seed}", survey.runs));
    text.blank();
    text.append(outcome(survey).to_text());
    text.line(format!("longest fight {} turns; {} foes met", survey.longest_fight, survey.met.len()));
    text.blank();
    text.append(table_of_acts(survey));
    text.blank();
    text.append(deadliest_foes(survey));
    text
}

fn table_of_acts(survey: &Survey) -> Text {
    let decimal = |mean: Mean| or_dash(measured(mean).map(|value| format!("{value:.1}")));
    let percent = |mean: Mean| or_dash(measured(mean).map(|share| format!("{:.1}%", share * 100.0)));
    let rows = acts_entered(survey).map(|(number, act)| {
        [
            number.to_string(),
            act.entered.to_string(),
            act.deaths.to_string(),
            decimal(act.damage),
            decimal(act.basic_life),
            decimal(act.basic_share),
            percent(act.acted_twice),
            decimal(act.boss_life),
        ]
    });
    let headings = ["ACT", "ENTERED", "DIED", "A HAND", "A BASIC LIVES", "TURNS A BASIC", "ACT TWICE", "A BOSS LIVES"];
    Text::table(headings, rows)
}

fn deadliest_foes(survey: &Survey) -> Text {
    let mut killers: Vec<_> = survey.met.iter().filter(|(_, [_, deaths])| *deaths > 0).collect();
    killers.sort_by_key(|&(_, [_, deaths])| Reverse(deaths));
    killers.truncate(DEADLIEST_FOES_SHOWN);
    let rows =
        killers.into_iter().map(|(id, [fights, deaths])| [id.to_string(), fights.to_string(), deaths.to_string()]);
    Text::table(["DEADLIEST", "FIGHTS", "DEATHS"], rows)
}

/// Plays one run, and gives each of the bot's commands.
fn trace(run: Run, style: Style, json: bool) -> Text {
    let mut steps = Vec::new();
    let mut text = Text::new();
    Survey::of_run(run, &mut Bot::new(style), &mut |command, run| {
        let floor = run.path().len();
        text.line(format!("act {} floor {floor:>2} {:>3} HP  {}", run.act() + 1, run.hero().health, json!(command)));
        let hexes: Vec<_> = match run.fight() {
            Some(fight) if fight.is_rolling => fight.tray.effects.iter().map(|effect| effect.hex).collect(),
            _ => Vec::new(),
        };
        steps.push(json!({
            "command": command,
            "stage": run.stage(),
            "room": run.node().map(|node| node.room),
            "effects": hexes,
            "hash": format!("{:016x}", run.hash()),
        }));
    });
    if json { Text::json(&steps.into()) } else { text }
}
