//! Reads a glTF file's animations as clips, each with a name of its own.

use std::collections::BTreeSet;

use glam::Vec4;
use monster_rig::{Channel, Clip, Interpolation, Property};

use crate::container::File;
use crate::error::{at_most, invalid, item};
use crate::morphs::MovingTargets;
use crate::nodes::NodeTree;
use crate::schema::{self, Animation, Target};
use crate::{GltfError, limits};

/// The times of one channel's keys, and where its values are.
pub struct Keys {
    times: Vec<f32>,
    interpolation: Interpolation,
    /// The accessor of the values.
    output: usize,
    /// The path of its sampler in the file's JSON, for errors.
    place: String,
}

/// The values of a channel that keys the weights of all of a mesh's morph targets.
pub struct Weights {
    pub target_count: usize,
    values: Vec<f32>,
}

pub fn read(file: &File<'_>, tree: &NodeTree, morphs: &MovingTargets) -> Result<Vec<Clip>, GltfError> {
    at_most(file.root.animations.len(), limits::CLIPS, "clips")?;
    let mut clips = Vec::new();
    let mut names = BTreeSet::new();
    for (index, animation) in file.root.animations.iter().enumerate() {
        let mut name =
            animation.name.clone().filter(|name| !name.is_empty()).unwrap_or_else(|| format!("clip-{index}"));
        while !names.insert(name.clone()) {
            name = format!("{name}.{index}");
        }
        clips.push(Clip { name, ..read_clip(file, tree, morphs, index)? });
    }
    Ok(clips)
}

/// Reads the animation at an index of the file, without its name. It lasts until its last key, even one that is not
/// played. If it has keys before zero, it starts at the first of them.
fn read_clip(file: &File<'_>, tree: &NodeTree, morphs: &MovingTargets, index: usize) -> Result<Clip, GltfError> {
    let animation = &file.root.animations[index];
    let mut channels = Vec::new();
    let mut start_seconds = 0f32;
    let mut end_seconds = 0f32;
    for channel in &animation.channels {
        let keys = Keys::read(file, animation, channel, index)?;
        if let Some((first, last)) = keys.times.first().zip(keys.times.last()) {
            start_seconds = first.min(start_seconds);
            end_seconds = last.max(end_seconds);
        }
        let (node, property, components) = match node_and_path(&channel.target) {
            Some((node, "translation")) => (node, Property::Translation, 3),
            Some((node, "rotation")) => (node, Property::Rotation, 4),
            Some((node, "scale")) => (node, Property::Scale, 3),
            Some((node, "weights")) if !morphs.of(node).is_empty() => {
                channels.extend(keys.morph_channels(file, morphs, node)?);
                continue;
            }
            // Materials, cameras and lights are not played.
            _ => continue,
        };
        let values: Vec<Vec4> = file.floats::<4>(keys.output, components)?.into_iter().map(Into::into).collect();
        if !keys.are_in_order() || values.len() != keys.times.len() * keys.values_per_key() {
            return Err(invalid(keys.place, "it needs key times in order, and a value for each"));
        }
        let Keys { times, interpolation, .. } = keys;
        channels.push(Channel { joint: tree.joint(node)?, property, interpolation, times, values });
    }
    for time in channels.iter_mut().flat_map(|channel| &mut channel.times) {
        *time -= start_seconds;
    }
    let seconds = end_seconds - start_seconds;
    at_most(seconds as usize, limits::CLIP_SECONDS, "seconds in one clip")?;
    Ok(Clip { name: String::new(), duration_ms: (seconds * 1000.0).round() as u32, channels })
}

/// Returns the node that a channel moves, and which of its properties. A pointer names them as `/nodes/3/rotation`.
pub fn node_and_path(target: &Target) -> Option<(usize, &str)> {
    let Some(pointer) = target.extensions["KHR_animation_pointer"]["pointer"].as_str() else {
        return Some((target.node?, &target.path));
    };
    let (node, path) = pointer.strip_prefix("/nodes/")?.split_once('/')?;
    Some((node.parse().ok()?, path))
}

impl Keys {
    /// Reads the times of a channel of the animation at `index` of the file.
    pub fn read(
        file: &File<'_>,
        animation: &Animation,
        channel: &schema::Channel,
        index: usize,
    ) -> Result<Self, GltfError> {
        let samplers = format!("animations[{index}].samplers");
        let sampler = item(&animation.samplers, channel.sampler, &samplers)?;
        Ok(Self {
            times: file.floats::<1>(sampler.input, 1)?.into_flattened(),
            interpolation: match sampler.interpolation.as_str() {
                "STEP" => Interpolation::Step,
                "CUBICSPLINE" => Interpolation::Cubic,
                _ => Interpolation::Linear,
            },
            output: sampler.output,
            place: format!("{samplers}[{}]", channel.sampler),
        })
    }

    /// A cubic key has a tangent on each side of its value.
    pub fn values_per_key(&self) -> usize {
        if self.interpolation == Interpolation::Cubic { 3 } else { 1 }
    }

    fn are_in_order(&self) -> bool {
        !self.times.is_empty() && self.times.is_sorted()
    }

    /// Reads its values as weights. If they do not fit its times, it has no targets, and the mesh keeps its shape.
    pub fn weights(&self, file: &File<'_>) -> Result<Weights, GltfError> {
        let values = file.floats::<1>(self.output, 1)?.into_flattened();
        let per_target = self.times.len() * self.values_per_key();
        let fits = self.are_in_order() && values.len().is_multiple_of(per_target);
        Ok(Weights { target_count: if fits { values.len() / per_target } else { 0 }, values })
    }

    /// Makes a channel for each moving target of the node at this index of the file.
    fn morph_channels(&self, file: &File<'_>, morphs: &MovingTargets, node: usize) -> Result<Vec<Channel>, GltfError> {
        let weights = self.weights(file)?;
        let targets = morphs.of(node).iter().filter(|target| target.index_in_mesh < weights.target_count);
        let channels = targets.map(|target| {
            let values = weights.of(target.index_in_mesh).enumerate().map(|(index, value)| {
                let is_tangent = self.interpolation == Interpolation::Cubic && index % 3 != 1;
                if is_tangent { Vec4::X * value } else { target.scale_for(value) }
            });
            Channel {
                joint: target.joint,
                property: Property::Scale,
                interpolation: self.interpolation,
                times: self.times.clone(),
                values: values.collect(),
            }
        });
        Ok(channels.collect())
    }
}

impl Weights {
    /// Returns one target's values, tangents included.
    pub fn of(&self, target: usize) -> impl Iterator<Item = f32> {
        self.values.iter().skip(target).step_by(self.target_count).copied()
    }
}
