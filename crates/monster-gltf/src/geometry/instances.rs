//! Reads where a node draws the copies of its mesh, by the extension `EXT_mesh_gpu_instancing`.

use glam::{Affine3A, Quat, Vec3, Vec4};

use crate::container::File;
use crate::error::{at_most, invalid};
use crate::{GltfError, limits};

/// Returns the transform of each copy, relative to the node at `index`. A node with no instances has one copy.
pub fn placements(file: &File<'_>, index: usize) -> Result<Vec<Affine3A>, GltfError> {
    let Some(instancing) = &file.root.nodes[index].extensions.instancing else { return Ok(vec![Affine3A::IDENTITY]) };
    let read = |name: &str, components: usize| {
        instancing.attributes.get(name).map(|&accessor| file.floats::<4>(accessor, components)).transpose()
    };
    let attributes = [read("TRANSLATION", 3)?, read("ROTATION", 4)?, read("SCALE", 3)?];
    let count = attributes.iter().flatten().map(Vec::len).max().unwrap_or(1);
    at_most(count, limits::BINDINGS, "instances of one mesh")?;
    if attributes.iter().flatten().any(|values| values.len() != count) {
        return Err(invalid(format!("nodes[{index}]"), "the attributes of its instances differ in length"));
    }
    let placement_of = |copy: usize| {
        let [translation, rotation, scale] =
            attributes.each_ref().map(|values| Some(Vec4::from(values.as_ref()?[copy])));
        Affine3A::from_scale_rotation_translation(
            scale.map_or(Vec3::ONE, Vec4::truncate),
            Quat::from_vec4(rotation.unwrap_or(Vec4::W).normalize_or(Vec4::W)),
            translation.map_or(Vec3::ZERO, Vec4::truncate),
        )
    };
    Ok((0..count).map(placement_of).collect())
}
