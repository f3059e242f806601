//! The reference table: a hero for each tier, and the bands that its monsters should fall in.

use std::fmt;

use menagerie_game::descent::{Attribute, Attributes, HIGHEST_LEVEL, HIGHEST_TIER, Hero, hero_tier};
use monster_definition::{Factor, KeyPath, LoadError, Origin, load_data};
use serde::{Deserialize, Serialize};

/// As for a monster's stats.
pub(crate) const LARGEST: u32 = 1_000_000;

/// Both ends are inside it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Band(pub u32, pub u32);

impl Band {
    pub fn holds(self, value: u32) -> bool {
        (self.0..=self.1).contains(&value)
    }
}

impl fmt::Display for Band {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.1 == u32::MAX { write!(f, "{} or more", self.0) } else { write!(f, "{} to {}", self.0, self.1) }
    }
}

#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Tier {
    pub tier: u32,
    /// What its reference hero is called.
    pub hero: String,
    pub levels: Band,
    pub hp: u32,
    pub str: u32,
    pub int: u32,
    pub def: u32,
    pub res: u32,
    pub scaling: Factor,
    pub monster_hp: Band,
    pub defense: Band,
    pub top_hit_pct: Band,
    pub turns_to_kill: Band,
    pub drop_cap: f64,
}

impl Tier {
    /// MP and SPD are a new hero's.
    pub fn reference(&self) -> Hero {
        let attributes = Attributes::from_fn(|it| match it {
            Attribute::Hp => self.hp,
            Attribute::Str => self.str,
            Attribute::Int => self.int,
            Attribute::Def => self.def,
            Attribute::Res => self.res,
            Attribute::Mp | Attribute::Spd => Attributes::LEVEL_ONE[it],
        });
        Hero { scaling: self.scaling, ..Hero::new(self.tier, attributes) }
    }

    /// The level at which a simulated hero is exactly the reference hero.
    pub fn level(&self) -> u32 {
        (self.levels.0 + self.levels.1).div_ceil(2)
    }

    /// The top hit's band, in HP.
    pub fn top_hit(&self) -> Band {
        Band((self.hp * self.top_hit_pct.0).div_ceil(100), self.hp * self.top_hit_pct.1 / 100)
    }
}

#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Table {
    /// At least one, in rising order.
    pub tiers: Vec<Tier>,
    pub boss_turns: Band,
    pub party_boss_turns: Band,
    pub party_boss_turns_for_three: Band,
}

impl Table {
    /// Among Descent's data files.
    pub const PATH: &str = "descent/reference.json";

    pub fn load(name: &str, bytes: &[u8]) -> Result<Self, LoadError> {
        let (table, origin): (Self, _) = load_data(name, bytes)?;
        table.validate(&origin)?;
        Ok(table)
    }

    fn validate(&self, origin: &Origin) -> Result<(), LoadError> {
        let require =
            |holds: bool, path: KeyPath, message: &str| if holds { Ok(()) } else { Err(origin.fault(&path, message)) };
        let band = |path: KeyPath, Band(low, high), Band(least, most)| {
            let message = format!("needs [low, high], with {least} <= low <= high <= {most}");
            require(least <= low && low <= high && high <= most, path, &message)
        };
        require(!self.tiers.is_empty(), KeyPath::root("tiers"), "needs at least one tier")?;
        let (mut tier_before, mut level_before) = (0, 0);
        for (index, row) in self.tiers.iter().enumerate() {
            let at = |key: &str| KeyPath::root("tiers").index(index).key(key);
            let is_next = tier_before < row.tier && row.tier <= HIGHEST_TIER;
            require(is_next, at("tier"), "tiers go from 1 to 10, each above the one before")?;
            band(at("levels"), row.levels, Band(level_before + 1, HIGHEST_LEVEL))?;
            for (key, value) in [("hp", row.hp), ("str", row.str), ("int", row.int), ("def", row.def), ("res", row.res)]
            {
                require(value <= LARGEST, at(key), "is over the limit of 1000000")?;
            }
            require(row.hp > 0, at("hp"), "must be at least 1")?;
            require(row.scaling.thousandths() > 0, at("scaling"), "must be above 0")?;
            band(at("monster_hp"), row.monster_hp, Band(1, LARGEST))?;
            band(at("defense"), row.defense, Band(0, LARGEST))?;
            band(at("top_hit_pct"), row.top_hit_pct, Band(0, 100))?;
            band(at("turns_to_kill"), row.turns_to_kill, Band(1, LARGEST))?;
            require((0.0..=1.0).contains(&row.drop_cap), at("drop_cap"), "is a chance, from 0 to 1")?;
            (tier_before, level_before) = (row.tier, row.levels.1);
        }
        band(KeyPath::root("boss_turns"), self.boss_turns, Band(1, LARGEST))?;
        band(KeyPath::root("party_boss_turns"), self.party_boss_turns, Band(1, LARGEST))?;
        band(KeyPath::root("party_boss_turns_for_three"), self.party_boss_turns_for_three, Band(1, LARGEST))
    }

    pub fn tier(&self, tier: u32) -> Option<&Tier> {
        self.tiers.iter().find(|it| it.tier == tier)
    }

    /// The level that a monster of this tier is meant for. Past the table, the last row's.
    pub fn level_for(&self, tier: u32) -> u32 {
        self.tiers.iter().rfind(|it| it.tier <= tier).unwrap_or(&self.tiers[0]).level()
    }

    pub fn last_level(&self) -> u32 {
        self.tiers.last().map_or(1, |it| it.levels.1)
    }

    /// A geared hero of any level: on straight lines from a new hero at level 1 through each reference hero, and on.
    pub fn hero_at(&self, level: u32) -> Hero {
        let start = Some((1, Attributes::LEVEL_ONE)).filter(|_| self.tiers[0].level() > 1);
        let points: Vec<_> =
            start.into_iter().chain(self.tiers.iter().map(|it| (it.level(), it.reference().attributes))).collect();
        let next = points.iter().position(|it| it.0 >= level).unwrap_or(points.len() - 1);
        let ((from_level, from), (to_level, to)) = (points[next.saturating_sub(1)], points[next]);
        let (gone, whole) = (i64::from(level) - i64::from(from_level), i64::from(to_level - from_level).max(1));
        let attributes = Attributes::from_fn(|it| {
            let value = i64::from(from[it]) + (i64::from(to[it]) - i64::from(from[it])) * gone / whole;
            value.clamp((it == Attribute::Hp).into(), LARGEST.into()) as u32
        });
        match self.tiers.iter().find(|it| it.levels.holds(level)) {
            Some(row) => Hero { scaling: row.scaling, ..Hero::new(row.tier, attributes) },
            None => Hero::new(hero_tier(level), attributes),
        }
    }
}
