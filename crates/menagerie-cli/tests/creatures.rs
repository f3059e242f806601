//! Imports every creature of the folder `MENAGERIE_MODELS` with no correction, and holds what its draft must say.

#![expect(clippy::disallowed_macros, reason = "these are the test's own words")]

mod common;

use std::env;
use std::path::PathBuf;

use common::{Folder, lands_a_hit};
use serde_json::Value;

struct Creature {
    /// The model, and then its files of clips, with `;` between them.
    files: &'static str,
    /// Its height in metres.
    height: f64,
    /// Lists of `KEY=VALUE`, with `;` between them. A key is a guess's, or `says` for words that the output must have.
    guesses: &'static [&'static str],
}

const UPRIGHT: &str = "up=+y;yaw=0";
const DEMON_ROLES: &str = "joint.pelvis=Hips;joint.chest=Torso;joint.head=Head;joint.shoulder-l=UpperArm.L;joint.elbow-l=LowerArm.L;\
    joint.wrist-l=Middle1.L;joint.hip-r=UpperLeg.R;joint.knee-r=LowerLeg.R;joint.ankle-r=Foot.R";
const DEMON_CLIPS: &str = "state.idle=Idle;state.investigate=Walk;state.pursue=Run;state.stagger=HitReact;state.defeated=Death;attack.1=Punch";
const BLOB: &str = "joint.hip-l=none;joint.shoulder-l=none;state.idle=Idle;state.pursue=Walk;state.stagger=HitRecieve;attack.1=Bite_Front";
const KENNEY: &str = "joint.shoulder-l=arm-left;joint.hip-r=leg-right;state.idle=idle;state.pursue=walk";
const FIGURE: &str =
    "joint.head=neck_joint_2;joint.shoulder-l=arm_joint_L_1;joint.ankle-r=leg_joint_R_3;state.idle=generated";

