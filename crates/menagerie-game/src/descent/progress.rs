//! Holds all that a player has earned in Descent. It is the lasting part of a save, so it names things by their IDs.

use std::collections::{BTreeMap, BTreeSet};

use monster_definition::{Id, MonsterId};
use serde::{Deserialize, Serialize};

use super::{Content, Difficulty, Hero, Milestone, Sheet};
use crate::Book;

/// One member of the party, between battles.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Adventurer {
    pub sheet: Sheet,
    /// How much health the hero lacks. Keeping the lack, not the health, lets new gear leave a wound as it was.
    pub hurt: u32,
    /// How much mana the hero lacks.
    pub drained: u32,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Progress {
    pub seed: u32,
    /// The zone that the party is in.
    pub zone: Id,
    /// The last shrine at which the party rested in this zone, counted from 0 in reading order on its map.
    pub shrine: Option<usize>,
    /// The heroes, with the leader first.
    pub party: Vec<Adventurer>,
    /// How many of each item the party carries, apart from what is worn.
    pub bag: BTreeMap<Id, u32>,
    pub book: Book,
    #[serde(rename = "deeds")]
    pub milestones: BTreeSet<Milestone>,
    /// The game time that has passed in all.
    pub played_ms: u64,
    /// How many battles the party has lost.
    pub defeats: u32,
    #[serde(default, skip_serializing_if = "Difficulty::is_standard")]
    pub difficulty: Difficulty,
    /// The steps of dread that defeats have lifted from each encounter.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub relented: BTreeMap<Id, u32>,
    /// While the party is in the boss rush, the `played_ms` at which that began.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub rush_began_ms: Option<u64>,
    /// The least time in which the boss rush has been won.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub best_rush_ms: Option<u64>,
}

impl Progress {
    pub(super) fn new(callings: &[MonsterId], zone: Id, seed: u32, book: Book) -> Self {
        let recruit = |calling: &MonsterId| Adventurer { sheet: Sheet::new(calling.clone()), hurt: 0, drained: 0 };
        Self {
            seed,
            zone,
            shrine: None,
            party: callings.iter().map(recruit).collect(),
            bag: BTreeMap::new(),
            book,
            milestones: BTreeSet::new(),
            played_ms: 0,
            defeats: 0,
            difficulty: Difficulty::default(),
            relented: BTreeMap::new(),
            rush_began_ms: None,
            best_rush_ms: None,
        }
    }

    /// Returns the party's level. All of its heroes gain the same XP.
    pub fn level(&self) -> u32 {
        self.party[0].sheet.level()
    }

    /// Returns a hero's numbers as they stand, with at least 1 health.
    ///
    /// # Panics
    /// Panics on a number past the party, or a calling that the content lacks.
    pub fn hero(&self, number: usize, content: &Content) -> Hero {
        let Adventurer { sheet, hurt, drained } = &self.party[number];
        let hero = sheet.hero(content, &self.callings()).expect("the calling was checked");
        Hero { health: hero.health.saturating_sub(*hurt).max(1), mana: hero.mana.saturating_sub(*drained), ..hero }
    }

    /// Returns each hero's calling, in the party's order.
    pub fn callings(&self) -> Vec<&MonsterId> {
        self.party.iter().map(|member| &member.sheet.calling).collect()
    }

    /// Restores everyone's health and mana.
    pub(super) fn rest(&mut self) {
        for member in &mut self.party {
            member.hurt = 0;
            member.drained = 0;
        }
    }

    /// Puts one of an item into the bag.
    pub(super) fn stow(&mut self, item: Id) {
        let count = self.bag.entry(item).or_default();
        *count = count.saturating_add(1);
    }

    /// Takes one of an item out of the bag, if there is any.
    pub(super) fn take(&mut self, item: &Id) {
        match self.bag.get_mut(item) {
            Some(count) if *count > 1 => *count -= 1,
            _ => _ = self.bag.remove(item),
        }
    }
}
