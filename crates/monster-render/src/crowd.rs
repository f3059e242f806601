//! Defines crowds: instances that stay on the GPU, each at its own place in one loop of poses.

use std::sync::Arc;

use glam::{Affine3A, Vec4};

use crate::{Instance, RowIndex, Veil};

/// How many crowds of one frame stay on the GPU. `frame.wgsl` has the same number.
pub(crate) const RESIDENT_CROWDS: usize = 4;

/// One figure of a [`Crowd`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Member {
    /// Takes its mesh into the world.
    pub transform: Affine3A,
    /// The share of the cycle by which it is ahead, from 0 to 1.
    pub lead: f32,
    /// An sRGB colour that is laid over the lit one, and how strongly.
    pub tint: [u8; 4],
}

/// Many figures that play one [`Cycle`]. Collect it from its [`Member`]s, and keep it while they stay where they are.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Crowd {
    members: Vec<Member>,
}

/// A loop of evenly spaced poses among a frame's baked rows.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Cycle {
    /// Where the first pose starts, as [`DrawList::add_baked`](crate::DrawList::add_baked) gave it.
    pub first: RowIndex,
    /// The number of poses, which is at least 1.
    pub poses: usize,
    /// The number of matrices in each pose.
    pub matrices: usize,
    /// How far through the loop this frame is, from 0 to 1.
    pub phase: f32,
}

/// A moment between two poses.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PoseBlend {
    /// The pose before the moment, and the one after.
    pub poses: [RowIndex; 2],
    /// How far the moment is from the first pose to the second, from 0 to 1.
    pub blend: f32,
}

impl Cycle {
    /// Finds the poses of a figure that is ahead of the phase by `lead`. `skin.wgsl` does the same.
    pub fn poses_at(self, lead: f32) -> PoseBlend {
        let position = (self.phase + lead).fract() * self.poses as f32;
        let pose = |number: usize| self.first.plus(number % self.poses * self.matrices);
        PoseBlend { poses: [pose(position as usize), pose(position as usize + 1)], blend: position.fract() }
    }

    /// Lays it out as one of the `cycles` of `frame.wgsl`.
    pub(crate) fn packed(self) -> Vec4 {
        Vec4::new(self.first.0 as f32, self.poses as f32, self.matrices as f32, self.phase)
    }
}

impl Crowd {
    /// Yields its members as plain instances, posed on the CPU.
    pub fn sampled(&self, cycle: Cycle) -> impl Iterator<Item = Instance> {
        self.members.iter().map(move |member| member.instance(cycle.poses_at(member.lead)))
    }

    /// Yields its members for the shader to pose. In place of poses and a blend, each names the crowd's slot among the
    /// frame's cycles, and its own lead.
    pub(crate) fn resident_instances(&self, slot: usize) -> impl Iterator<Item = Instance> {
        let poses = [RowIndex::CYCLING, RowIndex(slot as u32)];
        self.members.iter().map(move |member| member.instance(PoseBlend { poses, blend: member.lead }))
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.members.is_empty()
    }
}

impl FromIterator<Member> for Crowd {
    fn from_iter<T: IntoIterator<Item = Member>>(members: T) -> Self {
        Self { members: members.into_iter().collect() }
    }
}

impl Member {
    fn instance(&self, PoseBlend { poses, blend }: PoseBlend) -> Instance {
        Instance { transform: self.transform.into(), poses, blend, tint: self.tint, veil: Veil::NONE }
    }
}

/// A crowd that shares the draw calls of one of the list's batches.
#[derive(Clone, Debug)]
pub(crate) struct CrowdInBatch {
    /// The index of the batch.
    pub batch: usize,
    pub crowd: Arc<Crowd>,
    pub cycle: Cycle,
}
