//! Reads glTF materials, as far as the renderer can show them.

use std::collections::BTreeMap;

use glam::{Affine2, Vec2, Vec3};
use monster_rig::{Alpha, Coat, Surface, Wrap};
use serde_json::Value;

use super::images::{ImageUse, Images, Purpose};
use crate::container::File;
use crate::error::item;
use crate::schema::{CLAMP_TO_EDGE, MIRRORED_REPEAT, NEAREST, index, number, numbers};
use crate::texture::Recipe;
use crate::{GltfError, Import};

#[derive(Clone, Copy)]
pub struct Material {
    pub surface: Surface,
    /// The base colour's alpha, from 0 to 1.
    pub opacity: f32,
    /// The alpha under which a masked material is not drawn. It is 0 for any other.
    pub cutoff: f32,
    pub coat: Coat,
    /// The index of its base colour texture among the model's images.
    pub image: Option<usize>,
    /// Where its base colour, normal and roughness textures lie.
    pub layout: UvLayout,
    /// Where its emissive map lies.
    pub glow_layout: UvLayout,
    /// The light that it gives off everywhere, in linear RGB. It is zero if an emissive map says where.
    emissive: Vec3,
}

/// How a texture is laid on a mesh.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct UvLayout {
    /// The N of the `TEXCOORD_N` attribute that it uses.
    pub set: usize,
    pub transform: Affine2,
}

impl Material {
    /// Returns the colour to draw at a vertex that the file gives `vertex_color`.
    pub fn color(&self, vertex_color: Vec3) -> Vec3 {
        (self.surface.color * vertex_color).max(self.emissive)
    }
}

/// The materials that have been read so far, and the images that they use.
#[derive(Default)]
pub struct Materials {
    /// The key is the material's index in the file, or `None` for a primitive that names no material.
    known: BTreeMap<Option<usize>, Material>,
    images: Images,
}

/// A material's use of one of the file's textures.
#[derive(Clone, Copy)]
struct TextureUse<'a> {
    /// The index of the image in the file.
    image: usize,
    /// The texture's sampler, or null.
    sampler: &'a Value,
    layout: UvLayout,
}

/// Follows a material's reference to a texture, such as its `baseColorTexture`, which may be null.
fn texture_use<'a>(file: &'a File<'_>, reference: &Value) -> Result<Option<TextureUse<'a>>, GltfError> {
    let Some(texture) = index(&reference["index"]) else { return Ok(None) };
    let texture = item(&file.root.textures, texture, "textures")?;
    let extensions = &texture["extensions"];
    let sources = [texture, &extensions["EXT_texture_webp"], &extensions["KHR_texture_basisu"]];
    let image = sources.into_iter().find_map(|holder| index(&holder["source"]));
    let sampler = index(&texture["sampler"]).and_then(|sampler| file.root.samplers.get(sampler));
    let transform = &reference["extensions"]["KHR_texture_transform"];
    let scale = Vec2::from(numbers(&transform["scale"], 1.0));
    let offset = Vec2::from(numbers(&transform["offset"], 0.0));
    let layout = UvLayout {
        set: index(&transform["texCoord"]).or(index(&reference["texCoord"])).unwrap_or(0),
        transform: Affine2::from_scale_angle_translation(scale, -number(&transform["rotation"], 0.0), offset),
    };
    Ok(image.map(|image| TextureUse { image, sampler: sampler.unwrap_or(&Value::Null), layout }))
}

impl TextureUse<'_> {
    fn wrap(&self) -> [Wrap; 2] {
        ["wrapS", "wrapT"].map(|key| match self.sampler[key].as_u64() {
            Some(CLAMP_TO_EDGE) => Wrap::Clamp,
            Some(MIRRORED_REPEAT) => Wrap::Mirror,
            _ => Wrap::Repeat,
        })
    }
}

/// Returns whether a material shows its plain colour. A VRM's toon material says so only for programs that lack it.
fn is_unlit(file: &File<'_>, material: &Value) -> bool {
    let is_toon = material["extensions"]["VRMC_materials_mtoon"].is_object() || file.root.extensions["VRM"].is_object();
    material["extensions"]["KHR_materials_unlit"].is_object() && !is_toon
}

/// What a material says of its surface, in either the metallic-roughness or the older specular-glossiness form.
struct BaseLayer<'a> {
    color: Vec3,
    opacity: f32,
    /// The material's reference to its base colour texture, or null.
    texture: &'a Value,
    roughness: f32,
    metal: f32,
}

impl<'a> BaseLayer<'a> {
    fn read(material: &'a Value) -> Self {
        let share = |value: &Value| number(value, 1.0).clamp(0.0, 1.0);
        let pbr = &material["pbrMetallicRoughness"];
        let older = &material["extensions"]["KHR_materials_pbrSpecularGlossiness"];
        let factor = if older.is_object() { &older["diffuseFactor"] } else { &pbr["baseColorFactor"] };
        // With a roughness map, the factors are only its multipliers, and say nothing of the surface.
        let has_factors = !older.is_object() && !pbr["metallicRoughnessTexture"].is_object();
        Self {
            color: Vec3::from(numbers(factor, 1.0)).saturate(),
            opacity: share(&factor[3]),
            texture: if older.is_object() { &older["diffuseTexture"] } else { &pbr["baseColorTexture"] },
            roughness: if has_factors { share(&pbr["roughnessFactor"]) } else { 0.7 },
            metal: if has_factors { share(&pbr["metallicFactor"]) } else { 0.0 },
        }
    }
}

