//! Checks how long a monster lasts: `out-tanks-next-tier`, `tier-inversion`, `sponge`, and the bands of its HP, its
//! defense and the turns to kill it.

use menagerie_game::damage::armour;
use menagerie_game::names::the;
use monster_definition::{DamageType, KeyPath, MonsterDefinition};

use super::Fault;
use super::search::nearest_in_band;
use crate::figures::stat_key;
use crate::race::DamageRace;
use crate::report::counted;
use crate::table::LARGEST;
use crate::{Band, Code, Figures, Gauge, Table};

/// A monster that lasts more turns than this needs phases.
const MOST_TURNS_WITHOUT_PHASES: u32 = 10;

pub(super) fn check(monster: &MonsterDefinition, figures: &Figures, table: &Table, faults: &mut Vec<Fault>) {
    check_health(figures, table, faults);
    check_defense(monster, figures, table, faults);
    check_turns(monster, figures, faults);
}

fn check_health(figures: &Figures, table: &Table, faults: &mut Vec<Fault>) {
    let tier = figures.tier.tier;
    let key = KeyPath::root("stats").key("max_health");
    let health = figures.health.value.unwrap_or(0);
    faults.extend(out_of_band(&key, "HP", health, figures.health.band, tier));
    let Some(below) = table.tier(tier - 1) else { return };
    let highest = below.monster_hp.high();
    if health < highest {
        let summary = format!("it is frailer than the toughest of tier {}", below.tier);
        let arithmetic = format!("{health} HP < {highest}, the highest of tier {}", below.tier);
        faults.push(Fault::new(Code::TierInversion, &key, summary, arithmetic).fixed_by(highest));
    }
}

fn check_defense(monster: &MonsterDefinition, figures: &Figures, table: &Table, faults: &mut Vec<Fault>) {
    let tier = figures.tier.tier;
    for (phase, form) in figures.forms.iter().enumerate() {
        let is_inherited = phase > 0 && monster.phases[phase - 1].stats.defense.is_none();
        if is_inherited {
            continue;
        }
        let defense = armour(&form.stats, DamageType::Physical);
        let key = stat_key(monster, phase, "defense", |stats| stats.defense);
        let what = if phase > 0 { format!("defense in {}", form.name) } else { "defense".to_owned() };
        faults.extend(out_of_band(&key, &what, defense, figures.tier.defense, tier));
        let Some(above) = table.tier(tier + 1) else { continue };
        let lowest = above.defense.low();
        if defense > lowest {
            let summary = format!("its {what} is above that of the softest of tier {}", above.tier);
            let arithmetic = format!("{defense} > {lowest}, the lowest of tier {}", above.tier);
            faults.push(Fault::new(Code::OutTanksNextTier, &key, summary, arithmetic).fixed_by(lowest));
        }
    }
}

fn out_of_band(key: &KeyPath, what: &str, value: u32, band: Band, tier: u32) -> Option<Fault> {
    if band.holds(value) {
        return None;
    }
    let nearest = band.nearest_to(value);
    let summary = format!("its {what} is {value}, and the band of tier {tier} is {band}");
    let arithmetic = format!("{value} {} {nearest}", if value < nearest { "<" } else { ">" });
    Some(Fault::new(Code::OutOfBand, key, summary, arithmetic).measuring(value, nearest).fixed_by(nearest))
}

fn check_turns(monster: &MonsterDefinition, figures: &Figures, faults: &mut Vec<Fault>) {
    let hero = figures.tier.reference();
    let race = |party: u32| DamageRace::new(monster, &hero, party);
    let in_words = |turns: &Gauge| match turns.value {
        Some(turns) => counted(turns, "turn"),
        None => "endless turns".to_owned(),
    };
    let mut check_band = |who_takes: &str, party: u32, turns: &Gauge| {
        if !turns.is_in_band() {
            let summary = format!("{who_takes} {} to kill it, and the band is {}", in_words(turns), turns.band);
            faults.push(turns_fault(Code::OutOfBand, summary, turns, race(party), turns.band));
        }
    };
    check_band(&format!("{} takes", the(&figures.tier.hero)), 1, &figures.turns);
    if let Some(turns) = &figures.turns_for_three {
        check_band("three take", 3, turns);
    }
    if monster.phases.is_empty() && figures.turns.value.is_none_or(|turns| turns > MOST_TURNS_WITHOUT_PHASES) {
        let summary = format!(
            "it lasts {} with no phase to change the fight; over {MOST_TURNS_WITHOUT_PHASES} needs one",
            in_words(&figures.turns)
        );
        faults.push(turns_fault(Code::Sponge, summary, &figures.turns, race(1), Band(1, MOST_TURNS_WITHOUT_PHASES)));
    }
}

/// Returns a fault of the turns to kill, with the HP and the defense that would each bring them into `band`.
fn turns_fault(code: Code, summary: String, turns: &Gauge, race: DamageRace<'_>, band: Band) -> Fault {
    let now = turns.value.unwrap_or(u32::MAX);
    let turns_of = |race: DamageRace<'_>| race.course().turns.unwrap_or(u32::MAX);
    let health = nearest_in_band(1..=LARGEST, now, band, |max_health| turns_of(DamageRace { max_health, ..race }));
    let defense = nearest_in_band(0..=LARGEST, now, band, |defense| turns_of(DamageRace { defense, ..race }));
    let health_key = KeyPath::root("stats").key("max_health");
    Fault::new(code, &health_key, summary, turns.arithmetic.clone())
        .about(if race.party == 1 { "turns to kill" } else { "turns for three" })
        .measuring(now, band.nearest_to(now))
        .fixed_at(&health_key, health)
        .fixed_at(&KeyPath::root("stats").key("defense"), defense)
}
