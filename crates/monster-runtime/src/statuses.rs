//! Defines [`Statuses`], all the statuses that one fighter is under. Every game and the live arena keep them in this.

use monster_definition::{Factor, Id, Status};
use serde::{Deserialize, Serialize};

/// One status on one fighter.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Dose {
    /// The status as it was given.
    pub status: Status,
    /// The turns that it has left, counting the one under way. It is at least 1.
    pub turns_left: u32,
    /// The damage that it has absorbed so far, of its `shield`.
    pub absorbed: u32,
}

/// What one status did as a turn ended. The caller applies it to the bearer's health.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Upkeep {
    /// The status's ID.
    pub status: Id,
    /// The health that it takes.
    pub damage: u32,
    /// The health that it gives back.
    pub heal: u32,
    /// True if that was its last turn.
    pub has_ended: bool,
}

/// The statuses of one fighter, oldest first. It has no clock: its owner says when a turn has passed.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Statuses(Vec<Dose>);

impl Statuses {
    /// Every status that is in force.
    pub fn doses(&self) -> &[Dose] {
        &self.0
    }

    /// Whether no status is in force.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Whether the status of this ID is in force.
    pub fn has(&self, id: &Id) -> bool {
        self.each().any(|status| status.id == *id)
    }

    /// Gives a status. It takes the place of any of the same ID, so nothing stacks.
    pub fn inflict(&mut self, status: &Status) {
        let dose = Dose { status: status.clone(), turns_left: status.turns.max(1), absorbed: 0 };
        match self.0.iter_mut().find(|earlier| earlier.status.id == status.id) {
            Some(earlier) => *earlier = dose,
            None => self.0.push(dose),
        }
    }

    /// Ends every harmful status, and returns their IDs.
    pub fn cure(&mut self) -> Vec<Id> {
        self.0.extract_if(.., |dose| dose.status.is_harmful()).map(|dose| dose.status.id).collect()
    }

    /// Ends a turn for every status.
    pub fn pass_turn(&mut self) -> Vec<Upkeep> {
        let ids: Vec<Id> = self.each().map(|status| status.id.clone()).collect();
        ids.iter().filter_map(|id| self.pass_turn_of(id)).collect()
    }

    /// Ends a turn for one status. Returns `None` if that is not in force.
    pub fn pass_turn_of(&mut self, id: &Id) -> Option<Upkeep> {
        let index = self.0.iter().position(|dose| dose.status.id == *id)?;
        let dose = &mut self.0[index];
        dose.turns_left = dose.turns_left.saturating_sub(1);
        let Status { damage, heal, .. } = dose.status;
        let has_ended = dose.turns_left == 0;
        if has_ended {
            self.0.remove(index);
        }
        Some(Upkeep { status: id.clone(), damage, heal, has_ended })
    }

    /// Lets shields take what they can of a blow, and returns the rest. A shield that is used up ends.
    pub fn absorb(&mut self, mut damage: u32) -> u32 {
        for dose in &mut self.0 {
            let taken = damage.min(dose.status.shield.saturating_sub(dose.absorbed));
            dose.absorbed += taken;
            damage -= taken;
        }
        self.0.retain(|dose| dose.status.shield == 0 || dose.absorbed < dose.status.shield);
        damage
    }

    /// The damage that its shields can still absorb.
    pub fn shield(&self) -> u32 {
        self.0.iter().map(|dose| dose.status.shield.saturating_sub(dose.absorbed)).fold(0, u32::saturating_add)
    }

    /// The damage that is still to come from its statuses, if none is cured.
    pub fn damage_to_come(&self) -> u32 {
        self.0.iter().map(|dose| dose.status.damage.saturating_mul(dose.turns_left)).fold(0, u32::saturating_add)
    }

    /// The factor on its speed, which is that of the slowest status.
    pub fn speed(&self) -> Factor {
        self.each().map(|status| status.speed).min().unwrap_or_default()
    }

    /// The factor on the damage that it deals.
    pub fn deals(&self) -> Factor {
        combined(self.each().map(|status| status.deals))
    }

    /// The factor on the damage that it takes from blows.
    pub fn takes(&self) -> Factor {
        combined(self.each().map(|status| status.takes))
    }

    /// Whether it can do nothing.
    pub fn is_stunned(&self) -> bool {
        self.each().any(|status| status.stuns)
    }

    /// Whether it cannot jump, lunge or run. A stun binds too.
    pub fn is_bound(&self) -> bool {
        self.each().any(|status| status.binds || status.stuns)
    }

    fn each(&self) -> impl Iterator<Item = &Status> + Clone {
        self.0.iter().map(|dose| &dose.status)
    }
}

/// Multiplies the lowest factor by the highest, so that two marks are no worse than the stronger of them.
fn combined(factors: impl Iterator<Item = Factor> + Clone) -> Factor {
    let lowest = factors.clone().fold(Factor::ONE, Factor::min);
    let highest = factors.fold(Factor::ONE, Factor::max);
    Factor::from_thousandths(lowest.of(highest.thousandths()) as i32)
}
