//! Reads Descent's `content.json`: the order of the zones, the heroes who can be played, and the items.

use monster_definition::{Id, Library, LoadError, MonsterId};
use serde::Deserialize;

use super::{Attribute, Attributes, Item};
use crate::{Skill, rule_files};

/// The levels at which a hero in a party learns the first skills of its calling.
const LEARNS_IN_A_PARTY: [u32; 3] = [1, 3, 6];
/// The levels at which a lone hero learns all the skills of its calling.
const LEARNS_ALONE: [u32; 5] = [1, 2, 3, 4, 5];

/// A class of hero, such as the warden.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Calling {
    /// Its ID, which is also that of the figure that shows it.
    pub id: MonsterId,
    /// A line that describes it to the player.
    pub about: String,
    /// The attributes on which its points are spent in rotation, for a player who would rather not choose.
    pub growth: Vec<Attribute>,
    /// The points that it starts with, by the attribute that they are spent on.
    pub points: Attributes,
    /// Its skills in the order of learning. Strike is not listed, since everyone knows it.
    pub skills: Vec<Skill>,
}

impl Calling {
    /// Returns the skills that a hero knows at a level, with Strike first.
    pub fn skills_at(&self, level: u32, is_alone: bool) -> Vec<Skill> {
        let learning_levels: &[u32] = if is_alone { &LEARNS_ALONE } else { &LEARNS_IN_A_PARTY };
        let mut known = vec![Skill::Strike];
        for (&skill, &learnt_at) in self.skills.iter().zip(learning_levels) {
            if learnt_at <= level {
                known.push(skill);
            }
        }
        known
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Content {
    /// The zones from the top down. Each is a file in `zones/`.
    pub zones: Vec<Id>,
    /// The zone in which a single monster is fought.
    pub pit: Id,
    /// The monster whose disguise is also the look of a real chest.
    pub chest_figure: MonsterId,
    /// The items that a new party carries.
    pub provisions: Vec<Id>,
    pub discoveries: Discoveries,
    pub heroes: Vec<Calling>,
    pub items: Vec<Item>,
}

/// The XP that each hero gains for a discovery, before it is multiplied by the zone's `worth`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Discoveries {
    /// This is paid for meeting a kind of monster.
    pub entry: u32,
    /// This is paid for landing a skill that a monster is weak to.
    pub weakness: u32,
    /// This is paid for finding a named room.
    pub area: u32,
    /// This is paid for killing a boss, or the monster that seals a zone's stair.
    pub keeper: u32,
}

impl Content {
    pub const PATH: &str = "descent/content.json";

    pub fn load(files: Library) -> Result<Self, LoadError> {
        let (content, _) = rule_files::load(files, Self::PATH)?;
        Ok(content)
    }

    pub fn calling(&self, id: &MonsterId) -> Option<&Calling> {
        self.heroes.iter().find(|calling| calling.id == *id)
    }

    pub fn item(&self, id: &Id) -> Option<&Item> {
        self.items.iter().find(|item| item.id == *id)
    }
}
