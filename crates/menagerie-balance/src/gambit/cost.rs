//! What a hex costs in one turn, exactly.

use menagerie_game::gambit::{Effect, FoeId, Hex, MOST_CHANCE, Scoring};

use super::{Solver, Worth};

/// A hex may help the best play by this share at most.
const MOST_HELP: f64 = 0.03;

#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize)]
pub struct Cost {
    pub hex: Hex,
    pub is_odd: bool,
    /// The best play with no hex; that same play under the hex; and the best play under it.
    pub unhexed: Worth,
    pub ignoring: Worth,
    pub best: Worth,
}

impl Cost {
    /// Each hex, and `even-odd` both ways.
    pub fn cases() -> impl Iterator<Item = (Hex, bool)> {
        Hex::NAMED
            .into_iter()
            .flat_map(|(hex, _)| [(hex, false), (hex, true)])
            .filter(|it| !it.1 || it.0 == Hex::EvenOdd)
    }

    /// `strip-element` is taken at the highest chance of an element, and the others at none.
    pub fn of((hex, is_odd): (Hex, bool), scoring: Scoring) -> Self {
        let chance = if hex == Hex::StripElement { MOST_CHANCE } else { 0 };
        let mut plain = Solver::new(Vec::new(), chance, scoring);
        let mut hexed = Solver::new(vec![Effect::new(hex, FoeId(0), is_odd)], chance, scoring);
        let (unhexed, best) = (plain.turn(), hexed.turn());
        Self { hex, is_odd, unhexed, best, ignoring: hexed.ignoring(plain).turn() }
    }

    /// Which demand on a hex it fails.
    pub fn fault(&self) -> Option<&'static str> {
        let faults = [
            (self.ignoring.net() >= self.unhexed.net() - 1e-6, "it costs nothing to ignore"),
            (self.best.damage > self.unhexed.damage * (1.0 + MOST_HELP), "it helps the best play by over 3%"),
            // A steal is answered by stunning or killing the thief first.
            (!self.hex.is_steal() && self.best.net() <= self.ignoring.net() + 1e-6, "it leaves nothing to play around"),
        ];
        faults.into_iter().find(|it| it.0).map(|it| it.1)
    }
}
