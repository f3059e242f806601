//! What needs no reference hero: the codes of affinities, `all-global` and `qte-clamped`.

use std::collections::BTreeSet;

use menagerie_game::descent::Skill;
use menagerie_game::timing::Windows;
use monster_definition::{Factor, KeyPath, MonsterDefinition, Qte, Target, Unknown};
use serde_json::json;

use super::{Fault, factor};
use crate::{Code, Form};

const AFFINITIES: [Factor; 2] = [Factor::from_thousandths(0), Factor::from_thousandths(2000)];

pub(super) fn check(monster: &MonsterDefinition, forms: &[Form], faults: &mut Vec<Fault>) {
    let [low, high] = AFFINITIES;
    for (name, &value) in monster.affinities.iter().filter(|(_, it)| !(low..=high).contains(it)) {
        let summary = format!("its {name} multiplier is outside {low} to {high}");
        let arithmetic =
            if value < low { format!("{value} < {low}, immune") } else { format!("{value} > {high}, weak") };
        let key = KeyPath::root("affinities").key(name.as_str());
        faults.push(Fault::new(Code::AffinityRange, &key, summary, arithmetic).nearest(factor(value.clamp(low, high))));
    }
    for (name, value) in &monster.affinities {
        let (key, known) = (KeyPath::root("affinities").key(name.as_str()), Skill::ALL.map(Skill::affinity));
        if !known.contains(&name.as_str()) {
            let summary = format!("no skill deals it: {}", Unknown::new("affinity", name.as_str(), known));
            faults.push(Fault::new(Code::UnusedAffinity, &key, summary, String::new()));
        } else if name.as_str() == Skill::Strike.affinity() && *value == low {
            let summary = "Strike does nothing to it, so a hero who is out of MP cannot hurt it".to_owned();
            faults.push(Fault::new(
                Code::StrikeProof,
                &key,
                summary,
                format!("any blow x {low} = 0; 0.5 is resistant"),
            ));
        }
    }
    for (index, attack) in monster.attacks.iter().enumerate() {
        let (authored, Windows { parry_ms, dodge_ms }) = (attack.qte.unwrap_or_default(), Windows::of(attack));
        let (played, widest) = (Qte { parry_window_ms: parry_ms, dodge_window_ms: dodge_ms }, Qte::default());
        if authored != played {
            let summary =
                format!("{} asks for a window wider than the default, and is played at the default", attack.id);
            let arithmetic = format!(
                "parry min({}, {}) = {parry_ms} ms, dodge min({}, {}) = {dodge_ms} ms",
                authored.parry_window_ms, widest.parry_window_ms, authored.dodge_window_ms, widest.dodge_window_ms
            );
            let key = KeyPath::root("attacks").index(index).key("qte");
            faults.push(Fault::new(Code::QteClamped, &key, summary, arithmetic).nearest(json!(played)));
        }
    }
    faults.extend(all_global(monster, forms));
}

fn all_global(monster: &MonsterDefinition, forms: &[Form]) -> Option<Fault> {
    let calm: BTreeSet<usize> = forms.iter().filter(|it| !it.is_enraged).flat_map(|it| &it.attacks).copied().collect();
    let wide: Vec<usize> = calm.iter().copied().filter(|&it| monster.attacks[it].target != Target::Targeted).collect();
    let (targeted, needed) = (calm.len() - wide.len(), calm.len().div_ceil(2));
    let more = needed.checked_sub(targeted).filter(|&it| it > 0)?;
    let summary = "most of its attacks reach the whole party, so a party gains little safety".to_owned();
    let arithmetic =
        format!("{targeted} of {} outside enrage are targeted; half is {needed}, so {more} more must be", calm.len());
    let key = |attack: usize| KeyPath::root("attacks").index(attack).key("target");
    let fault = Fault::new(Code::AllGlobal, &key(wide[0]), summary, arithmetic);
    Some(
        wide.iter()
            .take(3)
            .fold(fault, |fault, &it| fault.or(&key(it), (more == 1).then_some(Target::Targeted.as_str()))),
    )
}
