//! Joins rings of points into triangles. Every hard shape is one such patch.

use glam::Vec3;

use super::curve::Corners;

/// On a sharp shape, faces that meet at more than about 32 degrees keep their own normals.
const CREASE_COSINE: f32 = 0.85;

/// One loop of points around a shape. All of a shape's rings have the same number of points.
pub struct Ring {
    /// Where the ring lies along the shape, from 0 to 1, for fades.
    pub along: f32,
    pub points: Vec<Vec3>,
}

pub struct Patch {
    /// The points of each ring in turn, in root space.
    points: Vec<Vec3>,
    ring_size: usize,
    /// Where each ring lies along the shape, 0 to 1, for fades.
    along: Vec<f32>,
    sharp: bool,
}

/// A vertex of a patch. A point on a crease gives one for each side.
pub struct Corner {
    pub position: Vec3,
    pub normal: Vec3,
    pub along: f32,
}

impl Patch {
    pub fn new(rings: Vec<Ring>, corners: Corners) -> Self {
        Self {
            ring_size: rings[0].points.len(),
            along: rings.iter().map(|ring| ring.along).collect(),
            points: rings.into_iter().flat_map(|ring| ring.points).collect(),
            sharp: corners == Corners::Sharp,
        }
    }

    pub fn center(&self) -> Vec3 {
        self.points.iter().sum::<Vec3>() / self.points.len() as f32
    }

    /// Reverses the rings if the faces look inward, as they do after a mirror or with an outline drawn backwards.
    pub fn facing_out(mut self) -> Self {
        let center = self.center();
        let volume: f32 = self.quads().map(|quad| self.face(quad).dot(self.points[quad[0]] - center)).sum();
        if volume < 0.0 {
            self.points.chunks_mut(self.ring_size).for_each(<[Vec3]>::reverse);
        }
        self
    }

    fn quads(&self) -> impl Iterator<Item = [usize; 4]> {
        let size = self.ring_size;
        (0..self.points.len() - size).map(move |first| {
            let second = first - first % size + (first + 1) % size;
            [first, second, second + size, first + size]
        })
    }

    /// A quad's normal, with a length of twice its area.
    fn face(&self, quad: [usize; 4]) -> Vec3 {
        let [a, b, c, d] = quad.map(|index| self.points[index]);
        (c - a).cross(d - b)
    }

    /// The patch's vertices, and three indices into them for each triangle.
    pub fn triangulate(&self) -> (Vec<Corner>, Vec<u32>) {
        let mut faces_at = vec![Vec::new(); self.points.len()];
        for quad in self.quads() {
            for point in quad {
                faces_at[point].push(self.face(quad));
            }
        }
        let mut corners: Vec<Corner> = Vec::new();
        let mut indices = Vec::new();
        let mut corners_at = vec![Vec::<u32>::new(); self.points.len()];
        for quad in self.quads() {
            let facing = self.face(quad).normalize_or_zero();
            let smooth_with = |face: &&Vec3| !self.sharp || face.normalize_or_zero().dot(facing) > CREASE_COSINE;
            for triangle in [[quad[0], quad[1], quad[2]], [quad[0], quad[2], quad[3]]] {
                let [a, b, c] = triangle.map(|point| self.points[point]);
                // A ring that closes to a point leaves half of each quad with no area.
                if [a - b, b - c, c - a].iter().any(|edge| edge.length_squared() < 1e-13) {
                    continue;
                }
                for point in triangle {
                    let normal = faces_at[point].iter().filter(smooth_with).sum::<Vec3>().normalize_or(Vec3::Y);
                    if let Some(&same) =
                        corners_at[point].iter().find(|&&index| corners[index as usize].normal == normal)
                    {
                        indices.push(same);
                        continue;
                    }
                    let index = corners.len() as u32;
                    corners.push(Corner {
                        position: self.points[point],
                        normal,
                        along: self.along[point / self.ring_size],
                    });
                    corners_at[point].push(index);
                    indices.push(index);
                }
            }
        }
        (corners, indices)
    }
}
