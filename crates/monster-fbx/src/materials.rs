//! Writes an FBX material as a glTF one, with its textures.

use std::collections::BTreeMap;

use monster_gltf::Writer;
use serde_json::{Value, json};

/// The roughness of a material that states none, as most older ones do not.
const USUAL_ROUGHNESS: f64 = 0.7;

/// What has been written so far. Each key is an index in the scene, and each value an index in the `.glb`.
#[derive(Default)]
pub struct Materials {
    materials: BTreeMap<u32, usize>,
    /// The keys are those of texture files, which several textures may share.
    textures: BTreeMap<u32, usize>,
}

impl Materials {
    /// Returns a material's index, and writes it if it is new.
    pub fn index_of(&mut self, material: &ufbx::Material, file: &mut Writer) -> usize {
        if let Some(&index) = self.materials.get(&material.element.typed_id) {
            return index;
        }
        let entry = self.entry(material, file);
        *self.materials.entry(material.element.typed_id).or_insert(file.push("materials", entry))
    }

    fn entry(&mut self, material: &ufbx::Material, file: &mut Writer) -> Value {
        let maps = &material.pbr;
        let is_physical = material.features.pbr.enabled;
        let roughness = if is_physical { maps.roughness.value_vec4.x } else { USUAL_ROUGHNESS };
        let metal = if is_physical { maps.metalness.value_vec4.x } else { 0.0 };
        let mut entry = json!({ "pbrMetallicRoughness": { "roughnessFactor": roughness, "metallicFactor": metal } });
        // In FBX a texture takes the place of its colour, and does not multiply it.
        let color = maps.base_color.value_vec4;
        match self.reference(&maps.base_color, file) {
            Some(texture) => entry["pbrMetallicRoughness"]["baseColorTexture"] = texture,
            None if maps.base_color.has_value => {
                entry["pbrMetallicRoughness"]["baseColorFactor"] = json!([color.x, color.y, color.z, 1.0]);
            }
            None => {}
        }
        if let Some(texture) = self.reference(&maps.normal_map, file) {
            entry["normalTexture"] = texture;
        }
        if let Some(texture) = self.reference(&maps.emission_color, file) {
            entry["emissiveTexture"] = texture;
            entry["emissiveFactor"] = json!([1, 1, 1]);
        }
        if maps.opacity.texture.is_some() || material.fbx.transparency_color.texture.is_some() {
            entry["alphaMode"] = "MASK".into();
        }
        // FBX does not say which faces have one side, and its artists see both.
        entry["doubleSided"] = true.into();
        entry
    }

    /// Returns a material's reference to the texture of one of its maps, if that has one.
    fn reference(&mut self, map: &ufbx::MaterialMap, file: &mut Writer) -> Option<Value> {
        // A layered texture stands for several files, and the first is its base.
        let texture = map.texture.as_ref()?.file_textures.iter().find(|texture| texture.has_file)?;
        let index = *self.textures.entry(texture.file_index).or_insert_with(|| {
            let path =
                if texture.relative_filename.is_empty() { &texture.filename } else { &texture.relative_filename };
            let mut image = json!({ "name": path.rsplit(['/', '\\']).next() });
            if texture.content.is_empty() {
                image["uri"] = path.replace('%', "%25").into();
            } else {
                image["bufferView"] = file.view(&texture.content, None).into();
            }
            let source = file.push("images", image);
            file.push("textures", json!({ "source": source }))
        });
        Some(json!({ "index": index }))
    }
}
