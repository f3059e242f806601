//! Loads all that stays the same throughout a run of Gambit: the acts, the roster and the monsters.

use monster_definition::{KeyPath, Library, LoadError, MonsterDefinition, MonsterId};
use monster_runtime::Kind;
use serde::Deserialize;

use super::{Hero, Hoard, Roster, Row};
use crate::rule_files::{self, RosterLookup};
use crate::{Bestiary, Look, bundled_kind};

pub const ACTS: usize = 3;

/// The words and the stage of one act.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Act {
    pub name: String,
    pub about: String,
    pub look: Look,
    /// The rows of the stage's map, as [`Layout`](crate::Layout) reads them. The foes stand about the `@`.
    pub map: Vec<String>,
    /// The might and the element chance that a hero usually has by the act's middle. A single fight uses them.
    pub usual: (u32, u32),
}

/// The keys of Gambit's `content.json`.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Content {
    /// The hero at the start of a run, before its calling.
    pub hero: Hero,
    pub acts: [Act; ACTS],
}

#[derive(Clone, Debug)]
pub struct Rules {
    pub content: Content,
    pub hoard: Hoard,
    roster: Roster,
    bestiary: Bestiary,
}

impl Rules {
    /// Loads Gambit's data `files`, and the monsters of `library` that their roster names.
    pub fn load(library: Library, files: Library) -> Result<Self, LoadError> {
        Self::new(Self::bundled_roster(files)?, &|id| bundled_kind(id, library), library, files)
    }

    /// Like [`load`](Self::load), but takes the roster's monsters from a bestiary that is loaded already.
    pub fn with_bestiary(bestiary: &Bestiary, library: Library, files: Library) -> Result<Self, LoadError> {
        Self::new(Self::bundled_roster(files)?, &|id| bestiary.find(id).cloned(), library, files)
    }

    pub fn bundled_roster(files: Library) -> Result<Roster, LoadError> {
        Roster::load(Roster::PATH, rule_files::bytes(files, Roster::PATH))
    }

    /// Loads the rules with any roster. `find` returns the monster of a row, and `library` supplies the suggestions for
    /// an unknown one.
    pub fn new(
        roster: Roster,
        find: &dyn Fn(&MonsterId) -> Option<Kind>,
        library: Library,
        files: Library,
    ) -> Result<Self, LoadError> {
        let lookup = RosterLookup { find, library, origin: &roster.origin };
        let mut kinds = Vec::new();
        for (act, pool) in roster.acts.iter().enumerate() {
            for (number, row) in pool.foes.iter().enumerate() {
                let key = KeyPath::root("acts").index(act).key("foes").index(number);
                let kind = lookup.kind(&row.monster, &key)?;
                if row.minds.iter().any(|mind| kind.in_phase(mind.form).is_none()) {
                    let message = "names a form that is not one of the monster's phases";
                    return Err(roster.origin.fault(&key.key("minds"), message));
                }
                kinds.push(kind);
            }
        }
        let (content, _) = rule_files::load(files, "gambit/content.json")?;
        Ok(Self { content, hoard: Hoard::load(files)?, roster, bestiary: Bestiary::new(kinds) })
    }

    pub fn roster(&self) -> &Roster {
        &self.roster
    }

    /// # Panics
    /// Panics on a monster that is not on the roster. So do [`kind`](Self::kind) and [`definition`](Self::definition).
    pub fn row(&self, monster: &MonsterId) -> &Row {
        let (_, row) = self.roster.find(monster).expect("a foe is on the roster");
        row
    }

    pub fn kind(&self, monster: &MonsterId) -> &Kind {
        self.bestiary.kind(monster)
    }

    pub fn definition(&self, monster: &MonsterId) -> &MonsterDefinition {
        self.kind(monster).definition()
    }
}
