//! Tests that each fault is reported at its line, column and key, in plain words.

mod common;

use common::{ghoul_text, load_among};
use monster_definition::{Problem, ProblemKind, limits};

fn problem(text: &str) -> Problem {
    load_among(&[("mine.json", text)]).expect_err(text).problems.remove(0)
}

/// `^` marks where the problem should point.
#[track_caller]
fn check(marked: &str, key: &str, words: &str) {
    let found = problem(&ghoul_text(&marked.replace('^', "")));
    let column = marked.chars().position(|c| c == '^').unwrap() + 1;
    assert_eq!(
        (found.at.file.as_str(), found.at.line, found.at.column, found.at.key.as_str()),
        ("mine.json", 2, column, key),
        "{found}"
    );
    assert!(found.message.contains(words), "{found}");
}

#[test]
fn syntax_errors_give_the_line_column_and_key() {
    check(r#""stats": { "tier": ^one }"#, "stats.tier", "not valid JSON");
    check(r#""name": "é", "tags": ["a", ^“b”]"#, "tags[1]", "straight quotes");
    check(r#""stats": { "tier": 1, ^"tier": 2 }"#, "stats.tier", "appears twice");
    assert!(problem("").message.contains("empty"));
    assert!(problem("```json\n{}\n```").message.contains("Markdown fence"));
    assert!(problem("[1]").message.contains("one JSON object"));
    assert_eq!(problem("{ \"format\": 1").kind, ProblemKind::Unreadable);
}

#[test]
fn wrong_types_and_names_are_put_in_plain_words() {
    check(r#""stats": { ^"max_helth": 5 }"#, "stats.max_helth", "nearest: max_health");
    check(r#"^"role": "bos""#, "role", "nearest: boss");
    check(r#"^"extend": "rat""#, "extend", "nearest: extends");
    check(r#"^"Extends": "rat""#, "Extends", "nearest: extends");
    check(r#""body": { ^"includes": [] }"#, "body.includes", "nearest: include");
    check(r#""attacks": [{ "id": "rake", ^"Remove": true }]"#, "attacks[0].Remove", "nearest: remove");
    check(r#"^"stats": 3"#, "stats", "expected an object");
    check(r#""attacks": [{ "id": "rake", ^"active_ms": 150.5 }]"#, "attacks[0].active_ms", "expected a whole number");
    check(r#""attacks": [{ "id": "rake", ^"active_ms": -1 }]"#, "attacks[0].active_ms", "0 or more");
    check(r#""locomotion": { ^"radius": "1" }"#, "locomotion.radius", "found the text \"1\", expected a number");
    check(
        r#""attacks": [{ "id": "rake", "contact": { ^"at": [1, 2, 3, 4] } }]"#,
        "attacks[0].contact.at",
        "a list of 4, expected 3",
    );
    check(r#""attacks": [^{ "id": "new" }]"#, "attacks[0]", "\"startup_ms\" is missing");
    check(r#""attacks": [^{ "id": "rakee", "startup_ms": 4 }]"#, "attacks[0]", "the nearest ID is \"rake\"");
    check(r#""attacks": [{ "id": "pounse", ^"remove": true }]"#, "attacks[0].remove", "the nearest ID is \"pounce\"");
    check(r#""body": { "shapes": [{ ^"shape": "sphere" }] }"#, "body.shapes[0].shape", "ball");
    check(r#"^"archetype": "Big Biped""#, "archetype", "not an ID");
    check(r#""affinities": { ^"holy": 1.0005 }"#, "affinities.holy", "three decimals");
    check(
        r#""body": { "materials": [{ "id": "skin", ^"color": "green" }] }"#,
        "body.materials[0].color",
        "not a colour",
    );
}

#[test]
fn a_key_is_the_one_in_the_file_and_not_in_the_merged_result() {
    // Pounce is the ghoul's second attack.
    check(r#""attacks": [{ "id": "pounce", ^"startup_ms": 0 }]"#, "attacks[0].startup_ms", "at least 1 ms");
}

#[test]
fn the_rules_of_combat_are_held() {
    check(r#""movesets": [{ "id": "m", ^"steps": [] }]"#, "movesets[0].steps", "at least one step");
    check(
        r#""movesets": [{ "id": "m", "steps": [{ ^"attack": "rak" }] }]"#,
        "movesets[0].steps[0].attack",
        "nearest: rake",
    );
    check(
        r#""movesets": [{ "id": "m", "steps": [{ ^"intent": "stagger", "duration_ms": 5 }] }]"#,
        "movesets[0].steps[0].intent",
        "must be idle",
    );
    check(r#""movesets": [{ "id": "m", "steps": [^{ "intent": "idle" }] }]"#, "movesets[0].steps[0]", "duration_ms");
    check(
        r#""movesets": [{ "id": "m", "steps": [^{ "attack": "rake", "action": "howl" }] }]"#,
        "movesets[0].steps[0]",
        "exactly one",
    );
    check(
        r#""movesets": [{ "id": "m", "steps": [{ "attack": "rake", ^"active_ms": 5 }] }]"#,
        "movesets[0].steps[0].active_ms",
        "never copies",
    );
    check(
        r#""attacks": [{ "id": "rake", ^"qte": { "parry_window_ms": 201 } }]"#,
        "attacks[0].qte",
        "exceeds the dodge",
    );
    check(
        r#""attacks": [{ "id": "rake", "qte": { ^"window_start_ms": 5 } }]"#,
        "attacks[0].qte.window_start_ms",
        "one qte",
    );
    check(
        r#""attacks": [{ "id": "rake", "contact": { ^"socket": "attack-claw" } }]"#,
        "attacks[0].contact.socket",
        "attack-claw-l",
    );
    check(r#""attacks": [{ "id": "rake", ^"range": { "min": 9 } }]"#, "attacks[0].range", "more than max");
    check(
        r#""actions": [{ ^"id": "rake", "startup_ms": 1, "active_ms": 1, "recovery_ms": 1 }]"#,
        "actions[0].id",
        "used twice",
    );
    check(r#""colliders": { ^"attack": [] }"#, "colliders.attack", "each attack's \"contact\"");
    check(r#""stats": { ^"tier": 11 }"#, "stats.tier", "from 1 to 10");
    check(r#""brain": { "cycle": [^"hunts"] }"#, "brain.cycle[0]", "nearest: hunt");
    check(r#""phases": [{ "form": { "show": [^"horns"] } }]"#, "phases[0].form.show[0]", "unknown group");
}

#[test]
fn seconds_typed_for_milliseconds_are_named() {
    for (typed, right) in
        [("0.62", "write 620"), ("1.5", "write 1500"), (r#""2s""#, "write 2000"), (r#""0.4 seconds""#, "write 400")]
    {
        let marked = format!(r#""attacks": [{{ "id": "rake", ^"startup_ms": {typed} }}]"#);
        check(&marked, "attacks[0].startup_ms", "looks like seconds");
        check(&marked, "attacks[0].startup_ms", right);
    }
    // Whole seconds are valid milliseconds, so they get a warning.
    let whole = ghoul_text(r#""attacks": [{ "id": "rake", "startup_ms": 2, "active_ms": 1, "recovery_ms": 1 }]"#);
    assert!(load_among(&[("mine.json", &whole)]).unwrap().warnings[0].message.contains("for 2 s, write 2000"));
}

#[test]
fn a_misspelt_fact_gets_a_warning_and_a_games_own_does_not() {
    let warnings = |fact: &str| {
        let rule = format!(
            r#""brain": {{ "cycle": null, "rules": [{{ "when": {{ "{fact}": {{ "below": 1 }} }}, "moveset": "hunt" }}] }}"#
        );
        load_among(&[("mine.json", &ghoul_text(&rule))]).unwrap().warnings
    };
    assert!(warnings("helth")[0].message.contains("\"health\"") && warnings("moon").is_empty());
}

#[test]
fn the_rules_of_bodies_are_held() {
    check(
        r#""body": { "joints": [{ "id": "tail", ^"parent": "pelvs", "at": [0, 1, 0] }] }"#,
        "body.joints[0].parent",
        "nearest: pelvis",
    );
    check(
        r#""body": { "joints": [{ "id": "spine", ^"parent": "head" }] }"#,
        "body.joints[0].parent",
        "in a cycle: spine > head > neck > chest > spine",
    );
    check(
        r#""body": { "joints": [{ "id": "jaw", ^"parent": "chain" }] }"#,
        "body.joints[0].parent",
        "before its child",
    );
    check(
        r#""body": { "joints": [{ ^"id": "fin", "mirror": true, "at": [0, 1, 0] }] }"#,
        "body.joints[0].id",
        "must end in",
    );
    check(
        r#""body": { "poses": [{ "id": "p", "turn": { ^"wing-*": [0, 0, 9] } }] }"#,
        "body.poses[0].turn.wing-*",
        "unknown joint \"wing-l\"",
    );
    check(r#""body": { "poses": [{ "id": "p", ^"base": "p" }] }"#, "body.poses[0].base", "built on itself");
    check(r#""body": { "shapes": [^{ "shape": "blob" }] }"#, "body.shapes[0]", "needs the key \"size\"");
    check(
        r#""body": { "shapes": [{ "shape": "ball", "size": 1, ^"blend": 1 }] }"#,
        "body.shapes[0].blend",
        "no use for",
    );
    check(r#""body": { "shapes": [{ "shape": "ball", ^"size": 1e30 }] }"#, "body.shapes[0].size", "to 1000");
    check(
        r#""body": { "parts": [{ "id": "claw", "shapes": [{ "shape": "part", ^"part": "claw" }] }] }"#,
        "body.parts[0].shapes[0].part",
        "contains itself",
    );
    check(r#""body": { "include": [^"parts/bone"] }"#, "body.include[0]", "nearest: parts/bones");
}

#[test]
fn several_problems_are_reported_together() {
    let text = ghoul_text(r#""stats": { "tier": 0 }, "locomotion": { "height": 0 }"#);
    assert_eq!(load_among(&[("mine.json", &text)]).unwrap_err().problems.len(), 2);
}

#[test]
fn a_newer_format_is_named_before_its_keys_are_doubted() {
    assert!(problem(r#"{ "format": 2, "id": "a", "wings": 4 }"#).message.contains("newer than this release"));
    assert!(problem(r#"{ "id": "a", "extends": "ghoul" }"#).message.contains("\"format\" is missing"));
    assert!(problem(r#"{ "format": 1, "extends": "ghoul" }"#).message.contains("\"id\" is missing"));
}

#[test]
fn input_past_a_limit_is_refused() {
    assert!(problem(&" ".repeat(limits::FILE_BYTES + 1)).message.contains("larger than the limit"));
    for depth in [limits::NESTING + 2, 100_000] {
        assert!(problem(&("[".repeat(depth) + &"]".repeat(depth))).message.contains("nesting"));
    }
    let joints: Vec<String> = (0..=limits::JOINTS).map(|n| format!(r#"{{ "id": "j{n}", "at": [0, 1, 0] }}"#)).collect();
    assert!(
        problem(&ghoul_text(&format!(r#""body": {{ "joints": [{}] }}"#, joints.join(","))))
            .message
            .contains("limit is 256")
    );
    check(r#""body": { "flesh_triangles": { ^"near": 9000000 } }"#, "body.flesh_triangles.near", "to 150000");
    // Six parts of 64 copies each would be 2^36 shapes.
    let part = |n: u32| {
        format!(
            r#"{{ "id": "p{n}", "shapes": [{{ "shape": "part", "part": "p{}", "repeat": {{ "count": 64 }} }}] }}"#,
            n + 1
        )
    };
    let parts: Vec<String> = (0..6).map(part).collect();
    let body = format!(
        r#""body": {{ "parts": [{}, {{ "id": "p6", "shapes": [] }}], "shapes": [{{ "shape": "part", "part": "p0" }}] }}"#,
        parts.join(",")
    );
    assert!(problem(&ghoul_text(&body)).message.contains("limit of 2048 shapes"));
}

#[test]
fn a_mechanic_in_the_wrong_unit_or_with_no_effect_is_warned_of() {
    let step = |ms: i32| {
        format!(r#""movesets": [{{ "id": "extra", "steps": [{{ "attack": "rake", "recovery_extra_ms": {ms} }}] }}]"#)
    };
    let summon = |cap: u32| {
        format!(
            r#""actions": [{{ "id": "howl", "kind": "summon", "summons": [{{ "monster": "rat", "count": 2, "cap": {cap} }}] }}]"#
        )
    };
    let status = |id: &str| format!(r#""statuses": [{{ "id": "{id}", "turns": 2, "damage": 1 }}]"#);
    let cases = [
        (step(1), step(100), "looks like seconds"),
        (step(-900), step(-300), "cuts it to 1 ms"),
        (summon(1), summon(2), "only 1 of the 2"),
        (status("blead"), status("bleed"), "no move gives"),
    ];
    for (odd, sound, words) in cases {
        let warnings = |keys: &str| load_among(&[("mine.json", &ghoul_text(keys))]).unwrap().warnings;
        assert!(warnings(&odd)[0].message.contains(words), "{odd}");
        assert_eq!(warnings(&sound), []);
    }
}
