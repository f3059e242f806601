//! Lands Delve's blows, and handles what follows: wounds, shattered suits, deaths and the items that the dead leave.

use super::{DelveEvent, Run, Source, Who};
use crate::Tone;
use crate::delve::{Blow, DamageKind, Exchange, FloorItem, FoeId, Quality, Roll, Trigger, steps_between};

/// A cursed suit deals this to the other foes near it as it shatters.
const SPLINTERS: Blow = Blow::new(DamageKind::Magic, Roll::Plain(1, 6), 0);
/// The splinters fly this many tiles.
const SPLINTERS_REACH: i32 = 2;

impl Run {
    /// Rolls a blow on someone, logs it and applies it. Returns the damage.
    pub(super) fn strike(&mut self, blow: Blow, source: Source, on: Who) -> u32 {
        let (armor, health) = match on {
            Who::Hero => (self.hero().armor(&self.rules), self.hero().health),
            Who::Foe(id) => (self.foe(id).armor(&self.rules), self.foe(id).health),
        };
        let mut exchange = blow.land(armor, health, &mut self.state.dice);
        let attacker = if let Source::Swing(who) | Source::Shot(who) = source { Some(who) } else { None };
        let scaled = self.sway(blow, attacker, on).scaled(exchange.damage);
        exchange.damage = self.body(on).statuses.absorb(scaled);
        if attacker == Some(Who::Hero) {
            self.state.best_hit = self.state.best_hit.max(exchange.damage);
        }
        let Exchange { damage, quality, .. } = exchange;
        let (tone, text) = self.describe(source, on, &exchange);
        self.say_if_seen(self.place_of(on), tone, &text);
        self.events.push(DelveEvent::Exchanged(source, on, exchange));
        if let Who::Foe(id) = on {
            if quality == Quality::Excellent {
                self.shatter(id);
            }
            if !matches!(source, Source::Trap(_)) {
                self.rouse(id);
            }
        }
        self.wound(on, damage, source);
        self.after_blow(source, on, damage);
        damage
    }

    /// Returns the log's line for an exchange, with its tone.
    fn describe(&self, source: Source, on: Who, exchange: &Exchange) -> (Tone, String) {
        let by = self.cause(source);
        let whom = self.name(on);
        let damage = exchange.damage;
        let hit = if matches!(source, Source::Swing(Who::Hero) | Source::Splinters(_)) { "hit" } else { "hits" };
        let attack = exchange.attack.total();
        let armor = exchange.armor.total();
        let sum =
            if exchange.kind == DamageKind::Magic { "magic".to_owned() } else { format!("{attack} against {armor}") };
        match (exchange.quality, damage) {
            (Quality::Excellent, _) => (Tone::Great, format!("an excellent hit on {whom}, for {damage} ({sum}).")),
            (Quality::Chip, 0) => (Tone::Plain, format!("no chip takes the last point of {whom} ({sum}).")),
            (Quality::Chip, _) => (Tone::Plain, format!("you chip {whom} for {damage} ({sum}).")),
            (_, 0) => (Tone::Plain, format!("{by} cannot pierce {whom} ({sum}).")),
            _ => (
                if on == Who::Hero { Tone::Bad } else { Tone::Good },
                format!("{by} {hit} {whom} for {damage} ({sum})."),
            ),
        }
    }

    /// Names a source of damage for the log, such as "your shot" or "the orc".
    fn cause(&self, source: Source) -> String {
        match source {
            Source::Swing(who) => self.name(who),
            Source::Shot(Who::Hero) => "your shot".to_owned(),
            Source::Shot(who @ Who::Foe(id)) => {
                let spell = self.rules.row(&self.foe(id).monster).spell.as_ref();
                format!("{}'s {}", self.name(who), spell.map_or("", |spell| spell.attack.as_str()).replace('-', " "))
            }
            Source::Throw => "your throw".to_owned(),
            Source::Blast => "the blast".to_owned(),
            Source::Splinters(_) => "splinters".to_owned(),
            Source::Trap(kind) => kind.name().to_owned(),
            Source::Venom => "venom".to_owned(),
            Source::Trait(Who::Hero, id) => format!("your {id} gear"),
            Source::Trait(who, _) => self.name(who),
            Source::Ground(matter) => matter.name().to_owned(),
            Source::Toll => "the seal".to_owned(),
        }
    }

