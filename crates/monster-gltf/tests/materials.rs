//! Checks how a small file's colours, textures, alpha and side files are read.

mod common;

use std::io::Cursor;

use common::{arm, glb, read};
use glam::{Vec2, Vec3};
use monster_gltf::{Import, import};
use monster_rig::{Alpha, Coat, Image, Wrap};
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
    file["accessors"]
        .as_array_mut()
        .unwrap()
        .push(json!({ "bufferView": 2, "componentType": 5121, "count": 3, "type": "VEC2", "normalized": true }));
    file["meshes"][0]["primitives"][0]["attributes"]["TEXCOORD_0"] = 5.into();
    file["samplers"] = json!([{ "wrapS": 33071, "wrapT": 33648 }]);
    file["textures"] = json!([{ "source": 0 }, { "source": 1, "sampler": 0 }]);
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
        assert_eq!((section.coat, section.image), (Coat { alpha, two_sided, ..Coat::default() }, Some(0)));
        assert_eq!((surface.color, surface.translucency), (Vec3::new(0.2, 0.4, 0.6), seen_through));
        assert_eq!(model.images[0].pixels, [255, 0, 0, 100]);
    }
}

#[test]
fn emission_glows_and_its_map_has_a_layout_of_its_own() {
    let plain = import_with(
        json!({ "pbrMetallicRoughness": { "baseColorFactor": [0, 0, 0, 1] }, "emissiveFactor": [0, 0, 0.8] }),
    );
    let surface = plain.model.mesh.vertices[0].surface;
    assert_eq!((surface.color, surface.glow), (Vec3::Z * 0.8, 0.8));
    let base = json!({ "baseColorTexture": { "index": 0 } });
    let map = json!({ "index": 1, "extensions": { "KHR_texture_transform": { "offset": [0.5, 0.25] } } });
    let mapped =
        import_with(json!({ "pbrMetallicRoughness": base, "emissiveFactor": [1, 0.5, 1], "emissiveTexture": map }))
            .model;
    let vertex = mapped.mesh.vertices[0];
    assert_eq!((vertex.uv, vertex.glow_uv, vertex.surface.glow), (Vec2::X, Vec2::new(1.5, 0.25), 0.0));
    // In sRGB, 186 is half as bright as 255.
    assert_eq!(mapped.images[mapped.mesh.sections[0].coat.glow_image.unwrap()].pixels, [0, 186, 0, 255]);
}

#[test]
fn normal_and_roughness_maps_and_the_samplers_wrap_reach_the_mesh() {
    let pbr = json!({ "metallicRoughnessTexture": { "index": 0 }, "roughnessFactor": 1 });
    let model = import_with(json!({ "pbrMetallicRoughness": pbr, "normalTexture": { "index": 1 } })).model;
    let coat = model.mesh.sections[0].coat;
    let [normal, roughness] =
        [coat.normal_image, coat.roughness_image].map(|image| &model.images[image.unwrap()].pixels[..2]);
    assert_eq!((normal, roughness, coat.wrap), (&[0, 255][..], &[255, 0][..], [Wrap::Clamp, Wrap::Mirror]));
    assert_eq!(model.mesh.vertices[0].surface.gloss, 0.0);
}

#[test]
fn a_texture_that_cannot_be_had_is_left_out_and_named() {
    let read_with = |image: Value| {
        let (mut file, binary) = arm();
        file["meshes"][0]["primitives"][0]["material"] = 0.into();
        file["materials"] = json!([{ "pbrMetallicRoughness": { "baseColorTexture": { "index": 0 } } }]);
        file["textures"] = json!([{ "source": 0 }]);
        file["images"] = json!([image]);
        let side = |name: &str| match name {
            "here.png" => Ok(png([0; 4])),
            "page.png" => Ok(b"<html>not found</html>".to_vec()),
            _ if name.contains("..") || name.contains(':') => panic!("{name} was asked for"),
            _ => Err("no such file".to_owned()),
        };
        import(&glb(&file, &binary), &side).unwrap()
    };
    for (image, words) in [
        (json!({ "uri": "gone.png" }), "gone.png: no such file"),
        (json!({ "uri": "../textures/gone.png" }), "../textures/gone.png"),
        (json!({ "uri": "page.png" }), "it is not a PNG"),
        (json!({ "name": "skin" }), "The texture skin is left out"),
    ] {
        let import = read_with(image);
        assert!(
            import.model.mesh.sections[0].image.is_none() && import.warnings[0].contains(words),
            "{:?}",
            import.warnings
        );
    }
    let found = read_with(json!({ "uri": "C:\\art\\here.png" }));
    assert_eq!((found.model.mesh.sections[0].image, found.warnings.len()), (Some(0), 0));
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
