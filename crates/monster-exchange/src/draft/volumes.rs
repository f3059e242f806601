//! Colliders, fitted to the body as it stands at idle.

use glam::Vec3;
use monster_definition::Lod;
use monster_rig::JointIndex;
use serde_json::{Value, json};

use super::DraftError;
use super::bench::Bench;
use super::guess::{Group, Guesser, NONE, parsed, refusal, written};
use crate::round;

const SAMPLES: usize = 1500;
/// A set of points is halved at most this often, and only if the halves' volumes come to under this share of its own.
const SPLITS: u32 = 3;
const WORTH_SPLITTING: f32 = 0.72;
/// Each shape's keys, with how many numbers each takes.
const SHAPES: [(&str, &[(&str, usize)]); 3] = [
    ("sphere", &[("offset", 3), ("radius", 1)]),
    ("box", &[("offset", 3), ("size", 3)]),
    ("capsule", &[("offset", 3), ("axis", 3), ("radius", 1)]),
];
const FORMS: &str =
    "sphere X Y Z RADIUS, box X Y Z WIDTH HEIGHT DEPTH, capsule X Y Z AXIS-X AXIS-Y AXIS-Z RADIUS, or none";

/// A point of the surface, and its joint.
type Spot = (Vec3, JointIndex);

struct Volume {
    shape: &'static str,
    numbers: Vec<f32>,
    size: f32,
    joint: JointIndex,
}

impl Volume {
    fn text(&self) -> String {
        let numbers: Vec<f32> = self.numbers.iter().map(|it| (it * 100.0).round() / 100.0 + 0.0).collect();
        format!("{} {}", self.shape, written(&numbers))
    }
}

/// The value that this share of the spots are at or under.
fn quantile(spots: &[Spot], share: f32, value: &dyn Fn(Vec3) -> f32) -> f32 {
    let mut values: Vec<f32> = spots.iter().map(|spot| value(spot.0)).collect();
    let index = ((values.len() - 1) as f32 * share) as usize;
    *values.select_nth_unstable_by(index, f32::total_cmp).1
}

/// Evenly spread by area.
fn spots(bench: &Bench) -> Vec<Spot> {
    let (points, triangles) = (bench.points(&bench.idle()), bench.rig.mesh(Lod::Near).indices.as_chunks::<3>().0);
    let corners = |triangle: &[u32; 3]| triangle.map(|index| points[index as usize]);
    let area = |[a, b, c]: [Vec3; 3]| (b - a).cross(c - a).length();
    let each = triangles.iter().map(|it| area(corners(it))).sum::<f32>() / SAMPLES as f32;
    let (mut spots, mut owed) = (Vec::new(), 0.0);
    for triangle in triangles {
        let [a, b, c] = corners(triangle);
        owed += area([a, b, c]);
        while owed > each && spots.len() < SAMPLES {
            // Two irrational steps cover a triangle without clumping.
            let [u, v] = [0.754_877_7, 0.569_840_3].map(|step: f32| (spots.len() as f32 * step).fract());
            spots.push((a.lerp(b.lerp(c, v), u.sqrt()), bench.joint_of(&bench.vertices()[triangle[0] as usize])));
            owed -= each;
        }
    }
    spots.push((points[0], JointIndex::BODY));
    spots
}

/// The spots' middle, and the way that they spread most.
fn spread(spots: &[Spot]) -> (Vec3, Vec3) {
    let center = spots.iter().map(|spot| spot.0).sum::<Vec3>() / spots.len() as f32;
    let pull = |axis: Vec3| spots.iter().map(|it| (it.0 - center) * (it.0 - center).dot(axis)).sum::<Vec3>();
    (center, (0..12).fold(Vec3::new(0.3, 0.8, 0.5), |axis, _| pull(axis).normalize_or(Vec3::Y)))
}

/// The smaller of the box and the capsule that hold about this share of the spots.
fn around(spots: &[Spot], held: f32, least: f32) -> Volume {
    let ends =
        |way: Vec3| [(1.0 - held) / 6.0, 1.0 - (1.0 - held) / 6.0].map(|it| quantile(spots, it, &|at| at.dot(way)));
    let [min, max] = [0, 1].map(|end| Vec3::from(Vec3::AXES.map(|way| ends(way)[end])));
    let (size, joint) = ((max - min + least).max(Vec3::splat(least * 2.0)), spots[spots.len() / 2].1);
    let numbers = [min.midpoint(max), size].map(|it| it.to_array()).concat();
    let cuboid = Volume { shape: "box", numbers, size: size.element_product(), joint };
    let (center, way) = spread(spots);
    let ([from, to], girth) =
        (ends(way), quantile(spots, 0.7, &|at| (at - center).reject_from_normalized(way).length()));
    let (center, half) = (center + way * (from.midpoint(to) - center.dot(way)), ((to - from) / 2.0 - girth).max(0.0));
    let radius =
        quantile(spots, held, &|at| at.distance(center + way * (at - center).dot(way).clamp(-half, half))).max(least);
    let (shape, axis) =
        if half < 0.1 * radius { ("sphere", &[][..]) } else { ("capsule", &(way * half * 2.0).to_array()[..]) };
    let size = std::f32::consts::PI * radius * radius * (2.0 * half + radius * 4.0 / 3.0);
    let capsule = Volume { shape, numbers: [&center.to_array(), axis, &[radius]].concat(), size, joint };
    if capsule.size < cuboid.size { capsule } else { cuboid }
}