/// Returns the light that a material gives off, scaled down if need be so that no channel is over 1.
fn emissive_color(material: &Value) -> Vec3 {
    let strength = number(&material["extensions"]["KHR_materials_emissive_strength"]["emissiveStrength"], 1.0);
    let color = (Vec3::from(numbers(&material["emissiveFactor"], 0.0)) * strength).max(Vec3::ZERO);
    color / color.max_element().max(1.0)
}

fn cutoff(material: &Value) -> f32 {
    if material["alphaMode"] == "MASK" { number(&material["alphaCutoff"], 0.5) } else { 0.0 }
}

fn alpha_mode(material: &Value, opacity: f32) -> Alpha {
    match material["alphaMode"].as_str() {
        Some("BLEND") => Alpha::Blend,
        Some("MASK") => Alpha::Cutout((cutoff(material) / opacity * 255.0).round() as u8),
        _ => Alpha::Opaque,
    }
}

impl Materials {
    /// Returns the material at an index of the file, or plain white for none.
    pub fn get(&mut self, file: &File<'_>, index: Option<usize>, import: &mut Import) -> Result<Material, GltfError> {
        if let Some(material) = self.known.get(&index) {
            return Ok(*material);
        }
        let material = match index {
            Some(index) => self.read(file, item(&file.root.materials, index, "materials")?, import)?,
            None => {
                let surface = Surface { color: Vec3::ONE, ..Surface::CLAY };
                Material { surface, ..self.read(file, &Value::Null, import)? }
            }
        };
        self.known.insert(index, material);
        Ok(material)
    }

    fn read(&mut self, file: &File<'_>, material: &Value, import: &mut Import) -> Result<Material, GltfError> {
        let base = BaseLayer::read(material);
        let alpha = alpha_mode(material, base.opacity);
        let is_unlit = is_unlit(file, material);
        let emissive = if is_unlit { Vec3::ZERO } else { emissive_color(material) };
        let lit_use = |reference: &Value| if is_unlit { Ok(None) } else { texture_use(file, reference) };
        let color = texture_use(file, base.texture)?;
        let mut normal = lit_use(&material["normalTexture"])?;
        let mut roughness = lit_use(&material["pbrMetallicRoughness"]["metallicRoughnessTexture"])?;
        let glow = lit_use(&material["emissiveTexture"])?.filter(|_| emissive != Vec3::ZERO);

        let leading = color.or(normal).or(roughness).or(glow);
        let layout = leading.map(|texture| texture.layout).unwrap_or_default();
        for map in [&mut normal, &mut roughness] {
            if map.take_if(|map| map.layout != layout).is_some() {
                import.warn(
                    "A normal or roughness map is left out, as it is not laid as its colour is; give them one UV map.",
                );
            }
        }
        let mut load = |texture: Option<TextureUse<'_>>, purpose: Purpose, recipe: Recipe| {
            let Some(TextureUse { image, sampler, .. }) = texture else { return Ok(None) };
            let recipe = Recipe { is_blocky: sampler["magFilter"] == NEAREST, ..recipe };
            self.images.get(file, ImageUse { image, purpose, recipe }, import)
        };
        let image = load(color, Purpose::Color, Recipe { has_alpha: alpha != Alpha::Opaque, ..Recipe::default() })?;
        let coat = Coat {
            alpha,
            two_sided: material["doubleSided"] == true,
            is_unlit,
            wrap: leading.map(|texture| texture.wrap()).unwrap_or_default(),
            normal_image: load(normal, Purpose::SurfaceMap, Recipe::default())?,
            roughness_image: load(roughness, Purpose::SurfaceMap, Recipe::default())?,
            glow_image: load(glow, Purpose::SurfaceMap, Recipe { tint: Some(emissive), ..Recipe::default() })?,
        };
        let emissive = if glow.is_some() { Vec3::ZERO } else { emissive };
        let roughness_factor = number(&material["pbrMetallicRoughness"]["roughnessFactor"], 1.0).clamp(0.0, 1.0);
        let roughness = if coat.roughness_image.is_some() { roughness_factor } else { base.roughness };
        let surface = Surface {
            color: base.color,
            gloss: (1.0 - roughness) * 0.7,
            metal: base.metal * (1.0 - roughness),
            glow: emissive.max_element(),
            translucency: 0.0,
        };
        let glow_layout = glow.map_or(layout, |texture| texture.layout);
        Ok(Material {
            surface,
            opacity: base.opacity,
            cutoff: cutoff(material),
            coat,
            image,
            layout,
            glow_layout,
            emissive,
        })
    }
}
