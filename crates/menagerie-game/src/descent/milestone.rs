//! Things that happen once in a game.

use monster_definition::{Id, MonsterId};
use serde::{Deserialize, Serialize};

use crate::Skill;

/// In a save, a few words, such as "slain first-blood 0".
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub enum Milestone {
    Met(MonsterId),
    Weakness(MonsterId, Skill),
    /// By encounter.
    Area(Id),
    /// By encounter, and place in its pack.
    Slain(Id, usize),
    /// By zone, and letter.
    Opened(Id, char),
    LearntToStrike,
    LearntToDefend,
    Won,
}

impl From<Milestone> for String {
    fn from(deed: Milestone) -> Self {
        match deed {
            Milestone::Met(monster) => format!("met {monster}"),
            Milestone::Weakness(monster, skill) => format!("weakness {monster} {}", skill.id()),
            Milestone::Area(encounter) => format!("area {encounter}"),
            Milestone::Slain(encounter, place) => format!("slain {encounter} {place}"),
            Milestone::Opened(zone, letter) => format!("opened {zone} {letter}"),
            Milestone::LearntToStrike => "learnt strike".to_owned(),
            Milestone::LearntToDefend => "learnt defence".to_owned(),
            Milestone::Won => "won".to_owned(),
        }
    }
}

impl TryFrom<String> for Milestone {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        let unknown = || format!("{:?} is no deed that this release knows", text.chars().take(80).collect::<String>());
        Ok(match text.splitn(4, ' ').collect::<Vec<_>>()[..] {
            ["met", monster] => Self::Met(monster.parse()?),
            ["weakness", monster, skill] => Self::Weakness(
                monster.parse()?,
                Skill::ALL.into_iter().find(|it| it.id() == skill).ok_or_else(unknown)?,
            ),
            ["area", encounter] => Self::Area(encounter.parse()?),
            ["slain", encounter, place] => Self::Slain(encounter.parse()?, place.parse().map_err(|_| unknown())?),
            ["opened", zone, letter] => Self::Opened(zone.parse()?, letter.parse().map_err(|_| unknown())?),
            ["learnt", "strike"] => Self::LearntToStrike,
            ["learnt", "defence"] => Self::LearntToDefend,
            ["won"] => Self::Won,
            _ => return Err(unknown()),
        })
    }
}
