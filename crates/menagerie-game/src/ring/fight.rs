//! Holds the whole state of a sparring fight at one millisecond, and applies the player's inputs and the hits to it.

use std::f32::consts::PI;

use glam::Vec2;
use monster_definition::{MonsterDefinition, MoveIndex, State};
use monster_runtime::{
    Actor, ActorId, Arena, Command, Control, EventKind, Kind, OpenGround, Placement, Spawn, Team, Terrain,
};
use serde::Serialize;

use super::{Entry, Hit, Horde, Input, Outcome, rules};
use crate::{Dice, Grid, state_hash};

/// Each fighter starts this many metres from the middle.
const START: f32 = 2.5;
/// A dodge carries the hero this far.
const DODGE_METRES: f32 = 1.3;
/// A hero's blow can be heard this many metres away.
const NOISE_METRES: f32 = 7.0;
/// The `kind` of the hero's action that dodges.
const DODGE: &str = "dodge";

/// One of the two fighters. They are spawned in this order, and any later actor has been summoned, or is of a horde.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Side {
    Monster,
    Hero,
}

impl Side {
    pub const BOTH: [Self; 2] = [Self::Monster, Self::Hero];

    pub(super) fn of(actor: ActorId) -> Self {
        if actor.index() == Self::Hero as usize { Self::Hero } else { Self::Monster }
    }

    pub fn other(self) -> Self {
        Self::BOTH[1 - self as usize]
    }
}

