//! A hero's character sheet: the XP, points and gear that it has earned, and the numbers that come of them.

use std::collections::{BTreeMap, BTreeSet};

use monster_definition::{Id, MonsterId};
use serde::{Deserialize, Serialize};

use super::{Attribute, Attributes, Choice, Content, Hero, Skill, Slot, hero_tier, level_at};

/// Each level after the first gives a hero this many points to spend on attributes.
pub const POINTS_A_LEVEL: u32 = 3;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Sheet {
    /// The hero's class, by its ID in the content.
    pub calling: MonsterId,
    pub xp: u32,
    /// The points from levels, by the attribute that they were spent on.
    pub spent: Attributes,
    /// The item that is worn in each slot.
    pub gear: BTreeMap<Slot, Id>,
    /// The skill that it has taken from each of its calling's choices.
    #[serde(default, skip_serializing_if = "BTreeSet::is_empty")]
    pub chosen: BTreeSet<Skill>,
}

impl Sheet {
    pub fn new(calling: MonsterId) -> Self {
        Self { calling, xp: 0, spent: Attributes::default(), gear: BTreeMap::new(), chosen: BTreeSet::new() }
    }

    pub fn level(&self) -> u32 {
        level_at(self.xp)
    }

    /// Returns how many points the hero has yet to spend.
    pub fn points_left(&self) -> u32 {
        let earned = (self.level() - 1) * POINTS_A_LEVEL;
        self.spent.stated().fold(earned, |left, (_, points)| left.saturating_sub(points))
    }

    /// Spends a point on an attribute. Returns false if there was none to spend.
    pub fn spend(&mut self, on: Attribute) -> bool {
        if self.points_left() == 0 {
            return false;
        }
        self.spent[on] += 1;
        true
    }

    /// Returns the attribute on which the hero's calling would spend the next point.
    pub fn suggestion(&self, content: &Content) -> Attribute {
        let spent: u32 = self.spent.stated().map(|(_, points)| points).sum();
        match content.calling(&self.calling) {
            Some(calling) if !calling.growth.is_empty() => calling.growth[spent as usize % calling.growth.len()],
            _ => Attribute::Hp,
        }
    }

    /// Returns the choices that the hero's level allows, made or not.
    pub fn choices<'a>(&self, content: &'a Content) -> impl Iterator<Item = &'a Choice> + use<'a> {
        let level = self.level();
        content.calling(&self.calling).into_iter().flat_map(move |calling| calling.choices_at(level))
    }

    /// Returns the first choice that the hero can make and has not.
    pub fn open_choice<'a>(&self, content: &'a Content) -> Option<&'a Choice> {
        self.choices(content).find(|choice| choice.made(&self.chosen).is_none())
    }

    /// Takes a skill in place of the other of its pair. Returns false unless it is of a choice that the hero can make.
    pub fn choose(&mut self, skill: Skill, content: &Content) -> bool {
        let Some(choice) = self.choices(content).find(|choice| choice.between.contains(&skill)) else { return false };
        self.chosen.retain(|other| !choice.between.contains(other));
        self.chosen.insert(skill);
        true
    }

    /// Adds up the hero's numbers, at full health and mana. `party` has the calling of each hero, this one's too.
    /// Returns `None` if the content has no such calling.
    pub fn hero(&self, content: &Content, party: &[&MonsterId]) -> Option<Hero> {
        let calling = content.calling(&self.calling)?;
        let gear = || self.gear.values().filter_map(|id| content.item(id));
        let points = self.spent + calling.points;
        let bought = Attributes::from_fn(|attribute| points[attribute].saturating_mul(attribute.for_a_point()));
        let attributes = gear().fold(Attributes::LEVEL_ONE + bought, |sum, item| sum + item.adds);
        Some(Hero {
            skills: content.skills.known(calling, self.level(), &self.chosen, party),
            perks: gear().filter_map(|item| item.perk.clone()).collect(),
            own_statuses: content.skills.statuses.clone(),
            affinities: gear().flat_map(|item| item.affinities.clone()).collect(),
            ..Hero::new(hero_tier(self.level()), attributes)
        })
    }
}
