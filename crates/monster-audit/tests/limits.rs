//! For each limit on how a monster fights, reacts and holds itself, checks a monster just past it and one just within.

mod common;

use std::collections::BTreeSet;

use common::{LIBRARY, report};
use monster_audit::Code::*;
use monster_audit::{Code, Finding, Verdict};
use monster_definition::load;
use monster_runtime::MonsterRuntime;

/// Each is a code, a finding's subject, a base monster, and keys in which `<past|within>` marks the one difference.
#[rustfmt::skip]
const PAIRS: &[(Code, &str, &str, &str)] = &[
    (OversizedContact, "attack.rake", "ghoul",
        r#""attacks": [{ "id": "rake", "contact": { "radius": <0.66|0.65> } }]"#),
    (OversizedContact, "attacks.rake.range", "ghoul",
        r##""attacks": [{ "id": "rake", "target": "aoe", "contact": { "radius": <1.41|1.4> } }], "body": { "moves": [{ "id": "rake", "effect": { "kind": "cloud", "color": "#ffffff" } }] }"##),
    (OversizedContact, "attacks.rake.contact", "ghoul",
        r##""attacks": [{ "id": "rake", "contact": { "radius": <0.66|0.65> } }], "body": { "moves": [{ "id": "rake", "effect": { "kind": "cloud", "color": "#ffffff" } }] }"##),
    (LingeringContact, "attacks.rake.active_ms", "ghoul",
        r#""attacks": [{ "id": "rake", "active_ms": <351|350>, "contact": { "path": [[0, 1.2, 1.2], [0, 1.2, 1.3]] } }]"#),
    (LingeringContact, "attacks.rake.active_ms", "ghoul",
        r##""attacks": [{ "id": "rake", "active_ms": <1501|1500>, "contact": { "path": [[0, 1.2, 1.2], [0, 1.2, 1.3]] } }], "body": { "moves": [{ "id": "rake", "effect": { "kind": "beam", "color": "#ffffff" } }] }"##),
    (EffectMismatch, "attacks.rake.active_ms", "ghoul",
        r##""attacks": [{ "id": "rake", "active_ms": <496|495> }], "body": { "moves": [{ "id": "rake", "effect": { "kind": "wave", "color": "#ffffff" } }] }"##),
    (EffectMismatch, "attacks.rake.contact", "ghoul",
        r##""attacks": [{ "id": "rake", "contact": { "path": [[0, 2, 0.5], [0, <0.75|0.74>, 1.2]] } }], "body": { "moves": [{ "id": "rake", "effect": { "kind": "wave", "color": "#ffffff" } }] }"##),
    (EffectMismatch, "attack.deal", "card-sharp",
        r#""attacks": [{ "id": "deal", "contact": { "radius": <0.51|0.5> } }]"#),
    (NoStrike, "attack.rake", "ghoul",
        r#""body": { "poses": [{ "id": "x", "base": "rake-hold", "move": { "body": [0, 0, <0.14|0.15>] } }], "states": { "windup": { "keys": [{ "at": 0.5, "pose": "rake-hold" }] }, "attack": { "keys": [{ "at": 1, "pose": "x" }] } } }"#),
    (UnseenBlow, "attacks.rake.active_ms", "ghoul",
        r#""attacks": [{ "id": "rake", "active_ms": <59|60> }]"#),
    (UnseenBlow, "attacks.rake.lunge", "ghoul",
        r#""attacks": [{ "id": "rake", "lunge": { "startup": 0, "active": <2.41|2.4>, "recovery": 0 } }]"#),
    (UnseenBlow, "attacks.deal.contact", "card-sharp",
        r#""attacks": [{ "id": "deal", "active_ms": <108|109> }]"#),
    (FacingAway, "state.idle", "ghoul",
        r#""body": { "poses": [{ "id": "x", "base": "stance", "turn": { "body": [0, <84|83>, 0] } }], "states": { "idle": { "keys": null, "pose": "x" } } }"#),
    (FacingAway, "attack.rake", "ghoul",
        r#""body": { "poses": [{ "id": "x", "turn": { "body": [0, <81|80>, 0] } }], "states": { "attack": { "keys": [{ "at": 0.2, "pose": "x" }] } } }"#),
    (WeakDeath, "state.defeated height", "ghoul",
        r#""body": { "poses": [{ "id": "x", "base": "stance", "move": { "body": [0, <-0.27|-0.28>, 0] } }], "states": { "defeated": { "keys": null, "pose": "x" } } }"#),
    (WeakDeath, "state.defeated pose", "ghoul",
        r#""body": { "poses": [{ "id": "x", "base": "stance", "move": { "body": [0, <-0.2|-0.21>, 0] } }], "states": { "defeated": { "keys": null, "pose": "x" } } }"#),
    (WeakDeath, "state.defeated gap", "ghoul",
        r#""body": { "poses": [{ "id": "x", "base": "stance", "move": { "motion": [0, <0.18|0.17>, 0] } }], "states": { "defeated": { "keys": null, "pose": "x" } } }"#),
    (WeakDeath, "state.defeated motion", "ghoul",
        r#""body": { "states": { "defeated": { "waves": [{ "joints": ["motion"], "move": [<0.02|0.019>, 0, 0], "period_ms": 900 }] } } }"#),
    (WeakDeath, "reactions.defeat_ms", "ghoul",
        r#""reactions": { "defeat_ms": <299|300> }"#),
    (WeakDeath, "reactions.defeat_ms", "ghoul",
        r#""reactions": { "defeat_ms": <5001|5000> }"#),
    (WeakStagger, "reactions.stagger_ms", "ghoul",
        r#""reactions": { "stagger_ms": <249|250> }"#),
    (WeakStagger, "body.states.stagger", "warden",
        r#""body": { "waves": [], "poses": [{ "id": "x", "base": "stance", "move": { "motion": [0, 0, <0.025|0.026>] } }], "states": { "idle": { "waves": [] }, "stagger": { "keys": null, "waves": [], "pose": "x" } } }"#),
    (ThroughBody, "state.idle", "orc",
        r#""body": { "poses": [{ "id": "x", "base": "stance", "reach": { "arm-l": [0, 1.25, <0.29|0.3>] } }], "states": { "idle": { "keys": null, "pose": "x" } } }"#),
    (OverturnedJoint, "state.idle head turn", "ghoul",
        r#""body": { "poses": [{ "id": "x", "base": "stance", "turn": { "head": [<116|115>, 0, 0] } }], "states": { "idle": { "keys": null, "pose": "x" } } }"#),
    (OverturnedJoint, "state.idle head twist", "ghoul",
        r#""body": { "poses": [{ "id": "x", "base": "stance", "turn": { "neck": [0, 50, 0], "head": [0, <63|62>, 0] } }], "states": { "idle": { "keys": null, "pose": "x" } } }"#),
    (OverturnedJoint, "state.idle elbow-l bend", "ghoul",
        r#""body": { "poses": [{ "id": "x", "base": "stance", "turn": { "elbow-l": [<108|107>, 0, 0] } }], "states": { "idle": { "keys": null, "pose": "x" } } }"#),
    (BodyAdrift, "state.investigate place", "ghoul",
        r#""body": { "poses": [{ "id": "x", "base": "stance", "move": { "motion": [<1.41|1.4>, 0, 0] } }], "states": { "investigate": { "keys": null, "pose": "x" } } }"#),
    (BodyAdrift, "state.investigate size", "slime",
        r#""body": { "poses": [{ "id": "x", "base": "rest", "scale": { "body": <0.5|0.51> } }], "states": { "investigate": { "keys": null, "pose": "x" } } }"#),
    (SeldomHittable, "state.recover", "ghoul",
        r#""colliders": { "hurt": [{ "part": "all", "shape": "capsule", "offset": [0, 0.85, 0.1], "axis": [0, 0.7, 0], "radius": 0.5, "states": ["idle", "investigate", "pursue", "reposition", "windup", "attack", "stagger"] }, { "part": "all", "shape": "capsule", "offset": [0, 0.85, 0.1], "axis": [0, 0.7, 0], "radius": <0.36|0.37>, "states": ["recover"] }] }"#),
    (SeldomHittable, "moveset.dodge", "ghoul",
        r#""colliders": { "hurt": [{ "part": "all", "shape": "capsule", "offset": [0, 0.85, 0.1], "axis": [0, 0.7, 0], "radius": 0.5, "states": ["idle", "investigate", "pursue", "windup", "attack", "recover", "stagger"] }] }, "movesets": [{ "id": "dodge", "steps": [{ "intent": "idle", "duration_ms": 800 }, { "intent": "reposition", "duration_ms": <201|200> }] }]"#),
    (SeldomHittable, "colliders.hurt", "ghoul",
        r#""locomotion": { "hover": 1.5 }, "colliders": { "hurt": [{ "part": "all", "shape": "box", "offset": [0, <2.51|2.5>, 0], "size": [2, 2, 2] }] }"#),
    (NoOpening, "movesets.jab", "ghoul",
        r#""attacks": [{ "id": "rake", "recovery_ms": <249|250> }], "movesets": [{ "id": "jab", "steps": [{ "attack": "rake" }] }]"#),
    (InvisibleWall, "colliders.solid", "ghoul",
        r#""colliders": { "solid": [{ "part": "body", "shape": "sphere", "radius": <1.41|1.4> }] }"#),
    (InvisibleWall, "locomotion.radius", "ghoul",
        r#""locomotion": { "radius": <1.41|1.4> }"#),
    (WrongHeight, "locomotion.height", "ghoul",
        r#""locomotion": { "height": <2.42|2.41> }"#),
    (WeakTelegraph, "attack.rake after rake", "ghoul",
        r#""body": { "poses": [{ "id": "x", "base": "rake-hold", "move": { "motion": [<0.017|0.018>, 0, 0] } }], "states": { "recover": { "keys": [{ "at": 0.7, "pose": "x" }] }, "windup": { "keys": [{ "at": 0.5, "pose": "rake-hold" }] } } }"#),
    (WeakTelegraph, "attack.rake", "ghoul",
        r#""body": { "states": { "windup": { "waves": [], "keys": [{ "at": 0.01, "pose": "stance" }, { "at": <0.57|0.56>, "pose": "stance" }, { "at": 1, "pose": "rake-hold" }] } } }"#),
    (OverturnedJoint, "state.idle head tip", "orc",
        r#""body": { "poses": [{ "id": "x", "base": "stance", "turn": { "neck": [0, 0, 50], "head": [0, 0, <40|39>] } }], "states": { "idle": { "keys": null, "pose": "x" } } }"#),
    (ThroughBody, "state.idle head", "orc",
        r#""body": { "poses": [{ "id": "x", "base": "stance", "move": { "head": [0, <-0.15|-0.145>, -0.2] } }], "states": { "idle": { "keys": null, "pose": "x" } } }"#),
    (WeakDeath, "state.defeated shape", "orc",
        r#""body": { "poses": [{ "id": "x", "base": "stance", "turn": { "body": [<-25|-25.5>, 0, 0] } }], "states": { "defeated": { "keys": null, "pose": "x" } } }"#),
];

fn either_side(keys: &str) -> [String; 2] {
    let (before, rest) = keys.split_once('<').unwrap();
    let (both, after) = rest.split_once('>').unwrap();
    let (past, within) = both.split_once('|').unwrap();
    [past, within].map(|value| format!("{before}{value}{after}"))
}

fn finding(base: &str, keys: &str, code: Code, subject: &str) -> Option<Finding> {
    report(base, keys).findings.into_iter().find(|finding| finding.code == code && finding.subject == subject)
}

fn check_pairs(pairs: impl Iterator<Item = &'static (Code, &'static str, &'static str, &'static str)>) {
    for &(code, subject, base, keys) in pairs {
        let [past, within] = either_side(keys);
        assert_eq!(finding(base, &within, code, subject), None, "{keys}");
        let found = finding(base, &past, code, subject).unwrap_or_else(|| panic!("{code} is not raised by {past}"));
        let measure = found.measure.unwrap();
        assert!((measure.measured / measure.limit - 1.0).abs() < 0.1, "{measure} for {past}");
        assert_eq!(found.place.file, "mine.json", "{past}");
        let text = format!(r#"{{ "format": 1, "id": "mine", "extends": "{base}", {past} }}"#);
        let monster = load("mine.json", text.as_bytes(), &LIBRARY).unwrap().definition;
        assert!(MonsterRuntime::new(monster.into()).fixture(&found.shot.unwrap().fixture).is_ok());
    }
}

#[test]
fn every_other_pair_from_the_first() {
    check_pairs(PAIRS.iter().step_by(2));
}

#[test]
fn every_other_pair_from_the_second() {
    check_pairs(PAIRS.iter().skip(1).step_by(2));
}

#[test]
fn each_code_that_tests_of_codes_leave_out_has_a_pair() {
    let paired: BTreeSet<Code> = PAIRS.iter().map(|&(code, ..)| code).collect();
    // The last of them needs a model, so the tests of `monster-exchange` have its pairs.
    assert!(Code::ALL.iter().filter(|&&code| PosePop < code && code < WrongFit).all(|code| paired.contains(code)));
}

fn excusing(keys: &str, narrowing: &str) -> (Verdict, Vec<String>) {
    let exception =
        format!(r#""exceptions": [{{ "code": "oversized-contact", {narrowing}, "reason": "It is cursed." }}]"#);
    let found = report("ghoul", &format!("{keys}, {exception}"));
    (found.verdict, found.notes)
}

#[test]
fn a_narrowed_exception_excuses_no_worse_finding_and_no_other() {
    let swollen =
        |id: &str, radius: f32| format!(r#""attacks": [{{ "id": "{id}", "contact": {{ "radius": {radius} }} }}]"#);
    let narrowing = r#""only": "attack.rake", "up_to": 45"#;
    assert_eq!(excusing(&swollen("rake", 0.7), narrowing), (Verdict::ConformsWithExceptions, vec![]));
    let (verdict, notes) = excusing(&swollen("rake", 0.9), narrowing);
    assert!(verdict == Verdict::Fails && notes[0].contains("goes up to 45, and attack.rake measures 5"), "{notes:?}");
    let (verdict, notes) = excusing(&swollen("pounce", 0.85), narrowing);
    assert!(verdict == Verdict::Fails && notes[0].contains("the finding is about attack.pounce"), "{notes:?}");
}

#[test]
fn an_exception_for_a_least_limit_goes_down_to_its_measure() {
    let hasty = |startup_ms: u32| {
        let exception =
            r#"{ "code": "weak-telegraph", "only": "attacks.rake.startup_ms", "up_to": 280, "reason": "A jab." }"#;
        report(
            "ghoul",
            &format!(r#""attacks": [{{ "id": "rake", "startup_ms": {startup_ms} }}], "exceptions": [{exception}]"#),
        )
        .verdict
    };
    assert_eq!([280, 279].map(hasty), [Verdict::ConformsWithExceptions, Verdict::Fails]);
}

#[test]
fn an_excused_finding_does_not_hide_a_worse_one_in_a_later_phase() {
    let keys = r#""phases": [{ "form": { "stance": "wrung" } }],
        "body": { "stance": "cricked", "poses": [{ "id": "cricked", "turn": { "jaw": [105, 0, 0] } }, { "id": "wrung", "turn": { "jaw": [170, 0, 0] } }] },
        "exceptions": [{ "code": "overturned-joint", "up_to": 160, "reason": "Its jaw is broken." }]"#;
    let found = report("ghoul", keys);
    let mut errors =
        found.findings.iter().filter(|finding| finding.code == OverturnedJoint && finding.exception.is_none());
    assert_eq!(errors.next().unwrap().shot.as_ref().unwrap().boss_phase, 1);
}

#[test]
fn a_windup_is_set_against_a_walk_and_against_a_move_before_a_short_pause() {
    let lowered = r#"{ "keys": [{ "at": 0.5, "pose": "lowered" }] }"#;
    let gore = format!(r#"{{ "id": "gore", "startup": {lowered} }}"#);
    let paused = format!(
        r#""movesets": [{{ "id": "war-cry", "steps": [{{ "attack": "hew" }}, {{ "intent": "idle", "duration_ms": <249|250> }}, {{ "attack": "gore" }}] }}],
        "body": {{ "moves": [{{ "id": "hew", "recovery": {lowered} }}, {gore}] }}"#
    );
    let walking =
        format!(r#""body": {{ "states": {{ "reposition": {{ "pose": "<lowered|stance>" }} }}, "moves": [{gore}] }}"#);
    for (keys, subject) in [(paused, "attack.gore after hew"), (walking, "attack.gore after reposition")] {
        let raised = either_side(&keys).map(|keys| finding("orc", &keys, WeakTelegraph, subject).is_some());
        assert_eq!(raised, [true, false], "{subject}");
    }
}
