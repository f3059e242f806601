//! Fits the motions that a library has for a body plan to a model, through its joints' roles.
//!
//! A joint that the model lacks is left out, distances are scaled to its legs, and it crouches as far as it must for its
//! feet to stay planted.

use glam::{Quat, Vec3};
use monster_definition::{Library, State};
use monster_rig::Pose;
use serde_json::{Map, Value, json};

use super::poses::{Poses, xyz};
use super::study::Bounds;
use crate::edits::parse;
use crate::round;

/// The library's poses that stand for a monster's own stance.
const STANCES: [&str; 3] = ["upright", "stance", "float"];
/// The library's serpent has this many joints in its tail.
const SERPENT_JOINTS: f32 = 10.0;
/// A body with no limbs is a serpent if its backbone has this many joints.
const FEWEST_SERPENT_JOINTS: usize = 5;
/// A leg is never stretched to more than this share of its length, nor crouched by more than that share.
const MOST_STRETCH: f32 = 0.97;
const MOST_CROUCH: f32 = 0.25;

#[derive(Clone, Copy, PartialEq)]
enum Plan {
    Biped,
    Quadruped,
    Serpent,
    /// It has arms or wings, and no legs.
    Floater,
}

pub struct Borrowed {
    plan: Plan,
    /// The library's file for that plan.
    file: Value,
    /// The model's metres for each metre in that file.
    scale: f32,
    /// The names of a serpent's joints, from its neck to the end of its tail.
    backbone: Vec<String>,
}

impl Plan {
    fn of(poses: &Poses<'_>) -> Option<Self> {
        let has = |role: &str| poses.prototype.joint(role).is_some();
        match poses.legs().count() {
            2 => Some(Self::Biped),
            4.. => Some(Self::Quadruped),
            0 if has("hip-l") => None,
            0 if has("shoulder-l") || has("wing-l") => Some(Self::Floater),
            0 if !backbone(poses).is_empty() => Some(Self::Serpent),
            _ => None,
        }
    }

    fn name(self) -> &'static str {
        match self {
            Self::Biped => "poses/biped",
            Self::Quadruped => "poses/quadruped",
            Self::Serpent => "poses/serpent",
            Self::Floater => "poses/spirit",
        }
    }
}

/// Returns the joints of a long body with no limbs, from its front half to the end of its tail. Any other has none.
pub fn backbone(poses: &Poses<'_>) -> Vec<String> {
    let prototype = poses.prototype;
    let skeleton = prototype.rig.skeleton();
    let rest_points = prototype.rest_points();
    let bounds = Bounds::of(&rest_points);
    let has_limbs = ["hip-l", "shoulder-l", "wing-l"].iter().any(|role| prototype.joint(role).is_some());
    let deepest = prototype.vertices().iter().map(|vertex| prototype.joint_of(vertex));
    let deepest = deepest.min_by(|a, b| skeleton.rest_position(*a).z.total_cmp(&skeleton.rest_position(*b).z));
    let Some(tail_end) = deepest.filter(|_| !has_limbs && bounds.size().z > 1.5 * bounds.size().y) else {
        return Vec::new();
    };
    // It stops short of any joint that carries the head.
    let nose = prototype.vertices().iter().zip(&rest_points).max_by(|(_, a), (_, b)| a.z.total_cmp(&b.z));
    let nose = nose.map_or(tail_end, |(vertex, _)| prototype.joint_of(vertex));
    let mut joints: Vec<_> = skeleton.lineage(tail_end).take_while(|&joint| !prototype.carries(joint, nose)).collect();
    joints.reverse();
    // A skeleton that starts at the tail has its whole backbone on the way to the head.
    if joints.len() < FEWEST_SERPENT_JOINTS {
        joints = skeleton.lineage(nose).skip(1).take_while(|&joint| !prototype.carries(joint, tail_end)).collect();
    }
    if joints.len() < FEWEST_SERPENT_JOINTS {
        return Vec::new();
    }
    joints.into_iter().map(|joint| prototype.joint_name(joint).to_owned()).collect()
}

impl Borrowed {
    /// Returns `None` if the body has no plan that the library has motions for.
    pub fn for_body(poses: &Poses<'_>, library: Library) -> Option<Self> {
        let plan = Plan::of(poses)?;
        let (_, text) = library.0.iter().find(|(path, _)| path.strip_suffix(".json") == Some(plan.name()))?;
        // These are the measures, in metres, of the bodies that the library's motions were made for.
        let scale = match plan {
            Plan::Biped => poses.leg_length()? / 0.85,
            Plan::Quadruped => poses.leg_length()? / 0.36,
            Plan::Serpent => Bounds::of(&poses.prototype.rest_points()).size().z / 3.4,
            Plan::Floater => poses.prototype.height() / 2.0,
        };
        Some(Self { plan, file: parse(text)?, scale, backbone: backbone(poses) })
    }

