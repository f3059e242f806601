//! The Changes tab, which lists how the monster differs from another, and the labels that tell the two apart on the stage.

use menagerie_shell::link::Arrangement;
use menagerie_shell::panel::{Node, button, drop_down, element, group, option, text};
use menagerie_worker::compare::{Comparison, Difference, NewFinding};

use super::widgets::{about, heading, segments, toggle};
use super::{Context, checks};
use crate::mode::{AS_OPENED, Command, LINKED, Setting};

pub fn changes(context: Context<'_>) -> Node {
    let settings = context.settings();
    let arrangements = [("Side by side", Arrangement::SideBySide), ("Ghost", Arrangement::Ghost)];
    let arrangements = arrangements
        .map(|(label, choice)| toggle(label, settings.compare == choice, Command::Set(Setting::Compare(choice))));
    let arrangements = settings.against.as_ref().map(|_| segments("How the two are shown", arrangements));
    group(
        "changes",
        [group("row tools", [chooser(context), arrangements.into()]), checks::refusal_warning(context), list(context)],
    )
}

/// Says over the stage which is which.
pub fn labels(context: Context<'_>) -> Node {
    let Some(before) = context.viewer.shown_before() else { return Node::Nothing };
    let is_ghost = context.settings().compare == Arrangement::Ghost;
    let lacks = if before.has_track { "" } else { " (idle)" };
    let earlier = text("p", if is_ghost { "ghost" } else { "" }, "")
        .child(text("b", "", if is_ghost { "Ghost: " } else { "Before: " }))
        .child(format!("{}{lacks}", before.subject.definition().id));
    let later = element("p")
        .child(text("b", "", if is_ghost { "Solid: " } else { "After: " }))
        .child(context.subject().definition().id.to_string());
    group("pair-labels", [earlier, later]).state("data-together", is_ghost).keyed("pair")
}

fn chooser(context: Context<'_>) -> Node {
    let comparing = &context.mode.comparing;
    let chosen = context.settings().against.as_ref().map_or("", |against| comparing.choice_of(against));
    let has_linked = chosen == LINKED || comparing.linked.is_some();
    let linked = if has_linked { option(LINKED, "The link's earlier version") } else { Node::Nothing };
    let bundled = menagerie_assets::monsters().chain(menagerie_assets::heroes()).map(|id| option(id, id));
    drop_down("Compare with", chosen, Command::ChooseBefore)
        .holding([option("", "Compare with…"), linked, option(AS_OPENED, "This, as it was opened")])
        .holding(bundled)
}

fn list(context: Context<'_>) -> Node {
    let verdicts = &context.mode.verdicts.compared;
    let is_bare = |viewer: &crate::scene::Viewer| {
        viewer.subject().is_bare() || viewer.shown_before().is_some_and(|before| before.subject.is_bare())
    };
    if context.settings().against.is_none() {
        return about(
            "Choose a monster to compare this one with. Both then play on one timeline, and each difference is listed here.",
        );
    } else if is_bare(context.viewer) {
        return about("A bare model has no definition to compare.");
    } else if verdicts.has_failed {
        return button("", "Not compared. Try again", Command::JudgeAgain);
    }
    match verdicts.latest(context.subject()).filter(|_| !context.viewer.lacks_before()) {
        None => about("Comparing…").with("role", "status"),
        Some(Err(cause)) => about(format!("They cannot be compared: {cause}.")),
        Some(Ok(comparison)) => {
            group("comparison", sections(comparison)).state("data-stale", verdicts.current(context.subject()).is_none())
        }
    }
}

fn sections(comparison: &Comparison) -> Vec<Node> {
    let mut parts = vec![heading("Verdicts"), rows(&comparison.standings)];
    if !comparison.new_findings.is_empty() {
        parts.extend([heading("New findings"), element("ul").holding(comparison.new_findings.iter().map(finding))]);
    }
    for group in &comparison.groups {
        parts.extend([heading(&group.title), rows(&group.changes)]);
    }
    if comparison.groups.is_empty() {
        parts.push(about("Nothing differs."));
    }
    parts
}

fn rows(differences: &[Difference]) -> Node {
    element("ul").holding(differences.iter().map(|Difference { what, before, after, by, query }| {
        let values = match before.as_str() {
            same if same == after => text("span", "values", after),
            "-" => text("span", "values", "new: ").child(text("b", "", after)),
            _ => text("span", "values", format!("{before} → ")).child(text("b", "", after)),
        };
        let by = if by.is_empty() { Node::Nothing } else { text("small", "", format!(" {by}")) };
        element("li").child(
            button("", "", Command::ShowChange(query.clone())).holding([text("span", "what", what), values.child(by)]),
        )
    }))
}

fn finding(NewFinding { code, message, is_excused, query }: &NewFinding) -> Node {
    let words = [text("b", "", code), text("span", "", message)];
    element("li")
        .child(button("new", "", Command::ShowChange(query.clone())).state("data-excused", *is_excused).holding(words))
}
