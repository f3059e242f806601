//! Plans an actor's walking, turning, lunging and knockback one grid step ahead, and interpolates within the step.

use glam::{Vec2, Vec3, Vec3Swizzles};
use monster_definition::{Layer, MonsterDefinition, State};
use serde::{Deserialize, Serialize};

use super::actor::Clock;
use super::cells::{Cells, Circle, put_in_order};
use super::{Actor, ActorId, GRID_MS, Terrain};
use crate::placement::{turned, wrapped};
use crate::span::pace;
use crate::{Placement, Solid, colliders};

const GRID_SECONDS: f32 = GRID_MS as f32 / 1000.0;
/// Degrees a second, for a definition that states no `turn_rate`.
const DEFAULT_TURN_RATE: f32 = 360.0;
/// How fast the head turns, in radians a second.
const GAZE_RATE: f32 = 4.0;
/// How far the head turns to either side, in radians.
const GAZE_LIMIT: f32 = 0.8;
/// Longer moves are made in steps of this many metres, so that nothing passes through a wall or a body.
const LONGEST_STEP: f32 = 0.2;
/// The most such steps in one grid step.
const MOST_STEPS: f32 = 256.0;
/// An actor has arrived when it is within this many metres of its goal.
const ARRIVED: f32 = 0.05;

/// Where an actor goes while it is free.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) enum Goal {
    Stand,
    /// It walks to a point, at the pace of that intent.
    Point(Vec2, State),
    /// It keeps walking in a direction of length 1.
    Direction(Vec2),
    /// It backs away from its target, facing it.
    Back,
    /// It walks to a point at full speed, facing its target.
    BackTo(Vec2),
}

impl Goal {
    pub fn state(self) -> State {
        match self {
            Self::Stand => State::Idle,
            Self::Point(_, state) => state,
            Self::Direction(_) => State::Pursue,
            Self::Back | Self::BackTo(_) => State::Reposition,
        }
    }
}

/// A knockback or a dodge that is under way.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Shove {
    /// Metres still to slide, along the world's x and z.
    left: Vec2,
    /// Grid steps still to go.
    steps: u32,
}

impl Shove {
    pub fn new(by: Vec2, over_ms: u32) -> Self {
        Self { left: by, steps: over_ms.div_ceil(GRID_MS as u32).max(1) }
    }
}

/// The motion over the current grid step: each pair is its value at the start and at the end.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Stride {
    position: [Vec3; 2],
    yaw: [f32; 2],
    /// Where the head points, in radians from straight ahead.
    gaze: [f32; 2],
    /// The total metres walked, which drive the gait.
    walked: [f64; 2],
    /// The total radians turned, in either direction.
    turned: [f32; 2],
}

/// How far through its grid step a time is, from 0 to 1.
fn share(now_ms: i64, within_ms: f32) -> f32 {
    (now_ms.rem_euclid(GRID_MS) as f32 + within_ms) / GRID_MS as f32
}

fn between([from, to]: [f32; 2], share: f32) -> f32 {
    from + (to - from) * share
}

impl Stride {
    pub fn standing(at: Placement) -> Self {
        Self { position: [at.position; 2], yaw: [at.yaw; 2], gaze: [0.0; 2], walked: [0.0; 2], turned: [0.0; 2] }
    }

    /// The placement at `now_ms` plus `within_ms`, a fraction of a millisecond from 0 to 1 that sweeps use.
    pub fn placement_at(&self, now_ms: i64, within_ms: f32) -> Placement {
        let [from, to] = self.position;
        let share = share(now_ms, within_ms);
        Placement { position: from + (to - from) * share, yaw: between(self.yaw, share) }
    }

    /// Its points of the ground at the start and at the end of the grid step.
    pub fn ends(&self) -> [Vec2; 2] {
        self.position.map(Vec3::xz)
    }

    pub fn walked_at(&self, now_ms: i64) -> f64 {
        self.walked[0] + (self.walked[1] - self.walked[0]) * f64::from(share(now_ms, 0.0))
    }

