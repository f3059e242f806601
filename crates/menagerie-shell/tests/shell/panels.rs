//! Holds snapshots of the panels that every game shares.

use insta::assert_snapshot;
use menagerie_headless::Tab;
use menagerie_shell::input::Code;

use crate::GAMES;

#[test]
fn the_shared_panels_from_a_first_visit_to_a_saved_game() {
    let mut tab = Tab::open(GAMES, "");
    assert_snapshot!("title", tab.panel("title"));
    tab.click("Book");
    assert_snapshot!("book_unwritten", tab.panel("book"));
    tab.click("Back");
    tab.click("Play");
    assert_snapshot!("lobby", tab.panel("lobby"));
    tab.click("Saved games");
    assert_snapshot!("saved_games_none", tab.panel("sheet"));
    tab.click("Back");

    tab.click("New run");
    tab.click("Strike");
    tab.press(Code::Escape);
    assert_snapshot!("pause", tab.panel("sheet"));
    tab.click("Settings");
    assert_snapshot!("settings_and_keys", tab.panel("options"));
    tab.click("Back");
    tab.click("Book");
    assert_snapshot!("book", tab.panel("book"));
    tab.click("Back");

    tab.click("Quit to the title");
    assert_snapshot!("title_with_a_save", tab.panel("title"));
    tab.click("Duel");
    tab.click("Saved games");
    assert_snapshot!("saved_games", tab.panel("sheet"));
}

#[test]
fn a_pages_key_opens_it_turns_to_it_and_closes_it_and_the_game_waits() {
    let mut tab = Tab::open(GAMES, "?play=duel&seed=1");
    tab.press(Code::KeyB);
    assert_eq!(tab.game()["page"], "book");
    tab.press(Code::KeyP);
    assert_eq!(tab.game()["page"], "help");
    tab.press(Code::KeyF);
    tab.press(Code::KeyP);
    assert!(tab.game()["page"].is_null());
    assert_eq!(tab.game()["turns"], 0);
}

#[test]
fn the_title_is_framed_afresh_when_the_screen_is_turned() {
    let mut tab = Tab::open(GAMES, "");
    let camera = |tab: &Tab| tab.runner.settings().unwrap().camera;
    let wide = camera(&tab);
    for is_portrait in [true, false] {
        tab.browser.is_portrait.set(is_portrait);
        tab.send(menagerie_shell::input::Event::Resized);
        tab.wait(16.0);
        assert_eq!(camera(&tab) == wide, !is_portrait);
    }
}
