//! Compares artists' files with poses that another program computed. Both are read from the folder `MENAGERIE_MODELS`.

use std::path::PathBuf;
use std::{env, fs};

use glam::Vec3;
use monster_definition::Lod;
use monster_gltf::{Import, inspect, stand_in};
use monster_rig::{Model, MonsterRig, Pose, Wrap};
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
            rig.mesh(Lod::Near).vertices.iter().map(|vertex| to_model.transform_point3(rig.point(vertex, &skin))),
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
fn each_model_matches_its_reference_poses() {
    let Some(folder) = env::var_os("MENAGERIE_MODELS").map(PathBuf::from) else {
        return eprintln!("skipped: MENAGERIE_MODELS is not set");
    };
    let references: Value = serde_json::from_slice(&fs::read(folder.join("reference-poses.json")).unwrap()).unwrap();
    for (name, reference) in references.as_object().unwrap() {
        let path = folder.join(name);
        let side_files = |side: &str| fs::read(path.with_file_name(side)).map_err(|error| error.to_string());
        let import = inspect(&fs::read(&path).unwrap(), &side_files).unwrap_or_else(|error| panic!("{name}: {error}"));
        let rest = &reference["rest_bounds"];
        let size = if import.model.mesh.indices.is_empty() {
            1.0
        } else {
            (point(&rest["max"]) - point(&rest["min"])).max_element()
        };
        let [nodes, bounds] = errors(name, &import, reference).map(|error| error / size);
        eprintln!("{name}: nodes are off by {:.4}% of its size, and bounds by {:.4}%", nodes * 100.0, bounds * 100.0);
        assert!(nodes < 0.001 && bounds < 0.001, "{name}");
    }
}

#[test]
fn each_file_of_the_specification_is_read_as_that_says() {
    let Some(folder) = env::var_os("MENAGERIE_MODELS").map(PathBuf::from) else {
        return eprintln!("skipped: MENAGERIE_MODELS is not set");
    };
    type Expectation = fn(&Model) -> bool;
    let is_clear: Expectation = |model| model.mesh.vertices.iter().all(|vertex| vertex.surface.translucency == 1.0);
    let has_a_cube: Expectation = |model| model.mesh.triangle_count() == 12;
    let rows: [(&str, Expectation); 12] = [
        ("vertex-colours-no-material.gltf", |model| {
            model.mesh.vertices.iter().any(|vertex| vertex.surface.color.max_element() == 1.0)
        }),
        ("mask-alpha-zero.gltf", is_clear),
        ("mask-vertex-alpha-zero.gltf", is_clear),
        ("emissive-on-second-uv-set.gltf", |model| {
            model.mesh.sections[0].coat.glow_image.is_some()
                && model.mesh.vertices.iter().any(|vertex| vertex.uv != vertex.glow_uv)
        }),
        ("clamp-to-edge.gltf", |model| {
            model.mesh.sections[0].coat.wrap == [Wrap::Clamp; 2]
                && model.mesh.vertices.iter().any(|vertex| vertex.uv.x > 1.5)
        }),
        ("unlit.gltf", |model| model.mesh.sections[0].coat.is_unlit),
        ("gpu-instancing.gltf", |model| model.mesh.triangle_count() == 36),
        ("node-visibility.gltf", has_a_cube),
        ("animation-pointer.gltf", |model| {
            let [start, end] = [0.0, 1e6].map(|ms| model.points(&model.worlds(Some((&model.clips[0], ms))))[0]);
            end - start == Vec3::Y * 2.0
        }),
        ("count-written-as-float.gltf", has_a_cube),
        ("primitive-without-position.gltf", has_a_cube),
        ("meshopt-colour-filter.glb", |model| {
            model.mesh.vertices.iter().any(|vertex| vertex.surface.color != model.mesh.vertices[0].surface.color)
        }),
    ];
    assert_eq!(fs::read_dir(folder.join("spec")).unwrap().count(), rows.len());
    for (name, holds) in rows {
        let import =
            inspect(&fs::read(folder.join("spec").join(name)).unwrap(), &|_| Err("it has no side files".to_owned()))
                .unwrap();
        assert!(holds(&import.model) && import.warnings.is_empty(), "{name}");
    }
}
