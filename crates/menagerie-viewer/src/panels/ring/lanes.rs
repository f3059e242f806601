//! A bout on the timeline: a lane of spans for each fighter, and a mark for each contact.

use menagerie_game::ring::{Bout, Outcome, Side};
use menagerie_shell::panel::{Node, text};
use monster_definition::State;
use monster_runtime::{ActionId, EventKind};

use super::LogStamp;
use crate::panels::state::Memos;
use crate::panels::widgets::placed;

/// What the lanes keep between the bout's events.
#[derive(Clone)]
pub struct Lanes {
    /// The ticks, and the spans that have ended.
    settled: Vec<Node>,
    /// The spans that are still growing.
    open: Vec<Bar>,
}

/// One span of one fighter.
#[derive(Clone)]
struct Bar {
    side: Side,
    from_ms: i64,
    state: State,
    label: String,
    contact: Option<Contact>,
}

#[derive(Clone, Copy)]
struct Contact {
    at_ms: i64,
    has_hit: bool,
}

/// `revision` is the host's.
pub fn lanes(bout: &Bout, duration_ms: i64, revision: u64, memos: &mut Memos) -> Vec<Node> {
    let lanes = memos.lanes.get((revision, LogStamp::of(bout), duration_ms), || Lanes::of(bout, duration_ms));
    let growing = lanes.open.iter().flat_map(|bar| bar.panels(bout.furthest_ms(), duration_ms));
    lanes.settled.into_iter().chain(growing).collect()
}

impl Lanes {
    fn of(bout: &Bout, duration_ms: i64) -> Self {
        let tick = |tenth: i64| {
            let from_ms = duration_ms * tenth / 10;
            placed("tick", from_ms, from_ms + duration_ms / 10, duration_ms).child(text(
                "span",
                "",
                format!("{} s", from_ms / 1000),
            ))
        };
        let mut settled: Vec<Node> = (0..10).map(tick).collect();
        let mut open: [Option<Bar>; 2] = [None, None];
        for entry in bout.whole_log().iter().filter(|entry| !entry.is_of_another()) {
            let side = entry.side();
            let at_ms = entry.event.at_ms;
            let current = &mut open[side as usize];
            if let EventKind::Entered { state, play, action } = entry.event.kind {
                settled.extend(current.take().iter().flat_map(|ended| ended.panels(at_ms, duration_ms)));
                let label = match play.and_then(|play| bout.fight().definition(side).timing(play)).zip(action) {
                    Some((timing, ActionId(number))) => format!("{} #{number}", timing.id),
                    None if side == Side::Hero && state == State::Pursue => "walk".to_owned(),
                    None => state.as_str().to_owned(),
                };
                if state != State::Idle {
                    *current = Some(Bar { side, from_ms: at_ms, state, label, contact: None });
                }
            } else if let Some((outcome, bar)) = entry.outcome.zip(current.as_mut())
                && matches!(entry.event.kind, EventKind::Contact { .. })
            {
                bar.contact = Some(Contact { at_ms, has_hit: matches!(outcome, Outcome::Hit { .. }) });
            }
        }
        Self { settled, open: open.into_iter().flatten().collect() }
    }
}

impl Bar {
    /// Gives the bar as far as `to_ms`, and the mark of its contact.
    fn panels(&self, to_ms: i64, duration_ms: i64) -> [Node; 2] {
        let lane = if self.side == Side::Hero { " low" } else { "" };
        let mut bar = placed(&format!("span lane{lane}"), self.from_ms, to_ms, duration_ms)
            .with("data-tone", self.state.as_str())
            .with("title", format!("{}, from {} ms", self.label, self.from_ms));
        // A move is named once, on its windup.
        if !matches!(self.state, State::Attack | State::Recover) {
            bar = bar.child(text("span", "label", &self.label));
        }
        let contact = self.contact.map(|Contact { at_ms, has_hit }| {
            placed(&format!("contact{lane}"), at_ms, at_ms, duration_ms).child(if has_hit { "✕" } else { "○" })
        });
        [bar, contact.into()]
    }
}
