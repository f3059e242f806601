//! Carries out what Delve's hero does with items: shooting, throwing, wearing, dropping, taking and reading.

use super::{DelveEvent, Run, Source, Who};
use crate::Tone;
use crate::delve::rules::LARGEST_BONUS;
use crate::delve::{Class, Effect, FloorItem, FoeId, Hero, Item, Slot, steps_between};

/// This percentage of the ammunition that is shot breaks. The rest can be picked up.
const BREAKS_PERCENT: u32 = 50;

impl Run {
    pub(super) fn shoot(&mut self, id: FoeId) {
        let rules = self.rules.clone();
        let Some(shot) = self.hero().shot(&rules) else { return };
        let spent = rules.ware(&self.hero().pack[shot.from].id);
        if spent.class == Class::Wand {
            self.state.hero.pack[shot.from].count -= 1;
        } else {
            let spent = self.state.hero.take_one(shot.from, &rules);
            if !self.state.dice.percent(BREAKS_PERCENT) {
                self.lay(FloorItem { item: spent, at: self.foe(id).at, is_left: false });
            }
        }
        if self.strike(shot.blow, Source::Shot(Who::Hero), Who::Foe(id)) > 0 {
            let venom = &mut self.state.floor.foes[id.0].venom;
            *venom = shot.venom.max(*venom);
        }
        if !self.sway(shot.blow, None, Who::Foe(id)).is_proof {
            self.apply(&spent.does, Who::Foe(id), Who::Hero, Source::Blast);
        }
        if shot.left == 1 {
            self.say(Tone::Bad, "that was your last shot.");
        }
    }

    /// A potion shatters on the foe, and works on it. Anything else falls at its feet.
    pub(super) fn throw(&mut self, place: usize, id: FoeId) {
        let item = self.state.hero.take_one(place, &self.rules);
        if self.rules.ware(&item.id).class == Class::Potion {
            self.strike(Hero::THROW, Source::Throw, Who::Foe(id));
            self.uncork(&item, Who::Foe(id));
        } else {
            self.lay(FloorItem { item, at: self.foe(id).at, is_left: false });
            self.strike(Hero::THROW, Source::Throw, Who::Foe(id));
        }
    }

    /// Wears or wields an item in place of what was in its slot. That shows its bonus, and whether it is cursed.
    pub(super) fn equip(&mut self, place: usize) {
        let hero = &mut self.state.hero;
        let rules = &self.rules;
        let slot = rules.ware(&hero.pack[place].id).class.slot();
        if let Some(old) = slot.and_then(|slot| hero.place_of(slot, rules)) {
            hero.pack[old].is_worn = false;
        }
        let item = &mut hero.pack[place];
        item.is_worn = true;
        item.is_known = true;
        let verb = if slot == Some(Slot::Hand) { "wield" } else { "put on" };
        let text = format!("you {verb} the {}.", item.name(rules));
        if item.is_cursed {
            self.say(Tone::Bad, &format!("{text} It will not come off."));
            self.events.push(DelveEvent::Cursed);
        } else {
            self.say(Tone::Good, &text);
        }
    }

    pub(super) fn remove(&mut self, place: usize) {
        self.state.hero.pack[place].is_worn = false;
        self.say(Tone::Plain, &format!("you put away the {}.", self.hero().pack[place].name(&self.rules)));
    }

    pub(super) fn drop(&mut self, place: usize) {
        let item = Item { is_worn: false, ..self.state.hero.pack.remove(place) };
        self.say(Tone::Plain, &format!("you drop the {}.", item.name(&self.rules)));
        self.lay(FloorItem { item, at: self.hero().at, is_left: true });
    }

    /// Returns the index among the floor's items of one that lies where the hero stands.
    pub fn underfoot(&self) -> Option<usize> {
        self.floor().lying.iter().position(|lying| lying.at == self.hero().at)
    }

    pub(super) fn take(&mut self, lying: usize) {
        let item = self.state.floor.lying.remove(lying).item;
        self.say(Tone::Good, &format!("you take the {}.", item.name(&self.rules)));
        let (id, is_named) = (item.id.clone(), item.is_known || self.rules.ware(&item.id).class != Class::Potion);
        self.state.hero.stow(item, &self.rules);
        if is_named {
            self.learn(&id);
        }
        self.events.push(DelveEvent::Found);
    }

    /// Picks up all that lies on the hero's tile, other than what it dropped.
    pub(super) fn gather(&mut self) {
        for number in (0..self.floor().lying.len()).rev() {
            let lying = &self.floor().lying[number];
            if lying.at != self.hero().at || lying.is_left {
                continue;
            }
            if self.hero().has_room_for(&lying.item, &self.rules) {
                self.take(number);
            } else {
                self.say(Tone::Bad, &format!("you have no room for the {}.", lying.item.name(&self.rules)));
            }
        }
    }

    /// Uses up a scroll. `slot` is what the player chose, for a scroll that does not name its own.
    pub(super) fn read(&mut self, place: usize, slot: Option<Slot>) {
        let rules = self.rules.clone();
        let scroll = rules.ware(&self.state.hero.take_one(place, &rules).id);
        self.events.push(DelveEvent::Read);
        if scroll.range > 0 {
            self.say(Tone::Great, &format!("you read the {}.", scroll.name));
            for id in self.foes_within(scroll.range) {
                self.apply(&scroll.does, Who::Foe(id), Who::Hero, Source::Blast);
            }
        } else if !scroll.does.contains(&Effect::RemoveCurse) {
            self.apply(&scroll.does, Who::Hero, Who::Hero, Source::Blast);
        } else if let Some(worn) = slot.and_then(|slot| self.hero().place_of(slot, &rules)) {
            let name = self.state.hero.pack.remove(worn).name(&rules);
            self.say(Tone::Good, &format!("the {name} crumbles to dust."));
        }
    }

    /// Returns the foes that a scroll of this range works on. It reaches round corners, but not into a sealed vault.
    pub fn foes_within(&self, range: i32) -> Vec<FoeId> {
        let is_sealed = |tile| self.floor().vault.is_some_and(|vault| vault.holds(tile));
        let near = self
            .floor()
            .living()
            .filter(|(_, foe)| steps_between(foe.at, self.hero().at) <= range && !is_sealed(foe.at));
        near.map(|(id, _)| id).collect()
    }

    /// Lifts the curse of what is worn in a slot. A negative bonus becomes 0, and any other rises by 1.
    pub(super) fn enchant(&mut self, slot: Slot) {
        let Some(place) = self.hero().place_of(slot, &self.rules) else { return };
        let item = &mut self.state.hero.pack[place];
        let rules = &self.rules;
        let before = item.name(rules);
        if rules.ware(&item.id).has_bonus() {
            item.bonus = (item.bonus + 1).clamp(0, LARGEST_BONUS);
        }
        item.is_cursed = false;
        let text = format!("your {before} glows, and is now a {}.", item.name(rules));
        self.say(Tone::Great, &text);
    }

    pub(super) fn identify(&mut self) {
        let mut names = Vec::new();
        for place in 0..self.hero().pack.len() {
            let item = &mut self.state.hero.pack[place];
            if !std::mem::replace(&mut item.is_known, true) {
                names.push(item.name(&self.rules));
                let id = item.id.clone();
                self.learn(&id);
            }
        }
        let learnt = if names.is_empty() { "nothing new".to_owned() } else { names.join(", ") };
        self.say(Tone::Good, &format!("you learn what you carry: {learnt}."));
    }
}
