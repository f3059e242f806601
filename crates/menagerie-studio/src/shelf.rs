//! The shelf of parts: what is on it, a picture of each, and hanging one on a body.

use std::collections::BTreeSet;
use std::sync::{Arc, LazyLock};

use glam::{Quat, Vec3};
use monster_audit::sheet::{self, Picture};
use monster_definition::{Id, KeyPath, Lod, MonsterDefinition, Part, load, load_data};
use monster_rig::MonsterRig;
use serde::Serialize;
use serde_json::{Value, json};

use crate::document::{Document, number, point};
use crate::pick::Touch;
use crate::transform::turned;
use crate::{LIBRARY, Refusal, Subject, Thing};

/// The files of the library whose parts suit a body. The others are scenery.
const FILES: [&str; 10] = [
    "parts/bones",
    "parts/weapons",
    "parts/armour",
    "parts/regalia",
    "parts/robes",
    "parts/skeleton",
    "parts/flames",
    "parts/stones",
    "parts/plants",
    "parts/props",
];
/// The plain shapes that come first on the shelf.
const PLAIN_SHAPES: [&str; 3] = ["blob", "ball", "tube"];
/// A new part is this share of the monster's height long.
const USUAL_SHARE: f32 = 0.22;
/// The colour of a material that no bundled monster has.
const USUAL_COLOR: &str = "#cdbf9f";
const PICTURE_SIZE: usize = 72;

#[derive(Clone, Debug, Serialize)]
pub struct ShelfPart {
    pub id: String,
    /// The name of the library's file that has it. A plain shape's is `shapes`.
    pub group: &'static str,
}

struct Stocked {
    file: &'static str,
    part: Part,
}

/// Every part of the [`FILES`]. Of two with one ID, it has the first.
static STOCK: LazyLock<Vec<Stocked>> = LazyLock::new(|| {
    let mut stock: Vec<Stocked> = Vec::new();
    for file in FILES {
        for part in holder_of(file).body.parts {
            if stock.iter().all(|known| known.part.id != part.id) {
                stock.push(Stocked { file, part });
            }
        }
    }
    stock
});

/// The materials of the library and of the bundled monsters, from which a part gets those that it names.
static MATERIALS: LazyLock<Vec<Value>> = LazyLock::new(|| {
    let files = LIBRARY.ids().filter_map(|id| LIBRARY.definition(id));
    let monsters = files.filter_map(|(path, text)| load_data::<Value>(path, text.as_bytes()).ok());
    let holders = FILES.into_iter().map(|file| holder_of(file).to_value());
    holders
        .chain(monsters.map(|(monster, _)| monster))
        .flat_map(|monster| monster["body"]["materials"].as_array().cloned().unwrap_or_default())
        .collect()
});

/// Loads a monster that only includes one of the library's files.
fn holder_of(file: &str) -> MonsterDefinition {
    let holder =
        json!({ "format": 1, "id": "part", "locomotion": { "radius": 1, "height": 1 }, "body": { "include": [file] } });
    load("part.json", holder.to_string().as_bytes(), &LIBRARY).expect("the library's files load").definition
}

pub fn shelf() -> Vec<ShelfPart> {
    let plain = PLAIN_SHAPES.map(|id| ShelfPart { id: id.to_owned(), group: "shapes" });
    let parts = STOCK
        .iter()
        .map(|Stocked { file, part }| ShelfPart { id: part.id.to_string(), group: file.trim_start_matches("parts/") });
    plain.into_iter().chain(parts).collect()
}

/// Builds a part by itself, at its own size.
fn build_alone(id: &str, at: Vec3, height: f32) -> Result<(MonsterDefinition, MonsterRig), Refusal> {
    let holder = json!({
        "format": 1, "id": "part", "locomotion": { "radius": 0.5, "height": height },
        "body": { "flesh_triangles": { "near": 800, "mid": 400, "far": 200 } },
    });
    let mut document = Document::new(&holder.to_string(), holder);
    let mut shape = stock(id, 1.0, &mut document)?;
    shape["at"] = point(at);
    document.push(&KeyPath::parse("body.shapes"), shape)?;
    let monster = load("part.json", document.text.as_bytes(), &LIBRARY)?.definition;
    let rig = MonsterRig::build(&monster, None)?;
    Ok((monster, rig))
}

/// Gives the least and the greatest corner of a part at its own size.
fn bounds(id: &str) -> Result<[Vec3; 2], Refusal> {
    let (_, rig) = build_alone(id, Vec3::ZERO, 1.0)?;
    let points = rig.mesh(Lod::Near).vertices.iter().map(|vertex| vertex.position);
    Ok(points.fold([Vec3::ZERO; 2], |[min, max], point| [min.min(point), max.max(point)]))
}

