//! Keeps the instance buffers of resident crowds, which stay on the GPU from frame to frame.

use std::sync::{Arc, Weak};

use crate::crowd::{CrowdInBatch, RESIDENT_CROWDS};
use crate::gpu::{Buffer, Gpu};
use crate::{Crowd, DrawList, Instance};

/// One slot for each of a frame's crowds, in the order in which they were added.
#[derive(Default)]
pub struct ResidentCrowds {
    slots: [Option<Resident>; RESIDENT_CROWDS],
}

struct Resident {
    source: Weak<Crowd>,
    batch: usize,
    own_instances: usize,
    /// Holds the batch's own instances, which are rewritten each frame, and then the crowd, which is not.
    buffer: Buffer,
}

impl ResidentCrowds {
    pub fn upload(&mut self, gpu: &Gpu, list: &DrawList) {
        for (slot, resident) in self.slots.iter_mut().enumerate() {
            let is_drawn = |added: &&CrowdInBatch| !added.crowd.is_empty() && added.batch < list.batches.len();
            let Some(CrowdInBatch { batch, crowd, .. }) = list.crowds.get(slot).filter(is_drawn) else {
                *resident = None;
                continue;
            };
            let own = list.own_instances(*batch);
            match resident {
                Some(kept) if kept.source.as_ptr() == Arc::as_ptr(crowd) && kept.own_instances == own.len() => {
                    kept.batch = *batch;
                    kept.buffer.write(gpu, own);
                }
                _ => {
                    let instances: Vec<Instance> = own.iter().copied().chain(crowd.resident_instances(slot)).collect();
                    *resident = Some(Resident {
                        source: Arc::downgrade(crowd),
                        batch: *batch,
                        own_instances: own.len(),
                        buffer: Buffer::with_contents(gpu, "crowd", wgpu::BufferUsages::VERTEX, &instances),
                    });
                }
            }
        }
    }

    /// Gives all the instances of the batch with this index, if it has a crowd.
    pub fn buffer_of(&self, batch: usize) -> Option<&Buffer> {
        let resident = self.slots.iter().flatten().find(|resident| resident.batch == batch)?;
        Some(&resident.buffer)
    }
}
