//! Generated poses, made for whichever joints the model has. They are added to its idle clip, if it has one.

use glam::{EulerRot, Quat, Vec3};
use monster_rig::Pose;
use serde_json::{Value, json};

use super::bench::Bench;
use super::limbs::Limb;
use super::strike::Tip;
use crate::round;

/// Degrees from straight down at which a standing body's arms hang.
const ARMS_DOWN: f32 = 25.0;

/// Each pose is written once, when it is first asked for.
pub struct Poses<'a> {
    pub bench: &'a Bench,
    pub limbs: &'a [Limb],
    /// The frame of the idle clip at `still`, or the rest pose.
    standing: Pose,
    points: Vec<Vec3>,
    has_idle: bool,
    /// The share of the idle clip at which it looks straightest ahead.
    pub still: f32,
    pub written: Vec<Value>,
}

fn xyz(value: Vec3) -> Value {
    json!(value.to_array().map(round))
}

fn straightest(bench: &Bench, idle: Option<usize>) -> (f32, Pose) {
    let nose = bench.joint("head").and_then(|head| Tip::of(bench, "head", head));
    // In steps of a thirtieth of the height, so that the first frame wins unless it is plainly turned.
    let askew = |pose: &Pose| nose.map_or(0, |it| (it.position(bench, pose).x.abs() / bench.height() * 30.0) as u32);
    let frames = (0..40).map(|step| step as f32 / 40.0).map(|share| (share, bench.in_clip(idle, share)));
    frames.min_by_key(|(_, pose)| askew(pose)).expect("there are frames")
}

impl<'a> Poses<'a> {
    pub fn new(bench: &'a Bench, limbs: &'a [Limb], idle: Option<usize>) -> Self {
        let (still, standing) = straightest(bench, idle);
        Self {
            still,
            points: bench.points(&standing),
            has_idle: idle.is_some(),
            written: Vec::new(),
            bench,
            limbs,
            standing,
        }
    }

    fn add(&mut self, id: &str, mut pose: Value) -> String {
        if self.written.iter().all(|it| it["id"] != id) {
            let mut whole = json!({ "id": id });
            pose.as_object_mut().into_iter().flatten().for_each(|(key, value)| whole[key] = value.take());
            self.written.push(whole);
        }
        id.to_owned()
    }

    fn at(&self, role: &str) -> Option<Vec3> {
        self.bench.joint(role).map(|joint| self.standing.position(joint))
    }

    fn length(&self, limb: &Limb) -> f32 {
        let [top, middle, end] = limb.roles.each_ref().map(|role| self.at(role).unwrap_or_default());
        top.distance(middle) + middle.distance(end)
    }

    pub fn legs(&self) -> impl Iterator<Item = &'a Limb> + use<'a> {
        self.limbs.iter().filter(|limb| limb.is_leg)
    }

    /// Of its shortest leg.
    pub fn leg_length(&self) -> Option<f32> {
        self.legs().map(|leg| self.length(leg)).reduce(f32::min)
    }

