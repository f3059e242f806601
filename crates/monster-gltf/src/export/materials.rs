//! Writes glTF materials and their textures. A rig has a surface for each vertex, so like ones share a material.

use std::collections::BTreeMap;

use glam::Vec3;
use monster_rig::{Alpha, Section, Surface, Vertex};
use serde_json::{Value, json};

use super::writer::{Writer, push};
use crate::Import;
use crate::schema::NEAREST;

const WEBP: &str = "EXT_texture_webp";

/// A surface, rounded coarsely. Surfaces with the same key share a material.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub struct MaterialKey {
    gloss: u8,
    metal: u8,
    glow: u8,
    /// In glTF the light that a surface gives off cannot vary by vertex, so its hue needs a material of its own.
    glow_hue: [u8; 3],
}

impl MaterialKey {
    pub fn of(surface: &Surface) -> Self {
        let in_halves = |share: f32| (share * 2.0).round() as u8;
        let hue = if surface.glow >= 0.25 { surface.color / surface.color.max_element() } else { Vec3::ZERO };
        Self {
            gloss: in_halves(surface.gloss),
            metal: surface.metal.round() as u8,
            glow: in_halves(surface.glow),
            glow_hue: hue.to_array().map(in_halves),
        }
    }
}

pub struct Materials<'a> {
    import: Option<&'a Import>,
    /// The index of the texture that was written for each of the import's encoded images.
    textures: BTreeMap<usize, usize>,
}

impl<'a> Materials<'a> {
    pub fn new(import: Option<&'a Import>) -> Self {
        Self { import, textures: BTreeMap::new() }
    }

    /// Writes a material with the mean surface of these vertices, and returns its index.
    pub fn write(&mut self, section: &Section, vertices: &[Vertex], file: &mut Writer) -> usize {
        let mean = |value: fn(&Surface) -> Vec3| {
            (vertices.iter().map(|vertex| value(&vertex.surface)).sum::<Vec3>() / vertices.len() as f32).saturate()
        };
        let [gloss, metal, glow] = mean(|surface| Vec3::new(surface.gloss, surface.metal, surface.glow)).to_array();
        let mut material = json!({
            "name": format!("material-{}", file.json["materials"].as_array().map_or(0, Vec::len)),
            "pbrMetallicRoughness": { "metallicFactor": metal, "roughnessFactor": (1.0 - gloss / 0.7).max(0.1) },
            "emissiveFactor": mean(|surface| surface.color) * glow,
            "doubleSided": section.coat.two_sided,
        });
        match section.coat.alpha {
            Alpha::Blend => material["alphaMode"] = "BLEND".into(),
            Alpha::Cutout(cutoff) => {
                material["alphaMode"] = "MASK".into();
                material["alphaCutoff"] = (f32::from(cutoff) / 255.0).into();
            }
            Alpha::Opaque | Alpha::Glow => {}
        }
        if let Some((import, image)) = self.import.zip(section.image) {
            let recipe = import.recipes[image];
            let mut texture = |image: usize| {
                let write = || write_texture(&import.encoded_images[image], recipe.is_blocky, file);
                json!({ "index": *self.textures.entry(image).or_insert_with(write) })
            };
            if recipe.glow.is_none_or(|glow| glow.has_base) {
                material["pbrMetallicRoughness"]["baseColorTexture"] = texture(image);
            }
            if let Some(glow) = recipe.glow {
                material["pbrMetallicRoughness"]["baseColorFactor"] = json!(glow.base_factor.extend(1.0));
                material["emissiveFactor"] = json!(glow.factor);
                material["emissiveTexture"] = texture(glow.image);
            }
        }
        file.push("materials", material)
    }
}

/// Writes an encoded image as a texture, and returns its index.
fn write_texture(bytes: &[u8], is_blocky: bool, file: &mut Writer) -> usize {
    let mime_type = match bytes {
        [0x89, ..] => "image/png",
        [0xff, ..] => "image/jpeg",
        _ => "image/webp",
    };
    let view = file.view(bytes, None);
    let source = json!({ "source": file.push("images", json!({ "bufferView": view, "mimeType": mime_type })) });
    let is_webp = mime_type == "image/webp";
    let mut texture: Value = if is_webp { json!({ "extensions": { WEBP: source } }) } else { source };
    if is_webp && file.json["extensionsUsed"].is_null() {
        for list in ["extensionsUsed", "extensionsRequired"] {
            push(&mut file.json[list], WEBP.into());
        }
    }
    if is_blocky {
        texture["sampler"] = file.push("samplers", json!({ "magFilter": NEAREST })).into();
    }
    file.push("textures", texture)
}
