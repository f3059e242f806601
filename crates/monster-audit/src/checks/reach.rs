//! Checks `unreachable-attack`: a moveset must play each attack, and the attack must land all across its `range`.

use std::collections::BTreeSet;

use monster_definition::{Attack, KeyPath, MonsterDefinition, Target};

use crate::fault::Fault;
use crate::specimen::Specimen;
use crate::trial::Trial;
use crate::{Code, Measure, Unit};

/// An attack's range is cut into this many equal steps, and the attack is tried at both ends of each.
const STEPS: usize = 8;

/// How an attack fails to cover its range.
struct Shortfall {
    message: String,
    measure: Measure,
}

pub fn unreachable(specimen: &Specimen) -> Vec<Fault<'_>> {
    let monster = specimen.monster();
    let steps = monster.movesets.iter().flat_map(|moveset| &moveset.steps);
    let played: BTreeSet<_> = steps.filter_map(|step| step.attack.as_ref()).collect();
    let mut faults = Vec::new();
    for (index, attack) in monster.attacks.iter().enumerate() {
        // The camera looks from the side, with all of the attack's range in view.
        let far = attack.range_or_default().max;
        let distance = far * 1.3 + specimen.height() * 2.5;
        let view = format!("overlay=attack&camera=-90,24,{distance:.1}&pan=0,0,{:.1}", far / 2.0);
        let track = specimen.attack(index);
        let [_, mid_active_ms, end_of_active_ms] = track.timeline.spans()[1].points();
        let frame = track.at(if attack.contact.is_let_go() { end_of_active_ms } else { mid_active_ms });
        let fault = |message, measure, path| {
            Fault::new(Code::UnreachableAttack, message, measure, path, frame).seen_with(&view)
        };
        let path = KeyPath::root("attacks").index(index);
        if !played.contains(&attack.id) {
            let message = format!("no moveset plays {}; add it to one, or remove it", attack.id);
            faults.push(fault(message, Measure::absent(Unit::Movesets), path.clone()));
        }
        if let Some(Shortfall { message, measure }) = shortfall(monster, attack) {
            let key = if attack.range.is_some() { "range" } else { "contact" };
            faults.push(fault(message, measure, path.key(key)));
        }
    }
    faults
}

fn shortfall(monster: &MonsterDefinition, attack: &Attack) -> Option<Shortfall> {
    let trial = Trial::new(monster, attack);
    let id = &attack.id;
    let range = attack.range_or_default();
    let nearest = range.min.max(trial.closest);
    if range.max < nearest {
        let message = format!(
            "{id} is used within {} m, but its own body keeps a target {nearest:.2} m away; raise range.max",
            range.max
        );
        return Some(Shortfall { message, measure: Measure::new(nearest, range.max, Unit::Metres) });
    }
    let distances = (0..=STEPS).rev().map(|index| nearest + (range.max - nearest) * index as f32 / STEPS as f32);
    let misses: Vec<f32> = distances.filter(|&distance| !trial.lands_at(distance)).collect();
    // A global attack reaches everyone by the game's rules, so its volume need only land somewhere.
    if attack.target == Target::Global && misses.len() <= STEPS {
        return None;
    }
    let furthest_miss = *misses.first()?;
    let has_gap_ahead = attack.contact.count.is_some_and(|count| count.is_multiple_of(2));
    Some(match trial.reach() {
        None => Shortfall {
            message: format!("{id} cannot touch a target straight ahead at any distance; move its contact"),
            measure: Measure::new(0.0, range.max, Unit::MetresOfReach),
        },
        Some(reach) if reach < furthest_miss && has_gap_ahead => Shortfall {
            message: format!(
                "beyond {reach} m, the projectiles of {id} pass on both sides of a target; \
                 make their count odd, narrow their fan, or lower the range"
            ),
            measure: Measure::new(reach, range.max, Unit::MetresOfReach),
        },
        Some(reach) if reach < furthest_miss => Shortfall {
            message: format!(
                "{id} is used out to {} m, but reaches only {reach} m; lower its range, or move its contact out",
                range.max
            ),
            measure: Measure::new(reach, range.max, Unit::MetresOfReach),
        },
        Some(_) => Shortfall {
            message: format!(
                "{id} passes a target {furthest_miss:.2} m ahead without touching it; \
                 raise range.min, or move its contact in"
            ),
            measure: Measure::new(furthest_miss, range.min, Unit::MetresAtMiss),
        },
    })
}
