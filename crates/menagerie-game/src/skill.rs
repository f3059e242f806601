//! The six skills with which a hero attacks, and to which a monster can be weak.

use monster_definition::DamageType;
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Skill {
    /// The plain attack, which everyone knows.
    Strike,
    /// It stops a foe from fleeing.
    AimedShot,
    /// It also deals half damage to the other foes, and breaks a guard.
    ArcaneBurst,
    Smite,
    /// It weakens the foe's blows, and breaks a guard.
    ShadowHex,
    /// It strikes again when the hero next parries.
    LuckyRiposte,
}

impl Skill {
    pub const ALL: [Self; 6] =
        [Self::Strike, Self::AimedShot, Self::ArcaneBurst, Self::Smite, Self::ShadowHex, Self::LuckyRiposte];

    /// Returns its ID, which is also that of the attack that a hero's figure plays for it.
    pub fn id(self) -> &'static str {
        ["strike", "aimed-shot", "arcane-burst", "smite", "shadow-hex", "lucky-riposte"][self as usize]
    }

    pub fn name(self) -> &'static str {
        ["Strike", "Aimed Shot", "Arcane Burst", "Smite", "Shadow Hex", "Lucky Riposte"][self as usize]
    }

    /// Returns the key in a monster's `affinities` that multiplies its damage.
    pub fn affinity(self) -> &'static str {
        ["physical", "precision", "arcane", "holy", "shadow", "luck"][self as usize]
    }

    pub fn damage_type(self) -> DamageType {
        match self {
            Self::Strike | Self::AimedShot | Self::LuckyRiposte => DamageType::Physical,
            Self::ArcaneBurst | Self::Smite | Self::ShadowHex => DamageType::Magic,
        }
    }

    /// Returns what it costs to use.
    pub fn mp(self) -> u32 {
        match self {
            Self::Strike => 0,
            Self::ArcaneBurst => 20,
            _ => 10,
        }
    }

    pub fn breaks_guard(self) -> bool {
        matches!(self, Self::ArcaneBurst | Self::ShadowHex)
    }
}
