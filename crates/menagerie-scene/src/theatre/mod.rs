//! What every game is shown with: its figures, camera, map, notes and music.

mod cast;
pub(crate) mod chart;
mod exhibit;
pub(crate) mod figure;
mod lens;
pub mod music;
mod note;

use std::sync::Arc;

pub use cast::Cast;
pub use chart::Chart;
use glam::{Vec2, Vec3};
pub use lens::Window;
pub use menagerie_game::Tone;
use menagerie_game::descent::battle::FighterId;
use monster_definition::{Id, MonsterDefinition, MonsterId, MoveIndex};
use monster_render::{Camera, DrawList, Mesh, Paint};
use monster_view::overlay::polyline;
use monster_view::{Cue, CueKind, EffectPool};
pub use note::Note;

use crate::stage::{Dungeon, Stage};

pub(crate) const GOLD: [u8; 3] = [240, 192, 100];
pub(crate) const RED: [u8; 3] = [255, 96, 72];

#[derive(Default)]
pub struct Theatre {
    pub cast: Cast,
    pub reduced_motion: bool,
    pub has_shadows: bool,
    /// The monster that Descent last had news of, for the Book to open at.
    pub subject: Option<MonsterId>,
    /// By its zone.
    pub(crate) dungeon: Option<(Id, Dungeon)>,
    /// By name.
    pub(crate) props: Vec<(String, Arc<Mesh>)>,
    stage: Option<Stage>,
    pub(crate) lens: lens::Lens,
    /// As of the last frame.
    pub(crate) camera: Camera,
    pub(crate) effects: EffectPool,
    /// Who was lately hurt in a battle, and when.
    pub(crate) jolts: Vec<(FighterId, i64)>,
    /// The last blow was parried.
    pub(crate) is_parry: bool,
    /// Kept for its memory.
    pub(crate) subjects: Vec<Vec3>,
}

pub(crate) fn raised(ground: Vec2, y: f32) -> Vec3 {
    Vec3::new(ground.x, y, ground.y)
}

pub(crate) fn circle(list: &mut DrawList, at: Vec2, radius: f32, color: [u8; 3]) {
    let points =
        (0..=32).map(|it| raised(at + Vec2::from_angle(it as f32 / 32.0 * std::f32::consts::TAU) * radius, 0.04));
    polyline(list, points, 2.5, Paint::new(color, 0.9));
}

impl Theatre {
    /// The mesh is made when it is first wanted.
    pub(crate) fn prop(&mut self, name: &str, make: impl FnOnce() -> Mesh) -> &Arc<Mesh> {
        let found = self.props.iter().position(|it| it.0 == name);
        let place = found.unwrap_or(self.props.len());
        self.props.extend(found.is_none().then(|| (name.to_owned(), Arc::new(make()))));
        &self.props[place].1
    }

    /// Starts an effect at the sockets of a figure in a phase, drawn at a scale.
    pub(crate) fn cue_figure(
        &mut self,
        figure: &figure::Figure,
        (monster, phase): (&MonsterDefinition, usize),
        scale: f32,
        what @ (_, now_ms, _): (CueKind, i64, Option<MoveIndex>),
    ) -> Option<Cue> {
        let form = self.cast.form(&monster.id, phase)?;
        figure.pose((monster, form.adapter.rig()), now_ms, &mut form.pose);
        let cue = Cue::at_sockets(what, monster, (form.adapter.rig(), &form.pose, Default::default()));
        let placed = |at: Vec3| figure.placement(now_ms).to_world(at * scale);
        let cue =
            Cue { seen_at: placed(cue.seen_at), heard_at: placed(cue.heard_at), height: cue.height * scale, ..cue };
        self.effects.start(cue);
        Some(cue)
    }

    /// For a new game.
    pub fn reset(&mut self) {
        (self.lens, self.effects, self.jolts) = Default::default();
        self.subject = None;
    }

    /// Where a point was in the last frame, from 0 to 1 across and down.
    pub fn project(&self, point: Vec3) -> Vec2 {
        let seen = (self.camera.projection * self.camera.view).project_point3(point);
        Vec2::new(seen.x + 1.0, 1.0 - seen.y) / 2.0
    }

    /// The ground under such a place.
    pub fn ground_at(&self, place: Vec2) -> Option<Vec2> {
        self.level_at(place, 0.0)
    }

    /// The ground under the point at this height that is seen at such a place.
    pub(crate) fn level_at(&self, place: Vec2, height: f32) -> Option<Vec2> {
        let inverse = (self.camera.projection * self.camera.view).inverse();
        let ray = inverse.project_point3(Vec3::new(place.x * 2.0 - 1.0, 1.0 - place.y * 2.0, 0.5)) - self.camera.eye;
        let at = self.camera.eye - ray * (self.camera.eye.y - height) / ray.y;
        (ray.y < 0.0 && at.is_finite()).then_some(Vec2::new(at.x, at.z))
    }
}
