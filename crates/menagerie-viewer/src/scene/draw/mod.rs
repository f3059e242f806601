//! The viewer's state as a draw list.

mod effects;
mod overlays;
mod ring;

use glam::{Quat, Vec3};
use menagerie_shell::link::{CameraChoice, Overlay, Preset};
use menagerie_shell::stats::MONSTER;
use menagerie_stage::scenery::{Crypt, RingStage};
use menagerie_stage::{Orbit, Viewport};
use monster_definition::{Lod, State};
use monster_render::{Camera, DrawList, Lighting, Owner, Shadow};
use monster_rig::{Pose, PoseInput, PoseSpan};
use monster_runtime::Placement;
use monster_view::{Actor, BakedPoses, LodChooser};

use super::crowd::Plan;
use super::{Program, Subject, Viewer};

const SILHOUETTE_INK: [u8; 4] = [8, 8, 10, 255];
const SILHOUETTE_PAPER: [u8; 3] = [226, 223, 214];

/// What stays while monsters come and go.
#[derive(Debug, Default)]
pub struct Scenery {
    crypt: Crypt,
    /// It is built when it is first shown.
    ring: Option<RingStage>,
    /// The hero who stands by for scale and fights in the ring, with working memory for its pose.
    hero: Option<(Subject, Pose)>,
}

impl Scenery {
    pub fn set_hero(&mut self, hero: Subject) {
        let pose = Pose::at_rest(hero.rig());
        self.hero = Some((hero, pose));
    }
}

impl Viewer {
    /// Fills `list` with one frame. The mesh and the overlays come from the same millisecond.
    pub fn draw(&mut self, scenery: &mut Scenery, viewport: Viewport, list: &mut DrawList) {
        let framing = self.framing();
        let orbit = framing.orbit(self.settings.camera, viewport.aspect());
        list.clear();
        list.camera = framing.camera(orbit, viewport.aspect());
        list.pixel_ratio = viewport.pixel_ratio;
        // Whatever changes the cost is decided for the sender's stage, if a link has named one.
        let deciding = Viewport { size: self.senders_stage().unwrap_or(viewport.size), ..viewport };
        let deciding_orbit = framing.orbit(self.settings.camera, deciding.aspect());
        let by_size = self.chooser.choose(deciding_orbit.pixels(framing.size, deciding.size));
        let as_made = (self.subject.reading.written.is_none() && self.settings.count == 1).then_some(Lod::Near);
        self.lod = self.settings.lod.or(self.scripted_lod()).or(as_made).unwrap_or(by_size);

        let silhouette = self.settings.shows(Overlay::Silhouette);
        let (ink, in_ring) = (silhouette.then_some(SILHOUETTE_INK), self.playback.bout().is_some());
        let root = if in_ring { self.draw_fighters(scenery, ink, list) } else { self.draw_monsters(ink, list) };
        if silhouette {
            list.lighting = Lighting { background: SILHOUETTE_PAPER, ..Lighting::default() };
        } else if in_ring {
            self.draw_ring(scenery, list);
        } else {
            let hero_distance = (framing.size * 0.5 + 0.8).max(1.7);
            if self.settings.hero && self.settings.count == 1 {
                let camera = framing.camera(deciding_orbit, deciding.aspect());
                self.draw_hero(scenery, hero_distance, &camera, deciding_orbit.pixels(1.0, deciding.size), list);
            }
            let radius = (framing.size * 1.1).max(self.subject.reach + 0.6).max(hero_distance + 1.2).max(framing.crowd);
            // The floor comes last, so that the depth test spares its hidden pixels.
            scenery.crypt.draw((framing.size / 2.4).max(framing.crowd / 4.0).max(1.0), list);
            list.lighting.shadow =
                self.settings.shadows.then_some(Shadow { center: Vec3::Y * framing.height * 0.4, radius });
        }
        if !silhouette {
            self.form().add_light(
                list,
                &self.pose.borrow(),
                Actor { placement: root, lod: self.lod, tint: self.pall() },
            );
        }
        if self.settings.effects && !silhouette {
            self.draw_effects(scenery, list);
        }
        self.draw_overlays(root, list);
    }

    fn pall(&self) -> [u8; 4] {
        self.playback.moment().as_ref().map(Actor::pall).unwrap_or_default()
    }

    /// Returns the root of the one in the middle, which is always posed exactly.
    fn draw_monsters(&mut self, ink: Option<[u8; 4]>, list: &mut DrawList) -> Placement {
        let t_ms = self.playback.t_ms();
        let root = self.pose_at(t_ms, &mut self.pose.borrow_mut());
        let actor = Actor { placement: root, lod: self.lod, tint: ink.unwrap_or(self.pall()) };
        self.subject.adapter.add_posed(list, &self.pose.borrow(), actor);
        let (spacing, tint) = (self.spacing(), ink.unwrap_or_default());
        if let Some(crowd) = self.crowd.of(Plan { count: self.settings.count, spacing, yaw: root.yaw, tint }) {
            let (rig, program) = (self.subject.rig(), &self.playback.program);
            let baked = self.baked.get_or_insert_with(|| match program {
                Program::Track { timeline, .. } => BakedPoses::of_timeline(rig, timeline),
                Program::Clip { index, .. } => BakedPoses::of_clip(rig, *index),
                Program::Bout { .. } => unreachable!("the ring has no crowd"),
            });
            self.subject.adapter.add_crowd(list, baked, crowd, self.lod, t_ms as f64);
        }
        self.subject.adapter.submit(list, MONSTER, self.settings.shows(Overlay::Wireframe));
        root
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
        let Some((hero, pose)) = &mut scenery.hero else { return };
        let position = Quat::from_rotation_y(Orbit::ENCOUNTER.yaw.to_radians()) * Vec3::NEG_X * distance;
        let toward_eye = camera.eye.with_y(0.0).normalize_or_zero();
        let in_the_way = position.normalize().dot(toward_eye) > 0.6 && camera.eye.y < camera.eye.length() * 0.8;
        // A preset that fits the monster alone would cut the hero in half.
        let view_projection = camera.projection * camera.view;
        let is_cut = matches!(self.settings.camera, CameraChoice::Preset(preset) if preset != Preset::Encounter)
            && view_projection.project_point3(position * 1.25 + Vec3::Y).truncate().abs().max_element() > 1.0;
        if in_the_way || is_cut {
            return;
        }
        hero.rig().pose(&PoseInput::new(self.playback.t_ms(), &[PoseSpan::settled(State::Idle)]), pose);
        let lod = LodChooser::default().choose(pixels_a_metre * hero.size).max(self.lod);

        hero.adapter.add_posed(list, pose, Actor { placement: Placement { position, yaw: 0.0 }, lod, tint: [0; 4] });
        hero.adapter.submit(list, Owner::default(), false);
    }
}
