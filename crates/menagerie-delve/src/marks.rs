//! Draws the flat marks over a floor: what is out of sight or in danger, blood, the way to the pointer, health and
//! missiles.

use glam::{IVec2, Vec2, Vec3};
use menagerie_game::delve::Who;
use menagerie_stage::figure::scale_of;
use menagerie_stage::{GOLD, RED, circle, raised};
use monster_render::{DrawList, FlatVertex, Glow, Line, Paint, Sprite, SpriteShape};
use monster_view::overlay::{dot, polyline};

use crate::Delving;
use crate::board::{Missile, definition};

/// A spell's trail lasts this long after it lands.
pub const AFTERGLOW_MS: i64 = 260;
const BAR_BACK: [u8; 3] = [10, 10, 14];
/// A bar of more health than this has no room for notches.
const MOST_NOTCHES: u32 = 16;
/// The corners of a square about the origin. The first comes again at the end, to close an outline.
const CORNERS: [Vec2; 5] = [Vec2::NEG_ONE, Vec2::new(-1.0, 1.0), Vec2::ONE, Vec2::new(1.0, -1.0), Vec2::NEG_ONE];

/// Fills a square in the middle of a tile. `half` is half of its side, in tiles.
pub fn fill(list: &mut DrawList, tile: IVec2, half: f32, paint: Paint) {
    let corners = [0, 1, 2, 0, 2, 3].map(|corner| raised(tile.as_vec2() + CORNERS[corner] * half, 0.03));
    list.fills.extend(corners.map(|position| FlatVertex { position, paint }));
}

fn outline(list: &mut DrawList, tile: IVec2, paint: Paint) {
    polyline(list, CORNERS.map(|corner| raised(tile.as_vec2() + corner * 0.46, 0.04)), 2.0, paint);
}

/// Marks a tile that a spell is aimed at.
fn stripe(list: &mut DrawList, tile: IVec2) {
    fill(list, tile, 0.5, Paint::new(RED, 0.25));
    for [from, to] in [[[-0.5, 0.0], [0.0, -0.5]], [[-0.5, 0.5], [0.5, -0.5]], [[0.0, 0.5], [0.5, 0.0]]] {
        let [from, to] = [from, to].map(|end| raised(tile.as_vec2() + Vec2::from(end), 0.04));
        list.lines.push(Line { from, to, width: 2.5, paint: Paint::new(RED, 0.85) });
    }
}

/// Draws a pool of blood, whose ragged edge depends on its tile.
fn splash(list: &mut DrawList, tile: IVec2) {
    let stain = Sprite::new(SpriteShape::Splat, raised(tile.as_vec2(), 0.02), 0.6, [96, 8, 12], 0.85);
    list.sprites.push(stain.seeded((tile.x * 7 + tile.y * 3).rem_euclid(11) as f32 / 11.0));
}

/// Draws a bar of health, with a notch between each point and the next.
fn health(list: &mut DrawList, at: Vec3, now: u32, full: u32) {
    let point_width = (0.7 / full as f32).min(0.14);
    let along = |points: u32| at + Vec3::X * (points as f32 - full as f32 / 2.0) * point_width;
    let mut stroke = |from: Vec3, to: Vec3, width: f32, color: [u8; 3]| {
        list.lines.push(Line { from, to, width, paint: Paint::new(color, 1.0).on_top() });
    };
    stroke(along(0), along(full), 12.0, [140, 116, 72]);
    stroke(along(0), along(full), 10.0, BAR_BACK);
    stroke(along(0), along(now), 7.0, [208, 52, 44]);
    for notch in (1..now).filter(|_| full <= MOST_NOTCHES).map(along) {
        stroke(notch - Vec3::Y * 0.012, notch + Vec3::Y * 0.012, 1.5, BAR_BACK);
    }
}

/// Draws a shot as a short line, or a spell as a trail of glows.
fn draw_missile(list: &mut DrawList, missile: &Missile, now_ms: i64) {
    let through = (now_ms - missile.left_ms) as f32 / (missile.lands_ms - missile.left_ms) as f32;
    let head = missile.from.lerp(missile.to, through.min(1.0));
    match missile.glow {
        _ if through < 0.0 => {}
        None if through > 1.0 => {}
        None => list.lines.push(Line {
            from: head.move_towards(missile.from, 0.7),
            to: head,
            width: 3.0,
            paint: Paint::new([255, 240, 200], 1.0),
        }),
        Some(color) => {
            let left = 1.0 - (now_ms - missile.lands_ms).max(0) as f32 / AFTERGLOW_MS as f32;
            let color = Vec3::from(color.map(|channel| (f32::from(channel) / 255.0).powi(2))) * left * 0.5;
            let trail = (0..=14).map(|step| step as f32 / 14.0);
            list.glows.extend(trail.map(|share| Glow {
                center: missile.from.lerp(head, share),
                radius: 0.2 + 0.5 * share,
                color,
            }));
        }
    }
}

pub fn draw(delving: &Delving, now_ms: i64, list: &mut DrawList) {
    let Delving { run, board, .. } = delving;
    let floor = run.floor();
    for &tile in floor.blood.iter().filter(|&&tile| run.has_seen(tile)) {
        splash(list, tile);
    }
    list.fills.extend(&board.darkness);
    for &tile in &board.danger {
        stripe(list, tile);
    }
    for trap in floor.traps.iter().filter(|trap| trap.is_known && !trap.is_sprung) {
        outline(list, trap.at, Paint::new(RED, 0.8));
    }
    if let Some(pointed) = &delving.pointed
        && !pointed.route.is_empty()
        && run.ending().is_none()
    {
        outline(list, pointed.tile, Paint::new(GOLD, 0.9));
        for step in pointed.route.iter().filter(|&&step| step != pointed.tile) {
            dot(list, raised(step.as_vec2(), 0.05), 5.0, GOLD);
        }
    }
    for (id, foe) in run.foes_in_sight() {
        let at = board.figure(Who::Foe(id)).ground(now_ms);
        let full = run.rules().row(&foe.monster).hp;
        let monster = definition(run, Who::Foe(id));
        let top = (monster.locomotion.height + monster.locomotion.hover) * scale_of(monster);
        health(list, raised(at, top + 0.24), foe.health, full);
        if delving.target() == Some(id) {
            circle(list, at, 0.48, RED);
        }
    }
    for missile in &board.missiles {
        draw_missile(list, missile, now_ms);
    }
}