    pub fn turned_at(&self, now_ms: i64) -> f32 {
        between(self.turned, share(now_ms, 0.0))
    }

    pub fn gaze_at(&self, now_ms: i64) -> f32 {
        between(self.gaze, share(now_ms, 0.0))
    }

    pub fn metres_per_ms(&self) -> f32 {
        self.position[0].distance(self.position[1]) / GRID_MS as f32
    }

    pub fn radians_per_ms(&self) -> f32 {
        (self.yaw[1] - self.yaw[0]).abs() / GRID_MS as f32
    }

    pub fn is_still(&self) -> bool {
        self.position[0] == self.position[1] && self.yaw[0] == self.yaw[1] && self.gaze[0] == self.gaze[1]
    }

    /// Stops on this very millisecond, not at the end of the grid step.
    pub fn halt(&mut self, now_ms: i64) {
        self.position = [self.placement_at(now_ms, 0.0).position; 2];
        self.walked = [self.walked_at(now_ms); 2];
        self.stop_turning(now_ms);
    }

    pub fn stop_turning(&mut self, now_ms: i64) {
        self.yaw = [self.placement_at(now_ms, 0.0).yaw; 2];
        self.turned = [self.turned_at(now_ms); 2];
    }

    /// Ends the grid step: each value stays at its end until the next step is planned.
    pub fn arrive(&mut self) {
        self.position = [self.position[1]; 2];
        self.yaw = [wrapped(self.yaw[1]); 2];
        self.gaze = [self.gaze[1]; 2];
        self.walked = [self.walked[1]; 2];
        self.turned = [self.turned[1]; 2];
    }
}

/// The circle of ground that an actor's body takes up.
#[derive(Clone, Copy, Debug)]
pub(super) struct Footprint {
    pub center: Vec2,
    /// The radius in metres, or 0 if the actor blocks nobody.
    pub radius: f32,
}

/// What an actor wants to do in one grid step.
struct Course {
    /// The direction to turn toward, if any.
    facing: Option<Vec2>,
    /// The metres to walk, along the world's x and z.
    walk: Vec2,
}

/// Where a step ends once bodies have pushed it aside.
struct Pushed {
    end: Vec2,
    /// The furthest, in metres, that any push took it from the step's start.
    strayed: f32,
}

/// What an actor has to walk around or toward.
pub(super) struct Surroundings<'a> {
    pub terrain: &'a dyn Terrain,
    /// Where each actor will stand, by its index.
    pub bodies: &'a [Footprint],
    /// Finds the bodies near a place.
    pub cells: &'a Cells,
    /// A buffer for what `cells` finds.
    pub found: &'a mut Vec<usize>,
    /// True if the actor is blocked by its target's body and no other.
    pub only_target_blocks: bool,
}

/// The radius in metres with which a monster blocks others, or 0 if no solid collider is on in that state.
pub fn solid_radius(monster: &MonsterDefinition, state: State) -> f32 {
    let radius = |solid: Solid| match solid {
        Solid::Box { center, size, .. } => center.xz().length() + size.xz().min_element() / 2.0,
        round => round.reach_from(Vec2::ZERO),
    };
    colliders(monster, Layer::Solid, state, Placement::default()).map(|volume| radius(volume.solid)).fold(0.0, f32::max)
}

impl Actor {
    /// Sets out for a goal: at once if it is free, and otherwise when its move ends.
    pub(super) fn head_for(&mut self, goal: Goal, monster: &MonsterDefinition, clock: &mut Clock) {
        self.goal = goal;
        self.forget_script();
        if self.is_free() {
            self.intend(goal.state(), monster, clock);
        }
    }

    /// Whether no walk, shove or lunge will move the actor before its span ends.
    pub(super) fn stays_put(&self) -> bool {
        let lunges = self.span().play.is_some() && self.span().ahead != [self.attack_progress.asked; 2];
        self.goal == Goal::Stand && self.shove.is_none() && !lunges
    }

    pub(super) fn has_nothing_to_plan(&self) -> bool {
        let stands = pace(self.state()) == 0.0 && self.span().velocity == Vec2::ZERO;
        self.target.is_none() && stands && self.stays_put() && self.stride.gaze == [0.0; 2]
    }

