//! Describes traits: the rules that a monster, a hero or a piece of gear brings with it. They work alike on all three.

use serde::Deserialize;

use super::{Effect, Matter, Rules};
use crate::ShortId;

/// A trait either `is` a nature, or `does` its effects `when` something happens.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Trait {
    pub id: ShortId,
    /// The ID of a symbol in `web/icons.svg`.
    pub icon: String,
    pub is: Option<Nature>,
    pub when: Option<Trigger>,
    #[serde(default)]
    pub does: Vec<Effect>,
    /// If true, the effects fall on the trait's bearer. Otherwise they fall on the one that it is fighting.
    #[serde(default)]
    pub on_itself: bool,
}

/// What happens to a trait's bearer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Trigger {
    /// It swings, whether or not that wounds.
    Swings,
    /// Its swing wounds.
    Wounds,
    /// Its spell lands.
    Casts,
    /// A swing wounds it, and it lives.
    Struck,
    /// It kills a foe that was not summoned or split off.
    Kills,
    Dies,
    /// It stops resting, and sees the hero.
    Notices,
    /// A foe that was resting notices it.
    Noticed,
    /// It has hunted for another [`HUNT_TURNS`], and sees the hero.
    Hunts,
}

/// A rule that always holds for its bearer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Nature {
    Swift,
    Lumbering,
    Unseen,
    Fiery,
    Fireproof,
    Deflecting,
    Spellproof,
    Stealthy,
    Floating,
    Keen,
    Pure,
    Learned,
}

/// The trigger [`Hunts`](Trigger::Hunts) comes once in this many turns.
pub const HUNT_TURNS: u32 = 3;

impl Trait {
    /// Says what it does, in a sentence.
    pub fn words(&self, rules: &Rules) -> String {
        let Some(trigger) = self.when else { return self.is.map(Nature::words).unwrap_or_default() };
        let when = match trigger {
            Trigger::Swings => "Each swing".to_owned(),
            Trigger::Wounds => "A swing that wounds".to_owned(),
            Trigger::Casts => "Its spell".to_owned(),
            Trigger::Struck if self.on_itself => "When a swing wounds it, it".to_owned(),
            Trigger::Struck => "Whoever wounds it with a swing is hit back: it".to_owned(),
            Trigger::Kills => "Each kill".to_owned(),
            Trigger::Dies => "As it dies, it".to_owned(),
            Trigger::Notices => "When it notices you, it".to_owned(),
            Trigger::Noticed => "When a foe notices you, it".to_owned(),
            Trigger::Hunts => format!("Every {HUNT_TURNS} turns, it"),
        };
        format!("{when} {}.", Effect::words_of(&self.does, self.on_itself, rules))
    }

    /// Says what it does for the hero who has it.
    pub fn words_for_hero(&self, rules: &Rules) -> String {
        self.words(rules)
            .replace("it, it gains", "you, you gain")
            .replace("you, it gains", "you, you gain")
            .replace("wounds it", "wounds you")
    }

    /// Says whether it can change how a fight goes once the two stand toe to toe.
    pub fn bears_on_a_duel(&self) -> bool {
        self.when.is_some_and(|trigger| trigger != Trigger::Noticed) || self.is == Some(Nature::Fiery)
    }
}

impl Nature {
    fn words(self) -> String {
        let words = match self {
            Self::Swift => "Takes two steps a turn.",
            Self::Lumbering => "Steps only every other turn.",
            Self::Unseen => "Is seen only from the next tile, or in water, grass, gas or fire.",
            Self::Fiery => {
                return format!("Lights grass and gas. Fire does it no harm, and water deals it {}.", Matter::QUENCH);
            }
            Self::Fireproof => "Burning ground does no harm.",
            Self::Deflecting => "Missiles do no harm.",
            Self::Spellproof => "Magic does no harm.",
            Self::Stealthy => "Foes notice you at half the distance.",
            Self::Floating => "Springs no trap, and keeps out of water.",
            Self::Keen => "Sees every trap, and the unseen.",
            Self::Pure => "Gas, rust, drains and harmful statuses take no hold.",
            Self::Learned => "Knows every potion.",
        };
        words.to_owned()
    }
}
