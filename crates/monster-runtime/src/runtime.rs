//! Defines [`MonsterRuntime`], and compiles each of a definition's movesets to a timeline.

use std::collections::BTreeMap;
use std::sync::Arc;

use monster_definition::{MonsterDefinition, MoveId, MoveIndex, Moveset, State, Unknown};

use crate::{Sample, Span, Timeline};

/// A definition with its movesets compiled to timelines. It has no clock and never changes; for monsters that fight,
/// see [`Arena`](crate::Arena).
#[derive(Clone, Debug)]
pub struct MonsterRuntime {
    pub(crate) monster: Arc<MonsterDefinition>,
    /// One timeline for each of the definition's movesets, in the same order.
    pub(crate) timelines: Vec<Timeline>,
}

impl MonsterRuntime {
    /// Compiles a definition that came from [`monster_definition::load`].
    ///
    /// # Panics
    /// Panics if the definition was changed after loading, so that a moveset has no step that resolves.
    pub fn new(monster: Arc<MonsterDefinition>) -> Self {
        let attacks = monster.attacks.iter().enumerate().map(|(i, attack)| (&attack.id, MoveIndex::Attack(i)));
        let actions = monster.actions.iter().enumerate().map(|(i, action)| (&action.id, MoveIndex::Action(i)));
        let moves = attacks.chain(actions).collect();
        let timelines = monster.movesets.iter().map(|moveset| compile(&monster, moveset, &moves)).collect();
        Self { monster, timelines }
    }

    /// The definition that this runtime was compiled from.
    pub fn definition(&self) -> &Arc<MonsterDefinition> {
        &self.monster
    }

    /// The compiled moveset with this ID. The error names the nearest IDs.
    pub fn timeline(&self, moveset: &str) -> Result<&Timeline, Unknown> {
        let ids = || self.monster.movesets.iter().map(|moveset| moveset.id.as_str());
        let index = ids().position(|id| id == moveset).ok_or_else(|| Unknown::new("moveset", moveset, ids()))?;
        Ok(&self.timelines[index])
    }

    /// See [`Timeline::sample`].
    pub fn sample(&self, moveset: &str, elapsed_ms: i64) -> Result<Sample<'_>, Unknown> {
        Ok(self.timeline(moveset)?.sample(elapsed_ms))
    }
}

fn compile(monster: &Arc<MonsterDefinition>, moveset: &Moveset, moves: &BTreeMap<&MoveId, MoveIndex>) -> Timeline {
    let mut spans = Vec::new();
    for step in &moveset.steps {
        if let Some((intent, length_ms)) = step.intent.zip(step.duration_ms) {
            spans.push(Span::in_state(monster, intent, length_ms));
        } else if let Some(&play) = step.attack.as_ref().or(step.action.as_ref()).and_then(|id| moves.get(id)) {
            spans.extend(Span::of_move(monster, play, step.recovery_extra_ms.unwrap_or(0)));
        }
    }
    if moveset.looping && moveset.loop_delay_ms > 0 {
        spans.push(Span::in_state(monster, State::Idle, moveset.loop_delay_ms));
    }
    Timeline::new(monster.clone(), spans, moveset.looping)
}
