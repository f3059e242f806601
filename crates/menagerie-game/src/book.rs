//! The Book: the player's record of the monsters met, and of the weaknesses found in them. It carries over between
//! games.

use std::collections::{BTreeMap, BTreeSet};

use monster_definition::{Factor, MonsterDefinition, MonsterId};
use serde::{Deserialize, Serialize};

use crate::Skill;
use crate::damage::affinity;
use crate::names::capitalized;

/// This stands in a monster's advice for each word that would give a weakness away.
const HIDDEN: &str = "???";

/// Holds each monster that has been met, with the skills that it has proved weak to.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Book(BTreeMap<MonsterId, BTreeSet<Skill>>);

/// Returns the skills that do a monster more than their usual damage.
pub fn weaknesses(monster: &MonsterDefinition) -> impl Iterator<Item = Skill> {
    Skill::ALL.into_iter().filter(|skill| affinity(monster, skill.affinity()) > Factor::ONE)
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

    /// Records that a monster is weak to a skill. Returns true the first time.
    pub fn learn(&mut self, monster: &MonsterId, skill: Skill) -> bool {
        self.0.entry(monster.clone()).or_default().insert(skill)
    }

    /// Adds all that another Book knows.
    pub fn merge(&mut self, other: &Self) {
        for (monster, skills) in &other.0 {
            self.0.entry(monster.clone()).or_default().extend(skills);
        }
    }

    /// Returns a skill's multiplier on a monster as the player knows it. A weakness that has not been found reads as 1.
    pub fn affinity(&self, monster: &MonsterDefinition, skill: Skill) -> Factor {
        let is_known = self.0.get(&monster.id).is_some_and(|found| found.contains(&skill));
        let real = affinity(monster, skill.affinity());
        if is_known { real } else { real.min(Factor::ONE) }
    }

    /// Returns the monster's weaknesses that the player has yet to find.
    pub fn hidden(&self, monster: &MonsterDefinition) -> impl Iterator<Item = Skill> {
        weaknesses(monster).filter(|&skill| self.affinity(monster, skill) == Factor::ONE)
    }

    /// Returns the monster's advice, with the names of its hidden weaknesses blanked out.
    pub fn advice(&self, monster: &MonsterDefinition) -> String {
        let mut advice = monster.lore.as_ref().and_then(|lore| lore.advice.clone()).unwrap_or_default();
        for skill in self.hidden(monster) {
            for secret in [skill.name(), skill.affinity(), &capitalized(skill.affinity())] {
                advice = advice.replace(secret, HIDDEN);
            }
        }
        advice
    }
}
