//! Draws the warning on the floor under a coming blow.

use std::f32::consts::TAU;

use glam::{Vec2, Vec3};
use monster_definition::Attack;
use monster_render::{DrawList, FlatVertex, Line, Paint};
use monster_runtime::{Placement, Solid, contact_solid};

/// The number of sides of the warning's outline.
const SIDES: usize = 32;
/// The number of steps in which the active window is sampled.
const SAMPLES: usize = 12;
/// The part of a blow that passes higher than this, in metres, is left out.
const HEAD_HEIGHT: f32 = 1.7;
const DANGER: [u8; 3] = [255, 84, 60];

/// Marks the floor that an attack's contact passes over in its whole active window. `root` is where the monster stands
/// as that window opens. The mark fills from its centre as `charge` goes from 0 to 1.
pub fn footprint(list: &mut DrawList, attack: &Attack, root: Placement, charge: f32) {
    let lunge = match attack.lunge {
        Some(lunge) if !attack.contact.projectile => lunge.active - lunge.startup,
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
            list.fills.extend(corners.map(|position| FlatVertex { position, paint: Paint::new(DANGER, opacity) }));
        }
        list.lines.push(Line { from, to, width: 2.0, paint: Paint::new(DANGER, 0.85) });
    }
}