    pub fn name(&self) -> &'static str {
        self.plan.name()
    }

    /// Returns the motion for a state, and writes the poses that it needs. No defeat is borrowed, since a corpse must fit
    /// its own body.
    pub fn motion(&self, state: State, poses: &mut Poses<'_>) -> Option<Value> {
        let lent = self.file["states"].get(state.as_str()).filter(|_| state != State::Defeated)?;
        let mut motion = json!({});
        if let Some(id) = lent["pose"].as_str() {
            motion["pose"] = self.pose(id, poses).into();
        }
        if let Some(keys) = lent["keys"].as_array() {
            motion["keys"] = keys.clone().into();
            for (index, key) in keys.iter().enumerate() {
                motion["keys"][index]["pose"] = self.pose(key["pose"].as_str()?, poses).into();
            }
        }
        if let Some(gait) = lent["gait"].as_object() {
            motion["gait"] = gait.clone().into();
            for key in ["stride", "lift"].into_iter().filter(|&key| gait.contains_key(key)) {
                motion["gait"][key] = round(number(&gait[key]) * self.scale).into();
            }
            self.plant_feet(state, &mut motion, poses);
        }
        let waves = [&lent["waves"], &self.file["waves"]].into_iter().filter_map(Value::as_array).flatten();
        let waves: Vec<Value> = waves.flat_map(|wave| self.waves(wave, poses)).collect();
        if !waves.is_empty() {
            motion["waves"] = waves.into();
        }
        Some(motion)
    }

    /// Writes one of the library's poses for this body, and returns its ID.
    fn pose(&self, id: &str, poses: &mut Poses<'_>) -> String {
        let lent = self.file["poses"].as_array().into_iter().flatten().find(|pose| pose["id"] == id);
        let Some(lent) = lent.filter(|_| !STANCES.contains(&id)) else { return poses.stand() };
        if self.plan == Plan::Serpent {
            return self.serpent_pose(id, poses);
        }
        let mut pose = json!({ "base": self.pose(lent["base"].as_str().unwrap_or(STANCES[0]), poses) });
        for (joint, degrees) in members(&lent["turn"]).filter(|(joint, _)| has_joint(poses, joint)) {
            pose["turn"][joint] = xyz(turn_for(poses, joint, vector(degrees)));
        }
        // A long tail would be swung into the floor by the hips, so it keeps its own slope.
        if lent["turn"]["pelvis"].is_array() && has_joint(poses, "pelvis") && has_joint(poses, "tail") {
            pose["turn"]["tail"] = xyz(Vec3::NEG_X * vector(&lent["turn"]["pelvis"]).x);
        }
        for (joint, metres) in members(&lent["move"]).filter(|(joint, _)| has_joint(poses, joint)) {
            pose["move"][joint] = xyz(vector(metres) * self.scale);
        }
        if lent["free"].is_array() {
            pose["free"] = poses.leg_ids().into_iter().filter(|leg| leg.starts_with("foreleg")).collect();
        }
        poses.add(id, pose)
    }

    /// The library's serpent rears on joints that a model may not have, so only its flinch is kept, as a whip of the body.
    fn serpent_pose(&self, id: &str, poses: &mut Poses<'_>) -> String {
        let stand = poses.stand();
        let side = match id {
            "recoil" => 1.0,
            "dazed" => -0.5,
            _ => return stand,
        };
        let mut pose = json!({ "base": stand, "turn": { "body": [0, 14.0 * side, 0] }, "move": { "body": xyz(Vec3::Z * -0.2 * self.scale) } });
        for (index, joint) in self.backbone.iter().enumerate() {
            let along = index as f32 / self.backbone.len() as f32;
            let degrees = side * 30.0 * (SERPENT_JOINTS / self.backbone.len() as f32).min(1.0) * -(along * 9.0).cos();
            pose["turn"][joint] = xyz(Vec3::Y * degrees);
        }
        poses.add(id, pose)
    }

    /// Fits one of the library's waves. Joints whose axes differ each get a wave of their own.
    fn waves(&self, lent: &Value, poses: &Poses<'_>) -> Vec<Value> {
        let joints: Vec<&str> = lent["joints"].as_array().into_iter().flatten().filter_map(Value::as_str).collect();
        let mut wave = lent.clone();
        if lent["move"].is_array() {
            wave["move"] = xyz(vector(&lent["move"]) * self.scale);
        }
        if self.plan == Plan::Serpent && joints.iter().all(|joint| joint.starts_with("tail-")) {
            let share_each = SERPENT_JOINTS / self.backbone.len() as f32;
            let first: f32 = joints[0]["tail-".len()..].parse().unwrap_or(1.0);
            let start = (((first - 1.0) / share_each).ceil() as usize).min(self.backbone.len() - 1);
            if joints.len() > 1 {
                wave["joints"] = json!(self.backbone[start..]);
                wave["turn"] = xyz(vector(&lent["turn"]) * share_each.min(1.0));
                wave["spread"] = round(number(&lent["spread"]) * share_each).into();
            } else {
                wave["joints"] = json!([self.backbone[start]]);
            }
            return vec![wave];
        }
        let own_joints = joints.into_iter().enumerate().filter(|(_, joint)| has_joint(poses, joint));
        let waves = own_joints.map(|(index, joint)| {
            let mut wave = wave.clone();
            wave["joints"] = json!([joint]);
            if lent["turn"].is_array() {
                wave["turn"] = xyz(turn_for(poses, joint, vector(&lent["turn"])));
            }
            if let Some(spread) = wave.as_object_mut().and_then(|members| members.shift_remove("spread")) {
                wave["phase"] = round(number(&lent["phase"]) - number(&spread) * index as f32).into();
            }
            wave
        });
        waves.collect()
    }

    /// Lowers a gait's pose until every leg reaches both ends of its step, and shortens the stride if that is too low.
    fn plant_feet(&self, state: State, motion: &mut Value, poses: &mut Poses<'_>) {
        let Some(leg_length) = poses.leg_length() else { return };
        let pose = motion["pose"].as_str().unwrap_or_default().to_owned();
        let shift = poses
            .written
            .iter()
            .find(|entry| entry["id"] == pose)
            .map_or(Vec3::ZERO, |entry| vector(&entry["move"]["body"]));
        let duty = number(&motion["gait"]["duty"]);
        // The body bobs and sways over its feet, by about this much.
        let play = 0.05 * leg_length;
        let crouch_for = |stride: f32| {
            let needs = poses.legs().filter_map(|leg| {
                let down = poses.position(&leg.roles[2])? - poses.position(&leg.roles[0])? - shift;
                let level = down.x.hypot(down.z.abs() + stride * duty / 2.0 + play);
                Some(-down.y + play - ((MOST_STRETCH * poses.length(leg)).powi(2) - level * level).max(0.0).sqrt())
            });
            needs.fold(0.0, f32::max)
        };
        let whole = number(&motion["gait"]["stride"]);
        let strides = [1.0, 0.85, 0.7, 0.55].map(|share| whole * share);
        let stride = strides
            .into_iter()
            .find(|&stride| crouch_for(stride) - shift.y < MOST_CROUCH * leg_length)
            .unwrap_or(strides[3]);
        let crouch = crouch_for(stride).min(MOST_CROUCH * leg_length);
        motion["gait"]["stride"] = round(stride).into();
        // A foot that is hardly lifted counts as planted, and so as sliding.
        motion["gait"]["lift"] = round(number(&motion["gait"]["lift"]).max(0.045 * poses.prototype.height())).into();
        if crouch > 0.001 {
            motion["pose"] = poses.raised(&format!("{state}-crouch"), &pose, -crouch).into();
        }
    }
}

