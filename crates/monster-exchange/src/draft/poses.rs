//! Generates poses for whichever joints a model has. A pose is added on top of the model's idle clip, if it has one.

use glam::{EulerRot, Quat, Vec3};
use monster_rig::Pose;
use serde_json::{Value, json};

use super::fit::bounds;
use super::limbs::Limb;
use super::prototype::Prototype;
use super::strike::Tip;
use crate::round;

/// The degrees from straight down at which a standing body's arms hang.
const ARMS_DOWN: f32 = 25.0;
/// This many frames of the idle clip are tried as the standing pose.
const IDLE_FRAMES: u32 = 40;

/// Collects the file's `body.poses`. Each method that makes a pose writes it the first time, and returns its ID.
pub struct Poses<'a> {
    pub prototype: &'a Prototype,
    limbs: &'a [Limb],
    has_idle_clip: bool,
    /// The share of the idle clip at which the body looks straightest ahead.
    pub standing_share: f32,
    /// That frame of the idle clip, or the rest pose if there is no such clip.
    standing: Pose,
    /// The vertices in the standing pose.
    standing_points: Vec<Vec3>,
    /// The entries of `body.poses` so far.
    pub written: Vec<Value>,
}

fn xyz(vector: Vec3) -> Value {
    json!(vector.to_array().map(round))
}

/// Returns the share of a clip at which the nose is nearest to the middle.
fn straightest_share(prototype: &Prototype, clip: usize) -> f32 {
    let Some(nose) = prototype.joint("head").and_then(|head| Tip::of(prototype, "head", head)) else { return 0.0 };
    // It is counted in thirtieths of the height, so that the first frame wins unless it is plainly turned.
    let off_center = |&share: &f32| {
        let x = nose.position(prototype, &prototype.pose_in_clip(clip, share)).x;
        (x.abs() / prototype.height() * 30.0) as u32
    };
    (0..IDLE_FRAMES).map(|frame| frame as f32 / IDLE_FRAMES as f32).min_by_key(off_center).unwrap_or(0.0)
}

impl<'a> Poses<'a> {
    pub fn new(prototype: &'a Prototype, limbs: &'a [Limb], idle_clip: Option<usize>) -> Self {
        let standing_share = idle_clip.map_or(0.0, |clip| straightest_share(prototype, clip));
        let standing = match idle_clip {
            Some(clip) => prototype.pose_in_clip(clip, standing_share),
            None => Pose::at_rest(&prototype.rig),
        };
        Self {
            prototype,
            limbs,
            has_idle_clip: idle_clip.is_some(),
            standing_share,
            standing_points: prototype.points(&standing),
            standing,
            written: Vec::new(),
        }
    }

    pub fn legs(&self) -> impl Iterator<Item = &'a Limb> + use<'a> {
        self.limbs.iter().filter(|limb| limb.is_leg)
    }

    /// Returns the length of the shortest leg, in metres.
    pub fn leg_length(&self) -> Option<f32> {
        self.legs().map(|leg| self.length(leg)).reduce(f32::min)
    }

