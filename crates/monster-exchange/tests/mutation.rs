//! Damages a rigged, animated file at random. It must be refused, or else be fit to pose, draft and export.

mod common;

use std::sync::LazyLock;

use monster_definition::Lod;
use monster_gltf::{import, stand_in};
use monster_rig::{MonsterRig, Pose};
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;
use serde_json::{Value, json};

struct Original {
    json: Value,
    binary: Vec<u8>,
    /// The JSON pointer of every value in `json`.
    pointers: Vec<String>,
}

/// A slime's export, cut down to two of its clips.
static ORIGINAL: LazyLock<Original> = LazyLock::new(|| {
    let bytes = common::glb_of("slime", Lod::Far);
    let json_end = 20 + u32::from_le_bytes(bytes[12..16].try_into().unwrap()) as usize;
    let mut json: Value = serde_json::from_slice(&bytes[20..json_end]).unwrap();
    json["animations"].as_array_mut().unwrap().truncate(2);
    let samplers = json["animations"][1]["samplers"].as_array().unwrap();
    let accessors_used = samplers.last().unwrap()["output"].as_u64().unwrap() as usize + 1;
    for list in ["accessors", "bufferViews"] {
        json[list].as_array_mut().unwrap().truncate(accessors_used);
    }
    json["buffers"][0]["uri"] = "data.bin".into();
    json["nodes"][0]["extras"] = Value::Null;
    let last_view = &json["bufferViews"][accessors_used - 1];
    let length = last_view["byteOffset"].as_u64().unwrap() + last_view["byteLength"].as_u64().unwrap();
    let mut pointers = Vec::new();
    collect_pointers(&json, "", &mut pointers);
    Original { json, binary: bytes[json_end + 8..][..length as usize].to_vec(), pointers }
});

fn collect_pointers(value: &Value, pointer: &str, found: &mut Vec<String>) {
    let members = value.as_object().into_iter().flatten().map(|(key, member)| (key.clone(), member));
    let items = value.as_array().into_iter().flatten().enumerate().map(|(index, item)| (index.to_string(), item));
    for (step, inner) in members.chain(items) {
        found.push(format!("{pointer}/{step}"));
        collect_pointers(inner, &format!("{pointer}/{step}"), found);
    }
}

/// How far a file is taken once it has been imported.
#[derive(PartialEq)]
enum Depth {
    Pose,
    DraftAndExport,
}

impl Depth {
    /// Drafting is slow, so only the cases that draw 0 go that far.
    fn for_draw(draw: i32) -> Self {
        if draw == 0 { Self::DraftAndExport } else { Self::Pose }
    }
}

/// Uses a file, and returns whether it was accepted.
fn try_to_use(json: &Value, binary: &[u8], depth: Depth) -> bool {
    let Ok(import) = import(json.to_string().as_bytes(), &|_| Ok(binary.to_vec())) else { return false };
    let Ok(monster) = stand_in("a.glb", &import.model) else { return false };
    let rig = MonsterRig::build(&monster, Some(&import.model)).unwrap();
    let mut pose = Pose::at_rest(&rig);
    for clip in 0..rig.clips().len() {
        rig.pose_clip(clip, 500.0, &mut pose);
    }
    let binding_count = rig.skin(&pose).len();
    let mut bindings = rig.mesh(Lod::Far).vertices.iter().flat_map(|vertex| vertex.bindings);
    assert!(bindings.all(|binding| usize::from(binding) < binding_count));
    if depth == Depth::DraftAndExport
        && let Ok(draft) = common::draft(&import, &[])
    {
        let (monster, rig) = common::built(&draft.text, &import);
        monster_exchange::export(&monster, &rig, Lod::Far, Some(&import));
    }
    true
}

#[test]
fn the_undamaged_file_is_taken() {
    assert!(try_to_use(&ORIGINAL.json, &ORIGINAL.binary, Depth::DraftAndExport));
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
    fn a_wrong_value_causes_no_panic(changes in prop::collection::vec((any::<Index>(), odd_value()), 1..3), draw in 0..8) {
        let mut file = ORIGINAL.json.clone();
        for (place, value) in changes {
            if let Some(target) = file.pointer_mut(place.get::<String>(&ORIGINAL.pointers)) {
                *target = value;
            }
        }
        try_to_use(&file, &ORIGINAL.binary, Depth::for_draw(draw));
    }

    #[test]
    fn wrong_data_causes_no_panic(place: Index, number in select(&[f32::NAN, f32::INFINITY, 3e38, -1e20, 1e9, 1e-40, 0.0, -7.0][..]), draw in 0..8) {
        let mut binary = ORIGINAL.binary.clone();
        let (words, _) = binary.as_chunks_mut::<4>();
        *place.get_mut(words) = number.to_le_bytes();
        try_to_use(&ORIGINAL.json, &binary, Depth::for_draw(draw));
    }
}
