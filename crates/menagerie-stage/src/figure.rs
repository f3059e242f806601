//! One figure's show of what it has already done: its own states and moves, played fast.

use std::f32::consts::{PI, TAU};

use glam::{IVec2, Vec2};
use monster_definition::{MonsterDefinition, MoveIndex, State};
use monster_rig::{MonsterRig, Pose, PoseInput, PoseSpan};
use monster_runtime::{Placement, RECENT_SPANS};
use monster_view::EffectPool;

pub const STEP_MS: i64 = 140;
/// A move's startup, active and recovery.
pub const MOVE_MS: [i64; 3] = [130, 90, 300];
const AIM_MS: i64 = 600;
pub const STAGGER_MS: i64 = 320;
const FALL_MS: i64 = 900;
/// Metres a second, as far as its legs are concerned.
const PACE: f32 = 4.5;
const TURN_MS: f32 = 45.0;

#[derive(Clone, Copy)]
struct Cue {
    at_ms: i64,
    length_ms: i64,
    state: State,
    play: Option<MoveIndex>,
}

pub struct Figure {
    /// Oldest first. The last holds until another is added.
    cues: Vec<Cue>,
    from: Vec2,
    to: Vec2,
    left_ms: i64,
    yaw: f32,
    facing: f32,
    hit_ms: Option<i64>,
    pub died_ms: Option<i64>,
    /// It is shown in its suit until then.
    pub suited_until_ms: i64,
    /// It is shown until then, even out of sight.
    pub seen_until_ms: i64,
}

/// Figures are drawn small enough to stand on neighbouring tiles.
pub fn scale_of(monster: &MonsterDefinition) -> f32 {
    (2.0 / monster.locomotion.height).min(0.62 / monster.locomotion.radius).min(0.85)
}

impl Figure {
    pub fn new(tile: IVec2) -> Self {
        Self::standing(tile.as_vec2(), 0.0)
    }

    pub fn standing(at: Vec2, yaw: f32) -> Self {
        let idle = Cue { at_ms: -1000, length_ms: 1000, state: State::Idle, play: None };
        let (cues, hit_ms, died_ms) = (vec![idle], None, None);
        Self {
            cues,
            from: at,
            to: at,
            left_ms: 0,
            yaw,
            facing: yaw,
            hit_ms,
            died_ms,
            suited_until_ms: 0,
            seen_until_ms: 0,
        }
    }

    /// These take the place of whatever was still to come.
    fn plan(&mut self, mut at_ms: i64, play: Option<MoveIndex>, spans: &[(State, i64)]) {
        if self.died_ms.is_some() {
            return;
        }
        self.cues.retain(|it| it.at_ms < at_ms);
        self.cues.drain(..self.cues.len().saturating_sub(2 * RECENT_SPANS));
        for &(state, length_ms) in spans {
            // A walk of many steps is one span, so that the gait runs on.
            if state != State::Pursue || self.cues.last().is_none_or(|it| it.state != state) {
                self.cues.push(Cue { at_ms, length_ms, state, play: play.filter(|_| state.phase().is_some()) });
            }
            at_ms += length_ms;
        }
    }

    pub fn face(&mut self, tile: IVec2) {
        let way = tile.as_vec2() - self.to;
        self.facing = if way == Vec2::ZERO { self.facing } else { way.x.atan2(way.y) };
    }

    pub fn walk(&mut self, tile: IVec2, at_ms: i64) {
        self.face(tile);
        (self.from, self.to, self.left_ms) = (self.ground(at_ms), tile.as_vec2(), at_ms);
        self.plan(at_ms, None, &[(State::Pursue, STEP_MS + 40), (State::Idle, 1000)]);
    }

    pub fn strike(&mut self, play: Option<MoveIndex>, at_ms: i64) {
        self.perform(play, at_ms, MOVE_MS);
    }

