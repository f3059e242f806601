//! Stands in for a body with points spread evenly over its surface, so that a pose can be measured quickly and the
//! fineness of the mesh makes no difference.

use glam::{Affine3A, Vec2, Vec3};
use monster_definition::Lod;
use monster_rig::{MonsterRig, Pose, Vertex};

/// Stepping by these two shares fills a square evenly, however many steps are taken.
const EVEN_STEP: Vec2 = Vec2::new(0.754_877_7, 0.569_840_3);

pub struct Bulk {
    /// Each stands for the same area of the surface. A monster with no body has none.
    pub samples: Vec<Vertex>,
}

impl Bulk {
    /// Spreads about `count` points over the mid mesh.
    pub fn new(rig: &MonsterRig, count: usize) -> Self {
        let mesh = rig.mesh(Lod::Mid);
        let skin: Vec<Affine3A> = rig.skin(&Pose::at_rest(rig)).collect();
        let at_rest: Vec<Vec3> = mesh.vertices.iter().map(|vertex| vertex.skinned(&skin)).collect();
        let (triangles, _) = mesh.indices.as_chunks::<3>();
        let area_of = |corners: &[u32; 3]| {
            let [a, b, c] = corners.map(|corner| at_rest[corner as usize]);
            f64::from((b - a).cross(c - a).length())
        };
        let area_each = triangles.iter().map(area_of).sum::<f64>() / count as f64;
        let mut samples = Vec::new();
        let mut unspent_area = 0.0;
        for corners in triangles.iter().filter(|_| area_each > 0.0) {
            unspent_area += area_of(corners);
            while unspent_area >= area_each {
                unspent_area -= area_each;
                let place = (EVEN_STEP * samples.len() as f32).fract();
                samples.push(point_on(corners.map(|corner| mesh.vertices[corner as usize]), place));
            }
        }
        Self { samples }
    }

    /// Returns the points in a pose, in metres from where the monster stands.
    pub fn points(&self, rig: &MonsterRig, pose: &Pose) -> Vec<Vec3> {
        let skin: Vec<Affine3A> = rig.skin(pose).collect();
        self.samples.iter().map(|sample| rig.point(sample, &skin)).collect()
    }
}

/// Maps a place in the unit square onto a triangle. The point follows the joints of its nearest corner.
fn point_on(corners: [Vertex; 3], place: Vec2) -> Vertex {
    let folded = if place.element_sum() > 1.0 { 1.0 - place } else { place };
    let weights = folded.extend(1.0 - folded.element_sum());
    let position = corners.iter().zip(weights.to_array()).map(|(corner, weight)| corner.position * weight).sum();
    Vertex { position, ..corners[weights.max_position()] }
}

/// Returns the mean of some points, or the origin if there is none.
pub fn middle_of(points: &[Vec3]) -> Vec3 {
    points.iter().sum::<Vec3>() / points.len().max(1) as f32
}

/// Returns the mean distance between the same points in two poses.
pub fn mean_shift(from: &[Vec3], to: &[Vec3]) -> f32 {
    from.iter().zip(to).map(|(from, to)| from.distance(*to)).sum::<f32>() / from.len().max(1) as f32
}

/// Returns the mean distance of some points from their middle.
pub fn spread(points: &[Vec3]) -> f32 {
    let middle = middle_of(points);
    points.iter().map(|point| point.distance(middle)).sum::<f32>() / points.len().max(1) as f32
}
