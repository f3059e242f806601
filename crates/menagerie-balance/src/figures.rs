//! A monster set against the reference hero of its tier, at neutral timing and affinity.

use std::collections::{BTreeMap, BTreeSet};

use menagerie_game::Ratio;
use menagerie_game::damage::{Blow, armour, rolls};
use menagerie_game::descent::Hero;
use monster_definition::{DamageType, KeyPath, MonsterDefinition, Role, Stats};
use monster_runtime::{PhaseFacts, choose_phase};

use crate::report::counted;
use crate::{Band, Table, Tier};

/// Past this many turns, what is left is divided by the last turn's damage.
const COUNTED_TURNS: u32 = 1000;

#[derive(Clone, Debug, PartialEq)]
pub struct Figures {
    pub tier: Tier,
    /// Outside enrage.
    pub top_hit: Gauge,
    pub turns: Gauge,
    /// A party boss's.
    pub turns_for_three: Option<Gauge>,
    pub health: Gauge,
    pub defense: Gauge,
    /// By phase; 0 is the monster as written.
    pub forms: Vec<Form>,
    /// Each attack, once for each set of numbers that it is played with.
    pub hits: Vec<Hit>,
    /// The phases that the reference hero meets alone, each with the turns that it lasts.
    pub course: Vec<(usize, u32)>,
    /// The same for three.
    pub course_for_three: Vec<(usize, u32)>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Gauge {
    /// `None` is never, or no attack.
    pub value: Option<u32>,
    pub band: Band,
    pub arithmetic: String,
}

impl Gauge {
    pub fn is_in_band(&self) -> bool {
        self.value.is_some_and(|it| self.band.holds(it))
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Form {
    pub name: String,
    pub stats: Stats,
    pub is_enraged: bool,
    /// Those that its brain can reach. An attack that no phase plays is counted with phase 0.
    pub attacks: BTreeSet<usize>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Hit {
    pub attack: usize,
    /// The first that plays it with these numbers.
    pub phase: usize,
    pub is_enraged: bool,
    pub lowest: Blow,
    pub top: Blow,
}

impl Hit {
    /// Undefended.
    pub fn most(&self) -> u32 {
        self.top.on_hero(Ratio::ONE)
    }

    pub fn least(&self) -> u32 {
        self.lowest.on_hero(Ratio::ONE)
    }
}

impl Figures {
    pub(crate) fn new(monster: &MonsterDefinition, tier: &Tier, table: &Table) -> Self {
        let (hero, forms) = (tier.reference(), forms(monster));
        let (hits, duel) = (hits(monster, &forms, &hero), Duel::new(monster, &hero));
        let top = hits.iter().filter(|it| !it.is_enraged).max_by_key(|it| it.most());
        let top_hit = Gauge {
            value: top.map(Hit::most),
            band: tier.top_hit(),
            arithmetic: top.map_or_else(|| "it has no attack".to_owned(), |it| working(monster, it, it.top)),
        };
        let (turns, health) = match monster.role {
            Role::Boss => (table.boss_turns, Band(tier.monster_hp.0, u32::MAX)),
            Role::PartyBoss => (table.party_boss_turns, Band(tier.monster_hp.0, u32::MAX)),
            _ => (tier.turns_to_kill, tier.monster_hp),
        };
        let stat = |value: u32, band| Gauge { value: Some(value), band, arithmetic: String::new() };
        Self {
            tier: tier.clone(),
            top_hit,
            turns: duel.gauge(1, turns),
            turns_for_three: (monster.role == Role::PartyBoss).then(|| duel.gauge(3, table.party_boss_turns_for_three)),
            health: stat(duel.max_health, health),
            defense: stat(armour(&monster.stats, DamageType::Physical), tier.defense),
            course: duel.course(1).0,
            course_for_three: duel.course(3).0,
            forms,
            hits,
        }
    }
}

pub(crate) fn forms(monster: &MonsterDefinition) -> Vec<Form> {
    let index: BTreeMap<_, _> = monster.attacks.iter().enumerate().map(|(index, it)| (&it.id, index)).collect();
    let form = |name: String, stats: Stats, is_enraged, brain: Option<&monster_definition::Brain>| {
        let chosen: Option<BTreeSet<_>> = brain.map(|it| it.movesets().collect());
        let movesets = monster.movesets.iter().filter(|it| chosen.as_ref().is_none_or(|all| all.contains(&it.id)));
        let attacks = movesets.flat_map(|it| &it.steps).filter_map(|step| index.get(step.attack.as_ref()?).copied());
        Form { name, stats, is_enraged, attacks: attacks.collect() }
    };
    let mut forms = vec![form("base".to_owned(), monster.stats.clone(), false, monster.brain.as_ref())];
    forms.extend(monster.phases.iter().enumerate().map(|(index, it)| {
        let name = it.id.as_ref().map_or_else(|| format!("phase {}", index + 1), ToString::to_string);
        form(name, monster.stats.with(&it.stats), it.enrage, it.brain.as_ref().or(monster.brain.as_ref()))
    }));
    let unplayed: Vec<usize> =
        (0..monster.attacks.len()).filter(|it| forms.iter().all(|form| !form.attacks.contains(it))).collect();
    forms[0].attacks.extend(unplayed);
    forms
}

fn hits(monster: &MonsterDefinition, forms: &[Form], hero: &Hero) -> Vec<Hit> {
    let (mut seen, mut hits) = (BTreeSet::new(), Vec::new());
    for (phase, Form { stats, is_enraged, attacks, .. }) in forms.iter().enumerate() {
        let (least, most) = rolls(stats).into_inner();
        for &attack in attacks.iter().filter(|&&it| seen.insert((it, least, most, stats.tier, *is_enraged))) {
            let [lowest, top] = [least, most].map(|roll| Blow::by_monster(stats, &monster.attacks[attack], roll, hero));
            hits.push(Hit { attack, phase, is_enraged: *is_enraged, lowest, top });
        }
    }
    hits
}

/// Such as "slash: floor(14 x 1.5) - 7 DEF = 14".
pub(crate) fn working(monster: &MonsterDefinition, hit: &Hit, blow: Blow) -> String {
    let attack = &monster.attacks[hit.attack];
    let armour = if attack.damage_type == DamageType::Physical { "DEF" } else { "RES" };
    format!("{}: {}", attack.id, sum(blow, "", armour))
}

fn sum(blow: Blow, power: &str, armour: &str) -> String {
    let tiers = if blow.tiers_above > 0 { format!(" x 1.6^{}", blow.tiers_above) } else { String::new() };
    let through = i64::from(blow.raised()) - i64::from(blow.armour);
    let floored = if through < 0 { ", so 0" } else { "" };
    format!("floor({}{power} x {}){tiers} - {} {armour} = {through}{floored}", blow.power, blow.scaling, blow.armour)
}

/// Where a phase's stat is written: in the phase, or else in the monster.
pub(crate) fn stat_key<T>(
    monster: &MonsterDefinition,
    phase: usize,
    key: &str,
    stat: fn(&Stats) -> Option<T>,
) -> KeyPath {
    let own = phase.checked_sub(1).filter(|&index| stat(&monster.phases[index].stats).is_some());
    own.map_or_else(KeyPath::default, |index| KeyPath::root("phases").index(index)).key("stats").key(key)
}

/// Reference heroes who strike once each a turn.
#[derive(Clone, Copy)]
pub(crate) struct Duel<'a> {
    pub monster: &'a MonsterDefinition,
    pub hero: &'a Hero,
    pub max_health: u32,
    /// The monster's own; a phase may state another.
    pub defense: u32,
}

impl<'a> Duel<'a> {
    pub fn new(monster: &'a MonsterDefinition, hero: &'a Hero) -> Self {
        let defense = armour(&monster.stats, DamageType::Physical);
        Self { monster, hero, max_health: monster.stats.max_health.unwrap_or(1), defense }
    }

    fn blow(self, phase: usize) -> Blow {
        let own = phase.checked_sub(1).and_then(|index| self.monster.phases[index].stats.defense);
        let stats = Stats { defense: own.or(Some(self.defense)), ..Stats::default() };
        Blow::neutral(self.hero, DamageType::Physical, &stats)
    }

    /// Each phase met with its turns, and whether the monster ever falls.
    fn course(self, party: u32) -> (Vec<(usize, u32)>, bool) {
        let (mut course, mut health) = (Vec::<(usize, u32)>::new(), self.max_health);
        for turn in 1..=COUNTED_TURNS {
            let facts = PhaseFacts { health, max_health: self.max_health, turn, players_alive: party };
            let phase = choose_phase(self.monster, facts);
            let damage = self.blow(phase).on_monster(Ratio::ONE).saturating_mul(party);
            let turns = if turn == COUNTED_TURNS && damage > 0 { health.div_ceil(damage) } else { 1 };
            match course.last_mut().filter(|it| it.0 == phase) {
                Some(last) => last.1 += turns,
                None => course.push((phase, turns)),
            }
            health = health.saturating_sub(damage.saturating_mul(turns));
            if health == 0 {
                return (course, true);
            }
        }
        (course, false)
    }

    pub fn turns(self, party: u32) -> Option<u32> {
        let (course, falls) = self.course(party);
        falls.then(|| course.iter().map(|it| it.1).sum())
    }

    fn gauge(self, party: u32, band: Band) -> Gauge {
        let mut stretches = self.course(party).0;
        stretches.dedup_by(|next, last| {
            let is_same = self.blow(next.0) == self.blow(last.0);
            last.1 += if is_same { next.1 } else { 0 };
            is_same
        });
        let each = if party > 1 { " each" } else { "" };
        let strike = |phase| format!("{}{each}", sum(self.blow(phase), " STR", "defense"));
        let steps: Vec<String> =
            stretches.iter().map(|it| format!("{} for {}", strike(it.0), counted(it.1, "turn"))).collect();
        let value = self.turns(party);
        let arithmetic = match (value, stretches.last()) {
            (None, Some(&(phase, _))) => format!("{}, so it never falls", strike(phase)),
            _ => format!("{} HP, less {}", self.max_health, steps.join(", then ")),
        };
        Gauge { value, band, arithmetic }
    }
}
