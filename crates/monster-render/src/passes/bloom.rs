//! Picks out the brightest parts of the picture, and blurs them in ever smaller copies.

use super::{DrawPass, Frame, output};
use crate::gpu::{Draw, Recipe, Recorder, Writes};

static BRIGHT: Recipe = Recipe { fragment_entry: "bright_fragment", writes: Writes::Opaque, ..output::TO_PLAIN };
static HALVE: Recipe = Recipe { fragment_entry: "halve_fragment", ..BRIGHT };
static GATHER: Recipe = Recipe { fragment_entry: "gather_fragment", ..BRIGHT };

pub struct BloomPass;

impl DrawPass for BloomPass {
    fn draw(&mut self, frame: &Frame<'_>, recorder: &mut Recorder<'_>) {
        let Some(levels) = frame.bloom else { return };
        let steps = [
            (&BRIGHT, [frame.picture; 2], &levels.quarter),
            (&HALVE, [&levels.quarter.group; 2], &levels.eighth),
            (&HALVE, [&levels.eighth.group; 2], &levels.sixteenth),
            (&GATHER, [&levels.sixteenth.group, &levels.eighth.group], &levels.gathered),
        ];
        for (recipe, [source, other], target) in steps {
            recorder.draw_into(&target.attachments());
            recorder.draw(Draw { groups: &[frame.uniforms, source, other], ..Draw::new(recipe, 3) });
        }
    }
}
