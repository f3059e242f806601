//! A frame: upload, the shadow pass, the main pass.

use wgpu::{BindingResource, StoreOp};

use crate::gpu::{Buffer, Gpu, Image};
use crate::marks::Marks;
use crate::mesh_pass::MeshPass;
use crate::pipelines::Pipelines;
use crate::rows::RowTexture;
use crate::targets::{self, Targets};
use crate::uniforms::Uniforms;
use crate::{DrawList, FrameStats, Resources};

pub struct Renderer {
    gpu: Gpu,
    format: wgpu::TextureFormat,
    pipelines: Pipelines,
    uniforms: Buffer,
    rows: RowTexture,
    frame_group: wgpu::BindGroup,
    shadow_map: Image,
    shadow_group: wgpu::BindGroup,
    targets: Targets,
    meshes: MeshPass,
    marks: Marks,
    stats: FrameStats,
}

impl Renderer {
    /// `format` is the target's, and must not be an sRGB one: the shaders do that encoding.
    pub fn new(device: wgpu::Device, queue: wgpu::Queue, format: wgpu::TextureFormat) -> Self {
        let gpu = Gpu::new(device, queue);
        let pipelines = Pipelines::new(&gpu.device, format);
        let uniforms = gpu.buffer(size_of::<Uniforms>() as u64, wgpu::BufferUsages::UNIFORM);
        let (rows, shadow_map) = (RowTexture::new(&gpu, 1), targets::shadow_map(&gpu));
        let comparison = gpu.device.create_sampler(&wgpu::SamplerDescriptor {
            mag_filter: wgpu::FilterMode::Linear,
            min_filter: wgpu::FilterMode::Linear,
            compare: Some(wgpu::CompareFunction::LessEqual),
            ..Default::default()
        });
        let shadow = [BindingResource::TextureView(&shadow_map.view), BindingResource::Sampler(&comparison)];
        Self {
            frame_group: frame_group(&gpu, &pipelines, &uniforms, &rows),
            shadow_group: gpu.bind(&pipelines.shadow_layout, &shadow),
            targets: Targets::new(&gpu, [1, 1], format),
            meshes: MeshPass::new(&gpu, &pipelines),
            marks: Marks::new(&gpu),
            stats: FrameStats::default(),
            gpu,
            format,
            pipelines,
            uniforms,
            rows,
            shadow_map,
        }
    }

    /// What the last frame submitted.
    pub fn stats(&self) -> &FrameStats {
        &self.stats
    }

    pub fn resources(&self) -> Resources {
        self.gpu.resources()
    }

    /// Draws and submits a frame, and frees the copies of meshes and textures that have been dropped.
    pub fn render(&mut self, list: &DrawList, target: &wgpu::Texture) {
        self.upload(list, [target.width(), target.height()]);
        self.stats.clear();
        let mut encoder = self.gpu.device.create_command_encoder(&Default::default());
        if list.lighting.shadow.is_some() {
            self.shadow_pass(&mut encoder, list);
        }
        self.main_pass(&mut encoder, list, &target.create_view(&Default::default()));
        self.gpu.queue.submit([encoder.finish()]);
    }

    fn upload(&mut self, list: &DrawList, size: [u32; 2]) {
        let gpu = &self.gpu;
        if self.targets.size != size {
            self.targets = Targets::new(gpu, size, self.format);
        }
        if self.rows.upload(gpu, list) {
            self.frame_group = frame_group(gpu, &self.pipelines, &self.uniforms, &self.rows);
        }
        gpu.queue.write_buffer(
            &self.uniforms,
            0,
            bytemuck::bytes_of(&Uniforms::new(list, size, self.rows.frame_start)),
        );
        self.meshes.upload(gpu, &self.pipelines, list);
        self.marks.upload(gpu, list);
    }

    fn shadow_pass(&mut self, encoder: &mut wgpu::CommandEncoder, list: &DrawList) {
        let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            depth_stencil_attachment: Some(targets::cleared_depth(&self.shadow_map, StoreOp::Store)),
            ..Default::default()
        });
        pass.set_pipeline(&self.pipelines.shadow);
        pass.set_bind_group(0, &self.frame_group, &[]);
        self.meshes.draw_shadows(&mut pass, list, &mut self.stats);
    }

    fn main_pass(&mut self, encoder: &mut wgpu::CommandEncoder, list: &DrawList, target: &wgpu::TextureView) {
        let [r, g, b] = list.lighting.background.map(|byte| f64::from(byte) / 255.0);
        let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            color_attachments: &[Some(wgpu::RenderPassColorAttachment {
                view: &self.targets.color.view,
                depth_slice: None,
                resolve_target: Some(target),
                ops: wgpu::Operations {
                    load: wgpu::LoadOp::Clear(wgpu::Color { r, g, b, a: 1.0 }),
                    store: StoreOp::Discard,
                },
            })],
            depth_stencil_attachment: Some(targets::cleared_depth(&self.targets.depth, StoreOp::Discard)),
            ..Default::default()
        });
        pass.set_pipeline(&self.pipelines.lit);
        pass.set_bind_group(0, &self.frame_group, &[]);
        pass.set_bind_group(1, &self.shadow_group, &[]);
        self.meshes.draw_lit(&mut pass, list, &mut self.stats);
        self.meshes.draw_wires(&mut pass, &self.pipelines, list, &mut self.stats);
        self.marks.draw(&mut pass, &self.pipelines, list, &mut self.stats);
    }
}

fn frame_group(gpu: &Gpu, pipelines: &Pipelines, uniforms: &Buffer, rows: &RowTexture) -> wgpu::BindGroup {
    gpu.bind(&pipelines.frame_layout, &[uniforms.as_entire_binding(), BindingResource::TextureView(&rows.image.view)])
}
