//! Makes the meshes of Delve's gear, potions, scrolls, traps, doors and grass. Lengths are in metres. A thing that can be held has its grip at
//! the origin, and points along +Z.

use glam::Vec3;
use menagerie_game::delve::{Class, Shape, TrapKind, Ware};
use menagerie_stage::scenery::builder::{Builder, polar, scatter};
use menagerie_stage::scenery::palette::{BONE, HOLY, IRON, WOOD, glowing, matt, metal};
use monster_definition::Color;
use monster_render::{Material, Mesh};

const STEEL: Vec3 = Vec3::new(0.5, 0.54, 0.62);
const FEATHER: Vec3 = Vec3::new(0.6, 0.05, 0.04);

/// Makes the mesh of a kind of item. A larger die gives a longer blade, or a brighter suit.
pub fn ware(ware: &Ware) -> Mesh {
    let mut mesh = Builder::default();
    let die = ware.die as f32;
    let wood = matt(WOOD * 2.4);
    match (ware.class, ware.shape) {
        (_, Some(Shape::Club)) => {
            shaft(&mut mesh, 0.0, &[[-0.13, 0.0], [-0.12, 0.026], [0.5, 0.026]], wood);
            shaft(
                &mut mesh,
                0.0,
                &[[0.42, 0.0], [0.46, 0.06], [0.54, 0.125], [0.64, 0.11], [0.68, 0.04], [0.76, 0.0]],
                metal(STEEL),
            );
        }
        (_, Some(Shape::Bow)) => bow(&mut mesh, Vec3::ZERO, Vec3::Z * 0.62, Vec3::new(0.14, 0.17, 0.0), wood),
        (_, Some(Shape::Crossbow)) => {
            shaft(&mut mesh, 0.0, &[[-0.2, 0.0], [-0.19, 0.05], [0.55, 0.035], [0.56, 0.0]], wood);
            bow(&mut mesh, Vec3::Z * 0.5, Vec3::X * 0.34, Vec3::Z * -0.17, metal(STEEL));
        }
        (_, Some(Shape::Pipe)) => shaft(
            &mut mesh,
            0.0,
            &[[-0.2, 0.0], [-0.19, 0.05], [-0.1, 0.03], [0.7, 0.03], [0.7, 0.0]],
            matt(Vec3::new(0.25, 0.4, 0.08)),
        ),
        (Class::Weapon | Class::Launcher, _) => blade(&mut mesh, die * 0.115),
        (Class::Wand, _) => {
            shaft(&mut mesh, 0.0, &[[-0.1, 0.0], [-0.09, 0.028], [0.45, 0.018]], matt(BONE));
            shaft(
                &mut mesh,
                0.0,
                &[[0.42, 0.0], [0.5, 0.065], [0.64, 0.0]],
                glowing(ware.color.map_or(Vec3::new(0.45, 0.2, 1.0), linear), 0.9),
            );
        }
        (Class::Ammunition, _) => {
            let length = if ware.venom > 0 { 0.25 } else { 0.55 };
            for x in [-0.1, 0.0, 0.1] {
                arrow(&mut mesh, x, length);
            }
        }
        (Class::Suit, _) => {
            let hide = if ware.die <= 2 { matt(WOOD * 2.6) } else { metal(STEEL * (0.1 + die * 0.15)) };
            mesh.lathe(
                Vec3::ZERO,
                &[[0.0, -0.24], [0.23, -0.26], [0.16, -0.08], [0.22, 0.12], [0.18, 0.22], [0.08, 0.25], [0.0, 0.18]],
                6,
                |_| hide,
            );
            mesh.lathe(Vec3::ZERO, &[[0.19, -0.12], [0.18, -0.05]], 6, |_| metal(HOLY * 0.5));
            for side in [-0.24, 0.24] {
                mesh.lathe(Vec3::new(side, 0.1, 0.0), &[[0.0, 0.0], [0.12, 0.0], [0.09, 0.11], [0.0, 0.15]], 6, |_| {
                    hide
                });
            }
        }
        (Class::Ring, _) => {
            let band: Vec<_> = (0..=10).map(|side| (polar(0.14, side as f32 / 10.0, 0.0), 0.03)).collect();
            mesh.tube(&band, Vec3::Y, |_| metal(HOLY));
            shaft(
                &mut mesh,
                0.0,
                &[[0.13, 0.0], [0.2, 0.07], [0.27, 0.0]],
                glowing(ware.color.map_or(Vec3::new(0.1, 0.9, 0.6), linear), 0.8),
            );
        }
        (Class::Scroll | Class::Potion, _) => {
            shaft(&mut mesh, 0.0, &[[-0.25, 0.0], [-0.25, 0.075], [0.25, 0.075], [0.25, 0.0]], matt(BONE * 1.9));
            shaft(&mut mesh, 0.0, &[[-0.04, 0.085], [0.04, 0.085]], matt(FEATHER));
            shaft(&mut mesh, 0.0, &[[-0.34, 0.0], [-0.32, 0.03], [0.32, 0.03], [0.34, 0.0]], wood);
        }
    }
    mesh.finish()
}

