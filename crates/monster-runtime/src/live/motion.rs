//! Walking, turning, lunging and knockback. Each is planned one grid step ahead, and interpolated within it.

use glam::{Vec2, Vec3, Vec3Swizzles};
use monster_definition::{Layer, MonsterDefinition, State};
use serde::{Deserialize, Serialize};

use super::actor::Clock;
use super::{Actor, GRID_MS, Terrain};
use crate::placement::{turned, wrapped};
use crate::span::pace;
use crate::{Placement, Solid, colliders};

const GRID_SECONDS: f32 = GRID_MS as f32 / 1000.0;
/// Degrees a second, for a definition that states no `turn_rate`.
const DEFAULT_TURN_RATE: f32 = 360.0;
/// Radians a second, and the most either way.
const GAZE_RATE: f32 = 4.0;
const GAZE_LIMIT: f32 = 0.8;
/// Longer moves are made in steps of this many metres, so that nothing passes through a wall or a body.
const LONGEST_STEP: f32 = 0.2;
const MOST_STEPS: f32 = 256.0;
/// It has arrived within this many metres.
pub(super) const ARRIVED: f32 = 0.05;

/// Where an actor goes while it is free.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) enum Goal {
    Stand,
    /// At the pace of that intent.
    Point(Vec2, State),
    Direction(Vec2),
    /// Away from its target, facing it.
    Back,
    /// To a point at full speed, facing its target.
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

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Shove {
    left: Vec2,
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
    /// Where the head points, from straight ahead.
    gaze: [f32; 2],
    /// Totals, for the gait.
    walked: [f64; 2],
    turned: [f32; 2],
}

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

    /// `within_ms`, from 0 to 1, is for sweeping through one millisecond.
    pub fn placement_at(&self, now_ms: i64, within_ms: f32) -> Placement {
        let ([from, to], share) = (self.position, share(now_ms, within_ms));
        Placement { position: from + (to - from) * share, yaw: between(self.yaw, share) }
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

    /// Metres and radians in one millisecond.
    pub fn speeds(&self) -> (f32, f32) {
        (
            self.position[0].distance(self.position[1]) / GRID_MS as f32,
            (self.yaw[1] - self.yaw[0]).abs() / GRID_MS as f32,
        )
    }

    pub fn is_still(&self) -> bool {
        self.position[0] == self.position[1] && self.yaw[0] == self.yaw[1] && self.gaze[0] == self.gaze[1]
    }

    /// Stops on this very millisecond, not at the end of the grid step.
    pub fn halt(&mut self, now_ms: i64) {
        (self.position, self.walked) = ([self.placement_at(now_ms, 0.0).position; 2], [self.walked_at(now_ms); 2]);
        self.stop_turning(now_ms);
    }

    pub fn stop_turning(&mut self, now_ms: i64) {
        (self.yaw, self.turned) = ([self.placement_at(now_ms, 0.0).yaw; 2], [self.turned_at(now_ms); 2]);
    }

    /// The grid step is over.
    pub fn arrive(&mut self) {
        let Self { position, yaw, gaze, walked, turned } = *self;
        let yaw = [wrapped(yaw[1]); 2];
        *self = Self {
            position: [position[1]; 2],
            yaw,
            gaze: [gaze[1]; 2],
            walked: [walked[1]; 2],
            turned: [turned[1]; 2],
        };
    }
}

/// What an actor has to walk around or toward.
pub(super) struct Surroundings<'a> {
    pub terrain: &'a dyn Terrain,
    /// By actor: where it will stand, and the radius of its solid layer.
    pub bodies: &'a [(Vec2, f32)],
    /// If not, only its target's body blocks it.
    pub around_all: bool,
}

/// The radius over the ground with which a monster blocks others; 0 if no solid collider is on.
pub fn solid_radius(monster: &MonsterDefinition, state: State) -> f32 {
    let radius = |solid: Solid| match solid {
        Solid::Box { center, size, .. } => center.xz().length() + size.xz().min_element() / 2.0,
        capsule => capsule.reach_from(Vec2::ZERO),
    };
    colliders(monster, Layer::Solid, state, Placement::default()).map(|it| radius(it.solid)).fold(0.0, f32::max)
}

impl Actor {
    /// Sets out for a goal: at once if it is free, and otherwise when its move ends.
    pub(super) fn head(&mut self, goal: Goal, monster: &MonsterDefinition, clock: &mut Clock) {
        self.goal = goal;
        self.forget_script();
        if self.is_free() {
            self.intend(goal.state(), monster, clock);
        }
    }

