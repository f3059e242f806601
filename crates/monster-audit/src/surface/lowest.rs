//! The lowest vertex of a posed mesh, without skinning the parts that are plainly off the floor.

use glam::{Vec3, Vec4};
use monster_rig::Vertex;

/// Vertices that come together in a mesh mostly lie together.
const RUN: usize = 24;

pub struct Lowest<'a> {
    runs: Vec<Run<'a>>,
}

struct Run<'a> {
    vertices: &'a [Vertex],
    center: Vec3,
    radius: f32,
    bindings: Vec<u16>,
}

impl<'a> Lowest<'a> {
    pub fn new(vertices: &'a [Vertex]) -> Self {
        let runs = vertices.chunks(RUN).map(|vertices| {
            let center = vertices.iter().map(|it| it.position).sum::<Vec3>() / vertices.len() as f32;
            let used = vertices.iter().flat_map(|it| it.bindings.into_iter().zip(it.weights)).filter(|it| it.1 > 0.0);
            let mut bindings: Vec<u16> = used.map(|(binding, _)| binding).collect();
            bindings.sort_unstable();
            bindings.dedup();
            Run {
                vertices,
                center,
                radius: vertices.iter().map(|it| it.position.distance(center)).fold(0.0, f32::max),
                bindings,
            }
        });
        Self { runs: runs.collect() }
    }

    /// The height and main binding of the lowest vertex, if any may be under `ceiling`. `heights` has, for each
    /// binding, the row of its matrix that gives y.
    pub fn under(&self, ceiling: f32, heights: &[Vec4]) -> Option<(f32, u16)> {
        let may_reach = |run: &&Run<'_>| {
            let mut rows = run.bindings.iter().map(|&binding| heights[usize::from(binding)]);
            rows.any(|row| row.dot(run.center.extend(1.0)) - run.radius * row.truncate().length() <= ceiling)
        };
        let lows = self.runs.iter().filter(may_reach).flat_map(|run| run.vertices).map(|vertex| {
            let row: Vec4 =
                vertex.bindings.iter().zip(vertex.weights).map(|(&it, weight)| heights[usize::from(it)] * weight).sum();
            (row.dot(vertex.position.extend(1.0)), vertex.bindings[0])
        });
        lows.reduce(|a, b| if b.0 < a.0 { b } else { a })
    }
}
