//! The one store for all that a user keeps in a browser: saves, drafts and import corrections.
//!
//! An entry is only ever replaced through the [`Slot`] that last read or wrote it, so what replaces it has grown from
//! it. A deleted entry moves to a bin, from which it can be restored.

/// The bin holds this many entries of each kind. The oldest make way for more, and for anything that lacks the room.
pub const BIN_SIZE: usize = 20;
/// The first word of the key of each deleted entry.
const BIN: &str = "deleted";

/// A place that keeps texts by key, such as a browser's local storage.
pub trait Storage {
    fn keys(&self) -> Vec<String>;
    fn read(&self, key: &str) -> Option<String>;
    /// Returns false if the text could not be kept, as when the storage is full.
    fn write(&mut self, key: &str, text: &str) -> bool;
    fn remove(&mut self, key: &str);
}

/// A text as it was last seen. Its key is words joined by dots: its family, such as `draft.ghoul`, and then a stamp.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Entry {
    key: String,
    text: String,
}

impl Entry {
    pub fn key(&self) -> &str {
        &self.key
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    /// Says whether its key is `family`, or begins with that and a dot.
    pub fn is_of(&self, family: &str) -> bool {
        is_of(&self.key, family)
    }
}

/// An entry in the bin.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Deleted {
    pub entry: Entry,
    /// When it was deleted, in milliseconds since 1970.
    pub deleted_ms: u64,
}

impl Deleted {
    fn key(&self) -> String {
        format!("{BIN}.{}.{}", self.deleted_ms, self.entry.key)
    }
}

/// One writer's hold on one entry. The default holds none yet, and so can replace nothing.
#[derive(Clone, Debug, Default)]
pub struct Slot {
    held: Option<Entry>,
}

impl Slot {
    /// Returns a slot for work that goes on from `entry`.
    pub fn holding(entry: Entry) -> Self {
        Self { held: Some(entry) }
    }

    /// Returns the entry as this writer last knew it.
    pub fn held(&self) -> Option<&Entry> {
        self.held.as_ref()
    }
}

/// How [`Store::keep`] went.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kept {
    /// The text has replaced the slot's entry, or is the slot's first.
    InPlace,
    /// Someone else had changed the entry, so this work has gone on in a new one.
    Apart,
    /// Nothing was written, because the storage is full or blocked.
    Not,
}

/// How [`Store::delete`] or [`Store::erase`] went.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Deletion {
    Done,
    /// Someone else has changed the entry since it was read, so it was left alone.
    Changed,
    /// The storage has no room for the copy that would undo it, so it was left alone.
    NoRoom,
}

/// Guards a [`Storage`] against lost work. It owns the storage, so that nothing can write past it.
#[derive(Debug, Default)]
pub struct Store<S> {
    storage: S,
}

impl<S: Storage> Store<S> {
    pub fn new(storage: S) -> Self {
        Self { storage }
    }

    /// Returns every entry of a family, in the order of their keys.
    pub fn entries(&self, family: &str) -> Vec<Entry> {
        let mut keys = self.storage.keys();
        keys.retain(|key| is_of(key, family));
        keys.sort();
        keys.into_iter().filter_map(|key| Some(Entry { text: self.storage.read(&key)?, key })).collect()
    }

    /// Returns what someone else, such as another tab, has written over the slot's entry, if anyone has.
    pub fn overtaking(&self, slot: &Slot) -> Option<Entry> {
        let held = slot.held()?;
        let text = self.storage.read(&held.key)?;
        if text == held.text { None } else { Some(Entry { key: held.key.clone(), text }) }
    }

    /// Writes `text`, which has grown from what the slot holds. An entry of another family moves to this one.
    /// `now_ms` stamps a new entry, so that two tabs that look at once do not choose one key.
    pub fn keep(&mut self, slot: &mut Slot, family: &str, text: String, now_ms: u64) -> Kept {
        let is_overtaken = self.overtaking(slot).is_some();
        let own_key = slot.held().filter(|_| !is_overtaken).map(|held| held.key.clone());
        let key = match &own_key {
            Some(key) if is_of(key, family) => key.clone(),
            _ => self.unused_key(family, now_ms),
        };
        if !self.write_making_room(&key, &text) {
            return Kept::Not;
        }
        if let Some(moved_from) = own_key.filter(|own_key| *own_key != key) {
            self.storage.remove(&moved_from);
        }
        slot.held = Some(Entry { key, text });
        if is_overtaken { Kept::Apart } else { Kept::InPlace }
    }

