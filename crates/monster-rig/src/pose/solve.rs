//! Solves a pose: applies the motions, turns the head, places the limbs, steers the attack and adds secondary motion.

use glam::{Quat, Vec3};

use super::{Figure, Pose, PoseInput, PoseSpan};
use crate::transform::turn_to_quat;
use crate::{JointIndex, MonsterRig};

/// How far the head turns to either side, in radians.
const LOOK_LIMIT: f32 = 1.0;
/// The body leans at most this share of its height to bring a socket to its contact. A contact placed further off
/// than that is the file's fault, and should be seen to miss.
const LEAN_LIMIT: f32 = 0.3;
/// The share of a contact's inner radius by which its socket may be off before the body leans.
const SLACK: f32 = 0.5;
/// The share of the body's own travel that cloth and tails stream back by.
const DRAG: f32 = 0.35;

/// The spans as they stood `ago` milliseconds back.
fn spans_then(spans: &[PoseSpan], ago: i64) -> &[PoseSpan] {
    &spans[spans.iter().position(|span| span.age_ms >= ago).unwrap_or(spans.len() - 1)..]
}

impl MonsterRig {
    /// The pose `ago` milliseconds back, without secondary motion.
    pub(super) fn solve(&self, input: &PoseInput<'_>, ago: i64, figure: &mut Figure) {
        let spans = spans_then(input.spans, ago);
        let skeleton = &self.skeleton;
        if self.clips.is_empty() {
            figure.reset(skeleton);
        } else {
            self.motions.apply_clips(self, spans, ago, &mut figure.locals, &mut figure.scratch);
        }
        self.motions.channels(input, spans, ago, &mut figure.channels);
        figure.apply_channels(skeleton);
        figure.locals[JointIndex::MOTION.0].translation.y += input.lift;
        figure.update(skeleton, JointIndex::ROOT);
        if let Some((joint, aim)) = self.motions.look.zip(input.aim) {
            let toward = aim - figure.position(joint);
            let yaw = toward.x.atan2(toward.z).clamp(-LOOK_LIMIT, LOOK_LIMIT);
            figure.turn(skeleton, joint, Quat::from_rotation_y(yaw));
        }
        for limb in 0..self.motions.limbs.len() {
            self.place_limb(limb, figure);
        }
        if input.steer {
            self.steer(spans, ago, figure);
        }
    }

    /// Brings a limb's wrist or ankle to its IK target, if the pose gives it one.
    fn place_limb(&self, index: usize, figure: &mut Figure) {
        let limb = &self.motions.limbs[index];
        let reach = figure.channels.reaches[index];
        if reach.w <= 0.0 {
            return;
        }
        let [_, _, end] = limb.joints;
        let weight = reach.w.min(1.0);
        let goal = figure.world[JointIndex::MOTION.0].transform_point3(reach.truncate() / reach.w);
        figure.reach(self, limb, figure.position(end), figure.position(end).lerp(goal, weight));
        if limb.is_leg {
            // A planted foot lies level, but for its own turn in the pose.
            let level = figure.rotations[JointIndex::MOTION.0]
                * turn_to_quat(figure.channels.joints[end.0].turn)
                * self.skeleton.joint(end).rest_rotation;
            let now = figure.rotations[end.0];
            figure.turn(&self.skeleton, end, now.slerp(level, weight) * now.conjugate());
        }
    }

    /// Brings the attack's socket into its contact: by its limb if it has one, and then by leaning the whole body.
    fn steer(&self, spans: &[PoseSpan], ago: i64, figure: &mut Figure) {
        let Some(strike) = self.motions.strike(spans, ago) else { return };
        let striker = strike.striker;
        let socket = &self.sockets[striker.socket];
        let tip = |figure: &Figure| figure.world[socket.joint.0].transform_point3(socket.offset);
        let goal = tip(figure).lerp(strike.point, strike.weight);
        if let Some(limb) = striker.limb {
            figure.reach(self, &self.motions.limbs[limb], tip(figure), goal);
        }
        let missed = goal - tip(figure);
        let lean = (missed.length() - striker.contact.inner_radius() * SLACK).min(LEAN_LIMIT * self.height);
        if lean > 0.0 {
            let to_motion = figure.world[JointIndex::MOTION.0].inverse();
            figure.locals[JointIndex::BODY.0].translation += to_motion.transform_vector3(missed.normalize() * lean);
            figure.update(&self.skeleton, JointIndex::BODY);
            // Feet stay planted. A half-planted one is left, as placing it twice would pull it twice.
            for (index, limb) in self.motions.limbs.iter().enumerate() {
                if limb.is_leg && Some(index) != striker.limb && figure.channels.reaches[index].w > 0.999 {
                    self.place_limb(index, figure);
                }
            }
        }
    }

    /// Swings each secondary joint toward where its tip was a moment ago.
    pub(super) fn trail(&self, input: &PoseInput<'_>, Pose { now, earlier, trails, freedoms, .. }: &mut Pose) {
        let trailers = &self.motions.trailers;
        // One earlier pose serves every joint with the same lag.
        for &lag_ms in &self.motions.lags_ms {
            self.solve(input, i64::from(lag_ms), earlier);
            let travelled = travel(input.spans, i64::from(lag_ms)) * DRAG;
            for (trailer, trail) in
                trailers.iter().zip(trails.iter_mut()).filter(|(trailer, _)| trailer.lag_ms == lag_ms)
            {
                let tip = |figure: &Figure| figure.world[trailer.joint.0].transform_point3(trailer.tip);
                *trail = tip(earlier) - tip(now) - travelled;
            }
        }
        now.swing_each(&self.skeleton, trailers.iter().map(|trailer| trailer.joint), |number, now| {
            let trailer = &trailers[number];
            let tip = now.world[trailer.joint.0].transform_point3(trailer.tip);
            let length = tip.distance(now.position(trailer.joint));
            let limited = trails[number] * 0.7 * length / (length + trails[number].length()).max(1e-6);
            [tip, tip + limited * freedoms[trailer.joint.0]]
        });
    }

    /// Works out how free each joint is to trail or swing, from 0 to 1. One that carries the striking socket must not
    /// pull that out of the contact.
    pub(super) fn find_freedoms(&self, input: &PoseInput<'_>, freedoms: &mut [f32]) {
        freedoms.fill(1.0);
        let Some(strike) = self.motions.strike(input.spans, 0).filter(|_| input.steer) else { return };
        for joint in self.skeleton.lineage(self.sockets[strike.striker.socket].joint) {
            freedoms[joint.0] = 1.0 - strike.weight;
        }
    }
}

/// How far the root has walked in the last `lag_ms`, in root space. The oldest span counts as having always been.
pub(super) fn travel(spans: &[PoseSpan], lag_ms: i64) -> Vec3 {
    let mut total = glam::Vec2::ZERO;
    let mut counted = 0;
    for (index, span) in spans.iter().enumerate() {
        let back = if index + 1 == spans.len() { lag_ms } else { span.age_ms.min(lag_ms) };
        total += span.velocity * (back - counted).max(0) as f32 / 1000.0;
        counted = counted.max(back);
    }
    Vec3::new(total.x, 0.0, total.y)
}
