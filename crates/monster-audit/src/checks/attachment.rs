//! `floating-attachment`.

use std::collections::BTreeMap;

use glam::Vec3;
use monster_definition::{KeyPath, Lod};
use monster_rig::ShapeSource;

use crate::fault::{Fault, worst};
use crate::pause::pause;
use crate::specimen::Specimen;
use crate::surface::{Linker, Piece, Surface};
use crate::{Code, Measure};

const WIDEST_GAP: f32 = 0.01;
/// With this many found, the verdict is plain and the search ends.
const MOST_GAPS: usize = 96;

pub async fn floating(it: &Specimen) -> Vec<Fault<'_>> {
    let (mesh, shapes) = (it.rig.mesh(Lod::Near), &it.monster().body.shapes);
    let mut surface = Surface::new(mesh);
    let sources: Vec<_> = surface.pieces().iter().map(|piece| source_of(it, piece)).collect();
    let declared = it.monster().body.model.as_ref().map_or(&[][..], |model| &model.hovering);
    let hovers = |(piece, source): (&Piece, &Option<&ShapeSource>)| {
        source.map_or_else(|| declared.iter().any(|name| name == joint_of(it, piece)), |it| it.hovering)
    };
    let mut linker = Linker::new(WIDEST_GAP * it.height(), surface.pieces().iter().zip(&sources).map(hovers).collect());
    let mut by_entry: BTreeMap<Result<usize, &str>, Vec<_>> = BTreeMap::new();
    for frame in it.fixtures() {
        let skin: Vec<_> = it.rig.skin(&it.pose(frame)).collect();
        for (piece, gap) in linker.adrift(&mut surface, |vertex| mesh.vertices[vertex as usize].skinned(&skin)) {
            // A shape is told by its entry, and a piece of the model by its joint.
            let maker = sources[piece].map(|it| it.entry).ok_or_else(|| joint_of(it, &surface.pieces()[piece]));
            by_entry.entry(maker).or_default().push((gap / it.height(), piece, frame));
        }
        if by_entry.values().map(Vec::len).sum::<usize>() > MOST_GAPS {
            break;
        }
        pause().await;
    }
    let faults = by_entry.into_iter().filter_map(|(entry, gaps)| {
        let found = worst(WIDEST_GAP, gaps)?;
        let joint = joint_of(it, &surface.pieces()[found.detail]);
        let (message, path) = match entry {
            Ok(entry) => (
                format!(
                    "the {} on {joint} floats clear of the body in {}; move it, or mark it \"hovering\": true",
                    shapes[entry].id.as_ref().map_or(shapes[entry].shape.as_str(), |id| id.as_str()),
                    found.frame.doing()
                ),
                KeyPath::root("body").key("shapes").index(entry),
            ),
            Err(_) => (
                format!(
                    "a part of the model on {joint:?} floats clear of the body in {}; \
                     if it is meant to, list that joint in body.model.hovering",
                    found.frame.doing()
                ),
                KeyPath::root("asset").key("source"),
            ),
        };
        let measure = Measure::of_height(found.value, WIDEST_GAP);
        Some(
            Fault::new(Code::FloatingAttachment, message, measure, path, found.frame)
                .seen_with("lod=near&camera=close"),
        )
    });
    faults.collect()
}

/// The joint that a piece hangs on.
fn joint_of<'a>(it: &'a Specimen, piece: &Piece) -> &'a str {
    let binding = it.rig.mesh(Lod::Near).vertices[piece.vertex as usize].bindings[0];
    &it.rig.skeleton().joint(it.rig.bindings()[usize::from(binding)].joint).name
}

/// The shape that made a piece; none if it is the model's.
fn source_of<'a>(it: &'a Specimen, piece: &Piece) -> Option<&'a ShapeSource> {
    let apart = |center: Vec3| center.distance_squared(piece.rest_center);
    let holders = it.rig.shape_sources().iter().filter(|source| source.vertices.contains(&piece.vertex));
    holders.min_by(|a, b| apart(a.center).total_cmp(&apart(b.center)))
}
