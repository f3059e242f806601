//! All that does not change in a game: the content, the zones and the monsters.

use std::collections::BTreeMap;

use monster_definition::{Id, Library, LoadError, MonsterDefinition, MonsterId, load_bundled};
use monster_runtime::Kind;
use serde_json::{Value, json};

use super::Content;
use super::zone::Zone;
use crate::state_hash::hash_of;

#[derive(Clone, Debug)]
pub struct Campaign {
    pub content: Content,
    /// Those of the descent in their order, and then the others.
    pub zones: Vec<Zone>,
    /// Heroes too.
    kinds: BTreeMap<MonsterId, Kind>,
    /// Of all the data that a saved moment relies on. Words, looks and the layout of the files are no part of it.
    pub(super) stamp: u64,
}

impl Campaign {
    /// From the library of figures, and Descent's data files.
    pub fn load(library: Library, files: Library) -> Result<Self, LoadError> {
        Self::new(Self::figures(library).collect::<Result<_, _>>()?, files)
    }

    /// Each monster and hero of a library, read as it is asked for.
    pub fn figures(library: Library) -> impl Iterator<Item = Result<Kind, LoadError>> {
        let read = move |id| load_bundled(id, library).expect("the ID is the library's own");
        library.ids().map(move |id| Ok(Kind::new(&read(id)?.definition)))
    }

    /// [`load`](Self::load), for a caller that has read the library's [`figures`](Self::figures) at its own pace.
    pub fn new(figures: Vec<Kind>, files: Library) -> Result<Self, LoadError> {
        let (content, mut zones) = (Content::load(files)?, Vec::new());
        let kinds = figures.into_iter().map(|it| (it.definition().id.clone(), it)).collect();
        for id in content.zones.iter().chain([&content.pit]) {
            let path = format!("descent/zones/{id}.json");
            zones.push(Zone::load(&path, files.text(&path).unwrap_or_default().as_bytes())?);
        }
        let stamp = stamp(&zones, &kinds);
        let campaign = Self { content, zones, kinds, stamp };
        campaign.zones.iter().try_for_each(|it| campaign.resolve(it))?;
        Ok(campaign)
    }

    fn resolve(&self, zone: &Zone) -> Result<(), LoadError> {
        let dangling = zone.dangling(&self.kinds.keys().collect::<Vec<_>>(), &self.content);
        dangling.first().map_or(Ok(()), |(key, unknown)| Err(zone.origin.fault(key, unknown)))
    }

    /// It takes the place of any monster with its ID.
    pub fn add_monster(&mut self, monster: &MonsterDefinition) {
        self.kinds.insert(monster.id.clone(), Kind::new(monster));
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
        let (tier, number) = (super::damage::tier(&self.definition(monster).stats), self.zone(&self.content.pit));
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
    pub fn bestiary(&self) -> Vec<&MonsterId> {
        let mut all = Vec::new();
        for id in self.zones.iter().flat_map(|it| &it.plan.encounters).flat_map(|it| it.monsters()) {
            all.extend((!all.contains(&id)).then_some(id));
        }
        all
    }

    pub fn kinds(&self) -> impl Iterator<Item = &Kind> {
        self.kinds.values()
    }

    pub fn find(&self, id: &MonsterId) -> Option<&Kind> {
        self.kinds.get(id)
    }

    /// # Panics
    /// On an ID that is in none of its zones and is none of its heroes'.
    pub fn kind(&self, id: &MonsterId) -> &Kind {
        &self.kinds[id]
    }

    pub fn definition(&self, id: &MonsterId) -> &MonsterDefinition {
        self.kind(id).definition()
    }
}

/// A moment holds places on maps, and names encounters, moves, movesets and phases by their numbers.
fn stamp(zones: &[Zone], kinds: &BTreeMap<MonsterId, Kind>) -> u64 {
    let mut parts = vec![json!(env!("CARGO_PKG_VERSION"))];
    for Zone { plan, .. } in zones {
        parts.push(json!([plan.id, plan.map]));
        for encounter in &plan.encounters {
            let adds: Vec<_> = encounter.adds.iter().map(|add| json!([add.monster, add.at])).collect();
            parts.push(json!([encounter.id, encounter.at, encounter.pack, encounter.more, adds]));
        }
    }
    for monster in kinds.values().map(Kind::definition) {
        let MonsterDefinition { id, stats, reactions, attacks, actions, movesets, brain, phases, .. } = monster;
        parts.push(json!([id, stats, reactions, attacks, actions, movesets, brain, phases]));
    }
    hash_of(Value::Array(parts).to_string().as_bytes())
}
