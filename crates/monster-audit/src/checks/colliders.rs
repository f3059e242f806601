//! Checks that the space which a file declares fits the body at idle: `collider-coverage`, `invisible-wall` and
//! `wrong-height`.

use glam::{Vec3, Vec3Swizzles};
use monster_definition::{KeyPath, Layer, Lod, MonsterDefinition, State};
use monster_rig::Pose;
use monster_runtime::{Placement, Solid, colliders, solid_radius};

use crate::fault::{Fault, Limit};
use crate::raster::{Silhouette, triangles};
use crate::specimen::Specimen;
use crate::{Code, Measure, Unit};

/// The least share of the body's surface that must lie inside the hurt volumes.
const LEAST_COVERED: f32 = 0.7;
/// The hurt volumes' silhouette may be at most this many times as large as the body's.
const MOST_SILHOUETTES: f32 = 2.0;
/// How far outside the body it may block the way.
const MOST_WALL: Limit = Limit::at_most(Code::InvisibleWall, 25.0, Unit::PercentOfSize);
/// How far the real height may be from `locomotion.height`.
const MOST_HEIGHT_ERROR: Limit = Limit::at_most(Code::WrongHeight, 25.0, Unit::PercentOfHeight);
/// The top of the body proper is the height under which this percentage of the surface lies.
const BULK_PERCENT: usize = 97;

/// How well the hurt volumes fit the body.
#[derive(Clone, Copy)]
struct Coverage {
    /// The share of the surface that lies inside them.
    covered: f32,
    /// Their silhouette's area over the body's.
    ratio: f32,
}

impl Coverage {
    fn measure(specimen: &Specimen, pose: &Pose, hurt: &[Solid]) -> Self {
        let points = specimen.points(pose, Lod::Near);
        let surface = || triangles::of_mesh(&points, &specimen.rig.mesh(Lod::Near).indices);
        let body = Silhouette::at_encounter(specimen.height(), surface());
        let volumes = Silhouette::at_encounter(specimen.height(), hurt.iter().flat_map(triangles::of_solid));
        Self { covered: share_covered(hurt, surface()), ratio: volumes.area() as f32 / body.area().max(1) as f32 }
    }
}

/// Checks that every layer has a volume, and that the hurt volumes fit the body.
pub fn coverage(specimen: &Specimen) -> Vec<Fault<'_>> {
    let monster = specimen.monster();
    let fault = |message: &str, measure: Measure, layer: Layer| {
        let path = match layer {
            Layer::Attack => KeyPath::root("attacks"),
            _ => KeyPath::root("colliders").key(layer.as_str()),
        };
        Fault::new(Code::ColliderCoverage, message.to_owned(), measure, path, specimen.idle())
    };
    let mut faults = Vec::new();
    for &layer in Layer::ALL.iter().filter(|&&layer| !has_layer(monster, layer)) {
        let message = format!("the {layer} layer has no volume that is on");
        let missing = fault(&message, Measure::absent(Unit::Volumes), layer);
        faults.push(missing.seen_with("overlay=solid,navigation,hurt,trigger"));
    }
    let hurt = colliders(monster, Layer::Hurt, State::Idle, Placement::default());
    let hurt: Vec<Solid> = hurt.map(|volume| volume.solid).collect();
    if hurt.is_empty() {
        return faults;
    }
    let pose = specimen.pose(specimen.idle());
    let key = specimen.key_of(&pose).and(format!("{hurt:?}"));
    let Coverage { covered, ratio } = specimen.memory.recall(key, || Coverage::measure(specimen, &pose, &hurt));
    if covered < LEAST_COVERED {
        let message =
            "at idle the hurt volumes hold too little of the surface, so blows pass through it; enlarge or add some";
        let measure = Measure::new(covered * 100.0, LEAST_COVERED * 100.0, Unit::PercentOfSurface);
        faults.push(fault(message, measure, Layer::Hurt).seen_with("overlay=hurt&camera=close"));
    }
    if ratio > MOST_SILHOUETTES {
        let message = "at idle the hurt volumes are far larger than the body, so blows land on air; shrink them";
        let measure = Measure::new(ratio, MOST_SILHOUETTES, Unit::TimesSilhouette);
        faults.push(
            fault(message, measure, Layer::Hurt).about("colliders.hurt size").seen_with("overlay=hurt&camera=close"),
        );
    }
    faults
}

pub fn invisible_wall(specimen: &Specimen) -> Vec<Fault<'_>> {
    let monster = specimen.monster();
    let points = specimen.points(&specimen.pose(specimen.idle()), Lod::Far);
    let Some(body_radius) = points.iter().map(|point| point.xz().length()).reduce(f32::max) else { return Vec::new() };
    let judge = |radius: f32, message: &str, path: KeyPath| {
        let outside = specimen.percent_of_size((radius - body_radius).max(0.0));
        MOST_WALL.judge(outside, message.to_owned(), path, specimen.idle()).seen_with("overlay=solid&camera=top")
    };
    let solid = State::ALL.iter().map(|&state| solid_radius(monster, state)).fold(0.0, f32::max);
    vec![
        judge(
            solid,
            "it blocks heroes far from its body; shrink its solid volumes",
            KeyPath::root("colliders").key("solid"),
        ),
        judge(
            monster.locomotion.radius,
            "it keeps far more room around it than its body takes; lower locomotion.radius",
            KeyPath::root("locomotion").key("radius"),
        ),
    ]
}

pub fn wrong_height(specimen: &Specimen) -> Vec<Fault<'_>> {
    let points = specimen.points(&specimen.pose(specimen.idle()), Lod::Far);
    let Some(at_idle) = points.iter().map(|point| point.y).reduce(f32::max) else { return Vec::new() };
    let declared = specimen.height();
    // The height may be taken with or without something slight on top, such as a horn or a halo.
    let mut heights: Vec<f32> = specimen.bulk_at(specimen.idle()).iter().map(|point| point.y).collect();
    heights.sort_by(f32::total_cmp);
    let of_the_bulk = heights.get(heights.len() * BULK_PERCENT / 100).map_or(at_idle, |height| height.min(at_idle));
    let error = (declared.max(of_the_bulk).min(at_idle) - declared).abs() / declared * 100.0;
    let message = format!(
        "it stands {at_idle:.2} m tall, but locomotion.height says {declared}; every limit and camera scales by that"
    );
    vec![MOST_HEIGHT_ERROR.judge(error, message, KeyPath::root("locomotion").key("height"), specimen.idle())]
}

fn has_layer(monster: &MonsterDefinition, layer: Layer) -> bool {
    let is_on_in = |state: State| colliders(monster, layer, state, Placement::default()).next().is_some();
    match layer {
        Layer::Attack => !monster.attacks.is_empty(),
        Layer::Hurt => is_on_in(State::Idle),
        _ => State::ALL.iter().copied().any(is_on_in),
    }
}

/// Returns the share of a surface's area that lies inside the volumes. Each triangle is sampled at four points.
fn share_covered(volumes: &[Solid], surface: impl Iterator<Item = [Vec3; 3]>) -> f32 {
    let mut covered = 0.0;
    let mut total = 0.0;
    for [a, b, c] in surface {
        let area = (b - a).cross(c - a).length();
        let center = (a + b + c) / 3.0;
        let points = [center, center.midpoint(a), center.midpoint(b), center.midpoint(c)];
        let inside = points.iter().filter(|&&point| volumes.iter().any(|volume| volume.contains(point))).count();
        covered += area * inside as f32 / 4.0;
        total += area;
    }
    if total > 0.0 { covered / total } else { 0.0 }
}
