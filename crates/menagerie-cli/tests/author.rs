//! Tests the verbs that an author judges a monster with: `check`, `diff` and `sheet`.

mod common;

use std::io::Cursor;

use common::{Finished, Folder};
use serde_json::{Value, json};

fn variant(id: &str, keys: &str) -> String {
    format!("{{ \"format\": 1, \"id\": \"{id}\", \"extends\": \"warden\",\n{keys} }}")
}

const HASTY: &str = r#""attacks": [{ "id": "strike", "startup_ms": 250 }]"#;

#[test]
fn check_passes_the_bundled_monsters_and_a_new_file() {
    let folder = Folder::new();
    let verdicts = folder.json("check");
    assert_eq!(verdicts.as_array().unwrap().len(), menagerie_assets::monsters().count());
    let excused: Vec<_> =
        verdicts.as_array().unwrap().iter().filter(|report| report["verdict"] != "conforms").collect();
    assert_eq!(excused.iter().map(|report| &report["id"]).collect::<Vec<_>>(), ["chip-wyrm", "crypt-mimic"]);
    assert!(excused.iter().all(|report| report["verdict"] == "conforms-with-exceptions"));
    folder.text("new mine --from slime -o mine.json");
    assert_eq!(folder.text("check ."), "mine (./mine.json): conforms\n");
}

