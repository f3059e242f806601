//! Loads a file's bytes as a validated definition, or as a list of placed problems.

mod origin;
mod orphans;
mod resolve;
mod summons;
mod warn;

pub use origin::Origin;
use resolve::{Fetched, Resolver};
use serde::Deserialize;
use serde::de::DeserializeOwned;

use crate::tree::{KeyPath, Node, Place};
use crate::{Library, LoadError, MonsterDefinition, Problem, ProblemKind, Source, Status, Unknown, limits, validate};

/// A file that loaded, with what is known of where it came from.
#[derive(Clone, Debug)]
pub struct Loaded {
    /// The validated definition, with `extends` and `body.include` merged in.
    pub definition: MonsterDefinition,
    /// Text that loads to the same definition given the library alone: the file itself if it needs no other of the
    /// user's files, and otherwise the resolved definition.
    pub portable_text: String,
    /// The paths of the user's other files that went into it.
    pub also_read: Vec<String>,
    /// What is valid but probably not meant. There are at most [`limits::WARNINGS`].
    pub warnings: Vec<Problem>,
    /// Finds the file, line and column of any of its values.
    pub origin: Origin,
}

/// Parses, resolves and validates one monster file. `name` is its path, for messages and to find its neighbours.
pub fn load(name: &str, bytes: &[u8], source: &dyn Source) -> Result<Loaded, LoadError> {
    let mut resolver = Resolver::new(source);
    let file = Fetched { name: name.to_owned(), bytes: bytes.to_vec(), is_bundled: false, why_read: None };
    let merged = resolver.monster(&file);
    let id = resolver.id();
    merged.and_then(|tree| read(resolver, tree, source)).map_err(|error| LoadError { id, ..error })
}

/// Turns a merged tree into a definition, and validates it.
fn validated(resolver: &Resolver<'_>, tree: &Node) -> Result<MonsterDefinition, LoadError> {
    let invalid = |place: Place, message: String, breach| Problem {
        breach,
        ..resolver.problem(ProblemKind::Invalid, place, message)
    };
    let definition = MonsterDefinition::deserialize(tree).map_err(|mismatch| {
        let place = mismatch.place().unwrap_or(tree.place);
        let hint = warn::id_hint(tree, place).filter(|_| resolver.extends_another());
        invalid(place, format!("{mismatch}{}", hint.unwrap_or_default()), mismatch.breach())
    })?;
    let faults = validate::validate(&definition);
    if !faults.is_empty() {
        let problems = faults
            .into_iter()
            .map(|fault| {
                let place = tree.place_of(&fault.path);
                let is_inherited = place.file > 0 && resolver.extends_another();
                let hint = if is_inherited {
                    ". If your file removed or changed what this names, override this too"
                } else {
                    ""
                };
                invalid(place, fault.message + hint, fault.breach)
            })
            .collect();
        return Err(LoadError { problems, wanted: None, id: None });
    }
    Ok(definition)
}

/// Reads the merged tree with the monsters that it summons, and gathers its warnings.
fn read(mut resolver: Resolver<'_>, tree: Node, source: &dyn Source) -> Result<Loaded, LoadError> {
    let mut definition = validated(&resolver, &tree)?;
    summons::fill(&mut definition, &tree, &mut resolver, source)?;
    let found = resolver.warnings.iter().cloned().chain(warn::warnings(&definition, &tree)).take(limits::WARNINGS);
    let warnings =
        found.map(|warning| resolver.problem(ProblemKind::Warning, warning.place, warning.message)).collect();
    let (origin, also_read) = resolver.finish(tree);
    let portable_text = if also_read.is_empty() { origin.text().to_owned() } else { definition.to_json() };
    Ok(Loaded { definition, portable_text, also_read, warnings, origin })
}

/// Reads any other data file of a game as monster files are read: with the same encodings, comments, limits, `format`
/// key and placed errors.
pub fn load_data<T: DeserializeOwned>(name: &str, bytes: &[u8]) -> Result<(T, Origin), LoadError> {
    let mut resolver = Resolver::new(&Library::EMPTY);
    let tree = resolver.data(name, bytes)?;
    let data = T::deserialize(&tree).map_err(|mismatch| {
        resolver.problem(ProblemKind::Invalid, mismatch.place().unwrap_or(tree.place), mismatch.to_string())
    })?;
    let (origin, _) = resolver.finish(tree);
    Ok((data, origin))
}

impl Origin {
    /// Refuses parts and materials that a game has laid over a monster's, if a monster's file could not hold them. They
    /// must come first in that body's lists, and be under `object` in this file.
    pub fn check_body(&self, object: &KeyPath, monster: &MonsterDefinition) -> Result<(), LoadError> {
        match validate::validate(monster).first() {
            Some(fault) => {
                let within_body = fault.path.0.iter().skip(1).cloned();
                Err(self.fault(&KeyPath(object.0.iter().cloned().chain(within_body).collect()), &fault.message))
            }
            None => Ok(()),
        }
    }

    /// Refuses a game's own list of statuses, which is at `list` in this file, if a monster's file could not hold it.
    pub fn check_statuses(&self, list: &KeyPath, statuses: &[Status]) -> Result<(), LoadError> {
        match validate::validate_statuses(list, statuses).first() {
            Some(fault) => Err(self.fault(&fault.path, &fault.message)),
            None => Ok(()),
        }
    }
}

/// Loads a monster or hero of the library. The outer error is an ID that the library lacks.
pub fn load_bundled(id: &str, library: Library) -> Result<Result<Loaded, LoadError>, Unknown> {
    let (path, text) = library.definition(id).ok_or_else(|| Unknown::new("monster", id, library.ids()))?;
    Ok(load(path, text.as_bytes(), &library))
}

/// Reads a monster or hero of a library whose files are known to load, in two thirds of the time. It is not validated.
///
/// # Panics
/// Panics if the library lacks the ID, or if the file cannot be read.
pub fn load_vetted(id: &str, library: Library) -> MonsterDefinition {
    let (path, text) = library.definition(id).expect("the library has this ID");
    let mut resolver = Resolver::new(&library);
    let file = Fetched { name: path.to_owned(), bytes: text.into(), is_bundled: false, why_read: None };
    let tree = resolver.monster(&file).expect("a vetted file loads");
    let mut definition = MonsterDefinition::deserialize(&tree).expect("a vetted file is a monster's");
    summons::fill(&mut definition, &tree, &mut resolver, &library).expect("a vetted monster's summons load");
    definition
}
