//! Weighs a model's vertices by the area of surface that each stands for, so that a finely modelled face or hand counts
//! for no more than its size.

use glam::{Affine3A, Vec2, Vec3};
use monster_rig::{Binding, JointIndex, Model, MorphRun, Surface, Vertex};

/// The body's motion is followed at about this many points.
const SAMPLES: usize = 240;

pub struct Skin {
    /// Each vertex's share of the surface that is shown. The shares add up to 1, or to 0 if nothing is shown.
    pub shares: Vec<f32>,
    /// The indices of vertices that are spread evenly over that surface.
    samples: Vec<usize>,
}

/// The box around some points.
#[derive(Clone, Copy, Debug)]
pub struct Bounds {
    pub min: Vec3,
    pub max: Vec3,
}

impl Bounds {
    pub fn of(points: &[Vec3]) -> Self {
        let min = points.iter().copied().fold(Vec3::INFINITY, Vec3::min);
        let max = points.iter().copied().fold(Vec3::NEG_INFINITY, Vec3::max);
        Self { min, max }
    }

    pub fn size(self) -> Vec3 {
        self.max - self.min
    }

    /// Returns where it starts along one of the axes, taken either way.
    pub fn lowest_along(self, axis: Vec3) -> f32 {
        self.min.dot(axis).min(self.max.dot(axis))
    }

    pub fn holds(self, point: Vec3) -> bool {
        point.clamp(self.min, self.max) == point
    }

    pub fn center(self) -> Vec3 {
        self.min.midpoint(self.max)
    }
}

/// Returns the mean of some points, or the origin if there is none.
pub fn mean(points: impl IntoIterator<Item = Vec3>) -> Vec3 {
    let mut sum = Vec3::ZERO;
    let mut count = 0.0;
    for point in points {
        sum += point;
        count += 1.0;
    }
    if count > 0.0 { sum / count } else { Vec3::ZERO }
}

/// Returns the mean distance between the same points in two poses.
pub fn mean_shift(from: &[Vec3], to: &[Vec3]) -> f32 {
    from.iter().zip(to).map(|(from, to)| from.distance(*to)).sum::<f32>() / from.len().max(1) as f32
}

impl Skin {
    /// `hidden` has the nodes whose meshes are not drawn.
    pub fn new(model: &Model, hidden: &[usize]) -> Self {
        let points = model.points(&model.worlds(None));
        let mut shares = vec![0.0; points.len()];
        let (triangles, _) = model.mesh.indices.as_chunks::<3>();
        for corners in triangles {
            let [a, b, c] = corners.map(|corner| points[corner as usize].as_dvec3());
            let area = (b - a).cross(c - a).length();
            for &corner in corners {
                shares[corner as usize] += if area.is_finite() { area } else { 0.0 };
            }
        }
        for part in model.parts.iter().filter(|part| model.lineage(part.node).any(|node| hidden.contains(&node))) {
            shares[part.vertices.start as usize..part.vertices.end as usize].fill(0.0);
        }
        let total = shares.iter().sum::<f64>().max(f64::MIN_POSITIVE);
        let mut samples = Vec::new();
        let mut unsampled = 0.5;
        for (vertex, area) in shares.iter().enumerate() {
            unsampled += area / total * SAMPLES as f64;
            while unsampled >= 1.0 {
                samples.push(vertex);
                unsampled -= 1.0;
            }
        }
        Self { shares: shares.into_iter().map(|area| (area / total) as f32).collect(), samples }
    }

    /// Returns the evenly spread points, for nodes that stand at `worlds`.
    pub fn sample(&self, model: &Model, worlds: &[Affine3A]) -> Vec<Vec3> {
        model.points_of(self.sampled(model), worlds)
    }

    pub fn sampled<'a>(&'a self, model: &'a Model) -> impl Iterator<Item = &'a Vertex> {
        self.samples.iter().map(|&vertex| &model.mesh.vertices[vertex])
    }

    /// Returns every vertex that is shown, for nodes that stand at `worlds`.
    pub fn shown(&self, model: &Model, worlds: &[Affine3A]) -> Vec<Vec3> {
        let weighed = model.mesh.vertices.iter().zip(&self.shares);
        model.points_of(weighed.filter(|&(_, &share)| share > 0.0).map(|(vertex, _)| vertex), worlds)
    }
}

/// Gives a file that has only a skeleton a thin triangle along each bone, so that it can be measured as a body is.
/// `is_bone` leaves out nodes that are no part of the body.
pub fn add_sticks(model: &mut Model, is_bone: impl Fn(usize) -> bool) {
    let worlds = model.worlds(None);
    model.bindings = (0..worlds.len())
        .map(|node| Binding { joint: JointIndex(node), inverse_bind: worlds[node].inverse() })
        .collect();
    let position = |node: usize| Vec3::from(worlds[node].translation);
    let bones: Vec<usize> =
        (0..worlds.len()).filter(|&node| is_bone(node) && model.bindings[node].inverse_bind.is_finite()).collect();
    let thickness =
        Bounds::of(&bones.iter().map(|&node| position(node)).collect::<Vec<_>>()).size().max_element() / 100.0;
    for &node in &bones {
        let parent = model.nodes[node].parent.filter(|parent| bones.contains(parent));
        let mut ends: Vec<Vec3> = bones
            .iter()
            .filter(|&&child| model.nodes[child].parent == Some(node))
            .map(|&child| position(child))
            .collect();
        // A bone with no child goes on as it came, for half as far again.
        if ends.is_empty() {
            ends.extend(parent.map(|parent| position(node).lerp(position(parent), -0.5)));
        }
        for end in ends {
            let across = (end - position(node)).normalize_or(Vec3::Y).any_orthonormal_vector() * thickness;
            let corners = [position(node) - across, position(node) + across, end].map(|position| Vertex {
                position,
                normal: Vec3::Y,
                uv: Vec2::ZERO,
                glow_uv: Vec2::ZERO,
                surface: Surface::CLAY,
                openness: 1.0,
                bindings: [node as u16; 4],
                weights: [1.0, 0.0, 0.0, 0.0],
                morphs: MorphRun::default(),
            });
            model.mesh.append(&corners, &[0, 1, 2], None);
        }
    }
}
