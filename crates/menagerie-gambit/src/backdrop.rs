//! Makes the meshes that stand behind the foes in each act. Lengths are in metres, from the middle of the foes' row.

use glam::{Quat, Vec3};
use menagerie_stage::scenery::builder::{Builder, polar, scatter};
use menagerie_stage::scenery::palette::{BARK, BONE, HOLY, IRON, glowing, matt, metal};
use monster_render::{Material, Mesh};

const RUST: Vec3 = Vec3::new(0.16, 0.055, 0.02);

/// Makes the backdrop of an act, counted from 0.
pub fn of_act(act: usize) -> Mesh {
    let mut builder = Builder::default();
    let build = [graveyard, dicing_hall, wasteland][act];
    build(&mut builder);
    builder.finish()
}

/// A place for one prop, with two scattered numbers from 0 to 1 that make it differ from its neighbours.
struct Spot {
    at: Vec3,
    /// It grows with how far outside the arc the place lies.
    depth: f32,
    /// It grows with how far along its own stretch of the arc the place lies.
    shift: f32,
}

/// Scatters places along an arc behind the foes. Each `salt` gives a different scatter.
fn arc(count: u32, radius: f32, salt: u32) -> impl Iterator<Item = Spot> {
    (0..count).map(move |number| {
        let depth = scatter(salt * 100 + number * 2);
        let shift = scatter(salt * 100 + number * 2 + 1);
        let turns = 0.24 + 0.52 * (number as f32 + 0.2 + 0.6 * shift) / count as f32;
        Spot { at: polar(radius + depth * 1.2, turns, 0.0) * Vec3::new(1.25, 1.0, 0.8), depth, shift }
    })
}

/// Adds crosses and headstones with their mounds, a fence and trees.
fn graveyard(builder: &mut Builder) {
    for Spot { at, depth, shift } in arc(11, 4.4, 1).chain(arc(13, 6.2, 2)) {
        let stone = matt(Vec3::new(0.13, 0.15, 0.16) * (0.7 + depth));
        let turns = (shift - 0.5) * 0.1;
        if depth < 0.4 {
            builder.block(at, Vec3::new(0.2, 1.5, 0.18), turns, 0.03, stone);
            builder.block(at + Vec3::Y * 0.95, Vec3::new(0.8, 0.2, 0.19), turns, 0.03, stone);
        } else {
            builder.block(at, Vec3::new(0.7, 0.6 + shift * 0.6, 0.2), turns, 0.09, stone);
        }
        builder.block(at + Vec3::Z * 0.6, Vec3::new(0.7, 0.12, 1.1), turns, 0.1, matt(BARK * 1.3));
    }
    // An iron fence closes the yard.
    for post in -22..=22 {
        let at = Vec3::new(post as f32 * 0.45, 0.0, -6.3);
        builder.lathe(at, &[[0.035, 0.0], [0.035, 1.9], [0.09, 1.95], [0.0, 2.25]], 4, |_| metal(IRON * 2.0));
    }
    for y in [0.4, 1.6] {
        builder.block(Vec3::new(0.0, y, -6.3), Vec3::new(20.0, 0.06, 0.05), 0.0, 0.01, metal(IRON * 2.0));
    }
    // Dead trees lean in from each side.
    for (x, z, lean) in [(-5.2, -4.6, 1.0), (5.6, -4.2, -1.0), (-8.0, -1.5, 1.0), (8.4, -2.0, -1.0)] {
        let knot = |across: f32, y: f32, radius: f32| (Vec3::new(x + across * lean, y, z), radius);
        let boughs = [
            vec![
                knot(0.0, 0.0, 0.42),
                knot(0.15, 1.2, 0.26),
                knot(-0.1, 2.4, 0.2),
                knot(0.5, 3.6, 0.12),
                knot(0.3, 4.9, 0.0),
            ],
            vec![knot(0.0, 2.0, 0.15), knot(1.0, 2.8, 0.1), knot(1.9, 2.9, 0.06), knot(2.4, 3.6, 0.0)],
            vec![knot(0.1, 2.8, 0.12), knot(-0.8, 3.4, 0.07), knot(-1.1, 4.3, 0.0)],
        ];
        for bough in &boughs {
            builder.tube(bough, Vec3::Z, |_| matt(BARK * 1.6));
        }
    }
}

