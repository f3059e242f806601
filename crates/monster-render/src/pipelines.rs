//! The immutable pipelines and their bind group layouts.

use wgpu::{BindingType, PrimitiveTopology, SamplerBindingType, ShaderStages, TextureSampleType, VertexStepMode};

use crate::targets::{DEPTH_FORMAT, SAMPLES, SHADOW_FORMAT};
use crate::{FlatVertex, Glow, Instance, Line, Vertex, shaders};

const INSTANCE_ATTRIBUTES: [wgpu::VertexAttribute; 6] = wgpu::vertex_attr_array![
    7 => Float32x4, 8 => Float32x4, 9 => Float32x4, 10 => Uint32x2, 11 => Float32, 12 => Unorm8x4
];

pub struct Pipelines {
    pub frame_layout: wgpu::BindGroupLayout,
    pub shadow_layout: wgpu::BindGroupLayout,
    pub texture_layout: wgpu::BindGroupLayout,
    pub shadow: wgpu::RenderPipeline,
    pub lit: wgpu::RenderPipeline,
    pub wire: wgpu::RenderPipeline,
    pub glows: wgpu::RenderPipeline,
    pub fills: wgpu::RenderPipeline,
    pub lines: wgpu::RenderPipeline,
}

#[derive(Clone, Copy, PartialEq)]
enum Output {
    ShadowMap,
    Opaque,
    Blended(PrimitiveTopology),
}

struct Recipe<'a> {
    module: &'a wgpu::ShaderModule,
    groups: &'a [Option<&'a wgpu::BindGroupLayout>],
    buffers: &'a [Option<wgpu::VertexBufferLayout<'a>>],
    format: wgpu::TextureFormat,
}

impl Pipelines {
    pub fn new(device: &wgpu::Device, format: wgpu::TextureFormat) -> Self {
        let uniform = BindingType::Buffer {
            ty: wgpu::BufferBindingType::Uniform,
            has_dynamic_offset: false,
            min_binding_size: None,
        };
        let frame_layout = layout(
            device,
            ShaderStages::VERTEX_FRAGMENT,
            [uniform, texture(TextureSampleType::Float { filterable: false })],
        );
        let sampled =
            |kind, sampler| layout(device, ShaderStages::FRAGMENT, [texture(kind), BindingType::Sampler(sampler)]);
        let shadow_layout = sampled(TextureSampleType::Depth, SamplerBindingType::Comparison);
        let texture_layout = sampled(TextureSampleType::Float { filterable: true }, SamplerBindingType::Filtering);

        let [mesh_module, marks_module] = [shaders::MESH, shaders::MARKS].map(|source| {
            device.create_shader_module(wgpu::ShaderModuleDescriptor {
                label: None,
                source: wgpu::ShaderSource::Wgsl(source.into()),
            })
        });
        let groups = [Some(&frame_layout), Some(&shadow_layout), Some(&texture_layout)];
        let skinned = [
            buffer::<Vertex>(VertexStepMode::Vertex, &Vertex::ATTRIBUTES),
            buffer::<Instance>(VertexStepMode::Instance, &INSTANCE_ATTRIBUTES),
        ];
        let mesh = Recipe { module: &mesh_module, groups: &groups[..1], buffers: &skinned, format };
        let mark = |name: &str, buffer| {
            let recipe = Recipe { module: &marks_module, buffers: &[buffer], ..mesh };
            recipe.build(device, name, Output::Blended(PrimitiveTopology::TriangleList))
        };
        Self {
            shadow: mesh.build(device, "shadow", Output::ShadowMap),
            lit: Recipe { groups: &groups, ..mesh }.build(device, "lit", Output::Opaque),
            wire: mesh.build(device, "wire", Output::Blended(PrimitiveTopology::LineList)),
            glows: mark("glow", buffer::<Glow>(VertexStepMode::Instance, &Glow::ATTRIBUTES)),
            fills: mark("fill", buffer::<FlatVertex>(VertexStepMode::Vertex, &FlatVertex::ATTRIBUTES)),
            lines: mark("line", buffer::<Line>(VertexStepMode::Instance, &Line::ATTRIBUTES)),
            frame_layout,
            shadow_layout,
            texture_layout,
        }
    }
}

fn texture(sample_type: TextureSampleType) -> BindingType {
    BindingType::Texture { sample_type, view_dimension: wgpu::TextureViewDimension::D2, multisampled: false }
}

fn layout(device: &wgpu::Device, visibility: ShaderStages, types: [BindingType; 2]) -> wgpu::BindGroupLayout {
    let entries =
        [0, 1].map(|i| wgpu::BindGroupLayoutEntry { binding: i as u32, visibility, ty: types[i], count: None });
    device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor { label: None, entries: &entries })
}

fn buffer<T>(step_mode: VertexStepMode, attributes: &[wgpu::VertexAttribute]) -> Option<wgpu::VertexBufferLayout<'_>> {
    Some(wgpu::VertexBufferLayout { array_stride: size_of::<T>() as u64, step_mode, attributes })
}

impl Recipe<'_> {
    /// The entry points are `NAME_vertex` and `NAME_fragment`.
    fn build(&self, device: &wgpu::Device, name: &str, output: Output) -> wgpu::RenderPipeline {
        let layout = wgpu::PipelineLayoutDescriptor { label: None, bind_group_layouts: self.groups, immediate_size: 0 };
        let (blended, shadow) = (matches!(output, Output::Blended(_)), output == Output::ShadowMap);
        let targets = [Some(wgpu::ColorTargetState {
            format: self.format,
            blend: blended.then_some(wgpu::BlendState::PREMULTIPLIED_ALPHA_BLENDING),
            write_mask: wgpu::ColorWrites::ALL,
        })];
        let [vertex, fragment] = ["vertex", "fragment"].map(|stage| format!("{name}_{stage}"));
        device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label: Some(name),
            layout: Some(&device.create_pipeline_layout(&layout)),
            vertex: wgpu::VertexState {
                module: self.module,
                entry_point: Some(&vertex),
                compilation_options: Default::default(),
                buffers: self.buffers,
            },
            primitive: wgpu::PrimitiveState {
                topology: if let Output::Blended(topology) = output {
                    topology
                } else {
                    PrimitiveTopology::TriangleList
                },
                cull_mode: (!blended).then_some(wgpu::Face::Back),
                ..Default::default()
            },
            depth_stencil: Some(wgpu::DepthStencilState {
                format: if shadow { SHADOW_FORMAT } else { DEPTH_FORMAT },
                depth_write_enabled: Some(!blended),
                depth_compare: Some(wgpu::CompareFunction::LessEqual),
                stencil: Default::default(),
                bias: Default::default(),
            }),
            multisample: wgpu::MultisampleState { count: if shadow { 1 } else { SAMPLES }, ..Default::default() },
            fragment: (!shadow).then(|| wgpu::FragmentState {
                module: self.module,
                entry_point: Some(&fragment),
                compilation_options: Default::default(),
                targets: &targets,
            }),
            multiview_mask: None,
            cache: None,
        })
    }
}