fn linear(Color(rgb): Color) -> Vec3 {
    Vec3::from(rgb.map(|channel| (f32::from(channel) / 255.0).powi(2)))
}

pub fn potion(color: Color) -> Mesh {
    let mut mesh = Builder::default();
    let flask = [[0.0, -0.2], [0.12, -0.19], [0.19, -0.08], [0.16, 0.04], [0.055, 0.12], [0.055, 0.2]];
    mesh.lathe(Vec3::ZERO, &flask, 8, |_| glowing(linear(color), 0.35));
    mesh.lathe(Vec3::ZERO, &[[0.075, 0.19], [0.075, 0.27], [0.0, 0.27]], 6, |_| matt(WOOD * 3.0));
    mesh.finish()
}

/// Makes one tile's worth of tall grass.
pub fn grass() -> Mesh {
    let mut mesh = Builder::default();
    for blade in 0..36 {
        let foot = polar(0.52 * scatter(blade).sqrt(), scatter(blade + 40), 0.0);
        let tip = foot + polar(0.14, scatter(blade + 80), 0.25 + 0.3 * scatter(blade + 120));
        let green = Vec3::new(0.04, 0.16, 0.035) * (0.7 + scatter(blade + 160));
        mesh.tube(&[(foot, 0.03), (tip, 0.0)], Vec3::X, |_| matt(green));
    }
    mesh.finish()
}

/// Makes a door whose hinge is at the origin, and which reaches along +X.
pub fn door() -> Mesh {
    let mut mesh = Builder::default();
    for plank in 0..4 {
        let height = 1.15 + 0.08 * scatter(plank);
        let wood = matt(WOOD * (0.9 + 0.5 * scatter(plank + 9)));
        mesh.block(Vec3::X * (0.12 + 0.24 * plank as f32), Vec3::new(0.225, height, 0.12), 0.0, 0.02, wood);
    }
    for height in [0.25, 0.85] {
        mesh.block(Vec3::new(0.48, height, 0.0), Vec3::new(0.96, 0.09, 0.16), 0.0, 0.01, metal(IRON * 2.0));
    }
    mesh.finish()
}

/// Makes a vault's gate, which is placed as a door is.
pub fn gate() -> Mesh {
    let mut mesh = Builder::default();
    let gold = metal(HOLY * 0.4);
    for bar in 0..5 {
        let outline = [[0.035, 0.0], [0.035, 1.2], [0.07, 1.24], [0.0, 1.45]];
        mesh.lathe(Vec3::X * (0.08 + 0.2 * bar as f32), &outline, 6, |_| gold);
    }
    for height in [0.2, 1.0] {
        mesh.block(Vec3::new(0.48, height, 0.0), Vec3::new(0.96, 0.08, 0.1), 0.0, 0.01, gold);
    }
    mesh.block(Vec3::new(0.48, 0.5, 0.0), Vec3::new(0.3, 0.3, 0.18), 0.0, 0.05, glowing(FEATHER, 0.6));
    mesh.finish()
}

