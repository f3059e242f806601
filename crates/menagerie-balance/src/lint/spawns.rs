//! Where it is placed: `never-spawned`, `overtuned-add` and `gutted-swarm`.

use menagerie_game::damage::tier;
use menagerie_game::descent::world::wave_seconds;
use menagerie_game::descent::zone::Zone;
use monster_definition::{KeyPath, MonsterDefinition};

use super::Fault;
use super::search::least;
use crate::figures::Duel;
use crate::table::LARGEST;
use crate::{Band, Bundle, Code, Figures, Wave};

const ADDS: Band = Band(2, 4);
const RESPAWN_SECONDS: Band = Band(30, 60);
/// An add that walks for longer than this is too far off.
const LONGEST_WALK_SECONDS: f32 = 15.0;
/// A turn of a lone hero against an anchor, with its menu.
const TURN_SECONDS: u32 = 7;

pub(super) fn check(
    monster: &MonsterDefinition,
    figures: Option<&Figures>,
    bundle: &Bundle,
    faults: &mut Vec<Fault>,
) -> Vec<Wave> {
    let campaign = &bundle.campaign;
    let zones = campaign.zones.iter().filter(|it| it.plan.id != campaign.content.pit);
    let rooms =
        || zones.clone().flat_map(|zone| zone.plan.encounters.iter().enumerate().map(move |it| (zone, it.0, it.1)));
    if campaign.find(&monster.id).is_some()
        && !bundle.is_on_a_roster(&monster.id)
        && !rooms().flat_map(|it| it.2.monsters()).any(|it| *it == monster.id)
    {
        let summary = "no zone or roster places it, so no player will meet it".to_owned();
        faults.push(Fault::new(Code::NeverSpawned, &KeyPath::root("id"), summary, String::new()));
    }
    let anchored = rooms().filter(|it| it.2.pack[0] == monster.id && !it.2.adds.is_empty());
    anchored.filter_map(|(zone, number, _)| swarm(monster, figures, (zone, number), bundle, faults)).collect()
}

/// Gives the soonest wave.
fn swarm(
    anchor: &MonsterDefinition,
    figures: Option<&Figures>,
    (zone, number): (&Zone, usize),
    bundle: &Bundle,
    faults: &mut Vec<Fault>,
) -> Option<Wave> {
    let (room, key) = (&zone.plan.encounters[number], KeyPath::root("encounters").index(number).key("adds"));
    let fault = |code, key: &KeyPath, summary: String, arithmetic: String| Fault {
        elsewhere: Some(zone.origin.locate(key)),
        ..Fault::new(code, key, format!("in {}, {summary}", room.id), arithmetic)
    };
    if !ADDS.holds(room.adds.len() as u32) {
        faults.push(fault(
            Code::GuttedSwarm,
            &key,
            format!("it needs {ADDS} adds"),
            format!("it has {}", room.adds.len()),
        ));
    }
    let mut waves = Vec::new();
    for (index, add) in room.adds.iter().enumerate() {
        let (key, monster, respawn) = (key.index(index), bundle.campaign.definition(&add.monster), add.respawn_time);
        let name = format!("the {} at {}", add.monster, add.at);
        let excess = excess(monster, tier(&anchor.stats), bundle);
        faults.extend(
            excess.map(|it| {
                fault(Code::OvertunedAdd, &key.key("monster"), format!("{name} is too strong for an add"), it)
            }),
        );
        if !RESPAWN_SECONDS.holds(respawn) {
            let working = format!("{respawn} s is outside {RESPAWN_SECONDS}");
            let off = fault(Code::GuttedSwarm, &key.key("respawn_time"), format!("{name} is off cadence"), working);
            faults.push(off.nearest(respawn.clamp(RESPAWN_SECONDS.0, RESPAWN_SECONDS.1)));
        }
        let Some(seconds) = wave_seconds(zone, number, index, monster) else {
            faults.push(fault(
                Code::GuttedSwarm,
                &key.key("at"),
                format!("{name} has no way to its anchor"),
                String::new(),
            ));
            continue;
        };
        let (walk, speed) = (seconds - respawn as f32, monster.stats.ground_speed());
        let walking = format!("{:.0} m / ({} x 0.4)", walk * speed, monster.stats.speed_points());
        if walk > LONGEST_WALK_SECONDS {
            let working = format!(
                "{walking} = {walk:.0} s > {LONGEST_WALK_SECONDS}; bring it within {:.0} m",
                (LONGEST_WALK_SECONDS * speed).floor()
            );
            faults.push(fault(Code::GuttedSwarm, &key.key("at"), format!("{name} is too far away"), working));
        }
        let arithmetic = format!("in {}, {name}: {respawn} + {walking}", room.id);
        waves.push(Wave { encounter: room.id.to_string(), seconds: seconds.round().into(), arithmetic });
    }
    let wave = waves.into_iter().min_by(|a, b| a.seconds.total_cmp(&b.seconds))?;
    faults.extend(figures.and_then(|it| falls_early(anchor, it, &wave)));
    Some(wave)
}

/// How an add is above its anchor's tier, or above a band of its own.
fn excess(add: &MonsterDefinition, anchor_tier: u32, bundle: &Bundle) -> Option<String> {
    if tier(&add.stats) > anchor_tier {
        return Some(format!("its tier is {}, and its anchor's is {anchor_tier}", tier(&add.stats)));
    }
    let tier = bundle.table.tier(tier(&add.stats))?;
    let it = Figures::new(add, tier, &bundle.table);
    let gauges = [
        ("top hit", it.top_hit.value.or(Some(0)), it.top_hit.band),
        ("HP", it.health.value, tier.monster_hp),
        ("defense", it.defense.value, tier.defense),
        ("turns to kill", it.turns.value, tier.turns_to_kill),
    ];
    let over = gauges.into_iter().find(|(_, value, band)| value.is_none_or(|it| it > band.1));
    over.map(|(name, value, band)| {
        format!("{name}: {} > {}", value.map_or_else(|| "endless".to_owned(), |it| it.to_string()), band.1)
    })
}

fn falls_early(anchor: &MonsterDefinition, figures: &Figures, wave: &Wave) -> Option<Fault> {
    let outlasts = |turns: Option<u32>| turns.is_none_or(|it| f64::from(it) * f64::from(TURN_SECONDS) >= wave.seconds);
    let (turns, hero) = (figures.turns.value.filter(|&it| !outlasts(Some(it)))?, figures.tier.reference());
    let summary = format!("in {}, it falls to a lone {} before the second wave", wave.encounter, figures.tier.hero);
    let working = format!("{turns} turns x {TURN_SECONDS} s = {} s < {} s", turns * TURN_SECONDS, wave.seconds);
    let health = least(1..=LARGEST, |max_health| outlasts(Duel { max_health, ..Duel::new(anchor, &hero) }.turns(1)));
    let key = KeyPath::root("stats").key("max_health");
    Some(Fault::new(Code::GuttedSwarm, &key, summary, working).or(&key, health))
}
