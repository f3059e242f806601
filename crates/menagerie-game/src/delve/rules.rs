//! Loads all that stays the same throughout a run of Delve: the content, the roster and the monsters.

use monster_definition::{Id, KeyPath, Library, LoadError, MonsterDefinition, MonsterId, Unknown, load};
use monster_runtime::Kind;
use serde::Deserialize;

use super::{Class, Item, Roster, Row, Slot, Ware};
use crate::rule_files::{self, RosterLookup};
use crate::{Bestiary, Look, bundled_kind};

/// A run is won by taking the stair of this floor.
pub const FLOORS: u32 = 13;
/// The file of the hero's body and moves.
const HERO_FILE: &str = "delve/delver.json";
/// No item that a user enters, or that a save holds, may have a larger bonus or penalty than this.
pub(super) const LARGEST_BONUS: i32 = 99;

/// The hero at the start of a run.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Start {
    pub health: u32,
    /// The number of sides of the power die, without gear.
    pub power: i32,
    /// The number of sides of the armour die, without gear.
    pub armor: i32,
    /// What is worn, as pairs of a ware's ID and a bonus.
    pub gear: Vec<(Id, i32)>,
}

/// How large and how full the floors are, from the floor `from` until the next such entry.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Crowd {
    pub from: u32,
    /// The number of rooms across and down.
    pub rooms: [i32; 2],
    pub foes: u32,
    pub traps: u32,
    /// The number of items that lie on the floor.
    pub finds: u32,
}

/// The name and the look of the floors, from the floor `from` until the next such entry.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Region {
    pub from: u32,
    pub name: String,
    pub look: Look,
}

/// The keys of Delve's `content.json`.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Content {
    pub hero: Start,
    pub crowds: Vec<Crowd>,
    pub regions: Vec<Region>,
    /// Pairs of a floor's number and the wares that it always holds, besides its other finds.
    pub caches: Vec<(u32, Vec<Id>)>,
    /// Every type of item. An [`Item`] is one of a ware, with its own bonus.
    pub wares: Vec<Ware>,
}

/// All of Delve's fixed data, loaded and checked: its content, its roster of foes, and its hero's figure.
#[derive(Clone, Debug)]
pub struct Rules {
    pub content: Content,
    roster: Roster,
    /// The monster of each of the roster's rows.
    kinds: Vec<Kind>,
    figure: Kind,
}

impl Content {
    pub const PATH: &str = "delve/content.json";

    pub fn crowd(&self, depth: u32) -> &Crowd {
        self.crowds.iter().rfind(|crowd| crowd.from <= depth).unwrap_or(&self.crowds[0])
    }

    pub fn region(&self, depth: u32) -> &Region {
        self.regions.iter().rfind(|region| region.from <= depth).unwrap_or(&self.regions[0])
    }

    pub fn ware(&self, id: &str) -> Option<&Ware> {
        self.wares.iter().find(|ware| ware.id.as_str() == id)
    }

    fn load(files: Library) -> Result<Self, LoadError> {
        let (content, origin) = rule_files::load::<Self>(files, Self::PATH)?;
        origin.require(!content.crowds.is_empty(), &KeyPath::root("crowds"), "needs an entry")?;
        origin.require(!content.regions.is_empty(), &KeyPath::root("regions"), "needs an entry")?;
        let worn = content.hero.gear.iter().map(|(id, _)| id);
        let cached = content.caches.iter().flat_map(|(_, ids)| ids);
        let fired = content.wares.iter().filter_map(|ware| ware.fires.as_ref());
        for id in worn.chain(cached).chain(fired) {
            origin.require(content.ware(id.as_str()).is_some(), &KeyPath::root("wares"), &format!("lacks {id}"))?;
        }
        Ok(content)
    }
}

impl Rules {
    /// Loads Delve's data `files`, and the monsters of `library` that their roster names.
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

    /// Loads the rules with any roster. `find` returns the monster of a row. `library` is what the hero's figure
    /// extends, and supplies the suggestions for an unknown monster.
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
            let attacks = || kind.definition().attacks.iter().map(|attack| attack.id.as_str());
            if let Some(spell) = &row.spell
                && attacks().all(|id| id != spell.attack.as_str())
            {
                let unknown = Unknown::new("attack", spell.attack.as_str(), attacks());
                return Err(roster.origin.fault(&key.key("spell").key("attack"), unknown));
            }
            // A foe that wears a suit of armour is shown in the form of this boss phase.
            let has_phase = kind.in_phase(row.suited_phase).is_some();
            roster.origin.require(has_phase, &key.key("suited_phase"), "is not one of the monster's phases")?;
            kinds.push(kind);
        }
        let figure = load(HERO_FILE, rule_files::bytes(files, HERO_FILE), &library)?.definition;
        Ok(Self { content: Content::load(files)?, roster, kinds, figure: Kind::new(&figure) })
    }

    pub fn roster(&self) -> &Roster {
        &self.roster
    }

    /// Returns the hero's body and moves.
    pub fn figure(&self) -> &Kind {
        &self.figure
    }

    fn index_of(&self, monster: &MonsterId) -> usize {
        self.roster.number_of(monster).expect("a foe is on the roster")
    }

    /// # Panics
    /// Panics on a monster that is not on the roster. So do `kind`, `definition` and `flies`.
    pub fn row(&self, monster: &MonsterId) -> &Row {
        &self.roster.rows[self.index_of(monster)]
    }

    pub fn kind(&self, monster: &MonsterId) -> &Kind {
        &self.kinds[self.index_of(monster)]
    }

    pub fn definition(&self, monster: &MonsterId) -> &MonsterDefinition {
        self.kind(monster).definition()
    }

    pub fn flies(&self, monster: &MonsterId) -> bool {
        self.definition(monster).locomotion.hover > 0.0
    }

    /// # Panics
    /// Panics on an ID that the content lacks.
    pub fn ware(&self, id: &Id) -> &Ware {
        self.content.ware(id.as_str()).expect("an item is of one of the wares")
    }

    pub fn wares(&self, class: Class) -> impl Iterator<Item = &Ware> + Clone {
        self.content.wares.iter().filter(move |ware| ware.class == class)
    }

    /// Reads gear for a slot as a user enters it: `long-sword+2`, `plate-1`, `bow`, or `none` for a bare slot.
    pub fn gear(&self, slot: Slot, text: &str) -> Result<Option<Item>, Unknown> {
        let (id, bonus) = match split_bonus(text) {
            Some((id, bonus)) => (id, Some(bonus)),
            None => (text, None),
        };
        let fitting = || self.content.wares.iter().filter(|ware| ware.class.slot() == Some(slot));
        if let Some(ware) = fitting().find(|ware| ware.id.as_str() == id && (ware.has_bonus() || bonus.is_none())) {
            return Ok(Some(ware.with_bonus(bonus.unwrap_or(ware.plain_bonus()))));
        }
        if text == "none" {
            return Ok(None);
        }
        let what = match slot {
            Slot::Hand => "weapon",
            Slot::Body => "suit",
            Slot::Finger => "ring",
        };
        Err(Unknown::new(what, text, fitting().map(|ware| ware.id.as_str()).chain(["none"])))
    }
}

/// Splits `plate-1` into `plate` and -1. Returns `None` unless the text ends in a bonus that an item can have.
fn split_bonus(text: &str) -> Option<(&str, i32)> {
    let (id, bonus) = text.split_at(text.rfind(['+', '-'])?);
    let bonus: i32 = bonus.parse().ok()?;
    if bonus.unsigned_abs() <= LARGEST_BONUS as u32 { Some((id, bonus)) } else { None }
}
