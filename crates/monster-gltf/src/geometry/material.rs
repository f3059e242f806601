//! A glTF material, as far as the renderer can show it.

use std::collections::BTreeMap;

use glam::Vec3;
use gltf::json::material::AlphaMode;
use gltf::json::validation::Checked::Valid;
use gltf::json::{self, Index};
use monster_rig::Surface;

use super::warn_once;
use crate::container::File;
use crate::error::{at_most, invalid, item};
use crate::{GltfError, Import, limits};

pub struct Look {
    pub surface: Surface,
    /// Index into the import's images.
    pub image: Option<usize>,
    pub uv_set: u32,
    pub double_sided: bool,
}

/// `images` holds the import's index for each of the file's images met so far.
pub fn read(
    file: &File<'_>,
    index: Option<Index<json::Material>>,
    images: &mut BTreeMap<usize, usize>,
    import: &mut Import,
) -> Result<Look, GltfError> {
    let Some(index) = index else {
        return Ok(Look { surface: Surface::CLAY, image: None, uv_set: 0, double_sided: false });
    };
    let material = item(&file.root.materials, index, "materials")?;
    let pbr = &material.pbr_metallic_roughness;
    if !matches!(material.alpha_mode, Valid(AlphaMode::Opaque)) {
        warn_once(&mut import.warnings, "Transparent materials are drawn as opaque.");
    }
    let emissive = if material.emissive_texture.is_some() { Vec3::ZERO } else { material.emissive_factor.0.into() };
    // With a map, the factors are only its multipliers, and say nothing of the surface.
    let (roughness, metal) = match pbr.metallic_roughness_texture {
        Some(_) => (0.7, 0.0),
        None => (pbr.roughness_factor.0, pbr.metallic_factor.0),
    };
    let surface = Surface {
        color: Vec3::from_slice(&pbr.base_color_factor.0).max(emissive),
        gloss: (1.0 - roughness) * 0.7,
        metal: metal * (1.0 - roughness),
        glow: emissive.max_element(),
        translucency: 0.0,
    };
    let texture = pbr.base_color_texture.as_ref();
    Ok(Look {
        surface,
        image: texture.map(|info| image(file, info.index, images, &mut import.encoded_images)).transpose()?,
        uv_set: texture.map_or(0, |info| info.tex_coord),
        double_sided: material.double_sided,
    })
}

fn image(
    file: &File<'_>,
    texture: Index<json::Texture>,
    known: &mut BTreeMap<usize, usize>,
    encoded: &mut Vec<Vec<u8>>,
) -> Result<usize, GltfError> {
    let index = item(&file.root.textures, texture, "textures")?.source;
    if let Some(&ours) = known.get(&index.value()) {
        return Ok(ours);
    }
    let (image, place) = (item(&file.root.images, index, "images")?, format!("images[{index}]"));
    at_most(encoded.len() + 1, limits::IMAGES, "images")?;
    encoded.push(match (image.buffer_view, &image.uri) {
        (Some(view), _) => file.view(view)?.0.to_vec(),
        (None, Some(uri)) => file.fetch(uri, &place)?,
        (None, None) => return Err(invalid(place, "it has neither a uri nor a buffer view")),
    });
    at_most(encoded.iter().map(Vec::len).sum(), limits::FILE_BYTES, "bytes of images")?;
    known.insert(index.value(), encoded.len() - 1);
    Ok(encoded.len() - 1)
}
