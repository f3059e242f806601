//! Edits to a definition's text: undo, retiming, and what a rebuild can reuse.

use std::sync::Arc;

use menagerie_viewer::editor::{Edits, duration_of_span};
use menagerie_viewer::scene::Viewer;
use monster_definition::Lod;

use crate::common::{build, bundled, ghoul, link, open_among};

#[test]
fn undo_and_redo_walk_the_versions_and_a_new_edit_ends_the_redo() {
    let mut edits = Edits::new("a".into());
    assert_eq!(["b", "b", "c"].map(|text| edits.record(text.into())), [true, false, true]);
    assert_eq!([edits.undo(), edits.undo(), edits.undo(), edits.redo()], [true, true, false, true]);
    assert_eq!(edits.text(), "b");
    edits.record("d".into());
    assert!(edits.can_undo() && !edits.can_redo());
}

#[test]
fn stretching_any_span_of_a_moveset_lengthens_that_span_alone() {
    let viewer = ghoul("moveset=hunt");
    let reading = &viewer.subject().reading;
    let monster = &reading.definition;
    let lengths = |viewer: &Viewer| {
        viewer.playback.program.timeline().unwrap().spans().iter().map(|span| span.length_ms).collect::<Vec<_>>()
    };
    for index in 0..lengths(&viewer).len() {
        let duration = duration_of_span(&viewer.playback.program, index).unwrap();
        let text =
            duration.set(reading.written.as_ref().unwrap().text(), monster, duration.of(monster).unwrap() + 7).unwrap();
        let edited = build(reading.edited(&text).unwrap(), Some(viewer.subject()));
        let mut expected = lengths(&viewer);
        expected[index] += 7;
        assert_eq!(lengths(&Viewer::new(edited, &link("moveset=hunt")).unwrap()), expected);
    }
}

#[test]
fn meshes_are_reused_only_while_nothing_that_shapes_them_changes() {
    let warden = bundled("warden");
    for (keys, is_reused) in [
        (r#""body": { "poses": [{ "id": "stance", "turn": { "head": [9, 0, 0] } }] }"#, true),
        (r##""body": { "materials": [{ "id": "steel", "color": "#f00" }] }"##, false),
        (r#""locomotion": { "height": 3 }"#, false),
    ] {
        let edited =
            warden.reading.edited(&format!(r#"{{ "format": 1, "id": "mine", "extends": "warden", {keys} }}"#)).unwrap();
        let quick = build(edited.clone(), Some(&warden));
        let fresh = build(edited, None);
        assert_eq!(Arc::ptr_eq(quick.rig().mesh(Lod::Near), warden.rig().mesh(Lod::Near)), is_reused, "{keys}");
        assert!(quick.rig().mesh(Lod::Near) == fresh.rig().mesh(Lod::Near), "{keys}");
    }
}

#[test]
fn an_edit_can_still_use_the_files_that_came_with_it() {
    let child = r#"{ "format": 1, "id": "child", "extends": "base.json" }"#;
    let both = [("child.json", child), ("base.json", r#"{ "format": 1, "id": "base", "extends": "slime" }"#)];
    let edited = open_among(&both).unwrap().edited(&child.replace("child", "other")).unwrap();
    assert_eq!((edited.definition.id.as_str(), edited.definition.attacks.len()), ("other", 4));
    assert!(edited.edited(&child.replace("base", "absent")).unwrap_err().to_string().contains("not at hand"));
}
