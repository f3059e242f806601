//! Monsters and rigs that the rig's tests share.

#![allow(dead_code)]

use monster_definition::{Library, MonsterDefinition, load, load_bundled};
use monster_rig::{JointIndex, MonsterRig, Pose};
use serde_json::{Value, json};

pub const LIBRARY: Library = Library(menagerie_assets::FILES);

pub fn definition(id: &str) -> MonsterDefinition {
    load_bundled(id, LIBRARY).unwrap().unwrap().definition
}

pub fn bundled(id: &str) -> MonsterRig {
    MonsterRig::build(&definition(id), None).unwrap()
}

/// A 2 m monster with this body.
pub fn with_body(body: Value) -> MonsterDefinition {
    let file = json!({ "format": 1, "id": "x", "locomotion": { "radius": 1, "height": 2 }, "body": body });
    load("x", file.to_string().as_bytes(), &LIBRARY).unwrap_or_else(|error| panic!("{error}")).definition
}

pub fn matrices(rig: &MonsterRig, pose: &Pose) -> Vec<glam::Affine3A> {
    (0..rig.skeleton().joints().len()).map(|index| pose.world(JointIndex(index))).collect()
}
