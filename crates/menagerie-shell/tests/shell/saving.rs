//! Tests the policy for saves: when a game is saved, what may replace a save, and what the player is told.

use insta::assert_snapshot;
use menagerie_game::store::Storage;
use menagerie_headless::{SharedStorage, Tab};
use menagerie_shell::input::{Code, Event, PanelEvent};
use serde_json::Value;

use crate::GAMES;

const LINK: &str = "?play=duel&seed=1";
const NO_SAVES: [u64; 0] = [];

/// Gives the number of turns in each save, from the least to the greatest.
fn saved_turns(tab: &Tab) -> Vec<u64> {
    let turns_in = |text: &String| serde_json::from_str::<Value>(text).unwrap()["run"]["turns"].as_u64().unwrap();
    let mut turns: Vec<u64> = tab.browser.storage.texts("save.").iter().map(turns_in).collect();
    turns.sort();
    turns
}

/// Takes some turns that never end the run, and then saves by hiding the tab.
fn play_and_save(tab: &mut Tab, turns: usize) {
    for _ in 0..turns {
        tab.click("Aim");
    }
    tab.send(Event::Hidden);
}

/// Goes from the title to the list of saved games.
fn open_saved_games(tab: &mut Tab) {
    tab.click(if tab.button("Duel").is_some() { "Duel" } else { "Play" });
    tab.click("Saved games");
}

fn import(tab: &mut Tab, text: &str) {
    let files = PanelEvent::Files(vec![Tab::file("mine.json", text.into())]);
    tab.use_element(&|element| element.attribute("aria-label") == Some("Saved game"), files);
}

/// Gives two tabs that both hold one save of 1 turn.
fn two_tabs_on_one_save() -> [Tab; 2] {
    let mut first = Tab::open(GAMES, LINK);
    play_and_save(&mut first, 1);
    let mut second = Tab::open_in(first.browser.storage.clone(), GAMES, "");
    second.click("Continue Duel");
    [first, second]
}

#[test]
fn a_game_is_saved_on_a_menu_on_hiding_every_ten_seconds_on_leaving_and_when_it_asks() {
    let mut tab = Tab::open(GAMES, LINK);
    tab.wait(11_000.0);
    tab.send(Event::Hidden);
    assert_eq!(saved_turns(&tab), NO_SAVES, "a link that nobody has played leaves no save");

    tab.click("Aim");
    assert_eq!(saved_turns(&tab), NO_SAVES, "a turn alone is not saved");
    tab.press(Code::Escape);
    assert_eq!(saved_turns(&tab), [1], "a menu has opened");
    tab.click("Resume");

    play_and_save(&mut tab, 1);
    assert_eq!(saved_turns(&tab), [2], "the tab has been hidden");

    tab.click("Aim");
    tab.wait(9000.0);
    assert_eq!(saved_turns(&tab), [2]);
    tab.wait(1000.0);
    assert_eq!(saved_turns(&tab), [3], "ten seconds have passed");

    let unchanged = tab.browser.storage.texts("save.");
    tab.wait(11_000.0);
    assert_eq!(tab.browser.storage.texts("save."), unchanged, "a game that has not changed is not written again");

    tab.click("Aim");
    tab.navigate("?play=duel&seed=2").unwrap();
    assert_eq!(saved_turns(&tab), [4], "a link has led away");

    while tab.button("Strike").is_some() {
        tab.click("Strike");
    }
    assert_eq!(saved_turns(&tab), [4, tab.game()["turns"].as_u64().unwrap()], "the game has asked");
    tab.click("New run");
    assert_eq!(saved_turns(&tab), [0, 4], "a new run is saved at once, and the one that ended goes to the bin");
    assert_eq!(tab.browser.storage.texts("deleted.").len(), 1);
}

#[test]
fn a_save_is_replaced_only_by_a_game_that_has_grown_from_it() {
    let mut tab = Tab::open(GAMES, LINK);
    play_and_save(&mut tab, 2);
    tab.reload();
    play_and_save(&mut tab, 1);
    assert_eq!(saved_turns(&tab), [3]);

    // The same seed, begun afresh, is another game.
    tab.navigate(LINK).unwrap();
    play_and_save(&mut tab, 1);
    assert_eq!(saved_turns(&tab), [1, 3]);

    // A replay is never saved.
    let replay = tab.runner.host.fault_link.link();
    tab.navigate(&replay).unwrap();
    play_and_save(&mut tab, 1);
    assert_eq!(tab.game()["turns"], 2);
    assert_eq!(saved_turns(&tab), [1, 3]);

    // Continue would mean the copy that has got less far, so the player is asked.
    tab.navigate("").unwrap();
    tab.click("Continue Duel");
    assert_snapshot!("two_saves_of_one_seed", tab.panel("sheet"));
}

