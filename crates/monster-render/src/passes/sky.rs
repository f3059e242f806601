//! Draws drifting mist and cloud wherever nothing opaque has been drawn.

use glam::Vec3;

use super::{DrawPass, Frame, output};
use crate::gpu::{Draw, Recipe, Recorder, Variant};
use crate::shared::uniforms;

static SKY: Recipe = Recipe { fragment_entry: "sky_fragment", groups: &[&uniforms::LAYOUT], ..output::TO_PLAIN };

pub struct SkyPass;

impl DrawPass for SkyPass {
    fn draw(&mut self, frame: &Frame<'_>, recorder: &mut Recorder<'_>) {
        if !frame.is_fine() || frame.is_over_host || frame.list.lighting.air.haze == Vec3::ZERO {
            return;
        }
        recorder.draw_into(&frame.scene);
        let variant = Variant { is_fine: true, ..Variant::default() };
        recorder.draw(Draw { variant, groups: &[frame.uniforms], ..Draw::new(&SKY, 3) });
    }
}
