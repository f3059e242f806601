//! The space that a monster takes up while a program plays, for the cameras to fit.

use glam::{IVec3, Vec3};
use monster_definition::{Layer, Lod};
use monster_rig::Pose;
use monster_runtime::{Placement, volumes};
use monster_view::pose_at;

use super::{Program, Subject};

const SAMPLES: i64 = 24;
/// A large mesh is thinned to about this many vertices.
const MOST_VERTICES: usize = 1500;
/// Toward the faces, edges and corners of a cube, and its middle, which is harmless.
const DIRECTIONS: usize = 27;

/// The furthest point reached in each direction, for a monster that faces +Z.
#[derive(Clone, Copy, Debug)]
pub struct Extent(pub [Vec3; DIRECTIONS]);

impl Extent {
    /// Takes in the mesh, lunges, and contacts that are not thrown.
    pub fn of(subject: &Subject, program: &Program) -> Self {
        let (rig, mut extent) = (subject.rig(), Self([Vec3::ZERO; DIRECTIONS]));
        let (mut pose, vertices) = (Pose::at_rest(rig), &rig.mesh(Lod::Far).vertices);
        let edges =
            program.timeline().into_iter().flat_map(|it| it.spans()).take(SAMPLES as usize).flat_map(|it| it.points());
        for t_ms in (0..SAMPLES).map(|index| program.duration_ms() * index / SAMPLES).chain(edges) {
            let mut root = Placement::default();
            match program {
                Program::Clip { index, .. } => rig.pose_clip_in_place(*index, t_ms as f32, &mut pose),
                Program::Bout { .. } => break,
                Program::Track { timeline, .. } => {
                    let (moment, monster) = (timeline.moment(t_ms), timeline.monster());
                    let is_thrown =
                        |id: &str| monster.attacks.iter().any(|it| it.id.as_str() == id && it.contact.projectile);
                    let contacts =
                        volumes(monster, &moment, root).filter(|it| it.layer == Layer::Attack && !is_thrown(it.part));
                    contacts.for_each(|volume| extent.add(|toward| volume.solid.furthest(toward.normalize_or_zero())));
                    pose_at(rig, &moment, &mut pose);
                    root = root.at(&moment);
                }
            }
            let skin: Vec<_> = rig.skin(&pose).collect();
            for vertex in vertices.iter().step_by(vertices.len() / MOST_VERTICES + 1) {
                let point = root.position + vertex.skinned(&skin);
                extent.add(|_| point);
            }
        }
        extent
    }

    /// `furthest` gives a shape's furthest point in a direction.
    fn add(&mut self, furthest: impl Fn(Vec3) -> Vec3) {
        for (index, known) in (0..).zip(&mut self.0) {
            let toward = (IVec3::new(index % 3, index / 3 % 3, index / 9) - 1).as_vec3();
            let point = furthest(toward);
            if point.dot(toward) > known.dot(toward) && point.is_finite() {
                *known = point;
            }
        }
    }
}
