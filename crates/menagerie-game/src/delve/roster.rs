//! The table that gives monsters this mode's numbers.

use monster_definition::{Id, KeyPath, LoadError, MonsterId, MoveId, Origin, Unknown, load_data};
use serde::Deserialize;

use super::{Blow, DamageKind, FLOORS, Rating, Roll};

/// Of any health, die or bonus; and of the dice of a spell.
const LARGEST: i32 = 100;
const MOST_DICE: u32 = 4;

#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Band {
    pub id: Id,
    /// The least and the most that a row of it should have.
    pub hp: [i32; 2],
    pub power: [i32; 2],
    pub armor: [i32; 2],
    /// On its armour.
    #[serde(default)]
    pub needs_bonus: bool,
    /// On its power or its armour, either way.
    pub most_bonus: u8,
    /// From this floor on, it gives this percentage of the foes that no later band does.
    pub from: u32,
    pub share: u32,
}

/// It takes a turn to aim, in plain sight.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Spell {
    /// The monster's own attack, which shows it.
    pub attack: MoveId,
    pub dice: u32,
    pub die: i32,
    /// Tiles.
    pub range: i32,
    /// Turns before it can aim again.
    pub rest: u32,
}

#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Row {
    pub monster: MonsterId,
    pub band: Id,
    pub hp: u32,
    pub power: i32,
    #[serde(default)]
    pub power_bonus: i32,
    pub armor: i32,
    #[serde(default)]
    pub armor_bonus: i32,
    /// Health a turn.
    #[serde(default)]
    pub regenerates: u32,
    pub spell: Option<Spell>,
    /// The percentage of them that wear a suit, and the phase whose form shows one.
    #[serde(default)]
    pub wears: u32,
    #[serde(default)]
    pub suited_phase: usize,
    /// The percentage of them that leave a find.
    #[serde(default)]
    pub hoards: u32,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct File {
    bands: Vec<Band>,
    rows: Vec<Row>,
}

#[derive(Clone, Debug)]
pub struct Roster {
    /// From the shallowest.
    pub bands: Vec<Band>,
    pub rows: Vec<Row>,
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

    /// Its health and its turns of venom, after a turn. Venom takes a point, and stops it from regenerating.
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

    /// Refuses what could not be played. Whether a row is within its band is for the linter to say.
    pub fn load(name: &str, bytes: &[u8]) -> Result<Self, LoadError> {
        let (File { bands, rows }, origin) = load_data(name, bytes)?;
        let roster = Self { bands, rows, origin };
        roster.validate()?;
        Ok(roster)
    }

    fn validate(&self) -> Result<(), LoadError> {
        let require = |holds, key: KeyPath, message: &str| self.origin.require(holds, &key, message);
        let counts = [("bands", self.bands.len(), FLOORS as usize), ("rows", self.rows.len(), 256)];
        for (name, count, most) in counts {
            require((1..=most).contains(&count), KeyPath::root(name), &format!("needs from 1 to {most}"))?;
        }
        for (number, row) in self.rows.iter().enumerate() {
            let key = KeyPath::root("rows").index(number);
            require(self.number_of(&row.monster) == Some(number), key.key("monster"), "has two rows")?;
            let unknown = || Unknown::new("band", row.band.as_str(), self.bands.iter().map(|it| it.id.as_str()));
            self.band_of(row).ok_or_else(|| self.origin.fault(&key.key("band"), unknown()))?;
            let spell = row.spell.iter().flat_map(|it| {
                [
                    ("spell.dice", it.dice.into(), 1, MOST_DICE as i32),
                    ("spell.die", it.die.into(), 1, LARGEST),
                    ("spell.range", it.range.into(), 2, 9),
                    ("spell.rest", it.rest.into(), 0, LARGEST),
                ]
            });
            let numbers: [(&str, i64, i32, i32); 8] = [
                ("hp", row.hp.into(), 1, LARGEST),
                ("power", row.power.into(), 0, LARGEST),
                ("armor", row.armor.into(), 0, LARGEST),
                ("power_bonus", row.power_bonus.into(), -LARGEST, LARGEST),
                ("armor_bonus", row.armor_bonus.into(), -LARGEST, LARGEST),
                ("regenerates", row.regenerates.into(), 0, LARGEST),
                ("wears", row.wears.into(), 0, 100),
                ("hoards", row.hoards.into(), 0, 100),
            ];
            for (name, value, least, most) in numbers.into_iter().chain(spell) {
                let key = name.split('.').fold(key.clone(), |key, it| key.key(it));
                require((least.into()..=most.into()).contains(&value), key, &format!("goes from {least} to {most}"))?;
            }
        }
        for (number, band) in self.bands.iter().enumerate() {
            let (key, before) = (KeyPath::root("bands").index(number), &self.bands[..number]);
            let follows = before.last().map_or(band.from == 1, |it| (it.from + 1..=FLOORS).contains(&band.from));
            require(follows, key.key("from"), "must be 1 in the first band, and rise to at most 13")?;
            require(band.share <= 100, key.key("share"), "goes from 0 to 100")?;
            require(before.iter().all(|it| it.id != band.id), key.key("id"), "is used twice")?;
            require(self.rows.iter().any(|it| it.band == band.id), key.key("id"), "has no row")?;
            for (name, [least, most]) in [("hp", band.hp), ("power", band.power), ("armor", band.armor)] {
                require(least <= most, key.key(name), "gives its least, and then its most")?;
            }
        }
        Ok(())
    }

    pub fn number_of(&self, monster: &MonsterId) -> Option<usize> {
        self.rows.iter().position(|it| it.monster == *monster)
    }

    pub fn find(&self, monster: &MonsterId) -> Option<&Row> {
        self.rows.get(self.number_of(monster)?)
    }

    pub fn band_of(&self, row: &Row) -> Option<&Band> {
        self.bands.iter().find(|it| it.id == row.band)
    }
}
