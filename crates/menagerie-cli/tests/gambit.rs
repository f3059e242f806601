//! Tests `balance` and `simulate` with `--rules gambit`.

mod common;

use common::{Finished, Folder};
use serde_json::json;

#[test]
fn balance_passes_the_bundled_roster_and_flags_ones_own() {
    let folder = Folder::new();
    let all = folder.json("balance --rules gambit");
    assert_eq!(all.as_array().unwrap().iter().filter(|report| report["findings"] == json!([])).count(), 42);
    assert!(folder.text("balance frost-wraith --rules gambit").contains("strip-element, attack"));

    let roster = folder.text("reference --rules gambit");
    folder.write(
        "mine.json",
        &roster.replacen(r#""slam": ["attack 6"]"#, r#""slam": ["attack 16"]"#, 1).replacen(
            r#"["slime"]"#,
            r#"["slime", "croupier"]"#,
            1,
        ),
    );
    let Finished { status, output: text, .. } = folder.run("balance slime --rules gambit --roster mine.json");
    let said =
        ["illegal-encounter", "its damage is 16, and an act 1 basic's is 5 to 9", "mine.json: line 8", "attack 9"];
    assert!(status == 1 && said.iter().all(|words| text.contains(words)), "{text}");

    folder.write("mine.json", &roster.replacen("take-reroll", "take-rerol", 1));
    let Finished { status, errors: error, .. } = folder.run("balance --rules gambit --roster mine.json");
    assert!(status != 0 && error.contains("mine.json: line 10") && error.contains("take-reroll"), "{error}");
}

#[test]
fn a_roster_names_its_mistakes_and_finds_monsters_beside_it() {
    let folder = Folder::new();
    let roster = folder.text("reference --rules gambit");
    let changes = [
        (r#""health""#, r#""helth""#, "unknown fact \"helth\"; nearest: health"),
        ("[20, 40]", "[40, 20]", "the least, and then the most"),
        (r#"["slam", "slam", "harden"]"#, r#"["harden"]"#, "it never attacks"),
        (r#""ghoul""#, r#""bog""#, "unknown monster \"bog\""),
    ];
    for (old, new, said) in changes {
        folder.write("mine.json", &roster.replace(old, new));
        let Finished { output: text, errors: error, .. } = folder.run("balance --rules gambit --roster mine.json");
        assert!(text.contains(said) || error.contains(said), "{text}{error}");
    }
    folder.text("new bog --from ghoul -o bog.json");
    assert!(
        folder.json("simulate --rules gambit --roster mine.json --runs 40 --bot random")["foes"]["bog"].is_object()
    );
}

#[test]
fn simulate_plays_runs_and_single_fights_the_same_on_any_threads() {
    let folder = Folder::new();
    let [one, two] = [1, 2]
        .map(|threads| folder.json(&format!("simulate --rules gambit --runs 260 --bot random --threads {threads}")));
    assert_eq!((&one, &one["runs"]), (&two, &json!(260)));
    assert!(folder.text("simulate --rules gambit --runs 3").contains("A BOSS LIVES"));
    let fights = folder.json("simulate lady-luck --rules gambit --fights 20");
    assert_eq!((&fights["acts"][0]["act"], fights["acts"][0]["boss_life"].is_number()), (&json!(2), true));
}

#[test]
fn flags_of_the_wrong_game_are_refused() {
    let folder = Folder::new();
    let mistakes = [
        ("balance --costs", "--costs needs --rules gambit"),
        ("balance --rules gambit --weapon bow", "--weapon needs --rules delve"),
        ("simulate --rules gambit --bot archer", "good"),
        ("simulate orc --rules gambit", "unknown row of the roster"),
    ];
    for (line, said) in mistakes {
        let Finished { status, errors: error, .. } = folder.run(line);
        assert!(status == 2 && error.contains(said), "{line}: {error}");
    }
}

#[test]
fn content_lists_what_hero_and_survey_take() {
    let folder = Folder::new();
    let content = folder.json("content --rules gambit");
    let ids =
        |list: &serde_json::Value| list.as_array().unwrap().iter().map(|each| each["id"].clone()).collect::<Vec<_>>();
    assert!(
        ["relics", "faces", "events", "heroes"].iter().all(|list| ids(&content[list]).iter().all(|id| id.is_string()))
    );
    let survey = folder.json("simulate --rules gambit --survey --runs 1 --difficulty 10");
    assert_eq!([ids(&survey["relics"]), ids(&survey["faces"])], [ids(&content["relics"]), ids(&content["faces"])]);

    let first_hash = |flags: &str| folder.json(&format!("simulate --rules gambit --trace {flags}"))[0]["hash"].clone();
    assert_eq!(first_hash("--hero gambler --difficulty 0"), first_hash("--seed 1"));
    assert!(["--hero sexton", "--difficulty 1"].iter().all(|flags| first_hash(flags) != first_hash("--seed 1")));
    assert!(folder.run("simulate --rules gambit --hero sextn").errors.contains("nearest: sexton"));
    assert!(folder.run("simulate --rules gambit --difficulty 11").errors.contains("from 0 to 10"));
}
