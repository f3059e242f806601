//! The bind group layouts, and the samplers that go with them.

use wgpu::{BindingResource, BindingType, FilterMode, SamplerBindingType, ShaderStages, TextureSampleType};

use crate::device::ImageKind;
use crate::pipelines::Group;

pub struct Groups {
    /// By [`Group`].
    pub layouts: [wgpu::BindGroupLayout; 4],
    repeating: wgpu::Sampler,
    comparing: wgpu::Sampler,
}

impl Groups {
    pub fn new(device: &wgpu::Device) -> Self {
        let uniform = BindingType::Buffer {
            ty: wgpu::BufferBindingType::Uniform,
            has_dynamic_offset: false,
            min_binding_size: None,
        };
        let sampled =
            |kind, sampler| layout(device, ShaderStages::FRAGMENT, &[texture(kind), BindingType::Sampler(sampler)]);
        let linear = wgpu::SamplerDescriptor {
            mag_filter: FilterMode::Linear,
            min_filter: FilterMode::Linear,
            ..Default::default()
        };
        Self {
            layouts: [
                layout(device, ShaderStages::VERTEX_FRAGMENT, &[uniform]),
                layout(device, ShaderStages::VERTEX, &[texture(TextureSampleType::Float { filterable: false })]),
                sampled(TextureSampleType::Float { filterable: true }, SamplerBindingType::Filtering),
                sampled(TextureSampleType::Depth, SamplerBindingType::Comparison),
            ],
            repeating: device.create_sampler(&wgpu::SamplerDescriptor {
                address_mode_u: wgpu::AddressMode::Repeat,
                address_mode_v: wgpu::AddressMode::Repeat,
                mipmap_filter: wgpu::MipmapFilterMode::Linear,
                ..linear
            }),
            comparing: device
                .create_sampler(&wgpu::SamplerDescriptor { compare: Some(wgpu::CompareFunction::LessEqual), ..linear }),
        }
    }

    pub fn for_uniforms(&self, device: &wgpu::Device, buffer: &wgpu::Buffer) -> wgpu::BindGroup {
        self.bind(device, Group::Uniforms, &[buffer.as_entire_binding()])
    }

    /// `None` for an image that no shader reads.
    pub fn for_image(
        &self,
        device: &wgpu::Device,
        kind: ImageKind,
        view: &wgpu::TextureView,
    ) -> Option<wgpu::BindGroup> {
        let view = BindingResource::TextureView(view);
        Some(match kind {
            ImageKind::Rows => self.bind(device, Group::Rows, &[view]),
            ImageKind::Texture => self.bind(device, Group::Texture, &[view, BindingResource::Sampler(&self.repeating)]),
            ImageKind::ShadowMap => {
                self.bind(device, Group::ShadowMap, &[view, BindingResource::Sampler(&self.comparing)])
            }
            ImageKind::Color | ImageKind::Depth | ImageKind::Resolved => return None,
        })
    }

    fn bind(&self, device: &wgpu::Device, group: Group, resources: &[BindingResource<'_>]) -> wgpu::BindGroup {
        let numbered = (0..).zip(resources.iter().cloned());
        let entries: Vec<_> = numbered.map(|(binding, resource)| wgpu::BindGroupEntry { binding, resource }).collect();
        let layout = &self.layouts[group as usize];
        device.create_bind_group(&wgpu::BindGroupDescriptor { label: None, layout, entries: &entries })
    }
}

fn texture(sample_type: TextureSampleType) -> BindingType {
    BindingType::Texture { sample_type, view_dimension: wgpu::TextureViewDimension::D2, multisampled: false }
}

fn layout(device: &wgpu::Device, visibility: ShaderStages, types: &[BindingType]) -> wgpu::BindGroupLayout {
    let entry = |(binding, &ty)| wgpu::BindGroupLayoutEntry { binding, visibility, ty, count: None };
    let entries: Vec<_> = (0..).zip(types).map(entry).collect();
    device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor { label: None, entries: &entries })
}
