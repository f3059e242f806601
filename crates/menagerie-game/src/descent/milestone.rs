//! Names the things that happen only once in a game of Descent, such as a kill or the opening of a chest.

use monster_definition::{Id, MonsterId};
use serde::{Deserialize, Serialize};

use crate::Skill;

/// Something that the party has done. A save lists them under `deeds`, each as a few words, such as "slain first-blood
/// 0".
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub enum Milestone {
    /// The party has fought this kind of monster.
    Met(MonsterId),
    /// This skill has landed on this kind of monster, which is weak to it.
    Weakness(MonsterId, Skill),
    /// The room of this encounter has been found.
    Area(Id),
    /// In this encounter, the monster at this place in the pack has been killed.
    Slain(Id, usize),
    /// In this zone, the chest at this letter has been opened.
    Opened(Id, char),
    /// The lesson on timing a strike is over.
    LearntToStrike,
    /// The lesson on timing a defence is over.
    LearntToDefend,
    /// The last zone's keeper has been beaten.
    Won,
}

impl From<Milestone> for String {
    fn from(milestone: Milestone) -> Self {
        match milestone {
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
                Skill::ALL.into_iter().find(|known| known.id() == skill).ok_or_else(unknown)?,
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
