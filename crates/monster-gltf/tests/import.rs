//! Imports a small file, and builds and poses a rig on it.

mod common;

use common::{arm, glb, read};
use glam::Vec3;
use monster_definition::{Library, Lod, State, load};
use monster_gltf::stand_in;
use monster_rig::{MonsterRig, Pose, PoseInput, PoseSpan};
use serde_json::json;

fn tip(rig: &MonsterRig, pose: &Pose) -> Vec3 {
    rig.mesh(Lod::Near).vertices[2].skinned(&rig.skin(pose).collect::<Vec<_>>())
}

#[test]
fn a_plain_model_becomes_a_rig_in_metres_that_plays_its_clip() {
    let (file, binary) = arm();
    let model = read(&glb(&file, &binary)).unwrap().model;
    let definition = stand_in("models/My Arm.glb", &model).unwrap();
    assert_eq!((definition.id.as_str(), definition.locomotion.height), ("my-arm", 2.0));
    let rig = MonsterRig::build(&definition, Some(&model)).unwrap();
    assert_eq!((rig.clips()[0].name.as_str(), rig.clips()[0].duration_ms), ("Wave", 1000));
    let mut pose = Pose::at_rest(&rig);
    rig.pose_clip(0, 250.0, &mut pose);
    assert!(tip(&rig, &pose).abs_diff_eq(Vec3::new(0.25, 2.0, 0.0), 1e-5));
}

#[test]
fn a_definition_retimes_a_clip_and_hangs_shapes_and_sockets_on_the_models_joints() {
    let (file, binary) = arm();
    let model = read(&glb(&file, &binary)).unwrap().model;
    let build = |clip: &str| {
        let file = json!({
            "format": 1, "id": "x", "locomotion": { "radius": 1, "height": 2 },
            "asset": { "kind": "hybrid", "source": "arm.glb", "meters_per_unit": 0.01 },
            "body": {
                "model": { "joints": { "head": "bone" } },
                "sockets": [{ "id": "target", "joint": "head", "at": [0, 1, 0] }],
                "shapes": [{ "shape": "ball", "joint": "head", "size": 0.1 }],
                "states": { "stagger": { "clip": clip } },
            },
        });
        MonsterRig::build(&load("x", file.to_string().as_bytes(), &Library::EMPTY).unwrap().definition, Some(&model))
    };
    assert!(
        build("Waev")
            .unwrap_err()
            .to_string()
            .contains("body.states.stagger.clip: unknown clip \"Waev\"; nearest: Wave")
    );
    let rig = build("Wave").unwrap();
    let mut pose = Pose::at_rest(&rig);
    rig.pose(
        &PoseInput::new(0, &[PoseSpan { age_ms: 100, length_ms: 200, ..PoseSpan::settled(State::Stagger) }]),
        &mut pose,
    );
    assert!(rig.socket("target").unwrap().position(&pose).abs_diff_eq(Vec3::new(0.5, 1.0, 0.0), 1e-5));
    let skin: Vec<_> = rig.skin(&pose).collect();
    assert!(
        rig.mesh(Lod::Near).vertices[3..]
            .iter()
            .all(|vertex| (vertex.skinned(&skin).distance(Vec3::X * 0.5) - 0.1).abs() < 1e-4)
    );
}
