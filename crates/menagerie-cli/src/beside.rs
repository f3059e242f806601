//! The monsters that a zone or a roster finds beside itself. As with `extends`, they win over bundled ones.

use std::collections::BTreeSet;
use std::path::Path;

use monster_definition::{MonsterId, Source, resolve_path};

use crate::batch::{Entry, Kind};
use crate::disk::Disk;
use crate::input::{self, Input, LIBRARY};
use crate::print;

/// Each `ID.json` or `ID.jsonc` beside `file`, for the `ids` that it names. Those `given` as arguments come first, and
/// are not looked for.
pub fn monsters<'a>(file: &str, ids: impl Iterator<Item = &'a MonsterId>, given: &[&Input]) -> Vec<Entry> {
    let mut found = Vec::new();
    for id in ids.collect::<BTreeSet<_>>() {
        let Some(path) = neighbour(file, id) else { continue };
        if let Some(input) = given.iter().find(|input| input.id() == id) {
            if input.is_bundled {
                print::warning(format!("{id} is the bundled monster; for the one beside {file}, write {path}"));
            }
            continue;
        }
        match input::file(&path) {
            Ok(input) if input.id() != id => {
                print::warning(format!("{path} has the ID {}, so it is not the {id} that {file} names", input.id()));
            }
            input => {
                if input.is_err() && LIBRARY.definition(id.as_str()).is_some() {
                    print::warning(format!(
                        "{path} was read because {file} names {id}, and a neighbour comes first; \
                         if you meant the bundled one, rename or move it"
                    ));
                }
                found.push(Entry { source: path, input });
            }
        }
    }
    found
}

fn neighbour(file: &str, id: &MonsterId) -> Option<String> {
    let paths = ["json", "jsonc"].map(|ending| resolve_path(file, &format!("{id}.{ending}")));
    paths.into_iter().find(|path| Disk::default().has(path) && Kind::of(Path::new(path)) == Kind::Monster)
}