pub fn picture(id: &str) -> Result<Picture, Refusal> {
    let [min, max] = bounds(id)?;
    let (monster, rig) = build_alone(id, -min.midpoint(max).with_y(min.y), (max.y - min.y).max(0.05))?;
    Ok(sheet::portrait(monster, Arc::new(rig), PICTURE_SIZE))
}

/// Hangs a part where the body was touched, pointing out of it. Returns the new shape.
pub fn add(
    subject: &Subject,
    id: &str,
    touch: &Touch,
    mirrors: bool,
    document: &mut Document,
) -> Result<Thing, Refusal> {
    let skeleton = subject.rig.skeleton();
    let [min, max] = bounds(id)?;
    let length = subject.monster().locomotion.height * USUAL_SHARE;
    let scale = (length / (max - min).max_element().max(0.01) * 100.0).round().max(1.0) / 100.0;
    let mut shape = stock(id, scale, document)?;
    let joint = &skeleton.joint(touch.joint).name;
    shape["joint"] = joint.as_str().into();
    // Its root is sunk a little, so that it stays attached as the body bends.
    shape["at"] = point(touch.at_rest - touch.normal * length * 0.06 - skeleton.rest_position(touch.joint));
    shape["turn"] = point(turned(Vec3::ZERO, Quat::from_rotation_arc(Vec3::Y, touch.normal)).round());
    if touch.is_on_flesh && id != "blob" {
        shape["cling"] = true.into();
    }
    if mirrors && subject.joint(&monster_definition::mirror::twin(joint)).is_ok() {
        shape["mirror"] = true.into();
    }
    let shapes = KeyPath::parse("body.shapes");
    document.push(&shapes, shape)?;
    Ok(Thing::Shape { index: document.items(&shapes).len() - 1, is_twin: false })
}

/// Gives a body all that a part needs, and returns the start of the shape that places it.
fn stock(id: &str, scale: f32, document: &mut Document) -> Result<Value, Refusal> {
    let shape_id = document.unused_id(&KeyPath::parse("body.shapes"), id);
    let mut shape = match id {
        "blob" | "ball" => json!({ "id": shape_id, "shape": id, "size": number(0.5 * scale) }),
        "tube" => {
            json!({ "id": shape_id, "shape": id, "path": [[0, 0, 0], [0, number(scale), 0]], "radii": [number(0.1 * scale)] })
        }
        _ => {
            add_needs(&id.parse().map_err(Refusal)?, &mut BTreeSet::new(), document)?;
            json!({ "id": shape_id, "shape": "part", "part": id, "scale": number(scale) })
        }
    };
    // It has a material of its own, so that its colour can be picked.
    let materials = KeyPath::parse("body.materials");
    let material = document.unused_id(&materials, &format!("{shape_id}-paint"));
    document.push(&materials, json!({ "id": material, "color": USUAL_COLOR }))?;
    shape["material"] = material.into();
    Ok(shape)
}

/// Includes the file of a part and of each part in it, and adds the materials that they name.
fn add_needs(id: &Id, seen: &mut BTreeSet<Id>, document: &mut Document) -> Result<(), Refusal> {
    if !seen.insert(id.clone()) {
        return Ok(());
    }
    let Stocked { file, part } =
        STOCK.iter().find(|stocked| stocked.part.id == *id).ok_or("that part is not on the shelf")?;
    let parts = KeyPath::parse("body.parts");
    let in_body = document.find(&parts, id.as_str());
    // The body's own part of that ID is the one that will be drawn.
    let own: Option<Part> = in_body.as_ref().and_then(|entry| serde_json::from_value(document.get(entry).clone()).ok());
    if in_body.is_none() {
        include(file, document)?;
    }
    let materials = KeyPath::parse("body.materials");
    for shape in &own.as_ref().unwrap_or(part).shapes {
        for material in shape.material.iter().chain(shape.fade.iter().map(|stop| &stop.material)) {
            if document.find(&materials, material.as_str()).is_none() {
                let usual = MATERIALS.iter().find(|known| known["id"] == material.as_str()).cloned();
                document.push(&materials, usual.unwrap_or_else(|| json!({ "id": material, "color": USUAL_COLOR })))?;
            }
        }
        if let Some(inner) =
            shape.part.as_ref().filter(|inner| own.is_none() || document.find(&parts, inner.as_str()).is_none())
        {
            add_needs(inner, seen, document)?;
        }
    }
    Ok(())
}

/// Puts a file first in `body.include`, so that it overrides nothing that the body has from the others.
fn include(file: &str, document: &mut Document) -> Result<(), Refusal> {
    let list = KeyPath::parse("body.include");
    let mut written = Document::new(&document.text, document.written());
    if !written.items(&list).contains(&file.into()) {
        written.insert(&list, 0, file.into())?;
        document.text = written.text;
    }
    Ok(())
}
