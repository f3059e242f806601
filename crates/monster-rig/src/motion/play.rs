//! Evaluates the motions at one instant: keys, waves, gait, clips, and the steering of an attack's socket.
//!
//! Every function takes the recent spans, newest first, and `ago`: how many milliseconds before now the instant is.
//! Each span starts from what the one before it gave, which is what keeps a pose from jumping at an edge.

use std::f32::consts::{PI, TAU};

use glam::Vec3;
use monster_definition::{Ease, Gait, MoveIndex, State};

use super::{Channels, ClipExcerpt, Motions, Rhythm, Striker, Wave};
use crate::transform::smooth;
use crate::{MonsterRig, PoseInput, PoseSpan, Transform};

/// A span blends in from the one before over this long, or over its own length if that is shorter.
const HANDOVER_MS: f32 = 220.0;
/// The socket is drawn to the contact over at most this much of the end of startup.
const AIM_MS: f32 = 130.0;
/// The socket is let go over at most this much of recovery.
const RELEASE_MS: f32 = 260.0;
/// A thrower's socket is let go over at most this much of the active window.
const THROW_MS: f32 = 160.0;

/// Where an attack's socket is being steered at one instant.
pub struct Strike<'a> {
    pub striker: &'a Striker,
    /// The point of root space that the socket is steered to.
    pub point: Vec3,
    /// How strongly it is steered, from 0 to 1.
    pub weight: f32,
}

impl PoseSpan {
    fn elapsed(&self, ago: i64) -> f32 {
        (self.age_ms - ago).max(0) as f32
    }

    fn progress(&self, ago: i64) -> f32 {
        (self.elapsed(ago) / self.length_ms.max(1) as f32).min(1.0)
    }

    fn handover_ms(&self) -> f32 {
        HANDOVER_MS.min(self.length_ms.max(1) as f32)
    }

    pub(crate) fn walked_by(&self, ago: i64) -> f64 {
        self.walked + f64::from(self.velocity.length()) * (self.age_ms - ago).max(0) as f64 / 1000.0
    }
}

/// How far the newest span has taken over, 0 to 1.
fn taken_over(spans: &[PoseSpan], ago: i64) -> f32 {
    if spans.len() > 1 { smooth(spans[0].elapsed(ago) / spans[0].handover_ms()) } else { 1.0 }
}

/// Gives how far the body has got toward a key, when the share `t` of the time to it has passed.
pub fn eased(ease: Ease, t: f32) -> f32 {
    let left = 1.0 - t;
    match ease {
        Ease::Linear => t,
        Ease::Smooth => smooth(t),
        Ease::In => t * t,
        Ease::Out => 1.0 - left * left,
        Ease::Overshoot => smooth(t * 1.6) + 0.16 * (PI * t * t).sin().powi(2),
    }
}

impl Motions {
    /// Fills `out` with the key poses, and adds the stance, the waves and the gait.
    pub fn channels(&self, input: &PoseInput<'_>, spans: &[PoseSpan], ago: i64, out: &mut Channels) {
        self.keyed(spans, ago, out);
        if let Some(stance) = self.stance {
            for (joint, change) in out.joints.iter_mut().zip(&self.poses[stance].joints) {
                joint.add(change, 1.0);
            }
        }
        let walked = spans[0].walked_by(ago) + f64::from(input.turned * self.turn_radius);
        let mut weight_left = 1.0;
        for (index, span) in spans.iter().enumerate() {
            let weight = weight_left * taken_over(&spans[index..], ago);
            let motion = self.of(span);
            let strides = motion.gait.map_or(0.0, |gait| walked / f64::from(gait.stride));
            add_waves(&motion.waves, input.clock_ms - ago, strides, weight, out);
            add_waves(&self.ambient, input.clock_ms - ago, strides, weight * motion.ambient, out);
            if let Some(gait) = motion.gait {
                self.add_steps(gait, span, strides, weight, out);
            }
            weight_left -= weight;
            if weight_left <= 0.0 {
                break;
            }
        }
    }

    /// Sets `out` to the blend of the two keys on either side of the instant.
    fn keyed(&self, spans: &[PoseSpan], ago: i64, out: &mut Channels) {
        let span = &spans[0];
        let keys = &self.of(span).keys;
        let time_of = |index: usize| keys[index].at.unwrap_or(span.handover_ms() / span.length_ms.max(1) as f32);
        let progress = span.progress(ago);
        let Some(next) = (0..keys.len()).find(|&index| time_of(index) > progress) else {
            return out.set(&self.poses[keys[keys.len() - 1].pose]);
        };
        match next.checked_sub(1) {
            // Before its first key, a span starts from where the previous one ended.
            None if spans.len() > 1 => self.keyed(&spans[1..], span.age_ms, out),
            before => out.set(&self.poses[keys[before.unwrap_or(0)].pose]),
        }
        let from = next.checked_sub(1).map_or(0.0, time_of);
        out.blend(&self.poses[keys[next].pose], eased(keys[next].ease, (progress - from) / (time_of(next) - from)));
    }