    /// Plans the grid step that starts now, and says where it ends.
    pub(super) fn plan_stride(
        &mut self,
        monster: &MonsterDefinition,
        around: &mut Surroundings<'_>,
        clock: &mut Clock,
    ) -> Vec2 {
        let here = self.stride.placement_at(clock.now_ms, 0.0);
        if let Goal::Point(point, _) | Goal::BackTo(point) = self.goal
            && point.distance(here.ground()) <= ARRIVED
        {
            self.head_for(Goal::Stand, monster, clock);
        }
        let to_target = self.target.map(|target| around.bodies[target.index()].center - here.ground());
        let Course { facing, walk } = self.course(monster, here, to_target, around.terrain);

        let most_turn = monster.stats.turn_rate.unwrap_or(DEFAULT_TURN_RATE).to_radians() * GRID_SECONDS;
        let wanted_turn = match facing {
            Some(direction) if self.can_turn(monster) => here.turn_to(direction),
            _ => 0.0,
        };
        let turn = if wanted_turn.abs() < 1e-4 { 0.0 } else { wanted_turn.clamp(-most_turn, most_turn) };
        let after_turn = Placement { yaw: here.yaw + turn, ..here };

        let lunge = self.next_lunge(clock.now_ms);
        let lunge_step =
            if lunge == 0.0 || self.statuses.is_bound() { Vec2::ZERO } else { after_turn.forward() * lunge };
        let slide = lunge_step + self.next_shove();
        let end = self.slide(here.ground(), walk + slide, monster, around);
        let moved = end - here.ground();
        if lunge != 0.0 {
            self.attack_progress.allowed += moved.dot(after_turn.forward());
        }

        // Only walking moves the legs: a lunge or a shove does not.
        let stepped = if walk == Vec2::ZERO { Vec2::ZERO } else { moved.clamp_length_max(walk.length()) };
        self.spans[0].span.velocity = match stepped {
            Vec2::ZERO => Vec2::ZERO,
            _ => turned(Vec3::new(stepped.x, 0.0, stepped.y), -after_turn.yaw).xz() / GRID_SECONDS,
        };

        let wanted_gaze = match to_target {
            Some(direction) if self.is_free() => after_turn.turn_to(direction).clamp(-GAZE_LIMIT, GAZE_LIMIT),
            _ => 0.0,
        };
        let most_gaze = GAZE_RATE * GRID_SECONDS;
        let stride = &mut self.stride;
        stride.position[1] = Vec3::new(end.x, here.position.y, end.y);
        stride.yaw[1] = after_turn.yaw;
        stride.gaze[1] = wanted_gaze.clamp(stride.gaze[0] - most_gaze, stride.gaze[0] + most_gaze);
        stride.walked[1] = stride.walked[0] + f64::from(stepped.length());
        stride.turned[1] = stride.turned[0] + turn.abs();
        end
    }

    fn course(
        &self,
        monster: &MonsterDefinition,
        here: Placement,
        to_target: Option<Vec2>,
        terrain: &dyn Terrain,
    ) -> Course {
        let speed = monster.stats.ground_speed() * self.mobility();
        let reach = pace(self.state()) * speed * GRID_SECONDS;
        let toward = |point: Vec2| terrain.waypoint(here.ground(), point, monster.locomotion.radius) - here.ground();
        let way = match self.goal {
            _ if reach == 0.0 => return Course { facing: to_target, walk: Vec2::ZERO },
            Goal::BackTo(point) => {
                let walk = toward(point).clamp_length_max(speed * GRID_SECONDS);
                return Course { facing: to_target, walk };
            }
            _ if reach < 0.0 => {
                let ahead = to_target.and_then(Vec2::try_normalize).unwrap_or(here.forward());
                return Course { facing: to_target, walk: ahead * reach };
            }
            Goal::Point(point, _) => toward(point),
            Goal::Direction(direction) => return Course { facing: Some(direction), walk: direction * reach },
            // A moveset's own step walks at the target, or straight on if there is none.
            Goal::Stand | Goal::Back => match to_target {
                Some(offset) => toward(here.ground() + offset),
                None => here.forward(),
            },
        };
        // It slows for a sharp turn, so that it never runs sideways.
        let aligned = way.normalize_or_zero().dot(here.forward()).max(0.0);
        Course { facing: Some(way), walk: way.clamp_length_max(reach * aligned) }
    }