    /// No walk, shove or lunge will move it before its span ends.
    pub(super) fn stays_put(&self) -> bool {
        let lunges = self.span().play.is_some() && self.span().ahead != [self.blow.asked; 2];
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
        around: &Surroundings<'_>,
        clock: &mut Clock,
    ) -> Vec2 {
        let here = self.stride.placement_at(clock.now_ms, 0.0);
        if matches!(self.goal, Goal::Point(point, _) | Goal::BackTo(point) if point.distance(here.ground()) <= ARRIVED)
        {
            self.head(Goal::Stand, monster, clock);
        }
        let to_target = self.target.map(|target| around.bodies[target.0].0 - here.ground());
        let (facing, walk) = self.course(monster, here, to_target, around.terrain);
        let most = monster.stats.turn_rate.unwrap_or(DEFAULT_TURN_RATE).to_radians() * GRID_SECONDS;
        let wanted = facing.filter(|_| self.can_turn(monster)).map_or(0.0, |it| here.turn_to(it));
        let turn = if wanted.abs() < 1e-4 { 0.0 } else { wanted.clamp(-most, most) };
        let facing = Placement { yaw: here.yaw + turn, ..here };
        let lunge = self.next_lunge(clock.now_ms);
        let slide = if lunge == 0.0 { Vec2::ZERO } else { facing.forward() * lunge } + self.next_shove();
        let end = self.slide(here.ground(), walk + slide, monster, around);
        let moved = end - here.ground();
        if lunge != 0.0 {
            self.blow.allowed += moved.dot(facing.forward());
        }
        let stepped = if walk == Vec2::ZERO { Vec2::ZERO } else { moved.clamp_length_max(walk.length()) };
        self.stints[0].span.velocity = match stepped {
            Vec2::ZERO => Vec2::ZERO,
            _ => turned(Vec3::new(stepped.x, 0.0, stepped.y), -facing.yaw).xz() / GRID_SECONDS,
        };
        let gaze =
            to_target.filter(|_| self.is_free()).map_or(0.0, |it| facing.turn_to(it).clamp(-GAZE_LIMIT, GAZE_LIMIT));
        let stride = &mut self.stride;
        stride.position[1] = Vec3::new(end.x, here.position.y, end.y);
        stride.yaw[1] = facing.yaw;
        stride.gaze[1] =
            gaze.clamp(stride.gaze[0] - GAZE_RATE * GRID_SECONDS, stride.gaze[0] + GAZE_RATE * GRID_SECONDS);
        stride.walked[1] = stride.walked[0] + f64::from(stepped.length());
        stride.turned[1] = stride.turned[0] + turn.abs();
        end
    }

    /// The way that it wants to face, and the step that it wants to walk.
    fn course(
        &self,
        monster: &MonsterDefinition,
        here: Placement,
        to_target: Option<Vec2>,
        terrain: &dyn Terrain,
    ) -> (Option<Vec2>, Vec2) {
        let reach = pace(self.state()) * monster.stats.ground_speed() * GRID_SECONDS;
        let toward = |point: Vec2| terrain.waypoint(here.ground(), point, monster.locomotion.radius) - here.ground();
        let way = match self.goal {
            _ if reach == 0.0 => return (to_target, Vec2::ZERO),
            Goal::BackTo(point) => {
                return (to_target, toward(point).clamp_length_max(monster.stats.ground_speed() * GRID_SECONDS));
            }
            _ if reach < 0.0 => {
                return (to_target, to_target.and_then(Vec2::try_normalize).unwrap_or(here.forward()) * reach);
            }
            Goal::Point(point, _) => toward(point),
            Goal::Direction(direction) => return (Some(direction), direction * reach),
            // A moveset's own step: at its target, or straight on if it has none.
            _ => to_target.map_or(here.forward(), |it| toward(here.ground() + it)),
        };
        // It slows for a sharp turn, so that it never runs sideways.
        let aligned = way.normalize_or_zero().dot(here.forward()).max(0.0);
        (Some(way), way.clamp_length_max(reach * aligned))
    }

    /// A lunge that was stopped short comes back only as far as it got.
    fn next_lunge(&mut self, now_ms: i64) -> f32 {
        if self.span().play.is_none() {
            return 0.0;
        }
        let ahead = self.span().ahead_at(now_ms + GRID_MS - self.span().start_ms);
        let asked = ahead - std::mem::replace(&mut self.blow.asked, ahead);
        if asked >= 0.0 { asked } else { (ahead - self.blow.allowed).clamp(asked, 0.0) }
    }

    /// It starts fast and slows evenly.
    fn next_shove(&mut self) -> Vec2 {
        let Some(Shove { left, steps }) = self.shove else { return Vec2::ZERO };
        let step = left * 2.0 / (steps as f32 + 1.0);
        self.shove = (steps > 1).then_some(Shove { left: left - step, steps: steps - 1 });
        step
    }

    fn slide(&self, from: Vec2, by: Vec2, monster: &MonsterDefinition, around: &Surroundings<'_>) -> Vec2 {
        let (by, radius) = (by.clamp_length_max(LONGEST_STEP * MOST_STEPS), around.bodies[self.id.0].1);
        let steps = (by.length() / LONGEST_STEP).ceil();
        (0..steps as u32).fold(from, |at, _| {
            let blocks = |index: usize| around.around_all || self.target.is_some_and(|target| target.0 == index);
            let others = around.bodies.iter().enumerate();
            let others = others.filter(|&(index, it)| index != self.id.0 && it.1 * radius > 0.0 && blocks(index));
            let next = others.fold(at + by / steps, |next, (_, &(center, other))| {
                // Bodies that already overlap may part, but not come closer.
                let least = (radius + other).min(at.distance(center));
                if next.distance(center) < least {
                    center + (next - center).normalize_or(at - center) * least
                } else {
                    next
                }
            });
            around.terrain.step(at, at + (next - at).clamp_length_max(LONGEST_STEP), monster.locomotion.radius)
        })
    }
}
