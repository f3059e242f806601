//! Bakes each FBX take into a glTF animation with linear keys.

use monster_gltf::{Writer, limits};
use serde_json::{Value, json};

use crate::meshes::MorphingNode;
use crate::{FbxError, at_most, check_size, limited_allocator, xyz, xyzw};

/// Curves that are not straight get this many keys a second.
const KEYS_A_SECOND: f64 = 60.0;

/// One take's channels, as they are written.
struct Take<'a> {
    file: &'a mut Writer,
    /// Where it starts and ends on the file's own clock, in seconds.
    start: f64,
    end: f64,
    channels: Vec<Value>,
    samplers: Vec<Value>,
}

/// Writes every take that keys something.
pub fn write(scene: &ufbx::Scene, morphing: &[MorphingNode<'_>], file: &mut Writer) -> Result<(), FbxError> {
    at_most(scene.anim_stacks.len(), limits::CLIPS, "clips")?;
    for stack in &scene.anim_stacks {
        let options = ufbx::BakeOpts {
            temp_allocator: limited_allocator(),
            result_allocator: limited_allocator(),
            resample_rate: KEYS_A_SECOND,
            key_reduction_enabled: true,
            ..ufbx::BakeOpts::default()
        };
        let baked = ufbx::bake_anim(scene, &stack.anim, options)?;
        // Some exporters give a take no range, and then its keys say how long it is.
        let has_range = stack.time_begin < stack.time_end;
        let [start, end] =
            if has_range { [stack.time_begin, stack.time_end] } else { [baked.key_time_min, baked.key_time_max] };
        let mut take = Take { file, start, end: end.max(start), channels: Vec::new(), samplers: Vec::new() };
        for node in &baked.nodes {
            take.add_node(node);
            check_size(take.file)?;
        }
        for node in morphing {
            take.add_weights(node, &baked)?;
        }
        let Take { channels, samplers, .. } = take;
        if !channels.is_empty() {
            file.push(
                "animations",
                json!({ "name": &*stack.element.name, "channels": channels, "samplers": samplers }),
            );
        }
    }
    Ok(())
}

impl Take<'_> {
    fn add_node(&mut self, node: &ufbx::BakedNode) {
        for (path, keys) in [("translation", &node.translation_keys), ("scale", &node.scale_keys)] {
            let times = self.times(keys.iter().map(|key| key.time));
            let values: Vec<f32> = times.iter().flat_map(|&time| xyz(ufbx::evaluate_baked_vec3(keys, time))).collect();
            self.add(node.typed_id, path, &times, &values, 3);
        }
        let keys = &node.rotation_keys;
        let times = self.times(keys.iter().map(|key| key.time));
        let values: Vec<f32> = times.iter().flat_map(|&time| xyzw(ufbx::evaluate_baked_quat(keys, time))).collect();
        self.add(node.typed_id, "rotation", &times, &values, 4);
    }

    /// glTF keys all of a mesh's targets together, so each gets a key wherever any has one.
    fn add_weights(&mut self, node: &MorphingNode<'_>, baked: &ufbx::BakedAnim) -> Result<(), FbxError> {
        let percents_of = |channel: &ufbx::BlendChannel| {
            let element = baked.elements.iter().find(|element| element.element_id == channel.element.element_id)?;
            element.props.iter().find(|prop| &*prop.name == "DeformPercent").map(|prop| &prop.keys)
        };
        let percents: Vec<_> = node.channels.iter().map(|channel| percents_of(channel)).collect();
        if percents.iter().all(Option::is_none) {
            return Ok(());
        }
        let times = self.times(percents.iter().flatten().flat_map(|keys| keys.iter()).map(|key| key.time));
        at_most(times.len() * percents.len(), limits::ELEMENTS, "keys of blend shapes")?;
        let mut weights = Vec::new();
        for &time in &times {
            for (channel, keys) in node.channels.iter().zip(&percents) {
                weights
                    .push(keys.map_or(channel.weight, |keys| ufbx::evaluate_baked_vec3(keys, time).x / 100.0) as f32);
            }
        }
        self.add(node.node, "weights", &times, &weights, 1);
        check_size(self.file)
    }

    /// Returns the take's start and end, with those of `keyed` that lie between them, in order.
    fn times(&self, keyed: impl Iterator<Item = f64>) -> Vec<f64> {
        let inside = keyed.filter(|&time| self.start < time && time < self.end);
        let mut times: Vec<f64> = inside.chain([self.start, self.end]).collect();
        times.sort_by(f64::total_cmp);
        times.dedup();
        times
    }

    fn add(&mut self, node: u32, path: &str, times: &[f64], values: &[f32], width: usize) {
        let seconds: Vec<f32> = times.iter().map(|time| (time - self.start) as f32).collect();
        let input = self.file.floats_with_bounds(&seconds, 1, None);
        self.channels.push(json!({ "sampler": self.samplers.len(), "target": { "node": node, "path": path } }));
        self.samplers.push(json!({ "input": input, "output": self.file.floats(values, width, None) }));
    }
}
