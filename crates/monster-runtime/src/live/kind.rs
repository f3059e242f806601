//! Defines [`Kind`], the data that all live monsters of one definition share.

use std::sync::Arc;

use monster_definition::{MonsterDefinition, State};

use super::solid_radius;

/// The monster in one boss phase.
#[derive(Debug)]
struct ResolvedPhase {
    definition: MonsterDefinition,
    /// The radius with which it blocks others, by state. Every grid step needs it, so it is worked out once.
    solid_radii: Vec<f32>,
}

/// A definition, resolved for each of its phases. Cloning it is cheap.
#[derive(Clone, Debug)]
pub struct Kind {
    /// The monster as written, and then each of its boss phases.
    phases: Arc<[ResolvedPhase]>,
}

impl Kind {
    /// Copies the definition once for each phase, so make one for each kind of monster and share it.
    pub fn new(monster: &MonsterDefinition) -> Self {
        let mut phases = Vec::new();
        for number in 0..=monster.phases.len() {
            let Ok(definition) = monster.in_phase(number) else { continue };
            let solid_radii = State::ALL.iter().map(|&state| solid_radius(&definition, state)).collect();
            phases.push(ResolvedPhase { definition, solid_radii });
        }
        Self { phases: phases.into() }
    }

    /// The monster as written.
    pub fn definition(&self) -> &MonsterDefinition {
        &self.phases[0].definition
    }

    /// The monster in a boss phase, or `None` if it has no such phase. Phase 0 is the monster as written.
    pub fn in_phase(&self, number: usize) -> Option<&MonsterDefinition> {
        self.phases.get(number).map(|phase| &phase.definition)
    }

    pub(super) fn phase_or_first(&self, number: usize) -> &MonsterDefinition {
        self.in_phase(number).unwrap_or(self.definition())
    }

    pub(super) fn solid_radius(&self, phase: usize, state: State) -> f32 {
        self.phases.get(phase).unwrap_or(&self.phases[0]).solid_radii[state as usize]
    }
}
