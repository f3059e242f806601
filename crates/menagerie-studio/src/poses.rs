//! Works out all that a pose says, with what it builds on, so that it can be copied or blended into a new one.

use std::collections::{BTreeMap, BTreeSet};

use glam::Vec3;
use monster_definition::{Body, Id, KeyPath, LimbKind, mirror};
use serde_json::{Map, Value, json};

use crate::document::{Document, point};
use crate::{Refusal, Subject};

/// A pose with no `base`, no `flip` and no `-*`.
#[derive(Clone, Default)]
pub struct FlatPose {
    /// Degrees, by joint.
    pub turn: BTreeMap<String, Vec3>,
    shift: BTreeMap<String, Vec3>,
    /// The natural logarithm of the scale, by joint.
    swell: BTreeMap<String, Vec3>,
    /// Where IK puts each limb, or `None` for one that is free.
    reach: BTreeMap<String, Option<Vec3>>,
}

pub fn poses_path() -> KeyPath {
    KeyPath::parse("body.poses")
}

pub fn mirrored_turn(turn: Vec3) -> Vec3 {
    mirror::turn(turn.into()).into()
}

pub fn mirrored_point(point: Vec3) -> Vec3 {
    mirror::point(point.into()).into()
}

impl FlatPose {
    /// With no ID, it gives the rest pose.
    pub fn of(subject: &Subject, id: Option<&Id>) -> Self {
        let body: &Body = &subject.monster().body;
        let Some(pose) = body.poses.iter().find(|pose| Some(&pose.id) == id) else { return Self::at_rest(subject) };
        let mut flat = Self::of(subject, pose.base.as_ref());
        let add = |sums: &mut BTreeMap<String, Vec3>, name: &str, value: Vec3, mirrored: fn(Vec3) -> Vec3| {
            for (joint, is_mirrored) in mirror::sides(name) {
                *sums.entry(joint).or_default() += if is_mirrored { mirrored(value) } else { value };
            }
        };
        for (name, &degrees) in &pose.turn {
            add(&mut flat.turn, name, degrees.into(), mirrored_turn);
        }
        for (name, &metres) in &pose.shift {
            add(&mut flat.shift, name, metres.into(), mirrored_point);
        }
        for (name, factors) in &pose.scale {
            add(&mut flat.swell, name, factors.xyz().map(f32::ln).into(), |swell| swell);
        }
        let reaches = pose.reach.iter().map(|(name, &at)| (name, Some(Vec3::from(at))));
        for (name, reach) in pose.free.iter().map(|name| (name, None)).chain(reaches) {
            for (limb, is_mirrored) in mirror::sides(name) {
                flat.reach.insert(limb, if is_mirrored { reach.map(mirrored_point) } else { reach });
            }
        }
        if pose.flip { flat.flipped(subject) } else { flat }
    }

    /// At rest, IK holds each leg's ankle where it is and leaves the arms free.
    fn at_rest(subject: &Subject) -> Self {
        let limbs = subject.monster().body.all_limbs().into_iter().zip(subject.rig.limbs());
        let reach = limbs.map(|((_, limb), [_, _, end])| {
            let planted = (limb.kind == LimbKind::Leg).then(|| subject.rig.skeleton().rest_position(end));
            (limb.id.to_string(), planted)
        });
        Self { reach: reach.collect(), ..Self::default() }
    }

    fn flipped(&self, subject: &Subject) -> Self {
        let flip = |values: &BTreeMap<String, Vec3>, mirrored: fn(Vec3) -> Vec3| {
            let twin = |name: &String| Some(mirror::twin(name)).filter(|twin| subject.joint(twin).is_ok());
            values.iter().map(|(name, &value)| (twin(name).unwrap_or_else(|| name.clone()), mirrored(value))).collect()
        };
        let reach = self.reach.iter().map(|(name, &own)| {
            (name.clone(), self.reach.get(&mirror::twin(name)).map_or(own, |twin| twin.map(mirrored_point)))
        });
        Self {
            turn: flip(&self.turn, mirrored_turn),
            shift: flip(&self.shift, mirrored_point),
            swell: flip(&self.swell, |swell| swell),
            reach: reach.collect(),
        }
    }

    /// Gives the pose that lies a share of the way to another. A limb that only one of them holds goes by the nearer.
    pub fn blended(&self, toward: &Self, share: f32) -> Self {
        let blend = |from: &BTreeMap<String, Vec3>, to: &BTreeMap<String, Vec3>| {
            let names: BTreeSet<&String> = from.keys().chain(to.keys()).collect();
            let value = |values: &BTreeMap<String, Vec3>, name| values.get(name).copied().unwrap_or_default();
            names.into_iter().map(|name| (name.clone(), value(from, name).lerp(value(to, name), share))).collect()
        };
        let reach = self.reach.iter().map(|(name, &from)| {
            let to = toward.reach.get(name).copied().flatten();
            let nearer = if share < 0.5 { from } else { to };
            (name.clone(), from.zip(to).map(|(from, to)| from.lerp(to, share)).or(nearer))
        });
        Self {
            turn: blend(&self.turn, &toward.turn),
            shift: blend(&self.shift, &toward.shift),
            swell: blend(&self.swell, &toward.swell),
            reach: reach.collect(),
        }
    }

    /// Writes it as a new entry of `body.poses`, whose ID begins with `stem`. Returns that ID.
    pub fn write(&self, subject: &Subject, stem: &str, document: &mut Document) -> Result<String, Refusal> {
        let id = document.unused_id(&poses_path(), stem);
        let changes = |values: &BTreeMap<String, Vec3>, written: fn(Vec3) -> Vec3| -> Map<String, Value> {
            let changed = values.iter().filter(|(_, value)| value.abs().max_element() >= 0.0005);
            changed.map(|(name, &value)| (name.clone(), point(written(value)))).collect()
        };
        let rest = Self::at_rest(subject);
        let moved = self.reach.iter().filter(|(name, reach)| rest.reach.get(*name) != Some(reach));
        let reach = moved.clone().filter_map(|(name, reach)| Some((name.clone(), point((*reach)?))));
        let free: Vec<&String> = moved.filter(|(_, reach)| reach.is_none()).map(|(name, _)| name).collect();
        let mut pose = json!({ "id": id });
        let to_tenths = |degrees: Vec3| (degrees * 10.0).round() / 10.0;
        for (key, members) in [
            ("turn", changes(&self.turn, to_tenths)),
            ("move", changes(&self.shift, |metres| metres)),
            ("scale", changes(&self.swell, |swell| swell.exp().max(Vec3::splat(0.001)))),
            ("reach", reach.collect()),
        ] {
            if !members.is_empty() {
                pose[key] = members.into();
            }
        }
        if !free.is_empty() {
            pose["free"] = json!(free);
        }
        document.push(&poses_path(), pose)?;
        Ok(id)
    }
}
