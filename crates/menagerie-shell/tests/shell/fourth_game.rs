//! Tests that a game which the shell has never heard of gets all that the bundled games get.

use insta::assert_snapshot;
use menagerie_headless::Tab;
use menagerie_shell::input::{Code, PadButton};

use crate::GAMES;

fn foe_health(tab: &Tab) -> u64 {
    tab.game()["foe_health"].as_u64().unwrap()
}

#[test]
fn it_is_begun_from_the_title_played_saved_resumed_and_won() {
    let mut tab = Tab::open(GAMES, "");
    assert!(tab.panel("title").to_string().contains("Wear one monster down"));
    tab.click("Play");
    tab.click("New run");
    assert_eq!(tab.game()["mode"], "duel");
    assert_snapshot!("duel_hud", tab.panel("duel"));

    let full_health = foe_health(&tab);
    tab.click("Strike");
    assert_eq!(foe_health(&tab), full_health - 1);
    tab.press(Code::Space);
    assert_eq!(foe_health(&tab), full_health - 2);
    tab.press_pad(PadButton::A);
    assert_eq!(foe_health(&tab), full_health - 3);
    tab.click("Aim");
    tab.press(Code::KeyF);
    tab.press_pad(PadButton::LEFT_BUMPER);
    assert_eq!(tab.game()["turns"], 6);

    // The state has the hash in it.
    let before = tab.game();
    assert!(before["hash"].is_string());
    // A game that was begun from the title keeps the title's address, so a reload goes back there.
    tab.reload();
    assert!(tab.game().is_null());
    tab.click("Continue Duel");
    assert_eq!(tab.game(), before);

    for _ in 0..foe_health(&tab) - 2 {
        tab.click("Strike");
    }
    assert_snapshot!("duel_ending", tab.panel("summary"));
    tab.click("Same seed again");
    assert_eq!(foe_health(&tab), full_health);
}

#[test]
fn a_link_opens_it_a_reload_goes_on_and_a_wrong_link_is_explained() {
    let mut tab = Tab::open(GAMES, "?play=duel&seed=3");
    assert_eq!(tab.game()["mode"], "duel");
    assert_eq!(tab.game()["seed"], 3);
    assert!(!tab.list.batches.is_empty());

    tab.click("Strike");
    let before = tab.game();
    tab.reload();
    assert_eq!(tab.game(), before);

    assert_snapshot!(tab.navigate("?play=dual").unwrap_err(), @r#"unknown game "dual"; nearest: duel"#);
    assert_snapshot!(tab.navigate("?play=duel&encounter=ghoul").unwrap_err(), @"play= and encounter= cannot be used together");
    assert_eq!(tab.game()["seed"], 3);
}

#[test]
fn the_link_for_a_fault_replays_it() {
    let mut tab = Tab::open(GAMES, "?play=duel&seed=3");
    tab.click("Aim");
    tab.click("Strike");
    let at_fault = tab.game();
    let link = tab.runner.host.fault_link.link();
    tab.click("Strike");
    tab.navigate(&link).unwrap();
    assert_eq!(tab.game(), at_fault);
}

#[test]
fn the_title_does_not_offer_to_continue_a_run_that_has_ended() {
    let mut tab = Tab::open(GAMES, "");
    tab.click("Play");
    tab.click("New run");
    for _ in 0..foe_health(&tab) {
        tab.click("Strike");
    }
    tab.reload();
    assert!(tab.button("Continue Duel").is_none());
    tab.click("Play");
    tab.click("Saved games");
    tab.click("Summary");
    assert!(tab.button("Same seed again").is_some());
}
