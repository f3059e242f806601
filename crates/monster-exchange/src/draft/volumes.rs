//! Fits a draft's colliders to the body as it stands at idle.

use std::f32::consts::PI;

use glam::Vec3;
use monster_definition::Lod;
use monster_rig::{JointIndex, MonsterRig, Pose};
use serde_json::{Value, json};

use super::DraftError;
use super::guess::{Group, Guesser, NONE, Topic, format_numbers, parse_numbers, refusal};
use super::prototype::Prototype;
use super::repairs::Repairs;
use crate::{round, round_to_cm};

/// The surface is stood for by this many points.
const SAMPLES: usize = 1500;
/// The samples are halved this many times over, which gives at most eight hurt volumes, unless a repair asks for more.
const SPLITS: u32 = 3;
/// The share of the surface that hurt volumes aim to cover. The contract asks for 0.7.
const COVERAGE: f32 = 0.86;
/// A split is kept only if the halves' volumes come to under this share of the whole's.
const WORTH_SPLITTING: f32 = 0.72;
/// No number of a `hurt.N` guess is further from 0 than this.
const LARGEST_METRES: f32 = 1000.0;
/// The ways to write the value of a `hurt.N` guess.
const FORMS: &str =
    "sphere X Y Z RADIUS, box X Y Z WIDTH HEIGHT DEPTH, capsule X Y Z AXIS-X AXIS-Y AXIS-Z RADIUS, or none";

/// A point on the body's surface.
#[derive(Clone, Copy)]
struct Sample {
    position: Vec3,
    /// The joint that pulls the surface there most.
    joint: JointIndex,
}

/// A proposed hurt volume.
struct Volume {
    shape: &'static str,
    /// The numbers that `FORMS` lists for the shape, in metres.
    numbers: Vec<f32>,
    cubic_metres: f32,
    /// The joint of one of the samples that it is fitted to.
    joint: JointIndex,
}

/// Fits volumes to samples.
struct Fitter {
    /// The share of the samples that a volume aims to contain.
    coverage: f32,
    /// The least radius of a volume, in metres. A box is also padded by this much.
    least_radius: f32,
}

/// Makes the guesses `radius` and `hurt.N`, and sets the file's `colliders` and `locomotion.radius`.
pub fn guess(
    prototype: &Prototype,
    repairs: &Repairs,
    file: &mut Value,
    guesser: &mut Guesser<'_>,
) -> Result<(), DraftError> {
    let samples = sample_surface(&prototype.rig, &prototype.idle_pose());
    let height = prototype.height();
    // Wings, arms and a tail do not block, but a long body must keep others out of its head.
    let half_width = quantile(&samples, 0.7, |point| point.x.abs()).min(0.3 * height);
    let front = quantile(&samples, 0.93, |point| point.z);
    let guess = round_to_cm(half_width.max(front).max(0.15 * height));
    let topic = Topic::new(Group::Colliders, "radius").why("metres that it keeps others away");
    let [radius] = guesser.numbers(topic, [guess], 0.01..=100.0)?;

    let fitter = Fitter {
        coverage: COVERAGE + repairs.extra_coverage,
        least_radius: (0.02 * height / (1 + repairs.extra_splits) as f32).max(0.01),
    };
    let volumes = fitter.split_and_fit(&samples, SPLITS + repairs.extra_splits);
    let mut hurt = Vec::new();
    // One more guess than there are volumes is left empty, for the user to fill.
    for index in 0..=volumes.len() {
        hurt.extend(hurt_collider(prototype, &format!("hurt.{}", index + 1), volumes.get(index), guesser)?);
    }

    let middle = round(height / 2.0);
    let upright_capsule = |part: &str, radius: f32| {
        let axis = [0.0, round((height - 2.0 * radius).max(0.01)), 0.0];
        json!({ "part": part, "shape": "capsule", "offset": [0.0, middle, 0.0], "axis": axis, "radius": round(radius) })
    };
    file["locomotion"]["radius"] = round(radius).into();
    file["colliders"] = json!({
        "solid": [upright_capsule("body", radius)],
        "navigation": [upright_capsule("clearance", radius * 1.1)],
        "hurt": hurt,
        "trigger": [{ "part": "engage", "shape": "sphere", "offset": [0, middle, 0], "radius": round(radius + 0.9) }],
    });
    Ok(())
}