/// Says whether the model has a joint, or both of a pair that is written as `elbow-*`.
fn has_joint(poses: &Poses<'_>, joint: &str) -> bool {
    ["l", "r"].iter().all(|side| poses.prototype.joint(&joint.replace('*', side)).is_some())
}

/// The library's arms hang at rest. An arm that was modelled held out has its elbow's and wrist's axes turned with it.
/// The library's bodies are short, and a long one that pitched as far would put its end through the floor.
fn turn_for(poses: &Poses<'_>, joint: &str, degrees: Vec3) -> Vec3 {
    if joint == "body" {
        let size = Bounds::of(&poses.standing_points).size();
        return degrees.with_x(degrees.x * (0.5 * size.y / size.z).min(1.0));
    }
    if !joint.starts_with("elbow") && !joint.starts_with("wrist") {
        return degrees;
    }
    let spread = poses.arm_spread(&Pose::at_rest(&poses.prototype.rig), "shoulder-l");
    Quat::from_rotation_z(spread.to_radians() * if joint.ends_with("-r") { -1.0 } else { 1.0 }) * degrees
}

fn members(value: &Value) -> impl Iterator<Item = (&String, &Value)> {
    value.as_object().into_iter().flat_map(Map::iter)
}

fn number(value: &Value) -> f32 {
    value.as_f64().unwrap_or(0.0) as f32
}

fn vector(value: &Value) -> Vec3 {
    Vec3::from([0, 1, 2].map(|axis| number(&value[axis])))
}
