//! A glTF material, as far as the renderer can show it.

use std::collections::BTreeMap;

use glam::{Affine2, Vec2, Vec3};
use monster_rig::{Alpha, Coat, Surface};
use serde_json::Value;

use crate::container::File;
use crate::error::{at_most, invalid, item};
use crate::schema::{index, number, numbers};
use crate::texture::{self, Glow, Recipe};
use crate::{GltfError, Import, limits};

const NEAREST: u64 = 9728;
const CLAMP: u64 = 33_071;
const MIRROR: u64 = 33_648;

#[derive(Clone, Copy)]
pub struct Look {
    pub surface: Surface,
    pub opacity: f32,
    pub coat: Coat,
    /// Index into the import's images.
    pub image: Option<usize>,
    pub uv_set: usize,
    emissive: Vec3,
    uv_transform: Affine2,
    /// Across and down: the texture does not repeat.
    clamped: [bool; 2],
}

impl Look {
    pub fn color(&self, painted: Vec3) -> Vec3 {
        (self.surface.color * painted).max(self.emissive)
    }

    pub fn uv(&self, stored: Vec2) -> Vec2 {
        let uv = self.uv_transform.transform_point2(stored);
        // The renderer repeats every texture, so the very edge would take in the opposite one.
        Vec2::select(self.clamped.into(), uv.clamp(Vec2::splat(0.001), Vec2::splat(0.999)), uv)
    }
}

/// The materials met so far. Until [`finish`](Self::finish), recipes name the file's own images.
#[derive(Default)]
pub struct Looks {
    known: BTreeMap<Option<usize>, Look>,
    textures: Vec<(usize, Recipe)>,
}

/// The image of a material's texture, and its sampler.
fn source<'a>(file: &'a File<'_>, info: &Value) -> Result<Option<(usize, &'a Value)>, GltfError> {
    let Some(texture) = index(&info["index"]) else { return Ok(None) };
    let texture = item(&file.root.textures, texture, "textures")?;
    let image = index(&texture["source"]).or(index(&texture["extensions"]["EXT_texture_webp"]["source"]));
    let sampler = index(&texture["sampler"]).and_then(|it| file.root.samplers.get(it));
    Ok(image.map(|image| (image, sampler.unwrap_or(&Value::Null))))
}

impl Looks {
    pub fn read(&mut self, file: &File<'_>, material: Option<usize>, import: &mut Import) -> Result<Look, GltfError> {
        if let Some(look) = self.known.get(&material) {
            return Ok(*look);
        }
        let look = match material {
            Some(material) => self.look(file, item(&file.root.materials, material, "materials")?, import)?,
            None => Look { surface: Surface::CLAY, ..self.look(file, &Value::Null, import)? },
        };
        Ok(*self.known.entry(material).or_insert(look))
    }

