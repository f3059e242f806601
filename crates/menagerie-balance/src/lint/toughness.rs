//! How long it lasts: `out-tanks-next-tier`, `tier-inversion`, `sponge`, and the bands of HP, defense and turns.

use menagerie_game::damage::armour;
use menagerie_game::names::the;
use monster_definition::{DamageType, KeyPath, MonsterDefinition};

use super::Fault;
use super::search::{least, most};
use crate::figures::{Duel, stat_key};
use crate::report::counted;
use crate::table::LARGEST;
use crate::{Band, Code, Figures, Gauge, Table};

/// A fight that is longer than this needs phases.
const LONGEST_UNCHANGING: u32 = 10;

pub(super) fn check(monster: &MonsterDefinition, figures: &Figures, table: &Table, faults: &mut Vec<Fault>) {
    let (tier, health_key) = (figures.tier.tier, KeyPath::root("stats").key("max_health"));
    let out_of_band = |key: &KeyPath, what: &str, value: u32, band: Band| {
        let summary = format!("its {what} is {value}, and the band of tier {tier} is {band}");
        let arithmetic = if value < band.0 { format!("{value} < {}", band.0) } else { format!("{value} > {}", band.1) };
        (!band.holds(value))
            .then(|| Fault::new(Code::OutOfBand, key, summary, arithmetic).nearest(value.clamp(band.0, band.1)))
    };
    let health = figures.health.value.unwrap_or(0);
    faults.extend(out_of_band(&health_key, "HP", health, figures.health.band));
    if let Some(Band(_, highest)) = table.tier(tier - 1).map(|it| it.monster_hp).filter(|it| health < it.1) {
        let summary = format!("it is frailer than the toughest of tier {}", tier - 1);
        let arithmetic = format!("{health} HP < {highest}, the highest of tier {}", tier - 1);
        faults.push(Fault::new(Code::TierInversion, &health_key, summary, arithmetic).nearest(highest));
    }
    let own_defense = |phase: usize| phase == 0 || monster.phases[phase - 1].stats.defense.is_some();
    for (phase, form) in figures.forms.iter().enumerate().filter(|it| own_defense(it.0)) {
        let (defense, key) =
            (armour(&form.stats, DamageType::Physical), stat_key(monster, phase, "defense", |it| it.defense));
        let what = if phase > 0 { format!("defense in {}", form.name) } else { "defense".to_owned() };
        faults.extend(out_of_band(&key, &what, defense, figures.tier.defense));
        if let Some(Band(lowest, _)) = table.tier(tier + 1).map(|it| it.defense).filter(|it| defense > it.0) {
            let summary = format!("its {what} is above that of the softest of tier {}", tier + 1);
            let arithmetic = format!("{defense} > {lowest}, the lowest of tier {}", tier + 1);
            faults.push(Fault::new(Code::OutTanksNextTier, &key, summary, arithmetic).nearest(lowest));
        }
    }
    let (hero, name) = (figures.tier.reference(), &figures.tier.hero);
    let duel = Duel::new(monster, &hero);
    let needs = |gauge: &Gauge| gauge.value.map_or_else(|| "endless turns".to_owned(), |it| counted(it, "turn"));
    let parties = [
        (1, format!("{} takes", the(name)), Some(&figures.turns)),
        (3, "three take".to_owned(), figures.turns_for_three.as_ref()),
    ];
    for (party, who, gauge) in parties {
        if let Some(gauge) = gauge.filter(|it| !it.is_in_band()) {
            let summary = format!("{who} {} to kill it, and the band is {}", needs(gauge), gauge.band);
            faults.push(length_fault(Code::OutOfBand, summary, gauge, duel, party, gauge.band));
        }
    }
    if monster.phases.is_empty() && figures.turns.value.is_none_or(|it| it > LONGEST_UNCHANGING) {
        let summary = format!(
            "it lasts {} with no phase to change the fight; over {LONGEST_UNCHANGING} needs one",
            needs(&figures.turns)
        );
        faults.push(length_fault(Code::Sponge, summary, &figures.turns, duel, 1, Band(1, LONGEST_UNCHANGING)));
    }
}

/// With the HP, and the defense, that would each bring the turns into `band`.
fn length_fault(code: Code, summary: String, gauge: &Gauge, duel: Duel<'_>, party: u32, band: Band) -> Fault {
    let nearest = |from: u32, with: &dyn Fn(u32) -> Option<u32>| {
        let turns = |it: u32| with(it).unwrap_or(u32::MAX);
        let found = match gauge.value.is_some_and(|it| it < band.0) {
            true => least(from..=LARGEST, |it| turns(it) >= band.0),
            false => most(from..=LARGEST, |it| turns(it) <= band.1),
        };
        found.filter(|&it| band.holds(turns(it)))
    };
    let [health_key, defense_key] = ["max_health", "defense"].map(|it| KeyPath::root("stats").key(it));

    Fault::new(code, &health_key, summary, gauge.arithmetic.clone())
        .or(&health_key, nearest(1, &|max_health| Duel { max_health, ..duel }.turns(party)))
        .or(&defense_key, nearest(0, &|defense| Duel { defense, ..duel }.turns(party)))
}
