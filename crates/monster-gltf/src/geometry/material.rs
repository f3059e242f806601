//! Reads glTF materials and their images, as far as the renderer can show them.

use std::collections::BTreeMap;

use glam::{Affine2, Vec2, Vec3};
use monster_rig::{Alpha, Coat, Surface};
use serde_json::Value;

use crate::container::File;
use crate::error::{at_most, invalid, item};
use crate::schema::{CLAMP_TO_EDGE, MIRRORED_REPEAT, NEAREST, index, number, numbers};
use crate::texture::{self, Glow, Recipe};
use crate::{GltfError, Import, limits};

#[derive(Clone, Copy)]
pub struct Material {
    pub surface: Surface,
    /// The base colour's alpha, from 0 to 1.
    pub opacity: f32,
    /// The alpha under which a masked material is not drawn. It is 0 for any other.
    pub cutoff: f32,
    pub coat: Coat,
    /// The index of its texture among the model's images.
    pub image: Option<usize>,
    /// The N of the `TEXCOORD_N` attribute that its texture uses.
    pub uv_set: usize,
    /// The light that it gives off everywhere, in linear RGB. It is zero if an emissive map says where.
    emissive: Vec3,
    uv_transform: Affine2,
    /// Whether the texture stops at its edge and does not repeat, across and down.
    clamped: [bool; 2],
}

impl Material {
    /// Returns the colour to draw at a vertex that the file gives `vertex_color`.
    pub fn color(&self, vertex_color: Vec3) -> Vec3 {
        (self.surface.color * vertex_color).max(self.emissive)
    }

    /// Returns the texture coordinates to draw at a vertex that the file gives `stored`.
    pub fn uv(&self, stored: Vec2) -> Vec2 {
        let uv = self.uv_transform.transform_point2(stored);
        // The renderer repeats every texture, so the very edge would take in the opposite one.
        Vec2::select(self.clamped.into(), uv.clamp(Vec2::splat(0.001), Vec2::splat(0.999)), uv)
    }
}

/// The materials that have been read so far, and the textures that they use.
#[derive(Default)]
pub struct Materials {
    /// The key is the material's index in the file, or `None` for a primitive that names no material.
    known: BTreeMap<Option<usize>, Material>,
    textures: Vec<Texture>,
}

/// One of the model's textures. Until [`Materials::read_images`], every index of an image in it is the file's own.
#[derive(Clone, Copy, PartialEq)]
struct Texture {
    image: usize,
    recipe: Recipe,
}

/// A material's use of one of the file's textures.
#[derive(Clone, Copy)]
struct TextureUse<'a> {
    /// The index of the image in the file.
    image: usize,
    /// The texture's sampler, or null.
    sampler: &'a Value,
}

