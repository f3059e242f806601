//! The store that keeps saves and drafts safe from other tabs and from a full disk.

use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;

use menagerie_game::store::{BIN_SIZE, Deletion, Kept, Slot, Storage, Store};

/// A browser's storage, which its tabs share. Only texts count toward its quota.
struct Memory {
    texts: RefCell<BTreeMap<String, String>>,
    quota: Cell<usize>,
}

impl Memory {
    fn new() -> Self {
        Self { texts: RefCell::default(), quota: Cell::new(usize::MAX) }
    }
}

impl Storage for &Memory {
    fn keys(&self) -> Vec<String> {
        self.texts.borrow().keys().cloned().collect()
    }

    fn read(&self, key: &str) -> Option<String> {
        self.texts.borrow().get(key).cloned()
    }

    fn write(&mut self, key: &str, text: &str) -> bool {
        let mut texts = self.texts.borrow_mut();
        let others: usize = texts.iter().filter(|(other, _)| *other != key).map(|(_, text)| text.len()).sum();
        let fits = others + text.len() <= self.quota.get();
        if fits {
            texts.insert(key.to_owned(), text.to_owned());
        }
        fits
    }

    fn remove(&mut self, key: &str) {
        self.texts.borrow_mut().remove(key);
    }
}

fn texts(store: &Store<&Memory>, family: &str) -> Vec<String> {
    store.entries(family).iter().map(|entry| entry.text().to_owned()).collect()
}

fn kept(store: &mut Store<&Memory>, family: &str, text: &str) -> Slot {
    let mut slot = Slot::default();
    assert_eq!(store.keep(&mut slot, family, text.to_owned(), 1), Kept::InPlace);
    slot
}

#[test]
fn neither_a_second_tab_nor_new_work_writes_over_what_it_has_not_seen() {
    let memory = Memory::new();
    let mut store = Store::new(&memory);
    kept(&mut store, "save.game", "corrupt");
    let mut first = kept(&mut store, "save.game", "a1");
    let mut second = first.clone();
    assert_eq!(store.keep(&mut first, "save.game", "a2".into(), 6), Kept::InPlace);
    assert_eq!(store.overtaking(&second).unwrap().text(), "a2");
    assert_eq!(store.keep(&mut second, "save.game", "b1".into(), 7), Kept::Apart);
    assert_eq!(store.keep(&mut second, "save.game", "b2".into(), 8), Kept::InPlace);
    assert_eq!(texts(&store, "save.game"), ["corrupt", "a2", "b2"]);
    assert_eq!(texts(&store, "save.gam"), [""; 0]);
}

#[test]
fn a_tab_that_is_behind_can_neither_delete_nor_clear_nor_move_the_newer_text() {
    let memory = Memory::new();
    let mut store = Store::new(&memory);
    let mut ahead = kept(&mut store, "draft.rat", "one");
    let behind = ahead.clone();
    store.keep(&mut ahead, "draft.rat", "two".into(), 2);
    assert_eq!(store.delete(behind.held().unwrap(), 3), Deletion::Changed);
    store.clear(&mut behind.clone());
    assert_eq!(store.keep(&mut behind.clone(), "draft.mouse", "three".into(), 4), Kept::Apart);
    assert_eq!(texts(&store, "draft.rat"), ["two"]);
    store.keep(&mut ahead, "draft.vole", "four".into(), 5);
    assert_eq!(texts(&store, "draft"), ["three", "four"]);
}

#[test]
fn a_deletion_is_undone_even_after_another_tab_has_saved_under_the_same_key() {
    let memory = Memory::new();
    let mut store = Store::new(&memory);
    let mut playing = kept(&mut store, "save.game", "old");
    assert_eq!(store.delete(playing.held().unwrap(), 2), Deletion::Done);
    assert_eq!(texts(&store, "save"), [""; 0]);
    store.keep(&mut playing, "save.game", "new".into(), 3);
    let deleted = store.deleted("save.game").remove(0);
    assert!(store.restore(&deleted) && store.restore(&deleted));
    assert_eq!((texts(&store, "save.game"), store.deleted("save")), (vec!["new".into(), "old".into()], vec![]));
}

#[test]
fn the_bin_keeps_the_latest_of_each_kind() {
    let memory = Memory::new();
    let mut store = Store::new(&memory);
    let save = kept(&mut store, "save.game", "game");
    store.delete(save.held().unwrap(), 0);
    for number in 0..=BIN_SIZE as u64 {
        let draft = kept(&mut store, "draft.rat", &number.to_string());
        store.delete(draft.held().unwrap(), number);
    }
    let drafts = store.deleted("draft");
    assert_eq!((drafts.len(), drafts[0].entry.text(), store.deleted("save").len()), (BIN_SIZE, "20", 1));
}

#[test]
fn a_full_storage_gives_up_its_bin_only_if_that_helps_and_never_what_is_in_use() {
    let memory = Memory::new();
    let mut store = Store::new(&memory);
    let unwanted = kept(&mut store, "save.game", "1234");
    let mut game = kept(&mut store, "save.game", "1234");
    store.delete(unwanted.held().unwrap(), 2);
    memory.quota.set(10);
    assert_eq!(store.keep(&mut game, "save.game", "12345678901".into(), 3), Kept::Not);
    assert_eq!((texts(&store, "save"), store.deleted("save").len()), (vec!["1234".into()], 1));
    assert_eq!(store.keep(&mut game, "save.game", "1234567".into(), 4), Kept::InPlace);
    assert_eq!(store.delete(game.held().unwrap(), 5), Deletion::NoRoom);
    assert_eq!(texts(&store, "save"), ["1234567"]);
    assert_eq!((store.erase(game.held().unwrap()), texts(&store, "save")), (Deletion::Done, vec![]));
}
