//! Writes notes on what the contract allows but an author seldom means. Notes leave the verdict alone.

use std::collections::BTreeSet;

use monster_definition::{Layer, MonsterDefinition, State};
use monster_runtime::{Placement, colliders};

pub fn advice(monster: &MonsterDefinition) -> Vec<String> {
    [invulnerable_states(monster), unused_attacks(monster), cannot_turn(monster)].into_iter().flatten().collect()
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
