//! Tests what Gambit's keys and gamepad buttons do.

use menagerie_gambit::GAME;
use menagerie_headless::Tab;
use menagerie_shell::input::{Code, PadButton};

#[test]
fn keys_and_buttons_hold_reroll_score_and_open_the_hands() {
    let mut tab = Tab::open(&[GAME], "?play=gambit&encounter=croupier&seed=1");
    let mut table = String::new();
    let mut note = |control: &str, tab: &Tab| {
        let game = tab.game();
        table += &format!("{control}: dice {}, buttons {:?}, page {}\n", game["dice"], tab.text("moves"), game["page"]);
    };
    note("At first", &tab);
    for key in [
        Code::Digit1,
        Code::Digit2,
        Code::KeyR,
        Code::KeyH,
        Code::Escape,
        Code::KeyP,
        Code::Escape,
        Code::KeyM,
        Code::Escape,
        Code::KeyF,
    ] {
        tab.press(key);
        note(&key.to_string(), &tab);
    }
    tab.wait(5000.0);
    note("In the next turn", &tab);
    for button in [PadButton::LEFT_BUMPER, PadButton::RIGHT_TRIGGER] {
        tab.press_pad(button);
        note(&button.name(), &tab);
    }
    insta::assert_snapshot!("keys", table);
}

#[test]
fn the_target_key_reads_out_the_intent() {
    let mut tab = Tab::open(&[GAME], "?play=gambit&encounter=slime&seed=1");
    tab.press(Code::KeyE);
    assert!(tab.text("table").starts_with("Slime: Attacks for 6."), "{}", tab.text("table"));
}
