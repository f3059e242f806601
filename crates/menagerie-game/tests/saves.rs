mod crypt;

use std::collections::BTreeMap;

use crypt::*;
use menagerie_game::Dice;
use menagerie_game::descent::game::{Resumed, Save};
use menagerie_game::shelf::{Kept, Shelf, Store};
use serde_json::{Value, json};

/// From the middle of the second zone. It is never edited.
const FIXTURE: &str = include_str!("../../../tests/fixtures/format-1/descent-save.json");

fn read(text: &str) -> Result<Save, String> {
    Save::read("save.json", text.as_bytes(), &CAMPAIGN).map_err(|it| it.to_string())
}

fn with(pointer: &str, value: Value) -> String {
    let mut save: Value = serde_json::from_str(FIXTURE).unwrap();
    *save.pointer_mut(pointer).unwrap() = value;
    save.to_string()
}

#[test]
fn a_save_of_format_1_opens_with_all_of_its_progress() {
    let (game, _) = read(FIXTURE).unwrap().resume(CAMPAIGN.clone());
    let [mut was, mut is] =
        [FIXTURE, &game.save(0)].map(|it| serde_json::from_str::<Value>(it).unwrap()["progress"].take());
    // A save from another release resumes at its shrine, rested.
    for hero in [&mut was, &mut is].into_iter().flat_map(|it| it["party"].as_array_mut().unwrap()) {
        (hero["hurt"], hero["drained"]) = (json!(0), json!(0));
    }
    assert_eq!((is, game.zone().plan.id.as_str()), (was, "ossuary"));
}

#[test]
fn a_damaged_moment_or_changed_progress_resumes_at_the_shrine() {
    let text = read(FIXTURE).unwrap().resume(CAMPAIGN.clone()).0.save(0);
    let how = |text: &str| read(text).unwrap().resume(CAMPAIGN.clone()).1;
    let pretty = serde_json::to_string_pretty(&serde_json::from_str::<Value>(&text).unwrap()).unwrap();
    assert_eq!(how(&format!("\u{feff}{}", pretty.replace('\n', "\r\n"))), Resumed::Exactly);
    for (from, to) in [("\"moment\":\"", "\"moment\":\"AAAA"), ("\"defeats\":", "\"defeats\":1")] {
        assert_eq!(how(&text.replace(from, to)), Resumed::AtShrine);
    }
}

#[test]
fn a_save_that_cannot_be_played_is_refused_with_its_place_and_cause() {
    let cases = [
        (FIXTURE[..FIXTURE.len() / 2].to_owned(), "it may have been cut short"),
        (r#"{ "format": 1, "id": "bog", "extends": "ghoul" }"#.to_owned(), "this is not a saved game"),
        (with("/format", json!(2)), "at format: format 2 is newer than this release"),
        (with("/mode", json!("delve")), "at mode: this is a save of \"delve\""),
        (with("/progress/zone", json!("pit")), "at progress.zone"),
        (with("/progress/party", json!([])), "one to four"),
        (with("/progress/party/0/sheet/calling", json!("ghoul")), "at progress.party[0].sheet.calling"),
        (
            with("/progress/party/0/sheet/spent", json!({ "hp": 4_000_000_000u32, "mp": 4_000_000_000u32 })),
            "more than its level",
        ),
        (with("/progress/party/0/sheet/gear", json!({ "weapon": "tonic" })), "wrong place"),
        (with("/progress/bag", json!({ "pie": 1 })), "at progress.bag.pie"),
        (with("/progress/deeds/0", json!("ate pie")), "no deed"),
    ];
    for (text, words) in cases {
        let error = read(&text).unwrap_err();
        assert!(error.starts_with("save.json: line") && error.contains(words), "{error}");
    }
}

#[test]
fn no_change_of_a_digit_or_letter_makes_a_save_panic() {
    let (mut dice, end, mut opened) = (Dice::new(1), FIXTURE.find("\"moment\"").unwrap() as u32 + 400, 0);
    for _ in 0..600 {
        let mut bytes = FIXTURE.as_bytes().to_vec();
        bytes[dice.roll(0..=end) as usize] = *dice.pick(b"0199az".iter()).unwrap();
        if let Ok(save) = Save::read("save", &bytes, &CAMPAIGN) {
            opened += Play::of(save.resume(CAMPAIGN.clone()).0).run(300).game.hero(0).health.min(1);
        }
    }
    assert!(opened > 50);
}

#[derive(Default)]
struct Storage {
    texts: BTreeMap<String, String>,
    is_full: bool,
}

impl Store for Storage {
    fn keys(&self) -> Vec<String> {
        self.texts.keys().cloned().collect()
    }

    fn read(&self, key: &str) -> Option<String> {
        self.texts.get(key).cloned()
    }

    fn write(&mut self, key: &str, text: &str) -> bool {
        !self.is_full && self.texts.insert(key.into(), text.into()).is_none_or(|_| true)
    }
}

#[test]
fn neither_a_second_tab_nor_a_new_game_writes_over_what_it_has_not_seen() {
    let (mut store, mut first) = (Storage::default(), Shelf::new("game"));
    let texts = |store: &Storage| Shelf::all("game", store).into_iter().map(|it| it.1).collect::<Vec<_>>();
    store.write("save.game.1", "corrupt");
    assert_eq!([first.keep("a1".into(), 1, &mut store), first.keep("a2".into(), 5, &mut store)], [Kept::InPlace; 2]);
    let (key, text) = Shelf::all("game", &store).remove(1);
    let mut second = Shelf::holding("game", key, text);
    assert_eq!(
        [first.keep("a3".into(), 6, &mut store), second.keep("b1".into(), 7, &mut store)],
        [Kept::InPlace, Kept::Apart]
    );
    assert_eq!([first.keep("a4".into(), 8, &mut store), second.keep("b2".into(), 9, &mut store)], [Kept::InPlace; 2]);
    assert_eq!(texts(&store), ["corrupt", "a4", "b2"]);
    store.is_full = true;
    assert_eq!(first.keep("a5".into(), 10, &mut store), Kept::Not);
    store.is_full = false;
    assert_eq!((first.keep("a6".into(), 11, &mut store), texts(&store)[1].as_str()), (Kept::InPlace, "a6"));
}