/// Adds stacks of chips, giant dice and chandeliers.
fn dicing_hall(builder: &mut Builder) {
    let colours = [
        Vec3::new(0.5, 0.03, 0.03),
        Vec3::new(0.03, 0.1, 0.45),
        Vec3::new(0.02, 0.02, 0.025),
        Vec3::new(0.03, 0.3, 0.1),
    ];
    for (number, Spot { at, depth, shift }) in arc(14, 4.7, 3).enumerate() {
        if number % 3 == 1 {
            die(builder, at, 0.8 + depth * 0.6, (shift - 0.5) * 0.2);
            continue;
        }
        for chip in 0..3 + (shift * 9.0) as u32 {
            let at = at + polar(0.04, scatter(chip + number as u32), chip as f32 * 0.16);
            let paint = |face: u32| {
                matt(if face < 12 && (face + chip).is_multiple_of(3) { BONE * 1.6 } else { colours[number % 4] })
            };
            builder.lathe(at, &[[0.45, 0.0], [0.45, 0.15], [0.0, 0.15]], 12, paint);
        }
    }
    // A chandelier hangs to each side.
    for x in [-3.4, 3.4] {
        let hub = Vec3::new(x, 4.0, -3.0);
        builder
            .lathe(hub, &[[0.0, -0.3], [0.14, -0.1], [0.7, 0.0], [0.03, 0.1], [0.03, 4.0]], 8, |_| metal(HOLY * 0.5));
        for flame in 0..8 {
            let wick = hub + polar(0.7, flame as f32 / 8.0, 0.0);
            builder.lathe(wick, &[[0.04, 0.0], [0.07, 0.15], [0.0, 0.36]], 5, |_| glowing(HOLY, 1.0));
        }
    }
}

/// Adds a die that shows from two to five pips on its front.
fn die(builder: &mut Builder, at: Vec3, size: f32, turns: f32) {
    builder.block(at, Vec3::splat(size), turns, size * 0.07, matt(BONE * 1.7));
    let pips = [(-1.0, -1.0), (1.0, 1.0), (0.0, 0.0), (-1.0, 1.0), (1.0, -1.0)];
    let count = 2 + (size * 40.0) as usize % 4;
    for (x, y) in pips.into_iter().take(count) {
        let middle = Vec3::new(x * 0.26, 0.47 + y * 0.24, 0.505) * size;
        let edge = (0..8).map(|side| {
            middle + Quat::from_rotation_z(side as f32 * std::f32::consts::FRAC_PI_4) * Vec3::X * size * 0.09
        });
        let edge: Vec<Vec3> =
            edge.map(|point| at + Quat::from_rotation_y(turns * std::f32::consts::TAU) * point).collect();
        builder.face(&edge, matt(Vec3::new(0.2, 0.01, 0.01)));
    }
}

/// Adds cogs, tank traps, wrecked tanks and chimneys.
fn wasteland(builder: &mut Builder) {
    for (number, Spot { at, depth, shift }) in arc(10, 4.8, 4).enumerate() {
        let rust = metal(RUST * (0.7 + depth));
        match number % 3 {
            0 => cog(builder, at + Vec3::Y * (0.2 + shift * 0.5), 0.8 + depth, rust),
            1 => {
                for way in [Vec3::new(0.7, 0.7, 0.1), Vec3::new(-0.7, 0.7, 0.2), Vec3::new(0.1, 0.7, -0.7)] {
                    builder.tube(
                        &[(at + Vec3::Y * 0.6 - way, 0.08), (at + Vec3::Y * 0.6 + way, 0.08)],
                        Vec3::new(0.3, 0.0, 1.0),
                        |_| metal(IRON * 2.5),
                    );
                }
            }
            _ => {
                builder.block(at, Vec3::new(1.9, 0.7, 1.1), shift * 0.3, 0.2, rust);
                builder.lathe(at + Vec3::Y * 0.7, &[[0.55, 0.0], [0.45, 0.4], [0.0, 0.45]], 7, |_| {
                    matt(Vec3::new(0.07, 0.08, 0.03))
                });
                builder.tube(
                    &[(at + Vec3::Y * 0.9, 0.11), (at + Vec3::new(-at.x.signum() * 1.3, 1.5 + shift, 0.2), 0.08)],
                    Vec3::Z,
                    |_| rust,
                );
            }
        }
    }
    // Chimneys stand further back.
    for Spot { at, depth, shift } in arc(9, 7.4, 5) {
        let top = 2.5 + shift * 3.0;
        builder.lathe(
            at,
            &[[0.7, 0.0], [0.45, top * 0.8], [0.55, top * 0.82], [0.42, top], [0.0, top - 0.2]],
            7,
            |face| metal(RUST * (0.35 + depth * 0.3 + scatter(face) * 0.2)),
        );
    }
}

/// Adds a cog that stands on its edge, facing +Z.
fn cog(builder: &mut Builder, at: Vec3, radius: f32, material: Material) {
    let on_rim =
        |share: f32, out: f32| at + Quat::from_rotation_z(share * std::f32::consts::TAU) * Vec3::X * radius * out;
    builder
        .tube(&(0..=14).map(|side| (on_rim(side as f32 / 14.0, 1.0), 0.16)).collect::<Vec<_>>(), Vec3::Z, |_| material);
    for tooth in 0..12 {
        let share = tooth as f32 / 12.0;
        let from = if tooth % 3 == 0 { 0.0 } else { 1.0 };
        builder.tube(
            &[(on_rim(share, from), 0.13), (on_rim(share, 1.28), 0.11), (on_rim(share, 1.29), 0.0)],
            Vec3::Z,
            |_| material,
        );
    }
}
