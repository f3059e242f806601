//! Checks `floating-attachment`: in every fixture, each piece of the near mesh must touch the body.

use std::collections::BTreeMap;

use glam::Vec3;
use monster_definition::{KeyPath, Lod};
use monster_rig::ShapeSource;

use crate::fault::{Fault, Sample, worst};
use crate::pause::pause;
use crate::specimen::Specimen;
use crate::surface::{AttachmentTracker, Links, Piece, Surface};
use crate::{Code, Measure};

/// The widest gap that still counts as touching, as a share of the height.
const WIDEST_GAP: f32 = 0.01;
/// Once more gaps than this are found, the verdict is plain and the search ends.
const MOST_GAPS: usize = 96;

/// What an author would change to mend a floating piece. Each gets at most one fault.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Culprit<'a> {
    /// The index in `body.shapes` of the shape that made the piece.
    Shape(usize),
    /// The name of the joint that a piece of the imported model hangs on.
    ModelJoint(&'a str),
}

/// The pieces of a mesh, and what was last found to hold them together.
struct Pieces {
    surface: Surface,
    links: Links,
}

/// Marks a pose in which nothing floats.
struct AllAttached;

pub async fn floating(specimen: &Specimen) -> Vec<Fault<'_>> {
    let mesh = specimen.rig.mesh(Lod::Near);
    let memory = &specimen.memory;
    let Pieces { mut surface, links } = memory
        .take(specimen.shape_key())
        .unwrap_or_else(|| Pieces { surface: Surface::new(mesh), links: Links::default() });
    let hovering: Vec<bool> = surface.pieces().iter().map(|piece| is_hovering(specimen, piece)).collect();
    let mut tracker = AttachmentTracker::new(WIDEST_GAP * specimen.height(), hovering.clone(), links);
    // The detail of each sample is the index of its piece.
    let mut gaps: BTreeMap<Culprit<'_>, Vec<Sample<'_, usize>>> = BTreeMap::new();
    for frame in specimen.fixtures() {
        let pose = specimen.pose(frame);
        let key = specimen.key_of(&pose).and(&hovering);
        if memory.take::<AllAttached>(key).is_some() {
            memory.keep(key, AllAttached);
            continue;
        }
        let skin: Vec<_> = specimen.rig.skin(&pose).collect();
        let all_detached =
            tracker.detached(&mut surface, |vertex| specimen.rig.point(&mesh.vertices[vertex as usize], &skin));
        // Once a piece has been reported, the tracker may pass over it.
        if all_detached.is_empty() && gaps.is_empty() {
            memory.keep(key, AllAttached);
        }
        for detached in all_detached {
            let piece = &surface.pieces()[detached.piece];
            let culprit = match source_of(specimen, piece) {
                Some(source) => Culprit::Shape(source.entry),
                None => Culprit::ModelJoint(joint_of(specimen, piece)),
            };
            let sample = Sample { value: detached.gap / specimen.height(), detail: detached.piece, frame };
            gaps.entry(culprit).or_default().push(sample);
        }
        if gaps.values().map(Vec::len).sum::<usize>() > MOST_GAPS {
            break;
        }
        pause().await;
    }
    let mut faults = Vec::new();
    for (culprit, samples) in gaps {
        if let Some(widest) = worst(WIDEST_GAP, samples) {
            let joint = joint_of(specimen, &surface.pieces()[widest.detail]);
            faults.push(fault(specimen, culprit, joint, widest));
        }
    }
    memory.keep(specimen.shape_key(), Pieces { surface, links: tracker.into_links() });
    faults
}

fn fault<'a>(specimen: &Specimen, culprit: Culprit<'_>, joint: &str, gap: Sample<'a, usize>) -> Fault<'a> {
    let moment = gap.frame.description();
    let (message, path) = match culprit {
        Culprit::Shape(index) => {
            let shape = &specimen.monster().body.shapes[index];
            let name = shape.id.as_ref().map_or(shape.shape.as_str(), |id| id.as_str());
            let message = format!(
                "the {name} on {joint} floats clear of the body in {moment}; move it, or mark it \"hovering\": true"
            );
            (message, KeyPath::root("body").key("shapes").index(index))
        }
        Culprit::ModelJoint(_) => {
            let message = format!(
                "a part of the model on {joint:?} floats clear of the body in {moment}; \
                 if it is meant to, list that joint in body.model.hovering"
            );
            (message, KeyPath::root("asset").key("source"))
        }
    };
    let measure = Measure::of_height(gap.value, WIDEST_GAP);
    Fault::new(Code::FloatingAttachment, message, measure, path, gap.frame).seen_with("lod=near&camera=close")
}

/// Returns whether the file says that a piece floats on purpose.
fn is_hovering(specimen: &Specimen, piece: &Piece) -> bool {
    if let Some(source) = source_of(specimen, piece) {
        return source.hovering;
    }
    let Some(model) = &specimen.monster().body.model else { return false };
    model.hovering.iter().any(|joint| joint == joint_of(specimen, piece))
}

/// Returns the name of the joint that a piece hangs on.
fn joint_of<'a>(specimen: &'a Specimen, piece: &Piece) -> &'a str {
    let vertex = &specimen.rig.mesh(Lod::Near).vertices[piece.vertex as usize];
    specimen.joint_name_of_binding(vertex.bindings[0])
}

/// Returns the generated shape that made a piece, or `None` for a piece of the imported model.
fn source_of<'a>(specimen: &'a Specimen, piece: &Piece) -> Option<&'a ShapeSource> {
    let distance = |center: Vec3| center.distance_squared(piece.rest_center);
    let candidates = specimen.rig.shape_sources().iter().filter(|source| source.vertices.contains(&piece.vertex));
    candidates.min_by(|a, b| distance(a.center).total_cmp(&distance(b.center)))
}
