//! Keeps what the checks have measured, so that after an edit they measure again only what it has changed.
//!
//! A measure is kept under a hash of all that it was made from, such as a mesh and a pose. So nothing here needs to know
//! what an edit did, and nothing that is kept can be out of date.

use std::any::{Any, TypeId};
use std::collections::BTreeMap;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use glam::{Affine3A, Vec3};
use monster_definition::Lod;
use monster_rig::{JointIndex, MonsterRig, Pose, RigMeshes};

use crate::Rigged;

/// What has not been needed by this many audits in a row is forgotten.
const KEPT_FOR_AUDITS: u32 = 3;
/// The rigs of this many boss phases are kept for their meshes.
const MOST_RIGS: usize = 8;
/// This many versions of one thing, such as an attack's motion in each boss phase, are told apart at once.
const MOST_VERSIONS: usize = 16;

/// What earlier audits have measured. Give the same one to each [`Audit`](crate::Audit) of a monster that is being edited.
/// A clone shares it.
#[derive(Clone, Default)]
pub struct Memory(Arc<Mutex<Store>>);

#[derive(Default)]
struct Store {
    audits: u32,
    versions_met: u64,
    measures: BTreeMap<(TypeId, Key), Kept>,
    /// The latest is last.
    rigs: Vec<Arc<Rigged>>,
}

struct Kept {
    value: Box<dyn Any + Send>,
    /// The number of the last audit that needed it.
    needed_by: u32,
}

/// One of the values that a thing has had, and the key that stands for it.
struct Version<T> {
    value: T,
    key: Key,
}

/// A hash of all that a measure is made from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Key(u64);

impl Memory {
    /// Notes that another audit begins, and forgets what has long been unused.
    pub(crate) fn begin_audit(&self) {
        let store = &mut *self.store();
        store.audits += 1;
        store.measures.retain(|_, kept| store.audits - kept.needed_by <= KEPT_FOR_AUDITS);
    }

    /// Gives the measure of this type that has this key, and makes it if there is none.
    pub(crate) fn recall<T: Clone + Send + 'static>(&self, key: Key, measure: impl FnOnce() -> T) -> T {
        self.find(key).unwrap_or_else(|| {
            let value = measure();
            self.keep(key, value.clone());
            value
        })
    }

    /// Gives the measure of this type that has this key, if there is one.
    pub(crate) fn find<T: Clone + 'static>(&self, key: Key) -> Option<T> {
        let store = &mut *self.store();
        let kept = store.measures.get_mut(&(TypeId::of::<T>(), key))?;
        kept.needed_by = store.audits;
        kept.value.downcast_ref().cloned()
    }

    /// Takes out the value of this type that has this key, if there is one.
    pub(crate) fn take<T: 'static>(&self, key: Key) -> Option<T> {
        let kept = self.store().measures.remove(&(TypeId::of::<T>(), key))?;
        kept.value.downcast().ok().map(|value| *value)
    }

    pub(crate) fn keep<T: Send + 'static>(&self, key: Key, value: T) {
        let store = &mut *self.store();
        store.measures.insert((TypeId::of::<T>(), key), Kept { value: Box::new(value), needed_by: store.audits });
    }

    /// Gives a key for a value that can be compared but not hashed. `name` says what it is a value of.
    pub(crate) fn key_for<T: PartialEq + Send + 'static>(&self, name: impl Hash, value: T) -> Key {
        let name = Key(0).and(name);
        let mut versions: Vec<Version<T>> = self.take(name).unwrap_or_default();
        let version = match versions.iter().position(|version| version.value == value) {
            Some(index) => versions.remove(index),
            None => {
                let store = &mut *self.store();
                store.versions_met += 1;
                Version { value, key: Key(store.versions_met) }
            }
        };
        let key = version.key;
        versions.insert(0, version);
        versions.truncate(MOST_VERSIONS);
        self.keep(name, versions);
        key
    }

    /// Gives the rigs of the latest boss phases that had no model.
    pub(crate) fn rigs(&self) -> Vec<Arc<Rigged>> {
        self.store().rigs.clone()
    }

    pub(crate) fn keep_rig(&self, rigged: Rigged) {
        let rigs = &mut self.store().rigs;
        rigs.retain(|known| !RigMeshes::are_shared(&rigged.monster, &known.monster));
        rigs.push(rigged.into());
        rigs.drain(..rigs.len().saturating_sub(MOST_RIGS));
    }

    fn store(&self) -> MutexGuard<'_, Store> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Key {
    /// Hashes all of a rig that a measure of its shape can depend on. Its colours and motions are left out.
    pub fn of_shape(rig: &MonsterRig) -> Self {
        let mut hasher = DefaultHasher::new();
        rig.height().to_bits().hash(&mut hasher);
        for joint in rig.skeleton().joints() {
            (joint.parent.map(|JointIndex(parent)| parent), joint.is_secondary()).hash(&mut hasher);
            bits_of_matrix(joint.rest_world).hash(&mut hasher);
        }
        for binding in rig.bindings() {
            (binding.joint.0, bits_of_matrix(binding.inverse_bind)).hash(&mut hasher);
        }
        for &lod in Lod::ALL {
            rig.mesh(lod).indices.hash(&mut hasher);
            for vertex in &rig.mesh(lod).vertices {
                (bits_of(vertex.position), vertex.bindings, vertex.weights.map(f32::to_bits)).hash(&mut hasher);
                (vertex.morphs.first, vertex.morphs.count).hash(&mut hasher);
            }
        }
        for offset in &rig.morphs().offsets {
            (rig.morphs().targets[usize::from(offset.target)].0, bits_of(offset.position)).hash(&mut hasher);
        }
        Self(hasher.finish())
    }

    /// Gives a key that depends on one more thing.
    pub fn and(self, input: impl Hash) -> Self {
        let mut hasher = DefaultHasher::new();
        (self, input).hash(&mut hasher);
        Self(hasher.finish())
    }

    /// Gives a key that depends on a pose of a rig too.
    pub fn and_pose(self, rig: &MonsterRig, pose: &Pose) -> Self {
        let joints = (0..rig.skeleton().joints().len()).map(JointIndex);
        self.and(joints.flat_map(|joint| bits_of_matrix(pose.world(joint))).collect::<Vec<u32>>())
    }
}

pub fn bits_of(point: Vec3) -> [u32; 3] {
    point.to_array().map(f32::to_bits)
}

fn bits_of_matrix(matrix: Affine3A) -> [u32; 12] {
    matrix.to_cols_array().map(f32::to_bits)
}
