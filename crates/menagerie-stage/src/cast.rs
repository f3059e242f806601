//! Keeps the rigs of a game's monsters. All that a place needs are built before it is entered, so none stalls a fight.

use std::collections::BTreeMap;
use std::sync::Arc;

use monster_definition::MonsterId;
use monster_render::{DrawList, Owner};
use monster_rig::{MonsterRig, Pose};
use monster_runtime::Kind;
use monster_view::MonsterViewAdapter;

/// A monster as it looks in one of its phases.
#[derive(Debug)]
pub struct Form {
    pub adapter: MonsterViewAdapter,
    /// Working memory for posing it, kept so that a frame allocates nothing.
    pub pose: Pose,
}

/// The monsters that are ready to be drawn.
#[derive(Debug, Default)]
pub struct Cast {
    /// Each monster's forms, by phase.
    built: BTreeMap<MonsterId, Vec<Form>>,
}

impl Cast {
    /// Says whether the monster is built in every one of its phases.
    pub fn has(&self, kind: &Kind) -> bool {
        self.built.contains_key(&kind.definition().id)
    }

    /// Takes a monster's rigs, one for each phase, starting with its base form.
    pub fn add(&mut self, id: MonsterId, rigs: Vec<Arc<MonsterRig>>) {
        let forms =
            rigs.into_iter().map(|rig| Form { pose: Pose::at_rest(&rig), adapter: MonsterViewAdapter::new(rig) });
        self.built.insert(id, forms.collect());
    }

    /// Gives a monster as it looks in a phase, if it has been built. Phase 0 is its base form.
    pub fn form(&mut self, id: &MonsterId, phase: usize) -> Option<&mut Form> {
        self.built.get_mut(id)?.get_mut(phase)
    }

    /// Gives the adapter of a monster in a phase, if it has been built.
    pub fn adapter(&self, id: &MonsterId, phase: usize) -> Option<&MonsterViewAdapter> {
        Some(&self.built.get(id)?.get(phase)?.adapter)
    }

    /// Adds to `list` every figure that has been posed for this frame.
    pub fn submit(&mut self, list: &mut DrawList) {
        for form in self.built.values_mut().flatten() {
            form.adapter.submit(list, Owner::default(), false);
        }
    }
}
