//! One monster on a floor.

use glam::IVec2;
use monster_definition::MonsterId;
use serde::{Deserialize, Serialize};

use super::{Blow, Item, Rating, Row, Rules};

/// Its place among the floor's foes. The dead keep theirs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct FoeId(pub usize);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Mood {
    Resting,
    Hunting,
    /// It will cast on its next go, if the hero is then in range and in sight.
    Aiming,
    /// It has lost the hero, and is going home.
    Returning,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Foe {
    pub monster: MonsterId,
    pub at: IVec2,
    pub home: IVec2,
    pub health: u32,
    pub suit: Option<Item>,
    /// It leaves this when it dies.
    pub hoard: Option<Item>,
    pub mood: Mood,
    /// Where it last knew the hero to be.
    pub quarry: IVec2,
    /// Turns since it began to hunt, and since it saw the hero.
    pub hunted: u32,
    pub unseen: u32,
    /// Turns left: before it can aim, of venom, and in a bear trap.
    pub resting: u32,
    pub venom: u32,
    pub pinned: u32,
    /// What darts have taken from its power die.
    pub drained: u32,
}

impl Foe {
    pub fn new(row: &Row) -> Self {
        let at = IVec2::ZERO;
        Self {
            monster: row.monster.clone(),
            at,
            home: at,
            health: row.hp,
            suit: None,
            hoard: None,
            mood: Mood::Resting,
            quarry: at,
            hunted: 0,
            unseen: 0,
            resting: 0,
            venom: 0,
            pinned: 0,
            drained: 0,
        }
    }

    /// With its home there.
    pub fn placed(self, at: IVec2) -> Self {
        Self { at, home: at, quarry: at, ..self }
    }

    pub fn is_alive(&self) -> bool {
        self.health > 0
    }

    pub fn is_hunting(&self) -> bool {
        self.is_alive() && matches!(self.mood, Mood::Hunting | Mood::Aiming)
    }

    pub fn power(&self, rules: &Rules) -> Rating {
        let power = rules.row(&self.monster).power();
        Rating { die: power.die - self.drained as i32, ..power }
    }

    pub fn armor(&self, rules: &Rules) -> Rating {
        let (own, suit) = (rules.row(&self.monster).armor(), self.suit.as_ref());
        let (die, bonus) = suit.map_or((0, 0), |it| (rules.ware(&it.id).die, it.bonus));
        Rating { die: own.die + die, bonus: own.bonus + bonus }
    }

    pub fn blow(&self, rules: &Rules) -> Blow {
        Blow::melee(self.power(rules))
    }

    pub fn is_fleeing(&self, rules: &Rules) -> bool {
        crate::hunt::flees(rules.definition(&self.monster), self.health, rules.row(&self.monster).hp)
    }
}
