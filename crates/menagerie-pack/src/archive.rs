//! Holds a pack's files in memory, and reads and writes them as a zip file.

use std::collections::BTreeMap;
use std::io::{Cursor, Read, Write};

use base64::Engine as _;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use monster_definition::{Id, Library, Source, load_data, resolve_path, tidy_path};
use serde::Deserialize;
use zip::write::SimpleFileOptions;
use zip::{ZipArchive, ZipWriter};

use crate::{Contents, Folder, LIBRARY, PackError, game_of, limits};

/// The file that gives a pack its ID, and its zones their order.
pub(crate) const MANIFEST: &str = "pack.json";
/// The folder of the pictures of its monsters, each of which is named `ID.png`.
pub(crate) const PORTRAITS: &str = "portraits/";

/// Each file's bytes, by its path.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Archive(pub BTreeMap<String, Vec<u8>>);

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Manifest {
    id: Id,
    /// The paths of its zones and rosters, from the manifest's folder.
    files: Vec<String>,
}

pub fn is_zip(bytes: &[u8]) -> bool {
    bytes.starts_with(b"PK")
}

/// Gives a zip file as the value of a link's `#pack=`, unless it is too large.
pub fn for_link(zip: &[u8]) -> Option<String> {
    (zip.len() <= limits::IN_A_LINK).then(|| URL_SAFE_NO_PAD.encode(zip))
}

impl Archive {
    /// Unpacks a zip file. `name` is what an error calls it.
    pub fn unzip(name: &str, bytes: &[u8]) -> Result<Self, PackError> {
        let refuse = |cause: String| PackError::file(name, cause);
        let damaged = |error: &dyn std::error::Error| {
            refuse(format!("it cannot be unzipped, and may have been cut short: {error}"))
        };
        if bytes.len() > limits::ZIP_BYTES {
            return Err(refuse(format!("a pack is at most {} MiB", limits::ZIP_BYTES >> 20)));
        }
        let mut zip = ZipArchive::new(Cursor::new(bytes)).map_err(|error| damaged(&error))?;
        if zip.len() > limits::ENTRIES {
            return Err(refuse(format!("a pack holds at most {} files", limits::ENTRIES)));
        }
        let mut files = BTreeMap::new();
        let mut room = limits::UNPACKED_BYTES;
        for index in 0..zip.len() {
            let entry = zip.by_index(index).map_err(|error| damaged(&error))?;
            // Some tools on Windows write a backslash between folders.
            let path = String::from_utf8_lossy(entry.name_raw()).replace('\\', "/");
            if path.starts_with('/') || path.contains(':') || path.split('/').any(|step| step == "..") {
                return Err(refuse(format!("the path {path:?} leaves the pack")));
            }
            let is_systems_own = path.split('/').any(|step| step == "__MACOSX" || step.starts_with("._"));
            if entry.is_dir() || is_systems_own {
                continue;
            }
            // The length that an entry states may be false, so the bytes are counted too.
            let too_large = || refuse(format!("a pack unzips to at most {} MiB", limits::UNPACKED_BYTES >> 20));
            if entry.size() > room as u64 {
                return Err(too_large());
            }
            let mut content = Vec::new();
            entry.take(room as u64 + 1).read_to_end(&mut content).map_err(|error| damaged(&error))?;
            room = room.checked_sub(content.len()).ok_or_else(too_large)?;
            files.insert(tidy_path(&path), content);
        }
        Ok(Self(files))
    }

    /// Writes a zip file. The same files always give the same bytes.
    pub fn zip(&self) -> Vec<u8> {
        let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
        for (path, bytes) in &self.0 {
            zip.start_file(path, SimpleFileOptions::default()).expect("each path is there once");
            zip.write_all(bytes).expect("memory can be written to");
        }
        zip.finish().expect("memory can be written to").into_inner()
    }

    /// Finds what it holds. With no manifest, that is each zone and roster, in the order of their paths.
    pub fn contents(&self, name: &str, source: &dyn Source) -> Result<Contents, PackError> {
        let manifests = self.0.iter().filter(|(path, _)| path.rsplit('/').next() == Some(MANIFEST));
        if let Some((path, bytes)) =
            manifests.filter(|(_, bytes)| game_of(bytes).is_none()).min_by_key(|(path, _)| path.len())
        {
            let (Manifest { id, files }, _) = load_data(path, bytes)?;
            let paths: Vec<String> = files.iter().map(|file| resolve_path(path, file)).collect();
            return Ok(Contents { id, ..Contents::of(name, &paths, source)? });
        }
        let playable = self.0.iter().filter(|(_, bytes)| game_of(bytes).is_some());
        Contents::of(name, &playable.map(|(path, _)| path.clone()).collect::<Vec<_>>(), source)
    }

    /// Gives the PNG file of a monster's picture, if it has one.
    pub fn portrait(&self, id: &str) -> Option<&[u8]> {
        let ending = format!("{PORTRAITS}{id}.png");
        self.0.iter().find(|(path, _)| path.ends_with(&ending)).map(|(_, bytes)| bytes.as_slice())
    }
}

impl Source for Archive {
    fn library(&self) -> Library {
        LIBRARY
    }

    fn read(&self, path: &str) -> Result<Vec<u8>, String> {
        self.0.get(&tidy_path(path)).cloned().ok_or_else(|| "there is no such file among these".to_owned())
    }
}

impl Folder for Archive {
    fn model(&self, path: &str) -> Result<Vec<u8>, String> {
        self.read(path)
    }

    fn side_file(&self, model: &str, name: &str) -> Result<Vec<u8>, String> {
        self.read(&resolve_path(model, name))
    }
}
