//! An audit that remembers earlier ones reports what a fresh one does.

use monster_audit::{Audit, Memory, check};
use monster_definition::{Library, load};

/// Each is laid over the ghoul in turn. They change its timing, a pose, a colour, a shape and a volume, for better and worse.
const EDITS: [&str; 15] = [
    "",
    r#""attacks": [{ "id": "rake", "startup_ms": 505 }]"#,
    r#""attacks": [{ "id": "rake", "startup_ms": 120 }]"#,
    r#""body": { "moves": [{ "id": "rake", "startup": { "keys": null, "pose": "still" } }], "poses": [{ "id": "still" }] }"#,
    r#""body": { "states": { "pursue": { "pose": "wrung" } }, "poses": [{ "id": "wrung", "move": { "shoulder-l": [-0.3, -0.2, 0], "head": [0, 0.6, 0] } }] }"#,
    r#""body": { "poses": [{ "id": "x", "base": "stance", "reach": { "arm-l": [0, 0.8, 0] } }], "states": { "idle": { "keys": null, "pose": "x" } } }"#,
    r##""body": { "shapes": [{ "id": "mote", "shape": "ball", "size": 0.1, "joint": "head", "at": [0.9, 1.6, 0], "material": "mote" }], "materials": [{ "id": "mote", "color": "#fff000" }] }"##,
    r##""body": { "shapes": [{ "id": "mote", "shape": "ball", "size": 0.1, "joint": "head", "at": [0.9, 1.6, 0], "material": "mote", "hovering": true }], "materials": [{ "id": "mote", "color": "#00f0ff" }] }"##,
    r##""body": { "materials": [{ "id": "skin", "color": "#f00" }] }"##,
    r#""attacks": [{ "id": "rake", "contact": { "path": [[0, 1, 1], [0, 4.5, 1]] } }]"#,
    r#""body": { "poses": [{ "id": "stance", "move": { "pelvis": [0, -0.9, 0] } }] }"#,
    r#""body": { "waves": [{ "joints": ["pelvis"], "move": [0, 0.4, 0], "period_ms": 900 }] }"#,
    r#""body": { "states": { "pursue": { "gait": { "stride": 0.9, "lift": 0.001 } } } }"#,
    r#""colliders": { "hurt": [{ "part": "body", "shape": "sphere", "offset": [0, 1, 0], "radius": 2.5 }] }"#,
    "",
];

#[test]
fn after_each_of_a_run_of_edits_the_findings_are_those_of_a_full_check() {
    let memory = Memory::default();
    let mut codes = Vec::new();
    for edit in EDITS {
        let file = format!(r#"{{ "format": 1, "id": "edited", "extends": "ghoul", {edit} }}"#);
        let loaded = load("edited.json", file.as_bytes(), &Library(menagerie_assets::FILES))
            .unwrap_or_else(|error| panic!("{error}"));
        let remembering = Audit::remembering(&loaded.definition, &loaded.origin, None, None, memory.clone()).finish();
        assert_eq!(remembering, check(&loaded.definition, &loaded.origin, None), "{edit}");
        codes.extend(remembering.findings.iter().map(|finding| finding.code.as_str()));
    }
    for code in [
        "weak-telegraph",
        "floating-attachment",
        "through-body",
        "collider-coverage",
        "strike-misses-volume",
        "ground-penetration",
    ] {
        assert!(codes.contains(&code), "no edit raised {code}: {codes:?}");
    }
}
