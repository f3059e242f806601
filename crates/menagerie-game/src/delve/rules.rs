//! All that does not change in a run: the content, the roster and the monsters.

use monster_definition::{Id, KeyPath, Library, LoadError, MonsterDefinition, MonsterId, Unknown, load};
use monster_runtime::Kind;
use serde::Deserialize;

use super::{Class, Item, Roster, Row, Slot, Ware};
use crate::rule_files::{self, RosterLookup};
use crate::{Bestiary, Look, bundled_kind};

pub const FLOORS: u32 = 13;
const FIGURE: &str = "delve/delver.json";
/// Of a bonus that is typed, or saved.
pub(super) const LARGEST_BONUS: i32 = 99;

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Start {
    pub health: u32,
    pub power: i32,
    pub armor: i32,
    /// Each with its bonus.
    pub gear: Vec<(Id, i32)>,
}

/// How full the floors are, from one floor on.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Crowd {
    pub from: u32,
    /// Across and down.
    pub rooms: [i32; 2],
    pub foes: u32,
    pub traps: u32,
    pub finds: u32,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Region {
    pub from: u32,
    pub name: String,
    pub look: Look,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Content {
    pub hero: Start,
    pub crowds: Vec<Crowd>,
    pub regions: Vec<Region>,
    /// What a floor always holds, besides its other finds.
    pub caches: Vec<(u32, Vec<Id>)>,
    pub wares: Vec<Ware>,
}

#[derive(Clone, Debug)]
pub struct Rules {
    pub content: Content,
    roster: Roster,
    /// In the order of the rows.
    kinds: Vec<Kind>,
    figure: Kind,
}

impl Content {
    pub const PATH: &str = "delve/content.json";

    pub fn crowd(&self, depth: u32) -> &Crowd {
        self.crowds.iter().rfind(|it| it.from <= depth).unwrap_or(&self.crowds[0])
    }

    pub fn region(&self, depth: u32) -> &Region {
        self.regions.iter().rfind(|it| it.from <= depth).unwrap_or(&self.regions[0])
    }

    pub fn ware(&self, id: &str) -> Option<&Ware> {
        self.wares.iter().find(|it| it.id.as_str() == id)
    }

    fn load(files: Library) -> Result<Self, LoadError> {
        let (it, origin) = rule_files::load::<Self>(files, Self::PATH)?;
        origin.require(!it.crowds.is_empty() && !it.regions.is_empty(), &KeyPath::root("crowds"), "needs an entry")?;
        let fired = it.wares.iter().filter_map(|it| it.fires.as_ref());
        for id in it.hero.gear.iter().map(|it| &it.0).chain(it.caches.iter().flat_map(|it| &it.1)).chain(fired) {
            origin.require(it.ware(id.as_str()).is_some(), &KeyPath::root("wares"), &format!("lacks {id}"))?;
        }
        Ok(it)
    }
}

impl Rules {
    /// From the library of figures, and Delve's data files.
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
        for (number, row) in roster.rows.iter().enumerate() {
            let key = KeyPath::root("rows").index(number);
            let kind = lookup.kind(&row.monster, &key)?;
            let attacks = || kind.definition().attacks.iter().map(|it| it.id.as_str());
            if let Some(spell) = row.spell.as_ref().filter(|spell| attacks().all(|it| it != spell.attack.as_str())) {
                let unknown = Unknown::new("attack", spell.attack.as_str(), attacks());
                return Err(roster.origin.fault(&key.key("spell").key("attack"), unknown));
            }
            let has_phase = kind.in_phase(row.suited_phase).is_some();
            roster.origin.require(has_phase, &key.key("suited_phase"), "is not one of the monster's phases")?;
            kinds.push(kind);
        }
        let figure = load(FIGURE, rule_files::bytes(files, FIGURE), &library)?.definition;
        Ok(Self { content: Content::load(files)?, roster, kinds, figure: Kind::new(&figure) })
    }

    pub fn roster(&self) -> &Roster {
        &self.roster
    }

    /// The hero's.
    pub fn figure(&self) -> &Kind {
        &self.figure
    }

    fn number_of(&self, monster: &MonsterId) -> usize {
        self.roster.number_of(monster).expect("a foe is on the roster")
    }

    /// # Panics
    /// On a monster that is not on the roster. So do [`kind`](Self::kind) and [`definition`](Self::definition).
    pub fn row(&self, monster: &MonsterId) -> &Row {
        &self.roster.rows[self.number_of(monster)]
    }

    pub fn kind(&self, monster: &MonsterId) -> &Kind {
        &self.kinds[self.number_of(monster)]
    }

    pub fn definition(&self, monster: &MonsterId) -> &MonsterDefinition {
        self.kind(monster).definition()
    }

    pub fn flies(&self, monster: &MonsterId) -> bool {
        self.definition(monster).locomotion.hover > 0.0
    }

    /// # Panics
    /// On an ID that the content lacks.
    pub fn ware(&self, id: &Id) -> &Ware {
        self.content.ware(id.as_str()).expect("an item is of one of the wares")
    }

    pub fn wares(&self, class: Class) -> impl Iterator<Item = &Ware> + Clone {
        self.content.wares.iter().filter(move |it| it.class == class)
    }

    /// Reads gear for a slot as it is typed: `long-sword+2`, `plate-1`, `bow` or `none`.
    pub fn gear(&self, slot: Slot, text: &str) -> Result<Option<Item>, Unknown> {
        let split = text.rfind(['+', '-']).and_then(|at| Some((&text[..at], text[at..].parse::<i32>().ok()?)));
        let split = split.filter(|it| it.1.unsigned_abs() <= LARGEST_BONUS as u32);
        let (id, bonus) = (split.map_or(text, |it| it.0), split.map(|it| it.1));
        let fitting = || self.content.wares.iter().filter(|it| it.class.slot() == Some(slot));
        match fitting().find(|it| it.id.as_str() == id && (it.has_bonus() || bonus.is_none())) {
            None if text == "none" => Ok(None),
            None => Err(Unknown::new(
                ["weapon", "suit", "ring"][slot as usize],
                text,
                fitting().map(|it| it.id.as_str()).chain(["none"]),
            )),
            Some(ware) => Ok(Some(ware.with_bonus(bonus.unwrap_or(ware.plain_bonus())))),
        }
    }
}
