//! `menagerie balance --rules gambit` judges the rows of Gambit's roster, or works out what each hex costs the hero.

use menagerie_balance::Report;
use menagerie_balance::gambit::{Cost, Worth, lint};
use menagerie_game::gambit::{Action, Row, Rules, Scoring};
use monster_definition::MonsterId;
use rayon::prelude::*;
use serde_json::{Value, json};

use super::{RosterVerdicts, findings_as_json, findings_as_text, judge_roster};
use crate::failure::{Failure, Status};
use crate::print::{Text, or_dash};
use crate::rules::Options;
use crate::verbs::Output;

/// A monster's verdict and its place in the roster. Both options are `None` if the roster lacks it.
struct Judged<'a> {
    report: &'a Report,
    /// The act in which it is met, counted from 1.
    act: Option<usize>,
    row: Option<&'a Row>,
}

pub fn run(arguments: &[String], options: &Options, json: bool) -> Result<Output, Failure> {
    let ids = |rules: &Rules| rules.roster().rows().map(|(_, row)| row.monster.clone()).collect();
    let RosterVerdicts { rules, reports, status } = judge_roster(arguments, |own| options.gambit(own), ids, lint)?;
    let all: Vec<Judged> = reports.iter().map(|report| Judged::new(report, &rules)).collect();
    let text = if json { Text::json(&all.iter().map(Judged::to_json).collect()) } else { as_text(&all) };
    Ok(Output { text, status })
}

/// Gives the exact cost to a new hero of each hex, which is a foe's interference with the dice.
pub fn costs(json: bool) -> Output {
    let cases: Vec<_> = Cost::cases().collect();
    let costs: Vec<Cost> = cases.into_par_iter().map(|case| Cost::of(case, Scoring::default())).collect();
    let text = if json {
        Text::json(&json!(costs))
    } else {
        Text::table(["HEX", "DAMAGE WITHOUT", "IGNORING IT", "BEST PLAY", "VERDICT"], costs.iter().map(cost_row))
    };
    Output { text, status: Status::of_verdict(costs.iter().all(|cost| cost.fault().is_none())) }
}

impl<'a> Judged<'a> {
    fn new(report: &'a Report, rules: &'a Rules) -> Self {
        let found = report.id.parse::<MonsterId>().ok().and_then(|id| rules.roster().find(&id));
        match found {
            Some((act_index, row)) => Self { report, act: Some(act_index + 1), row: Some(row) },
            None => Self { report, act: None, row: None },
        }
    }

    fn verdict(&self) -> String {
        if self.report.findings.is_empty() { "within the rules".to_owned() } else { self.report.verdict() }
    }

    fn to_json(&self) -> Value {
        json!({
            "id": self.report.id,
            "rules": "gambit",
            "findings": findings_as_json(self.report),
            "act": self.act,
            "rank": self.row.map(|row| row.rank),
            "hp": self.row.map(|row| row.hp),
            "max_hit": self.row.map(max_hit),
            "moves": self.row.map(|row| &row.moves),
        })
    }

    fn cells(&self) -> [String; 6] {
        [
            self.report.id.clone(),
            or_dash(self.act),
            or_dash(self.row.map(|row| row.rank.name())),
            or_dash(self.row.map(|row| row.hp)),
            or_dash(self.row.map(max_hit)),
            self.verdict(),
        ]
    }
}

fn as_text(all: &[Judged]) -> Text {
    let mut text = Text::table(["MONSTER", "ACT", "RANK", "HP", "TOP HIT", "VERDICT"], all.iter().map(Judged::cells));
    if let [Judged { report, row: Some(row), .. }] = all {
        let moves = row.moves.iter().map(|(id, actions)| {
            let actions: Vec<String> = actions.iter().map(Action::to_string).collect();
            [id.to_string(), actions.join(", ")]
        });
        text.blank();
        text.append(Text::table([&format!("{}'S MOVE", report.id.to_uppercase()), "ACTIONS"], moves));
    }
    for judged in all.iter().filter(|judged| !judged.report.findings.is_empty()) {
        text.blank();
        text.line(format!("{}: {}", judged.report.id, judged.verdict()));
        text.append(findings_as_text(judged.report));
    }
    text
}

fn max_hit(row: &Row) -> u32 {
    let damage_of = |action: &Action| if let Action::Attack(damage) = action { *damage } else { 0 };
    row.moves.values().flatten().map(damage_of).max().unwrap_or(0)
}

fn cost_row(cost: &Cost) -> [String; 5] {
    let against_unhexed = |worth: Worth| {
        let change_percent = (worth.damage / cost.unhexed.damage - 1.0) * 100.0;
        let health = if worth.health > 0.0 { format!(", {:.2} HP", worth.health) } else { String::new() };
        format!("{change_percent:+.1}%{health}")
    };
    [
        Action::Hex(cost.hex, cost.is_odd).to_string(),
        format!("{:.2}", cost.unhexed.damage),
        against_unhexed(cost.ignoring),
        against_unhexed(cost.best),
        cost.fault().unwrap_or("fair").to_owned(),
    ]
}
