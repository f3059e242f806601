//! Heroes, relics, the forge and past runs, as a player meets them.

use menagerie_gambit::GAME;
use menagerie_headless::Tab;
use menagerie_shell::input::Code;

/// Takes the first of whatever is offered, and scores each hand as it falls, until `is_there` holds.
fn blunder_until(tab: &mut Tab, is_there: impl Fn(&serde_json::Value) -> bool) {
    for _ in 0..3000 {
        let game = tab.game();
        if is_there(&game) {
            return;
        }
        match game["stage"].as_str().unwrap() {
            "fight" => tab.press(Code::KeyF),
            "offers" if !game["forging"].is_null() => tab.click("Die 5, side 6"),
            "offers" => {
                tab.press(Code::Digit1);
                if tab.game() == game {
                    let leave = ["Move on", "Leave", "Take none"].into_iter().find(|name| tab.button(name).is_some());
                    tab.click(leave.unwrap());
                }
            }
            _ => tab.press(Code::Digit1),
        }
    }
    panic!("it never came: {}", tab.game());
}

#[test]
fn a_hands_parts_are_shown_and_then_played_one_by_one_before_it_lands() {
    let mut tab = Tab::open(&[GAME], "?play=gambit&seed=1&calling=sexton");
    blunder_until(&mut tab, |game| game["is_tallying"] == true);
    let hash = tab.game()["hash"].clone();
    tab.wait(100.0);
    assert!(tab.text("parts-of-hand").contains('+') && tab.text("news").contains(": +"), "{}", tab.page());
    tab.press_at_once(Code::KeyR);
    assert_eq!(tab.game()["hash"], hash);
    tab.wait(2000.0);
    assert_ne!(tab.game()["hash"], hash);
}

#[test]
fn a_run_that_has_ended_is_listed_after_the_next_has_begun_and_can_be_watched() {
    let mut tab = Tab::open(&[GAME], "");
    tab.click("Play");
    tab.click("Bailiff");
    tab.click("New run");
    blunder_until(&mut tab, |game| game["stage"] == "lost");
    let ended = tab.game();
    tab.wait(2000.0);
    tab.click("New run");
    assert_eq!(tab.game()["calling"], "bailiff");
    tab.reload();
    tab.click("Gambit");
    tab.click("Past runs");
    assert!(tab.text("past").contains("The Bailiff") && tab.text("past").contains("Killed by the"), "{}", tab.page());

    let link = tab.page().find(&|element| element.text() == "Watch").unwrap().attribute("href").unwrap().to_owned();
    let mut friend = Tab::open(&[GAME], &link);
    friend.press(Code::Digit1);
    friend.wait(1_000_000.0);
    assert_eq!(friend.game()["hash"], ended["hash"]);
    assert_eq!(friend.browser.storage.texts("save."), Vec::<String>::new());
    assert!(friend.navigate(&format!("{link}h")).unwrap_err().contains("cut short"));
}

#[test]
fn the_daily_run_has_one_seed_all_day_and_a_wrong_hero_is_named() {
    let seeds = [0.0, 600_000.0].map(|later_ms| {
        let mut tab = Tab::open(&[GAME], "");
        tab.wait(later_ms);
        tab.click("Play");
        tab.click("Daily run");
        tab.game()["seed"].clone()
    });
    assert_eq!(seeds, [20_833, 20_833]);
    assert!(Tab::open(&[GAME], "").navigate("?play=gambit&calling=sextn").unwrap_err().contains("nearest: sexton"));
}
