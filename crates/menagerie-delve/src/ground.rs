//! Draws what covers the floor: doors, a vault's gate, grass, water, ash, fire, gas and smoke.

use std::f32::consts::FRAC_PI_2;

use glam::{Affine3A, IVec2, Quat, Vec3};
use menagerie_game::delve::{Patch, Run, Surface};
use menagerie_game::{Grid, Seen, Tile};
use menagerie_stage::scenery::Dungeon;
use menagerie_stage::scenery::builder::scatter;
use menagerie_stage::{Theatre, raised};
use monster_render::{DrawList, Glow, Instance, Mesh, Owner, Paint, RowIndex, Sprite, SpriteShape};

use crate::{marks, props};

const FIRE: [u8; 3] = [255, 130, 40];
const GAS: [u8; 3] = [140, 220, 50];
const SMOKE: [u8; 3] = [170, 174, 184];
const WATER: [u8; 3] = [40, 110, 160];
/// A prop that is out of sight is darkened by this colour, as the floor is.
const REMEMBERED: [u8; 4] = [10, 10, 16, 120];

pub fn draw(run: &Run, theatre: &mut Theatre, list: &mut DrawList) {
    let middle = list.lighting.fog.center;
    let shows = |patch: &&Patch| run.has_seen(patch.at) && Dungeon::is_in_view(raised(patch.at.as_vec2(), 0.0), middle);
    let patches: Vec<Patch> = run.floor().ground.patches().iter().filter(shows).copied().collect();
    let mut place = |surface: Surface, name: &str, make: fn() -> Mesh| {
        let instances: Vec<Instance> =
            patches.iter().filter(|patch| patch.surface == surface).map(|&patch| instance(run, patch)).collect();
        if !instances.is_empty() {
            list.add(theatre.prop(name, make), Owner::default(), instances);
        }
    };
    place(Surface::Grass, "grass", props::grass);
    place(Surface::Door, "door", props::door);
    place(Surface::Gate, "gate", props::gate);
    // The map's own pools are no patches, and by torchlight they would pass for moss.
    let pools = Grid::around(run.hero().at, Seen::SIGHT).filter(|&tile| run.layout().tile(tile) == Tile::Pool);
    let pools: Vec<Patch> =
        pools.map(|tile| run.patch(tile)).filter(|pool| shows(&pool) && !patches.contains(pool)).collect();
    for patch in patches.into_iter().chain(pools) {
        draw_sprites(run, patch, list);
    }
}

/// Gives a number from 0 to 1 that is always the same for one tile.
fn luck(tile: IVec2, salt: i32) -> f32 {
    scatter((tile.x * 131 + tile.y * 17 + salt * 7919) as u32)
}

/// A door is hinged on one side of its doorway, and swings open for whoever is in it.
fn instance(run: &Run, patch: Patch) -> Instance {
    let middle = Affine3A::from_translation(raised(patch.at.as_vec2(), 0.0));
    let placed = if patch.is_door() {
        let is_across = run.layout().grid.is_wall(patch.at + IVec2::X);
        let hinge = Affine3A::from_rotation_y(if is_across { 0.0 } else { FRAC_PI_2 })
            * Affine3A::from_translation(Vec3::X * -0.48);
        middle * hinge * Affine3A::from_rotation_y(if run.is_ajar(patch.at) { 1.5 } else { 0.0 })
    } else {
        middle * Affine3A::from_quat(Quat::from_rotation_y(luck(patch.at, 0) * 6.0))
    };
    Instance { tint: if run.sees(patch.at) { [0; 4] } else { REMEMBERED }, ..Instance::new(placed, RowIndex::NONE) }
}

fn draw_sprites(run: &Run, patch: Patch, list: &mut DrawList) {
    let at = |height: f32| raised(patch.at.as_vec2(), height);
    let mut sprite = |shape, center: Vec3, radius: f32, color, opacity: f32, salt: i32| {
        list.sprites.push(Sprite::new(shape, center, radius, color, opacity).seeded(luck(patch.at, salt)));
    };
    match patch.surface {
        Surface::Water => {
            let opacity = if run.sees(patch.at) { 0.55 } else { 0.25 };
            sprite(SpriteShape::Splat, at(0.012), 1.3, WATER, opacity, 0);
            sprite(SpriteShape::Blot, at(0.014), 0.9, WATER, opacity, 0);
            let aside = Vec3::new(luck(patch.at, 4) - 0.5, 0.0, luck(patch.at, 5) - 0.5) * 0.5;
            sprite(SpriteShape::Ripple, at(0.02) + aside, 0.08 + 0.16 * luck(patch.at, 1), [120, 180, 220], 0.16, 0);
        }
        Surface::Ash => sprite(SpriteShape::Splat, at(0.012), 0.7, [18, 14, 14], 0.7, 0),
        _ => {}
    }
    if patch.gas > 0 {
        sprite(SpriteShape::Smoke, at(0.35), 0.7, GAS, 0.4, 2);
    }
    if patch.smoke > 0 {
        sprite(SpriteShape::Smoke, at(0.6), 0.95, SMOKE, 0.6, 3);
    }
    if patch.fire > 0 {
        for salt in 0..3 {
            let aside = Vec3::new(luck(patch.at, salt) - 0.5, 0.0, luck(patch.at, salt + 3) - 0.5) * 0.6;
            sprite(SpriteShape::Flame, at(0.1) + aside, 0.2 + 0.06 * f32::from(patch.fire.min(4)), FIRE, 0.9, salt);
        }
        list.glows.push(Glow { center: at(0.3), radius: 1.0, color: Vec3::new(0.22, 0.07, 0.01) });
    }
    if patch.surface == Surface::Gate {
        list.glows.push(Glow { center: at(0.7), radius: 1.2, color: Vec3::new(0.16, 0.11, 0.02) });
    }
    // The edge of a cloud or a flame is vague, so each tile that harms is also marked.
    if patch.fire > 0 || patch.gas > 0 {
        marks::fill(list, patch.at, 0.46, Paint::new(if patch.fire > 0 { FIRE } else { GAS }, 0.22));
    }
}
