//! Finds the monsters that a zone or a roster has beside its own file. As with `extends`, they win over bundled ones.

use std::collections::BTreeSet;
use std::path::Path;

use monster_definition::{MonsterId, Source, resolve_path};

use crate::batch::Candidate;
use crate::bundled::LIBRARY;
use crate::disk::Disk;
use crate::file_kind::FileKind;
use crate::input::{self, Input};
use crate::print;

/// Opens `ID.json` or `ID.jsonc` beside `file`, for each of the `ids` that it names. A monster that was `given` as an
/// argument wins over a neighbour, which is then left unopened.
pub fn open<'a>(file: &str, ids: impl Iterator<Item = &'a MonsterId>, given: &[&Input]) -> Vec<Candidate> {
    let mut found = Vec::new();
    for id in ids.collect::<BTreeSet<_>>() {
        let Some(path) = find(file, id) else { continue };
        if let Some(input) = given.iter().find(|input| input.id() == id) {
            if input.is_bundled {
                print::warning(format!("{id} is the bundled monster; for the one beside {file}, write {path}"));
            }
            continue;
        }
        let input = input::open_file(&path);
        match &input {
            Ok(other) if other.id() != id => {
                print::warning(format!("{path} has the ID {}, so it is not the {id} that {file} names", other.id()));
                continue;
            }
            Err(_) if LIBRARY.definition(id.as_str()).is_some() => print::warning(format!(
                "{path} was read because {file} names {id}, and a neighbour comes first; \
                 if you meant the bundled one, rename or move it"
            )),
            _ => {}
        }
        found.push(Candidate { source: path, input });
    }
    found
}

fn find(file: &str, id: &MonsterId) -> Option<String> {
    let paths = ["json", "jsonc"].map(|ending| resolve_path(file, &format!("{id}.{ending}")));
    paths.into_iter().find(|path| Disk::default().has(path) && FileKind::of(Path::new(path)) == FileKind::Monster)
}
