//! Checks where a draft's motions come from when a model's own clips are few, odd or wrong.

mod common;

use common::{built, draft, glb_of, guess, read};
use glam::Vec3;
use monster_audit::{Code, Severity, Steering, Verdict, pose_at};
use monster_definition::{Lod, State};
use monster_exchange::{Draft, export};
use monster_gltf::Import;
use monster_rig::{Binding, Clip, JointIndex, ModelNode, MonsterRig, MorphOffset, MorphRun, Pose, Transform, Vertex};
use monster_runtime::{MonsterRuntime, TrackId};

/// Returns a bundled monster as a model that has only these clips.
fn model_of(id: &str, clips: &[&str]) -> Import {
    let mut import = read(&glb_of(id, Lod::Far));
    import.model.clips.retain(|clip| clips.contains(&clip.name.as_str()));
    import
}

fn points(rig: &MonsterRig, pose: &Pose) -> Vec<Vec3> {
    let skin: Vec<_> = rig.skin(pose).collect();
    rig.mesh(Lod::Near).vertices.iter().map(|vertex| rig.point(vertex, &skin)).collect()
}

fn errors(draft: &Draft) -> Vec<(Code, &str)> {
    let errors = draft.report.findings.iter().filter(|finding| finding.severity == Severity::Error);
    errors.map(|finding| (finding.code, finding.subject.as_str())).collect()
}

#[test]
fn a_model_with_no_clips_borrows_its_plans_motions_and_dies_lying_on_the_ground() {
    for (id, plan) in [
        ("troll", "biped"),
        ("rat", "quadruped"),
        ("dragon", "biped"),
        ("wheel-spider", "quadruped"),
        ("poison-mamba", "serpent"),
        ("frost-wraith", "spirit"),
    ] {
        let import = model_of(id, &[]);
        let made = draft(&import, &[]).unwrap();
        assert_eq!(
            (made.report.verdict, errors(&made)),
            (Verdict::Conforms, vec![]),
            "{id}: {:?}",
            made.report.findings
        );
        assert!(made.notes.iter().any(|note| note.ends_with(&format!("poses/{plan}."))), "{id}: {:?}", made.notes);

        let (monster, rig) = built(&made.text, &import);
        let fall = MonsterRuntime::new(monster).track(&TrackId::State(State::Defeated)).unwrap();
        let mut pose = Pose::at_rest(&rig);
        pose_at(&rig, &fall.moment(fall.duration_ms() - 1), Steering::Off, &mut pose);
        let heights: Vec<f32> = points(&rig, &pose).iter().map(|point| point.y / rig.height()).collect();
        let lowest = heights.iter().copied().fold(f32::MAX, f32::min);
        let middle = heights.iter().sum::<f32>() / heights.len() as f32;
        assert!((-0.09..=0.0).contains(&lowest) && middle < 0.35, "{id}: from {lowest}, about {middle}");
    }
}

#[test]
fn another_skeletons_walk_is_played_with_the_feet_where_they_were() {
    let mut goblin = model_of("goblin", &[]);
    let troll = model_of("troll", &["state.idle", "state.pursue"]);
    goblin.add_clips("troll.glb", troll.clone()).unwrap();
    let made = draft(&goblin, &[]).unwrap();
    assert_eq!((guess(&made, "state.pursue"), errors(&made)), ("state.pursue", vec![]));

    let (_, rig) = built(&made.text, &goblin);
    let lender = &troll.model;
    let clip = rig.clips().iter().position(|clip| clip.name == "state.pursue").unwrap();
    let own_ankle = |ms: f32| {
        let mut pose = Pose::at_rest(&rig);
        rig.pose_clip(clip, ms, &mut pose);
        pose.position(rig.skeleton().find("ankle-l").unwrap())
    };
    let lent_ankle =
        |ms: f32| Vec3::from(lender.worlds(Some((&lender.clips[1], ms)))[lender.find("ankle-l").unwrap()].translation);
    let times: Vec<f32> = (0..20).map(|step| step as f32 * 40.0).collect();
    let spread =
        |ankle: &dyn Fn(f32) -> Vec3| times.iter().map(|&ms| ankle(ms).distance(ankle(0.0))).fold(0.0, f32::max);
    let scale = spread(&own_ankle) / spread(&lent_ankle);
    assert!((0.3..0.7).contains(&scale), "{scale}");
    for &ms in &times {
        let off = (own_ankle(ms) - own_ankle(0.0)).distance((lent_ankle(ms) - lent_ankle(0.0)) * scale);
        assert!(off < 0.03 * rig.height(), "{off} m at {ms} ms");
    }
}

