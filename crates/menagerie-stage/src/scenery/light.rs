//! The lighting that all scenery starts from, and the glow of a flame.

use glam::Vec3;
use monster_render::{Fog, Glow, Lighting};

/// The linear colour of firelight.
pub const FIRE: Vec3 = Vec3::new(1.0, 0.36, 0.09);

/// Gives a warm key light and a cold rim light, with fog around the origin. `scale` multiplies the fog's distances.
pub fn base_lighting(scale: f32) -> Lighting {
    Lighting {
        key_direction: Vec3::new(-0.12, 0.8, 0.66),
        key_color: Vec3::new(1.6, 1.3, 0.98),
        rim_direction: Vec3::new(-0.35, 0.35, -0.9),
        rim_color: Vec3::new(0.55, 0.95, 2.0),
        sky_color: Vec3::new(0.24, 0.29, 0.46),
        ground_color: Vec3::new(0.14, 0.1, 0.11),
        fog: Fog { center: Vec3::ZERO, start: 2.0 * scale, end: 8.2 * scale },
        background: [14, 15, 23],
        ..Lighting::default()
    }
}

/// Gives a flame's wide, faint halo and its small, bright core.
pub fn flame_glows(center: Vec3, scale: f32) -> [Glow; 2] {
    let halo = Glow { center, radius: 0.75 * scale, color: FIRE * 0.1 };
    let core = Glow { center, radius: 0.25 * scale, color: FIRE * 0.5 };
    [halo, core]
}
