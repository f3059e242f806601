//! Instances that stay on the GPU, each at its own place in one loop of poses.

use std::sync::{Arc, Weak};

use glam::{Affine3A, Vec4};

use crate::device::BufferKind;
use crate::gpu::{Buffer, Gpu};
use crate::plan::Input;
use crate::{DrawList, Instance, RowIndex};

/// In one frame. The shader has the same number.
pub const RESIDENT_CROWDS: usize = 4;

/// One of a [`Crowd`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Member {
    /// From its mesh to the world.
    pub transform: Affine3A,
    /// The share of the cycle by which it is ahead, from 0 to 1.
    pub lead: f32,
    /// An sRGB colour laid over the lit one, and how strongly.
    pub tint: [u8; 4],
}

/// Collect one from its [`Member`]s, and keep it for as long as they stay where they are.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Crowd(Vec<Member>);

impl FromIterator<Member> for Crowd {
    fn from_iter<T: IntoIterator<Item = Member>>(members: T) -> Self {
        Self(members.into_iter().collect())
    }
}

/// A loop of evenly spaced poses among a frame's baked rows.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Cycle {
    /// As [`DrawList::add_baked`] gave it.
    pub first: RowIndex,
    /// At least 1.
    pub poses: usize,
    /// In each pose.
    pub matrices: usize,
    /// How far through the loop this frame is, from 0 to 1.
    pub phase: f32,
}

impl Cycle {
    /// The poses on either side of a lead on the phase, and how far between them it lies. The shader does the same.
    pub fn poses_at(self, lead: f32) -> ([RowIndex; 2], f32) {
        let through = (self.phase + lead).fract() * self.poses as f32;
        let poses = [0, 1].map(|it| self.first.plus((through as usize + it) % self.poses * self.matrices));
        (poses, through.fract())
    }

    pub(crate) fn packed(self) -> Vec4 {
        Vec4::new(self.first.0 as f32, self.poses as f32, self.matrices as f32, self.phase)
    }
}

impl Crowd {
    /// Its members as plain instances, posed on the CPU.
    pub fn sampled(&self, cycle: Cycle) -> impl Iterator<Item = Instance> {
        self.instances(move |lead| cycle.poses_at(lead))
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    fn instances(&self, pose: impl Fn(f32) -> ([RowIndex; 2], f32)) -> impl Iterator<Item = Instance> {
        self.0.iter().map(move |it| {
            let (poses, blend) = pose(it.lead);
            Instance { transform: it.transform.into(), poses, blend, tint: it.tint }
        })
    }
}

/// A crowd that is drawn with a batch.
#[derive(Clone, Debug)]
pub struct Joined {
    pub batch: usize,
    pub crowd: Arc<Crowd>,
    pub cycle: Cycle,
}

/// One buffer: a batch's own instances, which are rewritten each frame, and then its crowd, which is not.
struct Resident {
    source: Weak<Crowd>,
    own: usize,
    batch: usize,
    buffer: Buffer,
}

/// By the crowd's place in the frame.
#[derive(Default)]
pub struct Residents([Option<Resident>; RESIDENT_CROWDS]);

impl Residents {
    pub fn upload(&mut self, gpu: &mut Gpu, list: &DrawList) {
        for (slot, kept) in self.0.iter_mut().enumerate() {
            let joined = list.crowds.get(slot).filter(|it| !it.crowd.is_empty() && it.batch < list.batches.len());
            let own = joined.map_or(&[][..], |it| list.own_instances(it.batch));
            let source = joined.map(|it| Arc::as_ptr(&it.crowd));
            if let Some(stale) = kept.take_if(|it| Some(it.source.as_ptr()) != source || it.own != own.len()) {
                gpu.free_buffer(stale.buffer);
            }
            let Some(Joined { batch, crowd, .. }) = joined else { continue };
            let resident = kept.get_or_insert_with(|| {
                let members = crowd.instances(|lead| ([RowIndex::CYCLING, RowIndex(slot as u32)], lead));
                let all: Vec<Instance> = own.iter().copied().chain(members).collect();
                let buffer = gpu.buffer_with(BufferKind::Stream, &all);
                Resident { source: Arc::downgrade(crowd), own: own.len(), batch: *batch, buffer }
            });
            resident.batch = *batch;
            if !own.is_empty() {
                gpu.device.write_buffer(resident.buffer.id, bytemuck::cast_slice(own));
            }
        }
    }

    /// Where the instances of a batch with a crowd are, and how many.
    pub fn of_batch(&self, batch: usize) -> Option<(Input, u32)> {
        let buffer = &self.0.iter().flatten().find(|it| it.batch == batch)?.buffer;
        Some((Input { buffer: buffer.id, offset: 0 }, (buffer.bytes / size_of::<Instance>()) as u32))
    }
}