#[test]
fn one_long_timeline_is_cut_into_moves_that_can_be_corrected() {
    let mut import = model_of("orc", &["state.idle", "state.pursue", "state.defeated", "attack.hew"]);
    let mut timeline =
        Clip { name: "Take 001".to_owned(), duration_ms: 0, channels: import.model.clips[0].channels.clone() };
    let mut starts = Vec::new();
    for (index, clip) in import.model.clips.iter().enumerate() {
        let start_ms = if index == 0 { 0 } else { timeline.duration_ms + 33 };
        for (all, one) in timeline.channels.iter_mut().zip(&clip.channels).filter(|_| index > 0) {
            all.times.extend(one.times.iter().map(|seconds| seconds + start_ms as f32 / 1000.0));
            all.values.extend(&one.values);
        }
        timeline.duration_ms = start_ms + clip.duration_ms;
        starts.push(start_ms as f32);
    }
    import.model.clips = vec![timeline];
    let made = draft(&import, &[]).unwrap();
    for (key, start_ms) in ["state.idle", "state.pursue", "state.defeated", "attack.1"].into_iter().zip(starts) {
        let range = guess(&made, &format!("clip.{}", guess(&made, key)));
        assert!(
            (range.split(' ').next().unwrap().parse::<f32>().unwrap() - start_ms).abs() < 70.0,
            "{key}: {range}, and not from {start_ms}"
        );
    }
    assert!(made.doubts().any(|guess| guess.key == "clip.idle"));
    let corrected = draft(&import, &[("clip.idle", "100 900"), ("clip.death", "none")]).unwrap();
    let (_, rig) = built(&corrected.text, &import);
    assert_eq!(rig.clips().iter().find(|clip| clip.name == "idle").unwrap().duration_ms, 800);
    assert_eq!(guess(&corrected, "state.defeated"), "generated");
    assert!(draft(&import, &[("clip.idle", "900 100")]).unwrap_err().to_string().starts_with("clip.idle"));
}

#[test]
fn a_wrong_guess_fails_unexcused_and_is_pointed_at() {
    let mut import = model_of("orc", &["state.idle", "state.pursue"]);
    import.model.clips.push(Clip { name: "Nothing".to_owned(), duration_ms: 1000, channels: Vec::new() });
    let right = draft(&import, &[]).unwrap();
    assert!(errors(&right).is_empty() && right.notes.iter().any(|note| note.contains("Nothing moves nothing")));
    for (key, value, code, subject) in [
        ("up", "+z", Code::WrongFit, "up"),
        ("yaw", "180", Code::WrongFit, "yaw"),
        ("yaw", "90", Code::WrongFit, "yaw"),
        ("state.pursue", "state.idle", Code::FootSlide, "body.states.pursue"),
        ("state.idle", "Nothing", Code::WrongFit, "state.idle"),
    ] {
        let wrong = draft(&import, &[(key, value)]).unwrap();
        assert!(errors(&wrong).contains(&(code, subject)), "{key}={value}: {:?}", errors(&wrong));
        assert!(
            wrong.notes.iter().any(|note| note.split_once("Look at").is_some_and(|(_, keys)| keys.contains(key))),
            "{:?}",
            wrong.notes
        );
    }
}

