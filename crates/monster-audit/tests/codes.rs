//! For each code, checks a monster that is broken in that one way, and the same monster repaired.

mod common;

use common::{LIBRARY, report, report_of};
use monster_audit::Code::*;
use monster_audit::{Code, Finding, Report, Unit, Verdict};
use monster_definition::load;
use monster_runtime::MonsterRuntime;

/// Asserts that the broken file raises `code` and the repaired one conforms, and returns the finding. In `keys`,
/// `<broken|repaired>` marks where the two files differ.
#[track_caller]
fn check(code: Code, base: &str, keys: &str) -> Finding {
    let (before, rest) = keys.split_once('<').unwrap();
    let (both, after) = rest.split_once('>').unwrap();
    let (broken, repaired) = both.split_once('|').unwrap();
    let [broken, repaired] = [broken, repaired].map(|part| format!("{before}{part}{after}"));
    let mended = report(base, &repaired);
    assert_eq!((mended.verdict, mended.findings), (Verdict::Conforms, vec![]));
    let found = report(base, &broken);
    assert_eq!(found.verdict, Verdict::Fails);
    assert_survives_json(&found);
    let finding =
        found.findings.iter().find(|finding| finding.code == code).unwrap_or_else(|| panic!("{found:#?}")).clone();
    let text = format!(r#"{{ "format": 1, "id": "mine", "extends": "{base}", {broken} }}"#);
    if let Ok(loaded) = load("mine.json", text.as_bytes(), &LIBRARY) {
        let fixture = &finding.shot.as_ref().unwrap().fixture;
        assert!(MonsterRuntime::new(loaded.definition.into()).fixture(fixture).is_ok() && finding.measure.is_some());
    }
    finding
}

#[track_caller]
fn assert_survives_json(report: &Report) {
    let json = serde_json::to_string(report).unwrap();
    assert_eq!(&serde_json::from_str::<Report>(&json).unwrap(), report);
}

fn measured(finding: &Finding) -> f64 {
    finding.measure.unwrap().measured
}

#[test]
fn missing_state() {
    let copy_of_idle = r#""body": { "poses": [{ "id": "same", "base": "stance", "turn": { "spine": [<0|20>, 0, 0] } }], "states": {
        "idle": { "waves": [] }, "stagger": { "keys": null, "pose": "same" } } }"#;
    assert!(check(MissingState, "warden", copy_of_idle).message.contains("stagger state moves exactly like idle"));
    check(
        MissingState,
        "warden",
        r#""body": { "states": { "recover": <null|{ "keys": [{ "at": 1, "pose": "stance" }] }> } }"#,
    );
    // Steering alone moves the arm in a windup, and is no pose.
    let bare = r#""body": { "states": { "windup": <null|{}> } }"#;
    assert_eq!(check(MissingState, "warden", bare).shot.unwrap().fixture, "attack.strike.startup.mid");
}

