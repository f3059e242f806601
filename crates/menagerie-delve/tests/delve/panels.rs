//! Snapshots of Delve's panels, each reached as a player would reach it.

use insta::assert_snapshot;
use menagerie_delve::GAME;
use menagerie_headless::Tab;
use menagerie_shell::input::Code;

#[test]
fn a_run_is_begun_from_the_title_and_goes_on_after_a_reload() {
    let mut tab = Tab::open(&[GAME], "");
    tab.click("Play");
    assert_snapshot!("lobby", tab.panel("lobby"));
    tab.click("How to delve");
    assert_snapshot!("help", tab.panel("sheet"));
    tab.press(Code::Escape);
    tab.click("New run");
    assert_snapshot!("hud_at_the_start", tab.panel("delving"));

    tab.click("Explore");
    tab.wait(600.0);
    tab.press(Code::KeyI);
    assert_snapshot!("pack", tab.panel("pack"));
    tab.press(Code::Escape);
    tab.press(Code::KeyM);
    assert_snapshot!("map_key", tab.panel("atlas"));
    tab.press(Code::Escape);
    tab.press(Code::Escape);
    assert_snapshot!("pause", tab.panel("notice"));
    let turn = tab.game()["turn"].as_u64().unwrap();
    assert!(turn > 0);

    let hash = tab.game()["hash"].clone();
    assert!(hash.is_string());
    tab.reload();
    tab.click("Continue Delve");
    assert_eq!(tab.game()["hash"], hash);
    tab.click("Explore");
    assert!(tab.game()["turn"].as_u64().unwrap() > turn);

    tab.press(Code::Escape);
    tab.click("Quit to the title");
    tab.click("Delve");
    tab.click("Saved games");
    assert_snapshot!("saved_games", tab.panel("sheet"));
}

#[test]
fn a_fight_shows_its_odds_its_dice_its_log_its_page_of_the_book_and_its_ending() {
    let mut tab = Tab::open(&[GAME], "?play=delve&encounter=troll&seed=1");
    tab.press(Code::KeyO);
    assert_snapshot!("odds", tab.panel("odds"));
    for _ in 0..3 {
        tab.press(Code::KeyF);
    }
    assert_snapshot!("dice", tab.panel("tray"));
    tab.press(Code::KeyL);
    assert_snapshot!("log", tab.panel("history"));
    tab.press(Code::Escape);
    tab.press(Code::KeyB);
    assert_snapshot!("book", tab.panel("entry"));
    tab.press(Code::Escape);
    for _ in 0..40 {
        if tab.game()["standing"] == "playing" {
            tab.press(Code::KeyF);
        }
    }
    tab.wait(2500.0);
    assert_snapshot!("ending", tab.panel("summary"));
}
