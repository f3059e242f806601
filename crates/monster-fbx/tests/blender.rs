//! Compares artists' FBX files, from the folder `MENAGERIE_MODELS`, with Blender's import of them.

use std::path::PathBuf;
use std::{env, fs};

use glam::Vec3;

/// What Blender 3.4 shows in the middle of one take, in metres with +Y up: the bounds of its evaluated meshes, and the
/// head of one pose bone.
struct Frame {
    file: &'static str,
    clip: &'static str,
    ms: f32,
    min: [f32; 3],
    max: [f32; 3],
    bone: &'static str,
    at: [f32; 3],
}

#[rustfmt::skip]
const FRAMES: &[Frame] = &[
    Frame { file: "Skeleton", clip: "Skeleton_Attack", ms: 466.7, min: [-1.414, 0.019, -1.047], max: [1.360, 5.154, 0.525], bone: "Head", at: [0.013, 3.887, -0.271] },
    Frame { file: "Skeleton", clip: "Skeleton_Death", ms: 166.7, min: [-1.755, -0.274, -1.020], max: [1.719, 2.078, 1.288], bone: "Head", at: [0.014, 0.916, 0.526] },
    Frame { file: "Skeleton", clip: "Skeleton_Idle", ms: 1333.3, min: [-1.125, 0.102, -0.629], max: [1.247, 5.011, 0.686], bone: "Head", at: [0.014, 3.723, 0.035] },
    Frame { file: "Skeleton", clip: "Skeleton_Running", ms: 500.0, min: [-1.402, 0.031, -1.810], max: [1.350, 5.191, 1.638], bone: "Head", at: [0.014, 3.903, 0.035] },
    Frame { file: "Skeleton", clip: "Skeleton_Spawn", ms: 1433.3, min: [-1.549, -0.173, -1.201], max: [1.716, 1.350, 1.991], bone: "Head", at: [0.014, 0.304, 1.302] },
    Frame { file: "Dragon", clip: "Dragon_Attack", ms: 458.3, min: [-1.991, 0.344, -1.802], max: [1.787, 3.522, 1.333], bone: "Wing4.L", at: [-0.776, 1.662, -1.410] },
    Frame { file: "Dragon", clip: "Dragon_Attack2", ms: 833.3, min: [-1.560, 0.133, -2.367], max: [1.558, 4.137, 1.860], bone: "Wing4.L", at: [1.166, 3.532, -1.098] },
    Frame { file: "Dragon", clip: "Dragon_Death", ms: 625.0, min: [-0.476, 0.094, -2.131], max: [2.763, 4.319, 1.967], bone: "Wing4.L", at: [2.536, 2.662, -0.543] },
    Frame { file: "Dragon", clip: "Dragon_Flying", ms: 833.3, min: [-1.560, 0.133, -2.367], max: [1.554, 4.009, 1.780], bone: "Wing4.L", at: [1.164, 3.403, -1.220] },
    Frame { file: "Dragon", clip: "Dragon_Hit", ms: 833.3, min: [-1.560, 0.133, -2.367], max: [1.558, 4.007, 1.738], bone: "Wing4.L", at: [1.166, 3.402, -1.220] },
];

#[test]
fn poses_agree_with_blenders_within_half_a_percent_of_the_size() {
    let Some(folder) = env::var_os("MENAGERIE_MODELS").map(PathBuf::from) else {
        return eprintln!("skipped: MENAGERIE_MODELS is not set");
    };
    // Two of the dragon's five materials have the same colour.
    for (file, triangles, colours) in [("Skeleton", 1810, 1), ("Dragon", 1344, 4)] {
        let glb =
            monster_fbx::to_glb(&fs::read(folder.join(format!("wild/quaternius-fbx/{file}.fbx"))).unwrap()).unwrap();
        let model = monster_gltf::import(&glb, &|_| Err("it has no side files".to_owned())).unwrap().model;
        let mut distinct: Vec<_> =
            model.mesh.vertices.iter().map(|vertex| vertex.surface.color.to_array().map(f32::to_bits)).collect();
        distinct.sort_unstable();
        distinct.dedup();
        assert_eq!((model.mesh.triangle_count(), distinct.len(), model.clips.len()), (triangles, colours, 5), "{file}");
        let (least, most) = model.rest_bounds();
        let tolerance = 0.005 * (most - least).max_element();
        for frame in FRAMES.iter().filter(|frame| frame.file == file) {
            let clip = model.clips.iter().find(|clip| clip.name.ends_with(frame.clip)).unwrap();
            let worlds = model.worlds(Some((clip, frame.ms)));
            let points = model.points(&worlds);
            let min = points.iter().copied().fold(Vec3::INFINITY, Vec3::min);
            let max = points.iter().copied().fold(Vec3::NEG_INFINITY, Vec3::max);
            let bone = worlds[model.find(frame.bone).unwrap()].translation.into();
            for (found, expected) in [(min, frame.min), (max, frame.max), (bone, frame.at)] {
                assert!(found.distance(expected.into()) < tolerance, "{}: {found} against {expected:?}", frame.clip);
            }
        }
    }
}
