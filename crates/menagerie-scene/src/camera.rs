//! The viewer's cameras.

use std::f32::consts::TAU;
use std::ops::RangeInclusive;

use glam::camera::rh::{proj::directx, view};
use glam::{Quat, Vec2, Vec3};
use monster_definition::contract::encounter;
use monster_render::Camera;

use crate::Choice;
use crate::extent::Extent;

/// Degrees across the view's shorter side, for every camera. A tall view sees more above and below, not less of a blow.
const FIELD_OF_VIEW: f32 = encounter::FIELD_DEGREES;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Preset {
    /// The game's battle camera.
    Encounter,
    Close,
    Front,
    Side,
    Top,
}

impl Choice for Preset {
    const ALL: &'static [(Self, &'static str)] = &[
        (Self::Encounter, "encounter"),
        (Self::Close, "close"),
        (Self::Front, "front"),
        (Self::Side, "side"),
        (Self::Top, "top"),
    ];
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Orbit {
    /// Degrees around the monster: 0 is in front of it, 90 at its left.
    pub yaw: f32,
    /// Degrees above the level.
    pub pitch: f32,
    pub distance: f32,
    /// From the middle of the monster to the point looked at.
    pub pan: Vec3,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum CameraChoice {
    Preset(Preset),
    Orbit(Orbit),
}

/// What the cameras have to fit, in metres.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Framing {
    pub height: f32,
    /// The body's largest measure.
    pub size: f32,
    pub extent: Extent,
    /// The radius that holds a crowd, or 0.
    pub crowd: f32,
    /// Degrees that the monster is turned.
    pub facing: f32,
    /// In the ring: where the two fighters stand.
    pub duel: Option<[Vec3; 2]>,
}

/// Half of the view's shorter side, a metre away.
pub(crate) fn half_view() -> f32 {
    (FIELD_OF_VIEW / 2.0).to_radians().tan()
}

impl CameraChoice {
    pub(crate) fn orbit(self, framing: Framing, aspect: f32) -> Orbit {
        let preset = match self {
            Self::Orbit(orbit) => return orbit,
            Self::Preset(preset) => preset,
        };
        let (yaw, pitch, margin) = match preset {
            Preset::Encounter => (Orbit::ENCOUNTER.yaw, Orbit::ENCOUNTER.pitch, 1.0),
            Preset::Close => (-32.0, 10.0, 1.14),
            Preset::Front => (0.0, 4.0, 1.3),
            Preset::Side => (-90.0, 4.0, 1.3),
            Preset::Top => (0.0, 90.0, 1.4),
        };
        let orbit = Orbit { yaw, pitch, distance: encounter::distance(framing.height), pan: Vec3::ZERO };
        if let Some([monster, hero]) = framing.duel {
            // From higher up, so that distances over the floor can be judged.
            let orbit = if preset == Preset::Encounter { Orbit { yaw: -58.0, pitch: 31.0, ..orbit } } else { orbit };
            let (half, room) = (
                (hero - monster) / 2.0,
                (framing.size / 2.0 + 1.15).max(2.1) * if preset == Preset::Close { 0.65 } else { 1.0 },
            );
            let points = [half, -half]
                .into_iter()
                .flat_map(|at| Vec3::AXES.into_iter().flat_map(move |it| [at + it * room, at - it * room]));
            return Orbit { distance: orbit.distance_to_fit(points, aspect, 1.05), ..orbit };
        }
        let middle = Vec3::Y * framing.height / 2.0;
        if framing.crowd > 0.0 {
            let drum = (0..32).map(|index| {
                let on_ground = Vec2::from_angle((index / 2) as f32 * TAU / 16.0) * framing.crowd;
                Vec3::new(on_ground.x, (index % 2) as f32 * 1.5 * framing.height, on_ground.y) - middle
            });
            return Orbit { distance: orbit.distance.max(orbit.distance_to_fit(drum, aspect, 1.03)), ..orbit };
        }
        if preset == Preset::Encounter {
            return orbit;
        }
        // The other presets fit all that the monster does in what is playing, and so hold still while it plays.
        let points = framing.extent.0.map(|point| Quat::from_rotation_y(framing.facing.to_radians()) * point - middle);
        let seen = points.map(|point| orbit.rotation().inverse() * point);
        let (min, max) = seen.iter().fold((seen[0], seen[0]), |(min, max), &point| (min.min(point), max.max(point)));
        let pan = orbit.rotation() * min.midpoint(max);
        let distance = orbit.distance_to_fit(points.iter().map(|&point| point - pan), aspect, margin);
        Orbit { distance: distance.clamp(framing.size, Orbit::FURTHEST), pan, ..orbit }
    }
}