/// Gives the entries of `colliders.hurt` that fit a rig as it stands in the pose `idle`. Each is named after a joint.
/// Each step of `tightness`, from 0 to 2, gives more and smaller volumes.
pub fn fit_hurt_volumes(rig: &MonsterRig, idle: &Pose, tightness: u32) -> Vec<Value> {
    let coverage = COVERAGE - 0.05 * tightness as f32;
    let fitter = Fitter { coverage, least_radius: (0.02 * rig.height()).max(0.01) };
    let volumes = fitter.split_and_fit(&sample_surface(rig, idle), SPLITS + tightness.min(1));
    volumes
        .iter()
        .filter_map(|volume| parse_collider(&rig.skeleton().joint(volume.joint).name, &volume.text()))
        .collect()
}

impl Volume {
    /// Writes it in one of the `FORMS`.
    fn text(&self) -> String {
        // Adding 0 turns "-0" into "0".
        let written = |&metres: &f32| round_to_cm(metres.clamp(-LARGEST_METRES, LARGEST_METRES)) + 0.0;
        let numbers: Vec<f32> = self.numbers.iter().map(written).collect();
        format!("{} {}", self.shape, format_numbers(&numbers))
    }
}

/// Makes one `hurt.N` guess, and returns its entry of `colliders.hurt` unless its value is `none`.
fn hurt_collider(
    prototype: &Prototype,
    key: &str,
    volume: Option<&Volume>,
    guesser: &mut Guesser<'_>,
) -> Result<Option<Value>, DraftError> {
    let mut part = "body";
    let mut guess = NONE.to_owned();
    let mut why = FORMS.to_owned();
    if let Some(volume) = volume {
        // The collider is named after the nearest joint that plays a role.
        let mut names = prototype.rig.skeleton().lineage(volume.joint).map(|joint| prototype.joint_name(joint));
        part = names.find(|name| prototype.joint(name).is_some()).unwrap_or("body");
        guess = volume.text();
        if let Some(form) = FORMS.split(", ").find(|form| form.starts_with(volume.shape)) {
            why = format!("{part}: {form}");
        }
    }
    let text = guesser.text(Topic::new(Group::Colliders, key).why(why), &guess);
    if text == NONE {
        return Ok(None);
    }
    match parse_collider(part, &text) {
        Some(collider) => Ok(Some(collider)),
        None => Err(refusal(key, format!("{text:?} is not {FORMS}"))),
    }
}

fn parse_collider(part: &str, text: &str) -> Option<Value> {
    let (shape, numbers) = text.trim().split_once(' ')?;
    let numbers = parse_numbers(numbers, &(-LARGEST_METRES..=LARGEST_METRES))?;
    let (offset, rest) = numbers.split_first_chunk::<3>()?;
    let mut collider = json!({ "part": part, "shape": shape, "offset": offset.map(round) });
    match (shape, rest) {
        ("sphere", &[radius]) if radius > 0.0 => collider["radius"] = json!(round(radius)),
        ("box", &[x, y, z]) if x > 0.0 && y > 0.0 && z > 0.0 => collider["size"] = json!([x, y, z].map(round)),
        ("capsule", &[x, y, z, radius]) if radius > 0.0 => {
            collider["axis"] = json!([x, y, z].map(round));
            collider["radius"] = json!(round(radius));
        }
        _ => return None,
    }
    Some(collider)
}

/// Returns points that are spread evenly, by area, over the body at idle. There is always at least one.
fn sample_surface(rig: &MonsterRig, idle: &Pose) -> Vec<Sample> {
    let mesh = rig.mesh(Lod::Near);
    let skin: Vec<_> = rig.skin(idle).collect();
    let points: Vec<Vec3> = mesh.vertices.iter().map(|vertex| rig.point(vertex, &skin)).collect();
    let (triangles, _) = mesh.indices.as_chunks::<3>();
    let corners = |triangle: &[u32; 3]| triangle.map(|index| points[index as usize]);
    let area = |[a, b, c]: [Vec3; 3]| (b - a).cross(c - a).length();
    let area_per_sample = triangles.iter().map(|triangle| area(corners(triangle))).sum::<f32>() / SAMPLES as f32;
    let mut samples = Vec::new();
    let mut unsampled_area = 0.0;
    for triangle in triangles {
        let [a, b, c] = corners(triangle);
        let joint = rig.bindings()[usize::from(mesh.vertices[triangle[0] as usize].bindings[0])].joint;
        unsampled_area += area([a, b, c]);
        while unsampled_area > area_per_sample && samples.len() < SAMPLES {
            // Two irrational steps cover a triangle without clumping.
            let [u, v] = [0.754_877_7, 0.569_840_3].map(|step: f32| (samples.len() as f32 * step).fract());
            samples.push(Sample { position: a.lerp(b.lerp(c, v), u.sqrt()), joint });
            unsampled_area -= area_per_sample;
        }
    }
    samples.push(Sample { position: points.first().copied().unwrap_or_default(), joint: JointIndex::BODY });
    samples
}

