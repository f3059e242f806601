//! Applies `body.model` to a model: hides meshes, renames nodes, and gives nodes new parents.

use glam::{Affine3A, Vec4};
use monster_definition::{ModelMapping, Unknown};

use crate::{Channel, Clip, Interpolation, JointIndex, Model, Property, RigError, Transform};

/// A node that gets a new parent has its keys made afresh, this far apart or further.
const KEY_MS: u32 = 16;
const MOST_KEYS: u32 = 600;

impl Model {
    /// A copy of the model with the mapping applied.
    pub(crate) fn fitted(&self, mapping: &ModelMapping) -> Result<Self, RigError> {
        let require = |label: &str, key: &str| {
            self.find(label).ok_or_else(|| RigError::Unknown {
                key: format!("body.model.{key}"),
                unknown: Unknown::new("node", label, (0..self.nodes.len()).map(|node| self.label(node))),
            })
        };
        let mut fitted = self.clone();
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
        // Each new parent reorders the nodes. This says where each of the original nodes is now.
        let mut places: Vec<usize> = (0..self.nodes.len()).collect();
        for (child, parent) in &mapping.parents {
            let node = places[require(child, "parents")?];
            let above = places[require(parent, "parents")?];
            if fitted.lineage(above).any(|ancestor| ancestor == node) {
                return Err(RigError::OwnParent(child.clone()));
            }
            fitted.reparent(node, above);
            let moved = fitted.sort_parents_first();
            for place in &mut places {
                *place = moved[*place];
            }
        }
        Ok(fitted)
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

    /// Gives a node another parent, and leaves it where it was, at rest and in every clip.
    fn reparent(&mut self, node: usize, parent: usize) {
        let local = |worlds: Vec<Affine3A>| {
            let (scale, rotation, translation) =
                (worlds[parent].inverse() * worlds[node]).to_scale_rotation_translation();
            Some(Transform { translation, rotation, scale }).filter(|local| local.matrix().is_finite())
        };
        let rest = local(self.worlds(None)).unwrap_or(Transform::IDENTITY);
        let ancestors: Vec<usize> = self.lineage(node).chain(self.lineage(parent)).collect();
        for index in 0..self.clips.len() {
            let Clip { channels, duration_ms, .. } = &self.clips[index];
            let channels = channels.iter().filter(|channel| ancestors.contains(&channel.joint.0)).cloned().collect();
            let clip = Clip { name: String::new(), duration_ms: *duration_ms, channels };
            let steps = clip.duration_ms.div_ceil(KEY_MS).min(MOST_KEYS);
            let times: Vec<f32> =
                (0..=steps).map(|step| clip.duration_ms as f32 / 1000.0 * step as f32 / steps.max(1) as f32).collect();
            let keys: Vec<Transform> =
                times.iter().map(|time| local(self.worlds(Some((&clip, time * 1000.0)))).unwrap_or(rest)).collect();
            let channel = |property, value: fn(&Transform) -> Vec4| Channel {
                joint: JointIndex(node),
                property,
                interpolation: Interpolation::Linear,
                times: times.clone(),
                values: keys.iter().map(value).collect(),
            };
            self.clips[index].channels.retain(|channel| channel.joint.0 != node);
            self.clips[index].channels.extend([
                channel(Property::Translation, |key| key.translation.extend(0.0)),
                channel(Property::Rotation, |key| key.rotation.into()),
                channel(Property::Scale, |key| key.scale.extend(0.0)),
            ]);
        }
        self.nodes[node].parent = Some(parent);
        self.nodes[node].rest = rest;
    }

    /// Puts parents first again, each node straight after the one above it. Returns where each has gone.
    fn sort_parents_first(&mut self) -> Vec<usize> {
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
        for node in parents.chain(keyed).chain(bound).chain(drawn) {
            *node = places[*node];
        }
        places
    }
}