impl Orbit {
    /// For a monster up to 2 m tall.
    pub const ENCOUNTER: Self =
        Self { yaw: encounter::YAW_DEGREES, pitch: encounter::PITCH_DEGREES, distance: 7.0, pan: Vec3::ZERO };
    pub const PITCH: RangeInclusive<f32> = -10.0..=90.0;
    pub const NEAREST: f32 = 0.1;
    pub const FURTHEST: f32 = 50_000.0;

    pub(crate) fn rotation(self) -> Quat {
        Quat::from_rotation_y(self.yaw.to_radians()) * Quat::from_rotation_x(-self.pitch.to_radians())
    }

    /// `points` are measured from the point looked at. A `margin` of 1 puts the outermost on the view's edge.
    fn distance_to_fit(self, points: impl Iterator<Item = Vec3>, aspect: f32, margin: f32) -> f32 {
        let seen = points.map(|point| self.rotation().inverse() * point);
        seen.map(|it| it.z + (it.x.abs() / aspect.max(1.0)).max(it.y.abs() * aspect.min(1.0)) / half_view() * margin)
            .fold(0.0, f32::max)
    }

    /// `drag` is in lengths of the view's shorter side, with y down.
    pub fn turned(self, drag: Vec2) -> Self {
        let yaw = (self.yaw - drag.x * 260.0 + 180.0).rem_euclid(360.0) - 180.0;
        Self { yaw, pitch: (self.pitch + drag.y * 180.0).clamp(*Self::PITCH.start(), *Self::PITCH.end()), ..self }
    }

    /// The point looked at follows the pointer.
    pub fn panned(self, drag: Vec2) -> Self {
        let pan = self.pan + self.rotation() * Vec3::new(-drag.x, drag.y, 0.0) * 2.0 * half_view() * self.distance;
        Self { pan: pan.clamp_length_max(Self::FURTHEST / 2.0), ..self }
    }

    pub fn zoomed(self, factor: f32) -> Self {
        Self { distance: (self.distance * factor).clamp(Self::NEAREST, Self::FURTHEST), ..self }
    }

    /// To the digits that a link carries, so that the link gives the very same picture.
    pub fn rounded(self) -> Self {
        let round = |value: f32, steps: f32| (value * steps).round() / steps + 0.0;
        let pan = self.pan.map(|axis| round(axis, 100.0));
        Self { yaw: round(self.yaw, 10.0), pitch: round(self.pitch, 10.0), distance: round(self.distance, 100.0), pan }
    }

    pub(crate) fn camera(self, framing: Framing, aspect: f32) -> Camera {
        let between = framing.duel.map_or(Vec3::ZERO, |[monster, hero]| monster.midpoint(hero));
        let far = self.distance * 2.0 + framing.crowd * 4.0 + 30.0 * framing.size.max(2.0);
        self.looking_at(between + Vec3::Y * framing.height / 2.0, far, aspect)
    }

    /// The pan is added to `middle`.
    pub(crate) fn looking_at(self, middle: Vec3, far: f32, aspect: f32) -> Camera {
        let (rotation, target) = (self.rotation(), middle + self.pan);
        let eye = target + rotation * Vec3::Z * self.distance;
        Camera {
            eye,
            view: view::look_at_mat4(eye, target, rotation * Vec3::Y),
            projection: directx::perspective(
                2.0 * (half_view() / aspect.min(1.0)).atan(),
                aspect,
                self.distance * 0.03,
                far,
            ),
        }
    }

    /// The pixels that `size` metres cover at the point looked at.
    pub(crate) fn pixels(self, size: f32, [width, height]: [u32; 2]) -> f32 {
        size / (2.0 * half_view() * self.distance) * width.min(height) as f32
    }
}
