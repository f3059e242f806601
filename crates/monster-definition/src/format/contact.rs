//! The volume with which an attack hurts.

use glam::Vec3;

use super::Xyz;
use crate::SocketId;

record! {
    /// The volume that hurts, in root space. The picture follows it, never the reverse.
    pub struct Contact {
        /// The socket that the rig steers into the volume.
        pub socket: SocketId,
        /// A sphere or a sweep needs `radius`, a capsule `radius` and `axis`, and a box `size`.
        pub shape: ContactShape,
        /// For a sphere, capsule or sweep.
        pub radius: Option<f32>,
        /// A box's width, height and depth.
        pub size: Option<Xyz>,
        /// From the centre of one of a capsule's ends to the other.
        pub axis: Option<Xyz>,
        /// The centre of a volume that stays put. For a sweep, the pivot.
        pub at: Option<Xyz>,
        /// Points passed at even times through the active window, joined by straight lines.
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        pub path: Vec<Xyz>,
        /// The volume leaves the socket behind at the start of its path.
        #[serde(default)]
        pub projectile: bool,
    }
}

words! {
    /// The form of the volume that hurts, which decides the keys that size it.
    ContactShape {
        /// Sized by `radius`.
        Sphere = "sphere",
        /// A rod with round ends, sized by `radius` and `axis`.
        Capsule = "capsule",
        /// Sized by `size`. It stays upright, and turns with the monster.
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
        let (from, to) = (Vec3::from(self.path[index]), Vec3::from(self.path[(index + 1).min(last)]));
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
