//! Carries out the effects of Delve's traits, items and vaults.

use glam::IVec2;
use monster_definition::MonsterId;

use super::{DelveEvent, Run, Source, Who};
use crate::Tone;
use crate::delve::{
    Class, Effect, Foe, FoeId, Ground, MOST_FOES, MOST_RUST, MOST_SUMMONED, Magic, Nature, Surface, WAYS, steps_between,
};

/// A teleport lands at least this many steps from everyone, if the floor has such a place.
const FAR: i32 = 7;

impl Run {
    /// Lets effects happen to `subject`. `other` is the one that it is fighting. On the dead, only the ground is affected.
    pub(super) fn apply(&mut self, effects: &[Effect], subject: Who, other: Who, source: Source) {
        for effect in effects {
            let is_on_ground = matches!(effect, Effect::Spill(..) | Effect::Shock(_));
            if self.ending().is_none() && (is_on_ground || self.health_of(subject) > 0) {
                self.apply_one(effect, subject, other, source);
            }
        }
    }

    fn apply_one(&mut self, effect: &Effect, subject: Who, other: Who, source: Source) {
        let rules = self.rules.clone();
        match *effect {
            Effect::Status(ref id) => {
                if let Some(status) = rules.content.status(id) {
                    self.inflict(status, subject);
                }
            }
            Effect::Harm(magic) => _ = self.strike(magic.blow(), source, subject),
            Effect::Shock(magic) => self.shock(magic, subject, source),
            Effect::Heal(health) => self.heal(subject, health),
            Effect::Cure => self.cure(subject),
            Effect::Drain(_) | Effect::Rust(_) if self.is(subject, Nature::Pure) => {}
            Effect::Drain(sides) => self.drain(subject, sides),
            Effect::Spill(matter, reach) => self.spill(matter, self.place_of(subject), reach),
            Effect::Push(tiles) => self.push(subject, other, tiles),
            Effect::Teleport => self.teleport(subject),
            Effect::Alarm(reach) => self.alarm(subject, reach),
            _ => match subject {
                Who::Hero => self.apply_to_hero(effect, other),
                Who::Foe(id) => self.apply_to_foe(effect, id),
            },
        }
    }

    fn apply_to_hero(&mut self, effect: &Effect, other: Who) {
        match (effect, other) {
            (&Effect::Might(sides), _) => {
                self.state.hero.might += sides;
                self.say(Tone::Great, &format!("your power die grows by {sides}, for good."));
            }
            (&Effect::Rust(bonus), _) if self.hero().rust < MOST_RUST => {
                self.state.hero.rust = (self.hero().rust + bonus).min(MOST_RUST);
                self.say(Tone::Bad, &format!("your armour rusts: -{} until the next stair.", self.hero().rust));
                self.events.push(DelveEvent::Affected(Who::Hero));
            }
            (&Effect::Enchant(slot), _) => self.enchant(slot),
            (Effect::Identify, _) => self.identify(),
            (Effect::Mapping, _) => {
                self.state.floor.seen.reveal(&self.layout);
                for trap in &mut self.state.floor.traps {
                    trap.is_known = true;
                }
                self.say(Tone::Good, "you see the whole floor, and its traps.");
            }
            (&Effect::Recharge(charges), _) => {
                for item in &mut self.state.hero.pack {
                    if self.rules.ware(&item.id).class == Class::Wand {
                        item.count += charges;
                    }
                }
                self.say(Tone::Good, "your wands hum.");
            }
            (Effect::Steal, Who::Foe(thief)) => self.steal(thief),
            _ => {}
        }
    }

    fn apply_to_foe(&mut self, effect: &Effect, id: FoeId) {
        let foe = self.foe(id).clone();
        match effect {
            Effect::Split if foe.health >= 2 && self.spawn(&foe.monster, foe.health / 2, foe.at) => {
                self.state.floor.foes[id.0].health -= foe.health / 2;
                self.tell(Who::Foe(id), ["", "splits in two"], "", false);
            }
            // What has been summoned summons nothing.
            Effect::Summon(monster)
                if !foe.is_spawn
                    && foe.summoned < MOST_SUMMONED
                    && self.spawn(monster, self.rules.row(monster).hp, foe.at) =>
            {
                self.state.floor.foes[id.0].summoned += 1;
                self.tell(Who::Foe(id), ["", "calls for help"], "", false);
            }
            _ => {}
        }
    }

    /// Puts a new, hunting foe on a free tile beside a place. Says whether there was room.
    fn spawn(&mut self, monster: &MonsterId, health: u32, beside: IVec2) -> bool {
        let free = WAYS.into_iter().map(|way| beside + way).filter(|&tile| self.can_enter(beside, tile));
        let free: Vec<IVec2> = free.filter(|_| self.floor().foes.len() < MOST_FOES).collect();
        let Some(&at) = self.state.dice.pick(free.iter()) else { return false };
        let id = FoeId(self.floor().foes.len());
        self.state.floor.foes.push(Foe { health, is_spawn: true, ..Foe::new(self.rules.row(monster)).placed(at) });
        self.events.push(DelveEvent::Appeared(id));
        self.rouse(id);
        true
    }

