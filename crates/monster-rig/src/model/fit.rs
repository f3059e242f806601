//! Applies `body.model` to a model: hides meshes, renames nodes, gives nodes new parents, and adds clips.

use glam::Affine3A;
use monster_definition::{ModelMapping, Unknown};

use crate::{Channel, Clip, JointIndex, Model, Property, RigError, Transform};

/// Keys that are made afresh are this far apart, or further in a clip that would need over `MOST_KEYS`.
const KEY_MS: u32 = 16;
const MOST_KEYS: u32 = 600;
/// They are further apart still if all nodes in all clips would need more than this.
pub(super) const MOST_KEYS_IN_ALL: u32 = 2_000_000;

/// An entry of `body.model.parents`, as indices of nodes.
struct Move {
    node: usize,
    parent: usize,
    /// True if it is in `body.model.riding`.
    rides: bool,
}

/// Returns the seconds at which a clip of this length gets fresh keys. There are at most about `most_keys`.
pub(super) fn key_times(duration_ms: u32, most_keys: u32) -> Vec<f32> {
    let steps = duration_ms.div_ceil(KEY_MS).min(MOST_KEYS).min(most_keys);
    (0..=steps).map(|step| duration_ms as f32 / 1000.0 * step as f32 / steps.max(1) as f32).collect()
}

impl Model {
    /// A copy of the model with the mapping applied.
    pub(crate) fn fitted(&self, mapping: &ModelMapping) -> Result<Self, RigError> {
        let require = |label: &str, key: &str| self.require(label, &format!("body.model.{key}"));
        let mut fitted = self.clone();
        fitted.cut_clips(&mapping.clips)?;
        if let Some(name) = &mapping.rest {
            fitted.rest_as_in(fitted.require_clip(name, "body.model.rest")?);
        }
        let hidden = mapping.hidden.iter().map(|label| require(label, "hidden")).collect::<Result<Vec<_>, _>>()?;
        if !hidden.is_empty() {
            fitted.hide(&hidden);
        }
        // A node that already has one of the new names is numbered, to free the name.
        for node in 0..self.nodes.len() {
            if mapping.joints.keys().any(|role| role.as_str() == self.nodes[node].name) {
                fitted.nodes[node].name = self.numbered(node);
            }
        }
        for (role, label) in &mapping.joints {
            fitted.nodes[require(label, &format!("joints.{role}"))?].name = role.to_string();
        }
        if let Some(rider) = mapping.riding.iter().find(|&rider| !mapping.parents.contains_key(rider)) {
            let unknown = Unknown::new("node of parents", rider, mapping.parents.keys());
            return Err(RigError::Unknown { key: "body.model.riding".to_owned(), unknown });
        }
        let mut moves = Vec::new();
        for (child, parent) in &mapping.parents {
            let rides = mapping.riding.contains(child);
            moves.push(Move { node: require(child, "parents")?, parent: require(parent, "parents")?, rides });
        }
        if !moves.is_empty() {
            fitted.keep_places(&moves);
            for (&Move { node, parent, .. }, child) in moves.iter().zip(mapping.parents.keys()) {
                if fitted.lineage(parent).any(|ancestor| ancestor == node) {
                    return Err(RigError::OwnParent(child.clone()));
                }
                fitted.nodes[node].parent = Some(parent);
            }
            fitted.sort_parents_first();
        }
        for (file, lender) in &mapping.borrow {
            fitted.borrow(mapping, file, lender)?;
        }
        Ok(fitted)
    }

    /// Finds a node that the definition names. `key` is the place that names it, for the error.
    pub(super) fn require(&self, label: &str, key: &str) -> Result<usize, RigError> {
        self.find(label).ok_or_else(|| RigError::Unknown {
            key: key.to_owned(),
            unknown: Unknown::new("node", label, (0..self.nodes.len()).map(|node| self.label(node))),
        })
    }

