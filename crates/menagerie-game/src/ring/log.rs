//! The entries of a sparring bout's log, and the words that describe them.

use monster_definition::State;
use monster_runtime::{ActionId, ActorId, Event, EventKind};
use serde::Serialize;

use super::{Fight, Side};

/// What the rules made of a contact, or of a call for monsters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Outcome {
    Hit {
        damage: u32,
    },
    /// `early_ms` is how long before the contact the dodge began.
    Dodged {
        early_ms: i64,
    },
    Parried {
        early_ms: i64,
    },
    /// This many monsters have come.
    Summoned {
        count: usize,
    },
}

/// One event of the arena, with what the ring's rules made of it.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Entry {
    pub event: Event,
    /// This is set only if the event is a contact or a call for monsters.
    pub outcome: Option<Outcome>,
}

impl Entry {
    /// Says whether it is the event of any actor but the first monster and the hero.
    pub fn is_of_another(&self) -> bool {
        self.event.actor.index() >= Side::BOTH.len()
    }

    /// Returns the side of the fighter whose event it is.
    pub fn side(&self) -> Side {
        Side::of(self.event.actor)
    }

    /// Returns the attack or action that the event belongs to, if any.
    pub fn action_id(&self) -> Option<ActionId> {
        match self.event.kind {
            EventKind::Entered { action, .. } => action,
            EventKind::Contact { action, .. }
            | EventKind::Blocked { action, .. }
            | EventKind::Interrupted { action }
            | EventKind::Cancelled { action } => Some(action),
            _ => None,
        }
    }

    /// Returns the entry in words, or `None` for a change of state that the timeline already shows.
    pub fn describe(&self, fight: &Fight) -> Option<String> {
        let arena = fight.arena();
        // After a rewind, a monster that is summoned later is not yet in the fight.
        let definition = |id: ActorId| arena.actors().get(id.index()).map(|_| arena.definition(id));
        let own = definition(self.event.actor)?;
        let other = match self.event.kind {
            EventKind::Contact { target, .. } | EventKind::Noticed { target } => definition(target)?.display_name(),
            _ => fight.definition(self.side().other()).display_name(),
        };
        let name = own.display_name();
        Some(match &self.event.kind {
            EventKind::Entered { state: State::Windup, play, .. } => {
                format!("{name} begins {}", own.timing((*play)?)?.id)
            }
            EventKind::Entered { state: State::Stagger, .. } => format!("{name} staggers"),
            EventKind::Entered { state: State::Defeated, .. } => format!("{name} is defeated"),
            EventKind::Entered { .. } | EventKind::Reset => return None,
            EventKind::Contact { attack, .. } => {
                let attack = &own.attacks.get(*attack)?.id;
                match self.outcome? {
                    Outcome::Hit { damage } => format!("{attack} hits {other} for {damage}"),
                    Outcome::Dodged { early_ms } => format!("{other} dodges {attack}, {early_ms} ms before contact"),
                    Outcome::Parried { early_ms } => format!("{other} parries {attack}, {early_ms} ms before contact"),
                    Outcome::Summoned { .. } => return None,
                }
            }
            EventKind::Blocked { .. } => format!("Stone stops the blow of {name}"),
            EventKind::Interrupted { .. } => format!("{name} is interrupted"),
            EventKind::Cancelled { .. } => format!("{name} cancels its attack"),
            EventKind::Noticed { .. } => format!("{name} sees {other}"),
            EventKind::Heard => format!("{name} hears a noise"),
            EventKind::LostTarget if self.side() == Side::Hero => return None,
            EventKind::LostTarget => format!("{name} loses its target"),
            EventKind::GaveUp => format!("{name} passes its leash and gives up"),
            EventKind::Chose { moveset } => format!("{name} chooses {moveset}"),
            EventKind::Inflicted { status } => format!("{name} gains {status}"),
            EventKind::Upkeep(upkeep) => match (upkeep.damage, upkeep.heal) {
                (0, 0) if upkeep.has_ended => format!("{} wears off {name}", upkeep.status),
                (0, 0) => return None,
                (0, heal) => format!("{} heals {name} for {heal}", upkeep.status),
                (damage, _) => format!("{} hurts {name} for {damage}", upkeep.status),
            },
            EventKind::LeftHazard(_) => format!("{name} leaves a hazard on the floor"),
            EventKind::Broke { part } => format!("The {} of {name} breaks", own.breakable.get(*part)?.id),
            EventKind::Summons { action } => {
                let Some(Outcome::Summoned { count }) = self.outcome else { return None };
                let called: Vec<&str> =
                    own.actions.get(*action)?.summons.iter().map(|summon| summon.monster.as_str()).collect();
                format!("{name} summons {}: {count} come", called.join(" and "))
            }
            EventKind::ChangedPhase { phase } => format!("{name} enters phase {phase}"),
        })
    }
}
