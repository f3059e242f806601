//! Lays the courses of a dungeon's walls for one view. Those that would hide a figure sink.

use std::collections::BTreeMap;
use std::f32::consts::FRAC_PI_2;

use glam::{Affine3A, IVec2, Quat, Vec3};
use menagerie_game::{Grid, Layout};
use monster_definition::Color;
use monster_render::{Instance, RowIndex};

use super::fittings::COURSE_HEIGHT;
use super::palette::{chance, ground};
use super::sightline::View;

/// How a dungeon is played in, which decides how it is built.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Style {
    /// Figures move freely through it, and its walls are tall.
    #[default]
    Rooms,
    /// Figures move from tile to tile, seen from above. Each tile is one flagstone, and only a back wall stands tall.
    Board,
    /// Figures stand in the middle, and are seen from the front. It has no walls, and its ground runs on into the fog.
    Stage,
}

impl Style {
    /// Gives the factor on the height of walls and pillars, and on the size of what hangs on walls.
    pub fn stature(self) -> f32 {
        if self == Self::Board { 0.8 } else { 1.0 }
    }
}

/// The number of courses, or layers of brick, in a tall wall that has not sunk.
const FULL_COURSES: f32 = 5.0;

/// The instances to draw for one view, each sunk as far as it needs to be.
#[derive(Debug, Default)]
pub struct Standing {
    pub courses: Vec<Instance>,
    pub footings: Vec<Instance>,
}

#[derive(Debug, Default)]
pub struct Walls {
    style: Style,
    /// The colour that the upper courses fade to.
    dark: [u8; 3],
    /// Each wall, by the x and y of its tile.
    walls: BTreeMap<[i32; 2], Wall>,
}

/// A tile of wall that has floor beside it.
#[derive(Debug)]
struct Wall {
    tile: IVec2,
    /// The offset to each tile of floor that it faces. There is at least one.
    faces: Vec<Vec3>,
    /// True if a landmark stands in the place of its courses.
    is_replaced: bool,
}

/// Gives an instance that stands on `foot`, turned by `yaw` radians, at `height_share` times its height.
pub fn placed(foot: Vec3, yaw: f32, height_share: f32) -> Instance {
    let scale = Vec3::ONE.with_y(height_share);
    Instance::new(Affine3A::from_scale_rotation_translation(scale, Quat::from_rotation_y(yaw), foot), RowIndex::NONE)
}

impl Walls {
    /// Finds the walls among the tiles that are shown.
    pub fn new(layout: &Layout, is_shown: &dyn Fn(IVec2) -> bool, style: Style, Color(dark): Color) -> Self {
        let mut walls = BTreeMap::new();
        // All that is outside the layout is wall, so the search goes one tile beyond each edge.
        for y in layout.first.y - 1..=layout.first.y + layout.size.y {
            for x in layout.first.x - 1..=layout.first.x + layout.size.x {
                let wall = Wall::on_tile(IVec2::new(x, y), layout, is_shown).filter(|_| style != Style::Stage);
                walls.extend(wall.map(|wall| ([x, y], wall)));
            }
        }
        Self { style, dark, walls }
    }

    /// Leaves out the courses where a landmark stands: on its own tile, and on one to each side.
    pub fn make_room_for_landmark(&mut self, tile: IVec2) {
        for side in -1..=1 {
            if let Some(wall) = self.walls.get_mut(&[tile.x + side, tile.y]) {
                wall.is_replaced = true;
            }
        }
    }

    /// Says how far the wall on a tile has sunk in a view, from 0 to 1. Gives `None` if no wall is shown there.
    pub fn sunk_at(&self, tile: IVec2, view: &View<'_>) -> Option<f32> {
        Some(self.sunk(self.walls.get(&tile.to_array())?, view))
    }

    /// Fills `standing` with the walls of a view.
    pub fn lay(&self, view: &View<'_>, standing: &mut Standing) {
        standing.courses.clear();
        standing.footings.clear();
        for wall in self.walls.values().filter(|wall| view.shows(ground(wall.tile))) {
            // Only a footing on the eye's side of its room can be seen.
            if wall.faces.iter().any(|offset| offset.dot(view.away_from_eye()) > -0.3) {
                standing.footings.push(placed(ground(wall.tile), 0.0, 1.0));
            }
            if !wall.is_replaced {
                // The top is ragged, as a ruin's is.
                let ragged = (chance(wall.tile, 9) * 1.3).powi(3) * 0.45;
                let full_courses = FULL_COURSES * self.style.stature() + ragged;
                let lowest = (0.8 + 0.5 * chance(wall.tile, 10)) * self.style.stature().powi(2);
                standing.add_courses(
                    wall.tile,
                    full_courses - (full_courses - lowest) * self.sunk(wall, view),
                    self.dark,
                );
            }
        }
    }

    fn sunk(&self, wall: &Wall, view: &View<'_>) -> f32 {
        if self.style == Style::Board && !wall.is_at_back() {
            return 1.0;
        }
        let height = FULL_COURSES * COURSE_HEIGHT * self.style.stature();
        wall.hides_floor(view.away_from_eye()).max(view.hiding(ground(wall.tile), height))
    }
}

impl Wall {
    /// Gives the wall on this tile, if it is shown and has shown floor beside it.
    fn on_tile(tile: IVec2, layout: &Layout, is_shown: &dyn Fn(IVec2) -> bool) -> Option<Self> {
        if !layout.tile(tile).is_wall() || !is_shown(tile) {
            return None;
        }
        let floor = Grid::around(tile, 1).filter(|&near| !layout.tile(near).is_wall() && is_shown(near));
        let mut faces: Vec<Vec3> = floor.map(|near| ground(near - tile)).collect();
        if faces.is_empty() {
            return None;
        }
        // Floor at its corners counts only if there is none at its sides.
        let is_at_side = |offset: &Vec3| offset.length_squared() == 1.0;
        if faces.iter().any(is_at_side) {
            faces.retain(is_at_side);
        }
        Some(Self { tile, faces, is_replaced: false })
    }

    /// Says whether all the floor that it faces is toward +Z, which is where a board's camera is.
    fn is_at_back(&self) -> bool {
        self.faces.iter().all(|offset| offset.z > 0.0)
    }

    /// Says how squarely it stands between the eye and floor that it faces, from 0 to 1.
    fn hides_floor(&self, away_from_eye: Vec3) -> f32 {
        let by_face = self.faces.iter().map(|offset| (offset.dot(away_from_eye) * 4.0 - 0.6).clamp(0.0, 1.0));
        by_face.fold(0.0, f32::max)
    }
}

impl Standing {
    /// Stacks `count` courses on a tile. If the count is not whole, the top course is squashed.
    fn add_courses(&mut self, tile: IVec2, count: f32, [red, green, blue]: [u8; 3]) {
        for course in 0..count.ceil() as u32 {
            // Each course lies across the one below, about half are turned end for end, and none is quite true.
            let quarter_turns = course + 2 * u32::from(chance(tile, course) < 0.5);
            let yaw = FRAC_PI_2 * quarter_turns as f32 + (chance(tile, 16 + course) - 0.5) * 0.09;
            let foot = ground(tile) + Vec3::Y * COURSE_HEIGHT * course as f32;
            let instance = placed(foot, yaw, (count - course as f32).min(1.0));
            let darkness = chance(tile, 8 + course) * 55.0 + (course * course) as f32 * 3.0;
            self.courses.push(Instance { tint: [red, green, blue, darkness as u8], ..instance });
        }
    }
}
