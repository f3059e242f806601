//! `menagerie balance --rules gambit`.

use menagerie_balance::Report;
use menagerie_balance::gambit::{Cost, lint};
use menagerie_game::gambit::{Action, Row, Rules, Scoring};
use monster_definition::MonsterId;
use rayon::prelude::*;
use serde_json::json;

use super::{RosterVerdicts, findings, findings_as_json, judge_rows};
use crate::failure::Failure;
use crate::print::{Text, or_dash};
use crate::rules::Options;
use crate::verbs::Output;

pub fn run(arguments: &[String], options: &Options, json: bool) -> Result<Output, Failure> {
    let rows = |rules: &Rules| rules.roster().rows().map(|it| it.1.monster.clone()).collect();
    let RosterVerdicts { rules, reports: all, status } = judge_rows(arguments, |own| options.gambit(own), rows, lint)?;
    let row = |it: &Report| rules.roster().find(&it.id.parse::<MonsterId>().ok()?);
    let verdict = |it: &Report| if it.findings.is_empty() { "within the rules".to_owned() } else { it.verdict() };
    if json {
        let each = all.iter().map(|it| {
            let (act, row) = row(it).unzip();
            json!({
                "id": it.id, "rules": "gambit", "findings": findings_as_json(it), "act": act.map(|it| it + 1),
                "rank": row.map(|it| it.rank), "hp": row.map(|it| it.hp), "max_hit": row.map(max_hit), "moves": row.map(|it| &it.moves),
            })
        });
        return Ok(Output { text: Text::json(&each.collect()), status });
    }
    let lines = all.iter().map(|it| {
        let cell = |of: fn((usize, &Row)) -> String| or_dash(row(it).map(of));
        let numbers =
            [cell(|it| (it.0 + 1).to_string()), cell(|it| it.1.rank.name().to_owned()), cell(|it| it.1.hp.to_string())];
        let [act, rank, hp] = numbers;
        [it.id.clone(), act, rank, hp, cell(|it| max_hit(it.1).to_string()), verdict(it)]
    });
    let mut text = Text::table(["MONSTER", "ACT", "RANK", "HP", "TOP HIT", "VERDICT"], lines);
    if let ([one], Some((_, row))) = (&all[..], all.first().and_then(row)) {
        let moves = row
            .moves
            .iter()
            .map(|(id, it)| [id.to_string(), it.iter().map(Action::to_string).collect::<Vec<_>>().join(", ")]);
        text.blank();
        text.append(Text::table([&format!("{}'S MOVE", one.id.to_uppercase()), "ACTIONS"], moves));
    }
    for report in all.iter().filter(|report| !report.findings.is_empty()) {
        text.blank();
        text.line(format!("{}: {}", report.id, verdict(report)));
        text.append(findings(report));
    }
    Ok(Output { text, status })
}

fn max_hit(row: &Row) -> u32 {
    row.moves.values().flatten().map(|it| if let Action::Attack(damage) = it { *damage } else { 0 }).max().unwrap_or(0)
}

/// Of each hex, to a new hero.
pub fn costs(json: bool) -> Output {
    let all: Vec<Cost> =
        Cost::cases().collect::<Vec<_>>().into_par_iter().map(|it| Cost::of(it, Scoring::default())).collect();
    let rows = all.iter().map(|it| {
        let [ignoring, best] = [it.ignoring, it.best].map(|worth| {
            let health = if worth.health > 0.0 { format!(", {:.2} HP", worth.health) } else { String::new() };
            format!("{:+.1}%{health}", (worth.damage / it.unhexed.damage - 1.0) * 100.0)
        });
        [
            Action::Hex(it.hex, it.is_odd).to_string(),
            format!("{:.2}", it.unhexed.damage),
            ignoring,
            best,
            it.fault().unwrap_or("fair").to_owned(),
        ]
    });
    let text = if json {
        Text::json(&json!(all))
    } else {
        Text::table(["HEX", "DAMAGE WITHOUT", "IGNORING IT", "BEST PLAY", "VERDICT"], rows)
    };
    Output { text, status: all.iter().any(|it| it.fault().is_some()).into() }
}
