//! Drafts around the project's own exports, disguised as other programs' files.

mod common;

use std::sync::LazyLock;

use common::{built, draft, glb_of, guess, read};
use glam::{Quat, Vec3};
use monster_audit::{Steering, Verdict, pose_at};
use monster_definition::Lod;
use monster_exchange::Draft;
use monster_gltf::Import;
use monster_rig::Pose;
use monster_runtime::{MonsterRuntime, TrackId};
use serde_json::{Value, json};

static GHOUL: LazyLock<Import> = LazyLock::new(|| read(&glb_of("ghoul", Lod::Mid)));

#[test]
fn scale_facing_and_roles_are_found_whatever_the_exporter_did() {
    let plain = draft(&GHOUL, &[]).unwrap();
    let mut odd = GHOUL.clone();
    let root = &mut odd.model.nodes[0].rest;
    root.scale = Vec3::splat(100.0);
    root.rotation = Quat::from_rotation_y(90f32.to_radians());
    for node in &mut odd.model.nodes {
        node.name = format!("mixamorig:{}", node.name);
    }
    let turned = draft(&odd, &[]).unwrap();
    assert_eq!(["scale", "yaw"].map(|key| guess(&plain, key)), ["1", "0"]);
    assert_eq!(["scale", "yaw"].map(|key| guess(&turned, key)), ["0.01", "-90"]);
    for role in ["head", "shoulder-l", "wrist-r", "hip-r", "ankle-l"] {
        assert_eq!(guess(&turned, &format!("joint.{role}")), format!("mixamorig:{role}"));
    }
    assert_eq!(guess(&plain, "state.stagger"), "state.stagger");
    assert_ne!(turned.report.verdict, Verdict::Fails, "{:?}", turned.report.findings);
}

#[test]
fn the_proposed_window_is_where_the_blow_is() {
    let (ghoul, _) = common::bundled("ghoul");
    let made = draft(&GHOUL, &[("attack.1", "attack.rake")]).unwrap();
    let rake = ghoul.attacks.iter().find(|attack| attack.id.as_str() == "rake").unwrap();
    let window: Vec<u32> = guess(&made, "attack.1.window").split(' ').map(|ms| ms.parse().unwrap()).collect();
    assert!(window[0].abs_diff(rake.startup_ms) < 80, "{window:?}");
    assert!(window[1].abs_diff(rake.startup_ms + rake.active_ms) < 80, "{window:?}");
}

#[test]
fn the_definition_rules_and_the_clip_is_retimed_to_it() {
    let mut file: Value = serde_json::from_str(&draft(&GHOUL, &[]).unwrap().text).unwrap();
    let tip_at = |file: &Value, ms: i64| {
        let (monster, rig) = built(&file.to_string(), &GHOUL);
        let attack = &monster.attacks[0];
        let mut pose = Pose::at_rest(&rig);
        let timeline = MonsterRuntime::new(monster.clone()).track(&TrackId::Attack(attack.id.clone())).unwrap();
        pose_at(&rig, &timeline.moment(i64::from(attack.startup_ms) + ms), Steering::Off, &mut pose);
        rig.socket(&format!("attack-{}", attack.id)).unwrap().position(&pose)
    };
    file["attacks"][0]["active_ms"] = 200.into();
    let [start, middle] = [0, 100].map(|ms| tip_at(&file, ms));
    file["attacks"][0]["startup_ms"] = 1700.into();
    file["attacks"][0]["active_ms"] = 600.into();
    assert!(start.distance(middle) > 0.2);
    assert!(tip_at(&file, 0).distance(start) < 0.01 && tip_at(&file, 300).distance(middle) < 0.01);
}

#[test]
fn a_model_with_no_clips_gets_generated_poses_and_simpler_levels() {
    let mut still = GHOUL.clone();
    still.model.clips.clear();
    let made = draft(&still, &[]).unwrap();
    assert_eq!(["state.idle", "state.defeated", "attack.1"].map(|key| guess(&made, key)), ["generated"; 3]);
    assert_eq!(made.report.verdict, Verdict::Conforms, "{:?}", made.report.findings);
    let (_, rig) = built(&made.text, &still);
    let [near, mid, far] = monster_audit::Cost::of(&rig).triangles;
    assert!(near == still.model.mesh.triangle_count() && mid * 10 < near * 6 && far * 3 < near, "{near} {mid} {far}");
}

