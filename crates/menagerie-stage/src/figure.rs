//! Animates one fighter of a turn-based game. The rules have already settled what it did, and this plays that out
//! quickly with the monster's own states and moves.

use std::f32::consts::{PI, TAU};

use glam::{IVec2, Vec2};
use monster_definition::{MonsterDefinition, MoveIndex, State};
use monster_rig::{MonsterRig, Pose, PoseInput, PoseSpan};
use monster_runtime::{Placement, RECENT_SPANS};

use crate::fighter::{self, Recoil};

/// The time that a step from one tile to the next takes.
pub const STEP_MS: i64 = 140;
/// The usual lengths of a move's startup, active and recovery phases.
pub const MOVE_MS: [i64; 3] = [130, 90, 300];
/// The usual length of the stagger after a hit.
pub const STAGGER_MS: i64 = 320;
/// The time that a figure takes to wind up a move that it then holds.
const AIM_MS: i64 = 600;
const FALL_MS: i64 = 900;
/// The nominal length of an idle span, which in fact lasts until something else is planned.
const IDLE_MS: i64 = 1000;
/// The speed that the legs are animated at, in metres a second.
const GAIT_SPEED: f32 = 4.5;
/// A figure makes about two thirds of a turn in this long.
const TURN_MS: f32 = 45.0;

/// Where a fighter is shown, and what it is shown doing. Places are on the ground, in metres, and a tile is one metre.
pub struct Figure {
    /// What it has lately done and is about to do, oldest first. The last span holds until another is added.
    spans: Vec<Span>,
    /// Where its latest step began.
    step_from: Vec2,
    /// Where its latest step ends.
    step_to: Vec2,
    step_start_ms: i64,
    /// The way that it faces now, in radians about +Y. At 0 it faces +Z.
    yaw: f32,
    /// The yaw that it is turning toward.
    goal_yaw: f32,
    /// When it was last hit.
    hit_ms: Option<i64>,
    /// When it began to fall.
    pub died_ms: Option<i64>,
    /// A monster that wears a suit of armour is shown in its suited phase until this time.
    pub suited_until_ms: i64,
    /// It is shown until this time, even if it has gone out of sight.
    pub seen_until_ms: i64,
}

/// A stretch of time that a figure spends in one state.
#[derive(Clone, Copy)]
struct Span {
    start_ms: i64,
    length_ms: i64,
    state: State,
    /// The attack or action that the span is a phase of, if any.
    play: Option<MoveIndex>,
}

/// Gives the scale at which a monster is small enough to stand on the tile next to another's.
pub fn scale_of(monster: &MonsterDefinition) -> f32 {
    (1.85 / monster.locomotion.height).min(0.5 / monster.locomotion.radius).min(0.85)
}

impl Figure {
    /// Gives a figure that is idle on a tile, and faces +Z.
    pub fn new(tile: IVec2) -> Self {
        Self::standing(tile.as_vec2(), 0.0)
    }

    /// Gives a figure that is idle at any place, turned by `yaw` radians.
    pub fn standing(place: Vec2, yaw: f32) -> Self {
        let idle = Span { start_ms: -IDLE_MS, length_ms: IDLE_MS, state: State::Idle, play: None };
        Self {
            spans: vec![idle],
            step_from: place,
            step_to: place,
            step_start_ms: 0,
            yaw,
            goal_yaw: yaw,
            hit_ms: None,
            died_ms: None,
            suited_until_ms: 0,
            seen_until_ms: 0,
        }
    }

    /// Makes it start to turn toward a tile.
    pub fn face(&mut self, tile: IVec2) {
        let direction = tile.as_vec2() - self.step_to;
        if direction != Vec2::ZERO {
            self.goal_yaw = direction.x.atan2(direction.y);
        }
    }

    /// Makes it step to a tile, from wherever it is at `at_ms`.
    pub fn walk(&mut self, tile: IVec2, at_ms: i64) {
        self.face(tile);
        self.step_from = self.ground(at_ms);
        self.step_to = tile.as_vec2();
        self.step_start_ms = at_ms;
        self.plan(at_ms, None, &[(State::Pursue, STEP_MS + 40), (State::Idle, IDLE_MS)]);
    }

    /// Plays a move at the usual speed.
    pub fn strike(&mut self, play: Option<MoveIndex>, at_ms: i64) {
        self.perform(play, at_ms, MOVE_MS);
    }

    /// Plays a move with phases of these lengths. A figure that is aiming holds its aim through the startup.
    pub fn perform(&mut self, play: Option<MoveIndex>, at_ms: i64, [startup_ms, active_ms, recovery_ms]: [i64; 3]) {
        let states = [
            (State::Windup, startup_ms),
            (State::Attack, active_ms),
            (State::Recover, recovery_ms),
            (State::Idle, IDLE_MS),
        ];
        if self.is_aiming() {
            self.plan(at_ms + startup_ms, play, &states[1..]);
        } else {
            self.plan(at_ms, play, &states);
        }
    }

    /// Makes it wind up a move, and hold that pose until it does something else.
    pub fn aim(&mut self, play: Option<MoveIndex>, at_ms: i64) {
        self.plan(at_ms, play, &[(State::Windup, AIM_MS)]);
    }

    /// Shows a hit. The figure staggers for `length_ms`, unless it is aiming.
    pub fn reel(&mut self, at_ms: i64, length_ms: i64) {
        self.hit_ms = Some(at_ms);
        if !self.is_aiming() {
            self.plan(at_ms, None, &[(State::Stagger, length_ms), (State::Idle, IDLE_MS)]);
        }
    }

