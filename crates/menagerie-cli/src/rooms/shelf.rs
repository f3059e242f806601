//! Keeps each room's campaign in a file of its own, which is replaced whole or not at all.

use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicI64, Ordering};
use std::{fs, io};

use menagerie_coop::KeptRoom;
use monster_definition::decode_text;

use crate::{disk, write};

/// No room is opened once the files have this many bytes. None is ever deleted.
const MOST_BYTES: i64 = 1 << 30;

pub struct Shelf {
    folder: PathBuf,
    bytes: AtomicI64,
}

impl Shelf {
    pub fn open(folder: &Path) -> io::Result<Self> {
        write::make_private_folder(folder)?;
        let bytes = fs::read_dir(folder)?.flatten().map(|entry| length_of(&entry.path())).sum();
        Ok(Self { folder: folder.to_owned(), bytes: AtomicI64::new(bytes) })
    }

    pub fn folder(&self) -> &Path {
        &self.folder
    }

    pub fn path(&self, code: &str) -> PathBuf {
        self.folder.join(format!("{code}.json"))
    }

    pub fn has(&self, code: &str) -> bool {
        self.path(code).is_file()
    }

    pub fn is_full(&self) -> bool {
        self.bytes.load(Ordering::Relaxed) >= MOST_BYTES
    }

    pub fn read(&self, code: &str) -> io::Result<KeptRoom> {
        let bytes = disk::peek(&self.path(code))?;
        Ok(serde_json::from_str(&decode_text(&bytes).map_err(|fault| io::Error::other(fault.to_string()))?)?)
    }

    pub fn keep(&self, code: &str, room: &KeptRoom) -> io::Result<()> {
        let path = self.path(code);
        let bytes = serde_json::to_vec(room)?;
        let growth = bytes.len() as i64 - length_of(&path);
        write::save_own(&path, &bytes)?;
        self.bytes.fetch_add(growth, Ordering::Relaxed);
        Ok(())
    }
}

fn length_of(path: &Path) -> i64 {
    fs::metadata(path).map_or(0, |metadata| metadata.len() as i64)
}
