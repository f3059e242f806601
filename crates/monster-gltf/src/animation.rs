//! The file's animations, as clips.

use std::collections::BTreeSet;

use gltf::json::animation::{self as theirs, Animation};
use gltf::json::validation::Checked::Valid;
use monster_rig::{Channel, Clip, Interpolation, Property};

use crate::GltfError;
use crate::container::File;
use crate::error::{invalid, item};
use crate::nodes::NodeTree;

pub fn read(file: &File<'_>, tree: &NodeTree) -> Result<Vec<Clip>, GltfError> {
    let (mut clips, mut names) = (Vec::new(), BTreeSet::new());
    for (index, animation) in file.root.animations.iter().enumerate() {
        let mut name =
            animation.name.clone().filter(|name| !name.is_empty()).unwrap_or_else(|| format!("clip-{index}"));
        while !names.insert(name.clone()) {
            name = format!("{name}.{index}");
        }
        let channels = channels(file, tree, animation, &format!("animations[{index}]"))?;
        let seconds = channels.iter().filter_map(|channel| channel.times.last()).fold(0.0, |a, &b| b.max(a));
        clips.push(Clip { name, duration_ms: (seconds * 1000.0).round() as u32, channels });
    }
    Ok(clips)
}

fn channels(file: &File<'_>, tree: &NodeTree, animation: &Animation, place: &str) -> Result<Vec<Channel>, GltfError> {
    let mut channels = Vec::new();
    for channel in &animation.channels {
        let (property, components) = match channel.target.path {
            Valid(theirs::Property::Translation) => (Property::Translation, 3),
            Valid(theirs::Property::Rotation) => (Property::Rotation, 4),
            Valid(theirs::Property::Scale) => (Property::Scale, 3),
            // Morph weights. The mesh's own warning covers them.
            _ => continue,
        };
        let sampler = item(&animation.samplers, channel.sampler, &format!("{place}.samplers"))?;
        let (interpolation, values_per_key) = match sampler.interpolation {
            Valid(theirs::Interpolation::Step) => (Interpolation::Step, 1),
            Valid(theirs::Interpolation::CubicSpline) => (Interpolation::Cubic, 3),
            _ => (Interpolation::Linear, 1),
        };
        let times = file.floats::<1>(sampler.input, 1)?.into_flattened();
        let values = file.floats::<4>(sampler.output, components)?;
        if times.is_empty() || !times.is_sorted() || values.len() != times.len() * values_per_key {
            let place = format!("{place}.samplers[{}]", channel.sampler);
            return Err(invalid(place, "it needs key times in order, and a value for each"));
        }
        let values = values.into_iter().map(Into::into).collect();
        channels.push(Channel { joint: tree.joint(channel.target.node)?, property, interpolation, times, values });
    }
    Ok(channels)
}
