//! Draws the warning on the floor under a coming blow, and the hazards that blows leave there.

use std::f32::consts::TAU;

use glam::{Vec2, Vec3};
use monster_definition::{Attack, State};
use monster_render::{DrawList, FlatVertex, Glow, Line, Paint};
use monster_runtime::{ActorId, Arena, Patch, Placement, Solid, contact_solid, shot_root};

use crate::effects::{linear, scatter};
use crate::overlay::{arc, polyline, strip};

/// The number of sides of the warning's outline.
const SIDES: usize = 32;
/// The number of steps in which the active window is sampled.
const SAMPLES: usize = 12;
/// The part of a blow that passes higher than this, in metres, is left out.
const HEAD_HEIGHT: f32 = 1.7;
const DANGER: [u8; 3] = [255, 84, 60];
/// A ground wave is warned of in this colour, which is also that of its sign on the timing ring.
const JUMP: [u8; 3] = [90, 230, 200];
/// A hazard spreads to its full size in this time.
const SPREAD_MS: f32 = 250.0;
/// A mote takes this long to rise from a hazard.
const RISE_MS: i64 = 1400;

/// Marks the floor that an attack's contact passes over in its whole active window. `root` is where the monster stands
/// as that window opens. The mark fills from its centre as `charge` goes from 0 to 1.
pub fn footprint(list: &mut DrawList, attack: &Attack, root: Placement, charge: f32) {
    for shot in 0..attack.contact.shots() {
        footprint_of_shot(list, attack, shot_root(&attack.contact, shot, root), charge);
    }
}

/// Draws a hazard as a pool from which motes rise. `now_ms` is on the clock of the patch's own times.
pub fn hazard(list: &mut DrawList, patch: &Patch, now_ms: i64) {
    let age_ms = now_ms - patch.since_ms;
    let radius = patch.radius * (age_ms as f32 / SPREAD_MS).clamp(0.0, 1.0).sqrt();
    let center = Vec3::new(patch.center.x, 0.025, patch.center.y);
    let circle =
        |radius: f32| arc(0.0, TAU, SIDES).map(move |point| center + Vec3::new(point.x, 0.0, point.y) * radius);
    strip(list, circle(0.0), circle(radius), [0.12, 0.38].map(|opacity| Paint::new(patch.color, opacity)));
    polyline(list, circle(radius), 2.5, Paint::new(patch.color, 0.9));
    for mote in 0..10 {
        let risen = ((age_ms % RISE_MS) as f32 / RISE_MS as f32 + scatter(mote * 5)).fract();
        let offset = Vec2::from_angle(scatter(mote) * TAU) * radius * scatter(mote * 3 + 1).sqrt();
        let center = center + Vec3::new(offset.x, risen * 0.7, offset.y);
        list.glows.push(Glow { center, radius: 0.14, color: linear(patch.color) * risen * (1.0 - risen) * 3.0 });
    }
}

fn footprint_of_shot(list: &mut DrawList, attack: &Attack, root: Placement, charge: f32) {
    let color = if attack.is_ground_wave() { JUMP } else { DANGER };
    let lunge = match attack.lunge {
        Some(lunge) if !attack.contact.is_let_go() => lunge.active - lunge.startup,
        _ => 0.0,
    };
    let solids: [Solid; SAMPLES + 1] = std::array::from_fn(|sample| {
        let through = sample as f32 / SAMPLES as f32;
        let root = Placement { position: root.to_world(Vec3::Z * lunge * through * (2.0 - through)), ..root };
        contact_solid(&attack.contact, through, root)
    });
    let low = || solids.iter().filter(|solid| solid.furthest(Vec3::NEG_Y).y < HEAD_HEIGHT);
    // The outline is the convex hull of those volumes: their furthest point in each direction.
    let edge: [Option<Vec3>; SIDES + 1] = std::array::from_fn(|side| {
        let toward = Vec2::from_angle((side as f32 + 0.5) / SIDES as f32 * TAU);
        let toward = Vec3::new(toward.x, 0.0, toward.y);
        low().map(|solid| solid.furthest(toward).with_y(0.015)).max_by(|a, b| a.dot(toward).total_cmp(&b.dot(toward)))
    });
    let center = edge.iter().flatten().sum::<Vec3>() / edge.len() as f32;
    for (&from, &to) in edge.iter().flatten().zip(edge.iter().flatten().skip(1)) {
        for (share, opacity) in [(1.0, 0.1), (charge, 0.2)] {
            let corners = [center, center.lerp(from, share), center.lerp(to, share)];
            list.fills.extend(corners.map(|position| FlatVertex { position, paint: Paint::new(color, opacity) }));
        }
        list.lines.push(Line { from, to, width: 2.0, paint: Paint::new(color, 0.85) });
    }
}

/// Marks the floor under the blow that an actor is winding up, if any.
pub fn warn_of_blow(arena: &Arena, id: ActorId, list: &mut DrawList) {
    let span = arena.actor(id).span();
    if span.state != State::Windup {
        return;
    }
    let Some(attack) = arena.definition(id).attack(span.play) else { return };
    // The windup may carry the actor forward, so the mark is placed from where it will end.
    let [_, ahead_at_end] = span.ahead;
    let still_to_go = ahead_at_end - span.ahead_at(arena.now_ms() - span.start_ms);
    let placement = arena.placement(id);
    let strikes_from = Placement { position: placement.to_world(Vec3::Z * still_to_go), ..placement };
    footprint(list, attack, strikes_from, arena.moment(id).progress);
}
