//! Finds a model's eyes where no name shows them: two small patches of a colour that the rest of the body lacks.

use std::collections::BTreeMap;

use glam::Vec3;
use monster_rig::Model;

use super::skin::{Bounds, Skin, mean};

/// Eyes take up at most this share of the skin, and lie within this share of the body's greatest measure.
const LARGEST_SHARE: f32 = 0.05;
const WIDEST: f32 = 0.7;
/// The bare gap between them is at least this share of their whole width.
const LEAST_GAP: f32 = 0.15;
/// Colours that round alike in this many steps count as one.
const COLOR_STEPS: f32 = 32.0;

/// All of the skin that has one colour.
#[derive(Default)]
struct Patch {
    share: f32,
    points: Vec<Vec3>,
}

/// Returns the way from the body's middle to its eyes, in half-lengths of the body along each axis. It is zero if none
/// is found. `points` has every vertex of the model, stood upright.
pub fn way_to(model: &Model, skin: &Skin, points: &[Vec3]) -> Vec3 {
    let mut patches: BTreeMap<[i32; 3], Patch> = BTreeMap::new();
    let mut shown = Vec::new();
    for ((vertex, &share), &point) in model.mesh.vertices.iter().zip(&skin.shares).zip(points) {
        if share > 0.0 {
            let color = (vertex.surface.color * COLOR_STEPS).round().as_ivec3();
            let patch = patches.entry(color.to_array()).or_default();
            patch.share += share;
            patch.points.push(point);
            shown.push(point);
        }
    }
    let body = Bounds::of(&shown);
    let pairs = patches.values().filter(|patch| patch.is_a_pair_of_eyes(body));
    mean(pairs.map(|pair| (Bounds::of(&pair.points).center() - body.center()) / (body.size() / 2.0)))
}

impl Patch {
    fn is_a_pair_of_eyes(&self, body: Bounds) -> bool {
        let bounds = Bounds::of(&self.points);
        let width = bounds.size().with_y(0.0).max_element();
        let from_middle = self.points.iter().map(|point| (*point - bounds.center()).with_y(0.0).length());
        self.share < LARGEST_SHARE
            && width < WIDEST * body.size().max_element()
            && bounds.size().y < width
            && bounds.center().y > body.min.y + 0.4 * body.size().y
            && 2.0 * from_middle.fold(f32::MAX, f32::min) > LEAST_GAP * width
    }
}
