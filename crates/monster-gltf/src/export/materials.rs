//! Writes glTF materials and their textures.

use std::collections::BTreeMap;

use glam::Vec3;
use monster_rig::{Alpha, Finish, Piece, Wrap};
use serde_json::{Value, json};

use super::writer::{Writer, push};
use crate::Import;
use crate::schema::{CLAMP_TO_EDGE, MIRRORED_REPEAT, NEAREST};

const WEBP: &str = "EXT_texture_webp";
const UNLIT: &str = "KHR_materials_unlit";

pub struct Materials<'a> {
    import: Option<&'a Import>,
    /// The index of the image that was written for each of the import's encoded images.
    images: BTreeMap<usize, usize>,
}

impl<'a> Materials<'a> {
    pub fn new(import: Option<&'a Import>) -> Self {
        Self { import, images: BTreeMap::new() }
    }

    /// Writes a piece's material, and returns its index. With no name it is given its number.
    pub fn write(&mut self, piece: &Piece, name: Option<&str>, base_color: Vec3, file: &mut Writer) -> usize {
        let Finish { roughness, metallic, emissive } = piece.finish();
        let number = file.json["materials"].as_array().map_or(0, Vec::len);
        let mut material = json!({
            "name": name.map_or_else(|| format!("material-{number}"), str::to_owned),
            "pbrMetallicRoughness": { "metallicFactor": metallic, "roughnessFactor": roughness },
            "emissiveFactor": emissive,
            "doubleSided": piece.coat.two_sided,
        });
        if base_color != Vec3::ONE {
            material["pbrMetallicRoughness"]["baseColorFactor"] = json!(base_color.extend(1.0));
        }
        match piece.coat.alpha {
            Alpha::Blend => material["alphaMode"] = "BLEND".into(),
            Alpha::Cutout(cutoff) => {
                material["alphaMode"] = "MASK".into();
                material["alphaCutoff"] = (f32::from(cutoff) / 255.0).into();
            }
            Alpha::Opaque => {}
        }
        let coat = piece.coat;
        if let Some(texture) = self.write_texture(piece.image, coat.wrap, file) {
            material["pbrMetallicRoughness"]["baseColorTexture"] = texture;
        }
        if let Some(texture) = self.write_texture(coat.roughness_image, coat.wrap, file) {
            material["pbrMetallicRoughness"]["metallicRoughnessTexture"] = texture;
        }
        if let Some(texture) = self.write_texture(coat.normal_image, coat.wrap, file) {
            material["normalTexture"] = texture;
        }
        if let Some(texture) = self.write_texture(coat.glow_image, coat.wrap, file) {
            material["emissiveFactor"] =
                json!(self.import.zip(coat.glow_image).and_then(|(import, image)| import.recipes[image].tint));
            material["emissiveTexture"] = texture;
            material["emissiveTexture"]["texCoord"] = 1.into();
        }
        if coat.is_unlit {
            material["extensions"] = json!({ UNLIT: {} });
            list_once(&mut file.json["extensionsUsed"], UNLIT);
        }
        file.push("materials", material)
    }

    /// Writes one of the import's encoded images as a texture, and returns a material's reference to it.
    fn write_texture(&mut self, image: Option<usize>, wrap: [Wrap; 2], file: &mut Writer) -> Option<Value> {
        let (import, image) = self.import.zip(image)?;
        let bytes = &import.encoded_images[image];
        let mime_type = match bytes[..] {
            [0x89, ..] => "image/png",
            [0xff, ..] => "image/jpeg",
            _ => "image/webp",
        };
        let source = *self.images.entry(image).or_insert_with(|| {
            let view = file.view(bytes, None);
            file.push("images", json!({ "bufferView": view, "mimeType": mime_type }))
        });
        let mut texture = json!({ "source": source });
        if mime_type == "image/webp" {
            texture = json!({ "extensions": { WEBP: texture } });
            list_once(&mut file.json["extensionsUsed"], WEBP);
            list_once(&mut file.json["extensionsRequired"], WEBP);
        }
        let mut sampler = json!({});
        if import.recipes[image].is_blocky {
            sampler["magFilter"] = NEAREST.into();
        }
        for (key, wrap) in ["wrapS", "wrapT"].into_iter().zip(wrap) {
            match wrap {
                Wrap::Repeat => {}
                Wrap::Mirror => sampler[key] = MIRRORED_REPEAT.into(),
                Wrap::Clamp => sampler[key] = CLAMP_TO_EDGE.into(),
            }
        }
        texture["sampler"] = file.push("samplers", sampler).into();
        Some(json!({ "index": file.push("textures", texture) }))
    }
}

fn list_once(list: &mut Value, extension: &str) {
    if !list.as_array().is_some_and(|listed| listed.contains(&extension.into())) {
        push(list, extension.into());
    }
}