#[test]
fn a_hybrid_hangs_a_generated_part_on_an_imported_joint() {
    let text = draft(&GHOUL, &[]).unwrap().text;
    let mut file: Value = serde_json::from_str(&text).unwrap();
    file["asset"]["kind"] = "hybrid".into();
    file["body"]["shapes"] = json!([{ "shape": "ball", "joint": "head", "size": 0.1 }]);
    let (_, plain) = built(&text, &GHOUL);
    let (_, hybrid) = built(&file.to_string(), &GHOUL);
    for lod in [Lod::Near, Lod::Far] {
        let added = &hybrid.mesh(lod).vertices[plain.mesh(lod).vertices.len()..];
        let head = hybrid.skeleton().find("head").unwrap();
        assert!(
            !added.is_empty()
                && added.iter().all(|vertex| hybrid.bindings()[usize::from(vertex.bindings[0])].joint == head)
        );
    }
}

#[test]
fn corrections_reach_the_file_and_wrong_ones_are_refused() {
    let set =
        [("scale", "2"), ("state.pursue", "generated"), ("attack.1.timing", "900, 150, 700"), ("provenance", "\"me\"")];
    let made = draft(&GHOUL, &[&set[..], &[("hurt.1", "sphere 0 1 0 0.7"), ("yow", "1")]].concat()).unwrap();
    let file: Value = serde_json::from_str(&made.text).unwrap();
    assert_eq!((&file["asset"]["meters_per_unit"], &file["asset"]["provenance"]), (&json!(2), &json!("\"me\"")));
    assert_eq!(
        (&file["attacks"][0]["startup_ms"], &file["colliders"]["hurt"][0]["radius"]),
        (&json!(900), &json!(0.7))
    );
    assert!(file["body"]["states"]["pursue"]["gait"].is_object());
    assert!(made.unused.len() == 1 && made.unused[0].to_string().contains("nearest: yaw"));
    assert_eq!(serde_json::from_str::<Draft>(&serde_json::to_string(&made).unwrap()).unwrap(), made);
    for (key, value, words) in [
        ("scale", "big", "is not a number"),
        ("scale", "900", "must be from 0.05 to 50"),
        ("joint.head", "haed", "nearest: head"),
        ("joint.knee-l", "pelvis", "is above the hip-l"),
        ("attack.1.window", "300 100", "must start before it ends"),
        ("hurt.1", "sphere 0 1 0", "sphere X Y Z RADIUS"),
    ] {
        let error = draft(&GHOUL, &[(key, value)]).unwrap_err().to_string();
        assert!(error.starts_with(key) && error.contains(words), "{error}");
    }
}

#[test]
fn hand_edits_and_comments_go_into_the_next_draft_but_for_what_is_corrected() {
    let mut draft = draft(&read(&glb_of("slime", Lod::Far)), &[]).unwrap();
    let earlier = r#"{ "name": "a", "hp": 50, "size": 1, "moves": [{ "id": "x", "ms": 1 }], "gone": 1 }"#;
    draft.text =
        r#"{ "name": "a", "hp": 50, "size": 2, "moves": [{ "id": "x", "ms": 2 }], "gone": 1, "new": 1 }"#.into();
    let edited =
        r#"{ "name": "b", /* tough */ "hp": 57, "size": 3, "moves": [{ "id": "y" }, { "id": "x", "ms": 1 }] }"#;
    let kept = r#"{ "name": "a", /* tough */ "hp": 57, "size": 3, "moves": [{ "id": "y" }, { "id": "x", "ms": 2 }], "new": 1 }"#;
    assert_eq!(draft.keeping(earlier, edited, &["name".to_owned()]).unwrap(), kept);
    assert_eq!(draft.keeping(earlier, "{ broken", &[]), None);

    draft.text = r#"{ "list": [1, 2] }"#.into();
    let kept = draft.keeping(r#"{ "list": [1] }"#, "{ \"list\": [1 // mine\n] }", &[]).unwrap();
    assert_eq!(kept, "{ \"list\": // mine\n[1, 2] }");
}

#[test]
fn each_guess_is_read_back_from_the_text_of_a_draft_that_corrected_it() {
    let import = read(&glb_of("ghoul", Lod::Far));
    let plain = draft(&import, &[]).unwrap();
    assert_eq!(plain.guesses_in(&plain.text), plain.guesses);
    let corrections = [
        ("name", "Beast"),
        ("provenance", "me"),
        ("scale", "1.5"),
        ("offset", "0 0.02 0.1"),
        ("speed", "7.5"),
        ("state.pursue", "state.investigate"),
        ("attack.1.timing", "870 150 600"),
        ("attack.1.reach", "0.4 0.7"),
        ("socket.target", "head"),
        ("radius", "0.77"),
        ("hurt.1", "capsule 0 1 0 0 0.5 0 0.4"),
    ];
    let shown = plain.guesses_in(&draft(&import, &corrections).unwrap().text);
    for (key, value) in corrections {
        assert_eq!(shown.iter().find(|guess| guess.key == key).unwrap().value, value);
    }
}
