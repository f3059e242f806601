//! Keeps the GPU copies of the caller's meshes and textures, each for as long as its source lives.

use std::collections::BTreeMap;
use std::sync::{Arc, Weak};

/// Copies by the address of their source.
pub struct Copies<Source, OnGpu> {
    entries: BTreeMap<usize, Entry<Source, OnGpu>>,
}

struct Entry<Source, OnGpu> {
    /// This weak reference keeps the address from being used again.
    source: Weak<Source>,
    copy: OnGpu,
}

pub fn address<T>(source: &Arc<T>) -> usize {
    Arc::as_ptr(source).addr()
}

impl<Source, OnGpu> Copies<Source, OnGpu> {
    pub fn new() -> Self {
        Self { entries: BTreeMap::new() }
    }

    pub fn get_or_upload(&mut self, source: &Arc<Source>, upload: impl FnOnce() -> OnGpu) -> &mut OnGpu {
        let new_entry = || Entry { source: Arc::downgrade(source), copy: upload() };
        &mut self.entries.entry(address(source)).or_insert_with(new_entry).copy
    }

    /// Panics unless the source has been uploaded.
    pub fn get(&self, source: &Arc<Source>) -> &OnGpu {
        &self.entries[&address(source)].copy
    }

    /// Frees each copy whose source has been dropped.
    pub fn free_orphans(&mut self) {
        self.entries.retain(|_, entry| entry.source.strong_count() > 0);
    }
}
