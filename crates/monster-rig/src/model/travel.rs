//! Measures the travel that is baked into a clip. The runtime moves a monster, so a clip has to play in place.

use glam::Vec3;

use crate::{Clip, Model};

/// About this many of the model's vertices are followed.
const SAMPLES: usize = 200;
/// A move shorter than this share of the body's size is a shift of weight, and not travel.
const LEAST_TRAVEL: f32 = 0.05;
/// The body ends in the pose that it began in if its points stray from their common move by less than this share of it.
const MOST_STRAY: f32 = 0.25;

/// How far a clip carries the whole body over the ground, in the model's space. A fall is no travel: it ends in another
/// pose.
pub fn travel(model: &Model, clip: &Clip) -> Vec3 {
    let [start, end] = [0.0, clip.duration_ms as f32].map(|time_ms| {
        let vertices = model.mesh.vertices.iter().step_by(model.mesh.vertices.len() / SAMPLES + 1);
        model.points_of(vertices, &model.worlds(Some((clip, time_ms))))
    });
    let count = start.len().max(1) as f32;
    let moves = || start.iter().zip(&end).map(|(start, end)| *end - *start);
    let common = moves().sum::<Vec3>() / count;
    let stray = moves().map(|moved| moved.distance(common)).sum::<f32>() / count;
    let size = start.iter().map(|point| point.distance(start[0])).fold(0.0, f32::max);
    let level = common.with_y(0.0);
    if level.length() > LEAST_TRAVEL * size && stray < MOST_STRAY * level.length() { level } else { Vec3::ZERO }
}
