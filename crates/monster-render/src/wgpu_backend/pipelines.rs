//! Recipes as wgpu's pipelines.

use std::sync::OnceLock;

use wgpu::PrimitiveTopology;

use super::device::WgpuDevice;
use crate::device::{ImageKind, SAMPLES};
use crate::pipelines::{Group, Pipeline, Recipe};
use crate::plan::Draw;
use crate::{Pass, shaders};

/// Each is built when it is first drawn with, since most frames use few of them.
pub struct Pipelines {
    mesh: wgpu::ShaderModule,
    marks: wgpu::ShaderModule,
    /// By [`Pipeline`], and then by [`Draw::both_sides`].
    built: [[OnceLock<wgpu::RenderPipeline>; 2]; Pipeline::ALL.len()],
}

impl Pipelines {
    pub fn new(device: &WgpuDevice) -> Self {
        let [mesh, marks] = [shaders::MESH, shaders::MARKS].map(|source| {
            let source = wgpu::ShaderSource::Wgsl(source.into());
            device.raw.create_shader_module(wgpu::ShaderModuleDescriptor { label: None, source })
        });
        Self { mesh, marks, built: Default::default() }
    }

    pub fn of(&self, device: &WgpuDevice, draw: &Draw) -> &wgpu::RenderPipeline {
        self.built[draw.pipeline as usize][usize::from(draw.both_sides)].get_or_init(|| {
            let recipe = draw.pipeline.recipe();
            // Only marks read nothing but the uniforms.
            let module = if recipe.last_group == Group::Uniforms { &self.marks } else { &self.mesh };
            build(device, module, Recipe { culls_back: recipe.culls_back && !draw.both_sides, ..recipe })
        })
    }
}

fn build(device: &WgpuDevice, module: &wgpu::ShaderModule, recipe: Recipe) -> wgpu::RenderPipeline {
    let groups = device.groups.layouts.each_ref().map(Some);
    let bind_group_layouts = &groups[..=recipe.last_group as usize];
    let layout = wgpu::PipelineLayoutDescriptor { label: None, bind_group_layouts, immediate_size: 0 };
    let buffers: Vec<_> = recipe.layouts.iter().cloned().map(Some).collect();
    let color = [Some(wgpu::ColorTargetState {
        format: device.format(ImageKind::Color),
        blend: recipe.blended.then_some(wgpu::BlendState::PREMULTIPLIED_ALPHA_BLENDING),
        write_mask: wgpu::ColorWrites::ALL,
    })];
    let (targets, depth, samples) = match recipe.pass {
        Pass::Shadow => (&color[..0], ImageKind::ShadowMap, 1),
        Pass::Main | Pass::Marks => (&color[..], ImageKind::Depth, SAMPLES),
    };
    device.raw.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
        label: Some(recipe.fragment),
        layout: Some(&device.raw.create_pipeline_layout(&layout)),
        vertex: wgpu::VertexState {
            module,
            entry_point: Some(recipe.vertex),
            compilation_options: Default::default(),
            buffers: &buffers,
        },
        primitive: wgpu::PrimitiveState {
            topology: if recipe.lines { PrimitiveTopology::LineList } else { PrimitiveTopology::TriangleList },
            cull_mode: recipe.culls_back.then_some(wgpu::Face::Back),
            ..Default::default()
        },
        depth_stencil: Some(wgpu::DepthStencilState {
            format: device.format(depth),
            depth_write_enabled: Some(!recipe.blended),
            depth_compare: Some(wgpu::CompareFunction::LessEqual),
            stencil: Default::default(),
            bias: Default::default(),
        }),
        multisample: wgpu::MultisampleState { count: samples, ..Default::default() },
        fragment: Some(wgpu::FragmentState {
            module,
            entry_point: Some(recipe.fragment),
            compilation_options: Default::default(),
            targets,
        }),
        multiview_mask: None,
        cache: None,
    })
}
