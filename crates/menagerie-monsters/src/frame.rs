//! Defines [`Frame`], a frozen millisecond of a track, and [`Pose`], the joints of a frame or a fighter.

use std::sync::Arc;

use monster_definition::{MonsterDefinition, Unknown};
use monster_rig::{JointIndex, MonsterRig};
use monster_runtime::{Moment, Placement, volumes};

use crate::skin::Transform;
use crate::{Point, Volume};

/// A monster at one millisecond of a track, outside any fight. It began at the origin, facing +Z.
#[derive(Clone, Debug)]
pub struct Frame {
    pub(crate) definition: Arc<MonsterDefinition>,
    pub(crate) rig: Arc<MonsterRig>,
    pub(crate) moment: Moment,
}

/// Where each joint of a monster is.
#[derive(Clone, Debug)]
pub struct Pose {
    rig: Arc<MonsterRig>,
    joints: monster_rig::Pose,
    root: Placement,
}

impl Frame {
    /// Where its root stands, which only a lunge moves from the origin.
    pub fn position(&self) -> Point {
        self.root().position.into()
    }

    /// Poses it.
    pub fn pose(&self) -> Pose {
        Pose::new(&self.rig, &self.moment, self.root())
    }

    /// Every volume of it that is on.
    pub fn volumes(&self) -> Vec<Volume> {
        let all = volumes(&self.definition, &self.moment, Placement::default());
        all.map(|volume| Volume::of(volume, &self.definition)).collect()
    }

    fn root(&self) -> Placement {
        Placement::default().at(&self.moment)
    }
}

impl Pose {
    pub(crate) fn new(rig: &Arc<MonsterRig>, moment: &Moment, root: Placement) -> Self {
        let mut joints = monster_rig::Pose::at_rest(rig);
        monster_view::pose_at(rig, moment, &mut joints);
        Self { rig: rig.clone(), joints, root }
    }

    /// Poses it anew. That allocates nothing if the rig is the same.
    pub(crate) fn set(&mut self, rig: &Arc<MonsterRig>, moment: &Moment, root: Placement) {
        if Arc::ptr_eq(rig, &self.rig) {
            monster_view::pose_at(rig, moment, &mut self.joints);
            self.root = root;
        } else {
            *self = Self::new(rig, moment, root);
        }
    }

    /// Each joint's transform from its parent, in the order of [`skin::joints`](crate::skin::joints).
    pub fn joints(&self) -> impl ExactSizeIterator<Item = Transform> {
        (0..self.rig.skeleton().joints().len()).map(|index| self.joints.local(JointIndex(index)).into())
    }

    /// Where a socket, such as `target`, is in the world.
    pub fn socket(&self, id: &str) -> Result<Point, Unknown> {
        let ids = self.rig.sockets().iter().map(|socket| socket.id.as_str());
        let socket = self.rig.socket(id).ok_or_else(|| Unknown::new("socket", id, ids))?;
        Ok(self.root.to_world(socket.position(&self.joints)).into())
    }

    /// The pose as the [rig](crate::rig) has it.
    pub fn of_rig(&self) -> &monster_rig::Pose {
        &self.joints
    }
}
