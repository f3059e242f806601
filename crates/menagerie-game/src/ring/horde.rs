//! Draws up two armies of one monster on open ground, and brings their fallen back, so that the battle never ends.

use std::collections::VecDeque;

use glam::Vec2;
use monster_definition::{Behavior, MonsterDefinition};
use monster_runtime::{ActorId, Arena, Control, Kind, Placement, Spawn, Team};
use serde::Serialize;

/// The most monsters in a horde.
pub const LARGEST_HORDE: u32 = 10_000;
/// The fallen lie for this long, and then come again from behind their army.
pub const LIES_FOR_MS: i64 = 4000;
/// An army has about this many files for each rank.
const FILES_A_RANK: f32 = 3.0;
/// Neighbours start this many metres clear of each other, and the front ranks this many apart.
const ELBOW_ROOM: f32 = 0.7;
const NO_MANS_LAND: f32 = 8.0;
/// The hero starts this many metres beyond the end of the lines.
const HERO_ASIDE: f32 = 6.0;

/// What a horde keeps beside its arena.
#[derive(Clone, Debug, Serialize)]
pub struct Horde {
    /// The number of monsters in both armies, without any that they summon.
    count: u32,
    /// The metres from one monster's place to the next.
    spacing: f32,
    files: u32,
    /// Those who will come again, soonest first.
    fallen: VecDeque<Fallen>,
    /// When each actor was last hit, by its index.
    hit_at_ms: Vec<Option<i64>>,
    pub armies: [Army; 2],
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Army {
    /// How many it has when none is down.
    pub strength: u32,
    pub standing: u32,
    /// How many times one of it has fallen.
    pub losses: u32,
}

#[derive(Clone, Copy, Debug, Serialize)]
struct Fallen {
    actor: ActorId,
    returns_ms: i64,
}

impl Horde {
    /// The hero is actor 1, as in the ring, and fights for the first army.
    const HERO: usize = 1;

    /// Spawns the armies and the hero into an empty arena.
    pub(super) fn muster(arena: &mut Arena, monster: &MonsterDefinition, hero: &Kind, count: u32) -> Self {
        let strengths = [count.div_ceil(2), count / 2];
        let horde = Self {
            count,
            spacing: 2.0 * monster.locomotion.radius + ELBOW_ROOM,
            files: ((strengths[0] as f32 * FILES_A_RANK).sqrt() as u32).clamp(1, strengths[0].max(1)),
            fallen: VecDeque::new(),
            hit_at_ms: Vec::new(),
            armies: strengths.map(|strength| Army { strength, standing: strength, losses: 0 }),
        };
        let soldier = Kind::new(&as_soldier(monster, 4.0 * horde.half_size().length()));
        for index in 0..=count as usize {
            if index == Self::HERO {
                arena.spawn(hero, horde.hero_spawn());
            } else {
                let number = Self::number_of(index);
                arena.spawn(&soldier, horde.spawn_at(number, (number / 2 / horde.files) as f32));
            }
        }
        horde
    }

    pub fn count(&self) -> u32 {
        self.count
    }

    /// Gives half the width and half the depth of the ground that the armies start on, in metres.
    pub fn half_size(&self) -> Vec2 {
        Vec2::new(self.files as f32 * self.spacing / 2.0, NO_MANS_LAND / 2.0 + self.ranks() * self.spacing)
    }

    /// Says when an actor was last hit, if it has been.
    pub fn hit_at_ms(&self, actor: ActorId) -> Option<i64> {
        *self.hit_at_ms.get(actor.index())?
    }

    pub(super) fn note_hit(&mut self, actor: ActorId, at_ms: i64) {
        if self.hit_at_ms.len() <= actor.index() {
            self.hit_at_ms.resize(actor.index() + 1, None);
        }
        self.hit_at_ms[actor.index()] = Some(at_ms);
    }

    /// Notes a defeat. What was summoned does not come again by itself.
    pub(super) fn note_fall(&mut self, actor: ActorId, at_ms: i64) {
        if actor.index() <= self.count as usize {
            self.fallen.push_back(Fallen { actor, returns_ms: at_ms + LIES_FOR_MS });
        }
        if let Some(army) = self.army_of(actor) {
            army.standing -= 1;
            army.losses += 1;
        }
    }

    /// Gives the time at which the next of the fallen comes again.
    pub(super) fn next_return_ms(&self) -> Option<i64> {
        Some(self.fallen.front()?.returns_ms)
    }

    /// Brings back the one who has lain longest.
    pub(super) fn bring_back(&mut self, arena: &mut Arena) {
        let Some(Fallen { actor, .. }) = self.fallen.pop_front() else { return };
        let spawn = match self.army_of(actor) {
            Some(army) => {
                army.standing += 1;
                self.spawn_at(Self::number_of(actor.index()), self.ranks())
            }
            None => self.hero_spawn(),
        };
        arena.replace(actor, &arena.kind(actor).clone(), spawn);
    }

    fn army_of(&mut self, actor: ActorId) -> Option<&mut Army> {
        let is_soldier = actor.index() != Self::HERO && actor.index() <= self.count as usize;
        is_soldier.then(|| &mut self.armies[Self::number_of(actor.index()) as usize % 2])
    }

    /// Gives a soldier's number from its actor's index. The even numbers are the first army's.
    fn number_of(index: usize) -> u32 {
        index.saturating_sub(Self::HERO) as u32
    }

    fn ranks(&self) -> f32 {
        self.armies[0].strength.div_ceil(self.files) as f32
    }

    fn spawn_at(&self, number: u32, rank: f32) -> Spawn {
        let team = number % 2;
        let toward_enemy = if team == 0 { 1.0 } else { -1.0 };
        // Nobody stands quite in line, or a whole rank would meet the enemy and strike in one millisecond.
        let astray = Vec2::from([37, 61].map(|step| (number * step % 101) as f32 / 100.0 - 0.5)) * ELBOW_ROOM * 0.9;
        let across = ((number / 2 % self.files) as f32 + 0.5) * self.spacing - self.half_size().x;
        let at = Vec2::new(across, -toward_enemy * (NO_MANS_LAND / 2.0 + rank * self.spacing)) + astray;
        let placement = Placement::facing(at, at + Vec2::Y * toward_enemy);
        Spawn { placement, team: Team(team as u8), control: Control::Driven }
    }

    fn hero_spawn(&self) -> Spawn {
        let at = Vec2::new(-self.half_size().x - HERO_ASIDE, -NO_MANS_LAND);
        Spawn { placement: Placement::facing(at, Vec2::ZERO), team: Team(0), control: Control::Commanded }
    }
}

/// Gives a monster that notices an enemy anywhere on the field, and never gives up the chase.
fn as_soldier(monster: &MonsterDefinition, field_metres: f32) -> MonsterDefinition {
    let mut soldier = monster.clone();
    soldier.stats.aggro_radius = Some(field_metres);
    soldier.behavior = soldier.behavior.map(|behavior| Behavior { leash: None, wake_distance: None, ..behavior });
    soldier
}
