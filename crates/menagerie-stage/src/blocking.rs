//! Keeps figures from walking through, or hiding, one another. It changes only how they are shown.

use glam::{Vec2, Vec3};

/// A figure that hides the one who acts fades by this share.
const FADED: f32 = 0.62;
/// It fades over this many metres, as the line of sight comes into it.
const FADES_OVER: f32 = 0.25;
/// A figure this near to another's path, in metres, always steps to the same side of it.
const IN_LINE: f32 = 0.01;

/// A figure's footprint on the ground.
#[derive(Clone, Copy, Debug)]
pub struct Footprint {
    /// Where it is now.
    pub at: Vec2,
    /// Where it stands when it is not acting.
    pub home: Vec2,
    /// Its radius in metres.
    pub radius: f32,
}

impl Footprint {
    /// Gives how far this figure must step aside to let another pass. Whichever is further from home has the right of way.
    pub fn step_aside_for(self, other: Self) -> Vec2 {
        if other.at.distance(other.home) <= self.at.distance(self.home) {
            return Vec2::ZERO;
        }
        let heading = (other.at - other.home).normalize_or_zero();
        let offset = self.at - other.at;
        let ahead = offset.dot(heading);
        let aside = offset.dot(heading.perp());
        // It steps straight across the other's path, so it never has to change sides as that goes by.
        let needed = ((self.radius + other.radius).powi(2) - ahead * ahead).max(0.0).sqrt();
        let side = if aside < -IN_LINE { -1.0 } else { 1.0 };
        heading.perp() * (needed - aside * side).max(0.0) * side
    }
}

/// Says how far a figure should fade, from 0 to 1, because it stands between the eye and `subject`.
pub fn fade_of(feet: Vec3, radius: f32, height: f32, subject: Vec3, eye: Vec3) -> f32 {
    let sight = subject - eye;
    let along = (feet - eye).with_y(0.0).dot(sight) / sight.with_y(0.0).length_squared().max(1e-4);
    let nearest = eye + sight * along;
    let depth_inside =
        (radius + FADES_OVER - nearest.with_y(0.0).distance(feet.with_y(0.0))).min(feet.y + height - nearest.y);
    if (0.0..1.0).contains(&along) { (depth_inside / FADES_OVER).clamp(0.0, 1.0) * FADED } else { 0.0 }
}
