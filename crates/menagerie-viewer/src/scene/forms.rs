//! The looks of a boss's later phases, which a bout in the ring may reach.

use std::sync::Arc;

use menagerie_shell::Services;
use monster_rig::MonsterRig;
use monster_view::MonsterViewAdapter;

use super::Viewer;

#[derive(Debug, Default)]
pub struct Forms {
    /// One for each phase, from phase 1. One that cannot be built is `None`, and the checks say why.
    adapters: Vec<Option<MonsterViewAdapter>>,
}

impl Forms {
    pub fn get(&self, phase: usize) -> Option<&MonsterViewAdapter> {
        self.adapters.get(phase.checked_sub(1)?)?.as_ref()
    }

    pub fn get_mut(&mut self, phase: usize) -> Option<&mut MonsterViewAdapter> {
        self.adapters.get_mut(phase.checked_sub(1)?)?.as_mut()
    }
}

impl Viewer {
    /// Says whether a bout is on whose monster has phases that are not built. It keeps its base look until they are.
    pub fn lacks_forms(&self) -> bool {
        self.playback.bout().is_some() && self.forms.adapters.len() < self.subject.definition().phases.len()
    }

    /// Builds a rig for each later phase, for [`set_forms`](Self::set_forms).
    pub fn build_forms(&self, services: &Services) -> impl Future<Output = Vec<Option<Arc<MonsterRig>>>> + use<> {
        let services = services.clone();
        let base = self.subject.definition().clone();
        let base_rig = self.subject.rig().clone();
        let import = self.subject.reading.import.clone();
        async move {
            let mut rigs = Vec::new();
            for phase in 1..=base.phases.len() {
                let form = base.in_phase(phase).expect("the phase is one of the definition's");
                rigs.push(services.build_rig(&form, import.as_ref(), Some((&base, &base_rig))).await.ok());
            }
            rigs
        }
    }

    pub fn set_forms(&mut self, rigs: Vec<Option<Arc<MonsterRig>>>) {
        self.forms = Forms { adapters: rigs.into_iter().map(|rig| rig.map(MonsterViewAdapter::new)).collect() };
    }
}
