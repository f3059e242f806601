//! Snapshots of Descent's panels, each reached as a player would reach it.

use insta::assert_snapshot;
use menagerie_descent::GAME;
use menagerie_headless::Tab;
use menagerie_shell::Platform;
use menagerie_shell::input::{Code, Event, Keystroke};

/// Holds a key down for this many milliseconds, and then lets the party come to rest.
pub fn hold(tab: &mut Tab, code: Code, length_ms: f64) {
    tab.wait(720.0);
    let key = Keystroke { code, at_ms: tab.browser.now_ms(), ..Keystroke::default() };
    tab.send(Event::KeyDown(key.clone()));
    tab.wait(length_ms);
    tab.send(Event::KeyUp(key));
    tab.wait(500.0);
}

/// Lets time pass, a tenth of a second at a time, until the game's public state passes a test.
pub fn wait_until(tab: &mut Tab, test: impl Fn(&serde_json::Value) -> bool) {
    for _ in 0..600 {
        if test(&tab.game()) {
            return;
        }
        tab.wait(100.0);
    }
    panic!("the game is stuck at {}", tab.game());
}

/// Gives one order in every turn, and times nothing, until the fight ends.
fn fight_with(tab: &mut Tab, order: &str) {
    loop {
        wait_until(tab, |game| game["is_choosing"] == true || game["standing"] != "playing");
        if tab.game()["standing"] != "playing" {
            return;
        }
        tab.click(order);
    }
}

#[test]
fn a_game_is_begun_from_the_title_and_goes_on_after_a_reload() {
    let mut tab = Tab::open(&[GAME], "");
    tab.click("Play");
    assert_snapshot!("lobby", tab.panel("lobby"));
    tab.click("Descend");
    assert_snapshot!("hud_at_the_start", tab.panel("playing"));

    let start = tab.game()["position"].clone();
    hold(&mut tab, Code::KeyW, 400.0);
    hold(&mut tab, Code::KeyD, 200.0);
    let reached = tab.game()["position"].clone();
    assert_ne!(reached, start);
    tab.press(Code::KeyP);
    assert_snapshot!("party", tab.panel("roster"));
    tab.press(Code::Escape);
    tab.press(Code::KeyM);
    assert_snapshot!("map_key", tab.panel("atlas"));
    tab.press(Code::Escape);
    tab.press(Code::Escape);
    assert_snapshot!("pause", tab.panel("notice"));

    let hash = tab.game()["hash"].clone();
    assert!(hash.is_string());
    tab.reload();
    // The game's clock is part of its hash, so the click is sent with no frame after it.
    tab.wait(720.0);
    let element = tab.button("Continue Descent").unwrap();
    let at_ms = tab.browser.now_ms();
    tab.send(Event::PointerDown { spot: glam::Vec2::ZERO, at_ms });
    tab.send(Event::PointerUp { at_ms });
    tab.send(Event::Click { element, at_ms, by_pointer: true });
    assert_eq!(tab.game()["hash"], hash);
    assert_eq!(tab.game()["position"], reached);
    hold(&mut tab, Code::KeyS, 200.0);
    assert_ne!(tab.game()["position"], reached);

    tab.press(Code::Escape);
    tab.click("Quit to the title");
    tab.click("Descent");
    tab.click("Saved games");
    assert_snapshot!("saved_games", tab.panel("sheet"));
}

#[test]
fn a_battle_shows_its_orders_its_sweep_its_page_of_the_book_and_its_ending() {
    let mut tab = Tab::open(&[GAME], "?play=descent&encounter=ghoul&party=1&level=12&seed=1");
    wait_until(&mut tab, |game| game["is_choosing"] == true);
    assert_snapshot!("battle", tab.panel("playing"));
    tab.press(Code::KeyB);
    assert_snapshot!("book", tab.panel("entry"));
    tab.press(Code::Escape);
    tab.click("Strike");
    wait_until(&mut tab, |game| !game["sweep_ms"].is_null());
    assert_snapshot!("sweep", tab.panel("sweep"));
    fight_with(&mut tab, "Strike");
    assert_snapshot!("victory", tab.panel("notice"));
}

#[test]
fn a_wounded_hero_is_offered_the_bag_and_a_flight_ends_a_single_fight() {
    let mut tab = Tab::open(&[GAME], "?play=descent&encounter=ghoul&party=1&level=2&seed=1");
    wait_until(&mut tab, |game| game["is_choosing"] == true);
    tab.click("Guard");
    wait_until(&mut tab, |game| game["is_choosing"] == true);
    tab.click("Item");
    assert_snapshot!("bag", tab.panel("orders"));

    // Escape leaves the bag, and does not pause the game.
    tab.press(Code::Escape);
    assert!(tab.game()["page"].is_null());
    fight_with(&mut tab, "Flee");
    assert_snapshot!("flight", tab.panel("notice"));
}

/// A journey holds the page to the same hash, so the native and wasm rules agree.
#[test]
fn the_released_replay_reaches_the_recorded_hash() {
    let links = include_str!("../../../../tests/fixtures/release-1a4c787/browser/links.json");
    let links: Vec<serde_json::Value> = serde_json::from_str(links).unwrap();
    let replay = links.iter().find(|link| link["game"].is_object()).unwrap();
    let tab = Tab::open(&[GAME], replay["link"].as_str().unwrap());
    assert_eq!(tab.game()["hash"], include_str!("../../../../tests/fixtures/descent-replay-hash.txt").trim());
}