    /// Moves the legs' targets through the gait. On the ground, a foot goes back by exactly the distance walked.
    fn add_steps(&self, gait: Gait, span: &PoseSpan, strides: f64, weight: f32, out: &mut Channels) {
        let heading = span.velocity.normalize_or(glam::Vec2::Y);
        let duty = gait.duty.unwrap_or(0.6);
        for (limb, reach) in self.limbs.iter().zip(&mut out.reaches).filter(|(limb, _)| limb.is_leg) {
            let cycle = (strides + f64::from(limb.phase)).rem_euclid(1.0) as f32;
            let swing = ((cycle - duty) / (1.0 - duty)).max(0.0);
            let ahead = (duty / 2.0 - cycle + smooth(swing)) * gait.stride;
            let raised = gait.lift.unwrap_or(gait.stride * 0.1) * (PI * swing).sin();
            *reach += Vec3::new(heading.x * ahead, raised, heading.y * ahead).extend(0.0) * weight * reach.w;
        }
    }

    /// Sets `locals` from the spans' clips, or to rest where they have none.
    pub fn apply_clips(
        &self,
        rig: &MonsterRig,
        spans: &[PoseSpan],
        ago: i64,
        locals: &mut [Transform],
        scratch: &mut [Transform],
    ) {
        let span = &spans[0];
        let weight = if self.carries_on(spans) { 1.0 } else { taken_over(spans, ago) };
        if weight < 1.0 {
            self.apply_clips(rig, &spans[1..], ago, locals, scratch);
        }
        for (local, joint) in scratch.iter_mut().zip(rig.skeleton.joints()) {
            *local = joint.rest;
        }
        if let Some(ClipExcerpt { index, range: [from, to], stride }) = self.of(span).clip {
            let duration = rig.clips[index].duration_ms as f32;
            let lap_ms = ((to - from).abs() * duration).max(1.0) as i64;
            let through = match stride {
                _ if !span.state.is_intent() => span.progress(ago),
                // Backing away plays the steps backward.
                Some(stride) => {
                    (span.walked_by(ago) / f64::from(stride.copysign(span.velocity.y))).rem_euclid(1.0) as f32
                }
                None => (span.age_ms - ago).rem_euclid(lap_ms) as f32 / lap_ms as f32,
            };
            rig.apply_in_place(index, (from + (to - from) * through) * duration, scratch);
        }
        for (local, own) in locals.iter_mut().zip(scratch) {
            *local = if weight < 1.0 { local.lerp(own, weight) } else { *own };
        }
    }

    /// Whether the newest span takes a clip up just where the one before left it, and so needs no blend.
    fn carries_on(&self, spans: &[PoseSpan]) -> bool {
        let [span, before, ..] = spans else { return false };
        let is_whole = !before.state.is_intent() && before.age_ms - span.age_ms >= i64::from(before.length_ms);
        if !is_whole || span.state.is_intent() {
            return false;
        }
        let (Some(own), Some(earlier)) = (self.of(span).clip, self.of(before).clip) else { return false };
        own.index == earlier.index && own.range[0] == earlier.range[1]
    }

    /// How an attack's socket is steered at the instant, if it is steered at all.
    pub fn strike(&self, spans: &[PoseSpan], ago: i64) -> Option<Strike<'_>> {
        let span = spans.first()?;
        let Some(MoveIndex::Attack(index)) = span.play else {
            // An attack that was cut short lets go gradually.
            let cut = self.strike(&spans[1..], span.age_ms)?;
            let weight = cut.weight * (1.0 - taken_over(spans, ago));
            return if weight > 0.0 { Some(Strike { weight, ..cut }) } else { None };
        };
        // A ring spreads from under its socket, which need not come down to it.
        let striker = self.strikers.get(index)?.as_ref().filter(|striker| !striker.contact.is_ring())?;
        let elapsed = span.elapsed(ago);
        let length = span.length_ms as f32;
        let (through, weight) = match span.state {
            State::Windup => (0.0, smooth(1.0 - (length - elapsed) / AIM_MS.min(length * 0.3))),
            // A thrower lets go at once, and follows through.
            State::Attack if striker.contact.projectile => (0.0, 1.0 - smooth(elapsed / THROW_MS.min(length))),
            State::Attack => (span.progress(ago), 1.0),
            _ if striker.contact.projectile => (0.0, 0.0),
            _ => (1.0, 1.0 - smooth(elapsed / RELEASE_MS.min(length * 0.6))),
        };
        let point = striker.contact.point_at(through);
        if weight > 0.0 { Some(Strike { striker, point, weight }) } else { None }
    }
}

fn add_waves(waves: &[Wave], clock_ms: i64, strides: f64, weight: f32, out: &mut Channels) {
    for wave in waves {
        // Whole cycles go before anything becomes an f32, so a wave is as smooth after a day as at the start.
        let cycle = match wave.rhythm {
            Rhythm::PeriodMs(period) => clock_ms.rem_euclid(i64::from(period)) as f32 / period as f32,
            Rhythm::PerStride(count) => (strides * f64::from(count)).rem_euclid(1.0) as f32,
        };
        out.joints[wave.joint.0].add(&wave.crest, weight * (TAU * (cycle + wave.phase)).sin());
    }
}
