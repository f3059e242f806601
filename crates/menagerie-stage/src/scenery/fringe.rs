//! Builds the ground past the edge of what has been seen. It is the same whatever the tiles hold, so it gives nothing away:
//! a floor runs on into the dark, and a wall stands among rocks.

use std::collections::BTreeMap;

use glam::{IVec2, Vec3};
use menagerie_game::{Grid, Layout, Look};
use monster_render::{Mesh, Pattern};

use super::builder::{Builder, scatter};
use super::floor;
use super::palette::{chance, glowing, ground, linear, matt};

/// The fringe is this many tiles wide, and is paved for this many from shown floor.
const WIDTH: u32 = 4;
const PAVED_WIDTH: u32 = 2;

/// The number of steps to each tile, by its x and y.
type Steps = BTreeMap<[i32; 2], u32>;

#[derive(Debug, Default)]
pub struct Fringe {
    from_shown: Steps,
    from_floor: Steps,
}

impl Fringe {
    /// Spreads from the shown tiles among `near`, over those that are not shown.
    pub fn new(layout: &Layout, near: impl Iterator<Item = IVec2>, is_shown: &dyn Fn(IVec2) -> bool) -> Self {
        let shown: Vec<IVec2> = near.filter(|&tile| is_shown(tile)).collect();
        let floor = shown.iter().copied().filter(|&tile| !layout.tile(tile).is_wall()).collect();
        Self { from_floor: spread(floor, PAVED_WIDTH, is_shown), from_shown: spread(shown, WIDTH, is_shown) }
    }

    pub fn tiles(&self) -> impl Iterator<Item = IVec2> {
        self.from_shown.keys().copied().map(IVec2::from)
    }

    /// Says how far a tile that is not shown is from one that is. It is near 0 beside that, and 1 past the fringe.
    pub fn remoteness(&self, tile: IVec2) -> f32 {
        self.from_shown.get(&tile.to_array()).map_or(1.0, |&steps| steps as f32 / (WIDTH + 1) as f32)
    }

    pub(super) fn mesh(&self, layout: &Layout, look: &Look) -> Mesh {
        let mut builder = Builder::default();
        for tile in self.tiles() {
            if self.from_floor.contains_key(&tile.to_array()) {
                floor::add_plain_paving(&mut builder, layout, look, tile);
            } else {
                floor::add_bare_earth(&mut builder, layout, look, tile);
                add_rocks(&mut builder, look, tile, 1.0 - self.remoteness(tile));
            }
        }
        builder.finish_as_scenery(&|_| 0.0)
    }
}

/// Counts the steps from `edge` to each tile within `width` of it, through tiles that are not shown.
fn spread(mut edge: Vec<IVec2>, width: u32, is_shown: &dyn Fn(IVec2) -> bool) -> Steps {
    let mut steps = Steps::new();
    for step in 1..=width {
        let mut reached = Vec::new();
        for tile in edge.iter().flat_map(|&tile| Grid::around(tile, 1)).filter(|&tile| !is_shown(tile)) {
            steps.entry(tile.to_array()).or_insert_with(|| {
                reached.push(tile);
                step
            });
        }
        edge = reached;
    }
    steps
}

/// Adds a boulder to some tiles, and a glowing crystal to a few. `nearness` is from 0 to 1, and they shrink and darken with it.
fn add_rocks(builder: &mut Builder, look: &Look, tile: IVec2, nearness: f32) {
    let foot = ground(tile) + Vec3::new(chance(tile, 90) - 0.5, -0.1, chance(tile, 91) - 0.5) * 0.5;
    if chance(tile, 92) < nearness * 0.8 {
        let radius = 0.22 + 0.42 * chance(tile, 93) * nearness;
        let height = radius * (0.7 + 0.8 * chance(tile, 94));
        let profile = [[radius, 0.0], [radius * 0.92, height * 0.55], [radius * 0.5, height * 0.95], [0.0, height]];
        let sides = 5 + (chance(tile, 95) * 2.99) as u32;
        builder.pattern = Some(Pattern::Weathered);
        builder.lathe(foot, &profile, sides, |face| {
            matt(linear(look.wall) * nearness * nearness * (0.3 + 0.3 * scatter(face + sides)))
        });
    } else if chance(tile, 96) < 0.1 {
        builder.pattern = None;
        for (offset, height) in [(Vec3::ZERO, 0.42), (Vec3::new(0.13, 0.0, 0.06), 0.26), (Vec3::X * -0.11, 0.2)] {
            let profile = [[0.04, 0.0], [0.065, height * 0.7], [0.0, height]];
            builder.lathe(foot + offset, &profile, 5, |_| glowing(linear(look.growth) * 0.3, 0.35 * nearness));
        }
    }
}
