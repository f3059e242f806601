//! Tests `balance`, `simulate` and `reference` by Descent's rules.

mod common;

use common::{Finished, Folder};
use serde_json::{Value, json};

fn goblin(id: &str, keys: &str) -> String {
    format!("{{ \"format\": 1, \"id\": \"{id}\", \"extends\": \"goblin\",\n{keys} }}")
}

#[test]
fn balance_judges_the_whole_bestiary_by_default() {
    let all = Folder::new().json("balance");
    assert_eq!(all.as_array().unwrap().len(), menagerie_assets::monsters().count());
    let goblin = all.as_array().unwrap().iter().find(|report| report["id"] == "goblin").unwrap();
    assert_eq!([&goblin["findings"], &goblin["max_hit"], &goblin["turns_to_kill"]], [&json!([]), &json!(7), &json!(6)]);
}

#[test]
fn an_error_exits_with_1_and_a_warning_with_0_and_each_says_what_to_change_and_where() {
    let folder = Folder::new();
    folder.write("holy.json", &goblin("holy", r#""affinities": { "holy": 10 }"#));
    folder.write("slow.json", &goblin("slow", r#""stats": { "speed": 2 }"#));
    let Finished { status, output: text, .. } = folder.run("balance holy.json");
    assert_eq!(status, 1);
    for part in ["error affinity-range", "10 > 2", "nearest that passes: affinities.holy = 2", "holy.json: line 2,"] {
        assert!(text.contains(part), "{text}");
    }
    let finding = &folder.json("balance slow.json")[0]["findings"][0];
    assert_eq!([&finding["code"], &finding["severity"]], ["sluggish", "warning"]);
    assert_eq!(finding["nearest"], json!([{ "key": "stats.speed", "value": 5 }]));
}

#[test]
fn a_folder_is_judged_together_and_a_bad_file_hides_no_other() {
    let folder = Folder::new();
    folder.write("a.json", &goblin("a", r#""stats": { "max_health": 50 }"#));
    folder.write("b.json", &goblin("b", r#""stats": { "max_health": 50 }"#));
    folder.write("c.json", &goblin("c", r#""stats": { "max_health": "#));
    folder.write(
        "d.json",
        &goblin("d", r#""stats": { "max_health": 40 }, "asset": { "kind": "glb", "source": "gone.glb" }"#),
    );
    folder.write("table.json", &folder.text("reference"));
    let Finished { status, output: text, .. } = folder.run("balance . --json");
    let all: Vec<Value> = serde_json::from_str(&text).unwrap();
    let codes: Vec<&Value> = all.iter().map(|report| &report["findings"][0]["code"]).collect();
    assert_eq!(status, 2);
    assert_eq!(codes, ["stat-clone", "stat-clone", "invalid-definition", "broken-reference"], "{text}");
}

#[test]
fn a_table_of_ones_own_rules_both_verbs() {
    let folder = Folder::new();
    folder.write("mine.json", &folder.text("reference").replacen(r#""str": 13"#, r#""str": 22"#, 1));
    assert_eq!(folder.json("balance goblin --reference mine.json")[0]["turns_to_kill"], 3);
    assert_eq!(folder.json("simulate goblin --fights 1 --reference mine.json")["hero"]["str"], 22);
    assert_eq!(folder.json("reference")["tiers"][0]["hero"], "Novice");
    folder.write("bad.json", r#"{ "format": 1, "tiers": 3 }"#);
    for (line, cause) in
        [("balance --reference bad.json", "bad.json: line 1,"), ("simulate rat --reference gone.json", "gone.json")]
    {
        let Finished { status, errors, .. } = folder.run(line);
        assert!(status == 2 && errors.contains(cause), "{errors}");
    }
}

#[test]
fn simulate_gives_the_same_result_on_any_number_of_threads() {
    let folder = Folder::new();
    let on = |threads: u32| {
        folder.json(&format!("simulate crypt-tyrant --level 11 --fights 120 --seed 4 --threads {threads}"))
    };
    let one = on(1);
    assert_eq!([on(2), on(7)], [one.clone(), one.clone()]);
    let [rate, low, high] =
        [&one["win_rate"], &one["interval"][0], &one["interval"][1]].map(|figure| figure.as_f64().unwrap());
    assert!(0.0 < low && low < rate && rate < high && high < 1.0);
    assert!(one["turns"].as_f64() > Some(9.0) && one["damage_taken"].as_f64() > Some(100.0));
}

#[test]
fn simulate_takes_each_option_and_refuses_a_value_out_of_range() {
    let folder = Folder::new();
    let text = folder.text("simulate rat --level 3 --party 4 --count 2 --skill perfect --fights 10");
    for part in
        ["2 of rat against 4 heroes of level 3", "timing: perfect; fights: 10", "100.0% (95% interval 72.2 to 100.0)"]
    {
        assert!(text.contains(part), "{text}");
    }
    for bad in ["--party 5", "--level 0", "--fights 0", "--skill lucky"] {
        assert_eq!(folder.run(&format!("simulate rat {bad}")).status, 2, "{bad}");
    }
}

#[test]
fn the_manuals_room_is_judged_and_fought_with_a_monster_of_ones_own() {
    let folder = Folder::new();
    let page = include_str!("../../../docs/descent.md");
    let room = page.split("```").find_map(|block| block.strip_prefix("json")).unwrap();
    folder.write("room.json", &room.replace("dark-mage", "mine"));
    folder
        .write("mine.json", r#"{ "format": 1, "id": "mine", "extends": "dark-mage", "stats": { "max_health": 130 } }"#);
    let judged = &folder.json("balance mine.json --encounter room.json")[0];
    assert_eq!((&judged["findings"], &judged["waves"][0]["seconds"]), (&json!([]), &json!(34)));
    assert!(folder.json("simulate mine.json --encounter room.json --fights 10")["joined"].as_f64() >= Some(2.0));

    folder.write("apart/room.json", &folder.read("room.json"));
    let Finished { status, output: text, .. } = folder.run("balance rat --encounter apart/room.json");
    assert!(status == 1 && text.contains("broken-reference: unknown monster \"mine\""), "{text}");
    for (line, cause) in [
        ("simulate rat --encounter bone-choir", "does not place rat"),
        ("simulate rat --encounter frist-blood", "first-blood"),
        ("zone cellar", "cellars"),
    ] {
        let Finished { status, errors, .. } = folder.run(line);
        assert!(status == 2 && errors.contains(cause), "{errors}");
    }
}

#[test]
fn a_bundled_zone_can_be_printed_and_a_bot_reports_each_zone() {
    let folder = Folder::new();
    folder.write("zone.json", &folder.text("zone ossuary").replace("\"respawn_time\": 40", "\"respawn_time\": 400"));
    assert_eq!(folder.json("balance dark-mage --encounter zone.json")[0]["findings"][0]["code"], "gutted-swarm");
    let played = folder.json("campaign --seeds 1");
    assert_eq!((&played["won"], &played["zones"][2]["zone"]), (&json!(1), &json!("roots")));
}
