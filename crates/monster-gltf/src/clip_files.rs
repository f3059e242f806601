//! Binds clips to a model by the names of its nodes: those of another file, and those that drive an unseen copy of it.

use glam::Affine3A;
use monster_rig::{Clip, JointIndex, Lender, Model};

use crate::error::at_most;
use crate::{GltfError, Import, limits};

/// Programs give a clip these names when its artist has given it none. They are in lower case, with only their letters.
const GENERIC_NAMES: [&str; 12] = [
    "",
    "mixamocom",
    "take",
    "clip",
    "anim",
    "animation",
    "action",
    "armatureaction",
    "scene",
    "layer",
    "baselayer",
    "unrealtake",
];
/// Two bones are the same if their lengths differ by under this share.
const LENGTH_TOLERANCE: f32 = 0.05;

/// Returns whether a clip's name says nothing, as `mixamo.com` and `Armature|Take 001|BaseLayer` do.
pub fn is_generic_clip_name(name: &str) -> bool {
    name.split('|').all(|part| {
        let letters: String =
            part.chars().filter(|letter| letter.is_alphabetic()).flat_map(char::to_lowercase).collect();
        letters == "armature" || GENERIC_NAMES.contains(&letters.as_str())
    })
}

/// Returns a node's name without a namespace, such as the `mixamorig1:` that differs from one download to the next.
fn bare(name: &str) -> &str {
    name.rsplit([':', '|']).next().unwrap_or(name)
}

/// Returns, for each of `others`, the node of the same name that moves the model's mesh.
fn namesakes(model: &Model, others: &Model) -> Vec<Option<usize>> {
    let moves_the_mesh = model.moves_the_mesh();
    let candidates = || (0..model.nodes.len()).filter(|&node| moves_the_mesh[node]);
    let namesake = |name: &str| {
        let exact = candidates().find(|&node| model.nodes[node].name == name);
        exact.or_else(|| candidates().find(|&node| bare(&model.nodes[node].name) == bare(name)))
    };
    others.nodes.iter().map(|node| namesake(&node.name)).collect()
}

/// Moves each channel to its node's namesake, and drops those whose nodes have none.
fn rebind(clip: &mut Clip, namesakes: &[Option<usize>]) {
    clip.channels.retain(|channel| namesakes[channel.joint.0].is_some());
    for channel in &mut clip.channels {
        channel.joint = JointIndex(namesakes[channel.joint.0].unwrap_or_default());
    }
}

/// Returns whether the other file's clips can be played as they are: most of the bones that move the model have
/// namesakes there, of the same length, which hang from the same place.
fn is_same_skeleton(model: &Model, other: &Model, namesakes: &[Option<usize>]) -> bool {
    let own_rest = model.worlds(None);
    let other_rest = other.worlds(None);
    let mut same_count = 0;
    let mut pair_count = 0;
    for (node, own) in other.nodes.iter().zip(namesakes).filter_map(|(node, own)| Some((node, &model.nodes[(*own)?]))) {
        if node.parent.and_then(|parent| namesakes[parent]).is_none() {
            let axes = |rest: &[Affine3A], parent: Option<usize>| {
                parent.map_or(Affine3A::IDENTITY, |parent| rest[parent]).matrix3
            };
            let own_axes = axes(&own_rest, own.parent);
            if !own_axes.abs_diff_eq(axes(&other_rest, node.parent), own_axes.x_axis.length() * LENGTH_TOLERANCE) {
                return false;
            }
        }
        let gap = node.rest.translation.distance(own.rest.translation);
        same_count += usize::from(gap <= LENGTH_TOLERANCE * own.rest.translation.length() + 1e-5);
        pair_count += 1;
    }
    let bone_count = model.moves_the_mesh().into_iter().filter(|&moves| moves).count();
    // A file of clips may rest in its first frame, in which the hips and a few others have moved.
    pair_count * 2 > bone_count && same_count * 4 >= pair_count * 3
}

impl Import {
    /// Adds the clips of another file, which `file` names by its path from the model's folder.
    ///
    /// If it has the model's own skeleton, they join the model's clips. Otherwise the file becomes one of the model's
    /// `lenders`. A clip whose name says nothing, or is taken, is named for the file.
    pub fn add_clips(&mut self, file: &str, other: Self) -> Result<(), GltfError> {
        let mut other = other.model;
        other.clips.retain(|clip| !clip.channels.is_empty());
        if other.clips.is_empty() {
            self.warn(&format!("{file} has no clips."));
        }
        let lent = self.model.lenders.iter().flat_map(|lender| &lender.model.clips);
        let mut names: Vec<String> = self.model.clips.iter().chain(lent).map(|clip| clip.name.clone()).collect();
        at_most(names.len() + other.clips.len(), limits::CLIPS, "clips")?;
        let file_name = file.rsplit(['/', '\\']).next().unwrap_or(file);
        let stem = file_name.rsplit_once('.').map_or(file_name, |(stem, _)| stem);
        for clip in &mut other.clips {
            if is_generic_clip_name(&clip.name) {
                clip.name = stem.to_owned();
            }
            while names.contains(&clip.name) {
                clip.name = format!("{stem}|{}", clip.name);
            }
            names.push(clip.name.clone());
        }
        let namesakes = namesakes(&self.model, &other);
        if is_same_skeleton(&self.model, &other, &namesakes) {
            for mut clip in other.clips {
                rebind(&mut clip, &namesakes);
                // An exporter may leave out a channel that stays at its own file's rest.
                for (node, own) in other.nodes.iter().zip(&namesakes) {
                    if let Some(own) = *own {
                        clip.hold(JointIndex(own), node.rest, self.model.nodes[own].rest);
                    }
                }
                self.model.clips.push(clip);
            }
        } else if !other.clips.is_empty() {
            self.model.lenders.push(Lender { file: file.to_owned(), model: other });
        }
        self.clip_files.push(file.to_owned());
        Ok(())
    }

    /// Rebinds each clip that moves nothing which is drawn, and whose nodes have namesakes that do.
    pub(crate) fn turn_clips_to_the_shown_copy(&mut self) {
        let moves_the_mesh = self.model.moves_the_mesh();
        let is_unseen = |clip: &Clip| !clip.channels.iter().any(|channel| moves_the_mesh[channel.joint.0]);
        if !self.model.clips.iter().any(is_unseen) {
            return;
        }
        let namesakes = namesakes(&self.model, &self.model);
        let has_namesakes = |clip: &Clip| clip.channels.iter().any(|channel| namesakes[channel.joint.0].is_some());
        for clip in self.model.clips.iter_mut().filter(|clip| is_unseen(clip) && has_namesakes(clip)) {
            rebind(clip, &namesakes);
        }
    }
}
