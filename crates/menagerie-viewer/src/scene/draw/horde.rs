//! Draws a horde: each soldier that is in the picture, posed by the GPU, and the field that they fight on.

use glam::{Mat4, Vec2, Vec3, Vec4Swizzles};
use menagerie_game::ring::{Horde, LIES_FOR_MS};
use menagerie_shell::link::Overlay;
use menagerie_stage::{GOLD, Viewport, circle, fighter};
use monster_definition::Lod;
use monster_render::{Camera, DrawList, Owner, Shadow};
use monster_runtime::{Actor as Fighter, Arena, Team};
use monster_view::{Actor, EffectPool, LodChooser, MonsterViewAdapter, PoseAtlas};

use super::Scenery;
use crate::scene::Viewer;
use crate::scene::ring::Side;

/// Each army's colour, and how strongly it is laid over its soldiers.
pub const ARMY_TINTS: [[u8; 4]; 2] = [[50, 120, 255, 40], [255, 50, 30, 34]];
/// A soldier is mostly hidden by others, so its level of detail is that of a figure of this share of its size.
const CROWDING: f32 = 0.55;
/// One of the fallen sinks into the ground over this long, just before it comes again.
const SINKS_FOR_MS: i64 = 900;
/// Blows, statuses and overlays are drawn for at most this many soldiers.
const MOST_IN_DETAIL: usize = 64;

/// Says how large things are on the screen.
struct Lens {
    view_projection: Mat4,
    /// The factors that take metres across and up into clip space.
    zoom: Vec2,
    half_height_pixels: f32,
}

impl Lens {
    fn new(camera: &Camera, viewport: Viewport) -> Self {
        Self {
            view_projection: camera.projection * camera.view,
            zoom: Vec2::new(camera.projection.x_axis.x, camera.projection.y_axis.y),
            half_height_pixels: viewport.size[1] as f32 / 2.0,
        }
    }

    /// Gives the height in pixels of a figure of this size, or `None` if neither it nor its shadow can be in the picture.
    fn pixels(&self, feet: Vec3, size: f32) -> Option<f32> {
        let clip = self.view_projection * feet.extend(1.0);
        let is_seen = clip.w > -size && clip.xy().abs().cmple(clip.w + self.zoom * size * 2.0).all();
        is_seen.then(|| size * self.zoom.y / clip.w.max(0.1) * self.half_height_pixels)
    }
}

/// Gives the colour to lay over a soldier: the flash of a hit, or else its army's.
pub(super) fn tint_of(soldier: &Fighter, horde: &Horde, now_ms: i64, has_flashes: bool) -> [u8; 4] {
    let Team(army) = soldier.team();
    let hit_ms = horde.hit_at_ms(soldier.id()).filter(|_| has_flashes);
    let [red, green, blue, _] = ARMY_TINTS[usize::from(army)];
    let usual = if soldier.is_alive() { ARMY_TINTS[usize::from(army)] } else { [red / 6, green / 6, blue / 6, 150] };
    hit_ms.and_then(|hit_ms| fighter::flash(EffectPool::jolt(now_ms - hit_ms) * 0.7)).unwrap_or(usual)
}

/// Says how far one of the fallen has sunk, from 0 to 1.
fn sunk(soldier: &Fighter, now_ms: i64) -> f32 {
    let lain_ms = if soldier.is_alive() { 0 } else { now_ms - soldier.span().start_ms };
    ((lain_ms - (LIES_FOR_MS - SINKS_FOR_MS)) as f32 / SINKS_FOR_MS as f32).clamp(0.0, 1.0)
}

/// The baked poses of one look: the monster in one phase, or something that it summons.
#[derive(Debug)]
pub struct Uniform {
    /// The index of the kind among those that the monster summons. It is `None` for the monster itself.
    summoned: Option<usize>,
    phase: usize,
    atlas: PoseAtlas,
    adapter: MonsterViewAdapter,
}

