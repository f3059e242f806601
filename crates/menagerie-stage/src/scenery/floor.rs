//! Builds a dungeon's floor: its paving, pools, carpets and stair.
//!
//! The number in each call of `chance` is only a salt, which keeps one choice about a tile apart from the others.

use glam::{IVec2, Vec2, Vec3, Vec3Swizzles};
use menagerie_game::{Grid, Layout, Look, Paving, Tile};
use monster_render::{Material, Mesh, Pattern};

use super::builder::{Builder, polar, scatter};
use super::palette::{HOLY, chance, ground, linear, matt, metal};
use super::walls::Style;

/// The ways to cut a tile into flagstones, as columns and rows. One that is listed more often is chosen more often.
const PAVING_CUTS: [[u32; 2]; 6] = [[1, 1], [1, 1], [2, 2], [2, 1], [1, 2], [2, 2]];

/// Builds all that lies flat on these tiles.
pub fn floor(layout: &Layout, look: &Look, style: Style, tiles: impl Iterator<Item = IVec2>) -> Mesh {
    let mut builder = Builder::default();
    for tile in tiles {
        TileBuilder { builder: &mut builder, layout, look, tile, center: ground(tile) }.build(style);
    }
    builder.finish_as_scenery(&|point| if style == Style::Stage { 0.0 } else { shade_at(layout, point.xz()) })
}

/// Adds a board's paving on a tile, whatever it holds.
pub fn add_plain_paving(builder: &mut Builder, layout: &Layout, look: &Look, tile: IVec2) {
    TileBuilder { builder, layout, look, tile, center: ground(tile) }.ground(Style::Board);
}

/// Adds bare earth on a tile, whatever it holds.
pub fn add_bare_earth(builder: &mut Builder, layout: &Layout, look: &Look, tile: IVec2) {
    TileBuilder { builder, layout, look, tile, center: ground(tile) }.earth(0.55);
}

