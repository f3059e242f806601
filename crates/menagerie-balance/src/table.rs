//! Loads Descent's reference table: a hero for each tier, and the bands that the tier's monsters should fall in.

use std::fmt;

use menagerie_game::Ratio;
use menagerie_game::descent::{Attribute, Attributes, HIGHEST_LEVEL, HIGHEST_TIER, Hero, hero_tier};
use monster_definition::{Factor, KeyPath, LoadError, Origin, load_data};
use serde::{Deserialize, Serialize};

/// The largest number that the table may hold. A monster's stats have the same limit.
pub(crate) const LARGEST: u32 = 1_000_000;

/// A range of whole numbers with both ends inside it. A file writes it as `[low, high]`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Band(pub u32, pub u32);

impl Band {
    /// Returns a band with no upper limit.
    pub(crate) fn at_least(low: u32) -> Self {
        Self(low, u32::MAX)
    }

    pub fn low(self) -> u32 {
        self.0
    }

    /// Returns the upper limit, which is `u32::MAX` if there is none.
    pub fn high(self) -> u32 {
        self.1
    }

    pub fn holds(self, value: u32) -> bool {
        (self.low()..=self.high()).contains(&value)
    }

    pub(crate) fn nearest_to(self, value: u32) -> u32 {
        value.clamp(self.low(), self.high())
    }
}

impl fmt::Display for Band {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self(low, u32::MAX) => write!(f, "{low} or more"),
            Self(low, high) => write!(f, "{low} to {high}"),
        }
    }
}

/// One row of the table: a tier's reference hero, and the bands for its monsters.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Tier {
    /// The tier's number, from 1 to 10.
    pub tier: u32,
    /// What its reference hero is called.
    pub hero: String,
    /// The levels of the heroes who meet this tier's monsters.
    pub levels: Band,
    /// The reference hero's health.
    pub hp: u32,
    /// The reference hero's strength, which powers physical skills.
    pub str: u32,
    /// The reference hero's intellect, which powers magic skills.
    pub int: u32,
    /// The reference hero's defense, which is subtracted from physical damage.
    pub def: u32,
    /// The reference hero's resistance, which is subtracted from magic damage.
    pub res: u32,
    /// The multiplier on the power of the reference hero's skills.
    pub scaling: Factor,
    /// The band for a monster's `max_health`.
    pub monster_hp: Band,
    /// The band for a monster's `defense`.
    pub defense: Band,
    /// The band for a monster's hardest hit, as a percentage of the reference hero's health.
    pub top_hit_pct: Band,
    /// The band for the turns that the reference hero needs to kill a monster.
    pub turns_to_kill: Band,
    /// The highest chance, from 0 to 1, at which a monster may drop an item that can be traded.
    pub drop_cap: f64,
}

impl Tier {
    /// Returns the tier's reference hero, whose MP and SPD are a new hero's.
    pub fn reference(&self) -> Hero {
        let attributes = Attributes::from_fn(|attribute| match attribute {
            Attribute::Hp => self.hp,
            Attribute::Str => self.str,
            Attribute::Int => self.int,
            Attribute::Def => self.def,
            Attribute::Res => self.res,
            Attribute::Mp | Attribute::Spd => Attributes::LEVEL_ONE[attribute],
        });
        Hero { scaling: self.scaling, ..Hero::new(self.tier, attributes) }
    }

    /// Returns the level at which a simulated hero is exactly the reference hero.
    pub fn level(&self) -> u32 {
        (self.levels.low() + self.levels.high()).div_ceil(2)
    }

    /// Returns the top hit's band, in HP.
    pub fn top_hit(&self) -> Band {
        Band((self.hp * self.top_hit_pct.low()).div_ceil(100), self.hp * self.top_hit_pct.high() / 100)
    }
}

/// How an elite's bands of health and turns differ from its tier's: each end is multiplied, and rounded down.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Elite {
    pub low: Factor,
    pub high: Factor,
}

impl Default for Elite {
    fn default() -> Self {
        Self { low: Factor::from_thousandths(1300), high: Factor::from_thousandths(1500) }
    }
}

impl Elite {
    pub fn band(self, regular: Band) -> Band {
        Band(Ratio::from(self.low).floor_of(regular.low()), Ratio::from(self.high).floor_of(regular.high()))
    }
}

#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Table {
    /// There is at least one tier, and they are in rising order.
    pub tiers: Vec<Tier>,
    #[serde(default)]
    pub elite: Elite,
    /// The band for the turns that one reference hero needs to kill a boss.
    pub boss_turns: Band,
    /// The band for the turns that one reference hero needs to kill a party boss.
    pub party_boss_turns: Band,
    /// The band for the turns that three reference heroes need to kill a party boss.
    pub party_boss_turns_for_three: Band,
}

