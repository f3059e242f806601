//! Draws the effects of cues. Each is a pure function of its cue and its age, so scrubbing back shows what playing did.

use std::f32::consts::{PI, TAU};

use glam::{Vec2, Vec3};
use monster_render::{DrawList, Glow, Line, Paint};

use crate::overlay::polyline;
use crate::{Cue, CueKind, debris};

/// The effects that are playing, in a fixed number of slots. When they are full, the oldest effect makes way.
#[derive(Clone, Debug, Default)]
pub struct EffectPool {
    slots: [Option<Cue>; Self::CAP],
    next: usize,
}

impl EffectPool {
    /// The most effects that it holds at once.
    pub const CAP: usize = 24;
    /// No effect outlives its cue by more than this.
    pub const LONGEST_MS: i64 = 1500;

    /// Ends every effect at once, as after a reset or a jump in time.
    pub fn clear(&mut self) {
        *self = Self::default();
    }

    /// Starts a cue's effect, if its kind has one. Give cues in order of time.
    pub fn start(&mut self, cue: Cue) {
        if look(&cue).is_some() {
            self.slots[self.next] = Some(cue);
            self.next = (self.next + 1) % Self::CAP;
        }
    }

    /// Draws the effects that are alive at `now_ms`. With `reduced_motion`, nothing flashes or flies: each effect is
    /// one still mark that fades.
    pub fn draw(&self, now_ms: i64, reduced_motion: bool, list: &mut DrawList) {
        for cue in self.slots.iter().flatten() {
            let Some(look) = look(cue) else { continue };
            let age_ms = now_ms - cue.at_ms;
            if (1..Self::LONGEST_MS).contains(&age_ms) {
                let left = 1.0 - age_ms as f32 / Self::LONGEST_MS as f32;
                debris::draw(cue, age_ms as f32 / 1000.0, left, reduced_motion, list);
            }
            let age = age_ms as f32 / look.life_ms as f32;
            if 0.0 < age && age < 1.0 {
                (look.draw)(&mut Brush {
                    list,
                    at: cue.seen_at,
                    size: cue.height.sqrt() * 0.45,
                    through: if reduced_motion { 0.45 } else { age },
                    fade: (3.0 * (1.0 - age)).min(1.0),
                    color: cue.color.unwrap_or(look.color),
                    flashes: !reduced_motion,
                });
            }
        }
    }

    /// How strongly a blow that has just landed shakes the picture and flashes its target, 0 to 1.
    pub fn jolt(age_ms: i64) -> f32 {
        if (0..160).contains(&age_ms) { 1.0 - age_ms as f32 / 160.0 } else { 0.0 }
    }
}

/// How one kind of cue is drawn.
struct Look {
    life_ms: i64,
    /// The sRGB colour, unless the cue has its own.
    color: [u8; 3],
    draw: fn(&mut Brush<'_>),
}

/// Each kind has a shape of its own, so colour is never the only signal. A swing is only heard.
fn look(cue: &Cue) -> Option<Look> {
    Some(match cue.kind {
        CueKind::Telegraph => Look { life_ms: 460, color: [255, 200, 90], draw: glint },
        CueKind::Contact => Look { life_ms: 220, color: debris::spark_color(cue.affinity), draw: burst },
        CueKind::Parry => Look { life_ms: 420, color: [150, 220, 255], draw: rings },
        CueKind::Stagger => Look { life_ms: 800, color: [240, 170, 255], draw: stars },
        CueKind::Death => Look { life_ms: EffectPool::LONGEST_MS, color: [255, 170, 90], draw: motes },
        CueKind::Swing => return None,
    })
}

/// Draws one effect. Its methods take points and lengths relative to `at`, in units of `size`.
struct Brush<'a> {
    list: &'a mut DrawList,
    /// The effect's centre, in the world.
    at: Vec3,
    /// The effect's unit of length, in metres.
    size: f32,
    /// How far through its life the effect is, from 0 to 1.
    through: f32,
    /// The opacity, from 0 to 1.
    fade: f32,
    color: [u8; 3],
    flashes: bool,
}

