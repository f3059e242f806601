//! Makes the smallest definition that lets a viewer show a model that has no definition of its own.

use glam::Vec3;
use monster_definition::{FORMAT_VERSION, Library, MonsterDefinition, load};
use monster_rig::Model;
use serde_json::json;

use crate::GltfError;
use crate::error::invalid;

/// A model whose longest side is within this many metres is taken to be in metres.
const LIKELY_SIZE: std::ops::Range<f32> = 0.5..12.0;

/// Returns a definition with no attacks that stands `model` on the ground at a likely size. `path` is the model's file.
pub fn stand_in(path: &str, model: &Model) -> Result<MonsterDefinition, GltfError> {
    let (min, max) = model.rest_bounds();
    let longest = (max - min).max_element();
    if !(1e-5..1e6).contains(&longest) {
        return Err(invalid("meshes", format!("the model measures {longest} units, which cannot be shown")));
    }
    // Exporters differ by powers of ten: centimetres, millimetres.
    let scale = if LIKELY_SIZE.contains(&longest) { 1.0 } else { 10f32.powi((0.5 / longest).log10().ceil() as i32) };
    let size = (max - min) * scale;
    let is_off_origin = min.x > 0.0 || max.x < 0.0 || min.z > 0.0 || max.z < 0.0;
    let feet = if is_off_origin { min.midpoint(max).with_y(min.y) } else { Vec3::Y * min.y };
    let offset = -feet * scale;
    let file_name = path.rsplit(['/', '\\']).next().unwrap_or(path);
    let name = file_name.rsplit_once('.').map_or(file_name, |(stem, _)| stem);
    let file = json!({
        "format": FORMAT_VERSION,
        "id": kebab_case(name),
        "name": name,
        "asset": { "kind": "glb", "source": file_name, "meters_per_unit": scale },
        "locomotion": { "radius": (size.x.max(size.z) / 2.0).max(0.01), "height": size.y.max(0.1) },
        "body": { "model": { "offset": offset } },
    });
    let loaded = load(path, file.to_string().as_bytes(), &Library::EMPTY);
    loaded.map(|loaded| loaded.definition).map_err(|error| invalid("meshes", &error.problems[0].message))
}

/// Turns any name into a valid ID, such as `my-wolf`. A name with no ASCII letter or digit becomes `model`.
pub fn kebab_case(name: &str) -> String {
    let short: String = name.chars().take(60).collect::<String>().to_ascii_lowercase();
    let words: Vec<&str> =
        short.split(|letter: char| !letter.is_ascii_alphanumeric()).filter(|word| !word.is_empty()).collect();
    if words.is_empty() { "model".to_owned() } else { words.join("-") }
}