    /// The joint that leans without moving the legs.
    pub fn upper(&self) -> &'static str {
        let carries_leg = |joint| {
            self.legs().any(|leg| self.bench.joint(&leg.roles[0]).is_some_and(|it| self.bench.carries(joint, it)))
        };
        let mut roles = ["spine", "chest", "neck", "head"].into_iter();
        roles.find(|role| self.bench.joint(role).is_some_and(|joint| !carries_leg(joint))).unwrap_or("body")
    }

    /// Nothing added to a clip: IK lets go of the legs.
    pub fn as_keyed(&mut self) -> String {
        let free: Vec<&String> = self.legs().map(|leg| &leg.id).collect();
        self.add("as-keyed", if free.is_empty() { json!({}) } else { json!({ "free": free }) })
    }

    /// Feet planted, and arms let down from the spread in which they were modelled.
    pub fn stand(&mut self) -> String {
        let mut pose = json!({});
        for leg in self.legs() {
            pose["reach"][&leg.id] = xyz(self.at(&leg.roles[2]).unwrap_or_default());
        }
        for (shoulder, elbow, sign) in [("shoulder-l", "elbow-l", -1.0), ("shoulder-r", "elbow-r", 1.0)] {
            let arm = self.at(elbow).zip(self.at(shoulder)).map(|(elbow, shoulder)| elbow - shoulder);
            let raised = arm.map_or(0.0, |arm| arm.x.abs().atan2(-arm.y).to_degrees() - ARMS_DOWN);
            if raised > 10.0 && !self.has_idle {
                pose["turn"][shoulder] = json!([0, 0, raised.round() * sign]);
            }
        }
        self.add("stand", pose)
    }

    /// `base` with the upper body bowed by some degrees, and the whole of it shifted by shares of its height.
    pub fn leaning(&mut self, id: &str, base: &str, bow: f32, shift: Vec3) -> String {
        let pose = self.lean(base, bow, shift);
        self.add(id, pose)
    }

    fn lean(&self, base: &str, bow: f32, shift: Vec3) -> Value {
        let (upper, mut shift) = (self.upper(), shift * self.bench.height());
        // A body with nothing to bend tips whole, and less far.
        let turn = Vec3::X * if upper == "body" { bow / 2.0 } else { bow };
        if upper == "body" || self.leg_length().is_none() {
            shift.y = shift.y.max(self.clearance(if upper == "body" { turn } else { Vec3::ZERO }));
        }
        json!({ "base": base, "turn": { upper: xyz(turn) }, "move": { "body": xyz(shift) } })
    }

    /// How far the body must rise, once it is turned whole, for its lowest point to be on the floor.
    fn clearance(&self, degrees: Vec3) -> f32 {
        let turn =
            Quat::from_euler(EulerRot::YXZ, degrees.y.to_radians(), degrees.x.to_radians(), degrees.z.to_radians());
        -self.points.iter().map(|&point| (turn * point).y).fold(f32::MAX, f32::min)
    }

    /// The whole body drawn back and tipped, over a windup that does not show from afar. `strength` is from 1.
    pub fn rearing(&mut self, strength: u32) -> String {
        let (base, turn) = (self.as_keyed(), Vec3::X * -11.0 * strength as f32);
        let shift = Vec3::new(0.0, self.clearance(turn).max(0.0), -0.05 * strength as f32 * self.bench.height());
        self.add(
            &format!("rear-{strength}"),
            json!({ "base": base, "turn": { "body": xyz(turn) }, "move": { "body": xyz(shift) } }),
        )
    }

    /// On its back; or if it is longer than it is tall, on its side.
    pub fn fallen(&mut self) -> String {
        let (base, (min, max)) = (self.stand(), super::fit::bounds(&self.points));
        let is_long = max.z - min.z > max.y - min.y;
        let (turn, height) = (if is_long { Vec3::Z * 88.0 } else { Vec3::X * -88.0 }, self.bench.height());
        let shift = if is_long { Vec3::X } else { Vec3::Z } * 0.35 * height + Vec3::Y * self.clearance(turn);
        let free: Vec<&String> = self.legs().map(|leg| &leg.id).collect();
        self.add(
            "fallen",
            json!({ "base": base, "turn": { "body": xyz(turn) }, "move": { "body": xyz(shift) }, "free": free }),
        )
    }

    /// The top of a windup and the end of the blow. `strength` is from 0.
    pub fn blow(&mut self, id: &str, tip: &Tip, strength: u32) -> [String; 2] {
        let (base, more) = (self.stand(), 1.0 + 0.4 * strength as f32);
        let give = self.leg_length().map_or(0.3, |length| length / self.bench.height());
        let mut coil = self.lean(&base, -28.0 * more, Vec3::new(0.0, -0.2, -0.4 * more) * give);
        let mut strike = self.lean(&base, 20.0, Vec3::new(0.0, -0.15, 0.4) * give);
        let limb =
            self.limbs.iter().find(|limb| limb.id.ends_with(tip.part) || limb.id == tip.part.replace("arm", "foreleg"));
        if let Some((limb, top)) = limb.and_then(|limb| Some((limb, self.at(&limb.roles[0])?))) {
            let (length, outward) = (self.length(limb), top.x.signum());
            let ways = if limb.is_leg {
                [[0.0, -0.5, -0.3], [0.0, -0.1, 1.3]]
            } else {
                [[0.4, 0.85, -0.6], [-0.3, -0.3, 1.3]]
            };
            for (pose, [x, y, z]) in [&mut coil, &mut strike].into_iter().zip(ways) {
                pose["reach"][&limb.id] = xyz(top + Vec3::new(x * outward, y, z) * length);
            }
        } else if let Some(side) =
            tip.part.strip_prefix("arm-").filter(|side| self.at(&format!("shoulder-{side}")).is_some())
        {
            let outward = if side == "l" { 1.0 } else { -1.0 };
            coil["turn"][format!("shoulder-{side}")] = json!([0, 50.0 * outward, 70.0 * outward]);
            strike["turn"][format!("shoulder-{side}")] = json!([0, -85.0 * outward, 30.0 * outward]);
        } else if tip.part == "head" && self.at("jaw").is_some() {
            coil["turn"]["jaw"] = json!([30, 0, 0]);
        }
        [self.add(&format!("{id}-coil"), coil), self.add(&format!("{id}-strike"), strike)]
    }

    /// `base`, clear of the floor by this many more metres.
    pub fn raised(&mut self, id: &str, base: &str, lift: f32) -> String {
        self.add(id, json!({ "base": base, "move": { "body": xyz(Vec3::Y * lift) } }))
    }
}