#[derive(Clone, Debug, Serialize)]
pub struct Fight {
    arena: Arena,
    dice: Dice,
    /// The direction in which the player is steering, or zero.
    steering: Vec2,
    /// When the hero last began a dodge.
    dodged_at_ms: Option<i64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    horde: Option<Horde>,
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
        Self { arena, dice: Dice::new(seed.into()), steering: Vec2::ZERO, dodged_at_ms: None, horde: None }
    }

    pub(super) fn of_horde(monster: &MonsterDefinition, hero: &Kind, seed: u32, count: u32) -> Self {
        let mut arena = Arena::default();
        let horde = Some(Horde::muster(&mut arena, monster, hero, count));
        Self { arena, dice: Dice::new(seed.into()), steering: Vec2::ZERO, dodged_at_ms: None, horde }
    }

    pub fn horde(&self) -> Option<&Horde> {
        self.horde.as_ref()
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

    /// Returns every actor after the first monster and the hero, alive or not.
    pub fn others(&self) -> &[Actor] {
        &self.arena.actors()[Side::BOTH.len()..]
    }

    pub fn placement(&self, side: Side) -> Placement {
        self.arena.placement(self.actor(side).id())
    }

    /// Returns a hash of the whole state. It is the same natively and in wasm, at any frame rate.
    pub fn hash(&self) -> u64 {
        state_hash(self)
    }

    /// Gives a fighter a command, and says whether it obeyed. One that it cannot act on now is lost.
    fn tell(&mut self, side: Side, command: Command) -> bool {
        self.arena.command(self.actor(side).id(), command).is_ok()
    }

    pub(super) fn press(&mut self, input: Input) {
        let here = self.placement(Side::Hero).ground();
        let distance = |foe: &ActorId| self.arena.placement(*foe).ground().distance(here);
        let is_foe = |actor: &&Actor| actor.is_alive() && actor.team() != self.actor(Side::Hero).team();
        let foes = self.arena.actors().iter().filter(is_foe).map(Actor::id);
        let target = foes.min_by(|a, b| distance(a).total_cmp(&distance(b)));
        match input {
            Input::Walk(_) | Input::Halt => {
                self.steering = input.direction();
                self.tell(Side::Hero, Command::Steer(self.steering));
            }
            Input::Strike => self.strike(),
            Input::Dodge => {
                let actions = &self.definition(Side::Hero).actions;
                let Some(dodge) = actions.iter().find(|action| action.is(DODGE)) else { return };
                let over_ms = dodge.startup_ms + dodge.active_ms;
                if self.tell(Side::Hero, Command::Perform(dodge.id.clone())) {
                    // A hero who is standing still, or is bound, parries on the spot.
                    let metres = if self.actor(Side::Hero).statuses().is_bound() { 0.0 } else { DODGE_METRES };
                    self.tell(Side::Hero, Command::Shove { by: self.steering * metres, over_ms });
                    self.dodged_at_ms = Some(self.arena.now_ms());
                }
            }
        }
        self.tell(Side::Hero, Command::Target(target));
    }

    /// Begins the hero's first attack, which makes a noise.
    fn strike(&mut self) {
        let here = self.placement(Side::Hero).ground();
        let Some(attack) = self.definition(Side::Hero).attacks.first() else { return };
        if self.tell(Side::Hero, Command::Perform(attack.id.clone())) {
            self.arena.noise(here, NOISE_METRES);
        }
    }

    /// Runs to the next entry of the log and returns it, or runs to `until_ms` if there is none before.
    pub(super) fn next_entry(&mut self, until_ms: i64, ring: &Grid) -> Option<Entry> {
        if self.horde.is_some() { self.next_entry_of_horde(until_ms) } else { self.next_settled(until_ms, ring) }
    }

    /// A horde's log has only what befalls its first monster and the hero.
    fn next_entry_of_horde(&mut self, until_ms: i64) -> Option<Entry> {
        loop {
            let returns_ms = self.horde.as_ref()?.next_return_ms().filter(|&at_ms| at_ms <= until_ms);
            let entry = self.next_settled(returns_ms.unwrap_or(until_ms), &OpenGround);
            let horde = self.horde.as_mut()?;
            let Some(entry) = entry else {
                returns_ms?;
                horde.bring_back(&mut self.arena);
                continue;
            };
            let mut is_at_hero = false;
            match entry.event.kind {
                EventKind::Entered { state: State::Defeated, .. } => {
                    horde.note_fall(entry.event.actor, entry.event.at_ms)
                }
                EventKind::Contact { target, .. } => {
                    is_at_hero = Side::of(target) == Side::Hero;
                    if matches!(entry.outcome, Some(Outcome::Hit { .. })) {
                        horde.note_hit(target, entry.event.at_ms);
                    }
                }
                _ => {}
            }
            if is_at_hero || !entry.is_of_another() {
                return Some(entry);
            }
        }
    }

    /// Runs to the arena's next event, and applies the rules to it.
    fn next_settled(&mut self, until_ms: i64, terrain: &dyn Terrain) -> Option<Entry> {
        let event = self.arena.next_event(until_ms, terrain)?;
        let outcome = match event.kind {
            EventKind::Contact { attack, target, part, .. } => {
                self.settle(Hit { attacker: event.actor, attack, target, part })
            }
            EventKind::Summons { action } => {
                let count = self.arena.summon(event.actor, action, terrain).len();
                Some(Outcome::Summoned { count })
            }
            _ => None,
        };
        Some(Entry { event, outcome })
    }

    /// Decides what a contact comes to, and deals the damage and the statuses.
    fn settle(&mut self, hit: Hit) -> Option<Outcome> {
        let attack = self.arena.definition(hit.attacker).attack(Some(MoveIndex::Attack(hit.attack)))?;
        let dodged_ms_ago = match Side::of(hit.target) {
            Side::Hero => self.dodged_at_ms.map(|at_ms| self.arena.now_ms() - at_ms),
            Side::Monster => None,
        };
        let outcome = rules::defence(attack, dodged_ms_ago)
            .unwrap_or_else(|| Outcome::Hit { damage: hit.roll(&self.arena, &mut self.dice) });
        match outcome {
            Outcome::Hit { damage } => hit.deal(damage, &mut self.arena),
            Outcome::Parried { .. } => {
                // A parry costs the attacker twice the posture that the defender's own first attack would.
                let riposte = self.arena.definition(hit.target).attacks.first().map_or(0, |first| first.posture_damage);
                self.arena.command(hit.attacker, Command::Hurt { health: 0, posture: riposte.saturating_mul(2) }).ok();
            }
            Outcome::Dodged { .. } | Outcome::Summoned { .. } => {}
        }
        Some(outcome)
    }
}
