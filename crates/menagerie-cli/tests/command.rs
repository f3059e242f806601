//! Tests the verbs that describe a monster or start one, and the command's exit status.

mod common;

use common::{Finished, Folder};
use serde_json::{Value, json};

#[test]
fn list_gives_each_bundled_monster_and_its_archetype() {
    let list = Folder::new().json("list");
    assert_eq!(list.as_array().unwrap().len(), menagerie_assets::monsters().count());
    assert!(list.as_array().unwrap().iter().any(|monster| monster["id"] == "slime" && monster["archetype"] == "blob"));
}

#[test]
fn show_prints_frame_data_and_as_json_a_loadable_file() {
    let folder = Folder::new();
    let rake = folder.text("show ghoul").lines().find(|line| line.starts_with("rake")).unwrap().to_owned();
    assert_eq!(rake.split_whitespace().take(5).collect::<Vec<_>>(), ["rake", "620", "160", "560", "1340"]);
    folder.write("copy.json", &folder.text("show ghoul --json"));
    assert_eq!(folder.json("show copy.json"), folder.json("show ghoul"));
}

#[test]
fn sample_gives_the_contracts_fields_for_each_time() {
    let samples = Folder::new().json("sample ghoul hunt -5 1900");
    assert_eq!((&samples[0]["state"], &samples[0]["action_id"]), (&json!("pursue"), &Value::Null));
    let expected = json!({
        "state": "attack", "attack": "rake", "action": null, "phase": "active", "phase_index": 2, "normalized": 0.5,
        "active": true, "interruptible": false, "cycle": 0, "action_id": 1,
    });
    assert_eq!(samples[1], expected);
}

#[test]
fn fixture_links_name_a_bundled_monster_and_carry_a_file() {
    let folder = Folder::new();
    let first = |line: &str| folder.json(line)[0]["url"].as_str().unwrap().to_owned();
    assert_eq!(
        first("fixtures slime --base-url https://example.org/m/"),
        "https://example.org/m/?monster=slime&fixture=state.idle.start"
    );
    assert_eq!(first("fixtures slime --base-url /m/?ui=0"), "/m/?ui=0&monster=slime&fixture=state.idle.start");
    assert_eq!(folder.json("fixtures slime --only attack.slam.active").as_array().unwrap().len(), 3);
    let text = folder.text("new mine --from slime");
    folder.write("mine.json", &text);
    let url = first("fixtures mine.json");
    let (_, packed) = url.split_once("#def=").unwrap();
    assert_eq!(monster_definition::pack::unpack(packed).unwrap(), text.as_bytes());
}

#[test]
fn new_starts_a_file_that_loads_and_never_overwrites_one() {
    let folder = Folder::new();
    folder.text("new bog-ghoul --from ghoul -o bog.json");
    folder.text("new whole --from bog.json -o whole.json");
    folder.text("new full --from ghoul --full -o full.json");
    for file in ["bog.json", "whole.json", "full.json"] {
        let made = folder.json(&format!("show {file}"));
        assert!(["attacks", "body", "stats"].iter().all(|&key| made[key] == folder.json("show ghoul")[key]), "{file}");
    }
    assert!(folder.path("monster.schema.json").exists());
    assert_eq!(folder.run("new other --from slime -o bog.json").status, 2);
    assert_eq!(folder.json("show bog.json")["name"], "Bog Ghoul");
}

#[test]
fn the_schema_in_assets_is_current() {
    let kept = include_str!("../../../assets/monster.schema.json");
    assert!(Folder::new().text("schema") == kept, "run: cargo run -- schema > assets/monster.schema.json");
}

#[test]
fn the_exit_status_tells_a_faulty_monster_from_bad_usage_or_unreadable_input() {
    let folder = Folder::new();
    folder.write("zero.json", include_str!("../../../tests/fixtures/broken/zero-startup.json"));
    folder.write("cut.json", "{ \"format\": 1,\n \"id\": ");
    for (line, status, words) in [
        ("show zero.json", 1, "zero.json: line 6, column 23, at attacks[0].startup_ms: each phase lasts at least 1 ms"),
        ("show cut.json", 2, "cut.json: line 2"),
        ("show absent.json", 2, "absent.json: "),
        ("show goul", 2, "nearest: ghoul"),
        ("sample ghoul hnt 0", 2, "nearest: hunt"),
        ("sample ghoul hunt soon", 2, "soon"),
        ("new Bad_ID --from ghoul", 2, "not an ID"),
    ] {
        let Finished { status: found, output, errors } = folder.run(line);
        assert!(found == status && output.is_empty() && errors.contains(words), "{line}: {found} {errors}");
    }
    let report: Value = serde_json::from_str(&folder.run("show zero.json --json").output).unwrap();
    assert_eq!(report["problems"][0]["line"], 6);
}

#[test]
fn show_measures_triangles_and_passes_warnings_on() {
    let folder = Folder::new();
    let keys = r#""budgets": { "far_triangles": 5 }, "body": { "materials": [{ "id": "jely", "color": "red" }] }"#;
    let keys = keys.replace("red", "#f00");
    folder.write("a.json", &format!(r#"{{ "format": 1, "id": "a", "extends": "slime", {keys} }}"#));
    let Finished { status, output, errors } = folder.run("show a.json");
    assert!(
        status == 0 && output.contains("of 5 (over budget)") && errors.starts_with("warning: a.json: line 1"),
        "{errors}"
    );
}

#[test]
fn a_name_cannot_drive_the_terminal() {
    let folder = Folder::new();
    folder.write("loud.json", r#"{ "format": 1, "id": "loud", "extends": "slime", "name": "\u001b[2Jgone" }"#);
    assert!(folder.text("show loud.json").starts_with("\\u{1b}[2Jgone"));
}

#[test]
fn the_manuals_whole_files_load() {
    for page in [include_str!("../../../docs/format.md"), include_str!("../../../docs/bodies.md")] {
        let folder = Folder::new();
        folder.write("example.json", page.split("```json").nth(1).unwrap().split("```").next().unwrap());
        assert!(folder.text("show example.json").contains("Moveset "));
    }
}
