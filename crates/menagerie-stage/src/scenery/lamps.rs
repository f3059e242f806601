//! Draws the flames and glows of scenery, and lets the nearest of them light it.

use glam::{Affine3A, Vec3};
use monster_render::{Detail, DrawList, Glow, POINT_LIGHTS, PointLight, Sprite, SpriteShape};
use monster_rig::Surface;

use super::builder::scatter;
use super::palette::srgb;

/// A lamp of at least this size, in metres, lights its surroundings.
const LIGHTS_FROM: f32 = 0.3;
/// This many of the renderer's lights are left for figures.
const LIGHTS_FOR_FIGURES: usize = 2;
/// A fire throws this many sparks, each of which rises for about this many seconds.
const SPARKS: u32 = 3;
const SPARK_SECONDS: f32 = 1.9;

/// Anything in the scenery that glows.
#[derive(Clone, Copy, Debug)]
pub struct Lamp {
    pub position: Vec3,
    /// The colour in linear RGB.
    color: Vec3,
    /// The height of its flame, or the radius of its glow, in metres.
    size: f32,
    is_fire: bool,
}

impl Lamp {
    /// A small halo on a material that glows fully is the seat of a flame.
    pub fn of_halo(position: Vec3, radius: f32, surface: Surface) -> Self {
        Self { position, color: surface.color, size: radius, is_fire: surface.glow >= 1.0 && radius < 2.0 }
    }

    pub fn moved(self, transform: Affine3A) -> Self {
        let size = self.size * transform.x_axis.length();
        Self { position: transform.transform_point3(self.position), size, ..self }
    }

    /// Gives a number from 0 to 1 that tells it from its neighbours, so that lamps do not flicker in step.
    fn seed(&self) -> f32 {
        (self.position.x * 0.37 + self.position.z * 0.61).rem_euclid(1.0)
    }

    /// Gives a factor on its brightness, near 1.
    fn flicker(&self, time: f32) -> f32 {
        let wave = time * if self.is_fire { 9.0 } else { 1.5 } + self.seed() * 40.0;
        1.0 + 0.09 * wave.sin() + 0.06 * (wave * 2.3).sin()
    }

    fn draw(&self, visibility: f32, list: &mut DrawList) {
        let light = self.color * self.flicker(list.time) * visibility;
        if !self.is_fire {
            return list.glows.push(Glow { center: self.position, radius: self.size * 1.3, color: light * 0.12 });
        }
        let color = srgb(self.color);
        list.sprites.push(
            Sprite::new(SpriteShape::Flame, self.position, self.size * 0.68, color, visibility).seeded(self.seed()),
        );
        list.glows.push(Glow {
            center: self.position + Vec3::Y * self.size * 0.35,
            radius: self.size * 1.7,
            color: light * 0.09,
        });
        if list.detail == Detail::Plain || self.size < LIGHTS_FROM {
            return;
        }
        for spark in 0..SPARKS {
            let risen = (list.time / SPARK_SECONDS + self.seed() + scatter(spark)).fract();
            let sway = (risen * 5.0 + spark as f32 * 2.0).sin() * 0.3 * risen;
            let center = self.position + Vec3::new(sway, 0.5 + risen * 2.0, sway * 0.5) * self.size;
            list.sprites.push(Sprite::new(SpriteShape::Spark, center, 0.025, color, (1.0 - risen) * visibility));
        }
    }
}

/// Draws each lamp, and adds lights for those nearest to the middle of the fog. It sorts `lamps`.
pub fn draw(lamps: &mut [Lamp], list: &mut DrawList) {
    let fog = list.lighting.fog;
    let remoteness = |lamp: &Lamp| lamp.position.distance(fog.center);
    lamps.sort_unstable_by(|first, second| remoteness(first).total_cmp(&remoteness(second)));
    for lamp in lamps.iter() {
        // What is too large to be a lamp is in the sky, and shows through any fog.
        let is_in_sky = lamp.size > fog.start;
        lamp.draw(if is_in_sky { 1.0 } else { ((fog.end - remoteness(lamp)) / 3.0).clamp(0.0, 1.0) }, list);
    }
    let bright = lamps.iter().filter(|lamp| lamp.size >= LIGHTS_FROM);
    let most = POINT_LIGHTS - LIGHTS_FOR_FIGURES;
    // A light fades out as it nears the distance of the first lamp that casts none, so they swap without a jump.
    let limit = bright.clone().nth(most).map_or(fog.end, remoteness);
    for lamp in bright.take(most) {
        let strength = ((limit - remoteness(lamp)) / 1.5).clamp(0.0, 1.0) * lamp.flicker(list.time);
        // It is drawn toward the room, so that a torch does not only graze its own wall.
        let position = (lamp.position + Vec3::Y * 0.4).move_towards(fog.center.with_y(lamp.position.y), 0.35);
        let (brightness, range) = if lamp.is_fire { (9.0, 4.2 + lamp.size * 3.0) } else { (4.0, 4.0) };
        list.lighting.add(PointLight { position, color: lamp.color * brightness * strength, range });
    }
}
