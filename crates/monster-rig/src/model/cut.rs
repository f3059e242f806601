//! Makes new clips from a model's own, and takes its rest pose from one.

use std::collections::BTreeMap;

use monster_definition::{ClipCut, Unknown};

use crate::{Clip, JointIndex, Model, RigError, Transform};

impl Model {
    /// Adds the clips of `body.model.clips`, in the order of their names.
    pub fn cut_clips(&mut self, cuts: &BTreeMap<String, ClipCut>) -> Result<(), RigError> {
        let mut made = Vec::new();
        for (name, cut) in cuts {
            if self.clips.iter().any(|clip| clip.name == *name) {
                return Err(RigError::ClipTaken(name.clone()));
            }
            let mut sources = Vec::new();
            for source in &cut.of {
                let clip = self.require_clip(source, &format!("body.model.clips.{name}.of"))?;
                if !sources.contains(&clip) {
                    sources.push(clip);
                }
            }
            let sources = sources.into_iter().map(|clip| &self.clips[clip]);
            let whole_ms = sources.clone().map(|clip| clip.duration_ms).max().unwrap_or(0) as f32;
            let [start_ms, end_ms] = cut.ms.unwrap_or([0.0, whole_ms]);
            let channels = sources.flat_map(|clip| &clip.channels);
            made.push(Clip {
                name: name.clone(),
                duration_ms: (end_ms - start_ms).round() as u32,
                channels: channels.map(|channel| channel.between(start_ms / 1000.0, end_ms / 1000.0)).collect(),
            });
        }
        self.clips.extend(made);
        Ok(())
    }

    /// Makes the first frame of a clip the rest pose. A clip that left a node at rest now holds it where that was.
    pub fn rest_as_in(&mut self, clip: usize) {
        let mut locals: Vec<Transform> = self.nodes.iter().map(|node| node.rest).collect();
        self.clips[clip].apply(0.0, &mut locals);
        for (index, (node, local)) in self.nodes.iter_mut().zip(locals).enumerate() {
            // A mesh is stored at a weight of 0, and an export relies on that being its rest.
            if local == node.rest || self.morphs.targets.contains(&JointIndex(index)) {
                continue;
            }
            for clip in &mut self.clips {
                clip.hold(JointIndex(index), node.rest, local);
            }
            node.rest = local;
        }
    }

    /// Finds a clip that the definition names. `key` is the place that names it, for the error.
    pub(super) fn require_clip(&self, name: &str, key: &str) -> Result<usize, RigError> {
        let names = || self.clips.iter().map(|clip| &clip.name);
        let unknown = || RigError::Unknown { key: key.to_owned(), unknown: Unknown::new("clip", name, names()) };
        names().position(|known| known == name).ok_or_else(unknown)
    }
}
