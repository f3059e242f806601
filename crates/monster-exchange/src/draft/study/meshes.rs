//! Guesses which of a model's meshes to hide: what was exported by accident, and spare weapons.

use std::collections::BTreeMap;

use glam::Vec3;
use monster_rig::Model;

use super::skin::Bounds;
use crate::draft::DraftError;
use crate::draft::guess::{Confidence, Group, Guesser, Topic};
use crate::draft::names::Name;

/// A mesh with one of these words in its name is held in a hand.
pub const HELD_WORDS: &str = "shield sword axe mace hammer spear staff wand dagger knife bow crossbow club spellbook";
/// A mesh that never moves and has one of these words in its name belongs to the scene or to the rig.
const STRAY_WORDS: &str = "floor ground plane backdrop pedestal platform terrain wgt widget icosphere cs";
/// A mesh with one of these words in its name is for an engine's physics.
const COLLIDER_WORDS: &str = "collision collider colonly convcolonly ucx ubx usp ucp";
/// A mesh is flat if its least measure is under this share of its greatest.
const FLAT: f32 = 0.05;
/// At most this many meshes that are shown get a guess.
const MOST_SHOWN: usize = 64;

/// All that one node draws.
struct Mesh {
    node: usize,
    name: Name,
    bounds: Bounds,
    vertex_count: usize,
    /// True if a skeleton or a clip can move it.
    is_rigged: bool,
}

/// Why a mesh should be hidden.
struct Reason {
    words: String,
    confidence: Confidence,
}

/// Makes the `mesh.NAME` guesses, and returns the nodes whose meshes are hidden.
pub fn guess_hidden(model: &Model, guesser: &mut Guesser<'_>) -> Result<Vec<usize>, DraftError> {
    let meshes = meshes_of(model);
    if meshes.len() <= 1 {
        return Ok(Vec::new());
    }
    let mut reasons: Vec<Option<Reason>> = meshes.iter().map(|mesh| reason_to_hide(model, mesh, &meshes)).collect();
    if reasons.iter().all(Option::is_some) {
        reasons.fill_with(|| None);
    }
    let choices = ["shown", "hidden"].map(str::to_owned);
    let mut hidden = Vec::new();
    for (index, (mesh, reason)) in meshes.iter().zip(reasons).enumerate() {
        let topic = Topic::new(Group::Meshes, format!("mesh.{}", model.label(mesh.node)));
        let choice = match reason {
            Some(Reason { words, confidence }) => {
                guesser.choice(topic.why(words).confidence(confidence), 1, &choices)?
            }
            None if index < MOST_SHOWN => guesser.choice(topic, 0, &choices)?,
            None => 0,
        };
        if choices[choice] == "hidden" {
            hidden.push(mesh.node);
        }
    }
    Ok(hidden)
}

fn meshes_of(model: &Model) -> Vec<Mesh> {
    let points = model.points(&model.worlds(None));
    let mut is_driven = vec![false; model.nodes.len()];
    for channel in model.clips.iter().flat_map(|clip| &clip.channels) {
        is_driven[channel.joint.0] |= channel.values.iter().any(|value| *value != channel.values[0]);
    }
    let mut vertices_by_node: BTreeMap<usize, Vec<usize>> = BTreeMap::new();
    for part in &model.parts {
        vertices_by_node.entry(part.node).or_default().extend(part.vertices.clone().map(|vertex| vertex as usize));
    }
    let joint_of = |vertex: usize| model.bindings[usize::from(model.mesh.vertices[vertex].bindings[0])].joint.0;
    for (&node, vertices) in &vertices_by_node {
        for joint in vertices.iter().map(|&vertex| joint_of(vertex)).filter(|&joint| joint != node) {
            is_driven[joint] = true;
        }
    }
    let mesh = |(&node, vertices): (&usize, &Vec<usize>)| Mesh {
        node,
        name: Name::of(&model.nodes[node].name),
        bounds: Bounds::of(&vertices.iter().map(|&vertex| points[vertex]).collect::<Vec<Vec3>>()),
        vertex_count: vertices.len(),
        is_rigged: model.lineage(node).any(|above| is_driven[above])
            || vertices.iter().any(|&vertex| joint_of(vertex) != node || model.mesh.vertices[vertex].morphs.count > 0),
    };
    vertices_by_node.iter().map(mesh).collect()
}

fn reason_to_hide(model: &Model, mesh: &Mesh, all: &[Mesh]) -> Option<Reason> {
    let reason = |words: &str, confidence: Confidence| Some(Reason { words: words.to_owned(), confidence });
    let others = || all.iter().filter(|other| other.node != mesh.node);
    // Hiding a node hides what hangs from it too.
    if others().any(|other| model.lineage(other.node).any(|above| above == mesh.node)) {
        return None;
    }
    if mesh.name.has(COLLIDER_WORDS) {
        return reason("it is named as a collider", Confidence::Likely);
    }
    let is_finer_level = |other: &Mesh| other.name == mesh.name && other.vertex_count > mesh.vertex_count;
    if mesh.name.has("lod") && others().any(is_finer_level) {
        return reason("it is a coarser level of another mesh", Confidence::Sure);
    }
    if let Some(kept) = kept_in_hand(model, mesh, all).filter(|&kept| kept != mesh.node) {
        return reason(&format!("{} is held in the same place", model.label(kept)), Confidence::Likely);
    }
    if mesh.is_rigged {
        return None;
    }
    let size = mesh.bounds.size();
    let widest_other = others().map(|other| other.bounds.size().max_element()).fold(0.0, f32::max);
    if size.min_element() < FLAT * size.max_element() && size.max_element() > 1.5 * widest_other {
        return reason("it is a wide sheet that never moves, as a floor is", Confidence::Sure);
    }
    let rigged_vertices: usize = others().filter(|other| other.is_rigged).map(|other| other.vertex_count).sum();
    if rigged_vertices > 0 && mesh.name.has(STRAY_WORDS) {
        return reason("it never moves, and is named as scenery or as a rigger's handle", Confidence::Sure);
    }
    // A body that stands still may have a rigged tongue or tentacle.
    let is_skinned =
        |other: &Mesh| other.is_rigged && !model.bindings.iter().any(|binding| binding.joint.0 == other.node);
    let is_on_the_body = others().filter(|other| other.is_rigged).any(|other| other.bounds.holds(mesh.bounds.center()));
    if others().any(is_skinned)
        && rigged_vertices > mesh.vertex_count
        && (!is_on_the_body || size.max_element() > 0.6 * widest_other)
    {
        return reason("no bone or clip moves it, so it would be left behind", Confidence::Doubtful);
    }
    None
}

/// Character packs put every weapon in the hand at once, for a game to choose from. This returns the one that is kept of
/// those in the same hand as `mesh`: the first shield, or with no shield the first weapon.
fn kept_in_hand(model: &Model, mesh: &Mesh, all: &[Mesh]) -> Option<usize> {
    let is_held =
        |mesh: &Mesh| mesh.name.has(HELD_WORDS) && model.bindings.iter().any(|binding| binding.joint.0 == mesh.node);
    if !is_held(mesh) {
        return None;
    }
    let in_hand =
        all.iter().filter(|other| model.nodes[other.node].parent == model.nodes[mesh.node].parent && is_held(other));
    in_hand.min_by_key(|other| !other.name.has("shield")).map(|kept| kept.node)
}