/// Says how much the walls and furniture round a point of the floor darken it.
fn shade_at(layout: &Layout, point: Vec2) -> f32 {
    let diagonals = [Vec2::ONE, Vec2::NEG_ONE, Vec2::new(1.0, -1.0), Vec2::new(-1.0, 1.0)];
    let tiles = diagonals.map(|diagonal| layout.tile(Grid::tile_at(point + diagonal * 0.4)));
    tiles.into_iter().filter(|tile| tile.blocks() || tile.is_wall()).count().min(3) as f32 * 0.22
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
        if self.is_covered_by(Tile::Carpet) {
            self.carpet(style);
        } else {
            self.ground(style);
        }
        if self.is_covered_by(Tile::Pool) {
            self.pool();
        }
        if self.layout.tile(self.tile) == Tile::Stair {
            self.stair();
        }
    }

    fn ground(&mut self, style: Style) {
        let is_broken = style == Style::Rooms && self.chance(7) < 0.05;
        match self.look.paving {
            Paving::Boards => self.paving([3, 1], Pattern::Weathered),
            Paving::Earth => self.earth(1.0),
            Paving::Flagstones if is_broken => self.earth(0.5),
            Paving::Flagstones if style == Style::Board => self.slab(),
            Paving::Flagstones => self.paving(PAVING_CUTS[(self.chance(0) * 5.99) as usize], Pattern::Stone),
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

    /// Gives the corners of one cell of the tile, when it is cut into so many columns and rows.
    fn outline(&self, [columns, rows]: [u32; 2], cell: u32) -> [Vec3; 4] {
        let size = Vec3::new(1.0 / columns as f32, 0.0, 1.0 / rows as f32);
        let place = Vec3::new((cell % columns) as f32, 0.0, (cell / columns) as f32);
        let first_corner = self.center - Vec3::new(0.5, 0.0, 0.5) + size * place;
        [Vec3::ZERO, Vec3::Z, Vec3::ONE, Vec3::X].map(|corner| first_corner + corner * size)
    }

    fn paving(&mut self, cut: [u32; 2], pattern: Pattern) {
        self.builder.pattern = Some(pattern);
        for stone in 0..cut[0] * cut[1] {
            let brightness = 0.68 + 0.6 * self.chance(1 + stone);
            let warmth = Vec3::new(0.16, 0.02, -0.16) * (self.chance(5 + stone) - 0.5);
            self.builder.flagstone(&self.outline(cut, stone), matt(linear(self.look.floor) * (brightness + warmth)));
        }
    }

    /// Adds one slab for the whole tile, so that tiles can be counted. Every other one has a lozenge set in it.
    fn slab(&mut self) {
        self.paving([1, 1], Pattern::Stone);
        if self.tile.element_sum() % 2 == 0 && self.chance(30) < 0.85 {
            let lozenge = [0.0, 0.25, 0.5, 0.75].map(|turns| self.center + polar(0.33, turns, 0.004));
            let heart = [0.0, 0.25, 0.5, 0.75].map(|turns| self.center + polar(0.24, turns, 0.008));
            self.builder.face(&lozenge, matt(linear(self.look.floor) * 0.5));
            self.builder.face(&heart, matt(linear(self.look.floor).lerp(linear(self.look.cloth), 0.35) * 0.9));
        }
    }

    fn earth(&mut self, brightness: f32) {
        self.builder.pattern = Some(Pattern::Earth);
        let outline = self.outline([1, 1], 0).map(|corner| corner.with_y(-0.025));
        self.builder.face(&outline, matt(linear(self.look.floor) * brightness));
    }

    fn pool(&mut self) {
        self.builder.pattern = Some(Pattern::Water);
        let color = linear(self.look.growth) * 0.045 + linear(self.look.sky) * 0.05;
        let corner =
            |index: u32| self.center + polar(0.74 + 0.14 * self.chance(20 + index), index as f32 / 12.0, 0.012);
        let outline: Vec<Vec3> = (0..12).map(corner).collect();
        self.builder.face(&outline, Material { color, gloss: 0.9, glow: 0.12, ..Material::default() });
    }

    /// Adds a square of carpet. In a room, it has a gold border where it is the carpet's left or right edge.
    fn carpet(&mut self, style: Style) {
        self.builder.pattern = None;
        let cloth = Material { color: linear(self.look.cloth) * 0.6, ..Material::default() };
        self.builder.block(self.center - Vec3::Y * 0.03, Vec3::new(1.0, 0.042, 1.0), 0.0, 0.0, cloth);
        for side in [-1, 1] {
            let outward = IVec2::X * side;
            let ends_here = self.neighbour(outward) != Tile::Carpet && self.neighbour(outward * 2) != Tile::Carpet;
            if ends_here && self.neighbour(-outward) == Tile::Carpet && style != Style::Stage {
                let border = self.center + Vec3::X * 0.42 * side as f32;
                self.builder.block(border, Vec3::new(0.08, 0.016, 1.0), 0.0, 0.0, metal(HOLY * 0.3));
            }
        }
    }

    /// Adds a spiral stair. Its steps are flat, and only seem to wind down since each is darker than the last.
    fn stair(&mut self) {
        self.builder.pattern = Some(Pattern::Weathered);
        let stone = linear(self.look.wall);
        let rim = [[1.2, 0.0], [1.15, 0.12], [0.98, 0.12], [0.95, 0.0]];
        self.builder.lathe(self.center, &rim, 12, |face| matt(stone * (1.0 + 0.6 * scatter(face))));
        for step in 0..12 {
            let [from, to] = [step, step + 1].map(|edge| self.center + polar(1.0, edge as f32 / 12.0, 0.03));
            self.builder.face(&[self.center + Vec3::Y * 0.03, from, to], matt(stone * 1.6 * 0.66f32.powi(step)));
        }
        let post = [[0.16, 0.0], [0.16, 0.1], [0.0, 0.14]];
        self.builder.lathe(self.center, &post, 6, |_| matt(stone));
    }
}