#[test]
fn a_body_that_only_morphs_is_animated_in_its_draft_and_in_its_export() {
    let mut import = model_of("slime", &["state.idle"]);
    let model = &mut import.model;
    let target = JointIndex(model.nodes.len());
    model.nodes.push(ModelNode { name: "morph-swell".to_owned(), parent: None, rest: Transform::IDENTITY });
    model.morphs.targets.push(target);
    for (first, vertex) in (0..).zip(&mut model.mesh.vertices) {
        vertex.morphs = MorphRun { first, count: 1 };
        model.morphs.offsets.push(MorphOffset {
            target: 0,
            position: Vec3::Y * vertex.position.y * 0.2,
            normal: Vec3::ZERO,
        });
    }
    let idle = &mut model.clips[0];
    idle.duration_ms = 1000;
    idle.channels.truncate(1);
    idle.channels[0] = monster_rig::Channel {
        joint: target,
        property: monster_rig::Property::Scale,
        times: vec![0.0, 0.5, 1.0],
        values: [1.0, 2.0, 1.0].map(|x| glam::Vec4::new(x, 1.0, 1.0, 0.0)).into(),
        ..idle.channels[0]
    };
    let made = draft(&import, &[]).unwrap();
    let (monster, rig) = built(&made.text, &import);
    let exported = read(&export(&monster, &rig, Lod::Near, Some(&import))).model;
    let top_at = |ms: f32| {
        exported
            .points(&exported.worlds(Some((&exported.clips[0], ms))))
            .iter()
            .map(|point| point.y)
            .fold(0.0, f32::max)
    };
    assert_eq!((guess(&made, "state.idle"), exported.clips[0].name.as_str()), ("state.idle", "state.idle"));
    assert!((top_at(500.0) / top_at(0.0) - 1.2).abs() < 0.02, "{} to {}", top_at(0.0), top_at(500.0));
}

#[test]
fn a_clip_with_no_use_is_named_and_puts_generated_poses_in_doubt() {
    let mut import = model_of("orc", &["state.idle", "state.investigate", "state.pursue", "state.defeated"]);
    for clip in &mut import.model.clips {
        match clip.name.as_str() {
            "state.investigate" => clip.name = "Armature|Take7".to_owned(),
            "state.defeated" => clip.name = "Falling Back".to_owned(),
            _ => {}
        }
    }
    import.model.clips.push(Clip { name: "Walk".to_owned(), ..import.model.clips[2].clone() });
    let made = draft(&import, &[]).unwrap();
    assert_eq!(guess(&made, "state.defeated"), "Falling Back");
    assert!(made.notes.contains(&"No state or attack plays Armature|Take7.".to_owned()), "{:?}", made.notes);
    assert!(made.doubts().any(|guess| guess.key == "attack.1" && guess.why.ends_with("it may be Armature|Take7")));
    assert!(draft(&import, &[("state.investigate", "Take7")]).unwrap().text.contains("Armature|Take7"));
}

#[test]
fn a_piece_that_no_clip_moves_rides_the_bone_that_it_lies_on() {
    let mut import = model_of("orc", &["state.idle", "state.defeated"]);
    let model = &mut import.model;
    let head = model.find("head").unwrap();
    let head_at_rest = model.worlds(None)[head];
    let rest = Transform { translation: head_at_rest.translation.into(), ..Transform::IDENTITY };
    model.bindings.push(Binding { joint: JointIndex(model.nodes.len()), inverse_bind: rest.matrix().inverse() });
    model.nodes.push(ModelNode { name: "eyes".to_owned(), parent: None, rest });
    let on_head = |vertex: &Vertex| model.bindings[usize::from(vertex.bindings[0])].joint.0 == head;
    let front = model.mesh.vertices.iter().filter(|vertex| on_head(vertex)).map(|vertex| vertex.position.z);
    let front = front.fold(0.0, f32::max);
    let face: Vec<bool> =
        model.mesh.vertices.iter().map(|vertex| on_head(vertex) && vertex.position.z > front - 0.1).collect();
    for (vertex, _) in model.mesh.vertices.iter_mut().zip(face).filter(|(_, is_face)| *is_face) {
        vertex.bindings = [model.bindings.len() as u16 - 1; 4];
    }
    let (_, rig) = built(&draft(&import, &[]).unwrap().text, &import);
    let mut pose = Pose::at_rest(&rig);
    rig.pose_clip(1, rig.clips()[1].duration_ms as f32, &mut pose);
    let [eyes, head] = ["eyes", "head"].map(|joint| pose.position(rig.skeleton().find(joint).unwrap()));
    assert!(head.y < 0.5 * rig.height() && eyes.distance(head) < 0.15 * rig.height(), "{eyes} and {head}");
}
