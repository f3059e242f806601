//! All that does not change in a run: the acts, the roster and the monsters.

use monster_definition::{KeyPath, Library, LoadError, MonsterDefinition, MonsterId};
use monster_runtime::Kind;
use serde::Deserialize;

use super::{Hero, Roster, Row};
use crate::rule_files::{self, RosterLookup};
use crate::{Bestiary, Look, bundled_kind};

pub const ACTS: usize = 3;

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Act {
    pub name: String,
    pub about: String,
    pub look: Look,
    /// Its stage, in the signs of a zone's map. The foes stand about the `@`.
    pub map: Vec<String>,
    /// The might and the element chance that a hero usually has by its middle, for a single fight.
    pub usual: (u32, u32),
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Content {
    pub hero: Hero,
    pub acts: [Act; ACTS],
}

#[derive(Clone, Debug)]
pub struct Rules {
    pub content: Content,
    roster: Roster,
    bestiary: Bestiary,
}

impl Rules {
    /// From the library of figures, and Gambit's data files.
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

    /// With any roster. `find` gives the monster of a row.
    pub fn new(
        roster: Roster,
        find: &dyn Fn(&MonsterId) -> Option<Kind>,
        library: Library,
        files: Library,
    ) -> Result<Self, LoadError> {
        let lookup = RosterLookup { find, library, origin: &roster.origin };
        let mut kinds = Vec::new();
        for (act, number, row) in
            (0..ACTS).flat_map(|act| (0..).zip(&roster.acts[act].foes).map(move |it| (act, it.0, it.1)))
        {
            let key = KeyPath::root("acts").index(act).key("foes").index(number);
            let kind = lookup.kind(&row.monster, &key)?;
            let has_forms = row.minds.iter().all(|it| kind.in_phase(it.form).is_some());
            roster.origin.require(
                has_forms,
                &key.key("minds"),
                "names a form that is not one of the monster's phases",
            )?;
            kinds.push(kind);
        }
        let (content, _) = rule_files::load(files, "gambit/content.json")?;
        Ok(Self { content, roster, bestiary: Bestiary::new(kinds) })
    }

    pub fn roster(&self) -> &Roster {
        &self.roster
    }

    /// # Panics
    /// On a monster that is not on the roster. So do [`kind`](Self::kind) and [`definition`](Self::definition).
    pub fn row(&self, monster: &MonsterId) -> &Row {
        self.roster.find(monster).expect("a foe is on the roster").1
    }

    pub fn kind(&self, monster: &MonsterId) -> &Kind {
        self.bestiary.kind(monster)
    }

    pub fn definition(&self, monster: &MonsterId) -> &MonsterDefinition {
        self.kind(monster).definition()
    }
}
