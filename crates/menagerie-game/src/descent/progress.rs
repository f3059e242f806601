//! All that a player has earned. It is the lasting part of a save, so it names things by their IDs.

use std::collections::{BTreeMap, BTreeSet};

use monster_definition::{Id, MonsterId};
use serde::{Deserialize, Serialize};

use super::{Content, Hero, Milestone, Sheet};
use crate::Book;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Adventurer {
    pub sheet: Sheet,
    /// What it lacks of its most, so that new gear or a level leaves the wound as it was.
    pub hurt: u32,
    pub drained: u32,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Progress {
    pub seed: u32,
    pub zone: Id,
    /// The last one rested at, counted in reading order on the zone's map.
    pub shrine: Option<usize>,
    pub party: Vec<Adventurer>,
    pub bag: BTreeMap<Id, u32>,
    pub book: Book,
    #[serde(rename = "deeds")]
    pub milestones: BTreeSet<Milestone>,
    pub played_ms: u64,
    pub defeats: u32,
}

impl Progress {
    pub(super) fn new(callings: &[MonsterId], zone: Id, seed: u32, book: Book) -> Self {
        let party = callings.iter().map(|it| Adventurer { sheet: Sheet::new(it.clone()), hurt: 0, drained: 0 });
        let (bag, milestones) = Default::default();
        Self { seed, zone, shrine: None, party: party.collect(), bag, book, milestones, played_ms: 0, defeats: 0 }
    }

    /// All of a party are of one level.
    pub fn level(&self) -> u32 {
        self.party[0].sheet.level()
    }

    /// # Panics
    /// On a number past the party, or a calling that the content lacks.
    pub fn hero(&self, number: usize, content: &Content) -> Hero {
        let Adventurer { sheet, hurt, drained } = &self.party[number];
        let hero = sheet.hero(content, self.party.len() == 1).expect("the calling was checked");
        Hero { health: hero.health.saturating_sub(*hurt).max(1), mana: hero.mana.saturating_sub(*drained), ..hero }
    }

    pub(super) fn rest(&mut self) {
        self.party.iter_mut().for_each(|it| (it.hurt, it.drained) = (0, 0));
    }

    pub(super) fn stow(&mut self, item: Id) {
        let count = self.bag.entry(item).or_default();
        *count = count.saturating_add(1);
    }

    pub(super) fn take(&mut self, item: &Id) {
        match self.bag.get_mut(item) {
            Some(count) if *count > 1 => *count -= 1,
            _ => drop(self.bag.remove(item)),
        }
    }
}