    /// With these lengths of its phases. One that has been aiming goes straight into its blow.
    pub fn perform(&mut self, play: Option<MoveIndex>, at_ms: i64, [startup_ms, active_ms, recovery_ms]: [i64; 3]) {
        let spans = [
            (State::Windup, startup_ms),
            (State::Attack, active_ms),
            (State::Recover, recovery_ms),
            (State::Idle, 1000),
        ];
        match self.is_aiming() {
            true => self.plan(at_ms + startup_ms, play, &spans[1..]),
            false => self.plan(at_ms, play, &spans),
        }
    }

    fn is_aiming(&self) -> bool {
        self.cues.last().is_some_and(|it| it.state == State::Windup)
    }

    pub fn aim(&mut self, play: Option<MoveIndex>, at_ms: i64) {
        self.plan(at_ms, play, &[(State::Windup, AIM_MS)]);
    }

    /// How lately it was hit, from 1 down to 0.
    pub fn jolt(&self, now_ms: i64, reduced_motion: bool) -> f32 {
        self.hit_ms.filter(|&it| it <= now_ms && !reduced_motion).map_or(0.0, |it| EffectPool::jolt(now_ms - it))
    }

    /// The flash of a hit, or the pall of death.
    pub fn tint(&self, now_ms: i64, reduced_motion: bool) -> [u8; 4] {
        let pall = [22, 22, 32, ((self.fallen(now_ms) * 2.0 - 1.0).clamp(0.0, 1.0) * 90.0) as u8];
        crate::fighter::flash(self.jolt(now_ms, reduced_motion)).unwrap_or(pall)
    }

    pub fn reel(&mut self, at_ms: i64, length_ms: i64) {
        self.hit_ms = Some(at_ms);
        if !self.is_aiming() {
            self.plan(at_ms, None, &[(State::Stagger, length_ms), (State::Idle, 1000)]);
        }
    }

    pub fn fall(&mut self, at_ms: i64) {
        self.plan(at_ms, None, &[(State::Defeated, FALL_MS)]);
        self.died_ms = Some(at_ms);
    }

    /// Through its fall, from 0 to 1 and beyond.
    pub fn fallen(&self, now_ms: i64) -> f32 {
        self.died_ms.map_or(0.0, |it| (now_ms - it).max(0) as f32 / FALL_MS as f32)
    }

    pub fn ground(&self, now_ms: i64) -> Vec2 {
        self.from.lerp(self.to, ((now_ms - self.left_ms) as f32 / STEP_MS as f32).clamp(0.0, 1.0))
    }

    pub fn turn(&mut self, elapsed_ms: f32) {
        self.yaw += ((self.facing - self.yaw + PI).rem_euclid(TAU) - PI) * (1.0 - (-elapsed_ms / TURN_MS).exp());
    }

    pub fn placement(&self, now_ms: i64) -> Placement {
        Placement::on_ground(self.ground(now_ms), self.yaw)
    }

    pub fn pose(&self, (monster, rig): (&MonsterDefinition, &MonsterRig), now_ms: i64, pose: &mut Pose) {
        let (mut spans, mut count) = ([PoseSpan::settled(State::Idle); RECENT_SPANS], 0);
        for (span, it) in spans.iter_mut().zip(self.cues.iter().rev().filter(|it| it.at_ms <= now_ms)) {
            let velocity = Vec2::Y * if it.state == State::Pursue { PACE } else { 0.0 };
            let age_ms =
                if it.state.is_intent() { now_ms - it.at_ms } else { (now_ms - it.at_ms).min(it.length_ms * 9) };
            *span = PoseSpan {
                state: it.state,
                play: it.play,
                age_ms,
                length_ms: it.length_ms as u32,
                walked: 0.0,
                velocity,
            };
            count += 1;
        }
        let lift = monster.locomotion.hover * (1.0 - (self.fallen(now_ms) * 2.0).min(1.0).powi(2));
        rig.pose(&PoseInput { lift, ..PoseInput::new(now_ms, &spans[..count.max(1)]) }, pose);
    }
}
