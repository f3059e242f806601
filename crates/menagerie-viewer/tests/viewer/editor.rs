//! The editor as an author works it: typing, fixes, drafts and imports, through a whole tab of the page.

use menagerie_headless::Tab;
use menagerie_shell::ShellMessage;
use menagerie_shell::input::PanelEvent;
use menagerie_shell::panel::Element;

use crate::common::MODEL;

const NOT_KEPT: &str = "The browser's storage is full or blocked, so this draft is not kept. Download it.";
/// Typing has rested after this long, and the monster has been rebuilt.
const REST_MS: f64 = 300.0;

fn labelled(label: &str) -> impl Fn(&Element) -> bool {
    move |element| element.attribute("aria-label") == Some(label)
}

fn field_value(tab: &Tab, label: &str) -> String {
    let field = tab.page().find(&labelled(label)).unwrap_or_else(|| panic!("there is no field {label:?}"));
    field.value.clone().unwrap()
}

fn source(tab: &Tab) -> String {
    field_value(tab, "The monster's file")
}

fn type_source(tab: &mut Tab, text: &str) {
    tab.use_element(&labelled("The monster's file"), PanelEvent::Typed(text.to_owned()));
}

fn correct(tab: &mut Tab, key: &str, value: &str) {
    tab.use_element(&labelled(key), PanelEvent::Changed(value.to_owned()));
    tab.wait(REST_MS);
}

/// Drops the model on the page, and has a definition drafted around it.
fn import_model(tab: &mut Tab) {
    tab.drop_file("grub.glb", MODEL.to_vec());
    tab.click("Make it a monster");
    tab.wait(REST_MS);
}

#[test]
fn an_edit_is_kept_as_a_draft_and_is_back_after_a_reload() {
    let mut tab = Tab::open(&[], "?monster=slime&tab=source");
    let renamed = r#"{ "format": 1, "id": "slime", "extends": "slime", "name": "Puddle" }"#;
    type_source(&mut tab, renamed);
    tab.wait(REST_MS);
    assert!(tab.text("top").contains("Puddle"));

    // This text does not load and has not rested, so only the draft has it.
    let unfinished = renamed.replace(" }", ", \"tags\": [");
    type_source(&mut tab, &unfinished);
    let drafts = tab.browser.storage.texts("draft.slime");
    assert!(drafts.len() == 1 && drafts[0].ends_with(&unfinished), "{drafts:?}");
    assert!(!tab.runner.has_unsaved_work());

    tab.reload();
    tab.wait(REST_MS);
    assert_eq!(source(&tab), unfinished);
    assert!(tab.text("top").contains("Puddle"));
    assert_eq!(tab.text("verdict"), "Does not load");
}

#[test]
fn an_edit_that_the_storage_refuses_is_warned_of_in_source_and_balance_until_one_is_kept() {
    let mut tab = Tab::open(&[], "?monster=slime&tab=source");
    let original = source(&tab);
    tab.browser.storage.set_full(true);
    assert!(!tab.runner.has_unsaved_work() && !tab.text("source").contains(NOT_KEPT));

    type_source(&mut tab, &format!("// Mine.\n{original}"));
    assert!(tab.runner.has_unsaved_work());
    assert!(tab.text("source").contains(NOT_KEPT));
    tab.click("Balance");
    assert!(tab.text("balance").contains(NOT_KEPT));

    tab.browser.storage.set_full(false);
    tab.click("Source");
    type_source(&mut tab, &format!("// Mine again.\n{original}"));
    assert!(!tab.runner.has_unsaved_work() && !tab.text("source").contains(NOT_KEPT));
}

#[test]
fn a_double_click_on_a_fix_makes_one_edit() {
    let mut tab = Tab::open(&[], "?monster=slime&tab=source");
    let unfair =
        r#"{ "format": 1, "id": "slime", "extends": "slime", "stats": { "damage_max": 60, "max_health": 1 } }"#;
    type_source(&mut tab, unfair);
    tab.click("Balance");
    let first_fix = tab.button("Set ").unwrap().text();

    tab.click("Set ");
    let once = tab.browser.storage.texts("draft.slime");
    assert_ne!(tab.button("Set ").unwrap().text(), first_fix, "another fix is now under the pointer");
    tab.click_at_once("Set ");
    assert_eq!(tab.browser.storage.texts("draft.slime"), once);

    tab.click("Undo");
    tab.click("Source");
    assert_eq!(source(&tab), unfair);
}

#[test]
fn a_refused_correction_is_shown_with_its_cause_and_changes_nothing() {
    let mut tab = Tab::open(&[], "?monster=slime");
    import_model(&mut tab);
    let guessed = field_value(&tab, "yaw");
    let drafts = tab.browser.storage.texts("draft");

    correct(&mut tab, "yaw", "sideways");
    let is_row_of_yaw = |row: &Element| row.attribute("class") == Some("guess") && row.text().starts_with("yaw");
    let row = menagerie_shell::panel::Node::Element(tab.page().find(&is_row_of_yaw).unwrap());
    insta::assert_snapshot!(row);
    assert_eq!(field_value(&tab, "yaw"), guessed);
    assert_eq!(tab.browser.storage.texts("draft"), drafts);

    tab.click("Download");
    assert!(tab.text("messages").contains("Your last correction was refused"));
    correct(&mut tab, "yaw", "90");
    assert_eq!(tab.text("refusal"), "");
}

#[test]
fn a_model_that_is_gone_is_asked_for_and_dropping_it_again_restores_its_corrections_and_edits() {
    let mut tab = Tab::open(&[], "?monster=slime");
    import_model(&mut tab);
    correct(&mut tab, "yaw", "90");
    tab.click("Source");
    let edited = format!("// Mine.\n{}", source(&tab));
    type_source(&mut tab, &edited);
    tab.wait(REST_MS);

    tab.reload();
    let words = "grub.glb: a link cannot carry this file, and the page no longer has it. Choose or drop it again";
    assert!(tab.text("error").starts_with(words), "{}", tab.text("error"));
    let choose = tab.button("Choose the file…").unwrap();
    assert!(matches!(choose.message.as_ref().unwrap().get(), Some(ShellMessage::PickFiles("picker"))));

    import_model(&mut tab);
    assert_eq!(tab.text("error"), "");
    assert_eq!(field_value(&tab, "yaw"), "90");
    assert_eq!(tab.button("Guess yaw again").unwrap().attribute("hidden"), None);
    tab.click("Source");
    assert_eq!(source(&tab), edited);
}

#[test]
fn a_keystroke_is_on_the_stage_in_the_next_frame_and_a_warning_is_told_once() {
    let mut tab = Tab::open(&[], "?monster=ghoul&tab=source&track=attack.rake");
    let with_startup = |ms: u32| {
        let attacks = format!(r#"[{{ "id": "rake", "affinity": "mud", "startup_ms": {ms} }}]"#);
        format!(r#"{{ "format": 1, "id": "ghoul", "extends": "ghoul", "attacks": {attacks} }}"#)
    };
    type_source(&mut tab, &with_startup(777));
    assert!(tab.panel("timeline").to_string().contains("777"), "{}", tab.panel("timeline"));
    assert!(tab.text("messages").contains("mud"));
    type_source(&mut tab, &with_startup(778));
    assert!(!tab.text("messages").contains("mud"));
}
