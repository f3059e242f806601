//! The Book: what the player has learnt of each monster.

use std::collections::{BTreeMap, BTreeSet};

use monster_definition::{Factor, MonsterDefinition, MonsterId};
use serde::{Deserialize, Serialize};

use crate::Skill;
use crate::damage::affinity;
use crate::names::capitalized;

/// What stands in the advice for a skill that would give a weakness away.
const HIDDEN: &str = "???";

/// For each monster that has been fought, the skills that it has proved weak to.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Book(BTreeMap<MonsterId, BTreeSet<Skill>>);

pub fn weaknesses(monster: &MonsterDefinition) -> impl Iterator<Item = Skill> {
    Skill::ALL.into_iter().filter(|it| affinity(monster, it.affinity()) > Factor::ONE)
}

impl Book {
    pub fn has_met(&self, monster: &MonsterId) -> bool {
        self.0.contains_key(monster)
    }

    /// Says whether the entry is new.
    pub fn meet(&mut self, monster: &MonsterId) -> bool {
        !self.has_met(monster) && self.0.insert(monster.clone(), BTreeSet::new()).is_none()
    }

    /// Says whether the weakness is new.
    pub fn learn(&mut self, monster: &MonsterId, skill: Skill) -> bool {
        self.0.entry(monster.clone()).or_default().insert(skill)
    }

    pub fn merge(&mut self, other: &Self) {
        for (monster, skills) in &other.0 {
            self.0.entry(monster.clone()).or_default().extend(skills);
        }
    }

    /// The multiplier as the player knows it: a weakness that has not landed passes for 1.
    pub fn affinity(&self, monster: &MonsterDefinition, skill: Skill) -> Factor {
        let is_known = self.0.get(&monster.id).is_some_and(|it| it.contains(&skill));
        let real = affinity(monster, skill.affinity());
        if is_known { real } else { real.min(Factor::ONE) }
    }

    pub fn hidden(&self, monster: &MonsterDefinition) -> impl Iterator<Item = Skill> {
        weaknesses(monster).filter(|&it| self.affinity(monster, it) == Factor::ONE)
    }

    /// The monster's advice, less the names of the weaknesses that have not landed.
    pub fn advice(&self, monster: &MonsterDefinition) -> String {
        let whole = monster.lore.as_ref().and_then(|it| it.advice.clone()).unwrap_or_default();
        let secrets = self
            .hidden(monster)
            .flat_map(|skill| [skill.name().to_owned(), skill.affinity().to_owned(), capitalized(skill.affinity())]);
        secrets.fold(whole, |text, secret| text.replace(&secret, HIDDEN))
    }
}
