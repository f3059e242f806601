//! Writes notes on what the contract allows but an author seldom means. Notes leave the verdict alone.

use std::collections::BTreeSet;

use monster_definition::{Layer, Lod, MonsterDefinition, State};
use monster_runtime::{Placement, colliders};

use crate::specimen::Specimen;

/// The share by which the real height may differ from `locomotion.height`.
const HEIGHT_TOLERANCE: f32 = 0.25;

/// Returns the notes on a monster. `monster` has all of its boss phases, and `first_phase` is built from phase 0.
pub fn advice(monster: &MonsterDefinition, first_phase: &Specimen) -> Vec<String> {
    let notes =
        [wrong_height(first_phase), invulnerable_states(monster), unused_attacks(monster), cannot_turn(monster)];
    notes.into_iter().flatten().collect()
}

fn wrong_height(specimen: &Specimen) -> Option<String> {
    let points = specimen.points(&specimen.pose(specimen.idle()), Lod::Far);
    let top = points.iter().map(|point| point.y).reduce(f32::max)?;
    let declared = specimen.height();
    let is_wrong = (top / declared - 1.0).abs() > HEIGHT_TOLERANCE;
    is_wrong.then(|| {
        format!(
            "It stands {top:.2} m tall, but locomotion.height says {declared}. Every limit and camera scales by that."
        )
    })
}

fn invulnerable_states(monster: &MonsterDefinition) -> Option<String> {
    let can_be_hurt = |state: State| colliders(monster, Layer::Hurt, state, Placement::default()).next().is_some();
    let invulnerable = State::ALL.iter().filter(|&&state| state != State::Defeated && !can_be_hurt(state));
    let names: Vec<&str> = invulnerable.map(|state| state.as_str()).collect();
    // With no hurt volume at idle, `collider-coverage` is raised instead.
    if names.is_empty() || !can_be_hurt(State::Idle) {
        return None;
    }
    Some(format!("Nothing can hit it in {}: no hurt volume is on.", names.join(", ")))
}

fn unused_attacks(monster: &MonsterDefinition) -> Option<String> {
    let later_brains = monster.phases.iter().filter_map(|phase| phase.brain.as_ref());
    let brains = std::iter::once(monster.brain.as_ref()?).chain(later_brains);
    let chosen: BTreeSet<_> = brains.flat_map(|brain| brain.movesets()).collect();
    let chosen_movesets = monster.movesets.iter().filter(|moveset| chosen.contains(&moveset.id));
    let steps = chosen_movesets.flat_map(|moveset| &moveset.steps);
    let used: BTreeSet<_> = steps.filter_map(|step| step.attack.as_ref()).collect();
    let unused = monster.attacks.iter().filter(|attack| !used.contains(&attack.id));
    let names: Vec<&str> = unused.map(|attack| attack.id.as_str()).collect();
    if names.is_empty() {
        return None;
    }
    Some(format!("It will never use {}: no brain picks a moveset with that.", names.join(", ")))
}

fn cannot_turn(monster: &MonsterDefinition) -> Option<String> {
    (monster.stats.turn_rate == Some(0.0))
        .then(|| "With a turn_rate of 0, it attacks only what walks straight in front of it.".to_owned())
}
