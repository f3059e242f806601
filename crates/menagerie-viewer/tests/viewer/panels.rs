//! Snapshots of the viewer's panels, as outlines.

use menagerie_headless::Tab;
use menagerie_shell::panel::Node;

use crate::common::MODEL;

/// A small monster with a fault for the checks to find, and one for the linter.
const MONSTER: &str = r#"{
  "format": 1,
  "id": "puddle",
  "name": "Puddle",
  "extends": "slime",
  "stats": { "damage_max": 60 },
  "budgets": { "draw_calls": 1 }
}"#;

/// Gives an outline with no tooltips, and with each long line cut short.
fn outline(panel: &Node) -> String {
    const LONGEST_LINE: usize = 160;
    let mut outline = String::new();
    for line in panel.to_string().lines() {
        let line = match (line.split_once(" data-tip="), line.rsplit_once(" \"")) {
            (Some((element, _)), Some((_, word))) => format!("{element} \"{word}"),
            _ => line.to_owned(),
        };
        outline.extend(line.chars().take(LONGEST_LINE));
        outline.push('\n');
    }
    outline
}

fn open_tab(tab: &mut Tab, label: &str) -> String {
    tab.click(label);
    // The first frame asks the worker, and the second shows its answer.
    tab.wait(16.0);
    outline(&Node::Element(tab.page().find(&|element| element.attribute("role") == Some("tabpanel")).unwrap()))
}

#[test]
fn a_monsters_panels() {
    let mut tab = Tab::open(&[], "?monster=slime&t=100");
    tab.drop_file("puddle.json", MONSTER.into());
    tab.click("Next edge");
    insta::assert_snapshot!("toolbar", outline(&tab.panel("top")));
    insta::assert_snapshot!("controls", outline(&tab.panel("controls")));
    insta::assert_snapshot!("timeline", outline(&tab.panel("timeline")));
    for label in ["Frames", "Rig", "Checks", "Balance", "Source"] {
        insta::assert_snapshot!(label.to_lowercase(), open_tab(&mut tab, label));
    }
}

#[test]
fn a_models_import_tab_before_and_after_its_draft() {
    let mut tab = Tab::open(&[], "?monster=slime&t=0");
    tab.drop_file("grub.glb", MODEL.to_vec());
    insta::assert_snapshot!("import_of_a_bare_model", open_tab(&mut tab, "Import"));
    tab.click("Make it a monster");
    // The drop-downs list every clip or joint again and again, so their options are left out.
    let drafted = open_tab(&mut tab, "Import");
    let lines: Vec<&str> = drafted.lines().filter(|line| !line.trim_start().starts_with("option")).collect();
    insta::assert_snapshot!("import_of_a_draft", lines.join("\n"));
}

#[test]
fn the_frames_tab_gives_the_timing_windows_that_are_played() {
    let text = r#"{ "format": 1, "id": "lenient", "extends": "slime",
        "attacks": [{ "id": "lash", "qte": { "parry_window_ms": 60, "dodge_window_ms": 900 } }] }"#;
    let mut tab = Tab::open(&[], "?monster=slime&t=0");
    tab.drop_file("lenient.json", text.into());
    let frames = open_tab(&mut tab, "Frames");
    assert!(frames.contains("±60, ±200 ms"), "{frames}");
}

#[test]
fn a_check_that_a_worker_failed_on_can_be_tried_again() {
    let mut tab = Tab::open(&[], "?monster=slime&t=0");
    tab.browser.are_tools_unreachable.set(true);
    assert!(!open_tab(&mut tab, "Checks").contains("Checking"));
    tab.browser.are_tools_unreachable.set(false);
    tab.click("Not checked. Try again");
    tab.wait(16.0);
    assert_eq!(tab.text("verdict"), "✓ conforms");
}

#[test]
fn a_confirmation_outlasts_a_load_that_follows_it_and_then_goes() {
    let mut tab = Tab::open(&[], "?monster=slime&t=0");
    tab.click("Copy link");
    tab.navigate("?monster=slime&t=100").unwrap();
    assert!(tab.text("messages").contains("Link copied."));
    tab.wait(3000.0);
    assert_eq!(tab.text("messages"), "");
}
