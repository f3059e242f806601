//! Artists' files against poses computed by another program. They are read from `MENAGERIE_MODELS`.

use std::path::PathBuf;
use std::{env, fs};

use glam::Vec3;
use monster_definition::Lod;
use monster_gltf::{GltfError, import, stand_in};
use monster_rig::{MonsterRig, Pose};
use serde_json::Value;

/// The furthest that a corner of the skinned bounds is from the reference's, as a share of the model's size.
fn error(rig: &MonsterRig, pose: &Pose, expected: &Value) -> f32 {
    let to_model = rig.skeleton().joint(rig.skeleton().find("model").unwrap()).rest_world.inverse();
    let skin: Vec<_> = rig.skin(pose).collect();
    let points = rig.mesh(Lod::Near).vertices.iter().map(|vertex| to_model.transform_point3(vertex.skinned(&skin)));
    let found = points.fold([Vec3::INFINITY, Vec3::NEG_INFINITY], |[min, max], it| [min.min(it), max.max(it)]);
    let [min, max] = ["min", "max"].map(|key| serde_json::from_value::<Vec3>(expected[key].clone()).unwrap());
    found[0].distance(min).max(found[1].distance(max)) / (max - min).length()
}

#[test]
fn each_model_matches_its_reference_poses_or_says_what_it_lacks() {
    let Some(folder) = env::var_os("MENAGERIE_MODELS").map(PathBuf::from) else {
        return eprintln!("skipped: MENAGERIE_MODELS is not set");
    };
    let references: Value = serde_json::from_slice(&fs::read(folder.join("reference-poses.json")).unwrap()).unwrap();
    let mut matched = Vec::new();
    for (name, reference) in references.as_object().unwrap() {
        let path = folder.join(name);
        let side_files = |side: &str| fs::read(path.with_file_name(side)).map_err(|error| error.to_string());
        let model = match import(&fs::read(&path).unwrap(), &side_files) {
            Ok(import) if !import.warnings.iter().any(|it| it.starts_with("Morph")) => import.model,
            Ok(_) | Err(GltfError::Unsupported(_) | GltfError::NoMesh | GltfError::TooLarge { .. }) => continue,
            Err(error) => panic!("{name}: {error}"),
        };
        let rig = MonsterRig::build(&stand_in(name, &model).unwrap(), Some(&model)).unwrap();
        let mut pose = Pose::at_rest(&rig);
        let mut worst = error(&rig, &pose, &reference["rest_bounds"]);
        for sample in reference["samples"].as_array().unwrap() {
            rig.pose_clip(
                sample["clip"].as_u64().unwrap() as usize,
                sample["t_ms"].as_f64().unwrap() as f32,
                &mut pose,
            );
            worst = worst.max(error(&rig, &pose, &sample["bounds"]));
        }
        eprintln!("{name}: off by {:.4}% of its size", worst * 100.0);
        assert!(worst < 0.001, "{name} is off by {worst}");
        matched.push(name);
    }
    assert!(matched.iter().any(|name| name.ends_with("Fox.glb")));
}
