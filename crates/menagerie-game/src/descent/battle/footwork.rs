//! Getting into range, and back to one's mark.

use glam::{Vec2, Vec2Swizzles};
use monster_definition::{Attack, State, Target};
use monster_runtime::{ActorId, Command, GRID_MS, Placement, Terrain, heading};
use serde::{Deserialize, Serialize};

use super::{Battle, FighterId, Next};

/// It is where it should be within this many metres, and lined up within this cosine.
const NEAR: f32 = 0.08;
const LINED_UP: f32 = 0.999;
/// It strikes from inside these shares of an attack's range, where a blow is surest to land.
const SURE: [f32; 2] = [0.25, 0.7];

/// Radians round its target that it tries, if a wall stands where it would.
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

/// A walk to the spot from which a blow is struck.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Walk {
    actor: ActorId,
    target: ActorId,
    spot: Vec2,
    until_ms: i64,
}

impl Walk {
    /// One that is too slow, or held up, is then put in its place, so that no battle can stall.
    pub const PATIENCE_MS: i64 = 4500;
}

impl Battle {
    pub(super) fn set_out(
        &mut self,
        actor: ActorId,
        target: ActorId,
        attack: Option<usize>,
        floor: &Floor<'_>,
    ) -> Walk {
        let [here, there] = [actor, target].map(|it| self.arena.placement(it).ground());
        let closest = self.arena.solid_radius(actor) + self.arena.solid_radius(target);
        let monster = self.arena.definition(actor);
        let distance =
            attack.map_or(here.distance(there), |it| stand_off(&monster.attacks[it], closest, here.distance(there)));
        let straight = (here - there).normalize_or(Vec2::Y) * distance;
        let mut spots = ROUND.into_iter().map(|yaw| there + heading(yaw).yx().rotate(straight));
        let wanted = spots.find(|&it| floor.0.wall_between(there, it).is_none()).unwrap_or(there + straight);
        let spot = floor.step(wanted, wanted, monster.locomotion.radius);
        self.tell(actor, Command::Target(Some(target)));
        if spot.distance(here) > NEAR {
            self.tell(
                actor,
                if distance < here.distance(there) { Command::MoveTo(spot) } else { Command::BackTo(spot) },
            );
        }
        Walk { actor, target, spot, until_ms: self.now_ms() + Walk::PATIENCE_MS }
    }

    /// `None` once it stands on the spot and faces its target.
    pub(super) fn keep_walking(&mut self, walk: Walk) -> Option<Next> {
        let (here, there) = (self.arena.placement(walk.actor), self.arena.placement(walk.target).ground());
        let actor = self.arena.actor(walk.actor);
        if !actor.is_free() {
            return Some(Next::OnEvent);
        }
        let has_stopped = actor.state() == State::Idle;
        if has_stopped && here.forward().dot((there - here.ground()).normalize_or(here.forward())) >= LINED_UP {
            return None;
        }
        if self.now_ms() < walk.until_ms {
            return Some(Next::At(if has_stopped { self.now_ms() + GRID_MS } else { walk.until_ms }));
        }
        self.tell(walk.actor, Command::Place(Placement::facing(walk.spot, there)));
        None
    }

    /// Sends everyone who is off their mark back to it, and says whether all are there and free.
    pub(super) fn gather(&mut self, is_overdue: bool) -> bool {
        let mut is_gathered = true;
        for seat in self.seats() {
            let (actor, mark) = (self.actor(seat), self.mark(seat));
            let (state, is_off) =
                (self.arena.actor(actor).state(), self.arena.placement(actor).ground().distance(mark.ground()) > NEAR);
            match state {
                _ if !self.is_standing(seat) => continue,
                State::Idle if !is_off => continue,
                _ if !state.is_intent() => {}
                _ if is_overdue => {
                    self.tell(actor, Command::Place(mark));
                    continue;
                }
                State::Idle => drop(self.tell(actor, Command::BackTo(mark.ground()))),
                _ => {}
            }
            is_gathered = false;
        }
        is_gathered
    }

    /// Each looks across at the nearest of the other side.
    pub(super) fn face_off(&mut self) {
        for seat in self.seats() {
            let here = self.arena.placement(self.actor(seat));
            let across =
                self.seats().filter(|&it| matches!(it, FighterId::Hero(_)) != matches!(seat, FighterId::Hero(_)));
            let distance = |it: &FighterId| self.mark(*it).ground().distance(here.ground());
            let nearest = across.filter(|&it| self.is_standing(it)).min_by(|a, b| distance(a).total_cmp(&distance(b)));
            let is_askew = here.forward().dot(self.mark(seat).forward()) < 0.8;
            self.tell(self.actor(seat), Command::Target(nearest.filter(|_| is_askew).map(|it| self.actor(it))));
        }
    }
}

/// The distance from which to strike, as near as can be to the present one.
fn stand_off(attack: &Attack, closest: f32, now: f32) -> f32 {
    let range = attack.range_or_default();
    let nearest = range.min.max(closest + NEAR);
    let [least, most] = SURE.map(|share| nearest + (range.max - nearest).max(0.0) * share);
    // A global attack's volume need not fill its range.
    if attack.target == Target::Global { now.min(least).max(nearest) } else { now.clamp(least, most) }
}
