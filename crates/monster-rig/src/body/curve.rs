//! Evaluates curves through a few authored points, and works out how finely to cut them into straight pieces.

use std::f32::consts::PI;
use std::ops::{Add, Mul, Sub};

use glam::Vec4;
use monster_definition::Shape;

/// What a curve does at its authored points.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Corners {
    /// It bends smoothly through them.
    Rounded,
    /// It runs straight from each to the next.
    Sharp,
}

impl Corners {
    pub fn of(shape: &Shape) -> Self {
        if shape.sharp { Self::Sharp } else { Self::Rounded }
    }
}

/// A value that a curve can interpolate: a number or a vector.
pub trait Point: Copy + Add<Output = Self> + Sub<Output = Self> + Mul<f32, Output = Self> {}
impl<T: Copy + Add<Output = T> + Sub<Output = T> + Mul<f32, Output = T>> Point for T {}

/// The value `t` (0 to 1) along an open curve through `points`, which are evenly spread in `t`.
pub fn open<T: Point>(points: &[T], t: f32, corners: Corners) -> T {
    let last = points.len() - 1;
    if last == 0 {
        return points[0];
    }
    let index = ((t * last as f32) as usize).min(last - 1);
    let from = points[index];
    let to = points[index + 1];
    let before = if index > 0 { points[index - 1] } else { from + (from - to) };
    let after = if index + 1 < last { points[index + 2] } else { to + (to - from) };
    between([before, from, to, after], t * last as f32 - index as f32, corners)
}

/// As [`open`], on a curve that returns to its first point.
pub fn closed<T: Point>(points: &[T], t: f32, corners: Corners) -> T {
    let along = t * points.len() as f32;
    let around = std::array::from_fn(|i| points[(along as usize + points.len() + i - 1) % points.len()]);
    between(around, along.fract(), corners)
}

/// Interpolates from the second point to the third: by Catmull-Rom, or in a straight line if the corners are sharp.
fn between<T: Point>([before, from, to, after]: [T; 4], t: f32, corners: Corners) -> T {
    if corners == Corners::Sharp {
        return from + (to - from) * t;
    }
    let bow = (to - before) * (0.5 * (1.0 - t)) - (after - from) * (0.5 * t);
    from + (to - from) * (t * t * (3.0 - 2.0 * t)) + bow * (t * (1.0 - t))
}

/// The fewest values of `t`, from 0 to 1, whose polyline stays within `tolerance` of a curve that has `spans`
/// authored spans. Those in `keep` are always among them.
pub fn cuts(curve: &dyn Fn(f32) -> Vec4, spans: usize, tolerance: f32, keep: &[f32]) -> Vec<f32> {
    let steps = spans.max(1) * (48 / spans.max(1)).clamp(2, 8);
    let dense: Vec<Vec4> = (0..=steps).map(|i| curve(i as f32 / steps as f32)).collect();
    let mut cuts = [&[0.0, 1.0], keep].concat();
    // Douglas-Peucker: split each stretch at the sample that strays furthest from its chord.
    let mut stretches = vec![(0, steps)];
    while let Some((from, to)) = stretches.pop() {
        let chord = (dense[to] - dense[from]).normalize_or_zero();
        let strays = (from + 1..to).map(|i| (i, (dense[i] - dense[from]).reject_from_normalized(chord).length()));
        if let Some((worst, distance)) = strays.max_by(|(_, a), (_, b)| a.total_cmp(b))
            && distance > tolerance
        {
            cuts.push(worst as f32 / steps as f32);
            stretches.extend([(from, worst), (worst, to)]);
        }
    }
    cuts.sort_by(f32::total_cmp);
    cuts.dedup_by(|a, b| (*a - *b).abs() < 1e-4);
    cuts
}

/// How many sides a polygon needs to stay within `tolerance` of a circle, from 3 to 32.
pub fn sides(radius: f32, tolerance: f32) -> usize {
    (PI * (radius / (2.0 * tolerance)).sqrt()).ceil().clamp(3.0, 32.0) as usize
}
