//! Keeps a run together with its picture and its target. The run takes a whole turn at once; the picture catches up,
//! and never holds back the next order.

use std::collections::VecDeque;

use glam::IVec2;
use menagerie_game::delve::{Command, Effect, Exchange, FoeId, Run, Source, Who, steps_between};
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
    pub(crate) next_step_ms: i64,
    /// The commands of a run that is being watched, which have yet to be played.
    pub(crate) watched: VecDeque<Command>,
    /// The foe that was last pointed at or chosen.
    pub(crate) chosen: Option<FoeId>,
    pub(crate) pursuit: Option<Pursuit>,
    /// The kind of the last foe that was the target.
    pub(crate) last_met: Option<MonsterId>,

    pub(crate) pointed: Option<Pointed>,
    /// The exchanges of the last turn that had any.
    pub(crate) exchanges: Vec<SeenExchange>,
    /// True while the panels show the sums of the dice, and the chance of each amount of damage.
    pub(crate) shows_working: bool,
    /// Why the last order came to nothing.
    pub(crate) hint: Option<String>,
    /// Each command is noted here.
    pub journal: Journal<Run>,
}

/// A blow that the hero saw, with its dice.
pub struct SeenExchange {
    pub source: Source,
    pub victim: Who,
    pub dice: Exchange,
}

/// The tile under the pointer.
pub(crate) struct Pointed {
    pub tile: IVec2,
    /// The tiles on the way there. It is empty if no way is known.
    pub route: Vec<IVec2>,
}

impl Delving {
    pub fn new(run: Run, now_ms: i64) -> Self {
        let board = Board::new(&run, now_ms);
        Self {
            journal: Journal::from_save(&run, 0),
            run,
            board,
            trip: None,
            next_step_ms: 0,
            watched: VecDeque::new(),
            chosen: None,
            pursuit: None,
            last_met: None,
            pointed: None,
            exchanges: Vec::new(),
            shows_working: false,
            hint: None,
        }
    }

    pub fn run(&self) -> &Run {
        &self.run
    }

    pub fn exchanges(&self) -> &[SeenExchange] {
        &self.exchanges
    }

    pub fn hint(&self) -> Option<&str> {
        self.hint.as_deref()
    }

    /// Gives everyone who may be seen on this floor.
    pub fn cast(&self) -> Vec<Kind> {
        let rules = self.run.rules();
        let mut cast = vec![rules.figure(self.run.hero().calling).clone()];
        for foe in &self.run.floor().foes {
            cast.push(rules.kind(&foe.monster).clone());
            for effect in foe.traits(rules).flat_map(|each| &each.does) {
                if let Effect::Summon(monster) = effect {
                    cast.push(rules.kind(monster).clone());
                }
            }
        }
        cast
    }

    /// Gives the foe that was last pointed at or chosen while it is in sight, or else the nearest. A foe that the hero
    /// is closing in on stays the target out of sight too, unless a hunter is in sight.
    pub fn target(&self) -> Option<FoeId> {
        let foes = self.run.foes_in_sight();
        let here = self.run.hero().at;
        if let Some(Pursuit { foe, .. }) = self.pursuit
            && self.run.foe(foe).is_alive()
            && !foes.clone().any(|(_, other)| other.is_hunting())
        {
            return Some(foe);
        }
        foes.min_by_key(|(id, foe)| (Some(*id) != self.chosen, steps_between(here, foe.at))).map(|(id, _)| id)
    }

    /// Gives the monster for the Book to open at: the target, or else the last one.
    pub fn subject(&self) -> Option<&MonsterId> {
        self.target().map(|foe| &self.run.foe(foe).monster).or(self.last_met.as_ref())
    }

    /// Gives where the hero's figure stands.
    pub fn hero(&self, now_ms: i64) -> monster_runtime::Placement {
        self.board.figure(Who::Hero).placement(now_ms)
    }

    pub fn is_travelling(&self) -> bool {
        self.trip.is_some()
    }

    /// Says whether the run has ended, and its last blow has been seen.
    pub fn is_over(&self, now_ms: i64) -> bool {
        self.run.ending().is_some() && now_ms >= self.board.settles_ms
    }
}
