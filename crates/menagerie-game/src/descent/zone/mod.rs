//! Loads a zone, one level of Descent's crypt, from its file: the map, the monsters that wait in it, and the chests.

mod validate;

use std::collections::BTreeMap;

use monster_definition::{Id, KeyPath, Library, LoadError, MonsterId, Origin, load_data};
use serde::Deserialize;

use super::Item;
use crate::{Layout, Look};

/// The keys of a zone's file.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ZoneFile {
    pub id: Id,
    #[serde(default)]
    pub name: String,
    /// A line that is shown on entering.
    #[serde(default)]
    pub about: String,
    /// How hard the zone is, from 1 to 10.
    pub tier: u32,
    /// The multiplier on the XP of its discoveries. By default it is the square of the tier.
    pub worth: Option<u16>,
    #[serde(default)]
    pub look: Look,
    /// The rows of the map from north to south, with one character for each tile.
    pub map: Vec<String>,
    #[serde(default)]
    pub chests: Vec<Chest>,
    /// Items of its own, for its chests and its monsters' loot.
    #[serde(default)]
    pub items: Vec<Item>,
    pub encounters: Vec<Encounter>,
    /// The encounter that seals the stair. In the last zone, beating it wins the game.
    pub keeper: Option<Id>,
    /// What the Book tells of each monster's part in the zone's story, once that monster has been met.
    #[serde(default)]
    pub tales: BTreeMap<MonsterId, String>,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Chest {
    /// Its capital letter on the map.
    pub at: char,
    /// The party finds one of each of these.
    #[serde(default)]
    pub items: Vec<Id>,
    /// The party finds one of each of these for each hero.
    #[serde(default)]
    pub each: Vec<Id>,
    /// Makes it a secret, which pays XP. This is the line that is shown as it is opened.
    pub secret: Option<String>,
}

/// A group of monsters that wait together.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Encounter {
    pub id: Id,
    /// Its small letter on the map.
    pub at: char,
    /// The name of its room. Finding it pays XP.
    pub area: Option<String>,
    /// A line of the zone's story, which is shown under the room's name.
    pub story: Option<String>,
    /// A party of fewer heroes than this finds the room empty.
    #[serde(default)]
    pub least_party: usize,
    /// How many tiers above their own its monsters count as, for a party of one, two and so on. The last figure holds for
    /// larger parties.
    #[serde(default)]
    pub dread: Vec<u32>,
    /// A line that is shown as the fight begins.
    pub hint: Option<String>,
    /// The monsters that a lone hero meets. The first is the leader, on whose life any adds depend.
    pub pack: Vec<MonsterId>,
    /// The pack gains the next of these for each further hero.
    #[serde(default)]
    pub more: Vec<MonsterId>,
    #[serde(default)]
    pub adds: Vec<Add>,
}

/// A monster that comes back after dying, for as long as its encounter's leader lives.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Add {
    pub monster: MonsterId,
    /// Its digit on the map.
    pub at: char,
    /// The seconds from its death until it is back at its digit.
    pub respawn_time: u32,
}

impl Encounter {
    /// Returns the monsters that a party of this size meets, without the adds.
    pub fn pack_for(&self, party: usize) -> impl Iterator<Item = &MonsterId> {
        let size = if party < self.least_party { 0 } else { self.pack.len() + party.saturating_sub(1) };
        self.pack.iter().chain(&self.more).take(size)
    }

    /// Returns the dread that a party of this size meets at first.
    pub fn dread_for(&self, party: usize) -> u32 {
        self.dread.iter().take(party).next_back().copied().unwrap_or(0)
    }

    /// Returns every monster that the encounter names.
    pub fn monsters(&self) -> impl Iterator<Item = &MonsterId> {
        self.pack.iter().chain(&self.more).chain(self.adds.iter().map(|add| &add.monster))
    }
}

#[derive(Clone, Debug)]
pub struct Zone {
    /// What the file says.
    pub plan: ZoneFile,
    /// The map, as read from the file's rows.
    pub layout: Layout,
    /// The file's text, so that a later fault can be reported at its line.
    pub origin: Origin,
}

impl Zone {
    /// Reads and checks a zone's file. Whether its monsters and items exist is for [`dangling`](Self::dangling) to say.
    pub fn load(name: &str, bytes: &[u8]) -> Result<Self, LoadError> {
        let (plan, origin) = load_data::<ZoneFile>(name, bytes)?;
        let layout = Layout::new(&plan.map).map_err(|fault| origin.fault(&fault.key, fault.message))?;
        let zone = Self { plan, layout, origin };
        zone.validate()?;
        Ok(zone)
    }

    /// Refuses scenery that cannot be built. It is apart from loading, since it reads all of the library's scenery.
    pub fn check_scenery(&self, library: Library) -> Result<(), LoadError> {
        self.plan.look.check_scenery(library, &KeyPath::root("look"), &self.origin)
    }

    /// Returns the index of the encounter that has this ID.
    pub fn encounter(&self, id: &str) -> Option<usize> {
        self.plan.encounters.iter().position(|encounter| encounter.id.as_str() == id)
    }
}
