//! A monster's measured figures, as the Balance tab draws them: gauges, phases and leak curves.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use menagerie_balance::{Band, Hit, PhaseSpan};
use menagerie_game::names::the;
use menagerie_game::timing::Windows;
use monster_definition::{MonsterDefinition, Trigger};
use serde::{Deserialize, Serialize};

/// At most this many attacks have their leak curves drawn.
const MOST_LEAKS: usize = 24;

#[derive(Debug, Serialize, Deserialize)]
pub struct Figures {
    /// Whom the monster is measured against, such as "Tier 1, against the Novice".
    pub against: String,
    pub gauges: Vec<Gauge>,
    /// The phases that a lone reference hero meets, in order.
    pub course: Vec<Stretch>,
    /// The phases that three reference heroes meet, in order.
    pub course_for_three: Vec<Stretch>,
    /// One for each phase after the base form.
    pub phases: Vec<PhaseNote>,
    /// One for each attack that is played.
    pub leaks: Vec<Leak>,
}

/// One figure against the band that it should be in.
#[derive(Debug, Serialize, Deserialize)]
pub struct Gauge {
    pub name: String,
    /// It is `None` if there is no such number, as when a monster cannot be killed.
    pub value: Option<u32>,
    /// The least value in the band.
    pub low: u32,
    /// The greatest value in the band. It is `u32::MAX` for a band with no top.
    pub high: u32,
    /// The band in words, such as "3 to 6".
    pub band: String,
    /// The sum that gives the value. It may be empty.
    pub arithmetic: String,
}

/// Turns that a fight spends in one phase.
#[derive(Debug, Serialize, Deserialize)]
pub struct Stretch {
    /// The base form is 0.
    pub phase: usize,
    pub name: String,
    pub turns: u32,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct PhaseNote {
    pub name: String,
    /// When the phase begins, and what it brings.
    pub about: String,
}

/// How much of an attack gets through, by the error of the defender's press.
#[derive(Debug, Serialize, Deserialize)]
pub struct Leak {
    pub attack: String,
    /// What it deals with no press, such as "4 to 9 HP".
    pub damage: String,
    /// How early or late a press may be and still parry.
    pub parry_ms: u32,
    /// How early or late a press may be and still dodge.
    pub dodge_ms: u32,
    /// The percentage that gets through, for each millisecond of error from `-SPAN_MS` to `SPAN_MS`.
    pub percents: Vec<u8>,
}

impl Leak {
    /// The curve covers this many milliseconds to each side of the contact.
    pub const SPAN_MS: i64 = 250;

    fn new(monster: &MonsterDefinition, hit: &Hit) -> Self {
        let attack = &monster.attacks[hit.attack];
        let windows = Windows::of(attack);
        let percents =
            (-Self::SPAN_MS..=Self::SPAN_MS).map(|error_ms| windows.leak(Some(error_ms)).floor_of(100) as u8);
        let enraged = if hit.is_enraged { ", enraged" } else { "" };
        Self {
            attack: attack.id.to_string(),
            damage: format!("{} to {} HP{enraged}", hit.least(), hit.most()),
            parry_ms: windows.parry_ms,
            dodge_ms: windows.dodge_ms,
            percents: percents.collect(),
        }
    }
}

impl Figures {
    pub(super) fn new(monster: &MonsterDefinition, measured: &menagerie_balance::Figures) -> Self {
        let stretches = |course: &[PhaseSpan]| {
            let stretch =
                |&PhaseSpan { phase, turns }| Stretch { phase, name: measured.forms[phase].name.clone(), turns };
            course.iter().map(stretch).collect()
        };
        Self {
            against: format!("Tier {}, against {}", measured.tier.tier, the(&measured.tier.hero)),
            gauges: gauges(measured),
            course: stretches(&measured.course),
            course_for_three: stretches(&measured.course_for_three),
            phases: phase_notes(monster, measured),
            leaks: leaks(monster, measured),
        }
    }
}

fn gauges(measured: &menagerie_balance::Figures) -> Vec<Gauge> {
    let named = [
        ("Top hit", Some(&measured.top_hit)),
        ("Turns to kill", Some(&measured.turns)),
        ("Turns for three", measured.turns_for_three.as_ref()),
        ("HP", Some(&measured.health)),
        ("Defense", Some(&measured.defense)),
    ];
    let mut gauges = Vec::new();
    for (name, gauge) in named {
        let Some(gauge) = gauge else { continue };
        let Band(low, high) = gauge.band;
        let band = gauge.band.to_string();
        gauges.push(Gauge {
            name: name.to_owned(),
            value: gauge.value,
            low,
            high,
            band,
            arithmetic: gauge.arithmetic.clone(),
        });
    }
    gauges
}

fn phase_notes(monster: &MonsterDefinition, measured: &menagerie_balance::Figures) -> Vec<PhaseNote> {
    let mut notes = Vec::new();
    for (phase, number) in monster.phases.iter().zip(1..) {
        let mut about = vec![trigger_words(&phase.trigger)];
        if phase.enrage {
            about.push("enraged".to_owned());
        }
        if let Some(most) = measured.hits.iter().filter(|hit| hit.phase == number).map(Hit::most).max() {
            about.push(format!("new hits up to {most}"));
        }
        notes.push(PhaseNote { name: measured.forms[number].name.clone(), about: about.join("; ") });
    }
    notes
}

fn trigger_words(trigger: &Trigger) -> String {
    let mut conditions = Vec::new();
    if trigger.hp_pct_below > 0 {
        conditions.push(format!("under {}% HP", trigger.hp_pct_below));
    }
    if trigger.turn_count_above > 0 {
        conditions.push(format!("after turn {}", trigger.turn_count_above));
    }
    if trigger.players_alive_below > 0 {
        conditions.push(format!("fewer than {} heroes alive", trigger.players_alive_below));
    }
    if conditions.is_empty() { "from the start".to_owned() } else { conditions.join(", ") }
}

/// Each attack is shown by its hardest hit outside enrage, if it has one there.
fn leaks(monster: &MonsterDefinition, measured: &menagerie_balance::Figures) -> Vec<Leak> {
    let mut hits = measured.hits.clone();
    hits.sort_by_key(|hit| (hit.attack, hit.is_enraged, Reverse(hit.most())));
    let mut shown = BTreeSet::new();
    hits.iter().filter(|hit| shown.insert(hit.attack)).take(MOST_LEAKS).map(|hit| Leak::new(monster, hit)).collect()
}
