//! Reads the data files in which a game keeps its rules, and finds the monsters that those files name.

use monster_definition::{Id, KeyPath, Library, LoadError, MonsterId, Origin, Status, Unknown, load_data};
use monster_runtime::{Kind, Statuses};
use serde::de::DeserializeOwned;

/// Returns the bytes of one of a game's files. A missing file reads as empty, which its loader then reports by name.
pub fn bytes(files: Library, path: &str) -> &'static [u8] {
    files.text(path).unwrap_or_default().as_bytes()
}

/// Loads one of a game's files. The [`Origin`] lets later checks report a fault at its line.
pub fn load<Data: DeserializeOwned>(files: Library, path: &str) -> Result<(Data, Origin), LoadError> {
    load_data(path, bytes(files, path))
}

/// Finds the monsters that the rows of a roster name. A roster is the file that gives monsters one game's numbers.
pub struct RosterLookup<'a> {
    /// Returns the loaded monster that has an ID, if there is one.
    pub find: &'a dyn Fn(&MonsterId) -> Option<Kind>,
    /// An error suggests the nearest of this library's IDs.
    pub library: Library,
    /// The roster's file, for the line of an error.
    pub origin: &'a Origin,
}

impl RosterLookup<'_> {
    /// Returns the monster of the row at `row_key`, or an error that points at that row's `monster`.
    pub fn kind(&self, monster: &MonsterId, row_key: &KeyPath) -> Result<Kind, LoadError> {
        (self.find)(monster).ok_or_else(|| {
            let unknown = Unknown::new("monster", monster.as_str(), self.library.ids());
            self.origin.fault(&row_key.key("monster"), unknown)
        })
    }
}

/// Refuses an ID of a status that is neither among a file's `own` nor bundled. The IDs are at `key`.
pub fn check_statuses<'a>(
    ids: impl IntoIterator<Item = &'a Id>,
    own: &[Status],
    key: &KeyPath,
    origin: &Origin,
) -> Result<(), LoadError> {
    let Some(id) = ids.into_iter().find(|id| Status::find(id, own).is_none()) else { return Ok(()) };
    let known = own.iter().chain(Status::bundled()).map(|status| status.id.as_str());
    Err(origin.fault(key, Unknown::new("status", id.as_str(), known)))
}

/// Refuses saved statuses, at `key`, that no fighter could be under.
pub fn check_saved_statuses(saved: &Statuses, key: &KeyPath, origin: &Origin) -> Result<(), LoadError> {
    let statuses: Vec<Status> = saved.doses().iter().map(|dose| dose.status.clone()).collect();
    origin.check_statuses(key, &statuses)?;
    let are_in_time = saved.doses().iter().all(|dose| dose.turns_left <= dose.status.turns);
    origin.require(are_in_time, key, "has more turns left than it lasts")
}
