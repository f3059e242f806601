//! Grades the finished picture and lays it over the host's target, with one triangle that covers it.

use super::{DrawPass, Frame};
use crate::gpu::{Draw, Recipe, Recorder, Variant, Writes};
use crate::shared::{targets, uniforms};
use crate::{Pass, shaders};

pub static TO_PLAIN: Recipe = Recipe {
    counted_under: Pass::Marks,
    shader: &shaders::OUTPUT,
    vertex_entry: "cover_vertex",
    fragment_entry: "copy_fragment",
    groups: &[&uniforms::LAYOUT, &targets::PICTURE_LAYOUT, &targets::PICTURE_LAYOUT],
    vertex_buffers: &[],
    topology: wgpu::PrimitiveTopology::TriangleList,
    writes: Writes::Blended,
};

/// An sRGB target encodes what it is given. The picture is encoded already, so this decodes it first.
static TO_SRGB: Recipe = Recipe { fragment_entry: "decode_fragment", ..TO_PLAIN };

pub struct OutputPass;

impl DrawPass for OutputPass {
    fn draw(&mut self, frame: &Frame<'_>, recorder: &mut Recorder<'_>) {
        let is_srgb = frame.output.color.as_ref().is_some_and(|color| color.format.has_srgb_suffix());
        let recipe = if is_srgb { &TO_SRGB } else { &TO_PLAIN };
        recorder.draw_into(&frame.output);
        let variant = Variant { is_fine: frame.bloom.is_some(), ..Variant::default() };
        let blurred = frame.bloom.map_or(frame.picture, |levels| &levels.gathered.group);
        recorder.draw(Draw { variant, groups: &[frame.uniforms, frame.picture, blurred], ..Draw::new(recipe, 3) });
    }
}
