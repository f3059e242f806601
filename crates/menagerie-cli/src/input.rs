//! Finds the monster that an argument names.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use monster_definition::{Library, Loaded, MonsterId, Source, limits, load, load_bundled, resolve_path};

use crate::failure::Failure;
use crate::table::printable;

pub const LIBRARY: Library = Library(menagerie_assets::FILES);

pub struct Input {
    pub loaded: Loaded,
    pub is_bundled: bool,
}

struct Disk;

impl Source for Disk {
    fn library(&self) -> Library {
        LIBRARY
    }

    fn read(&self, path: &str) -> Result<Vec<u8>, String> {
        read(path).map_err(|error| error.to_string())
    }
}

/// Stops one byte past the limit, which is enough for the loader to refuse the file.
fn read(path: &str) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    File::open(path)?.take(limits::FILE_BYTES as u64 + 1).read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// A bundled ID wins over a file of the same name; write `./NAME` for the file.
pub fn open(argument: &str) -> Result<Input, Failure> {
    let looks_like_id = argument.to_lowercase().parse::<MonsterId>().is_ok();
    if LIBRARY.definition(argument).is_some() || (looks_like_id && !Path::new(argument).exists()) {
        return Ok(Input { loaded: load_bundled(argument, LIBRARY)??, is_bundled: true });
    }
    let bytes = read(argument).map_err(|error| Failure::File { path: argument.to_owned(), error })?;
    if bytes.starts_with(b"glTF") {
        return Err(Failure::Usage(format!(
            "{argument}: this is a glTF model, not a monster file; open it in the viewer"
        )));
    }
    let loaded = load(argument, &bytes, &Disk)?;
    let model = loaded.definition.model_path().map(|path| resolve_path(argument, path));
    let absent = model
        .filter(|path| !Path::new(path).is_file())
        .map(|path| format!("{argument}: its model {path} is not there"));
    for warning in loaded.warnings.iter().map(ToString::to_string).chain(absent) {
        eprintln!("warning: {}", printable(&warning));
    }
    Ok(Input { loaded, is_bundled: false })
}
