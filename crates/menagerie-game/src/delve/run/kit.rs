//! Carries out what Delve's hero does with items: shooting, throwing, wearing, dropping, taking and reading.

use glam::IVec2;

use super::{DelveEvent, Run, Source, Who};
use crate::Tone;
use crate::delve::rules::LARGEST_BONUS;
use crate::delve::{Class, Effect, FloorItem, FoeId, Hero, Item, Slot, steps_between};

/// This percentage of the ammunition that is shot breaks. The rest can be picked up.
const BREAKS_PERCENT: u32 = 50;
/// A teleport lands at least this many steps from the hero and from every foe, if the floor has such a place.
const FAR: i32 = 7;

impl Run {
    pub(super) fn shoot(&mut self, id: FoeId) {
        let rules = self.rules.clone();
        let Some(shot) = self.hero().shot(&rules) else { return };
        if rules.ware(&self.hero().pack[shot.from].id).class == Class::Wand {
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
        if shot.left == 1 {
            self.say(Tone::Bad, "that was your last shot.");
        }
    }

    pub(super) fn throw(&mut self, place: usize, id: FoeId) {
        let item = self.state.hero.take_one(place, &self.rules);
        self.lay(FloorItem { item, at: self.foe(id).at, is_left: false });
        self.strike(Hero::THROW, Source::Throw, Who::Foe(id));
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
        self.state.hero.stow(item, &self.rules);
        self.events.push(DelveEvent::Found);
    }

    /// Uses up a scroll. `slot` is what the player chose, for a scroll that does not name its own.
    pub(super) fn read(&mut self, place: usize, slot: Option<Slot>) {
        let rules = self.rules.clone();
        let scroll = rules.ware(&self.state.hero.take_one(place, &rules).id);
        let worn =
            scroll.effect.and_then(Effect::enchants).or(slot).and_then(|slot| self.hero().place_of(slot, &rules));
        self.events.push(DelveEvent::Read);
        match (scroll.effect, worn) {
            (Some(Effect::RemoveCurse), Some(worn)) => {
                let name = self.state.hero.pack.remove(worn).name(&rules);
                self.say(Tone::Good, &format!("the {name} crumbles to dust."));
            }
            (Some(Effect::Identify), _) => self.identify(),
            (Some(Effect::Mapping), _) => {
                self.state.floor.seen.reveal(&self.layout);
                for trap in &mut self.state.floor.traps {
                    trap.is_known = true;
                }
                self.say(Tone::Good, "you see the whole floor, and its traps.");
            }
            (Some(Effect::Blast), _) => {
                self.say(Tone::Great, "fire bursts around you.");
                self.burst(scroll.magic(), scroll.range, Who::Hero, Source::Blast);
            }
            (Some(Effect::Teleport), _) => self.teleport(),
            (_, Some(worn)) => self.enchant(worn),
            (_, None) => {}
        }
    }

    /// Lifts an item's curse. A negative bonus becomes 0, and any other rises by 1.
    fn enchant(&mut self, place: usize) {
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

    fn identify(&mut self) {
        let mut names = Vec::new();
        for item in self.state.hero.pack.iter_mut().filter(|item| !item.is_known) {
            item.is_known = true;
            names.push(item.name(&self.rules));
        }
        let learnt = if names.is_empty() { "nothing new".to_owned() } else { names.join(", ") };
        self.say(Tone::Good, &format!("you learn what you carry: {learnt}."));
    }

    fn teleport(&mut self) {
        let floor = &self.state.floor;
        let grid = &self.layout.grid;
        let here = self.state.hero.at;
        let is_free =
            |&tile: &IVec2| !grid.is_wall(tile) && floor.foe_at(tile).is_none() && floor.trap_at(tile).is_none();
        let free: Vec<IVec2> = grid.tiles().filter(is_free).collect();
        let shunned: Vec<IVec2> = floor.living().map(|(_, foe)| foe.at).chain([here]).collect();
        let far = free.iter().filter(|&&tile| shunned.iter().all(|&other| steps_between(tile, other) >= FAR));
        let to = self.state.dice.pick(far).or_else(|| self.state.dice.pick(free.iter()));
        self.state.hero.at = to.copied().unwrap_or(here);
        self.state.hero.pinned = 0;
        self.say(Tone::Good, "the room dissolves, and you are somewhere else.");
        self.events.push(DelveEvent::Teleported);
        self.look_round();
    }
}
