//! Turns the viewer's state into the draw list of one frame.

mod before;
mod effects;
mod horde;
mod overlays;
mod ring;

use glam::{Quat, Vec3};
pub use horde::{ARMY_TINTS, Uniform};
use menagerie_shell::link::{CameraChoice, Overlay, Preset, Tab};
use menagerie_shell::stats::MONSTER;
use menagerie_stage::scenery::{Battlefield, Crypt, RingStage};
use menagerie_stage::{Orbit, Viewport, ambient_seconds, fighter};
use monster_definition::{Lod, State};
use monster_render::{Camera, DrawList, Lighting, Owner, Shadow, Veil};
use monster_rig::{Pose, PoseInput, PoseSpan};
use monster_runtime::Placement;
use monster_view::{Actor, BakedPoses, LodChooser, Styling};

use super::crowd::CrowdPlan;
use super::framing::Framing;
use super::{Program, Subject, Viewer};

/// The silhouette overlay draws the monster in this colour, on a background of the next.
const SILHOUETTE_INK: [u8; 4] = [8, 8, 10, 255];
const SILHOUETTE_PAPER: [u8; 3] = [226, 223, 214];
/// The tints of the onion skins before and after the playhead, and the share by which they fade.
const EARLIER_SKIN: [u8; 4] = [90, 170, 255, 200];
const LATER_SKIN: [u8; 4] = [255, 150, 70, 200];
const SKIN_FADE: f32 = 0.72;

/// What stays on the stage while monsters come and go.
#[derive(Debug, Default)]
pub struct Scenery {
    /// Each place is built when it is first shown.
    crypt: Option<Crypt>,
    ring: Option<RingStage>,
    battlefield: Option<Battlefield>,
    hero: Option<HeroFigure>,
}

/// The hero who stands by for scale, and who fights in the ring.
#[derive(Debug)]
struct HeroFigure {
    subject: Subject,
    /// Working memory for posing it, kept so that a frame allocates nothing.
    pose: Pose,
}

impl Scenery {
    /// Builds the usual place ahead of its first frame.
    pub fn prepare(&mut self) {
        self.crypt.get_or_insert_default();
    }

    pub fn set_hero(&mut self, hero: Subject) {
        let pose = Pose::at_rest(hero.rig());
        self.hero = Some(HeroFigure { subject: hero, pose });
    }
}

impl Viewer {
    /// Fills `list` with one frame. The mesh and the overlays come from the same millisecond.
    pub fn draw(&mut self, scenery: &mut Scenery, viewport: Viewport, list: &mut DrawList) {
        let framing = self.framing();
        let orbit = framing.orbit(self.settings.camera, viewport.aspect());
        list.clear();
        self.in_detail.clear();
        list.camera = framing.camera(orbit, viewport.aspect());
        list.pixel_ratio = viewport.pixel_ratio;
        list.time = ambient_seconds(self.playback.t_ms(), self.reduced_motion);
        // Whatever changes the cost is decided for the sender's stage, if a link has named one.
        let deciding = Viewport { size: self.senders_stage().unwrap_or(viewport.size), ..viewport };
        self.choose_lod(framing, deciding);

        let is_silhouette = self.settings.shows(Overlay::Silhouette);
        let is_in_ring = self.playback.bout().is_some();
        let ink = if is_silhouette { Some(SILHOUETTE_INK) } else { None };
        let root = if is_in_ring { self.draw_fighters(scenery, ink, list) } else { self.draw_monsters(ink, list) };
        if self.playback.horde().is_some() {
            self.draw_soldiers(ink, deciding, list);
        }
        let second = framing.place_of_second(orbit);
        self.draw_before(second, ink, list);
        if is_silhouette {
            list.batches.iter_mut().for_each(|batch| batch.has_outline = false);
            list.lighting = Lighting { background: SILHOUETTE_PAPER, ..Lighting::default() };
        } else {
            if let Some(horde) = self.playback.horde() {
                self.draw_battlefield(horde, scenery, list);
            } else if is_in_ring {
                self.draw_ring(scenery, list);
            } else {
                self.draw_crypt(scenery, framing, second, deciding, list);
            }
            if self.settings.shadows {
                fighter::draw_contact_shadow(root.position, self.subject.definition().locomotion.radius, 1.0, list);
            }
            let actor = Actor { placement: root, lod: self.lod, tint: self.tint() };
            self.form().add_light(list, &self.pose.borrow(), actor);
            if self.settings.effects {
                self.draw_effects(scenery, list);
            }
        }
        self.draw_overlays(root, list);
    }

    /// The user's choice comes first, then a scenario's, and last the monster's size on screen.
    fn choose_lod(&mut self, framing: Framing, viewport: Viewport) {
        let orbit = framing.orbit(self.settings.camera, viewport.aspect());
        let by_size = self.chooser.choose(orbit.pixels(framing.size, viewport.size));
        // A bare model by itself is shown as its artist made it.
        let is_lone_model = self.subject.is_bare() && self.settings.count == 1;
        let usual = if is_lone_model { Lod::Near } else { by_size };
        self.lod = self.settings.lod.or(self.scripted_lod()).unwrap_or(usual);
    }

    /// Gives the colour that the monster's current state lays over it.
    fn tint(&self) -> [u8; 4] {
        self.playback.moment().as_ref().map(Actor::pall).unwrap_or_default()
    }

