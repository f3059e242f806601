//! Builds a small glTF file in code, for the tests.

#![allow(dead_code)]

use monster_gltf::{GltfError, Import, import};
use serde_json::{Value, json};

/// Returns the JSON and the buffer of one triangle, 200 units tall, whose tip follows a bone that a clip moves
/// 100 units along x in a second.
pub fn arm() -> (Value, Vec<u8>) {
    let floats = |values: &[f32]| values.iter().flat_map(|value| value.to_le_bytes()).collect::<Vec<u8>>();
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

pub fn glb(file: &Value, binary: &[u8]) -> Vec<u8> {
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

pub fn read(bytes: &[u8]) -> Result<Import, GltfError> {
    import(bytes, &|_| Err("no such file".to_owned()))
}
