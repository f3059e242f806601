//! Checks the encounters that a monster is placed in: `never-spawned`, `overtuned-add` and `gutted-swarm`.
//!
//! An add is a monster that respawns and walks into a fight. The anchor is the first monster of that fight's pack. An
//! anchor and its adds are a swarm.

use menagerie_game::damage::tier;
use menagerie_game::descent::world::wave_seconds;
use menagerie_game::descent::zone::Zone;
use monster_definition::{KeyPath, MonsterDefinition};

use super::Fault;
use super::search::least;
use crate::race::DamageRace;
use crate::table::LARGEST;
use crate::{Band, Bundle, Code, Figures, Wave};

/// The number of adds that an anchor should have.
const ADDS: Band = Band(2, 4);
/// The time that an add should take to respawn.
const RESPAWN_SECONDS: Band = Band(30, 60);
/// An add that walks for longer than this is too far off.
const LONGEST_WALK_SECONDS: f32 = 15.0;
/// The time that one turn of a lone hero against an anchor takes, with its menu.
const TURN_SECONDS: u32 = 7;

/// Raises the faults, and returns the soonest wave of each swarm that the monster anchors.
pub(super) fn check(
    monster: &MonsterDefinition,
    figures: Option<&Figures>,
    bundle: &Bundle,
    faults: &mut Vec<Fault>,
) -> Vec<Wave> {
    let campaign = &bundle.campaign;
    let is_summoned = campaign.kinds().any(|kind| kind.find_summoned(&monster.id).is_some());
    let mut is_placed = is_summoned || bundle.is_on_a_roster(&monster.id);
    let mut waves = Vec::new();
    for zone in campaign.zones.iter().filter(|zone| zone.plan.id != campaign.content.pit) {
        for (index, encounter) in zone.plan.encounters.iter().enumerate() {
            is_placed |= encounter.monsters().any(|id| *id == monster.id);
            if encounter.pack[0] != monster.id || encounter.adds.is_empty() {
                continue;
            }
            let swarm = Swarm { anchor: monster, zone, encounter: index, bundle };
            if let Some(wave) = swarm.check(faults) {
                faults.extend(figures.and_then(|figures| falls_early(monster, figures, &wave)));
                waves.push(wave);
            }
        }
    }
    if !is_placed && campaign.find(&monster.id).is_some() {
        let summary = "no zone or roster places it, so no player will meet it".to_owned();
        faults.push(Fault::new(Code::NeverSpawned, &KeyPath::root("id"), summary, String::new()));
    }
    waves
}

struct Swarm<'a> {
    anchor: &'a MonsterDefinition,
    zone: &'a Zone,
    /// The index of the encounter in its zone.
    encounter: usize,
    bundle: &'a Bundle,
}