fn fitted(spots: &[Spot], held: f32, least: f32, splits: u32) -> Vec<Volume> {
    let (whole, (center, way)) = (around(spots, held, least), spread(spots));
    let (near, far): (Vec<Spot>, Vec<Spot>) = spots.iter().partition(|spot| (spot.0 - center).dot(way) < 0.0);
    if splits == 0 || near.len().min(far.len()) < SAMPLES / 40 {
        return vec![whole];
    }
    let halves: Vec<Volume> = [near, far].iter().flat_map(|half| fitted(half, held, least, splits - 1)).collect();
    if halves.iter().map(|it| it.size).sum::<f32>() < WORTH_SPLITTING * whole.size { halves } else { vec![whole] }
}

fn collider(part: &str, text: &str) -> Option<Value> {
    let (word, numbers) = text.trim().split_once(' ')?;
    let (shape, keys) = SHAPES.iter().find(|it| it.0 == word)?;
    let (mut numbers, mut collider) =
        (parsed(numbers, &(-1000.0..=1000.0))?.into_iter(), json!({ "part": part, "shape": shape }));
    for &(key, count) in *keys {
        let is_size = matches!(key, "radius" | "size");
        let mut next = || numbers.next().filter(|&it| it > 0.0 || !is_size).map(round);
        collider[key] = if count == 1 { json!(next()?) } else { json!([next()?, next()?, next()?]) };
    }
    numbers.next().is_none().then_some(collider)
}

/// Sets the file's colliders and `locomotion.radius`. `held` is the share of the surface that hurt volumes aim to hold.
pub fn guess(bench: &Bench, held: f32, file: &mut Value, guesser: &mut Guesser<'_>) -> Result<(), DraftError> {
    let (spots, height) = (spots(bench), bench.height());
    // Wings, arms and a tail do not block, but a long body must keep others out of its head.
    let girth = quantile(&spots, 0.7, &|at| at.x.abs()).min(0.3 * height).max(quantile(&spots, 0.93, &|at| at.z));
    let guess = (girth.max(0.15 * height) * 100.0).round() / 100.0;
    let [radius] =
        guesser.numbers((Group::Colliders, "radius", "metres that it keeps others away"), [guess], 0.01..=100.0)?;
    let upright = |part: &str, radius: f32| {
        let (offset, axis) = ([0.0, round(height / 2.0), 0.0], [0.0, round((height - 2.0 * radius).max(0.01)), 0.0]);
        json!([{ "part": part, "shape": "capsule", "offset": offset, "axis": axis, "radius": round(radius) }])
    };
    let mut hurt = Vec::new();
    // One more is left empty, for the user to fill.
    let volumes = fitted(&spots, held, (0.02 * height).max(0.01), SPLITS).into_iter().map(Some).chain([None]);
    for (index, volume) in volumes.enumerate() {
        let lineage = volume.iter().flat_map(|it| bench.rig.skeleton().lineage(it.joint));
        let part = lineage.map(|it| bench.name(it)).find(|it| bench.joint(it).is_some()).unwrap_or("body");
        let (key, guess) = (format!("hurt.{}", index + 1), volume.as_ref().map_or(NONE.to_owned(), Volume::text));
        let form = volume.and_then(|volume| FORMS.split(", ").find(|it| it.starts_with(volume.shape)));
        let text = guesser
            .text((Group::Colliders, &key, &form.map_or(FORMS.to_owned(), |it| format!("{part}: {it}"))), &guess);
        if text != NONE {
            hurt.push(collider(part, &text).ok_or_else(|| refusal(&key, format!("{text:?} is not {FORMS}")))?);
        }
    }
    file["locomotion"]["radius"] = round(radius).into();
    file["colliders"] = json!({
        "solid": upright("body", radius),
        "navigation": upright("clearance", radius * 1.1),
        "hurt": hurt,
        "trigger": [{ "part": "engage", "shape": "sphere", "offset": [0, round(height / 2.0), 0], "radius": round(radius + 0.9) }],
    });
    Ok(())
}