    fn look(&mut self, file: &File<'_>, material: &Value, import: &mut Import) -> Result<Look, GltfError> {
        let share = |value: &Value, default: f32| number(value, default).clamp(0.0, 1.0);
        let (pbr, extensions) = (&material["pbrMetallicRoughness"], &material["extensions"]);
        let older = &extensions["KHR_materials_pbrSpecularGlossiness"];
        let (factor, base) = match older.is_object() {
            true => (&older["diffuseFactor"], &older["diffuseTexture"]),
            false => (&pbr["baseColorFactor"], &pbr["baseColorTexture"]),
        };
        // With a map, the factors are only its multipliers, and say nothing of the surface.
        let (roughness, metal) = match older.is_object() || pbr["metallicRoughnessTexture"].is_object() {
            true => (0.7, 0.0),
            false => (share(&pbr["roughnessFactor"], 1.0), share(&pbr["metallicFactor"], 1.0)),
        };
        let (mut color, opacity) = (Vec3::from(numbers(factor, 1.0)).saturate(), share(&factor[3], 1.0));
        let strength = number(&extensions["KHR_materials_emissive_strength"]["emissiveStrength"], 1.0);
        let mut emissive = (Vec3::from(numbers(&material["emissiveFactor"], 0.0)) * strength).max(Vec3::ZERO);
        emissive /= emissive.max_element().max(1.0);
        let mut glow = emissive.max_element();
        let mut alpha = match material["alphaMode"].as_str() {
            Some("BLEND") => Alpha::Blend,
            Some("MASK") => Alpha::Cutout((number(&material["alphaCutoff"], 0.5) / opacity * 255.0).round() as u8),
            _ => Alpha::Opaque,
        };
        let (painted, lit) = (source(file, base)?, source(file, &material["emissiveTexture"])?.filter(|_| glow > 0.0));
        let mut glow_map = None;
        if let Some((image, _)) = lit {
            if alpha == Alpha::Opaque {
                glow_map = Some(Glow { image, factor: emissive, base_factor: color, has_base: painted.is_some() });
                (alpha, color, glow) = (Alpha::Glow, Vec3::ONE, 1.0);
            } else {
                import.warn("A see-through material's emissive map is not shown; move the glow to an opaque one.");
                glow = 0.0;
            }
            emissive = Vec3::ZERO;
        }
        let shown = painted.or(lit.filter(|_| glow_map.is_some()));
        let sampler = shown.map_or(&Value::Null, |it| it.1);
        let wraps = ["wrapS", "wrapT"].map(|key| sampler[key].as_u64());
        if wraps.contains(&Some(MIRROR)) {
            import.warn("A texture that repeats mirrored is repeated plainly; keep its UVs within one tile.");
        }
        let image = shown.map(|(image, _)| {
            let has_alpha = matches!(alpha, Alpha::Blend | Alpha::Cutout(_));
            let texture = (image, Recipe { glow: glow_map, has_alpha, is_blocky: sampler["magFilter"] == NEAREST });
            self.textures.iter().position(|it| *it == texture).unwrap_or_else(|| {
                self.textures.push(texture);
                self.textures.len() - 1
            })
        });
        at_most(self.textures.len(), limits::IMAGES, "textures")?;
        let info = if painted.is_some() { base } else { &material["emissiveTexture"] };
        let moved = &info["extensions"]["KHR_texture_transform"];
        let [scale, offset] = [numbers(&moved["scale"], 1.0), numbers(&moved["offset"], 0.0)].map(Vec2::from);
        let (gloss, metal) = ((1.0 - roughness) * 0.7, metal * (1.0 - roughness));
        Ok(Look {
            surface: Surface { color, gloss, metal, glow, translucency: 0.0 },
            coat: Coat { alpha, two_sided: material["doubleSided"] == true },
            uv_set: index(&moved["texCoord"]).or(index(&info["texCoord"])).unwrap_or(0),
            uv_transform: Affine2::from_scale_angle_translation(scale, -number(&moved["rotation"], 0.0), offset),
            clamped: wraps.map(|wrap| wrap == Some(CLAMP)),
            opacity,
            emissive,
            image,
        })
    }

    /// Reads the images: one for each texture, and then the emissive maps.
    pub fn finish(self, file: &File<'_>, import: &mut Import) -> Result<(), GltfError> {
        let (mut images, mut recipes): (Vec<usize>, Vec<Recipe>) = self.textures.into_iter().unzip();
        for glow in recipes.iter_mut().filter_map(|it| it.glow.as_mut()) {
            images.push(std::mem::replace(&mut glow.image, images.len()));
        }
        for number in images {
            let (image, place) = (item(&file.root.images, number, "images")?, format!("images[{number}]"));
            let bytes = match (index(&image["bufferView"]), image["uri"].as_str()) {
                (Some(view), _) => file.view(view)?.0.to_vec(),
                (None, Some(uri)) => file.fetch(uri, &place)?,
                (None, None) => return Err(invalid(place, "it has neither a uri nor a buffer view")),
            };
            texture::check_header(&bytes, &place)?;
            import.encoded_images.push(bytes);
            at_most(import.encoded_images.iter().map(Vec::len).sum(), limits::FILE_BYTES, "bytes of images")?;
        }
        import.recipes = recipes;
        Ok(())
    }
}
