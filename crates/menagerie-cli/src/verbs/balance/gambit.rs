//! `menagerie balance --rules gambit`.

use menagerie_balance::Report;
use menagerie_balance::gambit::{Cost, lint};
use menagerie_game::gambit::{Action, Row, Rules, Scoring};
use monster_definition::{MonsterId, readable_json};
use rayon::prelude::*;
use serde_json::json;

use super::{findings, findings_as_json, judge_rows};
use crate::failure::Failure;
use crate::rules::Options;
use crate::table::{or_dash, printable, table};
use crate::verbs::Output;

pub fn run(arguments: &[String], options: &Options, json: bool) -> Result<Output, Failure> {
    let rows = |rules: &Rules| rules.roster().rows().map(|it| it.1.monster.clone()).collect();
    let (rules, all, status) = judge_rows(arguments, |own| options.gambit(own), rows, lint)?;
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
        return Ok(Output { text: readable_json(&each.collect()), status });
    }
    let lines = all.iter().map(|it| {
        let cell = |of: fn((usize, &Row)) -> String| or_dash(row(it).map(of));
        let numbers =
            [cell(|it| (it.0 + 1).to_string()), cell(|it| it.1.rank.name().to_owned()), cell(|it| it.1.hp.to_string())];
        let [act, rank, hp] = numbers;
        [it.id.clone(), act, rank, hp, cell(|it| max_hit(it.1).to_string()), verdict(it)]
    });
    let mut text = table(["MONSTER", "ACT", "RANK", "HP", "TOP HIT", "VERDICT"], lines);
    if let ([one], Some((_, row))) = (&all[..], all.first().and_then(row)) {
        let moves = row
            .moves
            .iter()
            .map(|(id, it)| [id.to_string(), it.iter().map(Action::to_string).collect::<Vec<_>>().join(", ")]);
        text += &format!("\n{}", table([&format!("{}'S MOVE", one.id.to_uppercase()), "ACTIONS"], moves));
    }
    text.extend(
        all.iter()
            .filter(|it| !it.findings.is_empty())
            .map(|it| format!("\n{}: {}\n{}", it.id, verdict(it), findings(it))),
    );
    Ok(Output { text: printable(&text), status })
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
        readable_json(&json!(all))
    } else {
        table(["HEX", "DAMAGE WITHOUT", "IGNORING IT", "BEST PLAY", "VERDICT"], rows)
    };
    Output { text, status: all.iter().any(|it| it.fault().is_some()).into() }
}
