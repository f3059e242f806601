//! Carries out a plan with wgpu.

mod device;
mod groups;
mod pipelines;
mod srgb_target;

use wgpu::StoreOp;

use self::device::WgpuDevice;
use self::pipelines::Pipelines;
use self::srgb_target::SrgbTarget;
use crate::device::ImageId;
use crate::pipelines::Group;
use crate::plan::{Draw, Plan};
use crate::planner::Planner;
use crate::{DrawList, FrameStats, Resources};

/// Draws a [`DrawList`] into a wgpu texture, with shadows and 4x multisampling. It holds only copies, so it can be
/// dropped and made anew.
pub struct Renderer {
    planner: Planner,
    pipelines: Pipelines,
    srgb_target: Option<SrgbTarget>,
    device: WgpuDevice,
}

impl Renderer {
    /// `format` is the target's. An sRGB one gets the same picture, for one more pass.
    pub fn new(device: wgpu::Device, queue: wgpu::Queue, format: wgpu::TextureFormat) -> Self {
        let plain_format = format.remove_srgb_suffix();
        let srgb_target = (format != plain_format).then(|| SrgbTarget::new(&device, format));
        let mut device = WgpuDevice::new(device, queue, plain_format);
        Self { planner: Planner::new(&mut device), pipelines: Pipelines::new(&device), srgb_target, device }
    }

    /// What the last frame submitted.
    pub fn stats(&self) -> &FrameStats {
        self.planner.stats()
    }

    /// What it holds on the GPU now. A dropped mesh counts until the next frame is rendered.
    pub fn resources(&self) -> Resources {
        self.planner.resources()
    }

    /// Draws and submits a frame, and frees the copies of meshes and textures that have been dropped.
    pub fn render(&mut self, list: &DrawList, target: &wgpu::Texture) {
        let plan = self.planner.plan(&mut self.device, list, [target.width(), target.height()]);
        let frame = Frame { device: &self.device, pipelines: &self.pipelines, plan };
        let mut encoder = self.device.raw.create_command_encoder(&Default::default());
        frame.shadow_pass(&mut encoder);
        let view = target.create_view(&Default::default());
        match &mut self.srgb_target {
            Some(srgb) => {
                srgb.draw(&self.device.raw, &mut encoder, &view, |encoder, plain| frame.main_pass(encoder, plain))
            }
            None => frame.main_pass(&mut encoder, &view),
        }
        self.device.queue.submit([encoder.finish()]);
    }
}

struct Frame<'a> {
    device: &'a WgpuDevice,
    pipelines: &'a Pipelines,
    plan: Plan<'a>,
}

impl Frame<'_> {
    fn shadow_pass(&self, encoder: &mut wgpu::CommandEncoder) {
        let Some(draws) = self.plan.shadow else { return };
        let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            depth_stencil_attachment: Some(self.cleared_depth(self.plan.shadow_map, StoreOp::Store)),
            ..Default::default()
        });
        self.draw(&mut pass, draws);
    }

    fn main_pass(&self, encoder: &mut wgpu::CommandEncoder, target: &wgpu::TextureView) {
        let [r, g, b] = self.plan.background.map(|byte| f64::from(byte) / 255.0);
        let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            color_attachments: &[Some(wgpu::RenderPassColorAttachment {
                view: &self.device.image(self.plan.color).view,
                depth_slice: None,
                resolve_target: Some(target),
                ops: wgpu::Operations {
                    load: wgpu::LoadOp::Clear(wgpu::Color { r, g, b, a: 1.0 }),
                    store: StoreOp::Discard,
                },
            })],
            depth_stencil_attachment: Some(self.cleared_depth(self.plan.depth, StoreOp::Discard)),
            ..Default::default()
        });
        pass.set_bind_group(Group::ShadowMap as u32, &self.device.image(self.plan.shadow_map).group, &[]);
        self.draw(&mut pass, self.plan.main);
    }

    fn cleared_depth(&self, image: ImageId, store: StoreOp) -> wgpu::RenderPassDepthStencilAttachment<'_> {
        let depth_ops = Some(wgpu::Operations { load: wgpu::LoadOp::Clear(1.0), store });
        wgpu::RenderPassDepthStencilAttachment { view: &self.device.image(image).view, depth_ops, stencil_ops: None }
    }

    fn draw(&self, pass: &mut wgpu::RenderPass<'_>, draws: &[Draw]) {
        let device = self.device;
        pass.set_bind_group(Group::Uniforms as u32, &device.buffer(self.plan.uniforms).group, &[]);
        pass.set_bind_group(Group::Rows as u32, &device.image(self.plan.rows).group, &[]);
        let (mut pipeline, mut texture) = (None, None);
        for draw in draws {
            let wanted = (draw.pipeline, draw.both_sides);
            if pipeline.replace(wanted) != Some(wanted) {
                pass.set_pipeline(self.pipelines.of(device, draw));
            }
            if let Some(wanted) = draw.texture
                && texture.replace(wanted) != Some(wanted)
            {
                pass.set_bind_group(Group::Texture as u32, &device.image(wanted).group, &[]);
            }
            for (slot, input) in (0..).zip(draw.inputs.iter().flatten()) {
                pass.set_vertex_buffer(slot, device.buffer(input.buffer).raw.slice(u64::from(input.offset)..));
            }
            if let Some(indices) = draw.indices {
                pass.set_index_buffer(device.buffer(indices).raw.slice(..), wgpu::IndexFormat::Uint32);
                pass.draw_indexed(draw.elements.clone(), 0, 0..draw.instances);
            } else {
                pass.draw(draw.elements.clone(), 0..draw.instances);
            }
        }
    }
}
