//! Takes a run of Gambit into a node and out of it: what is met there, what a won fight pays, and what is taken.

use super::{Downfall, GambitEvent, Run, Stage, State};
use crate::chronicle::PastRun;
use crate::gambit::dealer::Dealer;
use crate::gambit::fight::FightContext;
use crate::gambit::{ACTS, Fight, Forging, Gain, Room, Trigger, map};
use crate::names::the;

/// A won fight gives back this percentage of full health. A boss gives back all of it.
const BREATHER: u32 = 4;

impl Run {
    /// Goes to a node of the next floor, and starts its fight or lays out its offers.
    pub(super) fn enter(&mut self, lane: usize) {
        self.state.path.push(lane);
        self.events.push(GambitEvent::Arrived);
        let Some(node) = self.node().cloned() else { return };
        let hoard = &self.rules.hoard;
        let State { hero, dice, fight, offers, stage, book, difficulty, met, .. } = &mut self.state;
        let severity = hoard.severity(*difficulty);
        if !node.foes.is_empty() {
            for monster in &node.foes {
                book.meet(monster);
            }
            let context = &mut FightContext { rules: &self.rules, hero, dice, events: &mut self.events };
            *fight = Some(Fight::new(&node.foes, &severity, context));
            *stage = Stage::Fight;
            return;
        }
        let unmet = hoard.events.iter().filter(|event| !met.contains(&event.id));
        let event = if node.room == Room::Event { dice.pick(unmet).or(hoard.events.first()) } else { None };
        met.extend(event.map(|event| event.id));
        let dealer = Dealer::new(hoard, hero, dice);
        *offers = match (event, node.room) {
            (Some(event), _) => dealer.event(event),
            (_, Room::Rest) => dealer.rest(&severity),
            (_, Room::Shop) => dealer.shop(),
            _ => dealer.shrine(),
        };
        self.show_offers();
    }

    /// Pays for a won fight and lays out its rewards, or ends the run if that fight was its last.
    pub(super) fn win_fight(&mut self) {
        let room = self.node().map_or(Room::Combat, |node| node.room);
        if self.is_single() || (room == Room::Boss && self.act() + 1 == ACTS) {
            self.state.stage = Stage::Won;
            return;
        }
        let State { hero, dice, offers, fight: Some(fight), .. } = &mut self.state else { return };
        let gold = dice.roll(6..=12) + 5 * fight.foes.len() as u32 + if room == Room::Combat { 0 } else { 20 };
        let healed_percent = if room == Room::Boss { 100 } else { BREATHER };
        let health = hero.heal(hero.max_health * healed_percent / 100);
        hero.gold += gold;
        self.events.push(GambitEvent::Cleared { gold, health });
        fight.fire(Trigger::Win, &mut FightContext { rules: &self.rules, hero, dice, events: &mut self.events });
        *offers = Dealer::new(&self.rules.hoard, hero, dice).rewards(room);
        self.show_offers();
    }

    fn show_offers(&mut self) {
        let State { stage, chronicle, offers, met, .. } = &mut self.state;
        *stage = Stage::Offers;
        chronicle.found.extend(offers.iter().filter_map(|offer| offer.item).chain(met.last().copied()));
    }

    pub(super) fn take(&mut self, place: usize) {
        let State { offers, hero, dice, forging, .. } = &mut self.state;
        let offer = offers.remove(place);
        offer.charge(hero);
        if offer.odds.is_none_or(|odds| dice.percent(odds)) {
            offer.give(hero);
            *forging = offer.item.filter(|_| offer.gain == Gain::Face);
            self.events.push(GambitEvent::Took(offer));
        } else {
            self.events.push(GambitEvent::Missed(offer));
        }
        self.go_on_from_offer();
    }

    pub(super) fn forge(&mut self, die: usize, side: u8) {
        let Some(face) = self.state.forging.take() else { return };
        let forging = Forging { face, die, side };
        self.rules.hoard.forge(&mut self.state.hero, forging);
        self.events.push(GambitEvent::Forged(forging));
        self.go_on_from_offer();
    }

    /// Only a pedlar has more than one thing to give.
    fn go_on_from_offer(&mut self) {
        if self.forging().is_none() && self.node().is_none_or(|node| node.room != Room::Shop) {
            self.leave();
        }
    }

    /// Goes back to the map. After the boss, that is the next act's map.
    pub(super) fn leave(&mut self) {
        let state = &mut self.state;
        state.fight = None;
        state.forging = None;
        state.offers.clear();
        state.stage = Stage::Map;
        if state.path.len() >= state.map.len() {
            state.act = (state.act + 1).min(ACTS - 1);
            state.map = map::generate(&self.rules, state.seed, state.act);
            state.path.clear();
            self.events.push(GambitEvent::Arrived);
        }
    }

    /// Names what ended the run, as in "the Croupier", if it is lost.
    pub fn killer(&self) -> Option<String> {
        Some(match self.downfall()? {
            Downfall::Foe(id) => the(self.rules.definition(&self.fight()?.foes[id.0].monster).display_name()),
            Downfall::CursedDie => "scoring with a cursed die".to_owned(),
            Downfall::BurningDie => "holding a burning die".to_owned(),
        })
    }

    pub(super) fn record_ending(&mut self) {
        let past = PastRun {
            setup: self.setup(),
            act: self.act() + 1,
            floor: self.path().len(),
            killer: self.killer(),
            build: self.hero().relics.clone(),
            best_hit: self.best_hit(),
            script: self.state.script.clone(),
        };
        self.state.chronicle.record(past);
    }
}
