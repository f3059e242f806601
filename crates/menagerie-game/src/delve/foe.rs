//! The state of one monster on a floor of Delve, and the power and armour that come of it.

use glam::IVec2;
use monster_definition::MonsterId;
use monster_runtime::Statuses;
use serde::{Deserialize, Serialize};

use super::{Blow, Item, Nature, Rating, Row, Rules, Trait, is_default};

/// A foe's index in its floor's foes. The dead keep theirs.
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
    /// The tile that it goes back to when it gives up.
    pub home: IVec2,
    pub health: u32,
    /// The armour that it wears over its own, until an excellent hit shatters it.
    pub suit: Option<Item>,
    /// The item that it leaves when it dies.
    pub hoard: Option<Item>,
    pub mood: Mood,
    /// Where it last knew the hero to be.
    pub quarry: IVec2,
    /// The turns since it began to hunt.
    pub hunted: u32,
    /// The turns since it last saw the hero.
    pub unseen: u32,
    /// The turns left before it can aim a spell again.
    pub resting: u32,
    /// The turns left in which venom takes a point of its health.
    pub venom: u32,
    /// The turns left in which a bear trap holds it.
    pub pinned: u32,
    /// What dart traps have taken from its power die.
    pub drained: u32,
    #[serde(default, skip_serializing_if = "Statuses::is_empty")]
    pub statuses: Statuses,
    /// What it has stolen from the hero, and runs off with.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub loot: Option<Item>,
    /// How many foes it has summoned.
    #[serde(default, skip_serializing_if = "is_default")]
    pub summoned: u32,
    /// True if it was summoned, or split off another.
    #[serde(default, skip_serializing_if = "is_default")]
    pub is_spawn: bool,
}

impl Foe {
    /// Returns a resting foe at full health, at the origin.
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
            statuses: Statuses::default(),
            loot: None,
            summoned: 0,
            is_spawn: false,
        }
    }

    /// Moves the foe, and its home, to a tile.
    pub fn placed(self, at: IVec2) -> Self {
        Self { at, home: at, quarry: at, ..self }
    }

    pub fn is_alive(&self) -> bool {
        self.health > 0
    }

    pub fn is_hunting(&self) -> bool {
        self.is_alive() && matches!(self.mood, Mood::Hunting | Mood::Aiming)
    }

    pub fn traits<'a>(&self, rules: &'a Rules) -> impl Iterator<Item = &'a Trait> + Clone + use<'a> {
        rules.content.traits(&rules.row(&self.monster).traits)
    }

    pub fn is(&self, nature: Nature, rules: &Rules) -> bool {
        nature == Nature::Floating && rules.flies(&self.monster)
            || self.traits(rules).any(|each| each.is == Some(nature))
    }

    pub fn power(&self, rules: &Rules) -> Rating {
        let power = rules.row(&self.monster).power();
        Rating { die: power.die - self.drained as i32, ..power }
    }

    pub fn armor(&self, rules: &Rules) -> Rating {
        let own = rules.row(&self.monster).armor();
        match &self.suit {
            Some(suit) => Rating { die: own.die + rules.ware(&suit.id).die, bonus: own.bonus + suit.bonus },
            None => own,
        }
    }

    pub fn blow(&self, rules: &Rules) -> Blow {
        Blow::melee(self.power(rules))
    }

    pub fn is_fleeing(&self, rules: &Rules) -> bool {
        self.loot.is_some()
            || crate::hunt::flees(rules.definition(&self.monster), self.health, rules.row(&self.monster).hp)
    }
}
