//! Reads a glTF file's animations as clips, each with a name of its own.

use std::collections::BTreeSet;

use monster_rig::{Channel, Clip, Interpolation, Property};

use crate::container::File;
use crate::error::{at_most, invalid, item};
use crate::nodes::NodeTree;
use crate::schema::{Animation, Target};
use crate::{GltfError, limits};

pub fn read(file: &File<'_>, tree: &NodeTree) -> Result<Vec<Clip>, GltfError> {
    at_most(file.root.animations.len(), limits::CLIPS, "clips")?;
    let mut clips = Vec::new();
    let mut names = BTreeSet::new();
    for (index, animation) in file.root.animations.iter().enumerate() {
        let mut name =
            animation.name.clone().filter(|name| !name.is_empty()).unwrap_or_else(|| format!("clip-{index}"));
        while !names.insert(name.clone()) {
            name = format!("{name}.{index}");
        }
        clips.push(read_clip(file, tree, animation, name, &format!("animations[{index}]"))?);
    }
    Ok(clips)
}

/// Reads the animation that is at `place` in the file. It lasts until its last key, even one that is not played. If it
/// has keys before zero, it starts at the first of them.
fn read_clip(
    file: &File<'_>,
    tree: &NodeTree,
    animation: &Animation,
    name: String,
    place: &str,
) -> Result<Clip, GltfError> {
    let samplers = format!("{place}.samplers");
    let mut channels = Vec::new();
    let mut start_seconds = 0f32;
    let mut end_seconds = 0f32;
    for channel in &animation.channels {
        let sampler = item(&animation.samplers, channel.sampler, &samplers)?;
        let times = file.floats::<1>(sampler.input, 1)?.into_flattened();
        if let Some((first, last)) = times.first().zip(times.last()) {
            start_seconds = first.min(start_seconds);
            end_seconds = last.max(end_seconds);
        }
        let (node, property, components) = match node_and_path(&channel.target) {
            Some((node, "translation")) => (node, Property::Translation, 3),
            Some((node, "rotation")) => (node, Property::Rotation, 4),
            Some((node, "scale")) => (node, Property::Scale, 3),
            // Morph weights and materials are not played. The mesh has its own warning for morphs.
            _ => continue,
        };
        let (interpolation, values_per_key) = match sampler.interpolation.as_str() {
            "STEP" => (Interpolation::Step, 1),
            "CUBICSPLINE" => (Interpolation::Cubic, 3),
            _ => (Interpolation::Linear, 1),
        };
        let values = file.floats::<4>(sampler.output, components)?;
        if times.is_empty() || !times.is_sorted() || values.len() != times.len() * values_per_key {
            let place = format!("{samplers}[{}]", channel.sampler);
            return Err(invalid(place, "it needs key times in order, and a value for each"));
        }
        let values = values.into_iter().map(Into::into).collect();
        channels.push(Channel { joint: tree.joint(node)?, property, interpolation, times, values });
    }
    for time in channels.iter_mut().flat_map(|channel| &mut channel.times) {
        *time -= start_seconds;
    }
    let seconds = end_seconds - start_seconds;
    at_most(seconds as usize, limits::CLIP_SECONDS, "seconds in one clip")?;
    Ok(Clip { name, duration_ms: (seconds * 1000.0).round() as u32, channels })
}

/// Returns the node that a channel moves, and which of its properties. A pointer names them as `/nodes/3/rotation`.
fn node_and_path(target: &Target) -> Option<(usize, &str)> {
    let Some(pointer) = target.extensions["KHR_animation_pointer"]["pointer"].as_str() else {
        return Some((target.node?, &target.path));
    };
    let (node, path) = pointer.strip_prefix("/nodes/")?.split_once('/')?;
    Some((node.parse().ok()?, path))
}
