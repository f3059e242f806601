//! One frame's worth of things to draw. Clear it and fill it again: it keeps its memory.

use std::ops::Range;
use std::sync::Arc;

use bytemuck::{Pod, Zeroable};
use glam::{Affine3A, Mat4, Vec3};

use crate::{FlatVertex, Glow, Line, Mesh};

/// An affine matrix, as the three texels that the shader reads.
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct Row([[f32; 4]; 3]);

impl Row {
    pub fn translation(&self) -> Vec3 {
        self.0.map(|row| row[3]).into()
    }
}

impl From<Affine3A> for Row {
    fn from(matrix: Affine3A) -> Self {
        let rows = Mat4::from(matrix).transpose();
        Self([rows.x_axis.into(), rows.y_axis.into(), rows.z_axis.into()])
    }
}

/// Where a pose's joint matrices start.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(transparent)]
pub struct RowIndex(u32);

impl RowIndex {
    /// For a mesh that is not skinned.
    pub const NONE: Self = Self(u32::MAX);
    /// Marks this frame's rows, which lie after the baked ones. The shader has the same constants.
    const THIS_FRAME: u32 = 1 << 31;

    pub fn plus(self, matrices: usize) -> Self {
        Self(self.0 + matrices as u32)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct Instance {
    pub transform: Row,
    /// Two poses, mixed on the GPU.
    pub poses: [RowIndex; 2],
    /// 0 is the first pose alone.
    pub blend: f32,
    /// An sRGB colour laid over the lit one, and how strongly.
    pub tint: [u8; 4],
}

impl Instance {
    pub(crate) const ATTRIBUTES: [wgpu::VertexAttribute; 6] = wgpu::vertex_attr_array![
        7 => Float32x4, 8 => Float32x4, 9 => Float32x4, 10 => Uint32x2, 11 => Float32, 12 => Unorm8x4
    ];

    pub fn new(transform: Affine3A, pose: RowIndex) -> Self {
        Self { transform: transform.into(), poses: [pose; 2], blend: 0.0, tint: [0; 4] }
    }
}

/// The caller's label for a batch, by which its cost can be looked up.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Owner(pub u32);

/// Instances of one mesh: a draw call for each of its sections and one for its shadow, however many there are.
/// With a cutout or blended section, the shadow too takes one for each section.
#[derive(Clone, Debug)]
pub struct Batch {
    pub mesh: Arc<Mesh>,
    pub instances: Range<u32>,
    pub owner: Owner,
    pub casts_shadow: bool,
    pub wireframe: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Camera {
    pub eye: Vec3,
    pub view: Mat4,
    /// With depth from 0 to 1.
    pub projection: Mat4,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct PointLight {
    pub position: Vec3,
    pub color: Vec3,
    /// Metres at which it has faded out. 0 is off.
    pub range: f32,
}

/// The sphere within which the key light casts shadows.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Shadow {
    pub center: Vec3,
    pub radius: f32,
}

/// Things fade to the background with their distance from a point.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Fog {
    pub center: Vec3,
    pub start: f32,
    /// No fog unless it is beyond `start`.
    pub end: f32,
}

/// The shader has the same number.
pub const POINT_LIGHTS: usize = 8;

/// Colours are linear, and directions point toward their light.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Lighting {
    pub key_direction: Vec3,
    pub key_color: Vec3,
    pub rim_direction: Vec3,
    pub rim_color: Vec3,
    pub sky_color: Vec3,
    pub ground_color: Vec3,
    pub points: [PointLight; POINT_LIGHTS],
    pub shadow: Option<Shadow>,
    pub fog: Fog,
    /// sRGB, as it appears on screen.
    pub background: [u8; 3],
}

impl Lighting {
    /// Takes the first free place, if there is one.
    pub fn add(&mut self, light: PointLight) {
        self.points.iter_mut().filter(|it| it.range == 0.0).take(1).for_each(|free| *free = light);
    }
}

#[derive(Clone, Debug, Default)]
pub struct DrawList {
    pub camera: Camera,
    pub lighting: Lighting,
    /// Device pixels for each pixel of a line's width.
    pub pixel_ratio: f32,
    pub batches: Vec<Batch>,
    pub instances: Vec<Instance>,
    pub glows: Vec<Glow>,
    /// Three for each translucent triangle.
    pub fills: Vec<FlatVertex>,
    pub lines: Vec<Line>,
    pub(crate) rows: Vec<Row>,
    pub(crate) baked: Vec<Arc<[Row]>>,
}

impl DrawList {
    pub fn clear(&mut self) {
        self.batches.clear();
        self.instances.clear();
        self.glows.clear();
        self.fills.clear();
        self.lines.clear();
        self.rows.clear();
        self.baked.clear();
    }

    /// Adds one pose's joint matrices, for this frame only.
    pub fn add_pose(&mut self, matrices: impl Iterator<Item = Affine3A>) -> RowIndex {
        let first = RowIndex(RowIndex::THIS_FRAME | self.rows.len() as u32);
        self.rows.extend(matrices.map(Row::from));
        first
    }

    /// Adds poses that many instances share. They are uploaded again only when the frame's set of them changes.
    pub fn add_baked(&mut self, rows: &Arc<[Row]>) -> RowIndex {
        let position = self.baked.iter().position(|known| Arc::ptr_eq(known, rows)).unwrap_or_else(|| {
            self.baked.push(rows.clone());
            self.baked.len() - 1
        });
        RowIndex(0).plus(self.baked[..position].iter().map(|rows| rows.len()).sum())
    }

    /// Adds a batch, and returns it so that it can be given a shadow or a wireframe.
    pub fn add(&mut self, mesh: &Arc<Mesh>, owner: Owner, instances: impl IntoIterator<Item = Instance>) -> &mut Batch {
        let start = self.instances.len() as u32;
        self.instances.extend(instances);
        let instances = start..self.instances.len() as u32;
        self.batches.push_mut(Batch { mesh: mesh.clone(), instances, owner, casts_shadow: false, wireframe: false })
    }
}
