//! Shows a fighter's blows and hurts, in the sparring ring and in a game alike.

use glam::{Mat4, Vec3};
use monster_definition::{Layer, State};
use monster_render::{Camera, DrawList};
use monster_runtime::{ActorId, Arena, Moment, Placement};
use monster_view::{Actor, blow, marker};

const FLASH_COLOR: [u8; 3] = [255, 236, 220];
/// How far the camera shakes at the moment of a hit, in metres.
const SHAKE_DISTANCE: f32 = 0.05;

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
    let attack_solid = arena.volumes(id).find(|volume| volume.layer == Layer::Attack).map(|volume| volume.solid);
    blow::draw(list, arena.definition(id), &arena.moment(id), arena.placement(id), attack_solid);
}

/// Marks the floor under the blow that a fighter is winding up, if any.
pub fn warn_of_blow(arena: &Arena, id: ActorId, list: &mut DrawList) {
    let span = arena.actor(id).span();
    if span.state != State::Windup {
        return;
    }
    let Some(attack) = arena.definition(id).attack(span.play) else { return };
    // The windup may carry the fighter forward, so the mark is placed from where it will end.
    let [_, ahead_at_end] = span.ahead;
    let still_to_go = ahead_at_end - span.ahead_at(arena.now_ms() - span.start_ms);
    let placement = arena.placement(id);
    let strikes_from = Placement { position: placement.to_world(Vec3::Z * still_to_go), ..placement };
    marker::footprint(list, attack, strikes_from, arena.moment(id).progress);
}
