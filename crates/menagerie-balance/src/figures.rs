//! Works out how hard a Descent monster hits the reference hero of its tier, and how long it lasts against that hero.
//!
//! Timing and affinity are taken as neutral. Phase 0 is the monster as written, and phase N is its `phases[N - 1]`.

use std::collections::{BTreeMap, BTreeSet};

use menagerie_game::Ratio;
use menagerie_game::damage::{Blow, armour, rolls};
use menagerie_game::descent::Hero;
use monster_definition::{Brain, DamageType, KeyPath, MonsterDefinition, Role, Stats};
use serde::{Deserialize, Serialize};

use crate::race::DamageRace;
use crate::{Band, Table, Tier};

/// A monster's numbers against the reference hero of its tier.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Figures {
    /// The row of the reference table that it is judged by.
    pub tier: Tier,
    /// The most damage that one of its attacks does, outside enraged phases.
    pub top_hit: Gauge,
    /// The turns that one hero needs to kill it.
    pub turns: Gauge,
    /// The turns that three heroes need. Only a party boss has this.
    pub turns_for_three: Option<Gauge>,
    pub health: Gauge,
    pub defense: Gauge,
    /// What it is like in each phase, starting with phase 0.
    pub forms: Vec<Form>,
    /// Each attack, once for each set of stats that it is played with.
    pub hits: Vec<Hit>,
    /// The phases that one hero meets, in order.
    pub course: Vec<PhaseSpan>,
    /// The phases that three heroes meet, in order.
    pub course_for_three: Vec<PhaseSpan>,
}

/// One figure, and the band that it should be in.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Gauge {
    /// This is `None` for the turns to kill a monster that never falls, and for the top hit of one with no attack.
    pub value: Option<u32>,
    pub band: Band,
    /// How the value was worked out. It is empty for a stat that is simply read.
    pub arithmetic: String,
}

/// A monster as it is in one phase.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Form {
    /// This is `base` for phase 0, and otherwise the phase's ID, or `phase N` if it has none.
    pub name: String,
    /// The monster's stats, with the phase's own on top.
    pub stats: Stats,
    pub is_enraged: bool,
    /// The indices of the attacks that its brain can pick. An attack that no phase plays is counted with phase 0.
    pub attacks: BTreeSet<usize>,
}

/// One attack on the reference hero, with the stats of one phase.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Hit {
    /// The attack's index in the monster's `attacks`.
    pub attack: usize,
    /// The first phase that plays it with these stats.
    pub phase: usize,
    pub is_enraged: bool,
    /// The blow at the lowest damage roll.
    pub lowest: Blow,
    /// The blow at the highest damage roll.
    pub top: Blow,
}

/// Some turns in a row that a monster spends in one phase.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct PhaseSpan {
    /// The phase's index in [`Figures::forms`].
    pub phase: usize,
    pub turns: u32,
}

impl Gauge {
    pub fn is_in_band(&self) -> bool {
        self.value.is_some_and(|value| self.band.holds(value))
    }
}

impl Hit {
    /// Returns the damage of the highest roll on a hero who does not defend.
    pub fn most(&self) -> u32 {
        self.top.on_hero(Ratio::ONE)
    }

    /// Returns the damage of the lowest roll on a hero who does not defend.
    pub fn least(&self) -> u32 {
        self.lowest.on_hero(Ratio::ONE)
    }
}

impl Figures {
    pub(crate) fn new(monster: &MonsterDefinition, tier: &Tier, table: &Table) -> Self {
        let hero = tier.reference();
        let forms = forms(monster);
        let hits = hits(monster, &forms, &hero);
        let strongest = strongest(&hits);
        let top_hit = Gauge {
            value: strongest.map(Hit::most),
            band: tier.top_hit(),
            arithmetic: match strongest {
                Some(hit) => attack_arithmetic(monster, hit, hit.top),
                None => "it has no attack".to_owned(),
            },
        };
        let boss_health = Band::at_least(tier.monster_hp.low());
        let (turns_band, health_band) = match monster.role {
            Role::Boss => (table.boss_turns, boss_health),
            Role::PartyBoss => (table.party_boss_turns, boss_health),
            Role::Elite => (table.elite.band(tier.turns_to_kill), table.elite.band(tier.monster_hp)),
            _ => (tier.turns_to_kill, tier.monster_hp),
        };
        let alone = DamageRace::new(monster, &hero, 1);
        let three = DamageRace::new(monster, &hero, 3);
        let stat = |value: u32, band: Band| Gauge { value: Some(value), band, arithmetic: String::new() };
        Self {
            tier: tier.clone(),
            top_hit,
            turns: alone.gauge(turns_band),
            turns_for_three: (monster.role == Role::PartyBoss).then(|| three.gauge(table.party_boss_turns_for_three)),
            health: stat(alone.max_health, health_band),
            defense: stat(armour(&monster.stats, DamageType::Physical), tier.defense),
            course: alone.course().spans,
            course_for_three: three.course().spans,
            forms,
            hits,
        }
    }
}

