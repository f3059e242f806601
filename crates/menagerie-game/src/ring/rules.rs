//! How the ring turns a contact into damage. The numbers are the two definitions' own.

use monster_definition::{Attack, DamageType, MonsterDefinition};
use rand_pcg::Pcg32;
use rand_pcg::rand_core::Rng;

use super::Outcome;

/// For a definition that states no damage.
const DEFAULT_ROLL: u32 = 10;

/// A dodge begun within the attack's parry window before the contact is a parry.
pub fn defence(attack: &Attack, dodged_ms_ago: Option<i64>) -> Option<Outcome> {
    let (windows, early_ms) = (attack.qte.unwrap_or_default(), dodged_ms_ago?);
    if early_ms <= windows.parry_window_ms.into() {
        Some(Outcome::Parried { early_ms })
    } else {
        (early_ms <= windows.dodge_window_ms.into()).then_some(Outcome::Dodged { early_ms })
    }
}

/// The roll times the attack's factor, less armour, times affinity; and at least 1, so that every bout can end.
pub fn damage(attack: &Attack, attacker: &MonsterDefinition, target: &MonsterDefinition, dice: &mut Pcg32) -> u32 {
    let least = attacker.stats.damage_min.or(attacker.stats.damage_max).unwrap_or(DEFAULT_ROLL);
    let sides = attacker.stats.damage_max.unwrap_or(least).saturating_sub(least) + 1;
    let roll = least + ((u64::from(dice.next_u32()) * u64::from(sides)) >> 32) as u32;
    let armour = match attack.damage_type {
        DamageType::Physical => target.stats.defense,
        DamageType::Magic => target.stats.resistance,
    };
    let through = (attack.scaling_factor.of(roll as i32) - i64::from(armour.unwrap_or(0))).clamp(0, i32::MAX.into());
    let affinity = attack.affinity.as_ref().and_then(|id| target.affinities.get(id)).copied().unwrap_or_default();
    affinity.of(through as i32).clamp(1, u32::MAX.into()) as u32
}
