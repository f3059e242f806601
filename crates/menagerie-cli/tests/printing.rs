//! Tests that a user's text is printed as text, and that no fault is misreported.

mod common;

use std::process::Stdio;

use common::{Finished, Folder, finish, monster};
use serde_json::{Value, json};

/// A new line, a cleared screen, an 8-bit escape, a turn to right-to-left, and Unicode's own new line.
const HOSTILE: &str = "a\nFORGED\u{1b}[2J\u{9b}\u{202e}\u{2028}z";

fn assert_inert(line: &str, printed: &str) {
    assert!(printed.contains("FORGED"), "{line} does not show the text: {printed}");
    assert!(!printed.contains("\nFORGED"), "{line}: {printed:?}");
    assert!(!printed.contains(['\u{1b}', '\u{9b}', '\u{202e}', '\u{2028}']), "{line}: {printed:?}");
}

fn assert_all_inert(folder: &Folder, lines: &[&str]) {
    for line in lines {
        let Finished { output, errors, .. } = folder.run(line);
        assert_inert(line, &(output + &errors));
    }
}

fn hostile_monster() -> Value {
    json!({
        "format": 1, "id": "x", "extends": "slime", "name": HOSTILE, "stats": { "speed": 2 },
        "attacks": [{ "id": "slam", "startup_ms": 200 }],
        "exceptions": [{ "code": "weak-telegraph", "reason": HOSTILE }, { "code": "sluggish", "reason": HOSTILE }],
    })
}

#[test]
fn a_monsters_words_cannot_forge_a_line_or_drive_the_terminal() {
    let folder = Folder::new();
    folder.write("x.json", &hostile_monster().to_string());
    folder.write("key.json", &json!({ "format": 1, "id": "x", "extends": "slime", HOSTILE: 1 }).to_string());
    let lines = ["show x.json", "check x.json", "balance x.json", "bout x.json", "diff slime x.json", "show key.json"];
    assert_all_inert(&folder, &lines);
    assert_all_inert(&folder, &["check x.json --markdown -"]);
    assert_all_inert(&folder, &["show x.json --json", "check x.json --json", "show key.json --json"]);
    assert_eq!(folder.json("show x.json")["name"], HOSTILE);
}

#[test]
fn nor_can_a_models_or_a_reference_tables() {
    let folder = Folder::of_released_files();
    folder.write(
        "x.json",
        &json!({ "format": 1, "id": "x", "extends": "grub", "asset": { "license": HOSTILE } }).to_string(),
    );
    folder.text("export x.json -o x.glb --lod far");
    folder.write("table.json", &folder.read("reference.json").replace("\"Novice\"", &json!(HOSTILE).to_string()));
    assert_all_inert(&folder, &["inspect x.glb", "import x.glb -o y.json", "balance rat --reference table.json"]);
}

