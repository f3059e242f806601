//! A body's materials, as the surface at a point.

use std::collections::BTreeMap;

use glam::{IVec3, Vec3};
use monster_definition::{Color, Id, Material};

use crate::Surface;
use crate::transform::smooth;

#[derive(Clone, Copy)]
pub struct MaterialIndex(usize);

pub struct Materials {
    by_id: BTreeMap<Id, MaterialIndex>,
    /// Each with its mottle's colour and size.
    surfaces: Vec<(Surface, Option<(Vec3, f32)>)>,
}

impl Materials {
    pub fn new(materials: &[Material]) -> Self {
        let surfaces = materials.iter().map(|material| {
            let surface = Surface {
                color: linear(material.color),
                gloss: material.gloss.unwrap_or(Surface::CLAY.gloss),
                metal: material.metal.unwrap_or(0.0),
                glow: material.glow.unwrap_or(0.0),
                translucency: material.translucency.unwrap_or(0.0),
            };
            (surface, material.mottle.as_ref().map(|mottle| (linear(mottle.color), mottle.size)))
        });
        let by_id = materials.iter().enumerate().map(|(i, material)| (material.id.clone(), MaterialIndex(i))).collect();
        Self { by_id, surfaces: surfaces.collect() }
    }

    pub fn find(&self, id: &Id) -> Option<MaterialIndex> {
        self.by_id.get(id).copied()
    }

    pub fn surface(&self, material: Option<MaterialIndex>, point: Vec3) -> Surface {
        let (surface, mottle) = material.map_or((Surface::CLAY, None), |index| self.surfaces[index.0]);
        let Some((color, size)) = mottle else { return surface };
        Surface { color: surface.color.lerp(color, smooth((noise(point / size) - 0.42) / 0.36)), ..surface }
    }

    /// The surface `along` (0 to 1) a shape that starts as `material` and passes through `stops`.
    pub fn faded(
        &self,
        material: Option<MaterialIndex>,
        stops: &[(f32, MaterialIndex)],
        along: f32,
        at: Vec3,
    ) -> Surface {
        let mut before = (0.0, material);
        for &(stop, next) in stops {
            if along < stop {
                let t = (along - before.0) / (stop - before.0);
                return self.surface(before.1, at).mix(self.surface(Some(next), at), t);
            }
            before = (stop, Some(next));
        }
        self.surface(before.1, at)
    }
}

fn linear(Color(bytes): Color) -> Vec3 {
    let decode = |c: f32| if c <= 0.04045 { c / 12.92 } else { ((c + 0.055) / 1.055).powf(2.4) };
    bytes.map(|byte| decode(f32::from(byte) / 255.0)).into()
}

/// Smooth value noise from 0 to 1, with features about 1 apart.
fn noise(point: Vec3) -> f32 {
    let (cell, t) = (point.floor().as_ivec3(), (point - point.floor()).map(smooth));
    let corners = (0..8).map(|corner| {
        let side = IVec3::new(corner & 1, (corner >> 1) & 1, corner >> 2);
        let at = cell.wrapping_add(side).as_uvec3();
        let mixed = at.x.wrapping_mul(0x9E37_79B1) ^ at.y.wrapping_mul(0x85EB_CA77) ^ at.z.wrapping_mul(0xC2B2_AE3D);
        let value = ((mixed ^ (mixed >> 15)).wrapping_mul(0x2C1B_3C6D) >> 16) as f32 / 65_535.0;
        value * Vec3::select(side.cmpeq(IVec3::ONE), t, 1.0 - t).element_product()
    });
    corners.sum()
}
