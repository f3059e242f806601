//! Uploads a frame's data, and runs the passes over it.

use wgpu::{LoadOp, Operations, StoreOp};

use crate::gpu::{Attachments, ColorAttachment, Gpu, Pipelines, Recorder};
use crate::passes::{self, DrawPass, Frame};
use crate::shared::joints::JointTexture;
use crate::shared::meshes::Meshes;
use crate::shared::targets::{Offscreen, OffscreenShape, ShadowMap};
use crate::shared::uniforms::UniformBuffer;
use crate::{Detail, DrawList, FrameStats, Lighting, Resources};

/// The samples for each pixel, unless a host's depth buffer decides. Every WebGL2 and WebGPU device offers four.
const SAMPLES: u32 = 4;

/// Draws a [`DrawList`] with wgpu. It holds only copies, so it can be dropped and made anew.
pub struct Renderer {
    passes: Vec<Box<dyn DrawPass>>,
    pipelines: Pipelines,
    uniforms: UniformBuffer,
    joints: JointTexture,
    meshes: Meshes,
    shadow_map: ShadowMap,
    /// It is made by the first frame, and again when the target changes its shape.
    offscreen: Option<Offscreen>,
    target_format: wgpu::TextureFormat,
    stats: FrameStats,
    gpu: Gpu,
}

/// The images of a host that draws geometry of its own, for [`Renderer::render_into`]. Both have the same size, and are
/// views of a whole texture with `RENDER_ATTACHMENT` usage.
#[derive(Clone, Copy, Debug)]
pub struct HostTarget<'a> {
    /// The picture is laid over what this holds. Its format is the one that was given to [`Renderer::new`].
    pub color: &'a wgpu::TextureView,
    /// Everything is tested against this, and opaque meshes write to it. It may have any depth format, with 0 nearest
    /// and 1 furthest, as the list's camera projects. Its sample count, 1 or 4, becomes the renderer's.
    pub depth: &'a wgpu::TextureView,
}

impl Renderer {
    /// `format` is that of the targets that it will draw to. A plain one and an sRGB one get the same picture.
    pub fn new(device: wgpu::Device, queue: wgpu::Queue, format: wgpu::TextureFormat) -> Self {
        let gpu = Gpu::new(device, queue);
        Self {
            passes: passes::all(&gpu),
            pipelines: Pipelines::default(),
            uniforms: UniformBuffer::new(&gpu),
            joints: JointTexture::new(&gpu),
            meshes: Meshes::new(&gpu),
            shadow_map: ShadowMap::new(&gpu),
            offscreen: None,
            target_format: format,
            stats: FrameStats::default(),
            gpu,
        }
    }

    /// Says what the last frame drew.
    pub fn stats(&self) -> &FrameStats {
        &self.stats
    }

    /// Says what it holds on the GPU now. A dropped mesh counts until the next frame is rendered.
    pub fn resources(&self) -> Resources {
        self.gpu.resources()
    }

    /// Fills `target` with a frame, with 4x multisampling, and submits it. It also frees the copies of meshes and
    /// textures that have been dropped.
    pub fn render(&mut self, list: &DrawList, target: &wgpu::Texture) {
        let mut encoder = self.gpu.device.create_command_encoder(&Default::default());
        self.record(list, &mut encoder, &target.create_view(&Default::default()), None);
        self.gpu.queue.submit([encoder.finish()]);
    }

    /// Records a frame into the host's encoder, so that the list's meshes and the host's geometry hide each other. It
    /// draws no background, and clears neither of the host's images.
    ///
    /// Glows, lines and blended sections write no depth, so draw your opaque geometry first. Submit the encoder before
    /// this renderer draws again or is dropped, since the next frame overwrites the buffers that this one reads.
    pub fn render_into(&mut self, list: &DrawList, encoder: &mut wgpu::CommandEncoder, target: HostTarget<'_>) {
        self.record(list, encoder, target.color, Some(target.depth));
    }

    fn record(
        &mut self,
        list: &DrawList,
        encoder: &mut wgpu::CommandEncoder,
        target: &wgpu::TextureView,
        host_depth: Option<&wgpu::TextureView>,
    ) {
        let gpu = &self.gpu;
        let shape = OffscreenShape {
            size: [target.texture().width(), target.texture().height()],
            samples: host_depth.map_or(SAMPLES, |depth| depth.texture().sample_count()),
            has_depth: host_depth.is_none(),
            has_bloom: list.detail == Detail::Fine && list.lighting.grade.bloom > 0.0,
        };
        self.offscreen.take_if(|offscreen| offscreen.shape != shape);
        let offscreen = self.offscreen.get_or_insert_with(|| Offscreen::new(gpu, shape));
        self.joints.upload(gpu, list);
        self.uniforms.upload(gpu, list, shape.size, self.joints.frame_start);
        self.meshes.upload(gpu, list, &self.joints);

        let is_over_host = host_depth.is_some();
        let background = if is_over_host { wgpu::Color::TRANSPARENT } else { background_of(&list.lighting) };
        let load = if is_over_host { LoadOp::Load } else { LoadOp::Clear(wgpu::Color::BLACK) };
        let output = ColorAttachment {
            view: target,
            format: self.target_format,
            resolve_target: None,
            operations: Operations { load, store: StoreOp::Store },
        };
        let frame = Frame {
            gpu,
            list,
            meshes: &self.meshes,
            uniforms: &self.uniforms.group,
            joints: &self.joints.group,
            shadow_map: &self.shadow_map,
            scene: offscreen.attachments(background, host_depth),
            picture: &offscreen.picture.group,
            bloom: offscreen.bloom.as_ref(),
            is_over_host,
            output: Attachments { label: "output", color: Some(output), depth: None },
        };
        let mut recorder = Recorder::new(gpu, encoder, &mut self.pipelines, &mut self.stats);
        for pass in &mut self.passes {
            pass.draw(&frame, &mut recorder);
        }
    }
}

/// Gives the colour that a plain frame's fog fades to. `frame.wgsl` mixes in the same share of haze.
fn background_of(lighting: &Lighting) -> wgpu::Color {
    let [r, g, b] = std::array::from_fn(|channel| {
        f64::from(lighting.background[channel]) / 255.0 + f64::from(lighting.air.haze[channel]) * 0.3
    });
    wgpu::Color { r, g, b, a: 1.0 }
}

#[cfg(all(test, not(target_arch = "wasm32")))]
mod tests;
