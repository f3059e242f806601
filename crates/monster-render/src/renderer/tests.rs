//! Tests frames on wgpu's `noop` back end, which checks every call and draws nothing. A refused call panics.

use std::sync::Arc;

use glam::{Affine3A, Vec3};
use wgpu::{TextureFormat, TextureUsages};

use super::*;
use crate::gpu::{Image, ImageDescriptor};
use crate::{
    Alpha, Crowd, Cycle, FlatVertex, Glow, Instance, Line, Material, Member, Mesh, Owner, Paint, Pass, RowIndex,
    Section, Shadow, Sprite, SpriteShape, Texture, Vertex,
};

const FORMAT: TextureFormat = TextureFormat::Rgba8Unorm;

struct Host {
    gpu: Gpu,
    renderer: Renderer,
}

impl Host {
    fn new() -> Self {
        let required_limits = wgpu::Limits::downlevel_webgl2_defaults();
        let (device, queue) = wgpu::Device::noop(&wgpu::DeviceDescriptor { required_limits, ..Default::default() });
        Self { renderer: Renderer::new(device.clone(), queue.clone(), FORMAT), gpu: Gpu::new(device, queue) }
    }

    fn image(&self, side: u32, format: TextureFormat, samples: u32) -> Image {
        let descriptor = ImageDescriptor::new("host", [side; 2], format, TextureUsages::RENDER_ATTACHMENT);
        Image::new(&self.gpu, ImageDescriptor { samples, ..descriptor })
    }

    fn render(&mut self, list: &DrawList, side: u32) {
        let target = self.image(side, FORMAT, 1);
        self.renderer.render(list, target.view.texture());
    }

    /// Names the last frame's draws by their fragment shaders.
    fn draws(&self) -> String {
        let entries = self.renderer.stats.draws.iter().map(|draw| draw.recipe.fragment_entry);
        entries.map(|entry| entry.trim_end_matches("_fragment")).collect::<Vec<_>>().join(" ")
    }
}

fn white_texture() -> Option<Arc<Texture>> {
    Some(Arc::new(Texture { width: 2, height: 2, pixels: vec![255; 16] }))
}

/// Makes a mesh with a section of one textured triangle for each alpha.
fn mesh(alphas: &[Alpha]) -> Mesh {
    let texture = white_texture();
    let vertex = Vertex::new(Vec3::ZERO, Vec3::Y, Material::default());
    let index_count = alphas.len() as u32 * 3;
    let section = |first| Section { indices: first..first + 3, texture: texture.clone(), ..Section::default() };
    Mesh {
        vertices: alphas.iter().flat_map(|&alpha| [vertex.with_alpha(alpha); 3]).collect(),
        indices: (0..index_count).collect(),
        sections: (0..index_count).step_by(3).map(section).collect(),
        ..Mesh::default()
    }
}

fn unposed() -> Instance {
    Instance::new(Affine3A::IDENTITY, RowIndex::NONE)
}

fn list_of(meshes: impl IntoIterator<Item = Mesh>) -> DrawList {
    let mut list = DrawList::default();
    list.lighting.shadow = Some(Shadow { center: Vec3::ZERO, radius: 1.0 });
    for mesh in meshes {
        list.add(&Arc::new(mesh), Owner(1), [unposed()]).casts_shadow = true;
    }
    list
}

fn list_with_everything() -> DrawList {
    let mut list = list_of([mesh(&[Alpha::Opaque, Alpha::Cutout(0.5), Alpha::Blend(0.5)]), mesh(&[Alpha::Opaque])]);
    let paint = Paint::new([255; 3], 1.0);
    list.batches[0].wireframe = true;
    list.lines.push(Line { from: Vec3::ZERO, to: Vec3::X, width: 1.0, paint });
    list.fills.extend([FlatVertex { position: Vec3::ZERO, paint }; 3]);
    list.glows.push(Glow { center: Vec3::ZERO, radius: 1.0, color: Vec3::ONE });
    list
}

#[test]
fn a_solid_mesh_takes_a_draw_for_each_section_and_one_for_its_shadow() {
    let mut host = Host::new();
    host.render(&list_of([mesh(&[Alpha::Opaque, Alpha::Opaque, Alpha::Opaque])]), 8);
    let draw_calls = |pass| host.renderer.stats().cost(Some(pass), None).draw_calls;
    assert_eq!([Pass::Shadow, Pass::Main].map(draw_calls), [1, 3]);
}

#[test]
fn the_passes_draw_in_order() {
    let mut host = Host::new();
    host.render(&list_with_everything(), 8);
    let expected = "shadow cutout_shadow cutout_shadow shadow lit lit cutout blend wire glow fill line copy";
    assert_eq!(host.draws(), expected);
    let costs = Pass::ALL.map(|pass| host.renderer.stats().cost(Some(pass), None));
    assert_eq!(costs.map(|cost| cost.draw_calls), [4, 4, 5]);
    assert_eq!(costs.map(|cost| cost.triangles), [4, 4, 6]);
}