impl Swarm<'_> {
    /// Raises the swarm's faults, and returns its soonest wave.
    fn check(&self, faults: &mut Vec<Fault>) -> Option<Wave> {
        let count = self.zone.plan.encounters[self.encounter].adds.len();
        if !ADDS.holds(count as u32) {
            let summary = format!("it needs {ADDS} adds");
            faults.push(self.fault(Code::GuttedSwarm, &self.adds_key(), summary, format!("it has {count}")));
        }
        let waves = (0..count).filter_map(|index| self.check_add(index, faults));
        waves.min_by(|a, b| a.seconds.total_cmp(&b.seconds))
    }

    /// Raises one add's faults, and returns its wave if it can reach the fight.
    fn check_add(&self, index: usize, faults: &mut Vec<Fault>) -> Option<Wave> {
        let encounter = &self.zone.plan.encounters[self.encounter];
        let add = &encounter.adds[index];
        let monster = self.bundle.campaign.definition(&add.monster);
        let name = format!("the {} at {}", add.monster, add.at);
        let fault = |code: Code, key: &str, complaint: &str, arithmetic: String| {
            self.fault(code, &self.adds_key().index(index).key(key), format!("{name} {complaint}"), arithmetic)
        };
        if let Some(excess) = excess_strength(monster, tier(&self.anchor.stats), self.bundle) {
            faults.push(fault(Code::OvertunedAdd, "monster", "is too strong for an add", excess));
        }
        let respawn = add.respawn_time;
        if !RESPAWN_SECONDS.holds(respawn) {
            let arithmetic = format!("{respawn} s is outside {RESPAWN_SECONDS}");
            let off_cadence = fault(Code::GuttedSwarm, "respawn_time", "is off cadence", arithmetic);
            faults.push(off_cadence.fixed_by(RESPAWN_SECONDS.nearest_to(respawn)));
        }
        let Some(seconds) = wave_seconds(self.zone, self.encounter, index, monster) else {
            faults.push(fault(Code::GuttedSwarm, "at", "has no way to its anchor", String::new()));
            return None;
        };
        let walk_seconds = seconds - respawn as f32;
        let speed = monster.stats.ground_speed();
        let walk = format!("{:.0} m / ({} x 0.4)", walk_seconds * speed, monster.stats.speed_points());
        if walk_seconds > LONGEST_WALK_SECONDS {
            let furthest = (LONGEST_WALK_SECONDS * speed).floor();
            let arithmetic =
                format!("{walk} = {walk_seconds:.0} s > {LONGEST_WALK_SECONDS}; bring it within {furthest:.0} m");
            faults.push(fault(Code::GuttedSwarm, "at", "is too far away", arithmetic));
        }
        Some(Wave {
            encounter: encounter.id.to_string(),
            seconds: seconds.round().into(),
            arithmetic: format!("in {}, {name}: {respawn} + {walk}", encounter.id),
        })
    }

    fn adds_key(&self) -> KeyPath {
        KeyPath::root("encounters").index(self.encounter).key("adds")
    }

    /// Returns a fault whose key is in the zone's file.
    fn fault(&self, code: Code, key: &KeyPath, summary: String, arithmetic: String) -> Fault {
        let summary = format!("in {}, {summary}", self.zone.plan.encounters[self.encounter].id);
        Fault { place_in_zone: Some(self.zone.origin.locate(key)), ..Fault::new(code, key, summary, arithmetic) }
    }
}

/// Says how an add is above its anchor's tier, or above a band of its own tier, if it is.
fn excess_strength(add: &MonsterDefinition, anchor_tier: u32, bundle: &Bundle) -> Option<String> {
    let own_tier = tier(&add.stats);
    if own_tier > anchor_tier {
        return Some(format!("its tier is {own_tier}, and its anchor's is {anchor_tier}"));
    }
    let row = bundle.table.tier(own_tier)?;
    let figures = Figures::new(add, row, &bundle.table);
    for (name, value, most) in [
        ("top hit", figures.top_hit.value.or(Some(0)), figures.top_hit.band.high()),
        ("HP", figures.health.value, row.monster_hp.high()),
        ("defense", figures.defense.value, row.defense.high()),
        ("turns to kill", figures.turns.value, row.turns_to_kill.high()),
    ] {
        match value {
            None => return Some(format!("{name}: endless > {most}")),
            Some(value) if value > most => return Some(format!("{name}: {value} > {most}")),
            Some(_) => {}
        }
    }
    None
}

/// An anchor must last against a lone hero until the next wave comes.
fn falls_early(anchor: &MonsterDefinition, figures: &Figures, wave: &Wave) -> Option<Fault> {
    let lasts_until_wave = |turns: u32| f64::from(turns) * f64::from(TURN_SECONDS) >= wave.seconds;
    let turns = figures.turns.value?;
    if lasts_until_wave(turns) {
        return None;
    }
    let hero = figures.tier.reference();
    let race = DamageRace::new(anchor, &hero, 1);
    let health =
        least(1..=LARGEST, |max_health| DamageRace { max_health, ..race }.course().turns.is_none_or(lasts_until_wave));
    let summary = format!("in {}, it falls to a lone {} before the second wave", wave.encounter, figures.tier.hero);
    let arithmetic = format!("{turns} turns x {TURN_SECONDS} s = {} s < {} s", turns * TURN_SECONDS, wave.seconds);
    let key = KeyPath::root("stats").key("max_health");
    Some(Fault::new(Code::GuttedSwarm, &key, summary, arithmetic).fixed_at(&key, health))
}
