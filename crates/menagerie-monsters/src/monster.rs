//! Defines [`Monster`], which is one kind of monster with all that it needs to fight and to be drawn.

use std::sync::Arc;

use monster_definition::{KeyPath, Library, LoadError, MonsterDefinition, Unknown, load_bundled};
use monster_rig::{Model, MonsterRig, RigBuilder, RigError};
use monster_runtime::{Fixture, Kind, MonsterRuntime, Sample, TrackId};

use crate::Frame;
use crate::loader::{Parts, unreadable};

/// One kind of monster, with its meshes built. Load it once: a clone shares everything.
#[derive(Clone, Debug)]
pub struct Monster(Arc<Built>);

#[derive(Debug)]
struct Built {
    kind: Kind,
    forms: Vec<Form>,
    summoned: Vec<Monster>,
    warnings: Vec<String>,
    #[cfg(feature = "models")]
    import: Option<Arc<monster_gltf::Import>>,
}

/// A monster in one boss phase. A monster that has no phases has one form.
#[derive(Clone, Debug)]
pub struct Form {
    runtime: MonsterRuntime,
    rig: Arc<MonsterRig>,
}

impl Monster {
    /// Loads a bundled monster or hero by its ID.
    #[cfg(feature = "bundled")]
    pub fn bundled(id: &str) -> Result<Self, LoadError> {
        Self::from_library(id, Library(menagerie_assets::FILES))
    }

    /// Loads a monster's file from the disk, with the files that it names.
    #[cfg(feature = "files")]
    pub fn open(path: impl AsRef<std::path::Path>) -> Result<Self, LoadError> {
        let read = |path: &str| std::fs::read(path).map_err(|error| error.to_string());
        crate::Loader::new(&path.as_ref().to_string_lossy()).finish(read)
    }

    /// Loads a monster from files that are built into your program.
    pub fn from_library(id: &str, library: Library) -> Result<Self, LoadError> {
        let loaded = load_bundled(id, library).map_err(|unknown| unreadable(id, unknown.to_string()))??;
        Self::build(Parts::of(loaded, &library)?)
    }

    pub(crate) fn build(parts: Parts) -> Result<Self, LoadError> {
        let loaded = &parts.loaded;
        let mut warnings: Vec<String> = loaded.warnings.iter().map(ToString::to_string).collect();
        #[cfg(feature = "models")]
        let import = parts.import.map(Arc::new);
        #[cfg(feature = "models")]
        let model = import.as_ref().map(|import| &import.model);
        #[cfg(feature = "models")]
        warnings.extend(import.iter().flat_map(|import| import.warnings.clone()));
        #[cfg(not(feature = "models"))]
        let model = None;
        warnings.dedup();

        let placed = |error: RigError| {
            let message = error.to_string();
            let cause = message.split_once(": ").map_or(message.as_str(), |(_, cause)| cause);
            loaded.origin.fault(&KeyPath::parse(error.key()), cause)
        };
        let built = |kind: &Kind, summoned: Vec<Self>, warnings: Vec<String>| {
            // Only a monster that summons its own kind can summon one with a model.
            let has_model = kind.definition().model_path().is_some();
            let forms = forms_of(kind, model.filter(|_| has_model)).map_err(placed)?;
            Ok::<_, LoadError>(Self(Arc::new(Built {
                kind: kind.clone(),
                forms,
                summoned,
                warnings,
                #[cfg(feature = "models")]
                import: import.clone().filter(|_| has_model),
            })))
        };
        let kind = Kind::new(&loaded.definition);
        let summoned = kind.summoned().iter().map(|called| built(called, Vec::new(), Vec::new()));
        built(&kind, summoned.collect::<Result<_, _>>()?, warnings)
    }

    /// The ID that its file gives it.
    pub fn id(&self) -> &str {
        self.definition().id.as_str()
    }

