//! Reads Descent's `content.json`: the order of the zones, the heroes who can be played, and the items.

use monster_definition::{Id, KeyPath, Library, LoadError, MonsterId, Origin, Unknown};
use serde::Deserialize;

use super::{Attribute, Attributes, Choice, Difficulty, Item, Perk, Severity, Skill, Skills};
use crate::rule_files;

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
    /// Its plain skills in the order of learning. Strike is not listed, since everyone knows it.
    pub skills: Vec<Skill>,
    /// The skills that are its own, in pairs.
    pub choices: Vec<Choice>,
}

impl Calling {
    /// Returns the choices that a hero of a level can make.
    pub fn choices_at(&self, level: u32) -> impl Iterator<Item = &Choice> {
        self.choices.iter().filter(move |choice| choice.level <= level)
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Content {
    /// The zones from the top down. Each is a file in `zones/`.
    pub zones: Vec<Id>,
    /// The zone in which a single monster is fought.
    pub pit: Id,
    /// The zone of the boss rush.
    pub rush: Id,
    /// What each difficulty changes, from the gentlest.
    pub difficulties: [Severity; 3],
    /// The monster whose disguise is also the look of a real chest.
    pub chest_figure: MonsterId,
    /// The items that a new party carries.
    pub provisions: Vec<Id>,
    pub discoveries: Discoveries,
    pub heroes: Vec<Calling>,
    pub items: Vec<Item>,
    /// This comes from a file of its own.
    #[serde(skip)]
    pub skills: Skills,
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
    /// This is paid for opening a secret chest.
    pub secret: u32,
}

impl Content {
    pub const PATH: &str = "descent/content.json";

    pub fn load(files: Library) -> Result<Self, LoadError> {
        let (content, origin): (Self, _) = rule_files::load(files, Self::PATH)?;
        let content = Self { skills: Skills::load(files)?, ..content };
        content.check_names(&origin)?;
        Ok(content)
    }

    /// Refuses a calling that names an unknown skill, and gear that names an unknown status.
    fn check_names(&self, origin: &Origin) -> Result<(), LoadError> {
        for (index, calling) in self.heroes.iter().enumerate() {
            let mut named = calling.skills.iter().chain(calling.choices.iter().flat_map(|choice| &choice.between));
            if let Some(skill) = named.find(|&&skill| self.skills.find(skill).is_none()) {
                let unknown = Unknown::new("skill", skill.id(), self.skills.skills.iter().map(|known| known.id.id()));
                return Err(origin.fault(&KeyPath::root("heroes").index(index), unknown));
            }
        }
        self.check_perks(&self.items, origin)
    }

    /// Adds a zone's own items, each in the place of any that has its ID. `origin` is the zone's file.
    pub(super) fn add_items(&mut self, items: &[Item], origin: &Origin) -> Result<(), LoadError> {
        self.check_perks(items, origin)?;
        for item in items {
            self.items.retain(|known| known.id != item.id);
            self.items.push(Item { is_from_zone: true, ..item.clone() });
        }
        Ok(())
    }

    fn check_perks(&self, items: &[Item], origin: &Origin) -> Result<(), LoadError> {
        for (index, item) in items.iter().enumerate() {
            if let Some(Perk::When { does, .. }) = &item.perk {
                self.skills.check_effects(does, &KeyPath::root("items").index(index).key("perk"), origin)?;
            }
        }
        Ok(())
    }

    pub fn severity(&self, difficulty: Difficulty) -> Severity {
        self.difficulties[difficulty as usize]
    }

    pub fn calling(&self, id: &MonsterId) -> Option<&Calling> {
        self.heroes.iter().find(|calling| calling.id == *id)
    }

    pub fn item(&self, id: &Id) -> Option<&Item> {
        self.items.iter().find(|item| item.id == *id)
    }
}
