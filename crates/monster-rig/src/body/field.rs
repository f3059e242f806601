//! Describes flesh as a signed distance field, in which blobs and limbs are added, carved and painted in order.

use std::f32::consts::PI;

use glam::{Affine3A, Vec3, Vec3A};
use monster_definition::{FleshOp, ShapeKind, Size};

use super::curve::{self, Corners};
use super::material::{MaterialIndex, Materials};
use super::place::PlacedShape;
use super::weights::Influence;
use crate::transform::smooth;
use crate::{JointIndex, Surface};

/// The distance where no shape is near.
pub const FAR: f32 = 1e4;
/// The width of a fillet for a shape with no `blend`, as a share of the monster's height.
const DEFAULT_BLEND: f32 = 0.02;
/// A joint pulls on skin up to this much further from its lump than from the nearest, as a share of the height.
const SKIN_SPREAD: f32 = 0.022;

#[derive(Clone, Copy)]
struct Sphere {
    center: Vec3,
    radius: f32,
}

/// A round cone: the space that a sphere sweeps as it moves in a line and changes its radius.
struct Cone {
    start: Vec3A,
    direction: Vec3A,
    length: f32,
    radius: f32,
    /// The radius gained for each metre of length.
    flare: f32,
    /// The nearest sphere lies this much further along for each metre from the axis.
    lean: f32,
}

impl Cone {
    fn new(start: Sphere, end: Sphere) -> Self {
        let length = start.center.distance(end.center).max(1e-6);
        let flare = (end.radius - start.radius) / length;
        let sine = flare.clamp(-0.95, 0.95);
        Self {
            start: start.center.into(),
            direction: (end.center - start.center).normalize_or(Vec3::Y).into(),
            length,
            radius: start.radius,
            flare,
            lean: sine / (1.0 - sine * sine).sqrt(),
        }
    }

    fn distance(&self, point: Vec3A) -> f32 {
        let offset = point - self.start;
        let axial = offset.dot(self.direction);
        let radial_squared = (offset.length_squared() - axial * axial).max(0.0);
        let along = (axial + radial_squared.sqrt() * self.lean).clamp(0.0, self.length);
        (radial_squared + (axial - along) * (axial - along)).sqrt() - (self.radius + self.flare * along)
    }
}

enum Form {
    Ellipsoid { radii: Vec3A },
    Cones(Vec<Cone>),
}

/// One blob or limb of the flesh.
pub struct Lump {
    form: Form,
    to_local: Affine3A,
    /// The factor that turns a local distance into metres.
    scale: f32,
    pub op: FleshOp,
    /// The width of its fillet, or of a paint's soft edge, in metres.
    blend: f32,
    joint: JointIndex,
    material: Option<MaterialIndex>,
    /// The lowest corner of the box that holds it, in root space.
    pub min: Vec3A,
    /// The highest corner of that box.
    pub max: Vec3A,
    /// An estimate of its surface area, in square metres.
    pub area: f32,
}

impl Lump {
    fn new(placed: &PlacedShape, height: f32) -> Self {
        let shape = &placed.shape;
        let transform = placed.transform;
        let stretch = Vec3::from([transform.x_axis, transform.y_axis, transform.z_axis].map(Vec3A::length));
        // Each of `balls` is the centre and radii of an ellipsoid. Together they bound the lump.
        let (form, balls, area) = if shape.shape == ShapeKind::Blob {
            let radii = Vec3::from(shape.size.map_or([1.0; 3], Size::xyz));
            let area = 4.0 * PI * radii.dot(Vec3::new(radii.y, radii.z, radii.x)) / 3.0;
            (Form::Ellipsoid { radii: radii.into() }, vec![(Vec3::ZERO, radii)], area)
        } else {
            let spans = placed.path.len().max(shape.radii.len()) - 1;
            let steps = if spans == 1 || shape.sharp { spans } else { (spans * 2).max(6) };
            let corners = Corners::of(shape);
            let sphere_at = |t: f32| Sphere {
                center: curve::open(&placed.path, t, corners),
                radius: curve::open(&shape.radii, t, corners).max(0.0),
            };
            let spheres: Vec<Sphere> = (0..=steps).map(|step| sphere_at(step as f32 / steps as f32)).collect();
            let cones: Vec<Cone> = spheres.windows(2).map(|pair| Cone::new(pair[0], pair[1])).collect();
            let side_area: f32 = cones.iter().map(|cone| 2.0 * PI * cone.radius * cone.length).sum();
            let end_area = 4.0 * PI * spheres[0].radius * spheres[0].radius;
            let balls = spheres.iter().map(|sphere| (sphere.center, Vec3::splat(sphere.radius))).collect();
            (Form::Cones(cones), balls, side_area + end_area)
        };
        let mut min = Vec3A::INFINITY;
        let mut max = Vec3A::NEG_INFINITY;
        for (center, radii) in balls {
            let axes = [transform.x_axis * radii.x, transform.y_axis * radii.y, transform.z_axis * radii.z];
            let extent = axes.iter().map(|&axis| axis * axis).sum::<Vec3A>().map(f32::sqrt);
            let center = transform.transform_point3a(center.into());
            min = min.min(center - extent);
            max = max.max(center + extent);
        }
        let scale = stretch.element_product().cbrt();
        Self {
            form,
            to_local: transform.inverse(),
            op: shape.op.unwrap_or(FleshOp::Add),
            blend: shape.blend.unwrap_or(DEFAULT_BLEND * height).max(1e-5),
            joint: placed.joint,
            material: placed.material,
            area: area * scale * scale,
            scale,
            min,
            max,
        }
    }

