//! Tests that no verb loses a file of the user's.

mod common;

use common::{Finished, Folder, monster};
use serde_json::json;

const SHEET: &str = "--only state.idle.mid --tile 128";
/// Each verb that writes, with the file that it writes last.
const WRITERS: [&str; 5] = [
    "check grub.json --markdown out.md",
    "sheet grub.json --only state.idle.mid --tile 128 -o out.png",
    "export grub.json --lod far -o out.glb",
    "import grub.glb -o out.json",
    "new mine --from slime -o new.json",
];

fn output_of(line: &str) -> &str {
    line.rsplit(' ').next().unwrap()
}

/// The verb must refuse, and leave the file as it was.
fn assert_refused(folder: &Folder, line: &str, file: &str, words: &str) {
    let before = folder.bytes(file);
    let Finished { status, errors, .. } = folder.run(line);
    assert!(folder.bytes(file) == before, "{line} replaced {file}");
    assert!(status == 2 && errors.contains(words), "{line}: {status} {errors}");
}

#[test]
fn no_verb_replaces_someones_work_without_force() {
    let folder = Folder::of_released_files();
    for line in WRITERS {
        folder.write(output_of(line), "an artist's work");
        assert_refused(&folder, line, output_of(line), "--force");
        assert_eq!(folder.run(&format!("{line} --force")).errors, "", "{line}");
        assert!(folder.bytes(output_of(line)).len() > 100, "{line}");
    }
}

#[test]
fn a_shells_star_after_markdown_does_not_cost_the_first_file() {
    let folder = Folder::of_released_files();
    assert_refused(&folder, "check --markdown grub.glb grub.json", "grub.glb", "--force");
    assert_refused(&folder, "check --markdown bog.json grub.json --force", "bog.json", "names the report");
    assert_eq!(folder.run("check --markdown slime rat").status, 2);
    assert!(!folder.path("slime").exists());
}

#[test]
fn a_verb_replaces_its_own_output_for_the_same_monster_and_for_no_other() {
    let folder = Folder::of_released_files();
    // Its ID is the start of the grub's.
    folder.write("gru.json", &monster("gru", "grub", ""));
    for line in &WRITERS[..3] {
        assert_eq!(folder.run(line).status, folder.run(line).status, "{line}");
        assert_refused(&folder, &line.replace("grub.json", "gru.json"), output_of(line), "--force");
    }
    folder.text(&format!("sheet gru.json {SHEET} -o gru.png"));
    assert_refused(&folder, &format!("sheet grub.json {SHEET} -o gru.png"), "gru.png", "a sheet of grub");
}

#[test]
fn an_imported_monsters_model_is_not_lost_to_another_export() {
    assert_refused(&Folder::of_released_files(), "export rat --lod far -o grub.glb", "grub.glb", "an export of rat");
}

#[test]
fn what_a_verb_reads_is_never_its_output_even_with_force() {
    let folder = Folder::of_released_files();
    folder.write("child.md", &monster("child", "slime", ""));
    for (line, file) in [
        ("export imported.json -o ./grub.glb --force", "grub.glb"),
        ("check child.md --markdown child.md --force", "child.md"),
        ("check imported.json --markdown grub.glb --force", "grub.glb"),
        ("new mine --from bog.json -o bog.json --force", "bog.json"),
    ] {
        assert_refused(&folder, line, file, "that this is made from");
    }
}

#[test]
fn no_file_that_a_model_names_is_an_output_whether_or_not_it_is_read() {
    let folder = Folder::new();
    let triangle = [0.0f32, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0, 1.0, 1.0].map(f32::to_le_bytes);
    let model = json!({
        "asset": { "version": "2.0" },
        "buffers": [{ "uri": "mesh.bin", "byteLength": 36 }],
        "bufferViews": [{ "buffer": 0, "byteLength": 36 }],
        "accessors": [{ "bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3" }],
        "meshes": [{ "primitives": [{ "attributes": { "POSITION": 0 } }] }],
        "nodes": [{ "mesh": 0 }],
        "images": [{ "uri": "maps/normal%2Dmap.png" }, { "uri": "50%25.png" }, { "uri": "lost.png" }],
    });
    folder.write("box/box.gltf", &model.to_string());
    folder.write_bytes("box/mesh.bin", triangle.as_flattened());
    folder.write("box/maps/normal-map.png", "an artist's work");
    folder.write("box/50%25.png", "an artist's work");
    folder.run("import box/box.gltf -o box.json");
    for file in ["box/mesh.bin", "box/maps/normal-map.png", "box/50%25.png"] {
        for verb in ["new k --from box.json -o", "check box.json --markdown", "import box/box.gltf -o"] {
            assert_refused(&folder, &format!("{verb} {file} --force"), file, "that this is made from");
        }
    }
    let texture = "box/maps/normal-map.png";
    assert_refused(&folder, &format!("sheet box.json {SHEET} -o {texture} --force"), texture, "that this is made from");
    assert_eq!(folder.run(&format!("sheet box.json {SHEET} -o box/lost.png")).status, 2);
    assert_eq!(folder.run(&format!("sheet box.json {SHEET} -o box/sheet.png")).status, 0);
}

