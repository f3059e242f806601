//! Tests the verbs that read and write glTF: `inspect`, `import` and `export`.

mod common;

use std::path::PathBuf;
use std::{env, fs};

use common::{Finished, Folder};
use serde_json::{Value, json};

fn lands_a_hit(folder: &Folder, file: &str) -> bool {
    let bout = folder.json(&format!("bout {file}"));
    bout["log"]
        .as_array()
        .unwrap()
        .iter()
        .any(|event| event["side"] == "monster" && event["outcome"]["hit"].is_object())
}

#[test]
fn an_export_is_inspected_and_imported_to_a_monster_that_fights() {
    let folder = Folder::new();
    fs::create_dir(folder.path("out")).unwrap();
    let written = folder.json("export ghoul -o a.glb --lod mid");
    let [rest, posed] = ["", " --clip attack.rake --t 400"].map(|more| folder.json(&format!("inspect a.glb{more}")));
    assert_eq!((&rest["triangles"], &rest["warnings"]), (&written["triangles"], &json!([])));
    assert!(
        rest["bounds"]["max"][1].as_f64() > Some(1.0)
            && rest["bounds"] != posed["bounds"]
            && rest["nodes"] != posed["nodes"]
    );
    assert_eq!(rest["clips"][0]["name"], "state.idle");

    let said = folder.text("import a.glb -o out/mine.json --license CC0-1.0 --set id=mine");
    assert!(said.contains("joint.head") && said.contains("Wrote out/mine.json: conforms"), "{said}");
    let asset = &folder.json("show out/mine.json")["asset"];
    assert_eq!([&asset["source"], &asset["license"]], ["../a.glb", "CC0-1.0"]);
    assert!(lands_a_hit(&folder, "out/mine.json"));
    assert!(folder.text("balance out/mine.json").contains("): fair"));
}

#[test]
fn mistakes_are_named_and_no_file_is_lost() {
    let folder = Folder::new();
    folder.text("export slime -o a.glb --lod far");
    folder.text("import a.glb -o a.json");
    let kept = || ["a.glb", "a.json"].map(|name| folder.bytes(name));
    let before = kept();
    folder.write_bytes("cut.glb", &before[0][..5000]);
    for (line, words) in [
        ("import a.glb -o a.json", "pass --force"),
        ("import a.glb -o a.glb --force", "not a model"),
        ("import a.glb -o a.json --force --set yow=1", "nearest: yaw"),
        ("import a.glb -o a.json --force --set yaw=left", "is not a number"),
        ("import cut.glb -o a.json --force", "cut short"),
        ("export a.json -o a.glb", "that this is made from"),
        ("export slime -o a.json", "must end in .glb"),
        ("inspect a.glb --clip 99", "unknown clip"),
        ("inspect none.glb", "none.glb"),
    ] {
        let Finished { status, errors, .. } = folder.run(line);
        assert!(status != 0 && errors.contains(words), "{line}: {errors}");
    }
    assert!(kept() == before);
}

#[cfg(unix)]
#[test]
fn a_link_does_not_lead_a_side_file_out_of_the_models_folder() {
    let folder = Folder::new();
    let elsewhere = Folder::new();
    folder.write("a.gltf", r#"{ "asset": { "version": "2.0" }, "buffers": [{ "uri": "data.bin", "byteLength": 1 }] }"#);
    elsewhere.write("private", "x");
    std::os::unix::fs::symlink(elsewhere.path("private"), folder.path("data.bin")).unwrap();
    let Finished { status, errors, .. } = folder.run("inspect a.gltf");
    assert!(status != 0 && errors.contains("own folder"), "{errors}");
}

#[test]
#[expect(clippy::disallowed_methods, clippy::disallowed_macros, reason = "these are the test's own files and words")]
fn artists_creatures_are_imported_with_no_edit_and_land_a_hit() {
    let Some(models) = env::var_os("MENAGERIE_MODELS").map(PathBuf::from) else {
        return eprintln!("skipped: MENAGERIE_MODELS is not set");
    };
    for (path, expected) in [
        (
            "quaternius-monsters/Big/Demon.gltf",
            json!({ "joint.ankle-l": "Foot.L", "attack.1": "Punch", "state.pursue": "Run" }),
        ),
        (
            "quaternius-monsters/Flying/Dragon_Evolved.gltf",
            json!({ "state.idle": "Flying_Idle", "attack.1.striker": "head" }),
        ),
        ("quaternius-monsters/Blob/GreenBlob.gltf", json!({ "attack.1": "Bite_Front", "state.stagger": "HitRecieve" })),
        (
            "quaternius-meshopt/wolf.glb",
            json!({ "state.idle": "Idle", "state.pursue": "Gallop", "joint.tail": "Tail1" }),
        ),
        (
            "kaykit/Knight.glb",
            json!({ "state.idle": "Idle", "mesh.2H_Sword": "hidden", "socket.attack-chop": "1H_Sword" }),
        ),
        (
            "khronos-samples/Fox/glTF-Binary/Fox.glb",
            json!({ "scale": "0.01", "attack.1": "generated", "license": "CC-BY 4.0" }),
        ),
        ("derived/root-motion.gltf", json!({ "yaw": "0" })),
    ] {
        let folder = Folder::new();
        let name = path.rsplit('/').next().unwrap();
        fs::copy(models.join(path), folder.path(name)).unwrap();
        let made = folder.json(&format!("import {name} -o a.json"));
        let guess = |key: &String| {
            &made["guesses"].as_array().unwrap().iter().find(|guess| guess["key"] == *key).unwrap()["value"]
        };
        for (key, value) in expected.as_object().unwrap() {
            assert_eq!(guess(key), value, "{name}: {key}");
        }
        let checked: &Value = &folder.json("check a.json")[0];
        let is_earned =
            |finding: &Value| ["foot-slide", "ground-penetration"].contains(&finding["code"].as_str().unwrap());
        assert!(checked["findings"].as_array().unwrap().iter().all(is_earned), "{name}");
        assert!(lands_a_hit(&folder, "a.json"), "{name}");
        assert_eq!(made["notes"].to_string().contains("plays in place"), name.starts_with("root"), "{name}");
    }
}
