//! Turns a file's decoded images into the one texture that each section is drawn with.

use glam::{Vec3, Vec4};
use monster_rig::Image;

use crate::error::invalid;
use crate::{GltfError, Import, limits};

/// Pixel art is enlarged to about this side, so that smooth sampling leaves its squares crisp.
const BLOCKY_SIDE: u32 = 1024;

/// An emissive map. It is folded into the base colour, whose fourth channel then says how much glows.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Glow {
    /// The map's index among the import's encoded images.
    pub image: usize,
    /// This multiplies the map's colour, in linear RGB.
    pub factor: Vec3,
    /// The material's colour, which is folded in too.
    pub base_factor: Vec3,
    /// False if the material has no base colour texture. The map then stands in for it among the encoded images.
    pub has_base: bool,
}

/// What is done to the encoded image of the same index.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Recipe {
    /// The emissive map to fold in, if there is one.
    pub glow: Option<Glow>,
    /// If true, its wholly clear pixels are given its mean colour, so that holes have no dark fringe.
    pub has_alpha: bool,
    /// If true, it is pixel art, and is enlarged so that its squares stay crisp.
    pub is_blocky: bool,
}

/// Refuses an image by its header, before anything decodes it.
pub fn check_header(bytes: &[u8], place: &str) -> Result<(), GltfError> {
    let size = imagesize::blob_size(bytes).map_err(|_| invalid(place, "it is not a PNG, JPEG or WebP image"))?;
    let imagesize::ImageSize { width, height } = size;
    let most = limits::IMAGE_SIDE;
    if !(1..=most).contains(&width) || !(1..=most).contains(&height) {
        return Err(invalid(place, format!("it is {width} by {height} pixels, and the limit is {most} a side")));
    }
    Ok(())
}

/// Returns the pixel at `index` of an image, as if it were stretched to another width and height.
fn stretched_pixel(image: &Image, index: u32, [width, height]: [u32; 2]) -> [u8; 4] {
    let x = index % width * image.width / width;
    let y = index / width * image.height / height;
    let (pixels, _) = image.pixels.as_chunks();
    pixels[(y * image.width + x) as usize]
}

impl Recipe {
    /// Makes a texture from its `base` image. An emissive map is looked up among all the `decoded` images.
    fn make(&self, base: &Image, decoded: &[Image]) -> Image {
        let glow = self.glow.and_then(|glow| Some((glow, decoded.get(glow.image)?)));
        let largest = match glow {
            Some((_, map)) if map.pixels.len() > base.pixels.len() => map,
            _ => base,
        };
        let zoom = if self.is_blocky { (BLOCKY_SIDE / largest.width.max(largest.height)).clamp(1, 16) } else { 1 };
        let width = largest.width * zoom;
        let height = largest.height * zoom;
        let hole_color = self.has_alpha.then(|| mean_color(base));
        let pixel_at = |index: u32| {
            let pixel = stretched_pixel(base, index, [width, height]);
            if let Some((glow, map)) = glow {
                return glow.fold(pixel, stretched_pixel(map, index, [width, height]));
            }
            match (pixel, hole_color) {
                // The colour of a hole is often black, and would show as a fringe.
                ([_, _, _, 0], Some([red, green, blue])) => [red, green, blue, 0],
                _ => pixel,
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

impl Glow {
    /// Combines a pixel of the base texture with one of the map. The result's alpha is 0 where it glows fully.
    fn fold(&self, base: [u8; 4], map: [u8; 4]) -> [u8; 4] {
        // Squares and square roots stand in for sRGB's curve.
        let to_linear =
            |pixel: [u8; 4]| Vec4::from(pixel.map(|channel| (f32::from(channel) / 255.0).powi(2))).truncate();
        let painted = if self.has_base { to_linear(base) } else { Vec3::ONE };
        let light = to_linear(map) * self.factor;
        let glow = light.max_element();
        let color = (painted * self.base_factor * (1.0 - glow) + light).map(f32::sqrt);
        color.extend(1.0 - glow).to_array().map(|channel| (channel * 255.0).round() as u8)
    }
}

impl Import {
    /// Makes the model's textures from its `encoded_images`, decoded in the same order.
    pub fn set_images(&mut self, decoded: &[Image]) {
        self.model.images = self.recipes.iter().zip(decoded).map(|(recipe, base)| recipe.make(base, decoded)).collect();
    }

    /// Decodes the images, and makes the model's textures from them.
    #[cfg(feature = "decode")]
    pub fn decode_images(&mut self) -> Result<(), GltfError> {
        let decoded = self.encoded_images.iter().enumerate().map(|(index, bytes)| {
            let fault = |error| GltfError::Unreadable(format!("its texture {} cannot be decoded: {error}", index + 1));
            let whole = image::load_from_memory(bytes).map_err(fault)?.into_rgba8();
            let [width, height] = [whole.width(), whole.height()].map(|side| side.clamp(1, limits::TEXTURE_SIDE));
            Ok(Image { width, height, pixels: image::imageops::thumbnail(&whole, width, height).into_raw() })
        });
        let decoded = decoded.collect::<Result<Vec<_>, _>>()?;
        self.set_images(&decoded);
        Ok(())
    }
}
