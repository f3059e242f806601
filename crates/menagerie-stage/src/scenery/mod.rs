//! The crypt that the viewer shows monsters in: a floor, pillars with torches, and the light.

pub mod builder;
mod dungeon;
mod fittings;
mod furniture;
mod masonry;
pub mod palette;
mod ring;
mod walls;

use std::f32::consts::TAU;
use std::sync::Arc;

use glam::{Affine3A, Quat, Vec3};
use monster_render::{DrawList, Fog, Glow, Instance, Lighting, Mesh, Owner, PointLight, RowIndex};

pub use dungeon::Dungeon;
pub use ring::RingStage;

const PILLARS: usize = 10;
const PILLAR_RING: f32 = 5.0;
const FIRE: Vec3 = Vec3::new(1.0, 0.36, 0.09);

#[derive(Debug)]
pub struct Crypt {
    floor: Arc<Mesh>,
    pillar: Arc<Mesh>,
}

impl Default for Crypt {
    fn default() -> Self {
        Self { floor: Arc::new(masonry::floor()), pillar: Arc::new(masonry::pillar()) }
    }
}

impl Crypt {
    /// Adds the stage, `scale` times its size, and sets the lighting. The camera must be set already.
    pub fn draw(&self, scale: f32, list: &mut DrawList) {
        list.lighting = lighting(scale);
        let whole = Affine3A::from_scale(Vec3::splat(scale));
        let toward_eye = list.camera.eye.with_y(0.0).normalize_or_zero();
        let mut pillars = [None; PILLARS];
        for (index, pillar) in pillars.iter_mut().enumerate() {
            // None stands straight behind the monster as the encounter camera sees it.
            let turn = Quat::from_rotation_y((index as f32 + 0.39) / PILLARS as f32 * TAU);
            let outward = turn * Vec3::NEG_Z;
            // Those on the camera's side are left out, so that none ever hides the monster.
            if outward.dot(toward_eye) < 0.1 {
                *pillar = Some(whole * Affine3A::from_rotation_translation(turn, outward * PILLAR_RING));
            }
        }
        let mut lights = list.lighting.points.iter_mut();
        for pillar in pillars.iter().flatten() {
            let center = pillar.transform_point3(masonry::FLAME);
            list.glows.extend(flame(center, scale));
            if center.with_y(0.0).normalize().dot(toward_eye) < -0.45
                && let Some(light) = lights.next()
            {
                *light = PointLight { position: center, color: FIRE * 10.0, range: 3.4 * scale };
            }
        }
        list.add(
            &self.pillar,
            Owner::default(),
            pillars.into_iter().flatten().map(|it| Instance::new(it, RowIndex::NONE)),
        );
        list.add(&self.floor, Owner::default(), [Instance::new(whole, RowIndex::NONE)]);
    }
}

/// How far a thing at `place` is on the eye's side of `subject`, where it could hide it or crowd the picture: 0 to 1.
fn in_the_way(place: Vec3, subject: Vec3, eye: Vec3) -> f32 {
    let (sight, to_place) = ((eye - subject).with_y(0.0).normalize_or_zero(), place - subject);
    let (along, aside) = (to_place.dot(sight), to_place.reject_from_normalized(sight).length());
    (along - (aside - 1.5).max(0.0) * 0.6).clamp(0.0, 1.0)
}

fn flame(center: Vec3, scale: f32) -> [Glow; 2] {
    [(0.75, 0.1), (0.25, 0.5)].map(|(radius, glow)| Glow { center, radius: radius * scale, color: FIRE * glow })
}

fn lighting(scale: f32) -> Lighting {
    Lighting {
        key_direction: Vec3::new(-0.12, 0.8, 0.66),
        key_color: Vec3::new(1.6, 1.3, 0.98),
        rim_direction: Vec3::new(-0.35, 0.35, -0.9),
        rim_color: Vec3::new(0.55, 0.95, 2.0),
        sky_color: Vec3::new(0.24, 0.29, 0.46),
        ground_color: Vec3::new(0.14, 0.1, 0.11),
        fog: Fog { center: Vec3::ZERO, start: 2.0 * scale, end: 8.2 * scale },
        background: [14, 15, 23],
        ..Lighting::default()
    }
}
