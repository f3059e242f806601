//! What all live monsters of one definition share.

use std::sync::Arc;

use monster_definition::MonsterDefinition;

/// A definition, resolved for each of its phases. Cloning it is cheap.
#[derive(Clone, Debug)]
pub struct Kind(Arc<[MonsterDefinition]>);

impl Kind {
    pub fn new(monster: &MonsterDefinition) -> Self {
        Self((0..=monster.phases.len()).filter_map(|number| monster.in_phase(number).ok()).collect())
    }

    /// Phase 0 is the monster as written.
    pub fn in_phase(&self, number: usize) -> Option<&MonsterDefinition> {
        self.0.get(number)
    }

    pub(super) fn phase_or_first(&self, number: usize) -> &MonsterDefinition {
        self.in_phase(number).unwrap_or(&self.0[0])
    }
}
