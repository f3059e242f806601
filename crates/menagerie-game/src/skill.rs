//! The six skills.

use monster_definition::DamageType;
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Skill {
    Strike,
    /// Stops a foe from fleeing.
    AimedShot,
    /// Half damage to the other foes; breaks a guard.
    ArcaneBurst,
    Smite,
    /// Weakens; breaks a guard.
    ShadowHex,
    /// Counters the next hit that is parried.
    LuckyRiposte,
}

impl Skill {
    pub const ALL: [Self; 6] =
        [Self::Strike, Self::AimedShot, Self::ArcaneBurst, Self::Smite, Self::ShadowHex, Self::LuckyRiposte];

    /// Also the ID of the attack that a hero's figure plays for it.
    pub fn id(self) -> &'static str {
        ["strike", "aimed-shot", "arcane-burst", "smite", "shadow-hex", "lucky-riposte"][self as usize]
    }

    pub fn name(self) -> &'static str {
        ["Strike", "Aimed Shot", "Arcane Burst", "Smite", "Shadow Hex", "Lucky Riposte"][self as usize]
    }

    pub fn affinity(self) -> &'static str {
        ["physical", "precision", "arcane", "holy", "shadow", "luck"][self as usize]
    }

    pub fn damage_type(self) -> DamageType {
        match self {
            Self::Strike | Self::AimedShot | Self::LuckyRiposte => DamageType::Physical,
            Self::ArcaneBurst | Self::Smite | Self::ShadowHex => DamageType::Magic,
        }
    }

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
