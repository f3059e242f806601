//! Fields that change a stat in the monster's file.

use std::ops::RangeInclusive;

use menagerie_game::damage::rolls;
use menagerie_shell::panel::{Listen, Node, element, group, text};
use monster_definition::Stats;

use crate::mode::Command;
use crate::panels::Context;

const LARGEST: u32 = 1_000_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stat {
    Tier,
    Health,
    LowRoll,
    TopRoll,
    Defense,
    Resistance,
    Posture,
    Speed,
}

const FIELDS: [(Stat, &str); 8] = [
    (Stat::Tier, "Tier"),
    (Stat::Health, "HP"),
    (Stat::LowRoll, "Low roll"),
    (Stat::TopRoll, "Top roll"),
    (Stat::Defense, "Defense"),
    (Stat::Resistance, "Resistance"),
    (Stat::Posture, "Posture"),
    (Stat::Speed, "Run speed"),
];

impl Stat {
    /// Gives its key under `stats`.
    pub fn key(self) -> &'static str {
        match self {
            Self::Tier => "tier",
            Self::Health => "max_health",
            Self::LowRoll => "damage_min",
            Self::TopRoll => "damage_max",
            Self::Defense => "defense",
            Self::Resistance => "resistance",
            Self::Posture => "posture",
            Self::Speed => "speed",
        }
    }

    /// Gives the values that the file would load with.
    pub fn range(self, stats: &Stats) -> RangeInclusive<u32> {
        match self {
            Self::Tier => 1..=10,
            Self::Health => 1..=LARGEST,
            Self::LowRoll => 0..=stats.damage_max.unwrap_or(LARGEST),
            Self::TopRoll if stats.damage_min.is_some() => *rolls(stats).start()..=LARGEST,
            Self::TopRoll | Self::Defense | Self::Resistance | Self::Posture => 0..=LARGEST,
            Self::Speed => 0..=1000,
        }
    }

    fn value(self, stats: &Stats) -> Option<u32> {
        match self {
            Self::Tier => stats.tier,
            Self::Health => stats.max_health,
            Self::LowRoll => stats.damage_min,
            Self::TopRoll => stats.damage_max,
            Self::Defense => stats.defense,
            Self::Resistance => stats.resistance,
            Self::Posture => stats.posture,
            Self::Speed => stats.speed.map(|speed| speed.round() as u32),
        }
    }
}

/// They cannot change a text that does not load, and are disabled meanwhile.
pub fn fields(context: Context<'_>) -> Node {
    let stats = &context.editor.latest.definition.stats;
    let fields = FIELDS.map(|(stat, name)| {
        let range = stat.range(stats);
        let field = element("input")
            .with("type", "number")
            .with("inputmode", "numeric")
            .with("min", range.start().to_string())
            .with("max", range.end().to_string())
            .enabled(!context.editor.is_broken())
            .valued(stat.value(stats).map(|value| value.to_string()).unwrap_or_default())
            .on(&[Listen::Change], Command::Tune(stat));
        element("label").holding([text("span", "", name), field])
    });
    group("tuning", fields)
}
