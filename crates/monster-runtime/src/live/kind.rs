//! What all live monsters of one definition share.

use std::sync::Arc;

use monster_definition::{MonsterDefinition, State};

use super::solid_radius;

#[derive(Debug)]
struct Form {
    definition: MonsterDefinition,
    /// By state. Every grid step needs it.
    solid_radii: Vec<f32>,
}

/// A definition, resolved for each of its phases. Cloning it is cheap.
#[derive(Clone, Debug)]
pub struct Kind(Arc<[Form]>);

impl Kind {
    /// Copies the definition once for each phase, so make one for each kind of monster and share it.
    pub fn new(monster: &MonsterDefinition) -> Self {
        let forms = (0..=monster.phases.len()).filter_map(|number| monster.in_phase(number).ok()).map(|definition| {
            Form { solid_radii: State::ALL.iter().map(|&state| solid_radius(&definition, state)).collect(), definition }
        });
        Self(forms.collect())
    }

    /// The monster as written.
    pub fn definition(&self) -> &MonsterDefinition {
        &self.0[0].definition
    }

    /// Phase 0 is the monster as written.
    pub fn in_phase(&self, number: usize) -> Option<&MonsterDefinition> {
        self.0.get(number).map(|form| &form.definition)
    }

    pub(super) fn phase_or_first(&self, number: usize) -> &MonsterDefinition {
        self.in_phase(number).unwrap_or(self.definition())
    }

    pub(super) fn solid_radius(&self, phase: usize, state: State) -> f32 {
        self.0.get(phase).unwrap_or(&self.0[0]).solid_radii[state as usize]
    }
}
