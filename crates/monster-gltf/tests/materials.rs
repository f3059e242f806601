//! Checks how a small file's colours, textures, alpha and side files are read.

mod common;

use std::io::Cursor;

use common::{arm, glb, read};
use glam::Vec3;
use monster_gltf::{Import, import};
use monster_rig::{Alpha, Coat, Image};
use serde_json::{Value, json};

fn png(pixel: [u8; 4]) -> Vec<u8> {
    let mut bytes = Cursor::new(Vec::new());
    image::RgbaImage::from_pixel(1, 1, image::Rgba(pixel)).write_to(&mut bytes, image::ImageFormat::Png).unwrap();
    bytes.into_inner()
}

/// Imports the small file with one material. Texture 0 is red and texture 1 is green.
fn import_with(material: Value) -> Import {
    let (mut file, binary) = arm();
    file["meshes"][0]["primitives"][0]["material"] = 0.into();
    file["materials"] = json!([material]);
    file["textures"] = json!([{ "source": 0 }, { "source": 1 }]);
    file["images"] = json!([{ "uri": "red" }, { "uri": "green" }]);
    let side = |name: &str| Ok(png(if name == "red" { [255, 0, 0, 100] } else { [0, 255, 0, 255] }));
    let mut import = import(&glb(&file, &binary), &side).unwrap();
    let decode =
        |bytes: &Vec<u8>| Image { width: 1, height: 1, pixels: image::load_from_memory(bytes).unwrap().into_bytes() };
    import.set_images(&import.encoded_images.iter().map(decode).collect::<Vec<_>>());
    import
}

#[test]
fn each_alpha_mode_and_sidedness_reaches_the_mesh() {
    let base = json!({ "baseColorFactor": [0.2, 0.4, 0.6, 0.5], "baseColorTexture": { "index": 0 } });
    for (mode, alpha, seen_through) in
        [("OPAQUE", Alpha::Opaque, 0.0), ("BLEND", Alpha::Blend, 0.5), ("MASK", Alpha::Cutout(102), 0.0)]
    {
        let two_sided = mode == "MASK";
        let model = import_with(
            json!({ "pbrMetallicRoughness": base, "alphaMode": mode, "alphaCutoff": 0.2, "doubleSided": two_sided }),
        )
        .model;
        let section = &model.mesh.sections[0];
        let surface = model.mesh.vertices[0].surface;
        assert_eq!((section.coat, section.image), (Coat { alpha, two_sided }, Some(0)));
        assert_eq!((surface.color, surface.translucency), (Vec3::new(0.2, 0.4, 0.6), seen_through));
        assert_eq!(model.images[0].pixels, [255, 0, 0, 100]);
    }
}

#[test]
fn emission_glows_and_its_map_is_folded_into_the_texture() {
    let plain = import_with(
        json!({ "pbrMetallicRoughness": { "baseColorFactor": [0, 0, 0, 1] }, "emissiveFactor": [0, 0, 0.8] }),
    );
    let surface = plain.model.mesh.vertices[0].surface;
    assert_eq!((surface.color, surface.glow), (Vec3::Z * 0.8, 0.8));
    let base = json!({ "baseColorTexture": { "index": 0 } });
    let mapped = import_with(
        json!({ "pbrMetallicRoughness": base, "emissiveFactor": [1, 1, 1], "emissiveTexture": { "index": 1 } }),
    );
    assert_eq!(mapped.model.mesh.sections[0].coat.alpha, Alpha::Glow);
    assert_eq!(mapped.model.images.iter().map(|image| &image.pixels[..]).collect::<Vec<_>>(), [[0, 255, 0, 0]]);
}

#[test]
fn vertex_colours_multiply_the_base_colour() {
    let (mut file, binary) = arm();
    file["meshes"][0]["primitives"][0]["attributes"]["COLOR_0"] = 2.into();
    file["meshes"][0]["primitives"][0]["material"] = 0.into();
    file["materials"] = json!([{ "pbrMetallicRoughness": { "baseColorFactor": [0.5, 1, 1, 1] } }]);
    let vertices = read(&glb(&file, &binary)).unwrap().model.mesh.vertices;
    assert_eq!([0, 2].map(|index| vertices[index].surface.color), [Vec3::X * 0.5, Vec3::X * 64.0 / 255.0]);
}

#[test]
fn a_mirrored_rigid_mesh_keeps_its_outside_out() {
    let facing = |scale: f32| {
        let (mut file, binary) = arm();
        file["nodes"][2] = json!({ "mesh": 0, "scale": [scale, 1, 1] });
        let model = read(&glb(&file, &binary)).unwrap().model;
        let points = model.points(&model.worlds(None));
        let [a, b, c] = [0, 1, 2].map(|corner| points[model.mesh.indices[corner] as usize]);
        (b - a).cross(c - a).normalize()
    };
    assert_eq!([facing(1.0), facing(-1.0)], [Vec3::Z; 2]);
}

#[test]
fn a_side_file_is_tried_decoded_and_then_as_it_is_written() {
    let (mut file, binary) = arm();
    file["buffers"][0]["uri"] = "my%20data.bin".into();
    let clean = file.to_string();
    for text in
        [clean.clone(), format!("\u{feff}{}\r\n", serde_json::to_string_pretty(&file).unwrap().replace('\n', "\r\n"))]
    {
        for name in ["my data.bin", "my%20data.bin"] {
            let side = |path: &str| if path == name { Ok(binary.clone()) } else { Err("no such file".to_owned()) };
            assert_eq!(import(text.as_bytes(), &side).unwrap().model.mesh.triangle_count(), 1);
        }
    }
}
