//! Turns a file's decoded images into the textures that its sections are drawn with.

use glam::Vec3;
use monster_rig::Image;
use serde::{Deserialize, Serialize};

#[cfg(feature = "decode")]
use crate::GltfError;
use crate::Import;
use crate::limits;

/// Pixel art is enlarged to about this side, so that smooth sampling leaves its squares crisp.
const BLOCKY_SIDE: u32 = 1024;

/// What is done to the encoded image of the same index.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Recipe {
    /// For an emissive map, the linear RGB that multiplies it.
    pub tint: Option<Vec3>,
    /// If true, its wholly clear pixels are given its mean colour, so that holes have no dark fringe.
    pub has_alpha: bool,
    /// If true, it is pixel art, and is enlarged so that its squares stay crisp.
    pub is_blocky: bool,
}

impl Recipe {
    /// Gives the factor by which an image is enlarged, if no side of a texture may pass `most_side`.
    fn zoom(&self, longer_side: u32, most_side: u32) -> u32 {
        if self.is_blocky { (BLOCKY_SIDE.min(most_side) / longer_side).clamp(1, 16) } else { 1 }
    }

    fn make(&self, image: Image, most_side: u32) -> Image {
        if *self == Self::default() {
            return image;
        }
        let zoom = self.zoom(image.width.max(image.height), most_side);
        let width = image.width * zoom;
        let height = image.height * zoom;
        let hole_color = self.has_alpha.then(|| mean_color(&image));
        // This power stands in for sRGB's curve.
        let tint = self.tint.unwrap_or(Vec3::ONE).powf(1.0 / 2.2).extend(1.0).to_array();
        let (pixels, _) = image.pixels.as_chunks::<4>();
        let pixel_at = |index: u32| {
            let pixel = pixels[(index / width / zoom * image.width + index % width / zoom) as usize];
            match (pixel, hole_color) {
                // The colour of a hole is often black, and would show as a fringe.
                ([_, _, _, 0], Some([red, green, blue])) => [red, green, blue, 0],
                _ => std::array::from_fn(|channel| (f32::from(pixel[channel]) * tint[channel]) as u8),
            }
        };
        Image { width, height, pixels: (0..width * height).flat_map(pixel_at).collect() }
    }
}

/// Returns the mean colour of the pixels that are not wholly clear. A large image is only sampled.
fn mean_color(image: &Image) -> [u8; 3] {
    let (pixels, _) = image.pixels.as_chunks::<4>();
    let mut sum = Vec3::ZERO;
    let mut count = 0.0;
    // An odd step keeps the samples from all falling in a few columns.
    for &[red, green, blue, alpha] in pixels.iter().step_by(image.pixels.len() / 65_536 * 2 + 1) {
        if alpha > 0 {
            sum += Vec3::from([red, green, blue].map(f32::from));
            count += 1.0;
        }
    }
    (sum / count).to_array().map(|channel| channel as u8)
}

impl Import {
    /// The most pixels along a side to which its images are to be decoded, so that all of them fit in memory.
    pub fn texture_side(&self) -> u32 {
        let pixels_at = |most_side: u32| -> u64 {
            let each = self.encoded_images.iter().zip(&self.recipes).filter_map(|(bytes, recipe)| {
                let size = imagesize::blob_size(bytes).ok()?;
                let [width, height] = [size.width, size.height].map(|side| (side as u32).clamp(1, most_side));
                Some(u64::from(width * height * recipe.zoom(width.max(height), most_side).pow(2)))
            });
            each.sum()
        };
        let mut side = limits::TEXTURE_SIDE;
        while side > 1 && pixels_at(side) > limits::TEXTURE_PIXELS {
            side /= 2;
        }
        side
    }

    /// Makes the model's textures from its `encoded_images`, decoded in the same order.
    pub fn set_images(&mut self, decoded: &[Image]) {
        self.take_images(decoded.to_vec());
    }

    /// Like [`set_images`](Self::set_images), without copying them.
    pub fn take_images(&mut self, decoded: Vec<Image>) {
        let side = self.texture_side();
        self.model.images = self.recipes.iter().zip(decoded).map(|(recipe, image)| recipe.make(image, side)).collect();
    }

    /// Decodes the images, and makes the model's textures from them.
    #[cfg(feature = "decode")]
    pub fn decode_images(&mut self) -> Result<(), GltfError> {
        let most_side = self.texture_side();
        let decoded = self.encoded_images.iter().enumerate().map(|(index, bytes)| {
            let fault = |error| GltfError::Unreadable(format!("its texture {} cannot be decoded: {error}", index + 1));
            let mut image = image::load_from_memory(bytes).map_err(fault)?;
            let [width, height] = [image.width(), image.height()].map(|side| side.clamp(1, most_side));
            if [width, height] != [image.width(), image.height()] {
                image = image.thumbnail_exact(width, height);
            }
            Ok(Image { width, height, pixels: image.into_rgba8().into_raw() })
        });
        let decoded = decoded.collect::<Result<Vec<_>, _>>()?;
        self.take_images(decoded);
        Ok(())
    }

    /// Warns if its textures have too many pixels between them to be kept at their size.
    pub(crate) fn warn_of_shrinking(&mut self) {
        let side = self.texture_side();
        if side < limits::TEXTURE_SIDE {
            let most = limits::TEXTURE_PIXELS >> 20;
            self.warn(&format!(
                "Its textures have over {most} million pixels in all, so each is shown at {side} a side or less."
            ));
        }
    }
}
