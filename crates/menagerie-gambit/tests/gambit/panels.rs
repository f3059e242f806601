//! Snapshots of Gambit's panels, each reached as a player would reach it.

use insta::assert_snapshot;
use menagerie_gambit::GAME;
use menagerie_headless::Tab;
use menagerie_shell::input::Code;

/// Scores every hand as it falls, until the fight ends.
fn score_until_the_fight_ends(tab: &mut Tab) {
    for _ in 0..200 {
        if tab.game()["stage"] != "fight" {
            return tab.wait(1500.0);
        }
        if tab.game()["is_rolling"] == true {
            tab.click("Score");
        }
        tab.wait(500.0);
    }
    panic!("the fight is stuck at {}", tab.game());
}

#[test]
fn a_run_is_begun_from_the_title_and_goes_on_after_a_reload() {
    let mut tab = Tab::open(&[GAME], "");
    tab.click("Play");
    assert_snapshot!("lobby", tab.panel("lobby"));
    tab.click("Hands and signs");
    assert_snapshot!("help", tab.panel("sheet"));
    tab.press(Code::Escape);
    tab.click("New run");
    assert_snapshot!("hud_at_the_start", tab.panel("gambling"));

    tab.press(Code::Digit1);
    tab.press(Code::Digit2);
    let first_roll = tab.game()["dice"].clone();
    tab.click("Reroll");
    assert_ne!(tab.game()["dice"], first_roll);

    let hash = tab.game()["hash"].clone();
    assert!(hash.is_string());
    tab.reload();
    tab.click("Continue Gambit");
    assert_eq!(tab.game()["hash"], hash);
    score_until_the_fight_ends(&mut tab);
    assert_snapshot!("offers", tab.panel("offers"));
    tab.press(Code::Escape);
    assert_snapshot!("pause", tab.panel("notice"));
    tab.click("Resume");

    tab.press(Code::Escape);
    tab.click("Quit to the title");
    tab.click("Gambit");
    tab.click("Saved games");
    assert_snapshot!("saved_games", tab.panel("sheet"));
}

#[test]
fn a_fight_shows_its_hand_its_page_of_the_book_and_its_ending() {
    let mut tab = Tab::open(&[GAME], "?play=gambit&encounter=croupier&seed=1");
    tab.press(Code::Digit2);
    assert_snapshot!("hand", tab.panel("gambling"));
    tab.press(Code::KeyB);
    assert_snapshot!("book", tab.panel("entry"));
    tab.press(Code::Escape);
    score_until_the_fight_ends(&mut tab);
    assert_snapshot!("ending", tab.panel("summary"));
}
