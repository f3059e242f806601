//! Draws the lit sections that can be seen through, the furthest first.

use super::{DrawPass, Frame, opaque};
use crate::gpu::{Recipe, Recorder, Writes};

static BLENDED: Recipe = Recipe { fragment_entry: "blend_fragment", writes: Writes::Blended, ..opaque::SOLID };

#[derive(Default)]
pub struct BlendedPass {
    /// It is kept between frames only for its memory.
    queue: Vec<QueuedSection>,
}

struct QueuedSection {
    batch: usize,
    section: usize,
    /// How far its centroid is from the eye, in metres.
    distance: f32,
}

impl DrawPass for BlendedPass {
    fn draw(&mut self, frame: &Frame<'_>, recorder: &mut Recorder<'_>) {
        self.fill_queue(frame);
        recorder.draw_into(&frame.scene);
        for queued in &self.queue {
            let batch = frame.meshes.batch(frame.list, queued.batch);
            frame.draw_lit(recorder, &BLENDED, &batch, &batch.mesh.sections[queued.section]);
        }
    }
}

impl BlendedPass {
    fn fill_queue(&mut self, frame: &Frame<'_>) {
        self.queue.clear();
        for batch in frame.batches() {
            for (index, section) in batch.mesh.sections.iter().enumerate() {
                if let Some(centroid) = section.centroid {
                    let distance = frame.list.world_position(batch.index, centroid).distance(frame.list.camera.eye);
                    self.queue.push(QueuedSection { batch: batch.index, section: index, distance });
                }
            }
        }
        // A stable sort would allocate, so ties are settled by the list's order here.
        self.queue.sort_unstable_by(|first, second| {
            let furthest_first = second.distance.total_cmp(&first.distance);
            furthest_first.then(first.batch.cmp(&second.batch)).then(first.section.cmp(&second.section))
        });
    }
}
