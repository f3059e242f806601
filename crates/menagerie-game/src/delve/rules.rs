//! Loads all that stays the same throughout a run of Delve: the content, the roster and the monsters.

use monster_definition::{Id, KeyPath, Library, LoadError, MonsterDefinition, MonsterId, Unknown, load};
use monster_runtime::Kind;

use super::{Calling, Class, Content, Effect, Item, Roster, Row, Slot, Ware};
use crate::rule_files::{self, RosterLookup};
use crate::{Bestiary, ShortId, bundled_kind};

/// A run is won by taking the stair of this floor.
pub const FLOORS: u32 = 13;
/// No item that a user enters, or that a save holds, may have a larger bonus or penalty than this.
pub(super) const LARGEST_BONUS: i32 = 99;

/// All of Delve's fixed data, loaded and checked: its content, its roster of foes, and its heroes' figures.
#[derive(Clone, Debug)]
pub struct Rules {
    pub content: Content,
    roster: Roster,
    /// The monster of each of the roster's rows.
    kinds: Vec<Kind>,
    /// The body and moves of each of the callings.
    figures: Vec<Kind>,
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
        let content = Content::load(files)?;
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
            check_traits(row, &key.key("traits"), &roster, &content)?;
            kinds.push(kind);
        }
        let mut figures = Vec::new();
        for calling in &content.callings {
            let path = format!("delve/{}.json", calling.id);
            figures.push(Kind::new(&load(&path, rule_files::bytes(files, &path), &library)?.definition));
        }
        Ok(Self { content, roster, kinds, figures })
    }

    pub fn roster(&self) -> &Roster {
        &self.roster
    }

    fn place_of_calling(&self, id: Option<ShortId>) -> usize {
        self.content.callings.iter().position(|calling| Some(calling.id) == id).unwrap_or(0)
    }

    /// Returns the calling that has this ID, or else the first.
    pub fn calling(&self, id: Option<ShortId>) -> &Calling {
        &self.content.callings[self.place_of_calling(id)]
    }

    /// Returns the body and moves of the hero of a calling.
    pub fn figure(&self, calling: Option<ShortId>) -> &Kind {
        &self.figures[self.place_of_calling(calling)]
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
        Err(Unknown::new(slot.holds(), text, fitting().map(|ware| ware.id.as_str()).chain(["none"])))
    }
}

/// Refuses a row's trait that the content lacks, or that summons a monster which has no row.
fn check_traits(row: &Row, key: &KeyPath, roster: &Roster, content: &Content) -> Result<(), LoadError> {
    for (number, id) in row.traits.iter().enumerate() {
        let key = key.index(number);
        let Some(named) = content.traits.iter().find(|each| each.id == *id) else {
            let known = content.traits.iter().map(|each| each.id.as_str());
            return Err(roster.origin.fault(&key, Unknown::new("trait", id.as_str(), known)));
        };
        roster.origin.require(!row.traits[..number].contains(id), &key, "is named twice")?;
        for effect in &named.does {
            if let Effect::Summon(monster) = effect {
                let message = format!("summons {monster}, which has no row");
                roster.origin.require(roster.find(monster).is_some(), &key, &message)?;
            }
        }
    }
    Ok(())
}

/// Splits `plate-1` into `plate` and -1. Returns `None` unless the text ends in a bonus that an item can have.
fn split_bonus(text: &str) -> Option<(&str, i32)> {
    let (id, bonus) = text.split_at(text.rfind(['+', '-'])?);
    let bonus: i32 = bonus.parse().ok()?;
    if bonus.unsigned_abs() <= LARGEST_BONUS as u32 { Some((id, bonus)) } else { None }
}