/// Follows a material's reference to a texture, such as its `baseColorTexture`, which may be null.
fn texture_use<'a>(file: &'a File<'_>, reference: &Value) -> Result<Option<TextureUse<'a>>, GltfError> {
    let Some(texture) = index(&reference["index"]) else { return Ok(None) };
    let texture = item(&file.root.textures, texture, "textures")?;
    let image = index(&texture["source"]).or(index(&texture["extensions"]["EXT_texture_webp"]["source"]));
    let sampler = index(&texture["sampler"]).and_then(|sampler| file.root.samplers.get(sampler));
    Ok(image.map(|image| TextureUse { image, sampler: sampler.unwrap_or(&Value::Null) }))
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
        let is_unlit = material["extensions"]["KHR_materials_unlit"].is_object();
        let mut emissive = if is_unlit { Vec3::ZERO } else { emissive_color(material) };
        let mut alpha = alpha_mode(material, base.opacity);
        let mut surface = Surface {
            color: base.color,
            gloss: (1.0 - base.roughness) * 0.7,
            metal: base.metal * (1.0 - base.roughness),
            glow: emissive.max_element(),
            translucency: 0.0,
        };

        // The renderer draws with one texture, so an emissive map is folded into the base colour's.
        let base_texture = texture_use(file, base.texture)?;
        let mut drawn_texture = base_texture;
        let mut glow = None;
        if let Some(map) = texture_use(file, &material["emissiveTexture"])?
            && surface.glow > 0.0
        {
            if alpha == Alpha::Opaque {
                let has_base = base_texture.is_some();
                glow = Some(Glow { image: map.image, factor: emissive, base_factor: base.color, has_base });
                drawn_texture = base_texture.or(Some(map));
                alpha = Alpha::Glow;
                surface.color = Vec3::ONE;
                surface.glow = 1.0;
            } else {
                import.warn("A see-through material's emissive map is not shown; move the glow to an opaque one.");
                surface.glow = 0.0;
            }
            emissive = Vec3::ZERO;
        }

        if is_unlit {
            surface = Surface { gloss: 0.0, metal: 0.0, glow: 1.0, ..surface };
        }

        let mut image = None;
        let mut clamped = [false; 2];
        if let Some(TextureUse { image: image_in_file, sampler }) = drawn_texture {
            let wraps = ["wrapS", "wrapT"].map(|key| sampler[key].as_u64());
            if wraps.contains(&Some(MIRRORED_REPEAT)) {
                import.warn("A texture that repeats mirrored is repeated plainly; keep its UVs within one tile.");
            }
            clamped = wraps.map(|wrap| wrap == Some(CLAMP_TO_EDGE));
            let has_alpha = matches!(alpha, Alpha::Blend | Alpha::Cutout(_));
            let recipe = Recipe { glow, has_alpha, is_blocky: sampler["magFilter"] == NEAREST };
            image = Some(self.add_texture(Texture { image: image_in_file, recipe })?);
        }

        let reference = if base_texture.is_some() { base.texture } else { &material["emissiveTexture"] };
        let transform = &reference["extensions"]["KHR_texture_transform"];
        let scale = Vec2::from(numbers(&transform["scale"], 1.0));
        let offset = Vec2::from(numbers(&transform["offset"], 0.0));
        Ok(Material {
            surface,
            opacity: base.opacity,
            cutoff: cutoff(material),
            coat: Coat { alpha, two_sided: material["doubleSided"] == true },
            image,
            uv_set: index(&transform["texCoord"]).or(index(&reference["texCoord"])).unwrap_or(0),
            emissive,
            uv_transform: Affine2::from_scale_angle_translation(scale, -number(&transform["rotation"], 0.0), offset),
            clamped,
        })
    }

    /// Adds a texture unless an equal one is known, and returns its index.
    fn add_texture(&mut self, texture: Texture) -> Result<usize, GltfError> {
        if let Some(index) = self.textures.iter().position(|known| *known == texture) {
            return Ok(index);
        }
        self.textures.push(texture);
        at_most(self.textures.len(), limits::IMAGES, "textures")?;
        Ok(self.textures.len() - 1)
    }

    /// Sets the import's `recipes` and `encoded_images`: one image for each texture, and then the emissive maps.
    pub fn read_images(self, file: &File<'_>, import: &mut Import) -> Result<(), GltfError> {
        let mut images_in_file: Vec<usize> = self.textures.iter().map(|texture| texture.image).collect();
        import.recipes = self.textures.iter().map(|texture| texture.recipe).collect();
        for glow in import.recipes.iter_mut().filter_map(|recipe| recipe.glow.as_mut()) {
            images_in_file.push(glow.image);
            glow.image = images_in_file.len() - 1;
        }
        for image_in_file in images_in_file {
            let image = item(&file.root.images, image_in_file, "images")?;
            let place = format!("images[{image_in_file}]");
            let bytes = match (index(&image["bufferView"]), image["uri"].as_str()) {
                (Some(view), _) => file.view(view).map(|(bytes, _)| bytes.to_vec())?,
                (None, Some(uri)) => file.fetch(uri, &place)?,
                (None, None) => return Err(invalid(place, "it has neither a uri nor a buffer view")),
            };
            texture::check_header(&bytes, &place)?;
            import.encoded_images.push(bytes);
            at_most(import.encoded_images.iter().map(Vec::len).sum(), limits::FILE_BYTES, "bytes of images")?;
        }
        Ok(())
    }
}
