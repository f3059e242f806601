//! Flesh as a signed distance field: blobs and limbs, blended, carved and painted in order.

use std::f32::consts::PI;

use glam::{Affine3A, Vec3, Vec3A};
use monster_definition::{FleshOp, ShapeKind, Size};

use super::curve;
use super::material::{MaterialIndex, Materials};
use super::place::Placed;
use crate::transform::smooth;
use crate::{JointIndex, Surface};

/// The distance where no shape is near.
pub const FAR: f32 = 1e4;
/// Shares of the monster's height.
const DEFAULT_BLEND: f32 = 0.02;
const SKIN_SPREAD: f32 = 0.022;

/// The spheres swept from one point and radius to another.
struct Cone {
    start: Vec3A,
    direction: Vec3A,
    length: f32,
    radius: f32,
    /// Radius gained per metre.
    flare: f32,
    /// The nearest sphere lies this much further along for each metre from the axis.
    lean: f32,
}

impl Cone {
    fn new((start, radius): (Vec3, f32), (end, end_radius): (Vec3, f32)) -> Self {
        let length = start.distance(end).max(1e-6);
        let flare = (end_radius - radius) / length;
        let sine = flare.clamp(-0.95, 0.95);
        let direction = (end - start).normalize_or(Vec3::Y).into();
        Self { start: start.into(), direction, length, radius, flare, lean: sine / (1.0 - sine * sine).sqrt() }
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

pub struct Lump {
    form: Form,
    to_local: Affine3A,
    /// Turns a local distance into metres.
    scale: f32,
    pub op: FleshOp,
    blend: f32,
    joint: JointIndex,
    material: Option<MaterialIndex>,
    /// The corners of the box that holds it.
    pub min: Vec3A,
    pub max: Vec3A,
    pub area: f32,
}

impl Lump {
    fn new(placed: &Placed, height: f32) -> Self {
        let (shape, transform) = (&placed.shape, placed.transform);
        let stretch = Vec3::from([transform.x_axis, transform.y_axis, transform.z_axis].map(Vec3A::length));
        let (form, balls, area) = if shape.shape == ShapeKind::Blob {
            let radii = Vec3::from(shape.size.map_or([1.0; 3], Size::xyz));
            let area = 4.0 * PI * radii.dot(Vec3::new(radii.y, radii.z, radii.x)) / 3.0;
            (Form::Ellipsoid { radii: radii.into() }, vec![(Vec3::ZERO, radii)], area)
        } else {
            let spans = placed.path.len().max(shape.radii.len()) - 1;
            let steps = if spans == 1 || shape.sharp { spans } else { (spans * 2).max(6) };
            let stations = (0..=steps).map(|step| step as f32 / steps as f32).map(|t| {
                (curve::open(&placed.path, t, shape.sharp), curve::open(&shape.radii, t, shape.sharp).max(0.0))
            });
            let stations: Vec<(Vec3, f32)> = stations.collect();
            let cones: Vec<Cone> = stations.windows(2).map(|pair| Cone::new(pair[0], pair[1])).collect();
            let area = cones.iter().map(|cone| 2.0 * PI * cone.radius * cone.length).sum::<f32>()
                + 4.0 * PI * stations[0].1 * stations[0].1;
            (Form::Cones(cones), stations.iter().map(|&(at, radius)| (at, Vec3::splat(radius))).collect(), area)
        };
        let (mut min, mut max) = (Vec3A::INFINITY, Vec3A::NEG_INFINITY);
        for (center, radii) in balls {
            let axes = [transform.x_axis * radii.x, transform.y_axis * radii.y, transform.z_axis * radii.z];
            let extent = axes.iter().map(|&axis| axis * axis).sum::<Vec3A>().map(f32::sqrt);
            let center = transform.transform_point3a(center.into());
            (min, max) = (min.min(center - extent), max.max(center + extent));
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

    #[inline]
    pub fn distance(&self, point: Vec3A) -> f32 {
        let point = self.to_local.transform_point3a(point);
        let local = match &self.form {
            // The implicit value over its gradient's length: exact on a sphere, and close near any ellipsoid.
            Form::Ellipsoid { radii } => {
                let unit = point / *radii;
                let (level, slope) = (unit.length(), (unit / *radii).length());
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

pub struct Field {
    pub lumps: Vec<Lump>,
    /// Beyond this from its box, a lump changes nothing at the surface.
    pub margin: f32,
    skin_spread: f32,
}

impl Field {
    pub fn new(shapes: &[Placed], height: f32) -> Self {
        let lumps: Vec<Lump> = shapes.iter().map(|placed| Lump::new(placed, height)).collect();
        let widest = lumps.iter().filter(|lump| lump.op != FleshOp::Paint).fold(0.0, |most, lump| lump.blend.max(most));
        Self { lumps, margin: widest + 0.02 * height, skin_spread: SKIN_SPREAD * height }
    }

    pub fn len(&self) -> usize {
        self.lumps.len()
    }

    fn near(&self, point: Vec3A) -> impl Iterator<Item = &Lump> + Clone {
        self.lumps
            .iter()
            .filter(move |it| (it.min - point).max(point - it.max).max_element() < self.margin.max(it.blend))
    }

    /// The outward direction, measured over `reach` metres.
    pub fn normal(&self, point: Vec3, reach: f32) -> Vec3 {
        const TETRAHEDRON: [[f32; 3]; 4] = [[1.0, 1.0, 1.0], [1.0, -1.0, -1.0], [-1.0, 1.0, -1.0], [-1.0, -1.0, 1.0]];
        let (point, corners) = (Vec3A::from(point), TETRAHEDRON.map(Vec3A::from));
        let mut values = [FAR; 4];
        for lump in self.near(point).filter(|lump| lump.op != FleshOp::Paint) {
            for (value, corner) in values.iter_mut().zip(corners) {
                *value = lump.combine(*value, lump.distance(point + corner * reach * 0.5));
            }
        }
        corners.iter().zip(values).map(|(&corner, value)| corner * value).sum::<Vec3A>().normalize_or(Vec3A::Y).into()
    }

    pub fn surface(&self, point: Vec3, materials: &Materials) -> Surface {
        let (mut field, mut surface) = (FAR, Surface::CLAY);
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
    pub fn influences(&self, point: Vec3) -> Vec<(JointIndex, f32)> {
        let measure = |lump: &Lump| (lump.op == FleshOp::Add).then(|| (lump.joint, lump.distance(point.into())));
        let mut found: Vec<(JointIndex, f32)> = self.near(point.into()).filter_map(measure).collect();
        if found.is_empty() {
            found.extend(self.lumps.iter().filter_map(measure));
        }
        let nearest = found.iter().fold(FAR, |nearest, (_, distance)| distance.min(nearest));
        for (_, value) in &mut found {
            *value = (1.0 - (*value - nearest) / self.skin_spread).max(0.0).powi(2);
        }
        found
    }
}
