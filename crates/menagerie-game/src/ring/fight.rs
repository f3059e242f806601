//! The whole state of a bout at one millisecond.

use std::f32::consts::PI;

use glam::Vec2;
use monster_definition::{MonsterDefinition, MoveIndex};
use monster_runtime::{Actor, ActorId, Arena, Command, Control, EventKind, Kind, Placement, Spawn, Team};
use serde::Serialize;

use super::{Entry, Input, Outcome, rules};
use crate::{Dice, Grid, state_hash};

/// Metres that each starts from the middle.
const START: f32 = 2.5;
const DODGE_METRES: f32 = 1.3;
/// A hero's blow can be heard this many metres away.
const NOISE_METRES: f32 = 7.0;
/// The `kind` of the hero's action that dodges.
const DODGE: &str = "dodge";

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Side {
    Monster,
    Hero,
}

impl Side {
    pub const BOTH: [Self; 2] = [Self::Monster, Self::Hero];

    pub(super) fn of(actor: ActorId) -> Self {
        Self::BOTH[actor.index()]
    }

    pub fn other(self) -> Self {
        Self::BOTH[1 - self as usize]
    }
}

#[derive(Clone, Debug, Serialize)]
pub struct Fight {
    arena: Arena,
    dice: Dice,
    /// Where the player is steering.
    steering: Vec2,
    dodged_at_ms: Option<i64>,
}

impl Fight {
    pub(super) fn new(monster: &Kind, hero: &Kind, seed: u32) -> Self {
        let mut arena = Arena::default();
        let spawn = |z: f32, yaw: f32, team: u8, control: Control| Spawn {
            placement: Placement::on_ground(Vec2::Y * z, yaw),
            team: Team(team),
            control,
        };
        arena.spawn(monster, spawn(-START, 0.0, 0, Control::Driven));
        arena.spawn(hero, spawn(START, PI, 1, Control::Commanded));
        Self { arena, dice: Dice::new(seed.into()), steering: Vec2::ZERO, dodged_at_ms: None }
    }

    pub fn arena(&self) -> &Arena {
        &self.arena
    }

    pub fn actor(&self, side: Side) -> &Actor {
        &self.arena.actors()[side as usize]
    }

    pub fn definition(&self, side: Side) -> &MonsterDefinition {
        self.arena.definition(self.actor(side).id())
    }

    pub fn placement(&self, side: Side) -> Placement {
        self.arena.placement(self.actor(side).id())
    }

    /// Of every bit of state. It is the same natively and in wasm, at any frame rate.
    pub fn hash(&self) -> u64 {
        state_hash(self)
    }

    /// A press that the hero cannot act on is lost, as in any fight.
    fn tell(&mut self, side: Side, command: Command) -> bool {
        self.arena.command(self.actor(side).id(), command).is_ok()
    }

    pub(super) fn press(&mut self, input: Input) {
        let (hero, here) = (self.definition(Side::Hero), self.placement(Side::Hero).ground());
        let foe = Some(self.actor(Side::Monster)).filter(|it| it.is_alive()).map(Actor::id);
        match input {
            Input::Walk(_) | Input::Halt => {
                self.steering = input.direction();
                self.tell(Side::Hero, Command::Steer(self.steering));
            }
            Input::Strike => {
                if hero
                    .attacks
                    .first()
                    .map(|it| it.id.clone())
                    .is_some_and(|id| self.tell(Side::Hero, Command::Perform(id)))
                {
                    self.arena.noise(here, NOISE_METRES);
                }
            }
            Input::Dodge => {
                let dodge = hero.actions.iter().find(|it| it.kind.as_ref().is_some_and(|kind| kind.as_str() == DODGE));
                let Some((id, over_ms)) = dodge.map(|it| (it.id.clone(), it.startup_ms + it.active_ms)) else { return };
                if self.tell(Side::Hero, Command::Perform(id)) {
                    // Standing still, it is a parry on the spot.
                    self.tell(Side::Hero, Command::Shove { by: self.steering * DODGE_METRES, over_ms });
                    self.dodged_at_ms = Some(self.arena.now_ms());
                }
            }
        }
        self.tell(Side::Hero, Command::Target(foe));
    }

    /// The next entry of the log, if one comes by `until_ms`.
    pub(super) fn next_entry(&mut self, until_ms: i64, grid: &Grid) -> Option<Entry> {
        let event = self.arena.next_event(until_ms, grid)?;
        let outcome = match event.kind {
            EventKind::Contact { attack, .. } => self.settle(Side::of(event.actor), attack),
            _ => None,
        };
        Some(Entry { event, outcome })
    }

    fn settle(&mut self, attacker: Side, attack: usize) -> Option<Outcome> {
        let [own, target] =
            [attacker, attacker.other()].map(|side| self.actor(side).id()).map(|id| self.arena.definition(id));
        let attack = own.attack(Some(MoveIndex::Attack(attack)))?;
        let dodged_ms_ago = self.dodged_at_ms.filter(|_| attacker == Side::Monster).map(|at| self.arena.now_ms() - at);
        let outcome = rules::defence(attack, dodged_ms_ago)
            .unwrap_or_else(|| Outcome::Hit { damage: rules::damage(attack, own, target, &mut self.dice) });
        let (posture, riposte) = (attack.posture_damage, target.attacks.first().map_or(0, |it| it.posture_damage));
        match outcome {
            Outcome::Hit { damage } => self.tell(attacker.other(), Command::Hurt { health: damage, posture }),
            Outcome::Parried { .. } => {
                self.tell(attacker, Command::Hurt { health: 0, posture: riposte.saturating_mul(2) })
            }
            Outcome::Dodged { .. } => false,
        };
        Some(outcome)
    }
}
