//! The rules of docs/architecture.md that a test can hold.

use std::path::Path;
use std::process::Command;
use std::{env, fs};

use serde_json::Value;

/// Each crate, and the workspace crates that it may use outside its tests.
const MAY_USE: [(&str, &str); 15] = [
    ("monster-exchange", "definition runtime rig gltf audit"),
    ("example-gatehouse", "definition runtime rig render view audit"),
    ("monster-audit", "definition runtime rig"),
    ("menagerie-game", "definition runtime"),
    ("menagerie-balance", "definition runtime game"),
    ("monster-definition", ""),
    ("monster-runtime", "definition"),
    ("monster-rig", "definition"),
    ("monster-gltf", "definition rig"),
    ("monster-render", ""),
    ("monster-view", "definition runtime rig render"),
    ("menagerie-assets", ""),
    ("menagerie-scene", "assets definition runtime rig gltf render view game"),
    ("menagerie-web", "assets definition runtime rig gltf render view audit exchange game balance scene"),
    ("menagerie-cli", "assets definition runtime rig gltf audit exchange game balance"),
];

fn packages() -> Vec<Value> {
    let output = Command::new(env!("CARGO")).args(["metadata", "--no-deps", "--format-version=1"]).output().unwrap();
    serde_json::from_slice::<Value>(&output.stdout).unwrap()["packages"].as_array().unwrap().clone()
}

fn breaches(packages: &[Value]) -> Vec<String> {
    let mut found = Vec::new();
    for package in packages {
        let name = package["name"].as_str().unwrap();
        let (_, allowed) = MAY_USE.iter().find(|(known, _)| *known == name).expect("every crate has a rule");
        for dependency in package["dependencies"].as_array().unwrap().iter().filter(|it| it["kind"] != "dev") {
            let used = dependency["name"].as_str().unwrap();
            let short = used.strip_prefix("monster-").or(used.strip_prefix("menagerie-"));
            let touches_dom = ["web-sys", "js-sys", "wasm-bindgen"].contains(&used) && name != "menagerie-web";
            if touches_dom || short.is_some_and(|short| !allowed.split(' ').any(|it| it == short)) {
                found.push(format!("{name} uses {used}"));
            }
        }
    }
    found
}

#[test]
fn crates_use_only_what_they_may() {
    let mut packages = packages();
    assert_eq!(breaches(&packages), Vec::<String>::new());
    let runtime = packages.iter_mut().find(|it| it["name"] == "monster-runtime").unwrap();
    runtime["dependencies"][0]["name"] = "monster-rig".into();
    assert_eq!(breaches(&packages), ["monster-runtime uses monster-rig"]);
}

/// By its ID in quotes. `skeleton` is also the name of an overlay, in the line that spells it and in its tooltip.
fn names_a_monster(source: &str) -> bool {
    let is_overlay = |line: &&str| line.contains("Self::Skeleton") || line.contains("Joints and bones");
    let mut code = source.lines().filter(|line| !line.trim_start().starts_with("//") && !is_overlay(line));
    let ids = || menagerie_assets::monsters().chain(menagerie_assets::heroes());
    code.any(|line| {
        ids().any(|id| {
            [format!("\"{id}\""), format!("monster={id}"), format!("/{id}.")].iter().any(|it| line.contains(it))
        })
    })
}

fn check_folder(folder: &Path) {
    for path in fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
        if path.is_dir() {
            check_folder(&path);
        } else {
            assert!(!names_a_monster(&fs::read_to_string(&path).unwrap()), "{} names a monster", path.display());
        }
    }
}

#[test]
fn no_code_names_a_monster() {
    assert!(names_a_monster("if id == \"ghoul\" {}"));
    for package in packages() {
        check_folder(&Path::new(package["manifest_path"].as_str().unwrap()).with_file_name("src"));
    }
}