    /// Draws the monster and any crowd around it. Returns the root of the one in the middle, which is posed exactly.
    fn draw_monsters(&mut self, ink: Option<[u8; 4]>, list: &mut DrawList) -> Placement {
        let t_ms = self.playback.t_ms();
        for &skin_ms in self.onion_skins_ms.iter().filter(|_| self.settings.tab == Tab::Edit) {
            let placement = self.pose_at(skin_ms, &mut self.pose.borrow_mut());
            let tint = if skin_ms < self.playback.t_in_cycle_ms() { EARLIER_SKIN } else { LATER_SKIN };
            let styling = Styling { veil: Veil::NONE.faded(SKIN_FADE), ..Styling::default() };
            self.subject.adapter.add_styled(
                list,
                &self.pose.borrow(),
                Actor { placement, lod: self.lod, tint },
                styling,
            );
        }
        let root = self.pose_at(t_ms, &mut self.pose.borrow_mut());
        let actor = Actor { placement: root, lod: self.lod, tint: ink.unwrap_or(self.tint()) };
        self.subject.adapter.add_posed(list, &self.pose.borrow(), actor);
        let plan = CrowdPlan {
            count: self.settings.count,
            spacing: self.spacing(),
            yaw: root.yaw,
            tint: ink.unwrap_or_default(),
        };
        if let Some(crowd) = self.crowd.get(plan) {
            let rig = self.subject.rig();
            let baked = self.baked.get_or_insert_with(|| match &self.playback.program {
                Program::Track { timeline, .. } => BakedPoses::of_timeline(rig, timeline),
                Program::Clip { index, .. } => BakedPoses::of_clip(rig, *index),
                Program::Bout { .. } => unreachable!("the ring has no crowd"),
            });
            self.subject.adapter.add_crowd(list, baked, crowd, self.lod, t_ms as f64);
        }
        self.subject.adapter.submit(list, MONSTER, self.settings.shows(Overlay::Wireframe));
        root
    }

    /// Draws the hero and the floor. `second` is where the second of a pair stands, and `deciding` is the viewport for
    /// which the hero's level of detail is chosen.
    fn draw_crypt(
        &self,
        scenery: &mut Scenery,
        framing: Framing,
        second: Vec3,
        deciding: Viewport,
        list: &mut DrawList,
    ) {
        let hero_distance = (framing.size * 0.5 + 0.8).max(1.7);
        if self.settings.hero && self.settings.count == 1 && !framing.is_pair {
            let orbit = framing.orbit(self.settings.camera, deciding.aspect());
            let camera = framing.camera(orbit, deciding.aspect());
            self.draw_hero(scenery, hero_distance, &camera, orbit.pixels(1.0, deciding.size), list);
        }
        // The floor comes last, so that the depth test spares its hidden pixels.
        let floor_scale = (framing.size / 2.4).max(framing.crowd / 4.0).max(second.length() / 3.0).max(1.0);
        scenery.crypt.get_or_insert_default().draw(floor_scale, list);
        let radius = (framing.size * 1.1).max(self.subject.reach + 0.6).max(hero_distance + 1.2).max(framing.crowd);
        self.cast_shadow(
            Shadow { center: Vec3::Y * framing.height * 0.4 + second / 2.0, radius: radius + second.length() / 2.0 },
            list,
        );
    }

    /// Gives the frame a shadow, unless the user has switched shadows off.
    fn cast_shadow(&self, shadow: Shadow, list: &mut DrawList) {
        list.lighting.shadow = if self.settings.shadows { Some(shadow) } else { None };
    }

    /// The hero is as far from the encounter camera as the monster is, so that their heights can be compared, and at
    /// its back, clear of its blows.
    fn draw_hero(
        &self,
        scenery: &mut Scenery,
        distance: f32,
        camera: &Camera,
        pixels_a_metre: f32,
        list: &mut DrawList,
    ) {
        let Some(HeroFigure { subject: hero, pose }) = &mut scenery.hero else { return };
        let position = Quat::from_rotation_y(Orbit::ENCOUNTER.yaw.to_radians()) * Vec3::NEG_X * distance;
        let toward_eye = camera.eye.with_y(0.0).normalize_or_zero();
        let is_in_the_way = position.normalize().dot(toward_eye) > 0.6 && camera.eye.y < camera.eye.length() * 0.8;
        // A preset that fits the monster alone would cut the hero in half.
        let view_projection = camera.projection * camera.view;
        let fits_monster_alone =
            matches!(self.settings.camera, CameraChoice::Preset(preset) if preset != Preset::Encounter);
        let on_screen = view_projection.project_point3(position * 1.25 + Vec3::Y).truncate();
        let is_cut = fits_monster_alone && on_screen.abs().max_element() > 1.0;
        if is_in_the_way || is_cut {
            return;
        }
        hero.rig().pose(&PoseInput::new(self.playback.t_ms(), &[PoseSpan::settled(State::Idle)]), pose);
        let lod = LodChooser::default().choose(pixels_a_metre * hero.size).max(self.lod);

        hero.adapter.add_posed(list, pose, Actor { placement: Placement { position, yaw: 0.0 }, lod, tint: [0; 4] });
        hero.adapter.submit(list, Owner::default(), false);
    }
}
