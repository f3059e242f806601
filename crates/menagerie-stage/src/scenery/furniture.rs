//! Builds a dungeon's floor, and the furniture that is part of the same mesh.
//!
//! The number in each call of `chance` is only a salt, which keeps one choice about a tile apart from the others.

use glam::{IVec2, Vec3};
use menagerie_game::{Grid, Layout, Look, Tile};
use monster_render::{Material, Mesh};

use super::builder::{Builder, polar, scatter};
use super::palette::{BARK, BONE, CLAY, HOLY, IRON, WOOD, chance, glowing, ground, linear, matt, metal};
use super::walls::Style;

/// The middle of a brazier's flame, measured from the middle of its tile.
pub const BRAZIER_FLAME: Vec3 = Vec3::new(0.0, 1.05, 0.0);
/// The middle of a shrine's crystal, measured from the middle of its tile.
pub const SHRINE_CRYSTAL: Vec3 = Vec3::new(0.0, 1.45, 0.0);

/// The ways to cut a tile into flagstones, as columns and rows. One that is listed more often is chosen more often.
const PAVING_CUTS: [[u32; 2]; 6] = [[1, 1], [1, 1], [1, 1], [2, 1], [1, 2], [2, 2]];

/// Builds all that lies or stands low on these tiles, none of which may be a wall.
pub fn floor(layout: &Layout, look: &Look, style: Style, tiles: impl Iterator<Item = IVec2>) -> Mesh {
    let mut builder = Builder::default();
    for tile in tiles {
        TileBuilder { builder: &mut builder, layout, look, tile, center: ground(tile) }.build(style);
    }
    builder.finish()
}

/// Adds the shapes of one tile to a mesh.
struct TileBuilder<'a> {
    builder: &'a mut Builder,
    layout: &'a Layout,
    look: &'a Look,
    tile: IVec2,
    /// The middle of the tile, on the floor.
    center: Vec3,
}

