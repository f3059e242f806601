//! What a battle reports.

use monster_definition::Id;
use serde::{Deserialize, Serialize};

use super::{FighterId, FoeId, HeroId, Ring, Sweep};
use crate::timing::Grade;
use crate::{Ratio, Skill};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Outcome {
    /// Every foe has fallen or run.
    Won,
    Lost,
    Fled,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Spoils {
    /// For each hero.
    pub xp: u32,
    pub items: Vec<Id>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct TimedEvent {
    pub at_ms: i64,
    pub report: BattleEvent,
}

/// An `error_ms` is negative for an early press, and `None` for no press.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum BattleEvent {
    /// The runtime's own, phase changes and contacts included.
    Arena(monster_runtime::Event),
    TurnBegan(u32),
    /// A hero's order is awaited, or a foe acts.
    Called(FighterId),
    Joined(FoeId),
    SweepSet(Sweep),
    Timed {
        error_ms: Option<i64>,
        timing: Ratio,
    },
    FoeHurt {
        foe: FoeId,
        by: HeroId,
        skill: Skill,
        damage: u32,
    },
    RingSet(Ring),
    Defended {
        error_ms: Option<i64>,
        grade: Grade,
    },
    /// A press that came after its window had closed.
    TooLate {
        error_ms: i64,
    },
    /// The attack's volume touched nobody.
    Missed {
        foe: FoeId,
        attack: usize,
    },
    HeroHurt {
        hero: HeroId,
        by: FoeId,
        attack: usize,
        damage: u32,
    },
    Guarded(FighterId),
    GuardBroken(FoeId),
    /// A guard took a blow that was meant for its ward.
    Shielded {
        guard: FoeId,
        ward: FoeId,
    },
    Healed {
        who: FighterId,
        health: u32,
        mana: u32,
    },
    Staggered(FoeId),
    /// It was staggered, or could not flee.
    LostGo(FoeId),
    Escaped(FoeId),
    Fell(FighterId),
    Dropped(Id),
    Ended(Outcome),
}
