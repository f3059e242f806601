//! Converts a small FBX file of the project's own, whole and damaged.

use std::path::PathBuf;
use std::{env, fs};

use glam::{Vec2, Vec3};
use monster_fbx::{FbxError, to_glb};
use monster_gltf::{GltfError, Import};
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;

const FLAG: &str = include_str!("../../../tests/fixtures/flag.fbx");

fn read(glb: &[u8]) -> Result<Import, GltfError> {
    monster_gltf::import(glb, &|_| Err("no such file".to_owned()))
}

#[test]
fn units_axes_skin_blend_shapes_and_textures_come_across() {
    for text in [FLAG.to_owned(), FLAG.replace('\n', "\r\n")] {
        let Import { model, warnings, .. } = read(&to_glb(text.as_bytes()).unwrap()).unwrap();
        let top_right = model.mesh.vertices.iter().position(|vertex| vertex.uv == Vec2::X).unwrap();
        let bottom_left = model.mesh.vertices.iter().position(|vertex| vertex.uv == Vec2::Y).unwrap();
        let clip = &model.clips[0];
        assert_eq!((model.mesh.triangle_count(), clip.name.as_str(), clip.duration_ms), (2, "Wave", 1000));
        let points = model.points(&model.worlds(Some((clip, 500.0))));
        assert!(points[top_right].abs_diff_eq(Vec3::new(1.0, 2.5, 0.0), 1e-4), "{}", points[top_right]);
        assert!(points[bottom_left].abs_diff_eq(Vec3::X * -0.5, 1e-4), "{}", points[bottom_left]);
        assert!(warnings[0].starts_with("The texture cloth.png is left out"), "{warnings:?}");
    }
}

#[test]
fn what_is_not_fbx_or_passes_a_limit_is_refused_in_words() {
    let refusal = |bytes: &[u8]| to_glb(bytes).unwrap_err().to_string();
    assert!(refusal(b"<html>").starts_with("not a readable FBX file"));
    assert!(refusal(b"version https://git-lfs.github.com/spec/v1").contains("git lfs pull"));
    let nodes: String = (100..1200).map(|id| format!("\tModel: {id}, \"Model::Node\", \"Null\" {{\n\t}}\n")).collect();
    let crowded = FLAG.replace("Objects: {\n", &format!("Objects: {{\n{nodes}"));
    assert_eq!(to_glb(crowded.as_bytes()), Err(FbxError::TooLarge { what: "nodes", limit: 1024 }));
}

/// Returns whether a file was taken. One that is must pose without a panic.
fn try_to_use(bytes: &[u8]) -> bool {
    let Some(Import { model, .. }) = to_glb(bytes).ok().and_then(|glb| read(&glb).ok()) else { return false };
    model.clips.iter().all(|clip| model.points(&model.worlds(Some((clip, 300.0)))).len() == model.mesh.vertices.len())
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(19), failure_persistence: None, ..ProptestConfig::with_cases(2000) })]

    #[test]
    fn a_wrong_number_causes_no_panic(changes in prop::collection::vec((any::<Index>(), select(&["0", "1", "3", "7", "-1", "99999", "4294967295", "1e300", "nan", ""][..])), 1..4)) {
        let mut pieces: Vec<&str> = FLAG.split_inclusive(|letter: char| !letter.is_ascii_digit()).collect();
        let numbers: Vec<usize> = (0..pieces.len()).filter(|&piece| pieces[piece].len() > 1).collect();
        let changed: Vec<(usize, String)> = changes.iter().map(|(place, number)| {
            let piece = *place.get(&numbers);
            (piece, format!("{number}{}", pieces[piece].trim_start_matches(|letter: char| letter.is_ascii_digit())))
        }).collect();
        for (piece, text) in &changed {
            pieces[*piece] = text;
        }
        try_to_use(pieces.concat().as_bytes());
    }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(19), failure_persistence: None, ..ProptestConfig::with_cases(150) })]

    #[test]
    fn a_wrong_byte_in_a_binary_file_causes_no_panic(changes in prop::collection::vec(any::<(Index, u8)>(), 1..6)) {
        let Some(folder) = env::var_os("MENAGERIE_MODELS").map(PathBuf::from) else { return Ok(()) };
        let mut bytes = fs::read(folder.join("wild/quaternius-fbx/Skeleton.fbx")).unwrap();
        for (place, byte) in changes {
            *place.get_mut(&mut bytes) = byte;
        }
        try_to_use(&bytes);
    }
}
