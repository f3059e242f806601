//! Checks how hard a monster hits: `damage-below-defense`, `can-roll-zero`, `one-shot`, `pointless-qte` and the top
//! hit's band.

use menagerie_game::Ratio;
use menagerie_game::damage::Blow;
use menagerie_game::names::the;
use menagerie_game::timing::Windows;
use monster_definition::{Attack, Factor, KeyPath, MonsterDefinition, Qte};
use serde_json::{Value, json};

use super::search::nearest_in_band;
use super::{Fault, factor_to_json};
use crate::figures::{attack_arithmetic, stat_key, strongest};
use crate::table::LARGEST;
use crate::{Band, Code, Figures, Hit};

/// An attack's top roll must land at least this much damage.
const LEAST_TOP_DAMAGE: u32 = 3;
/// A hit for under this percentage of the hero's HP is not worth a harder press.
const WORTH_TIMING_PCT: u32 = 3;

pub(super) fn check(monster: &MonsterDefinition, figures: &Figures, faults: &mut Vec<Fault>) {
    let band = figures.top_hit.band;
    let strongest = strongest(&figures.hits);
    for hit in &figures.hits {
        let check = HitCheck { monster, figures, hit, attack: &monster.attacks[hit.attack] };
        faults.extend(check.below_defense());
        faults.extend(check.can_roll_zero());
        faults.extend(check.one_shot());
        // No hit may be over the band, but only the strongest has to reach it.
        let is_too_strong = !hit.is_enraged && hit.most() > band.high();
        let is_too_weak = strongest == Some(hit) && hit.most() < band.low();
        if is_too_strong || is_too_weak {
            faults.push(check.out_of_band(band));
        }
        faults.extend(check.pointless_qte());
    }
    if strongest.is_none() {
        let summary = format!("it has no attack outside enrage; its top hit should be {band} HP");
        faults.push(Fault::new(Code::OutOfBand, &KeyPath::root("attacks"), summary, String::new()));
    }
}

struct HitCheck<'a> {
    monster: &'a MonsterDefinition,
    figures: &'a Figures,
    hit: &'a Hit,
    attack: &'a Attack,
}

impl HitCheck<'_> {
    fn below_defense(&self) -> Option<Fault> {
        if self.hit.most() >= LEAST_TOP_DAMAGE {
            return None;
        }
        let summary = format!("{}, and must land {LEAST_TOP_DAMAGE}", self.describe_roll("top", self.hit.most()));
        Some(self.top_roll_fault(Code::DamageBelowDefense, summary, Band::at_least(LEAST_TOP_DAMAGE)))
    }

    fn can_roll_zero(&self) -> Option<Fault> {
        if self.hit.least() > 0 {
            return None;
        }
        let Hit { lowest, top, phase, .. } = *self.hit;
        let some_damage = Band::at_least(1);
        let key = stat_key(self.monster, phase, "damage_min", |stats| stats.damage_min);
        let roll = nearest_in_band(0..=top.power, 0, some_damage, |power| damage(Blow { power, ..lowest }));
        let fault = Fault::new(Code::CanRollZero, &key, self.describe_roll("lowest", 0), self.arithmetic(lowest));
        Some(fault.fixed_at(&key, roll).fixed_at(&self.scaling_key(), nearest_scaling(lowest, some_damage)))
    }

    fn one_shot(&self) -> Option<Fault> {
        let survivable = self.figures.tier.hp - 1;
        if self.hit.most() <= survivable {
            return None;
        }
        let roll = self.describe_roll("top", self.hit.most());
        let summary = format!("{roll}, {}, so one missed press ends the fight", self.describe_share());
        Some(self.top_roll_fault(Code::OneShot, summary, Band(0, survivable)))
    }

    fn out_of_band(&self, band: Band) -> Fault {
        let roll = self.describe_roll("top", self.hit.most());
        let percents = self.figures.tier.top_hit_pct;
        let summary = format!("{roll}, {}; the band is {percents}%, or {band} HP", self.describe_share());
        self.top_roll_fault(Code::OutOfBand, summary, band)
    }

    fn pointless_qte(&self) -> Option<Fault> {
        let worth_timing = (self.figures.tier.hp * WORTH_TIMING_PCT).div_ceil(100);
        let windows = Windows::of(self.attack);
        let widest = Qte::default();
        if windows == Windows::clamped(widest) || self.hit.most() >= worth_timing {
            return None;
        }
        let summary = format!(
            "{} tightens its windows to {} and {} ms for a hit of {}, under {WORTH_TIMING_PCT}%",
            self.attack.id,
            windows.parry_ms,
            windows.dodge_ms,
            self.describe_share()
        );
        let key = KeyPath::root("attacks").index(self.hit.attack).key("qte");
        let fault = Fault::new(Code::PointlessQte, &key, summary, self.arithmetic(self.hit.top));
        let scaling = nearest_scaling(self.hit.top, Band::at_least(worth_timing));
        let fault = fault.measuring(self.hit.most(), worth_timing);
        Some(fault.fixed_by(json!(widest)).fixed_at(&self.scaling_key(), scaling))
    }

    /// Returns a fault of the top roll, with the `scaling_factor` and the `damage_max` that would each bring it in band.
    fn top_roll_fault(&self, code: Code, summary: String, band: Band) -> Fault {
        let Hit { lowest, top, phase, .. } = *self.hit;
        let roll = nearest_in_band(lowest.power..=LARGEST, damage(top), band, |power| damage(Blow { power, ..top }));
        let roll_key = stat_key(self.monster, phase, "damage_max", |stats| stats.damage_max);
        Fault { causes: vec![roll_key.clone()], ..Fault::new(code, &self.scaling_key(), summary, self.arithmetic(top)) }
            .measuring(damage(top), band.nearest_to(damage(top)))
            .fixed_at(&self.scaling_key(), nearest_scaling(top, band))
            .fixed_at(&roll_key, roll)
    }

    fn scaling_key(&self) -> KeyPath {
        KeyPath::root("attacks").index(self.hit.attack).key("scaling_factor")
    }

    fn arithmetic(&self, blow: Blow) -> String {
        attack_arithmetic(self.monster, self.hit, blow)
    }

    /// Writes a phrase such as "the top roll of slash lands 21 on the Novice".
    fn describe_roll(&self, which: &str, damage: u32) -> String {
        let phase = self.hit.phase;
        let when = if phase > 0 { format!(" in {}", self.figures.forms[phase].name) } else { String::new() };
        format!("the {which} roll of {}{when} lands {damage} on {}", self.attack.id, the(&self.figures.tier.hero))
    }

    /// Writes the top roll as a phrase such as "17.5% of 120 HP".
    fn describe_share(&self) -> String {
        let hp = self.figures.tier.hp;
        format!("{:.1}% of {hp} HP", f64::from(self.hit.most()) * 100.0 / f64::from(hp))
    }
}

/// Returns what a blow does to a hero who does not defend.
fn damage(blow: Blow) -> u32 {
    blow.on_hero(Ratio::ONE)
}

/// Returns the nearest `scaling_factor` at which a blow's damage is in a band.
fn nearest_scaling(blow: Blow, band: Band) -> Option<Value> {
    let factor = |thousandths: u32| Factor::from_thousandths(thousandths as i32);
    let damage_at = |thousandths: u32| damage(Blow { scaling: factor(thousandths), ..blow });
    let thousandths = nearest_in_band(0..=LARGEST, damage(blow), band, damage_at)?;
    Some(factor_to_json(factor(thousandths)))
}
