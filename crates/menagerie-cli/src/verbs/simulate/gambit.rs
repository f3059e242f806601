//! `menagerie simulate --rules gambit`: whole runs, or single fights with one monster.

use menagerie_balance::gambit::{Bot, Mean, Style, Survey};
use menagerie_game::gambit::Run;
use monster_definition::Unknown;
use rayon::prelude::*;
use serde_json::{Value, json};

use super::Options;
use crate::failure::Failure;
use crate::input::open;
use crate::print::Text;

pub fn run(options: &Options, json: bool) -> Result<Text, Failure> {
    let style = options.bot(&Style::NAMED)?;
    let input = options.monster.as_deref().map(open).transpose()?;
    let rules = options.rules.gambit(&input.iter().collect::<Vec<_>>())?;
    let foe = input.map(|input| input.loaded.definition.id);
    if let Some(id) = foe.as_ref().filter(|it| rules.roster().find(it).is_none()) {
        let rows = rules.roster().rows().map(|it| it.1.monster.as_str());
        return Err(Failure::Usage(Unknown::new("row of the roster", id.as_str(), rows).to_string()));
    }
    let begin = |seed| match &foe {
        Some(id) => Run::single(rules.clone(), std::slice::from_ref(id), None, seed),
        None => Run::new(rules.clone(), seed),
    };
    if options.trace {
        return Ok(trace(begin(options.seed), style, json));
    }
    let survey = options.in_parallel(|tick| {
        let play =
            |bot: &mut Bot, number| Survey::of_run(begin(options.seed.wrapping_add(number)), bot, &mut |_, _| {});
        let runs = (0..options.fights).into_par_iter().with_min_len(125).map_init(|| Bot::new(style), play);
        runs.inspect(|_| tick()).reduce(Survey::default, Survey::merge)
    })?;
    let value = as_json(&survey, style, options.seed);
    Ok(if json { Text::json(&value) } else { as_text(&survey, &value) })
}

fn as_json(survey: &Survey, style: Style, seed: u32) -> Value {
    let acts = (1..).zip(survey.acts).filter(|it| it.1.entered > 0).map(|(act, it): (u32, _)| {
        let mean = |of: Mean| (of.1 > 0).then(|| of.value());
        json!({
            "act": act, "entered": it.entered, "deaths": it.deaths, "damage": mean(it.damage), "basic_life": mean(it.basic_life),
            "turns_a_basic": mean(it.basic_share), "acted_twice": mean(it.acted_twice), "boss_life": mean(it.boss_life),
        })
    });
    let foes =
        survey.met.iter().map(|(id, [fights, deaths])| (id.to_string(), json!({ "fights": fights, "deaths": deaths })));
    json!({
        "rules": "gambit", "bot": style, "seed": seed, "runs": survey.runs, "wins": survey.wins, "win_rate": survey.mean(survey.wins),
        "interval": survey.interval(), "turns": survey.mean(survey.turns), "damage_taken": survey.mean(survey.health_lost),
        "unfinished": survey.unfinished, "longest_fight": survey.longest_fight, "acts": acts.collect::<Vec<_>>(),
        "foes": foes.collect::<serde_json::Map<_, _>>(),
    })
}

fn as_text(survey: &Survey, value: &Value) -> Text {
    let acts = value["acts"].as_array().into_iter().flatten().map(|it| {
        let mean = |key: &str, times: f64, unit: &str| {
            it[key].as_f64().map_or("-".to_owned(), |it| format!("{:.1}{unit}", it * times))
        };
        let [act, entered, deaths] = ["act", "entered", "deaths"].map(|key| it[key].to_string());
        let [damage, life, share, boss] =
            ["damage", "basic_life", "turns_a_basic", "boss_life"].map(|key| mean(key, 1.0, ""));
        [act, entered, deaths, damage, life, share, mean("acted_twice", 100.0, "%"), boss]
    });
    let mut deadly: Vec<_> = survey.met.iter().filter(|it| it.1[1] > 0).collect();
    deadly.sort_by_key(|it| std::cmp::Reverse(it.1[1]));
    let deadly = deadly
        .into_iter()
        .take(10)
        .map(|(id, [fights, deaths])| [id.to_string(), fights.to_string(), deaths.to_string()]);
    let bot = value["bot"].as_str().unwrap_or_default();
    let mut text = Text::of(format!("{} by the {bot} bot, from seed {}", survey.runs, value["seed"]));
    text.blank();
    text.append(super::outcome(value));
    text.line(format!("longest fight {} turns; {} foes met", survey.longest_fight, survey.met.len()));
    text.blank();
    let headings = ["ACT", "ENTERED", "DIED", "A HAND", "A BASIC LIVES", "TURNS A BASIC", "ACT TWICE", "A BOSS LIVES"];
    text.append(Text::table(headings, acts));
    text.blank();
    text.append(Text::table(["DEADLIEST", "FIGHTS", "DEATHS"], deadly));
    text
}

fn trace(run: Run, style: Style, json: bool) -> Text {
    let (mut steps, mut text) = (Vec::new(), Text::new());
    Survey::of_run(run, &mut Bot::new(style), &mut |command, run| {
        let (room, floor) = (run.node().map(|it| it.room), run.path().len());
        let effects: Vec<_> =
            run.fight().filter(|it| it.is_rolling).iter().flat_map(|it| &it.tray.effects).map(|it| it.hex).collect();
        text.line(format!("act {} floor {floor:>2} {:>3} HP  {}", run.act() + 1, run.hero().health, json!(command)));
        steps.push(json!({ "command": command, "stage": run.stage(), "room": room, "effects": effects, "hash": format!("{:016x}", run.hash()) }));
    });
    if json { Text::json(&steps.into()) } else { text }
}
