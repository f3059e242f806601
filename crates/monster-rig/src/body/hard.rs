//! Builds the surfaces of hard shapes (balls, tubes, lathes, plates and sheets), which a grid would be too coarse for.

use std::f32::consts::{PI, TAU};

use glam::{Quat, Vec2, Vec3, Vec4};
use monster_definition::{ShapeKind, Size};

use super::curve::{self, Corners};
use super::patch::{Patch, Ring};
use super::place::PlacedShape;

/// The thickness, in metres, of a sheet that states none.
const DEFAULT_SHEET_THICKNESS: f32 = 0.006;
/// How deeply each column of a ragged sheet is torn, from 0 to 1. The pattern repeats.
const TEARS: [f32; 8] = [0.75, 0.1, 1.0, 0.0, 0.6, 0.25, 0.9, 0.05];

/// A hard shape's surface, with facets that stray at most `tolerance` metres.
pub fn patch(placed: &PlacedShape, tolerance: f32) -> Patch {
    let transform = placed.transform;
    let stretch = transform.x_axis.length().max(transform.y_axis.length()).max(transform.z_axis.length());
    let cutter = Cutter { placed, tolerance: tolerance / stretch, corners: Corners::of(&placed.shape) };
    let mut rings = match placed.shape.shape {
        ShapeKind::Sheet => return Patch::new(cutter.sheet(), Corners::Rounded),
        ShapeKind::Tube => cutter.tube(),
        ShapeKind::Lathe => cutter.lathe(),
        ShapeKind::Plate => cutter.plate(),
        _ => cutter.ball(),
    };
    for point in rings.iter_mut().flat_map(|ring| &mut ring.points) {
        *point = transform.transform_point3(*point);
    }
    Patch::new(rings, cutter.corners).facing_out()
}

/// Cuts one hard shape into rings of points.
struct Cutter<'a> {
    placed: &'a PlacedShape,
    /// How far a facet may stray from the true surface, in the shape's own space.
    tolerance: f32,
    corners: Corners,
}

fn circle(sides: usize) -> impl Iterator<Item = Vec2> {
    (0..sides).map(move |side| Vec2::from_angle(side as f32 / sides as f32 * TAU))
}

/// The ends of `steps` equal steps from 0 to 1.
fn evenly(steps: usize) -> impl Iterator<Item = f32> {
    (0..=steps).map(move |step| step as f32 / steps as f32)
}

