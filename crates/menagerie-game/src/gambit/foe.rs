//! The state of one monster in a fight of Gambit, and how it chooses its actions for a turn.

use monster_definition::MonsterId;
use monster_runtime::{Facts, PhaseFacts, choose_by, trigger_holds};
use serde::{Deserialize, Serialize};

use super::{Action, Hex, MOST_DAMAGE, Row, Step};
use crate::Dice;

/// One hit for over this percentage of a foe's full health stuns it.
pub const STUNS_OVER: u32 = 30;

/// A foe's place from the left, counted from 0. The dead keep theirs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct FoeId(pub usize);

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Foe {
    pub monster: MonsterId,
    pub health: u32,
    pub max_health: u32,
    /// The damage that its block can still absorb.
    pub block: u32,
    /// The damage that buffs have added to each of its hits.
    pub strength: u32,
    /// The index of the one of its row's minds that is in force.
    pub mind: usize,
    /// What it has yet to do this turn, in order. A stunned or dead one has nothing.
    pub intent: Vec<Action>,
    /// In how many turns it has acted.
    pub acted: u32,
    /// The last turn in which it was stunned.
    pub stunned_in: Option<u32>,
}

/// All that the rules of a foe's brain can test.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Situation {
    /// The foe's health, in hit points.
    pub health: u32,
    /// The fight's turn, counted from 1.
    pub turn: u32,
    /// How many other foes are alive.
    pub allies: u32,
    /// The percentage of the hero's rolls that have an element.
    pub element_chance: u32,
}

impl Row {
    /// Returns the index of the last mind whose trigger holds.
    pub fn mind_at(&self, health: u32, turn: u32) -> usize {
        let facts = PhaseFacts { health, max_health: self.hp, turn, players_alive: 1 };
        self.minds.iter().rposition(|mind| trigger_holds(&mind.trigger, facts)).unwrap_or(0)
    }

    /// Turns a situation into the facts that a brain's rules test, and lends them to `choose`.
    pub fn with_facts<T>(&self, situation: Situation, choose: impl FnOnce(&Facts<'_>) -> T) -> T {
        let Situation { health, turn, allies, element_chance } = situation;
        let health_percent = f64::from(health * 100) / f64::from(self.hp);
        let others = [("element_chance".to_owned(), element_chance.into())];
        choose(&Facts { health: health_percent, turn, distance: 0.0, allies, others: &others })
    }
}

impl Foe {
    pub fn new(row: &Row) -> Self {
        Self {
            monster: row.monster.clone(),
            health: row.hp,
            max_health: row.hp,
            block: 0,
            strength: 0,
            mind: 0,
            intent: Vec::new(),
            acted: 0,
            stunned_in: None,
        }
    }

    /// Makes a foe as strong as it is at a difficulty.
    pub(super) fn hardened(row: &Row, severity: &Step) -> Self {
        let health = row.hp * (100 + severity.foe_health[row.rank as usize]) / 100;
        Self { health, max_health: health, strength: severity.foe_strength[row.rank as usize], ..Self::new(row) }
    }

    pub fn is_alive(&self) -> bool {
        self.health > 0
    }

    /// Returns the least damage, after block, that stuns the foe in this turn. Returns `None` if it has yet to act, or
    /// was stunned in this turn or the last.
    pub fn stunned_by(&self, turn: u32) -> Option<u32> {
        let has_recovered = self.stunned_in.is_none_or(|stunned_in| stunned_in + 1 < turn);
        if self.acted > 0 && has_recovered { Some(self.max_health * STUNS_OVER / 100 + 1) } else { None }
    }

    /// Chooses the foe's actions for a turn. Every number is fixed here, so that what is shown is what happens. A foe
    /// never goes back to an earlier mind.
    pub(super) fn plan(&mut self, row: &Row, situation: Situation, dice: &mut Dice) {
        // A brain knows only its row's health, which a higher difficulty adds to.
        let health = (situation.health * row.hp).div_ceil(self.max_health.max(1));
        let situation = Situation { health, ..situation };
        self.mind = row.mind_at(situation.health, situation.turn).max(self.mind).min(row.minds.len() - 1);
        self.intent.clear();
        let Some(chosen) = row.with_facts(situation, |facts| choose_by(&row.minds[self.mind].brain, facts)) else {
            return;
        };
        for &action in &row.moves[chosen] {
            self.intent.push(match action {
                Action::Attack(damage) => Action::Attack((damage + self.strength).min(MOST_DAMAGE)),
                Action::Hex(Hex::EvenOdd, _) => Action::Hex(Hex::EvenOdd, dice.percent(50)),
                other => other,
            });
        }
    }
}
