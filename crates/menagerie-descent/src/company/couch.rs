//! Gives each device on one screen a hero. The assist plays any that is left.

use menagerie_game::LARGEST_PARTY;
use menagerie_shell::input::Hand;

/// The hand that plays each hero, in the party's order.
#[derive(Default)]
pub struct Couch([Option<Hand>; LARGEST_PARTY]);

impl Couch {
    pub fn hand_of(&self, hero: usize) -> Option<Hand> {
        self.0[hero]
    }

    pub fn hero_of(&self, hand: Hand) -> Option<usize> {
        self.0.iter().position(|&holder| holder == Some(hand))
    }

    /// Gives a hand that has no hero the first that is free, of a party of this size, and returns that hero.
    pub fn seat(&mut self, hand: Hand, party: usize) -> Option<usize> {
        let hero = self.0[..party].iter().position(Option::is_none).filter(|_| self.hero_of(hand).is_none())?;
        self.0[hero] = Some(hand);
        Some(hero)
    }

    /// Takes a hand's hero from it, and returns that hero.
    pub fn unseat(&mut self, hand: Hand) -> Option<usize> {
        let hero = self.hero_of(hand)?;
        self.0[hero] = None;
        Some(hero)
    }
}
