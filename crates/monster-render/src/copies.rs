//! GPU copies of the caller's meshes and textures, each kept for as long as its source lives.

use std::collections::BTreeMap;
use std::sync::{Arc, Weak};

use crate::alpha::Coverage;
use crate::device::{BufferKind, ImageKind, Region};
use crate::gpu::{Buffer, Gpu, Image};
use crate::mesh::Anchor;
use crate::{Mesh, Texture};

/// Copies by the address of their source. The weak reference keeps that address from being used again.
pub struct Copies<Source, Copy>(BTreeMap<usize, (Weak<Source>, Copy)>);

pub fn address<T>(source: &Arc<T>) -> usize {
    Arc::as_ptr(source).addr()
}

impl<Source, Copy> Copies<Source, Copy> {
    pub fn new() -> Self {
        Self(BTreeMap::new())
    }

    pub fn ensure(&mut self, source: &Arc<Source>, make: impl FnOnce() -> Copy) -> &mut Copy {
        &mut self.0.entry(address(source)).or_insert_with(|| (Arc::downgrade(source), make())).1
    }

    pub fn get(&self, source: &Arc<Source>) -> &Copy {
        &self.0[&address(source)].1
    }

    pub fn take_orphans(&mut self) -> impl Iterator<Item = Copy> {
        self.0.extract_if(.., |_, (source, _)| source.strong_count() == 0).map(|(_, (_, copy))| copy)
    }
}

pub struct MeshCopy {
    pub vertices: Buffer,
    pub indices: Buffer,
    /// Made when a wireframe is first asked for.
    pub edges: Option<Buffer>,
    /// One for each section.
    pub coverage: Vec<Coverage>,
    pub both_sides: Vec<bool>,
    /// Only a blended section has one.
    pub anchors: Vec<Option<Anchor>>,
}

impl MeshCopy {
    pub fn new(gpu: &mut Gpu, mesh: &Mesh) -> Self {
        let coverage: Vec<Coverage> =
            mesh.sections.iter().map(|section| Coverage::of(mesh.code(section) >> 1)).collect();
        let anchor = |(section, coverage): (_, &Coverage)| (*coverage == Coverage::Blend).then(|| mesh.anchor(section));
        Self {
            anchors: mesh.sections.iter().zip(&coverage).map(anchor).collect(),
            vertices: gpu.buffer_with(BufferKind::Vertices, &mesh.vertices),
            indices: gpu.buffer_with(BufferKind::Indices, &mesh.indices),
            edges: None,
            coverage,
            both_sides: mesh.sections.iter().map(|section| mesh.code(section) & 1 == 1).collect(),
        }
    }

    pub fn free(self, gpu: &mut Gpu) {
        [self.vertices, self.indices].into_iter().chain(self.edges).for_each(|buffer| gpu.free_buffer(buffer));
    }
}

pub fn copy_texture(gpu: &mut Gpu, texture: &Texture) -> Image {
    let image = gpu.image(ImageKind::Texture, [texture.width, texture.height]);
    for (mip_level, level) in (0..).zip(std::iter::successors(Some(texture.clone()), Texture::halved)) {
        let region = Region { mip_level, top: 0, size: [level.width, level.height] };
        gpu.device.write_image(image.id, region, &level.pixels);
    }
    image
}
