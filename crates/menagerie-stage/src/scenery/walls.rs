//! Places a dungeon's walls, torches and pillars for one view. Those that would hide a figure sink.

use std::f32::consts::FRAC_PI_2;

use glam::{Affine3A, IVec2, Quat, Vec3};
use menagerie_game::{Grid, Layout, Tile};
use monster_definition::Color;
use monster_render::{Instance, RowIndex};

use super::fittings::{COURSE_HEIGHT, TORCH_FLAME};
use super::palette::{chance, ground};
use super::sightline::{in_the_way, is_in_view};

/// How a dungeon is played in, which decides how it is built.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Style {
    /// Figures move freely through it, and its walls are tall.
    #[default]
    Rooms,
    /// Figures move from tile to tile, seen from above. Each tile is one flagstone, and only a back wall stands tall.
    Board,
}

impl Style {
    /// Gives the number of courses, or layers of brick, in a wall that has not sunk.
    fn full_courses(self) -> f32 {
        match self {
            Self::Rooms => 5.0,
            Self::Board => 3.0,
        }
    }
}

/// The instances to draw for one view, each sunk as far as it needs to be.
#[derive(Debug, Default)]
pub struct Standing {
    pub courses: Vec<Instance>,
    pub torches: Vec<Instance>,
    /// The middle of each torch's flame.
    pub flames: Vec<Vec3>,
    pub pillars: Vec<Instance>,
}

#[derive(Debug, Default)]
pub struct Walls {
    style: Style,
    /// The colour that the upper courses fade to.
    dark: [u8; 3],
    walls: Vec<Wall>,
    /// The foot of each pillar.
    pillars: Vec<Vec3>,
    /// The answer for the last view. It is kept since the view seldom changes in a battle.
    standing: Standing,
    /// The eye, the middle and then the subjects of that view.
    last_view: Vec<Vec3>,
}

/// A tile of wall that has floor beside it.
#[derive(Debug)]
struct Wall {
    tile: IVec2,
    /// The offset to each tile of floor that it faces. There is at least one.
    faces: Vec<Vec3>,
    has_torch: bool,
}

/// Gives an instance that stands on `foot`, turned by `yaw` radians, at `height_share` times its height.
pub fn placed(foot: Vec3, yaw: f32, height_share: f32) -> Instance {
    let scale = Vec3::ONE.with_y(height_share);
    Instance::new(Affine3A::from_scale_rotation_translation(scale, Quat::from_rotation_y(yaw), foot), RowIndex::NONE)
}

impl Walls {
    /// Finds the walls and pillars among the tiles that are shown.
    pub fn new(layout: &Layout, is_shown: &dyn Fn(IVec2) -> bool, style: Style, Color(dark): Color) -> Self {
        let mut walls = Vec::new();
        // All that is outside the layout is wall, so the search goes one tile beyond each edge.
        for y in layout.first.y - 1..=layout.first.y + layout.size.y {
            for x in layout.first.x - 1..=layout.first.x + layout.size.x {
                walls.extend(Wall::on_tile(IVec2::new(x, y), layout, is_shown));
            }
        }
        let pillars = layout.grid.tiles().filter(|&tile| is_shown(tile) && layout.tile(tile) == Tile::Pillar);
        Self { style, dark, walls, pillars: pillars.map(ground).collect(), ..Self::default() }
    }

    /// Gives what stands around `middle`, sunk so that nothing hides any of `subjects` from `eye`.
    pub fn standing(&mut self, eye: Vec3, middle: Vec3, subjects: &[Vec3]) -> &Standing {
        let is_same_view = self.last_view.split_first_chunk() == Some((&[eye, middle], subjects));
        if !is_same_view {
            self.last_view.clear();
            self.last_view.extend([eye, middle]);
            self.last_view.extend(subjects);
            self.place_all(eye, middle, subjects);
        }
        &self.standing
    }

    fn place_all(&mut self, eye: Vec3, middle: Vec3, subjects: &[Vec3]) {
        let away_from_eye = (middle - eye).with_y(0.0).normalize_or_zero();
        let full_courses = self.style.full_courses();
        // Pillars and torches are made for tall walls, and are lowered to suit low ones.
        let stature = full_courses / Style::Rooms.full_courses();
        // A wall hides this many metres of the floor behind it. The higher the eye is, the fewer.
        let hidden_length = full_courses * COURSE_HEIGHT * eye.with_y(0.0).distance(middle) / eye.y.max(0.1) + 1.0;
        // Says how much a thing at this place hides any subject, from 0 to 1.
        let hiding = |place: Vec3| {
            let mut most: f32 = 0.0;
            for &subject in subjects {
                let nearness = (hidden_length + 1.0 - place.distance(subject)).clamp(0.0, 1.0);
                most = most.max(in_the_way(place, subject, eye) * nearness);
            }
            most
        };

        self.standing.clear();
        for wall in &self.walls {
            let foot = ground(wall.tile);
            if !is_in_view(foot, middle) {
                continue;
            }
            let courses = if self.style == Style::Board && !wall.is_at_back() {
                1.0
            } else {
                let sunk = wall.hides_floor(away_from_eye).max(hiding(foot));
                full_courses - (full_courses - 1.0) * sunk
            };
            self.standing.add_courses(wall.tile, courses, self.dark);
            if wall.has_torch && courses > full_courses * 0.7 {
                self.standing.add_torch(foot - Vec3::Y * (1.0 - stature) * 0.7, wall.faces[0]);
            }
        }
        for &foot in &self.pillars {
            if is_in_view(foot, middle) {
                self.standing.pillars.push(placed(foot, 0.0, stature * (1.0 - 0.8 * hiding(foot))));
            }
        }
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
        Some(Self { tile, faces, has_torch: layout.tile(tile) == Tile::Torch })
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
    fn clear(&mut self) {
        self.courses.clear();
        self.torches.clear();
        self.flames.clear();
        self.pillars.clear();
    }

    /// Stacks `count` courses on a tile. If the count is not whole, the top course is squashed.
    fn add_courses(&mut self, tile: IVec2, count: f32, [red, green, blue]: [u8; 3]) {
        for course in 0..count.ceil() as u32 {
            // Each course lies across the one below, and about half of them are turned end for end.
            let quarter_turns = course + 2 * u32::from(chance(tile, course) < 0.5);
            let foot = ground(tile) + Vec3::Y * COURSE_HEIGHT * course as f32;
            let height_share = (count - course as f32).min(1.0);
            let instance = placed(foot, FRAC_PI_2 * quarter_turns as f32, height_share);
            let darkness = chance(tile, 8 + course) * 50.0 + (course * course) as f32 * 5.0;
            self.courses.push(Instance { tint: [red, green, blue, darkness as u8], ..instance });
        }
    }

    fn add_torch(&mut self, foot: Vec3, facing: Vec3) {
        let yaw = facing.x.atan2(facing.z);
        self.torches.push(placed(foot, yaw, 1.0));
        self.flames.push(foot + Quat::from_rotation_y(yaw) * TORCH_FLAME);
    }
}
