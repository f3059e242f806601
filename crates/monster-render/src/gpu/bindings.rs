//! Makes bind groups: the sets of buffers, textures and samplers that a shader reads.

use wgpu::{BindingResource, BindingType, ShaderStages, TextureSampleType};

use super::Gpu;

/// What one `@group` of a shader holds.
#[derive(Debug)]
pub struct GroupLayout {
    pub label: &'static str,
    pub visibility: ShaderStages,
    /// The type of each `@binding`, from 0.
    pub bindings: &'static [BindingType],
}

impl GroupLayout {
    /// Makes a bind group from one resource for each binding.
    pub fn bind(&self, gpu: &Gpu, resources: &[BindingResource<'_>]) -> wgpu::BindGroup {
        let numbered = (0..).zip(resources.iter().cloned());
        let entries: Vec<_> = numbered.map(|(binding, resource)| wgpu::BindGroupEntry { binding, resource }).collect();
        gpu.device.create_bind_group(&wgpu::BindGroupDescriptor {
            label: Some(self.label),
            layout: &self.create(gpu),
            entries: &entries,
        })
    }

    /// Layouts with equal entries are interchangeable, so the result need not be kept.
    pub(super) fn create(&self, gpu: &Gpu) -> wgpu::BindGroupLayout {
        let visibility = self.visibility;
        let entry = |(binding, &ty)| wgpu::BindGroupLayoutEntry { binding, visibility, ty, count: None };
        let entries: Vec<_> = (0..).zip(self.bindings).map(entry).collect();
        let descriptor = wgpu::BindGroupLayoutDescriptor { label: Some(self.label), entries: &entries };
        gpu.device.create_bind_group_layout(&descriptor)
    }
}

/// Gives the type of a two-dimensional texture with one sample.
pub const fn texture_binding(sample_type: TextureSampleType) -> BindingType {
    BindingType::Texture { sample_type, view_dimension: wgpu::TextureViewDimension::D2, multisampled: false }
}
