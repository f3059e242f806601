//! `collider-coverage`.

use glam::Vec3;
use monster_definition::{KeyPath, Layer, Lod, State};
use monster_runtime::{Placement, Solid, colliders};

use crate::fault::Fault;
use crate::raster::{Silhouette, triangles};
use crate::specimen::Specimen;
use crate::{Code, Measure};

const LEAST_HELD: f32 = 0.7;
const MOST_SILHOUETTES: f32 = 2.0;

pub fn coverage(it: &Specimen) -> Vec<Fault<'_>> {
    let on =
        |layer: Layer, state: State| colliders(it.monster(), layer, state, Placement::default()).map(|it| it.solid);
    let is_there = |layer: Layer| match layer {
        Layer::Attack => !it.monster().attacks.is_empty(),
        Layer::Hurt => on(layer, State::Idle).next().is_some(),
        _ => State::ALL.iter().any(|&state| on(layer, state).next().is_some()),
    };
    let fault = |message: String, measure: Measure, layer: Layer| {
        let path = if layer == Layer::Attack {
            KeyPath::root("attacks")
        } else {
            KeyPath::root("colliders").key(layer.as_str())
        };
        Fault::new(Code::ColliderCoverage, message, measure, path, it.idle()).seen_with("overlay=hurt&camera=close")
    };
    let absent = Layer::ALL.iter().filter(|&&layer| !is_there(layer)).map(|&layer| {
        let missing = fault(format!("the {layer} layer has no volume that is on"), Measure::absent("volumes"), layer);
        missing.seen_with("overlay=solid,navigation,hurt,trigger")
    });
    let mut faults: Vec<Fault<'_>> = absent.collect();
    let hurt: Vec<Solid> = on(Layer::Hurt, State::Idle).collect();
    if hurt.is_empty() {
        return faults;
    }
    let (points, indices) = (it.points(&it.pose(it.idle()), Lod::Near), &it.rig.mesh(Lod::Near).indices);
    let held = share_held(&hurt, triangles::of_mesh(&points, indices));
    if held < LEAST_HELD {
        let message =
            "at idle the hurt volumes hold too little of the surface, so blows pass through it; enlarge or add some";
        faults.push(fault(
            message.to_owned(),
            Measure::new(held * 100.0, LEAST_HELD * 100.0, "% of the surface"),
            Layer::Hurt,
        ));
    }
    let body = Silhouette::at_encounter(it.height(), triangles::of_mesh(&points, indices));
    let volumes = Silhouette::at_encounter(it.height(), hurt.iter().flat_map(triangles::of_solid));
    let ratio = volumes.area() as f32 / body.area().max(1) as f32;
    if ratio > MOST_SILHOUETTES {
        let message = "at idle the hurt volumes are far larger than the body, so blows land on air; shrink them";
        faults.push(fault(
            message.to_owned(),
            Measure::new(ratio, MOST_SILHOUETTES, "times its silhouette"),
            Layer::Hurt,
        ));
    }
    faults
}

/// By area. A large triangle is sampled at four points.
fn share_held(volumes: &[Solid], surface: impl Iterator<Item = [Vec3; 3]>) -> f32 {
    let (held, total) = surface.fold((0.0, 0.0), |(held, total), [a, b, c]| {
        let (area, center) = ((b - a).cross(c - a).length(), (a + b + c) / 3.0);
        let points = [center, center.midpoint(a), center.midpoint(b), center.midpoint(c)];
        let inside = points.iter().filter(|&&point| volumes.iter().any(|it| it.contains(point))).count();
        (held + area * inside as f32 / 4.0, total + area)
    });
    if total > 0.0 { held / total } else { 0.0 }
}
