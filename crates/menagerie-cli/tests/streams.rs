//! Tests that files come from standard input and pipes, and go to standard output with nothing mixed in.
#![cfg(unix)]

mod common;

use common::{Finished, Folder, monster};

#[test]
fn standard_output_carries_the_file_and_nothing_else() {
    let folder = Folder::of_released_files();
    for (verb, file) in [
        ("import grub.glb -o", "out.json"),
        ("new mine --from slime -o", "new.json"),
        ("export grub.json --lod far -o", "out.glb"),
        ("sheet grub.json --only state.idle.mid --tile 128 -o", "out.png"),
    ] {
        folder.text(&format!("{verb} {file}"));
        for ending in ["- > got", "/dev/stdout > got", "/dev/stdout | cat > got", "- --json | cat > got"] {
            let Finished { status, errors, .. } = folder.shell(&format!(r#""$m" {verb} {ending}"#));
            assert!(status == 0 && folder.bytes("got") == folder.bytes(file), "{verb} {ending}: {errors}");
        }
    }
    assert!(!folder.path("-").exists());
    assert!(folder.run("import grub.glb -o -").errors.contains("joint.head"));
}

#[test]
fn a_pipe_is_written_whatever_its_name() {
    let folder = Folder::new();
    let Finished { status, errors, .. } =
        folder.shell(r#""$m" export slime --lod far -o /dev/fd/3 3>&1 > said | cat > got"#);
    assert!(status == 0 && folder.bytes("got").starts_with(b"glTF"), "{errors}");
    assert!(folder.read("said").starts_with("Wrote "));
}

#[test]
fn a_dash_or_a_pipe_is_read_as_what_it_holds() {
    let folder = Folder::of_released_files();
    folder.write("mine.json", &monster("mine", "bog", ""));
    for (script, words) in [
        (r#""$m" check - < mine.json"#, "mine (-): conforms"),
        (r#"cat mine.json | "$m" diff - -"#, "Nothing differs"),
        (r#"cat grub.glb | "$m" inspect -"#, "936 triangles"),
        (r#""$m" zone ossuary | "$m" balance -"#, "ossuary (-): sound"),
        (r#""$m" zone ossuary | "$m" balance /dev/stdin"#, "ossuary (/dev/stdin): sound"),
        (r#""$m" zone ossuary | "$m" balance rat /dev/fd/3 3<&0"#, "ossuary (zone)"),
        (r#""$m" zone ossuary | "$m" simulate dark-mage --encounter - --fights 1"#, "win rate"),
    ] {
        let Finished { status, output, errors } = folder.shell(script);
        assert!(status == 0 && output.contains(words), "{script}: {output}{errors}");
    }
}

#[test]
fn a_model_is_not_imported_from_a_pipe_and_a_file_cannot_name_standard_input() {
    let folder = Folder::of_released_files();
    let Finished { status, errors, .. } = folder.shell(r#"cat grub.glb | "$m" import - -o piped.json"#);
    assert!(status == 2 && errors.contains("save the model"), "{errors}");
    folder.write("dash.json", &monster("dash", "slime", r#""asset": { "kind": "glb", "source": "-" }"#));
    let Finished { status, output, .. } = folder.shell(r#""$m" check dash.json < grub.glb"#);
    assert!(status == 2 && output.contains("no such file"), "{output}");
}
