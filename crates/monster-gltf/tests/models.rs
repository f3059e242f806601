//! Artists' files against poses computed by another program. They are read from `MENAGERIE_MODELS`.

use std::path::PathBuf;
use std::{env, fs};

use glam::Vec3;
use monster_definition::Lod;
use monster_gltf::{Import, inspect, stand_in};
use monster_rig::{MonsterRig, Pose};
use serde_json::Value;

fn point(value: &Value) -> Vec3 {
    serde_json::from_value(value.clone()).unwrap()
}

/// The furthest that a corner of the bounds of `points` is from the reference's.
fn bounds_error(points: impl Iterator<Item = Vec3>, expected: &Value) -> f32 {
    let [min, max] = points.fold([Vec3::INFINITY, Vec3::NEG_INFINITY], |[min, max], it| [min.min(it), max.max(it)]);
    min.distance(point(&expected["min"])).max(max.distance(point(&expected["max"])))
}

/// The worst errors of the nodes and of the bounds, in the file's units. The bounds are those of the rig that is drawn.
fn errors(name: &str, Import { model, nodes, .. }: &Import, reference: &Value) -> [f32; 2] {
    let rig = (!model.mesh.indices.is_empty())
        .then(|| MonsterRig::build(&stand_in(name, model).unwrap(), Some(model)).unwrap());
    let bounds = |sample: Option<(usize, f32)>, expected: &Value| {
        let Some(rig) = &rig else { return 0.0 };
        let mut pose = Pose::at_rest(rig);
        sample.into_iter().for_each(|(clip, ms)| rig.pose_clip(clip, ms, &mut pose));
        let to_model = rig.skeleton().joint(rig.skeleton().find("model").unwrap()).rest_world.inverse();
        let skin: Vec<_> = rig.skin(&pose).collect();
        bounds_error(
            rig.mesh(Lod::Near).vertices.iter().map(|it| to_model.transform_point3(it.skinned(&skin))),
            expected,
        )
    };
    let mut worst = [0.0, bounds(None, &reference["rest_bounds"])];
    for sample in reference["samples"].as_array().unwrap() {
        let (clip, ms) = (sample["clip"].as_u64().unwrap() as usize, sample["t_ms"].as_f64().unwrap() as f32);
        let worlds = model.worlds(Some((&model.clips[clip], ms)));
        for (index, expected) in sample["nodes"].as_object().unwrap() {
            let found = worlds[nodes[index.parse::<usize>().unwrap()].0].translation;
            worst[0] = point(expected).distance(found.into()).max(worst[0]);
        }
        worst[1] = bounds(Some((clip, ms)), &sample["bounds"]).max(worst[1]);
    }
    worst
}

#[test]
fn each_model_matches_its_reference_poses_or_says_what_it_lacks() {
    let Some(folder) = env::var_os("MENAGERIE_MODELS").map(PathBuf::from) else {
        return eprintln!("skipped: MENAGERIE_MODELS is not set");
    };
    let references: Value = serde_json::from_slice(&fs::read(folder.join("reference-poses.json")).unwrap()).unwrap();
    for (name, reference) in references.as_object().unwrap() {
        let path = folder.join(name);
        let side_files = |side: &str| fs::read(path.with_file_name(side)).map_err(|error| error.to_string());
        let read = inspect(&fs::read(&path).unwrap(), &side_files);
        if name.contains("Draco") {
            assert!(read.unwrap_err().to_string().contains("Draco compression off"));
            continue;
        }
        let (import, rest) = (read.unwrap_or_else(|error| panic!("{name}: {error}")), &reference["rest_bounds"]);
        let size = if import.model.mesh.indices.is_empty() {
            1.0
        } else {
            (point(&rest["max"]) - point(&rest["min"])).max_element()
        };
        let [nodes, bounds] = errors(name, &import, reference).map(|error| error / size);
        eprintln!("{name}: nodes are off by {:.4}% of its size, and bounds by {:.4}%", nodes * 100.0, bounds * 100.0);
        let warns = import.warnings.iter().any(|it| it.starts_with("Morph targets") && it.contains("with bones"));
        assert!(nodes < 0.001 && (bounds < 0.001 || (warns && name.contains("Morph"))), "{name}");
    }
}
