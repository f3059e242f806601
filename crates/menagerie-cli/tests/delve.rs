//! Tests `balance` and `simulate` with `--rules delve`.

mod common;

use common::{Finished, Folder};
use serde_json::json;

#[test]
fn balance_gives_both_distributions_and_the_duel_for_any_gear() {
    let folder = Folder::new();
    let all = folder.json("balance --rules delve");
    assert!(
        all.as_array().unwrap().len() >= 14
            && all.as_array().unwrap().iter().all(|report| report["findings"] == json!([]))
    );
    let orc = &folder
        .json("balance orc --rules delve --weapon bow+2 --armor none --ring ring-of-protection-1 --wears plate+3")[0];
    assert_eq!(
        [&orc["armor"], &orc["hero"]["armor"]],
        [&json!({ "die": 10, "bonus": 3 }), &json!({ "die": 3, "bonus": -1 })]
    );
    assert_eq!(
        [&orc["shot"]["ways"], &orc["swing"]["chances"], &orc["max_hit"]],
        [&json!([1, 1, 1, 1, 1, 1, 1, 1]), &json!([0, 1]), &json!(6)]
    );
    let text = folder.text("balance dragon --rules delve");
    assert!(
        ["dragon: in its band", "The hero's swing, d[9]+1", "Its spell, 2d3 magic", "Toe to toe"]
            .iter()
            .all(|words| text.contains(words)),
        "{text}"
    );
}

#[test]
fn a_roster_of_ones_own_can_hold_a_monster_of_ones_own() {
    let folder = Folder::new();
    folder.text("new imp --from goblin -o imp.json");
    let Finished { status, output: text, .. } = folder.run("balance imp.json --rules delve");
    assert!(status == 1 && text.contains("unrated: the roster has no row for imp"), "{text}");
    let row = r#""rows": [{ "monster": "imp", "band": "fodder", "hp": 9, "power": 5, "armor": 5 },"#;
    folder.write("mine.json", &folder.text("reference --rules delve").replace(r#""rows": ["#, row));
    let text = folder.text("balance imp.json --rules delve --roster mine.json");
    assert!(text.contains("nearest that passes: imp.hp = 6") && text.contains("mine.json: line 9"), "{text}");
    assert_eq!(folder.json("simulate imp.json --rules delve --roster mine.json --fights 20")["fights"], 20);
}

#[test]
fn simulate_plays_runs_and_duels_the_same_on_any_threads() {
    let folder = Folder::new();
    let [one, two] =
        [1, 2].map(|threads| folder.json(&format!("simulate --rules delve --runs 8 --bot archer --threads {threads}")));
    let ended: u64 = one["depths"].as_array().unwrap().iter().map(|runs| runs.as_u64().unwrap()).sum();
    let died: u64 = one["causes"].as_object().unwrap().values().map(|runs| runs.as_u64().unwrap()).sum();
    assert_eq!((&one, ended, died + one["wins"].as_u64().unwrap()), (&two, 8, 8));
    assert!(folder.text("simulate --rules delve --runs 3").contains("KILLED BY"));
    assert!(folder.text("simulate --rules delve --trace").contains("Floor 2 of 13"));
    let duel = folder.json("simulate troll --rules delve --fights 2000");
    assert!((duel["win_rate"].as_f64().unwrap() - duel["exact"]["win"].as_f64().unwrap()).abs() < 0.03);
}

#[test]
fn flags_of_the_wrong_game_and_unknown_gear_are_refused() {
    let folder = Folder::new();
    let mistakes = [
        ("balance orc --weapon bow", "--weapon needs --rules delve"),
        ("simulate orc --rules delve --party 2", "--party is for Descent"),
        ("simulate orc --rules delve --bot archer", "--bot is for whole runs"),
        ("balance orc --rules delve --weapon longsword", "long-sword"),
        ("balance orc --rules delve --armor bow", "unknown suit"),
        ("simulate grave-root --rules delve", "unknown row of the roster"),
        ("balance --rules delve --roster absent.json", "absent.json"),
        ("simulate", "name a MONSTER"),
    ];
    for (line, said) in mistakes {
        let Finished { status, errors: error, .. } = folder.run(line);
        assert!(status == 2 && error.contains(said), "{line}: {error}");
    }
}

#[test]
fn content_lists_what_a_run_is_made_of_and_simulate_takes_a_hero_and_a_difficulty() {
    let folder = Folder::new();
    let content = folder.json("content --rules delve");
    for (key, least) in [("traits", 14), ("items", 60), ("heroes", 3)] {
        let all = content[key].as_array().unwrap();
        assert!(
            all.len() >= least && all.iter().all(|each| each["id"].is_string() && each["does"].is_string()),
            "{key}"
        );
    }
    assert!(folder.text("content --rules delve").contains("venomous"));
    let runs = folder.json("simulate --rules delve --hero poacher --difficulty 5 --runs 4");
    assert!(runs["hero"] == "poacher" && runs["shot_share"].as_f64().unwrap() > 0.2);
    let survey = folder.json("simulate --rules delve --survey --runs 1 --difficulty 5");
    assert_eq!(survey["items"].as_array().unwrap().len(), content["items"].as_array().unwrap().len());
    for (line, said) in [("--hero pocher", "poacher"), ("--difficulty 6", "from 0 to 5")] {
        let Finished { status, errors, .. } = folder.run(&format!("simulate --rules delve {line}"));
        assert!(status == 2 && errors.contains(said), "{line}: {errors}");
    }
}
