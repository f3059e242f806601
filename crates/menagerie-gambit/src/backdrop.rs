//! What stands behind the foes in each act of Gambit, about the origin.

use glam::{Quat, Vec3};
use menagerie_stage::scenery::builder::{Builder, polar, scatter};
use menagerie_stage::scenery::palette::{BARK, BONE, HOLY, IRON, glowing, matt, metal};
use monster_render::{Material, Mesh};

const RUST: Vec3 = Vec3::new(0.16, 0.055, 0.02);

pub fn of_act(act: usize) -> Mesh {
    let mut builder = Builder::default();
    [graveyard, dicing_hall, wasteland][act](&mut builder);
    builder.finish()
}

/// Places in an arc behind the foes, each with two numbers of its own from 0 to 1.
fn arc(count: u32, radius: f32, salt: u32) -> impl Iterator<Item = (Vec3, f32, f32)> {
    (0..count).map(move |it| {
        let [a, b] = [0, 1].map(|part| scatter(salt * 100 + it * 2 + part));
        (
            polar(radius + a * 1.2, 0.24 + 0.52 * (it as f32 + 0.2 + 0.6 * b) / count as f32, 0.0)
                * Vec3::new(1.25, 1.0, 0.8),
            a,
            b,
        )
    })
}

fn graveyard(it: &mut Builder) {
    for (at, a, b) in arc(11, 4.4, 1).chain(arc(13, 6.2, 2)) {
        let (stone, turns) = (matt(Vec3::new(0.13, 0.15, 0.16) * (0.7 + a)), (b - 0.5) * 0.1);
        if a < 0.4 {
            it.block(at, Vec3::new(0.2, 1.5, 0.18), turns, 0.03, stone);
            it.block(at + Vec3::Y * 0.95, Vec3::new(0.8, 0.2, 0.19), turns, 0.03, stone);
        } else {
            it.block(at, Vec3::new(0.7, 0.6 + b * 0.6, 0.2), turns, 0.09, stone);
        }
        it.block(at + Vec3::Z * 0.6, Vec3::new(0.7, 0.12, 1.1), turns, 0.1, matt(BARK * 1.3));
    }
    for post in -22..=22 {
        let at = Vec3::new(post as f32 * 0.45, 0.0, -6.3);
        it.lathe(at, &[[0.035, 0.0], [0.035, 1.9], [0.09, 1.95], [0.0, 2.25]], 4, |_| metal(IRON * 2.0));
    }
    [0.4, 1.6]
        .into_iter()
        .for_each(|y| it.block(Vec3::new(0.0, y, -6.3), Vec3::new(20.0, 0.06, 0.05), 0.0, 0.01, metal(IRON * 2.0)));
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
        boughs.iter().for_each(|path| it.tube(path, Vec3::Z, |_| matt(BARK * 1.6)));
    }
}

fn dicing_hall(it: &mut Builder) {
    let colours = [
        Vec3::new(0.5, 0.03, 0.03),
        Vec3::new(0.03, 0.1, 0.45),
        Vec3::new(0.02, 0.02, 0.025),
        Vec3::new(0.03, 0.3, 0.1),
    ];
    for (number, (at, a, b)) in arc(14, 4.7, 3).enumerate() {
        if number % 3 == 1 {
            die(it, at, 0.8 + a * 0.6, (b - 0.5) * 0.2);
            continue;
        }
        for chip in 0..3 + (b * 9.0) as u32 {
            let at = at + polar(0.04, scatter(chip + number as u32), chip as f32 * 0.16);
            let paint = |face: u32| {
                matt(if face < 12 && (face + chip).is_multiple_of(3) { BONE * 1.6 } else { colours[number % 4] })
            };
            it.lathe(at, &[[0.45, 0.0], [0.45, 0.15], [0.0, 0.15]], 12, paint);
        }
    }
    for x in [-3.4, 3.4] {
        let hub = Vec3::new(x, 4.0, -3.0);
        it.lathe(hub, &[[0.0, -0.3], [0.14, -0.1], [0.7, 0.0], [0.03, 0.1], [0.03, 4.0]], 8, |_| metal(HOLY * 0.5));
        (0..8).for_each(|flame| {
            it.lathe(hub + polar(0.7, flame as f32 / 8.0, 0.0), &[[0.04, 0.0], [0.07, 0.15], [0.0, 0.36]], 5, |_| {
                glowing(HOLY, 1.0)
            })
        });
    }
}