impl Table {
    /// The bundled table's path among Descent's data files.
    pub const PATH: &str = "descent/reference.json";

    pub fn load(name: &str, bytes: &[u8]) -> Result<Self, LoadError> {
        let (table, origin): (Self, _) = load_data(name, bytes)?;
        table.validate(&origin)?;
        Ok(table)
    }

    fn validate(&self, origin: &Origin) -> Result<(), LoadError> {
        let require =
            |holds: bool, path: KeyPath, message: &str| if holds { Ok(()) } else { Err(origin.fault(&path, message)) };
        let require_band = |path: KeyPath, Band(low, high), Band(least, most)| {
            let message = format!("needs [low, high], with {least} <= low <= high <= {most}");
            require(least <= low && low <= high && high <= most, path, &message)
        };
        require(!self.tiers.is_empty(), KeyPath::root("tiers"), "needs at least one tier")?;
        let mut tier_before = 0;
        let mut level_before = 0;
        for (index, row) in self.tiers.iter().enumerate() {
            let at = |key: &str| KeyPath::root("tiers").index(index).key(key);
            let is_next = tier_before < row.tier && row.tier <= HIGHEST_TIER;
            require(is_next, at("tier"), "tiers go from 1 to 10, each above the one before")?;
            require_band(at("levels"), row.levels, Band(level_before + 1, HIGHEST_LEVEL))?;
            for (key, value) in [("hp", row.hp), ("str", row.str), ("int", row.int), ("def", row.def), ("res", row.res)]
            {
                require(value <= LARGEST, at(key), "is over the limit of 1000000")?;
            }
            require(row.hp > 0, at("hp"), "must be at least 1")?;
            require(row.scaling.thousandths() > 0, at("scaling"), "must be above 0")?;
            require_band(at("monster_hp"), row.monster_hp, Band(1, LARGEST))?;
            require_band(at("defense"), row.defense, Band(0, LARGEST))?;
            require_band(at("top_hit_pct"), row.top_hit_pct, Band(0, 100))?;
            require_band(at("turns_to_kill"), row.turns_to_kill, Band(1, LARGEST))?;
            require((0.0..=1.0).contains(&row.drop_cap), at("drop_cap"), "is a chance, from 0 to 1")?;
            tier_before = row.tier;
            level_before = row.levels.high();
        }
        let is_ordered = Factor::ONE <= self.elite.low && self.elite.low <= self.elite.high;
        require(is_ordered, KeyPath::root("elite"), "needs 1 <= low <= high")?;
        require_band(KeyPath::root("boss_turns"), self.boss_turns, Band(1, LARGEST))?;
        require_band(KeyPath::root("party_boss_turns"), self.party_boss_turns, Band(1, LARGEST))?;
        require_band(KeyPath::root("party_boss_turns_for_three"), self.party_boss_turns_for_three, Band(1, LARGEST))
    }

    pub fn tier(&self, tier: u32) -> Option<&Tier> {
        self.tiers.iter().find(|row| row.tier == tier)
    }

    /// Returns the level of hero that a monster of this tier is meant for. Past the table, it is the last row's.
    pub fn level_for(&self, tier: u32) -> u32 {
        self.tiers.iter().rfind(|row| row.tier <= tier).unwrap_or(&self.tiers[0]).level()
    }

    /// Returns the highest level that the table covers.
    pub fn last_level(&self) -> u32 {
        self.tiers.last().map_or(1, |row| row.levels.high())
    }

    /// Returns a geared hero of any level. The attributes lie on straight lines from a new hero at level 1 through each
    /// reference hero, and the last line goes on past the table.
    pub fn hero_at(&self, level: u32) -> Hero {
        let mut points = Vec::new();
        if self.tiers[0].level() > 1 {
            points.push((1, Attributes::LEVEL_ONE));
        }
        points.extend(self.tiers.iter().map(|row| (row.level(), row.reference().attributes)));
        let next = points.iter().position(|&(point_level, _)| point_level >= level).unwrap_or(points.len() - 1);
        let (from_level, from) = points[next.saturating_sub(1)];
        let (to_level, to) = points[next];
        let levels_gone = i64::from(level) - i64::from(from_level);
        let levels_apart = i64::from(to_level - from_level).max(1);
        let attributes = Attributes::from_fn(|attribute| {
            let start = i64::from(from[attribute]);
            let value = start + (i64::from(to[attribute]) - start) * levels_gone / levels_apart;
            let least = if attribute == Attribute::Hp { 1 } else { 0 };
            value.clamp(least, LARGEST.into()) as u32
        });
        match self.tiers.iter().find(|row| row.levels.holds(level)) {
            Some(row) => Hero { scaling: row.scaling, ..Hero::new(row.tier, attributes) },
            None => Hero::new(hero_tier(level), attributes),
        }
    }
}
