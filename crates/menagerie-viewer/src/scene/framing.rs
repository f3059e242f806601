//! Fits the viewer's preset cameras to a monster, a crowd or a bout.

use std::f32::consts::TAU;

use glam::{Quat, Vec2, Vec3};
use menagerie_shell::link::{CameraChoice, Preset};
use menagerie_stage::Orbit;
use monster_definition::contract::encounter;
use monster_render::Camera;

use super::extent::Extent;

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

impl Framing {
    /// Gives where a chosen camera stands.
    pub fn orbit(self, camera: CameraChoice, aspect: f32) -> Orbit {
        let preset = match camera {
            CameraChoice::Orbit(orbit) => return orbit,
            CameraChoice::Preset(preset) => preset,
        };
        let (yaw, pitch, margin) = match preset {
            Preset::Encounter => (Orbit::ENCOUNTER.yaw, Orbit::ENCOUNTER.pitch, 1.0),
            Preset::Close => (-32.0, 10.0, 1.14),
            Preset::Front => (0.0, 4.0, 1.3),
            Preset::Side => (-90.0, 4.0, 1.3),
            Preset::Top => (0.0, 90.0, 1.4),
        };
        let orbit = Orbit { yaw, pitch, distance: encounter::distance(self.height), pan: Vec3::ZERO };
        if let Some([monster, hero]) = self.duel {
            // From higher up, so that distances over the floor can be judged.
            let orbit = if preset == Preset::Encounter { Orbit { yaw: -58.0, pitch: 31.0, ..orbit } } else { orbit };
            let (half, room) = (
                (hero - monster) / 2.0,
                (self.size / 2.0 + 1.15).max(2.1) * if preset == Preset::Close { 0.65 } else { 1.0 },
            );
            let points = [half, -half]
                .into_iter()
                .flat_map(|at| Vec3::AXES.into_iter().flat_map(move |it| [at + it * room, at - it * room]));
            return Orbit { distance: orbit.distance_to_fit(points, aspect, 1.05), ..orbit };
        }
        let middle = Vec3::Y * self.height / 2.0;
        if self.crowd > 0.0 {
            let drum = (0..32).map(|index| {
                let on_ground = Vec2::from_angle((index / 2) as f32 * TAU / 16.0) * self.crowd;
                Vec3::new(on_ground.x, (index % 2) as f32 * 1.5 * self.height, on_ground.y) - middle
            });
            return Orbit { distance: orbit.distance.max(orbit.distance_to_fit(drum, aspect, 1.03)), ..orbit };
        }
        if preset == Preset::Encounter {
            return orbit;
        }
        // The other presets fit all that the monster does in what is playing, and so hold still while it plays.
        let points = self.extent.0.map(|point| Quat::from_rotation_y(self.facing.to_radians()) * point - middle);
        let seen = points.map(|point| orbit.rotation().inverse() * point);
        let (min, max) = seen.iter().fold((seen[0], seen[0]), |(min, max), &point| (min.min(point), max.max(point)));
        let pan = orbit.rotation() * min.midpoint(max);
        let distance = orbit.distance_to_fit(points.iter().map(|&point| point - pan), aspect, margin);
        Orbit { distance: distance.clamp(self.size, Orbit::FURTHEST), pan, ..orbit }
    }

    /// Gives the camera that looks at the middle of the monster, or between the two fighters.
    pub fn camera(self, orbit: Orbit, aspect: f32) -> Camera {
        let between = self.duel.map_or(Vec3::ZERO, |[monster, hero]| monster.midpoint(hero));
        let far = orbit.distance * 2.0 + self.crowd * 4.0 + 30.0 * self.size.max(2.0);
        orbit.looking_at(between + Vec3::Y * self.height / 2.0, far, aspect)
    }
}
