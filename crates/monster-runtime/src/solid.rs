//! Defines [`Solid`], a capsule, a box or a ring in the world, and measures the gaps between solids.

use glam::{Vec2, Vec3, Vec3Swizzles};

use crate::placement::turned;

/// How many times `box_gap` halves its interval, which is about the precision of an `f32`.
const BISECTIONS: usize = 22;

/// A volume in the world. A sphere is a capsule whose ends meet.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Solid {
    /// All that lies within a radius of a segment.
    Capsule {
        /// The centre of one end.
        from: Vec3,
        /// The centre of the other.
        to: Vec3,
        /// The radius, in metres.
        radius: f32,
    },
    /// An upright box, which can turn only about +Y.
    Box {
        /// The point midway between its faces.
        center: Vec3,
        /// Its whole width, height and depth in metres, before it is turned.
        size: Vec3,
        /// Its rotation, in radians about +Y.
        yaw: f32,
    },
    /// A level band around an upright axis, with square edges.
    Ring {
        /// The point of its axis that is midway between its bottom and its top.
        center: Vec3,
        /// Metres from the axis to midway between its inner and outer edges.
        radius: f32,
        /// Metres from its inner edge to its outer one.
        width: f32,
        /// Metres from its bottom to its top.
        height: f32,
    },
}

impl Solid {
    /// The solid's centre. For a capsule, that is the point midway between its ends.
    pub fn center(&self) -> Vec3 {
        match *self {
            Self::Capsule { from, to, .. } => from.midpoint(to),
            Self::Box { center, .. } | Self::Ring { center, .. } => center,
        }
    }

    /// The distance from its centre, or from the middle of a ring's band, to its nearest side.
    pub fn girth(&self) -> f32 {
        match *self {
            Self::Capsule { radius, .. } => radius,
            Self::Box { size, .. } => size.min_element() / 2.0,
            Self::Ring { width, height, .. } => width.min(height) / 2.0,
        }
    }

    /// The two ends of its longest axis. For a capsule, those are the centres of its round ends.
    pub fn spine(&self) -> [Vec3; 2] {
        match *self {
            Self::Capsule { from, to, .. } => [from, to],
            Self::Box { center, size, yaw } => {
                let half = Vec3::AXES[size.max_position()] * size.max_element() / 2.0;
                [-half, half].map(|end| center + turned(end, yaw))
            }
            Self::Ring { center, radius, .. } => [center - Vec3::X * radius, center + Vec3::X * radius],
        }
    }

    /// Whether a point is inside the solid or on its surface.
    pub fn contains(&self, point: Vec3) -> bool {
        match *self {
            Self::Capsule { from, to, radius } => {
                point.distance_squared(on_segment(from, to, point)) <= radius * radius
            }
            Self::Box { center, size, yaw } => turned(point - center, -yaw).abs().cmple(size / 2.0).all(),
            Self::Ring { center, radius, width, height } => {
                (point.xz().distance(center.xz()) - radius).abs() <= width / 2.0
                    && (point.y - center.y).abs() <= height / 2.0
            }
        }
    }

    /// Its nearest point to `point`, which is that point if it is inside.
    pub fn nearest(&self, point: Vec3) -> Vec3 {
        match *self {
            Self::Capsule { from, to, radius } => {
                let core = on_segment(from, to, point);
                core + (point - core).clamp_length_max(radius)
            }
            Self::Box { center, size, yaw } => {
                center + turned(turned(point - center, -yaw).clamp(-size / 2.0, size / 2.0), yaw)
            }
            Self::Ring { center, radius, width, height } => {
                let offset = point - center;
                let outward = offset.with_y(0.0).normalize_or(Vec3::Z);
                let from_axis = offset.xz().length().clamp(radius - width / 2.0, radius + width / 2.0);
                center + outward * from_axis + Vec3::Y * offset.y.clamp(-height / 2.0, height / 2.0)
            }
        }
    }

    /// Its furthest point in a direction of length 1.
    pub fn furthest(&self, direction: Vec3) -> Vec3 {
        match *self {
            Self::Capsule { from, to, radius } => {
                let end = if from.dot(direction) > to.dot(direction) { from } else { to };
                end + direction * radius
            }
            Self::Box { center, size, yaw } => center + turned(turned(direction, -yaw).signum() * size / 2.0, yaw),
            Self::Ring { center, radius, width, height } => {
                let outward = direction.with_y(0.0).normalize_or(Vec3::Z);
                center + outward * (radius + width / 2.0) + Vec3::Y * direction.y.signum() * height / 2.0
            }
        }
    }

