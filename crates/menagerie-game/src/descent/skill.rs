//! Describes the skills with which heroes fight. All but Strike are data, in `skills.json`.

use std::fmt;
use std::str::FromStr;

use monster_definition::{Affinity, DamageType, Factor, Id, MonsterId, MoveId};
use serde::{Deserialize, Serialize};
use tinystr::TinyAsciiStr;

use super::{Boost, Effects};

/// A skill's ID, of up to 32 characters. What the skill does is its [`Technique`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Skill(TinyAsciiStr<32>);

impl Skill {
    /// The plain attack, which everyone knows.
    #[expect(non_upper_case_globals, reason = "it reads as one of the orders, beside `Order::Guard`")]
    pub const Strike: Self = match TinyAsciiStr::try_from_str("strike") {
        Ok(id) => Self(id),
        Err(_) => unreachable!(),
    };

    pub fn id(&self) -> &str {
        self.0.as_str()
    }
}

impl FromStr for Skill {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let id: Id = text.parse()?;
        TinyAsciiStr::try_from_str(id.as_str())
            .map(Self)
            .map_err(|_| "a skill's ID has at most 32 characters".to_owned())
    }
}

impl TryFrom<String> for Skill {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        text.parse()
    }
}

impl From<Skill> for String {
    fn from(skill: Skill) -> Self {
        skill.id().to_owned()
    }
}

impl fmt::Display for Skill {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(self.id())
    }
}

/// How the player times a skill.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Timing {
    /// One press, as the needle crosses the middle.
    #[default]
    Press,
    /// The button is held to fill the bar, and let go at its mark.
    Hold,
    /// One press for each of this many shots.
    Volley(u32),
}

/// All that one skill does.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Technique {
    pub id: Skill,
    pub name: String,
    /// The key in a monster's `affinities` that multiplies its damage.
    pub affinity: Affinity,
    /// A physical skill uses STR against defense, and a magic one INT against resistance.
    #[serde(default)]
    pub damage_type: DamageType,
    #[serde(default)]
    pub mp: u32,
    /// The factor on the damage that gets through armour. A skill of power 0 is aimed at nobody.
    #[serde(default)]
    pub power: Factor,
    #[serde(default)]
    pub timing: Timing,
    /// The attack that the hero's figure plays for it. By default that is the one of the skill's own ID.
    pub shown_as: Option<MoveId>,
    /// The share of its damage that every other foe takes, with its statuses.
    pub splash: Option<Factor>,
    pub boost: Option<Boost>,
    #[serde(default)]
    pub breaks_guard: bool,
    /// If true, the foe can no longer flee.
    #[serde(default)]
    pub pins: bool,
    /// If true, the hero's next parry repeats it.
    #[serde(default)]
    pub ripostes: bool,
    /// If true, every blow that is meant for one hero is aimed at this one, until its next go.
    #[serde(default)]
    pub taunts: bool,
    #[serde(default)]
    pub does: Effects,
    /// The callings of the two heroes who do it together. Both pay for it, and the second gives up a go.
    pub pair: Option<[MonsterId; 2]>,
}

impl Technique {
    /// Returns Strike: a physical blow at the hero's own power, for no mana.
    pub fn strike() -> Self {
        Self {
            id: Skill::Strike,
            name: "Strike".to_owned(),
            affinity: Affinity::Physical,
            damage_type: DamageType::Physical,
            mp: 0,
            power: Factor::ONE,
            timing: Timing::Press,
            shown_as: None,
            splash: None,
            boost: None,
            breaks_guard: false,
            pins: false,
            ripostes: false,
            taunts: false,
            does: Effects::default(),
            pair: None,
        }
    }

    /// Says whether it is a blow, and not only a help to the party.
    pub fn is_blow(&self) -> bool {
        self.power.thousandths() > 0
    }
}
