//! `menagerie balance --rules delve` judges the rows of Delve's roster, and gives the exact odds of a duel with each.

use menagerie_balance::Report;
use menagerie_balance::delve::{BlowOdds, Odds, lint};
use menagerie_game::delve::{Foe, Hero, Rules, Spread};
use serde_json::{Value, json};

use super::{RosterVerdicts, findings_as_json, findings_as_text, judge_roster};
use crate::failure::Failure;
use crate::print::{Text, or_dash};
use crate::rules::{Options, describe_hero};
use crate::verbs::Output;

/// The length in characters of the bar for an outcome that is certain.
const FULL_BAR: f64 = 50.0;
/// A smaller chance than this would be printed as 0.0%.
const LEAST_SHOWN_CHANCE: f64 = 0.0005;

struct Judged {
    report: Report,
    /// This is `None` if the roster has no row for the monster.
    fight: Option<Fight>,
}

struct Fight {
    foe: Foe,
    odds: Odds,
}

pub fn run(arguments: &[String], options: &Options, json: bool) -> Result<Output, Failure> {
    let ids = |rules: &Rules| rules.roster().rows.iter().map(|row| row.monster.clone()).collect();
    let RosterVerdicts { rules, reports, status } = judge_roster(arguments, |own| options.delve(own), ids, lint)?;
    let hero = options.hero(None, &rules)?;
    let mut all = Vec::new();
    for report in reports {
        let foe = match report.id.parse() {
            Ok(id) => options.foe(&id, &rules)?,
            Err(_) => None,
        };
        let fight = foe.map(|foe| Fight { odds: Odds::new(&hero, &foe, &rules), foe });
        all.push(Judged { report, fight });
    }
    let against = format!("Against a hero with {}", describe_hero(&hero, &rules));
    let text = match &all[..] {
        _ if json => Text::json(&all.iter().map(|judged| as_json(judged, &hero, &rules)).collect()),
        [only] => detail(only, &against, &rules),
        _ => overview(&all, &against, &rules),
    };
    Ok(Output { text, status })
}

fn verdict(report: &Report) -> String {
    if report.findings.is_empty() { "in its band".to_owned() } else { report.verdict() }
}

fn verdict_and_findings(report: &Report) -> Text {
    let mut text = Text::of(format!("{}: {}", report.id, verdict(report)));
    text.append(findings_as_text(report));
    text
}

fn percent(chance: f64) -> String {
    if chance > 0.0 && chance < LEAST_SHOWN_CHANCE { "<0.1%".to_owned() } else { format!("{:.1}%", chance * 100.0) }
}

/// Describes one monster: the chance of each amount of damage from each blow, and then the whole duel.
fn detail(judged: &Judged, against: &str, rules: &Rules) -> Text {
    let mut text = verdict_and_findings(&judged.report);
    let Some(Fight { foe, odds }) = &judged.fight else { return text };
    let band = &rules.row(&foe.monster).band;
    text.line(format!("{band}: power {}, armour {}, {} HP", foe.power(rules), foe.armor(rules), foe.health));
    text.line(against);
    text.blank();
    for (name, BlowOdds { blow, armor, spread, is_by_hero }) in odds.blows() {
        let whose = if *is_by_hero { "The hero's" } else { "Its" };
        let kind = format!("{:?}", blow.kind).to_lowercase();
        text.line(format!("{whose} {name}, {blow} {kind} on armour of {armor}: {:.2} on average", spread.mean()));
        text.append(damage_chart(spread));
        text.blank();
    }
    let duel = odds.duel;
    text.line(format!(
        "Toe to toe, the hero first: wins {}, dies {}, and loses {:.2} HP in {:.1} rounds on average",
        percent(duel.win),
        percent(duel.loss),
        duel.health_lost,
        duel.rounds,
    ));
    if !odds.left_out.is_empty() {
        text.line(format!("That leaves out: {}.", odds.left_out.join(", ")));
    }
    for each in foe.traits(rules) {
        text.line(format!("{}: {}", each.id, each.words(rules)));
    }
    let undecided = 1.0 - duel.win - duel.loss;
    if undecided > LEAST_SHOWN_CHANCE {
        text.line(format!("In {} neither has fallen after 500 rounds.", percent(undecided)));
    }
    text
}

fn damage_chart(spread: &Spread) -> Text {
    let rows = spread.chances().zip(&spread.ways).enumerate().map(|(damage, (chance, ways))| {
        let bar = "#".repeat((chance * FULL_BAR).round() as usize);
        [format!("  {damage}"), percent(chance), ways.to_string(), bar]
    });
    Text::table(["  DAMAGE", "CHANCE", &format!("WAYS IN {}", spread.total), ""], rows)
}

fn overview(all: &[Judged], against: &str, rules: &Rules) -> Text {
    let headings =
        ["MONSTER", "BAND", "HP", "POWER", "ARMOUR", "TAKES", "DEALS", "SPELL", "DUEL WON", "HP LOST", "VERDICT"];
    let mut text = Text::of(against);
    text.blank();
    text.append(Text::table(headings, all.iter().map(|judged| overview_row(judged, rules))));
    for judged in all.iter().filter(|judged| !judged.report.findings.is_empty()) {
        text.blank();
        text.append(verdict_and_findings(&judged.report));
    }
    text
}

fn overview_row(Judged { report, fight }: &Judged, rules: &Rules) -> [String; 11] {
    let Some(Fight { foe, odds }) = fight else {
        let mut row = ["-"; 11].map(str::to_owned);
        let [id_cell, .., verdict_cell] = &mut row;
        id_cell.clone_from(&report.id);
        *verdict_cell = verdict(report);
        return row;
    };
    let damage_to_foe = &odds.shot.as_ref().unwrap_or(&odds.swing).spread;
    let damage_to_hero = &odds.taken.spread;
    [
        report.id.clone(),
        rules.row(&foe.monster).band.to_string(),
        foe.health.to_string(),
        foe.power(rules).to_string(),
        foe.armor(rules).to_string(),
        format!("{:.2}", damage_to_foe.mean()),
        format!("{:.2}", damage_to_hero.mean()),
        or_dash(odds.spell.as_ref().map(|spell| spell.blow)),
        percent(odds.duel.win),
        format!("{:.2}", odds.duel.health_lost),
        verdict(report),
    ]
}

fn as_json(Judged { report, fight }: &Judged, hero: &Hero, rules: &Rules) -> Value {
    let mut value = json!({ "id": report.id, "rules": "delve", "findings": findings_as_json(report) });
    let Some(Fight { foe, odds }) = fight else { return value };
    let damage_to_hero = &odds.taken.spread;
    value["band"] = json!(rules.row(&foe.monster).band);
    value["hp"] = json!(foe.health);
    value["power"] = json!(foe.power(rules));
    value["armor"] = json!(foe.armor(rules));
    value["hero"] = json!({ "hp": hero.health, "power": hero.power(rules), "armor": hero.armor(rules) });
    value["max_hit"] = json!(damage_to_hero.most());
    value["duel"] = json!(odds.duel);
    value["left_out"] = json!(odds.left_out);
    for (name, BlowOdds { spread, .. }) in odds.blows() {
        let chances: Vec<f64> = spread.chances().collect();
        value[name] = json!({ "mean": spread.mean(), "chances": chances, "ways": spread.ways, "total": spread.total });
    }
    value
}
