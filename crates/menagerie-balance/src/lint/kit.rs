//! Checks a monster's affinities, timing windows and targets, none of which needs a reference hero.
//!
//! The codes are `affinity-range`, `unused-affinity`, `strike-proof`, `resists-all`, `qte-clamped`, `unmeetable-window`
//! and `all-global`.

use std::collections::BTreeSet;

use menagerie_game::timing::Windows;
use monster_definition::{Affinity, Factor, KeyPath, MonsterDefinition, Qte, Target, Unknown};
use serde_json::json;

use super::{Fault, factor_to_json};
use crate::{Code, Form};

/// An affinity's multiplier must lie between these two.
const IMMUNE: Factor = Factor::from_thousandths(0);
const WEAK: Factor = Factor::from_thousandths(2000);
/// Under this multiplier, Strike takes over four times the turns that the bands allow for.
const LEAST_FOR_STRIKE: Factor = Factor::from_thousandths(250);
const NEUTRAL: Factor = Factor::from_thousandths(1000);
/// A skilled player errs by 40 ms as a rule, and an average one by 90 ms.
const TIGHTEST: Windows = Windows { parry_ms: 40, dodge_ms: 100 };

pub(super) fn check(monster: &MonsterDefinition, forms: &[Form], faults: &mut Vec<Fault>) {
    check_affinities(monster, faults);
    faults.extend(resists_all(monster));
    check_windows(monster, faults);
    check_tightness(monster, faults);
    faults.extend(all_global(monster, forms));
}

fn check_affinities(monster: &MonsterDefinition, faults: &mut Vec<Fault>) {
    for (key, name) in monster.unknown_affinities() {
        let unknown = Unknown::new("affinity", name.as_str(), Affinity::ALL.iter().map(|known| known.as_str()));
        let summary = format!("no skill deals it, and no gear wards it: {unknown}");
        faults.push(Fault::new(Code::UnusedAffinity, &key, summary, String::new()));
    }
    for (name, &multiplier) in &monster.affinities {
        let name = name.as_str();
        let key = KeyPath::root("affinities").key(name);
        if !(IMMUNE..=WEAK).contains(&multiplier) {
            let summary = format!("its {name} multiplier is outside {IMMUNE} to {WEAK}");
            let arithmetic = if multiplier < IMMUNE {
                format!("{multiplier} < {IMMUNE}, immune")
            } else {
                format!("{multiplier} > {WEAK}, weak")
            };
            let nearest = factor_to_json(multiplier.clamp(IMMUNE, WEAK));
            faults.push(Fault::new(Code::AffinityRange, &key, summary, arithmetic).fixed_by(nearest));
        }
        if name == Affinity::Physical.as_str() && (IMMUNE..LEAST_FOR_STRIKE).contains(&multiplier) {
            let summary = "Strike does next to nothing to it, so a hero who is out of MP cannot hurt it".to_owned();
            let arithmetic =
                format!("any blow x {multiplier}, and {multiplier} < {LEAST_FOR_STRIKE}; 0.5 is resistant");
            faults
                .push(Fault::new(Code::StrikeProof, &key, summary, arithmetic).measuring(multiplier, LEAST_FOR_STRIKE));
        }
    }
}

fn resists_all(monster: &MonsterDefinition) -> Option<Fault> {
    let multiplier_of = |kind: &Affinity| {
        let stated = monster.affinities.iter().find(|(name, _)| name.as_str() == kind.as_str());
        stated.map_or(NEUTRAL, |(_, &multiplier)| multiplier)
    };
    let best = Affinity::ALL.iter().map(multiplier_of).max().filter(|&best| best < NEUTRAL)?;
    let summary = "it resists every skill, so it lasts longer than its HP says and no choice is a good one".to_owned();
    let arithmetic = format!("the best multiplier is {best} < {NEUTRAL}");
    Some(Fault::new(Code::ResistsAll, &KeyPath::root("affinities"), summary, arithmetic).measuring(best, NEUTRAL))
}

fn check_tightness(monster: &MonsterDefinition, faults: &mut Vec<Fault>) {
    for (index, attack) in monster.attacks.iter().enumerate() {
        let windows = Windows::of(attack);
        let qte = KeyPath::root("attacks").index(index).key("qte");
        let widened = Qte {
            parry_window_ms: windows.parry_ms.max(TIGHTEST.parry_ms),
            dodge_window_ms: windows.dodge_ms.max(TIGHTEST.dodge_ms),
        };
        for (name, window_ms, tightest_ms) in
            [("parry", windows.parry_ms, TIGHTEST.parry_ms), ("dodge", windows.dodge_ms, TIGHTEST.dodge_ms)]
        {
            if window_ms < tightest_ms {
                let key = qte.key(&format!("{name}_window_ms"));
                let summary = format!("the {name} window of {} is too tight for a person to meet", attack.id);
                let fault =
                    Fault::new(Code::UnmeetableWindow, &key, summary, format!("{window_ms} ms < {tightest_ms} ms"));
                faults.push(fault.measuring(window_ms, tightest_ms).fixed_at(&qte, Some(json!(widened))));
            }
        }
    }
}

fn check_windows(monster: &MonsterDefinition, faults: &mut Vec<Fault>) {
    let widest = Qte::default();
    for (index, attack) in monster.attacks.iter().enumerate() {
        let authored = attack.qte.unwrap_or_default();
        let Windows { parry_ms, dodge_ms } = Windows::of(attack);
        let played = Qte { parry_window_ms: parry_ms, dodge_window_ms: dodge_ms };
        if authored == played {
            continue;
        }
        let summary = format!("{} asks for a window wider than the default, and is played at the default", attack.id);
        let arithmetic = format!(
            "parry min({}, {}) = {parry_ms} ms, dodge min({}, {}) = {dodge_ms} ms",
            authored.parry_window_ms, widest.parry_window_ms, authored.dodge_window_ms, widest.dodge_window_ms
        );
        let key = KeyPath::root("attacks").index(index).key("qte");
        faults.push(Fault::new(Code::QteClamped, &key, summary, arithmetic).fixed_by(json!(played)));
    }
}

/// At least half of the attacks that are played outside enrage must aim at one hero.
fn all_global(monster: &MonsterDefinition, forms: &[Form]) -> Option<Fault> {
    let calm_forms = forms.iter().filter(|form| !form.is_enraged);
    let attacks: BTreeSet<usize> = calm_forms.flat_map(|form| &form.attacks).copied().collect();
    let untargeted: Vec<usize> =
        attacks.iter().copied().filter(|&attack| monster.attacks[attack].target != Target::Targeted).collect();
    let total = attacks.len();
    let targeted = total - untargeted.len();
    let needed = total.div_ceil(2);
    if targeted >= needed {
        return None;
    }
    let more = needed - targeted;
    let summary = "most of its attacks reach the whole party, so a party gains little safety".to_owned();
    let arithmetic =
        format!("{targeted} of {total} outside enrage are targeted; half is {needed}, so {more} more must be");
    let key = |attack: usize| KeyPath::root("attacks").index(attack).key("target");
    let mut fault = Fault::new(Code::AllGlobal, &key(untargeted[0]), summary, arithmetic);
    // Each fix must be enough alone, so there is none if several attacks have to change.
    if more == 1 {
        for &attack in untargeted.iter().take(3) {
            fault = fault.fixed_at(&key(attack), Some(Target::Targeted.as_str()));
        }
    }
    Some(fault)
}
