//! A zone's floor, and the furniture that is built into it.

use glam::{IVec2, Vec3};
use menagerie_game::{Grid, Layout, Look, Tile};
use monster_render::{Material, Mesh};

use super::builder::{Builder, polar, scatter};
use super::palette::{BARK, BONE, CLAY, HOLY, IRON, WOOD, chance, glowing, ground, linear, matt, metal};

/// Where the flame of a brazier and the crystal of a shrine are.
pub const BRAZIER_FLAME: Vec3 = Vec3::new(0.0, 1.05, 0.0);
pub const CRYSTAL: Vec3 = Vec3::new(0.0, 1.45, 0.0);

/// All that lies or stands low on these tiles. With `is_whole`, each has one flagstone.
pub fn floor(layout: &Layout, look: &Look, is_whole: bool, tiles: impl Iterator<Item = IVec2>) -> Mesh {
    let mut builder = Builder::default();
    for tile in tiles.filter(|&it| !layout.tile(it).is_wall()) {
        let mut it = Piece { builder: &mut builder, look, tile, at: ground(tile) };
        it.paving(Grid::around(tile, 1).filter(|&it| layout.tile(it).blocks()).count(), is_whole);
        // None grows from a south wall, where it would hide the party.
        let wall = [IVec2::NEG_Y, IVec2::NEG_X, IVec2::X].into_iter().find(|&it| layout.tile(tile + it) == Tile::Wall);
        wall.filter(|_| it.chance(60) * 100.0 < look.roots as f32)
            .into_iter()
            .for_each(|toward| it.root(ground(toward)));
        // A carpet or a pool runs on under a mark or a few bones.
        let lies = |cover: Tile| {
            let between = |way: IVec2| layout.tile(tile + way) == cover && layout.tile(tile - way) == cover;
            layout.tile(tile) == cover || between(IVec2::X) || between(IVec2::Y)
        };
        if lies(Tile::Carpet) {
            it.carpet(layout);
        } else if lies(Tile::Pool) {
            it.pool();
        }
        match layout.tile(tile) {
            Tile::Bones => it.bones(),
            Tile::Stair => it.stair(),
            Tile::Brazier => it.brazier(),
            Tile::Tomb => it.tomb(),
            Tile::Urns => it.urns(),
            Tile::Growth => it.growth(),
            Tile::Shrine => it.shrine(),
            _ => {}
        }
    }
    builder.finish()
}

struct Piece<'a> {
    builder: &'a mut Builder,
    look: &'a Look,
    tile: IVec2,
    at: Vec3,
}

