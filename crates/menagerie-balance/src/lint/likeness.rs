//! `stat-clone`: monsters that fight alike, whatever they are called and however they look.

use std::collections::{BTreeMap, BTreeSet};

use menagerie_game::timing::Windows;
use monster_definition::{KeyPath, MonsterDefinition, MonsterId};
use serde_json::json;

use super::Fault;
use crate::Code;
use crate::figures::forms;

/// Monsters, by how they fight.
#[derive(Clone, Debug, Default)]
pub struct Likeness(BTreeMap<String, BTreeSet<MonsterId>>);

/// Its numbers, with every name left out.
fn print(monster: &MonsterDefinition) -> String {
    let attacks = monster.attacks.iter().map(|it| {
        let timing = [it.startup_ms, it.active_ms, it.recovery_ms];
        json!([timing, it.scaling_factor, it.damage_type, it.affinity, it.target, Windows::of(it)])
    });
    let forms = forms(monster).into_iter().map(|it| json!([it.stats, it.is_enraged, it.attacks]));
    let triggers: Vec<_> = monster.phases.iter().map(|it| &it.trigger).collect();
    let (attacks, forms): (Vec<_>, Vec<_>) = (attacks.collect(), forms.collect());
    json!([monster.role, monster.affinities, monster.behavior, attacks, forms, triggers]).to_string()
}

impl Likeness {
    pub fn add(&mut self, monster: &MonsterDefinition) {
        self.0.entry(print(monster)).or_default().insert(monster.id.clone());
    }

    /// One with the same ID is the same monster.
    pub(super) fn check(&self, monster: &MonsterDefinition) -> Option<Fault> {
        let twin = self.0.get(&print(monster))?.iter().find(|it| **it != monster.id)?;
        let summary = format!("it fights exactly as {twin} does; change a stat, an affinity or an attack");
        let (health, attacks) = (monster.stats.max_health.unwrap_or(0), monster.attacks.len());
        let arithmetic =
            format!("both have {health} HP, and the same stats, affinities, behaviour, phases and {attacks} attacks");
        Some(Fault::new(Code::StatClone, &KeyPath::root("id"), summary, arithmetic))
    }
}
