//! All that does not change in a game: the content, the zones and the monsters.

use monster_definition::{Id, Library, LoadError, MonsterDefinition, MonsterId};
use monster_runtime::Kind;
use serde_json::{Value, json};

use super::Content;
use super::zone::Zone;
use crate::state_hash::hash_of;
use crate::{Bestiary, rule_files};

#[derive(Clone, Debug)]
pub struct Campaign {
    pub content: Content,
    /// The zones that the stairs join, from the top down, and then the pit and any that were added.
    pub zones: Vec<Zone>,
    bestiary: Bestiary,
    /// A hash of all the data that a saved moment relies on. Words, looks and the layout of files are not in it.
    pub(super) stamp: u64,
}

impl Campaign {
    /// Loads the monsters and heroes of `library`, and Descent's data `files`.
    pub fn load(library: Library, files: Library) -> Result<Self, LoadError> {
        Self::new(Bestiary::load(library)?, files)
    }

    /// Loads Descent's data `files`, for monsters and heroes that are loaded already.
    pub fn new(bestiary: Bestiary, files: Library) -> Result<Self, LoadError> {
        let content = Content::load(files)?;
        let mut zones = Vec::new();
        for id in content.zones.iter().chain([&content.pit]) {
            let path = format!("descent/zones/{id}.json");
            zones.push(Zone::load(&path, rule_files::bytes(files, &path))?);
        }
        let stamp = stamp(&zones, &bestiary);
        let campaign = Self { content, zones, bestiary, stamp };
        for zone in &campaign.zones {
            campaign.resolve(zone)?;
        }
        Ok(campaign)
    }

    pub fn bestiary(&self) -> &Bestiary {
        &self.bestiary
    }

    fn resolve(&self, zone: &Zone) -> Result<(), LoadError> {
        let dangling =
            zone.dangling(&self.kinds().map(|kind| &kind.definition().id).collect::<Vec<_>>(), &self.content);
        dangling.first().map_or(Ok(()), |(key, unknown)| Err(zone.origin.fault(key, unknown)))
    }

    /// It takes the place of any monster with its ID.
    pub fn add_monster(&mut self, monster: &MonsterDefinition) {
        self.bestiary.add(monster);
    }

    /// It takes the place of any zone with its ID. Gives its number.
    pub fn add_zone(&mut self, zone: Zone) -> Result<usize, LoadError> {
        self.resolve(&zone)?;
        let number = self.zone(&zone.plan.id).unwrap_or(self.zones.len());
        self.zones.splice(number..self.zones.len().min(number + 1), [zone]);
        Ok(number)
    }

    /// Puts one of the campaign's monsters alone in the pit, at its own tier. Gives the pit's number.
    pub fn stage(&mut self, monster: &MonsterId) -> usize {
        let (tier, number) = (crate::damage::tier(&self.definition(monster).stats), self.zone(&self.content.pit));
        let number = number.expect("the pit was loaded");
        let pit = &mut self.zones[number].plan;
        (pit.tier, pit.encounters[0].pack) = (tier, vec![monster.clone()]);
        number
    }

    pub fn zone(&self, id: &Id) -> Option<usize> {
        self.zones.iter().position(|it| it.plan.id == *id)
    }

    /// The zones that the stairs join.
    pub fn descent(&self) -> &[Zone] {
        &self.zones[..self.content.zones.len()]
    }

    /// The numbers of the zone and of the encounter.
    pub fn encounter(&self, id: &str) -> Option<(usize, usize)> {
        self.descent().iter().enumerate().find_map(|(number, zone)| Some((number, zone.encounter(id)?)))
    }

    /// Every monster of the descent, in the order of meeting, and then any other that has been put in the pit.
    pub fn monsters_in_order(&self) -> Vec<&MonsterId> {
        let mut all = Vec::new();
        for id in self.zones.iter().flat_map(|it| &it.plan.encounters).flat_map(|it| it.monsters()) {
            all.extend((!all.contains(&id)).then_some(id));
        }
        all
    }

    pub fn kinds(&self) -> impl Iterator<Item = &Kind> {
        self.bestiary.kinds()
    }

    pub fn find(&self, id: &MonsterId) -> Option<&Kind> {
        self.bestiary.find(id)
    }

    /// # Panics
    /// On an ID that is in none of its zones and is none of its heroes'.
    pub fn kind(&self, id: &MonsterId) -> &Kind {
        self.bestiary.kind(id)
    }

    pub fn definition(&self, id: &MonsterId) -> &MonsterDefinition {
        self.kind(id).definition()
    }
}

/// A moment holds places on maps, and names encounters, moves, movesets and phases by their numbers.
fn stamp(zones: &[Zone], bestiary: &Bestiary) -> u64 {
    let mut parts = vec![json!(env!("CARGO_PKG_VERSION"))];
    for Zone { plan, .. } in zones {
        parts.push(json!([plan.id, plan.map]));
        for encounter in &plan.encounters {
            let adds: Vec<_> = encounter.adds.iter().map(|add| json!([add.monster, add.at])).collect();
            parts.push(json!([encounter.id, encounter.at, encounter.pack, encounter.more, adds]));
        }
    }
    for monster in bestiary.kinds().map(Kind::definition) {
        let MonsterDefinition { id, stats, reactions, attacks, actions, movesets, brain, phases, .. } = monster;
        parts.push(json!([id, stats, reactions, attacks, actions, movesets, brain, phases]));
    }
    hash_of(Value::Array(parts).to_string().as_bytes())
}
