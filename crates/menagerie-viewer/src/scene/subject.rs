//! The monster on the stage, in one boss phase, with its definition, runtime, rig and view adapter built.

use std::rc::Rc;
use std::sync::Arc;

use glam::Vec3;
use menagerie_shell::Services;
use menagerie_shell::link::{LinkError, Origin};
use menagerie_shell::open::{OpenError, Reading};
use monster_definition::{Lod, MonsterDefinition, State};
use monster_rig::{MonsterRig, Pose, PoseInput, PoseSpan};
use monster_runtime::MonsterRuntime;
use monster_view::MonsterViewAdapter;

#[derive(Debug)]
pub struct Subject {
    /// How a link names it.
    pub origin: Origin,
    /// What its files held. It is kept so that another phase can be built without reading again.
    pub reading: Rc<Reading>,
    /// The base form is 0.
    pub boss_phase: usize,
    pub runtime: MonsterRuntime,
    pub(crate) adapter: MonsterViewAdapter,
    /// Its largest measure at idle, in metres.
    pub(crate) size: f32,
    /// How far from the root its attacks land, in metres. Projectiles do not count.
    pub(crate) reach: f32,
}

impl Subject {
    /// Builds a monster in one phase. The meshes of `earlier` are taken over if an edit has left its shapes alone.
    pub fn build(
        origin: Origin,
        reading: Rc<Reading>,
        boss_phase: usize,
        earlier: Option<&Self>,
        services: &Services,
    ) -> impl Future<Output = Result<Self, OpenError>> + use<> {
        let earlier = earlier.map(|earlier| (earlier.definition().clone(), earlier.rig().clone()));
        let services = services.clone();
        async move {
            let definition = reading.definition.in_phase(boss_phase).map_err(LinkError::unknown("boss_phase"))?;
            let earlier = earlier.as_ref().map(|(definition, rig)| (definition.as_ref(), rig.as_ref()));
            let rig = services.build_rig(&definition, reading.import.as_ref(), earlier).await;
            let rig = rig.map_err(|cause| OpenError::file(&reading.path, cause))?;
            Ok(Self {
                size: size_at_idle(&rig),
                reach: reach(&definition),
                runtime: MonsterRuntime::new(Arc::new(definition)),
                adapter: MonsterViewAdapter::new(rig),
                origin,
                reading,
                boss_phase,
            })
        }
    }

    /// Builds a bundled monster or hero in its base form.
    pub fn bundled(id: &str, services: &Services) -> impl Future<Output = Result<Self, OpenError>> + use<> {
        let origin = Origin::Bundled(id.to_owned());
        let building = Reading::bundled(id).map(|reading| Self::build(origin, Rc::new(reading), 0, None, services));
        async { building?.await }
    }

    /// Says whether it is a bare model, which is one that no definition has been written for.
    pub fn is_bare(&self) -> bool {
        self.reading.written.is_none()
    }

    pub fn definition(&self) -> &Arc<MonsterDefinition> {
        self.runtime.definition()
    }

    pub fn rig(&self) -> &Arc<MonsterRig> {
        self.adapter.rig()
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
    let close = monster.attacks.iter().filter(|attack| !attack.contact.is_let_go());
    let reaches = close.flat_map(|attack| {
        let beyond = attack.contact.inner_radius() + attack.lunge.map_or(0.0, |lunge| lunge.active);
        [0.0, 0.5, 1.0].map(|progress| attack.contact.point_at(progress).z + beyond)
    });
    reaches.fold(monster.locomotion.radius, f32::max)
}
