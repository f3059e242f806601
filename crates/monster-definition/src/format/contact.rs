//! Defines an attack's contact: the volume with which it hurts.

use glam::Vec3;

use super::Xyz;
use crate::SocketId;

record! {
    /// The volume that hurts. Its points are metres from the monster's origin: left, up and forward. The picture
    /// follows it, never the reverse.
    pub struct Contact {
        /// The ID of the socket, such as a claw's tip, that the rig steers into the volume.
        pub socket: SocketId,
        /// A sphere or a sweep needs `radius`, a capsule `radius` and `axis`, a box `size`, and a ring `radius`,
        /// `end_radius`, `width` and `height`.
        pub shape: ContactShape,
        /// The radius of a sphere, capsule or sweep, in metres. For a ring, it is the radius as the active window
        /// opens.
        pub radius: Option<f32>,
        /// A ring's radius as the active window closes, in metres. It spreads at an even speed.
        pub end_radius: Option<f32>,
        /// The metres from a ring's inner edge to its outer one.
        pub width: Option<f32>,
        /// The metres from a ring's bottom to its top. If its top is at most 1 m up, it can be jumped.
        pub height: Option<f32>,
        /// A box's whole width, height and depth, in metres.
        pub size: Option<Xyz>,
        /// For a capsule, the metres along x, y and z from the centre of one end to the centre of the other.
        pub axis: Option<Xyz>,
        /// The centre of a volume that stays put, in place of a `path`. For a sweep, the pivot.
        pub at: Option<Xyz>,
        /// Points that the volume passes at even times through the active window, joined by straight lines.
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        pub path: Vec<Xyz>,
        /// If true, the volume flies along its `path` by itself, from where the monster stood, and ends at a wall.
        /// Default false.
        #[serde(default)]
        pub projectile: bool,
        /// How many projectiles fly at once, from 1 to 16. A target is hit only by the first that touches it. Default 1.
        pub count: Option<u32>,
        /// The degrees between the leftmost projectile and the rightmost, from 0 to 360. Each flies along `path`,
        /// turned about its first point. Default: 20 between neighbours.
        pub fan: Option<f32>,
    }
}

words! {
    /// The form of the volume that hurts, which decides the keys that size it.
    ContactShape {
        /// A ball, sized by `radius`.
        Sphere = "sphere",
        /// A rod with round ends, sized by `radius` and `axis`.
        Capsule = "capsule",
        /// A box, sized by `size`. It stays upright, and turns with the monster.
        Box = "box",
        /// A capsule from the pivot `at` to a point that moves along `path`: an arm or a blade.
        Sweep = "sweep",
        /// A level band that spreads from `at`, from where the monster stood, so that a far target is hit later.
        Ring = "ring",
    }
}

/// The degrees between neighbouring projectiles, for a contact that states no `fan`.
const USUAL_GAP_DEGREES: f32 = 20.0;

impl Contact {
    /// Whether its shape is a ring.
    pub fn is_ring(&self) -> bool {
        self.shape == ContactShape::Ring
    }

    /// Whether it leaves the monster, as a projectile or a ring does, and goes on from where that stood.
    pub fn is_let_go(&self) -> bool {
        self.projectile || self.is_ring()
    }

    /// How many volumes it is made of: a projectile's `count`, and otherwise 1.
    pub fn shots(&self) -> u32 {
        if self.projectile { self.count.unwrap_or(1) } else { 1 }
    }

    /// The radians about +Y by which one of its [`shots`](Self::shots) is turned from the written path.
    pub fn shot_yaw(&self, shot: u32) -> f32 {
        let gaps = (self.shots() - 1) as f32;
        if gaps == 0.0 {
            return 0.0;
        }
        let fan = self.fan.unwrap_or(USUAL_GAP_DEGREES * gaps);
        (shot as f32 / gaps - 0.5) * fan.to_radians()
    }

    /// A ring's radius when the active window is `progress` (0 to 1) through. It is `None` for any other shape.
    pub fn ring_radius(&self, progress: f32) -> Option<f32> {
        let (from, to) = self.radius.zip(self.end_radius).filter(|_| self.is_ring())?;
        Some(from + (to - from) * progress.clamp(0.0, 1.0))
    }

    /// The volume's centre, or a sweep's moving end, when the active window is `progress` (0 to 1) through.
    pub fn point_at(&self, progress: f32) -> Vec3 {
        let Some(last) = self.path.len().checked_sub(1) else { return self.at.unwrap_or_default().into() };
        let along = progress.clamp(0.0, 1.0) * last as f32;
        let index = (along as usize).min(last.saturating_sub(1));
        let from = Vec3::from(self.path[index]);
        let to = Vec3::from(self.path[(index + 1).min(last)]);
        from + (to - from) * (along - index as f32)
    }

    /// How far from [`point_at`](Self::point_at) a point can be, in any direction, and still be inside.
    pub fn inner_radius(&self) -> f32 {
        match self.shape {
            ContactShape::Box => Vec3::from(self.size.unwrap_or_default()).min_element() / 2.0,
            _ => self.radius.unwrap_or_default(),
        }
    }
}