/// Returns the hit that does most damage outside enraged phases.
pub(crate) fn strongest(hits: &[Hit]) -> Option<&Hit> {
    hits.iter().filter(|hit| !hit.is_enraged).max_by_key(|hit| hit.most())
}

/// Returns a monster's form in each phase, starting with phase 0.
pub(crate) fn forms(monster: &MonsterDefinition) -> Vec<Form> {
    let index_by_id: BTreeMap<_, _> = monster.attacks.iter().map(|attack| &attack.id).zip(0..).collect();
    // With no brain, every moveset counts.
    let attacks_of = |brain: Option<&Brain>| {
        let picked: Option<BTreeSet<_>> = brain.map(|brain| brain.movesets().collect());
        let movesets =
            monster.movesets.iter().filter(|moveset| picked.as_ref().is_none_or(|ids| ids.contains(&moveset.id)));
        let steps = movesets.flat_map(|moveset| &moveset.steps);
        steps.filter_map(|step| index_by_id.get(step.attack.as_ref()?).copied()).collect()
    };
    let mut forms = vec![Form {
        name: "base".to_owned(),
        stats: monster.stats.clone(),
        is_enraged: false,
        attacks: attacks_of(monster.brain.as_ref()),
    }];
    for (phase, number) in monster.phases.iter().zip(1..) {
        forms.push(Form {
            name: phase.id.as_ref().map_or_else(|| format!("phase {number}"), ToString::to_string),
            stats: monster.stats.with(&phase.stats),
            is_enraged: phase.enrage,
            attacks: attacks_of(phase.brain.as_ref().or(monster.brain.as_ref())),
        });
    }
    for attack in 0..monster.attacks.len() {
        if !forms.iter().any(|form| form.attacks.contains(&attack)) {
            forms[0].attacks.insert(attack);
        }
    }
    forms
}

fn hits(monster: &MonsterDefinition, forms: &[Form], hero: &Hero) -> Vec<Hit> {
    let mut seen = BTreeSet::new();
    let mut hits = Vec::new();
    for (phase, form) in forms.iter().enumerate() {
        let (lowest_roll, top_roll) = rolls(&form.stats).into_inner();
        for &attack in &form.attacks {
            let is_new = seen.insert((attack, lowest_roll, top_roll, form.stats.tier, form.is_enraged));
            if is_new {
                let blow = |roll: u32| Blow::by_monster(&form.stats, &monster.attacks[attack], roll, hero);
                let is_enraged = form.is_enraged;
                hits.push(Hit { attack, phase, is_enraged, lowest: blow(lowest_roll), top: blow(top_roll) });
            }
        }
    }
    hits
}

/// Writes out one of a hit's blows, such as "slash: floor(14 x 1.5) - 7 DEF = 14".
pub(crate) fn attack_arithmetic(monster: &MonsterDefinition, hit: &Hit, blow: Blow) -> String {
    let attack = &monster.attacks[hit.attack];
    let armour_name = if attack.damage_type == DamageType::Physical { "DEF" } else { "RES" };
    format!("{}: {}", attack.id, blow_arithmetic(blow, "", armour_name))
}

/// Writes out a blow, such as "floor(13 STR x 1) - 3 defense = 10". There the suffix is " STR".
pub(crate) fn blow_arithmetic(blow: Blow, power_suffix: &str, armour_name: &str) -> String {
    let mut text = format!("floor({}{power_suffix} x {})", blow.power, blow.scaling);
    if blow.tiers_above > 0 {
        text += &format!(" x 1.6^{}", blow.tiers_above);
    }
    let damage = i64::from(blow.raised()) - i64::from(blow.armour);
    text += &format!(" - {} {armour_name} = {damage}", blow.armour);
    if damage < 0 {
        text += ", so 0";
    }
    text
}

/// Returns where the stat called `name` is written for a phase: in the phase if it states it, or else in the monster.
pub(crate) fn stat_key<T>(
    monster: &MonsterDefinition,
    phase: usize,
    name: &str,
    read: fn(&Stats) -> Option<T>,
) -> KeyPath {
    if phase > 0 && read(&monster.phases[phase - 1].stats).is_some() {
        KeyPath::root("phases").index(phase - 1).key("stats").key(name)
    } else {
        KeyPath::root("stats").key(name)
    }
}
