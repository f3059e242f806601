//! Small files built in code.

use glam::Vec3;
use monster_definition::{Library, Lod, State, load};
use monster_gltf::{GltfError, Import, import, stand_in};
use monster_rig::{MonsterRig, Pose, PoseInput, PoseSpan};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use serde_json::{Value, json};

/// One triangle, 200 units tall, whose tip follows a bone that a clip moves 100 units along x in a second.
fn arm() -> (Value, Vec<u8>) {
    let floats = |values: &[f32]| values.iter().flat_map(|it| it.to_le_bytes()).collect::<Vec<u8>>();
    let views = [
        floats(&[-10.0, 0.0, 0.0, 10.0, 0.0, 0.0, 0.0, 200.0, 0.0]),
        vec![0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 0, 0],
        vec![255, 0, 0, 0, 255, 0, 0, 0, 128, 0, 0, 0],
        floats(&[0.0, 1.0]),
        floats(&[0.0, 0.0, 0.0, 100.0, 0.0, 0.0]),
    ];
    let view = |i: usize| json!({ "buffer": 0, "byteOffset": views[..i].concat().len(), "byteLength": views[i].len() });
    let accessor = |view: u32, kind: u32, count: u32, shape: &str| json!({ "bufferView": view, "componentType": kind, "count": count, "type": shape, "normalized": view == 2 });
    let file = json!({
        "asset": { "version": "2.0" },
        "nodes": [{ "name": "bone" }, { "name": "body", "children": [0] }, { "mesh": 0, "skin": 0, "translation": [9, 9, 9] }],
        "skins": [{ "joints": [1, 0] }],
        "meshes": [{ "primitives": [{ "attributes": { "POSITION": 0, "JOINTS_0": 1, "WEIGHTS_0": 2 } }] }],
        "animations": [{ "name": "Wave", "samplers": [{ "input": 3, "output": 4 }], "channels": [{ "sampler": 0, "target": { "node": 0, "path": "translation" } }] }],
        "accessors": [accessor(0, 5126, 3, "VEC3"), accessor(1, 5121, 3, "VEC4"), accessor(2, 5121, 3, "VEC4"), accessor(3, 5126, 2, "SCALAR"), accessor(4, 5126, 2, "VEC3")],
        "bufferViews": (0..5).map(view).collect::<Vec<_>>(),
        "buffers": [{ "byteLength": views.concat().len() }],
    });
    (file, views.concat())
}

fn glb(file: &Value, binary: &[u8]) -> Vec<u8> {
    let mut text = file.to_string().into_bytes();
    text.resize(text.len().next_multiple_of(4), b' ');
    let number = |value: usize| (value as u32).to_le_bytes();
    let total = 28 + text.len() + binary.len();
    [
        b"glTF",
        &number(2)[..],
        &number(total),
        &number(text.len()),
        b"JSON",
        &text,
        &number(binary.len()),
        b"BIN\0",
        binary,
    ]
    .concat()
}

fn read(bytes: &[u8]) -> Result<Import, GltfError> {
    import(bytes, &|_| Err("no such file".to_owned()))
}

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
            .all(|it| (it.skinned(&skin).distance(Vec3::X * 0.5) - 0.1).abs() < 1e-4)
    );
}

#[test]
fn faults_are_named_with_their_place() {
    for (pointer, value, words) in [
        ("/accessors/0/count", json!(4), "accessors[0]: it runs past the end"),
        ("/accessors/0/count", json!(4_000_000_000u64), "the limit is"),
        ("/meshes/0/primitives/0/attributes/POSITION", json!(9), "accessors[9]: it is named, but there are 5"),
        ("/skins/0/joints", json!([1]), "names joint 1 of 1"),
        ("/nodes/0", json!({ "children": [1] }), "cycle"),
        ("/nodes/2", json!({}), "no triangles"),
        ("/buffers/0", json!({ "byteLength": 1, "uri": "my%20data.bin" }), "side file my data.bin: no such file"),
        ("/buffers/0", json!({ "byteLength": 1, "uri": "%2e%2e/data.bin" }), "outside the model's own folder"),
    ] {
        let (mut file, binary) = arm();
        *file.pointer_mut(pointer).unwrap() = value;
        let error = read(&glb(&file, &binary)).unwrap_err().to_string();
        assert!(error.contains(words), "{error}");
    }
    let (mut file, mut binary) = arm();
    assert!(read(&glb(&file, &binary)[..200]).unwrap_err().to_string().contains("cut short"));
    binary[..4].copy_from_slice(&f32::NAN.to_le_bytes());
    assert!(read(&glb(&file, &binary)).unwrap_err().to_string().contains("NaN"));
    file["extensionsRequired"] = json!(["KHR_draco_mesh_compression"]);
    assert_eq!(
        read(&glb(&file, &binary)).unwrap_err(),
        GltfError::Unsupported("KHR_draco_mesh_compression".to_owned())
    );
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(3), failure_persistence: None, ..ProptestConfig::with_cases(3000) })]

    #[test]
    fn a_damaged_file_is_refused_or_gives_a_rig_that_poses(place: prop::sample::Index, byte in prop_oneof![b'0'..=b'9', any::<u8>()]) {
        let (file, binary) = arm();
        let mut bytes = glb(&file, &binary);
        let digits: Vec<usize> = (0..bytes.len()).filter(|&i| !bytes[i].is_ascii_alphabetic() && !bytes[i].is_ascii_punctuation()).collect();
        bytes[*place.get(&digits)] = byte;
        if let Ok(Import { model, .. }) = read(&bytes) && let Ok(definition) = stand_in("a.glb", &model) {
            let rig = MonsterRig::build(&definition, Some(&model)).unwrap();
            let mut pose = Pose::at_rest(&rig);
            (0..rig.clips().len()).for_each(|clip| rig.pose_clip(clip, 500.0, &mut pose));
            let bindings = rig.skin(&pose).len();
            prop_assert!(model.mesh.vertices.iter().flat_map(|it| it.bindings).all(|it| usize::from(it) < bindings));
        }
    }
}
