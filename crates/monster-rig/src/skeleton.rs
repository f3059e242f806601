//! Builds a rig's skeleton: its joints at rest in a flat list, parents first.

use std::collections::BTreeMap;

use glam::{Affine3A, Quat, Vec3};
use monster_definition::mirror::ROOT_JOINTS;
use monster_definition::{MonsterDefinition, Unknown};
use serde::{Deserialize, Serialize};

use crate::{Model, RigError, Transform};

/// An index into a [`Skeleton`]'s joints. A parent's is always less than its children's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct JointIndex(pub usize);

impl JointIndex {
    /// The origin of root space, and the one joint with no parent.
    pub const ROOT: Self = Self(0);
    /// The joint that lifts the body when the monster hovers.
    pub const MOTION: Self = Self(1);
    /// The default parent of joints and shapes. It is moved to lean the body into a strike.
    pub const BODY: Self = Self(2);
    /// The joint that scales and turns a model. Only a rig with a model has it.
    pub(crate) const MODEL: Self = Self(3);
}

/// How a bone swings.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pendulum {
    /// The time that it takes to swing there and back.
    pub period_ms: u32,
    /// How far it hangs straight down, from 0 to 1.
    pub hang: f32,
}

/// One joint of a [`Skeleton`], as it is at rest.
#[derive(Clone, Debug, PartialEq)]
pub struct Joint {
    /// The name, which is unique in its skeleton. A name that a model repeats gets the joint's index after a dot.
    pub name: String,
    /// The joint that this one hangs from. Only the root has none.
    pub parent: Option<JointIndex>,
    /// The transform at rest, relative to the parent.
    pub rest: Transform,
    /// The transform at rest, in root space.
    pub rest_world: Affine3A,
    pub(crate) rest_rotation: Quat,
    /// For a joint with secondary motion, how long its bone trails the rest of the body.
    pub lag_ms: Option<u32>,
    /// For a joint that hangs and swings, how it does.
    pub pendulum: Option<Pendulum>,
}

impl Joint {
    /// Whether it trails or swings, as cloth, a tail or a chain does.
    pub fn is_secondary(&self) -> bool {
        self.lag_ms.is_some() || self.pendulum.is_some()
    }
}

/// A rig's joints, parents first. It holds only the rest pose; a [`Pose`](crate::Pose) holds any other.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Skeleton {
    joints: Vec<Joint>,
    by_name: BTreeMap<String, JointIndex>,
}

impl Skeleton {
    /// A model's nodes follow `root`, `motion`, `body` and the joint that scales and turns the model.
    pub(crate) const FIRST_NODE: usize = 4;

    /// `model` must already have been through `Model::fitted`.
    pub(crate) fn build(monster: &MonsterDefinition, model: Option<&Model>) -> Result<Self, RigError> {
        let mut skeleton = Self::default();
        let declared = monster.body.all_joints();
        let pivot = declared.iter().find(|(_, joint)| joint.id.as_str() == "body").map(|(_, joint)| joint.at.into());
        let [root, motion, body] = ROOT_JOINTS;
        skeleton.push(root, None, Transform::IDENTITY);
        skeleton.push(motion, Some(JointIndex::ROOT), Transform::IDENTITY);
        skeleton.push_at(body, JointIndex::MOTION, pivot.unwrap_or_default());
        if let Some(model) = model {
            skeleton.push_model(monster, model);
        }
        for (index, joint) in declared.iter().filter(|(_, joint)| joint.id.as_str() != body) {
            let key = format!("body.joints[{index}]");
            if skeleton.find(joint.id.as_str()).is_some() {
                return Err(RigError::JointTaken { key, name: joint.id.to_string() });
            }
            let parent = skeleton.require(joint.parent.as_deref().unwrap_or(body), &key)?;
            let added = skeleton.push_at(joint.id.as_str(), parent, joint.at.into());
            skeleton.joints[added.0].lag_ms = joint.lag_ms;
            skeleton.joints[added.0].pendulum =
                joint.swing_ms.map(|period_ms| Pendulum { period_ms, hang: joint.hang.unwrap_or(1.0) });
        }
        Ok(skeleton)
    }

    fn push_model(&mut self, monster: &MonsterDefinition, model: &Model) {
        let mapping = monster.body.model.clone().unwrap_or_default();
        let fit = Transform {
            translation: Vec3::from(mapping.offset) - self.rest_position(JointIndex::BODY),
            rotation: mapping.up.unwrap_or_default().upright(mapping.yaw),
            scale: Vec3::splat(monster.asset.meters_per_unit.unwrap_or(1.0)),
        };
        let top = self.push("model", Some(JointIndex::BODY), fit);
        for node in &model.nodes {
            let parent = node.parent.map_or(top, |parent| JointIndex(parent + Self::FIRST_NODE));
            self.push(&node.name, Some(parent), node.rest);
        }
    }

    /// Adds a joint at a point of root space, with root space's axes whatever its parent's are.
    fn push_at(&mut self, name: &str, parent: JointIndex, at: Vec3) -> JointIndex {
        let local = self.joint(parent).rest_world.inverse() * Affine3A::from_translation(at);
        let (scale, rotation, translation) = local.to_scale_rotation_translation();
        self.push(name, Some(parent), Transform { translation, rotation, scale })
    }

    fn push(&mut self, name: &str, parent: Option<JointIndex>, rest: Transform) -> JointIndex {
        let index = JointIndex(self.joints.len());
        let mut name = name.to_owned();
        // Models repeat names, and every joint must be found by its own.
        while self.by_name.contains_key(&name) {
            name = format!("{name}.{}", index.0);
        }
        self.by_name.insert(name.clone(), index);
        let above = parent.map(|parent| self.joint(parent));
        self.joints.push(Joint {
            name,
            parent,
            rest,
            rest_world: above.map_or(Affine3A::IDENTITY, |joint| joint.rest_world) * rest.matrix(),
            rest_rotation: above.map_or(Quat::IDENTITY, |joint| joint.rest_rotation) * rest.rotation,
            lag_ms: None,
            pendulum: None,
        });
        index
    }

    /// Every joint, in the order of [`JointIndex`], so parents come first.
    pub fn joints(&self) -> &[Joint] {
        &self.joints
    }

    /// The joint with this index. Panics on an index past the last joint.
    pub fn joint(&self, index: JointIndex) -> &Joint {
        &self.joints[index.0]
    }

    /// The joint with exactly this name, if there is one.
    pub fn find(&self, name: &str) -> Option<JointIndex> {
        self.by_name.get(name).copied()
    }

    /// Finds a joint that the definition names. `key` is the place that names it, for the error.
    pub(crate) fn require(&self, name: &str, key: &str) -> Result<JointIndex, RigError> {
        self.find(name).ok_or_else(|| RigError::Unknown {
            key: key.to_owned(),
            unknown: Unknown::new("joint", name, self.by_name.keys()),
        })
    }

    /// The joint's pivot at rest, in metres in root space.
    pub fn rest_position(&self, index: JointIndex) -> Vec3 {
        self.joint(index).rest_world.translation.into()
    }

    /// The joint itself, its parent, and so on up to the root.
    pub fn lineage(&self, index: JointIndex) -> impl Iterator<Item = JointIndex> {
        std::iter::successors(Some(index), |&index| self.joint(index).parent)
    }
}
