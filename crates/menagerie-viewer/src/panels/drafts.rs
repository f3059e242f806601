//! What the browser keeps of a monster's text: its other drafts, and whether this one is safe.

use std::collections::BTreeSet;

use menagerie_shell::Host;
use menagerie_shell::panel::{Node, button, group, text};

use super::Context;
use crate::editor::{Draft, Safety};
use crate::mode::Command;

/// A draft is told by at most this many of the lines in which it differs, each cut to this many letters.
const TELLING_LINES: usize = 2;
const TELLING_LETTERS: usize = 48;

pub fn banners(context: Context<'_>) -> [Node; 3] {
    let drafts = &context.editor.drafts;
    let offers = (!drafts.offers.is_empty()).then(|| {
        let words = match drafts.offers.len() {
            1 => "This browser has another draft of this monster.".to_owned(),
            count => format!("This browser has {count} other drafts of this monster."),
        };
        group("banner drafts", [text("p", "", words)]).holding(drafts.offers.iter().map(|draft| offer(draft, context)))
    });
    let discarded = drafts.discarded.as_ref().map(|deleted| {
        let words =
            text("p", "", "A draft was discarded.").child(difference(&Draft::new(deleted.entry.clone()), context));
        group("row discarded", [words, button("", "Bring it back", Command::UndoDiscard)])
    });
    [offers.into(), discarded.into(), unkept_warning(context)]
}

/// Warns that the browser would not store the text, if it would not.
pub fn unkept_warning(context: Context<'_>) -> Node {
    if context.editor.drafts.safety != Safety::Unkept {
        return Node::Nothing;
    }
    text("p", "banner", "The browser's storage is full or blocked, so this draft is not kept. Download it.")
}

/// Warns that the browser may clear its drafts. It belongs after the text, so that it moves nothing under the caret.
pub fn caution(context: Context<'_>) -> Node {
    let is_at_risk = context.host.may_be_cleared && context.editor.drafts.safety == Safety::InBrowser;
    text("p", "muted caution", format!("{} Download a draft that you would miss.", Host::MAY_BE_CLEARED))
        .flag("hidden", !is_at_risk)
}

fn offer(draft: &Draft, context: Context<'_>) -> Node {
    let when =
        draft.saved_ms.map_or_else(|| "From an earlier visit".to_owned(), |ms| context.host.platform.date_words(ms));
    let parts = [
        text("span", "when", when).child(difference(draft, context)),
        button("", "Restore", Command::RestoreDraft(draft.clone())),
        button("", "Discard", Command::DiscardDraft(draft.clone())),
    ];
    group("row", parts).keyed(draft.entry.key())
}

/// Tells a draft from the text in hand by the first lines that only the draft has.
fn difference(draft: &Draft, context: Context<'_>) -> Node {
    let tidy = |line: &'_ str| line.trim().trim_end_matches(',').to_owned();
    let in_hand: BTreeSet<String> = context.editor.text.lines().map(tidy).collect();
    let own: Vec<String> =
        draft.text.lines().map(tidy).filter(|line| line.len() > 1 && !in_hand.contains(line)).collect();
    let mut parts: Vec<String> =
        own.iter().take(TELLING_LINES).map(|line| line.chars().take(TELLING_LETTERS).collect()).collect();
    if own.len() > TELLING_LINES {
        parts.push(format!("and {} more", own.len() - TELLING_LINES));
    }
    if parts.is_empty() {
        parts.push(format!("{} lines, all of them in this text", draft.text.lines().count()));
    }
    text("code", "", parts.join(", "))
}
