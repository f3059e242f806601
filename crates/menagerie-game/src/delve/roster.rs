//! Reads and checks Delve's roster: the file that gives each monster its health, dice and spell in this game.

use monster_definition::{Id, KeyPath, LoadError, MonsterId, MoveId, Origin, Status, Unknown, load_data};
use serde::Deserialize;

use super::{Blow, DamageKind, FLOORS, Rating, Roll};
use crate::{ShortId, rule_files};

/// No health, die or bonus may be larger than this.
const LARGEST: i32 = 100;
/// A spell rolls at most this many dice.
const MOST_DICE: u32 = 4;

const MOST_ROWS: usize = 256;

/// A level of difficulty. It says which floors its monsters appear on, and what numbers the linter expects of them.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Band {
    pub id: Id,
    /// The least and the most health that a monster of this band should have.
    pub hp: [i32; 2],
    /// The least and the most for its power die.
    pub power: [i32; 2],
    /// The least and the most for its armour die.
    pub armor: [i32; 2],
    /// If true, each of its monsters should have a bonus on its armour.
    #[serde(default)]
    pub needs_bonus: bool,
    /// The largest bonus or penalty that a monster should have on its power or its armour.
    pub most_bonus: u8,
    /// The first floor on which it appears.
    pub from: u32,
    /// The percentage that it gives of the foes that no deeper band has given.
    pub share: u32,
}

/// A magic attack from afar. It takes a turn to aim, in plain sight.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Spell {
    /// The monster's own attack that shows it.
    pub attack: MoveId,
    /// How many dice it rolls.
    pub dice: u32,
    /// The size of those dice.
    pub die: i32,
    /// How many tiles it reaches.
    pub range: i32,
    /// The turns after a cast before the monster can aim again.
    pub rest: u32,
}

/// One monster's numbers.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Row {
    pub monster: MonsterId,
    pub band: Id,
    pub hp: u32,
    /// The size of its power die.
    pub power: i32,
    #[serde(default)]
    pub power_bonus: i32,
    /// The size of its armour die.
    pub armor: i32,
    #[serde(default)]
    pub armor_bonus: i32,
    /// The health that it regains each turn.
    #[serde(default)]
    pub regenerates: u32,
    pub spell: Option<Spell>,
    /// The statuses that the hero gets from each of its blows that wounds.
    #[serde(default)]
    pub inflicts: Vec<Id>,
    /// The IDs of its traits, of those that Delve's content has.
    #[serde(default)]
    pub traits: Vec<ShortId>,
    /// If true, it is met only on the last floor, whose stair is shut while it lives.
    #[serde(default)]
    pub is_keeper: bool,
    /// The percentage of these monsters that wear a suit.
    #[serde(default)]
    pub wears: u32,
    /// The monster's phase whose form shows a suit.
    #[serde(default)]
    pub suited_phase: usize,
    /// The percentage of these monsters that leave an item.
    #[serde(default)]
    pub hoards: u32,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct File {
    bands: Vec<Band>,
    rows: Vec<Row>,
    #[serde(default)]
    statuses: Vec<Status>,
}

#[derive(Clone, Debug)]
pub struct Roster {
    /// The bands, from the shallowest to the deepest.
    pub bands: Vec<Band>,
    pub rows: Vec<Row>,
    /// The statuses that its rows can name, beside the bundled ones.
    pub statuses: Vec<Status>,
    /// The file's text, so that a later fault can be reported at its line.
    pub origin: Origin,
}

impl Spell {
    pub fn blow(&self) -> Blow {
        Blow::new(DamageKind::Magic, Roll::Plain(self.dice, self.die), 0)
    }
}

impl Row {
    pub fn power(&self) -> Rating {
        Rating { die: self.power, bonus: self.power_bonus }
    }

    pub fn armor(&self) -> Rating {
        Rating { die: self.armor, bonus: self.armor_bonus }
    }

    /// Returns a monster's health and turns of venom after one more turn. Venom takes a point, and stops it from
    /// regenerating.
    pub(super) fn upkeep(&self, health: u32, venom: u32) -> (u32, u32) {
        match (health, venom) {
            (0, _) => (0, 0),
            (_, 0) => ((health + self.regenerates).min(self.hp).max(health), 0),
            _ => (health - 1, venom - 1),
        }
    }
}

impl Roster {
    pub const PATH: &str = "delve/roster.json";

