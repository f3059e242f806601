//! Keeps the user's corrections to an import's guesses in the browser, under a hash of the model's content.

use std::collections::BTreeMap;

use menagerie_game::store::{Entry, Kept, Slot, Storage, Store};
use serde::{Deserialize, Serialize};

type Corrections = BTreeMap<String, String>;

/// The family in the store that holds the corrections of every model.
const KIND: &str = "corrections";

#[derive(Clone, Copy, Debug)]
pub struct ModelName<'a> {
    /// A hash of the bytes of the model's files.
    pub fingerprint: u64,
    /// Its path, as its definition gives it.
    pub path: &'a str,
}

/// How a model was opened.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Opened {
    /// It came by itself, so its name may be that of an unrelated model.
    Bare,
    /// A definition names it, so it is the same monster's model even if it has been exported again.
    WithDefinition,
}

/// What is stored for one model.
#[derive(Serialize, Deserialize)]
struct Record {
    path: String,
    /// In milliseconds since 1970.
    saved_ms: u64,
    corrections: Corrections,
}

/// One editor's hold on a model's corrections.
#[derive(Clone, Debug, Default)]
pub struct KeptCorrections {
    slot: Slot,
}

impl KeptCorrections {
    /// Gives the corrections that were last made to this model. If it was opened with a definition, those of an earlier
    /// export under the same path will do, and are copied.
    pub fn open(store: &Store<impl Storage>, model: ModelName<'_>, opened: Opened) -> (Self, Corrections) {
        if let Some((entry, record)) = newest(store.entries(&family(model)), |_| true) {
            return (Self { slot: Slot::holding(entry) }, record.corrections);
        }
        // The first release kept bare corrections under the path. The first model to ask for them takes them over.
        let by_path = store.entries(&format!("{KIND}.{}", model.path)).into_iter().next();
        if let Some(entry) = by_path
            && let Ok(corrections) = serde_json::from_str(entry.text())
        {
            return (Self { slot: Slot::holding(entry) }, corrections);
        }
        let earlier =
            newest(store.entries(KIND), |record| opened == Opened::WithDefinition && record.path == model.path);
        (Self::default(), earlier.map(|(_, record)| record.corrections).unwrap_or_default())
    }

    /// Stores the corrections, and says whether that worked.
    pub fn keep(
        &mut self,
        store: &mut Store<impl Storage>,
        model: ModelName<'_>,
        corrections: &Corrections,
        now_ms: u64,
    ) -> bool {
        if corrections.is_empty() && self.slot.held().is_none() {
            return true;
        }
        let record = Record { path: model.path.to_owned(), saved_ms: now_ms, corrections: corrections.clone() };
        let text = serde_json::to_string(&record).expect("every key is text");
        store.keep(&mut self.slot, &family(model), text, now_ms) != Kept::Not
    }
}

fn family(model: ModelName<'_>) -> String {
    format!("{KIND}.{:016x}", model.fingerprint)
}

/// Gives the newest entry that can be read and is wanted, with what it holds.
fn newest(entries: Vec<Entry>, is_wanted: impl Fn(&Record) -> bool) -> Option<(Entry, Record)> {
    let records =
        entries.into_iter().filter_map(|entry| Some((entry.clone(), serde_json::from_str(entry.text()).ok()?)));
    records.filter(|(_, record)| is_wanted(record)).max_by_key(|(_, record)| record.saved_ms)
}
