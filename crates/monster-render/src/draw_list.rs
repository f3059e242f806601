//! Defines [`DrawList`], which holds all that one frame draws: batches of instances, joint matrices and marks.

use std::ops::Range;
use std::sync::Arc;

use bytemuck::{Pod, Zeroable};
use glam::{Affine3A, Mat4, Vec3};

use crate::crowd::{CrowdInBatch, RESIDENT_CROWDS};
use crate::mesh::Centroid;
use crate::{Crowd, Cycle, FlatVertex, Glow, Lighting, Line, Mesh, Sprite};

/// An affine matrix, as the three texels that the shader reads.
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct Row([[f32; 4]; 3]);

impl Row {
    /// Says where the matrix puts the origin.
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
    /// The pose of a mesh that is not skinned.
    pub const NONE: Self = Self(u32::MAX);
    /// Marks this frame's rows, which lie after the baked ones. `skin.wgsl` has the same constants.
    const THIS_FRAME: u32 = 1 << 31;
    /// Marks a member of a crowd, whose poses the shader finds.
    pub(crate) const CYCLING: Self = Self(u32::MAX - 1);

    /// Gives the index this many matrices further on, such as that of a later baked pose. Do not call it on
    /// [`NONE`](Self::NONE).
    pub fn plus(self, matrices: usize) -> Self {
        Self(self.0 + matrices as u32)
    }
}

/// How much of an instance can be seen through. Each byte runs from 0, not at all, to 255.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub struct Veil([u8; 4]);

impl Veil {
    /// A veil that hides nothing.
    pub const NONE: Self = Self([0; 4]);

    /// Gives a veil that has burnt away this share of the mesh, from 0 to 1.
    pub fn dissolved(self, share: f32) -> Self {
        self.with(0, share)
    }

    /// Gives a veil through which the whole mesh has faded by this share.
    pub fn faded(self, share: f32) -> Self {
        self.with(1, share)
    }

    /// Gives a veil through which the mesh's translucent materials are clear by this share.
    pub fn ghostly(self, share: f32) -> Self {
        self.with(2, share)
    }

    /// Says whether any of the mesh has burnt away.
    pub fn is_dissolving(self) -> bool {
        self.0[0] > 0
    }

    fn with(mut self, byte: usize, share: f32) -> Self {
        self.0[byte] = (share * 255.0) as u8;
        self
    }
}

/// One copy of a batch's mesh, with its own place, pose and tint.
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct Instance {
    /// Takes the mesh, after skinning, into the world.
    pub transform: Row,
    /// The two poses that the GPU mixes.
    pub poses: [RowIndex; 2],
    /// How far it is from the first pose to the second, from 0 to 1.
    pub blend: f32,
    /// An sRGB colour that is laid over the lit one, and how strongly.
    pub tint: [u8; 4],
    /// It has an effect only in a batch that `is_veiled`.
    pub veil: Veil,
}

impl Instance {
    /// Neighbouring fields share an attribute, as `skin.wgsl` declares.
    pub(crate) const ATTRIBUTES: [wgpu::VertexAttribute; 5] =
        wgpu::vertex_attr_array![4 => Float32x4, 5 => Float32x4, 6 => Float32x4, 7 => Uint32x3, 8 => Uint32x2];

    /// Makes an instance in one pose, with no tint. Give [`RowIndex::NONE`] for a mesh that is not skinned.
    pub fn new(transform: Affine3A, pose: RowIndex) -> Self {
        Self { transform: transform.into(), poses: [pose; 2], blend: 0.0, tint: [0; 4], veil: Veil::NONE }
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
    /// It has no effect unless the lighting has a [`Shadow`](crate::Shadow).
    pub casts_shadow: bool,
    /// Draws the triangles' edges over them, in one more draw call.
    pub wireframe: bool,
    /// In a fine frame, draws a dark line round each solid section that has no texture, in one more draw call for each.
    pub has_outline: bool,
    /// Draws the instances through their [`Veil`]s, after all that is opaque, in one more draw call for each section.
    pub is_veiled: bool,
}

/// How much work the GPU puts into a frame.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Detail {
    /// Point lights, and all the light on scenery, are worked out at vertices. Surfaces have their plain colours.
    #[default]
    Plain,
    /// Point lights are worked out at each pixel. It adds patterns, drifting haze, outlines, softer shadows and bloom.
    Fine,
}

/// Where a frame is seen from.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Camera {
    /// Its place in the world, which must agree with `view`.
    pub eye: Vec3,
    /// Takes the world into the camera's space, in which x is right and y is up.
    pub view: Mat4,
    /// Takes the camera's space into clip space, with depth from 0 at the near plane to 1 at the far one.
    pub projection: Mat4,
}

