//! The looks of a boss's later phases, built a little each frame so that they are ready when a bout reaches them.

use std::sync::Arc;

use monster_rig::{RigBuilder, RigError};
use monster_view::MonsterViewAdapter;

use crate::Subject;

/// Slices of meshing in one frame.
const STEPS: usize = 3;

#[derive(Default)]
pub struct Forms {
    /// From phase 1. One that cannot be built is `None`; the checks say why.
    built: Vec<Option<MonsterViewAdapter>>,
    next: Option<RigBuilder>,
}

impl std::fmt::Debug for Forms {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_list().entries(&self.built).finish()
    }
}

impl Forms {
    pub fn get(&self, phase: usize) -> Option<&MonsterViewAdapter> {
        self.built.get(phase.checked_sub(1)?)?.as_ref()
    }

    pub fn get_mut(&mut self, phase: usize) -> Option<&mut MonsterViewAdapter> {
        self.built.get_mut(phase.checked_sub(1)?)?.as_mut()
    }

    /// Does one frame's share of the work, and more if that leaves the phase `needed` unbuilt.
    pub fn build_ahead(&mut self, subject: &Subject, needed: usize) {
        let mut steps = 0;
        while self.built.len() < subject.definition().phases.len() && (steps < STEPS || self.built.len() < needed) {
            steps += 1;
            if self.step(subject).is_err() {
                self.built.push(None);
            }
        }
    }

    fn step(&mut self, subject: &Subject) -> Result<(), RigError> {
        let mut builder = self.next.take().map_or_else(|| builder(subject, self.built.len() + 1), Ok)?;
        match builder.step()? {
            true => self.next = Some(builder),
            false => self.built.push(Some(MonsterViewAdapter::new(Arc::new(builder.finish()?)))),
        }
        Ok(())
    }
}

fn builder(subject: &Subject, phase: usize) -> Result<RigBuilder, RigError> {
    let base = subject.definition();
    let monster = base.in_phase(phase).expect("the phase is one of the definition's");
    let builder = RigBuilder::new(&monster, subject.reading.import.as_ref().map(|import| &import.model))?;
    Ok(builder.reusing(&monster, (base, subject.rig())))
}