#[test]
fn check_gives_every_file_of_a_folder_its_verdict() {
    let folder = Folder::new();
    folder.write("a.json", &variant("a", HASTY));
    folder.write(
        "b.json",
        &variant("b", &format!(r#"{HASTY}, "exceptions": [{{ "code": "weak-telegraph", "reason": "A jab." }}]"#)),
    );
    folder.write("c.json", &variant("c", r#""behavior": { "kind": "burrow" }"#));
    folder.write("package.json", r#"{ "name": "not a monster" }"#);
    assert_eq!(["a", "b", "c"].map(|name| folder.run(&format!("check {name}.json")).status), [1, 0, 1]);
    folder.write("d.json", "{ nonsense");
    let Finished { status, output, .. } = folder.run("check . --json");
    let all: Vec<Value> = serde_json::from_str(&output).unwrap();
    let verdicts: Vec<_> =
        all.iter().map(|report| (report["id"].as_str().unwrap(), report["verdict"].as_str().unwrap())).collect();
    assert_eq!(
        (status, verdicts),
        (2, vec![("a", "fails"), ("b", "conforms-with-exceptions"), ("c", "needs-capability"), ("d", "fails")])
    );
    let found = &all[0]["findings"][0];
    assert_eq!(
        json!([
            found["code"],
            found["severity"],
            found["measured"],
            found["limit"],
            found["place"]["line"],
            found["fixture"]
        ]),
        json!(["weak-telegraph", "error", 250, 300, 2, "attack.strike.startup.end"])
    );
    assert_eq!(
        [folder.run("check gool").status, folder.run("check absent.json").status, Folder::new().run("check .").status],
        [2; 3]
    );
}

#[test]
fn the_markdown_report_links_fixtures_and_keeps_a_name_as_text() {
    let folder = Folder::new();
    let file = variant("a", &format!(r#"{HASTY}, "name": "<img src=x> [a](b) | @team\n# no""#));
    folder.write("a.json", &file);
    assert_eq!(folder.run("check a.json --markdown report.md --base-url https://example.org/m/").status, 1);
    let report = folder.read("report.md");
    assert!(report.contains(
        "[`attack.strike.startup.end`](<https://example.org/m/?fixture=attack.strike.startup.end&tab=checks#def="
    ));
    assert!(report.contains(r"### &#60;img src=x&#62; \[a\](b) \| @&#8203;team \# no: `fails`"));
    assert_eq!(folder.run("check --markdown a.json").status, 2);
    assert_eq!(folder.read("a.json"), file);
}

#[test]
fn diff_names_what_changed_with_links_and_nothing_else() {
    let folder = Folder::new();
    assert_eq!(folder.text("diff warden warden"), "Nothing differs.\n");
    let keys = r#""attacks": [{ "id": "strike", "startup_ms": 500, "lunge": { "active": 0.5 }, "scaling_factor": 2 }],
        "body": { "flesh_triangles": { "far": 200 } }"#;
    folder.write("b.json", &variant("warden", keys));
    let changes = folder.json("diff warden b.json");
    let find = |what: &str| changes.as_array().unwrap().iter().find(|change| change["what"] == what);
    let startup = find("attacks.strike.startup_ms").unwrap();
    assert_eq!(json!([startup["section"], startup["before"], startup["after"]]), json!(["timing", 420, 500]));
    assert!(startup["before_url"].as_str().unwrap().ends_with("?monster=warden&fixture=attack.strike.startup.end"));
    let grew = |what: &str| {
        find(what).map(|change| change["after"].as_f64().unwrap() - change["before"].as_f64().unwrap()).unwrap()
    };
    assert!((0.3..0.6).contains(&grew("attacks.strike reaches (m)")) && grew("far triangles") < -90.0);
    assert_eq!([grew("movesets.drill lasts (ms)"), grew("attacks.strike top hit before armour")], [80.0, 13.0]);
    assert!(find("near triangles").is_none() && find("attacks.strike.active_ms").is_none());
}

struct Picture {
    /// Three bytes for each pixel, row by row.
    rgb: Vec<u8>,
    width: usize,
}

fn read_png(folder: &Folder, name: &str) -> Picture {
    let mut reader = png::Decoder::new(Cursor::new(folder.bytes(name))).read_info().unwrap();
    let mut bytes = vec![0; reader.output_buffer_size().unwrap()];
    let width = reader.next_frame(&mut bytes).unwrap().width as usize;
    Picture { rgb: bytes, width }
}

#[test]
fn sheet_says_when_a_contact_has_left_its_tile() {
    let folder = Folder::new();
    let is_noted = |fixture: &str| {
        folder.json(&format!("sheet necromancer -o s.png --tile 128 --only state.idle.mid,attack.{fixture}"));
        read_png(&folder, "s.png")
            .rgb
            .chunks(3)
            .any(|pixel| pixel[0] > 220 && (110..150).contains(&pixel[1]) && pixel[2] > 100)
    };
    let fixtures = ["grave-bolt.active.end", "grave-bolt.recovery.mid", "reap.active.mid"];
    assert_eq!(fixtures.map(is_noted), [true, false, false]);
}

#[test]
fn sheet_draws_the_monster_in_each_tile() {
    let folder = Folder::new();
    let sheet = folder.json("sheet slime -o s.png --only attack.slam.active");
    assert_eq!(sheet["fixtures"].as_array().unwrap().len(), 3);
    let Picture { rgb, width } = read_png(&folder, "s.png");
    let mut green = [0; 6];
    for (index, _) in rgb.chunks(3).enumerate().filter(|(_, pixel)| pixel[1] > pixel[0].saturating_add(25)) {
        green[index % width * 6 / width] += 1;
    }
    assert!(green[..3].iter().all(|&pixels| pixels > 1000) && green[3..] == [0; 3], "{green:?}");
    assert_eq!(
        [folder.run("sheet slime -o s.json").status, folder.run("sheet slime -o s.png --only nope").status],
        [2; 2]
    );
}

#[test]
fn a_file_named_without_its_ending_is_pointed_out() {
    let folder = Folder::new();
    folder.write("bog.json", &variant("bog", ""));
    let Finished { status, errors, .. } = folder.run("show bog");
    assert!(status == 2 && errors.contains("for the file, write bog.json"), "{errors}");
}

#[test]
fn the_tutorials_monster_has_the_findings_that_it_lists_and_its_changes_mend_them() {
    let folder = Folder::new();
    let page = include_str!("../../../docs/tutorial.md");
    let mut file = page.split("```").find_map(|block| block.strip_prefix("json")).unwrap().to_owned();
    let rows: Vec<Vec<&str>> =
        page.lines().filter(|line| line.starts_with("| `")).map(|line| line.split('`').collect()).collect();
    folder.write("bog.json", &file);
    let checked: Value = serde_json::from_str(&folder.run("check bog.json --json").output).unwrap();
    let codes: Vec<_> =
        checked[0]["findings"].as_array().unwrap().iter().map(|finding| finding["code"].as_str().unwrap()).collect();
    assert_eq!(codes, rows.iter().map(|row| row[1]).collect::<Vec<_>>());
    for row in &rows {
        file = file.replace(row[3], row[5]);
    }
    folder.write("bog.json", &file);
    assert_eq!(folder.json("check bog.json")[0]["verdict"], "conforms");
    assert!(folder.text("balance bog.json").starts_with("bog-ghoul (bog.json): fair"));
    folder.write("bog.json", &file.replacen(r#""id": "spit","#, r#""id": "spit", "scaling_factor": 2,"#, 1));
    let raised = folder.text("balance bog.json");
    assert!(["lands 21", "scaling_factor = 1.428"].iter().all(|words| raised.contains(words) && page.contains(words)));
}
