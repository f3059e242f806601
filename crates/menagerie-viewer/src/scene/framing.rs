//! Fits the viewer's preset cameras to a monster, a pair, a crowd, a bout or a horde.

use std::f32::consts::TAU;

use glam::{Quat, Vec2, Vec3};
use menagerie_shell::link::{CameraChoice, Preset};
use menagerie_stage::Orbit;
use monster_definition::contract::encounter;
use monster_render::Camera;

use super::extent::Extent;

/// A horde's picture holds this many metres of ground on each side of the waiting hero.
const ROOM_FOR_HERO: f32 = 1.5;
/// Of two monsters side by side, neither is given room for more than this many times its size.
const MOST_ROOM_IN_A_PAIR: f32 = 1.5;

/// What the cameras have to fit, in metres.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Framing {
    pub height: f32,
    /// The body's largest measure.
    pub size: f32,
    pub extent: Extent,
    /// True if a second monster stands to the left, as the camera sees it. `extent` then holds either one.
    pub is_pair: bool,
    /// The radius that holds the crowd. It is 0 if there is none.
    pub crowd: f32,
    /// How far the monster is turned, in degrees.
    pub facing: f32,
    /// Where the monster and the hero stand, if they are in the ring.
    pub duel: Option<[Vec3; 2]>,
    pub field: Option<Field>,
}

/// The ground that a horde fights on, in metres.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Field {
    pub half_size: Vec2,
    pub hero: Vec3,
    /// True once the player has moved the hero. From then on the camera follows.
    pub has_hero_set_out: bool,
}

impl Framing {
    /// Gives where a chosen camera stands.
    pub fn orbit(self, camera: CameraChoice, aspect: f32) -> Orbit {
        let preset = match camera {
            CameraChoice::Orbit(orbit) => return orbit,
            CameraChoice::Preset(preset) => preset,
        };
        // The angles are in degrees. The margin is the size of the view over that of what it holds.
        let (yaw, pitch, margin) = match preset {
            Preset::Encounter => (Orbit::ENCOUNTER.yaw, Orbit::ENCOUNTER.pitch, 1.0),
            Preset::Close => (-32.0, 10.0, 1.14),
            Preset::Front => (0.0, 4.0, 1.3),
            Preset::Side => (-90.0, 4.0, 1.3),
            Preset::Top => (0.0, 90.0, 1.4),
        };
        let orbit = Orbit { yaw, pitch, distance: encounter::distance(self.height), pan: Vec3::ZERO };
        if let Some(field) = self.field {
            self.fit_field(orbit, preset, field, aspect)
        } else if let Some([monster, hero]) = self.duel {
            self.fit_duel(orbit, preset, hero - monster, aspect)
        } else if self.crowd > 0.0 {
            self.fit_crowd(orbit, aspect)
        } else if self.is_pair {
            self.fit_pair(orbit, preset, aspect)
        } else if preset == Preset::Encounter {
            orbit
        } else {
            self.fit_extent(orbit, aspect, margin)
        }
    }

    /// Holds both armies, or else follows the hero. Close looks at the middle of the battle until the hero sets out.
    fn fit_field(self, mut orbit: Orbit, preset: Preset, field: Field, aspect: f32) -> Orbit {
        if matches!(preset, Preset::Encounter | Preset::Close) {
            orbit = Orbit { yaw: -68.0, pitch: 30.0, ..orbit };
            if field.has_hero_set_out || preset == Preset::Close {
                let distance = (self.size * 2.0 + 6.0) * if preset == Preset::Close { 1.2 } else { 2.0 };
                return Orbit { distance, pan: if field.has_hero_set_out { field.hero } else { Vec3::ZERO }, ..orbit };
            }
        }
        let Vec2 { x, y: z } = field.half_size + self.size / 2.0;
        let edges = [Vec3::new(x, 0.0, z * 0.6), Vec3::new(x, 0.0, -z * 0.6), Vec3::Z * z];
        let points = edges.into_iter().flat_map(|edge| [edge, -edge]);
        let around_hero = [Vec3::X, Vec3::NEG_X, Vec3::Z, Vec3::NEG_Z].map(|side| field.hero + side * ROOM_FOR_HERO);
        let points = points.chain(around_hero.map(|point| point - Vec3::Y * self.height / 2.0));
        Orbit { distance: orbit.distance_to_fit(points, aspect, 1.02), ..orbit }
    }

