//! The space that a monster takes up while a program plays, for the cameras to fit.

use glam::{IVec3, Vec3};
use monster_definition::{Layer, Lod};
use monster_rig::Pose;
use monster_runtime::{Placement, volumes};
use monster_view::pose_at;

use super::{Program, Subject};

/// A program is measured at this many even steps, and at the start, middle and end of as many spans.
const SAMPLES: i64 = 24;
/// A large mesh is thinned to about this many vertices.
const MOST_VERTICES: usize = 1500;
/// The directions point to the 26 faces, edges and corners of a cube. The 27th is zero, and finds nothing.
const DIRECTIONS: usize = 27;

#[derive(Clone, Copy, Debug)]
pub struct Extent {
    /// The furthest point reached in each direction, in metres, for a monster at the origin that faces +Z.
    pub points: [Vec3; DIRECTIONS],
}

impl Extent {
    /// Measures the mesh, lunges, and contacts that are not thrown.
    pub fn of(subject: &Subject, program: &Program) -> Self {
        let rig = subject.rig();
        let vertices = &rig.mesh(Lod::Far).vertices;
        let mut pose = Pose::at_rest(rig);
        let mut extent = Self { points: [Vec3::ZERO; DIRECTIONS] };
        let even_times = (0..SAMPLES).map(|index| program.duration_ms() * index / SAMPLES);
        let spans = program.timeline().into_iter().flat_map(|timeline| timeline.spans());
        let span_times = spans.take(SAMPLES as usize).flat_map(|span| span.points());
        for t_ms in even_times.chain(span_times) {
            let mut root = Placement::default();
            match program {
                Program::Clip { index, .. } => rig.pose_clip_in_place(*index, t_ms as f32, &mut pose),
                Program::Bout { .. } => break,
                Program::Track { timeline, .. } => {
                    let moment = timeline.moment(t_ms);
                    let monster = timeline.monster();
                    let is_thrown = |id: &str| {
                        monster.attacks.iter().any(|attack| attack.id.as_str() == id && attack.contact.projectile)
                    };
                    for volume in volumes(monster, &moment, root) {
                        if volume.layer == Layer::Attack && !is_thrown(volume.part) {
                            extent.add(|toward| volume.solid.furthest(toward.normalize_or_zero()));
                        }
                    }
                    pose_at(rig, &moment, &mut pose);
                    root = root.at(&moment);
                }
            }
            let skin: Vec<_> = rig.skin(&pose).collect();
            for vertex in vertices.iter().step_by(vertices.len() / MOST_VERTICES + 1) {
                let point = root.position + rig.point(vertex, &skin);
                extent.add(|_| point);
            }
        }
        extent
    }

    /// Gives the space that holds both.
    pub fn joined(mut self, other: &Self) -> Self {
        for &point in &other.points {
            self.add(|_| point);
        }
        self
    }

    /// Grows to hold a shape. `furthest` gives that shape's furthest point in a direction.
    fn add(&mut self, furthest: impl Fn(Vec3) -> Vec3) {
        for (index, known) in (0..).zip(&mut self.points) {
            let toward = (IVec3::new(index % 3, index / 3 % 3, index / 9) - 1).as_vec3();
            let point = furthest(toward);
            if point.dot(toward) > known.dot(toward) && point.is_finite() {
                *known = point;
            }
        }
    }
}
