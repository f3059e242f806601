//! Draws the figures that are fading, dissolving or ghostly, the furthest first. Only the nearest surface of a figure shows.

use super::{DrawPass, Frame, opaque};
use crate::Pass;
use crate::alpha::Coverage;
use crate::gpu::{Recipe, Recorder, Writes};

static DEPTH: Recipe = Recipe {
    counted_under: Pass::Marks,
    fragment_entry: "veil_depth_fragment",
    writes: Writes::DepthOnly,
    ..opaque::SOLID
};

static COLOR: Recipe = Recipe { fragment_entry: "veil_fragment", writes: Writes::Blended, ..opaque::SOLID };

#[derive(Default)]
pub struct VeiledPass {
    /// The indices of the frame's veiled batches. It is kept between frames only for its memory.
    queue: Vec<usize>,
}

impl DrawPass for VeiledPass {
    fn draw(&mut self, frame: &Frame<'_>, recorder: &mut Recorder<'_>) {
        let list = frame.list;
        let remoteness = |batch: usize| {
            let first = list.own_instances(batch).first();
            first.map_or(0.0, |instance| instance.transform.translation().distance(list.camera.eye))
        };
        self.queue.clear();
        self.queue.extend(list.drawn_batches().filter(|&batch| list.batches[batch].is_veiled));
        self.queue.sort_unstable_by(|&first, &second| remoteness(second).total_cmp(&remoteness(first)));
        recorder.draw_into(&frame.scene);
        for &index in &self.queue {
            let batch = frame.meshes.batch(list, index);
            for recipe in [&DEPTH, &COLOR] {
                for section in batch.mesh.sections.iter().filter(|section| section.coverage != Coverage::Blend) {
                    // Faded scenery is too faint for its far side to matter.
                    if !(section.is_scenery && recipe.writes == Writes::DepthOnly) {
                        frame.draw_lit(recorder, recipe, &batch, section);
                    }
                }
            }
        }
    }
}