impl Brush<'_> {
    /// A direction that lies flat to the camera, this many whole turns anticlockwise from its right.
    fn flat(&self, turns: f32) -> Vec3 {
        let view = self.list.camera.view;
        let direction = Vec2::from_angle(turns * TAU);
        view.row(0).truncate() * direction.x + view.row(1).truncate() * direction.y
    }

    fn paint(&self) -> Paint {
        Paint::new(self.color, self.fade).on_top()
    }

    fn line(&mut self, from: Vec3, to: Vec3, width: f32) {
        self.list.lines.push(Line {
            from: self.at + from * self.size,
            to: self.at + to * self.size,
            width,
            paint: self.paint(),
        });
    }

    fn glow(&mut self, offset: Vec3, radius: f32, strength: f32) {
        let color = linear(self.color) * strength * self.fade;
        self.list.glows.push(Glow { center: self.at + offset * self.size, radius: radius * self.size, color });
    }

    fn flash(&mut self, radius: f32, strength: f32) {
        if self.flashes {
            self.glow(Vec3::ZERO, radius, strength);
        }
    }

    /// Draws a star with four tapering points.
    fn star(&mut self, center: Vec3, reach: f32, turns: f32) {
        for arm in 0..2 {
            for (length, width) in [(1.0, 1.2), (0.55, 2.4), (0.2, 4.0)] {
                let along = self.flat(turns + arm as f32 / 4.0) * reach * length;
                self.line(center - along, center + along, width);
            }
        }
    }
}

/// Converts sRGB to linear RGB by squaring, which is near enough for a glow or a light.
pub(crate) fn linear(color: [u8; 3]) -> Vec3 {
    Vec3::from(color.map(|channel| (f32::from(channel) / 255.0).powi(2)))
}

/// A number from 0 to 1 for each index. Steps of the golden ratio spread them evenly, with no visible pattern.
pub(crate) fn scatter(index: u32) -> f32 {
    (index as f32 * 0.618_034).fract()
}

fn glint(brush: &mut Brush<'_>) {
    let swell = (brush.through * PI).sin();
    brush.flash(1.1 * swell, 1.6);
    brush.star(Vec3::ZERO, 0.7 * swell, brush.through * 0.12);
}

fn burst(brush: &mut Brush<'_>) {
    let out = 1.0 - (1.0 - brush.through).powi(3);
    brush.flash(1.5, 3.0 * (1.0 - out));
    for spark in 0..12 {
        let way = brush.flat((spark as f32 + scatter(spark) * 0.6) / 12.0) * (0.7 + 0.7 * scatter(spark * 3));
        brush.line(way * (0.1 + brush.through * 0.95), way * (0.3 + out * 0.8), 2.6 - 2.0 * brush.through);
    }
}

fn rings(brush: &mut Brush<'_>) {
    let out = 1.0 - (1.0 - brush.through).powi(2);
    brush.flash(1.6, 2.5 * (1.0 - out));
    for (radius, width) in [(0.35 + 1.0 * out, 4.0), (0.2 + 0.6 * out, 2.0)] {
        let points: [Vec3; 33] =
            std::array::from_fn(|step| brush.at + brush.flat(step as f32 / 32.0) * radius * brush.size);
        let paint = brush.paint();
        polyline(brush.list, points, width, paint);
    }
}

fn stars(brush: &mut Brush<'_>) {
    for star in 0..4 {
        let around = Vec2::from_angle((star as f32 / 4.0 + brush.through) * TAU) * 0.65;
        let center = Vec3::new(around.x, 1.05 + around.x * 0.15, around.y);
        brush.glow(center, 0.3, 0.6);
        brush.star(center, 0.16, brush.through);
    }
}

fn motes(brush: &mut Brush<'_>) {
    for mote in 0..18 {
        let risen = (brush.through * 1.5 - scatter(mote * 5) * 0.5).clamp(0.0, 1.0);
        let around = Vec2::from_angle(scatter(mote) * TAU + risen * 2.0) * (0.3 + 0.7 * scatter(mote * 7));
        let center = Vec3::new(around.x, risen * 2.6, around.y);
        let alive = (risen * PI).sin().max(0.0);
        brush.glow(center, 0.2 * alive, 1.0);
        brush.line(center, center, 2.5 * alive);
    }
}