#[cfg(unix)]
#[test]
fn nor_can_a_files_name() {
    let folder = Folder::new();
    let name = format!("{HOSTILE}.json");
    folder.write(&name, &monster("x", "slime", r#""phases": [{ "stats": { "max_health": 9 } }]"#));
    folder.write(&format!("pack/{name}"), "{ cut short");
    folder.write(&format!("pack/{name}.txt"), "");
    let named = [
        format!("show {name}"),
        format!("check {name}"),
        format!("show absent{name}"),
        format!("check --{name}"),
        format!("new y --from slime -o new{name}"),
        format!("sheet slime --only state.idle.mid -o {HOSTILE}.png"),
        format!("export slime --lod far -o {HOSTILE}.glb"),
    ];
    assert_all_inert(&folder, &named.each_ref().map(String::as_str));
    assert_all_inert(
        &folder,
        &["check pack", "check pack --markdown -", "balance pack", "balance pack --rules gambit"],
    );
}

#[test]
fn a_report_makes_no_link_of_a_users_words() {
    let folder = Folder::new();
    let mut file = hostile_monster();
    file["exceptions"][0]["reason"] = json!("www.example.com https://example.com <b>");
    folder.write("x.json", &file.to_string());
    let report = folder.text("check x.json --markdown -");
    let reason = report.split("**Excused:** ").nth(1).unwrap().split('|').next().unwrap().replace('\\', "");
    assert!(
        reason.contains("example.com") && !["www.", "://", "<"].iter().any(|start| reason.contains(start)),
        "{reason}"
    );
}

#[test]
fn a_closed_pipe_is_no_fault() {
    let folder = Folder::new();
    folder.write(
        "warned.json",
        &monster("x", "slime", r##""body": { "materials": [{ "id": "jely", "color": "#f00" }] }"##),
    );
    for (line, expected) in [("balance .", 0), ("show warned.json", 0), ("show absent.json", 2), ("--nonsense", 2)] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let mut command = folder.command(line);
        let status = command.stdout(Stdio::from(writer.try_clone().unwrap())).stderr(writer).status().unwrap();
        assert_eq!(status.code(), Some(expected), "{line}");
    }
}

#[test]
fn a_missing_file_is_called_missing_and_is_given_no_line() {
    let folder = Folder::new();
    folder.write("fox.json", &monster("fox", "slime", r#""asset": { "kind": "glb", "source": "missing.glb" }"#));
    for line in ["check missing.json", "check fox.json", "balance missing.json", "check missing.json --markdown -"] {
        let Finished { status, output, .. } = folder.run(line);
        assert!(status == 2 && output.contains("no such file"), "{line}: {output}");
        assert!(!output.contains("line 1") && !output.contains("invalid"), "{line}: {output}");
    }
}

#[test]
fn import_exits_with_1_when_its_draft_fails() {
    let folder = Folder::of_released_files();
    let mut command = folder.command("import grub.glb -o hasty.json --set");
    let Finished { status, output, .. } = finish(command.arg("attack.1.timing=100 100 100"));
    assert!(output.contains("Wrote hasty.json: fails"), "{output}");
    assert_eq!(status, 1);
}

#[test]
fn sheet_names_the_fixtures_that_it_leaves_off() {
    let folder = Folder::of_released_files();
    let all = folder.json("fixtures grub.json --only state");
    let Finished { output, errors, .. } = folder.run("sheet grub.json -o big.png --tile 1024 --only state,stat3");
    let all = all.as_array().unwrap();
    assert!(output.contains(&format!("15 of {} fixtures", all.len())), "{output}");
    assert!(all[15..].iter().all(|fixture| output.contains(fixture["id"].as_str().unwrap())), "{output}");
    assert!(errors.contains("unknown fixture \"stat3\""), "{errors}");
}

#[test]
fn text_that_is_not_utf8_is_refused_at_its_line_in_every_kind_of_file() {
    let folder = Folder::of_released_files();
    for (file, line) in [
        ("bog.json", "show bog.json"),
        ("cellars.json", "balance rat --encounter cellars.json"),
        ("reference.json", "balance rat --reference reference.json"),
        ("delve-roster.json", "balance --rules delve --roster delve-roster.json"),
    ] {
        folder.write_bytes(file, &[b"// Caf\xc3\xa9\n// don\x92t\n", &folder.bytes(file)[..]].concat());
        let Finished { status, errors, .. } = folder.run(line);
        assert!(status == 2 && errors.contains("line 2, column 7") && errors.contains("save it as UTF-8"), "{line}");
    }
}

#[test]
fn a_model_with_a_stray_byte_opens_and_says_so() {
    let folder = Folder::new();
    folder.write_bytes("a.gltf", b"{ \"asset\": { \"version\": \"2.0\", \"copyright\": \"\xa9 Caf\xc3\xa9\" } }");
    let model = folder.json("inspect a.gltf");
    assert_eq!(model["provenance"], "\u{fffd} Café");
    assert!(model["warnings"].to_string().contains("not UTF-8 at line 1"));
}

#[test]
fn diff_sees_phases_change_places_and_a_model_change_under_its_name() {
    let folder = Folder::of_released_files();
    let phase = |id: &str, below: u32| format!(r#"{{ "id": "{id}", "trigger": {{ "hp_pct_below": {below} }} }}"#);
    let hurt = phase("hurt", 60);
    let dying = phase("dying", 20);
    folder.write("a.json", &monster("x", "grub", &format!(r#""phases": [{hurt}, {dying}]"#)));
    folder.write("b.json", &monster("x", "grub", &format!(r#""phases": [{dying}, {hurt}]"#)));
    assert!(folder.text("diff a.json b.json").contains("order of phases"));

    folder.write("next/imported.json", &folder.read("imported.json"));
    folder.write("next/grub.json", &folder.read("grub.json").replace("#c9a27a", "#0000ff"));
    folder.text("export next/grub.json --lod far -o next/grub.glb");
    assert!(folder.run("diff imported.json next/imported.json").output.contains("the model's files"));
    folder.write_bytes("next/grub.glb", &folder.bytes("grub.glb"));
    assert_eq!(folder.text("diff imported.json next/imported.json"), "Nothing differs.\n");
}
