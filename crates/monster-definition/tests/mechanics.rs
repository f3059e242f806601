//! Loads statuses, summons and parts, and files that were written before a bundled monster had any.

mod common;

use common::*;

fn extending(id: &str, keys: &str) -> String {
    format!(r#"{{ "format": 1, "id": "mine", "extends": "{id}", {keys} }}"#)
}

#[test]
fn a_wrong_mechanic_is_refused_with_its_place_and_cause() {
    for (keys, place, cause) in [
        (r#""attacks": [{ "id": "rake", "inflicts": ["poisen"] }]"#, "inflicts", "nearest: poison"),
        (r#""statuses": [{ "id": "rot", "turns": 0 }]"#, "statuses[0].turns", "99"),
        (r#""actions": [{ "id": "howl", "summons": [{ "monster": "rat", "count": 2 }] }]"#, "summons", "\"summon\""),
        (
            r#""actions": [{ "id": "howl", "kind": "summon", "summons": [{ "monster": "ratt", "count": 2 }] }]"#,
            "monster",
            "rat",
        ),
        (
            r#""actions": [{ "id": "howl", "kind": "summon", "summons": [{ "monster": "rat", "count": 9 }] }]"#,
            "count",
            "8",
        ),
        (r#""breakable": [{ "id": "tail", "health": 5, "disables": ["rake"] }]"#, "breakable[0].id", "torso"),
        (r#""attacks": [{ "id": "rake", "contact": { "shape": "ring" } }]"#, "contact", "end_radius"),
    ] {
        let error = load_among(&[("mine.json", &ghoul_text(keys))]).unwrap_err().to_string();
        assert!(error.contains("mine.json") && error.contains(place) && error.contains(cause), "{keys}: {error}");
    }
}

#[test]
fn an_unknown_kind_or_affinity_is_warned_of() {
    let keys = r#""actions": [{ "id": "howl", "kind": "sumon" }], "attacks": [{ "id": "rake", "affinity": "poison" }]"#;
    let warnings = load_among(&[("mine.json", &ghoul_text(keys))]).unwrap().warnings;
    let warnings: Vec<String> = warnings.iter().map(ToString::to_string).collect();
    assert!(
        warnings.len() == 2 && warnings.concat().contains("summon") && warnings.concat().contains("poison"),
        "{warnings:?}"
    );
}

#[test]
fn a_summoned_neighbour_is_carried_in_the_definition() {
    let keys = r#""actions": [{ "id": "howl", "kind": "summon", "summons": [{ "monster": "pup", "count": 2 }] }]"#;
    let pup = r#"{ "format": 1, "id": "pup", "extends": "rat", "name": "Pup" }"#;
    let loaded = load_among(&[("mine.json", &ghoul_text(keys)), ("pup.json", pup)]).unwrap();
    let alone = load_among(&[("mine.json", &serde_json::to_string(&loaded.definition).unwrap())]).unwrap();
    assert_eq!(alone.definition.summons().next().unwrap().called().unwrap().display_name(), "Pup");
}

#[test]
fn a_file_that_takes_away_what_a_bundled_mechanic_names_still_loads() {
    let no_ram = r#""attacks": [{ "id": "buckler-ram", "remove": true }], "movesets": [{ "id": "mug", "steps": [{ "attack": "slash" }] }],
        "body": { "moves": [{ "id": "buckler-ram", "remove": true }] }"#;
    let one_volume =
        r#""colliders": { "hurt": [{ "part": "all", "shape": "sphere", "offset": [0, 0.5, 0], "radius": 0.6 }] }"#;
    for keys in [no_ram, one_volume] {
        let loaded = load_among(&[("mine.json", &extending("goblin", keys))]).unwrap_or_else(|error| panic!("{error}"));
        assert!(loaded.definition.breakable.is_empty());
    }
}