    /// Destroys a foe's suit, if it wears one.
    fn shatter(&mut self, id: FoeId) {
        let Some(suit) = self.state.floor.foes[id.0].suit.take() else { return };
        let name = &self.rules.ware(&suit.id).name;
        let bursts = if suit.is_cursed { ", and its curse bursts" } else { "" };
        self.say(Tone::Great, &format!("its {name} shatters{bursts}!"));
        self.events.push(DelveEvent::Shattered(id));
        if suit.is_cursed {
            self.burst(SPLINTERS, SPLINTERS_REACH, Who::Foe(id), Source::Splinters(id));
        }
    }

    /// Lands a blow on every other foe within `reach` tiles of someone.
    pub(super) fn burst(&mut self, blow: Blow, reach: i32, from: Who, source: Source) {
        let middle = self.place_of(from);
        let near =
            self.floor().living().filter(|&(id, foe)| Who::Foe(id) != from && steps_between(foe.at, middle) <= reach);
        let caught: Vec<FoeId> = near.map(|(id, _)| id).collect();
        for id in caught {
            if self.foe(id).is_alive() {
                self.strike(blow, source, Who::Foe(id));
            }
        }
    }

    /// Takes health from someone. If none is left, the hero's run ends, or a foe dies and leaves what it had.
    pub(super) fn wound(&mut self, who: Who, damage: u32, source: Source) {
        self.wound_by(who, damage, source, &self.cause(source));
    }

    /// Like [`wound`](Self::wound), with the words by which a death would be told.
    pub(super) fn wound_by(&mut self, who: Who, damage: u32, source: Source, cause: &str) {
        let health = self.body(who).health;
        let was_alive = *health > 0;
        *health = health.saturating_sub(damage);
        if *health > 0 || !was_alive {
            return;
        }
        self.events.push(DelveEvent::Died(who, source));
        let Who::Foe(id) = who else {
            self.say(Tone::Bad, &format!("you are killed by {cause}."));
            self.end(Some(cause.to_owned()));
            return;
        };
        self.say_if_seen(self.place_of(who), Tone::Good, &format!("{} dies.", self.name(who)));
        if !matches!(source, Source::Trap(_)) {
            self.state.kills = self.state.kills.saturating_add(1);
        }
        let foe = &mut self.state.floor.foes[id.0];
        for item in [foe.suit.take(), foe.hoard.take(), foe.loot.take()].into_iter().flatten() {
            self.lay(FloorItem { item, at: self.place_of(who), is_left: false });
        }
        self.find_screens();
        self.trigger(Trigger::Dies, who, Who::Hero);
        if matches!(source, Source::Swing(Who::Hero) | Source::Shot(Who::Hero)) && !self.foe(id).is_spawn {
            self.trigger(Trigger::Kills, Who::Hero, who);
        }
        if self.rules.row(&self.foe(id).monster).is_keeper && !self.is_duel() {
            self.say(Tone::Great, "far below, the fires go out. The last stair is open.");
        }
        if self.ending().is_none() && self.is_duel() && self.floor().living().next().is_none() {
            self.win();
        }
    }

    /// Puts an item on the floor, where it joins any stack of its kind.
    pub(super) fn lay(&mut self, laid: FloorItem) {
        let stacks = self.rules.ware(&laid.item.id).class.stacks();
        let is_alike =
            |other: &FloorItem| other.at == laid.at && other.item.id == laid.item.id && other.is_left == laid.is_left;
        let lying = &mut self.state.floor.lying;
        match lying.iter().position(is_alike) {
            Some(stack) if stacks => lying[stack].item.count += laid.item.count,
            _ => lying.push(laid),
        }
    }

    pub(super) fn win(&mut self) {
        self.end(None);
        self.events.push(DelveEvent::Won);
    }
}
