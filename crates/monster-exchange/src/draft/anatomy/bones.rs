//! Measures each node of a model: where it is, how much of the skin it carries, and how it moves.
//!
//! Every length is a share of the body's height. +X is to its left from its middle, and +Y is up from its lowest point.

use glam::{Affine3A, Quat, Vec3};
use monster_rig::Model;

use crate::draft::names::Name;
use crate::draft::study::{Bounds, HELD_WORDS, Skin};

/// The skeleton is looked at in this many frames of each of this many clips.
const FRAMES_A_CLIP: usize = 6;
const MOST_CLIPS: usize = 12;
/// A weight under this is taken for a slip of the artist's brush.
const LEAST_WEIGHT: f32 = 0.1;

#[derive(Clone, Default)]
pub struct Bone {
    pub name: Name,
    pub position: Vec3,
    pub children: Vec<usize>,
    /// The share of the skin that it carries itself, with its props.
    pub own_load: f32,
    /// The middle of that skin.
    pub own_center: Vec3,
    /// The share of the skin that it and the nodes under it carry.
    pub load: f32,
    /// The middle of that skin.
    pub center: Vec3,
    /// The share of the skin that it and the nodes under it carry on the body's left.
    pub left_load: f32,
    /// The y of the lowest point of that skin.
    pub lowest: f32,
    /// The length of the longest way from it, along the bones under it, to the end of their skin.
    pub extent: f32,
    /// The point of its own skin that is furthest from it.
    pub tip: Vec3,
    /// True for a rigid mesh that only rides its parent. Its skin counts as the parent's.
    pub is_prop: bool,
    /// True if some clip moves it against its parent.
    pub is_keyed: bool,
}

pub struct Bones<'a> {
    pub model: &'a Model,
    /// One bone for each of the model's nodes, at the same index.
    pub all: Vec<Bone>,
    /// The body's width, height and length.
    pub size: Vec3,
    /// Where each node is in some frames of the clips, in the model's own space.
    frames: Vec<Vec<Vec3>>,
}

impl<'a> Bones<'a> {
    /// Measures the model with its nodes at `worlds`. `turn` stands it upright, facing +Z.
    pub fn new(model: &'a Model, skin: &Skin, worlds: &[Affine3A], turn: Quat) -> Self {
        let turned = |points: Vec<Vec3>| points.into_iter().map(|point| turn * point).collect::<Vec<Vec3>>();
        let bounds = Bounds::of(&turned(skin.shown(model, worlds)));
        let unit = bounds.size().y.max(bounds.size().max_element() / 4.0);
        let origin = bounds.center().with_y(bounds.min.y).with_x(middle_x(model, skin, worlds, turn));
        let to_space = |point: Vec3| (turn * point - origin) / unit;
        let mut all: Vec<Bone> = Vec::new();
        for (index, (node, world)) in model.nodes.iter().zip(worlds).enumerate() {
            let position = to_space(world.translation.into());
            all.push(Bone { name: Name::of(&node.name), position, tip: position, lowest: f32::MAX, ..Bone::default() });
            if let Some(parent) = node.parent {
                all[parent].children.push(index);
            }
        }
        let mut bones = Self { model, all, size: bounds.size() / unit, frames: frames(model) };
        bones.mark_props();
        bones.weigh(skin, model.points(worlds).into_iter().map(to_space));
        bones
    }

    /// A rigid mesh with no children is a limb of its own if it moves by itself, or if nothing says that it is not one.
    fn mark_props(&mut self) {
        for channel in self.model.clips.iter().flat_map(|clip| &clip.channels) {
            self.all[channel.joint.0].is_keyed |=
                channel.values.iter().any(|value| !value.abs_diff_eq(channel.values[0], 1e-4));
        }
        for part in &self.model.parts {
            let Some(parent) = self.model.nodes[part.node].parent else { continue };
            let bone = &self.all[part.node];
            let is_one_of_a_pair = bone.name.side.is_some() && self.all[parent].name.side.is_none();
            self.all[part.node].is_prop = bone.children.is_empty() && !bone.is_keyed && !is_one_of_a_pair;
        }
    }