/// All that one frame draws. Clear it and fill it again: it keeps its memory.
#[derive(Clone, Debug, Default)]
pub struct DrawList {
    /// Set it before adding anything that is made to face the eye.
    pub camera: Camera,
    /// The default has no light at all, and a black background.
    pub lighting: Lighting,
    /// The number of device pixels for each pixel of a line's width.
    pub pixel_ratio: f32,
    /// The default is plain.
    pub detail: Detail,
    /// The time in seconds by which flames, water and mist move. Keep it under an hour or so, for precision.
    pub time: f32,
    /// Opaque sections are drawn first, and then cut out ones, in this order. Blended ones follow, the furthest first.
    pub batches: Vec<Batch>,
    /// The instances of every batch. [`add`](Self::add) fills both lists.
    pub instances: Vec<Instance>,
    /// Sprites are drawn after the meshes, in order.
    pub sprites: Vec<Sprite>,
    /// Glows are drawn after the sprites, and added to what is behind them.
    pub glows: Vec<Glow>,
    /// Each three of these make one translucent triangle.
    pub fills: Vec<FlatVertex>,
    /// Lines are drawn last, in order.
    pub lines: Vec<Line>,
    /// The joint matrices of the poses that last only for this frame.
    pub(crate) rows: Vec<Row>,
    /// The joint matrices that stay on the GPU between frames.
    pub(crate) baked: Vec<Arc<[Row]>>,
    pub(crate) crowds: Vec<CrowdInBatch>,
}

impl DrawList {
    /// Empties it for the next frame, which voids every [`RowIndex`] that it gave. The camera, the pixel ratio, the detail,
    /// the time and the lighting stay, point lights included.
    pub fn clear(&mut self) {
        self.batches.clear();
        self.instances.clear();
        self.sprites.clear();
        self.glows.clear();
        self.fills.clear();
        self.lines.clear();
        self.rows.clear();
        self.baked.clear();
        self.crowds.clear();
    }

    /// Adds a batch, and returns it so that it can be given a shadow or a wireframe.
    pub fn add(&mut self, mesh: &Arc<Mesh>, owner: Owner, instances: impl IntoIterator<Item = Instance>) -> &mut Batch {
        let start = self.instances.len() as u32;
        self.instances.extend(instances);
        let instances = start..self.instances.len() as u32;
        self.batches.push_mut(Batch {
            mesh: mesh.clone(),
            instances,
            owner,
            casts_shadow: false,
            wireframe: false,
            has_outline: false,
            is_veiled: false,
        })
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

    /// Adds a batch with a crowd in the same draw calls. The crowd stays on the GPU, which samples its poses, so a
    /// frame costs the CPU the same whatever its size. Crowds after the fourth of a frame are sampled on the CPU.
    pub fn add_crowd(
        &mut self,
        mesh: &Arc<Mesh>,
        owner: Owner,
        instances: impl IntoIterator<Item = Instance>,
        crowd: &Arc<Crowd>,
        cycle: Cycle,
    ) -> &mut Batch {
        if self.crowds.len() == RESIDENT_CROWDS {
            return self.add(mesh, owner, instances.into_iter().chain(crowd.sampled(cycle)));
        }
        self.crowds.push(CrowdInBatch { batch: self.batches.len(), crowd: crowd.clone(), cycle });
        self.add(mesh, owner, instances)
    }

    /// Yields all that the batch with this index draws, with any crowd posed as the GPU poses it.
    pub fn instances_of(&self, batch: usize) -> impl Iterator<Item = Instance> {
        let members = self.crowd_of(batch).into_iter().flat_map(|added| added.crowd.sampled(added.cycle));
        self.own_instances(batch).iter().copied().chain(members)
    }

    /// Yields the index of each batch that has both triangles and instances.
    pub(crate) fn drawn_batches(&self) -> impl Iterator<Item = usize> {
        (0..self.batches.len()).filter(|&index| {
            let batch = &self.batches[index];
            let has_crowd = self.crowd_of(index).is_some_and(|added| !added.crowd.is_empty());
            !batch.mesh.indices.is_empty() && (has_crowd || !batch.instances.is_empty())
        })
    }

    /// Finds where a section's centroid is on the first instance of a batch. A baked pose counts as no pose.
    pub(crate) fn world_position(&self, batch: usize, centroid: Centroid) -> Vec3 {
        let Some(instance) = self.own_instances(batch).first() else { return centroid.position };
        let first_row = instance.poses[0].0.checked_sub(RowIndex::THIS_FRAME);
        let joint = first_row.and_then(|first| self.rows.get((first as usize).saturating_add(centroid.joint.into())));
        let posed = joint.map_or(centroid.position, |joint| joint.transform(centroid.position));
        instance.transform.transform(posed)
    }

    /// Gives a batch's instances, without its crowd.
    pub(crate) fn own_instances(&self, batch: usize) -> &[Instance] {
        let Range { start, end } = self.batches[batch].instances;
        &self.instances[start as usize..end as usize]
    }

    fn crowd_of(&self, batch: usize) -> Option<&CrowdInBatch> {
        self.crowds.iter().find(|added| added.batch == batch)
    }
}
