//! Moves, turns and sizes a thing: takes a gizmo's change in the world to the numbers that the file holds.

use glam::{Affine3A, EulerRot, Quat, Vec3};
use monster_definition::{Id, KeyPath, mirror};
use monster_rig::turn_to_quat;
use serde::Deserialize;
use serde_json::Value;

use crate::document::{Document, number, point};
use crate::poses::{FlatPose, mirrored_point, mirrored_turn, poses_path};
use crate::subject::Posed;
use crate::{Handle, Refusal, Thing};

/// The steps that snapping keeps to: metres, degrees and a factor.
const SNAP_METRES: f32 = 0.05;
const SNAP_DEGREES: f32 = 15.0;
const SNAP_FACTOR: f32 = 0.1;
/// Nothing is made smaller than this, in metres or as a factor.
const SMALLEST: f32 = 0.002;

#[derive(Clone, Debug, Deserialize)]
pub struct Transform {
    pub thing: Thing,
    pub change: Change,
    /// True if a joint is being posed. Otherwise its place in the rest pose changes.
    #[serde(default)]
    pub is_posing: bool,
    /// True if the other side is posed to match.
    #[serde(default)]
    pub mirrors: bool,
    #[serde(default)]
    pub snaps: bool,
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Change {
    /// Metres in the world.
    Move(Vec3),
    /// A turn about a direction in the world.
    Turn { axis: Vec3, degrees: f32 },
    /// Factors along the thing's own axes.
    Size(Vec3),
}

/// A change in the space that a thing's entry is written in.
#[derive(Clone, Copy)]
enum LocalChange {
    Move(Vec3),
    Turn(Quat),
    Size(Vec3),
}

impl Transform {
    pub(crate) fn apply(&self, posed: &Posed<'_>, document: &mut Document) -> Result<(), Refusal> {
        let handles = posed.handles();
        let handle =
            handles.iter().find(|handle| handle.thing == self.thing).ok_or("that is no longer on the stage")?;
        match &self.thing {
            Thing::Joint { name } if self.is_posing => self.pose_joint(name, posed, document),
            Thing::Limb { name } => self.reach(name, handle, posed, document),
            _ => self.change_entry(handle, document),
        }
    }

    fn local(&self, to_world: Affine3A) -> LocalChange {
        let to_local = to_world.inverse();
        match self.change {
            Change::Move(metres) => LocalChange::Move(to_local.transform_vector3(metres)),
            Change::Turn { axis, degrees } => {
                // In a mirror, a turn goes the other way round.
                let axis =
                    to_local.transform_vector3(axis).normalize_or(Vec3::Y) * to_world.matrix3.determinant().signum();
                LocalChange::Turn(Quat::from_axis_angle(axis, self.snapped(degrees, SNAP_DEGREES).to_radians()))
            }
            Change::Size(factors) => {
                LocalChange::Size(factors.map(|factor| self.snapped(factor, SNAP_FACTOR).max(0.05)))
            }
        }
    }

    fn snapped(&self, value: f32, step: f32) -> f32 {
        if self.snaps { (value / step).round() * step } else { value }
    }

    /// Moves a point. Snapping leaves alone each axis that has hardly changed.
    fn moved(&self, from: Vec3, by: Vec3) -> Vec3 {
        let snapped = (from + by).map(|metres| self.snapped(metres, SNAP_METRES));
        let is_changed = by.abs().cmpge(Vec3::splat(if self.snaps { SNAP_METRES / 4.0 } else { 0.0 }));
        Vec3::select(is_changed, snapped, from)
    }

