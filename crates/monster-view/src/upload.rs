//! Converts a rig's meshes and textures to the renderer's form.

use std::sync::Arc;

use monster_definition::Lod;
use monster_render::{Alpha, Material, Mesh, MorphOffset, Section, Texture, Vertex, Wrap};
use monster_rig::{Coat, MonsterRig};

/// The mesh of each level of detail. Levels that share the near mesh in the rig share it here too.
pub fn meshes(rig: &MonsterRig) -> [Arc<Mesh>; 3] {
    let texture =
        |image: &monster_rig::Image| Texture { width: image.width, height: image.height, pixels: image.pixels.clone() };
    let textures: Vec<Arc<Texture>> = rig.images().iter().map(texture).map(Arc::new).collect();
    let near = Arc::new(mesh(rig, Lod::Near, &textures));
    [Lod::Near, Lod::Mid, Lod::Far].map(|lod| {
        if Arc::ptr_eq(rig.mesh(lod), rig.mesh(Lod::Near)) { near.clone() } else { Arc::new(mesh(rig, lod, &textures)) }
    })
}

fn mesh(rig: &MonsterRig, lod: Lod, textures: &[Arc<Texture>]) -> Mesh {
    let mesh = rig.mesh(lod);
    let texture = |image: Option<usize>| textures.get(image?).cloned();
    let sections = mesh.sections.iter().map(|section| Section {
        indices: section.indices.clone(),
        texture: texture(section.image),
        normal_texture: texture(section.coat.normal_image),
        roughness_texture: texture(section.coat.roughness_image),
        glow_texture: texture(section.coat.glow_image),
        wrap: section.coat.wrap.map(|wrap| match wrap {
            monster_rig::Wrap::Repeat => Wrap::Repeat,
            monster_rig::Wrap::Mirror => Wrap::Mirror,
            monster_rig::Wrap::Clamp => Wrap::Clamp,
        }),
        is_unlit: section.coat.is_unlit,
        is_scenery: false,
    });
    let morph_offsets = (0..).zip(&mesh.vertices).flat_map(|(index, vertex)| {
        rig.morphs().of(vertex).iter().map(move |offset| MorphOffset {
            vertex: index,
            weight_matrix: rig.bindings().len() as u16 + offset.target,
            position: offset.position,
            normal: offset.normal,
        })
    });
    // The rig keeps a coat for each section, and the renderer one for each vertex.
    let mut coats = vec![Coat::default(); mesh.vertices.len()];
    for section in mesh.sections.iter().filter(|section| section.coat != Coat::default()) {
        for &index in mesh.indices_of(section) {
            coats[index as usize] = section.coat;
        }
    }
    Mesh {
        vertices: mesh.vertices.iter().zip(coats).map(|(source, coat)| vertex(source, coat)).collect(),
        indices: mesh.indices.clone(),
        sections: sections.collect(),
        morph_offsets: morph_offsets.collect(),
    }
}

fn vertex(vertex: &monster_rig::Vertex, coat: Coat) -> Vertex {
    let monster_rig::Surface { color, gloss, metal, glow, translucency } = vertex.surface;
    let (alpha, translucency) = match coat.alpha {
        monster_rig::Alpha::Opaque => (Alpha::Opaque, translucency),
        monster_rig::Alpha::Cutout(threshold) => (Alpha::Cutout(f32::from(threshold) / 255.0), translucency),
        monster_rig::Alpha::Blend => (Alpha::Blend(1.0 - translucency), 0.0),
    };
    let material = Material { color, gloss, metal, glow, translucency, occlusion: 1.0 - vertex.openness };
    let plain = Vertex::new(vertex.position, vertex.normal, material).with_uv(vertex.uv).with_glow_uv(vertex.glow_uv);
    plain.with_skin(vertex.bindings, vertex.weights).with_alpha(alpha).with_both_sides(coat.two_sided)
}
