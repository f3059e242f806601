//! Reads Draco meshes and KTX2 textures, whole and damaged.
//!
//! The mesh is the far level of the bundled slime, packed by Google's encoder. Each texture is red on the left and blue on
//! the right, packed by Basis Universal's.

mod common;

use common::{arm, glb};
use glam::Vec3;
use monster_gltf::{Decoders, GltfError, Import, inspect_with};
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;
use serde_json::json;

const DRACO: &[u8] = include_bytes!("../../../tests/fixtures/packed/slime-draco.glb");
const TEXTURES: [&[u8]; 2] = [
    include_bytes!("../../../tests/fixtures/packed/etc1s.ktx2"),
    include_bytes!("../../../tests/fixtures/packed/uastc.ktx2"),
];

fn read_mesh(bytes: &[u8], decoders: Decoders) -> Result<Import, GltfError> {
    inspect_with(bytes, &|_| Err("no such file".to_owned()), decoders)
}

fn read_texture(texture: &[u8], decoders: Decoders) -> Result<Import, GltfError> {
    let (mut file, binary) = arm();
    file["extensionsRequired"] = json!(["KHR_texture_basisu"]);
    file["meshes"][0]["primitives"][0]["material"] = 0.into();
    file["materials"] = json!([{ "pbrMetallicRoughness": { "baseColorTexture": { "index": 0 } } }]);
    file["textures"] = json!([{ "extensions": { "KHR_texture_basisu": { "source": 0 } } }]);
    file["images"] = json!([{ "uri": "skin.ktx2" }]);
    inspect_with(&glb(&file, &binary), &|_| Ok(texture.to_vec()), decoders)
}

#[test]
fn a_draco_mesh_has_the_triangles_bounds_and_skin_of_its_original() {
    let model = read_mesh(DRACO, Decoders::ALL).unwrap().model;
    let (min, max) = model.rest_bounds();
    assert_eq!(model.mesh.triangle_count(), 934);
    assert!(
        min.abs_diff_eq(Vec3::new(-1.1776, -0.0011, -0.8038), 1e-3)
            && max.abs_diff_eq(Vec3::new(1.1776, 1.425, 0.7104), 1e-3)
    );
    assert!(
        model.mesh.vertices.iter().any(|vertex| vertex.weights[1] > 0.1 && vertex.bindings[0] != vertex.bindings[1])
    );
}

#[test]
fn both_kinds_of_ktx2_texture_keep_their_colours() {
    for texture in TEXTURES {
        let image = image::load_from_memory(&read_texture(texture, Decoders::ALL).unwrap().encoded_images[0])
            .unwrap()
            .into_rgb8();
        for (x, expected) in [(2, [220, 40, 40]), (13, [40, 40, 220])] {
            let found = image.get_pixel(x, 8).0;
            assert!(found.iter().zip(expected).all(|(found, expected)| found.abs_diff(expected) < 12), "{found:?}");
        }
    }
}

#[test]
fn only_a_packed_file_asks_for_the_decoders() {
    let (file, binary) = arm();
    assert!(read_mesh(&glb(&file, &binary), Decoders::NONE).is_ok());
    assert_eq!(read_mesh(DRACO, Decoders::NONE).unwrap_err(), GltfError::NeedsDecoders);
    assert_eq!(read_texture(TEXTURES[0], Decoders::NONE).unwrap_err(), GltfError::NeedsDecoders);
}

#[test]
fn an_absurd_ktx2_texture_is_refused_by_its_header_and_a_cut_one_is_left_out() {
    let mut huge = TEXTURES[1].to_vec();
    huge[20..28].copy_from_slice(&60_000u32.to_le_bytes().repeat(2));
    assert!(read_texture(&huge, Decoders::ALL).unwrap_err().to_string().contains("the limit is 8192"));
    assert!(
        read_texture(&TEXTURES[0][..200], Decoders::ALL).unwrap().warnings[0]
            .contains("not a whole ETC1S or UASTC texture")
    );
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(19), failure_persistence: None, ..ProptestConfig::with_cases(1500) })]

    #[test]
    fn damaged_draco_data_is_refused_or_gives_a_sound_mesh(changes in prop::collection::vec(any::<(Index, u8)>(), 1..4)) {
        let mut bytes = DRACO.to_vec();
        let start = bytes.windows(5).position(|word| word == b"DRACO").unwrap();
        for (place, byte) in changes {
            *place.get_mut(&mut bytes[start..]) = byte;
        }
        if let Ok(Import { model, .. }) = read_mesh(&bytes, Decoders::ALL) {
            prop_assert!(model.mesh.indices.iter().all(|&index| (index as usize) < model.mesh.vertices.len()));
            prop_assert!(model.points(&model.worlds(None)).iter().all(|point| point.is_finite()));
        }
    }

    #[test]
    fn a_damaged_ktx2_texture_is_left_out_or_gives_an_image(texture in select(&TEXTURES[..]), changes in prop::collection::vec(any::<(Index, u8)>(), 1..4)) {
        let mut bytes = texture.to_vec();
        for (place, byte) in changes {
            *place.get_mut(&mut bytes) = byte;
        }
        if let Ok(import) = read_texture(&bytes, Decoders::ALL) {
            prop_assert_eq!(import.encoded_images.len() + import.warnings.len(), 1);
        }
    }
}
