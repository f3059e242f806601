//! Tests that each gesture does on the stage what the gizmo showed, and that what it makes conforms.

use glam::{Quat, Vec3};
use menagerie_studio::{mend_for, plans, shelf};
use serde_json::{Value, json};

use crate::common::{Author, lost_lines};

const NO_FINDINGS: [&str; 0] = [];

fn transform(thing: &Value, change: Value, is_posing: bool) -> Value {
    json!({ "do": "transform", "thing": thing, "change": change, "is_posing": is_posing })
}

#[test]
fn a_thing_goes_where_it_is_dragged_and_one_line_changes() {
    let by = Vec3::new(0.03, 0.02, -0.04);
    let things = [
        json!({ "kind": "shape", "index": 5, "is_twin": true }),
        json!({ "kind": "socket", "name": "attack-blade" }),
        json!({ "kind": "joint", "name": "ear-r" }),
        json!({ "kind": "collider", "layer": "hurt", "index": 1 }),
        json!({ "kind": "contact", "attack": 0, "point": 2 }),
    ];
    for thing in things {
        let mut author = Author::bundled("goblin");
        author.show("attack.slash", 300);
        let (text, from) = (author.text.clone(), author.place_of(&thing));
        author.gesture(transform(&thing, json!({ "move": by }), false));
        assert!(author.place_of(&thing).distance(from + by) < 0.002, "{thing}");
        assert_eq!(lost_lines(&text, &author.text).len(), 1, "{thing}");
    }
}

#[test]
fn a_hand_is_dragged_by_ik_and_a_joint_turns_about_the_gizmos_axis() {
    let mut author = Author::bundled("goblin");
    // The shoulder is turned past a right angle here, and the time is between two keys.
    author.show("attack.slash", 380);
    let [shoulder, elbow] = ["shoulder-r", "elbow-r"].map(|name| json!({ "kind": "joint", "name": name }));
    let (pivot, from) = (author.place_of(&shoulder), author.place_of(&elbow));
    author.gesture(transform(&shoulder, json!({ "turn": { "axis": [0, 0, 1], "degrees": 40 } }), true));
    let wanted = pivot + Quat::from_rotation_z(40f32.to_radians()) * (from - pivot);
    assert!(author.place_of(&elbow).distance(wanted) < 0.005);
    assert_eq!(author.look()["pose"], "slash-startup");

    let hand = json!({ "kind": "limb", "name": "arm-l" });
    let from = author.place_of(&hand);
    let by = (author.place_of(&json!({ "kind": "joint", "name": "shoulder-l" })) - from) * 0.3;
    author.gesture(transform(&hand, json!({ "move": by }), true));
    assert!(author.place_of(&hand).distance(from + by) < 0.003);
}