    fn change_entry(&self, handle: &Handle, document: &mut Document) -> Result<(), Refusal> {
        let entry = handle.path.as_ref().ok_or("this joint is placed by its model, and can only be posed")?;
        match (self.local(handle.to_world), &self.thing) {
            (LocalChange::Move(by), thing) => {
                let place = match thing {
                    Thing::Contact { .. } => entry.clone(),
                    Thing::Collider { .. } => entry.key("offset"),
                    _ => entry.key("at"),
                };
                document.set(&place, point(self.moved(vector(document.get(&place), 0.0), by)))
            }
            (LocalChange::Turn(rotation), Thing::Shape { .. }) => {
                let old = vector(document.get(&entry.key("turn")), 0.0);
                document.set(&entry.key("turn"), point(turned(old, rotation)))
            }
            (LocalChange::Turn(rotation), Thing::Collider { .. }) if !document.get(&entry.key("axis")).is_null() => {
                document.set(&entry.key("axis"), point(rotation * vector(document.get(&entry.key("axis")), 0.0)))
            }
            (LocalChange::Size(factors), Thing::Shape { .. }) => size_shape(entry, factors, document),
            (LocalChange::Size(factors), Thing::Collider { .. }) => size_volume(entry, factors, document),
            (LocalChange::Size(factors), &Thing::Contact { attack, .. }) => {
                size_volume(&KeyPath::root("attacks").index(attack).key("contact"), factors, document)
            }
            (LocalChange::Turn(_), _) => Err(Refusal(format!("{} cannot be turned", handle.label))),
            (LocalChange::Size(_), _) => Err(Refusal(format!("{} cannot be sized", handle.label))),
        }
    }

    fn pose_joint(&self, name: &str, posed: &Posed<'_>, document: &mut Document) -> Result<(), Refusal> {
        let subject = posed.subject;
        let (pose, flat) = pose_to_change(posed, document)?;
        let (key, change, mirrored): (_, _, fn(Vec3) -> Vec3) = match self.local(posed.above(subject.joint(name)?)) {
            LocalChange::Move(by) => ("move", by.map(|metres| self.snapped(metres, SNAP_METRES)), mirrored_point),
            LocalChange::Turn(rotation) => {
                // Turns add up as degrees, so the change is found from all that the joint has.
                let stance = FlatPose::of(subject, subject.monster().body.stance.as_ref());
                let total: Vec3 = [&flat, &stance].into_iter().filter_map(|pose| pose.turn.get(name)).sum();
                ("turn", turned(total, rotation) - total, mirrored_turn)
            }
            LocalChange::Size(factors) => ("scale", factors, |factors| factors),
        };
        for (joint, change) in self.sides(name, change, mirrored, &pose, document, |twin| subject.joint(twin).is_ok()) {
            let path = pose.key(key).key(&joint);
            if key == "scale" {
                scale(&path, change, document)?;
            } else {
                document.set(&path, point(vector(document.get(&path), 0.0) + change))?;
            }
        }
        Ok(())
    }

    fn reach(&self, name: &str, handle: &Handle, posed: &Posed<'_>, document: &mut Document) -> Result<(), Refusal> {
        let LocalChange::Move(by) = self.local(handle.to_world) else {
            return Err("a limb is only moved; turn or size its joints".into());
        };
        let (pose, _) = pose_to_change(posed, document)?;
        let goal = self.moved(handle.to_world.inverse().transform_point3(handle.at), by);
        let limbs = posed.subject.monster().body.all_limbs();
        let is_limb = |name: &str| limbs.iter().any(|(_, limb)| limb.id.as_str() == name);
        for (limb, goal) in self.sides(name, goal, mirrored_point, &pose, document, is_limb) {
            document.set(&pose.key("reach").key(&limb), point(goal))?;
        }
        Ok(())
    }

