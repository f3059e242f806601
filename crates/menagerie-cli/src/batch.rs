//! The monsters that a list of IDs, files and folders names.

use std::path::Path;

use monster_definition::ProblemKind;
use walkdir::{DirEntry, WalkDir};

use crate::failure::Failure;
use crate::input::{Input, LIBRARY, open};

/// The argument, or the file in a folder, and what came of opening it.
pub type Entry = (String, Result<Input, Failure>);

/// With no argument, every bundled monster. A file that does not open is an entry too, so that it hides no other.
pub fn open_all(arguments: &[String]) -> Result<Vec<Entry>, Failure> {
    let bundled: Vec<String> = menagerie_assets::monsters().map(str::to_owned).collect();
    let mut all = Vec::new();
    for argument in if arguments.is_empty() { &bundled } else { arguments } {
        match Path::new(argument).is_dir() && LIBRARY.definition(argument).is_none() {
            true => all.extend(open_folder(argument)?),
            false => all.push((argument.clone(), open(argument))),
        }
    }
    Ok(all)
}

pub fn is_json(path: &Path) -> bool {
    path.extension().is_some_and(|it| it.eq_ignore_ascii_case("json") || it.eq_ignore_ascii_case("jsonc"))
}

/// What stands in for the ID of a file that does not load.
pub fn stem(name: &str) -> String {
    Path::new(name).file_stem().unwrap_or_default().to_string_lossy().into_owned()
}

/// Other JSON files, such as a schema, shared poses or a reference table, are passed over.
fn open_folder(folder: &str) -> Result<Vec<Entry>, Failure> {
    let is_wanted = |entry: &DirEntry| {
        let name = entry.file_name().to_string_lossy();
        entry.depth() == 0 || !(name.starts_with('.') || name == "node_modules" || name == "target")
    };
    let mut all = Vec::new();
    for entry in WalkDir::new(folder).sort_by_file_name().into_iter().filter_entry(is_wanted) {
        let path = entry.map_err(|error| Failure::file(folder)(error.into()))?.into_path();
        let name = path.to_string_lossy();
        match (is_json(&path) && path.is_file()).then(|| open(&name)) {
            Some(Err(Failure::Monster(error))) if error.problems[0].kind == ProblemKind::NotAMonster => {}
            Some(input) => all.push((name.into_owned(), input)),
            None => {}
        }
    }
    if all.is_empty() { Err(Failure::Usage(format!("{folder} holds no monster file"))) } else { Ok(all) }
}