#[test]
fn a_fine_frame_adds_outlines_sky_and_bloom_and_lights_its_scenery_at_each_pixel() {
    let mut host = Host::new();
    let vertices = vec![Vertex::new(Vec3::ZERO, Vec3::Y, Material::default()); 3];
    let figure = Arc::new(Mesh::plain(vertices.clone(), vec![0, 1, 2]));
    let scenery = Arc::new(Mesh::scenery(vertices, vec![0, 1, 2]));
    let one = [Instance::new(Affine3A::IDENTITY, RowIndex::NONE)];
    let mut list = DrawList::default();
    list.lighting.air.haze = Vec3::ONE;
    list.lighting.grade.bloom = 1.0;
    list.add(&figure, Owner(1), one).has_outline = true;
    list.add(&figure, Owner(1), one).is_veiled = true;
    list.add(&scenery, Owner(0), one);
    list.sprites.push(Sprite::new(SpriteShape::Flame, Vec3::ZERO, 1.0, [255; 3], 1.0));
    host.render(&list, 64);
    assert_eq!(host.draws(), "lit plain_scenery veil_depth veil sprite copy");
    list.detail = Detail::Fine;
    host.render(&list, 64);
    assert_eq!(host.draws(), "lit lit outline sky veil_depth veil sprite bright halve halve gather copy");
}

#[test]
fn every_pass_draws_with_a_hosts_depth_buffer_of_any_format_and_sample_count() {
    let mut host = Host::new();
    host.render(&list_with_everything(), 8);
    let expected = host.draws();
    for format in [TextureFormat::Depth16Unorm, TextureFormat::Depth32Float, TextureFormat::Depth24PlusStencil8] {
        for samples in [1, 4] {
            let color = host.image(8, FORMAT, samples);
            let depth = host.image(8, format, samples);
            let mut encoder = host.gpu.device.create_command_encoder(&Default::default());
            let list = list_with_everything();
            host.renderer.render_into(&list, &mut encoder, HostTarget { color: &color.view, depth: &depth.view });
            host.gpu.queue.submit([encoder.finish()]);
            assert_eq!(host.draws(), expected);
        }
    }
}

#[test]
fn what_a_busy_frame_took_is_freed_once_its_sources_are_dropped() {
    let mut host = Host::new();
    host.render(&DrawList::default(), 8);
    let empty = host.renderer.resources();

    let mut mapped = mesh(&[Alpha::Opaque]);
    mapped.sections[0].normal_texture = white_texture();
    mapped.sections[0].roughness_texture = white_texture();
    let mut list = list_of([mapped, mesh(&[Alpha::Opaque, Alpha::Opaque])]);
    list.batches[0].wireframe = true;
    list.instances.resize(5000, unposed());
    list.add_pose(std::iter::repeat_n(Affine3A::IDENTITY, 5000));
    host.render(&list, 64);
    let busy = host.renderer.resources();
    assert_eq!(busy.buffers - empty.buffers, 5);
    assert_eq!(busy.textures - empty.textures, 4);
    assert_eq!(host.renderer.stats().cost(None, None).textures, 4);

    drop(list);
    host.render(&DrawList::default(), 8);
    assert_eq!(host.renderer.resources(), empty);
}

#[test]
fn a_crowd_is_uploaded_once_and_shares_its_batchs_draws() {
    let mut host = Host::new();
    let mesh = Arc::new(mesh(&[Alpha::Opaque]));
    let member = Member { transform: Affine3A::IDENTITY, lead: 0.5, tint: [0; 4] };
    let crowd: Arc<Crowd> = Arc::new([member; 999].into_iter().collect());
    let cycle = Cycle { first: RowIndex(0), poses: 4, matrices: 1, phase: 0.0 };
    let mut instance_buffers = |crowds: usize| {
        let mut list = DrawList::default();
        for _ in 0..crowds {
            list.add_crowd(&mesh, Owner(1), [unposed()], &crowd, cycle);
        }
        host.render(&list, 8);
        let cost = host.renderer.stats().cost(Some(Pass::Main), None);
        assert_eq!(cost.draw_calls as usize, crowds);
        assert_eq!(cost.triangles as usize, crowds * 1000);
        let buffer_of = |batch| host.renderer.meshes.batch(&list, batch).vertex_buffers[1].buffer().clone();
        (0..crowds).map(buffer_of).collect::<Vec<_>>()
    };
    let first = instance_buffers(1);
    assert_eq!(instance_buffers(1), first);
    let six = instance_buffers(6);
    assert_eq!(six[0], first[0]);
    assert_ne!(six[3], six[4]);
    assert_eq!(six[4], six[5], "crowds after the fourth are in the frame's own buffer");
    instance_buffers(0);
    assert_ne!(instance_buffers(1), first, "a crowd that is not drawn is freed");
}

#[test]
fn a_renderer_can_move_between_threads() {
    let mut host = Host::new();
    let host = std::thread::spawn(move || {
        host.render(&DrawList::default(), 8);
        host
    });
    assert!(host.join().unwrap().draws().ends_with("copy"));
}
