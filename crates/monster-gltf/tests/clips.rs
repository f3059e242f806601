//! Checks morph targets, clips from other files and from an unseen copy, and what a VRM says of itself.

mod common;

use common::{arm, glb, read};
use glam::Vec3;
use monster_gltf::{Import, inspect, limits};
use monster_rig::Model;
use serde_json::{Value, json};

fn read_changed(change: impl FnOnce(&mut Value)) -> Import {
    let (mut file, binary) = arm();
    change(&mut file);
    inspect(&glb(&file, &binary), &|_| Err("no such file".to_owned())).unwrap()
}

fn tip_at(model: &Model, clip: usize, time_ms: f32) -> Vec3 {
    model.points(&model.worlds(Some((&model.clips[clip], time_ms))))[2]
}

/// Gives the triangle `count` targets that each double it, and has the clip key one weight of 1 among zeros.
fn morphing(file: &mut Value, count: usize) {
    file["meshes"][0]["primitives"][0]["targets"] = vec![json!({ "POSITION": 0 }); count].into();
    file["animations"][0]["channels"][0]["target"] = json!({ "node": 2, "path": "weights" });
    let sparse = json!({ "count": 1, "indices": { "bufferView": 1, "byteOffset": 8, "componentType": 5121 }, "values": { "bufferView": 3, "byteOffset": 4 } });
    file["accessors"][4] = json!({ "componentType": 5126, "count": 2 * count, "type": "SCALAR", "sparse": sparse });
}

#[test]
fn a_clip_moves_a_morph_target_from_wherever_its_default_is() {
    for default in [0.0, 0.25] {
        let model = read_changed(|file| {
            morphing(file, 1);
            file["meshes"][0]["weights"] = json!([default]);
        })
        .model;
        assert_eq!(model.points(&model.worlds(None))[2].y, 200.0 * (1.0 + default));
        assert_eq!([0.0, 500.0, 1000.0].map(|ms| tip_at(&model, 0, ms).y.round()), [200.0, 300.0, 400.0]);
    }
}

#[test]
fn morph_targets_past_the_limit_keep_their_defaults_with_a_warning() {
    let import = read_changed(|file| {
        morphing(file, limits::MORPH_TARGETS + 1);
        file["meshes"][0]["weights"] = vec![0.5; limits::MORPH_TARGETS + 1].into();
    });
    assert_eq!(import.model.morphs.targets.len(), limits::MORPH_TARGETS);
    assert!(import.warnings[0].contains("over 256 morph targets"));
}

#[test]
fn another_files_clip_is_bound_by_name_and_named_for_its_file() {
    let (file, binary) = arm();
    let mut import = read(&glb(&file, &binary)).unwrap();
    let clips_of = |bone_height: f32| {
        read_changed(|file| {
            file["nodes"] = json!([{ "name": "rig:bone", "translation": [0, bone_height, 0] }, { "name": "rig:body", "children": [0] }]);
            file["animations"][0]["name"] = "mixamo.com".into();
        })
    };
    import.add_clips("moves/Punch.fbx", clips_of(0.0)).unwrap();
    import.add_clips("more/Punch.fbx", clips_of(0.0)).unwrap();
    import.add_clips("Giant.glb", clips_of(50.0)).unwrap();
    assert_eq!(import.model.clips.iter().map(|clip| &clip.name).collect::<Vec<_>>(), ["Wave", "Punch", "Punch|Punch"]);
    assert_eq!(tip_at(&import.model, 1, 1000.0), Vec3::new(100.0, 200.0, 0.0));
    assert_eq!((import.model.lenders[0].file.as_str(), import.clip_files.len()), ("Giant.glb", 3));
}

#[test]
fn a_clip_that_drives_an_unseen_copy_drives_the_shown_one() {
    let model = read_changed(|file| {
        file["nodes"].as_array_mut().unwrap().push(json!({ "name": "bone" }));
        file["scenes"] = json!([{ "nodes": [1, 2] }, { "nodes": [3] }]);
        file["animations"][0]["channels"][0]["target"]["node"] = 3.into();
    })
    .model;
    assert_eq!(tip_at(&model, 0, 1000.0).x, 100.0);
}

#[test]
fn both_versions_of_vrm_give_roles_facing_and_credit() {
    let first = json!({ "VRM": { "humanoid": { "humanBones": [{ "bone": "leftLowerLeg", "node": 0 }] }, "meta": { "author": "Us", "licenseName": "CC_BY" } } });
    let second = json!({ "VRMC_vrm": { "humanoid": { "humanBones": { "leftLowerLeg": { "node": 0 } } }, "meta": { "authors": ["Us"], "licenseUrl": "terms" } } });
    for (extensions, forward, license) in [(first, Vec3::NEG_Z, "CC-BY"), (second, Vec3::Z, "terms")] {
        let Import { avatar, model, credit, .. } = read_changed(|file| file["extensions"] = extensions);
        let avatar = avatar.unwrap();
        assert_eq!((avatar.forward, model.nodes[avatar.roles["knee-l"]].name.as_str()), (forward, "bone"));
        assert_eq!((credit.license.as_deref(), credit.provenance.as_deref()), (Some(license), Some("Us")));
    }
}