    /// Metres of air between two volumes; 0 if they touch. For two boxes, or a ring and what is not upright, it
    /// may be less than the truth, never more.
    pub fn gap(&self, other: &Self) -> f32 {
        let gap = match (*self, *other) {
            (Self::Ring { center, radius, width, height }, solid)
            | (solid, Self::Ring { center, radius, width, height }) => {
                let Extent { from_axis, heights, rounding } = solid.extent_around(center.xz());
                let across = apart(from_axis, [radius - width / 2.0, radius + width / 2.0]);
                let up = apart(heights, [center.y - height / 2.0, center.y + height / 2.0]);
                Vec2::new(across, up).length() - rounding
            }
            (Self::Capsule { from, to, radius }, Self::Capsule { from: start, to: end, radius: other_radius }) => {
                segment_gap([from, to], [start, end]) - radius - other_radius
            }
            (Self::Capsule { from, to, radius }, Self::Box { center, size, yaw })
            | (Self::Box { center, size, yaw }, Self::Capsule { from, to, radius }) => {
                box_gap([from, to].map(|end| turned(end - center, -yaw)), size / 2.0) - radius
            }
            (Self::Box { yaw: first, .. }, Self::Box { yaw: second, .. }) => {
                // Boxes turn about y alone, so these five axes separate any two that are apart.
                let axes = [first, second].into_iter().flat_map(|yaw| [turned(Vec3::X, yaw), turned(Vec3::Z, yaw)]);
                let clear = |axis: Vec3| (other.furthest(-axis) - self.furthest(axis)).dot(axis);
                axes.chain([Vec3::Y]).map(|axis| clear(axis).max(clear(-axis))).fold(0.0, f32::max)
            }
        };
        gap.max(0.0)
    }

    /// The furthest that the solid reaches from a point, in metres over the ground.
    pub(crate) fn reach_from(&self, point: Vec2) -> f32 {
        match *self {
            Self::Capsule { from, to, radius } => from.xz().distance(point).max(to.xz().distance(point)) + radius,
            Self::Box { center, size, .. } => center.xz().distance(point) + size.xz().length() / 2.0,
            Self::Ring { center, radius, width, .. } => center.xz().distance(point) + radius + width / 2.0,
        }
    }

    /// Measures the solid around the upright axis through a point of the ground.
    fn extent_around(&self, axis: Vec2) -> Extent {
        let on_axis = Vec3::new(axis.x, self.center().y, axis.y);
        let heights = [Vec3::NEG_Y, Vec3::Y].map(|way| self.furthest(way).y);
        match *self {
            Self::Capsule { from, to, radius } => {
                let [level_from, level_to] = [from, to].map(|end| end.with_y(on_axis.y));
                let nearest = on_segment(level_from, level_to, on_axis).distance(on_axis);
                let furthest = level_from.distance(on_axis).max(level_to.distance(on_axis));
                Extent {
                    from_axis: [nearest, furthest],
                    heights: [from.y.min(to.y), from.y.max(to.y)],
                    rounding: radius,
                }
            }
            Self::Box { center, size, yaw } => {
                let far_corner = turned(on_axis - center, -yaw).abs() + size / 2.0;
                let from_axis = [self.nearest(on_axis).distance(on_axis), far_corner.xz().length()];
                Extent { from_axis, heights, rounding: 0.0 }
            }
            Self::Ring { .. } => {
                let from_axis = [self.nearest(on_axis).distance(on_axis), self.reach_from(axis)];
                Extent { from_axis, heights, rounding: 0.0 }
            }
        }
    }
}

/// Where a solid's core lies around an upright axis. Each pair is the least and the most, in metres.
struct Extent {
    from_axis: [f32; 2],
    heights: [f32; 2],
    /// How far the solid stands out from its core on every side.
    rounding: f32,
}

/// The distance between two intervals, or 0 if they overlap.
fn apart([low, high]: [f32; 2], [other_low, other_high]: [f32; 2]) -> f32 {
    (low - other_high).max(other_low - high).max(0.0)
}

/// The point of a segment that is nearest to `point`.
fn on_segment(from: Vec3, to: Vec3, point: Vec3) -> Vec3 {
    let axis = to - from;
    from + axis * ((point - from).dot(axis) / axis.length_squared().max(f32::MIN_POSITIVE)).clamp(0.0, 1.0)
}

/// The least distance between two segments.
pub fn segment_gap([a, b]: [Vec3; 2], [c, d]: [Vec3; 2]) -> f32 {
    // It lies where the two lines pass closest, if that is within both segments, and otherwise at an end.
    let ends =
        [(a, c, d), (b, c, d), (c, a, b), (d, a, b)].map(|(end, from, to)| end.distance(on_segment(from, to, end)));
    let normal = (b - a).cross(d - c);
    let along = (c - a).cross(d - c).dot(normal) / normal.length_squared().max(f32::MIN_POSITIVE);
    let closest = a + (b - a) * along.clamp(0.0, 1.0);
    ends.into_iter().fold(closest.distance(on_segment(c, d, closest)), f32::min)
}

/// The distance from a segment to a box centred on the origin. It is convex along the segment, so bisection finds it.
fn box_gap([from, to]: [Vec3; 2], half: Vec3) -> f32 {
    let outside = |share: f32| {
        let point = from + (to - from) * share;
        point - point.clamp(-half, half)
    };
    if from == to {
        return outside(1.0).length();
    }
    let mut low = 0.0;
    let mut high = 1.0;
    for _ in 0..BISECTIONS {
        let middle = (low + high) / 2.0;
        if outside(middle).dot(to - from) > 0.0 { high = middle } else { low = middle }
    }
    outside(high).length()
}
