//! Tests what the command finds in a folder, and beside a file.

mod common;

use common::{Finished, Folder, monster};
use serde_json::Value;

fn column<'a>(rows: &'a Value, key: &str) -> Vec<&'a str> {
    rows.as_array().unwrap().iter().map(|row| row[key].as_str().unwrap()).collect()
}

fn room(anchor: &str, respawn_time: u32) -> String {
    let add = |at: u32| format!(r#"{{ "monster": "skeleton", "at": "{at}", "respawn_time": {respawn_time} }}"#);
    format!(
        r#"{{ "format": 1, "id": "my-room", "tier": 2, "map": ["1...a...2", "....@...."],
        "encounters": [{{ "id": "hall", "at": "a", "pack": ["{anchor}"], "adds": [{}, {}] }}] }}"#,
        add(1),
        add(2)
    )
}

#[test]
fn a_zone_is_passed_over_by_check_and_judged_by_balance() {
    let folder = Folder::new();
    folder.write("bog.json", &monster("bog", "slime", r#""stats": { "max_health": 41 }"#));
    folder.write("room.json", &room("dark-mage", 30));
    for line in ["check .", "check bog.json room.json"] {
        let Finished { status, output, errors } = folder.run(line);
        assert!(
            status == 0 && !output.contains("room") && errors.contains("room.json: it is a zone"),
            "{output}{errors}"
        );
    }
    let judged = folder.json("balance .");
    assert_eq!((column(&judged, "id"), column(&judged, "kind")), (vec!["bog", "my-room"], vec!["monster", "zone"]));
    assert!(judged.as_array().unwrap().iter().all(|row| row["findings"][0].is_null()), "{judged}");
    for (text, status, code) in [
        (room("dark-mage", 300), 0, "gutted-swarm"),
        (room("dark-mag", 30), 1, "broken-reference"),
        (room("dark-mage", 30).replace("tier", "teir"), 1, "invalid-definition"),
    ] {
        folder.write("room.json", &text);
        for line in ["balance .", "balance room.json"] {
            let Finished { status: found, output, .. } = folder.run(line);
            assert!(found == status && output.contains(code), "{line}: {found} {output}");
        }
    }
}

#[test]
fn what_looks_like_a_monster_is_judged_and_what_is_skipped_is_listed() {
    let folder = Folder::new();
    let good = monster("good", "slime", "");
    folder.write("good.json", &good);
    folder.write("capital-keys.json", r#"{"Format":1,"Id":"bad","Extends":"ghoul"}"#);
    folder.write("in-array.json", r#"[{"format":1,"id":"bad"}]"#);
    folder.write("tsconfig.json", r#"{ "extends": "./base" }"#);
    let skipped = ["notepad.json.txt", "no-ending", ".hidden.json", ".git/a.json", "target/a.json"];
    for name in skipped {
        folder.write(name, &good);
    }
    for verb in ["check", "balance"] {
        let Finished { status, errors, .. } = folder.run(&format!("{verb} ."));
        let judged = folder.any_json(&format!("{verb} ."));
        assert_eq!((status, column(&judged, "id")), (1, vec!["capital-keys", "good", "in-array"]));
        for name in skipped.iter().chain(&["tsconfig.json"]) {
            assert!(errors.contains(&format!("{}: ", name.trim_end_matches("/a.json"))), "{name}: {errors}");
        }
    }
    assert!(folder.run("check . --markdown -").output.contains("tsconfig.json"));
}

#[cfg(unix)]
#[test]
fn links_in_a_folder_are_followed_or_reported() {
    let folder = Folder::new();
    folder.write("pack/good.json", &monster("good", "slime", ""));
    folder.write("elsewhere/far.json", &monster("far", "slime", ""));
    folder.link("pack/linked", "../elsewhere");
    folder.link("pack/dangling.json", "gone.json");
    folder.link("pack/lost", "gone");
    folder.link("pack/loop", ".");
    let Finished { status, output, errors } = folder.run("check pack");
    assert!(status == 2 && output.contains("far (pack/linked/far.json): conforms"), "{output}");
    assert!(output.contains("pack/dangling.json: no such file"), "{output}");
    assert!(errors.contains("skipped: pack/lost") && errors.contains("skipped: pack/loop"), "{errors}");
}

#[cfg(unix)]
#[test]
fn a_shells_star_and_a_redirection_do_not_fail_a_good_folder() {
    let folder = Folder::new();
    folder.text("new mine --from slime -o mine.json");
    folder.text("export mine.json --lod far -o mine.glb");
    for script in [r#""$m" check . --json > out.json"#, r#""$m" check * --markdown report.md"#, r#""$m" check *"#] {
        let Finished { status, output, errors } = folder.shell(script);
        assert_eq!(status, 0, "{script}: {output}{errors}");
    }
}

#[test]
fn an_id_that_is_also_a_folder_or_is_in_two_files_gets_a_warning() {
    let folder = Folder::new();
    folder.write("slime/a.json", &monster("twin", "slime", ""));
    folder.write("slime/b.json", &monster("twin", "slime", ""));
    assert!(folder.run("balance slime").errors.contains("not the bundled monster"));
    assert!(folder.run("balance ./slime").errors.contains("have the same ID, twin"));
}

#[test]
fn a_folder_or_file_named_like_a_bundled_monster_is_judged_if_it_holds_one() {
    let folder = Folder::new();
    folder.write("goblin/goblin.json", &monster("goblin", "absent", ""));
    folder.write("wolf/wolf.json", &monster("wolf", "slime", ""));
    folder.write("orc", &monster("orc", "absent", ""));
    folder.write("rat/sheet.png", "a picture");
    folder.write("rat/room.json", &room("dark-mage", 30));
    for verb in ["check", "balance"] {
        for (arguments, source) in
            [("goblin wolf", "goblin/goblin.json"), ("goblin", "goblin/goblin.json"), ("orc", "orc")]
        {
            let line = format!("{verb} {arguments}");
            assert_eq!(folder.run(&line).status, 1, "{line}");
            assert_eq!(folder.any_json(&line)[0]["source"], source, "{line}");
        }
        let line = format!("{verb} rat");
        assert_eq!(folder.run(&line).status, 0, "{line}");
        assert_eq!(folder.any_json(&line)[0]["source"], "rat", "{line}");
    }
}

#[test]
fn a_monster_with_any_other_ending_is_listed_and_other_files_are_not() {
    let folder = Folder::new();
    let good = monster("good", "slime", "");
    folder.write("good.json", &good);
    for name in ["c.jsn", "c.jsno", "c.js", "c.monster", "c.bak"] {
        folder.write(name, &good);
    }
    folder.write("commented.old", &format!("// {}\n{good}", "notes ".repeat(2000)));
    folder.write("cut.old", &good[..30]);
    folder.write("room.old", &room("dark-mage", 30));
    folder.write("script.js", "// A script.\nlet monster = { format: 1, id: 2 };");
    folder.write("settings.ini", "[colours]\nskin = green");
    folder.write("huge.log", &"{ \"id\": 1 }\n".repeat(200_000));
    for verb in ["check", "balance"] {
        let Finished { status, errors, .. } = folder.run(&format!("{verb} ."));
        let listed: Vec<&str> = errors.lines().filter_map(|line| line.split(": ").nth(1)?.get(2..)).collect();
        let expected = ["c.bak", "c.js", "c.jsn", "c.jsno", "c.monster", "commented.old", "cut.old", "room.old"];
        assert_eq!((status, listed), (0, expected.to_vec()), "{errors}");
    }
}

#[test]
fn what_is_named_twice_is_judged_once() {
    let folder = Folder::new();
    folder.write("mine.json", &monster("mine", "slime", r#""stats": { "max_health": 41 }"#));
    folder.write("pack/room.json", &room("dark-mage", 30));
    for (line, verdicts) in [
        ("check mine.json mine.json ./mine.json", 1),
        ("check slime slime", 1),
        ("check absent.json absent.json", 1),
        ("check . mine.json pack/..", 1),
        ("balance mine.json . pack pack/room.json", 2),
    ] {
        assert_eq!(folder.any_json(line).as_array().unwrap().len(), verdicts, "{line}");
        let errors = folder.run(line).errors;
        assert!(!errors.contains("same ID") && errors.matches("skipped").count() <= 1, "{line}: {errors}");
    }
}

#[test]
fn a_zone_given_as_a_monster_is_called_a_zone() {
    let folder = Folder::new();
    folder.write("room.json", &room("dark-mage", 30));
    for line in ["simulate room.json", "show room.json"] {
        let Finished { status, errors, .. } = folder.run(line);
        assert!(status == 2 && errors.contains("is a zone") && errors.contains("--encounter room.json"), "{errors}");
    }
}

#[test]
fn a_neighbour_with_another_id_does_not_stand_in_for_a_bundled_parent() {
    let folder = Folder::new();
    folder.write("pup.json", &monster("pup", "rat", ""));
    let before = folder.json("show pup.json");
    folder.text("new big --from dragon -o rat.json");
    assert!(folder.any_json("show pup.json") == before);
    assert!(folder.run("show pup.json").errors.contains("rat.json has the ID \"big\""));
}

#[test]
fn a_faulty_neighbour_says_why_it_was_read() {
    let folder = Folder::of_released_files();
    folder.write("chief.json", &monster("chief", "orc", ""));
    folder.write("orc.json", &folder.text("check orc --json"));
    assert!(folder.run("show chief.json").errors.contains("chief.json names \"orc\""));
    folder.write("orc.json", "{ cut short");
    let errors = folder.run("balance --rules delve --roster delve-roster.json").errors;
    assert!(errors.contains("delve-roster.json names orc"), "{errors}");
}

#[test]
fn a_misspelt_extends_is_pointed_out() {
    let folder = Folder::new();
    folder.write("a.json", r#"{ "format": 1, "id": "a", "extend": "rat" }"#);
    assert!(folder.run("show a.json").errors.contains("nearest: extends"));
}

#[test]
fn a_neighbour_wins_over_a_bundled_parent() {
    let folder = Folder::new();
    folder.write("pack/rat.json", &monster("rat", "rat", r#""name": "Grub""#));
    folder.write("pack/big-rat.json", &monster("big-rat", "rat", ""));
    assert_eq!(folder.json("show pack/big-rat.json")["name"], "Grub");
    // The bundled one was asked for, so the new file must not come to mean the neighbour.
    folder.run("new mine --from rat -o pack/mine.json");
    folder.write("pack/rat.json", &monster("rat", "slime", ""));
    assert_eq!(folder.json("show pack/mine.json")["archetype"], folder.json("show rat")["archetype"]);
}

#[test]
fn a_neighbour_wins_in_a_roster() {
    let folder = Folder::of_released_files();
    folder.write("goblin.json", "{ \"format\": 1, \"id\": \"goblin\", \"extends\": \"absent\" }");
    for line in
        ["balance --rules delve --roster delve-roster.json", "balance --rules gambit --roster gambit-roster.json"]
    {
        let Finished { status, errors, .. } = folder.run(line);
        assert!(status == 1 && errors.contains("goblin.json: line 1"), "{line}: {errors}");
    }
    folder.write("goblin.json", &monster("other", "slime", ""));
    assert!(
        folder.run("balance --rules delve --roster delve-roster.json").errors.contains("goblin.json has the ID other")
    );
}

#[test]
fn a_neighbour_wins_in_a_zone() {
    let folder = Folder::new();
    folder.write("pack/dark-mage.json", &room("dark-mage", 30));
    let damage =
        || folder.json("simulate dark-mage --encounter pack/dark-mage.json --fights 4")["damage_taken"].as_f64();
    let before = damage();
    folder
        .write("pack/skeleton.json", &monster("skeleton", "skeleton", r#""stats": { "tier": 3, "damage_max": 900 }"#));
    assert!(damage() > before);
    let judged = folder.any_json("balance --encounter pack/dark-mage.json");
    let sources = column(&judged, "source");
    assert!(sources.contains(&"pack/skeleton.json") && !sources.contains(&"skeleton"), "{sources:?}");
    assert!(judged.to_string().contains("overtuned-add"));
}

#[test]
fn a_models_path_follows_its_monster_to_another_folder_and_stays_out_of_an_export() {
    let folder = Folder::of_released_files();
    folder.write("b/child.json", &monster("child", "../imported.json", ""));
    folder.text("new wolf --from imported.json -o b/wolf.json");
    for name in ["wolf", "child"] {
        assert_eq!(folder.json(&format!("show b/{name}.json"))["asset"]["source"], "../grub.glb");
    }
    assert!(folder.run("new cub --from b/wolf.json").errors.contains("give -o FILE"));
    folder.text("export b/wolf.json -o wolf.glb --lod far");
    assert!(String::from_utf8_lossy(&folder.bytes("wolf.glb")).contains(r#""source":"grub.glb""#));
}
