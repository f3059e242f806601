//! One monster in one boss phase, with all four layers built.

use std::rc::Rc;
use std::sync::Arc;

use glam::Vec3;
use monster_definition::{Lod, MonsterDefinition, State};
use monster_rig::{MonsterRig, Pose, PoseInput, PoseSpan, RigBuilder, RigError};
use monster_runtime::MonsterRuntime;
use monster_view::MonsterViewAdapter;

use crate::{LinkError, OpenError, Origin, Reading};

#[derive(Debug)]
pub struct Subject {
    pub origin: Origin,
    /// Kept so that another phase can be built without reading again.
    pub reading: Rc<Reading>,
    pub boss_phase: usize,
    pub runtime: MonsterRuntime,
    pub(crate) adapter: MonsterViewAdapter,
    /// Its largest measure at idle.
    pub(crate) size: f32,
    /// How far from the root its attacks land, projectiles aside.
    pub(crate) reach: f32,
}

impl Subject {
    pub fn definition(&self) -> &Arc<MonsterDefinition> {
        self.runtime.definition()
    }

    pub fn rig(&self) -> &Arc<MonsterRig> {
        self.adapter.rig()
    }
}

/// Builds a [`Subject`] in slices.
pub struct SubjectBuilder {
    origin: Origin,
    reading: Rc<Reading>,
    boss_phase: usize,
    definition: MonsterDefinition,
    rig: RigBuilder,
}

fn rig_error(reading: &Reading) -> impl Fn(RigError) -> OpenError {
    |error| OpenError::Rig { path: reading.path.clone(), error }
}

impl SubjectBuilder {
    pub fn new(origin: Origin, reading: Rc<Reading>, boss_phase: usize) -> Result<Self, OpenError> {
        let definition = reading.definition.in_phase(boss_phase).map_err(LinkError::unknown("boss_phase"))?;
        let model = reading.import.as_ref().map(|import| &import.model);
        let rig = RigBuilder::new(&definition, model).map_err(rig_error(&reading))?;
        Ok(Self { origin, reading, boss_phase, definition, rig })
    }

    /// Spares the meshing if an edit of `earlier` has left its shapes alone.
    pub fn reusing(self, earlier: &Subject) -> Self {
        Self { rig: self.rig.reusing(&self.definition, (earlier.definition(), earlier.rig())), ..self }
    }

    pub fn bundled(id: &str) -> Result<Self, OpenError> {
        Self::new(Origin::Bundled(id.to_owned()), Rc::new(Reading::bundled(id)?), 0)
    }

    /// Does one slice of the work, and says whether there is more.
    pub fn step(&mut self) -> Result<bool, OpenError> {
        self.rig.step().map_err(rig_error(&self.reading))
    }

    pub fn finish(self) -> Result<Subject, OpenError> {
        let rig = self.rig.finish().map_err(rig_error(&self.reading))?;
        Ok(Subject {
            size: size_at_idle(&rig),
            reach: reach(&self.definition),
            origin: self.origin,
            reading: self.reading,
            boss_phase: self.boss_phase,
            runtime: MonsterRuntime::new(Arc::new(self.definition)),
            adapter: MonsterViewAdapter::new(Arc::new(rig)),
        })
    }
}

fn size_at_idle(rig: &MonsterRig) -> f32 {
    let mut pose = Pose::at_rest(rig);
    rig.pose(&PoseInput::new(0, &[PoseSpan::settled(State::Idle)]), &mut pose);
    let skin: Vec<_> = rig.skin(&pose).collect();
    let points = rig.mesh(Lod::Far).vertices.iter().map(|vertex| vertex.skinned(&skin));
    let (min, max) = points.fold((Vec3::ZERO, Vec3::ZERO), |(min, max), point| (min.min(point), max.max(point)));
    (max - min).max_element().max(rig.height()).min(1000.0)
}

fn reach(monster: &MonsterDefinition) -> f32 {
    let close = monster.attacks.iter().filter(|attack| !attack.contact.projectile);
    let reaches = close.flat_map(|attack| {
        let beyond = attack.contact.inner_radius() + attack.lunge.map_or(0.0, |lunge| lunge.active);
        [0.0, 0.5, 1.0].map(|progress| attack.contact.point_at(progress).z + beyond)
    });
    reaches.fold(monster.locomotion.radius, f32::max)
}
