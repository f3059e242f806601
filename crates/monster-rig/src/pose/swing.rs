//! Makes chains and cloth hang and swing.
//!
//! A pendulum's place is a weighted sum of the places where it would have hung still a little earlier. The weights are
//! its answer to one push: a sine that dies away. So it needs no memory, and any moment can be posed by itself.

use std::f32::consts::TAU;

use glam::Vec3;

use super::solve::travel;
use super::{Figure, Pose, PoseInput, PoseSpan};
use crate::MonsterRig;
use crate::motion::Swinger;

/// The body is posed at this many earlier times.
const SAMPLES: usize = 11;
/// The samples reach back this many periods of the slowest pendulum.
const PERIODS: f32 = 1.5;
/// A swing dies away by a factor of e for each so many periods.
const FADE_PERIODS: f32 = 1.1;
/// The share of the body's own travel that a pendulum is left behind by.
const DRAG: f32 = 0.3;
/// A place that is about to be forgotten fades over this long.
const FORGET_MS: f32 = 200.0;
/// A tip keeps this many metres above the floor.
const CLEARANCE: f32 = 0.03;

/// The weight of the place `ago_ms` back. It falls to 0 at `horizon_ms`, so that nothing jumps as a place is forgotten.
fn weight(ago_ms: f32, period_ms: f32, horizon_ms: f32) -> f32 {
    let periods = ago_ms / period_ms;
    let left = 1.0 - (ago_ms / horizon_ms).powi(2);
    (periods * TAU).sin() * (-periods / FADE_PERIODS).exp() * left
}

/// Returns how far back the pose's spans can be trusted. A moment remembers four, so the oldest is let go by degrees
/// before the next span pushes it out.
fn remembered_ms(spans: &[PoseSpan], horizon_ms: f32) -> f32 {
    let (Some(current), Some(oldest)) = (spans.first(), spans.last()) else { return horizon_ms };
    let [third, fourth] =
        [2, 3].map(|back| spans.get(back).map_or(oldest.age_ms as f32 + horizon_ms, |span| span.age_ms as f32));
    let let_go = current.age_ms as f32 / (current.length_ms as f32).clamp(1.0, FORGET_MS);
    fourth + (third - fourth) * let_go.min(1.0)
}

impl Swinger {
    fn tip_in(&self, figure: &Figure) -> Vec3 {
        figure.world[self.joint.0].transform_point3(self.tip)
    }

    /// Where its tip would hang, if all were still.
    fn still_tip(&self, figure: &Figure) -> Vec3 {
        let pivot = figure.position(self.joint);
        let bone = self.tip_in(figure) - pivot;
        pivot + bone.lerp(Vec3::NEG_Y * bone.length(), self.pendulum.hang)
    }
}

impl MonsterRig {
    pub(super) fn swing(&self, input: &PoseInput<'_>, Pose { now, earlier, sways, freedoms, .. }: &mut Pose) {
        let swingers = &self.motions.swingers;
        let Some(slowest_ms) = swingers.iter().map(|swinger| swinger.pendulum.period_ms).max() else { return };
        let horizon_ms = slowest_ms as f32 * PERIODS;
        let times = (1..=SAMPLES).map(|sample| horizon_ms * sample as f32 / (SAMPLES + 1) as f32);
        // A quick pendulum among slow ones would fall between the samples, so it swings at half their period.
        let period_ms = |swinger: &Swinger| swinger.pendulum.period_ms.max(slowest_ms / 2) as f32;
        sways.fill(Vec3::ZERO);
        let remembered_ms = remembered_ms(input.spans, horizon_ms);
        for ago_ms in times.clone().take_while(|&ago_ms| ago_ms < remembered_ms) {
            let clearness = ((remembered_ms - ago_ms) / FORGET_MS).min(1.0);
            self.solve(input, ago_ms as i64, earlier);
            let left_behind = travel(input.spans, ago_ms as i64) * DRAG;
            for (swinger, sway) in swingers.iter().zip(sways.iter_mut()) {
                let moved = swinger.still_tip(earlier) - swinger.still_tip(now) - left_behind;
                *sway += moved * clearness * weight(ago_ms, period_ms(swinger), horizon_ms);
            }
        }
        now.swing_each(&self.skeleton, swingers.iter().map(|swinger| swinger.joint), |number, now| {
            let swinger = &swingers[number];
            let whole_weight: f32 = times.clone().map(|ago_ms| weight(ago_ms, period_ms(swinger), horizon_ms)).sum();
            let sway = (sways[number] / whole_weight).with_y(0.0);
            let pivot = now.position(swinger.joint);
            let tip = swinger.tip_in(now);
            let length = tip.distance(pivot);
            // A sway far longer than the bone leans it by little more than half a right angle.
            let limited = sway * 1.2 * length / (2.0 * length + sway.length()).max(1e-6);
            let mut goal = swinger.still_tip(now) + limited;
            goal.y = goal.y.max(CLEARANCE);
            // A limb that the pose places is held there.
            let held = swinger.limb.map_or(0.0, |limb| now.channels.reaches[limb].w.clamp(0.0, 1.0));
            [tip, tip.lerp(goal, freedoms[swinger.joint.0] * (1.0 - held))]
        });
    }
}
