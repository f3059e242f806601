//! Builds props from the library's parts, as bodies are built, and draws all the copies of each in one call.

use std::sync::{Arc, LazyLock};

use glam::Vec3;
use menagerie_game::Look;
use monster_definition::{Color, Library, Lod, MonsterDefinition};
use monster_render::{Detail, DrawList, Instance, Material, Mesh, Owner, Pattern, Veil, Vertex};
use monster_rig::{MonsterRig, Surface};

use super::lamps::Lamp;

/// A prop is darkened toward its foot, from this height in metres.
const SHADED_BELOW: f32 = 0.45;
/// A prop that is taller than this, in metres, casts a shadow in a fine frame.
const CASTS_SHADOW_FROM: f32 = 1.1;
/// The key light is faint beyond this many metres from the middle of the picture, so no prop's shadow is missed there.
const CASTS_SHADOW_WITHIN: f32 = 8.0;
/// Each kind of prop that casts a shadow costs a draw call, so only this many of the tallest do.
const MOST_CASTERS: usize = 3;

static KIT: LazyLock<MonsterDefinition> = LazyLock::new(|| Look::kit(Library(menagerie_assets::FILES)));

/// One of the props that a [`Props`] has built.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PropIndex(usize);

/// Whether the tall props of a fine frame cast shadows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shadows {
    Cast,
    None,
}

/// The props of one place, in its colours.
#[derive(Debug)]
pub struct Props {
    kit: MonsterDefinition,
    built: Vec<Prop>,
}

#[derive(Debug)]
pub struct Prop {
    /// Its flames and glows, measured from its origin.
    pub lamps: Vec<Lamp>,
    /// The height of its top, in metres.
    pub height: f32,
    /// The distance from the middle of its height to its furthest point, in metres.
    pub radius: f32,
    part: String,
    fine: Arc<Mesh>,
    plain: Arc<Mesh>,
    /// The copies that have been placed in this frame.
    waiting: Vec<Instance>,
}

impl Props {
    pub fn new(look: &Look) -> Self {
        let mut kit = KIT.clone();
        for material in &mut kit.body.materials {
            material.color = recolored(material.id.as_str(), look).unwrap_or(material.color);
        }
        Self { kit: look.laid_over(kit), built: Vec::new() }
    }

    /// Builds a part, unless that has been done. Gives `None` if there is no such part, or it is too large to mesh.
    pub fn find(&mut self, part: &str) -> Option<PropIndex> {
        if let Some(index) = self.built.iter().position(|prop| prop.part == part) {
            return Some(PropIndex(index));
        }
        self.kit.body.shapes[0].part =
            Some(self.kit.body.parts.iter().find(|known| known.id.as_str() == part)?.id.clone());
        let rig = MonsterRig::build(&self.kit, None).ok()?;
        let lamps =
            rig.halos().iter().map(|halo| Lamp::of_halo(halo.center.position, halo.radius, halo.center.surface));
        let points = rig.mesh(Lod::Far).vertices.iter().map(|vertex| vertex.position);
        let height = points.clone().map(|point| point.y).fold(0.0, f32::max);
        self.built.push(Prop {
            lamps: lamps.collect(),
            height,
            radius: points.map(|point| point.distance(Vec3::Y * height / 2.0)).fold(0.0, f32::max),
            part: part.to_owned(),
            fine: Arc::new(mesh(&rig, Lod::Mid)),
            plain: Arc::new(mesh(&rig, Lod::Far)),
            waiting: Vec::new(),
        });
        Some(PropIndex(self.built.len() - 1))
    }

    pub fn get(&self, PropIndex(index): PropIndex) -> &Prop {
        &self.built[index]
    }

    /// Places a copy for this frame.
    pub fn place(&mut self, PropIndex(index): PropIndex, instance: Instance) {
        self.built[index].waiting.push(instance);
    }

    /// Adds the copies that have been placed. Those that have faded are drawn apart from the rest.
    pub fn submit(&mut self, shadows: Shadows, list: &mut DrawList) {
        let is_fine = list.detail == Detail::Fine;
        let middle = list.lighting.fog.center;
        let is_near = |copy: &Instance| copy.transform.translation().distance(middle) < CASTS_SHADOW_WITHIN;
        let has_shadows = is_fine && shadows == Shadows::Cast;
        let may_cast = |prop: &&Prop| prop.height > CASTS_SHADOW_FROM && prop.waiting.iter().any(is_near);
        for prop in self.built.iter().filter(|prop| !prop.waiting.is_empty()) {
            let is_caster = may_cast(&prop);
            let taller_casters = self.built.iter().filter(|other| other.height > prop.height).filter(may_cast).count();
            for is_veiled in [false, true] {
                let mut copies =
                    prop.waiting.iter().copied().filter(|copy| (copy.veil != Veil::NONE) == is_veiled).peekable();
                if copies.peek().is_some() {
                    let batch = list.add(if is_fine { &prop.fine } else { &prop.plain }, Owner::default(), copies);
                    batch.is_veiled = is_veiled;
                    batch.casts_shadow = has_shadows && !is_veiled && is_caster && taller_casters < MOST_CASTERS;
                }
            }
        }
        for prop in &mut self.built {
            prop.waiting.clear();
        }
    }
}

/// Gives the colour that a look has for one of the library's materials, if it has one.
fn recolored(material: &str, look: &Look) -> Option<Color> {
    let shaded = |Color(bytes): Color, factor: f32| Color(bytes.map(|byte| (f32::from(byte) * factor) as u8));
    Some(match material {
        "wall" => look.wall,
        "wall-pale" => shaded(look.wall, 1.3),
        "wall-dark" => shaded(look.wall, 0.65),
        "floor" => look.floor,
        "cloth" => look.cloth,
        "cloth-dark" => shaded(look.cloth, 0.62),
        "fire" => look.fire,
        "growth" => look.growth,
        _ => return None,
    })
}

fn mesh(rig: &MonsterRig, lod: Lod) -> Mesh {
    let source = rig.mesh(lod);
    let vertices = source.vertices.iter().map(|vertex| {
        let Surface { color, gloss, metal, glow, translucency } = vertex.surface;
        let occlusion = 0.5 * (1.0 - vertex.position.y.abs() / SHADED_BELOW).max(0.0);
        // A large glow at full strength would burn out to white.
        let color = color * if glow > 0.0 { 0.7 } else { 1.0 };
        let material = Material { color, gloss, metal, glow, translucency, occlusion };
        Vertex::new(vertex.position, vertex.normal, material).with_pattern(pattern_of(&material))
    });
    Mesh::scenery(vertices.collect(), source.indices.clone())
}

/// Tells what a surface is from its finish: what has no gloss at all is cloth, and what has very little is stone.
pub fn pattern_of(material: &Material) -> Pattern {
    if material.glow > 0.0 {
        Pattern::Plain
    } else if material.gloss == 0.0 {
        Pattern::Cloth
    } else if (0.11..0.13).contains(&material.gloss) {
        Pattern::Stone
    } else {
        Pattern::Weathered
    }
}
