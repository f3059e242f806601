//! Checks `stat-clone`: two monsters must not fight alike, whatever they are called and however they look.

use std::collections::{BTreeMap, BTreeSet};

use menagerie_game::timing::Windows;
use monster_definition::{KeyPath, MonsterDefinition, MonsterId};
use serde_json::{Value, json};

use super::Fault;
use crate::Code;
use crate::figures::forms;

/// The monsters that a linted monster should differ from.
#[derive(Clone, Debug, Default)]
pub struct Likeness {
    by_fingerprint: BTreeMap<String, BTreeSet<MonsterId>>,
}

impl Likeness {
    pub fn add(&mut self, monster: &MonsterDefinition) {
        self.by_fingerprint.entry(fingerprint(monster)).or_default().insert(monster.id.clone());
    }

    pub(super) fn check(&self, monster: &MonsterDefinition) -> Option<Fault> {
        // A monster with the same ID is the same monster, and no clone.
        let twin = self.by_fingerprint.get(&fingerprint(monster))?.iter().find(|&id| *id != monster.id)?;
        let summary = format!("it fights exactly as {twin} does; change a stat, an affinity or an attack");
        let health = monster.stats.max_health.unwrap_or(0);
        let attacks = monster.attacks.len();
        let arithmetic =
            format!("both have {health} HP, and the same stats, affinities, behaviour, phases and {attacks} attacks");
        Some(Fault::new(Code::StatClone, &KeyPath::root("id"), summary, arithmetic))
    }
}

/// Writes out all that bears on how a monster fights, with every name left out.
fn fingerprint(monster: &MonsterDefinition) -> String {
    let attacks = monster.attacks.iter().map(|attack| {
        let timing = [attack.startup_ms, attack.active_ms, attack.recovery_ms];
        let mechanics = json!([attack.inflicts, attack.hazard, attack.broken_by]);
        json!([
            timing,
            attack.scaling_factor,
            attack.damage_type,
            attack.affinity,
            attack.target,
            Windows::of(attack),
            mechanics
        ])
    });
    let attacks: Value = attacks.collect();
    let forms: Value = forms(monster).iter().map(|form| json!([form.stats, form.is_enraged, form.attacks])).collect();
    let triggers: Vec<_> = monster.phases.iter().map(|phase| &phase.trigger).collect();
    let summoned = monster.actions.iter().flat_map(|action| &action.summons).map(|summon| &summon.monster);
    let granted = monster.actions.iter().flat_map(|action| &action.grants);
    let mechanics = json!([monster.statuses, monster.breakable, Vec::from_iter(summoned), Vec::from_iter(granted)]);
    json!([monster.role, monster.affinities, monster.behavior, attacks, forms, triggers, mechanics]).to_string()
}
