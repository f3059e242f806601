//! Uploads the camera and lighting of a frame, laid out as `Frame` in `frame.wgsl`, which explains each field.

use bytemuck::{Pod, Zeroable};
use glam::camera::rh::{proj::directx, view};
use glam::{Mat4, Vec3, Vec4};

use super::targets::SHADOW_MAP_SIZE;
use super::uploader::Uploader;
use super::{materials, noise};
use crate::crowd::RESIDENT_CROWDS;
use crate::gpu::{Buffer, Gpu, GroupLayout, Image, texture_binding};
use crate::{DrawList, POINT_LIGHTS, Shadow};

pub static LAYOUT: GroupLayout = GroupLayout {
    label: "uniforms",
    visibility: wgpu::ShaderStages::VERTEX_FRAGMENT,
    bindings: &[
        wgpu::BindingType::Buffer {
            ty: wgpu::BufferBindingType::Uniform,
            has_dynamic_offset: false,
            min_binding_size: None,
        },
        texture_binding(wgpu::TextureSampleType::Float { filterable: true }),
        wgpu::BindingType::Sampler(wgpu::SamplerBindingType::Filtering),
    ],
};

/// The width of a near figure's outline, in CSS pixels.
const OUTLINE_WIDTH: f32 = 1.5;

pub struct UniformBuffer {
    pub group: wgpu::BindGroup,
    buffer: Buffer,
    /// The group reads it, and dropping it would destroy it.
    _noise: Image,
}

impl UniformBuffer {
    pub fn new(gpu: &Gpu) -> Self {
        let buffer = Buffer::new(gpu, LAYOUT.label, wgpu::BufferUsages::UNIFORM, size_of::<Uniforms>());
        let noise = Uploader::new(wgpu::TextureFormat::Rgba8Unorm).upload(gpu, &noise::texture());
        let sampler = materials::sampler(gpu, Default::default());
        let resources = [buffer.raw.as_entire_binding(), noise.as_binding(), wgpu::BindingResource::Sampler(&sampler)];
        Self { group: LAYOUT.bind(gpu, &resources), buffer, _noise: noise }
    }

    /// `size` is the target's, in pixels. `frame_start` is the index of this frame's first joint matrix.
    pub fn upload(&self, gpu: &Gpu, list: &DrawList, size: [u32; 2], frame_start: usize) {
        self.buffer.write(gpu, &[Uniforms::new(list, size, frame_start)]);
    }
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Uniforms {
    view_projection: Mat4,
    light_projection: Mat4,
    unprojection: Mat4,
    eye: Vec4,
    camera_right: Vec4,
    camera_up: Vec4,
    viewport: Vec4,
    key_direction: Vec4,
    key_color: Vec4,
    rim_direction: Vec4,
    rim_color: Vec4,
    sky_color: Vec4,
    ground_color: Vec4,
    background: Vec4,
    fog: Vec4,
    haze: Vec4,
    moss: Vec4,
    embers: Vec4,
    grade_shadows: Vec4,
    grade_highlights: Vec4,
    amounts: Vec4,
    point_positions: [Vec4; POINT_LIGHTS],
    point_colors: [Vec4; POINT_LIGHTS],
    frame_rows: [u32; 4],
    cycles: [Vec4; RESIDENT_CROWDS],
}

impl Uniforms {
    fn new(list: &DrawList, [width, height]: [u32; 2], frame_start: usize) -> Self {
        let DrawList { camera, lighting: light, .. } = list;
        let toward_key = light.key_direction.normalize_or(Vec3::Y);
        let shadow_texel = light.shadow.map_or(0.0, |shadow| 2.0 * shadow.radius / SHADOW_MAP_SIZE as f32);
        let per_metre = |metres: f32| if metres > 0.0 { 1.0 / metres } else { 0.0 };
        let fog_slope = per_metre(light.fog.end - light.fog.start);
        Self {
            view_projection: camera.projection * camera.view,
            light_projection: light.shadow.map_or(Mat4::IDENTITY, |shadow| light_projection(shadow, toward_key)),
            unprojection: (camera.projection * camera.view).inverse_or_zero(),
            eye: camera.eye.extend(1.0),
            camera_right: camera.view.row(0),
            camera_up: camera.view.row(1),
            viewport: Vec4::new(width as f32, height as f32, list.pixel_ratio.max(0.25), list.time),
            key_direction: toward_key.extend(shadow_texel),
            key_color: light.key_color.extend(0.0),
            rim_direction: light.rim_direction.normalize_or_zero().extend(0.0),
            rim_color: light.rim_color.extend(0.0),
            sky_color: light.sky_color.extend(0.0),
            ground_color: light.ground_color.extend(0.0),
            background: Vec3::from(light.background.map(|byte| f32::from(byte) / 255.0)).extend(fog_slope),
            fog: light.fog.center.extend(light.fog.start),
            haze: light.air.haze.extend(per_metre(light.air.gulf)),
            moss: light.wear.moss_color.extend(light.wear.moss),
            embers: light.wear.embers.extend(light.wear.damp),
            grade_shadows: light.grade.shadows.extend(light.grade.contrast),
            grade_highlights: light.grade.highlights.extend(light.grade.vignette),
            amounts: Vec4::new(light.grade.bloom, OUTLINE_WIDTH * list.pixel_ratio, per_metre(light.air.pool), 0.0),
            point_positions: light.points.map(|point| point.position.extend(point.range)),
            point_colors: light.points.map(|point| point.color.extend(0.0)),
            frame_rows: [frame_start as u32, 0, 0, 0],
            cycles: std::array::from_fn(|slot| list.crowds.get(slot).map_or(Vec4::ZERO, |added| added.cycle.packed())),
        }
    }
}

fn light_projection(Shadow { center, radius }: Shadow, toward_key: Vec3) -> Mat4 {
    let light_view =
        view::look_at_mat4(center + toward_key * radius * 2.0, center, toward_key.any_orthonormal_vector());
    directx::orthographic(-radius, radius, -radius, radius, 0.0, radius * 5.0) * light_view
}
