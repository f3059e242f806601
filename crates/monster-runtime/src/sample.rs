//! Samples a timeline: says what a monster is doing at any millisecond, as a pure function of the time.

use monster_definition::{Id, MonsterId, MoveId, MoveIndex, Phase, State, Summon};
use serde::{Deserialize, Serialize, Serializer};

use crate::Timeline;

/// One playing of an attack or action, shared by its three phases. Counts from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct ActionId(pub u64);

/// What a monster is doing at one millisecond of a [`Timeline`].
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Sample<'a> {
    /// The current span's state. A one-shot timeline that has finished is idle, unless it ended in defeat.
    pub state: State,
    /// The attack being played, through all three of its phases.
    pub attack: Option<&'a MoveId>,
    /// The action being played, through all three of its phases.
    pub action: Option<&'a MoveId>,
    /// The move's phase: startup, active or recovery. `None` outside an attack or an action.
    pub phase: Option<Phase>,
    /// The span's index, from 0.
    pub phase_index: usize,
    /// How far through the span the time is, from 0 up to but not including 1.
    pub normalized: f64,
    /// True in a move's active phase.
    pub active: bool,
    /// Whether a stagger could cut in: the phase's flag in a move, true in an intent, and otherwise false.
    pub interruptible: bool,
    /// How many loops have been completed.
    pub cycle: i64,
    /// One number over a move's three phases, and a new one for the next move or loop. `None` outside a move.
    pub action_id: Option<ActionId>,
    /// In the active window of a ring, how far it has spread, in metres.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub ring_radius: Option<f32>,
    /// In the active window of an attack, the statuses that a hit gives.
    #[serde(skip_serializing_if = "<[Id]>::is_empty")]
    pub inflicts: &'a [Id],
    /// In the active window of an action, the statuses that it has given the monster.
    #[serde(skip_serializing_if = "<[Id]>::is_empty")]
    pub grants: &'a [Id],
    /// In the active window of an action, the monsters that it has called.
    #[serde(skip_serializing_if = "<[Summon]>::is_empty", serialize_with = "without_definitions")]
    pub summons: &'a [Summon],
}

/// Writes who is called and how many, and leaves out the whole definition that a summon carries.
fn without_definitions<S: Serializer>(summons: &&[Summon], serializer: S) -> Result<S::Ok, S::Error> {
    #[derive(Serialize)]
    struct Call<'a> {
        monster: &'a MonsterId,
        count: u32,
        cap: Option<u32>,
    }
    serializer.collect_seq(summons.iter().map(|summon| Call {
        monster: &summon.monster,
        count: summon.count,
        cap: summon.cap,
    }))
}

impl Timeline {
    /// What the monster is doing `elapsed_ms` after the start; negative time counts as 0.
    /// Allocates nothing, and costs one division and one binary search at any time.
    pub fn sample(&self, elapsed_ms: i64) -> Sample<'_> {
        let (cursor, offset_ms) = self.locate(elapsed_ms);
        let span = self.span(cursor);
        let finished = cursor.index == self.spans().len();
        let (attack, action) = match span.play {
            Some(MoveIndex::Attack(index)) => (Some(&self.monster.attacks[index].id), None),
            Some(MoveIndex::Action(index)) => (None, Some(&self.monster.actions[index].id)),
            None => (None, None),
        };
        let (striking, acting) = match span.play.filter(|_| span.state == State::Attack) {
            Some(MoveIndex::Attack(index)) => (Some(&self.monster.attacks[index]), None),
            Some(MoveIndex::Action(index)) => (None, Some(&self.monster.actions[index])),
            None => (None, None),
        };
        Sample {
            ring_radius: striking.and_then(|attack| attack.contact.ring_radius(span.progress(offset_ms))),
            inflicts: striking.map_or(&[], |attack| &attack.inflicts),
            grants: acting.map_or(&[], |action| &action.grants),
            summons: acting.map_or(&[], |action| &action.summons),
            state: span.state,
            attack,
            action,
            phase: span.phase(),
            phase_index: cursor.index,
            normalized: if finished { 0.0 } else { offset_ms as f64 / f64::from(span.length_ms) },
            active: span.phase() == Some(Phase::Active),
            interruptible: span.interruptible,
            cycle: cursor.cycle,
            action_id: span.play.map(|_| ActionId(cursor.cycle as u64 * self.rest.moves_begun + span.moves_begun)),
        }
    }
}
