//! Whose go it is, and what a monster means to do with its own.

use monster_definition::MovesetId;
use serde::{Deserialize, Serialize};

/// What a monster shows over its head.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Intent {
    Play(MovesetId),
    Flee,
    /// No rule of its brain matches.
    Wait,
}

/// The higher roll goes first, and speed only breaks ties.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Initiative {
    pub roll: u32,
    pub speed: u32,
}

/// A turn is one round of everybody, counted from 1.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Turns<T> {
    turn: u32,
    order: Vec<(T, Initiative)>,
    /// Those who act from the next turn on.
    joining: Vec<(T, Initiative)>,
    /// How many have had their go, or are having it.
    called: usize,
}

impl<T> Default for Turns<T> {
    fn default() -> Self {
        Self { turn: 0, order: Vec::new(), joining: Vec::new(), called: 0 }
    }
}

impl<T: Copy + PartialEq> Turns<T> {
    /// 0 before the first.
    pub fn turn(&self) -> u32 {
        self.turn
    }

    pub fn join(&mut self, who: T, initiative: Initiative) {
        self.joining.push((who, initiative));
    }

    /// Between turns: the others have no more goes.
    pub fn retain(&mut self, stays: impl Fn(T) -> bool) {
        self.order.retain(|it| stays(it.0));
        self.joining.retain(|it| stays(it.0));
        self.called = self.order.len();
    }

    /// This turn's order, and then those who are joining.
    pub fn all(&self) -> impl Iterator<Item = T> {
        self.order.iter().chain(&self.joining).map(|it| it.0)
    }

    pub fn begin_turn(&mut self) {
        for (who, initiative) in std::mem::take(&mut self.joining) {
            self.order.insert(self.order.partition_point(|(_, other)| *other >= initiative), (who, initiative));
        }
        (self.turn, self.called) = (self.turn + 1, 0);
    }

    /// The next to act; `None` once the turn is over.
    pub fn call(&mut self) -> Option<T> {
        let (who, _) = self.order.get(self.called)?;
        self.called += 1;
        Some(*who)
    }

    pub fn acting(&self) -> Option<T> {
        Some(self.order.get(self.called.checked_sub(1)?)?.0)
    }

    /// This turn's order.
    pub fn order(&self) -> impl Iterator<Item = T> + Clone {
        self.order.iter().map(|(who, _)| *who)
    }

    /// Whether its go in this turn is still to come, or under way.
    pub fn is_due(&self, who: T) -> bool {
        self.order().skip(self.called.saturating_sub(1)).any(|it| it == who)
    }
}