    /// Returns the role of the lowest joint that can lean without moving the legs, or else `body`.
    pub fn upper_body(&self) -> &'static str {
        let hips = || self.legs().filter_map(|leg| self.prototype.joint(&leg.roles[0]));
        let is_above_legs = |role: &&str| {
            self.prototype.joint(role).is_some_and(|joint| !hips().any(|hip| self.prototype.carries(joint, hip)))
        };
        ["spine", "chest", "neck", "head"].into_iter().find(is_above_legs).unwrap_or("body")
    }

    /// Makes the pose that shows a clip as the artist keyed it: nothing is added, and IK lets go of the legs.
    pub fn as_keyed(&mut self) -> String {
        let legs = self.leg_ids();
        self.add("as-keyed", if legs.is_empty() { json!({}) } else { json!({ "free": legs }) })
    }

    /// Makes a pose with the feet planted, and the arms let down from the spread in which they were modelled.
    pub fn stand(&mut self) -> String {
        let mut pose = json!({});
        for leg in self.legs() {
            pose["reach"][&leg.id] = xyz(self.position(&leg.roles[2]).unwrap_or_default());
        }
        for (shoulder, elbow, downward) in [("shoulder-l", "elbow-l", -1.0), ("shoulder-r", "elbow-r", 1.0)] {
            let (Some(top), Some(middle)) = (self.position(shoulder), self.position(elbow)) else { continue };
            let arm = middle - top;
            let degrees_too_high = arm.x.abs().atan2(-arm.y).to_degrees() - ARMS_DOWN;
            if degrees_too_high > 10.0 && !self.has_idle_clip {
                pose["turn"][shoulder] = json!([0, 0, degrees_too_high.round() * downward]);
            }
        }
        self.add("stand", pose)
    }

    /// Makes `base` with the upper body bowed forward by some degrees, and the whole shifted by shares of its height.
    pub fn leaning(&mut self, id: &str, base: &str, bow_degrees: f32, shift: Vec3) -> String {
        let pose = self.lean(base, bow_degrees, shift);
        self.add(id, pose)
    }

    /// Makes a pose with the whole body drawn back and tipped, to go over a windup that does not show from afar.
    /// `exaggeration` counts from 1.
    pub fn rearing(&mut self, exaggeration: u32) -> String {
        let base = self.as_keyed();
        let turn = Vec3::X * -11.0 * exaggeration as f32;
        let back = -0.05 * exaggeration as f32 * self.prototype.height();
        let shift = Vec3::new(0.0, self.clearance(turn).max(0.0), back);
        let pose = json!({ "base": base, "turn": { "body": xyz(turn) }, "move": { "body": xyz(shift) } });
        self.add(&format!("rear-{exaggeration}"), pose)
    }

    /// Makes a pose that lies on its back, or on its side if the body is longer than it is tall.
    pub fn fallen(&mut self) -> String {
        let base = self.stand();
        let (min, max) = bounds(&self.standing_points);
        let is_long = max.z - min.z > max.y - min.y;
        let (turn, slide) = if is_long { (Vec3::Z * 88.0, Vec3::X) } else { (Vec3::X * -88.0, Vec3::Z) };
        let shift = slide * 0.35 * self.prototype.height() + Vec3::Y * self.clearance(turn);
        let legs = self.leg_ids();
        let pose = json!({ "base": base, "turn": { "body": xyz(turn) }, "move": { "body": xyz(shift) }, "free": legs });
        self.add("fallen", pose)
    }

    /// Makes two poses for an attack: the top of its windup, and the end of its blow. `exaggeration` counts from 0.
    pub fn coil_and_strike(&mut self, attack_id: &str, tip: &Tip, exaggeration: u32) -> [String; 2] {
        let base = self.stand();
        let wind_back = 1.0 + 0.4 * exaggeration as f32;
        // The longer its legs, the further the body can shift over planted feet.
        let give = self.leg_length().map_or(0.3, |length| length / self.prototype.height());
        let mut coil = self.lean(&base, -28.0 * wind_back, Vec3::new(0.0, -0.2, -0.4 * wind_back) * give);
        let mut strike = self.lean(&base, 20.0, Vec3::new(0.0, -0.15, 0.4) * give);
        let as_foreleg = tip.part.replace("arm", "foreleg");
        if let Some(limb) = self.limbs.iter().find(|limb| limb.id.ends_with(tip.part) || limb.id == as_foreleg)
            && let Some(top) = self.position(&limb.roles[0])
        {
            // Each target is outward, up and forward from the top of the limb, in lengths of the limb.
            let (coil_target, strike_target) = if limb.is_leg {
                ([0.0, -0.5, -0.3], [0.0, -0.1, 1.3])
            } else {
                ([0.4, 0.85, -0.6], [-0.3, -0.3, 1.3])
            };
            let reach = |[x, y, z]: [f32; 3]| xyz(top + Vec3::new(x * top.x.signum(), y, z) * self.length(limb));
            coil["reach"][&limb.id] = reach(coil_target);
            strike["reach"][&limb.id] = reach(strike_target);
        } else if let Some(side) = tip.part.strip_prefix("arm-")
            && let shoulder = format!("shoulder-{side}")
            && self.position(&shoulder).is_some()
        {
            // An arm with too few joints for IK swings whole.
            let outward = if side == "l" { 1.0 } else { -1.0 };
            coil["turn"][&shoulder] = json!([0, 50.0 * outward, 70.0 * outward]);
            strike["turn"][&shoulder] = json!([0, -85.0 * outward, 30.0 * outward]);
        } else if tip.part == "head" && self.position("jaw").is_some() {
            coil["turn"]["jaw"] = json!([30, 0, 0]);
        }
        [self.add(&format!("{attack_id}-coil"), coil), self.add(&format!("{attack_id}-strike"), strike)]
    }

    /// Makes `base` with the whole body raised by some metres.
    pub fn raised(&mut self, id: &str, base: &str, metres: f32) -> String {
        self.add(id, json!({ "base": base, "move": { "body": xyz(Vec3::Y * metres) } }))
    }

    fn add(&mut self, id: &str, pose: Value) -> String {
        if self.written.iter().all(|entry| entry["id"] != id) {
            let mut entry = json!({ "id": id });
            for (key, value) in pose.as_object().into_iter().flatten() {
                entry[key] = value.clone();
            }
            self.written.push(entry);
        }
        id.to_owned()
    }

    fn leg_ids(&self) -> Vec<&'a str> {
        self.legs().map(|leg| leg.id.as_str()).collect()
    }

    /// Returns where the joint with a role is in the standing pose.
    fn position(&self, role: &str) -> Option<Vec3> {
        self.prototype.joint(role).map(|joint| self.standing.position(joint))
    }

    fn length(&self, limb: &Limb) -> f32 {
        let [top, middle, end] = limb.roles.each_ref().map(|role| self.position(role).unwrap_or_default());
        top.distance(middle) + middle.distance(end)
    }

    fn lean(&self, base: &str, bow_degrees: f32, shift: Vec3) -> Value {
        let upper_body = self.upper_body();
        let mut turn = Vec3::X * bow_degrees;
        let mut shift = shift * self.prototype.height();
        if upper_body == "body" {
            // A body with nothing to bend tips whole, and less far.
            turn /= 2.0;
            shift.y = shift.y.max(self.clearance(turn));
        } else if self.leg_length().is_none() {
            // A body with no knees cannot crouch.
            shift.y = shift.y.max(self.clearance(Vec3::ZERO));
        }
        json!({ "base": base, "turn": { upper_body: xyz(turn) }, "move": { "body": xyz(shift) } })
    }

    /// Returns the metres that the body must rise, once it is turned whole, for its lowest point to be on the floor.
    fn clearance(&self, degrees: Vec3) -> f32 {
        let [x, y, z] = degrees.to_array().map(f32::to_radians);
        let turn = Quat::from_euler(EulerRot::YXZ, y, x, z);
        -self.standing_points.iter().map(|&point| (turn * point).y).fold(f32::MAX, f32::min)
    }
}