pub fn trap(kind: TrapKind) -> Mesh {
    let mut mesh = Builder::default();
    let iron = metal(IRON * 7.0);
    if kind == TrapKind::Bear {
        mesh.lathe(Vec3::ZERO, &[[0.38, 0.0], [0.38, 0.06], [0.31, 0.06], [0.31, 0.0]], 12, |_| iron);
        mesh.lathe(Vec3::ZERO, &[[0.13, 0.0], [0.12, 0.05], [0.0, 0.05]], 8, |_| matt(FEATHER * 0.5));
        for tooth in 0..12 {
            mesh.lathe(polar(0.34, tooth as f32 / 12.0, 0.05), &[[0.055, 0.0], [0.0, 0.17]], 4, |_| metal(STEEL));
        }
        return mesh.finish();
    }
    mesh.block(Vec3::ZERO, Vec3::new(0.72, 0.05, 0.72), 0.0, 0.03, iron);
    let (points, tip) = if kind == TrapKind::Arrow { (3, FEATHER) } else { (6, Vec3::new(0.2, 0.8, 0.05)) };
    for point in 0..points {
        let outline = [[0.07, 0.0], [0.0, 0.9 / points as f32]];
        mesh.lathe(polar(0.2, point as f32 / points as f32, 0.05), &outline, 4, |_| glowing(tip, 0.4));
    }
    mesh.finish()
}

/// Adds a tube through knots, each of which is `[x, y, z, radius]`.
fn rod(mesh: &mut Builder, knots: &[[f32; 4]], material: Material) {
    let path: Vec<_> = knots.iter().map(|&[x, y, z, radius]| (Vec3::new(x, y, z), radius)).collect();
    mesh.tube(&path, Vec3::new(0.31, 0.9, 0.3), |_| material);
}

/// Adds a rod that runs along +Z at `x`, through knots that are each `[z, radius]`.
fn shaft(mesh: &mut Builder, x: f32, knots: &[[f32; 2]], material: Material) {
    rod(mesh, &knots.iter().map(|&[z, radius]| [x, 0.0, z, radius]).collect::<Vec<_>>(), material);
}

/// Adds a sword, with its crossguard and its grip.
fn blade(mesh: &mut Builder, length: f32) {
    let width = 0.03 + length * 0.035;
    let steel = metal(STEEL);
    let ring = |z: f32, size: f32| {
        [(1.0, 0.0), (0.0, 0.3), (-1.0, 0.0), (0.0, -0.3)].map(|(x, y)| Vec3::new(x * size, y * size, z))
    };
    let rings = [ring(0.1, width), ring(length * 0.84, width), ring(length, 0.0)];
    for (pair, side) in rings.windows(2).flat_map(|pair| (0..4).map(move |side| (pair, side))) {
        mesh.face(&[pair[0][side], pair[0][(side + 1) % 4], pair[1][(side + 1) % 4], pair[1][side]], steel);
    }
    rod(
        mesh,
        &[[-width * 2.6, 0.0, 0.12, 0.018], [0.0, 0.0, 0.09, 0.03], [width * 2.6, 0.0, 0.12, 0.018]],
        metal(HOLY * 0.5),
    );
    shaft(mesh, 0.0, &[[-0.16, 0.0], [-0.13, 0.04], [-0.09, 0.022], [0.09, 0.022]], matt(WOOD * 2.0));
}

/// Adds a bow whose limbs reach `along` to each side of `at`, and whose string lies `behind`.
fn bow(mesh: &mut Builder, at: Vec3, along: Vec3, behind: Vec3, wood: Material) {
    let knot = |share: f32, radius: f32| (at + along * share + behind * share * share).extend(radius).to_array();
    rod(mesh, &[-1.0, -0.6, -0.2, 0.2, 0.6, 1.0].map(|share| knot(share, 0.036 - 0.02 * share * share)), wood);
    rod(mesh, &[knot(-1.0, 0.008), knot(1.0, 0.008)], matt(BONE * 1.8));
}

fn arrow(mesh: &mut Builder, x: f32, length: f32) {
    shaft(mesh, x, &[[0.0, 0.013], [length, 0.013]], matt(BONE));
    shaft(mesh, x, &[[-0.03, 0.0], [0.0, 0.045], [0.14, 0.01]], matt(FEATHER));
    shaft(mesh, x, &[[length - 0.01, 0.0], [length, 0.035], [length + 0.11, 0.0]], metal(STEEL));
}
