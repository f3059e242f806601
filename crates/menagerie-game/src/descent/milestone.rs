//! Names the things that happen only once in a game of Descent, such as a kill or the opening of a chest.

use monster_definition::{Id, MonsterId};
use serde::{Deserialize, Serialize};

use super::game::Lesson;
use crate::Weakness;

/// Something that the party has done. A save lists them under `deeds`, each as a few words, such as "slain first-blood
/// 0".
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub enum Milestone {
    /// The party has fought this kind of monster.
    Met(MonsterId),
    /// This affinity has landed on this kind of monster, which is weak to it.
    Weakness(MonsterId, Weakness),
    /// The room of this encounter has been found.
    Area(Id),
    /// In this encounter, the monster at this place in the pack has been killed.
    Slain(Id, usize),
    /// In this zone, the chest at this letter has been opened.
    Opened(Id, char),
    /// This lesson is over.
    Learnt(Lesson),
    /// The last zone's keeper has been beaten.
    Won,
}

impl From<Milestone> for String {
    fn from(milestone: Milestone) -> Self {
        match milestone {
            Milestone::Met(monster) => format!("met {monster}"),
            Milestone::Weakness(monster, weakness) => format!("weakness {monster} {}", <&str>::from(weakness)),
            Milestone::Area(encounter) => format!("area {encounter}"),
            Milestone::Slain(encounter, place) => format!("slain {encounter} {place}"),
            Milestone::Opened(zone, letter) => format!("opened {zone} {letter}"),
            Milestone::Learnt(lesson) => format!("learnt {}", lesson.id()),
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
            ["weakness", monster, skill] => {
                Self::Weakness(monster.parse()?, skill.to_owned().try_into().map_err(|_| unknown())?)
            }
            ["area", encounter] => Self::Area(encounter.parse()?),
            ["slain", encounter, place] => Self::Slain(encounter.parse()?, place.parse().map_err(|_| unknown())?),
            ["opened", zone, letter] => Self::Opened(zone.parse()?, letter.parse().map_err(|_| unknown())?),
            ["learnt", id] => {
                Self::Learnt(Lesson::ALL.into_iter().find(|lesson| lesson.id() == id).ok_or_else(unknown)?)
            }
            ["won"] => Self::Won,
            _ => return Err(unknown()),
        })
    }
}
