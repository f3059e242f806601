//! Tests what Delve's keys and gamepad buttons do.

use glam::IVec2;
use menagerie_delve::GAME;
use menagerie_headless::Tab;
use menagerie_shell::game::Game;
use menagerie_shell::input::{Action, Code, Control, PadButton};
use menagerie_shell::link::Link;

use crate::scene::BUNDLED;

#[test]
fn each_key_and_button_of_its_own_has_one_meaning() {
    use Code::*;
    let session = BUNDLED.session(&Link::default(), None, 0.0).unwrap();
    let mut table = String::new();
    let diagonals = [KeyQ, KeyE, KeyZ, KeyC];
    let number_pad = [Numpad1, Numpad2, Numpad3, Numpad4, Numpad5, Numpad6, Numpad7, Numpad8, Numpad9];
    for key in [&diagonals[..], &number_pad, &[KeyF, KeyT, KeyX, Period, KeyI, KeyL, KeyH]].concat() {
        table += &format!("{key}: {:?}\n", session.shortcut(Control::Key(key)));
    }
    for button in [PadButton::LEFT_BUMPER, PadButton::LEFT_TRIGGER] {
        table += &format!("{}: {:?}\n", button.name(), session.shortcut(Control::Pad(button)));
    }
    for action in Action::ALL {
        table += &format!("{}: {:?}\n", action.name(), session.action(action, Control::Pad(PadButton::A)));
    }
    insta::assert_snapshot!("keys", table);
}

#[test]
fn a_key_takes_one_step_and_the_diagonal_wins_over_the_next_target() {
    let mut tab = Tab::open(&[GAME], "?play=delve&encounter=goblin&seed=1");
    let position = |tab: &Tab| serde_json::from_value::<IVec2>(tab.game()["position"].clone()).unwrap();
    for (key, step) in [(Code::KeyS, IVec2::Y), (Code::KeyE, IVec2::new(1, -1)), (Code::Numpad4, IVec2::NEG_X)] {
        let before = position(&tab);
        tab.press(key);
        tab.wait(600.0);
        assert_eq!(position(&tab) - before, step, "{key}");
    }
    for (key, page) in [(Code::KeyI, "pack"), (Code::KeyP, "pack"), (Code::KeyL, "log"), (Code::KeyH, "help")] {
        tab.press(key);
        assert_eq!(tab.game()["page"], page);
        tab.press(Code::Escape);
    }
}