    /// Drops what these nodes draw, and what those under them do.
    fn hide(&mut self, nodes: &[usize]) {
        let mut is_shown = vec![true; self.mesh.vertices.len()];
        for part in self.parts.iter().filter(|part| self.lineage(part.node).any(|ancestor| nodes.contains(&ancestor))) {
            is_shown[part.vertices.start as usize..part.vertices.end as usize].fill(false);
        }
        self.mesh = self.mesh.rebuilt(&mut |indices| {
            indices.chunks_exact(3).filter(|triangle| is_shown[triangle[0] as usize]).flatten().copied().collect()
        });
        self.parts.clear();
    }

    /// Rewrites the rest and the keys of nodes that are about to get new parents, so that they will stay where they were.
    fn keep_places(&mut self, moves: &[Move]) {
        let locals = |worlds: Vec<Affine3A>| -> Vec<Option<Transform>> {
            let local = |&Move { node, parent, .. }: &Move| {
                let (scale, rotation, translation) =
                    (worlds[parent].inverse() * worlds[node]).to_scale_rotation_translation();
                Some(Transform { translation, rotation, scale }).filter(|local| local.matrix().is_finite())
            };
            moves.iter().map(local).collect()
        };
        let rests: Vec<Transform> =
            locals(self.worlds(None)).into_iter().map(|rest| rest.unwrap_or(Transform::IDENTITY)).collect();
        let mut matters = vec![false; self.nodes.len()];
        for above in moves.iter().flat_map(|change| self.lineage(change.node).chain(self.lineage(change.parent))) {
            matters[above] = true;
        }
        let most_keys = MOST_KEYS_IN_ALL / (moves.len() * self.clips.len()).max(1) as u32;
        for index in 0..self.clips.len() {
            let Clip { channels, duration_ms, .. } = &self.clips[index];
            let channels = channels.iter().filter(|channel| matters[channel.joint.0]).cloned().collect();
            let clip = Clip { name: String::new(), duration_ms: *duration_ms, channels };
            let times = key_times(clip.duration_ms, most_keys);
            let frames: Vec<_> = times.iter().map(|time| locals(self.worlds(Some((&clip, time * 1000.0))))).collect();
            let channels = &mut self.clips[index].channels;
            channels.retain(|channel| moves.iter().all(|change| change.node != channel.joint.0));
            for (place, change) in moves.iter().enumerate().filter(|(_, change)| !change.rides) {
                let keys: Vec<Transform> = frames.iter().map(|locals| locals[place].unwrap_or(rests[place])).collect();
                channels.extend(
                    Property::ALL.map(|property| Channel::linear(JointIndex(change.node), property, &times, &keys)),
                );
            }
        }
        for (change, rest) in moves.iter().zip(rests) {
            self.nodes[change.node].rest = rest;
        }
    }

    /// Puts parents first again, each node straight after the one above it.
    fn sort_parents_first(&mut self) {
        let count = self.nodes.len();
        let nodes = &self.nodes;
        let under = |parent: Option<usize>| (0..count).rev().filter(move |&node| nodes[node].parent == parent);
        let mut waiting: Vec<usize> = under(None).collect();
        let mut order = Vec::new();
        let mut places = vec![0; count];
        while let Some(node) = waiting.pop() {
            places[node] = order.len();
            order.push(self.nodes[node].clone());
            waiting.extend(under(Some(node)));
        }
        self.nodes = order;
        let parents = self.nodes.iter_mut().filter_map(|node| node.parent.as_mut());
        let keyed = self.clips.iter_mut().flat_map(|clip| &mut clip.channels).map(|channel| &mut channel.joint.0);
        let bound = self.bindings.iter_mut().map(|binding| &mut binding.joint.0);
        let drawn = self.parts.iter_mut().map(|part| &mut part.node);
        let morphed = self.morphs.targets.iter_mut().map(|target| &mut target.0);
        for node in parents.chain(keyed).chain(bound).chain(drawn).chain(morphed) {
            *node = places[*node];
        }
    }
}
