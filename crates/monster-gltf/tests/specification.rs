//! Checks the corners of glTF that few exporters use, and that a reader must still get right.

mod common;

use common::{arm, glb, read};
use glam::Vec3;
use monster_gltf::{GltfError, Import};
use monster_rig::{Alpha, Model};
use serde_json::{Value, json};

fn edited(edit: impl FnOnce(&mut Value, &mut Vec<u8>)) -> Result<Import, GltfError> {
    let (mut file, mut binary) = arm();
    edit(&mut file, &mut binary);
    read(&glb(&file, &binary))
}

fn model(edit: impl FnOnce(&mut Value)) -> Model {
    edited(|file, _| edit(file)).unwrap().model
}

fn with_material(material: Value) -> Model {
    model(|file| {
        file["meshes"][0]["primitives"][0]["material"] = 0.into();
        file["materials"] = json!([material]);
    })
}

fn tip_at(model: &Model, t_ms: f32) -> Vec3 {
    model.points(&model.worlds(Some((&model.clips[0], t_ms))))[2]
}

#[test]
fn no_material_is_white_and_an_unlit_one_is_not_shaded() {
    assert_eq!(model(|_| {}).mesh.vertices[0].surface.color, Vec3::ONE);
    let unlit = json!({ "pbrMetallicRoughness": { "baseColorFactor": [0, 0.5, 1, 1] }, "extensions": { "KHR_materials_unlit": {} } });
    let mesh = with_material(unlit).mesh;
    assert_eq!((mesh.vertices[0].surface.color, mesh.sections[0].coat.is_unlit), (Vec3::new(0.0, 0.5, 1.0), true));
}

#[test]
fn a_mask_hides_what_is_under_its_cutoff_with_no_texture() {
    let is_clear = |model: Model| {
        model.mesh.sections[0].coat.alpha == Alpha::Blend && model.mesh.vertices[0].surface.translucency == 1.0
    };
    for (alpha, expected) in [(0.49, true), (0.5, false)] {
        let material = json!({ "alphaMode": "MASK", "pbrMetallicRoughness": { "baseColorFactor": [1, 0, 0, alpha] } });
        assert_eq!(is_clear(with_material(material)), expected, "{alpha}");
    }
    // The weights serve as colours here, and each has an alpha of zero.
    assert!(is_clear(model(|file| {
        file["meshes"][0]["primitives"][0]["attributes"]["COLOR_0"] = 2.into();
        file["meshes"][0]["primitives"][0]["material"] = 0.into();
        file["materials"] = json!([{ "alphaMode": "MASK" }]);
    })));
}

#[test]
fn black_vertex_colours_are_named_as_the_cause() {
    let warnings = |colors: usize| {
        let import = edited(|file, _| {
            file["accessors"]
                .as_array_mut()
                .unwrap()
                .push(json!({ "componentType": 5126, "count": 3, "type": "VEC3" }));
            file["meshes"][0]["primitives"][0]["attributes"]["COLOR_0"] = colors.into();
        });
        import.unwrap().warnings.concat()
    };
    assert!(warnings(5).contains("vertex colours are all black"));
    assert_eq!(warnings(2), "");
}

#[test]
fn a_count_may_be_written_as_a_float_if_it_is_whole() {
    assert_eq!(model(|file| file["accessors"][0]["count"] = json!(3.0)).mesh.triangle_count(), 1);
    let refusal = edited(|file, _| file["accessors"][0]["count"] = json!(2.5)).unwrap_err().to_string();
    assert!(refusal.contains("2.5 is not a count") && refusal.contains("column"), "{refusal}");
}

#[test]
fn a_primitive_with_no_positions_and_a_hidden_node_draw_nothing() {
    let bare = json!({ "attributes": { "NORMAL": 0 } });
    assert_eq!(
        model(|file| file["meshes"][0]["primitives"].as_array_mut().unwrap().push(bare)).mesh.triangle_count(),
        1
    );
    for (visible, triangles) in [(true, 2), (false, 1)] {
        let model = model(|file| {
            file["nodes"][0]["mesh"] = 0.into();
            file["nodes"][1]["extensions"] = json!({ "KHR_node_visibility": { "visible": visible } });
        });
        assert_eq!(model.mesh.triangle_count(), triangles);
    }
}

#[test]
fn each_instance_is_drawn_in_its_place() {
    let instanced = |attributes: Value| {
        edited(|file, _| {
            file["nodes"][2] =
                json!({ "mesh": 0, "extensions": { "EXT_mesh_gpu_instancing": { "attributes": attributes } } });
        })
    };
    let model = instanced(json!({ "TRANSLATION": 4 })).unwrap().model;
    assert_eq!((model.mesh.triangle_count(), model.rest_bounds().1), (2, Vec3::new(110.0, 200.0, 0.0)));
    let refusal = instanced(json!({ "TRANSLATION": 4, "SCALE": 0 })).unwrap_err().to_string();
    assert_eq!(refusal, "at nodes[2]: the attributes of its instances differ in length");
}

#[test]
fn a_pointer_moves_the_node_that_it_names() {
    let target =
        json!({ "path": "pointer", "extensions": { "KHR_animation_pointer": { "pointer": "/nodes/0/translation" } } });
    let model = model(|file| file["animations"][0]["channels"][0]["target"] = target);
    assert_eq!(tip_at(&model, 500.0).x, 50.0);
}

#[test]
fn a_clip_with_keys_before_zero_plays_whole() {
    let first_key = 60..64;
    let model = edited(|_, binary| binary[first_key].copy_from_slice(&(-1f32).to_le_bytes())).unwrap().model;
    assert_eq!((model.clips[0].duration_ms, tip_at(&model, 0.0).x, tip_at(&model, 1000.0).x), (2000, 0.0, 50.0));
}