    /// The metres to lunge in the next grid step. A lunge that was stopped short comes back only as far as it got.
    fn next_lunge(&mut self, now_ms: i64) -> f32 {
        if self.span().play.is_none() {
            return 0.0;
        }
        let ahead = self.span().ahead_at(now_ms + GRID_MS - self.span().start_ms);
        let asked = ahead - std::mem::replace(&mut self.attack_progress.asked, ahead);
        if asked >= 0.0 { asked } else { (ahead - self.attack_progress.allowed).clamp(asked, 0.0) }
    }

    /// The metres to slide in the next grid step. A shove starts fast and slows evenly.
    fn next_shove(&mut self) -> Vec2 {
        let Some(Shove { left, steps }) = self.shove else { return Vec2::ZERO };
        let step = left * 2.0 / (steps as f32 + 1.0);
        self.shove = if steps > 1 { Some(Shove { left: left - step, steps: steps - 1 }) } else { None };
        step
    }

    /// Where the actor ends up when it tries to move `by` metres, sliding along walls and other bodies.
    fn slide(&self, from: Vec2, by: Vec2, monster: &MonsterDefinition, around: &mut Surroundings<'_>) -> Vec2 {
        let by = by.clamp_length_max(LONGEST_STEP * MOST_STEPS);
        let steps = (by.length() / LONGEST_STEP).ceil();
        let mut at = from;
        for _ in 0..steps as u32 {
            let next = self.avoid_bodies(at, at + by / steps, around);
            at = around.terrain.step(at, at + (next - at).clamp_length_max(LONGEST_STEP), monster.locomotion.radius);
        }
        at
    }

    /// Pushes `next`, the end of a step from `at`, out of each body that blocks the actor.
    fn avoid_bodies(&self, at: Vec2, next: Vec2, around: &mut Surroundings<'_>) -> Vec2 {
        let Surroundings { bodies, cells, found, .. } = around;
        let radius = bodies[self.id.index()].radius;
        if radius <= 0.0 {
            return next;
        }
        if around.only_target_blocks {
            return self.pushed_out(at, next, bodies, self.target.map(ActorId::index).as_slice()).end;
        }
        // One body can push the step into another that is further off. Then the search is made again, wider.
        let mut reach = 2.0 * at.distance(next);
        loop {
            found.clear();
            cells.visit(Circle { center: at, radius: radius + reach }, None, |other| {
                let apart = (radius + bodies[other].radius + reach) * 1.01;
                if bodies[other].center.distance_squared(at) <= apart * apart {
                    found.push(other);
                }
            });
            put_in_order(found);
            let pushed = self.pushed_out(at, next, bodies, found);
            if pushed.strayed <= reach || !pushed.strayed.is_finite() {
                return pushed.end;
            }
            reach = 2.0 * pushed.strayed;
        }
    }

    /// Pushes `next` out of each of these bodies in turn.
    fn pushed_out(&self, at: Vec2, mut next: Vec2, bodies: &[Footprint], blockers: &[usize]) -> Pushed {
        let radius = bodies[self.id.index()].radius;
        let mut strayed = 0.0_f32;
        for other in blockers.iter().filter(|&&index| index != self.id.index()).map(|&index| bodies[index]) {
            // Bodies that already overlap may part, but not come closer.
            let least = (radius + other.radius).min(at.distance(other.center));
            if other.radius * radius > 0.0 && next.distance(other.center) < least {
                next = other.center + (next - other.center).normalize_or(at - other.center) * least;
                strayed = strayed.max(next.distance(at));
            }
        }
        Pushed { end: next, strayed }
    }
}
