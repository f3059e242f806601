//! Uploads the textures of each section once, and binds them together.

use std::collections::BTreeMap;
use std::sync::Arc;

use wgpu::{BindingResource, BindingType, ShaderStages, TextureFormat, TextureSampleType};

use super::copies::{Copies, address};
use super::uploader::Uploader;
use crate::gpu::{Gpu, GroupLayout, Image, texture_binding};
use crate::stats::TextureAddresses;
use crate::{Section, Texture, Wrap};

/// It holds the base colour, normal, roughness and glow textures and their sampler, as `material.wgsl` declares them.
pub static LAYOUT: GroupLayout = GroupLayout {
    label: "material",
    visibility: ShaderStages::FRAGMENT,
    bindings: &[FILTERED, FILTERED, FILTERED, FILTERED, BindingType::Sampler(wgpu::SamplerBindingType::Filtering)],
};

const FILTERED: BindingType = texture_binding(TextureSampleType::Float { filterable: true });

const WHITE: [u8; 4] = [255; 4];
const BLACK: [u8; 4] = [0, 0, 0, 255];
/// A normal that points straight out of the surface.
const FLAT_NORMAL: [u8; 4] = [128, 128, 255, 255];

/// A section's textures, ready to bind.
#[derive(Clone)]
pub struct BoundMaterial {
    pub group: wgpu::BindGroup,
    pub textures: TextureAddresses,
    /// True if it has a normal, a roughness or a glow texture.
    pub has_surface_maps: bool,
}

pub struct Materials {
    /// Every section with no texture shares this.
    plain: BoundMaterial,
    base_colors: TextureSlot,
    normals: TextureSlot,
    roughnesses: TextureSlot,
    glows: TextureSlot,
    samplers: BTreeMap<[Wrap; 2], wgpu::Sampler>,
}

impl Materials {
    pub fn new(gpu: &Gpu) -> Self {
        let base_colors = TextureSlot::new(gpu, TextureFormat::Rgba8UnormSrgb, WHITE);
        let normals = TextureSlot::new(gpu, TextureFormat::Rgba8Unorm, FLAT_NORMAL);
        let roughnesses = TextureSlot::new(gpu, TextureFormat::Rgba8Unorm, WHITE);
        let glows = TextureSlot::new(gpu, TextureFormat::Rgba8UnormSrgb, BLACK);
        let neutral = [&base_colors.neutral, &normals.neutral, &roughnesses.neutral, &glows.neutral];
        let group = bind_images(gpu, neutral, &sampler(gpu, Default::default()));
        let plain = BoundMaterial { group, textures: TextureAddresses::default(), has_surface_maps: false };
        Self { plain, base_colors, normals, roughnesses, glows, samplers: BTreeMap::new() }
    }

    /// Uploads whichever of the section's textures are new. The result is good for as long as the section lives.
    pub fn bind(&mut self, gpu: &Gpu, section: &Section) -> BoundMaterial {
        let Section { texture, normal_texture, roughness_texture, glow_texture, wrap, .. } = section;
        let has_surface_maps = normal_texture.is_some() || roughness_texture.is_some() || glow_texture.is_some();
        if texture.is_none() && !has_surface_maps {
            return self.plain.clone();
        }
        let images = [
            self.base_colors.image(gpu, texture.as_ref()),
            self.normals.image(gpu, normal_texture.as_ref()),
            self.roughnesses.image(gpu, roughness_texture.as_ref()),
            self.glows.image(gpu, glow_texture.as_ref()),
        ];
        BoundMaterial {
            group: bind_images(gpu, images, self.samplers.entry(*wrap).or_insert_with(|| sampler(gpu, *wrap))),
            textures: [texture, normal_texture, roughness_texture, glow_texture]
                .map(|source| source.as_ref().map(address)),
            has_surface_maps,
        }
    }

    /// Frees the copies of textures that have been dropped.
    pub fn free_orphans(&mut self) {
        for slot in [&mut self.base_colors, &mut self.normals, &mut self.roughnesses, &mut self.glows] {
            slot.copies.free_orphans();
        }
    }
}

pub(super) fn sampler(gpu: &Gpu, wrap: [Wrap; 2]) -> wgpu::Sampler {
    let [address_mode_u, address_mode_v] = wrap.map(|wrap| match wrap {
        Wrap::Repeat => wgpu::AddressMode::Repeat,
        Wrap::Mirror => wgpu::AddressMode::MirrorRepeat,
        Wrap::Clamp => wgpu::AddressMode::ClampToEdge,
    });
    gpu.device.create_sampler(&wgpu::SamplerDescriptor {
        address_mode_u,
        address_mode_v,
        mag_filter: wgpu::FilterMode::Linear,
        min_filter: wgpu::FilterMode::Linear,
        mipmap_filter: wgpu::MipmapFilterMode::Linear,
        ..Default::default()
    })
}

fn bind_images(gpu: &Gpu, images: [&Image; 4], sampler: &wgpu::Sampler) -> wgpu::BindGroup {
    let [base_color, normal, roughness, glow] = images.map(Image::as_binding);
    LAYOUT.bind(gpu, &[base_color, normal, roughness, glow, BindingResource::Sampler(sampler)])
}

/// The copies of all textures that play one part in a material.
struct TextureSlot {
    uploader: Uploader,
    copies: Copies<Texture, Image>,
    /// One texel that changes nothing, for a section with no such texture.
    neutral: Image,
}

impl TextureSlot {
    fn new(gpu: &Gpu, format: TextureFormat, neutral_texel: [u8; 4]) -> Self {
        let uploader = Uploader::new(format);
        let neutral = uploader.upload(gpu, &Texture { width: 1, height: 1, pixels: neutral_texel.into() });
        Self { uploader, copies: Copies::new(), neutral }
    }

    fn image(&mut self, gpu: &Gpu, texture: Option<&Arc<Texture>>) -> &Image {
        match texture {
            Some(texture) => self.copies.get_or_upload(texture, || self.uploader.upload(gpu, texture)),
            None => &self.neutral,
        }
    }
}
