//! Describes the images that a draw call writes to.

use wgpu::{Operations, TextureFormat, TextureView};

/// A colour image, a depth image or both, with what happens to each before and after it is drawn into.
pub struct Attachments<'a> {
    /// Tells one set from another: draws in a row with the same label share one wgpu render pass.
    pub label: &'static str,
    pub color: Option<ColorAttachment<'a>>,
    pub depth: Option<DepthAttachment<'a>>,
}

pub struct ColorAttachment<'a> {
    pub view: &'a TextureView,
    /// The format of the view, which may differ from that of its texture.
    pub format: TextureFormat,
    /// Receives the average of each pixel's samples, if the view is multisampled.
    pub resolve_target: Option<&'a TextureView>,
    pub operations: Operations<wgpu::Color>,
}

pub struct DepthAttachment<'a> {
    pub view: &'a TextureView,
    pub operations: Operations<f32>,
}

/// All that a pipeline must know of the attachments that it draws into.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Formats {
    pub color: Option<TextureFormat>,
    pub depth: Option<TextureFormat>,
    pub samples: u32,
}

impl Attachments<'_> {
    pub(super) fn formats(&self) -> Formats {
        let color_texture = self.color.as_ref().map(|color| color.view.texture());
        let depth_texture = self.depth.as_ref().map(|depth| depth.view.texture());
        Formats {
            color: self.color.as_ref().map(|color| color.format),
            depth: depth_texture.map(wgpu::Texture::format),
            samples: color_texture.or(depth_texture).map_or(1, wgpu::Texture::sample_count),
        }
    }

    pub(super) fn begin<'a>(&self, encoder: &'a mut wgpu::CommandEncoder) -> wgpu::RenderPass<'a> {
        let color = [self.color.as_ref().map(|color| wgpu::RenderPassColorAttachment {
            view: color.view,
            depth_slice: None,
            resolve_target: color.resolve_target,
            ops: color.operations,
        })];
        let depth = self.depth.as_ref().map(|depth| wgpu::RenderPassDepthStencilAttachment {
            view: depth.view,
            depth_ops: Some(depth.operations),
            stencil_ops: None,
        });
        encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            label: Some(self.label),
            color_attachments: if self.color.is_some() { &color } else { &[] },
            depth_stencil_attachment: depth,
            ..Default::default()
        })
    }
}
