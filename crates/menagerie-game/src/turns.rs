//! Keeps the order in which fighters act. A turn is one round of everybody, and a go is one fighter's part of it.

use monster_definition::MovesetId;
use serde::{Deserialize, Serialize};

/// What a monster means to do on its next go. It is shown over its head.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Intent {
    /// It will play this moveset.
    Play(MovesetId),
    Flee,
    /// It will do nothing, since no rule of its brain matches.
    Wait,
}

/// A fighter's place in the order. The higher roll goes first, and speed only breaks ties.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Initiative {
    pub roll: u32,
    pub speed: u32,
}

/// The order of goes, for fighters that are named by a `T`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Turns<T> {
    /// The number of the turn under way, counted from 1.
    turn: u32,
    /// This turn's fighters, first to last. These are pairs because saves hold them as pairs.
    order: Vec<(T, Initiative)>,
    /// The fighters who act from the next turn on.
    joining: Vec<(T, Initiative)>,
    /// How many have had their go in this turn, or are having it.
    called: usize,
}

impl<T> Default for Turns<T> {
    fn default() -> Self {
        Self { turn: 0, order: Vec::new(), joining: Vec::new(), called: 0 }
    }
}

impl<T: Copy + PartialEq> Turns<T> {
    /// Returns the number of the turn under way, or 0 before the first.
    pub fn turn(&self) -> u32 {
        self.turn
    }

    /// Adds a fighter, who acts from the next turn on.
    pub fn join(&mut self, who: T, initiative: Initiative) {
        self.joining.push((who, initiative));
    }

    /// Drops every fighter for whom `stays` is false. Call it between turns, since it also ends the turn under way.
    pub fn retain(&mut self, stays: impl Fn(T) -> bool) {
        self.order.retain(|&(who, _)| stays(who));
        self.joining.retain(|&(who, _)| stays(who));
        self.called = self.order.len();
    }

    /// Returns this turn's fighters in order, and then those who are joining.
    pub fn all(&self) -> impl Iterator<Item = T> {
        self.order.iter().chain(&self.joining).map(|&(who, _)| who)
    }

    /// Starts the next turn. A newcomer goes after everyone whose initiative is as high as its own.
    pub fn begin_turn(&mut self) {
        for (who, initiative) in std::mem::take(&mut self.joining) {
            let place = self.order.partition_point(|(_, other)| *other >= initiative);
            self.order.insert(place, (who, initiative));
        }
        self.turn += 1;
        self.called = 0;
    }

    /// Puts the fighters for whom `is_slow` is true last, and otherwise orders all by initiative. Call it before a
    /// turn's first go.
    pub fn hold_back(&mut self, is_slow: impl Fn(T) -> bool) {
        self.order.sort_by_key(|&(who, initiative)| (is_slow(who), std::cmp::Reverse(initiative)));
    }

    /// Gives the go to the next fighter, and returns it. Returns `None` once the turn is over.
    pub fn call(&mut self) -> Option<T> {
        let (who, _) = self.order.get(self.called)?;
        self.called += 1;
        Some(*who)
    }

    /// Returns the fighter who was called last, or `None` before this turn's first call.
    pub fn acting(&self) -> Option<T> {
        let &(who, _) = self.order.get(self.called.checked_sub(1)?)?;
        Some(who)
    }

    /// Returns this turn's fighters, first to last.
    pub fn order(&self) -> impl Iterator<Item = T> + Clone {
        self.order.iter().map(|(who, _)| *who)
    }

    /// Says whether a fighter's go in this turn is still to come, or under way.
    pub fn is_due(&self, who: T) -> bool {
        self.order().skip(self.called.saturating_sub(1)).any(|fighter| fighter == who)
    }
}
