//! The crypt that a monster is shown in: a round floor, a circle of pillars with torches, and their light.

use std::f32::consts::TAU;
use std::sync::Arc;

use glam::{Affine3A, Quat, Vec3};
use monster_render::{DrawList, Instance, Mesh, Owner, PointLight, RowIndex};

use super::light::{FIRE, base_lighting, flame_glows};
use super::masonry;

const PILLARS: usize = 10;
/// The distance from the middle to each pillar, in metres.
const PILLAR_DISTANCE: f32 = 5.0;

#[derive(Debug)]
pub struct Crypt {
    floor: Arc<Mesh>,
    pillar: Arc<Mesh>,
}

impl Default for Crypt {
    fn default() -> Self {
        Self { floor: Arc::new(masonry::crypt_floor()), pillar: Arc::new(masonry::crypt_pillar()) }
    }
}

impl Crypt {
    /// Adds the crypt at `scale` times its size, and sets the lighting. The camera must be set already.
    pub fn draw(&self, scale: f32, list: &mut DrawList) {
        list.lighting = base_lighting(scale);
        let scaling = Affine3A::from_scale(Vec3::splat(scale));
        let toward_eye = list.camera.eye.with_y(0.0).normalize_or_zero();
        let mut pillars = [None; PILLARS];
        for (index, pillar) in pillars.iter_mut().enumerate() {
            // The offset keeps every pillar from standing straight behind the monster in the encounter camera.
            let turn = Quat::from_rotation_y((index as f32 + 0.39) / PILLARS as f32 * TAU);
            let outward = turn * Vec3::NEG_Z;
            // The pillars on the camera's side are left out, so that none ever hides the monster.
            if outward.dot(toward_eye) < 0.1 {
                *pillar = Some(scaling * Affine3A::from_rotation_translation(turn, outward * PILLAR_DISTANCE));
            }
        }
        let mut lights = list.lighting.points.iter_mut();
        for pillar in pillars.iter().flatten() {
            let flame = pillar.transform_point3(masonry::PILLAR_FLAME);
            list.glows.extend(flame_glows(flame, scale));
            let is_at_back = flame.with_y(0.0).normalize().dot(toward_eye) < -0.45;
            if is_at_back && let Some(light) = lights.next() {
                *light = PointLight { position: flame, color: FIRE * 10.0, range: 3.4 * scale };
            }
        }
        let instances = pillars.into_iter().flatten().map(|transform| Instance::new(transform, RowIndex::NONE));
        list.add(&self.pillar, Owner::default(), instances);
        list.add(&self.floor, Owner::default(), [Instance::new(scaling, RowIndex::NONE)]);
    }
}
