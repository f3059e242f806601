//! Holds what a game is shown with from frame to frame: its figures, props, camera and effects.

use std::collections::BTreeMap;
use std::f32::consts::TAU;
use std::sync::Arc;

use glam::{Vec2, Vec3};
use monster_definition::{MonsterDefinition, MoveIndex};
use monster_render::{Camera, DrawList, Mesh, Paint, Sprite, SpriteShape};
use monster_runtime::Placement;
use monster_view::overlay::polyline;
use monster_view::{Cue, CueKind, EffectPool};

use crate::figure::Figure;
use crate::lens::{Lens, Shot};
use crate::scenery::Crypt;
use crate::{Cast, FreeArea, Note, Orbit, Viewport};

pub const GOLD: [u8; 3] = [240, 192, 100];
pub const RED: [u8; 3] = [255, 96, 72];

/// The frame that is being drawn.
#[derive(Clone, Copy, Debug)]
pub struct Frame {
    pub viewport: Viewport,
    pub area: FreeArea,
    /// The time on the page's clock.
    pub now_ms: i64,
    /// The time since the last frame.
    pub elapsed_ms: f32,
}

#[derive(Default)]
pub struct Theatre {
    pub cast: Cast,
    pub effects: EffectPool,
    /// What there is to say or to sound. The shell takes these after each frame.
    pub notes: Vec<Note>,
    /// True if the user wants no shake, flashes or camera swings.
    pub reduced_motion: bool,
    pub has_shadows: bool,
    /// True while a timed press is awaited. The camera then holds quite still.
    pub is_timing: bool,
    /// Where the figures of this frame stand, so that the walls before them can be cut away.
    pub subjects: Vec<Vec3>,
    /// The meshes of small things, such as items and traps, by name.
    props: BTreeMap<String, Arc<Mesh>>,
    lens: Lens,
    /// The camera of the last frame, without its shake.
    camera: Camera,
    /// The scenery behind menus, which is built when it is first drawn.
    pub(crate) crypt: Option<Crypt>,
}

/// Gives the point at height `y` over a place on the ground.
pub fn raised(ground: Vec2, y: f32) -> Vec3 {
    Vec3::new(ground.x, y, ground.y)
}

/// Gives the time that flames and mist move by. With reduced motion, they stand still.
pub fn ambient_seconds(now_ms: i64, reduced_motion: bool) -> f32 {
    const HOUR_MS: i64 = 3_600_000;
    if reduced_motion { 0.0 } else { (now_ms % HOUR_MS) as f32 / 1000.0 }
}

/// Draws a glowing circle on the floor.
pub fn circle(list: &mut DrawList, center: Vec2, radius: f32, color: [u8; 3]) {
    list.sprites.push(Sprite::new(SpriteShape::Ripple, raised(center, 0.03), radius * 1.06, color, 0.45));
    let points = (0..=32).map(|step| raised(center + Vec2::from_angle(step as f32 / 32.0 * TAU) * radius, 0.04));
    polyline(list, points, 1.8, Paint::new(color, 0.9));
}

impl Theatre {
    /// Clears `list`, and gives it a camera that has eased toward `goal`. Returns where that camera has got to.
    pub fn begin_frame(&mut self, goal: Orbit, frame: Frame, list: &mut DrawList) -> Orbit {
        let elapsed_ms = if self.reduced_motion { f32::INFINITY } else { frame.elapsed_ms };
        let goal = Shot { orbit: goal, area: frame.area };
        let shot = if self.is_timing { self.lens.hold(goal) } else { self.lens.ease(goal, elapsed_ms) };
        self.camera = shot.area.camera(shot.orbit, frame.viewport.aspect());
        self.subjects.clear();
        list.clear();
        list.camera = self.camera;
        list.pixel_ratio = frame.viewport.pixel_ratio;
        list.time = ambient_seconds(frame.now_ms, self.reduced_motion);
        shot.orbit
    }

    /// Gives the part of the picture that the last frame's camera aimed into.
    pub fn area(&self) -> FreeArea {
        self.lens.area()
    }

    /// Gives the mesh with this name, which is made when it is first wanted.
    pub fn prop(&mut self, name: &str, make: impl FnOnce() -> Mesh) -> &Arc<Mesh> {
        if !self.props.contains_key(name) {
            self.props.insert(name.to_owned(), Arc::new(make()));
        }
        &self.props[name]
    }

    /// Starts an effect and its sound at the sockets of a figure, which is in `phase` and is drawn at `scale`.
    pub fn cue_figure(
        &mut self,
        figure: &Figure,
        (monster, phase): (&MonsterDefinition, usize),
        scale: f32,
        (kind, now_ms, play): (CueKind, i64, Option<MoveIndex>),
    ) {
        let Some(form) = self.cast.form(&monster.id, phase) else { return };
        figure.pose((monster, form.adapter.rig()), now_ms, &mut form.pose);
        // The sockets are found with the figure at the origin, so that they can be scaled about its feet.
        let at_origin = (form.adapter.rig().as_ref(), &form.pose, Placement::default());
        let unplaced = Cue::at_sockets((kind, now_ms, play), monster, at_origin);
        let placed = |point: Vec3| figure.placement(now_ms).to_world(point * scale);
        self.start_cue(Cue {
            seen_at: placed(unplaced.seen_at),
            heard_at: placed(unplaced.heard_at),
            floor: raised(figure.ground(now_ms), 0.0),
            height: unplaced.height * scale,
            ..unplaced
        });
    }

    /// Starts a cue's effect and its sound.
    pub fn start_cue(&mut self, cue: Cue) {
        self.effects.start(cue);
        self.notes.push(Note::Sound(cue));
    }

    /// Forgets the camera and the effects, for a new game or place.
    pub fn reset(&mut self) {
        self.lens = Lens::default();
        self.is_timing = false;
        self.effects.clear();
    }

    /// Says where a point was in the last frame, from 0 to 1 across and down.
    pub fn project(&self, point: Vec3) -> Vec2 {
        let seen = (self.camera.projection * self.camera.view).project_point3(point);
        Vec2::new(seen.x + 1.0, 1.0 - seen.y) / 2.0
    }

    /// Gives the ground that was seen at `place` in the last frame. The place is from 0 to 1 across and down.
    pub fn ground_at(&self, place: Vec2) -> Option<Vec2> {
        self.level_at(place, 0.0)
    }

    /// Gives the ground under the point at `height` that was seen at `place`.
    pub fn level_at(&self, place: Vec2, height: f32) -> Option<Vec2> {
        let inverse = (self.camera.projection * self.camera.view).inverse();
        let in_clip_space = Vec3::new(place.x * 2.0 - 1.0, 1.0 - place.y * 2.0, 0.5);
        let ray = inverse.project_point3(in_clip_space) - self.camera.eye;
        let hit = self.camera.eye - ray * (self.camera.eye.y - height) / ray.y;
        if ray.y < 0.0 && hit.is_finite() { Some(Vec2::new(hit.x, hit.z)) } else { None }
    }
}
