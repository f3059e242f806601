//! Things that happen once in a game.

use monster_definition::{Id, MonsterId};
use serde::{Deserialize, Serialize};

use super::Skill;

/// In a save, a few words, such as "slain first-blood 0".
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub enum Deed {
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

impl From<Deed> for String {
    fn from(deed: Deed) -> Self {
        match deed {
            Deed::Met(monster) => format!("met {monster}"),
            Deed::Weakness(monster, skill) => format!("weakness {monster} {}", skill.id()),
            Deed::Area(encounter) => format!("area {encounter}"),
            Deed::Slain(encounter, place) => format!("slain {encounter} {place}"),
            Deed::Opened(zone, letter) => format!("opened {zone} {letter}"),
            Deed::LearntToStrike => "learnt strike".to_owned(),
            Deed::LearntToDefend => "learnt defence".to_owned(),
            Deed::Won => "won".to_owned(),
        }
    }
}

impl TryFrom<String> for Deed {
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