/// Returns the value that this share of the samples are at or under.
fn quantile(samples: &[Sample], share: f32, value: impl Fn(Vec3) -> f32) -> f32 {
    let mut values: Vec<f32> = samples.iter().map(|sample| value(sample.position)).collect();
    let index = ((values.len() - 1) as f32 * share) as usize;
    let (_, value, _) = values.select_nth_unstable_by(index, f32::total_cmp);
    *value
}

fn mean_position(samples: &[Sample]) -> Vec3 {
    samples.iter().map(|sample| sample.position).sum::<Vec3>() / samples.len() as f32
}

/// Returns the direction in which the samples spread most from their mean. It is found by power iteration.
fn principal_axis(samples: &[Sample], mean: Vec3) -> Vec3 {
    let mut axis = Vec3::new(0.3, 0.8, 0.5);
    for _ in 0..12 {
        let offsets = samples.iter().map(|sample| sample.position - mean);
        axis = offsets.map(|offset| offset * offset.dot(axis)).sum::<Vec3>().normalize_or(Vec3::Y);
    }
    axis
}

impl Fitter {
    /// Fits one volume to the samples, or several to their halves if those are much smaller.
    fn split_and_fit(&self, samples: &[Sample], splits_left: u32) -> Vec<Volume> {
        let mean = mean_position(samples);
        let axis = principal_axis(samples, mean);
        let cuboid = self.fit_box(samples);
        let capsule = self.fit_capsule(samples, mean, axis);
        let whole = if capsule.cubic_metres < cuboid.cubic_metres { capsule } else { cuboid };
        let (first, second): (Vec<Sample>, Vec<Sample>) =
            samples.iter().partition(|sample| (sample.position - mean).dot(axis) < 0.0);
        if splits_left == 0 || first.len().min(second.len()) < SAMPLES / 100 {
            return vec![whole];
        }
        let mut halves = self.split_and_fit(&first, splits_left - 1);
        halves.extend(self.split_and_fit(&second, splits_left - 1));
        let total: f32 = halves.iter().map(|volume| volume.cubic_metres).sum();
        if total < WORTH_SPLITTING * whole.cubic_metres { halves } else { vec![whole] }
    }

    /// Returns where the samples start and end along a direction. Each of a box's six sides leaves out an equal share.
    fn extent(&self, samples: &[Sample], direction: Vec3) -> [f32; 2] {
        let left_out = (1.0 - self.coverage) / 6.0;
        [left_out, 1.0 - left_out].map(|share| quantile(samples, share, |point| point.dot(direction)))
    }

    fn fit_box(&self, samples: &[Sample]) -> Volume {
        let extents = Vec3::AXES.map(|axis| self.extent(samples, axis));
        let min = Vec3::from(extents.map(|[start, _]| start));
        let max = Vec3::from(extents.map(|[_, end]| end));
        let size = (max - min + self.least_radius).max(Vec3::splat(self.least_radius * 2.0));
        Volume {
            shape: "box",
            numbers: [min.midpoint(max).to_array(), size.to_array()].concat(),
            cubic_metres: size.element_product(),
            joint: samples[samples.len() / 2].joint,
        }
    }

    /// Fits a capsule along `axis`. One that comes out nearly round is given as a sphere.
    fn fit_capsule(&self, samples: &[Sample], mean: Vec3, axis: Vec3) -> Volume {
        let [start, end] = self.extent(samples, axis);
        let girth = quantile(samples, 0.7, |point| (point - mean).reject_from_normalized(axis).length());
        let center = mean + axis * (start.midpoint(end) - mean.dot(axis));
        let half_length = ((end - start) / 2.0 - girth).max(0.0);
        let distance_to_core =
            |point: Vec3| point.distance(center + axis * (point - center).dot(axis).clamp(-half_length, half_length));
        let radius = quantile(samples, self.coverage, distance_to_core).max(self.least_radius);
        let is_round = half_length < 0.1 * radius;
        let mut numbers = center.to_array().to_vec();
        if !is_round {
            numbers.extend((axis * half_length * 2.0).to_array());
        }
        numbers.push(radius);
        Volume {
            shape: if is_round { "sphere" } else { "capsule" },
            numbers,
            cubic_metres: PI * radius * radius * (2.0 * half_length + radius * 4.0 / 3.0),
            joint: samples[samples.len() / 2].joint,
        }
    }
}
