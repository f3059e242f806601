//! Validates shapes and parts: each kind has the keys that it needs, and the whole stays within the limits.

use std::collections::BTreeMap;

use super::skeleton::BodyNames;
use super::{Checker, Names};
use crate::tree::KeyPath;
use crate::{MonsterDefinition, Part, Shape, ShapeKind, Size, limits, mirror};

pub fn check(check: &mut Checker, monster: &MonsterDefinition, names: &BodyNames) {
    let body = &monster.body;
    let path = KeyPath::root("body");
    let mut part_names = Names::new();
    let parts = check.list(&path.key("parts"), &body.parts);
    for (path, part) in &parts {
        check.declare(path, part.id.as_str(), &mut part_names);
    }
    let parts = parts.into_iter().map(|(path, part)| (part.id.as_str(), (path, part))).collect();
    let mut walk = Walk { names, part_names, parts, counts: BTreeMap::new() };
    if walk.shapes(check, &path.key("shapes"), &body.shapes, 0) > limits::SHAPES {
        let message = format!("parts, repeats and mirrors make more than the limit of {} shapes", limits::SHAPES);
        check.fault(&path.key("shapes"), message);
    }
    for (path, group) in check.list(&path.key("hidden"), &body.hidden) {
        check.refer(&path, "group", group.as_str(), &names.groups);
    }
    if let Some(triangles) = body.flesh_triangles {
        let path = path.key("flesh_triangles");
        check.within(&path.key("near"), triangles.near, 24..=150_000);
        check.within(&path.key("mid"), triangles.mid, 24..=triangles.near.max(24));
        check.within(&path.key("far"), triangles.far, 24..=triangles.mid.max(24));
    }
}

/// Visits only the parts that are placed, so that a shared file may hold parts whose materials this body lacks.
struct Walk<'a> {
    names: &'a BodyNames,
    part_names: Names,
    parts: BTreeMap<&'a str, (KeyPath, &'a Part)>,
    /// How many shapes each visited part expands to, by its ID and the depth at which it was placed.
    counts: BTreeMap<(&'a str, usize), usize>,
}

impl<'a> Walk<'a> {
    /// Checks a list of shapes that lies `depth` parts deep, and returns how many shapes it expands to.
    fn shapes(&mut self, check: &mut Checker, list: &KeyPath, shapes: &'a [Shape], depth: usize) -> usize {
        let mut total = 0usize;
        let mut ids = Names::new();
        for (path, shape) in check.items(list, shapes, limits::SHAPES) {
            if let Some(id) = &shape.id {
                check.declare(&path, id.as_str(), &mut ids);
            }
            check_keys(check, &path, shape);
            check_numbers(check, &path, shape);
            self.references(check, &path, shape, depth);
            let each = shape.part.as_ref().map_or(1, |id| self.part(check, &path.key("part"), id.as_str(), depth));
            let copies = shape.repeat.as_ref().map_or(1, |repeat| repeat.count as usize);
            let sides = if shape.mirror { 2 } else { 1 };
            total = total.saturating_add(each.max(1).saturating_mul(copies).saturating_mul(sides));
        }
        total
    }

    /// Checks a part where it is placed, and returns how many shapes it expands to.
    fn part(&mut self, check: &mut Checker, used_at: &KeyPath, id: &'a str, depth: usize) -> usize {
        check.refer(used_at, "part", id, &self.part_names);
        if depth >= limits::REFERENCE_DEPTH {
            let limit = limits::REFERENCE_DEPTH;
            check.fault(used_at, format!("the part contains itself, or parts nest deeper than the limit of {limit}"));
            return 0;
        }
        if let Some(&count) = self.counts.get(&(id, depth)) {
            return count;
        }
        let Some((path, part)) = self.parts.get(id).cloned() else { return 0 };
        let count = self.shapes(check, &path.key("shapes"), &part.shapes, depth + 1);
        self.counts.insert((id, depth), count);
        count
    }

    fn references(&self, check: &mut Checker, path: &KeyPath, shape: &Shape, depth: usize) {
        let joints = [("joint", shape.joint.as_slice()), ("to", shape.to.as_slice()), ("bend", &shape.bend)];
        for (key, joints) in joints {
            let message = "a shape inside a part cannot name joints; name them where the part is placed";
            check.require(depth == 0 || joints.is_empty(), &path.key(key), message);
            check.items(&path.key(key), joints, limits::POINTS);
            for joint in joints {
                self.names.joint(check, &path.key(key), joint);
                if shape.mirror {
                    self.names.joint(check, &path.key(key), &mirror::twin(joint));
                }
            }
        }
        if let Some(material) = &shape.material {
            check.refer(&path.key("material"), "material", material.as_str(), &self.names.materials);
        }
        let mut last = 0.0;
        for (path, fade) in check.items(&path.key("fade"), &shape.fade, limits::POINTS) {
            check.refer(&path.key("material"), "material", fade.material.as_str(), &self.names.materials);
            check.within(&path.key("at"), fade.at, last..=1.0);
            last = fade.at.clamp(0.0, 1.0);
        }
    }
}

