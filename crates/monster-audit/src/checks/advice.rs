//! Remarks on what the contract allows and an author seldom means. They leave the verdict alone.

use std::collections::BTreeSet;

use monster_definition::{Layer, Lod, MonsterDefinition, State};
use monster_runtime::{Placement, colliders};

use crate::specimen::Specimen;

/// The share by which `locomotion.height` may be off.
const HEIGHT_SLACK: f32 = 0.25;

/// `monster` is as written, with all of its phases, and `it` is its first.
pub fn advice(monster: &MonsterDefinition, it: &Specimen) -> Vec<String> {
    [height(it), unhurt(monster), unchosen(monster), stuck(monster)].into_iter().flatten().collect()
}

fn height(it: &Specimen) -> Option<String> {
    let top = it.points(&it.pose(it.idle()), Lod::Far).iter().map(|point| point.y).reduce(f32::max)?;
    ((top / it.height() - 1.0).abs() > HEIGHT_SLACK).then(|| {
        format!(
            "It stands {top:.2} m tall, but locomotion.height says {}. Every limit and camera scales by that.",
            it.height()
        )
    })
}

fn unhurt(monster: &MonsterDefinition) -> Option<String> {
    let is_bare = |state: State| colliders(monster, Layer::Hurt, state, Placement::default()).next().is_none();
    let bare = State::ALL.iter().filter(|&&state| state != State::Defeated && is_bare(state));
    let bare: Vec<&str> = bare.map(|state| state.as_str()).collect();
    (!bare.is_empty() && !is_bare(State::Idle))
        .then(|| format!("Nothing can hit it in {}: no hurt volume is on.", bare.join(", ")))
}

fn unchosen(monster: &MonsterDefinition) -> Option<String> {
    let brains =
        std::iter::once(monster.brain.as_ref()?).chain(monster.phases.iter().filter_map(|phase| phase.brain.as_ref()));
    let chosen: BTreeSet<_> = brains.flat_map(|brain| brain.movesets()).collect();
    let steps = monster.movesets.iter().filter(|it| chosen.contains(&it.id)).flat_map(|it| &it.steps);
    let used: BTreeSet<_> = steps.filter_map(|step| step.attack.as_ref()).collect();
    let unused: Vec<&str> =
        monster.attacks.iter().filter(|it| !used.contains(&it.id)).map(|it| it.id.as_str()).collect();
    (!unused.is_empty())
        .then(|| format!("It will never use {}: no brain picks a moveset with that.", unused.join(", ")))
}

fn stuck(monster: &MonsterDefinition) -> Option<String> {
    (monster.stats.turn_rate == Some(0.0))
        .then(|| "With a turn_rate of 0, it attacks only what walks straight in front of it.".to_owned())
}
