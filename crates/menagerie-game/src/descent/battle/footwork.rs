//! Walks a battle's fighters into range of their targets, and back to their marks, where they stand when not acting.

use glam::{Vec2, Vec2Swizzles};
use monster_definition::{Attack, Range, State, Target};
use monster_runtime::{ActorId, Command, GRID_MS, Placement, Terrain, heading};
use serde::{Deserialize, Serialize};

use super::{Battle, FighterId, Next};

/// A fighter is where it should be within this many metres.
const NEAR: f32 = 0.08;
/// A fighter faces its target once the cosine of the angle to it is at least this.
const LINED_UP: f32 = 0.999;
/// A fighter strikes from between these shares of an attack's range, where a blow is surest to land.
const SURE: [f32; 2] = [0.25, 0.7];

/// If a wall stands where a fighter would strike from, it tries these angles round its target, in radians.
const ROUND: [f32; 7] = [0.0, 0.5, -0.5, 1.0, -1.0, 1.6, -1.6];

/// A terrain whose walls guide feet and stop no blow.
pub(super) struct Floor<'a>(pub &'a dyn Terrain);

impl Terrain for Floor<'_> {
    fn wall_between(&self, _: Vec2, _: Vec2) -> Option<f32> {
        None
    }

    fn has_walls(&self) -> bool {
        false
    }

    fn step(&self, from: Vec2, to: Vec2, radius: f32) -> Vec2 {
        self.0.step(from, to, radius)
    }

    fn waypoint(&self, from: Vec2, to: Vec2, radius: f32) -> Vec2 {
        self.0.waypoint(from, to, radius)
    }
}

/// Where a fighter strikes from.
#[derive(Clone, Copy)]
pub(super) enum Spot {
    /// It stays where it is.
    Here,
    /// It goes where its attack of this index is surest to land.
    ForBlow(usize),
    /// It goes to the far end of this range. That is where a chain begins in real time, and the gaps between the
    /// chain's blows depend on the distance.
    ForChain(Range),
}

/// A walk to the spot from which a blow is struck.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Walk {
    actor: ActorId,
    target: ActorId,
    /// Where the walker will stand.
    spot: Vec2,
    /// When the walker is put on the spot, if it has not got there.
    until_ms: i64,
}

impl Walk {
    /// A fighter that has not arrived after this long is put in its place, so that no battle can stall.
    pub const PATIENCE_MS: i64 = 4500;
}

impl Battle {
    /// Starts a fighter toward the spot from which it will strike its target.
    pub(super) fn set_out(&mut self, actor: ActorId, target: ActorId, spot: Spot, floor: &Floor<'_>) -> Walk {
        let here = self.arena.placement(actor).ground();
        let there = self.arena.placement(target).ground();
        let gap = here.distance(there);
        let closest = self.arena.solid_radius(actor) + self.arena.solid_radius(target);
        let monster = self.arena.definition(actor);
        let distance = match spot {
            Spot::Here => gap,
            Spot::ForBlow(attack) => stand_off(&monster.attacks[attack], closest, gap),
            Spot::ForChain(range) => (range.max - NEAR).max(range.min).max(closest + NEAR),
        };
        let straight = (here - there).normalize_or(Vec2::Y) * distance;
        let Floor(walls) = floor;
        let mut spots = ROUND.into_iter().map(|yaw| there + heading(yaw).yx().rotate(straight));
        let wanted = spots.find(|&spot| walls.wall_between(there, spot).is_none()).unwrap_or(there + straight);
        let spot = floor.step(wanted, wanted, monster.locomotion.radius);
        self.tell(actor, Command::Target(Some(target)));
        if spot.distance(here) > NEAR {
            let approach = if distance < gap { Command::MoveTo(spot) } else { Command::BackTo(spot) };
            self.tell(actor, approach);
        }
        Walk { actor, target, spot, until_ms: self.now_ms() + Walk::PATIENCE_MS }
    }

    /// Returns when to look at a walk again, or `None` once the walker stands on its spot and faces its target.
    pub(super) fn keep_walking(&mut self, walk: Walk) -> Option<Next> {
        let here = self.arena.placement(walk.actor);
        let there = self.arena.placement(walk.target).ground();
        let actor = self.arena.actor(walk.actor);
        if !actor.is_free() {
            return Some(Next::OnEvent);
        }
        let has_stopped = actor.state() == State::Idle;
        let toward_target = (there - here.ground()).normalize_or(here.forward());
        if has_stopped && here.forward().dot(toward_target) >= LINED_UP {
            return None;
        }
        if self.now_ms() < walk.until_ms {
            return Some(Next::At(if has_stopped { self.now_ms() + GRID_MS } else { walk.until_ms }));
        }
        self.tell(walk.actor, Command::Place(Placement::facing(walk.spot, there)));
        None
    }

    /// Sends everyone who is off their mark back to it, or puts them there if they are overdue. Returns true once all
    /// are there and free to act.
    pub(super) fn gather(&mut self, is_overdue: bool) -> bool {
        let mut is_gathered = true;
        for fighter in self.fighters() {
            let actor = self.actor(fighter);
            let mark = self.mark(fighter);
            let state = self.arena.actor(actor).state();
            let is_off_mark = self.arena.placement(actor).ground().distance(mark.ground()) > NEAR;
            if !self.is_standing(fighter) || (state == State::Idle && !is_off_mark) {
                continue;
            }
            // A fighter in the middle of a move or a stagger is left to finish it.
            if is_overdue && state.is_intent() {
                self.tell(actor, Command::Place(mark));
                continue;
            }
            if state == State::Idle {
                self.tell(actor, Command::BackTo(mark.ground()));
            }
            is_gathered = false;
        }
        is_gathered
    }

    /// Turns each fighter who is not facing the other line toward the nearest of its standing enemies.
    pub(super) fn face_off(&mut self) {
        let is_hero = |fighter: FighterId| matches!(fighter, FighterId::Hero(_));
        for fighter in self.fighters() {
            let here = self.arena.placement(self.actor(fighter));
            let distance = |enemy: &FighterId| self.mark(*enemy).ground().distance(here.ground());
            let nearest = self
                .fighters()
                .filter(|&other| is_hero(other) != is_hero(fighter) && self.is_standing(other))
                .min_by(|a, b| distance(a).total_cmp(&distance(b)));
            let is_askew = here.forward().dot(self.mark(fighter).forward()) < 0.8;
            let target = if is_askew { nearest.map(|enemy| self.actor(enemy)) } else { None };
            self.tell(self.actor(fighter), Command::Target(target));
        }
    }
}

/// Returns the distance from which to strike, as near as can be to the distance `now`. The two bodies touch at
/// `closest`.
fn stand_off(attack: &Attack, closest: f32, now: f32) -> f32 {
    let range = attack.range_or_default();
    let nearest = range.min.max(closest + NEAR);
    let [least, most] = SURE.map(|share| nearest + (range.max - nearest).max(0.0) * share);
    // A global attack's volume need not fill its range, so it is struck from close by.
    if attack.target == Target::Global { now.min(least).max(nearest) } else { now.clamp(least, most) }
}
