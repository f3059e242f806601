//! Finds the lowest vertex of a posed mesh, without skinning the parts that are plainly off the floor.

use glam::{Vec3, Vec4};
use monster_rig::Vertex;

/// Vertices that follow one another in a mesh mostly lie together, so each run of this many is bounded by one sphere.
const RUN_LENGTH: usize = 24;

pub struct FloorProbe<'a> {
    runs: Vec<Run<'a>>,
}

/// A posed vertex.
pub struct LowVertex {
    /// Its height above the floor, in metres.
    pub y: f32,
    /// The index of the rig's binding that pulls it most.
    pub binding: u16,
}

/// Consecutive vertices, and a sphere around them at rest.
struct Run<'a> {
    vertices: &'a [Vertex],
    center: Vec3,
    radius: f32,
    /// Every binding that pulls one of the vertices.
    bindings: Vec<u16>,
}

impl<'a> FloorProbe<'a> {
    pub fn new(vertices: &'a [Vertex]) -> Self {
        Self { runs: vertices.chunks(RUN_LENGTH).map(Run::new).collect() }
    }

    /// Returns the lowest vertex, or `None` if every vertex is plainly above `ceiling` metres. `y_rows` has, for each
    /// binding, the row of its skinning matrix that gives y.
    pub fn lowest_under(&self, ceiling: f32, y_rows: &[Vec4]) -> Option<LowVertex> {
        let low_runs = self.runs.iter().filter(|run| run.may_reach(ceiling, y_rows));
        let posed = low_runs.flat_map(|run| run.vertices).map(|vertex| {
            let influences = vertex.bindings.iter().zip(vertex.weights);
            let row: Vec4 = influences.map(|(&binding, weight)| y_rows[usize::from(binding)] * weight).sum();
            LowVertex { y: row.dot(vertex.position.extend(1.0)), binding: vertex.bindings[0] }
        });
        posed.reduce(|lowest, next| if next.y < lowest.y { next } else { lowest })
    }
}

impl<'a> Run<'a> {
    fn new(vertices: &'a [Vertex]) -> Self {
        let center = vertices.iter().map(|vertex| vertex.position).sum::<Vec3>() / vertices.len() as f32;
        let radius = vertices.iter().map(|vertex| vertex.position.distance(center)).fold(0.0, f32::max);
        let influences = vertices.iter().flat_map(|vertex| vertex.bindings.into_iter().zip(vertex.weights));
        let mut bindings: Vec<_> = influences.filter(|&(_, weight)| weight > 0.0).map(|(binding, _)| binding).collect();
        bindings.sort_unstable();
        bindings.dedup();
        Self { vertices, center, radius, bindings }
    }

    /// Returns whether any of the run's bindings carries its sphere down to `ceiling`.
    fn may_reach(&self, ceiling: f32, y_rows: &[Vec4]) -> bool {
        let mut rows = self.bindings.iter().map(|&binding| y_rows[usize::from(binding)]);
        rows.any(|row| row.dot(self.center.extend(1.0)) - self.radius * row.truncate().length() <= ceiling)
    }
}