#[test]
fn a_tab_that_another_has_overtaken_asks_and_both_games_are_kept() {
    let [mut first, mut second] = two_tabs_on_one_save();
    play_and_save(&mut second, 3);
    play_and_save(&mut first, 1);
    assert_snapshot!("overtaken", first.panel("sheet"));
    assert_eq!(saved_turns(&first), [2, 4]);

    first.click("Go on from here, in a separate save");
    play_and_save(&mut first, 1);
    play_and_save(&mut second, 1);
    assert_eq!(saved_turns(&first), [3, 5]);
}

#[test]
fn an_overtaken_tab_can_go_on_from_the_other_tabs_save() {
    let [mut first, mut second] = two_tabs_on_one_save();
    play_and_save(&mut second, 3);
    first.click("Pause");
    first.click("Resume");
    first.click("Go on from the other tab's save");
    assert_eq!(first.game(), second.game());
    assert_eq!(saved_turns(&first), [4]);
}

#[test]
fn deleting_takes_two_separate_presses_and_can_be_undone() {
    let mut tab = Tab::open(GAMES, LINK);
    play_and_save(&mut tab, 1);
    let saves = tab.browser.storage.texts("save.");
    tab.navigate("").unwrap();
    open_saved_games(&mut tab);

    tab.click("Delete");
    tab.click_at_once("Delete it?");
    assert_eq!(saved_turns(&tab), [1]);
    tab.click("Delete it?");
    assert_eq!(saved_turns(&tab), NO_SAVES);
    assert_snapshot!("deleted", tab.panel("bin"));
    tab.click("Restore");
    assert_eq!(tab.browser.storage.texts("save."), saves);

    // With no room in the bin, the player is asked a third time.
    tab.browser.storage.set_full(true);
    tab.click("Delete");
    tab.click("Delete it?");
    assert!(tab.text("trouble").contains("too full for this deletion to be undone"));
    assert_eq!(saved_turns(&tab), [1]);
    tab.click("Delete for good?");
    assert_eq!(saved_turns(&tab), NO_SAVES);
}

#[test]
fn a_full_storage_warns_and_asks_before_leaving_until_the_game_is_exported() {
    let mut tab = Tab::open(GAMES, LINK);
    play_and_save(&mut tab, 1);
    tab.browser.storage.set_full(true);
    play_and_save(&mut tab, 1);
    tab.wait(16.0);
    assert!(tab.text("stage").contains("this game is not being saved"));
    assert!(tab.runner.has_unsaved_work());
    assert_eq!(saved_turns(&tab), [1]);

    let unsaved = tab.game();
    tab.click("Pause");
    assert!(tab.text("trouble").contains("full or blocked"));
    tab.click("Quit to the title");
    assert_snapshot!("unsaved", tab.panel("sheet"));
    tab.click("Export this game");
    assert!(!tab.runner.has_unsaved_work());
    tab.click("Leave");
    assert!(tab.game().is_null());

    let export = tab.browser.downloads.borrow_mut().remove(0);
    assert_eq!(export.name, "duel-save.json");
    tab.browser.storage.set_full(false);
    open_saved_games(&mut tab);
    import(&mut tab, str::from_utf8(&export.bytes).unwrap());
    assert_eq!(tab.game(), unsaved);
    assert_eq!(saved_turns(&tab), [1, 2]);
}

#[test]
fn a_bad_save_is_refused_with_its_cause_and_left_as_it_is() {
    let run = r#"{"seed":1,"turns":0,"foe_health":99,"is_aiming":false,"book":{}}"#;
    let impossible = format!(r#"{{"format":1,"mode":"duel","saved_at":5,"run":{run}}}"#);
    let mut storage = SharedStorage::default();
    storage.write("save.duel.5", &impossible);
    let mut tab = Tab::open_in(storage, GAMES, "");
    tab.click("Continue Duel");
    assert_snapshot!("unreadable_save", tab.panel("slot"));

    let bad_files = [
        impossible.clone(),
        impossible[..60].to_owned(),
        impossible.replace("duel", "chess"),
        impossible.replace(r#""format":1"#, r#""format":99"#),
        r#"{"format":1}"#.to_owned(),
        String::new(),
    ];
    let mut refusals = Vec::new();
    for file in bad_files {
        import(&mut tab, &file);
        assert!(tab.game().is_null());
        refusals.push(tab.text("trouble"));
    }
    assert_snapshot!("refused_files", refusals.join("\n"));

    tab.click("Back");
    tab.click("New run");
    let saves = tab.browser.storage.texts("save.");
    assert_eq!(saves.len(), 2);
    assert!(saves.contains(&impossible));
}
