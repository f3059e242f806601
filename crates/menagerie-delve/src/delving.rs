//! A run with what its picture keeps. The run is always a whole turn ahead; the picture catches up, and holds nothing back.

use glam::IVec2;
use menagerie_game::delve::{Exchange, FoeId, Run, Source, Who, steps_between};
use menagerie_shell::Journal;
use monster_definition::MonsterId;
use monster_runtime::Kind;

use crate::board::Board;
use crate::orders::{Pursuit, Trip};

/// A run, with all that the page keeps beside it.
pub struct Delving {
    pub(crate) run: Run,
    pub(crate) board: Board,
    pub(crate) trip: Option<Trip>,
    /// When the trip takes its next step.
    pub(crate) due_ms: i64,
    pub(crate) chosen: Option<FoeId>,
    pub(crate) pursuit: Option<Pursuit>,
    /// The kind of the last foe that was the target.
    pub(crate) last_met: Option<MonsterId>,
    /// The tile under the pointer, and the way there.
    pub(crate) pointed: Option<(IVec2, Vec<IVec2>)>,
    /// Those of the last turn that had any.
    pub(crate) exchanges: Vec<(Source, Who, Exchange)>,
    /// Why the last order came to nothing.
    pub(crate) hint: Option<String>,
    /// Each command is noted here.
    pub journal: Journal<Run>,
}

impl Delving {
    pub fn new(run: Run, now_ms: i64) -> Self {
        let board = Board::new(&run, now_ms);
        Self {
            journal: Journal::from_save(&run, 0),
            run,
            board,
            trip: None,
            due_ms: 0,
            chosen: None,
            pursuit: None,
            last_met: None,
            pointed: None,
            exchanges: Vec::new(),
            hint: None,
        }
    }

    pub fn run(&self) -> &Run {
        &self.run
    }

    pub fn exchanges(&self) -> &[(Source, Who, Exchange)] {
        &self.exchanges
    }

    pub fn hint(&self) -> Option<&str> {
        self.hint.as_deref()
    }

    /// Everyone who may be seen on this floor.
    pub fn cast(&self) -> Vec<Kind> {
        let rules = self.run.rules();
        let foes = self.run.floor().foes.iter().map(|it| rules.kind(&it.monster));
        std::iter::once(rules.figure()).chain(foes).cloned().collect()
    }

    /// The foe that was last pointed at or chosen, while it is in sight; or else the nearest. One that is being closed
    /// in on stays the target out of sight too, unless a hunter is in sight.
    pub fn target(&self) -> Option<FoeId> {
        let (foes, here) = (self.run.foes_in_sight(), self.run.hero().at);
        if let Some(Pursuit { foe, .. }) = self.pursuit
            && self.run.foe(foe).is_alive()
            && !foes.clone().any(|(_, other)| other.is_hunting())
        {
            return Some(foe);
        }
        foes.min_by_key(|(id, foe)| (Some(*id) != self.chosen, steps_between(here, foe.at))).map(|(id, _)| id)
    }

    /// The monster for the Book to open at: the target, or the last one.
    pub fn subject(&self) -> Option<&MonsterId> {
        self.target().map(|foe| &self.run.foe(foe).monster).or(self.last_met.as_ref())
    }

    /// Where the hero's figure stands.
    pub fn hero(&self, now_ms: i64) -> monster_runtime::Placement {
        self.board.figure(Who::Hero).placement(now_ms)
    }

    pub fn is_travelling(&self) -> bool {
        self.trip.is_some()
    }

    /// The run has ended, and its last blow has been seen.
    pub fn is_over(&self, now_ms: i64) -> bool {
        self.run.ending().is_some() && now_ms >= self.board.settles_ms
    }
}
