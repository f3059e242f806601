//! Lints a broken monster for each code, and tries the values that are said to mend it.

mod common;

use std::collections::BTreeSet;

use common::*;
use menagerie_balance::*;
use monster_definition::edit;
use serde_json::{Value, json};

/// Each case is a code, a base monster, the keys that break it, part of the arithmetic, and the values that mend it.
#[rustfmt::skip]
const BROKEN: &[(Code, &str, &str, &str, &[&str])] = &[
    (Code::OutTanksNextTier, "skeleton", r#""stats": { "defense": 10 }"#, "10 > 8", &["stats.defense = 8"]),
    (Code::OutTanksNextTier, "skeleton", r#""phases": [{ "id": "hard", "trigger": { "hp_pct_below": 50 }, "stats": { "defense": 9 } }]"#,
        "9 > 8", &["phases.hard.stats.defense = 8"]),
    (Code::TierInversion, "skeleton", r#""stats": { "max_health": 35 }"#, "35 HP < 60", &["stats.max_health = 60"]),
    (Code::AffinityRange, "ghoul", r#""affinities": { "holy": 10 }"#, "10 > 2", &["affinities.holy = 2"]),
    (Code::AffinityRange, "ghoul", r#""affinities": { "shadow": -1 }"#, "-1 < 0", &["affinities.shadow = 0"]),
    (Code::DamageBelowDefense, "goblin", r#""attacks": [{ "id": "slash", "scaling_factor": 0.6 }]"#,
        "slash: floor(14 x 0.6) - 7 DEF = 1", &["attacks.slash.scaling_factor = 0.715", "stats.damage_max = 17"]),
    (Code::CanRollZero, "goblin", r#""stats": { "damage_min": 7 }"#,
        "slash: floor(7 x 1) - 7 DEF = 0", &["stats.damage_min = 8", "attacks.slash.scaling_factor = 1.143"]),
    (Code::DropCap, "goblin", r#""loot": [{ "item": "notched-cleaver", "chance": 0.5 }]"#,
        "0.5 > 0.1", &["loot[0].chance = 0.1", "loot[0].soulbound = true"]),
    (Code::DropCap, "goblin", r#""loot": [{ "item": "rat-tail", "chance": 0.07 }, { "item": "rat-tail", "chance": 0.07 }]"#,
        "0.07 + 0.07 > 0.1", &["loot[1].chance = 0.03"]),
    (Code::BrokenReference, "goblin", r#""loot": [{ "item": "rat-tale", "chance": 0.1 }]"#, "", &[r#"loot[0].item = "rat-tail""#]),
    (Code::OverpoweredDrop, "goblin", r#""loot": [{ "item": "doom-axe", "chance": 0.1, "adds": { "str": 40 } }]"#,
        "+40 > 13 STR", &["loot[0].adds.str = 13"]),
    (Code::OutOfBand, "goblin", r#""attacks": [{ "id": "slash", "scaling_factor": 2 }]"#,
        "floor(14 x 2) - 7 DEF = 21", &["attacks.slash.scaling_factor = 1.428", "stats.damage_max = 9"]),
    (Code::OutOfBand, "goblin", r#""stats": { "damage_max": 10 }"#,
        "floor(10 x 1) - 7 DEF = 3", &["attacks.buckler-ram.scaling_factor = 1.1", "stats.damage_max = 11"]),
    (Code::OutOfBand, "rat", r#""stats": { "max_health": 24 }"#, "24 < 25", &["stats.max_health = 25"]),
    (Code::OutOfBand, "skeleton", r#""stats": { "defense": 3 }"#, "3 < 4", &["stats.defense = 4"]),
    (Code::OutOfBand, "grave-root", r#""stats": { "max_health": 100, "defense": 8 }, "phases": []"#, "100 < 140", &["stats.max_health = 140"]),
    (Code::OutOfBand, "crypt-tyrant", r#""stats": { "max_health": 640 }"#,
        "floor(28 STR x 1.5) - 12 defense = 30", &["stats.max_health = 616", "stats.defense = 7"]),
    (Code::Sponge, "goblin", r#""role": "boss", "stats": { "max_health": 120 }"#,
        "120 HP, less floor(13 STR x 1) - 3 defense = 10 for 12 turns", &["stats.max_health = 100", "stats.defense = 1"]),
    (Code::Sluggish, "goblin", r#""stats": { "speed": 2 }"#, "2 x 0.4 = 0.8 m/s", &["stats.speed = 5"]),
    (Code::WastedSpeed, "goblin", r#""stats": { "speed": 11 }"#, "11 x 0.4 = 4.4 m/s", &["stats.speed = 10"]),
    (Code::Inescapable, "goblin", r#""stats": { "speed": 8, "aggro_radius": 7 }"#, "7 m > 6", &["stats.aggro_radius = 6", "stats.speed = 7"]),
    (Code::AllGlobal, "goblin", r#""attacks": [{ "id": "slash", "target": "global" }, { "id": "buckler-ram", "target": "global" }]"#,
        "0 of 2", &[r#"attacks.slash.target = "targeted""#, r#"attacks.buckler-ram.target = "targeted""#]),
    (Code::QteClamped, "goblin", r#""attacks": [{ "id": "slash", "qte": { "parry_window_ms": 580, "dodge_window_ms": 700 } }]"#,
        "parry min(580, 80) = 80 ms", &[r#"attacks.slash.qte = {"parry_window_ms":80,"dodge_window_ms":200}"#]),
    (Code::PointlessQte, "goblin",
        r#""stats": { "damage_min": 12 }, "attacks": [{ "id": "slash", "scaling_factor": 0.75, "qte": { "parry_window_ms": 40, "dodge_window_ms": 90 } }]"#,
        "floor(14 x 0.75) - 7 DEF = 3", &[r#"attacks.slash.qte = {"parry_window_ms":80,"dodge_window_ms":200}"#, "attacks.slash.scaling_factor = 0.786"]),
    (Code::ShadowedPhase, "goblin",
        r#""phases": [{ "id": "dire", "trigger": { "hp_pct_below": 20 } }, { "id": "hurt", "trigger": { "hp_pct_below": 60 } }]"#,
        "is 10 of 55 HP", &["phases.dire.trigger.hp_pct_below = 61"]),
    (Code::ShadowedPhase, "goblin",
        r#""phases": [{ "id": "late", "trigger": { "turn_count_above": 9 } }, { "id": "soon", "trigger": { "turn_count_above": 3 } }]"#,
        "turn 10", &["phases.late.trigger.turn_count_above = 2"]),
    (Code::AntiSolo, "goblin", r#""phases": [{ "id": "bully", "trigger": { "players_alive_below": 2 } }]"#,
        "players_alive_below is 2", &["phases.bully.trigger.players_alive_below = 0", r#"role = "party-boss""#]),
    (Code::StrikeProof, "goblin", r#""affinities": { "physical": 0 }"#, "0 < 0.25", &[]),
    (Code::UnusedAffinity, "goblin", r#""affinities": { "holly": 2 }"#, "", &[]),
    (Code::EarlyEnrage, "goblin", r#""phases": [{ "id": "mad", "trigger": { "hp_pct_below": 100 }, "enrage": true }]"#,
        "5 of 6 turns", &["phases.mad.enrage = false"]),
    (Code::Unrated, "goblin", r#""stats": { "tier": 7 }"#, "", &["stats.tier = 3"]),
];

/// Each is a code, a base monster, and keys in which `<past|within>` marks the one difference.
#[rustfmt::skip]
const PAIRS: &[(Code, &str, &str)] = &[
    (Code::OneShot, "goblin", r#""phases": [{ "enrage": true, "trigger": { "hp_pct_below": 20 }, "stats": { "damage_max": <127|126> } }],
        "attacks": [{ "id": "buckler-ram", "scaling_factor": 1 }]"#),
    (Code::HeavyTurn, "ghoul", r#""movesets": [{ "id": "frenzy", "steps": [{ "attack": "rake" }, { "attack": "rake" }, { "attack": "rake" }, { "attack": "rake" }<, { "attack": "rake" }|>] }]"#),
    (Code::HeavyTurn, "ghoul", r#""phases": [{ "enrage": true, "trigger": { "hp_pct_below": 20 }, "brain": { "cycle": ["frenzy"] }, "stats": { "damage_max": <26|25> } }],
        "actions": [{ "id": "howl", "grants": [] }]"#),
    (Code::UnmeetableWindow, "ghoul", r#""attacks": [{ "id": "rake", "qte": { "parry_window_ms": <39|40> } }]"#),
    (Code::UnmeetableWindow, "ghoul", r#""attacks": [{ "id": "rake", "qte": { "dodge_window_ms": <99|100> } }]"#),
    (Code::SlowTurn, "ghoul", r#""movesets": [{ "id": "frenzy", "steps": [{ "attack": "rake", "recovery_extra_ms": <8661|8660> }] }]"#),
    (Code::UnknownKind, "ghoul", r#""actions": [{ "id": "howl", "kind": "<rore|roar>" }]"#),
    (Code::StunLock, "ghoul", r#""statuses": [{ "id": "daze", "stuns": true, "turns": <2|1> }]"#),
    (Code::StunLock, "poison-mamba", r#""attacks": [{ "id": "spit", "hazard": { "inflicts": ["<bind|slow>"] } }]"#),
    (Code::CrowdedRing, "bell-ringer", r#""attacks": [{ "id": "dong", "startup_ms": <59|60> }]"#),
    (Code::Unbreakable, "goblin", r#""breakable": [{ "id": "pot", "health": <55|54> }]"#),
    (Code::Unbreakable, "gallows-wisp", r#""attacks": [{ "id": "wail", "broken_by": ["<fire|holy>"] }]"#),
    (Code::OvertunedSummon, "necromancer", r#""actions": [{ "id": "raise-dead", "summons": [{ "monster": "skeleton", "count": <2|1> }] }]"#),
    (Code::OutOfBand, "dark-mage", r#""stats": { "max_health": <77|134> }"#),
    (Code::HeavyTurn, "poison-mamba", r#""statuses": [{ "id": "poison", "turns": 3, "damage": <9|4> }]"#),
    (Code::StrikeProof, "ghoul", r#""affinities": { "physical": <0.249|0.25> }"#),
    (Code::OutHeals, "ghoul", r#""statuses": [{ "id": "ward", "turns": 99, "takes": <0.49|0.5> }], "actions": [{ "id": "howl", "grants": ["ward"] }]"#),
    (Code::HeavyTurn, "ghoul", r#""statuses": [{ "id": "rage", "turns": <2|1>, "deals": 4 }], "actions": [{ "id": "howl", "grants": ["rage"] }],
        "movesets": [{ "id": "frenzy", "steps": [{ "action": "howl" }] }]"#),
    (Code::ResistsAll, "ghoul", r#""affinities": { "physical": 0.5, "precision": 0.5, "arcane": 0.5, "luck": 0.5, "holy": <0.999|1> }"#),
    (Code::NeverAttacks, "ghoul", r#""movesets": [{ "id": "sulk", "steps": [{ "action": "howl" }] }], "brain": { "cycle": ["sulk"<|, "hunt">] }"#),
    (Code::OutHeals, "ghoul", r#""stats": { "defense": <1|0> }, "actions": [{ "id": "howl", "kind": "heal" }],
        "movesets": [{ "id": "frenzy", "steps": [{ "action": "howl" }, { "action": "howl" }, { "action": "howl" }] }]"#),
];

#[test]
fn each_limit_on_a_turn_a_blow_or_a_window_holds_just_where_it_says() {
    for &(code, base, keys) in PAIRS {
        let (before, rest) = keys.split_once('<').unwrap();
        let (both, after) = rest.split_once('>').unwrap();
        let (past, within) = both.split_once('|').unwrap();
        let is_raised =
            |value: &str| codes(&judged(&file(base, &format!("{before}{value}{after}")))).contains(&code.as_str());
        assert_eq!([past, within].map(is_raised), [true, false], "{keys}");
    }
}

#[test]
fn only_a_narrow_exception_excuses_a_cruel_blow_and_only_up_to_its_measure() {
    let excusing = |parry_ms: u32, narrowing: &str| {
        let attack = format!(r#""attacks": [{{ "id": "rake", "qte": {{ "parry_window_ms": {parry_ms} }} }}]"#);
        judged(&file(
            "ghoul",
            &format!(
                r#"{attack}, "exceptions": [{{ "code": "unmeetable-window", {narrowing}"reason": "A test of skill." }}]"#
            ),
        ))
    };
    let narrowing = r#""only": "attacks.rake.qte.parry_window_ms", "up_to": 30, "#;
    assert_eq!([30, 29].map(|parry_ms| excusing(parry_ms, narrowing).verdict()), ["fair", "1 error"]);
    let broad = excusing(30, "");
    assert!(broad.verdict() == "1 error" && broad.notes[0].contains("only if it has both"), "{broad:?}");
    assert_eq!(broad.findings[0].fixture.as_deref(), Some("attack.rake.active.mid"));
}

/// These codes are raised by the tests further down, and by those of rooms and of Gambit.
const OTHERS: [Code; 10] = [
    Code::StatClone,
    Code::InvalidDefinition,
    Code::NeverSpawned,
    Code::OvertunedAdd,
    Code::GuttedSwarm,
    Code::InTwoActs,
    Code::IllegalEncounter,
    Code::DeadRule,
    Code::WrongBrain,
    Code::MissingPose,
];

fn with(text: &str, fix: &Fix, value: Value) -> String {
    edit::set(text, &read(text).unwrap().definition, &fix.key, value).unwrap()
}

#[test]
fn each_code_is_raised_with_its_working_and_its_nearest_values() {
    let mut wrong = Vec::new();
    for &(code, base, keys, working, nearest) in BROKEN {
        let report = judged(&file(base, keys));
        let found = report
            .findings
            .iter()
            .find(|finding| finding.code == code)
            .unwrap_or_else(|| panic!("{keys}: {:?}", codes(&report)));
        assert_survives_json(&report);
        let fixes: Vec<String> = found.fixes.iter().map(Fix::to_string).collect();
        if !found.arithmetic.contains(working)
            || fixes != nearest
            || (found.place.file.as_str(), found.place.line) != ("test.json", 3)
        {
            wrong.push(format!("{keys}\n{} at {}", found.message(), found.place));
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n\n"));
    let covered: BTreeSet<Code> =
        BROKEN.iter().map(|&(code, ..)| code).chain(PAIRS.iter().map(|&(code, ..)| code)).chain(OTHERS).collect();
    assert_eq!(covered.len(), Code::ALL.len());
}

#[test]
fn a_nearest_value_mends_its_finding_and_one_step_back_does_not() {
    for &(code, base, keys, ..) in BROKEN {
        let text = file(base, keys);
        let found = judged(&text).findings.into_iter().find(|finding| finding.code == code).unwrap();
        // Its summary holds the numbers, so the finding is told from others of its code by the rest of its words.
        let words =
            |finding: &Finding| finding.summary.replace(|letter: char| letter.is_ascii_digit() || letter == '.', "");
        let is_raised = |text: &str| {
            judged(text).findings.iter().any(|finding| finding.code == code && words(finding) == words(&found))
        };
        for fix in &found.fixes {
            assert!(!is_raised(&with(&text, fix, fix.value.clone())), "{keys}: {fix}");
            let pointer = format!("/{}", fix.key.to_string().replace(['.', '['], "/").replace(']', ""));
            let was = read(&text).unwrap().definition.to_value().pointer(&pointer).and_then(Value::as_f64);
            let Some((was, now)) =
                was.zip(fix.value.as_f64()).filter(|_| ![Code::AntiSolo, Code::Unrated].contains(&code))
            else {
                continue;
            };
            let is_fraction = ["scaling_factor", "chance", "affinities"].iter().any(|name| pointer.contains(name));
            let step = (was - now).signum();
            let back =
                if is_fraction { json!(((now * 1000.0).round() + step) / 1000.0) } else { json!((now + step) as i64) };
            assert!(is_raised(&with(&text, fix, back.clone())), "{keys}: {fix}, but {back} passes too");
        }
    }
}

#[test]
fn two_monsters_that_differ_only_in_name_are_clones() {
    let mut others = Likeness::default();
    others.add(&bundled("goblin").definition);
    let against = |keys: &str| {
        let loaded = read(&file("goblin", keys)).unwrap();
        codes(&lint(&loaded.definition, &loaded.origin, &BUNDLE, &others))
    };
    assert_eq!(against(r#""name": "Hobgoblin", "lore": { "description": "Another." }"#), ["stat-clone"]);
    for keys in [
        r#""stats": { "max_health": 54 }"#,
        r#""affinities": { "holy": 2 }"#,
        r#""attacks": [{ "id": "slash", "startup_ms": 700 }]"#,
    ] {
        assert_eq!(against(keys), [""; 0]);
    }
}

#[test]
fn a_file_that_does_not_load_is_reported_by_its_cause() {
    let refused = |keys: &str| Report::refused("test", &read(&file("goblin", keys)).unwrap_err());
    for body in [
        r#""include": ["missing.json"]"#,
        r#""shapes": [{ "id": "tail", "shape": "part", "part": "gone", "joint": "head" }]"#,
    ] {
        assert_eq!(codes(&refused(&format!(r#""body": {{ {body} }}"#))), ["broken-reference"]);
    }
    for qte in [r#"{ "parry_window_ms": 70, "dodge_window_ms": 60 }"#, r#"{ "window_start_ms": 500 }"#] {
        let report = refused(&format!(r#""attacks": [{{ "id": "slash", "qte": {qte} }}]"#));
        assert_eq!((codes(&report), report.verdict()), (vec!["invalid-definition"], "1 error".into()));
    }
}

#[test]
fn an_exception_explains_a_warning_but_never_an_error() {
    let excusing = |code: &str, keys: &str| {
        judged(&file(
            "goblin",
            &format!(r#"{keys}, "exceptions": [{{ "code": "{code}", "reason": "It is meant to." }}]"#),
        ))
    };
    let slow = excusing("sluggish", r#""stats": { "speed": 2 }"#);
    assert_eq!((codes(&slow), slow.verdict()), (vec!["sluggish"], "fair".into()));
    assert_eq!(excusing("affinity-range", r#""affinities": { "holy": 3 }"#).verdict(), "1 error");
    assert!(excusing("sluggish", r#""name": "Brisk""#).notes[0].contains("not needed"));
}

#[test]
fn enrage_is_outside_the_hit_band_and_a_soulbound_item_is_free_of_the_cap() {
    let phase = |enrage: bool| {
        format!(
            r#""phases": [{{ "trigger": {{ "turn_count_above": 5 }}, "enrage": {enrage}, "stats": {{ "damage_max": 20 }} }}]"#
        )
    };
    assert_eq!([true, false].map(|enrage| judged(&file("goblin", &phase(enrage))).verdict()), ["fair", "2 warnings"]);
    assert_eq!(judged(&file("goblin", r#""loot": [{ "item": "tyrant-crown", "chance": 1 }]"#)).verdict(), "fair");
}

#[test]
fn a_monster_that_cannot_be_hurt_has_no_turns_to_kill() {
    let report = judged(&file("goblin", r#""stats": { "defense": 13 }"#));
    assert_eq!(report.turns_to_kill(), None);
    assert!(
        report
            .findings
            .iter()
            .any(|finding| finding.code == Code::Sponge && finding.arithmetic.ends_with("so it never falls"))
    );
}