    /// Shares the skin out among the bones. What is held in a hand is no part of the body.
    fn weigh(&mut self, skin: &Skin, points: impl Iterator<Item = Vec3>) {
        let is_held: Vec<bool> = self.all.iter().map(|bone| bone.is_prop && bone.name.has(HELD_WORDS)).collect();
        // Each centre holds a weighted sum until the last loop divides it by its load.
        for ((vertex, point), &share) in self.model.mesh.vertices.iter().zip(points).zip(&skin.shares) {
            for (binding, weight) in vertex.bindings.into_iter().zip(vertex.weights) {
                let node = self.model.bindings[usize::from(binding)].joint.0;
                if weight < LEAST_WEIGHT || share == 0.0 || is_held[node] {
                    continue;
                }
                let owner = self.model.nodes[node].parent.filter(|_| self.all[node].is_prop).unwrap_or(node);
                let bone = &mut self.all[owner];
                bone.own_load += weight * share;
                bone.own_center += point * weight * share;
                bone.left_load += weight * share * (0.5 + point.x * 100.0).clamp(0.0, 1.0);
                if weight > 0.3 {
                    bone.lowest = bone.lowest.min(point.y);
                    if point.distance(bone.position) > bone.tip.distance(bone.position) {
                        bone.tip = point;
                    }
                }
            }
        }
        // Children come after their parents, so going backward adds each one up before its parent is reached.
        for (index, node) in self.model.nodes.iter().enumerate().rev() {
            let bone = &mut self.all[index];
            bone.load += bone.own_load;
            bone.center += bone.own_center;
            bone.extent = bone.extent.max(bone.tip.distance(bone.position));
            let Bone { load, center, left_load, lowest, extent, position, .. } = *bone;
            bone.own_center = if bone.own_load > 0.0 { bone.own_center / bone.own_load } else { position };
            bone.center = if load > 0.0 { center / load } else { position };
            if let Some(parent) = node.parent.filter(|_| load > 0.0) {
                let parent = &mut self.all[parent];
                parent.load += load;
                parent.center += center;
                parent.left_load += left_load;
                parent.lowest = parent.lowest.min(lowest);
                parent.extent = parent.extent.max(extent + position.distance(parent.position));
            }
        }
    }

    /// Returns the nodes that carry some of the body, parents first.
    pub fn load_bearing(&self) -> impl Iterator<Item = usize> + Clone {
        (0..self.all.len()).filter(|&node| self.all[node].load > 0.0)
    }

    pub fn is_under(&self, node: usize, above: usize) -> bool {
        node != above && self.model.lineage(node).any(|ancestor| ancestor == above)
    }

    /// Returns the greatest angle, in degrees, by which the way through three nodes bends at the middle one: as the body
    /// was measured, or in any frame of its clips.
    pub fn bend(&self, nodes: [usize; 3]) -> f32 {
        let measured = nodes.map(|node| self.all[node].position);
        let played = self.frames.iter().map(|positions| nodes.map(|node| positions[node]));
        let angles = played.chain([measured]).map(|[top, middle, end]| (middle - top).angle_between(end - middle));
        angles.fold(0.0, f32::max).to_degrees()
    }
}

/// Returns the x of the body's middle. That is the origin's if half of the skin is on each side of it.
fn middle_x(model: &Model, skin: &Skin, worlds: &[Affine3A], turn: Quat) -> f32 {
    let mut across: Vec<f32> = skin.sample(model, worlds).into_iter().map(|point| (turn * point).x).collect();
    across.sort_by(f32::total_cmp);
    let at = |share: f32| across.get((across.len() as f32 * share) as usize).copied().unwrap_or(0.0);
    if (at(0.3)..=at(0.7)).contains(&0.0) { 0.0 } else { at(0.3).midpoint(at(0.7)) }
}

fn frames(model: &Model) -> Vec<Vec<Vec3>> {
    let mut frames = Vec::new();
    for clip in model.clips.iter().step_by(model.clips.len() / MOST_CLIPS + 1) {
        for frame in 0..FRAMES_A_CLIP {
            let worlds = model.worlds(Some((clip, clip.duration_ms as f32 * frame as f32 / FRAMES_A_CLIP as f32)));
            frames.push(worlds.into_iter().map(|world| world.translation.into()).collect());
        }
    }
    frames
}
