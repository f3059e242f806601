//! Tells which way a gait that is played in place would carry the body.

use glam::Vec3;

/// A foot bears weight while it is in this lowest share of its rise and fall.
const STANCE: f32 = 0.25;
/// Feet that go under this share of the body's size in their stance say little, however regularly they do it.
const LEAST_STEP: f32 = 0.01;

/// Returns the way opposite to that in which feet slide while they are down. Its length is 1 for a clear gait, and 0 for
/// none.
///
/// Each of `frames` has the body's points at one even step of a loop, with +Y up. `feet` are indices into those, and
/// `size` is the body's greatest measure.
pub fn stepping(frames: &[Vec<Vec3>], feet: &[usize], size: f32) -> Vec3 {
    let mut slid = Vec3::ZERO;
    let mut most = LEAST_STEP * size * feet.len() as f32 + f32::MIN_POSITIVE;
    for &foot in feet {
        let heights = || frames.iter().map(|points| points[foot].y);
        let lowest = heights().fold(f32::MAX, f32::min);
        let stance = (heights().fold(lowest, f32::max) - lowest) * STANCE + f32::MIN_POSITIVE;
        for [from, to] in frames.array_windows() {
            let weight = (1.0 - (from[foot].y.midpoint(to[foot].y) - lowest) / stance).max(0.0);
            let moved = (to[foot] - from[foot]).with_y(0.0) * weight;
            slid += moved;
            most += moved.length();
        }
    }
    -slid / most
}
