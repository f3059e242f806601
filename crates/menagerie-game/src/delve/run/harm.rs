//! Blows as they land: wounds, shattered suits and deaths.

use super::{DelveEvent, Ending, Run, Source, Who};
use crate::Tone;
use crate::delve::{Blow, DamageKind, Exchange, FloorItem, FoeId, Item, Quality, Roll, steps_between};

/// What a cursed suit deals as it shatters, and how many tiles that reaches.
const SPLINTERS: (Blow, i32) = (Blow::new(DamageKind::Magic, Roll::Plain(1, 6), 0), 2);

impl Run {
    /// Gives the damage.
    pub(super) fn strike(&mut self, blow: Blow, source: Source, on: Who) -> u32 {
        let (armor, health) = match on {
            Who::Hero => (self.hero().armor(&self.rules), self.hero().health),
            Who::Foe(id) => (self.foe(id).armor(&self.rules), self.foe(id).health),
        };
        let exchange = blow.land(armor, health, &mut self.state.dice);
        let (damage, quality) = (exchange.damage, exchange.quality);
        let (tone, text) = self.tell(source, on, &exchange);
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
        damage
    }

    fn tell(&self, source: Source, on: Who, exchange: &Exchange) -> (Tone, String) {
        let (by, whom, damage) = (self.cause(source), self.name(on), exchange.damage);
        let hit = if matches!(source, Source::Swing(Who::Hero) | Source::Splinters(_)) { "hit" } else { "hits" };
        let (attack, armor) = (exchange.attack.total(), exchange.armor.total());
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

    fn cause(&self, source: Source) -> String {
        match source {
            Source::Swing(who) => self.name(who),
            Source::Shot(Who::Hero) => "your shot".to_owned(),
            Source::Shot(who @ Who::Foe(id)) => {
                let spell = self.rules.row(&self.foe(id).monster).spell.as_ref();
                format!("{}'s {}", self.name(who), spell.map_or("", |it| it.attack.as_str()).replace('-', " "))
            }
            Source::Throw => "your throw".to_owned(),
            Source::Blast => "the blast".to_owned(),
            Source::Splinters(_) => "splinters".to_owned(),
            Source::Trap(kind) => kind.name().to_owned(),
            Source::Venom => "venom".to_owned(),
        }
    }

    fn shatter(&mut self, id: FoeId) {
        let Some(suit) = self.state.floor.foes[id.0].suit.take() else { return };
        let (name, bursts) =
            (&self.rules.ware(&suit.id).name, if suit.is_cursed { ", and its curse bursts" } else { "" });
        self.say(Tone::Great, &format!("its {name} shatters{bursts}!"));
        self.events.push(DelveEvent::Shattered(id));
        if suit.is_cursed {
            self.burst(SPLINTERS, Who::Foe(id), Source::Splinters(id));
        }
    }

    /// On every other foe within so many tiles of someone.
    pub(super) fn burst(&mut self, (blow, reach): (Blow, i32), from: Who, source: Source) {
        let is_near =
            |id: &FoeId| Who::Foe(*id) != from && steps_between(self.foe(*id).at, self.place_of(from)) <= reach;
        for id in self.floor().living().map(|it| it.0).filter(is_near).collect::<Vec<_>>() {
            self.strike(blow, source, Who::Foe(id));
        }
    }

    pub(super) fn wound(&mut self, who: Who, damage: u32, source: Source) {
        let health = match who {
            Who::Hero => &mut self.state.hero.health,
            Who::Foe(id) => &mut self.state.floor.foes[id.0].health,
        };
        *health = health.saturating_sub(damage);
        if *health > 0 {
            return;
        }
        self.events.push(DelveEvent::Died(who));
        let Who::Foe(id) = who else {
            let cause = self.cause(source);
            self.say(Tone::Bad, &format!("you are killed by {cause}."));
            self.state.ending = Some(Ending { is_won: false, cause });
            return;
        };
        self.say_if_seen(self.place_of(who), Tone::Good, &format!("{} dies.", self.name(who)));
        self.state.kills = self.state.kills.saturating_add(u32::from(!matches!(source, Source::Trap(_))));
        let foe = &mut self.state.floor.foes[id.0];
        for item in [foe.suit.take(), foe.hoard.take()].into_iter().flatten() {
            self.lay(item, who, false);
        }
        if self.is_duel() && self.floor().living().next().is_none() {
            self.win();
        }
    }

    /// At someone's feet, on any stack of its kind.
    pub(super) fn lay(&mut self, item: Item, by: Who, is_left: bool) {
        let (at, stacks) = (self.place_of(by), self.rules.ware(&item.id).class.stacks());
        let lying = &mut self.state.floor.lying;
        match lying.iter_mut().find(|it| stacks && (it.at, &it.item.id, it.is_left) == (at, &item.id, is_left)) {
            Some(stack) => stack.item.count += item.count,
            None => lying.push(FloorItem { item, at, is_left }),
        }
    }

    pub(super) fn win(&mut self) {
        self.state.ending = Some(Ending { is_won: true, cause: String::new() });
        self.events.push(DelveEvent::Won);
    }
}
