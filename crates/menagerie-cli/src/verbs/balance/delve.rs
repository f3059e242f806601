//! `menagerie balance --rules delve`.

use menagerie_balance::Report;
use menagerie_balance::delve::{Odds, lint};
use menagerie_game::delve::{Foe, Hero, Rules, Spread};
use serde_json::{Value, json};

use super::{RosterVerdicts, findings, findings_as_json, judge_rows};
use crate::failure::Failure;
use crate::print::{Text, or_dash};
use crate::rules::{Options, describe};
use crate::verbs::Output;

/// The bar of a certain outcome.
const BAR: f64 = 50.0;

struct Judged {
    report: Report,
    fight: Option<(Foe, Odds)>,
}

pub fn run(arguments: &[String], options: &Options, json: bool) -> Result<Output, Failure> {
    let rows = |rules: &Rules| rules.roster().rows.iter().map(|it| it.monster.clone()).collect();
    let RosterVerdicts { rules, reports, status } = judge_rows(arguments, |own| options.delve(own), rows, lint)?;
    let hero = options.hero(&rules)?;
    let with_odds = |report: Report| {
        let foe = report.id.parse().ok().map(|id| options.foe(&id, &rules)).transpose()?.flatten();
        Ok(Judged { report, fight: foe.map(|it| (it.clone(), Odds::new(&hero, &it, &rules))) })
    };
    let all = reports.into_iter().map(with_odds).collect::<Result<Vec<_>, Failure>>()?;
    let against = format!("Against a hero with {}", describe(&hero, &rules));
    let text = match &all[..] {
        _ if json => Text::json(&all.iter().map(|it| as_json(it, &hero, &rules)).collect()),
        [one] => detail(one, &against, &rules),
        _ => overview(&all, &against, &rules),
    };
    Ok(Output { text, status })
}

fn verdict(it: &Judged) -> String {
    if it.report.findings.is_empty() { "in its band".to_owned() } else { it.report.verdict() }
}

fn remarks(judged: &Judged) -> Text {
    let mut text = Text::of(format!("{}: {}", judged.report.id, verdict(judged)));
    text.append(findings(&judged.report));
    text
}

fn percent(chance: f64) -> String {
    if chance > 0.0 && chance < 0.0005 { "<0.1%".to_owned() } else { format!("{:.1}%", chance * 100.0) }
}

fn detail(judged: &Judged, against: &str, rules: &Rules) -> Text {
    let mut text = remarks(judged);
    let Some((foe, odds)) = &judged.fight else { return text };
    let (band, power, armor) = (&rules.row(&foe.monster).band, foe.power(rules), foe.armor(rules));
    text.line(format!("{band}: power {power}, armour {armor}, {} HP", foe.health));
    text.line(against);
    text.blank();
    for (name, is_heros, (blow, armor, spread)) in odds.blows() {
        let rows = (0u32..).zip(spread.chances()).zip(&spread.ways).map(|((damage, chance), ways)| {
            [format!("  {damage}"), percent(chance), ways.to_string(), "#".repeat((chance * BAR).round() as usize)]
        });
        let (whose, kind) = (if is_heros { "The hero's" } else { "Its" }, format!("{:?}", blow.kind).to_lowercase());
        text.line(format!("{whose} {name}, {blow} {kind} on armour of {armor}: {:.2} on average", spread.mean()));
        text.append(Text::table(["  DAMAGE", "CHANCE", &format!("WAYS IN {}", spread.total), ""], rows));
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
    if odds.spell.is_some() {
        text.line("That leaves out any spell that it casts as the hero closes.");
    }
    let undecided = 1.0 - duel.win - duel.loss;
    if undecided > 0.0005 {
        text.line(format!("In {} neither has fallen after 500 rounds.", percent(undecided)));
    }
    text
}

fn overview(all: &[Judged], against: &str, rules: &Rules) -> Text {
    let rows = all.iter().map(|it| {
        let cell = |of: &dyn Fn(&Foe, &Odds) -> String| or_dash(it.fight.as_ref().map(|it| of(&it.0, &it.1)));
        [
            it.report.id.clone(),
            cell(&|foe, _| rules.row(&foe.monster).band.to_string()),
            cell(&|foe, _| foe.health.to_string()),
            cell(&|foe, _| foe.power(rules).to_string()),
            cell(&|foe, _| foe.armor(rules).to_string()),
            cell(&|_, odds| format!("{:.2}", odds.shot.as_ref().unwrap_or(&odds.swing).2.mean())),
            cell(&|_, odds| format!("{:.2}", odds.taken.2.mean())),
            cell(&|_, odds| or_dash(odds.spell.as_ref().map(|it| it.0))),
            cell(&|_, odds| percent(odds.duel.win)),
            cell(&|_, odds| format!("{:.2}", odds.duel.health_lost)),
            verdict(it),
        ]
    });
    let headings =
        ["MONSTER", "BAND", "HP", "POWER", "ARMOUR", "TAKES", "DEALS", "SPELL", "DUEL WON", "HP LOST", "VERDICT"];
    let mut text = Text::of(against);
    text.blank();
    text.append(Text::table(headings, rows));
    for judged in all.iter().filter(|judged| !judged.report.findings.is_empty()) {
        text.blank();
        text.append(remarks(judged));
    }
    text
}

fn as_json(it: &Judged, hero: &Hero, rules: &Rules) -> Value {
    let mut value = json!({ "id": it.report.id, "rules": "delve", "findings": findings_as_json(&it.report) });
    let Some((foe, odds)) = &it.fight else { return value };
    let spread = |it: &Spread| json!({ "mean": it.mean(), "chances": it.chances().collect::<Vec<_>>(), "ways": it.ways, "total": it.total });
    let figures = [
        ("band", json!(rules.row(&foe.monster).band)),
        ("hp", json!(foe.health)),
        ("power", json!(foe.power(rules))),
        ("armor", json!(foe.armor(rules))),
        ("hero", json!({ "hp": hero.health, "power": hero.power(rules), "armor": hero.armor(rules) })),
        ("max_hit", json!(odds.taken.2.most())),
        ("duel", json!(odds.duel)),
    ];
    figures.into_iter().chain(odds.blows().map(|it| (it.0, spread(&it.2.2)))).for_each(|(key, it)| value[key] = it);
    value
}
