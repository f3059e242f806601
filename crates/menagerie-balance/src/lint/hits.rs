//! How hard it hits: `damage-below-defense`, `can-roll-zero`, the top hit's band, and `pointless-qte`.

use menagerie_game::Ratio;
use menagerie_game::damage::Blow;
use menagerie_game::names::the;
use menagerie_game::timing::Windows;
use monster_definition::{Factor, KeyPath, MonsterDefinition, Qte};
use serde_json::{Value, json};

use super::search::{least, most};
use super::{Fault, factor};
use crate::figures::{stat_key, working};
use crate::table::LARGEST;
use crate::{Band, Code, Figures, Hit};

/// The least that a top roll may land.
const HURTS: u32 = 3;
/// The percentage of HP under which a hit is not worth a harder press.
const WORTH_TIMING_PCT: u32 = 3;

/// One hit, and the values that would bring it into a band.
struct Knobs<'a> {
    monster: &'a MonsterDefinition,
    hit: &'a Hit,
}

impl Knobs<'_> {
    fn attack_key(&self, key: &str) -> KeyPath {
        KeyPath::root("attacks").index(self.hit.attack).key(key)
    }

    fn scaling(&self, blow: Blow, band: Band) -> Option<Value> {
        let scaled = |it: u32| Blow { scaling: Factor::from_thousandths(it as i32), ..blow };
        nearest(0..=LARGEST, blow, scaled, band).map(|it| factor(scaled(it).scaling))
    }

    /// A fault of the top roll, with both ways to mend it.
    fn top_fault(&self, code: Code, summary: String, band: Band) -> Fault {
        let (Hit { top, lowest, phase, .. }, key) = (*self.hit, self.attack_key("scaling_factor"));
        let roll = nearest(lowest.power..=LARGEST, top, |power| Blow { power, ..top }, band);
        Fault::new(code, &key, summary, working(self.monster, self.hit, top))
            .or(&key, self.scaling(top, band))
            .or(&stat_key(self.monster, phase, "damage_max", |it| it.damage_max), roll)
    }
}

fn nearest(range: std::ops::RangeInclusive<u32>, now: Blow, with: impl Fn(u32) -> Blow, band: Band) -> Option<u32> {
    let lands = |it: u32| with(it).on_hero(Ratio::ONE);
    let found = match now.on_hero(Ratio::ONE) < band.0 {
        true => least(range, |it| lands(it) >= band.0),
        false => most(range, |it| lands(it) <= band.1),
    };
    found.filter(|&it| band.holds(lands(it)))
}

pub(super) fn check(monster: &MonsterDefinition, figures: &Figures, faults: &mut Vec<Fault>) {
    let (tier, band) = (&figures.tier, figures.top_hit.band);
    let strongest = figures.hits.iter().filter(|it| !it.is_enraged).max_by_key(|it| it.most());
    for hit in &figures.hits {
        let (knobs, attack, top) = (Knobs { monster, hit }, &monster.attacks[hit.attack], hit.most());
        let when = if hit.phase > 0 { format!(" in {}", figures.forms[hit.phase].name) } else { String::new() };
        let lands = |roll: &str, damage: u32| {
            format!("the {roll} roll of {}{when} lands {damage} on {}", attack.id, the(&tier.hero))
        };
        let share = format!("{:.1}% of {} HP", f64::from(top) * 100.0 / f64::from(tier.hp), tier.hp);
        if top < HURTS {
            let summary = format!("{}, and must land {HURTS}", lands("top", top));
            faults.push(knobs.top_fault(Code::DamageBelowDefense, summary, Band(HURTS, u32::MAX)));
        }
        if hit.least() == 0 {
            let (key, some) = (stat_key(monster, hit.phase, "damage_min", |it| it.damage_min), Band(1, u32::MAX));
            let roll = nearest(0..=hit.top.power, hit.lowest, |power| Blow { power, ..hit.lowest }, some);
            let fault = Fault::new(Code::CanRollZero, &key, lands("lowest", 0), working(monster, hit, hit.lowest));
            faults.push(fault.or(&key, roll).or(&knobs.attack_key("scaling_factor"), knobs.scaling(hit.lowest, some)));
        }
        if (!hit.is_enraged && top > band.1) || (strongest.is_some_and(|it| std::ptr::eq(it, hit)) && top < band.0) {
            let summary = format!("{}, {share}; the band is {}%, or {band} HP", lands("top", top), tier.top_hit_pct);
            faults.push(knobs.top_fault(Code::OutOfBand, summary, band));
        }
        let (worth, windows, widest) =
            ((tier.hp * WORTH_TIMING_PCT).div_ceil(100), Windows::of(attack), Qte::default());
        if windows != Windows::clamped(widest) && top < worth {
            let Windows { parry_ms, dodge_ms } = windows;
            let summary = format!(
                "{} tightens its windows to {parry_ms} and {dodge_ms} ms for a hit of {share}, under {WORTH_TIMING_PCT}%",
                attack.id
            );
            let key = knobs.attack_key("qte");
            let fault =
                Fault::new(Code::PointlessQte, &key, summary, working(monster, hit, hit.top)).nearest(json!(widest));
            faults.push(fault.or(&knobs.attack_key("scaling_factor"), knobs.scaling(hit.top, Band(worth, u32::MAX))));
        }
    }
    if strongest.is_none() {
        let summary = format!("it has no attack outside enrage; its top hit should be {band} HP");
        faults.push(Fault::new(Code::OutOfBand, &KeyPath::root("attacks"), summary, String::new()));
    }
}
