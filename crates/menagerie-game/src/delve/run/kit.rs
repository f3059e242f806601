//! What the hero does with things: shooting, throwing, wearing, reading and carrying.

use super::{DelveEvent, Run, Source, Who};
use crate::Tone;
use crate::delve::rules::LARGEST_BONUS;
use crate::delve::{Class, Effect, FoeId, Hero, Item, Slot, steps_between};

/// Of the ammunition that is shot. The rest can be picked up.
const BREAKS_PERCENT: u32 = 50;
/// Steps from the hero, and from any foe, to where a teleport lands, if the floor has such a place.
const FAR: i32 = 7;

impl Run {
    pub(super) fn shoot(&mut self, id: FoeId) {
        let (rules, foe) = (self.rules.clone(), Who::Foe(id));
        let Some(shot) = self.hero().shot(&rules) else { return };
        if rules.ware(&self.hero().pack[shot.from].id).class == Class::Wand {
            self.state.hero.pack[shot.from].count -= 1;
        } else {
            let spent = self.state.hero.take_one(shot.from, &rules);
            if !self.state.dice.percent(BREAKS_PERCENT) {
                self.lay(spent, foe, false);
            }
        }
        if self.strike(shot.blow, Source::Shot(Who::Hero), foe) > 0 {
            let venom = &mut self.state.floor.foes[id.0].venom;
            *venom = shot.venom.max(*venom);
        }
        if shot.left == 1 {
            self.say(Tone::Bad, "that was your last shot.");
        }
    }

    pub(super) fn throw(&mut self, place: usize, id: FoeId) {
        let item = self.state.hero.take_one(place, &self.rules);
        self.lay(item, Who::Foe(id), false);
        self.strike(Hero::THROW, Source::Throw, Who::Foe(id));
    }

    /// Wearing a thing shows what it is.
    pub(super) fn equip(&mut self, place: usize) {
        let (hero, rules) = (&mut self.state.hero, &self.rules);
        let slot = rules.ware(&hero.pack[place].id).class.slot();
        slot.and_then(|it| hero.place_of(it, rules)).into_iter().for_each(|old| hero.pack[old].is_worn = false);
        let item = &mut hero.pack[place];
        (item.is_worn, item.is_known) = (true, true);
        let text =
            format!("you {} the {}.", if slot == Some(Slot::Hand) { "wield" } else { "put on" }, item.name(rules));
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
        self.lay(item, Who::Hero, true);
    }

    /// The place among the floor's things of one that lies where the hero stands.
    pub fn underfoot(&self) -> Option<usize> {
        self.floor().lying.iter().position(|it| it.at == self.hero().at)
    }

    pub(super) fn take(&mut self, lying: usize) {
        let item = self.state.floor.lying.remove(lying).item;
        self.say(Tone::Good, &format!("you take the {}.", item.name(&self.rules)));
        self.state.hero.stow(item, &self.rules);
        self.events.push(DelveEvent::Found);
    }

    pub(super) fn read(&mut self, place: usize, slot: Option<Slot>) {
        let rules = self.rules.clone();
        let scroll = rules.ware(&self.state.hero.take_one(place, &rules).id);
        let worn = scroll.effect.and_then(Effect::enchants).or(slot).and_then(|it| self.hero().place_of(it, &rules));
        self.events.push(DelveEvent::Read);
        match (scroll.effect, worn) {
            (Some(Effect::RemoveCurse), Some(worn)) => {
                let name = self.state.hero.pack.remove(worn).name(&rules);
                self.say(Tone::Good, &format!("the {name} crumbles to dust."));
            }
            (Some(Effect::Identify), _) => self.identify(),
            (Some(Effect::Mapping), _) => {
                self.state.floor.seen.reveal(&self.layout);
                self.state.floor.traps.iter_mut().for_each(|it| it.is_known = true);
                self.say(Tone::Good, "you see the whole floor, and its traps.");
            }
            (Some(Effect::Blast), _) => {
                self.say(Tone::Great, "fire bursts around you.");
                self.burst((scroll.magic(), scroll.range), Who::Hero, Source::Blast);
            }
            (Some(Effect::Teleport), _) => self.teleport(),
            (_, Some(worn)) => self.enchant(worn),
            (_, None) => {}
        }
    }

    /// It lifts a curse, and mends a negative bonus or raises any other.
    fn enchant(&mut self, place: usize) {
        let (item, rules) = (&mut self.state.hero.pack[place], &self.rules);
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
        for item in self.state.hero.pack.iter_mut().filter(|it| !it.is_known) {
            item.is_known = true;
            names.push(item.name(&self.rules));
        }
        let learnt = if names.is_empty() { "nothing new".to_owned() } else { names.join(", ") };
        self.say(Tone::Good, &format!("you learn what you carry: {learnt}."));
    }

    fn teleport(&mut self) {
        let (floor, grid, here) = (&self.state.floor, &self.layout.grid, self.state.hero.at);
        let is_free = |it: &_| !grid.is_wall(*it) && floor.foe_at(*it).is_none() && floor.trap_at(*it).is_none();
        let free: Vec<_> = grid.tiles().filter(is_free).collect();
        let others: Vec<_> = floor.living().map(|it| it.1.at).chain([here]).collect();
        let far = free.iter().filter(|&&it| others.iter().all(|&other| steps_between(it, other) >= FAR));
        let to = self.state.dice.pick(far).or_else(|| self.state.dice.pick(free.iter()));
        (self.state.hero.at, self.state.hero.pinned) = (to.copied().unwrap_or(here), 0);
        self.say(Tone::Good, "the room dissolves, and you are somewhere else.");
        self.events.push(DelveEvent::Teleported);
        self.look_round();
    }
}