fn check_keys(check: &mut Checker, path: &KeyPath, shape: &Shape) {
    let present = [
        ("size", shape.size.is_some()),
        ("to", shape.to.is_some()),
        ("path", !shape.path.is_empty()),
        ("radii", !shape.radii.is_empty()),
        ("outline", !shape.outline.is_empty()),
        ("rows", !shape.rows.is_empty()),
        ("thickness", shape.thickness.is_some()),
        ("ragged", shape.ragged.is_some()),
        ("part", shape.part.is_some()),
        ("op", shape.op.is_some()),
        ("blend", shape.blend.is_some()),
        ("fade", !shape.fade.is_empty()),
        ("bend", !shape.bend.is_empty()),
        ("cling", shape.cling),
    ];
    let (needs, takes): (&[&str], &[&str]) = match shape.shape {
        ShapeKind::Blob => (&["size"], &["op", "blend"]),
        ShapeKind::Limb => (&["radii"], &["to", "path", "op", "blend"]),
        ShapeKind::Ball => (&["size"], &["fade", "bend", "cling"]),
        ShapeKind::Tube => (&["radii"], &["to", "path", "fade", "bend", "cling"]),
        ShapeKind::Lathe => (&["outline"], &["fade", "bend", "cling"]),
        ShapeKind::Plate => (&["outline", "thickness"], &["fade", "bend", "cling"]),
        ShapeKind::Sheet => (&["rows"], &["thickness", "ragged", "fade", "bend", "cling"]),
        ShapeKind::Part => (&["part"], &["bend", "cling"]),
    };
    check.keys_of(path, shape.shape.as_str(), &present, needs, takes);
    let (key, enough, message) = match shape.shape {
        ShapeKind::Limb | ShapeKind::Tube => (
            "path",
            if shape.to.is_some() { shape.path.is_empty() } else { shape.path.len() >= 2 },
            "needs either \"to\", or a \"path\" of two points or more",
        ),
        ShapeKind::Lathe => ("outline", shape.outline.len() >= 2, "a lathe needs two points or more"),
        ShapeKind::Plate => ("outline", shape.outline.len() >= 3, "a plate needs three points or more"),
        ShapeKind::Sheet => (
            "rows",
            shape.rows.len() >= 2 && shape.rows.iter().all(|row| row.len() >= 2),
            "a sheet needs two rows or more, each of two points or more",
        ),
        _ => return,
    };
    check.require(enough, &path.key(key), message);
}

fn check_numbers(check: &mut Checker, path: &KeyPath, shape: &Shape) {
    check.vector(&path.key("at"), shape.at);
    check.vector(&path.key("turn"), shape.turn);
    check.size(&path.key("scale"), shape.scale.map(Size::xyz));
    check.size(&path.key("size"), shape.size.map(Size::xyz));
    check.positive(&path.key("thickness"), shape.thickness);
    check.positive(&path.key("halo"), shape.halo);
    check.distance(&path.key("blend"), shape.blend);
    check.fraction(&path.key("ragged"), shape.ragged);
    for (path, point) in check.items(&path.key("path"), &shape.path, limits::POINTS) {
        check.vector(&path, *point);
    }
    for (path, radius) in check.items(&path.key("radii"), &shape.radii, limits::POINTS) {
        check.distance(&path, *radius);
    }
    for (path, &[x, y]) in check.items(&path.key("outline"), &shape.outline, limits::POINTS) {
        check.vector(&path, [x, y, 0.0]);
    }
    for (path, row) in check.items(&path.key("rows"), &shape.rows, limits::POINTS) {
        for (path, point) in check.items(&path, row, limits::POINTS) {
            check.vector(&path, *point);
        }
    }
    if let Some(repeat) = &shape.repeat {
        let path = path.key("repeat");
        check.within(&path.key("count"), repeat.count, 1..=limits::POINTS as u32);
        check.within(&path.key("scale"), repeat.scale, 0.25..=2.0);
        for (key, value) in
            [("step", repeat.step), ("turn", repeat.turn), ("orbit", repeat.orbit), ("pivot", repeat.pivot)]
        {
            check.vector(&path.key(key), value);
        }
    }
}
