//! Rings of points joined into triangles. Every hard shape is one such patch.

use glam::Vec3;

/// On a sharp shape, faces that meet at more than about 32 degrees keep their own normals.
const CREASE_COSINE: f32 = 0.85;

pub struct Patch {
    /// Ring after ring, in root space.
    points: Vec<Vec3>,
    ring_size: usize,
    /// Where each ring lies along the shape, 0 to 1, for fades.
    along: Vec<f32>,
    sharp: bool,
}

pub struct Corner {
    pub position: Vec3,
    pub normal: Vec3,
    pub along: f32,
}

impl Patch {
    pub fn new(rings: impl IntoIterator<Item = (f32, Vec<Vec3>)>, sharp: bool) -> Self {
        let (along, rings): (Vec<f32>, Vec<Vec<Vec3>>) = rings.into_iter().unzip();
        Self { ring_size: rings[0].len(), points: rings.concat(), along, sharp }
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

    /// The normal, as long as twice the area.
    fn face(&self, quad: [usize; 4]) -> Vec3 {
        let [a, b, c, d] = quad.map(|index| self.points[index]);
        (c - a).cross(d - b)
    }

    pub fn triangulate(&self) -> (Vec<Corner>, Vec<u32>) {
        let mut faces_at = vec![Vec::new(); self.points.len()];
        for quad in self.quads() {
            quad.iter().for_each(|&point| faces_at[point].push(self.face(quad)));
        }
        let (mut corners, mut indices) = (Vec::<Corner>::new(), Vec::new());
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
                indices.extend(triangle.map(|point| {
                    let normal = faces_at[point].iter().filter(smooth_with).sum::<Vec3>().normalize_or(Vec3::Y);
                    let same = corners_at[point].iter().copied().find(|&it| corners[it as usize].normal == normal);
                    same.unwrap_or_else(|| {
                        let along = self.along[point / self.ring_size];
                        corners.push(Corner { position: self.points[point], normal, along });
                        corners_at[point].push(corners.len() as u32 - 1);
                        corners.len() as u32 - 1
                    })
                }));
            }
        }
        (corners, indices)
    }
}