impl Viewer {
    /// Draws every soldier but the first, which is posed exactly. Levels of detail are chosen for `viewport`.
    pub(super) fn draw_soldiers(&mut self, ink: Option<[u8; 4]>, viewport: Viewport, list: &mut DrawList) {
        let mut uniforms = std::mem::take(&mut self.forms.uniforms);
        let mut in_detail = std::mem::take(&mut self.in_detail);
        uniforms.iter_mut().for_each(|uniform| uniform.atlas.add_to(list));
        if let Some(fight) = self.playback.bout().map(|bout| bout.fight())
            && let Some(horde) = fight.horde()
        {
            let arena = fight.arena();
            let lens = Lens::new(&list.camera, viewport);
            let has_flashes = self.settings.effects && !self.reduced_motion;
            for soldier in fight.others() {
                let mut placement = arena.placement(soldier.id());
                let sunk = sunk(soldier, arena.now_ms());
                let Some(pixels) = lens.pixels(placement.position, self.subject.size).filter(|_| sunk < 1.0) else {
                    continue;
                };
                let Some(uniform) = self.uniform_of(soldier, arena, &mut uniforms) else { continue };
                let by_size = LodChooser::default().choose(pixels * CROWDING);
                placement.position.y -= sunk * self.subject.size * 0.5;
                let tint = ink.unwrap_or_else(|| tint_of(soldier, horde, arena.now_ms(), has_flashes));
                let poses = uniform.atlas.blend(&arena.moment(soldier.id()), list);
                uniform
                    .adapter
                    .add_blended(poses, Actor { placement, lod: self.settings.lod.unwrap_or(by_size), tint });
                // What flies or spreads is drawn from any distance, since nothing else shows where it is.
                let attack = arena.definition(soldier.id()).attack(soldier.span().play);
                let stands_out = by_size != Lod::Far || attack.is_some_and(|attack| attack.contact.is_let_go());
                if stands_out && in_detail.len() < MOST_IN_DETAIL {
                    in_detail.push(soldier.id());
                }
            }
        }
        for uniform in &mut uniforms {
            uniform.adapter.submit(list, Owner::default(), self.settings.shows(Overlay::Wireframe));
        }
        self.forms.uniforms = uniforms;
        self.in_detail = in_detail;
    }

    /// Finds the look of a soldier, and makes it if it is new. Gives `None` if its rig has not been built.
    fn uniform_of<'a>(&self, soldier: &Fighter, arena: &Arena, made: &'a mut Vec<Uniform>) -> Option<&'a mut Uniform> {
        let monster = arena.definition(soldier.id());
        let summoned = soldier.summoner().and_then(|summoner| {
            arena.kind(summoner).summoned().iter().position(|kind| kind.definition().id == monster.id)
        });
        let phase = soldier.phase();
        if let Some(index) = made.iter().position(|uniform| uniform.summoned == summoned && uniform.phase == phase) {
            return made.get_mut(index);
        }
        let adapter = match summoned {
            Some(_) => self.forms.summoned.adapter(&monster.id, 0)?,
            None => self.forms.get(phase).unwrap_or(&self.subject.adapter),
        };
        let atlas = PoseAtlas::new(monster, adapter.rig().clone());
        Some(made.push_mut(Uniform { summoned, phase, atlas, adapter: adapter.sharing_meshes() }))
    }

    pub(super) fn draw_battlefield(&self, horde: &Horde, scenery: &mut Scenery, list: &mut DrawList) {
        scenery.battlefield.get_or_insert_default().draw(horde.half_size(), list);
        let Some(fight) = self.playback.bout().map(|bout| bout.fight()) else { return };
        circle(list, fight.placement(Side::Hero).ground(), 0.9, GOLD);
        // The shadows cover what the camera looks at, and so are finer the nearer it is.
        let forward = -list.camera.view.row(2).xyz();
        let distance = (list.camera.eye.y / -forward.y.min(-0.2)).min(2.0 * horde.half_size().length() + 30.0);
        self.cast_shadow(Shadow { center: list.camera.eye + forward * distance, radius: distance * 0.6 + 6.0 }, list);
    }
}
