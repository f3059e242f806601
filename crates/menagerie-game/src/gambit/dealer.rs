//! Draws the offers that Gambit lays out after a fight, or at a rest, a shop, a shrine or an event.

use super::perk::standing;
use super::{Boon, Charm, Choice, Event, Family, Gain, Hand, Hero, Hoard, Offer, Room, Step, Tray, Treasure};
use crate::{Dice, ShortId};

/// A reward or a shrine lays out this many offers.
const CHOICES: usize = 3;
/// A rest gives back this percentage of full health.
const REST: u32 = 40;
/// This percentage of the rewards of a combat have a relic among them, and this percentage of the others have a face.
const RELIC_AFTER_COMBAT: u32 = 10;
const FACE_AFTER_COMBAT: u32 = 6;
/// A level of a hand may be among this percentage of them.
const LEVEL_AFTER_COMBAT: u32 = 10;
/// This percentage of relics are drawn from the family of one that the hero owns, so that a build can grow.
const OF_A_KIN: u32 = 45;

pub(super) struct Dealer<'a> {
    hoard: &'a Hoard,
    hero: &'a Hero,
    dice: &'a mut Dice,
    /// The relics and faces that it has laid out already.
    dealt: Vec<ShortId>,
}

impl<'a> Dealer<'a> {
    pub fn new(hoard: &'a Hoard, hero: &'a Hero, dice: &'a mut Dice) -> Self {
        Self { hoard, hero, dice, dealt: Vec::new() }
    }

    /// Returns the rewards to choose from after a fight. An elite or a boss pays in relics.
    pub fn rewards(mut self, room: Room) -> Vec<Offer> {
        let mut offers = Vec::new();
        if room != Room::Combat {
            offers.extend((0..CHOICES).filter_map(|_| self.relic(None)));
        } else if self.dice.percent(RELIC_AFTER_COMBAT) {
            offers.extend(self.relic(None));
        }
        if offers.is_empty() && self.dice.percent(FACE_AFTER_COMBAT) {
            offers.extend(self.face(None));
        }
        let mut others = vec![
            Offer::of(Gain::Might, 2),
            Offer::of(Gain::Chance, 2),
            Offer::of(Gain::Vigor, 7),
            Offer::of(Gain::Health, 20),
            Offer::of(Gain::Gold, 15),
            self.charm(),
        ];
        if self.dice.percent(LEVEL_AFTER_COMBAT) {
            others.push(self.level(1));
        }
        others.retain(|offer| offer.helps(self.hero));
        offers.extend(self.some_of(others, CHOICES - offers.len()));
        offers
    }

    pub fn rest(mut self, severity: &Step) -> Vec<Offer> {
        let sleep = Offer::of(Gain::Health, self.hero.max_health * REST.saturating_sub(severity.unrest) / 100);
        [Some(sleep), self.face(None)].into_iter().flatten().collect()
    }

    pub fn shop(mut self) -> Vec<Offer> {
        let discount = standing(&self.hoard.perks(self.hero, &Tray::default()), Boon::Discount).min(100);
        let sold = |gold: u32, offer: Option<Offer>| Some(Offer { gold: gold * (100 - discount) / 100, ..offer? });
        let wares = [
            sold(25, Some(self.charm())),
            sold(35, Some(Offer::of(Gain::Health, 35))),
            sold(70, self.face(None)),
            sold(70, Some(self.level(1))),
            sold(150, self.relic(None)),
            sold(150, self.relic(None)),
        ];
        wares.into_iter().flatten().collect()
    }

    pub fn shrine(mut self) -> Vec<Offer> {
        let bled = |health: u32, offer: Offer| Offer { health, ..offer };
        let bargains = [
            bled(15, Offer::of(Gain::Might, 5)),
            bled(12, Offer::of(Gain::Chance, 4)),
            bled(18, self.level(2)),
            bled(10, Offer::of(Gain::Gold, 45)),
            Offer { gold: 30, ..Offer::of(Gain::Vigor, 12) },
            Offer::of(Gain::Health, 15),
            self.charm(),
        ];
        self.some_of(bargains.into(), CHOICES)
    }

    /// A choice is left out if the hero has no relic to trade, or if there is nothing left to give.
    pub fn event(mut self, event: &Event) -> Vec<Offer> {
        let mut offers = Vec::new();
        for (place, choice) in event.choices.iter().enumerate() {
            let Choice { gain, amount, item, family, hand, charm, gold, health, vigor, trades, odds, .. } = *choice;
            let drawn = match gain {
                Gain::Relic if item.is_none() => self.relic(family),
                Gain::Face if item.is_none() => self.face(family),
                Gain::Level if hand.is_none() => Some(self.level(amount)),
                Gain::Charm if charm.is_none() => Some(self.charm()),
                _ => Some(Offer { item, hand, charm, ..Offer::of(gain, amount) }),
            };
            let trade = if trades { self.dice.pick(self.hero.relics.iter().copied()) } else { None };
            if let Some(drawn) = drawn.filter(|_| trade.is_some() == trades) {
                offers.push(Offer { gold, health, vigor, trade, odds, choice: Some(place), ..drawn });
            }
        }
        offers
    }

    fn charm(&mut self) -> Offer {
        Offer { charm: self.dice.pick(Charm::ALL.into_iter()), ..Offer::of(Gain::Charm, 1) }
    }

    fn level(&mut self, levels: u32) -> Offer {
        let hand = self.dice.pick(Hand::ALL[Hand::TwoPair as usize..].iter().copied());
        Offer { hand, ..Offer::of(Gain::Level, levels) }
    }

    fn relic(&mut self, family: Option<Family>) -> Option<Offer> {
        let owned: Vec<Family> = self.hoard.owned_by(self.hero).map(|treasure| treasure.family).collect();
        let kin = if self.dice.percent(OF_A_KIN) { self.dice.pick(owned.into_iter()) } else { None };
        self.treasure(Gain::Relic, &self.hoard.relics, family.or(kin))
    }

    fn face(&mut self, family: Option<Family>) -> Option<Offer> {
        self.treasure(Gain::Face, &self.hoard.faces, family)
    }

    /// Draws one that is neither owned nor laid out, from a family while that has any left.
    fn treasure(&mut self, gain: Gain, all: &[Treasure], family: Option<Family>) -> Option<Offer> {
        let is_new = |id: &ShortId| !self.hero.relics.contains(id) && !self.dealt.contains(id);
        let left = all.iter().filter(|treasure| is_new(&treasure.id));
        let of_family = left.clone().filter(|treasure| Some(treasure.family) == family);
        let id = self.dice.pick(of_family).or_else(|| self.dice.pick(left))?.id;
        self.dealt.push(id);
        Some(Offer { item: Some(id), ..Offer::of(gain, 1) })
    }

    /// Drops offers at random until `count` are left.
    fn some_of(&mut self, mut all: Vec<Offer>, count: usize) -> Vec<Offer> {
        while all.len() > count {
            all.remove(self.dice.pick(0..all.len()).unwrap_or(0));
        }
        all
    }
}
