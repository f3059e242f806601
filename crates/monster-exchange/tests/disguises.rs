//! One rig gives the same draft however it has been turned, scaled, named, and padded with twist bones and stray meshes.

mod common;

use std::sync::LazyLock;

use common::{draft, glb_of, guess, read};
use glam::{Affine3A, Quat, Vec3};
use monster_definition::{Lod, UpAxis};
use monster_exchange::Draft;
use monster_gltf::Import;
use monster_rig::{Binding, JointIndex, Model, ModelNode, ModelPart, Transform, Vertex};
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

const ROLES: [&str; 11] =
    ["pelvis", "spine", "chest", "neck", "head", "shoulder", "elbow", "wrist", "hip", "knee", "ankle"];
/// What each convention calls those roles. A name has `<` for "Left" or "Right", `>` for those in lower case, `(` for "L"
/// or "R", and `)` for those in lower case.
const CONVENTIONS: [&str; 7] = [
    "mixamorig:Hips,mixamorig:Spine,mixamorig:Spine2,mixamorig:Neck,mixamorig:Head,mixamorig:<Arm,mixamorig:<ForeArm,mixamorig:<Hand,mixamorig:<UpLeg,mixamorig:<Leg,mixamorig:<Foot",
    "DEF-spine,DEF-spine.001,DEF-spine.003,DEF-spine.004,DEF-spine.006,DEF-upper_arm.(,DEF-forearm.(,DEF-hand.(,DEF-thigh.(,DEF-shin.(,DEF-foot.(",
    "pelvis,spine_01,spine_03,neck_01,head,upperarm_),lowerarm_),hand_),thigh_),calf_),foot_)",
    "Bip01 Pelvis,Bip01 Spine,Bip01 Spine1,Bip01 Neck,Bip01 Head,Bip01 ( UpperArm,Bip01 ( Forearm,Bip01 ( Hand,Bip01 ( Thigh,Bip01 ( Calf,Bip01 ( Foot",
    "hips,waist,body,neck,head,>arm,>forearm,>hand,>leg,>lowerleg,>foot",
    "J_Bip_C_Hips,J_Bip_C_Spine,J_Bip_C_Chest,J_Bip_C_Neck,J_Bip_C_Head,J_Bip_(_UpperArm,J_Bip_(_LowerArm,J_Bip_(_Hand,J_Bip_(_UpperLeg,J_Bip_(_LowerLeg,J_Bip_(_Foot",
    "",
];
const CLIPS: [&str; 4] = ["state.idle", "state.pursue", "state.defeated", "attack.hew"];

static ORIGINAL: LazyLock<Import> = LazyLock::new(|| {
    let mut import = read(&glb_of("orc", Lod::Far));
    import.model.clips.retain(|clip| CLIPS.contains(&clip.name.as_str()));
    import
});

#[derive(Clone, Debug)]
struct Disguise {
    up: UpAxis,
    yaw: f32,
    scale: f32,
    convention: &'static str,
    has_twist_bones: bool,
    has_strays: bool,
}

/// All of a draft that a disguise must not change.
#[derive(Debug, PartialEq)]
struct Outcome {
    /// The original name of the node in each role.
    roles: Vec<String>,
    /// The original name of the clip for idle, pursuit, defeat and the first attack.
    clips: [String; 4],
    striker: String,
    height_dm: i64,
    passes: bool,
}