    /// Gives the names in a pose that a change is written under, each with its value.
    fn sides(
        &self,
        name: &str,
        value: Vec3,
        mirrored: fn(Vec3) -> Vec3,
        pose: &KeyPath,
        document: &Document,
        exists: impl Fn(&str) -> bool,
    ) -> Vec<(String, Vec3)> {
        let twin = Some(mirror::twin(name)).filter(|twin| exists(twin)).unwrap_or_else(|| name.to_owned());
        let own_side = (name.to_owned(), value);
        let other_side = (twin.clone(), mirrored(value));
        if self.mirrors && twin != name {
            vec![own_side, other_side]
        } else if *document.get(&pose.key("flip")) == true {
            vec![other_side]
        } else {
            vec![own_side]
        }
    }
}

/// Gives the path of the pose at the playhead, and all that it says. Between keys, it first adds a key.
fn pose_to_change(posed: &Posed<'_>, document: &mut Document) -> Result<(KeyPath, FlatPose), Refusal> {
    let in_hand: Option<Id> = posed.pose_in_hand();
    let (id, flat) = match &in_hand {
        Some(id) => (id.to_string(), FlatPose::of(posed.subject, Some(id))),
        None => (posed.add_key(document)?, posed.keyed_pose()),
    };
    Ok((document.find(&poses_path(), &id).ok_or("that pose is no longer there")?, flat))
}

/// Reads one number or three. An absent value is `default` along each axis.
fn vector(value: &Value, default: f32) -> Vec3 {
    let along = |axis: usize| value.as_f64().or(value[axis].as_f64()).map_or(default, |number| number as f32);
    Vec3::new(along(0), along(1), along(2))
}

/// Gives a file's `turn` after a further rotation. Of the angles that say the same, it takes those nearest the old ones.
pub fn turned(old: Vec3, rotation: Quat) -> Vec3 {
    let (y, x, z) = (rotation * turn_to_quat(old)).to_euler(EulerRot::YXZ);
    let plain = Vec3::new(x, y, z).map(f32::to_degrees);
    let over_the_top = Vec3::new(180.0 - plain.x, plain.y + 180.0, plain.z + 180.0);
    let [first, second] = [plain, over_the_top].map(|angles| angles - ((angles - old) / 360.0).round() * 360.0);
    let nearest = if first.distance(old) <= second.distance(old) { first } else { second };
    (nearest * 10.0).round() / 10.0
}

/// Multiplies a value that is one number or three, and keeps it one if it can.
fn scale(path: &KeyPath, factors: Vec3, document: &mut Document) -> Result<(), Refusal> {
    let old = document.get(path);
    let new = (vector(old, 1.0) * factors).max(Vec3::splat(SMALLEST));
    let stays_even = !old.is_array() && new.min_element() == new.max_element();
    document.set(path, if stays_even { number(new.x) } else { point(new) })
}

/// Gives the one of the factors that is furthest from 1.
fn strongest(factors: Vec3) -> f32 {
    factors.to_array().into_iter().max_by(|first, second| first.ln().abs().total_cmp(&second.ln().abs())).unwrap_or(1.0)
}

fn size_shape(shape: &KeyPath, factors: Vec3, document: &mut Document) -> Result<(), Refusal> {
    if !document.get(&shape.key("size")).is_null() {
        return scale(&shape.key("size"), factors, document);
    }
    if document.get(&shape.key("to")).is_null() {
        return scale(&shape.key("scale"), factors, document);
    }
    // A rod between two joints keeps its ends, and only grows thicker.
    let radii = document.items(&shape.key("radii")).iter().map(|radius| vector(radius, 0.0).x);
    let radii: Value = radii.map(|radius| number(radius * strongest(factors))).collect();
    document.set(&shape.key("radii"), radii)
}

/// Sizes a collider or a contact. A capsule grows longer if it is sized along its axis, and otherwise thicker.
fn size_volume(volume: &KeyPath, factors: Vec3, document: &mut Document) -> Result<(), Refusal> {
    if !document.get(&volume.key("size")).is_null() {
        return scale(&volume.key("size"), factors, document);
    }
    let axis = vector(document.get(&volume.key("axis")), 0.0);
    let is_even = factors.min_element() == factors.max_element();
    let is_lengthwise = axis != Vec3::ZERO && factors[axis.abs().max_position()] != 1.0;
    if is_lengthwise {
        document.set(&volume.key("axis"), point(axis * strongest(factors)))?;
    }
    if is_even || !is_lengthwise {
        scale(&volume.key("radius"), Vec3::splat(strongest(factors)), document)?;
    }
    Ok(())
}
