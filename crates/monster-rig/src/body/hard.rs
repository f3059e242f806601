//! Thin and hard things that would vanish in a grid: by lathe, loft and extrusion.

use std::f32::consts::{PI, TAU};

use glam::{Quat, Vec2, Vec3, Vec4};
use monster_definition::{ShapeKind, Size};

use super::curve;
use super::patch::Patch;
use super::place::Placed;

const DEFAULT_SHEET_THICKNESS: f32 = 0.006;

type Rings = Vec<(f32, Vec<Vec3>)>;

/// A hard shape's surface, with facets that stray at most `tolerance` metres.
pub fn patch(placed: &Placed, tolerance: f32) -> Patch {
    let transform = placed.transform;
    let stretch = transform.x_axis.length().max(transform.y_axis.length()).max(transform.z_axis.length());
    let cutter = Cutter { placed, tolerance: tolerance / stretch, sharp: placed.shape.sharp };
    let mut rings = match placed.shape.shape {
        ShapeKind::Sheet => return Patch::new(cutter.sheet(), false),
        ShapeKind::Tube => cutter.tube(),
        ShapeKind::Lathe => cutter.lathe(),
        ShapeKind::Plate => cutter.plate(),
        _ => cutter.ball(),
    };
    rings.iter_mut().flat_map(|(_, ring)| ring).for_each(|point| *point = transform.transform_point3(*point));
    Patch::new(rings, cutter.sharp).facing_out()
}

struct Cutter<'a> {
    placed: &'a Placed,
    /// In the shape's own space.
    tolerance: f32,
    sharp: bool,
}

fn circle(sides: usize) -> impl Iterator<Item = Vec2> {
    (0..sides).map(move |side| Vec2::from_angle(side as f32 / sides as f32 * TAU))
}

fn evenly(steps: usize) -> impl Iterator<Item = f32> {
    (0..=steps).map(move |step| step as f32 / steps as f32)
}

