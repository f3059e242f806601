//! Works out exactly what a hex (a foe's interference with the dice) costs a Gambit player in one turn.

use menagerie_game::gambit::{Effect, FoeId, Hex, MOST_CHANCE, Scoring};

use super::{Solver, Worth};

/// A hex may raise the damage of the best play by this share at most.
const MOST_HELP: f64 = 0.03;
/// Worths that differ by less than this are taken to be the same.
const TOLERANCE: f64 = 1e-6;

/// What a turn is worth with one hex and without it.
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize)]
pub struct Cost {
    pub hex: Hex,
    /// This says which of its two forms `even-odd` has. It is false for every other hex.
    pub is_odd: bool,
    /// The best play with no hex.
    pub unhexed: Worth,
    /// The same play under the hex, by a player who takes no notice of it.
    pub ignoring: Worth,
    /// The best play under the hex.
    pub best: Worth,
}

impl Cost {
    /// Returns each hex with its `is_odd`, for [`Cost::of`]. `even-odd` comes in both forms.
    pub fn cases() -> impl Iterator<Item = (Hex, bool)> {
        let both_forms = Hex::NAMED.into_iter().flat_map(|(hex, _)| [(hex, false), (hex, true)]);
        both_forms.filter(|&(hex, is_odd)| !is_odd || hex == Hex::EvenOdd)
    }

    /// Works out one case. `strip-element` is taken at the highest chance of an element, and the others at none.
    pub fn of((hex, is_odd): (Hex, bool), scoring: Scoring) -> Self {
        let chance = if hex == Hex::StripElement { MOST_CHANCE } else { 0 };
        let mut plain = Solver::new(Vec::new(), chance, scoring);
        let mut hexed = Solver::new(vec![Effect::new(hex, FoeId(0), is_odd)], chance, scoring);
        let unhexed = plain.turn();
        let best = hexed.turn();
        Self { hex, is_odd, unhexed, best, ignoring: hexed.ignoring(plain).turn() }
    }

    /// Says why the hex is a poor one, if it is.
    pub fn fault(&self) -> Option<&'static str> {
        if self.ignoring.net() >= self.unhexed.net() - TOLERANCE {
            Some("it costs nothing to ignore")
        } else if self.best.damage > self.unhexed.damage * (1.0 + MOST_HELP) {
            Some("it helps the best play by over 3%")
        } else if !self.hex.is_steal() && self.best.net() <= self.ignoring.net() + TOLERANCE {
            // A steal is let off, since it is answered by stunning or killing the thief first.
            Some("it leaves nothing to play around")
        } else {
            None
        }
    }
}
