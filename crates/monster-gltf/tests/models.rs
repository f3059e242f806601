//! Compares artists' files with poses that another program computed. Both are read from the folder `MENAGERIE_MODELS`.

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

/// Returns the furthest that a corner of the bounds of `points` is from the reference's.
fn bounds_error(points: impl Iterator<Item = Vec3>, expected: &Value) -> f32 {
    let [min, max] =
        points.fold([Vec3::INFINITY, Vec3::NEG_INFINITY], |[min, max], next| [min.min(next), max.max(next)]);
    min.distance(point(&expected["min"])).max(max.distance(point(&expected["max"])))
}

/// Returns the worst errors of the nodes and of the drawn rig's bounds, in the file's units.
fn errors(name: &str, Import { model, nodes, .. }: &Import, reference: &Value) -> [f32; 2] {
    let rig = (!model.mesh.indices.is_empty())
        .then(|| MonsterRig::build(&stand_in(name, model).unwrap(), Some(model)).unwrap());
    let bounds = |sample: Option<(usize, f32)>, expected: &Value| {
        let Some(rig) = &rig else { return 0.0 };
        let mut pose = Pose::at_rest(rig);
        if let Some((clip, ms)) = sample {
            rig.pose_clip(clip, ms, &mut pose);
        }
        let to_model = rig.skeleton().joint(rig.skeleton().find("model").unwrap()).rest_world.inverse();
        let skin: Vec<_> = rig.skin(&pose).collect();
        bounds_error(
            rig.mesh(Lod::Near).vertices.iter().map(|vertex| to_model.transform_point3(vertex.skinned(&skin))),
            expected,
        )
    };
    let mut worst_node = 0.0;
    let mut worst_bounds = bounds(None, &reference["rest_bounds"]);
    for sample in reference["samples"].as_array().unwrap() {
        let clip = sample["clip"].as_u64().unwrap() as usize;
        let ms = sample["t_ms"].as_f64().unwrap() as f32;
        let worlds = model.worlds(Some((&model.clips[clip], ms)));
        for (index, expected) in sample["nodes"].as_object().unwrap() {
            let found = worlds[nodes[index.parse::<usize>().unwrap()].0].translation;
            worst_node = point(expected).distance(found.into()).max(worst_node);
        }
        worst_bounds = bounds(Some((clip, ms)), &sample["bounds"]).max(worst_bounds);
    }
    [worst_node, worst_bounds]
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
        let import = read.unwrap_or_else(|error| panic!("{name}: {error}"));
        let rest = &reference["rest_bounds"];
        let size = if import.model.mesh.indices.is_empty() {
            1.0
        } else {
            (point(&rest["max"]) - point(&rest["min"])).max_element()
        };
        let [nodes, bounds] = errors(name, &import, reference).map(|error| error / size);
        eprintln!("{name}: nodes are off by {:.4}% of its size, and bounds by {:.4}%", nodes * 100.0, bounds * 100.0);
        let warns = import
            .warnings
            .iter()
            .any(|warning| warning.starts_with("Morph targets") && warning.contains("with bones"));
        assert!(nodes < 0.001 && (bounds < 0.001 || (warns && name.contains("Morph"))), "{name}");
    }
}

#[test]
fn colours_that_meshopt_has_filtered_are_unpacked() {
    let Some(folder) = env::var_os("MENAGERIE_MODELS").map(PathBuf::from) else {
        return eprintln!("skipped: MENAGERIE_MODELS is not set");
    };
    let bytes = fs::read(folder.join("spec/meshopt-colour-filter.glb")).unwrap();
    let vertices = inspect(&bytes, &|_| Err("it has no side files".to_owned())).unwrap().model.mesh.vertices;
    assert!(vertices.iter().any(|vertex| vertex.surface.color != vertices[0].surface.color));
}
