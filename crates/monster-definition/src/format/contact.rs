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
        /// A sphere or a sweep needs `radius`, a capsule `radius` and `axis`, and a box `size`.
        pub shape: ContactShape,
        /// The radius of a sphere, capsule or sweep, in metres.
        pub radius: Option<f32>,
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
    }
}

impl Contact {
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
