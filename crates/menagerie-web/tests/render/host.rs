//! A host's geometry and ours share one encoder and one depth buffer, and hide each other.

use std::sync::Arc;

use glam::camera::rh::proj::directx;
use glam::{Affine3A, Mat4, Vec3};
use monster_render::{Camera, DrawList, HostTarget, Instance, Material, Mesh, Owner, Renderer, RowIndex, Vertex};
use wasm_bindgen_test::wasm_bindgen_test;
use wgpu::{LoadOp, Operations, StoreOp, TextureFormat, TextureView};

use crate::BACKENDS;
use crate::offscreen::{Offscreen, SIDE};

const DEPTH_FORMAT: TextureFormat = TextureFormat::Depth32Float;
const HOST_BACKGROUND: [u8; 3] = [0, 0, 255];
const HOST_WALL: [u8; 3] = [0, 255, 0];
const OURS: [u8; 3] = [200, 100, 50];

/// The host's wall fills the lower half of the view. It slopes from a depth of 0 at the left to 1 at the right.
const HOST_SHADER: &str = "
    @vertex fn vertex(@builtin(vertex_index) corner: u32) -> @builtin(position) vec4f {
        let x = f32(corner & 1u);
        return vec4f(x * 2.0 - 1.0, -f32(corner >> 1u), x, 1.0);
    }
    @fragment fn fragment() -> @location(0) vec4f { return vec4f(0.0, 1.0, 0.0, 1.0); }
";

/// Our square fills the middle half of the view, at a depth of 0.5.
fn our_square() -> DrawList {
    let mut list = DrawList::default();
    let eye = Vec3::Z * 2.0;
    let projection = directx::orthographic(-1.0, 1.0, -1.0, 1.0, 1.0, 3.0);
    list.camera = Camera { eye, view: Mat4::from_translation(-eye), projection };
    list.lighting.background = [90; 3];
    let corners = [[-0.5, -0.5], [0.5, -0.5], [0.5, 0.5], [-0.5, 0.5]];
    let vertices = corners.map(|[x, y]| Vertex::new(Vec3::new(x, y, 0.0), Vec3::Z, Material::default()));
    let [red, green, blue] = OURS;
    let instance = Instance { tint: [red, green, blue, 255], ..Instance::new(Affine3A::IDENTITY, RowIndex::NONE) };
    list.add(&Arc::new(Mesh::plain(vertices.into(), vec![0, 1, 2, 0, 2, 3])), Owner(1), [instance]);
    list
}

struct Host {
    wall: wgpu::RenderPipeline,
    color: TextureView,
    depth: TextureView,
    /// With multisampling, the colour is averaged into this.
    resolved: Option<TextureView>,
}

impl Host {
    fn new(gpu: &Offscreen, format: TextureFormat, samples: u32) -> Self {
        let source = wgpu::ShaderSource::Wgsl(HOST_SHADER.into());
        let module = &gpu.device.create_shader_module(wgpu::ShaderModuleDescriptor { label: None, source });
        let wall = gpu.device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label: None,
            layout: None,
            vertex: wgpu::VertexState {
                module,
                entry_point: None,
                compilation_options: Default::default(),
                buffers: &[],
            },
            primitive: wgpu::PrimitiveState { topology: wgpu::PrimitiveTopology::TriangleStrip, ..Default::default() },
            depth_stencil: Some(wgpu::DepthStencilState {
                format: DEPTH_FORMAT,
                depth_write_enabled: Some(true),
                depth_compare: Some(wgpu::CompareFunction::Less),
                stencil: Default::default(),
                bias: Default::default(),
            }),
            multisample: wgpu::MultisampleState { count: samples, ..Default::default() },
            fragment: Some(wgpu::FragmentState {
                module,
                entry_point: None,
                compilation_options: Default::default(),
                targets: &[Some(format.into())],
            }),
            multiview_mask: None,
            cache: None,
        });
        let view = |format, samples| gpu.texture(format, samples).create_view(&Default::default());
        let resolved = if samples > 1 { Some(view(format, 1)) } else { None };
        Self { wall, color: view(format, samples), depth: view(DEPTH_FORMAT, samples), resolved }
    }

    fn pass(&self, encoder: &mut wgpu::CommandEncoder, clears: bool, draws_wall: bool) {
        let color_load = if clears { LoadOp::Clear(wgpu::Color::BLUE) } else { LoadOp::Load };
        let depth_load = if clears { LoadOp::Clear(1.0) } else { LoadOp::Load };
        let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            color_attachments: &[Some(wgpu::RenderPassColorAttachment {
                view: &self.color,
                depth_slice: None,
                resolve_target: self.resolved.as_ref(),
                ops: Operations { load: color_load, store: StoreOp::Store },
            })],
            depth_stencil_attachment: Some(wgpu::RenderPassDepthStencilAttachment {
                view: &self.depth,
                depth_ops: Some(Operations { load: depth_load, store: StoreOp::Store }),
                stencil_ops: None,
            }),
            ..Default::default()
        });
        if draws_wall {
            pass.set_pipeline(&self.wall);
            pass.draw(0..4, 0..1);
        }
    }
}

async fn check(gpu: &Offscreen, format: TextureFormat, samples: u32, case: &str) {
    let host = Host::new(gpu, format, samples);
    let mut renderer = Renderer::new(gpu.device.clone(), gpu.queue.clone(), format);
    let list = our_square();
    for is_wall_first in [true, false] {
        let mut encoder = gpu.device.create_command_encoder(&Default::default());
        host.pass(&mut encoder, true, is_wall_first);
        renderer.render_into(&list, &mut encoder, HostTarget { color: &host.color, depth: &host.depth });
        host.pass(&mut encoder, false, !is_wall_first);
        gpu.queue.submit([encoder.finish()]);

        let bytes = gpu.read(host.resolved.as_ref().unwrap_or(&host.color).texture()).await;
        let expect = |[x, y]: [u32; 2], expected: [u8; 3], claim: &str| {
            let found = &bytes[((y * SIDE + x) * 4) as usize..][..3];
            let is_near = found.iter().zip(expected).all(|(found, expected)| found.abs_diff(expected) <= 1);
            assert!(is_near, "{claim}, but found {found:?}: {case}, wall first: {is_wall_first}");
        };
        expect([24, 40], HOST_WALL, "the near part of the wall hides our square");
        expect([40, 40], OURS, "our square hides the far part of the wall");
        expect([24, 24], OURS, "our square shows above the wall");
        expect([56, 40], HOST_WALL, "the wall shows beside our square");
        expect([8, 8], HOST_BACKGROUND, "the host's background is kept");
    }
}

#[wasm_bindgen_test]
async fn our_meshes_and_a_hosts_geometry_hide_each_other() {
    for backend in BACKENDS {
        let gpu = Offscreen::new(backend).await;
        for format in [TextureFormat::Rgba8Unorm, TextureFormat::Rgba8UnormSrgb] {
            for samples in [1, 4] {
                check(&gpu, format, samples, &format!("{backend:?}, {format:?}, {samples} samples")).await;
            }
        }
    }
}
