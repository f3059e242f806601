//! Seeded damage to a rigged, animated file: it is refused, or it can be posed, drafted and exported.

mod common;

use std::sync::LazyLock;

use monster_definition::Lod;
use monster_gltf::{import, stand_in};
use monster_rig::{MonsterRig, Pose};
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;
use serde_json::{Value, json};

/// A slime's export with two of its clips, its binary chunk, and the place of each value in its JSON.
static FILE: LazyLock<(Value, Vec<u8>, Vec<String>)> = LazyLock::new(|| {
    let bytes = common::glb_of("slime", Lod::Far);
    let end = 20 + u32::from_le_bytes(bytes[12..16].try_into().unwrap()) as usize;
    let mut file: Value = serde_json::from_slice(&bytes[20..end]).unwrap();
    file["animations"].as_array_mut().unwrap().truncate(2);
    let samplers = file["animations"][1]["samplers"].as_array().unwrap();
    let used = samplers.last().unwrap()["output"].as_u64().unwrap() as usize + 1;
    ["accessors", "bufferViews"].iter().for_each(|list| file[list].as_array_mut().unwrap().truncate(used));
    (file["buffers"][0]["uri"], file["nodes"][0]["extras"]) = ("data.bin".into(), Value::Null);
    let (last, mut found) = (&file["bufferViews"][used - 1], Vec::new());
    let length = ["byteOffset", "byteLength"].iter().map(|key| last[key].as_u64().unwrap() as usize).sum::<usize>();
    places(&file, "", &mut found);
    (file, bytes[end + 8..][..length].to_vec(), found)
});

fn places(value: &Value, at: &str, found: &mut Vec<String>) {
    let members = value.as_object().into_iter().flatten().map(|(key, it)| (key.clone(), it));
    for (key, inner) in
        members.chain(value.as_array().into_iter().flatten().enumerate().map(|(i, it)| (i.to_string(), it)))
    {
        found.push(format!("{at}/{key}"));
        places(inner, &format!("{at}/{key}"), found);
    }
}

/// Says whether the file was taken.
fn survives(file: &Value, binary: &[u8], drafts: bool) -> bool {
    let Ok(import) = import(file.to_string().as_bytes(), &|_| Ok(binary.to_vec())) else { return false };
    let Ok(monster) = stand_in("a.glb", &import.model) else { return false };
    let rig = MonsterRig::build(&monster, Some(&import.model)).unwrap();
    let mut pose = Pose::at_rest(&rig);
    (0..rig.clips().len()).for_each(|clip| rig.pose_clip(clip, 500.0, &mut pose));
    let bindings = rig.skin(&pose).len();
    assert!(rig.mesh(Lod::Far).vertices.iter().flat_map(|it| it.bindings).all(|it| usize::from(it) < bindings));
    if let Some(Ok(draft)) = drafts.then(|| common::draft(&import, &[])) {
        let (monster, rig) = common::built(&draft.text, &import);
        monster_exchange::export(&monster, &rig, Lod::Far, Some(&import));
    }
    true
}

#[test]
fn the_undamaged_file_is_taken() {
    assert!(survives(&FILE.0, &FILE.1, true));
}

fn odd_value() -> impl Strategy<Value = Value> {
    let huge =
        [json!(-1), json!(4_294_967_295u64), json!(u64::MAX), json!(1e30), json!(-3e38), json!(1e-30), json!(1e300)];
    let other =
        [json!(null), json!([]), json!({}), json!(""), json!("MAT4"), json!("CUBICSPLINE"), json!(5121), json!(5125)];
    prop_oneof![(0..12).prop_map(Value::from), select([&huge[..], &other].concat())]
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(3), failure_persistence: None, ..ProptestConfig::with_cases(1200) })]

    #[test]
    fn a_wrong_value_causes_no_panic(changes in prop::collection::vec((any::<Index>(), odd_value()), 1..3), turn in 0..8) {
        let mut file = FILE.0.clone();
        for (place, value) in changes {
            file.pointer_mut(place.get::<String>(&FILE.2)).into_iter().for_each(|it| *it = value.clone());
        }
        survives(&file, &FILE.1, turn == 0);
    }

    #[test]
    fn wrong_data_causes_no_panic(place: Index, number in select(&[f32::NAN, f32::INFINITY, 3e38, -1e20, 1e9, 1e-40, 0.0, -7.0][..]), turn in 0..8) {
        let mut binary = FILE.1.clone();
        let words = binary.as_chunks_mut::<4>().0;
        *place.get_mut(words) = number.to_le_bytes();
        survives(&FILE.0, &binary, turn == 0);
    }
}
