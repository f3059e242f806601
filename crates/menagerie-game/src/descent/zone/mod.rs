//! A zone's file: its map, who waits in it, and what can be found.

mod validate;

use monster_definition::{Id, LoadError, MonsterId, Origin, load_data};
use serde::Deserialize;

use crate::{Layout, Look};

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ZoneFile {
    pub id: Id,
    #[serde(default)]
    pub name: String,
    /// Said on entering.
    #[serde(default)]
    pub about: String,
    pub tier: u32,
    /// Multiplies the XP of its discoveries; by default, the square of its tier.
    pub worth: Option<u16>,
    #[serde(default)]
    pub look: Look,
    pub map: Vec<String>,
    #[serde(default)]
    pub chests: Vec<Chest>,
    pub encounters: Vec<Encounter>,
    /// The encounter that seals the stair. In the last zone, beating it wins the game.
    pub keeper: Option<Id>,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Chest {
    /// Its letter on the map.
    pub at: char,
    #[serde(default)]
    pub items: Vec<Id>,
    /// One of these for each hero.
    #[serde(default)]
    pub each: Vec<Id>,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Encounter {
    pub id: Id,
    /// Its letter on the map.
    pub at: char,
    /// The name of its room. Finding it pays XP.
    pub area: Option<String>,
    /// Said as the fight begins.
    pub hint: Option<String>,
    /// What a lone hero meets. The first is the anchor of any adds.
    pub pack: Vec<MonsterId>,
    /// One more of these for each further hero.
    #[serde(default)]
    pub more: Vec<MonsterId>,
    #[serde(default)]
    pub adds: Vec<Add>,
}

/// A spawn that refills while its anchor lives.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Add {
    pub monster: MonsterId,
    /// Its digit on the map.
    pub at: char,
    /// Seconds.
    pub respawn_time: u32,
}

impl Encounter {
    pub fn pack_for(&self, party: usize) -> impl Iterator<Item = &MonsterId> {
        self.pack.iter().chain(self.more.iter().take(party.saturating_sub(1)))
    }

    pub fn monsters(&self) -> impl Iterator<Item = &MonsterId> {
        self.pack.iter().chain(&self.more).chain(self.adds.iter().map(|it| &it.monster))
    }
}

#[derive(Clone, Debug)]
pub struct Zone {
    pub plan: ZoneFile,
    pub layout: Layout,
    pub origin: Origin,
}

impl Zone {
    /// Whether its monsters and items exist is for [`dangling`](Self::dangling) to say.
    pub fn load(name: &str, bytes: &[u8]) -> Result<Self, LoadError> {
        let (plan, origin) = load_data::<ZoneFile>(name, bytes)?;
        let layout = Layout::new(&plan.map).map_err(|(path, message)| origin.fault(&path, message))?;
        let zone = Self { plan, layout, origin };
        zone.validate()?;
        Ok(zone)
    }

    pub fn encounter(&self, id: &str) -> Option<usize> {
        self.plan.encounters.iter().position(|it| it.id.as_str() == id)
    }
}