#[rustfmt::skip]
const CREATURES: &[Creature] = &[
    Creature { files: "quaternius-monsters/Big/Demon.gltf", height: 2.91, guesses: &[UPRIGHT, DEMON_ROLES, DEMON_CLIPS] },
    Creature { files: "quaternius-monsters/Blob/GreenBlob.gltf", height: 1.85, guesses: &[UPRIGHT, BLOB] },
    Creature { files: "quaternius-monsters/Flying/Dragon_Evolved.gltf", height: 3.13, guesses: &[UPRIGHT,
        "joint.wing-l=Wing1.L;joint.shoulder-l=UpperArm.L;joint.hip-l=none;state.idle=Flying_Idle;attack.1.striker=head"] },
    Creature { files: "quaternius-meshopt/wolf.glb", height: 2.68, guesses: &[UPRIGHT,
        "joint.shoulder-l=FrontUpperLeg.L;joint.hip-l=BackUpperLeg.L;joint.tail=Tail1;state.idle=Idle;state.pursue=Gallop;attack.1=Attack"] },
    Creature { files: "kaykit/Knight.glb", height: 2.45, guesses: &[UPRIGHT,
        "joint.wrist-r=wrist.r;joint.ankle-l=foot.l;state.idle=Idle;state.pursue=Running_A;mesh.2H_Sword=hidden;socket.attack-chop=1H_Sword"] },
    Creature { files: "kenney/platformer/character.glb", height: 1.1, guesses: &[UPRIGHT, KENNEY] },
    Creature { files: "robot/RobotExpressive.glb", height: 2.0, guesses: &[UPRIGHT,
        "joint.head=Head;joint.elbow-l=LowerArm.L;joint.ankle-l=Foot.L;state.pursue=Running;state.defeated=Death;attack.1=Punch"] },
    Creature { files: "khronos-samples/Fox/glTF-Binary/Fox.glb", height: 0.75, guesses: &[UPRIGHT,
        "joint.hip-l=b_LeftLeg01_015;joint.wrist-l=b_LeftHand_011;state.idle=Survey;state.pursue=Run;attack.1=generated;license=CC-BY 4.0"] },
    Creature { files: "khronos-samples/RiggedFigure/glTF-Binary/RiggedFigure.glb", height: 1.45, guesses: &[UPRIGHT, FIGURE] },
    Creature { files: "khronos-samples/RiggedFigure/glTF-Draco/RiggedFigure.gltf", height: 1.45, guesses: &[UPRIGHT, FIGURE] },
    Creature { files: "derived/prefixed names, scale 0.01.gltf", height: 2.91, guesses: &[UPRIGHT,
        "joint.shoulder-l=mixamorig:LeftArm;joint.knee-l=mixamorig:LeftLeg;state.pursue=Armature|Run|Layer0"] },
    Creature { files: "derived/root-motion.gltf", height: 1.85, guesses: &[UPRIGHT, BLOB, "says=plays in place"] },
    Creature { files: "derived/second-weight-set.gltf", height: 1.85, guesses: &[UPRIGHT, BLOB] },
    Creature { files: "wild/godot/enemy.glb", height: 1.45, guesses: &[UPRIGHT,
        "joint.shoulder-l=r-frontleg;joint.hip-l=r-backleg;state.idle=idle;state.pursue=walk;state.stagger=impact"] },
    Creature { files: "wild/mesh2motion/dragon-animations.glb", height: 1.31, guesses: &[UPRIGHT,
        "scale=1;joint.wing-l=wing_1_l;joint.shoulder-l=front_leg_l;joint.hip-l=back_leg_l;state.idle=Idle;state.pursue=Walk"] },
    Creature { files: "wild/mesh2motion/snake-animations.glb", height: 1.24, guesses: &[UPRIGHT,
        "joint.hip-l=none;joint.hip-r=none;joint.shoulder-l=none;joint.shoulder-r=none;state.pursue=Side winding;attack.1=Bite"] },
    Creature { files: "wild/mesh2motion/kaiju-animations.glb", height: 2.09, guesses: &[UPRIGHT,
        "joint.shoulder-l=Front_Leg_Upper_L;joint.elbow-l=Front_Leg_Lower_L;joint.hip-l=Back_Leg_Upper_L;state.pursue=Walk;attack.2.striker=tail"] },
    Creature { files: "wild/quaternius-fbx/Skeleton.fbx", height: 2.0, guesses: &[UPRIGHT,
        "joint.shoulder-l=R.UpperLeg.001;joint.hip-l=R.UpperLeg;state.idle=SkeletonArmature|Skeleton_Idle;says=the clip's 933"] },
    Creature { files: "wild/quaternius-fbx/Dragon.fbx", height: 3.98, guesses: &[UPRIGHT,
        "joint.wing-l=Wing1.L;joint.hip-l=UpperLeg.L;state.idle=DragonArmature|Dragon_Flying;says=the clip's 875;says=the clip's 1667"] },
    Creature { files: "traits/clips-in-separate-files/body.glb;traits/clips-in-separate-files/Idle.glb;\
        traits/clips-in-separate-files/Run.glb;traits/clips-in-separate-files/Punch.glb", height: 2.91,
        guesses: &[UPRIGHT, DEMON_ROLES, "state.idle=Idle;state.pursue=Run;attack.1=Punch"] },
    Creature { files: "traits/clips-in-separate-files/body.glb;kaykit/animations/Med_MovementBasic.glb", height: 2.91,
        guesses: &[UPRIGHT, DEMON_ROLES, "state.pursue=Rig_Medium|Running_A;says=made for another skeleton"] },
    Creature { files: "traits/all-moves-on-one-timeline.glb", height: 2.91, guesses: &[UPRIGHT, DEMON_ROLES,
        "clip.idle=0 966;clip.run=1034 1600;clip.attack=1634 2500;clip.hit=2534 3133;clip.death=3167 3933;state.pursue=run;attack.1=attack"] },
    Creature { files: "traits/one-clip-per-object.glb", height: 1.1, guesses: &[UPRIGHT, KENNEY] },
    Creature { files: "traits/clips-drive-a-copy-in-another-scene.glb", height: 2.91, guesses: &[UPRIGHT, DEMON_ROLES, DEMON_CLIPS] },
    Creature { files: "traits/vrm0-faces-minus-z.vrm", height: 2.91, guesses: &[
        "up=+y;yaw=180;joint.shoulder-l=bone15;joint.hip-l=bone35;license=CC0;state.idle=generated"] },
    Creature { files: "traits/blockbench-minus-z-run-together-names.glb", height: 1.1, guesses: &[
        "up=+y;yaw=180;joint.shoulder-l=leftarm;joint.hip-l=leftleg;joint.hip-r=rightleg;state.idle=idle;state.pursue=walk"] },
    Creature { files: "traits/rest-pose-faces-x-clips-face-z.glb", height: 2.91, guesses: &[UPRIGHT, DEMON_ROLES, DEMON_CLIPS] },
    Creature { files: "traits/z-up-never-converted.glb", height: 2.91, guesses: &["up=+z;yaw=0", DEMON_ROLES, DEMON_CLIPS] },
    Creature { files: "traits/floor-exported-with-character.glb", height: 2.91, guesses: &[UPRIGHT, DEMON_ROLES, DEMON_CLIPS, "scale=1;mesh.Plane=hidden"] },
    Creature { files: "traits/bone-widget-mesh-exported.glb", height: 2.91, guesses: &[UPRIGHT, DEMON_ROLES, DEMON_CLIPS, "scale=1;mesh.WGT-rig_root=hidden"] },
    Creature { files: "traits/negative-key-times.glb", height: 2.91, guesses: &[UPRIGHT, DEMON_ROLES, DEMON_CLIPS] },
    Creature { files: "traits/texture-file-missing.glb", height: 1.1, guesses: &[UPRIGHT, KENNEY, "says=gone.png"] },
    Creature { files: "traits/texture-in-sibling-folder/models/hero.glb", height: 1.1, guesses: &[UPRIGHT, KENNEY, "says=colormap.png"] },
    Creature { files: "traits/image-without-uri.glb", height: 1.1, guesses: &[UPRIGHT, KENNEY, "says=is left out"] },
    Creature { files: "traits/vertex-colours-all-black.glb", height: 1.1, guesses: &[UPRIGHT, KENNEY, "says=vertex colours are all black"] },
];

