//! Holds back effects, sounds and words until their moment, for a game whose rules settle a whole turn at once.

use monster_definition::MoveIndex;
use monster_view::CueKind;

use crate::Note;

/// `Who` is the game's own way to name a figure.
pub struct Schedule<Who> {
    waiting: Vec<Scheduled<Who>>,
}

/// Something to show or to sound.
pub enum Signal<Who> {
    Note(Note),
    /// An effect and its sound, at the sockets of a figure that may be playing a move.
    Cue {
        who: Who,
        kind: CueKind,
        play: Option<MoveIndex>,
    },
}

struct Scheduled<Who> {
    /// The time on the page's clock.
    at_ms: i64,
    signal: Signal<Who>,
}

impl<Who> Default for Schedule<Who> {
    fn default() -> Self {
        Self { waiting: Vec::new() }
    }
}

impl<Who> Schedule<Who> {
    pub fn note(&mut self, at_ms: i64, note: Note) {
        self.waiting.push(Scheduled { at_ms, signal: Signal::Note(note) });
    }

    pub fn cue(&mut self, at_ms: i64, who: Who, kind: CueKind, play: Option<MoveIndex>) {
        self.waiting.push(Scheduled { at_ms, signal: Signal::Cue { who, kind, play } });
    }

    /// Takes out a signal whose time has come. Those that are due come in the order in which they were added.
    pub fn next_due(&mut self, now_ms: i64) -> Option<Signal<Who>> {
        let place = self.waiting.iter().position(|scheduled| scheduled.at_ms <= now_ms)?;
        Some(self.waiting.remove(place).signal)
    }
}
