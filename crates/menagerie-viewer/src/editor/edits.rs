//! Editing a definition's text: undo, and which duration a span's edge stands for.

use monster_definition::State;
use monster_definition::retime::Duration;
use monster_runtime::TrackId;

use crate::scene::Program;

/// Undo reaches back this many edits, or this many bytes of text.
const MOST_STEPS: usize = 200;
const MOST_BYTES: usize = 8 << 20;

/// The versions of a text.
#[derive(Clone, Debug, Default)]
pub struct Edits {
    text: String,
    before: Vec<String>,
    after: Vec<String>,
}

impl Edits {
    pub fn new(text: String) -> Self {
        Self { text, ..Self::default() }
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    /// Says whether the text is new.
    pub fn record(&mut self, text: String) -> bool {
        if text == self.text {
            return false;
        }
        self.after.clear();
        self.before.push(std::mem::replace(&mut self.text, text));
        while self.before.len() > MOST_STEPS
            || (self.before.len() > 1 && self.before.iter().map(String::len).sum::<usize>() > MOST_BYTES)
        {
            self.before.remove(0);
        }
        true
    }

    /// Says whether there was an edit to undo.
    pub fn undo(&mut self) -> bool {
        let Some(earlier) = self.before.pop() else { return false };
        self.after.push(std::mem::replace(&mut self.text, earlier));
        true
    }

    /// Says whether there was an edit to redo.
    pub fn redo(&mut self) -> bool {
        let Some(later) = self.after.pop() else { return false };
        self.before.push(std::mem::replace(&mut self.text, later));
        true
    }

    pub fn can_undo(&self) -> bool {
        !self.before.is_empty()
    }

    pub fn can_redo(&self) -> bool {
        !self.after.is_empty()
    }
}

/// The authored duration that dragging the end of a span changes, if there is one.
pub fn duration_of_span(program: &Program, index: usize) -> Option<Duration> {
    let Program::Track { id, timeline } = program else { return None };
    let span = timeline.spans().get(index).filter(|span| span.length_ms == span.planned_ms)?;
    match (span.play.zip(span.phase()), span.state, id) {
        (Some((play, phase)), ..) => Some(Duration::Phase(play, phase)),
        (_, State::Stagger, _) => Some(Duration::Stagger),
        (_, State::Defeated, _) => Some(Duration::Defeat),
        (_, _, TrackId::Moveset(id)) => {
            let movesets = &timeline.monster().movesets;
            let moveset = movesets.iter().position(|it| it.id == *id)?;
            let step =
                timeline.spans()[..index].iter().filter(|it| it.play.is_none() || it.state == State::Windup).count();
            Some(if step < movesets[moveset].steps.len() {
                Duration::Intent { moveset, step }
            } else {
                Duration::LoopDelay { moveset }
            })
        }
        _ => None,
    }
}
