//! Judges the bundled monsters, by the linter and by fights.

mod common;

use common::*;
use menagerie_balance::checklist::{self, Tick};
use menagerie_balance::*;
use monster_runtime::Kind;

#[test]
fn no_bundled_monster_has_an_error_or_an_unexplained_warning() {
    let all: Vec<_> = menagerie_assets::monsters().map(bundled).collect();
    let mut others = Likeness::default();
    for monster in &all {
        others.add(&monster.definition);
    }
    for monster in all {
        let report = lint(&monster.definition, &monster.origin, &BUNDLE, &others);
        assert_eq!((report.verdict(), &report.notes), ("fair".into(), &vec![]), "{}: {:?}", report.id, codes(&report));
        assert_survives_json(&report);
    }
}

#[test]
fn the_fixed_monsters_have_their_stated_figures() {
    let figures = |id| {
        let report = judged(&file(id, ""));
        (
            report.max_hit(),
            report.turns_to_kill(),
            report.figures.unwrap().turns_for_three.and_then(|gauge| gauge.value),
        )
    };
    assert_eq!(figures("goblin"), (Some(7), Some(6), None));
    assert_eq!(figures("shadow-stalker"), (Some(13), Some(4), None));
    assert_eq!(figures("crypt-tyrant"), (Some(35), Some(20), Some(7)));
}

/// Returns the checklist's questions that a monster's fights do not pass.
fn failed(text: &str) -> Vec<String> {
    let monster = read(text).unwrap().definition;
    let matchups = checklist::matchups(BUNDLE.table.level_for(monster.stats.tier.unwrap()));
    let tallies = matchups.map(|matchup| Simulation::new(vec![Kind::new(&monster)], matchup, &BUNDLE, 1).run(0..100));
    let items = checklist::fought(monster.role, Some(tallies.each_ref()));
    items.into_iter().filter(|item| item.tick != Tick::Passes).map(|item| item.question).collect()
}

#[test]
fn fights_tick_the_checklist_of_every_bundled_monster() {
    for id in menagerie_assets::monsters() {
        assert_eq!(failed(&file(id, "")), [""; 0], "{id}");
    }
}

#[test]
fn each_question_that_fights_answer_can_fail() {
    let fails =
        |base, keys, question: &str| assert!(failed(&file(base, keys)).contains(&question.to_owned()), "{question}");
    fails("goblin", r#""stats": { "damage_min": 200, "damage_max": 200 }"#, "An average player of its level wins");
    fails("goblin", r#""stats": { "damage_min": 1, "damage_max": 1 }"#, "Pressing in time pays");
    fails("goblin", r#""stats": { "max_health": 400 }"#, "A fight takes under a minute");
    fails(
        "goblin",
        r#""attacks": [{ "id": "buckler-ram", "contact": { "path": [[0, 9, 1], [0, 9, 2]] } }]"#,
        "Every blow reaches its target",
    );
    fails("crypt-tyrant", r#""stats": { "max_health": 200 }"#, "One usually loses, and three usually win");
}

#[test]
fn the_linter_ticks_the_rest() {
    let keys = r#""stats": { "speed": 2 }, "affinities": { "holy": 3 }, "exceptions": [{ "code": "sluggish", "reason": "Lame." }]"#;
    let items = checklist::linted(&judged(&file("goblin", keys)));
    assert_survives_json(&items);
    let raised: Vec<_> =
        items.iter().filter(|item| item.tick != Tick::Passes).map(|item| (item.evidence.as_str(), item.tick)).collect();
    assert_eq!(raised, [("affinity-range", Tick::Fails), ("sluggish", Tick::Explained)]);
}
