//! Tests posing: joints, gait, looking, secondary motion and mirroring.

mod common;

use common::{LIBRARY, bundled, matrices, with_body};
use glam::{Quat, Vec2, Vec3};
use monster_definition::{Lod, MoveIndex, State};
use monster_rig::{MonsterRig, Pose, PoseInput, PoseSpan};
use serde_json::json;

fn at(rig: &MonsterRig, pose: &Pose, joint: &str) -> Vec3 {
    pose.position(rig.skeleton().find(joint).unwrap())
}

fn posed(rig: &MonsterRig, input: &PoseInput<'_>) -> Pose {
    let mut pose = Pose::at_rest(rig);
    rig.pose(input, &mut pose);
    pose
}

/// A spread of inputs: each state entered from pursuit, at several ages.
fn histories() -> Vec<[PoseSpan; 2]> {
    let history = |state: State, age_ms: i64| {
        let play = state.phase().map(|_| MoveIndex::Attack(0));
        let before = PoseSpan { age_ms: age_ms + 900, velocity: Vec2::Y * 2.0, ..PoseSpan::settled(State::Pursue) };
        [PoseSpan { play, age_ms, walked: 1.8, ..PoseSpan::settled(state) }, before]
    };
    State::ALL.iter().flat_map(|&state| [0, 70, 640].map(|age_ms| history(state, age_ms))).collect()
}

#[test]
fn every_rig_starts_root_motion_body() {
    let rig = MonsterRig::build(&with_body(json!({})), None).unwrap();
    assert_eq!(
        rig.skeleton().joints().iter().map(|joint| joint.name.as_str()).collect::<Vec<_>>(),
        ["root", "motion", "body"]
    );
    assert!(bundled("slime").skeleton().find("elbow-l").is_none());
}

#[test]
fn turning_a_shoulder_or_hip_carries_its_own_limb_and_its_skin_and_nothing_else() {
    let rig = bundled("ghoul");
    let rest = Pose::at_rest(&rig);
    let turn = Quat::from_rotation_x(-1.0);
    for (top, carried, other) in [
        ("shoulder-l", ["elbow-l", "wrist-l", "hand-l"], "wrist-r"),
        ("hip-r", ["knee-r", "ankle-r", "foot-r"], "ankle-l"),
    ] {
        let mut pose = rest.clone();
        rig.turn_joint(&mut pose, rig.skeleton().find(top).unwrap(), turn);
        let swung = |point: Vec3| at(&rig, &rest, top) + turn * (point - at(&rig, &rest, top));
        for joint in carried {
            assert!(at(&rig, &pose, joint).abs_diff_eq(swung(at(&rig, &rest, joint)), 1e-4), "{joint}");
            assert!(at(&rig, &pose, joint).distance(at(&rig, &rest, joint)) > 0.2, "{joint}");
        }
        assert_eq!(at(&rig, &pose, other), at(&rig, &rest, other));
        let skin = rig.skin(&pose).collect::<Vec<_>>();
        let end = at(&rig, &rest, carried[2]);
        let near_end: Vec<_> =
            rig.mesh(Lod::Near).vertices.iter().filter(|vertex| vertex.position.distance(end) < 0.1).collect();
        assert!(
            !near_end.is_empty()
                && near_end.iter().all(|vertex| vertex.skinned(&skin).abs_diff_eq(swung(vertex.position), 1e-3))
        );
    }
}

#[test]
fn reset_restores_rest() {
    for rig in LIBRARY.ids().map(bundled) {
        let rest = matrices(&rig, &Pose::at_rest(&rig));
        let mut pose = posed(&rig, &PoseInput::new(300, &[PoseSpan::settled(State::Defeated)]));
        assert_ne!(matrices(&rig, &pose), rest);
        rig.reset(&mut pose);
        assert_eq!(matrices(&rig, &pose), rest);
        assert!(rig.skin(&pose).all(|matrix| matrix.abs_diff_eq(glam::Affine3A::IDENTITY, 1e-5)));
    }
}

