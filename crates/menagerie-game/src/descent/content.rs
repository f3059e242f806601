//! Descent's data files: who can be played, and what can be found.

use monster_definition::{Id, Library, LoadError, MonsterId};
use serde::Deserialize;

use super::{Attribute, Attributes, Item};
use crate::{Skill, rule_files};

/// The levels at which a hero learns the skills of its list. One who goes alone learns them all.
const LEARNS_IN_A_PARTY: [u32; 3] = [1, 3, 6];
const LEARNS_ALONE: [u32; 5] = [1, 2, 3, 4, 5];

#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Calling {
    /// Also its figure's.
    pub id: MonsterId,
    pub about: String,
    /// Where its points go, round and round, for a player who would rather not choose.
    pub growth: Vec<Attribute>,
    /// Starting points, by what they are spent on.
    pub points: Attributes,
    /// In the order of learning. Everyone knows Strike.
    pub skills: Vec<Skill>,
}

impl Calling {
    pub fn skills_at(&self, level: u32, is_alone: bool) -> Vec<Skill> {
        let levels: &[u32] = if is_alone { &LEARNS_ALONE } else { &LEARNS_IN_A_PARTY };
        let learnt = self.skills.iter().zip(levels).filter(|&(_, &at)| at <= level).map(|(skill, _)| *skill);
        std::iter::once(Skill::Strike).chain(learnt).collect()
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Content {
    /// In the order of descent. Each is a file in `zones/`.
    pub zones: Vec<Id>,
    /// The zone in which a single monster is fought.
    pub pit: Id,
    /// The monster whose disguise is also the look of a real chest.
    pub chest_figure: MonsterId,
    /// What a new party carries.
    pub provisions: Vec<Id>,
    pub discoveries: Discoveries,
    pub heroes: Vec<Calling>,
    pub items: Vec<Item>,
}

/// XP for each hero, times the zone's `worth`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Discoveries {
    pub entry: u32,
    pub weakness: u32,
    pub area: u32,
    /// For the encounter that seals a zone's stair, or any boss.
    pub keeper: u32,
}

impl Content {
    pub const PATH: &str = "descent/content.json";

    pub fn load(files: Library) -> Result<Self, LoadError> {
        let (content, _) = rule_files::load(files, Self::PATH)?;
        Ok(content)
    }

    pub fn calling(&self, id: &MonsterId) -> Option<&Calling> {
        self.heroes.iter().find(|it| it.id == *id)
    }

    pub fn item(&self, id: &Id) -> Option<&Item> {
        self.items.iter().find(|it| it.id == *id)
    }
}