impl Cutter<'_> {
    /// Cuts for the curve's own bends, for each fade, and for the joints that will bend it.
    fn cuts(&self, curve: &dyn Fn(f32) -> Vec4, spans: usize, size: f32) -> Vec<f32> {
        let mut keep: Vec<f32> = self.placed.fade.iter().map(|&(at, _)| at).collect();
        // A band narrower than the facets' error cannot be seen.
        keep.dedup_by(|a, b| (*a - *b) * size < self.tolerance && size < 12.0 * self.tolerance);
        if self.placed.chain.len() > 1 {
            keep.extend(evenly((self.placed.chain.len() * 2).min(curve::sides(size, self.tolerance) / 3)));
        }
        curve::cuts(curve, spans, self.tolerance, &keep)
    }

    fn turned(&self, profile: &dyn Fn(f32) -> Vec2, spans: usize, scale: Vec3) -> Rings {
        let scaled = |t: f32| (profile(t) * Vec2::new(scale.x.max(scale.z), scale.y)).extend(0.0).extend(0.0);
        let widest = evenly(spans * 2).map(|t| scaled(t).x.abs()).fold(0.0, f32::max);
        let sides = curve::sides(widest, self.tolerance).max(4);
        let ring = |at: Vec2| circle(sides).map(|to| Vec3::new(to.x * at.x, at.y, to.y * at.x) * scale).collect();
        let mut cuts = self.cuts(&scaled, spans, widest * 2.0);
        if cuts.len() < 3 {
            cuts.insert(1, 0.5);
        }
        cuts.into_iter().map(|t| (t, ring(profile(t)))).collect()
    }

    fn ball(&self) -> Rings {
        let radii = Vec3::from(self.placed.shape.size.map_or([1.0; 3], Size::xyz));
        self.turned(&|t| Vec2::new((t * PI).sin().max(0.0), -(t * PI).cos()), 6, radii)
    }

    fn outline(&self) -> Vec<Vec2> {
        self.placed.shape.outline.iter().map(|&point| point.into()).collect()
    }

    fn lathe(&self) -> Rings {
        let outline = self.outline();
        self.turned(&|t| curve::open(&outline, t, self.sharp), outline.len() - 1, Vec3::ONE)
    }

    fn tube(&self) -> Rings {
        let (path, radii) = (&self.placed.path, &self.placed.shape.radii);
        let center = |t: f32| curve::open(path, t.clamp(0.0, 1.0), self.sharp);
        let radius = |t: f32| curve::open(radii, t, self.sharp).max(0.0);
        let sides = curve::sides(radii.iter().copied().fold(0.0, f32::max), self.tolerance);
        let sides = if self.sharp { 4 } else { sides };
        let length = path.windows(2).map(|pair| pair[0].distance(pair[1])).sum();
        let spans = (path.len() - 1) * (radii.len() - 1).max(1);
        let (mut rings, mut frame) = (Rings::new(), Quat::IDENTITY);
        for t in self.cuts(&|t| center(t).extend(radius(t)), spans.min(64), length) {
            // Carrying the frame along keeps the tube from twisting.
            let heading = (center(t + 0.01) - center(t - 0.01)).normalize_or(frame * Vec3::Y);
            frame = (Quat::from_rotation_arc(frame * Vec3::Y, heading) * frame).normalize();
            let ring = circle(sides).map(|to| center(t) + frame * Vec3::new(to.x, 0.0, to.y) * radius(t));
            let dome = |side: f32| (t, vec![center(t) + heading * side * radius(t) * 0.5; sides]);
            rings.extend((t == 0.0).then(|| dome(-1.0)));
            rings.push((t, ring.collect()));
            rings.extend((t > 0.9999).then(|| dome(1.0)));
        }
        rings
    }

    /// Rings grow from the centre to the rim on the front, and shrink again on the back.
    fn plate(&self) -> Rings {
        let outline = self.outline();
        let center = outline.iter().sum::<Vec2>() / outline.len() as f32;
        let edge = |t: f32| curve::closed(&outline, t, self.sharp);
        let mut cuts = curve::cuts(&|t| edge(t).extend(0.0).extend(0.0), outline.len(), self.tolerance, &[]);
        cuts.pop();
        if cuts.len() < 3 {
            cuts = vec![0.0, 1.0 / 3.0, 2.0 / 3.0];
        }
        let half = self.placed.shape.thickness.unwrap_or_default() / 2.0;
        let depth = |s: f32| half * if self.sharp { ((1.0 - s) * 4.0).min(1.0) } else { (1.0 - s.powi(4)).sqrt() };
        let size = outline.iter().map(|point| point.distance(center)).fold(0.0, f32::max);
        let steps = self.cuts(&|s| Vec4::new(s * size, depth(s), 0.0, 0.0), 4, size);
        let ring =
            |s: f32, side: f32| (s, cuts.iter().map(|&t| center.lerp(edge(t), s).extend(depth(s) * side)).collect());
        let front = steps.iter().map(|&s| ring(s, 1.0));
        // The rim is given twice, so that each side has its own normals there.
        front.chain(steps.iter().rev().map(|&s| ring(s, -1.0))).collect()
    }

    /// Each ring crosses the front and comes back behind. The points are in root space.
    fn sheet(&self) -> Rings {
        let (shape, transform) = (&self.placed.shape, self.placed.transform);
        let rows: Vec<Vec<Vec3>> = shape.rows.iter().map(|row| row.iter().map(|&at| at.into()).collect()).collect();
        let local = |u: f32, v: f32| {
            let column: Vec<Vec3> = rows.iter().map(|row| curve::open(row, u.clamp(0.0, 1.0), self.sharp)).collect();
            curve::open(&column, v.clamp(0.0, 1.0), self.sharp)
        };
        let point = |u: f32, v: f32| transform.transform_point3(local(u, v));
        let width = rows.iter().map(|row| row.windows(2).map(|it| it[0].distance(it[1])).sum()).fold(0.0, f32::max);
        let columns = (curve::sides(width, self.tolerance) / 5).max(1) * 2;
        let downs =
            self.cuts(&|v| local(0.5, v).extend(0.0), rows.len() - 1, local(0.5, 0.0).distance(local(0.5, 1.0)));
        let half = shape.thickness.unwrap_or(DEFAULT_SHEET_THICKNESS) / 2.0;
        let ring = |v: f32| {
            let across = evenly(columns).enumerate().map(|(column, u)| {
                let tear = [0.75, 0.1, 1.0, 0.0, 0.6, 0.25, 0.9, 0.05][column % 8];
                let v = v * (1.0 - shape.ragged.unwrap_or(0.0) * tear * v * 0.5);
                let normal = (point(u + 0.02, v) - point(u - 0.02, v)).cross(point(u, v + 0.02) - point(u, v - 0.02));
                (point(u, v), normal.normalize_or_zero() * half)
            });
            let across: Vec<(Vec3, Vec3)> = across.collect();
            (v, across.iter().map(|(at, out)| at + out).chain(across.iter().rev().map(|(at, out)| at - out)).collect())
        };
        downs.into_iter().map(ring).collect()
    }
}
