//! `menagerie simulate --rules delve` has a bot play whole runs of Delve, or duels with one monster.

use std::cmp::Reverse;

use menagerie_balance::delve::{Style, Survey};
use menagerie_game::chronicle::Setup;
use menagerie_game::delve::{Command, Duel, Hero, Run};
use monster_definition::Unknown;
use rayon::prelude::*;
use serde_json::{Value, json};

use super::{Options, Outcome};
use crate::failure::Failure;
use crate::input::open;
use crate::print::Text;
use crate::rules::{describe_hero, refuse};

/// The length in characters of a bar that stands for all the runs.
const FULL_BAR: u64 = 80;

pub fn duels(monster: &str, options: &Options, json: bool) -> Result<Text, Failure> {
    refuse(&options.bot_flags(), "is for whole runs: name no monster")?;
    let input = open(monster)?;
    let id = input.id();
    let rules = options.rules.delve(&[&input])?;
    let hero = options.rules.hero(None, &rules)?;
    let Some(foe) = options.rules.foe(id, &rules)? else {
        let ids = rules.roster().rows.iter().map(|row| row.monster.as_str());
        return Err(Unknown::new("row of the roster", id.as_str(), ids).into());
    };
    let survey = survey(options, |seed| Survey::of_duel(Run::duel(rules.clone(), hero.clone(), foe.clone(), 1, seed)))?;
    let exact = Duel::new(&hero, &foe, &rules);
    if json {
        let mut value = as_json(&survey, options.seed);
        value["id"] = json!(id);
        value["fights"] = json!(survey.runs);
        value["exact"] = json!(exact);
        return Ok(Text::json(&value));
    }
    let mut text = Text::of(format!("{id} against a hero with {}", describe_hero(&hero, &rules)));
    text.line(format!("fights: {}; seed: {}", survey.runs, options.seed));
    text.blank();
    text.append(outcome(&survey).to_text());
    text.blank();
    text.line(format!(
        "exact, if it never runs: {:.1}%, in {:.1} turns, for {:.2} damage",
        exact.win * 100.0,
        exact.rounds,
        exact.health_lost
    ));
    let left_out = Duel::leaves_out(&hero, &foe, &rules);
    if !left_out.is_empty() {
        text.line(format!("That leaves out: {}.", left_out.join(", ")));
    }
    Ok(text)
}

pub fn runs(options: &Options, json: bool) -> Result<Text, Failure> {
    refuse(&[options.rules.wears_flag()], "is for a duel: name a monster")?;
    let rules = options.rules.delve(&[])?;
    let style = options.bot(&Style::NAMED)?;
    let content = &rules.content;
    let calling = Some(content.callings[content.find_calling(options.hero.as_deref())?].id);
    let difficulty = options.difficulty(content.steps.len())?;
    let hero = options.rules.hero(calling, &rules)?;
    let begin_as = |hero: &Hero, seed| Run::with_hero(rules.clone(), hero.clone(), Setup { seed, calling, difficulty });
    let begin = |seed| begin_as(&hero, seed);
    if options.survey {
        return super::wares::run(&hero, &begin_as, &rules, options, json);
    }
    if options.trace {
        return Ok(trace(begin(options.seed), style, json));
    }
    let survey = survey(options, |seed| Survey::of_run(begin(seed), style, &mut |_, _| {}))?;
    let mean_depth = survey.mean(survey.floors());
    let kills_a_floor = survey.kills as f64 / survey.floors() as f64;
    let shot_share = survey.shot_damage as f64 / survey.damage.max(1) as f64;
    if json {
        let mut value = as_json(&survey, options.seed);
        value["bot"] = json!(style);
        value["hero"] = json!(calling);
        value["difficulty"] = json!(difficulty);
        value["unforeseen"] = json!(survey.unforeseen);
        value["runs"] = json!(survey.runs);
        value["depth"] = json!(mean_depth);
        value["depths"] = json!(survey.depths);
        value["causes"] = json!(survey.causes);
        value["kills_a_floor"] = json!(kills_a_floor);
        value["shot_share"] = json!(shot_share);
        return Ok(Text::json(&value));
    }
    let (_, bot) = Style::NAMED[style as usize];
    let blows_a_kill = survey.blows as f64 / survey.kills.max(1) as f64;
    let mut text = Text::of(format!("{} runs by the {bot}, from seed {}", survey.runs, options.seed));
    text.blank();
    text.append(outcome(&survey).to_text());
    text.line(format!("depth         {mean_depth:.1}"));
    text.line(format!("kills         {kills_a_floor:.1} a floor, of {blows_a_kill:.1} blows each"));
    text.line(format!("shots         {:.0}% of the damage dealt", shot_share * 100.0));
    text.line(format!("unforeseen    {} deaths", survey.unforeseen));
    text.blank();
    text.append(deaths_by_floor(&survey));
    text.blank();
    text.append(deaths_by_cause(&survey));
    Ok(text)
}

/// Plays all the runs or duels. Each has the seed after the one before, so that any of them can be played from a link.
fn survey(options: &Options, play: impl Fn(u32) -> Survey + Sync) -> Result<Survey, Failure> {
    options.in_parallel(|tick| {
        let surveys = (0..options.fights).into_par_iter().map(|number| play(options.seed.wrapping_add(number)));
        surveys.inspect(|_| tick()).reduce(Survey::default, Survey::merge)
    })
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

/// The keys that runs and duels both have.
fn as_json(survey: &Survey, seed: u32) -> Value {
    let outcome = outcome(survey);
    json!({
        "rules": "delve",
        "seed": seed,
        "wins": survey.wins,
        "win_rate": outcome.win_rate,
        "interval": outcome.interval,
        "turns": outcome.mean_turns,
        "damage_taken": outcome.mean_damage_taken,
        "unfinished": outcome.unfinished,
    })
}

fn deaths_by_floor(survey: &Survey) -> Text {
    let rows = survey.depths.iter().enumerate().map(|(index, &ended)| {
        let floor = index + 1;
        let reached: u64 = survey.depths[index..].iter().sum();
        // A run that is won ends on the last floor too.
        let died = if floor == survey.depths.len() { ended - survey.wins } else { ended };
        [floor.to_string(), reached.to_string(), died.to_string(), bar(died, survey)]
    });
    Text::table(["FLOOR", "REACHED", "DIED", ""], rows)
}

fn deaths_by_cause(survey: &Survey) -> Text {
    let mut causes: Vec<_> = survey.causes.iter().collect();
    causes.sort_by_key(|&(_, runs)| Reverse(runs));
    let rows = causes.into_iter().map(|(cause, &runs)| [cause.clone(), runs.to_string(), bar(runs, survey)]);
    Text::table(["KILLED BY", "RUNS", ""], rows)
}

fn bar(runs: u64, survey: &Survey) -> String {
    "#".repeat((runs * FULL_BAR).div_ceil(survey.runs) as usize)
}

/// Plays one run, and gives its log turn by turn.
fn trace(run: Run, style: Style, json: bool) -> Text {
    let mut turns = Vec::new();
    let mut text = Text::new();
    Survey::of_run(run, style, &mut |command: Command, run: &Run| {
        let lines = run.log().iter().filter(|line| line.turn == run.turn());
        let messages: Vec<&str> = lines.map(|line| &*line.text).collect();
        for message in &messages {
            text.line(format!("{:>5}  {:>2} HP  {message}", run.turn(), run.hero().health));
        }
        turns.push(json!({ "command": command, "log": messages, "hash": format!("{:016x}", run.hash()) }));
    });
    if json { Text::json(&turns.into()) } else { text }
}
