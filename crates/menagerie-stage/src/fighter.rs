//! Shows a fighter's blows and hurts, in the sparring ring and in a game alike.

use std::f32::consts::TAU;

use glam::{Mat4, Vec2, Vec3};
use monster_render::{Camera, DrawList, Glow, Sprite, SpriteShape};
use monster_runtime::{ActorId, Arena, Moment, Placement, Statuses};
use monster_view::{Actor, EffectPool, blow};

const FLASH_COLOR: [u8; 3] = [255, 236, 220];
/// How far the camera shakes at the moment of a hit, in metres.
const SHAKE_DISTANCE: f32 = 0.05;
/// Each status is shown by this many motes, which go round its bearer in this time.
const STATUS_MOTES: u32 = 4;
const ORBIT_MS: i64 = 2400;

/// A hit freezes its victim for this long, and the victim has caught up again by the next time.
const HIT_STOP_MS: i64 = 80;
pub const RECOIL_MS: i64 = 320;
/// How far a hit knocks its victim back, in metres.
const KNOCK_BACK: f32 = 0.28;

/// How a fighter is shown just after a hit. The rules know nothing of it.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Recoil {
    /// How lately it was hit: 1 at the hit, falling to 0.
    pub jolt: f32,
    /// How far its motion is behind its true time.
    pub lag_ms: i64,
    /// How far it is behind its true place, in metres.
    pub knock_back: f32,
}

impl Recoil {
    pub fn after(age_ms: i64) -> Self {
        if !(0..RECOIL_MS).contains(&age_ms) {
            return Self::default();
        }
        let catching_up_ms = HIT_STOP_MS * (RECOIL_MS - age_ms) / (RECOIL_MS - HIT_STOP_MS);
        let through = age_ms as f32 / RECOIL_MS as f32;
        Self {
            jolt: EffectPool::jolt(age_ms),
            lag_ms: age_ms.min(catching_up_ms),
            knock_back: KNOCK_BACK * (through.sqrt() * TAU / 2.0).sin(),
        }
    }

    /// Moves a fighter straight back from the way that it faces.
    pub fn shove(self, placement: Placement) -> Placement {
        Placement { position: placement.to_world(Vec3::NEG_Z * self.knock_back), ..placement }
    }
}

/// Darkens the floor under a figure of this radius, in metres. `presence` is from 0, for one that has gone, to 1.
pub fn draw_contact_shadow(feet: Vec3, radius: f32, presence: f32, list: &mut DrawList) {
    list.sprites.push(Sprite::new(SpriteShape::Blot, feet.with_y(0.02), radius * 1.3 + 0.2, [0; 3], 0.5 * presence));
}

/// Gives the RGBA colour to lay over a fighter: the flash of a hit, or else the darkening of its death.
///
/// `jolt` says how lately it was hit: 1 at the hit, falling to 0.
pub fn tint(jolt: f32, moment: &Moment) -> [u8; 4] {
    flash(jolt).unwrap_or_else(|| Actor::pall(moment))
}

/// Gives the RGBA colour of a hit's flash, until it has faded. `jolt` is as for [`tint`].
pub fn flash(jolt: f32) -> Option<[u8; 4]> {
    let [red, green, blue] = FLASH_COLOR;
    let alpha = (jolt * 150.0) as u8;
    if alpha > 0 { Some([red, green, blue, alpha]) } else { None }
}

/// Shakes the camera after a hit. `jolt` is as for [`tint`].
pub fn shake(camera: &mut Camera, jolt: f32, now_ms: i64) {
    let wave = now_ms as f32 * 0.11;
    let offset = Vec3::new(wave.sin(), (wave * 1.7).cos(), 0.0) * SHAKE_DISTANCE * jolt;
    camera.view = Mat4::from_translation(offset) * camera.view;
}

/// Draws the blow that a fighter is striking, if any.
pub fn draw_blow(arena: &Arena, id: ActorId, list: &mut DrawList) {
    blow::draw(list, arena.definition(id), &arena.moment(id), arena.placement(id), arena.contact_roots(id));
}

/// Draws motes that circle a fighter, in the colour of each status that it is under.
pub fn draw_statuses(arena: &Arena, id: ActorId, statuses: &Statuses, now_ms: i64, list: &mut DrawList) {
    let body = &arena.definition(id).locomotion;
    let feet = arena.placement(id).position;
    for (number, dose) in statuses.doses().iter().enumerate() {
        let color = Vec3::from(dose.status.rgb().map(f32::from)).map(|channel| (channel / 255.0).powi(2)) * 1.6;
        let height = body.height * if dose.status.stuns { 1.05 } else { 0.35 + 0.15 * (number % 4) as f32 };
        for mote in 0..STATUS_MOTES {
            let turns = (now_ms % ORBIT_MS) as f32 / ORBIT_MS as f32 + mote as f32 / STATUS_MOTES as f32;
            let around = Vec2::from_angle(turns * TAU + number as f32) * (body.radius + 0.12);
            list.glows.push(Glow { center: feet + Vec3::new(around.x, height, around.y), radius: 0.13, color });
        }
    }
}
