//! Tests what Descent's keys and gamepad buttons do.

use menagerie_descent::GAME;
use menagerie_headless::Tab;
use menagerie_shell::input::{Code, PadButton};

use crate::panels::{hold, wait_until};

/// Gives the place among the tags of the foe that is aimed at.
fn target(tab: &Tab) -> Option<usize> {
    let mut pressed = Vec::new();
    tab.panel("tags").each_element(&mut |element| {
        pressed.extend(element.attribute("aria-pressed").map(|state| state == "true"));
    });
    pressed.into_iter().position(|is_pressed| is_pressed)
}

#[test]
fn in_a_battle_the_keys_aim_choose_and_time_a_strike() {
    let mut tab = Tab::open(&[GAME], "?play=descent&encounter=den&party=3&level=12&seed=1");
    wait_until(&mut tab, |game| game["is_choosing"] == true);
    assert_eq!(target(&tab), Some(0));
    tab.press(Code::KeyE);
    assert_eq!(target(&tab), Some(1));
    tab.press_pad(PadButton::RIGHT_BUMPER);
    assert_ne!(target(&tab), Some(1));

    tab.press(Code::Digit1);
    wait_until(&mut tab, |game| !game["sweep_ms"].is_null());
    let game = tab.game();
    tab.wait(game["sweep_ms"].as_f64().unwrap() - game["t_ms"].as_f64().unwrap());
    tab.press_at_once(Code::Space);
    assert!(tab.page().to_string().contains("dead on"), "{}", tab.page());
}

#[test]
fn each_direction_key_walks_its_own_way_and_each_page_has_a_key_and_a_button() {
    let mut tab = Tab::open(&[GAME], "?play=descent&party=1&seed=1");
    let position = |tab: &Tab| serde_json::from_value::<glam::Vec2>(tab.game()["position"].clone()).unwrap();
    let mut table = String::new();
    for key in [Code::KeyW, Code::KeyA, Code::KeyS, Code::KeyD, Code::ArrowUp, Code::ArrowDown] {
        let before = position(&tab);
        hold(&mut tab, key, 150.0);
        table += &format!("{key}: walks {}\n", (position(&tab) - before).normalize().round().as_ivec2());
    }
    for (key, button) in [
        (Code::KeyP, PadButton::Y),
        (Code::KeyB, PadButton::X),
        (Code::KeyM, PadButton::SELECT),
        (Code::Escape, PadButton::START),
    ] {
        tab.press(key);
        let page = tab.game()["page"].clone();
        tab.press(Code::Escape);
        tab.press_pad(button);
        assert_eq!(tab.game()["page"], page);
        tab.press_pad(PadButton::B);
        table += &format!("{key} or {}: opens {page}\n", button.name());
    }
    insta::assert_snapshot!("keys", table);
}