    /// Holds both fighters, with room around each. `apart` leads from the monster to the hero.
    fn fit_duel(self, mut orbit: Orbit, preset: Preset, apart: Vec3, aspect: f32) -> Orbit {
        if preset == Preset::Encounter {
            // It looks from higher up, so that distances over the floor can be judged.
            orbit = Orbit { yaw: -58.0, pitch: 31.0, ..orbit };
        }
        let closeness = if preset == Preset::Close { 0.65 } else { 1.0 };
        let room = (self.size / 2.0 + 1.15).max(2.1) * closeness;
        let around =
            |fighter: Vec3| Vec3::AXES.into_iter().flat_map(move |axis| [fighter + axis * room, fighter - axis * room]);
        let points = around(apart / 2.0).chain(around(-apart / 2.0));
        Orbit { distance: orbit.distance_to_fit(points, aspect, 1.05), ..orbit }
    }

    /// Gives where the second of a pair stands: just clear of all that the first does, from wherever the camera looks.
    pub fn place_of_second(self, orbit: Orbit) -> Vec3 {
        if !self.is_pair {
            return Vec3::ZERO;
        }
        let right = Quat::from_rotation_y(orbit.yaw.to_radians()) * Vec3::X;
        let across = self.room_in_a_pair().map(|point| point.dot(right));
        let (left_edge, right_edge) = across.fold((0.0, 0.0), |(min, max), x| (x.min(min), x.max(max)));
        -right * (right_edge - left_edge + self.size * 0.1)
    }

    fn room_in_a_pair(self) -> impl Iterator<Item = Vec3> + Clone {
        let facing = Quat::from_rotation_y(self.facing.to_radians());
        self.extent
            .points
            .into_iter()
            .map(move |point| facing * point.clamp_length_max(self.size * MOST_ROOM_IN_A_PAIR))
    }

    fn fit_pair(self, orbit: Orbit, preset: Preset, aspect: f32) -> Orbit {
        let half_apart = self.place_of_second(orbit) / 2.0;
        let middle = Vec3::Y * self.height / 2.0;
        let points = self.room_in_a_pair().flat_map(|point| [point - middle + half_apart, point - middle - half_apart]);
        let nearest = if preset == Preset::Encounter { orbit.distance } else { self.size };
        Orbit { distance: orbit.distance_to_fit(points, aspect, 1.08).max(nearest).min(Orbit::FURTHEST), ..orbit }
    }

    /// Backs away until a drum around the crowd is in view. The drum has 16 points on the ground, and one over each.
    fn fit_crowd(self, orbit: Orbit, aspect: f32) -> Orbit {
        let middle = Vec3::Y * self.height / 2.0;
        let drum = (0..32).map(|index| {
            let on_ground = Vec2::from_angle((index / 2) as f32 * TAU / 16.0) * self.crowd;
            Vec3::new(on_ground.x, (index % 2) as f32 * 1.5 * self.height, on_ground.y) - middle
        });
        Orbit { distance: orbit.distance.max(orbit.distance_to_fit(drum, aspect, 1.03)), ..orbit }
    }

    /// Fits all that the monster does in what is playing, so that the camera holds still while it plays.
    fn fit_extent(self, orbit: Orbit, aspect: f32, margin: f32) -> Orbit {
        let middle = Vec3::Y * self.height / 2.0;
        let points = self.extent.points.map(|point| Quat::from_rotation_y(self.facing.to_radians()) * point - middle);
        let seen = points.map(|point| orbit.rotation().inverse() * point);
        let (min, max) = seen.iter().fold((seen[0], seen[0]), |(min, max), &point| (min.min(point), max.max(point)));
        let pan = orbit.rotation() * min.midpoint(max);
        let distance = orbit.distance_to_fit(points.iter().map(|&point| point - pan), aspect, margin);
        Orbit { distance: distance.clamp(self.size, Orbit::FURTHEST), pan, ..orbit }
    }

    /// Gives the camera that looks at the middle of the monster, or between the two fighters or the two of a pair.
    pub fn camera(self, orbit: Orbit, aspect: f32) -> Camera {
        let between = self.duel.map_or(self.place_of_second(orbit) / 2.0, |[monster, hero]| monster.midpoint(hero));
        let around = self.field.map_or(self.crowd, |field| field.half_size.length() + 10.0);
        let far = orbit.distance * 2.0 + around * 4.0 + 30.0 * self.size.max(2.0);
        orbit.looking_at(between + Vec3::Y * self.height / 2.0, far, aspect)
    }
}