#[test]
fn missing_socket() {
    let finding = check(MissingSocket, "warden", r#""body": { "sockets": [{ "id": "vfx-hit"<, "remove": true|> }] }"#);
    assert!(finding.message.contains("vfx-hit"));
    check(MissingSocket, "warden", r#""attacks": [{ "id": "strike", "contact": { "socket": "attack-<axe|blade>" } }]"#);
}

#[test]
fn flat_chain() {
    let finding =
        check(FlatChain, "warden", r#""body": { "joints": [{ "id": "hand-l", "parent": "<chest|wrist-l>" }] }"#);
    assert_eq!((measured(&finding), finding.place.line), (0.0, 2));
    check(FlatChain, "warden", r#""body": { "joints": [{ "id": "elbow-l", "parent": "<chest|shoulder-l>" }] }"#);
    let arm = r#""body": { "joints": [{ "id": "shoulder-x", "parent": "core", "at": [0, 0.9, -0.3] },
        { "id": "wrist-x", "parent": "shoulder-x", "at": [0, 1.2, -0.8] }], "shapes": [{ "id": "arm", "shape": "tube", "radii": [0.05],
        <"joint": "core", "path": [[0, 0.3, 0], [0, 0.85, -0.8]]|"joint": "shoulder-x", "path": [[0, -0.3, 0.3], [0, 0.3, -0.5]]> }] }"#;
    assert!(check(FlatChain, "slime", arm).message.contains("the surface around wrist-x"));
}

#[test]
fn floating_attachment() {
    let orb =
        |rest: &str| format!(r#""body": {{ "shapes": [{{ "id": "orb", "joint": "head", "size": 0.06, {rest} }}] }}"#);
    for shape in ["ball", "blob"] {
        let finding = check(
            FloatingAttachment,
            "warden",
            &orb(&format!(r#""shape": "{shape}", "at": [0, 0.9, 0]<|, "hovering": true>"#)),
        );
        assert_eq!((finding.place.file.as_str(), finding.place.key.as_str()), ("mine.json", "body.shapes[0]"));
    }
    check(FloatingAttachment, "warden", &orb(r#""shape": "ball", "at": [0, 0.1, <0.4|0>]"#));
    check(
        FloatingAttachment,
        "warden",
        &orb(r#""shape": "ball", "scale": [14, 1, 1], "at": [0, 0.6, 0]<|, "hovering": true>"#),
    );
    // It touches at rest, and parts only in one pose.
    let flung = r#""body": { "poses": [{ "id": "recoil", "move": { "plume": [0, <0.5|0>, 0] } }] }"#;
    assert!(!check(FloatingAttachment, "warden", flung).shot.unwrap().fixture.contains("idle"));
}

#[test]
fn lod_socket_drift() {
    let banner = r#""body": { "sockets": [{ "id": "attach-flag", "joint": "head", "at": [0, 0.9, 0] }],
        "shapes": [{ "id": "pole", "shape": "tube", "joint": "head", "path": [[0, 0.1, 0], [0, 0.9, 0]], "radii": [0.02], "last_lod": "<mid|far>" }] }"#;
    assert!(check(LodSocketDrift, "warden", banner).shot.unwrap().query.contains("lod=far"));
}

#[test]
fn pose_derived_damage() {
    for keys in [
        r#""attacks": [{ "id": "strike"<, "damage_on_clip_event": "swing"|> }]"#,
        r#""attacks": [{ "id": "strike", "contact": { "shape": "<mesh|sweep>" } }]"#,
        r#""body": { "states": { "attack": { <"events": [{ "at": 0.5, "damage": 9 }]|> } } }"#,
    ] {
        assert_eq!(check(PoseDerivedDamage, "warden", keys).place.line, 2);
    }
}

#[test]
fn over_budget() {
    let finding = check(OverBudget, "warden", r#""body": { "flesh_triangles": { "near": <9000|2500> } }"#);
    assert!(measured(&finding) > 10_000.0 && finding.measure.unwrap().limit == 10_000.0);
    check(OverBudget, "warden", r#""budgets": { "draw_calls": <1|2> }"#);
    let sparks = r#""body": { "shapes": [{ "id": "sparks", "shape": "ball", "joint": "chest", "size": 0.001, "last_lod": "near",
        "halo": 0.1, "mirror": true, "repeat": { "count": <40|20> } }] }"#;
    assert_eq!(check(OverBudget, "warden", sparks).measure.unwrap().unit, Unit::Glows);
}

#[test]
fn collider_coverage() {
    let hurt = |radii: &str| {
        format!(
            r#""colliders": {{ "hurt": [{{ "part": "all", "shape": "capsule", "offset": [0, 0.82, 0], "axis": [0, 0.95, 0], "radius": {radii} }}] }}"#
        )
    };
    assert!(measured(&check(ColliderCoverage, "warden", &hurt("<0.15|0.37>"))) < 70.0);
    assert!(measured(&check(ColliderCoverage, "warden", &hurt("<0.7|0.37>"))) > 2.0);
    assert!(check(ColliderCoverage, "warden", r#""colliders": { <"trigger": []|> }"#).message.contains("trigger"));
}

#[test]
fn unreachable_attack() {
    let finding = check(UnreachableAttack, "warden", r#""attacks": [{ "id": "strike", "range": { "max": <3|1.6> } }]"#);
    assert!((1.6..1.9).contains(&measured(&finding)));
    check(
        UnreachableAttack,
        "warden",
        r#""movesets": [{ "id": "drill", "steps": [{ <"action": "dodge"|"attack": "strike"> }] }]"#,
    );
}

#[test]
fn strike_misses_volume() {
    let far = r#""attacks": [{ "id": "strike", "contact": { "shape": "box", "size": [0.6, 0.6, 1], "path": null, "at": [0, <3.6|1.2>, 0.9] } }]"#;
    assert!(check(StrikeMissesVolume, "warden", far).shot.unwrap().fixture.contains(".active."));
    // A projectile need only start at its socket.
    let thrown = r#""attacks": [{ "id": "strike", "contact": { "shape": "sphere", "at": null, "path": [[-0.3, 1.3, 0.5], [0, 1, 6]], "projectile": <false|true> } }]"#;
    check(StrikeMissesVolume, "warden", thrown);
}

#[test]
fn weak_telegraph() {
    assert_eq!(
        measured(&check(WeakTelegraph, "warden", r#""attacks": [{ "id": "strike", "startup_ms": <299|300> }]"#)),
        299.0
    );
    // Steering alone swings the arm, but only as the blow begins.
    check(
        WeakTelegraph,
        "ghoul",
        r#""body": { "states": { "windup": { "keys": [{ "at": 0.5, "pose": "<stance|rake-hold>" }] } } }"#,
    );
    let shrug = r#""attacks": [{ "id": "gust", "contact": { "path": [[0, 1.3, 0.3], [0, 1.2, 0.9]] } }], "body": {
        "poses": [{ "id": "nod", "turn": { "head": [8, 0, 0] } }], "states": { "idle": { "pose": "nod", "waves": [] } },
        "moves": [{ "id": "gust", "startup": <{ "keys": [{ "at": 1, "pose": "nod" }], "waves": [{ "joints": ["head"], "turn": [9, 0, 0], "period_ms": 300 }], "ambient": 1 }|{}> }] }"#;
    assert!(measured(&check(WeakTelegraph, "carrion-moth", shrug)) >= 85.0);
}

#[test]
fn foot_slide() {
    check(FootSlide, "warden", r#""body": { "states": { "pursue": <{ "gait": null, "waves": [] }|{}> } }"#);
    // The gait is there, but a wave drags the planted feet.
    let sway = r#""body": { "states": { "investigate": { "waves": [{ "joints": ["motion"], "move": [<0.1|0.005>, 0, 0], "per_stride": 1 }] } } }"#;
    check(FootSlide, "warden", sway);
}

#[test]
fn ground_penetration() {
    let finding = check(
        GroundPenetration,
        "slime",
        r#""body": { "poses": [{ "id": "rest", "move": { "body": [0, <-0.1|0>, 0] } }] }"#,
    );
    assert!(measured(&finding) > 7.0);
    assert_eq!((finding.place.file.as_str(), finding.place.key.as_str()), ("mine.json", "body.poses[0]"));
}

#[test]
fn pose_pop() {
    let finding = check(
        PosePop,
        "warden",
        r#""body": { "states": { "recover": { "keys": [{ "at": <0|0.9>, "pose": "stance" }] } } }"#,
    );
    assert_eq!(finding.place.key, "body.states.recover");
}

#[test]
fn an_exception_excuses_only_what_it_may() {
    let excuse = |code: &str| format!(r#""exceptions": [{{ "code": "{code}", "reason": "On purpose." }}]"#);
    let hasty = report(
        "warden",
        &format!(r#""attacks": [{{ "id": "strike", "startup_ms": 290 }}], {}"#, excuse("weak-telegraph")),
    );
    assert_eq!(
        (hasty.verdict, hasty.findings[0].exception.as_deref()),
        (Verdict::ConformsWithExceptions, Some("On purpose."))
    );
    assert_survives_json(&hasty);
    for (keys, code) in [
        (
            r#""body": { "shapes": [{ "id": "orb", "shape": "ball", "at": [0, 2, 0], "size": 0.05 }] }"#,
            "floating-attachment",
        ),
        (r#""body": { "states": { "stagger": null } }"#, "missing-state"),
        (
            r#""body": { "shapes": [{ "id": "o", "shape": "ball", "size": 0.001, "halo": 1, "mirror": true, "repeat": { "count": 40 } }] }"#,
            "over-budget",
        ),
    ] {
        let found = report("warden", &format!("{keys}, {}", excuse(code)));
        assert!(
            found.verdict == Verdict::Fails && found.notes.last().unwrap().starts_with("No exception"),
            "{found:#?}"
        );
    }
    assert!(report("warden", &excuse("pose-pop")).notes[0].contains("not needed"));
    assert!(report("warden", &excuse("pose-plop")).notes[0].contains("nearest: pose-pop"));
}

#[test]
fn only_a_boss_may_declare_more_than_the_default_budget() {
    let heavy = r#""role": "<elite|boss>", "budgets": { "far_triangles": 30000, "near_triangles": 50000 },
        "body": { "flesh_triangles": { "near": 13000, "mid": 13000, "far": 13000 } }"#;
    assert_eq!(check(OverBudget, "slime", heavy).measure.unwrap().limit, 12_000.0);
}

#[test]
fn what_the_contract_lacks_is_named_and_a_typo_is_not_taken_for_it() {
    for (keys, lacking) in [
        (r#""archetype": "swarm""#, r#"archetype "swarm""#),
        (r#""behavior": { "kind": "burrow" }"#, r#"behaviour "burrow""#),
        (r#""attacks": [{ "id": "strike", "contact": { "shape": "cone" } }]"#, r#"contact shape "cone""#),
    ] {
        let found = report("warden", keys);
        assert_eq!((found.id.as_str(), found.verdict), ("mine", Verdict::NeedsCapability));
        assert!(found.findings[0].message.contains(lacking));
    }
    let synonym = report("warden", r#""body": { "shapes": [{ "shape": "sphere" }] }"#);
    assert!(synonym.verdict == Verdict::Fails && synonym.findings[0].message.contains("\"ball\""));
    let typo = report("warden", r#""behavior": { "kind": "chace" }"#);
    assert_eq!((typo.verdict, typo.findings[0].code), (Verdict::Fails, InvalidDefinition));
}

#[test]
fn what_is_allowed_and_seldom_meant_gets_a_note() {
    let hurt = r#"{ "part": "all", "shape": "capsule", "offset": [0, 0.82, 0], "axis": [0, 0.95, 0], "radius": 0.37, "states": ["idle"] }"#;
    for (keys, words) in [
        (format!(r#""colliders": {{ "hurt": [{hurt}] }}"#).as_str(), "Nothing can hit it in investigate"),
        (
            r#""movesets": [{ "id": "nap", "steps": [{ "action": "dodge" }] }], "brain": { "cycle": ["nap"] }"#,
            "never use strike",
        ),
        (r#""stats": { "turn_rate": 0 }"#, "turn_rate of 0"),
    ] {
        assert!(report("warden", keys).notes[0].contains(words), "{keys}");
    }
}

#[test]
fn every_boss_phase_is_checked() {
    let keys = r#""body": { "poses": [{ "id": "sunk", "move": { "motion": [0, -0.2, 0] } }] }, "phases": [{}, { "form": { "stance": "sunk" } }]"#;
    let found = report("warden", keys);
    let phases: Vec<_> = found.findings.iter().map(|finding| finding.shot.as_ref().unwrap().boss_phase).collect();
    assert!(!phases.is_empty() && phases.iter().all(|&phase| phase == 2));
}

#[test]
fn a_monster_with_no_body_fails_without_a_panic() {
    let found = report_of(r#"{ "format": 1, "id": "nothing", "locomotion": { "radius": 1, "height": 1 } }"#);
    assert!(
        [MissingState, MissingSocket, ColliderCoverage]
            .iter()
            .all(|&code| found.findings.iter().any(|finding| finding.code == code))
    );
}

#[test]
fn a_ring_a_hazard_and_a_moving_hurt_volume_must_match_what_is_seen() {
    check(
        StrikeMissesVolume,
        "bell-ringer",
        r#""attacks": [{ "id": "quake", "contact": { "at": [<2.5|-0.1>, 0.3, 1.3] } }]"#,
    );
    check(OversizedContact, "bell-ringer", r#""attacks": [{ "id": "miasma", "hazard": { "radius": <9|0.9> } }]"#);
    check(
        BodyAdrift,
        "ghoul",
        r#""attacks": [{ "id": "pounce", "hurt": [{ "part": "head", "startup": [0, <2|-0.45>, 0] }] }]"#,
    );
}
