use std::collections::BTreeSet;
use std::sync::Arc;

use glam::{Affine3A, Vec3};

use super::*;
use crate::device::{BufferId, ImageId, ImageShape, Region};
use crate::pipelines::Pipeline::{self, Blend, Cutout, CutoutShadow, Lit, Wire};
use crate::plan::Draw;
use crate::{Alpha, Instance, Material, Mesh, Owner, RowIndex, Section, Shadow, Texture, Vertex};

/// Knows what is alive, and refuses to touch anything else.
#[derive(Default)]
struct Live {
    buffers: BTreeSet<BufferId>,
    images: BTreeSet<ImageId>,
    /// To buffers.
    bytes_written: usize,
}

impl Device for Live {
    fn color_bytes(&self) -> u32 {
        4
    }

    fn needs_resolved_image(&self) -> bool {
        true
    }

    fn create_buffer(&mut self, id: BufferId, _: BufferKind, _: usize) {
        assert!(self.buffers.insert(id));
    }

    fn write_buffer(&mut self, id: BufferId, bytes: &[u8]) {
        assert!(self.buffers.contains(&id));
        self.bytes_written += bytes.len();
    }

    fn free_buffer(&mut self, id: BufferId) {
        assert!(self.buffers.remove(&id));
    }

    fn create_image(&mut self, id: ImageId, _: ImageShape) {
        assert!(self.images.insert(id));
    }

    fn write_image(&mut self, id: ImageId, _: Region, _: &[u8]) {
        assert!(self.images.contains(&id));
    }

    fn free_image(&mut self, id: ImageId) {
        assert!(self.images.remove(&id));
    }
}

/// A batch for each mesh, which has a textured triangle for each of its alphas.
fn list(meshes: &[&[Alpha]]) -> DrawList {
    let mut list = DrawList::default();
    list.lighting.shadow = Some(Shadow { center: Vec3::ZERO, radius: 1.0 });
    let texture = Some(Arc::new(Texture { width: 2, height: 2, pixels: vec![255; 16] }));
    let vertex = Vertex::new(Vec3::ZERO, Vec3::Y, Material::default());
    for alphas in meshes {
        let count = alphas.len() as u32;
        let mesh = Mesh {
            vertices: alphas.iter().flat_map(|&alpha| [vertex.with_alpha(alpha); 3]).collect(),
            indices: (0..count * 3).collect(),
            sections: (0..count).map(|it| Section { indices: it * 3..it * 3 + 3, texture: texture.clone() }).collect(),
        };
        list.add(&Arc::new(mesh), Owner(1), [Instance::new(Affine3A::IDENTITY, RowIndex::NONE)]).casts_shadow = true;
    }
    list
}

/// The shadow pass and the main pass.
fn pipelines(list: &DrawList) -> [Vec<Pipeline>; 2] {
    let mut device = Live::default();
    let mut planner = Planner::new(&mut device);
    let plan = planner.plan(&mut device, list, [8, 8]);
    let of = |draws: &[Draw]| draws.iter().map(|draw| draw.pipeline).collect::<Vec<_>>();
    let passes = [of(plan.shadow.unwrap()), of(plan.main)];
    assert_eq!(planner.stats().cost(None, None).draw_calls as usize, passes.concat().len());
    passes
}

#[test]
fn a_solid_mesh_takes_a_draw_for_each_section_and_one_for_its_shadow() {
    let list = list(&[&[Alpha::Opaque, Alpha::Glow, Alpha::Opaque]]);
    assert_eq!(pipelines(&list), [vec![Pipeline::Shadow], vec![Lit; 3]]);
}

#[test]
fn blended_sections_follow_every_other_mesh() {
    let mut list = list(&[&[Alpha::Blend(0.5), Alpha::Cutout(0.5), Alpha::Opaque], &[Alpha::Opaque]]);
    list.batches[0].wireframe = true;
    let shadows = vec![Pipeline::Shadow, CutoutShadow, CutoutShadow, Pipeline::Shadow];
    assert_eq!(pipelines(&list), [shadows, vec![Lit, Lit, Cutout, Blend, Wire]]);
}

#[test]
fn the_count_of_resources_follows_the_device() {
    let mut device = Live::default();
    let mut planner = Planner::new(&mut device);
    let mut after = |list: DrawList, size| {
        planner.plan(&mut device, &list, size);
        let live = planner.resources();
        assert_eq!([live.buffers as usize, live.textures as usize], [device.buffers.len(), device.images.len()]);
        live
    };
    let empty = after(DrawList::default(), [8, 8]);
    let mut busy = list(&[&[Alpha::Opaque], &[Alpha::Glow]]);
    busy.batches[0].wireframe = true;
    busy.instances.resize(5000, busy.instances[0]);
    busy.add_pose(std::iter::repeat_n(Affine3A::IDENTITY, 5000));
    let busy = after(busy, [64, 64]);
    assert_eq!([busy.buffers - empty.buffers, busy.textures - empty.textures], [5, 1]);
    assert_eq!(after(DrawList::default(), [8, 8]), empty);
}

#[test]
fn a_crowd_is_uploaded_once_and_shares_its_batchs_draws() {
    let mut device = Live::default();
    let mut planner = Planner::new(&mut device);
    let (mesh, leader) =
        (list(&[&[Alpha::Opaque]]).batches.remove(0).mesh, Instance::new(Affine3A::IDENTITY, RowIndex::NONE));
    let member = crate::Member { transform: Affine3A::IDENTITY, lead: 0.5, tint: [0; 4] };
    let crowd = Arc::new([member; 999].into_iter().collect());
    let mut frame = |crowds: usize| {
        let (mut list, cycle) =
            (DrawList::default(), crate::Cycle { first: RowIndex(0), poses: 4, matrices: 1, phase: 0.0 });
        (0..crowds).for_each(|_| _ = list.add_crowd(&mesh, Owner(1), [leader], (&crowd, cycle)));
        let drawn: Vec<u32> = planner.plan(&mut device, &list, [8, 8]).main.iter().map(|it| it.instances).collect();
        assert_eq!(drawn, vec![1000; crowds]);
        (std::mem::take(&mut device.bytes_written) / (999 * size_of::<Instance>()), device.buffers.len())
    };
    let [(first, buffers), (second, _), (more, _), (again, _), (_, left)] = [1, 1, 6, 6, 0].map(&mut frame);
    assert_eq!([first, second, more, again, buffers - left], [1, 0, 5, 2, 1]);
}

#[test]
fn a_pipeline_indexes_the_list_of_all() {
    assert!(Pipeline::ALL.into_iter().enumerate().all(|(index, pipeline)| pipeline as usize == index));
}
