//! Lays the finished picture over the host's target, with one triangle that covers it.

use super::{DrawPass, Frame};
use crate::gpu::{Draw, Recipe, Recorder};
use crate::shared::targets;
use crate::{Pass, shaders};

static TO_PLAIN: Recipe = Recipe {
    counted_under: Pass::Marks,
    shader: &shaders::OUTPUT,
    vertex_entry: "cover_vertex",
    fragment_entry: "copy_fragment",
    groups: &[&targets::PICTURE_LAYOUT],
    vertex_buffers: &[],
    topology: wgpu::PrimitiveTopology::TriangleList,
    is_blended: true,
};

/// An sRGB target encodes what it is given. The picture is encoded already, so this decodes it first.
static TO_SRGB: Recipe = Recipe { fragment_entry: "decode_fragment", ..TO_PLAIN };

pub struct OutputPass;

impl DrawPass for OutputPass {
    fn draw(&mut self, frame: &Frame<'_>, recorder: &mut Recorder<'_>) {
        let is_srgb = frame.output.color.as_ref().is_some_and(|color| color.format.has_srgb_suffix());
        let recipe = if is_srgb { &TO_SRGB } else { &TO_PLAIN };
        recorder.draw_into(&frame.output);
        recorder.draw(Draw { groups: &[frame.picture], ..Draw::new(recipe, 3) });
    }
}