#[test]
fn mirroring_poses_both_sides_and_snapping_keeps_to_steps() {
    let mut author = Author::of(r#"{ "format": 1, "id": "mine", "extends": "goblin" }"#);
    author.show("state.idle", 500);
    author.frame["facing"] = 0.into();
    let turn = json!({ "turn": { "axis": [1, 0, 0], "degrees": 31 } });
    author.gesture(json!({ "do": "transform", "thing": { "kind": "joint", "name": "ear-l" }, "change": turn, "is_posing": true, "mirrors": true }));
    let stance = author.loaded().definition.body.poses.into_iter().find(|pose| pose.id.as_str() == "stance").unwrap();
    assert_eq!(stance.turn["ear-r"], monster_definition::mirror::turn(stance.turn["ear-l"]));

    let pot = json!({ "kind": "collider", "layer": "hurt", "index": 2 });
    author.gesture(json!({ "do": "transform", "thing": pot, "change": { "move": [0.0, 0.117, 0.0] }, "snaps": true }));
    assert_eq!(author.loaded().definition.colliders.hurt[2].offset, [0.45, 0.45, 0.1]);
}

#[test]
fn keys_are_added_moved_copied_eased_and_removed_for_one_move_alone() {
    let mut author = Author::bundled("goblin");
    let shared = author.loaded().definition.body.states;
    author.show("attack.slash", 120);
    let keys = |author: &Author, span: usize, field: &str| -> Value {
        author.look()["spans"][span]["keys"].as_array().unwrap().iter().map(|key| key[field].clone()).collect()
    };
    author.gesture(json!({ "do": "add-key" }));
    assert_eq!(keys(&author, 0, "t_ms"), json!([120, 300, 510]));
    author.gesture(json!({ "do": "move-key", "place": { "span": 0, "key": 0 }, "t_ms": 9000 }));
    assert_eq!(keys(&author, 0, "t_ms"), json!([288, 300, 510]));
    author.gesture(json!({ "do": "ease-key", "place": { "span": 0, "key": 1 }, "ease": "overshoot" }));
    author.gesture(json!({ "do": "copy-key", "place": { "span": 0, "key": 1 }, "t_ms": 630 }));
    assert_eq!(keys(&author, 1, "ease"), json!(["overshoot", "linear", "linear"]));
    author.gesture(json!({ "do": "remove-key", "place": { "span": 0, "key": 0 } }));
    assert_eq!(keys(&author, 0, "pose"), json!(["heave", "teeter"]));
    assert_eq!(author.loaded().definition.body.states, shared);
}

#[test]
fn every_body_plan_conforms_and_still_does_with_a_part_an_attack_and_fitted_volumes() {
    assert_eq!(plans().len(), 12);
    let mut failures = Vec::new();
    for plan in plans() {
        let mut author = Author::from_plan(plan.monster.as_str());
        let mut note = |author: &Author, step: &str| {
            failures
                .extend(author.findings().into_iter().map(|finding| format!("{} {step}: {finding}", plan.archetype)))
        };
        note(&author, "at first");
        let middle = author.place_of(&json!({ "kind": "socket", "name": "target" }));
        let ray = json!({ "origin": middle + Vec3::Y * 20.0, "direction": [0, -1, 0] });
        author.gesture(json!({ "do": "add-part", "part": "spike", "ray": ray, "mirrors": false }));
        assert_eq!(
            author.gesture(json!({ "do": "add-attack" }))["track"]
                .as_str()
                .map(|track| track.starts_with("attack.strike")),
            Some(true)
        );
        author.gesture(json!({ "do": "fit-hurt" }));
        note(&author, "after");
    }
    assert_eq!(failures, NO_FINDINGS);
}

#[test]
fn every_part_of_the_shelf_has_a_picture_and_hangs_on_any_body() {
    for part in shelf() {
        let mut author = Author::of(r#"{ "format": 1, "id": "mine", "extends": "slime" }"#);
        let added = author.try_gesture(json!({ "do": "add-part", "part": part.id, "mirrors": false }));
        assert_eq!(added.map(|edited| edited["thing"]["kind"].clone()), Ok(json!("shape")), "{}", part.id);
        assert!(
            author
                .ask(json!({ "ask": "part-picture", "part": part.id }))
                .is_ok_and(|png| png.as_str().unwrap().len() > 200)
        );
    }
}

#[test]
fn a_findings_button_mends_it() {
    let cases = [
        (r#""attacks": [{ "id": "slash", "contact": { "path": [[3, 3, 0], [3, 3, 1]] } }]"#, "strike-misses-volume"),
        (r#""attacks": [{ "id": "slash", "range": { "max": 4 } }]"#, "unreachable-attack"),
        (r#""attacks": [{ "id": "slash", "active_ms": 30 }]"#, "unseen-blow"),
        (r#""reactions": { "stagger_ms": 100 }"#, "weak-stagger"),
        (r#""locomotion": { "height": 3 }"#, "wrong-height"),
        (
            r#""breakable": [], "colliders": { "hurt": [{ "part": "toe", "shape": "sphere", "radius": 0.1 }] }"#,
            "collider-coverage",
        ),
    ];
    for (keys, code) in cases {
        let mut author = Author::of(&format!(r#"{{ "format": 1, "id": "mine", "extends": "goblin", {keys} }}"#));
        let is_it = |finding: &monster_audit::Finding| finding.code.as_str() == code;
        let finding = author.report().findings.into_iter().find(is_it).expect(code);
        let mend = mend_for(&finding, &author.loaded().definition).expect(code);
        author.gesture(serde_json::from_str(&mend.gesture).unwrap());
        assert!(!author.report().findings.iter().any(is_it), "{code}: {:?}", author.findings());
    }
}

#[test]
fn an_attack_is_removed_whether_it_is_written_or_inherited() {
    for mut author in [Author::bundled("goblin"), Author::of(r#"{ "format": 1, "id": "mine", "extends": "goblin" }"#)] {
        let before = author.loaded().definition;
        author.gesture(json!({ "do": "add-attack" }));
        author.gesture(json!({ "do": "remove", "path": ["attacks", 2] }));
        let after = author.loaded().definition;
        assert_eq!((&after.attacks, &after.movesets, &after.brain), (&before.attacks, &before.movesets, &before.brain));
        author.gesture(json!({ "do": "remove", "path": ["attacks", 0] }));
        assert_eq!(author.loaded().definition.attacks, before.attacks[1..]);
    }
}

#[test]
fn the_text_and_the_stage_select_the_same_thing() {
    let author = Author::of(&Author::bundled("goblin").text.replace("\"Goblin\"", "\"G😀blin\""));
    let caret = author.text[..author.text.find("\"id\": \"spine\"").unwrap()].encode_utf16().count();
    assert_eq!(
        author.ask(json!({ "ask": "thing-at", "caret": caret })),
        Ok(json!({ "kind": "joint", "name": "spine" }))
    );
    let line = author.ask(json!({ "ask": "locate", "path": ["body", "joints", 2] })).unwrap()["line"].as_u64().unwrap();
    assert!(author.text.lines().nth(line as usize - 1).unwrap().contains("\"id\": \"spine\""));
}

#[test]
fn a_joint_can_be_posed_again_and_again_at_any_millisecond() {
    let head = json!({ "kind": "joint", "name": "head" });
    for t_ms in [0, 1, 291, 599, 600, 749, 750, 1369] {
        let mut author = Author::bundled("goblin");
        author.show("attack.slash", t_ms);
        for _ in 0..2 {
            let turn = transform(&head, json!({ "turn": { "axis": [0, 1, 0], "degrees": 10 } }), true);
            assert_eq!(author.try_gesture(turn).err(), None, "at {t_ms} ms");
        }
    }
}

#[test]
fn a_new_attacks_hand_follows_a_drag_in_every_phase_and_no_other_move_changes() {
    let mut author = Author::bundled("goblin");
    let poses = author.loaded().definition.body.poses;
    author.gesture(json!({ "do": "add-attack" }));
    let hand = json!({ "kind": "limb", "name": "arm-r" });
    for t_ms in [510, 683, 874] {
        author.show("attack.strike", t_ms);
        let from = author.place_of(&hand);
        let by = (author.place_of(&json!({ "kind": "joint", "name": "shoulder-r" })) - from) * 0.3;
        author.gesture(transform(&hand, json!({ "move": by }), true));
        assert!(author.place_of(&hand).distance(from + by) < 0.005, "at {t_ms} ms");
    }
    assert_eq!(author.loaded().definition.body.poses[..poses.len()], poses);
}
