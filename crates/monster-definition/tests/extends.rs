//! Tests `extends` and `body.include`: merging, finding files, and warnings.

mod common;

use common::{LIBRARY, ghoul_with, load_among};
use monster_definition::{ProblemKind, load};

#[test]
fn objects_merge_lists_with_ids_merge_by_id_and_other_lists_are_replaced() {
    let base = ghoul_with("");
    let mine =
        ghoul_with(r#""stats": { "tier": 2 }, "tags": ["mine"], "attacks": [{ "id": "pounce", "active_ms": 99 }]"#);
    assert_eq!((mine.stats.tier, mine.stats.max_health), (Some(2), base.stats.max_health));
    assert_eq!(mine.tags, ["mine"]);
    assert_eq!(mine.attacks[0], base.attacks[0]);
    assert_eq!((mine.attacks[1].active_ms, mine.attacks[1].startup_ms), (99, base.attacks[1].startup_ms));
}

#[test]
fn null_drops_a_key_and_remove_drops_an_item() {
    let mine = ghoul_with(r#""brain": null, "movesets": [{ "id": "frenzy", "remove": true }]"#);
    assert_eq!(mine.brain, None);
    assert_eq!(mine.movesets.iter().map(|moveset| moveset.id.as_str()).collect::<Vec<_>>(), ["hunt"]);
}

#[test]
fn a_file_can_extend_its_neighbour_and_the_link_text_then_stands_alone() {
    let files = [
        ("pack/elder.json", r#"{ "format": 1, "id": "elder", "extends": "young", "stats": { "tier": 3 } }"#),
        ("pack/young.json", r#"{ "format": 1, "id": "young", "extends": "ghoul", "stats": { "defense": 9 } }"#),
    ];
    let elder = load_among(&files).unwrap();
    assert_eq!((elder.definition.stats.tier, elder.definition.stats.defense), (Some(3), Some(9)));
    assert_eq!(load("link", elder.portable_text.as_bytes(), &LIBRARY).unwrap().definition, elder.definition);
    assert_eq!(load_among(&files[1..]).unwrap().portable_text, files[1].1);
}

#[test]
fn a_fault_in_a_parent_is_reported_in_the_parent() {
    let error = load_among(&[
        ("a.json", r#"{ "format": 1, "id": "a", "extends": "./b.json" }"#),
        ("b.json", "{ \"format\": 1, \"id\": \"b\", \"extends\": \"ghoul\",\n\"stats\": { \"tier\": 0 } }"),
    ]);
    assert!(error.unwrap_err().to_string().starts_with("b.json: line 2, column 12, at stats.tier:"));
}

#[test]
fn a_missing_parent_is_named_so_that_it_can_be_fetched() {
    let error = load_among(&[("pack/a.json", r#"{ "format": 1, "id": "a", "extends": "goul" }"#)]).unwrap_err();
    assert_eq!((error.wanted.as_deref(), error.problems[0].kind), (Some("pack/goul.json"), ProblemKind::MissingFile));
    assert!(error.to_string().contains("nearest: ghoul"));
}

#[test]
fn circles_and_absolute_paths_are_refused() {
    let circle = [
        ("a.json", r#"{ "format": 1, "id": "a", "extends": "b" }"#),
        ("b.json", r#"{ "format": 1, "id": "b", "extends": "a" }"#),
    ];
    assert!(load_among(&circle).unwrap_err().to_string().contains("a.json > b.json > a.json"));
    let error = load_among(&[("a.json", r#"{ "format": 1, "id": "a", "extends": "/base.json" }"#)]).unwrap_err();
    assert!(error.wanted.is_none() && error.to_string().contains("relative to this file"));
}

#[test]
fn likely_mistakes_get_a_warning_and_bundled_files_get_none() {
    let warning = |keys: &str| load_among(&[("mine.json", &common::ghoul_text(keys))]).unwrap().warnings[0].to_string();
    assert!(
        warning(r#""body": { "shapes": [{ "shape": "ball", "size": 1 }] }"#)
            .contains("body.shapes: these shapes replace all")
    );
    assert!(
        warning(r##""body": { "materials": [{ "id": "skn", "color": "#f00" }] }"##)
            .ends_with("nearest in use is \"skin\"")
    );
    assert!(
        warning(r#""movesets": [{ "id": "hunt", "steps": [{ "attack": "rake" }] }]"#)
            .contains(r#"{ "id": "pounce", "remove": true }"#)
    );
    for id in LIBRARY.ids() {
        assert_eq!(monster_definition::load_bundled(id, LIBRARY).unwrap().unwrap().warnings, []);
    }
}

const OWN_RAT: &str = r#"{ "format": 1, "id": "rat", "extends": "slime", "stats": { "defense": 77 } }"#;
const BIG_RAT: &str = r#"{ "format": 1, "id": "big-rat", "extends": "rat" }"#;

#[test]
fn a_neighbour_wins_over_a_bundled_monster_and_a_link_carries_it() {
    for neighbour in ["pack/rat.json", "pack/rat.jsonc"] {
        let loaded = load_among(&[("pack/big-rat.json", BIG_RAT), (neighbour, OWN_RAT)]).unwrap();
        assert_eq!(loaded.definition.stats.defense, Some(77), "{neighbour}");
        assert_eq!(load("link", loaded.portable_text.as_bytes(), &LIBRARY).unwrap().definition, loaded.definition);
    }
}

#[test]
fn a_neighbour_with_another_id_is_passed_over_with_a_warning() {
    let other = r#"{ "format": 1, "id": "big", "extends": "slime" }"#;
    let loaded = load_among(&[("a.json", BIG_RAT), ("rat.json", other)]).unwrap();
    assert_eq!(loaded.definition, load_among(&[("a.json", BIG_RAT)]).unwrap().definition);
    assert!(loaded.warnings[0].message.starts_with("rat.json has the ID \"big\""));

    let by_path = r#"{ "format": 1, "id": "a", "extends": "rat.json" }"#;
    assert_eq!(load_among(&[("a.json", by_path), ("rat.json", other)]).unwrap().warnings, []);
}

#[test]
fn a_faulty_neighbour_that_hides_a_bundled_file_says_why_it_was_read() {
    let error = load_among(&[("a.json", BIG_RAT), ("rat.json", "[]")]).unwrap_err();
    assert!(error.to_string().contains("a.json names \"rat\""), "{error}");

    let including = common::ghoul_text(r#""body": { "include": ["poses/biped"] }"#);
    let error = load_among(&[("a.json", &including), ("poses/biped.json", "[]")]).unwrap_err();
    assert!(error.to_string().contains("a.json names \"poses/biped\""), "{error}");
}

#[test]
fn a_file_named_like_its_parent_extends_the_bundled_one() {
    let bundled = load_among(&[("big-rat.json", BIG_RAT)]).unwrap().definition;
    let cases: [&[(&str, &str)]; 3] =
        [&[("rat.json", BIG_RAT)], &[("monsters/rat.json", BIG_RAT)], &[("Rat.json", BIG_RAT), ("rat.json", BIG_RAT)]];
    for files in cases {
        assert_eq!(load_among(files).unwrap().definition, bundled, "{}", files[0].0);
    }
}

#[test]
fn a_neighbour_wins_over_a_bundled_part_but_never_changes_a_bundled_monster() {
    let part = r#"{ "poses": [{ "id": "own" }] }"#;
    let has_own_pose = |files: &[(&str, &str)]| {
        load_among(files).unwrap().definition.body.poses.iter().any(|pose| pose.id.as_str() == "own")
    };
    let including = common::ghoul_text(r#""body": { "include": ["poses/biped"] }"#);
    assert!(has_own_pose(&[("a.json", &including), ("poses/biped.json", part)]));
    let extending = common::ghoul_text("");
    assert!(!has_own_pose(&[("monsters/a.json", &extending), ("monsters/poses/biped.json", part)]));
}

#[test]
fn a_parents_name_may_end_in_jsonc_or_in_capitals() {
    for name in ["PARENT.JSON", "parent.jsonc"] {
        let child = format!(r#"{{ "format": 1, "id": "child", "extends": "{name}" }}"#);
        assert_eq!(load_among(&[("a.json", &child), (name, OWN_RAT)]).unwrap().definition.stats.defense, Some(77));
    }
}

#[test]
fn an_inherited_model_is_found_from_the_file_that_names_it() {
    let fox = common::ghoul_text(r#""asset": { "kind": "hybrid", "source": "models/fox.glb" }"#);
    let wolf = r#"{ "format": 1, "id": "wolf", "extends": "../a/fox.json" }"#;
    let loaded = load_among(&[("b/wolf.json", wolf), ("b/../a/fox.json", &fox)]).unwrap();
    assert_eq!(loaded.definition.model_path(), Some("../a/models/fox.glb"));
}

#[test]
fn a_key_with_no_effect_gets_a_warning() {
    for (keys, key) in [
        (r#""phases": [{ "stats": { "max_health": 900 } }]"#, "phases[0].stats.max_health"),
        (r#""asset": { "source": "fox.glb" }"#, "asset.source"),
    ] {
        let warnings = load_among(&[("mine.json", &common::ghoul_text(keys))]).unwrap().warnings;
        assert_eq!(warnings.iter().map(|warning| warning.at.key.as_str()).collect::<Vec<_>>(), [key]);
    }
}
