//! Draws a move's own effect, such as a slash or a bolt. An attack's follows its real contact volume.

use std::f32::consts::{PI, TAU};

use glam::{Vec2, Vec3};
use monster_definition::contract::effect::{WAVE_ARRIVES, WIDEST_BOLT, WIDEST_DART};
use monster_definition::{Contact, EffectKind, MonsterDefinition, MoveEffect, MoveIndex, State};
use monster_render::{DrawList, FlatVertex, Glow, Line, Paint, PointLight};
use monster_runtime::{Moment, Placement, Solid, contact_solid};

use crate::effects::{linear, scatter};
use crate::overlay::{arc, polyline, strip};

/// An effect fades for this long after the active window.
const AFTERGLOW_MS: f32 = 220.0;

/// The effect that a move's entry in `body.moves` asks for.
pub fn effect_of(monster: &MonsterDefinition, play: Option<MoveIndex>) -> Option<MoveEffect> {
    monster.written_effect(play?)
}

/// Draws one move's effect at one moment.
struct EffectPainter<'a> {
    list: &'a mut DrawList,
    /// Gives the volume at any share of the active window.
    solid_at: &'a dyn Fn(f32) -> Solid,
    /// Gives the volume's moving point at any share of the active window.
    tip_at: &'a dyn Fn(f32) -> Vec3,
    /// Runs from 0 to 1 through the active window, and on to 1.4 as the effect fades.
    through: f32,
    /// The effect's strength: 1 in the active window, and falling to 0 after it.
    fade: f32,
    color: [u8; 3],
}

/// Draws the effect of the move that a monster is in, if any. `root` is where the monster stands now, and `live` has the
/// root of each of its contact volumes that is on.
pub fn draw(
    list: &mut DrawList,
    monster: &MonsterDefinition,
    moment: &Moment,
    root: Placement,
    live: impl Iterator<Item = Placement>,
) {
    // What has been let go is placed by where it really is, whatever the monster has done since.
    if monster.attack(moment.current().play).is_some_and(|attack| attack.contact.is_let_go()) {
        for root in live {
            draw_from(list, monster, moment, root);
        }
    } else {
        draw_from(list, monster, moment, root);
    }
}

fn draw_from(list: &mut DrawList, monster: &MonsterDefinition, moment: &Moment, root: Placement) {
    let span = moment.current();
    let (through, fade) = match span.state {
        State::Attack => (moment.progress, 1.0),
        State::Recover => (1.0 + span.age_ms as f32 / AFTERGLOW_MS * 0.4, 1.0 - span.age_ms as f32 / AFTERGLOW_MS),
        _ => return,
    };
    let contact: Option<&Contact> = monster.attack(span.play).map(|attack| &attack.contact);
    let is_thrown = contact.is_some_and(|contact| contact.projectile);
    let Some(effect) = span.play.and_then(|play| monster.effect(play)).filter(|_| fade > 0.0) else { return };
    // An action has no contact, so its effect is drawn around the body.
    let height = monster.locomotion.height;
    let middle = root.position + Vec3::Y * height / 2.0;
    let around_body = Solid::Capsule { from: middle, to: middle, radius: height * 0.6 };
    let solid = |share: f32| contact.map_or(around_body, |contact| contact_solid(contact, share.min(1.0), root));
    let tip = |share: f32| contact.map_or(middle, |contact| root.to_world(contact.point_at(share)));
    let mut painter = EffectPainter { list, solid_at: &solid, tip_at: &tip, through, fade, color: effect.color.0 };
    match effect.kind {
        EffectKind::Slash => painter.slash(),
        EffectKind::Bolt => painter.bolt(),
        EffectKind::Dart => painter.dart(),
        EffectKind::Beam => painter.beam(),
        // A thrown wave rides on its contact. Any other spreads from the middle of where the blow ends.
        EffectKind::Wave if contact.is_some_and(Contact::is_ring) => painter.ring(),
        EffectKind::Wave if is_thrown => painter.wave(painter.solid(through), 1.0),
        EffectKind::Wave => painter.wave(painter.solid(1.0), through / WAVE_ARRIVES),
        EffectKind::Cloud => painter.cloud(),
    }
}

