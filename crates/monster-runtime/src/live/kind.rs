//! Defines [`Kind`], the data that all live monsters of one definition share.

use std::sync::Arc;

use monster_definition::{MonsterDefinition, MonsterId, State};

use super::solid_radius;
use crate::volume::hurt_reach;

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
    /// The monsters that it summons.
    summoned: Arc<[Self]>,
    /// The furthest that its body or a hurt volume ever reaches from its root, in metres over the ground.
    reach: f32,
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
        let mut summoned: Vec<Self> = Vec::new();
        for summon in monster.summons() {
            if summoned.iter().all(|known| known.definition().id != summon.monster) {
                let mut called = summon.called().unwrap_or(monster).clone();
                for action in &mut called.actions {
                    action.summons.clear();
                }
                summoned.push(Self::new(&called));
            }
        }
        let reaches =
            phases.iter().flat_map(|phase| phase.solid_radii.iter().copied().chain([hurt_reach(&phase.definition)]));
        Self { reach: reaches.fold(0.0, f32::max), phases: phases.into(), summoned: summoned.into() }
    }

    /// Each monster that it summons, once. None of those summons anything.
    pub fn summoned(&self) -> &[Self] {
        &self.summoned
    }

    /// The one of its [`summoned`](Self::summoned) that has this ID.
    pub fn find_summoned(&self, id: &MonsterId) -> Option<&Self> {
        self.summoned.iter().find(|kind| kind.definition().id == *id)
    }

    /// The monster as written.
    pub fn definition(&self) -> &MonsterDefinition {
        &self.phases[0].definition
    }

    /// The monster in a boss phase, or `None` if it has no such phase. Phase 0 is the monster as written.
    pub fn in_phase(&self, number: usize) -> Option<&MonsterDefinition> {
        self.phases.get(number).map(|phase| &phase.definition)
    }

    pub(super) fn reach(&self) -> f32 {
        self.reach
    }

    pub(super) fn phase_or_first(&self, number: usize) -> &MonsterDefinition {
        self.in_phase(number).unwrap_or(self.definition())
    }

    pub(super) fn solid_radius(&self, phase: usize, state: State) -> f32 {
        self.phases.get(phase).unwrap_or(&self.phases[0]).solid_radii[state as usize]
    }
}