fn die(it: &mut Builder, at: Vec3, size: f32, turns: f32) {
    it.block(at, Vec3::splat(size), turns, size * 0.07, matt(BONE * 1.7));
    for (x, y) in [(-1.0, -1.0), (1.0, 1.0), (0.0, 0.0), (-1.0, 1.0), (1.0, -1.0)]
        .into_iter()
        .take(2 + (size * 40.0) as usize % 4)
    {
        let middle = Vec3::new(x * 0.26, 0.47 + y * 0.24, 0.505) * size;
        let edge = (0..8).map(|side| {
            middle + Quat::from_rotation_z(side as f32 * std::f32::consts::FRAC_PI_4) * Vec3::X * size * 0.09
        });
        let edge: Vec<Vec3> = edge.map(|it| at + Quat::from_rotation_y(turns * std::f32::consts::TAU) * it).collect();
        it.face(&edge, matt(Vec3::new(0.2, 0.01, 0.01)));
    }
}

fn wasteland(it: &mut Builder) {
    for (number, (at, a, b)) in arc(10, 4.8, 4).enumerate() {
        let rust = metal(RUST * (0.7 + a));
        match number % 3 {
            0 => cog(it, at + Vec3::Y * (0.2 + b * 0.5), 0.8 + a, rust),
            1 => {
                for way in [Vec3::new(0.7, 0.7, 0.1), Vec3::new(-0.7, 0.7, 0.2), Vec3::new(0.1, 0.7, -0.7)] {
                    it.tube(
                        &[(at + Vec3::Y * 0.6 - way, 0.08), (at + Vec3::Y * 0.6 + way, 0.08)],
                        Vec3::new(0.3, 0.0, 1.0),
                        |_| metal(IRON * 2.5),
                    );
                }
            }
            _ => {
                it.block(at, Vec3::new(1.9, 0.7, 1.1), b * 0.3, 0.2, rust);
                it.lathe(at + Vec3::Y * 0.7, &[[0.55, 0.0], [0.45, 0.4], [0.0, 0.45]], 7, |_| {
                    matt(Vec3::new(0.07, 0.08, 0.03))
                });
                it.tube(
                    &[(at + Vec3::Y * 0.9, 0.11), (at + Vec3::new(-at.x.signum() * 1.3, 1.5 + b, 0.2), 0.08)],
                    Vec3::Z,
                    |_| rust,
                );
            }
        }
    }
    for (at, a, b) in arc(9, 7.4, 5) {
        let top = 2.5 + b * 3.0;
        it.lathe(at, &[[0.7, 0.0], [0.45, top * 0.8], [0.55, top * 0.82], [0.42, top], [0.0, top - 0.2]], 7, |face| {
            metal(RUST * (0.35 + a * 0.3 + scatter(face) * 0.2))
        });
    }
}

/// It stands on its edge, facing +Z.
fn cog(it: &mut Builder, at: Vec3, radius: f32, material: Material) {
    let on_rim =
        |share: f32, out: f32| at + Quat::from_rotation_z(share * std::f32::consts::TAU) * Vec3::X * radius * out;
    it.tube(&(0..=14).map(|side| (on_rim(side as f32 / 14.0, 1.0), 0.16)).collect::<Vec<_>>(), Vec3::Z, |_| material);
    for tooth in 0..12 {
        let (share, from) = (tooth as f32 / 12.0, if tooth % 3 == 0 { 0.0 } else { 1.0 });
        it.tube(
            &[(on_rim(share, from), 0.13), (on_rim(share, 1.28), 0.11), (on_rim(share, 1.29), 0.0)],
            Vec3::Z,
            |_| material,
        );
    }
}