fn both_sides() -> impl Iterator<Item = (usize, String, [&'static str; 4])> {
    let sides = [("-l", ["Left", "left", "L", "l"]), ("-r", ["Right", "right", "R", "r"])];
    let trunk = (0..5).map(|role| (role, ROLES[role].to_owned(), [""; 4]));
    trunk.chain(
        (5..ROLES.len())
            .flat_map(move |role| sides.map(|(side, words)| (role, format!("{}{side}", ROLES[role]), words))),
    )
}

/// `originals` has each node's original name.
fn outcome(draft: &Draft, model: &Model, originals: &[String]) -> Outcome {
    let role = |role: String| {
        model.find(guess(draft, &format!("joint.{role}"))).map_or("none".to_owned(), |node| originals[node].clone())
    };
    let clip = |key: &str| {
        let index = model.clips.iter().position(|clip| clip.name == guess(draft, key));
        index.map_or("generated".to_owned(), |index| ORIGINAL.model.clips[index].name.clone())
    };
    let file: serde_json::Value = serde_json::from_str(&draft.text).unwrap();
    Outcome {
        roles: both_sides().map(|(_, name, _)| role(name)).collect(),
        clips: ["state.idle", "state.pursue", "state.defeated", "attack.1"].map(clip),
        striker: guess(draft, "attack.1.striker").to_owned(),
        height_dm: (file["locomotion"]["height"].as_f64().unwrap() * 10.0).round() as i64,
        passes: draft.report.verdict.passes(),
    }
}

/// Puts a node halfway along the bone above `lower`, and gives it the skin that is nearer to it than to that bone's top.
fn add_twist_bone(model: &mut Model, lower: usize) {
    let upper = model.nodes[lower].parent.unwrap();
    let halfway = model.nodes[lower].rest.translation / 2.0;
    let shifted = |node: &mut usize| *node += usize::from(*node >= lower);
    model.nodes.iter_mut().filter_map(|node| node.parent.as_mut()).for_each(shifted);
    model.clips.iter_mut().flat_map(|clip| &mut clip.channels).for_each(|channel| shifted(&mut channel.joint.0));
    model.bindings.iter_mut().for_each(|binding| shifted(&mut binding.joint.0));
    model.parts.iter_mut().for_each(|part| shifted(&mut part.node));
    let rest = Transform { translation: halfway, ..Transform::IDENTITY };
    model.nodes.insert(lower, ModelNode { name: "twist".to_owned(), parent: Some(upper), rest });
    model.nodes[lower + 1].parent = Some(lower);
    model.nodes[lower + 1].rest.translation = halfway;
    let worlds = model.worlds(None);
    model.bindings.push(Binding { joint: JointIndex(lower), inverse_bind: worlds[lower].inverse() });
    for vertex in &mut model.mesh.vertices {
        let [to_upper, to_twist] = [upper, lower].map(|node| vertex.position.distance(worlds[node].translation.into()));
        if model.bindings[usize::from(vertex.bindings[0])].joint.0 == upper && to_twist < to_upper {
            vertex.bindings[0] = model.bindings.len() as u16 - 1;
        }
    }
}

/// Adds a rigid triangle that no bone carries.
fn add_stray(model: &mut Model, corners: [Vec3; 3]) {
    let node = model.nodes.len();
    model.nodes.push(ModelNode { name: "stray".to_owned(), parent: None, rest: Transform::IDENTITY });
    model.bindings.push(Binding { joint: JointIndex(node), inverse_bind: Affine3A::IDENTITY });
    let bindings = [model.bindings.len() as u16 - 1; 4];
    let vertices =
        corners.map(|position| Vertex { position, bindings, weights: [1.0, 0.0, 0.0, 0.0], ..model.mesh.vertices[0] });
    let first = model.mesh.vertices.len() as u32;
    model.mesh.append(&vertices, &[0, 1, 2], None);
    model.parts.push(ModelPart { node, vertices: first..first + 3 });
}

/// Returns the disguised model, and each node's original name.
fn disguised(disguise: &Disguise) -> (Import, Vec<String>) {
    let mut import = ORIGINAL.clone();
    let model = &mut import.model;
    for lower in ["elbow-l", "elbow-r", "wrist-l", "wrist-r", "knee-l", "knee-r"]
        .into_iter()
        .filter(|_| disguise.has_twist_bones)
    {
        add_twist_bone(model, model.find(lower).unwrap());
    }
    if disguise.has_strays {
        add_stray(model, [Vec3::new(-20.0, 0.0, -10.0), Vec3::new(20.0, 0.0, -10.0), Vec3::Z * 30.0]);
        add_stray(model, [Vec3::new(3.0, 0.0, 0.0), Vec3::new(3.5, 0.0, 0.4), Vec3::new(3.0, 4.0, 0.2)]);
    }
    let turn: Quat = disguise.up.upright(disguise.yaw).conjugate();
    for node in model.nodes.iter_mut().filter(|node| node.parent.is_none()) {
        node.rest = Transform { rotation: turn, scale: Vec3::splat(disguise.scale), ..node.rest };
    }
    let originals: Vec<String> = model.nodes.iter().map(|node| node.name.clone()).collect();
    let names: Vec<&str> = disguise.convention.split(',').collect();
    for (index, node) in model.nodes.iter_mut().enumerate() {
        let named = both_sides().find(|(_, role, _)| *role == node.name).filter(|_| names.len() > 1);
        node.name = match named {
            Some((role, _, words)) => {
                "<>()".chars().zip(words).fold(names[role].to_owned(), |name, (mark, word)| name.replace(mark, word))
            }
            None => format!("Bone.{index:03}"),
        };
    }
    for (index, clip) in model.clips.iter_mut().enumerate().filter(|_| names.len() == 1) {
        clip.name = format!("Action.{index:03}");
    }
    (import, originals)
}

static EXPECTED: LazyLock<Outcome> = LazyLock::new(|| {
    let names: Vec<String> = ORIGINAL.model.nodes.iter().map(|node| node.name.clone()).collect();
    outcome(&draft(&ORIGINAL, &[]).unwrap(), &ORIGINAL.model, &names)
});

#[test]
fn the_undisguised_rig_is_drafted_as_it_was_made() {
    assert_eq!(EXPECTED.roles, both_sides().map(|(_, role, _)| role).collect::<Vec<_>>());
    assert_eq!((EXPECTED.clips.each_ref().map(String::as_str), EXPECTED.passes), (CLIPS, true));
}

fn any_disguise() -> impl Strategy<Value = Disguise> {
    let up = select(&[UpAxis::PlusY, UpAxis::PlusY, UpAxis::PlusZ][..]);
    let yaw = select(&[0.0, 90.0, 180.0, -90.0, 30.0, -140.0][..]);
    let all = (up, yaw, select(&[1.0, 100.0, 0.01, 1000.0][..]), select(&CONVENTIONS[..]), any::<[bool; 2]>());
    all.prop_map(|(up, yaw, scale, convention, [has_twist_bones, has_strays])| Disguise {
        up,
        yaw,
        scale,
        convention,
        has_twist_bones,
        has_strays,
    })
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(19), failure_persistence: None, max_shrink_iters: 12, ..ProptestConfig::with_cases(40) })]

    #[test]
    fn a_disguise_changes_nothing_of_the_draft(disguise in any_disguise()) {
        let (import, originals) = disguised(&disguise);
        let made = draft(&import, &[]).unwrap();
        let turn = disguise.up.upright(disguise.yaw);
        let up = UpAxis::ALL.iter().find(|up| up.as_str() == guess(&made, "up")).unwrap();
        let found = up.upright(guess(&made, "yaw").parse().unwrap());
        prop_assert!(found.angle_between(turn).to_degrees() < 3.0, "up {}, yaw {}", up, guess(&made, "yaw"));
        prop_assert_eq!(&outcome(&made, &import.model, &originals), &*EXPECTED);
    }
}

#[test]
fn a_body_with_no_names_limbs_or_clips_faces_where_its_eyes_are() {
    for yaw in [90.0, 180.0, -90.0] {
        let mut import = read(&glb_of("slime", Lod::Far));
        import.model.clips.clear();
        for node in &mut import.model.nodes {
            node.name = "Bone".to_owned();
            if node.parent.is_none() {
                node.rest.rotation = UpAxis::PlusY.upright(yaw).conjugate();
            }
        }
        assert_eq!(guess(&draft(&import, &[]).unwrap(), "yaw"), yaw.to_string());
    }
}
