//! Makes a foe dreadful, as the foes of a zone's hardest rooms are: it counts as of a higher tier, and begins behind a ward.

use monster_definition::{Color, Factor, Stats, Status};

use super::{Battle, FoeId};
use crate::Ratio;
use crate::damage::tier;

/// A room has at most this much dread.
pub const MOST_DREAD: u32 = 5;
/// For each step of dread, a foe's ward is this share of its health.
const WARD_FOR_A_STEP: Ratio = Ratio::HALF;

impl Battle {
    /// Gives a foe that has just joined some steps of dread. It gives the XP of its own tier all the same.
    pub fn set_dread(&mut self, id: FoeId, dread: u32) {
        let foe = &mut self.foes[id.0];
        foe.dread = dread.min(MOST_DREAD);
        let shield = WARD_FOR_A_STEP.floor_of(self.arena.actor(foe.actor).max_health() * foe.dread);
        if shield > 0 {
            foe.statuses.inflict(&ward(shield));
        }
    }

    /// Returns the stats by which a foe's next blows are worked out.
    pub(super) fn stats_with_dread(&self, foe: FoeId) -> Stats {
        let own = &self.intending(foe).stats;
        Stats { tier: Some(tier(own) + self.foes[foe.0].dread), ..own.clone() }
    }

    /// Returns one of a foe's statuses as a hero gets it. Each step of dread adds its damage once more.
    pub fn status_from(&self, foe: FoeId, status: &Status) -> Status {
        let damage = status.damage.saturating_mul(1 + self.foes[foe.0].dread);
        Status { damage: Ratio::from(self.severity.damage).ceiling_of(damage), ..status.clone() }
    }
}

fn ward(shield: u32) -> Status {
    Status {
        id: "ward".parse().expect("it is an ID"),
        turns: 99,
        damage: 0,
        heal: 0,
        shield,
        speed: Factor::ONE,
        deals: Factor::ONE,
        takes: Factor::ONE,
        stuns: false,
        binds: false,
        color: Some(Color([214, 120, 255])),
    }
}
