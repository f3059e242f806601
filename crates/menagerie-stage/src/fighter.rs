//! How a fighter's blows and hurts are shown, in the sparring ring and in the game alike.

use glam::{Mat4, Vec3};
use monster_definition::{Layer, State};
use monster_render::{Camera, DrawList};
use monster_runtime::{ActorId, Arena, Moment, Placement};
use monster_view::{Actor, blow, marker};

const FLASH: [u8; 3] = [255, 236, 220];
/// Metres.
const SHAKE: f32 = 0.05;

/// `jolt` is how lately it was hit, from 1 down to 0.
pub fn tint(jolt: f32, moment: &Moment) -> [u8; 4] {
    flash(jolt).unwrap_or_else(|| Actor::pall(moment))
}

pub fn flash(jolt: f32) -> Option<[u8; 4]> {
    Some([FLASH[0], FLASH[1], FLASH[2], (jolt * 150.0) as u8]).filter(|it| it[3] > 0)
}

pub fn shake(camera: &mut Camera, jolt: f32, now_ms: i64) {
    let wave = now_ms as f32 * 0.11;
    camera.view = Mat4::from_translation(Vec3::new(wave.sin(), (wave * 1.7).cos(), 0.0) * SHAKE * jolt) * camera.view;
}

pub fn draw_blow(arena: &Arena, id: ActorId, list: &mut DrawList) {
    let live = arena.volumes(id).find(|it| it.layer == Layer::Attack).map(|it| it.solid);
    blow::draw(list, arena.definition(id), &arena.moment(id), arena.placement(id), live);
}

/// The floor under the blow that it is winding up.
pub fn warn_of_blow(arena: &Arena, id: ActorId, list: &mut DrawList) {
    let (span, root) = (arena.actor(id).span(), arena.placement(id));
    if let Some(attack) = arena.definition(id).attack(span.play).filter(|_| span.state == State::Windup) {
        let still_to_go = span.ahead[1] - span.ahead_at(arena.now_ms() - span.start_ms);
        let root = Placement { position: root.to_world(Vec3::Z * still_to_go), ..root };
        marker::footprint(list, attack, root, arena.moment(id).progress);
    }
}
