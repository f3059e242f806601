//! Descent on screen: its figures, camera, rooms, words and sound. It reads a game, and changes nothing in it.

mod cast;
mod chart;
mod draw;
mod exhibit;
mod lens;
pub mod music;
mod notes;
mod pace;
mod start;
pub mod words;

pub use cast::Cast;
pub use chart::Chart;
use glam::{Vec2, Vec3};
pub use lens::Window;
use menagerie_game::descent::battle::Seat;
use monster_definition::Id;
use monster_render::Camera;
use monster_view::EffectPool;
pub use notes::{Note, Tone};
pub use pace::Pace;
pub use start::start;

use crate::stage::{Dungeon, Stage};

#[derive(Default)]
pub struct Theatre {
    pub cast: Cast,
    pub reduced_motion: bool,
    pub has_shadows: bool,
    /// By its zone.
    dungeon: Option<(Id, Dungeon)>,
    stage: Option<Stage>,
    lens: lens::Lens,
    /// As of the last frame.
    camera: Camera,
    effects: EffectPool,
    /// Who was lately hurt, and when.
    jolts: Vec<(Seat, i64)>,
    /// The last blow was parried.
    is_parry: bool,
    /// Kept for its memory.
    subjects: Vec<Vec3>,
}

impl Theatre {
    /// For a new game.
    pub fn reset(&mut self) {
        (self.lens, self.effects, self.jolts) = Default::default();
    }

    /// Where a point was in the last frame, from 0 to 1 across and down.
    pub fn project(&self, point: Vec3) -> Vec2 {
        let seen = (self.camera.projection * self.camera.view).project_point3(point);
        Vec2::new(seen.x + 1.0, 1.0 - seen.y) / 2.0
    }

    /// The ground under such a place.
    pub fn ground_at(&self, place: Vec2) -> Option<Vec2> {
        let inverse = (self.camera.projection * self.camera.view).inverse();
        let ray = inverse.project_point3(Vec3::new(place.x * 2.0 - 1.0, 1.0 - place.y * 2.0, 0.5)) - self.camera.eye;
        let at = self.camera.eye - ray * self.camera.eye.y / ray.y;
        (ray.y < 0.0 && at.is_finite()).then_some(Vec2::new(at.x, at.z))
    }
}
