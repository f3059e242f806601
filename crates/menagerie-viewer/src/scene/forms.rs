//! The figures that a bout in the ring may come to need: a boss's later phases, and the monsters that it summons.

use std::sync::Arc;

use menagerie_shell::Services;
use menagerie_stage::Cast;
use monster_definition::MonsterId;
use monster_rig::MonsterRig;
use monster_view::MonsterViewAdapter;

use super::Viewer;
use super::draw::Uniform;

#[derive(Debug, Default)]
pub struct Forms {
    /// One for each phase, from phase 1. One that cannot be built is `None`, and the checks say why.
    adapters: Vec<Option<MonsterViewAdapter>>,
    pub summoned: Cast,
    /// The baked poses of each of these that a horde has shown.
    pub uniforms: Vec<Uniform>,
    is_built: bool,
}

/// The rigs of a monster's forms.
pub struct FormRigs {
    phases: Vec<Option<Arc<MonsterRig>>>,
    summoned: Vec<(MonsterId, Arc<MonsterRig>)>,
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
    /// Says whether a bout is on whose monster has phases or summons that are not built. It keeps its base look until
    /// they are.
    pub fn lacks_forms(&self) -> bool {
        let monster = self.subject.definition();
        let has_any = !monster.phases.is_empty() || monster.summons().next().is_some();
        self.playback.bout().is_some() && has_any && !self.forms.is_built
    }

    /// Builds a rig for each later phase and each summoned monster, for [`set_forms`](Self::set_forms).
    pub fn build_forms(&self, services: &Services) -> impl Future<Output = FormRigs> + use<> {
        let services = services.clone();
        let base = self.subject.definition().clone();
        let base_rig = self.subject.rig().clone();
        let import = self.subject.reading.import.clone();
        async move {
            let mut rigs = FormRigs { phases: Vec::new(), summoned: Vec::new() };
            for phase in 1..=base.phases.len() {
                let form = base.in_phase(phase).expect("the phase is one of the definition's");
                rigs.phases.push(services.build_rig(&form, import.as_ref(), Some((&base, &base_rig))).await.ok());
            }
            for summon in base.summons() {
                let rig = match summon.called() {
                    _ if rigs.summoned.iter().any(|(id, _)| *id == summon.monster) => None,
                    Some(called) => services.build_rig(called, None, None).await.ok(),
                    None => Some(base_rig.clone()),
                };
                rigs.summoned.extend(rig.map(|rig| (summon.monster.clone(), rig)));
            }
            rigs
        }
    }

    pub fn set_forms(&mut self, rigs: FormRigs) {
        let adapters = rigs.phases.into_iter().map(|rig| rig.map(MonsterViewAdapter::new)).collect();
        self.forms = Forms { adapters, is_built: true, ..Forms::default() };
        for (id, rig) in rigs.summoned {
            self.forms.summoned.add(id, vec![rig]);
        }
    }
}
