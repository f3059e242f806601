//! Generates poses for whichever joints a model has. A pose is added on top of the model's idle clip, if it has one.

use glam::{EulerRot, Quat, Vec3};
use monster_rig::Pose;
use serde_json::{Value, json};

use super::anatomy::Limb;
use super::prototype::Prototype;
use super::strike::Tip;
use super::study::Bounds;
use crate::round;

/// The degrees from straight down at which a standing body's arms hang.
const ARMS_DOWN: f32 = 25.0;
/// A hand that is let down stays this share of the height above the floor, which leaves room to crouch.
const HAND_CLEARANCE: f32 = 0.15;
/// This many frames of the idle clip are tried as the standing pose.
const IDLE_FRAMES: u32 = 40;

/// Collects the file's `body.poses`. Each method that makes a pose writes it the first time, and returns its ID.
pub struct Poses<'a> {
    pub prototype: &'a Prototype,
    limbs: &'a [Limb],
    has_forelegs: bool,
    has_idle_clip: bool,
    /// The share of the idle clip at which the body looks straightest ahead.
    pub standing_share: f32,
    /// That frame of the idle clip, or the rest pose if there is no such clip.
    pub standing: Pose,
    /// The vertices in the standing pose.
    pub standing_points: Vec<Vec3>,
    /// The entries of `body.poses` so far.
    pub written: Vec<Value>,
}

/// The IDs of the poses of a generated attack.
pub struct Swing {
    /// The top of its windup.
    pub coil: String,
    /// The middle of the blow, which keeps an arm clear of the head.
    pub arc: Option<String>,
    /// The end of the blow.
    pub strike: String,
    /// A pose on the way back, which keeps an arm clear of the body.
    pub follow_through: Option<String>,
}

pub fn xyz(vector: Vec3) -> Value {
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
    pub fn new(prototype: &'a Prototype, limbs: &'a [Limb], has_forelegs: bool, idle_clip: Option<usize>) -> Self {
        let standing_share = idle_clip.map_or(0.0, |clip| straightest_share(prototype, clip));
        let standing = match idle_clip {
            Some(clip) => prototype.pose_in_clip(clip, standing_share),
            None => Pose::at_rest(&prototype.rig),
        };
        Self {
            prototype,
            limbs,
            has_forelegs,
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
        for (shoulder, downward) in [("shoulder-l", -1.0), ("shoulder-r", 1.0)] {
            let degrees = self.arm_spread(&self.standing, shoulder) - self.spread_to_clear_floor(shoulder);
            if degrees > 10.0 && !self.has_idle_clip {
                pose["turn"][shoulder] = json!([0, 0, degrees.round() * downward]);
            }
        }
        self.add("stand", pose)
    }

    /// Returns the degrees by which an arm is held out further than it would hang. For a foreleg it is 0.
    pub fn arm_spread(&self, pose: &Pose, shoulder: &str) -> f32 {
        let Some(top) = self.prototype.joint(shoulder) else { return 0.0 };
        if self.has_forelegs {
            return 0.0;
        }
        let elbow = self.prototype.joint(&shoulder.replace("shoulder", "elbow")).map(|elbow| pose.position(elbow));
        let arm = elbow.unwrap_or_else(|| self.prototype.center_of(top, &self.standing_points)) - pose.position(top);
        (arm.x.abs().atan2(-arm.y).to_degrees() - ARMS_DOWN).max(0.0)
    }

    /// Returns the degrees by which a long arm must be held out further than it would hang, to stay well off the floor.
    fn spread_to_clear_floor(&self, shoulder: &str) -> f32 {
        let Some(top) = self.prototype.joint(shoulder) else { return 0.0 };
        let Some(tip) = Tip::of(self.prototype, "arm", top) else { return 0.0 };
        let from = self.standing.position(top);
        let room = from.y - HAND_CLEARANCE * self.prototype.height();
        let least_degrees =
            (room / from.distance(tip.position(self.prototype, &self.standing))).clamp(0.0, 1.0).acos().to_degrees();
        (least_degrees - ARMS_DOWN).max(0.0)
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

    /// Makes the poses of an attack. `exaggeration` counts from 0.
    pub fn swing(&mut self, attack_id: &str, tip: &Tip, exaggeration: u32) -> Swing {
        let base = self.stand();
        let wind_back = 1.0 + 0.4 * exaggeration as f32;
        // The longer its legs, the further the body can shift over planted feet. With none, it shifts by its own length.
        let give = self.leg_length().unwrap_or(0.3 * Bounds::of(&self.standing_points).size().max_element())
            / self.prototype.height();
        let mut coil = self.lean(&base, -22.0 * wind_back, Vec3::new(0.0, -0.12, -0.25 * wind_back) * give);
        let mut strike = self.lean(&base, 20.0, Vec3::new(0.0, -0.15, 0.25) * give);
        let mut arc = None;
        let mut follow_through = None;
        if let Some(limb) =
            self.limbs.iter().find(|limb| limb.id.ends_with(&tip.part.replace("arm", "foreleg")) || limb.id == tip.part)
            && let Some(top) = self.position(&limb.roles[0])
        {
            // Each target is outward, up and forward from where the top of the limb stands, in lengths of the limb.
            let length = self.length(limb);
            let reaching = |mut pose: Value, [x, y, z]: [f32; 3]| {
                let target = top + Vec3::new(x * top.x.signum(), y, z) * length;
                pose["reach"][&limb.id] =
                    xyz(if limb.is_leg { target } else { target.with_y(target.y.max(0.75 * top.y)) });
                pose
            };
            coil = reaching(coil, if limb.is_leg { [0.0, -0.5, -0.3] } else { [0.6, 0.6, -0.8] });
            strike = reaching(strike, if limb.is_leg { [0.0, -0.1, 1.3] } else { [0.05, -0.5, 1.6] });
            if !limb.is_leg {
                let upright = self.lean(&base, 0.0, Vec3::Y * -0.1 * give);
                arc = Some(self.add(&format!("{attack_id}-arc"), reaching(upright.clone(), [0.65, 0.45, 0.5])));
                follow_through = Some(self.add(&format!("{attack_id}-follow"), reaching(upright, [0.55, -0.7, 0.5])));
            }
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
        let coil = self.add(&format!("{attack_id}-coil"), coil);
        let strike = self.add(&format!("{attack_id}-strike"), strike);
        Swing { coil, arc, strike, follow_through }
    }

    /// Makes `base` with the whole body raised by some metres.
    pub fn raised(&mut self, id: &str, base: &str, metres: f32) -> String {
        self.add(id, json!({ "base": base, "move": { "body": xyz(Vec3::Y * metres) } }))
    }

    /// Writes a pose, unless one has this ID already.
    pub fn add(&mut self, id: &str, pose: Value) -> String {
        if self.written.iter().all(|entry| entry["id"] != id) {
            let mut entry = json!({ "id": id });
            for (key, value) in pose.as_object().into_iter().flatten() {
                entry[key] = value.clone();
            }
            self.written.push(entry);
        }
        id.to_owned()
    }

    pub fn leg_ids(&self) -> Vec<&'a str> {
        self.legs().map(|leg| leg.id.as_str()).collect()
    }

    /// Returns where the joint with a role is in the standing pose.
    pub fn position(&self, role: &str) -> Option<Vec3> {
        self.prototype.joint(role).map(|joint| self.standing.position(joint))
    }

    pub fn length(&self, limb: &Limb) -> f32 {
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