    pub(super) fn heal(&mut self, who: Who, health: u32) {
        let full = match who {
            Who::Hero => self.rules.content.hero.health,
            Who::Foe(id) => self.rules.row(&self.foe(id).monster).hp,
        };
        let healed = health.min(full.saturating_sub(self.health_of(who)));
        if healed > 0 {
            *self.body(who).health += healed;
            self.tell(who, ["regain", "regains"], &format!(" {healed} HP"), false);
            self.events.push(DelveEvent::Changed(who, healed as i32));
        }
    }

    fn cure(&mut self, who: Who) {
        let body = self.body(who);
        body.statuses.cure();
        *body.drained = 0;
        if who == Who::Hero {
            self.state.hero.rust = 0;
        }
        self.tell(who, ["are", "is"], " cleansed", false);
    }

    pub(super) fn drain(&mut self, who: Who, sides: u32) {
        *self.body(who).drained += sides;
        self.tell(who, ["lose", "loses"], &format!(" {sides} power, for good"), true);
        self.events.push(DelveEvent::Affected(who));
    }

    fn shock(&mut self, magic: Magic, struck: Who, source: Source) {
        let is_wet = |tile: IVec2| self.patch(tile).surface == Surface::Water;
        if !is_wet(self.place_of(struck)) {
            return;
        }
        let water = Ground::flood(&self.layout, self.place_of(struck), &|_, tile| is_wet(tile));
        for who in self.everyone() {
            let is_wading = water.contains(&self.place_of(who)) && !self.is(who, Nature::Floating);
            if who != struck && is_wading && self.health_of(who) > 0 && self.ending().is_none() {
                self.strike(magic.blow(), source, who);
            }
        }
    }

    /// A foe springs any trap that it is thrown onto, and the hero stops short of one.
    fn push(&mut self, who: Who, from: Who, tiles: i32) {
        let way = (self.place_of(who) - self.place_of(from)).signum();
        let start = self.place_of(who);
        let mut at = start;
        for _ in 0..tiles {
            let is_trapped = self.floor().trap_at(at + way).is_some();
            if !self.can_enter(at, at + way) || is_trapped && who == Who::Hero {
                break;
            }
            at += way;
            if is_trapped {
                break;
            }
        }
        if at != start && *self.body(who).pinned == 0 {
            self.tell(who, ["are", "is"], " thrown back", true);
            self.events.push(DelveEvent::Affected(who));
            self.enter(who, at);
        }
    }

    fn teleport(&mut self, who: Who) {
        let floor = self.floor();
        let is_safe = |&tile: &IVec2| {
            let is_sealed = floor.vault.is_some_and(|vault| vault.holds(tile));
            !self.layout.grid.is_wall(tile)
                && self.is_free(tile)
                && !is_sealed
                && floor.trap_at(tile).is_none()
                && !self.patch(tile).is_astir()
        };
        let free: Vec<IVec2> = self.layout.grid.tiles().filter(is_safe).collect();
        let shunned: Vec<IVec2> = self.everyone().into_iter().map(|each| self.place_of(each)).collect();
        let far = free.iter().filter(|&&tile| shunned.iter().all(|&other| steps_between(tile, other) >= FAR));
        let Some(&to) = self.state.dice.pick(far).or_else(|| self.state.dice.pick(free.iter())) else { return };
        self.tell(who, ["are", "is"], " somewhere else", who != Who::Hero);
        *self.body(who).pinned = 0;
        self.enter(who, to);
        self.events.push(DelveEvent::Teleported(who));
        if let Who::Foe(id) = who {
            self.give_up(id);
        }
    }

    fn alarm(&mut self, who: Who, reach: i32) {
        let at = self.place_of(who);
        let is_sealed = |foe: &Foe| self.floor().vault.is_some_and(|vault| vault.holds(foe.at));
        let woken = self.floor().living().filter(|(_, foe)| steps_between(foe.at, at) <= reach && !is_sealed(foe));
        let woken: Vec<FoeId> = woken.map(|(id, _)| id).collect();
        self.say(Tone::Bad, "a din echoes through the halls.");
        self.events.push(DelveEvent::Affected(who));
        for id in woken {
            self.rouse(id);
        }
    }

    fn steal(&mut self, thief: FoeId) {
        let pack = &self.state.hero.pack;
        let loose =
            (0..pack.len()).filter(|&place| !pack[place].is_worn && self.state.floor.foes[thief.0].loot.is_none());
        let Some(place) = self.state.dice.pick(loose) else { return };
        let item = self.state.hero.take_one(place, &self.rules);
        self.tell(Who::Foe(thief), ["", "steals"], &format!(" your {}", item.name(&self.rules)), false);
        self.events.push(DelveEvent::Affected(Who::Hero));
        self.state.floor.foes[thief.0].loot = Some(item);
    }
}
