//! Makes the renderer's own images that passes draw into: the shadow map, the offscreen picture, and its bloom.

use wgpu::{
    BindingResource, BindingType, LoadOp, Operations, ShaderStages, StoreOp, TextureFormat, TextureSampleType,
    TextureUsages, TextureView,
};

use crate::gpu::{
    Attachments, ColorAttachment, DepthAttachment, Gpu, GroupLayout, Image, ImageDescriptor, texture_binding,
};

pub static SHADOW_MAP_LAYOUT: GroupLayout = GroupLayout {
    label: "shadow map",
    visibility: ShaderStages::FRAGMENT,
    bindings: &[texture_binding(TextureSampleType::Depth), BindingType::Sampler(wgpu::SamplerBindingType::Comparison)],
};

pub static PICTURE_LAYOUT: GroupLayout = GroupLayout {
    label: "picture",
    visibility: ShaderStages::FRAGMENT,
    bindings: &[
        texture_binding(TextureSampleType::Float { filterable: true }),
        BindingType::Sampler(wgpu::SamplerBindingType::Filtering),
    ],
};

/// The texels along each side of the shadow map. `light.wgsl` has the same constant.
pub const SHADOW_MAP_SIZE: u32 = 1024;

/// The shaders encode sRGB themselves and blend what they have encoded, so this is not an sRGB format.
const PICTURE_FORMAT: TextureFormat = TextureFormat::Rgba8Unorm;

const DRAWN_AND_READ: TextureUsages = TextureUsages::RENDER_ATTACHMENT.union(TextureUsages::TEXTURE_BINDING);

/// The depth of the scene, as the key light sees it.
pub struct ShadowMap {
    pub group: wgpu::BindGroup,
    image: Image,
}

impl ShadowMap {
    pub fn new(gpu: &Gpu) -> Self {
        let size = [SHADOW_MAP_SIZE; 2];
        let image =
            Image::new(gpu, ImageDescriptor::new("shadow map", size, TextureFormat::Depth32Float, DRAWN_AND_READ));
        let sampler = gpu.device.create_sampler(&wgpu::SamplerDescriptor {
            mag_filter: wgpu::FilterMode::Linear,
            min_filter: wgpu::FilterMode::Linear,
            compare: Some(wgpu::CompareFunction::LessEqual),
            ..Default::default()
        });
        Self { group: SHADOW_MAP_LAYOUT.bind(gpu, &[image.as_binding(), BindingResource::Sampler(&sampler)]), image }
    }

    pub fn attachments(&self) -> Attachments<'_> {
        let operations = Operations { load: LoadOp::Clear(1.0), store: StoreOp::Store };
        let depth = DepthAttachment { view: &self.image.view, operations };
        Attachments { label: "shadow map", color: None, depth: Some(depth) }
    }
}

/// A colour image that one pass draws into and a later one reads.
pub struct Picture {
    pub group: wgpu::BindGroup,
    label: &'static str,
    image: Image,
}

impl Picture {
    fn new(gpu: &Gpu, label: &'static str, size: [u32; 2]) -> Self {
        let image = Image::new(gpu, ImageDescriptor::new(label, size, PICTURE_FORMAT, DRAWN_AND_READ));
        let sampler = gpu.device.create_sampler(&wgpu::SamplerDescriptor {
            mag_filter: wgpu::FilterMode::Linear,
            min_filter: wgpu::FilterMode::Linear,
            ..Default::default()
        });
        Self {
            group: PICTURE_LAYOUT.bind(gpu, &[image.as_binding(), BindingResource::Sampler(&sampler)]),
            label,
            image,
        }
    }

    pub fn attachments(&self) -> Attachments<'_> {
        let operations = Operations { load: LoadOp::Clear(wgpu::Color::BLACK), store: StoreOp::Store };
        let color =
            ColorAttachment { view: &self.image.view, format: PICTURE_FORMAT, resolve_target: None, operations };
        Attachments { label: self.label, color: Some(color), depth: None }
    }
}

/// The blurred copies of the picture's brightest parts, named for their share of its width.
pub struct BloomLevels {
    pub quarter: Picture,
    pub eighth: Picture,
    pub sixteenth: Picture,
    /// The sum of the two smallest, which is added to the picture.
    pub gathered: Picture,
}

impl BloomLevels {
    fn new(gpu: &Gpu, size: [u32; 2]) -> Self {
        let level = |label, divisor: u32| Picture::new(gpu, label, size.map(|side| side.div_ceil(divisor)));
        Self {
            quarter: level("bloom quarter", 4),
            eighth: level("bloom eighth", 8),
            sixteenth: level("bloom sixteenth", 16),
            gathered: level("bloom", 4),
        }
    }
}

/// All that decides which images an [`Offscreen`] has.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct OffscreenShape {
    /// The width and height in pixels.
    pub size: [u32; 2],
    pub samples: u32,
    /// False when the host lends its depth buffer.
    pub has_depth: bool,
    pub has_bloom: bool,
}

/// The images that the scene is drawn into, before the last pass copies it to the host's target.
pub struct Offscreen {
    pub shape: OffscreenShape,
    /// The finished picture, which has one sample and premultiplied, sRGB-encoded colour.
    pub picture: Picture,
    pub bloom: Option<BloomLevels>,
    /// With more than one sample, the scene is drawn here and then averaged into the picture.
    multisampled: Option<Image>,
    depth: Option<Image>,
}

impl Offscreen {
    pub fn new(gpu: &Gpu, shape: OffscreenShape) -> Self {
        let OffscreenShape { size, samples, has_depth, has_bloom } = shape;
        let attachment = |label, format| {
            let descriptor = ImageDescriptor::new(label, size, format, TextureUsages::RENDER_ATTACHMENT);
            Image::new(gpu, ImageDescriptor { samples, ..descriptor })
        };
        Self {
            shape,
            picture: Picture::new(gpu, "picture", size),
            bloom: if has_bloom { Some(BloomLevels::new(gpu, size)) } else { None },
            multisampled: if samples > 1 { Some(attachment("scene colour", PICTURE_FORMAT)) } else { None },
            depth: if has_depth { Some(attachment("scene depth", TextureFormat::Depth24Plus)) } else { None },
        }
    }

    /// Gives the scene's attachments. A host's depth buffer keeps what it holds, and the renderer's own is cleared.
    pub fn attachments<'a>(&'a self, background: wgpu::Color, host_depth: Option<&'a TextureView>) -> Attachments<'a> {
        let load = LoadOp::Clear(background);
        let color = match &self.multisampled {
            Some(multisampled) => ColorAttachment {
                view: &multisampled.view,
                format: PICTURE_FORMAT,
                resolve_target: Some(&self.picture.image.view),
                // Discarding the samples spares a phone's GPU from writing them out to memory.
                operations: Operations { load, store: StoreOp::Discard },
            },
            None => ColorAttachment {
                view: &self.picture.image.view,
                format: PICTURE_FORMAT,
                resolve_target: None,
                operations: Operations { load, store: StoreOp::Store },
            },
        };
        let kept = Operations { load: LoadOp::Load, store: StoreOp::Store };
        let cleared = Operations { load: LoadOp::Clear(1.0), store: StoreOp::Discard };
        let depth = match host_depth {
            Some(view) => Some(DepthAttachment { view, operations: kept }),
            None => self.depth.as_ref().map(|depth| DepthAttachment { view: &depth.view, operations: cleared }),
        };
        Attachments { label: "scene", color: Some(color), depth }
    }
}