    /// Reads a roster, and refuses one that could not be played. Whether a row is within its band is for the linter to
    /// say.
    pub fn load(name: &str, bytes: &[u8]) -> Result<Self, LoadError> {
        let (File { bands, rows, statuses }, origin) = load_data(name, bytes)?;
        let roster = Self { bands, rows, statuses, origin };
        roster.validate()?;
        Ok(roster)
    }

    /// Returns the statuses that a row's blows give.
    pub fn inflicted_by<'a>(&'a self, row: &'a Row) -> impl Iterator<Item = &'a Status> {
        row.inflicts.iter().filter_map(|id| Status::find(id, &self.statuses))
    }

    fn validate(&self) -> Result<(), LoadError> {
        self.origin.check_statuses(&KeyPath::root("statuses"), &self.statuses)?;
        for (name, count, most) in [("bands", self.bands.len(), FLOORS as usize), ("rows", self.rows.len(), MOST_ROWS)]
        {
            self.origin.require(
                (1..=most).contains(&count),
                &KeyPath::root(name),
                &format!("needs from 1 to {most}"),
            )?;
        }
        for number in 0..self.rows.len() {
            self.validate_row(number)?;
        }
        for number in 0..self.bands.len() {
            self.validate_band(number)?;
        }
        Ok(())
    }

    fn validate_row(&self, number: usize) -> Result<(), LoadError> {
        let row = &self.rows[number];
        let key = KeyPath::root("rows").index(number);
        self.origin.require(self.number_of(&row.monster) == Some(number), &key.key("monster"), "has two rows")?;
        if self.band_of(row).is_none() {
            let unknown = Unknown::new("band", row.band.as_str(), self.bands.iter().map(|band| band.id.as_str()));
            return Err(self.origin.fault(&key.key("band"), unknown));
        }
        let within = |key: KeyPath, value: i64, least: i32, most: i32| {
            let holds = (least.into()..=most.into()).contains(&value);
            self.origin.require(holds, &key, &format!("goes from {least} to {most}"))
        };
        within(key.key("hp"), row.hp.into(), 1, LARGEST)?;
        within(key.key("power"), row.power.into(), 0, LARGEST)?;
        within(key.key("armor"), row.armor.into(), 0, LARGEST)?;
        within(key.key("power_bonus"), row.power_bonus.into(), -LARGEST, LARGEST)?;
        within(key.key("armor_bonus"), row.armor_bonus.into(), -LARGEST, LARGEST)?;
        within(key.key("regenerates"), row.regenerates.into(), 0, LARGEST)?;
        within(key.key("wears"), row.wears.into(), 0, 100)?;
        within(key.key("hoards"), row.hoards.into(), 0, 100)?;
        rule_files::check_statuses(&row.inflicts, &self.statuses, &key.key("inflicts"), &self.origin)?;
        if let Some(spell) = &row.spell {
            let key = key.key("spell");
            within(key.key("dice"), spell.dice.into(), 1, MOST_DICE as i32)?;
            within(key.key("die"), spell.die.into(), 1, LARGEST)?;
            within(key.key("range"), spell.range.into(), 2, 9)?;
            within(key.key("rest"), spell.rest.into(), 0, LARGEST)?;
        }
        Ok(())
    }

    fn validate_band(&self, number: usize) -> Result<(), LoadError> {
        let band = &self.bands[number];
        let shallower = &self.bands[..number];
        let key = KeyPath::root("bands").index(number);
        let require = |holds, name: &str, message: &str| self.origin.require(holds, &key.key(name), message);
        let follows = match shallower.last() {
            Some(before) => (before.from + 1..=FLOORS).contains(&band.from),
            None => band.from == 1,
        };
        require(follows, "from", "must be 1 in the first band, and rise to at most 13")?;
        require(band.share <= 100, "share", "goes from 0 to 100")?;
        require(shallower.iter().all(|other| other.id != band.id), "id", "is used twice")?;
        require(self.rows.iter().any(|row| row.band == band.id && !row.is_keeper), "id", "has no row")?;
        for (name, [least, most]) in [("hp", band.hp), ("power", band.power), ("armor", band.armor)] {
            require(least <= most, name, "gives its least, and then its most")?;
        }
        Ok(())
    }

    /// Returns the index of a monster's row.
    pub fn number_of(&self, monster: &MonsterId) -> Option<usize> {
        self.rows.iter().position(|row| row.monster == *monster)
    }

    pub fn find(&self, monster: &MonsterId) -> Option<&Row> {
        self.rows.get(self.number_of(monster)?)
    }

    pub fn band_of(&self, row: &Row) -> Option<&Band> {
        self.bands.iter().find(|band| band.id == row.band)
    }
}
