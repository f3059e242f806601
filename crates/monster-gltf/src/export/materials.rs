//! glTF materials. The rig has a surface for each vertex, so triangles are sorted into a few kinds.

use std::collections::BTreeMap;

use glam::Vec3;
use monster_rig::{Alpha, Section, Surface, Vertex};
use serde_json::{Value, json};

use super::writer::{Writer, push};
use crate::Import;

const NEAREST: u32 = 9728;
const WEBP: &str = "EXT_texture_webp";

/// Surfaces that are alike enough to share a material. Light given off cannot vary by vertex, so its hue counts.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub struct Finish([u8; 6]);

impl Finish {
    pub fn of(surface: &Surface) -> Self {
        let Vec3 { x, y, z } = (surface.color / surface.color.max_element() * 2.0) * f32::from(surface.glow >= 0.25);
        Self([surface.gloss * 2.0, surface.metal, surface.glow * 2.0, x, y, z].map(|it| it.round() as u8))
    }
}

pub struct Materials<'a> {
    import: Option<&'a Import>,
    /// The texture written for each encoded image.
    textures: BTreeMap<usize, usize>,
}

impl<'a> Materials<'a> {
    pub fn new(import: Option<&'a Import>) -> Self {
        Self { import, textures: BTreeMap::new() }
    }

    pub fn write(&mut self, section: &Section, vertices: &[Vertex], file: &mut Writer) -> usize {
        let mean = |value: fn(&Surface) -> Vec3| {
            (vertices.iter().map(|it| value(&it.surface)).sum::<Vec3>() / vertices.len() as f32).saturate()
        };
        let [gloss, metal, glow] = mean(|it| Vec3::new(it.gloss, it.metal, it.glow)).to_array();
        let mut material = json!({
            "name": format!("material-{}", file.json["materials"].as_array().map_or(0, Vec::len)),
            "pbrMetallicRoughness": { "metallicFactor": metal, "roughnessFactor": (1.0 - gloss / 0.7).max(0.1) },
            "emissiveFactor": mean(|it| it.color) * glow,
            "doubleSided": section.coat.two_sided,
        });
        match section.coat.alpha {
            Alpha::Blend => material["alphaMode"] = "BLEND".into(),
            Alpha::Cutout(under) => {
                (material["alphaMode"], material["alphaCutoff"]) = ("MASK".into(), (f32::from(under) / 255.0).into());
            }
            Alpha::Opaque | Alpha::Glow => {}
        }
        if let Some((import, image)) = self.import.zip(section.image) {
            let recipe = import.recipes[image];
            let mut texture = |image: usize| {
                let written = || texture(&import.encoded_images[image], recipe.is_blocky, file);
                json!({ "index": *self.textures.entry(image).or_insert_with(written) })
            };
            if recipe.glow.is_none_or(|glow| glow.has_base) {
                material["pbrMetallicRoughness"]["baseColorTexture"] = texture(image);
            }
            if let Some(glow) = recipe.glow {
                material["pbrMetallicRoughness"]["baseColorFactor"] = json!(glow.base_factor.extend(1.0));
                (material["emissiveFactor"], material["emissiveTexture"]) = (json!(glow.factor), texture(glow.image));
            }
        }
        file.push("materials", material)
    }
}

fn texture(bytes: &[u8], is_blocky: bool, file: &mut Writer) -> usize {
    let kind = match bytes {
        [0x89, ..] => "image/png",
        [0xff, ..] => "image/jpeg",
        _ => "image/webp",
    };
    let view = file.view(bytes, None);
    let source = json!({ "source": file.push("images", json!({ "bufferView": view, "mimeType": kind })) });
    let mut texture: Value = if kind == "image/webp" { json!({ "extensions": { WEBP: source } }) } else { source };
    if kind == "image/webp" && file.json["extensionsUsed"].is_null() {
        for list in ["extensionsUsed", "extensionsRequired"] {
            push(&mut file.json[list], WEBP.into());
        }
    }
    if is_blocky {
        texture["sampler"] = file.push("samplers", json!({ "magFilter": NEAREST })).into();
    }
    file.push("textures", texture)
}
