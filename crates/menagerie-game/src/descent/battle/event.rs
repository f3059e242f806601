//! The events with which a battle tells its caller what has happened.

use monster_definition::{Affinity, Id, Status};
use serde::{Deserialize, Serialize};

use super::{Answer, FighterId, FoeId, HeroId, Ring, Sweep};
use crate::Ratio;
use crate::descent::Skill;
use crate::timing::Grade;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Outcome {
    /// Every foe has fallen or run.
    Won,
    Lost,
    Fled,
}

/// What the fallen foes of a battle have given.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Spoils {
    /// The XP for each hero.
    pub xp: u32,
    pub items: Vec<Id>,
}

/// An event, and when it happened on the battle's clock.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct TimedEvent {
    pub at_ms: i64,
    pub report: BattleEvent,
}

/// Something that has happened in a battle. An `error_ms` is a press's time less that of its mark, so it is negative
/// for an early press; it is `None` if there was no press. An `attack` is an index into the foe's attacks.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum BattleEvent {
    /// A body has done something, such as making a contact or changing phase.
    Arena(monster_runtime::Event),
    /// The turn of this number has begun. In a turn, each fighter has one go.
    TurnBegan(u32),
    /// A fighter's go has begun: a hero awaits an order, or a foe acts.
    Called(FighterId),
    Joined(FoeId),
    /// A hero has been ordered to use a skill, with a partner if it is one that two do together.
    Chose {
        hero: HeroId,
        skill: Skill,
        partner: Option<HeroId>,
    },
    /// A hero's skill awaits its next press.
    SweepSet(Sweep),
    /// A press has been made or missed. `timing` is the multiplier that the skill's presses have earned so far.
    Timed {
        error_ms: Option<i64>,
        timing: Ratio,
    },
    FoeHurt {
        foe: FoeId,
        by: HeroId,
        skill: Skill,
        affinity: Affinity,
        damage: u32,
    },
    /// The foe's `breakable` part of this index has taken a blow.
    PartHurt {
        foe: FoeId,
        part: usize,
        damage: u32,
        is_broken: bool,
    },
    CastBroken(FoeId),
    /// A foe's blow has been planned. The ring may not be shown yet.
    RingSet(Ring),
    /// A blow has landed, and the defence against it has been graded.
    Defended {
        /// The hero whose own player made it. It is `None` if one player answers for all.
        hero: Option<HeroId>,
        error_ms: Option<i64>,
        grade: Grade,
        /// The button that the blow called for.
        answer: Answer,
        is_wrong_button: bool,
    },
    /// A hero has parried every blow of a chain, and will counter.
    ChainParried {
        hero: HeroId,
        blows: usize,
    },
    Inflicted {
        who: FighterId,
        status: Status,
    },
    /// A status has not taken hold.
    Resisted {
        who: FighterId,
        status: Id,
    },
    /// A fighter has lost health to a status, or with `None` to a hero's gear.
    Suffered {
        who: FighterId,
        damage: u32,
        status: Option<Id>,
    },
    /// A shield has taken this much of a blow.
    Absorbed {
        who: FighterId,
        damage: u32,
    },
    Cured(HeroId),
    /// A hero's gear has kept it from falling.
    LastStand(HeroId),
    /// A hazard has been left under this hero.
    LeftHazard(HeroId),
    /// A press has come after its blow's window had closed.
    TooLate {
        hero: Option<HeroId>,
        error_ms: i64,
    },
    /// The attack's volume has touched nobody.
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
    /// A fighter has raised its guard.
    Guarded(FighterId),
    GuardBroken(FoeId),
    /// `guard` takes a skill that was aimed at `ward`.
    Shielded {
        guard: FoeId,
        ward: FoeId,
    },
    Healed {
        who: FighterId,
        health: u32,
        mana: u32,
    },
    /// A foe's posture, part or cast has broken.
    Staggered(FoeId),
    /// A fighter has skipped its go, because it was staggered or stunned, or could not flee.
    LostGo(FighterId),
    Escaped(FoeId),
    Fell(FighterId),
    /// A fallen foe has left this item.
    Dropped(Id),
    Ended(Outcome),
    /// A hero who was elsewhere when the battle began has come into it.
    HeroJoined(HeroId),
}