impl TileBuilder<'_> {
    fn build(&mut self, style: Style) {
        self.paving(style);
        // No root grows from a wall on the camera's side, where it would hide the party.
        let toward_wall =
            [IVec2::NEG_Y, IVec2::NEG_X, IVec2::X].into_iter().find(|&way| self.neighbour(way) == Tile::Wall);
        let has_root = self.chance(60) * 100.0 < self.look.roots as f32;
        if has_root && let Some(toward_wall) = toward_wall {
            self.root(ground(toward_wall));
        }
        if self.is_covered_by(Tile::Carpet) {
            self.carpet();
        } else if self.is_covered_by(Tile::Pool) {
            self.pool();
        }
        match self.layout.tile(self.tile) {
            Tile::Bones => self.bones(),
            Tile::Stair => self.stair(),
            Tile::Brazier => self.brazier(),
            Tile::Tomb => self.tomb(),
            Tile::Urns => self.stores(),
            Tile::Growth => self.growth(),
            Tile::Shrine => self.shrine(),
            _ => {}
        }
    }

    fn chance(&self, salt: u32) -> f32 {
        chance(self.tile, salt)
    }

    fn neighbour(&self, offset: IVec2) -> Tile {
        self.layout.tile(self.tile + offset)
    }

    /// Says whether a carpet or a pool lies here. One runs on under a single tile of anything else, such as bones.
    fn is_covered_by(&self, cover: Tile) -> bool {
        let is_between = |way: IVec2| self.neighbour(way) == cover && self.neighbour(-way) == cover;
        self.layout.tile(self.tile) == cover || is_between(IVec2::X) || is_between(IVec2::Y)
    }

    /// Adds the flagstones, which are darker beside walls and furniture.
    fn paving(&mut self, style: Style) {
        let [columns, rows] = match style {
            Style::Board => [1, 1],
            Style::Rooms => PAVING_CUTS[(self.chance(0) * 5.99) as usize],
        };
        let size = Vec3::new(1.0 / columns as f32, 0.0, 1.0 / rows as f32);
        let obstacles = Grid::around(self.tile, 1).filter(|&near| self.layout.tile(near).blocks()).count();
        for stone in 0..columns * rows {
            let cell = Vec3::new((stone % columns) as f32, 0.0, (stone / columns) as f32);
            let first_corner = self.center - Vec3::new(0.5, 0.0, 0.5) + size * cell;
            let outline = [Vec3::ZERO, Vec3::Z, Vec3::ONE, Vec3::X].map(|corner| first_corner + corner * size);
            let brightness = 0.72 + 0.5 * self.chance(1 + stone);
            let warmth = Vec3::new(0.1, 0.02, -0.1) * (self.chance(5 + stone) - 0.5);
            let color = linear(self.look.floor) * (brightness + warmth);
            self.builder.flagstone(&outline, Material { occlusion: obstacles as f32 * 0.09, ..matt(color) });
        }
    }

    /// Adds a root that runs down a wall, and a little way over the floor.
    fn root(&mut self, toward_wall: Vec3) {
        let height = 1.2 + 1.2 * self.chance(61);
        let girth = 0.7 + 0.6 * self.chance(62);
        let along_wall = toward_wall.cross(Vec3::Y);
        let knots = [
            (0.55, height, 0.1),
            (0.4, height * 0.7, 0.17),
            (0.38, height * 0.35, 0.2),
            (0.2, 0.1, 0.2),
            (-0.3, 0.03, 0.12),
            (-0.9, 0.0, 0.02),
        ];
        let mut path = Vec::new();
        for (knot, (wallward, y, radius)) in (0..).zip(knots) {
            let wander = along_wall * (self.chance(63 + knot) - 0.5) * 0.6;
            let point = self.center + toward_wall * wallward + wander + Vec3::Y * y;
            path.push((point, radius * girth));
        }
        self.builder.tube(&path, along_wall, |face| matt(BARK * (0.6 + 0.6 * scatter(face))));
    }

    fn bones(&mut self) {
        for bone in 0..3 {
            let at = self.center + polar(0.28, self.chance(10 + bone), 0.0);
            let turns = self.chance(13 + bone);
            self.builder.block(at, Vec3::new(0.05, 0.05, 0.4), turns, 0.015, matt(BONE));
            for end in [0.2, -0.2] {
                self.builder.block(at + polar(end, turns, 0.0), Vec3::new(0.1, 0.07, 0.07), turns, 0.02, matt(BONE));
            }
        }
        if self.chance(16) < 0.5 {
            self.skull(self.center);
        }
    }

    fn skull(&mut self, at: Vec3) {
        let profile = [[0.07, 0.0], [0.08, 0.06], [0.125, 0.11], [0.11, 0.2], [0.0, 0.24]];
        self.builder.lathe(at, &profile, 6, |_| matt(BONE));
        for side in [-0.045, 0.045] {
            let eye_socket = at + Vec3::new(side, 0.11, 0.09);
            self.builder.block(eye_socket, Vec3::splat(0.055), 0.0, 0.01, matt(Vec3::ZERO));
        }
    }

    fn pool(&mut self) {
        let water =
            Material { color: linear(self.look.growth) * 0.016 + 0.004, gloss: 1.0, glow: 0.1, ..Material::default() };
        let corner = |index: u32| self.center + polar(0.72 + 0.2 * self.chance(20 + index), index as f32 / 9.0, 0.012);
        let outline: Vec<Vec3> = (0..9).map(corner).collect();
        self.builder.face(&outline, water);
    }

    /// Adds a square of carpet, with a gold border where it is the carpet's left or right edge.
    fn carpet(&mut self) {
        let color = linear(self.look.cloth) * (0.42 + 0.08 * self.chance(9));
        self.builder.block(
            self.center,
            Vec3::new(1.0, 0.012, 1.0),
            0.0,
            0.0,
            Material { color, ..Material::default() },
        );
        for side in [-1, 1] {
            let outward = IVec2::X * side;
            let ends_here = self.neighbour(outward) != Tile::Carpet && self.neighbour(outward * 2) != Tile::Carpet;
            if ends_here && self.neighbour(-outward) == Tile::Carpet {
                let border = self.center + Vec3::X * 0.38 * side as f32;
                self.builder.block(border, Vec3::new(0.07, 0.016, 1.0), 0.0, 0.0, metal(HOLY * 0.3));
            }
        }
    }

    /// Adds a spiral stair. Its steps are flat, and only seem to wind down since each is darker than the last.
    fn stair(&mut self) {
        let stone = linear(self.look.wall);
        let rim = [[1.2, 0.0], [1.15, 0.12], [0.98, 0.12], [0.95, 0.0]];
        self.builder.lathe(self.center, &rim, 12, |face| matt(stone * (1.0 + 0.6 * scatter(face))));
        for step in 0..12 {
            let [from, to] = [step, step + 1].map(|edge| self.center + polar(1.0, edge as f32 / 12.0, 0.03));
            let color = stone * 1.6 * 0.66f32.powi(step);
            self.builder.face(&[self.center + Vec3::Y * 0.03, from, to], Material { color, ..Material::default() });
        }
        let post = [[0.16, 0.0], [0.16, 0.1], [0.0, 0.14]];
        self.builder.lathe(self.center, &post, 6, |_| matt(stone));
    }

    fn brazier(&mut self) {
        let stand = [[0.34, 0.0], [0.3, 0.1], [0.1, 0.2], [0.08, 0.58], [0.36, 0.8], [0.4, 0.92], [0.33, 0.88]];
        self.builder.lathe(self.center, &stand, 6, |_| metal(IRON));
        let fire = linear(self.look.fire);
        let embers = [[0.33, 0.88], [0.0, 0.95]];
        self.builder.lathe(self.center, &embers, 6, |_| glowing(fire * 0.3, 0.6));
        for tongue in 0..4 {
            let at = self.center + polar(0.13, tongue as f32 / 4.0 + self.chance(3), 0.88);
            let height = 0.3 + 0.25 * self.chance(30 + tongue);
            self.builder.lathe(at, &[[0.08, 0.0], [0.12, height * 0.3], [0.0, height]], 4, |_| glowing(fire, 1.0));
        }
    }

    /// Adds a stone coffin on a slab. Its lid is askew, and has a cross and perhaps a candle on it.
    fn tomb(&mut self) {
        let stone = linear(self.look.wall) * 1.3;
        let askew = (self.chance(2) - 0.5) * 0.07;
        self.builder.block(self.center, Vec3::new(0.86, 0.14, 1.0), 0.0, 0.04, matt(stone * 0.7));
        self.builder.block(self.center, Vec3::new(0.7, 0.58, 0.9), 0.0, 0.0, matt(stone));
        self.builder.block(self.center + Vec3::Y * 0.58, Vec3::new(0.82, 0.16, 1.0), askew, 0.07, matt(stone * 1.2));
        for (size, ahead) in [(Vec3::new(0.09, 0.04, 0.62), 0.0), (Vec3::new(0.36, 0.041, 0.09), -0.12)] {
            self.builder.block(self.center + polar(ahead, askew, 0.74), size, askew, 0.01, matt(stone * 0.5));
        }
        if self.chance(4) < 0.4 {
            let candle = self.center + Vec3::new(0.26, 0.74, 0.3);
            self.builder.lathe(candle, &[[0.04, 0.0], [0.035, 0.16], [0.0, 0.16]], 5, |_| matt(BONE));
            let fire = glowing(linear(self.look.fire), 1.0);
            self.builder.lathe(candle, &[[0.0, 0.16], [0.028, 0.2], [0.0, 0.29]], 4, |_| fire);
        }
    }

    /// Adds a barrel, two crates or three urns.
    fn stores(&mut self) {
        let turns = self.chance(2);
        let choice = self.chance(3);
        if choice < 0.4 {
            self.barrel();
        } else if choice < 0.6 {
            self.crates(turns);
        } else {
            self.urns(turns);
        }
    }

    fn barrel(&mut self) {
        const STAVES: u32 = 9;
        let profile = [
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
        let material = |face: u32| {
            let is_hoop = matches!(face / STAVES, 1 | 4);
            if is_hoop { metal(IRON) } else { matt(WOOD * (0.7 + 0.6 * scatter(face % STAVES))) }
        };
        self.builder.lathe(self.center, &profile, STAVES, material);
    }

    fn crates(&mut self, turns: f32) {
        self.builder.block(self.center, Vec3::new(0.74, 0.56, 0.74), turns * 0.06, 0.04, matt(WOOD * 1.2));
        self.builder.block(self.center + Vec3::Y * 0.56, Vec3::new(0.46, 0.36, 0.46), turns, 0.03, matt(WOOD * 1.6));
    }

    fn urns(&mut self, turns: f32) {
        let profile = [[0.12, 0.0], [0.24, 0.3], [0.25, 0.42], [0.23, 0.5], [0.1, 0.68], [0.15, 0.78], [0.0, 0.7]];
        for (extra_turns, size) in [(0.0, 1.0), (0.36, 0.72), (0.68, 0.56)] {
            let material = |face: u32| {
                let is_stripe = face / 7 == 1;
                matt(if is_stripe { BONE * 0.5 } else { CLAY * (0.6 + size * 0.5) })
            };
            self.builder.lathe(
                self.center + polar(0.24, turns + extra_turns, 0.0),
                &scaled(profile, size),
                7,
                material,
            );
        }
    }

    /// Adds glowing toadstools among spikes of root.
    fn growth(&mut self) {
        for root in 0..3 {
            let at = self.center + polar(0.3, self.chance(40 + root), 0.0);
            let height = 0.4 + 0.9 * self.chance(43 + root);
            self.builder.lathe(at, &[[0.2, 0.0], [0.1, height * 0.3], [0.0, height]], 5, |_| matt(BARK));
        }
        let stalk = [[0.09, 0.0], [0.055, 0.3], [0.06, 0.6]];
        let cap = [[0.33, 0.55], [0.24, 0.72], [0.0, 0.8]];
        let cap_material = |face: u32| glowing(linear(self.look.growth) * (0.3 + 0.2 * scatter(face)), 0.3);
        for (toadstool, relative_size) in [1.0, 0.62, 0.42].into_iter().enumerate() {
            let at = self.center + polar(0.26, toadstool as f32 / 3.0 + self.chance(2), 0.0);
            let size = relative_size * (0.75 + 0.4 * self.chance(46));
            self.builder.lathe(at, &scaled(stalk, size), 5, |_| matt(BONE));
            self.builder.lathe(at, &scaled(cap, size), 7, cap_material);
        }
    }

    /// Adds a plinth with a gold rim, and a crystal that floats over it.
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
        self.builder.lathe(self.center, &plinth, 8, |face| if face / 8 == 6 { metal(HOLY * 0.5) } else { matt(stone) });
        let crystal = [[0.0, -0.32], [0.18, 0.0], [0.0, 0.42]];
        let facet = |face: u32| glowing(HOLY * (0.5 + 0.5 * scatter(face)), 0.45);
        self.builder.lathe(self.center + SHRINE_CRYSTAL, &crystal, 5, facet);
    }
}

/// Scales a lathe's profile in both radius and height.
fn scaled<const POINTS: usize>(profile: [[f32; 2]; POINTS], size: f32) -> [[f32; 2]; POINTS] {
    profile.map(|[radius, y]| [radius * size, y * size])
}
