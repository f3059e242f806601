//! The figures of a game. All that a zone needs are built before it is entered, so that none stalls a fight.

use std::collections::BTreeMap;
use std::rc::Rc;
use std::sync::Arc;

use monster_definition::MonsterId;
use monster_rig::{Pose, RigBuilder, RigError};
use monster_runtime::Kind;
use monster_view::MonsterViewAdapter;

use crate::Reading;

/// One phase of one figure.
pub(crate) struct Form {
    pub adapter: MonsterViewAdapter,
    pub pose: Pose,
}

#[derive(Default)]
pub struct Cast {
    built: BTreeMap<MonsterId, Vec<Form>>,
    building: Option<(MonsterId, RigBuilder)>,
    /// A user's own monster, which may have a model.
    guest: Option<Rc<Reading>>,
}

impl Cast {
    /// A guest may have a bundled monster's ID, so it must come before anyone is built.
    pub fn with_guest(guest: Option<Rc<Reading>>) -> Self {
        Self { guest, ..Self::default() }
    }

    fn forms_of(&self, kind: &Kind) -> usize {
        self.built.get(&kind.definition().id).map_or(0, Vec::len)
    }

    /// The share of these that is built, from 0 to 1.
    pub fn readiness(&self, kinds: &[Kind]) -> f32 {
        kinds.iter().filter(|it| it.in_phase(self.forms_of(it)).is_none()).count() as f32 / kinds.len().max(1) as f32
    }

    /// Does one slice of the work on these, and says whether there was any.
    pub fn step(&mut self, kinds: &[Kind]) -> Result<bool, RigError> {
        let Some((kind, monster)) = kinds.iter().find_map(|it| Some((it, it.in_phase(self.forms_of(it))?))) else {
            return Ok(false);
        };
        let mut builder = match self.building.take().filter(|it| it.0 == monster.id) {
            Some((_, builder)) => builder,
            None => {
                let import =
                    self.guest.as_ref().and_then(|it| it.import.as_ref().filter(|_| it.definition.id == monster.id));
                let (builder, base) =
                    (RigBuilder::new(monster, import.map(|it| &it.model))?, self.form(&monster.id, 0));
                base.into_iter().fold(builder, |it, base| it.reusing(monster, (kind.definition(), base.adapter.rig())))
            }
        };
        if builder.step()? {
            self.building = Some((monster.id.clone(), builder));
        } else {
            let rig = Arc::new(builder.finish()?);
            self.built
                .entry(monster.id.clone())
                .or_default()
                .push(Form { pose: Pose::at_rest(&rig), adapter: MonsterViewAdapter::new(rig) });
        }
        Ok(true)
    }

    pub(crate) fn form(&mut self, id: &MonsterId, phase: usize) -> Option<&mut Form> {
        self.built.get_mut(id)?.get_mut(phase)
    }

    pub(crate) fn submit(&mut self, list: &mut monster_render::DrawList) {
        self.built.values_mut().flatten().for_each(|it| it.adapter.submit(list, Default::default(), false));
    }
}
