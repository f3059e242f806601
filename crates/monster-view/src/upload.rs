//! A rig's meshes in the renderer's form.

use std::sync::Arc;

use monster_definition::Lod;
use monster_render::{Material, Mesh, Section, Texture, Vertex};
use monster_rig::MonsterRig;

/// Levels that share a mesh in the rig share one here too.
pub fn meshes(rig: &MonsterRig) -> [Arc<Mesh>; 3] {
    let texture = |it: &monster_rig::Image| Texture { width: it.width, height: it.height, pixels: it.pixels.clone() };
    let textures: Vec<Arc<Texture>> = rig.images().iter().map(texture).map(Arc::new).collect();
    let near = Arc::new(mesh(rig.mesh(Lod::Near), &textures));
    [Lod::Near, Lod::Mid, Lod::Far].map(|lod| match Arc::ptr_eq(rig.mesh(lod), rig.mesh(Lod::Near)) {
        true => near.clone(),
        false => Arc::new(mesh(rig.mesh(lod), &textures)),
    })
}

fn mesh(mesh: &monster_rig::Mesh, textures: &[Arc<Texture>]) -> Mesh {
    let sections = mesh.sections.iter().map(|section| Section {
        indices: section.indices.clone(),
        texture: section.image.and_then(|index| textures.get(index)).cloned(),
    });
    Mesh {
        vertices: mesh.vertices.iter().map(vertex).collect(),
        indices: mesh.indices.clone(),
        sections: sections.collect(),
    }
}

fn vertex(vertex: &monster_rig::Vertex) -> Vertex {
    let monster_rig::Surface { color, gloss, metal, glow, translucency } = vertex.surface;
    let material = Material { color, gloss, metal, glow, translucency, occlusion: 1.0 - vertex.openness };
    Vertex::new(vertex.position, vertex.normal, material).with_uv(vertex.uv).with_skin(vertex.bindings, vertex.weights)
}
