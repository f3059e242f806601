//! Tests the verbs that read and write glTF: `inspect`, `import` and `export`.

mod common;

use std::fs;

use common::{Finished, Folder, lands_a_hit};
use serde_json::json;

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
fn an_fbx_file_takes_clips_from_another_and_none_of_them_is_written_over() {
    let folder = Folder::new();
    fs::create_dir(folder.path("moves")).unwrap();
    let flag = include_str!("../../../tests/fixtures/flag.fbx");
    folder.write("flag.fbx", flag);
    folder.write("moves/Idle.fbx", &flag.replace("AnimStack::Wave", "AnimStack::mixamo.com"));
    let made = folder.any_json("import flag.fbx -o a.json --clips moves/Idle.fbx flag.fbx");
    assert!(made["warnings"][0].as_str().unwrap().contains("cloth.png"), "{made}");
    let shown = folder.json("show a.json");
    assert_eq!(
        (&shown["asset"]["clips"], &shown["body"]["states"]["idle"]["clip"]),
        (&json!(["moves/Idle.fbx"]), &json!("Idle"))
    );
    assert!(
        folder.run("sheet a.json -o moves/Idle.fbx --force").status != 0
            && folder.read("moves/Idle.fbx").starts_with("; FBX")
    );

    folder.write("moves/Idle.fbx", "<html>");
    let Finished { status, errors, .. } = folder.run("export a.json -o a.glb");
    assert!(status != 0 && errors.contains("moves/Idle.fbx: not a readable FBX file"), "{errors}");
}
