//! Defines [`Order`], which is what a game can tell a fighter.

use monster_definition::{MonsterDefinition, Status, Unknown};
use monster_runtime::{ActorId, Command, Placement, Refusal};
use serde::Deserialize;

use crate::Ground;

/// What [`Fight::order`](crate::Fight::order) can tell a fighter. One that has fallen takes only `Reset`.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Order {
    /// Keeps walking in a direction. Zero stops it.
    Steer(Ground),
    /// Walks to a point.
    MoveTo(Ground),
    /// Plays the attack or action with this ID, unless it is busy or that move is cooling down.
    Perform(String),
    /// Plays the moveset with this ID, with exactly its written timing.
    Play(String),
    /// Sets whom it turns to face.
    Target(Option<ActorId>),
    /// Puts it somewhere at once.
    Place {
        /// Where it is to stand.
        at: Ground,
        /// Its facing, in radians about +Y. 0 faces +Z.
        yaw: f32,
    },
    /// Slides it over the ground, as in a knockback or a dodge.
    Shove {
        /// Metres along x and z.
        by: Ground,
        /// How long the slide takes.
        over_ms: u32,
    },
    /// Deals damage from outside the fight, such as a trap's or a bullet's.
    Hurt {
        /// The points of health to take.
        health: u32,
        /// What is added toward a stagger.
        posture: u32,
    },
    /// Gives back this much health.
    Heal(u32),
    /// Gives it the status with this ID: a bundled one, or one of its own file.
    Inflict(String),
    /// Ends its harmful statuses.
    Cure,
    /// Staggers it, if what it is doing can be interrupted.
    Interrupt,
    /// Changes to this boss phase; 0 is the monster as written.
    EnterPhase(usize),
    /// Sets one of your game's own facts, for its brain's rules to test.
    Tell {
        /// The name that a rule's `when` tests.
        fact: String,
        /// The fact's value.
        value: f64,
    },
    /// Returns it to how it was spawned.
    Reset,
}

impl Order {
    /// Gives the runtime's command, once each name in it is found in the fighter's definition.
    pub(crate) fn command(self, monster: &MonsterDefinition) -> Result<Command, Refusal> {
        Ok(match self {
            Self::Steer(direction) => Command::Steer(direction.into()),
            Self::MoveTo(point) => Command::MoveTo(point.into()),
            Self::Perform(id) => {
                let timing = monster.timing(monster.find_move(&id)?).expect("the move was just found");
                Command::Perform(timing.id.clone())
            }
            Self::Play(id) => Command::Play(monster.moveset(&id)?.id.clone()),
            Self::Target(target) => Command::Target(target),
            Self::Place { at, yaw } => Command::Place(Placement::on_ground(at.into(), yaw)),
            Self::Shove { by, over_ms } => Command::Shove { by: by.into(), over_ms },
            Self::Hurt { health, posture } => Command::Hurt { health, posture },
            Self::Heal(health) => Command::Heal(health),
            Self::Inflict(id) => {
                let known = || monster.statuses.iter().chain(Status::bundled());
                let unknown = || Unknown::new("status", &id, known().map(|status| status.id.as_str()));
                Command::Inflict(known().find(|status| status.id.as_str() == id).ok_or_else(unknown)?.clone())
            }
            Self::Cure => Command::Cure,
            Self::Interrupt => Command::Interrupt,
            Self::EnterPhase(phase) => Command::EnterPhase(phase),
            Self::Tell { fact, value } => Command::Tell { fact, value },
            Self::Reset => Command::Reset,
        })
    }
}