impl Cutter<'_> {
    /// Where, from 0 to 1, a shape needs rings: at the curve's own bends, at each fade, and where joints will bend it.
    fn cuts(&self, curve: &dyn Fn(f32) -> Vec4, spans: usize, size: f32) -> Vec<f32> {
        let mut keep: Vec<f32> = self.placed.fade.iter().map(|stop| stop.at).collect();
        // A band narrower than the facets' error cannot be seen.
        keep.dedup_by(|a, b| (*a - *b) * size < self.tolerance && size < 12.0 * self.tolerance);
        if self.placed.chain.len() > 1 {
            keep.extend(evenly((self.placed.chain.len() * 2).min(curve::sides(size, self.tolerance) / 3)));
        }
        curve::cuts(curve, spans, self.tolerance, &keep)
    }

    /// Revolves a profile of radius and height about y.
    fn revolved(&self, profile: &dyn Fn(f32) -> Vec2, spans: usize, scale: Vec3) -> Vec<Ring> {
        let scaled = |t: f32| (profile(t) * Vec2::new(scale.x.max(scale.z), scale.y)).extend(0.0).extend(0.0);
        let widest = evenly(spans * 2).map(|t| scaled(t).x.abs()).fold(0.0, f32::max);
        let sides = curve::sides(widest, self.tolerance).max(4);
        let ring = |at: Vec2| circle(sides).map(|to| Vec3::new(to.x * at.x, at.y, to.y * at.x) * scale).collect();
        let mut cuts = self.cuts(&scaled, spans, widest * 2.0);
        if cuts.len() < 3 {
            cuts.insert(1, 0.5);
        }
        cuts.into_iter().map(|t| Ring { along: t, points: ring(profile(t)) }).collect()
    }

    fn ball(&self) -> Vec<Ring> {
        let radii = Vec3::from(self.placed.shape.size.map_or([1.0; 3], Size::xyz));
        self.revolved(&|t| Vec2::new((t * PI).sin().max(0.0), -(t * PI).cos()), 6, radii)
    }

    fn outline(&self) -> Vec<Vec2> {
        self.placed.shape.outline.iter().map(|&point| point.into()).collect()
    }

    fn lathe(&self) -> Vec<Ring> {
        let outline = self.outline();
        self.revolved(&|t| curve::open(&outline, t, self.corners), outline.len() - 1, Vec3::ONE)
    }

    fn tube(&self) -> Vec<Ring> {
        let path = &self.placed.path;
        let radii = &self.placed.shape.radii;
        let center = |t: f32| curve::open(path, t.clamp(0.0, 1.0), self.corners);
        let radius = |t: f32| curve::open(radii, t, self.corners).max(0.0);
        let sides = curve::sides(radii.iter().copied().fold(0.0, f32::max), self.tolerance);
        let sides = if self.corners == Corners::Sharp { 4 } else { sides };
        let length = path.windows(2).map(|pair| pair[0].distance(pair[1])).sum();
        let spans = (path.len() - 1) * (radii.len() - 1).max(1);
        let mut rings = Vec::new();
        let mut frame = Quat::IDENTITY;
        for t in self.cuts(&|t| center(t).extend(radius(t)), spans.min(64), length) {
            // Carrying the frame along keeps the tube from twisting.
            let heading = (center(t + 0.01) - center(t - 0.01)).normalize_or(frame * Vec3::Y);
            frame = (Quat::from_rotation_arc(frame * Vec3::Y, heading) * frame).normalize();
            let ring = circle(sides).map(|to| center(t) + frame * Vec3::new(to.x, 0.0, to.y) * radius(t));
            // Each end is closed by a ring that has shrunk to a point.
            let cap = |side: f32| Ring { along: t, points: vec![center(t) + heading * side * radius(t) * 0.5; sides] };
            if t == 0.0 {
                rings.push(cap(-1.0));
            }
            rings.push(Ring { along: t, points: ring.collect() });
            if t > 0.9999 {
                rings.push(cap(1.0));
            }
        }
        rings
    }

    /// Vec<Ring> grow from the centre to the rim on the front, and shrink again on the back.
    fn plate(&self) -> Vec<Ring> {
        let outline = self.outline();
        let center = outline.iter().sum::<Vec2>() / outline.len() as f32;
        let edge = |t: f32| curve::closed(&outline, t, self.corners);
        let mut cuts = curve::cuts(&|t| edge(t).extend(0.0).extend(0.0), outline.len(), self.tolerance, &[]);
        cuts.pop();
        if cuts.len() < 3 {
            cuts = vec![0.0, 1.0 / 3.0, 2.0 / 3.0];
        }
        let half = self.placed.shape.thickness.unwrap_or_default() / 2.0;
        // `outward` runs from 0 at the centre to 1 at the rim.
        let depth = |outward: f32| match self.corners {
            Corners::Sharp => half * ((1.0 - outward) * 4.0).min(1.0),
            Corners::Rounded => half * (1.0 - outward.powi(4)).sqrt(),
        };
        let size = outline.iter().map(|point| point.distance(center)).fold(0.0, f32::max);
        let steps = self.cuts(&|outward| Vec4::new(outward * size, depth(outward), 0.0, 0.0), 4, size);
        let ring = |outward: f32, side: f32| Ring {
            along: outward,
            points: cuts.iter().map(|&t| center.lerp(edge(t), outward).extend(depth(outward) * side)).collect(),
        };
        let front = steps.iter().map(|&outward| ring(outward, 1.0));
        // The rim is given twice, so that each side has its own normals there.
        front.chain(steps.iter().rev().map(|&outward| ring(outward, -1.0))).collect()
    }

    /// Each ring crosses the front and comes back behind. The points are in root space.
    fn sheet(&self) -> Vec<Ring> {
        let shape = &self.placed.shape;
        let transform = self.placed.transform;
        let rows: Vec<Vec<Vec3>> = shape.rows.iter().map(|row| row.iter().map(|&at| at.into()).collect()).collect();
        // `u` runs from 0 to 1 along each row, and `v` from the first row to the last.
        let local = |u: f32, v: f32| {
            let column: Vec<Vec3> = rows.iter().map(|row| curve::open(row, u.clamp(0.0, 1.0), self.corners)).collect();
            curve::open(&column, v.clamp(0.0, 1.0), self.corners)
        };
        let point = |u: f32, v: f32| transform.transform_point3(local(u, v));
        let width =
            rows.iter().map(|row| row.windows(2).map(|pair| pair[0].distance(pair[1])).sum()).fold(0.0, f32::max);
        let columns = (curve::sides(width, self.tolerance) / 5).max(1) * 2;
        let downs =
            self.cuts(&|v| local(0.5, v).extend(0.0), rows.len() - 1, local(0.5, 0.0).distance(local(0.5, 1.0)));
        let half = shape.thickness.unwrap_or(DEFAULT_SHEET_THICKNESS) / 2.0;
        let ring = |v: f32| {
            let across = evenly(columns).enumerate().map(|(column, u)| {
                let tear = TEARS[column % TEARS.len()];
                let v = v * (1.0 - shape.ragged.unwrap_or(0.0) * tear * v * 0.5);
                let normal = (point(u + 0.02, v) - point(u - 0.02, v)).cross(point(u, v + 0.02) - point(u, v - 0.02));
                (point(u, v), normal.normalize_or_zero() * half)
            });
            let across: Vec<(Vec3, Vec3)> = across.collect();
            let front = across.iter().map(|(at, out)| at + out);
            let back = across.iter().rev().map(|(at, out)| at - out);
            Ring { along: v, points: front.chain(back).collect() }
        };
        downs.into_iter().map(ring).collect()
    }
}
