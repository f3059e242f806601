//! What a hero has earned, and the numbers that come of it.

use std::collections::BTreeMap;

use monster_definition::{Id, MonsterId};
use serde::{Deserialize, Serialize};

use super::{Attribute, Attributes, Content, Hero, Slot, hero_tier, level_at};

pub const POINTS_A_LEVEL: u32 = 3;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Sheet {
    pub calling: MonsterId,
    pub xp: u32,
    /// Points, by what they were spent on.
    pub spent: Attributes,
    pub gear: BTreeMap<Slot, Id>,
}

impl Sheet {
    pub fn new(calling: MonsterId) -> Self {
        Self { calling, xp: 0, spent: Attributes::default(), gear: BTreeMap::new() }
    }

    pub fn level(&self) -> u32 {
        level_at(self.xp)
    }

    pub fn points_left(&self) -> u32 {
        self.spent.stated().fold((self.level() - 1) * POINTS_A_LEVEL, |left, (_, points)| left.saturating_sub(points))
    }

    /// Says whether there was a point to spend.
    pub fn spend(&mut self, on: Attribute) -> bool {
        let has_point = self.points_left() > 0;
        self.spent[on] += u32::from(has_point);
        has_point
    }

    /// What its calling would spend the next point on.
    pub fn suggestion(&self, content: &Content) -> Attribute {
        let growth = content.calling(&self.calling).map_or(&[][..], |it| &it.growth);
        let spent: u32 = self.spent.stated().map(|it| it.1).sum();
        growth.get(spent as usize % growth.len().max(1)).copied().unwrap_or(Attribute::Hp)
    }

    /// Rested. `None` if the content has no such calling.
    pub fn hero(&self, content: &Content, is_alone: bool) -> Option<Hero> {
        let calling = content.calling(&self.calling)?;
        let gear = || self.gear.values().filter_map(|id| content.item(id));
        let points = self.spent + calling.points;
        let own = Attributes::LEVEL_ONE + Attributes::from_fn(|it| points[it].saturating_mul(it.for_a_point()));
        Some(Hero {
            skills: calling.skills_at(self.level(), is_alone),
            affinities: gear().flat_map(|item| item.affinities.clone()).collect(),
            ..Hero::new(hero_tier(self.level()), gear().fold(own, |sum, item| sum + item.adds))
        })
    }
}
