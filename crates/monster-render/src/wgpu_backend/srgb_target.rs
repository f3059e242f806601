//! The last pass for an sRGB target.
//!
//! The shaders encode sRGB themselves, and blend what they have encoded. So for a target that would encode it again,
//! the frame is drawn to a plain texture and copied across. The picture is the same on either kind of target.

pub struct SrgbTarget {
    pipeline: wgpu::RenderPipeline,
    plain_format: wgpu::TextureFormat,
    /// Of the last target's size.
    plain: Option<Plain>,
}

struct Plain {
    view: wgpu::TextureView,
    group: wgpu::BindGroup,
}

impl SrgbTarget {
    pub fn new(device: &wgpu::Device, format: wgpu::TextureFormat) -> Self {
        let source = wgpu::ShaderSource::Wgsl(include_str!("../shaders/srgb_target.wgsl").into());
        let module = &device.create_shader_module(wgpu::ShaderModuleDescriptor { label: None, source });
        let pipeline = device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label: Some("sRGB target"),
            layout: None,
            vertex: wgpu::VertexState {
                module,
                entry_point: None,
                compilation_options: Default::default(),
                buffers: &[],
            },
            primitive: Default::default(),
            depth_stencil: None,
            multisample: Default::default(),
            fragment: Some(wgpu::FragmentState {
                module,
                entry_point: None,
                compilation_options: Default::default(),
                targets: &[Some(format.into())],
            }),
            multiview_mask: None,
            cache: None,
        });
        Self { pipeline, plain_format: format.remove_srgb_suffix(), plain: None }
    }

    /// Has `draw` fill the plain texture, and copies that to `target`.
    pub fn draw(
        &mut self,
        device: &wgpu::Device,
        encoder: &mut wgpu::CommandEncoder,
        target: &wgpu::TextureView,
        draw: impl FnOnce(&mut wgpu::CommandEncoder, &wgpu::TextureView),
    ) {
        let size = target.texture().size();
        let plain = self.plain.take().filter(|plain| plain.view.texture().size() == size);
        let plain = plain.unwrap_or_else(|| self.plain_texture(device, size));
        draw(encoder, &plain.view);
        let attachment = wgpu::RenderPassColorAttachment {
            view: target,
            depth_slice: None,
            resolve_target: None,
            ops: Default::default(),
        };
        let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            color_attachments: &[Some(attachment)],
            ..Default::default()
        });
        pass.set_pipeline(&self.pipeline);
        pass.set_bind_group(0, &plain.group, &[]);
        pass.draw(0..3, 0..1);
        self.plain = Some(plain);
    }

    fn plain_texture(&self, device: &wgpu::Device, size: wgpu::Extent3d) -> Plain {
        let texture = device.create_texture(&wgpu::TextureDescriptor {
            label: None,
            size,
            mip_level_count: 1,
            sample_count: 1,
            dimension: wgpu::TextureDimension::D2,
            format: self.plain_format,
            usage: wgpu::TextureUsages::RENDER_ATTACHMENT | wgpu::TextureUsages::TEXTURE_BINDING,
            view_formats: &[],
            texture_binding_view_dimension: None,
        });
        let view = texture.create_view(&Default::default());
        let group = device.create_bind_group(&wgpu::BindGroupDescriptor {
            label: None,
            layout: &self.pipeline.get_bind_group_layout(0),
            entries: &[wgpu::BindGroupEntry { binding: 0, resource: wgpu::BindingResource::TextureView(&view) }],
        });
        Plain { view, group }
    }
}
