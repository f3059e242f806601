//! Carries out what Delve's hero does with potions, and keeps track of which are known.

use monster_definition::Id;

use super::{DelveEvent, Run, Source, Who};
use crate::delve::{Class, Item, Nature, Rules};
use crate::{Dice, ShortId, Tone};

impl Run {
    pub(super) fn drink(&mut self, place: usize) {
        let potion = self.state.hero.take_one(place, &self.rules);
        self.say(Tone::Plain, &format!("you drink the {}.", potion.name(&self.rules)));
        self.events.push(DelveEvent::Read);
        self.uncork(&potion, Who::Hero);
    }

    /// Lets a potion work on someone, which shows what it is.
    pub(super) fn uncork(&mut self, potion: &Item, on: Who) {
        let rules = self.rules.clone();
        let ware = rules.ware(&potion.id);
        if !potion.is_known {
            self.say(Tone::Great, &format!("it is a {}.", ware.name));
        }
        self.learn(&potion.id);
        self.apply(&ware.does, on, Who::Hero, Source::Blast);
    }

    /// Returns the ID of what the items at two places would make. Both must be known, and one stack can give both.
    pub fn mixture(&self, one: usize, other: usize) -> Option<&Id> {
        let [first, second] = [self.hero().pack.get(one)?, self.hero().pack.get(other)?];
        let can_pour = first.is_known && second.is_known && (one != other || first.count > 1);
        self.rules.content.mix_of(&first.id, &second.id).filter(|_| can_pour)
    }

    pub(super) fn mix(&mut self, one: usize, other: usize) {
        let rules = self.rules.clone();
        let Some(made) = self.mixture(one, other).map(|id| rules.ware(id)) else { return };
        // The later place goes first, so that the earlier one does not shift.
        for place in [one.max(other), one.min(other)] {
            self.state.hero.take_one(place, &rules);
        }
        self.state.hero.stow(made.with_bonus(0), &rules);
        self.learn(&made.id);
        self.say(Tone::Great, &format!("you mix a {}.", made.name));
        self.events.push(DelveEvent::Found);
    }

    /// Notes that the hero knows a ware. A potion is then known wherever it is, for the rest of the run.
    pub(super) fn learn(&mut self, id: &Id) {
        self.state.chronicle.found.extend(id.as_str().parse::<ShortId>());
        if self.rules.ware(id).class == Class::Potion {
            if !self.hero().tasted.contains(id) {
                self.state.hero.tasted.push(id.clone());
            }
            self.label_potions();
        }
    }

    /// Gives each potion of the pack and of the floor its look, and marks those that the hero knows.
    pub(super) fn label_potions(&mut self) {
        let rules = &self.rules;
        let brews = deal_brews(rules, self.state.seed);
        let is_learned = self.state.hero.is(Nature::Learned, rules);
        let hero = &mut self.state.hero;
        let floor = &mut self.state.floor;
        let mut items: Vec<&mut Item> = hero.pack.iter_mut().collect();
        items.extend(floor.lying.iter_mut().map(|lying| &mut lying.item));
        for foe in &mut floor.foes {
            items.extend([&mut foe.hoard, &mut foe.loot].into_iter().flatten());
        }
        for item in items {
            if let Some(number) = rules.wares(Class::Potion).position(|ware| ware.id == item.id) {
                item.brew = brews[number];
                item.is_known |= is_learned || hero.tasted.contains(&item.id);
            }
        }
    }
}

/// Shuffles the places of the brews, the same way throughout a run.
fn deal_brews(rules: &Rules, seed: u32) -> Vec<usize> {
    let mut dice = Dice::new(u64::from(!seed));
    let mut brews: Vec<usize> = (0..rules.content.brews.len()).collect();
    for last in 1..brews.len() {
        brews.swap(last, dice.roll(0..=last as u32) as usize);
    }
    brews
}
