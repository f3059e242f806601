//! Draws what a cue throws about and leaves behind: sparks, drops, dust, smoke and stains. All are sprites, which go
//! under a telegraph's lines and never over them.

use std::f32::consts::TAU;

use glam::{Vec2, Vec3};
use monster_definition::{Affinity, Substance};
use monster_render::{DrawList, Sprite, SpriteShape};

use crate::effects::scatter;
use crate::{Cue, CueKind};

/// How fast what is thrown gains speed downward, in metres a second squared.
const GRAVITY: f32 = 9.0;
/// Marks on the floor lie this many metres above it.
const ABOVE_FLOOR: f32 = 0.022;

/// Gives the sRGB colour of the sparks of a blow.
pub fn spark_color(affinity: Affinity) -> [u8; 3] {
    match affinity {
        Affinity::Physical => [255, 150, 70],
        Affinity::Precision => [190, 255, 150],
        Affinity::Arcane => [110, 160, 255],
        Affinity::Holy => [255, 230, 130],
        Affinity::Shadow => [190, 90, 255],
        Affinity::Luck => [90, 255, 210],
    }
}

/// Gives the sRGB colour of what a substance sheds.
fn shed_color(substance: Substance) -> [u8; 3] {
    match substance {
        Substance::Flesh => [96, 10, 14],
        Substance::Bone => [170, 160, 135],
        Substance::Metal => [24, 20, 18],
        Substance::Stone => [120, 116, 110],
        Substance::Wood => [92, 60, 32],
        Substance::Jelly => [70, 140, 50],
        Substance::Spirit => [150, 190, 220],
    }
}

/// Draws the debris of a cue that is `seconds` old, and has `left` of its life, from 1 to 0. With reduced motion, only the
/// stain is drawn.
pub fn draw(cue: &Cue, seconds: f32, left: f32, reduced_motion: bool, list: &mut DrawList) {
    let mut debris = Debris { cue, seconds, size: cue.height.sqrt() * 0.7, list };
    if matches!(cue.kind, CueKind::Contact | CueKind::Death) && cue.substance != Substance::Spirit {
        debris.stain(left);
    }
    match cue.kind {
        _ if reduced_motion => {}
        CueKind::Contact => {
            debris.puffs(cue.seen_at, 0.55);
            debris.sparks(if cue.substance == Substance::Metal { 26 } else { 14 }, spark_color(cue.affinity));
        }
        CueKind::Parry => {
            debris.sparks(20, [170, 225, 255]);
            debris.ripple([120, 190, 255]);
        }
        CueKind::Death => {
            debris.puffs(cue.floor + Vec3::Y * 0.2, 1.4);
            debris.ripple([255, 150, 70]);
        }
        _ => {}
    }
}

struct Debris<'a> {
    cue: &'a Cue,
    seconds: f32,
    /// The unit of length, in metres.
    size: f32,
    list: &'a mut DrawList,
}

impl Debris<'_> {
    /// Gives a number from 0 to 1 that differs from cue to cue.
    fn chance(&self, index: u32) -> f32 {
        scatter(index * index + (self.cue.at_ms.rem_euclid(97) as u32) * (index % 5 + 1))
    }

    /// Throws streaks up and out, which fall and come to rest on the floor.
    fn sparks(&mut self, count: u32, color: [u8; 3]) {
        for spark in 0..count {
            let left = 1.0 - self.seconds / (0.3 + 0.45 * self.chance(spark + 40));
            let around = Vec2::from_angle(scatter(spark) * TAU) * (1.0 + 2.6 * self.chance(spark));
            let thrown = Vec3::new(around.x, 0.3 + 3.2 * self.chance(spark + 20), around.y) * self.size;
            let velocity = thrown - Vec3::Y * GRAVITY * self.seconds;
            let center = self.cue.seen_at + thrown.midpoint(velocity) * self.seconds;
            if left > 0.0 && center.y > 0.0 {
                let streak = Sprite::new(SpriteShape::Spark, center, 0.035 * self.size, color, left.sqrt());
                self.list.sprites.push(streak.stretched(velocity * 0.03));
            }
        }
    }

    fn puffs(&mut self, from: Vec3, life_seconds: f32) {
        let through = self.seconds / life_seconds;
        for puff in (0..4).filter(|_| through < 1.0) {
            let around = Vec2::from_angle(self.chance(puff) * TAU) * 0.5;
            let center = from + Vec3::new(around.x, 0.3, around.y) * through.sqrt() * self.size * life_seconds.sqrt();
            let radius = (0.15 + 0.45 * through.sqrt()) * self.size;
            let cloud =
                Sprite::new(SpriteShape::Smoke, center, radius, shed_color(self.cue.substance), 0.8 * (1.0 - through));
            self.list.sprites.push(cloud.seeded(scatter(puff)));
        }
    }

    fn ripple(&mut self, color: [u8; 3]) {
        let through = self.seconds / 0.45;
        if through < 1.0 {
            let radius = (0.4 + 1.3 * through.sqrt()) * self.size;
            let center = self.cue.floor + Vec3::Y * ABOVE_FLOOR;
            self.list.sprites.push(Sprite::new(SpriteShape::Ripple, center, radius, color, 0.7 * (1.0 - through)));
        }
    }

    fn stain(&mut self, left: f32) {
        let aside = Vec3::new(self.chance(1) - 0.5, 0.0, self.chance(2) - 0.5) * 0.7;
        let center = self.cue.floor + aside + Vec3::Y * ABOVE_FLOOR;
        let opacity = (self.seconds * 6.0).min(left * 3.0).min(0.8);
        let stain = Sprite::new(SpriteShape::Splat, center, 0.75 * self.size, shed_color(self.cue.substance), opacity);
        self.list.sprites.push(stain.seeded(self.chance(3)));
    }
}
