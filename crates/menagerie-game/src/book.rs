//! The Book: the player's record of the monsters met, and of the weaknesses found in them. It carries over between
//! games.

use std::collections::{BTreeMap, BTreeSet};

use monster_definition::{Affinity, Factor, MonsterDefinition, MonsterId, Unknown};
use serde::{Deserialize, Serialize};

use crate::damage::affinity;
use crate::names::capitalized;

/// This stands in a monster's advice for each word that would give a weakness away.
const HIDDEN: &str = "???";

/// The ID of the plain skill of each affinity, in their order. Saves name a weakness by it.
const PLAIN_SKILLS: [&str; 6] = ["strike", "aimed-shot", "arcane-burst", "smite", "shadow-hex", "lucky-riposte"];

/// Holds each monster that has been met, with the affinities that it has proved weak to.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Book(BTreeMap<MonsterId, BTreeSet<Weakness>>);

/// An affinity, as a save names it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(try_from = "String", into = "&str")]
pub struct Weakness(pub Affinity);

impl From<Weakness> for &str {
    fn from(Weakness(affinity): Weakness) -> Self {
        PLAIN_SKILLS[affinity as usize]
    }
}

impl TryFrom<String> for Weakness {
    type Error = Unknown;

    fn try_from(text: String) -> Result<Self, Unknown> {
        let index = PLAIN_SKILLS.iter().position(|&id| id == text);
        index.map(|index| Self(Affinity::ALL[index])).ok_or_else(|| Unknown::new("weakness", &text, PLAIN_SKILLS))
    }
}

/// Returns the affinities that do a monster more than their usual damage.
pub fn weaknesses(monster: &MonsterDefinition) -> impl Iterator<Item = Affinity> {
    Affinity::ALL.iter().copied().filter(|kind| affinity(monster, kind.as_str()) > Factor::ONE)
}

impl Book {
    pub fn has_met(&self, monster: &MonsterId) -> bool {
        self.0.contains_key(monster)
    }

    /// Records that a monster has been met. Returns true the first time.
    pub fn meet(&mut self, monster: &MonsterId) -> bool {
        let is_new = !self.has_met(monster);
        if is_new {
            self.0.insert(monster.clone(), BTreeSet::new());
        }
        is_new
    }

    /// Records that a monster is weak to an affinity. Returns true the first time.
    pub fn learn(&mut self, monster: &MonsterId, kind: Affinity) -> bool {
        self.0.entry(monster.clone()).or_default().insert(Weakness(kind))
    }

    /// Adds all that another Book knows.
    pub fn merge(&mut self, other: &Self) {
        for (monster, found) in &other.0 {
            self.0.entry(monster.clone()).or_default().extend(found);
        }
    }

    /// Returns an affinity's multiplier on a monster as the player knows it. A weakness that has not been found reads as 1.
    pub fn affinity(&self, monster: &MonsterDefinition, kind: Affinity) -> Factor {
        let is_known = self.0.get(&monster.id).is_some_and(|found| found.contains(&Weakness(kind)));
        let real = affinity(monster, kind.as_str());
        if is_known { real } else { real.min(Factor::ONE) }
    }

    /// Returns the monster's weaknesses that the player has yet to find.
    pub fn hidden(&self, monster: &MonsterDefinition) -> impl Iterator<Item = Affinity> {
        weaknesses(monster).filter(|&kind| self.affinity(monster, kind) == Factor::ONE)
    }

    /// Returns the monster's advice, with the names of its hidden weaknesses blanked out.
    pub fn advice(&self, monster: &MonsterDefinition) -> String {
        let mut advice = monster.lore.as_ref().and_then(|lore| lore.advice.clone()).unwrap_or_default();
        for kind in self.hidden(monster) {
            let skill_name = PLAIN_SKILLS[kind as usize].split('-').map(capitalized).collect::<Vec<_>>().join(" ");
            for secret in [&skill_name, kind.as_str(), &capitalized(kind.as_str())] {
                advice = advice.replace(secret, HIDDEN);
            }
        }
        advice
    }
}
