//! One frame's worth of things to draw. Clear it and fill it again: it keeps its memory.

use std::ops::Range;
use std::sync::Arc;

use bytemuck::{Pod, Zeroable};
use glam::{Affine3A, Mat4, Vec3};

use crate::crowd::{Joined, RESIDENT_CROWDS};
use crate::mesh::Anchor;
use crate::{Crowd, Cycle, FlatVertex, Glow, Line, Mesh};

/// An affine matrix, as the three texels that the shader reads.
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct Row([[f32; 4]; 3]);

impl Row {
    /// Where the matrix puts the origin.
    pub fn translation(&self) -> Vec3 {
        self.0.map(|row| row[3]).into()
    }

    fn transform(&self, point: Vec3) -> Vec3 {
        self.0.map(|row| glam::Vec4::from(row).dot(point.extend(1.0))).into()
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
pub struct RowIndex(pub(crate) u32);

impl RowIndex {
    /// For a mesh that is not skinned.
    pub const NONE: Self = Self(u32::MAX);
    /// Marks this frame's rows, which lie after the baked ones. The shader has the same constants.
    const THIS_FRAME: u32 = 1 << 31;
    /// Marks a member of a crowd, whose poses the shader finds.
    pub(crate) const CYCLING: Self = Self(u32::MAX - 1);

    /// The index this many matrices further on, such as that of a later baked pose. Not for [`NONE`](Self::NONE).
    pub fn plus(self, matrices: usize) -> Self {
        Self(self.0 + matrices as u32)
    }
}

/// One copy of a batch's mesh, with its own place, pose and tint.
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct Instance {
    /// From the mesh's space, after skinning, to the world.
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

    /// In one pose and with no tint. Give [`RowIndex::NONE`] for a mesh that is not skinned.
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
    /// Its GPU copy is known by this `Arc`, so give the same one each frame.
    pub mesh: Arc<Mesh>,
    /// A range of the list's `instances`.
    pub instances: Range<u32>,
    /// What [`FrameStats`](crate::FrameStats) counts its cost under.
    pub owner: Owner,
    /// It has no effect unless the lighting has a [`Shadow`].
    pub casts_shadow: bool,
    /// Draws the triangles' edges over them, in one more draw call.
    pub wireframe: bool,
}

/// Where a frame is seen from.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Camera {
    /// Its place in the world, which must agree with `view`.
    pub eye: Vec3,
    /// From the world to the camera's space, in which x is right and y is up.
    pub view: Mat4,
    /// With depth from 0 to 1.
    pub projection: Mat4,
}

/// A light, such as a torch, that casts no shadow. It is worked out at each vertex, not each pixel.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct PointLight {
    /// In the world.
    pub position: Vec3,
    /// Linear RGB. Over 1 is brighter still.
    pub color: Vec3,
    /// Metres at which it has faded out. 0 is off.
    pub range: f32,
}

/// The sphere within which the key light casts shadows.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Shadow {
    /// In the world.
    pub center: Vec3,
    /// Metres. The shadow map is stretched over it, so a smaller one gives sharper shadows.
    pub radius: f32,
}

/// Things fade to the background with their distance from a point.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Fog {
    /// The point of the world that distance is measured from. It need not be the eye.
    pub center: Vec3,
    /// Metres from the centre at which fading begins.
    pub start: f32,
    /// No fog unless it is beyond `start`.
    pub end: f32,
}

/// The shader has the same number.
pub const POINT_LIGHTS: usize = 8;

/// Colours are linear, and directions point toward their light.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Lighting {
    /// Toward the main light, which alone casts shadows. Of any length; zero means straight up.
    pub key_direction: Vec3,
    /// The main light's colour and strength. It may pass 1.
    pub key_color: Vec3,
    /// Toward a second light, which picks out edges. Of any length.
    pub rim_direction: Vec3,
    /// Black turns the rim light off.
    pub rim_color: Vec3,
    /// The ambient light on what faces up, which glossy and metal surfaces also mirror.
    pub sky_color: Vec3,
    /// The ambient light on what faces down.
    pub ground_color: Vec3,
    /// Fill them from the first, as [`add`](Self::add) does: any after one that is off are ignored.
    pub points: [PointLight; POINT_LIGHTS],
    /// With `None`, the frame has no shadow pass.
    pub shadow: Option<Shadow>,
    /// The default is no fog.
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

