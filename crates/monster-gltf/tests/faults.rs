//! Broken files are refused with their place, and never with a panic.

mod common;

use common::{arm, glb, read};
use monster_gltf::{GltfError, import};
use serde_json::json;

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
    file["extensionsRequired"] = json!(["EXT_texture_avif"]);
    assert_eq!(read(&glb(&file, &binary)).unwrap_err(), GltfError::Unsupported("EXT_texture_avif".to_owned()));
}

#[test]
fn a_file_cut_at_any_byte_is_refused() {
    let (file, binary) = arm();
    let whole = glb(&file, &binary);
    assert!(read(&whole).is_ok());
    (0..whole.len()).for_each(|length| assert!(read(&whole[..length]).is_err(), "{length}"));
}

#[test]
fn nothing_outside_the_models_folder_is_asked_for() {
    let outside = ["../a.bin", "b/../../a.bin", "..\\a.bin", "/etc/a", "C:\\a.bin", "https://example.org/a.bin"];
    for uri in outside.into_iter().chain(["//example.org/a", "..%2fa.bin", "%252e%252e/a.bin", "file:///a"]) {
        let (mut file, _) = arm();
        file["buffers"][0]["uri"] = uri.into();
        let error = import(file.to_string().as_bytes(), &|path| panic!("{uri} read {path}")).unwrap_err();
        assert!(error.to_string().contains("outside the model's own folder"), "{uri}: {error}");
    }
}

#[test]
fn an_absurd_image_is_refused_by_its_header() {
    let (mut file, binary) = arm();
    file["meshes"][0]["primitives"][0]["material"] = 0.into();
    file["materials"] = json!([{ "pbrMetallicRoughness": { "baseColorTexture": { "index": 0 } } }]);
    file["textures"] = json!([{ "source": 0 }]);
    file["images"] = json!([{ "uri": "a.png" }]);
    let refusal = |image: &[u8]| import(&glb(&file, &binary), &|_| Ok(image.to_vec())).unwrap_err().to_string();
    let header = [b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR".as_slice(), &60_000u32.to_be_bytes().repeat(2), &[8, 6, 0, 0, 0]];
    assert_eq!(
        refusal(&header.concat()),
        "the model has 60000 pixels along a side of one image, and the limit is 8192"
    );
}

#[test]
fn too_many_nodes_are_counted() {
    let (mut file, binary) = arm();
    file["nodes"].as_array_mut().unwrap().resize(5000, json!({}));
    assert_eq!(read(&glb(&file, &binary)).unwrap_err().to_string(), "the model has 5000 nodes, and the limit is 1024");
}
