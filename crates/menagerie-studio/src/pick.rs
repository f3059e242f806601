//! Finds the point of the body that a press is on, and the shape that made it.

use glam::Vec3;
use monster_definition::Lod;
use monster_rig::{JointIndex, MonsterRig};
use serde::Deserialize;

use crate::Thing;
use crate::subject::Posed;

/// A line from the eye through a press, in the world.
#[derive(Clone, Copy, Debug, Deserialize)]
pub struct Ray {
    pub origin: Vec3,
    pub direction: Vec3,
}

pub struct Touch {
    /// The point in the rest pose, in metres from the monster's origin.
    pub at_rest: Vec3,
    /// The outward direction there, in the rest pose.
    pub normal: Vec3,
    /// The joint that pulls the surface there most.
    pub joint: JointIndex,
    /// The shape that is there. A model's own surface has none.
    pub shape: Option<Thing>,
    pub is_on_flesh: bool,
}

impl Ray {
    /// Gives how far along it a triangle is met, by the Möller-Trumbore test.
    fn meets(self, [a, b, c]: [Vec3; 3]) -> Option<f32> {
        let across = self.direction.cross(c - a);
        let determinant = (b - a).dot(across);
        let from_corner = self.origin - a;
        let along = from_corner.cross(b - a);
        let u = from_corner.dot(across) / determinant;
        let v = self.direction.dot(along) / determinant;
        let distance = (c - a).dot(along) / determinant;
        if u >= 0.0 && v >= 0.0 && u + v <= 1.0 && distance > 0.0 { Some(distance) } else { None }
    }
}

impl Posed<'_> {
    /// `rig` is the subject's, with its meshes.
    pub fn touch(&self, rig: &MonsterRig, ray: Ray) -> Option<Touch> {
        let mesh = rig.mesh(Lod::Near);
        let skin: Vec<_> = rig.skin(&self.pose).collect();
        let points: Vec<Vec3> =
            mesh.vertices.iter().map(|vertex| self.root.transform_point3(rig.point(vertex, &skin))).collect();
        let (triangles, _) = mesh.indices.as_chunks::<3>();
        let met = triangles
            .iter()
            .filter_map(|triangle| Some((ray.meets(triangle.map(|index| points[index as usize]))?, triangle)));
        let (distance, triangle) = met.min_by(|(first, _), (second, _)| first.total_cmp(second))?;
        let touched = ray.origin + ray.direction * distance;

        let [a, b, c] = triangle.map(|index| points[index as usize]);
        let face = (b - a).cross(c - a);
        let vertex = &mesh.vertices[triangle[0] as usize];
        let joint = rig.bindings()[usize::from(vertex.bindings[0])].joint;
        let to_rest = self.carried_by(joint).inverse();
        let at_rest = to_rest.transform_point3(touched);

        // All flesh is one run of vertices, so the shape whose middle is nearest is taken.
        let makers = rig.shape_sources().iter().filter(|source| source.vertices.contains(&triangle[0]));
        let maker = makers
            .clone()
            .min_by(|first, second| first.center.distance(at_rest).total_cmp(&second.center.distance(at_rest)));
        let shape = maker.and_then(|maker| {
            let sides = self
                .handles()
                .into_iter()
                .filter(|handle| matches!(handle.thing, Thing::Shape { index, .. } if index == maker.entry));
            sides.min_by(|first, second| first.at.distance(touched).total_cmp(&second.at.distance(touched)))
        });
        Some(Touch {
            at_rest,
            normal: to_rest.transform_vector3(face * -face.dot(ray.direction).signum()).normalize_or(Vec3::Y),
            joint,
            shape: shape.map(|handle| handle.thing),
            is_on_flesh: makers.count() > 1,
        })
    }
}
