//! The loaded monsters and heroes that a game can draw on, by ID.

use std::collections::BTreeMap;

use monster_definition::{Library, LoadError, MonsterDefinition, MonsterId, load_bundled};
use monster_runtime::Kind;

/// A set of monsters and heroes. A clone shares their definitions, so it is cheap.
#[derive(Clone, Debug)]
pub struct Bestiary {
    kinds: BTreeMap<MonsterId, Kind>,
}

impl Bestiary {
    /// Collects loaded figures. If two have the same ID, the later one is kept.
    pub fn new(figures: Vec<Kind>) -> Self {
        Self { kinds: figures.into_iter().map(|kind| (kind.definition().id.clone(), kind)).collect() }
    }

    /// Loads the monsters and heroes of a library one at a time, so that a caller can do other work between them.
    pub fn figures(library: Library) -> impl Iterator<Item = Result<Kind, LoadError>> {
        library.ids().map(move |id| {
            let loaded = load_bundled(id, library).expect("the ID is the library's own")?;
            Ok(Kind::new(&loaded.definition))
        })
    }

    /// Loads every monster and hero of a library.
    pub fn load(library: Library) -> Result<Self, LoadError> {
        Ok(Self::new(Self::figures(library).collect::<Result<_, _>>()?))
    }

    pub fn find(&self, id: &MonsterId) -> Option<&Kind> {
        self.kinds.get(id)
    }

    /// # Panics
    /// Panics if the bestiary has no such ID. [`find`](Self::find) does not.
    pub fn kind(&self, id: &MonsterId) -> &Kind {
        &self.kinds[id]
    }

    /// Returns every monster and hero, in the order of their IDs.
    pub fn kinds(&self) -> impl Iterator<Item = &Kind> {
        self.kinds.values()
    }

    /// Adds a monster, in place of any that has its ID.
    pub fn add(&mut self, monster: &MonsterDefinition) {
        self.kinds.insert(monster.id.clone(), Kind::new(monster));
    }
}

/// Loads one monster or hero of a library. Returns `None` if the library has no such ID, or if its file has a fault.
pub fn bundled_kind(id: &MonsterId, library: Library) -> Option<Kind> {
    let loaded = load_bundled(id.as_str(), library).ok()?.ok()?;
    Some(Kind::new(&loaded.definition))
}
