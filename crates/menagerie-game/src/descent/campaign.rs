//! Holds all that stays the same throughout a game of Descent: the content, the zones and the monsters.

use monster_definition::{Id, KeyPath, Library, LoadError, MonsterDefinition, MonsterId};
use monster_runtime::Kind;
use serde_json::{Value, json};

use super::Content;
use super::zone::Zone;
use crate::state_hash::hash_of;
use crate::{Bestiary, rule_files};

#[derive(Clone, Debug)]
pub struct Campaign {
    pub content: Content,
    /// The zones that the stairs join, from the top down, and then the pit, the boss rush and any that were added.
    pub zones: Vec<Zone>,
    bestiary: Bestiary,
    /// A hash of all the data that a saved moment relies on. Words, looks and the layout of files are not in it.
    pub(super) stamp: u64,
    /// What the bundled zones' chests hold for every hero, from the top down. A party that starts above level 1 has it.
    pub(super) finds: Vec<Find>,
    /// True if the stairs join zones of a user's own.
    pub is_own: bool,
}

#[derive(Clone, Debug)]
pub(super) struct Find {
    /// The tier of the zone that it is in.
    pub tier: u32,
    pub item: Id,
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
        for id in content.zones.iter().chain([&content.pit, &content.rush]) {
            let path = format!("descent/zones/{id}.json");
            zones.push(Zone::load(&path, rule_files::bytes(files, &path))?);
        }
        let stamp = stamp(&zones, &bestiary);
        let mut finds = Vec::new();
        for Zone { plan, .. } in &zones[..content.zones.len()] {
            let items = plan.chests.iter().flat_map(|chest| &chest.each);
            finds.extend(items.map(|item| Find { tier: plan.tier, item: item.clone() }));
        }
        let campaign = Self { content, zones, bestiary, stamp, finds, is_own: false };
        for zone in &campaign.zones {
            campaign.check_names(zone)?;
        }
        Ok(campaign)
    }

    pub fn bestiary(&self) -> &Bestiary {
        &self.bestiary
    }

    /// Refuses a zone that names a monster or an item that the campaign lacks.
    fn check_names(&self, zone: &Zone) -> Result<(), LoadError> {
        let monsters: Vec<&MonsterId> = self.kinds().map(|kind| &kind.definition().id).collect();
        match zone.dangling(&monsters, &self.content).first() {
            Some((key, unknown)) => Err(zone.origin.fault(key, unknown)),
            None => Ok(()),
        }
    }

    /// Adds a monster, in place of any that has its ID.
    pub fn add_monster(&mut self, monster: &MonsterDefinition) {
        self.bestiary.add(monster);
    }

    /// Adds a zone, in place of any that has its ID. Returns its index in `zones`.
    pub fn add_zone(&mut self, zone: Zone) -> Result<usize, LoadError> {
        self.check_names(&zone)?;
        self.content.add_items(&zone.plan.items, &zone.origin)?;
        if let Some(index) = self.zone(&zone.plan.id) {
            self.zones[index] = zone;
            return Ok(index);
        }
        self.zones.push(zone);
        Ok(self.zones.len() - 1)
    }

    /// Makes the stairs join these zones, in the place of the bundled ones. If the last names no keeper, its last
    /// encounter is that.
    pub fn descend_through(&mut self, mut zones: Vec<Zone>) -> Result<(), LoadError> {
        if let Some(Zone { plan, .. }) = zones.last_mut() {
            plan.keeper = plan.keeper.take().or_else(|| Some(plan.encounters.last()?.id.clone()));
        }
        for (number, zone) in zones.iter().enumerate() {
            self.content.add_items(&zone.plan.items, &zone.origin)?;
            self.check_names(zone)?;
            let (earlier, plan) = (&zones[..number], &zone.plan);
            let require = |holds, key: KeyPath, message: &str| zone.origin.require(holds, &key, message);
            let is_new = earlier.iter().all(|other| other.plan.id != plan.id)
                && ![&self.content.pit, &self.content.rush].contains(&&plan.id);
            require(is_new, KeyPath::root("id"), "is that of another zone")?;
            let leads_on = zone.layout.stair.is_some() || number + 1 == zones.len();
            require(leads_on, KeyPath::root("map"), "needs a stair, >, since another zone follows")?;
            for (index, encounter) in plan.encounters.iter().enumerate() {
                let is_new = earlier.iter().all(|other| other.encounter(encounter.id.as_str()).is_none());
                require(is_new, KeyPath::root("encounters").index(index).key("id"), "is used in an earlier zone")?;
            }
        }
        let pit = self.zones.swap_remove(self.zone(&self.content.pit).expect("the pit was loaded"));
        self.content.zones = zones.iter().map(|zone| zone.plan.id.clone()).collect();
        self.zones = zones;
        self.zones.push(pit);
        self.stamp = stamp(&self.zones, &self.bestiary);
        self.is_own = true;
        Ok(())
    }

    /// Puts one of the campaign's monsters alone in the pit, the zone for single fights, and gives the pit that
    /// monster's tier. Returns the pit's index in `zones`.
    pub fn stage(&mut self, monster: &MonsterId) -> usize {
        let index = self.zone(&self.content.pit).expect("the pit was loaded");
        let tier = crate::damage::tier(&self.definition(monster).stats);
        let pit = &mut self.zones[index].plan;
        pit.tier = tier;
        pit.encounters[0].pack = vec![monster.clone()];
        index
    }

    /// Returns the index in `zones` of the zone that has this ID.
    pub fn zone(&self, id: &Id) -> Option<usize> {
        self.zones.iter().position(|zone| zone.plan.id == *id)
    }

    /// Returns the zones that the stairs join, from the top down.
    pub fn descent(&self) -> &[Zone] {
        &self.zones[..self.content.zones.len()]
    }

    /// Finds an encounter of the zones that the stairs join by its ID. Returns the index of its zone, and its index
    /// within that zone.
    pub fn encounter(&self, id: &str) -> Option<(usize, usize)> {
        self.descent().iter().enumerate().find_map(|(number, zone)| Some((number, zone.encounter(id)?)))
    }

    /// Returns each monster of the zones once, in the order in which the party meets them. The pit's comes last.
    pub fn monsters_in_order(&self) -> Vec<&MonsterId> {
        let mut monsters = Vec::new();
        let zones = if self.is_own { self.descent() } else { &self.zones };
        for encounter in zones.iter().flat_map(|zone| &zone.plan.encounters) {
            for id in encounter.monsters() {
                if !monsters.contains(&id) {
                    monsters.push(id);
                }
            }
        }
        monsters
    }

    /// Returns every loaded monster and hero, whether or not a zone has it.
    pub fn kinds(&self) -> impl Iterator<Item = &Kind> {
        self.bestiary.kinds()
    }

    pub fn find(&self, id: &MonsterId) -> Option<&Kind> {
        self.bestiary.find(id)
    }

    /// # Panics
    /// Panics if no monster or hero has this ID. So does [`definition`](Self::definition).
    pub fn kind(&self, id: &MonsterId) -> &Kind {
        self.bestiary.kind(id)
    }

    pub fn definition(&self, id: &MonsterId) -> &MonsterDefinition {
        self.kind(id).definition()
    }
}

/// Hashes the data that gives a saved moment its meaning. A moment holds places on maps, and names encounters, moves,
/// movesets and phases by their indices.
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
        // What is summoned is in the bestiary too, and its words and looks must stay out.
        let mut actions = actions.clone();
        for summon in actions.iter_mut().flat_map(|action| &mut action.summons) {
            summon.definition = None;
        }
        parts.push(json!([id, stats, reactions, attacks, actions, movesets, brain, phases, monster.breakable]));
    }
    hash_of(Value::Array(parts).to_string().as_bytes())
}