    /// The work of one [`distance`](Self::distance), in rough units.
    pub fn cost(&self) -> usize {
        match &self.form {
            Form::Ellipsoid { .. } => 1,
            Form::Cones(cones) => cones.len(),
        }
    }

    /// The signed distance in metres from a point of root space to the lump's surface. It is negative inside.
    #[inline]
    pub fn distance(&self, point: Vec3A) -> f32 {
        let point = self.to_local.transform_point3a(point);
        let local = match &self.form {
            // The implicit value over its gradient's length: exact on a sphere, and close near any ellipsoid.
            Form::Ellipsoid { radii } => {
                let unit = point / *radii;
                let level = unit.length();
                let slope = (unit / *radii).length();
                if slope > 1e-9 { level * (level - 1.0) / slope } else { -radii.min_element() }
            }
            Form::Cones(cones) => cones.iter().fold(FAR, |nearest, cone| nearest.min(cone.distance(point))),
        };
        local * self.scale
    }

    /// The field after this lump, given the field before it and the distance to it.
    #[inline]
    pub fn combine(&self, field: f32, distance: f32) -> f32 {
        let fillet = |gap: f32| (self.blend - gap.abs()).max(0.0).powi(2) / (4.0 * self.blend);
        match self.op {
            FleshOp::Add => field.min(distance) - fillet(field - distance),
            FleshOp::Carve => field.max(-distance) + fillet(field + distance),
            FleshOp::Paint => field,
        }
    }
}

/// All of a body's flesh, as lumps in the order in which they act.
pub struct Field {
    pub lumps: Vec<Lump>,
    /// A lump changes nothing at the surface further than this many metres from its box.
    pub margin: f32,
    skin_spread: f32,
}

impl Field {
    pub fn new(shapes: &[PlacedShape], height: f32) -> Self {
        let lumps: Vec<Lump> = shapes.iter().map(|placed| Lump::new(placed, height)).collect();
        let widest = lumps.iter().filter(|lump| lump.op != FleshOp::Paint).fold(0.0, |most, lump| lump.blend.max(most));
        Self { lumps, margin: widest + 0.02 * height, skin_spread: SKIN_SPREAD * height }
    }

    pub fn len(&self) -> usize {
        self.lumps.len()
    }

    /// The lumps that can affect a point.
    fn near(&self, point: Vec3A) -> impl Iterator<Item = &Lump> + Clone {
        self.lumps
            .iter()
            .filter(move |lump| (lump.min - point).max(point - lump.max).max_element() < self.margin.max(lump.blend))
    }

    /// The outward direction, measured over `reach` metres.
    pub fn normal(&self, point: Vec3, reach: f32) -> Vec3 {
        const TETRAHEDRON: [[f32; 3]; 4] = [[1.0, 1.0, 1.0], [1.0, -1.0, -1.0], [-1.0, 1.0, -1.0], [-1.0, -1.0, 1.0]];
        let point = Vec3A::from(point);
        let corners = TETRAHEDRON.map(Vec3A::from);
        let mut values = [FAR; 4];
        for lump in self.near(point).filter(|lump| lump.op != FleshOp::Paint) {
            for (value, corner) in values.iter_mut().zip(corners) {
                *value = lump.combine(*value, lump.distance(point + corner * reach * 0.5));
            }
        }
        corners.iter().zip(values).map(|(&corner, value)| corner * value).sum::<Vec3A>().normalize_or(Vec3A::Y).into()
    }

    /// The colour and finish at a point, blended from the materials of the lumps around it.
    pub fn surface(&self, point: Vec3, materials: &Materials) -> Surface {
        let mut field = FAR;
        let mut surface = Surface::CLAY;
        for lump in self.near(point.into()) {
            let distance = lump.distance(point.into());
            let share = match lump.op {
                FleshOp::Add => smooth(0.5 + (field - distance) / lump.blend),
                FleshOp::Carve if lump.material.is_none() => 0.0,
                FleshOp::Carve => smooth(0.5 - (field + distance) / lump.blend),
                FleshOp::Paint => smooth(0.5 - distance / lump.blend),
            };
            if share > 0.0 {
                surface = surface.mix(materials.surface(lump.material, point), share);
            }
            field = lump.combine(field, distance);
        }
        surface
    }

    /// The joints of the lumps nearest to a point, each with an unscaled weight.
    pub fn influences(&self, point: Vec3) -> Vec<Influence> {
        let adds_flesh = |lump: &&Lump| lump.op == FleshOp::Add;
        let measure = |lump: &Lump| (lump.joint, lump.distance(point.into()));
        let mut distances: Vec<_> = self.near(point.into()).filter(adds_flesh).map(measure).collect();
        if distances.is_empty() {
            distances.extend(self.lumps.iter().filter(adds_flesh).map(measure));
        }
        let nearest = distances.iter().fold(FAR, |nearest, (_, distance)| distance.min(nearest));
        let weight_at = |distance: f32| (1.0 - (distance - nearest) / self.skin_spread).max(0.0).powi(2);
        distances.into_iter().map(|(joint, distance)| Influence { joint, weight: weight_at(distance) }).collect()
    }
}
