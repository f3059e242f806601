//! The Balance tab: whether the monster is fair, against whom, and what to change.

mod fights;
mod figures;
mod findings;
mod tuning;

use menagerie_shell::Picks;
use menagerie_shell::panel::{Memo, Node, button, element, group, text};
use menagerie_worker::lint::{Fairness, Judgement};
use monster_definition::MonsterId;
pub use tuning::Stat;

use super::widgets::{about, heading};
use super::{Context, checks, drafts, source};
use crate::mode::Command;

/// What the games' own sections are built from.
#[derive(Clone, PartialEq)]
pub struct OddsInputs {
    monster: MonsterId,
    picks: Picks,
    /// Counts the games whose rules have been read.
    loaded_games: usize,
}

/// `odds` keeps the games' own sections, which are slow to work out.
pub fn balance(context: Context<'_>, odds: &mut Memo<OddsInputs, Vec<Node>>) -> Node {
    if context.file_name().is_none() {
        return group("balance", [about("A bare model has no numbers to judge. Write a definition that names it.")]);
    }
    let judgement = context.mode.verdicts.judged.latest(context.subject());
    let figures = judgement.and_then(|judgement| judgement.figures.as_ref());
    let sections = game_sections(context, odds);
    let tools =
        group("row tools", judgement.map(verdict).unwrap_or_default()).holding(shortcuts(&sections, context)).holding(
            [source::undo_button(context).keyed("undo"), button("", "Download", Command::Download).keyed("download")],
        );
    let numbers = element("section")
        .holding(figures.into_iter().flat_map(figures::gauges))
        .holding([heading("Tune").keyed("tune"), tuning::fields(context).keyed("fields")])
        .holding(judgement.into_iter().flat_map(|judgement| findings::findings(judgement, context)))
        .holding(figures.into_iter().flat_map(figures::phases))
        .holding(figures.into_iter().flat_map(figures::leaks));
    let fights = element("section").holding(fights::fights(context)).holding(fights::checklist(judgement, context));
    let columns = group("columns", [numbers, fights]).state("data-stale", context.is_refused());
    group(
        "balance",
        [checks::refusal_warning(context), tools, retry(context), drafts::unkept_warning(context), columns],
    )
    .holding(sections)
}

/// Offers to ask again, if a worker has failed.
fn retry(context: Context<'_>) -> Node {
    let verdicts = &context.mode.verdicts;
    if verdicts.judged.has_failed || verdicts.study.has_failed {
        button("", "Not judged. Try again", Command::JudgeAgain)
    } else {
        Node::Nothing
    }
}

fn verdict(judgement: &Judgement) -> [Node; 2] {
    let (tone, tick) = match judgement.fairness {
        Fairness::Errors => ("errors", ""),
        Fairness::Warnings => ("warnings", ""),
        Fairness::Fair => ("fair", "✓ "),
        Fairness::Unjudged => ("none", ""),
    };
    let against = judgement.figures.as_ref().map_or("", |figures| &figures.against);
    [
        text("span", "fairness", format!("{tick}{}", judgement.verdict)).with("data-fairness", tone),
        text("span", "against", against),
    ]
}

/// Gives each game's own section, in the order of the catalog. A game that has nothing to say gives nothing.
fn game_sections(context: Context<'_>, odds: &mut Memo<OddsInputs, Vec<Node>>) -> Vec<Node> {
    let games = &context.host.games;
    let monster = &context.subject().definition().id;
    let picks = &context.mode.panels.picks;
    let inputs = OddsInputs { monster: monster.clone(), picks: picks.clone(), loaded_games: games.rulebooks().len() };
    odds.get(inputs, || {
        let rules = games.rulebooks().iter().zip(games.entries());
        rules.map(|(rules, game)| rules.odds(monster, picks).with("data-odds", game.id)).collect()
    })
}

/// The games' sections are at the foot of a long tab, so each has a button that goes there.
fn shortcuts(sections: &[Node], context: Context<'_>) -> Vec<Node> {
    let games = sections.iter().zip(context.host.games.entries()).filter(|(section, _)| **section != Node::Nothing);
    games
        .map(|(_, game)| button("", &format!("{} ↓", game.title), Command::Reveal(format!("[data-odds={}]", game.id))))
        .collect()
}
