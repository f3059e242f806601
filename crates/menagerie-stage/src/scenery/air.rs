//! Lights a place from its look, and fills its air with dust, mist and shafts of light.

use glam::{IVec2, Vec3};
use menagerie_game::{Grid, Look};
use monster_render::{Air, Detail, DrawList, Fog, Grade, Lighting, Sprite, SpriteShape, Wear};

use super::builder::scatter;
use super::palette::{chance, ground, linear};

const MOTES: u32 = 44;
/// The dust repeats in squares of this width, in metres, so there is always some round the middle of the picture.
const DUST_SQUARE: f32 = 14.0;
/// Each square of this many tiles may have one patch of mist, and one shaft of light.
const MIST_CELL: i32 = 5;
/// The fog is complete this many metres below the floor.
const GULF_DEPTH: f32 = 11.0;

/// Gives a warm key light that pools in the middle of the fog, a cold rim, and the look's haze, wear and grade.
pub fn lighting(look: &Look, fog: Fog) -> Lighting {
    let sky = linear(look.sky);
    let haze = Vec3::from(look.mist.0.map(f32::from)) / 255.0;
    let share = |percent: u32| percent.min(100) as f32 / 100.0;
    Lighting {
        key_direction: Vec3::new(-0.12, 0.8, 0.66),
        key_color: Vec3::new(1.45, 1.25, 1.0),
        rim_direction: Vec3::new(-0.35, 0.35, -0.9),
        rim_color: sky * 4.0,
        sky_color: sky * 1.05,
        ground_color: Vec3::new(0.13, 0.1, 0.1),
        fog,
        background: look.dark.0,
        air: Air { haze, gulf: GULF_DEPTH, pool: fog.end * 0.6 },
        wear: Wear {
            moss: share(look.moss),
            moss_color: Vec3::new(0.04, 0.075, 0.018) + linear(look.growth) * 0.02,
            damp: share(look.damp),
            embers: linear(look.fire) * share(look.embers) * 0.6,
        },
        grade: Grade {
            shadows: sky * 0.05,
            highlights: (linear(look.fire) - 0.5) * 0.04,
            contrast: 0.2,
            vignette: 0.4,
            bloom: 0.4,
        },
        ..Lighting::default()
    }
}

/// Draws the dust, and the mist and shafts that stand on tiles of open floor. A plain frame has none.
pub fn draw(look: &Look, is_open: &dyn Fn(IVec2) -> bool, list: &mut DrawList) {
    if list.detail == Detail::Plain {
        return;
    }
    let fog = list.lighting.fog;
    let clearness = |at: Vec3| (1.4 - at.distance(fog.center) / (fog.end * 0.6)).clamp(0.0, 1.0);
    let middle_cell = Grid::tile_at(glam::Vec3Swizzles::xz(fog.center)).div_euclid(IVec2::splat(MIST_CELL));
    for cell in Grid::around(middle_cell, 3) {
        let offset = IVec2::from([70, 71].map(|salt| (chance(cell, salt) * MIST_CELL as f32) as i32));
        let tile = cell * MIST_CELL + offset;
        let foot = ground(tile);
        if clearness(foot) == 0.0 || !is_open(tile) {
            continue;
        }
        let seed = chance(cell, 72);
        let mist = Sprite::new(
            SpriteShape::Mist,
            foot + Vec3::Y * (0.16 + seed * 0.2),
            3.4,
            look.sky.0,
            0.16 * clearness(foot),
        );
        list.sprites.push(mist.seeded(seed));
        if seed < 0.4 {
            let reach = Vec3::new(0.9, 2.6, -0.5);
            let shaft = Sprite::new(SpriteShape::Shaft, foot + reach, 0.8, look.sky.0, 0.17 * clearness(foot));
            list.sprites.push(shaft.stretched(reach).seeded(seed * 9.0));
        }
    }
    let color = if look.embers > 0 { look.fire.0 } else { look.growth.0 };
    for mote in 0..MOTES {
        let [x, y, z, phase] = [0, 1, 2, 3].map(|axis| scatter(mote * 4 + axis));
        let risen = (y + list.time * (0.02 + 0.03 * phase)).fract();
        let drifted =
            Vec3::new(x, 0.0, z) * DUST_SQUARE + Vec3::new((list.time * 0.3 + phase * 9.0).sin() * 0.5, 0.0, 0.0);
        let around = (drifted - fog.center).rem_euclid(Vec3::splat(DUST_SQUARE)) - DUST_SQUARE / 2.0;
        let center = (fog.center + around).with_y(risen * 3.5);
        let opacity =
            (risen * std::f32::consts::PI).sin() * (1.0 - around.with_y(0.0).length() * 2.0 / DUST_SQUARE).max(0.0);
        list.sprites.push(Sprite::new(SpriteShape::Spark, center, 0.018 + 0.02 * phase, color, opacity * 0.8));
    }
}