#[test]
fn a_folders_report_follows_its_monsters_until_someone_edits_it() {
    let folder = Folder::new();
    let line = "check pack --markdown report.md";
    folder.write("pack/a.json", &monster("first", "slime", ""));
    folder.text(line);
    folder.write("pack/a.json", "{ cut short");
    folder.run(line);
    assert!(folder.read("report.md").contains("0 of 1 pass"));
    folder.write("pack/a.json", &monster("renamed", "slime", ""));
    folder.write("report.md", &folder.read("report.md").replace('\n', "\r\n"));
    folder.text(line);
    folder.write("report.md", &folder.read("report.md").replace("### ", "Ask me about this one.\n\n### "));
    assert_refused(&folder, line, "report.md", "--force");
}

#[test]
fn a_sheet_that_an_editor_saved_is_the_users() {
    let folder = Folder::of_released_files();
    let mut reader = png::Decoder::new(std::io::Cursor::new(folder.bytes("grub.png"))).read_info().unwrap();
    let mut pixels = vec![0; reader.output_buffer_size().unwrap()];
    let frame = reader.next_frame(&mut pixels).unwrap();
    let mut saved = Vec::new();
    let mut encoder = png::Encoder::new(&mut saved, frame.width, frame.height);
    encoder.set_color(png::ColorType::Rgb);
    encoder.add_text_chunk("Software".into(), "Paint".into()).unwrap();
    encoder.write_header().unwrap().write_image_data(&pixels).unwrap();
    folder.write_bytes("notes.png", &saved);
    assert_refused(&folder, &format!("sheet grub.json {SHEET} -o notes.png"), "notes.png", "--force");
}

#[test]
fn new_keeps_a_schema_that_is_there_and_never_takes_its_name() {
    let folder = Folder::new();
    assert_eq!(folder.run("new a --from slime -o monster.schema.json").status, 2);
    folder.write("monster.schema.json", "mine");
    folder.text("new a --from slime -o a.json --force");
    assert_eq!(folder.read("monster.schema.json"), "mine");
}

#[cfg(unix)]
mod on_unix {
    use std::fs::{self, Permissions};
    use std::os::unix::fs::PermissionsExt;

    use super::*;

    #[test]
    fn a_full_disk_leaves_the_old_file_whole_and_nothing_in_the_way() {
        let folder = Folder::of_released_files();
        let on_a_full_disk = |line: &str| folder.shell(&format!("trap '' XFSZ; ulimit -f 1; \"$m\" {line}")).status;
        let count_files = || fs::read_dir(folder.path("")).unwrap().count();
        for line in WRITERS {
            let files_before = count_files();
            assert_eq!((on_a_full_disk(line), count_files()), (2, files_before), "{line}");
            folder.run(line);
            let good = folder.bytes(output_of(line));
            assert_eq!(on_a_full_disk(&format!("{line} --force")), 2, "{line}");
            assert!(good.len() > 1024 && folder.bytes(output_of(line)) == good, "{line}");
        }
    }

    #[test]
    fn a_link_and_a_files_permissions_outlast_a_write() {
        let folder = Folder::new();
        let mode = |name: &str| fs::metadata(folder.path(name)).unwrap().permissions().mode() & 0o777;
        folder.write("kept/report.md", "");
        let usual = mode("kept/report.md");
        fs::set_permissions(folder.path("kept/report.md"), Permissions::from_mode(0o640)).unwrap();
        folder.link("link.md", "kept/report.md");
        folder.text("check slime --markdown link.md");
        folder.text("check slime --markdown fresh.md");
        assert!(folder.path("link.md").is_symlink() && folder.read("kept/report.md").contains("slime"));
        assert_eq!([mode("kept/report.md"), mode("fresh.md")], [0o640, usual]);

        fs::set_permissions(folder.path("fresh.md"), Permissions::from_mode(0o444)).unwrap();
        assert_refused(&folder, "check slime --markdown fresh.md", "fresh.md", "read-only");
        folder.link("dangling.md", "kept/absent.md");
        assert_eq!(folder.run("check slime --markdown dangling.md").status, 2);
        assert!(!folder.path("kept/absent.md").exists());
    }

    #[test]
    fn standard_output_is_written_to_and_never_replaced() {
        let folder = Folder::new();
        let report = folder.text("check slime --markdown -");
        folder.write("log", "earlier\n");
        let Finished { errors, .. } = folder.shell(r#""$m" check slime --markdown /dev/stdout >> log"#);
        assert_eq!(folder.read("log"), format!("earlier\n{report}"));
        assert_eq!(errors, "slime: conforms\n");
    }
}
