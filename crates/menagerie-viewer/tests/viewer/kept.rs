//! What the browser keeps: drafts, the corrections of imports, and saved games.

use std::cmp::Ordering;
use std::collections::BTreeMap;

use menagerie_game::store::{Slot, Storage, Store};
use menagerie_game::{delve, gambit};
use menagerie_headless::SharedStorage;
use menagerie_shell::{GameEntry, SavedGames};
use menagerie_viewer::editor::{DraftKeeper, KeptCorrections, ModelName, Opened, Work};
use serde_json::{Value, json};

fn empty_store() -> Store<SharedStorage> {
    Store::new(SharedStorage::default())
}

/// Gives what release 1a4c787 left in a browser after an edit and an import. The file is never edited.
fn released_store() -> Store<SharedStorage> {
    let text = include_str!("../../../../tests/fixtures/release-1a4c787/browser/storage.json");
    let stored: BTreeMap<String, String> = serde_json::from_str(text).unwrap();
    let mut storage = SharedStorage::default();
    for (key, text) in stored {
        storage.write(&key.replace("menagerie.", ""), &text);
    }
    Store::new(storage)
}

fn work(text: &str) -> Work<'_> {
    Work { id: "ghoul", text, last_good: text, original: Some("original"), model: None }
}

fn drafts(store: &Store<SharedStorage>) -> Vec<String> {
    DraftKeeper::default().others(store, work("")).into_iter().map(|draft| draft.text).collect()
}

fn corrections_of(store: &Store<SharedStorage>, model: ModelName<'_>, opened: Opened) -> BTreeMap<String, String> {
    let (_, corrections) = KeptCorrections::open(store, model, opened);
    corrections
}

#[test]
fn an_edit_replaces_only_the_draft_that_it_grew_from() {
    let mut store = empty_store();
    let (mut first, _) = DraftKeeper::open(&store, "original", None);
    first.keep(&mut store, work("mine 1"), 1);
    first.keep(&mut store, work("mine 2"), 2);
    for (opened, typed, at_ms) in [("original", "afresh", 3), ("a colleague's", "theirs", 4), ("mine 2", "mine 3", 5)] {
        let (mut keeper, _) = DraftKeeper::open(&store, opened, None);
        keeper.keep(&mut store, work(typed), at_ms);
    }
    assert_eq!(drafts(&store), ["mine 3", "theirs", "afresh"]);
    first.keep(&mut store, work("in the first tab"), 6);
    assert_eq!(drafts(&store), ["in the first tab", "mine 3", "theirs", "afresh"]);
}

#[test]
fn undoing_a_restore_leaves_the_restored_draft_and_undoing_ones_own_edits_leaves_nothing() {
    for original in [Some("original"), None] {
        let mut store = empty_store();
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
    let mut store = empty_store();
    DraftKeeper::default().keep(&mut store, Work { last_good: "good", model: Some(1), ..work("{ broken") }, 1);
    let (_, with_own_model) = DraftKeeper::open(&store, "good", Some(1));
    let (_, with_other_model) = DraftKeeper::open(&store, "good", Some(2));
    assert_eq!(with_own_model.unwrap().text, "{ broken");
    assert_eq!(with_other_model, None);
}

#[test]
fn two_models_of_one_name_keep_their_own_corrections() {
    let mut store = empty_store();
    let model = |fingerprint| ModelName { fingerprint, path: "model.glb" };
    let yaw = |degrees: &str| BTreeMap::from([("yaw".to_owned(), degrees.to_owned())]);
    for (fingerprint, degrees) in [(1, "90"), (2, "180")] {
        let (mut kept, corrections) = KeptCorrections::open(&store, model(fingerprint), Opened::Bare);
        assert!(corrections.is_empty() && kept.keep(&mut store, model(fingerprint), &yaw(degrees), fingerprint));
    }
    let corrections = [1, 2, 3].map(|fingerprint| corrections_of(&store, model(fingerprint), Opened::WithDefinition));
    assert_eq!(corrections, [yaw("90"), yaw("180"), yaw("180")]);
}

#[test]
fn the_released_drafts_and_corrections_open_whole() {
    let mut store = released_store();
    let offered = DraftKeeper::default().others(&store, Work { id: "sewer-rat", ..work("") });
    assert!(offered[0].text.starts_with('{') && offered[0].text.contains("Égout") && offered[0].text.contains("34,,"));
    let model = |fingerprint| ModelName { fingerprint, path: "ooze.glb" };
    let (mut kept, corrections) = KeptCorrections::open(&store, model(1), Opened::Bare);
    assert_eq!(corrections["attack.1.timing"], "870 150 600");
    kept.keep(&mut store, model(1), &corrections, 1);
    assert_eq!(corrections_of(&store, model(1), Opened::Bare), corrections);
    assert!(corrections_of(&store, model(2), Opened::Bare).is_empty());
}

#[test]
fn continue_takes_the_last_run_that_goes_on_and_knows_when_a_copy_is_further() {
    const GAMBIT: usize = 0;
    const DELVE: usize = 1;
    let games = [
        GameEntry::new::<gambit::Run>("", |_| unreachable!("listing saves needs no rules")),
        GameEntry::new::<delve::Run>("", |_| unreachable!("listing saves needs no rules")),
    ];
    let mut store = empty_store();
    let mut save = |saved_at: u64, seed: u32, turn: u32, ending: Value| {
        let text =
            json!({ "mode": "delve", "saved_at": saved_at, "run": { "seed": seed, "turn": turn, "ending": ending } });
        store.keep(&mut Slot::default(), "save.delve", text.to_string(), saved_at);
        SavedGames::read(&store, &menagerie_shell::Catalog::new(&games))
    };
    save(1, 7, 50, Value::Null);
    save(2, 8, 99, Value::Null);
    save(3, 7, 20, Value::Null);
    let saves = save(4, 7, 60, json!({}));
    let last = saves.to_continue(None).unwrap();
    assert_eq!((last.game, last.glance.unwrap().saved_at), (DELVE, 3));
    assert_eq!(saves.to_continue(Some(GAMBIT)), None);
    let SavedGames(newest_first) = &saves;
    let ranks: Vec<_> = newest_first.iter().map(|save| saves.rank(save)).collect();
    assert_eq!(ranks, [None, Some(Ordering::Less), None, Some(Ordering::Greater)]);
}
