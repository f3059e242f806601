//! One monster in a fight, and how it makes up its mind.

use monster_definition::MonsterId;
use monster_runtime::{Facts, PhaseFacts, choose_by, trigger_holds};
use serde::{Deserialize, Serialize};

use super::{Action, Hex, MOST_DAMAGE, Row};
use crate::Dice;

/// One hit for over this percentage of its full health stuns it.
pub const STUNS_OVER: u32 = 30;

/// Its place from the left. The dead keep theirs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct FoeId(pub usize);

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Foe {
    pub monster: MonsterId,
    pub health: u32,
    pub max_health: u32,
    pub block: u32,
    /// On each hit.
    pub strength: u32,
    /// Which of its row's minds is in force.
    pub mind: usize,
    /// What it has yet to do this turn, in order. A stunned or dead one has nothing.
    pub intent: Vec<Action>,
    /// The turns in which it has acted.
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
    /// The last mind whose trigger holds.
    pub fn mind_at(&self, health: u32, turn: u32) -> usize {
        let facts = PhaseFacts { health, max_health: self.hp, turn, players_alive: 1 };
        self.minds.iter().rposition(|it| trigger_holds(&it.trigger, facts)).unwrap_or(0)
    }

    /// Hands `choose` what a rule can test. `chance` is the hero's, of an element.
    pub fn with_facts<T>(&self, situation: Situation, choose: impl FnOnce(&Facts<'_>) -> T) -> T {
        let Situation { health, turn, allies, element_chance: chance } = situation;
        let (health, others) =
            (f64::from(health * 100) / f64::from(self.hp), [("element_chance".to_owned(), chance.into())]);
        choose(&Facts { health, turn, distance: 0.0, allies, others: &others })
    }
}

impl Foe {
    pub fn new(row: &Row) -> Self {
        let (monster, intent) = (row.monster.clone(), Vec::new());
        Self {
            monster,
            health: row.hp,
            max_health: row.hp,
            block: 0,
            strength: 0,
            mind: 0,
            intent,
            acted: 0,
            stunned_in: None,
        }
    }

    pub fn is_alive(&self) -> bool {
        self.health > 0
    }

    /// The least that stuns it in this turn, after its block; `None` if nothing can.
    pub fn stunned_by(&self, turn: u32) -> Option<u32> {
        (self.acted > 0 && self.stunned_in.is_none_or(|it| it + 1 < turn))
            .then(|| self.max_health * STUNS_OVER / 100 + 1)
    }

    /// Every number is fixed here, so that what is shown is what happens. A mind that has begun is never gone back on.
    pub(super) fn plan(&mut self, row: &Row, [turn, allies, chance]: [u32; 3], dice: &mut Dice) {
        self.mind = row.mind_at(self.health, turn).max(self.mind).min(row.minds.len() - 1);
        let chosen = row.with_facts(Situation { health: self.health, turn, allies, element_chance: chance }, |it| {
            choose_by(&row.minds[self.mind].brain, it)
        });
        let actions = chosen.into_iter().flat_map(|it| &row.moves[it]).map(|&action| match action {
            Action::Attack(damage) => Action::Attack((damage + self.strength).min(MOST_DAMAGE)),
            Action::Hex(Hex::EvenOdd, _) => Action::Hex(Hex::EvenOdd, dice.percent(50)),
            other => other,
        });
        self.intent = actions.collect();
    }
}