#[test]
fn a_pose_does_not_depend_on_what_was_sampled_before() {
    for rig in LIBRARY.ids().map(bundled) {
        let histories = histories();
        let mut reused = Pose::at_rest(&rig);
        for spans in histories.iter().chain(histories.iter().rev()).chain(histories.iter().step_by(5)) {
            let input = PoseInput { turned: 0.4, aim: Some(Vec3::ONE), ..PoseInput::new(spans[1].age_ms, spans) };
            rig.pose(&input, &mut reused);
            assert_eq!(matrices(&rig, &reused), matrices(&rig, &posed(&rig, &input)));
        }
    }
}

#[test]
fn gait_follows_distance_and_turning_and_not_time() {
    let rig = bundled("ghoul");
    let ankle = |clock_ms: i64, walked: f64, turned: f32| {
        let spans = [PoseSpan { walked, ..PoseSpan::settled(State::Pursue) }];
        at(&rig, &posed(&rig, &PoseInput { turned, ..PoseInput::new(clock_ms, &spans) }), "ankle-l")
    };
    assert!(ankle(0, 0.1, 0.0).abs_diff_eq(ankle(777, 0.1, 0.0), 1e-4));
    assert!((ankle(0, 0.1, 0.0) - ankle(0, 0.4, 0.0)).abs_diff_eq(Vec3::Z * 0.3, 1e-3));
    assert!(ankle(0, 0.1, 0.0).distance(ankle(0, 0.1, 1.0)) > 0.1);
}

#[test]
fn the_look_joint_turns_toward_the_aim_point() {
    let rig = bundled("ghoul");
    let spans = [PoseSpan::settled(State::Idle)];
    let eyes = |x: f32| {
        at(&rig, &posed(&rig, &PoseInput { aim: Some(Vec3::new(x, 1.5, 3.0)), ..PoseInput::new(0, &spans) }), "eyes")
    };
    assert!(eyes(3.0).x > eyes(-3.0).x + 0.15);
}

#[test]
fn a_secondary_joint_trails_a_moving_body_and_hangs_true_on_a_still_one() {
    let tip = |lag_ms: Option<u32>, age_ms: i64| {
        let body = json!({
            "joints": [{ "id": "tail", "at": [0, 1, 0], "lag_ms": lag_ms }, { "id": "tip", "parent": "tail", "at": [0, 0.5, 0] }],
            "poses": [{ "id": "here" }, { "id": "there", "move": { "body": [1, 0, 0] } }],
            "states": { "idle": { "keys": [{ "at": 0, "pose": "here" }, { "at": 0.5, "pose": "there", "ease": "linear" }] } },
        });
        let rig = MonsterRig::build(&with_body(body), None).unwrap();
        at(&rig, &posed(&rig, &PoseInput::new(0, &[PoseSpan { age_ms, ..PoseSpan::settled(State::Idle) }])), "tip")
    };
    assert!(tip(Some(100), 300).x < tip(None, 300).x - 0.05);
    assert!(tip(Some(100), 900).abs_diff_eq(tip(None, 900), 1e-6));
}

#[test]
fn both_sides_and_flip_mirror_a_pose() {
    let hands = |pose: serde_json::Value| {
        let body = json!({
            "joints": [{ "id": "arm-l", "at": [0.2, 1, 0], "mirror": true }, { "id": "hand-l", "parent": "arm-l", "at": [1, 1, 0], "mirror": true }],
            "poses": [pose], "states": { "idle": { "pose": "p" } },
        });
        let rig = MonsterRig::build(&with_body(body), None).unwrap();
        let pose = posed(&rig, &PoseInput::new(0, &[PoseSpan::settled(State::Idle)]));
        ["hand-l", "hand-r"].map(|hand| (at(&rig, &pose, hand) * 100.0).round().to_array())
    };
    assert_eq!(hands(json!({ "id": "p", "turn": { "arm-*": [0, 0, 90] } })), [[20.0, 180.0, 0.0], [-20.0, 180.0, 0.0]]);
    assert_eq!(
        hands(json!({ "id": "p", "flip": true, "turn": { "arm-l": [0, -90, 0] } })),
        [[100.0, 100.0, 0.0], [-20.0, 100.0, 80.0]]
    );
}