/// All that one frame draws. Clear it and fill it again: it keeps its memory.
#[derive(Clone, Debug, Default)]
pub struct DrawList {
    /// Set it before adding anything that is made to face the eye.
    pub camera: Camera,
    /// The default has no light at all, and a black background.
    pub lighting: Lighting,
    /// Device pixels for each pixel of a line's width.
    pub pixel_ratio: f32,
    /// Opaque sections are drawn first, and then cut out ones, in this order. Blended ones follow, the furthest first.
    pub batches: Vec<Batch>,
    /// Those of every batch. [`add`](Self::add) fills both lists.
    pub instances: Vec<Instance>,
    /// Drawn after the meshes, and added to what is behind them.
    pub glows: Vec<Glow>,
    /// Three for each translucent triangle.
    pub fills: Vec<FlatVertex>,
    /// Drawn last, in order.
    pub lines: Vec<Line>,
    pub(crate) rows: Vec<Row>,
    pub(crate) baked: Vec<Arc<[Row]>>,
    pub(crate) crowds: Vec<Joined>,
}

impl DrawList {
    /// Empties it for the next frame, which voids every [`RowIndex`] that it gave. The camera, the pixel ratio and the
    /// lighting stay, point lights included.
    pub fn clear(&mut self) {
        self.batches.clear();
        self.instances.clear();
        self.glows.clear();
        self.fills.clear();
        self.lines.clear();
        self.rows.clear();
        self.baked.clear();
        self.crowds.clear();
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

    /// [`add`](Self::add), with a crowd in the same draw calls. The crowd stays on the GPU, which samples its poses, so a
    /// frame costs the CPU the same whatever its size. Crowds after the fourth of a frame are sampled on the CPU.
    pub fn add_crowd(
        &mut self,
        mesh: &Arc<Mesh>,
        owner: Owner,
        instances: impl IntoIterator<Item = Instance>,
        (crowd, cycle): (&Arc<Crowd>, Cycle),
    ) -> &mut Batch {
        if self.crowds.len() == RESIDENT_CROWDS {
            return self.add(mesh, owner, instances.into_iter().chain(crowd.sampled(cycle)));
        }
        self.crowds.push(Joined { batch: self.batches.len(), crowd: crowd.clone(), cycle });
        self.add(mesh, owner, instances)
    }

    /// All that the batch with this index draws, with any crowd posed as the GPU poses it.
    pub fn instances_of(&self, batch: usize) -> impl Iterator<Item = Instance> {
        let crowd = self.crowds.iter().filter(move |it| it.batch == batch).flat_map(|it| it.crowd.sampled(it.cycle));
        self.own_instances(batch).iter().copied().chain(crowd)
    }

    /// Where a point of a batch's mesh is in the world, on its first instance. A baked pose counts as none.
    pub(crate) fn place_of(&self, batch: usize, anchor: Anchor) -> Vec3 {
        let Some(instance) = self.own_instances(batch).first() else { return anchor.at };
        let first_row = instance.poses[0].0.checked_sub(RowIndex::THIS_FRAME);
        let joint = first_row.and_then(|first| self.rows.get((first as usize).saturating_add(anchor.joint.into())));
        instance.transform.transform(joint.map_or(anchor.at, |joint| joint.transform(anchor.at)))
    }

    pub(crate) fn own_instances(&self, batch: usize) -> &[Instance] {
        let Range { start, end } = self.batches[batch].instances;
        &self.instances[start as usize..end as usize]
    }

    /// Adds a batch, and returns it so that it can be given a shadow or a wireframe.
    pub fn add(&mut self, mesh: &Arc<Mesh>, owner: Owner, instances: impl IntoIterator<Item = Instance>) -> &mut Batch {
        let start = self.instances.len() as u32;
        self.instances.extend(instances);
        let instances = start..self.instances.len() as u32;
        self.batches.push_mut(Batch { mesh: mesh.clone(), instances, owner, casts_shadow: false, wireframe: false })
    }
}
