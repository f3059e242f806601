//! Where the members of a crowd stand, and how far apart in time they are.

use glam::{Vec2, Vec3};

/// 1 over the golden ratio. Its multiples never bunch, whatever the count.
const GOLDEN: f64 = 0.618_033_988_749_895;

#[derive(Clone, Copy, Debug)]
pub struct Member {
    pub position: Vec3,
    /// The share of a loop by which it is ahead of the first.
    pub lead: f64,
}

/// A sunflower spiral, with the first at the origin and neighbours about `spacing` apart.
pub fn members(count: u32, spacing: f32) -> Vec<Member> {
    let member = |index: u32| {
        let lead = (f64::from(index) * GOLDEN).fract();
        let on_ground = Vec2::from_angle((lead * std::f64::consts::TAU) as f32) * radius(index, spacing);
        // Time runs on another irrational, or neighbours along one arm of the spiral would move in step.
        Member { position: Vec3::new(on_ground.x, 0.0, on_ground.y), lead: (f64::from(index) * 2f64.sqrt()).fract() }
    };
    (0..count).map(member).collect()
}

/// How far from the origin the member with this index stands.
pub fn radius(index: u32, spacing: f32) -> f32 {
    if index == 0 { 0.0 } else { spacing * 0.6 * (index as f32 + 1.5).sqrt() }
}
