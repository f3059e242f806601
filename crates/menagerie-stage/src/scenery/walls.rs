//! A dungeon's walls, torches and pillars. Those that would hide anyone sink.

use std::f32::consts::FRAC_PI_2;

use glam::{Affine3A, IVec2, Quat, Vec3};
use menagerie_game::{Grid, Layout, Tile};
use monster_definition::Color;
use monster_render::{Instance, RowIndex};

use super::fittings::{self, COURSE};
use super::palette::{chance, ground};
use super::{Dungeon, in_the_way};

/// Of a wall that nothing sinks: in a zone, and on a board.
const COURSES: [f32; 2] = [5.0, 3.0];

#[derive(Debug)]
struct Wall {
    tile: IVec2,
    /// The ways in which floor lies beside it.
    faces: Vec<Vec3>,
    has_torch: bool,
}

/// What is in view, each at its height.
#[derive(Debug, Default)]
pub struct Standing {
    pub courses: Vec<Instance>,
    pub torches: Vec<Instance>,
    /// One for each torch.
    pub flames: Vec<Vec3>,
    pub pillars: Vec<Instance>,
}

#[derive(Debug, Default)]
pub struct Walls {
    is_board: bool,
    /// What the upper courses fade to.
    dark: [u8; 3],
    walls: Vec<Wall>,
    pillars: Vec<Vec3>,
    standing: Standing,
    /// The eye, the middle and the subjects that `standing` is for. In a battle they seldom change.
    seen_from: Vec<Vec3>,
}

pub fn placed(at: Vec3, yaw: f32, tall: f32) -> Instance {
    Instance::new(
        Affine3A::from_scale_rotation_translation(Vec3::ONE.with_y(tall), Quat::from_rotation_y(yaw), at),
        RowIndex::NONE,
    )
}

impl Walls {
    pub fn new(layout: &Layout, is_shown: &dyn Fn(IVec2) -> bool, is_board: bool, Color(dark): Color) -> Self {
        let is_floor = |it: IVec2| !layout.tile(it).is_wall() && is_shown(it);
        let edge = (layout.first.y - 1..=layout.first.y + layout.size.y)
            .flat_map(|y| (layout.first.x - 1..=layout.first.x + layout.size.x).map(move |x| IVec2::new(x, y)));
        let walls = edge.filter(|&it| layout.tile(it).is_wall() && is_shown(it)).filter_map(|tile| {
            let mut faces: Vec<Vec3> =
                Grid::around(tile, 1).filter(|&it| is_floor(it)).map(|it| ground(it - tile)).collect();
            // Floor that is only at its corners counts if there is no other.
            if faces.iter().any(|it| it.length_squared() == 1.0) {
                faces.retain(|it| it.length_squared() == 1.0);
            }
            (!faces.is_empty()).then(|| Wall { tile, faces, has_torch: layout.tile(tile) == Tile::Torch })
        });
        let pillars = layout.grid.tiles().filter(|&it| is_shown(it) && layout.tile(it) == Tile::Pillar).map(ground);
        Self { is_board, dark, walls: walls.collect(), pillars: pillars.collect(), ..Self::default() }
    }

    /// Those around `middle`, sunk so that none hides any of `subjects` from `eye`.
    pub fn standing(&mut self, eye: Vec3, middle: Vec3, subjects: &[Vec3]) -> &Standing {
        if self.seen_from.split_first_chunk() != Some((&[eye, middle], subjects)) {
            self.seen_from.clear();
            self.seen_from.extend([eye, middle].iter().chain(subjects));
            self.sink(eye, middle, subjects);
        }
        &self.standing
    }

    fn sink(&mut self, eye: Vec3, middle: Vec3, subjects: &[Vec3]) {
        let (away, [red, green, blue]) = ((middle - eye).with_y(0.0).normalize_or_zero(), self.dark);
        // From above, only what is close in front of someone can hide them.
        let tallest = COURSES[usize::from(self.is_board)];
        let (stature, shadow_length) =
            (tallest / COURSES[0], tallest * COURSE * eye.with_y(0.0).distance(middle) / eye.y.max(0.1) + 1.0);
        let hiding = |at: Vec3| {
            let each = subjects
                .iter()
                .map(|&it| in_the_way(at, it, eye) * (shadow_length + 1.0 - at.distance(it)).clamp(0.0, 1.0));
            each.fold(0.0, f32::max)
        };
        let Standing { courses, torches, flames, pillars } = &mut self.standing;
        [&mut *courses, torches, pillars].into_iter().for_each(Vec::clear);
        flames.clear();
        for wall in self.walls.iter().filter(|it| Dungeon::is_in_view(ground(it.tile), middle)) {
            let (tile, at) = (wall.tile, ground(wall.tile));
            let before_floor =
                wall.faces.iter().map(|it| (it.dot(away) * 4.0 - 0.6).clamp(0.0, 1.0)).fold(0.0, f32::max);
            let is_side = self.is_board && wall.faces.iter().any(|it| it.z <= 0.0);
            let height = if is_side { 1.0 } else { tallest - (tallest - 1.0) * before_floor.max(hiding(at)) };
            courses.extend((0..height.ceil() as u32).map(|course| {
                let yaw = FRAC_PI_2 * (course + 2 * u32::from(chance(tile, course) < 0.5)) as f32;
                let dim = chance(tile, 8 + course) * 50.0 + (course * course) as f32 * 5.0;
                let placed = placed(at + Vec3::Y * COURSE * course as f32, yaw, (height - course as f32).min(1.0));
                Instance { tint: [red, green, blue, dim as u8], ..placed }
            }));
            if wall.has_torch && height > tallest * 0.7 {
                let (yaw, foot) = (wall.faces[0].x.atan2(wall.faces[0].z), at - Vec3::Y * (1.0 - stature) * 0.7);
                torches.push(placed(foot, yaw, 1.0));
                flames.push(foot + Quat::from_rotation_y(yaw) * fittings::TORCH_FLAME);
            }
        }
        let near = self.pillars.iter().filter(|&&it| Dungeon::is_in_view(it, middle));
        pillars.extend(near.map(|&it| placed(it, 0.0, stature * (1.0 - 0.8 * hiding(it)))));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_stands_does_not_depend_on_the_view_before() {
        let layout = Layout::of_stage(&["#.....#", "#..@..#", "#.....#", "#.....#", "#######"].map(String::from));
        let new = || Walls::new(&layout, &|_| true, false, Color([0; 3]));
        let (eye, aside) = (Vec3::new(0.0, 4.0, 9.0), Vec3::X * 2.0);
        // Each differs from the last in one thing.
        let views: [(_, _, &[Vec3]); 6] = [
            (eye, Vec3::ZERO, &[]),
            (eye, Vec3::ZERO, &[aside]),
            (eye, Vec3::ZERO, &[-aside]),
            (eye.with_x(9.0), Vec3::ZERO, &[-aside]),
            (eye.with_x(9.0), Vec3::NEG_Z * 14.0, &[-aside]),
            (eye, Vec3::ZERO, &[]),
        ];
        let (mut kept, mut last) = (new(), Vec::new());
        for (eye, middle, subjects) in views {
            let fresh = new().standing(eye, middle, subjects).courses.clone();
            assert_ne!(fresh, last);
            assert_eq!(kept.standing(eye, middle, subjects).courses, fresh);
            last = fresh;
        }
    }
}