impl EffectPainter<'_> {
    fn solid(&self, share: f32) -> Solid {
        (self.solid_at)(share)
    }

    fn tip(&self, share: f32) -> Vec3 {
        (self.tip_at)(share)
    }

    fn glow(&mut self, center: Vec3, radius: f32, strength: f32) {
        self.list.glows.push(Glow { center, radius, color: linear(self.color) * strength * self.fade });
    }

    fn light(&mut self, position: Vec3, range: f32) {
        self.list.lighting.add(PointLight { position, color: linear(self.color) * 5.0 * self.fade, range });
    }

    fn paint(&self, opacity: f32) -> Paint {
        Paint::new(self.color, opacity * self.fade)
    }

    /// Draws a ribbon along the part of the path that the tip has just travelled.
    fn slash(&mut self) {
        const STEPS: usize = 12;
        let newest = self.through.min(1.0);
        let oldest = (self.through - 0.6).max(0.0);
        let edge = |step: usize| {
            let age = step as f32 / STEPS as f32;
            let share = newest + (oldest - newest) * step as f32 / STEPS as f32;
            // The path has corners, and a swing should not. Its newest end stays exactly on the volume.
            let blur = (age * 0.6).min(0.15);
            let tip = [-1.0, -0.5, 0.0, 0.5, 1.0].map(|side| self.tip(share + side * blur)).iter().sum::<Vec3>() / 5.0;
            // The ribbon lies flat to the camera, with its soft edge toward the pivot.
            let solid = self.solid(share);
            let along = self.tip(share + 0.15) - self.tip(share - 0.15);
            let across = along.cross(self.list.camera.eye - tip).normalize_or(Vec3::Y);
            let toward_pivot = self.solid(newest).center() - self.tip(newest) - Vec3::Y * 0.1;
            let side = if across.dot(toward_pivot) < 0.0 { -1.0 } else { 1.0 };
            let inward = across * side * (solid.girth() * 1.2).min(0.4) * (1.0 - age * age);
            [(tip - inward * 0.6, 0.9 * (1.0 - age)), (tip + inward * 1.4, 0.0)]
                .map(|(position, opacity)| FlatVertex { position, paint: self.paint(opacity) })
        };
        let edges: [_; STEPS + 1] = std::array::from_fn(edge);
        for pair in edges.windows(2) {
            let [a, b] = pair[0];
            let [c, d] = pair[1];
            self.list.fills.extend([a, b, c, c, b, d]);
            self.list.lines.push(Line { from: a.position, to: c.position, width: 2.0, paint: a.paint });
        }
    }

    /// The point this many metres behind the tip, along its path.
    fn behind(&self, metres: f32) -> Vec3 {
        let length = self.tip(0.0).distance(self.tip(1.0)).max(0.01);
        self.tip((self.through.min(1.0) - metres / length).max(0.0))
    }

    fn bolt(&mut self) {
        let center = self.tip(self.through);
        let radius = self.solid(self.through).girth().min(WIDEST_BOLT);
        for step in 1..8 {
            let left = 1.0 - step as f32 / 8.0;
            self.glow(self.behind(step as f32 * radius * 0.8), radius * 2.2 * left, 1.2 * left);
        }
        self.glow(center, radius * 3.6, 1.0);
        self.glow(center, radius * 1.9, 5.0);
        self.list.glows.push(Glow { center, radius: radius * 1.1, color: Vec3::splat(5.0 * self.fade) });
        self.light(center, 2.5);
    }

    fn dart(&mut self) {
        let tip = self.tip(self.through);
        let radius = self.solid(self.through).girth().min(WIDEST_DART);
        for (metres, width, opacity) in [(1.6, 1.5, 0.3), (0.7, 2.5, 1.0), (0.15, 5.0, 1.0)] {
            self.list.lines.push(Line { from: self.behind(metres), to: tip, width, paint: self.paint(opacity) });
        }
        self.glow(tip, radius * 2.0, 1.5);
    }

    fn beam(&mut self) {
        let solid = self.solid(self.through);
        let [from, to] = solid.spine();
        let radius = solid.girth().min(WIDEST_BOLT);
        let steps = (from.distance(to) / radius * 1.5).clamp(1.0, 48.0) as u32;
        for step in 0..=steps {
            let pulse = 1.0 + 0.2 * (step as f32 * 1.3 - self.through * 20.0).sin();
            self.glow(from.lerp(to, step as f32 / steps as f32), radius * 2.2 * pulse, 0.7);
        }
        self.list.lines.push(Line { from, to, width: 7.0, paint: self.paint(0.8) });
        self.list.lines.push(Line { from, to, width: 2.5, paint: Paint::new([255; 3], self.fade) });
        self.light(from.midpoint(to), from.distance(to) / 2.0 + 2.0);
    }

    /// Draws rings on the floor under a solid. The leading one is at its edge when `progress` is 1.
    fn wave(&mut self, solid: Solid, progress: f32) {
        const SIDES: usize = 40;
        let center = solid.center().with_y(0.03);
        let rim: [Vec3; SIDES + 1] = std::array::from_fn(|side| {
            let toward = Vec2::from_angle(side as f32 / SIDES as f32 * TAU);
            let toward = Vec3::new(toward.x, 0.0, toward.y);
            let edge = match solid {
                Solid::Box { center, size, yaw } => Placement { position: center, yaw }.to_world(toward * size / 2.0),
                round => round.furthest(toward),
            };
            edge.with_y(0.03)
        });
        for (lag, width) in [(0.0, 4.0), (0.25, 2.0)] {
            let spread = ((progress - lag).clamp(0.0, 1.0) * PI / 2.0).sin();
            let ring = rim.map(|point| center.lerp(point, spread));
            let paint = self.paint(0.9);
            polyline(self.list, ring, width, paint);
            // Only the leading ring raises a wall of light.
            if lag > 0.0 {
                continue;
            }
            let vertex = |position: Vec3, opacity: f32| FlatVertex {
                position,
                paint: Paint::new(self.color, opacity * self.fade),
            };
            let rise = Vec3::Y * (solid.girth() * 0.35).min(0.6) * spread;
            for pair in ring.windows(2) {
                let [a, b, c, d] = [
                    vertex(pair[0], 0.5),
                    vertex(pair[1], 0.5),
                    vertex(pair[0] + rise, 0.0),
                    vertex(pair[1] + rise, 0.0),
                ];
                self.list.fills.extend([a, b, c, c, b, d]);
            }
        }
        self.light(center.with_y(0.6), solid.girth() + 1.5);
    }

    /// Draws a ring contact: a crest of light at its outer edge, as high as it hurts, and a wake across its width.
    fn ring(&mut self) {
        const SIDES: usize = 64;
        let Solid::Ring { center, radius, width, height } = self.solid(self.through) else { return };
        let circle = |radius: f32, y: f32| {
            arc(0.0, TAU, SIDES)
                .map(move |point| Vec3::new(center.x + point.x * radius, y, center.z + point.y * radius))
        };
        let [inner, outer] = [(radius - width / 2.0).max(0.0), radius + width / 2.0];
        let [bottom, top] = [(center.y - height / 2.0).max(0.03), (center.y + height / 2.0).max(0.06)];
        let [bright, clear] = [self.paint(0.65), self.paint(0.0)];
        strip(self.list, circle(outer, bottom), circle(inner, bottom), [bright, clear]);
        strip(self.list, circle(outer, bottom), circle(radius, top), [bright, self.paint(0.15)]);
        let edge = self.paint(1.0);
        polyline(self.list, circle(outer, bottom), 4.0, edge);
        polyline(self.list, circle(radius, top), 1.5, bright);
        self.light(center.with_y(0.6), outer + 1.5);
    }

    fn cloud(&mut self) {
        let solid = self.solid(self.through);
        let [from, to] = solid.spine();
        let radius = solid.girth();
        for mote in 0..28 {
            let around = Vec2::from_angle(scatter(mote) * TAU + self.through * 1.5);
            let way = Vec3::new(around.x, (mote as f32 / 14.0 - 1.0) * 0.9 + self.through * 0.2, around.y).normalize();
            let center = from.lerp(to, scatter(mote * 3))
                + way * radius * (0.3 + 0.7 * self.through.min(1.0)) * (0.4 + 0.6 * scatter(mote * 7));
            self.glow(center, radius.min(1.0) * 0.6, 0.12);
            self.list.lines.push(Line { from: center, to: center, width: 3.0, paint: self.paint(0.9) });
        }
    }
}
