//! A rig's meshes in the renderer's form.

use std::sync::Arc;

use monster_definition::Lod;
use monster_render::{Alpha, Material, Mesh, Section, Texture, Vertex};
use monster_rig::{Coat, MonsterRig};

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
        ..Section::default()
    });
    let mut coats = vec![Coat::default(); mesh.vertices.len()];
    for section in mesh.sections.iter().filter(|it| it.coat != Coat::default()) {
        mesh.indices_of(section).iter().for_each(|&index| coats[index as usize] = section.coat);
    }
    Mesh {
        vertices: mesh.vertices.iter().zip(coats).map(|(it, coat)| vertex(it, coat)).collect(),
        indices: mesh.indices.clone(),
        sections: sections.collect(),
    }
}

fn vertex(vertex: &monster_rig::Vertex, coat: Coat) -> Vertex {
    let monster_rig::Surface { color, gloss, metal, glow, translucency } = vertex.surface;
    let (alpha, translucency) = match coat.alpha {
        monster_rig::Alpha::Opaque => (Alpha::Opaque, translucency),
        monster_rig::Alpha::Glow => (Alpha::Glow, translucency),
        monster_rig::Alpha::Cutout(threshold) => (Alpha::Cutout(f32::from(threshold) / 255.0), translucency),
        monster_rig::Alpha::Blend => (Alpha::Blend(1.0 - translucency), 0.0),
    };
    let material = Material { color, gloss, metal, glow, translucency, occlusion: 1.0 - vertex.openness };
    let plain = Vertex::new(vertex.position, vertex.normal, material).with_uv(vertex.uv);
    plain.with_skin(vertex.bindings, vertex.weights).with_alpha(alpha).with_both_sides(coat.two_sided)
}
