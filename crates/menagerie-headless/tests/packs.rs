//! Plays packs, zones and rosters of a user's own, as a friend who is given one would.

use menagerie_headless::Tab;
use menagerie_pack::{Archive, for_link, gather};
use menagerie_shell::GameEntry;
use menagerie_shell::input::Code;

const GAMES: &[GameEntry] = &[menagerie_descent::GAME, menagerie_delve::GAME, menagerie_gambit::GAME];

const HALL: &str = r######"{ "format": 1, "id": "hall", "name": "<b>The Hall</b>", "tier": 1,
  "items": [{ "id": "bog-water", "name": "Bog Water", "tier": 1, "remedy": { "hp": 5 } }],
  "chests": [{ "at": "A", "items": ["bog-water"] }],
  "encounters": [{ "id": "guard", "at": "a", "pack": ["bog-rat"] }],
  "map": ["#####", "#.a.#", "#...#", "#...#", "#A@.#", "#####"] }"######;
const BOG_RAT: &str =
    r#"{ "format": 1, "id": "bog-rat", "name": "Bog Rat", "extends": "rat", "stats": { "max_health": 5 } }"#;

/// Packs the first of some files, with whatever it needs of the others.
fn pack(files: &[(&str, &str)]) -> Vec<u8> {
    let folder = Archive(files.iter().map(|(path, text)| (path.to_string(), text.as_bytes().to_vec())).collect());
    gather(&[files[0].0.to_owned()], &folder).unwrap().zip
}

fn hall() -> Vec<u8> {
    pack(&[("hall.json", HALL), ("bog-rat.json", BOG_RAT)])
}

/// Strikes whatever comes, until the game is over.
fn fight_to_the_end(tab: &mut Tab) {
    for _ in 0..400 {
        tab.wait(720.0);
        if tab.game()["standing"] != "playing" {
            return;
        }
        tab.press_at_once(if tab.game()["is_choosing"] == true { Code::Digit1 } else { Code::Space });
    }
    panic!("the game did not end: {}\n{}", tab.game(), tab.page());
}

#[test]
fn a_pack_plays_from_a_drop_an_address_or_a_link() {
    let mut dropped = Tab::open(GAMES, "");
    dropped.drop_file("gift.zip", hall());
    dropped.wait(100.0);
    let mut fetched = Tab::open(GAMES, "");
    fetched.browser.hosted.borrow_mut().insert("gift.zip".to_owned(), hall());
    fetched.navigate("?play=descent&src=gift.zip").unwrap();
    let linked = Tab::open(GAMES, &format!("?play=descent#pack={}", for_link(&hall()).unwrap()));

    for mut tab in [dropped, fetched, linked] {
        assert_eq!(tab.game()["zone"], "hall", "{}", tab.page());
        fight_to_the_end(&mut tab);
        assert_eq!(tab.game()["standing"], "victorious");
    }
}

#[test]
fn a_zone_at_an_address_finds_its_monsters_beside_it() {
    let mut tab = Tab::open(GAMES, "");
    tab.browser.hosted.borrow_mut().insert("mine/hall.json".to_owned(), HALL.into());
    let refusal = tab.navigate("?play=descent&src=mine/hall.json").unwrap_err();
    assert!(refusal.contains("hall.json") && refusal.contains("bog-rat"), "{refusal}");

    tab.browser.hosted.borrow_mut().insert("mine/bog-rat.json".to_owned(), BOG_RAT.into());
    tab.navigate("?play=descent&src=mine/hall.json").unwrap();
    assert_eq!(tab.game()["zone"], "hall");
}

#[test]
fn a_pack_has_saves_of_its_own_and_its_link_goes_on_with_the_last() {
    let link = format!("?play=descent#pack={}", for_link(&hall()).unwrap());
    let mut tab = Tab::open(GAMES, &link);
    fight_to_the_end(&mut tab);
    tab.reload();
    let storage = tab.browser.storage.clone();
    assert_eq!((storage.texts("pack-hall.").len(), storage.texts("save.").len()), (1, 0));

    let mut later = Tab::open_in(storage.clone(), GAMES, &link);
    later.wait(100.0);
    assert!(later.game()["t_ms"].as_u64() > Some(2000), "{}", later.game());
    assert!(Tab::open_in(storage, GAMES, "").button("Continue").is_none());
}

#[test]
fn a_trial_is_never_saved() {
    let mut tab = Tab::open(GAMES, &format!("?play=descent&trial=play#pack={}", for_link(&hall()).unwrap()));
    fight_to_the_end(&mut tab);
    tab.reload();
    assert_eq!(tab.browser.storage.texts("pack-"), Vec::<String>::new());
}

#[test]
fn a_roster_rides_in_a_pack_with_its_monster() {
    for (game, files) in [("delve", menagerie_assets::DELVE), ("gambit", menagerie_assets::GAMBIT)] {
        let (_, bundled) = files.iter().find(|(path, _)| path.ends_with("roster.json")).unwrap();
        let roster = bundled.replace("\"rat\"", "\"bog-rat\"").replace("\"swarming\"", "\"swift\"");
        assert_ne!(roster, *bundled);
        let packed = for_link(&pack(&[("roster.json", &roster), ("bog-rat.json", BOG_RAT)])).unwrap();
        let mut tab = Tab::open(GAMES, "");
        tab.navigate(&format!("?play={game}&encounter=bog-rat&seed=1#pack={packed}")).unwrap();
        assert_eq!(tab.game()["mode"], game);
        assert!(tab.navigate(&format!("?play={game}&encounter=bog-rat&seed=1")).is_err());
        let other_game = tab.navigate(&format!("?play=descent#pack={packed}")).unwrap_err();
        assert!(other_game.contains(&format!("write play={game}")), "{other_game}");
    }
}

#[test]
fn a_link_that_was_cut_short_says_so() {
    let packed = for_link(&hall()).unwrap();
    for length in [0, 1, 2, 3].map(|less| packed.len() / 2 - less) {
        let refusal = Tab::open(GAMES, "").navigate(&format!("?play=descent#pack={}", &packed[..length])).unwrap_err();
        assert!(refusal.contains("cut short"), "{refusal}");
    }
}
