//! Turns a contact in the sparring ring into a parry, a dodge or damage, by the two definitions' own numbers.

use monster_definition::{Attack, MonsterDefinition};

use super::Outcome;
use crate::damage::{self, Blow};
use crate::timing::{Grade, Windows};
use crate::{Dice, Ratio};

/// Returns the parry or dodge that a press earned, or `None` if the blow hits. In real time a contact cannot wait for a
/// press, so only one that came before it counts. A ground wave can be dodged, and not parried.
pub fn defence(attack: &Attack, dodged_ms_ago: Option<i64>) -> Option<Outcome> {
    let early_ms = dodged_ms_ago?;
    match Windows::of(attack).grade(Some(early_ms)) {
        Grade::Hit => None,
        Grade::Perfect | Grade::Parry if !attack.is_ground_wave() => Some(Outcome::Parried { early_ms }),
        _ => Some(Outcome::Dodged { early_ms }),
    }
}

/// Rolls the damage of a hit. Tiers are ignored, and a hit does at least 1, so that every bout can end. `share`
/// is the multiplier from the two fighters' statuses.
pub fn damage(
    attack: &Attack,
    attacker: &MonsterDefinition,
    target: &MonsterDefinition,
    share: Ratio,
    dice: &mut Dice,
) -> u32 {
    let blow = Blow {
        power: dice.roll(damage::rolls(&attacker.stats)),
        scaling: attack.scaling_factor,
        tiers_above: 0,
        armour: damage::armour(&target.stats, attack.damage_type),
        affinity: attack.affinity.as_ref().map(|id| damage::affinity(target, id.as_str())).unwrap_or_default(),
    };
    blow.on_monster(share).max(1)
}
