use std::collections::BTreeMap;

use menagerie_game::store::{Slot, Storage, Store};
use menagerie_scene::Mode;
use menagerie_scene::kept::{DraftKeeper, KeptCorrections, ModelName, SavedGames, Work};
use serde_json::{Value, json};

#[derive(Default)]
struct Memory(BTreeMap<String, String>);

impl Storage for Memory {
    fn keys(&self) -> Vec<String> {
        self.0.keys().cloned().collect()
    }

    fn read(&self, key: &str) -> Option<String> {
        self.0.get(key).cloned()
    }

    fn write(&mut self, key: &str, text: &str) -> bool {
        self.0.insert(key.to_owned(), text.to_owned());
        true
    }

    fn remove(&mut self, key: &str) {
        self.0.remove(key);
    }
}

/// What release 1a4c787 left in a browser after an edit and an import. The file is never edited.
fn released_store() -> Store<Memory> {
    let text = include_str!("../../../tests/fixtures/release-1a4c787/browser/storage.json");
    let stored: BTreeMap<String, String> = serde_json::from_str(text).unwrap();
    Store::new(Memory(stored.into_iter().map(|(key, text)| (key.replace("menagerie.", ""), text)).collect()))
}

fn work(text: &str) -> Work<'_> {
    Work { id: "ghoul", text, last_good: text, original: Some("original"), model: None }
}

fn drafts(store: &Store<Memory>) -> Vec<String> {
    DraftKeeper::default().others(store, work("")).into_iter().map(|draft| draft.text).collect()
}

#[test]
fn an_edit_replaces_only_the_draft_that_it_grew_from() {
    let mut store = Store::new(Memory::default());
    let (mut first, _) = DraftKeeper::open(&store, "original", None);
    first.keep(&mut store, work("mine 1"), 1);
    first.keep(&mut store, work("mine 2"), 2);
    for (opened, typed, at_ms) in [("original", "afresh", 3), ("a colleague's", "theirs", 4), ("mine 2", "mine 3", 5)] {
        DraftKeeper::open(&store, opened, None).0.keep(&mut store, work(typed), at_ms);
    }
    assert_eq!(drafts(&store), ["mine 3", "theirs", "afresh"]);
    first.keep(&mut store, work("in the first tab"), 6);
    assert_eq!(drafts(&store), ["in the first tab", "mine 3", "theirs", "afresh"]);
}

#[test]
fn undoing_a_restore_leaves_the_restored_draft_and_undoing_ones_own_edits_leaves_nothing() {
    for original in [Some("original"), None] {
        let mut store = Store::new(Memory::default());
        DraftKeeper::default().keep(&mut store, work("precious"), 1);
        let mut keeper = DraftKeeper::default();
        keeper.take_up(&keeper.others(&store, work(""))[0]);
        keeper.step_to("original");
        keeper.keep(&mut store, Work { original, ..work("original") }, 2);
        keeper.keep(&mut store, work("a slip"), 3);
        keeper.step_to("original");
        keeper.keep(&mut store, work("original"), 4);
        assert_eq!(drafts(&store), ["precious"]);
    }
}

#[test]
fn a_text_that_does_not_load_is_taken_up_again_only_with_its_own_model() {
    let mut store = Store::new(Memory::default());
    DraftKeeper::default().keep(&mut store, Work { last_good: "good", model: Some(1), ..work("{ broken") }, 1);
    assert_eq!(DraftKeeper::open(&store, "good", Some(1)).1.unwrap().text, "{ broken");
    assert_eq!(DraftKeeper::open(&store, "good", Some(2)).1, None);
}

#[test]
fn two_models_of_one_name_keep_their_own_corrections() {
    let mut store = Store::new(Memory::default());
    let model = |fingerprint| ModelName { fingerprint, path: "model.glb" };
    let yaw = |degrees: &str| BTreeMap::from([("yaw".to_owned(), degrees.to_owned())]);
    for (fingerprint, degrees) in [(1, "90"), (2, "180")] {
        let (mut kept, corrections) = KeptCorrections::open(&store, model(fingerprint), false);
        assert!(corrections.is_empty() && kept.keep(&mut store, model(fingerprint), &yaw(degrees), fingerprint));
    }
    let corrections = [1, 2, 3].map(|fingerprint| KeptCorrections::open(&store, model(fingerprint), true).1);
    assert_eq!(corrections, [yaw("90"), yaw("180"), yaw("180")]);
}

#[test]
fn the_released_drafts_and_corrections_open_whole() {
    let mut store = released_store();
    let offered = DraftKeeper::default().others(&store, Work { id: "sewer-rat", ..work("") });
    assert!(offered[0].text.starts_with('{') && offered[0].text.contains("Égout") && offered[0].text.contains("34,,"));
    let model = |fingerprint| ModelName { fingerprint, path: "ooze.glb" };
    let (mut kept, corrections) = KeptCorrections::open(&store, model(1), false);
    assert_eq!(corrections["attack.1.timing"], "870 150 600");
    kept.keep(&mut store, model(1), &corrections, 1);
    assert_eq!(KeptCorrections::open(&store, model(1), false).1, corrections);
    assert!(KeptCorrections::open(&store, model(2), false).1.is_empty());
}

#[test]
fn continue_takes_the_last_run_that_goes_on_and_knows_when_a_copy_is_further() {
    let mut store = Store::new(Memory::default());
    let mut save = |saved_at: u64, seed: u32, turn: u32, ending: Value| {
        let text =
            json!({ "mode": "delve", "saved_at": saved_at, "run": { "seed": seed, "turn": turn, "ending": ending } });
        store.keep(&mut Slot::default(), "save.delve", text.to_string(), saved_at);
        SavedGames::read(&store)
    };
    save(1, 7, 50, Value::Null);
    save(2, 8, 99, Value::Null);
    save(3, 7, 20, Value::Null);
    let games = save(4, 7, 60, json!({}));
    let last = games.to_continue(None).unwrap();
    assert_eq!(
        (last.mode, last.glance.unwrap().saved_at, games.to_continue(Some(Mode::Gambit))),
        (Mode::Delve, 3, None)
    );
    assert_eq!(games.0.iter().map(|game| games.is_behind(game)).collect::<Vec<_>>(), [false, true, false, false]);
    assert_eq!(games.0.iter().map(|game| games.has_copy(game)).collect::<Vec<_>>(), [false, true, false, true]);
}