    /// Drops the slot's entry, for work that has been undone to nothing. It leaves what someone else has written.
    pub fn clear(&mut self, slot: &mut Slot) {
        if let Some(held) = slot.held.take() {
            self.erase(&held);
        }
    }

    /// Moves an entry to the bin.
    pub fn delete(&mut self, entry: &Entry, now_ms: u64) -> Deletion {
        if !self.is_current(entry) {
            return Deletion::Changed;
        }
        let deleted = Deleted { entry: entry.clone(), deleted_ms: now_ms };
        if !self.write_making_room(&deleted.key(), &entry.text) {
            return Deletion::NoRoom;
        }
        self.storage.remove(&entry.key);
        let kind = entry.key.split('.').next().unwrap_or_default();
        for surplus in self.deleted(kind).iter().skip(BIN_SIZE) {
            self.storage.remove(&surplus.key());
        }
        Deletion::Done
    }

    /// Deletes an entry for good. It is for a user who has been told of [`Deletion::NoRoom`], and still wants it gone.
    pub fn erase(&mut self, entry: &Entry) -> Deletion {
        if !self.is_current(entry) {
            return Deletion::Changed;
        }
        self.storage.remove(&entry.key);
        Deletion::Done
    }

    /// Returns what the bin holds of a family, the last to be deleted first.
    pub fn deleted(&self, family: &str) -> Vec<Deleted> {
        let mut deleted = self.bin();
        deleted.retain(|deleted| deleted.entry.is_of(family));
        deleted
    }

    /// Takes an entry out of the bin, beside any that has its key by now. Says whether there was room.
    pub fn restore(&mut self, deleted: &Deleted) -> bool {
        let Entry { key, text } = &deleted.entry;
        if self.storage.read(&deleted.key()).is_none() {
            // Another tab has restored it already.
            return true;
        }
        let key = if self.storage.read(key).is_none() { key.clone() } else { self.unused_key(key, 1) };
        let is_restored = self.storage.write(&key, text);
        if is_restored {
            self.storage.remove(&deleted.key());
        }
        is_restored
    }

    fn bin(&self) -> Vec<Deleted> {
        let read = |binned: Entry| {
            let (stamp, key) = binned.key.strip_prefix(BIN)?.strip_prefix('.')?.split_once('.')?;
            Some(Deleted { deleted_ms: stamp.parse().ok()?, entry: Entry { key: key.to_owned(), text: binned.text } })
        };
        let mut bin: Vec<Deleted> = self.entries(BIN).into_iter().filter_map(read).collect();
        bin.sort_by_key(|deleted| std::cmp::Reverse(deleted.deleted_ms));
        bin
    }

    fn is_current(&self, entry: &Entry) -> bool {
        self.storage.read(&entry.key).is_some_and(|text| text == entry.text)
    }

    fn unused_key(&self, family: &str, first_stamp: u64) -> String {
        let mut keys = (first_stamp..).map(|stamp| format!("{family}.{stamp}"));
        keys.find(|key| self.storage.read(key).is_none()).expect("the stamps do not run out")
    }

    /// Writes a text, dropping the oldest deleted entries if it lacks room. If it does not fit even with an empty bin,
    /// the bin is put back and this returns false.
    fn write_making_room(&mut self, key: &str, text: &str) -> bool {
        if self.storage.write(key, text) {
            return true;
        }
        let mut oldest_first = self.bin();
        oldest_first.reverse();
        for deleted in &oldest_first {
            self.storage.remove(&deleted.key());
            if self.storage.write(key, text) {
                return true;
            }
        }
        for deleted in &oldest_first {
            self.storage.write(&deleted.key(), &deleted.entry.text);
        }
        false
    }
}

fn is_of(key: &str, family: &str) -> bool {
    key.strip_prefix(family).is_some_and(|rest| rest.is_empty() || rest.starts_with('.'))
}