/// Returns each way in which a creature's draft is not as the table has it.
fn faults(creature: &Creature, models: &std::path::Path) -> Vec<String> {
    let folder = Folder::new();
    let mut files = creature.files.split(';').map(|file| models.join(file));
    let mut command = folder.command("--json import -o a.json");
    command.args(files.next());
    for clips in files {
        command.arg("--clips").arg(clips);
    }
    let output = command.output().unwrap();
    let said = String::from_utf8(output.stdout).unwrap();
    let made: Value = serde_json::from_str(&said).unwrap();
    let guess = |key: &str| made["guesses"].as_array()?.iter().find(|guess| guess["key"] == key)?["value"].as_str();
    let mut faults = Vec::new();
    for (key, value) in creature.guesses.iter().flat_map(|list| list.split(';')).filter_map(|pair| pair.split_once('='))
    {
        if !(if key == "says" { said.contains(value) } else { guess(key) == Some(value) }) {
            faults.push(format!("{key} is {:?}, and not {value}", guess(key)));
        }
    }
    let height = folder.json("show a.json")["locomotion"]["height"].as_f64().unwrap();
    if (height - creature.height).abs() > 0.02 {
        faults.push(format!("it is {height} m tall"));
    }
    if !output.status.success() || !lands_a_hit(&folder, "a.json") {
        faults.push(format!("it fails, or lands no hit: {}", made["findings"]));
    }
    faults.into_iter().map(|fault| format!("{}: {fault}", creature.files)).collect()
}

#[test]
fn every_creature_is_drafted_right_with_no_correction_and_lands_a_hit() {
    let Some(models) = env::var_os("MENAGERIE_MODELS").map(PathBuf::from) else {
        return eprintln!("skipped: MENAGERIE_MODELS is not set");
    };
    let faults: Vec<String> = CREATURES.iter().flat_map(|creature| faults(creature, &models)).collect();
    assert!(faults.is_empty(), "{faults:#?}");
}
