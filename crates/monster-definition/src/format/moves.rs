//! Looks up a definition's attacks and actions as one list of moves.

use super::{Attack, Color, EffectKind, Interruptible, MoveEffect};
use crate::MoveId;

/// An attack or an action, by its index in the definition's list.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Serialize, serde::Deserialize)]
pub enum MoveIndex {
    /// An index into `attacks`.
    Attack(usize),
    /// An index into `actions`.
    Action(usize),
}

/// What attacks and actions have in common.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Timing<'a> {
    /// The move's ID, which is unique among the monster's attacks and actions.
    pub id: &'a MoveId,
    /// The lengths of startup, the active window and recovery, in milliseconds. Index it by [`Phase`](super::Phase).
    pub lengths: [u32; 3],
    /// The wait from its end to its next use.
    pub cooldown_ms: u32,
    /// The phases in which a stagger can stop it.
    pub interruptible: Interruptible,
}

/// The effect of a ring that names none.
const PLAIN_WAVE: MoveEffect = MoveEffect { kind: EffectKind::Wave, color: Color([255, 190, 110]) };
/// The effect of a projectile that names none.
const PLAIN_BOLT: MoveEffect = MoveEffect { kind: EffectKind::Bolt, color: Color([255, 150, 60]) };

impl super::MonsterDefinition {
    /// The effect that a move's entry in `body.moves` asks for.
    pub fn written_effect(&self, play: MoveIndex) -> Option<MoveEffect> {
        let id = self.timing(play)?.id;
        self.body.moves.iter().find(|motions| motions.id == *id)?.effect
    }

    /// The effect that is drawn for a move. A projectile always has one, and a ring's is always a wave.
    pub fn effect(&self, play: MoveIndex) -> Option<MoveEffect> {
        let written = self.written_effect(play);
        match self.attack(Some(play)).map(|attack| &attack.contact) {
            Some(contact) if contact.is_ring() => {
                Some(MoveEffect { kind: EffectKind::Wave, ..written.unwrap_or(PLAIN_WAVE) })
            }
            Some(contact) if contact.projectile => written.or(Some(PLAIN_BOLT)),
            _ => written,
        }
    }

    /// A move's ID and timing. `None` if the index is past the end of its list.
    pub fn timing(&self, play: MoveIndex) -> Option<Timing<'_>> {
        match play {
            MoveIndex::Attack(index) => self.attacks.get(index).map(|attack| Timing {
                id: &attack.id,
                lengths: [attack.startup_ms, attack.active_ms, attack.recovery_ms],
                cooldown_ms: attack.cooldown_ms,
                interruptible: attack.interruptible,
            }),
            MoveIndex::Action(index) => self.actions.get(index).map(|action| Timing {
                id: &action.id,
                lengths: [action.startup_ms, action.active_ms, action.recovery_ms],
                cooldown_ms: action.cooldown_ms,
                interruptible: action.interruptible,
            }),
        }
    }

    /// Every move: the attacks, and then the actions.
    pub fn moves(&self) -> impl Iterator<Item = (MoveIndex, Timing<'_>)> {
        let all = (0..self.attacks.len()).map(MoveIndex::Attack).chain((0..self.actions.len()).map(MoveIndex::Action));
        all.filter_map(|play| Some((play, self.timing(play)?)))
    }

    /// The attack or action with this ID. The error names the nearest IDs.
    pub fn find_move(&self, id: &str) -> Result<MoveIndex, crate::Unknown> {
        let found = self.moves().find(|(_, timing)| timing.id.as_str() == id).map(|(play, _)| play);
        found.ok_or_else(|| crate::Unknown::new("move", id, self.moves().map(|(_, timing)| timing.id.as_str())))
    }

    /// The attack that `play` names, if it names one.
    pub fn attack(&self, play: Option<MoveIndex>) -> Option<&Attack> {
        let Some(MoveIndex::Attack(index)) = play else { return None };
        self.attacks.get(index)
    }
}