impl Piece<'_> {
    fn chance(&self, purpose: u32) -> f32 {
        chance(self.tile, purpose)
    }

    fn paving(&mut self, walls_near: usize, is_whole: bool) {
        let cuts = [[1, 1], [1, 1], [1, 1], [2, 1], [1, 2], [2, 2]]
            [if is_whole { 0 } else { (self.chance(0) * 5.99) as usize }];
        for stone in 0..cuts[0] * cuts[1] {
            let size = Vec3::new(1.0 / cuts[0] as f32, 0.0, 1.0 / cuts[1] as f32);
            let first = self.at - Vec3::new(0.5, 0.0, 0.5)
                + size * Vec3::new((stone % cuts[0]) as f32, 0.0, (stone / cuts[0]) as f32);
            let corners = [Vec3::ZERO, Vec3::Z, Vec3::ONE, Vec3::X].map(|it| first + it * size);
            let shade =
                0.72 + 0.5 * self.chance(1 + stone) + Vec3::new(0.1, 0.02, -0.1) * (self.chance(5 + stone) - 0.5);
            let material = Material { occlusion: walls_near as f32 * 0.09, ..matt(linear(self.look.floor) * shade) };
            self.builder.flagstone(&corners, material, true);
        }
    }

    /// Down the wall, and a little way over the floor.
    fn root(&mut self, toward_wall: Vec3) {
        let (tall, girth) = (1.2 + 1.2 * self.chance(61), 0.7 + 0.6 * self.chance(62));
        let knots = [
            (0.55, tall, 0.1),
            (0.4, tall * 0.7, 0.17),
            (0.38, tall * 0.35, 0.2),
            (0.2, 0.1, 0.2),
            (-0.3, 0.03, 0.12),
            (-0.9, 0.0, 0.02),
        ];
        let path = (0..).zip(knots).map(|(knot, (out, y, radius))| {
            (
                self.at
                    + toward_wall * out
                    + toward_wall.cross(Vec3::Y) * (self.chance(63 + knot) - 0.5) * 0.6
                    + Vec3::Y * y,
                radius * girth,
            )
        });
        let bark = |face: u32| matt(BARK * (0.6 + 0.6 * scatter(face)));
        self.builder.tube(&path.collect::<Vec<_>>(), toward_wall.cross(Vec3::Y), bark);
    }

    fn bones(&mut self) {
        for bone in 0..3 {
            let (at, turns) = (self.at + polar(0.28, self.chance(10 + bone), 0.0), self.chance(13 + bone));
            self.builder.block(at, Vec3::new(0.05, 0.05, 0.4), turns, 0.015, matt(BONE));
            for end in [0.2, -0.2] {
                self.builder.block(at + polar(end, turns, 0.0), Vec3::new(0.1, 0.07, 0.07), turns, 0.02, matt(BONE));
            }
        }
        if self.chance(16) < 0.5 {
            self.skull(self.at);
        }
    }

    fn skull(&mut self, at: Vec3) {
        let profile = [[0.07, 0.0], [0.08, 0.06], [0.125, 0.11], [0.11, 0.2], [0.0, 0.24]];
        self.builder.lathe(at, &profile, 6, |_| matt(BONE));
        for side in [-0.045, 0.045] {
            self.builder.block(at + Vec3::new(side, 0.11, 0.09), Vec3::splat(0.055), 0.0, 0.01, matt(Vec3::ZERO));
        }
    }

    fn pool(&mut self) {
        let water =
            Material { color: linear(self.look.growth) * 0.016 + 0.004, gloss: 1.0, glow: 0.1, ..Material::default() };
        let edge: Vec<Vec3> =
            (0..9).map(|it| self.at + polar(0.72 + 0.2 * self.chance(20 + it), it as f32 / 9.0, 0.012)).collect();
        self.builder.face(&edge, water);
    }

    fn carpet(&mut self, layout: &Layout) {
        let cloth = linear(self.look.cloth) * (0.42 + 0.08 * self.chance(9));
        self.builder.block(
            self.at,
            Vec3::new(1.0, 0.012, 1.0),
            0.0,
            0.0,
            Material { color: cloth, ..Material::default() },
        );
        for side in [-1, 1] {
            let is_edge = (1..3).all(|it| layout.tile(self.tile + IVec2::X * side * it) != Tile::Carpet);
            if is_edge && layout.tile(self.tile - IVec2::X * side) == Tile::Carpet {
                self.builder.block(
                    self.at + Vec3::X * 0.38 * side as f32,
                    Vec3::new(0.07, 0.016, 1.0),
                    0.0,
                    0.0,
                    metal(HOLY * 0.3),
                );
            }
        }
    }

    /// A well, whose steps darken as they wind down.
    fn stair(&mut self) {
        let stone = linear(self.look.wall);
        self.builder.lathe(self.at, &[[1.2, 0.0], [1.15, 0.12], [0.98, 0.12], [0.95, 0.0]], 12, |it| {
            matt(stone * (1.0 + 0.6 * scatter(it)))
        });
        for step in 0..12 {
            let [from, to] = [step, step + 1].map(|it| self.at + polar(1.0, it as f32 / 12.0, 0.03));
            self.builder.face(
                &[self.at + Vec3::Y * 0.03, from, to],
                Material { color: stone * 1.6 * 0.66f32.powi(step), ..Material::default() },
            );
        }
        self.builder.lathe(self.at, &[[0.16, 0.0], [0.16, 0.1], [0.0, 0.14]], 6, |_| matt(stone));
    }

    fn brazier(&mut self) {
        let stand = [[0.34, 0.0], [0.3, 0.1], [0.1, 0.2], [0.08, 0.58], [0.36, 0.8], [0.4, 0.92], [0.33, 0.88]];
        self.builder.lathe(self.at, &stand, 6, |_| metal(IRON));
        let fire = linear(self.look.fire);
        self.builder.lathe(self.at, &[[0.33, 0.88], [0.0, 0.95]], 6, |_| glowing(fire * 0.3, 0.6));
        for tongue in 0..4 {
            let (at, tall) = (
                self.at + polar(0.13, tongue as f32 / 4.0 + self.chance(3), 0.88),
                0.3 + 0.25 * self.chance(30 + tongue),
            );
            self.builder.lathe(at, &[[0.08, 0.0], [0.12, tall * 0.3], [0.0, tall]], 4, |_| glowing(fire, 1.0));
        }
    }

    fn tomb(&mut self) {
        let (stone, askew) = (linear(self.look.wall) * 1.3, (self.chance(2) - 0.5) * 0.07);
        self.builder.block(self.at, Vec3::new(0.86, 0.14, 1.0), 0.0, 0.04, matt(stone * 0.7));
        self.builder.block(self.at, Vec3::new(0.7, 0.58, 0.9), 0.0, 0.0, matt(stone));
        self.builder.block(self.at + Vec3::Y * 0.58, Vec3::new(0.82, 0.16, 1.0), askew, 0.07, matt(stone * 1.2));
        for (size, ahead) in [(Vec3::new(0.09, 0.04, 0.62), 0.0), (Vec3::new(0.36, 0.041, 0.09), -0.12)] {
            self.builder.block(self.at + polar(ahead, askew, 0.74), size, askew, 0.01, matt(stone * 0.5));
        }
        if self.chance(4) < 0.4 {
            let candle = self.at + Vec3::new(0.26, 0.74, 0.3);
            self.builder.lathe(candle, &[[0.04, 0.0], [0.035, 0.16], [0.0, 0.16]], 5, |_| matt(BONE));
            self.builder
                .lathe(candle, &[[0.0, 0.16], [0.028, 0.2], [0.0, 0.29]], 4, |_| glowing(linear(self.look.fire), 1.0));
        }
    }

    fn urns(&mut self) {
        let turns = self.chance(2);
        if self.chance(3) < 0.4 {
            let staves = [
                [0.32, 0.0],
                [0.37, 0.16],
                [0.385, 0.22],
                [0.41, 0.45],
                [0.385, 0.68],
                [0.37, 0.74],
                [0.32, 0.9],
                [0.29, 0.86],
                [0.0, 0.86],
            ];
            let wood = |face: u32| {
                if face / 9 % 3 == 1 && face < 54 { metal(IRON) } else { matt(WOOD * (0.7 + 0.6 * scatter(face % 9))) }
            };
            return self.builder.lathe(self.at, &staves, 9, wood);
        }
        if self.chance(3) < 0.6 {
            self.builder.block(self.at, Vec3::new(0.74, 0.56, 0.74), turns * 0.06, 0.04, matt(WOOD * 1.2));
            self.builder.block(self.at + Vec3::Y * 0.56, Vec3::new(0.46, 0.36, 0.46), turns, 0.03, matt(WOOD * 1.6));
            return;
        }
        for (urn, size) in [(0.0, 1.0), (0.36, 0.72), (0.68, 0.56)] {
            let profile = [[0.12, 0.0], [0.24, 0.3], [0.25, 0.42], [0.23, 0.5], [0.1, 0.68], [0.15, 0.78], [0.0, 0.7]]
                .map(|it| it.map(|it| it * size));
            let clay = |face: u32| matt(if face / 7 == 1 { BONE * 0.5 } else { CLAY * (0.6 + size * 0.5) });
            self.builder.lathe(self.at + polar(0.24, turns + urn, 0.0), &profile, 7, clay);
        }
    }

    /// Glowing toadstools, among roots.
    fn growth(&mut self) {
        for root in 0..3 {
            let (at, tall) = (self.at + polar(0.3, self.chance(40 + root), 0.0), 0.4 + 0.9 * self.chance(43 + root));
            self.builder.lathe(at, &[[0.2, 0.0], [0.1, tall * 0.3], [0.0, tall]], 5, |_| matt(BARK));
        }
        for (number, size) in [(0, 1.0), (1, 0.62), (2, 0.42)] {
            let (at, size) = (
                self.at + polar(0.26, number as f32 / 3.0 + self.chance(2), 0.0),
                size * (0.75 + 0.4 * self.chance(46)),
            );
            let sized = |profile: [[f32; 2]; 3]| profile.map(|it| it.map(|it| it * size));
            self.builder.lathe(at, &sized([[0.09, 0.0], [0.055, 0.3], [0.06, 0.6]]), 5, |_| matt(BONE));
            let cap = |face: u32| glowing(linear(self.look.growth) * (0.3 + 0.2 * scatter(face)), 0.3);
            self.builder.lathe(at, &sized([[0.33, 0.55], [0.24, 0.72], [0.0, 0.8]]), 7, cap);
        }
    }

    fn shrine(&mut self) {
        let stone = linear(self.look.wall) * 0.7;
        let plinth = [
            [0.62, 0.0],
            [0.62, 0.12],
            [0.48, 0.14],
            [0.48, 0.26],
            [0.22, 0.3],
            [0.17, 0.75],
            [0.4, 0.95],
            [0.42, 1.03],
            [0.0, 0.96],
        ];
        self.builder.lathe(self.at, &plinth, 8, |face| if face / 8 == 6 { metal(HOLY * 0.5) } else { matt(stone) });
        self.builder.lathe(self.at + CRYSTAL, &[[0.0, -0.32], [0.18, 0.0], [0.0, 0.42]], 5, |face| {
            glowing(HOLY * (0.5 + 0.5 * scatter(face)), 0.45)
        });
    }
}
