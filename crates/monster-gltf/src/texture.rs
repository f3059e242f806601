//! From a file's images to the one texture that each section is drawn with.

use glam::{Vec3, Vec4};
use monster_rig::Image;

use crate::error::invalid;
use crate::{GltfError, Import, limits};

/// Pixel art is enlarged to about this side, so that smooth sampling leaves its squares crisp.
const BLOCKY_SIDE: u32 = 1024;

/// An emissive map. It is folded into the base colour, whose fourth channel then says how much glows.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Glow {
    /// Index into the encoded images.
    pub image: usize,
    /// Multiplies the map's colour, in linear RGB.
    pub factor: Vec3,
    /// The material's colour, which is folded in too.
    pub base_factor: Vec3,
    /// Without a base texture, the map itself holds that place in the list.
    pub has_base: bool,
}

/// What is done to the encoded image of the same index.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Recipe {
    /// The emissive map to fold in, if there is one.
    pub glow: Option<Glow>,
    /// Its wholly clear pixels are given its mean colour, so that holes have no dark fringe.
    pub has_alpha: bool,
    /// It is pixel art, and is enlarged so that its squares stay crisp.
    pub is_blocky: bool,
}

/// Refuses an image by its header, before anything decodes it.
pub fn check_header(bytes: &[u8], place: &str) -> Result<(), GltfError> {
    let size = imagesize::blob_size(bytes).map_err(|_| invalid(place, "it is not a PNG, JPEG or WebP image"))?;
    let (width, height, most) = (size.width, size.height, limits::IMAGE_SIDE);
    match (1..=most).contains(&width) && (1..=most).contains(&height) {
        true => Ok(()),
        false => Err(invalid(place, format!("it is {width} by {height} pixels, and the limit is {most} a side"))),
    }
}

/// The pixel of `image` that lies under one of a picture of another size.
fn under(image: &Image, index: u32, [width, height]: [u32; 2]) -> [u8; 4] {
    let (x, y) = (index % width * image.width / width, index / width * image.height / height);
    image.pixels.as_chunks().0[(y * image.width + x) as usize]
}

impl Recipe {
    fn make(&self, base: &Image, decoded: &[Image]) -> Image {
        let glow = self.glow.and_then(|glow| Some((glow, decoded.get(glow.image)?)));
        let largest = glow.map_or(base, |(_, map)| if map.pixels.len() > base.pixels.len() { map } else { base });
        let times = if self.is_blocky { (BLOCKY_SIDE / largest.width.max(largest.height)).clamp(1, 16) } else { 1 };
        let size @ [width, height] = [largest.width * times, largest.height * times];
        let filler = self.has_alpha.then(|| mean_color(base));
        let pixels = (0..width * height).flat_map(|index| match (under(base, index, size), glow, filler) {
            (pixel, Some((glow, map)), _) => glow.fold(pixel, under(map, index, size)),
            // The colour of a hole is often black, and would show as a fringe.
            ([_, _, _, 0], _, Some([r, g, b])) => [r, g, b, 0],
            (pixel, ..) => pixel,
        });
        Image { width, height, pixels: pixels.collect() }
    }
}

fn mean_color(image: &Image) -> [u8; 3] {
    let pixels = image.pixels.as_chunks::<4>().0.iter().step_by(image.pixels.len() / 65_536 * 2 + 1);
    let sum: Vec4 = pixels.filter(|it| it[3] > 0).map(|it| Vec4::from(it.map(f32::from)).with_w(1.0)).sum();
    (sum.truncate() / sum.w).to_array().map(|it| it as u8)
}

impl Glow {
    /// Squares stand in for sRGB's curve.
    fn fold(&self, base: [u8; 4], map: [u8; 4]) -> [u8; 4] {
        let linear = |pixel: [u8; 4]| Vec4::from(pixel.map(|it| (f32::from(it) / 255.0).powi(2))).truncate();
        let (lit, light) = (if self.has_base { linear(base) } else { Vec3::ONE }, linear(map) * self.factor);
        let glow = light.max_element();
        let color = (lit * self.base_factor * (1.0 - glow) + light).map(f32::sqrt);
        color.extend(1.0 - glow).to_array().map(|it| (it * 255.0).round() as u8)
    }
}

impl Import {
    /// Makes the model's textures from its `encoded_images`, decoded in the same order.
    pub fn set_images(&mut self, decoded: &[Image]) {
        self.model.images = self.recipes.iter().zip(decoded).map(|(it, base)| it.make(base, decoded)).collect();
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
        decoded.collect::<Result<Vec<_>, _>>().map(|decoded| self.set_images(&decoded))
    }
}
