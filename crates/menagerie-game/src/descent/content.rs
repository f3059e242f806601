//! Descent's data files: who can be played, and what can be found.

use monster_definition::{Id, Library, LoadError, MonsterId, load_data};
use serde::Deserialize;

use super::{Attributes, Item, Skill};

/// The levels at which a hero learns the skills of its list. One who goes alone learns them all.
const LEARNS_IN_A_PARTY: [u32; 3] = [1, 3, 6];
const LEARNS_ALONE: [u32; 5] = [1, 2, 3, 4, 5];

#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Calling {
    /// Also its figure's.
    pub id: MonsterId,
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
    pub heroes: Vec<Calling>,
    pub items: Vec<Item>,
}

impl Content {
    const PATH: &str = "descent/content.json";

    pub fn load(files: Library) -> Result<Self, LoadError> {
        Ok(load_data(Self::PATH, files.text(Self::PATH).unwrap_or_default().as_bytes())?.0)
    }

    pub fn calling(&self, id: &MonsterId) -> Option<&Calling> {
        self.heroes.iter().find(|it| it.id == *id)
    }

    pub fn item(&self, id: &Id) -> Option<&Item> {
        self.items.iter().find(|it| it.id == *id)
    }
}
