//! Tests that the files which the first release wrote still open whole. Those files are never edited.

mod common;

use common::Folder;
use serde_json::{Value, json};

/// Every value of `written` is in `loaded`, at the same place.
fn assert_holds(loaded: &Value, written: &Value, path: &str) {
    match written {
        Value::Object(members) => {
            for (key, value) in members.iter().filter(|(key, _)| !["$schema", "extends"].contains(&key.as_str())) {
                assert_holds(&loaded[key], value, &format!("{path}.{key}"));
            }
        }
        Value::Array(items) => {
            for (index, item) in items.iter().enumerate() {
                assert_holds(&loaded[index], item, &format!("{path}[{index}]"));
            }
        }
        Value::Number(number) => {
            let difference = loaded.as_f64().unwrap_or(f64::NAN) - number.as_f64().unwrap();
            assert!(difference.abs() < 1e-4, "{path}: {loaded} for {written}");
        }
        _ => assert_eq!(loaded, written, "{path}"),
    }
}

#[test]
fn monsters_keep_every_value_and_their_verdict() {
    let folder = Folder::of_released_files();
    for name in ["bog.json", "full-slime.json", "imported.json"] {
        assert_holds(&folder.json(&format!("show {name}")), &serde_json::from_str(&folder.read(name)).unwrap(), name);
    }
    for name in ["bog.json", "full-slime.json"] {
        assert_eq!(folder.json(&format!("check {name}"))[0]["verdict"], "conforms", "{name}");
    }
    // This model's clips for a stagger and a death are the same as its idle.
    let findings = folder.any_json("check imported.json")[0]["findings"].take();
    let mut codes: Vec<_> = findings.as_array().unwrap().iter().map(|finding| &finding["code"]).collect();
    codes.dedup();
    assert_eq!(codes, ["weak-death", "weak-stagger"]);
    assert_eq!(folder.json("inspect grub.glb")["triangles"], 936);
}

#[test]
fn zones_are_judged_and_fought() {
    let folder = Folder::of_released_files();
    let judged = folder.json("balance bog.json --encounter room.json");
    assert_eq!(judged[0]["waves"][0]["seconds"], 34);
    assert_eq!(folder.json("simulate bog.json --encounter room.json --fights 3")["fights"], 3);
    assert_eq!(folder.json("balance rat --encounter cellars.json").as_array().unwrap().len(), 1);
    assert_eq!(folder.json("simulate rat --encounter cellars.json --fights 3")["fights"], 3);
}

#[test]
fn rosters_keep_every_row_and_are_played() {
    let folder = Folder::of_released_files();
    for game in ["delve", "gambit"] {
        let roster = format!("{game}-roster.json");
        let flags = format!("--rules {game} --roster {game}-roster.json");
        let judged = folder.json(&format!("balance {flags}"));
        let rows = judged.as_array().unwrap();
        assert_eq!(rows.len(), folder.read(&roster).matches("\"monster\":").count(), "{game}");
        assert!(rows.iter().all(|row| row["findings"] == json!([]) && row["hp"].is_u64()), "{game}");
        assert_eq!(folder.json(&format!("simulate {flags} --runs 1"))["runs"], 1);
    }
}

#[test]
fn a_reference_table_gives_its_figures() {
    let judged = Folder::of_released_files().json("balance bog.json --reference reference.json");
    assert_eq!([&judged[0]["tier"], &judged[0]["max_hit"]], [1, 11]);
}

#[test]
fn a_script_that_wrote_a_sheet_an_export_or_a_report_can_be_run_again() {
    let folder = Folder::of_released_files();
    folder.write("noted.md", &(folder.read("report.md") + "Ask me about the grub.\n"));
    assert!(folder.run("check bog.json grub.json --markdown noted.md").errors.contains("--force"));
    for (line, file) in [
        ("sheet grub.json --only state.idle --tile 128 -o grub.png", "grub.png"),
        ("export grub.json --lod mid -o grub.glb", "grub.glb"),
        ("check bog.json grub.json --markdown report.md", "report.md"),
    ] {
        let before = folder.bytes(file);
        assert_eq!(folder.run(line).errors, "", "{line}");
        assert!(folder.bytes(file) != before, "{line}");
    }
}
