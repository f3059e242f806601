//! Looks up a body's materials, and gives the surface at a point with its mottling and fades.

use std::collections::BTreeMap;

use glam::{IVec3, Vec3, Vec4};
use monster_definition::{Color, Id, Material};

use crate::Surface;
use crate::transform::smooth;

/// False colours lie in a cube of this side, which sets them about as far apart as a body's real colours look.
const FALSE_COLOR_RANGE: f32 = 0.4;
/// Each false colour is this far on from the last, round that cube. Such steps never come back near an earlier one.
const FALSE_COLOR_STEP: Vec3 = Vec3::new(0.819_172, 0.671_044, 0.549_7);
/// A mottle's false colour is this much lighter than its material's.
const FALSE_MOTTLE: f32 = 0.07;

#[derive(Clone, Copy)]
pub struct MaterialIndex(usize);

/// The material that a hard shape has reached `at` (0 to 1) along its length.
#[derive(Clone, Copy)]
pub struct FadeStop {
    pub at: f32,
    pub material: MaterialIndex,
}

/// Blotches of a second colour, in linear RGB and about `size` metres wide.
#[derive(Clone, Copy)]
struct Mottle {
    color: Vec3,
    size: f32,
}

#[derive(Clone, Copy)]
struct ResolvedMaterial {
    surface: Surface,
    mottle: Option<Mottle>,
}

pub struct Materials {
    by_id: BTreeMap<Id, MaterialIndex>,
    resolved: Vec<ResolvedMaterial>,
}

impl Materials {
    pub fn new(materials: &[Material]) -> Self {
        let resolved = materials.iter().map(|material| {
            let surface = Surface {
                color: linear(material.color),
                gloss: material.gloss.unwrap_or(Surface::CLAY.gloss),
                metal: material.metal.unwrap_or(0.0),
                glow: material.glow.unwrap_or(0.0),
                translucency: material.translucency.unwrap_or(0.0),
            };
            let mottle =
                material.mottle.as_ref().map(|mottle| Mottle { color: linear(mottle.color), size: mottle.size });
            ResolvedMaterial { surface, mottle }
        });
        let by_id = materials.iter().enumerate().map(|(i, material)| (material.id.clone(), MaterialIndex(i))).collect();
        Self { by_id, resolved: resolved.collect() }
    }

    /// Gives the same materials, in colours that depend only on their places in the list.
    pub fn in_false_colors(&self) -> Self {
        let resolved = self.resolved.iter().zip(1..).map(|(material, number)| {
            let color = (FALSE_COLOR_STEP * number as f32).fract() * FALSE_COLOR_RANGE;
            let mottle = material.mottle.map(|mottle| Mottle { color: color + FALSE_MOTTLE, ..mottle });
            ResolvedMaterial { surface: Surface { color, ..Surface::CLAY }, mottle }
        });
        Self { by_id: BTreeMap::new(), resolved: resolved.collect() }
    }

    pub fn find(&self, id: &Id) -> Option<MaterialIndex> {
        self.by_id.get(id).copied()
    }

    /// A material's surface at a point of root space. With no material, it is plain clay.
    pub fn surface(&self, material: Option<MaterialIndex>, point: Vec3) -> Surface {
        let Some(MaterialIndex(index)) = material else { return Surface::CLAY };
        let ResolvedMaterial { surface, mottle } = self.resolved[index];
        let Some(Mottle { color, size }) = mottle else { return surface };
        Surface { color: surface.color.lerp(color, smooth((noise(point / size) - 0.42) / 0.36)), ..surface }
    }

    /// The surface `along` (0 to 1) a shape that starts as `material` and passes through `stops`.
    pub fn faded(&self, material: Option<MaterialIndex>, stops: &[FadeStop], along: f32, at: Vec3) -> Surface {
        let mut from = 0.0;
        let mut from_material = material;
        for stop in stops {
            if along < stop.at {
                let t = (along - from) / (stop.at - from);
                return self.surface(from_material, at).mix(self.surface(Some(stop.material), at), t);
            }
            from = stop.at;
            from_material = Some(stop.material);
        }
        self.surface(from_material, at)
    }
}

/// Tells which of a body's materials a vertex has, which a mesh does not record.
pub struct Palette(Materials);

impl Palette {
    /// Makes the palette of a body's `materials`.
    pub fn new(materials: &[Material]) -> Self {
        Self(Materials::new(materials))
    }

    /// Gives the ID of the material that is most like a surface. It is `None` for a shape that has no material.
    pub fn id_of(&self, surface: &Surface) -> Option<&Id> {
        let finish = |surface: &Surface| Vec4::new(surface.gloss, surface.metal, surface.glow, surface.translucency);
        let distance = |ResolvedMaterial { surface: own, mottle }: ResolvedMaterial| {
            let toward_mottle = mottle.map_or(Vec3::ZERO, |mottle| mottle.color - own.color);
            let share = (surface.color - own.color).dot(toward_mottle) / toward_mottle.length_squared().max(1e-9);
            let color = own.color + toward_mottle * share.clamp(0.0, 1.0);
            color.distance_squared(surface.color) + finish(&own).distance_squared(finish(surface))
        };
        // Two materials can blend to something like clay, so only clay itself counts as none.
        if distance(ResolvedMaterial { surface: Surface::CLAY, mottle: None }) < 1e-6 {
            return None;
        }
        let named = self.0.by_id.iter().map(|(id, &MaterialIndex(index))| (id, distance(self.0.resolved[index])));
        named.min_by(|(_, one), (_, other)| one.total_cmp(other)).map(|(id, _)| id)
    }
}

/// Converts an sRGB colour to linear RGB.
fn linear(Color(bytes): Color) -> Vec3 {
    let decode = |c: f32| if c <= 0.04045 { c / 12.92 } else { ((c + 0.055) / 1.055).powf(2.4) };
    bytes.map(|byte| decode(f32::from(byte) / 255.0)).into()
}

/// Smooth value noise from 0 to 1, with features about 1 apart.
fn noise(point: Vec3) -> f32 {
    let cell = point.floor().as_ivec3();
    let t = (point - point.floor()).map(smooth);
    let corners = (0..8).map(|corner| {
        let side = IVec3::new(corner & 1, (corner >> 1) & 1, corner >> 2);
        let at = cell.wrapping_add(side).as_uvec3();
        let mixed = at.x.wrapping_mul(0x9E37_79B1) ^ at.y.wrapping_mul(0x85EB_CA77) ^ at.z.wrapping_mul(0xC2B2_AE3D);
        let value = ((mixed ^ (mixed >> 15)).wrapping_mul(0x2C1B_3C6D) >> 16) as f32 / 65_535.0;
        value * Vec3::select(side.cmpeq(IVec3::ONE), t, 1.0 - t).element_product()
    });
    corners.sum()
}
