//! Gives JavaScript the crate `menagerie-monsters`. The TypeScript in `packages/monsters` is its only caller.
//!
//! Small things cross as JSON text, and meshes and poses as typed arrays. A fault is thrown as its sentence, and a
//! fault of loading as the JSON of its problems.

mod fight;
mod loader;
mod monster;

use serde::Serialize;

fn json(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("it is plain data")
}

fn sentence(error: impl ToString) -> String {
    error.to_string()
}

/// Gives each joint's translation, rotation and scale, as ten numbers.
fn joints_of(pose: &menagerie_monsters::Pose) -> Vec<f32> {
    let mut numbers = Vec::with_capacity(pose.joints().len() * 10);
    for joint in pose.joints() {
        numbers.extend(joint.translation);
        numbers.extend(joint.rotation);
        numbers.extend(joint.scale);
    }
    numbers
}
