//! The Ring tab, which has the log of a sparring bout.

mod hud;
mod lanes;

pub use hud::hud;
pub use lanes::{Lanes, lanes};
use menagerie_game::ring::{Bout, Entry, Line, Side};
use menagerie_shell::panel::{Node, button, element, group, text};
use monster_runtime::ActionId;

use super::Context;
use super::widgets::{Facts, about, heading, thousands};
use crate::mode::{Command, Step};

/// The log shows this many lines to each side of the playhead.
const LINES: usize = 120;

/// Tells one state of a bout's log from another.
#[derive(Clone, PartialEq)]
pub struct LogStamp {
    entries: usize,
    /// Counts the entries that are before the playhead.
    past_entries: usize,
    last: Option<Entry>,
}

impl LogStamp {
    pub fn of(bout: &Bout) -> Self {
        Self { entries: bout.whole_log().len(), past_entries: bout.log().len(), last: bout.whole_log().last().cloned() }
    }
}

pub fn tab(context: Context<'_>) -> Node {
    let Some(bout) = context.viewer.playback.bout() else {
        let words =
            "Move the hero, dodge and strike while the monster runs its real brain. Pillars block sight and blows.";
        return group("ring", [about(words), button("", "Start a bout", Command::NewBout)]);
    };
    let hash =
        if context.now.is_playing { "pause to read".to_owned() } else { format!("{:016x}", bout.fight().hash()) };
    let tools =
        [button("", "New bout", Command::NewBout), text("span", "muted", "The browser's Back returns to this one.")];
    let facts = Facts::default().with("Seed", bout.seed().to_string()).with("State hash", text("code", "", hash));
    group("ring", [group("row tools", tools), facts.into(), heading("Events"), log(bout)])
}

/// The newest line is first. Those after the playhead are still to come.
fn log(bout: &Bout) -> Node {
    let past_entries = bout.log().len();
    let entries = || bout.whole_log().iter().enumerate();
    let line_of = |(number, entry): (usize, &Entry)| {
        let line = Line::of(entry, bout.fight())?;
        Some(log_line(line).state("data-ahead", number >= past_entries).keyed(number.to_string()))
    };
    let mut lines: Vec<Node> = entries().skip(past_entries).filter_map(line_of).take(LINES).collect();
    lines.reverse();
    lines.extend(entries().take(past_entries).rev().filter_map(line_of).take(LINES));
    if lines.is_empty() {
        lines.push(text("li", "muted", "Nothing has happened yet."));
    }
    text("ol", "log", "").holding(lines)
}

fn log_line(line: Line) -> Node {
    let words = if line.outcome.is_some() { text("b", "", line.text) } else { line.text.into() };
    let cells = [
        text("span", "muted", thousands(line.t_ms.unsigned_abs())),
        text("span", "muted", line.action_id.map(|ActionId(id)| format!("#{id}")).unwrap_or_default()),
        element("span").child(words),
    ];
    // A decision or a contact falls within its millisecond, and so shows at the next.
    let rewind =
        button("", "", Command::Step(Step::To(line.t_ms + 1))).with("title", "Go to this moment").holding(cells);
    element("li").state("data-hero", line.side == Side::Hero).child(rewind)
}
