//! Builds each pipeline when it is first drawn with, since most frames use few of them.

use std::collections::BTreeMap;
use std::ptr;

use wgpu::{PrimitiveTopology, VertexAttribute, VertexBufferLayout, VertexStepMode};

use super::attachments::Formats;
use super::{Gpu, GroupLayout};
use crate::Pass;

/// A WGSL module.
#[derive(Debug)]
pub struct Shader {
    /// No two shaders may share a label, since the compiled module is kept under it.
    pub label: &'static str,
    pub source: &'static str,
}

/// The shaders and state of a pipeline. It is known by its address, so declare each one as a `static`.
///
/// Where there is a depth attachment, a fragment passes if it is no deeper than what is there.
#[derive(Clone, Copy, Debug)]
pub struct Recipe {
    /// The part of the frame's statistics that its draw calls are counted under.
    pub counted_under: Pass,
    pub shader: &'static Shader,
    pub vertex_entry: &'static str,
    pub fragment_entry: &'static str,
    /// The layout of each `@group`, from 0.
    pub groups: &'static [&'static GroupLayout],
    pub vertex_buffers: &'static [VertexBufferLayout<'static>],
    pub topology: PrimitiveTopology,
    pub writes: Writes,
}

/// What a recipe does to its attachments.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Writes {
    /// It replaces the colour and the depth.
    Opaque,
    /// It lays premultiplied colour over what is there, and writes no depth.
    Blended,
    DepthOnly,
}

/// What may differ between two draws with one recipe.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Variant {
    /// The side of the triangles that is left out, if either is.
    pub culled: Option<wgpu::Face>,
    /// Sets `IS_FINE`, in both shaders.
    pub is_fine: bool,
    /// Sets the fragment shader's `HAS_PATTERNS`.
    pub has_patterns: bool,
    /// Sets the fragment shader's `HAS_SURFACE_MAPS`, so that only a section with such textures pays to read them.
    pub has_surface_maps: bool,
    /// Sets the fragment shader's `IS_UNLIT`.
    pub is_unlit: bool,
    /// Sets the vertex shader's `HAS_MORPHS`.
    pub has_morphs: bool,
}

impl Variant {
    /// Gives the side to cull for a mesh that may have both sides.
    pub fn back_unless(has_both_sides: bool) -> Option<wgpu::Face> {
        if has_both_sides { None } else { Some(wgpu::Face::Back) }
    }
}

/// Gives the layout of a buffer of `T`.
pub const fn vertex_layout<T>(step_mode: VertexStepMode, attributes: &[VertexAttribute]) -> VertexBufferLayout<'_> {
    VertexBufferLayout { array_stride: size_of::<T>() as u64, step_mode, attributes }
}

#[derive(Default)]
pub struct Pipelines {
    modules: BTreeMap<&'static str, wgpu::ShaderModule>,
    built: Vec<Built>,
}

struct Built {
    recipe: &'static Recipe,
    variant: Variant,
    formats: Formats,
    pipeline: wgpu::RenderPipeline,
}

impl Pipelines {
    pub(super) fn get(
        &mut self,
        gpu: &Gpu,
        recipe: &'static Recipe,
        variant: Variant,
        formats: Formats,
    ) -> &wgpu::RenderPipeline {
        let fits =
            |built: &Built| ptr::eq(built.recipe, recipe) && built.variant == variant && built.formats == formats;
        if let Some(index) = self.built.iter().position(fits) {
            return &self.built[index].pipeline;
        }
        let module = self.modules.entry(recipe.shader.label).or_insert_with(|| compile(gpu, recipe.shader));
        let pipeline = build(gpu, module, recipe, variant, formats);
        &self.built.push_mut(Built { recipe, variant, formats, pipeline }).pipeline
    }
}

fn compile(gpu: &Gpu, shader: &Shader) -> wgpu::ShaderModule {
    let source = wgpu::ShaderSource::Wgsl(shader.source.into());
    gpu.device.create_shader_module(wgpu::ShaderModuleDescriptor { label: Some(shader.label), source })
}

/// Leaves out the constants that are false, since not every shader declares them.
fn switched_on(constants: &[(&'static str, bool)]) -> Vec<(&'static str, f64)> {
    constants.iter().filter(|&&(_, is_on)| is_on).map(|&(name, _)| (name, 1.0)).collect()
}

fn build(
    gpu: &Gpu,
    module: &wgpu::ShaderModule,
    recipe: &Recipe,
    variant: Variant,
    formats: Formats,
) -> wgpu::RenderPipeline {
    let groups: Vec<_> = recipe.groups.iter().map(|group| group.create(gpu)).collect();
    let layout = gpu.device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
        label: None,
        bind_group_layouts: &groups.iter().map(Some).collect::<Vec<_>>(),
        immediate_size: 0,
    });
    let buffers: Vec<_> = recipe.vertex_buffers.iter().cloned().map(Some).collect();
    let is_blended = recipe.writes == Writes::Blended;
    let blend = if is_blended { Some(wgpu::BlendState::PREMULTIPLIED_ALPHA_BLENDING) } else { None };
    let write_mask =
        if recipe.writes == Writes::DepthOnly { wgpu::ColorWrites::empty() } else { wgpu::ColorWrites::ALL };
    let color_target = |format| Some(wgpu::ColorTargetState { format, blend, write_mask });
    let targets: Vec<_> = formats.color.into_iter().map(color_target).collect();
    let vertex_constants = switched_on(&[("HAS_MORPHS", variant.has_morphs), ("IS_FINE", variant.is_fine)]);
    let fragment_constants = switched_on(&[
        ("HAS_SURFACE_MAPS", variant.has_surface_maps),
        ("HAS_PATTERNS", variant.has_patterns),
        ("IS_UNLIT", variant.is_unlit),
        ("IS_FINE", variant.is_fine),
    ]);
    gpu.device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
        label: Some(recipe.fragment_entry),
        layout: Some(&layout),
        vertex: wgpu::VertexState {
            module,
            entry_point: Some(recipe.vertex_entry),
            compilation_options: wgpu::PipelineCompilationOptions {
                constants: &vertex_constants,
                ..Default::default()
            },
            buffers: &buffers,
        },
        primitive: wgpu::PrimitiveState { topology: recipe.topology, cull_mode: variant.culled, ..Default::default() },
        depth_stencil: formats.depth.map(|format| wgpu::DepthStencilState {
            format,
            depth_write_enabled: Some(!is_blended),
            depth_compare: Some(wgpu::CompareFunction::LessEqual),
            stencil: Default::default(),
            bias: Default::default(),
        }),
        multisample: wgpu::MultisampleState { count: formats.samples, ..Default::default() },
        fragment: Some(wgpu::FragmentState {
            module,
            entry_point: Some(recipe.fragment_entry),
            compilation_options: wgpu::PipelineCompilationOptions {
                constants: &fragment_constants,
                ..Default::default()
            },
            targets: &targets,
        }),
        multiview_mask: None,
        cache: None,
    })
}