    /// Its file, with all that it extends merged in.
    pub fn definition(&self) -> &MonsterDefinition {
        self.0.kind.definition()
    }

    /// What its files have that is valid but probably not meant, each as a sentence with its place.
    pub fn warnings(&self) -> &[String] {
        &self.0.warnings
    }

    /// The monster as written, and then each of its boss phases.
    pub fn forms(&self) -> &[Form] {
        &self.0.forms
    }

    /// Its form in a boss phase. Phase 0 is the monster as written.
    pub fn form(&self, phase: usize) -> Result<&Form, Unknown> {
        let numbers = (0..self.forms().len()).map(|number| number.to_string());
        self.forms().get(phase).ok_or_else(|| Unknown::new("phase", &phase.to_string(), numbers))
    }

    /// Each monster that it can summon.
    pub fn summoned(&self) -> &[Self] {
        &self.0.summoned
    }

    /// Says what it is doing so many milliseconds into one of its movesets.
    pub fn sample(&self, moveset: &str, elapsed_ms: i64) -> Result<Sample<'_>, Unknown> {
        self.forms()[0].runtime.sample(moveset, elapsed_ms)
    }

    /// Its model as it was read, if it has one.
    #[cfg(feature = "models")]
    pub fn import(&self) -> Option<&monster_gltf::Import> {
        self.0.import.as_deref()
    }

    /// Says whether the two are clones of one loaded monster.
    pub fn is(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }

    pub(crate) fn kind(&self) -> &Kind {
        &self.0.kind
    }
}

fn forms_of(kind: &Kind, model: Option<&Model>) -> Result<Vec<Form>, RigError> {
    let mut forms: Vec<Form> = Vec::new();
    while let Some(definition) = kind.in_phase(forms.len()) {
        let mut builder = RigBuilder::new(definition, model)?;
        if let Some(earlier) = forms.last() {
            builder = builder.reusing(definition, (earlier.definition(), &earlier.rig));
        }
        let rig = Arc::new(builder.finish()?);
        forms.push(Form { runtime: MonsterRuntime::new(definition.clone().into()), rig });
    }
    Ok(forms)
}

impl Form {
    /// The monster's definition, with this phase laid over it.
    pub fn definition(&self) -> &MonsterDefinition {
        self.runtime.definition()
    }

    /// Its joints, sockets and meshes. The module [`skin`](crate::skin) gives the same as plain arrays.
    pub fn rig(&self) -> &Arc<MonsterRig> {
        &self.rig
    }

    /// The name of each thing that it can play alone, such as `state.idle` or `moveset.hunt`.
    pub fn tracks(&self) -> Vec<String> {
        self.runtime.track_ids().iter().map(TrackId::to_string).collect()
    }

    /// Each named millisecond of its tracks.
    pub fn fixtures(&self) -> Vec<Fixture> {
        self.runtime.fixtures()
    }

    /// Freezes one of its [tracks](Self::tracks) at a time.
    pub fn frame(&self, track: &str, t_ms: i64) -> Result<Frame, Unknown> {
        self.frame_of(&self.runtime.track_id(track)?, t_ms)
    }

    /// Freezes it at a fixture, such as `attack.rake.active.mid`.
    pub fn fixture(&self, id: &str) -> Result<Frame, Unknown> {
        let fixture = self.runtime.fixture(id)?;
        self.frame_of(&fixture.track, fixture.t_ms)
    }

    /// The milliseconds that one playing of a track takes.
    pub fn duration_ms(&self, track: &str) -> Result<i64, Unknown> {
        Ok(self.runtime.track(&self.runtime.track_id(track)?)?.duration_ms())
    }

    fn frame_of(&self, track: &TrackId, t_ms: i64) -> Result<Frame, Unknown> {
        let moment = self.runtime.track(track)?.moment(t_ms);
        Ok(Frame { definition: self.runtime.definition().clone(), rig: self.rig.clone(), moment })
    }
}