    /// Shows its death. It stays in that state whatever it is told later.
    pub fn fall(&mut self, at_ms: i64) {
        self.plan(at_ms, None, &[(State::Defeated, FALL_MS)]);
        self.died_ms = Some(at_ms);
    }

    /// Shows it as long dead, as a figure is that died before it was first seen.
    pub fn lie_dead(&mut self, now_ms: i64) {
        const LONG_AGO_MS: i64 = 9000;
        self.fall(now_ms - LONG_AGO_MS);
    }

    /// Turns it the shorter way toward where it should face. Call it once a frame.
    pub fn turn(&mut self, elapsed_ms: f32) {
        let still_to_turn = (self.goal_yaw - self.yaw + PI).rem_euclid(TAU) - PI;
        let share = 1.0 - (-elapsed_ms / TURN_MS).exp();
        self.yaw += still_to_turn * share;
    }

    /// Says how its last hit still moves it. With reduced motion it never does.
    pub fn recoil(&self, now_ms: i64, reduced_motion: bool) -> Recoil {
        self.hit_ms.filter(|_| !reduced_motion).map(|hit_ms| Recoil::after(now_ms - hit_ms)).unwrap_or_default()
    }

    /// Says how much of it has burnt away since its fall, from 0 to 1.
    pub fn dissolved(&self, now_ms: i64) -> f32 {
        (self.fallen(now_ms) - 0.9).clamp(0.0, 1.0)
    }

    /// Gives the RGBA colour to lay over it: the flash of a hit, or the darkening in the second half of its fall.
    pub fn tint(&self, now_ms: i64, reduced_motion: bool) -> [u8; 4] {
        let darkness = (self.fallen(now_ms) * 2.0 - 1.0).clamp(0.0, 1.0);
        let pall = [22, 22, 32, (darkness * 90.0) as u8];
        fighter::flash(self.recoil(now_ms, reduced_motion).jolt).unwrap_or(pall)
    }

    /// Says how far through its fall it is: 0 while it lives, 1 when the fall ends, and ever more after that.
    pub fn fallen(&self, now_ms: i64) -> f32 {
        let Some(died_ms) = self.died_ms else { return 0.0 };
        (now_ms - died_ms).max(0) as f32 / FALL_MS as f32
    }

    /// Gives its place on the ground.
    pub fn ground(&self, now_ms: i64) -> Vec2 {
        let progress = ((now_ms - self.step_start_ms) as f32 / STEP_MS as f32).clamp(0.0, 1.0);
        self.step_from.lerp(self.step_to, progress)
    }

    pub fn placement(&self, now_ms: i64) -> Placement {
        Placement::on_ground(self.ground(now_ms), self.yaw)
    }

    /// Writes its pose at `now_ms` into `pose`.
    pub fn pose(&self, (monster, rig): (&MonsterDefinition, &MonsterRig), now_ms: i64, pose: &mut Pose) {
        let newest_first = self.spans.iter().rev().filter(|span| span.start_ms <= now_ms);
        let mut recent = [PoseSpan::settled(State::Idle); RECENT_SPANS];
        let mut count = 0;
        for span in newest_first.take(RECENT_SPANS) {
            recent[count] = span.seen_at(now_ms);
            count += 1;
        }
        // A monster that hovers drops to the floor in the first half of its fall.
        let dropped = (self.fallen(now_ms) * 2.0).min(1.0).powi(2);
        let lift = monster.locomotion.hover * (1.0 - dropped);
        rig.pose(&PoseInput { lift, ..PoseInput::new(now_ms, &recent[..count.max(1)]) }, pose);
    }

    /// Replaces all that was planned from `start_ms` on with these states, each of which has its length.
    fn plan(&mut self, mut start_ms: i64, play: Option<MoveIndex>, states: &[(State, i64)]) {
        if self.died_ms.is_some() {
            return;
        }
        self.spans.retain(|span| span.start_ms < start_ms);
        let too_old = self.spans.len().saturating_sub(2 * RECENT_SPANS);
        self.spans.drain(..too_old);
        for &(state, length_ms) in states {
            // A walk of many steps is one span, so that the gait runs on.
            let walks_on = state == State::Pursue && self.last_state() == Some(State::Pursue);
            if !walks_on {
                let play = if state.phase().is_some() { play } else { None };
                self.spans.push(Span { start_ms, length_ms, state, play });
            }
            start_ms += length_ms;
        }
    }

    fn is_aiming(&self) -> bool {
        self.last_state() == Some(State::Windup)
    }

    fn last_state(&self) -> Option<State> {
        self.spans.last().map(|span| span.state)
    }
}

impl Span {
    /// Describes the span to the rig, as it is at `now_ms`.
    fn seen_at(self, now_ms: i64) -> PoseSpan {
        let speed = if self.state == State::Pursue { GAIT_SPEED } else { 0.0 };
        let mut age_ms = now_ms - self.start_ms;
        // A state that has an end, such as a held aim or a fall, stops ageing well after that end.
        if !self.state.is_intent() {
            age_ms = age_ms.min(self.length_ms * 9);
        }
        PoseSpan {
            state: self.state,
            play: self.play,
            age_ms,
            length_ms: self.length_ms as u32,
            walked: 0.0,
            velocity: Vec2::Y * speed,
        }
    }
}
