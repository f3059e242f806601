//! Tests the keys and buttons that actions are bound to, and the settings that change them.

use insta::assert_snapshot;
use menagerie_headless::Tab;
use menagerie_shell::Dial;
use menagerie_shell::input::{Action, Bindings, Code, Control, Device, KeyboardLayout, PadButton};

use crate::GAMES;

fn open_settings() -> Tab {
    let mut tab = Tab::open(GAMES, "?play=duel&seed=1");
    tab.press(Code::Escape);
    tab.click("Settings");
    tab
}

fn close_settings(tab: &mut Tab) {
    tab.click("Back");
    tab.click("Resume");
}

#[test]
fn each_action_has_a_key_and_a_button_by_default() {
    let bindings = Bindings::default();
    let mut table = String::new();
    for action in Action::ALL {
        let [key, button] = [Device::Keyboard, Device::Pad].map(|device| bindings.control(action, device));
        assert_eq!([bindings.action(key), bindings.action(button)], [Some(action); 2]);
        let keyboard = KeyboardLayout::default();
        table += &format!("{}: {} / {}\n", action.name(), key.name(&keyboard), button.name(&keyboard));
    }
    assert_snapshot!(table, @r"
    Up, or jump: W / Pad up
    Down: S / Pad down
    Left: A / Pad left
    Right: D / Pad right
    Press, or choose: Space / A
    Next target: E / RB
    Party: P / Y
    Book: B / X
    Map: M / Select
    Pause, or back: Esc / B
    ");
}

#[test]
fn bindings_are_stored_as_text_and_damaged_text_is_refused() {
    let stored = "KeyW KeyS KeyA KeyD Space KeyE KeyP KeyB KeyM Escape 12 13 14 15 0 5 3 2 8 1";
    assert_eq!(Bindings::default().to_string(), stored);
    assert_eq!(Bindings::read(stored), Some(Bindings::default()));
    for damaged in ["", "KeyW KeyS", &stored.replace("12", "twelve"), &format!("{stored} 9")] {
        assert_eq!(Bindings::read(damaged), None, "{damaged}");
    }
}

#[test]
fn a_key_that_is_taken_is_swapped_and_a_spare_key_gives_way() {
    let mut bindings = Bindings::default();
    bindings.bind(Action::Map, Control::Key(Code::KeyB));
    assert_eq!(bindings.action(Control::Key(Code::KeyB)), Some(Action::Map));
    assert_eq!(bindings.action(Control::Key(Code::KeyM)), Some(Action::Book));

    assert_eq!(bindings.action(Control::Key(Code::Enter)), Some(Action::Act));
    bindings.bind(Action::Party, Control::Key(Code::Enter));
    assert_eq!(bindings.action(Control::Key(Code::Enter)), Some(Action::Party));
}

#[test]
fn a_new_binding_replaces_the_old_and_lasts_until_it_is_reset() {
    let mut tab = open_settings();
    tab.click("Press, or choose: Space / A");
    tab.press(Code::KeyJ);
    tab.click("Press, or choose: J / A");
    tab.press_pad(PadButton::RIGHT_TRIGGER);
    tab.click("Press, or choose: J / RT");
    // Escape backs out of the wait, and not out of the page.
    tab.press(Code::Escape);
    assert!(tab.button("Press, or choose: J / RT").is_some());

    tab.reload();
    tab.press(Code::Space);
    tab.press_pad(PadButton::A);
    assert_eq!(tab.game()["turns"], 0);
    tab.press(Code::KeyJ);
    tab.press_pad(PadButton::RIGHT_TRIGGER);
    assert_eq!(tab.game()["turns"], 2);

    tab.press(Code::Escape);
    tab.click("Settings");
    tab.click("Reset keys");
    close_settings(&mut tab);
    tab.press(Code::Space);
    assert_eq!(tab.game()["turns"], 3);
}

#[test]
fn an_azerty_keyboard_keeps_the_places_of_keys_and_gets_its_own_names() {
    let mut tab = Tab::open(GAMES, "?play=duel&seed=1");
    // The player presses the key that is marked W, which is where QWERTY has Z.
    tab.press_typing(Code::KeyZ, "w");
    assert!(tab.text("stage").contains("The keys now go by your keyboard's own names. Walk with Z Q S D."));

    tab.reload();
    tab.press_typing(Code::KeyM, ",");
    assert_eq!(tab.game()["page"], "map");
    tab.click("Back");
    tab.click("Pause");
    tab.click("Settings");
    for label in ["Up, or jump: Z / Pad up", "Left: Q / Pad left", "Map: , / Select"] {
        assert!(tab.button(label).is_some(), "{label}");
    }
}

#[test]
fn a_double_click_sets_a_dial_twice_and_does_anything_else_once() {
    let mut tab = open_settings();
    tab.click("Volume down");
    tab.click_at_once("Volume down");
    assert_eq!(tab.runner.host.preferences.get(Dial::Volume), 60);

    tab.click("Book: B / X");
    tab.click_at_once("Book: Press a key or button…");
    tab.press(Code::KeyK);
    assert!(tab.button("Book: K / X").is_some());

    // The second click lands on the pause menu, which the first has uncovered.
    tab.click("Back");
    tab.click_at_once("Quit to the title");
    assert_eq!(tab.game()["page"], "pause");

    tab.click("Resume");
    tab.click("Strike");
    tab.click_at_once("Strike");
    assert_eq!(tab.game()["turns"], 1);
}
