//! Reads Descent's `skills.json`, and works out which skills a hero knows.

use std::collections::BTreeSet;
use std::sync::Arc;

use monster_definition::{KeyPath, Library, LoadError, MonsterId, Origin, Status};
use serde::Deserialize;

use super::{Calling, Effects, Skill, Technique, Timing};
use crate::rule_files;

/// The levels at which a hero in a party learns the first plain skills of its calling.
const LEARNS_IN_A_PARTY: [u32; 3] = [1, 3, 6];
/// The levels at which a lone hero learns all of them.
const LEARNS_ALONE: [u32; 5] = [1, 2, 3, 4, 5];
/// Two heroes learn what they do together at this level.
const PAIRS_AT: u32 = 4;
const MOST_SHOTS: u32 = 6;

/// Two skills of a calling's own, of which a hero knows one at a time.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Choice {
    /// The level from which it can be made.
    pub level: u32,
    pub between: [Skill; 2],
}

/// Every skill but Strike, with the statuses that skills and gear can name beside the bundled ones.
#[derive(Clone, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Skills {
    pub statuses: Arc<[Status]>,
    pub skills: Vec<Arc<Technique>>,
}

impl Skills {
    pub const PATH: &str = "descent/skills.json";

    pub(super) fn load(files: Library) -> Result<Self, LoadError> {
        let (all, origin): (Self, _) = rule_files::load(files, Self::PATH)?;
        origin.check_statuses(&KeyPath::root("statuses"), &all.statuses)?;
        for (index, skill) in all.skills.iter().enumerate() {
            let key = KeyPath::root("skills").index(index);
            let is_new = skill.id != Skill::Strike && all.skills[..index].iter().all(|other| other.id != skill.id);
            origin.require(is_new, &key.key("id"), "is used twice")?;
            let has_shots = !matches!(skill.timing, Timing::Volley(shots) if !(2..=MOST_SHOTS).contains(&shots));
            origin.require(has_shots, &key.key("timing"), "a volley has 2 to 6 shots")?;
            all.check_effects(&skill.does, &key.key("does"), &origin)?;
        }
        Ok(all)
    }

    /// Refuses effects that name a status which does not exist. They are at `key` in the file of `origin`.
    pub(super) fn check_effects(&self, effects: &Effects, key: &KeyPath, origin: &Origin) -> Result<(), LoadError> {
        rule_files::check_statuses(effects.statuses(), &self.statuses, key, origin)
    }

    pub fn find(&self, skill: Skill) -> Option<&Arc<Technique>> {
        self.skills.iter().find(|technique| technique.id == skill)
    }

    /// Returns Strike, and the plain skills that every hero of a calling knows at a level.
    pub fn plain(&self, calling: &Calling, level: u32, is_alone: bool) -> Vec<Arc<Technique>> {
        let levels: &[u32] = if is_alone { &LEARNS_ALONE } else { &LEARNS_IN_A_PARTY };
        let learnt = calling.skills.iter().zip(levels).filter(|&(_, &learnt_at)| learnt_at <= level);
        let learnt = learnt.filter_map(|(&skill, _)| self.find(skill).cloned());
        std::iter::once(Arc::new(Technique::strike())).chain(learnt).collect()
    }

    /// Returns all that a hero knows: its plain skills, those that it has `chosen`, and those that it does with another
    /// of the `party`.
    pub(super) fn known(
        &self,
        calling: &Calling,
        level: u32,
        chosen: &BTreeSet<Skill>,
        party: &[&MonsterId],
    ) -> Vec<Arc<Technique>> {
        let mut known = self.plain(calling, level, party.len() == 1);
        let made = calling.choices_at(level).filter_map(|choice| choice.made(chosen));
        known.extend(made.filter_map(|skill| self.find(skill).cloned()));
        let is_shared = |pair: &[MonsterId; 2]| pair.contains(&calling.id) && pair.iter().all(|id| party.contains(&id));
        let pairs = self.skills.iter().filter(|skill| level >= PAIRS_AT && skill.pair.as_ref().is_some_and(is_shared));
        known.extend(pairs.cloned());
        known
    }
}

impl Choice {
    /// Returns the one of its two skills that is among those `chosen`.
    pub fn made(&self, chosen: &BTreeSet<Skill>) -> Option<Skill> {
        self.between.into_iter().find(|skill| chosen.contains(skill))
    }
}
