//! Fills a draw list with a fight, for our own renderer.

use std::sync::Arc;

use glam::{Mat4, Vec3};
use monster_render::{Camera, Detail, DrawList, Grade, Lighting, Owner, Shadow};
use monster_view::{Actor, EffectPool, LodChooser, MonsterViewAdapter, blow, marker};

use crate::{Event, Fight, Fighter, Point, Pose};

/// The angle from the top of the picture to its bottom, in radians.
const FIELD_OF_VIEW: f32 = 0.7;

/// Where a picture is seen from.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct View {
    /// Where the camera is.
    pub eye: Point,
    /// What it looks at.
    pub target: Point,
    /// The picture's width and height, in pixels.
    pub size: [u32; 2],
}

/// Draws a fight's monsters, blows, warnings and effects. Keep it from frame to frame, since it holds their meshes.
pub struct Picture {
    /// The last frame. Change its lighting, or add your own scenery, and pass it to
    /// [`Renderer::render`](monster_render::Renderer::render).
    pub list: DrawList,
    looks: Vec<Look>,
    effects: EffectPool,
}

/// What one form is drawn with.
struct Look {
    adapter: MonsterViewAdapter,
    pose: Pose,
}

impl View {
    /// Gives its camera.
    pub fn camera(self) -> Camera {
        let eye = Vec3::from(self.eye);
        let [width, height] = self.size.map(|side| side.max(1) as f32);
        let view = glam::camera::rh::view::look_at_mat4(eye, self.target.into(), Vec3::Y);
        let projection: Mat4 = glam::camera::rh::proj::directx::perspective(FIELD_OF_VIEW, width / height, 0.1, 300.0);
        Camera { eye, view, projection }
    }

    /// Gives the point of the ground that is seen at a pixel, counted from the top left. The sky has none.
    pub fn ground_at(self, pixel: [f32; 2]) -> Option<crate::Ground> {
        let camera = self.camera();
        let [across, down] = [0, 1].map(|axis| pixel[axis] / self.size[axis] as f32 * 2.0 - 1.0);
        let ray =
            (camera.projection * camera.view).inverse().project_point3(Vec3::new(across, -down, 0.5)) - camera.eye;
        let point = camera.eye - ray * camera.eye.y / ray.y;
        (ray.y < 0.0).then_some([point.x, point.z])
    }
}

impl Default for Picture {
    /// It is lit as on an evening out of doors.
    fn default() -> Self {
        let mut list = DrawList::default();
        list.pixel_ratio = 1.0;
        list.detail = Detail::Fine;
        list.lighting = Lighting {
            key_direction: Vec3::new(0.5, 0.9, 0.4),
            key_color: Vec3::new(1.25, 1.08, 0.85),
            rim_direction: Vec3::new(-0.6, 0.4, -0.7),
            rim_color: Vec3::new(0.25, 0.35, 0.55),
            sky_color: Vec3::new(0.26, 0.3, 0.42),
            ground_color: Vec3::new(0.12, 0.1, 0.09),
            background: [30, 34, 50],
            grade: Grade { contrast: 0.15, vignette: 0.3, bloom: 0.3, ..Grade::default() },
            ..Lighting::default()
        };
        Self { list, looks: Vec::new(), effects: EffectPool::default() }
    }
}

impl Picture {
    /// Starts the effect, if any, of the event that [`Fight::next_event`] has just given.
    pub fn show(&mut self, fight: &Fight, event: &Event) {
        if let Some(cue) = fight.cue(event) {
            self.effects.start(cue);
        }
    }

    /// Empties the list, and fills it with the fight as it is now.
    pub fn draw(&mut self, fight: &Fight, view: View) -> &mut DrawList {
        self.list.clear();
        self.list.camera = view.camera();
        self.list.time = (fight.now_ms() % 3_600_000) as f32 / 1000.0;
        self.list.lighting.points = Default::default();
        let center = Vec3::from(view.target);
        self.list.lighting.shadow = Some(Shadow { center, radius: center.distance(view.eye.into()) * 0.8 });
        // Once a monster has been dropped, only its adapter and its pose still hold its rig.
        self.looks.retain(|look| Arc::strong_count(look.adapter.rig()) > 2);
        for fighter in fight.fighters() {
            self.add(fighter, view);
        }
        for look in &mut self.looks {
            look.adapter.submit(&mut self.list, Owner::default(), false);
        }
        for patch in fight.arena().hazards() {
            marker::hazard(&mut self.list, &patch, fight.now_ms());
        }
        self.effects.draw(fight.now_ms(), false, &mut self.list);
        &mut self.list
    }

    fn add(&mut self, fighter: Fighter<'_>, view: View) {
        let Fighter { arena, id, .. } = fighter;
        let rig = fighter.form().rig();
        let look = match self.looks.iter().position(|look| Arc::ptr_eq(look.adapter.rig(), rig)) {
            Some(index) => &mut self.looks[index],
            None => self.looks.push_mut(Look { adapter: MonsterViewAdapter::new(rig.clone()), pose: fighter.pose() }),
        };
        fighter.pose_into(&mut look.pose);
        let placement = arena.placement(id);
        let moment = arena.moment(id);
        let pixels = rig.height() / placement.position.distance(view.eye.into()) / FIELD_OF_VIEW * view.size[1] as f32;
        let actor = Actor { placement, lod: LodChooser::default().choose(pixels), tint: Actor::pall(&moment) };
        look.adapter.add_posed(&mut self.list, look.pose.of_rig(), actor);
        blow::draw(&mut self.list, arena.definition(id), &moment, placement, arena.contact_roots(id));
        marker::warn_of_blow(arena, id, &mut self.list);
    }
}
