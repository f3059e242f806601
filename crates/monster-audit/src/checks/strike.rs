//! `strike-misses-volume` and `weak-telegraph`.

use monster_definition::{KeyPath, Layer, Lod, MoveIndex, State};
use monster_runtime::{Placement, TrackId, volumes};

use crate::fault::{Fault, worst};
use crate::raster::{Silhouette, triangles};
use crate::specimen::{Frame, Specimen};
use crate::{Code, Measure};

/// Metres outside a volume that count as a miss: a millimetre.
const MISS: f32 = 0.001;
const MOST_OVERLAP: f32 = 0.85;
const LEAST_STARTUP_MS: u32 = 300;

pub fn misses(it: &Specimen) -> Vec<Fault<'_>> {
    let monster = it.monster();
    let mut gaps = vec![Vec::new(); monster.attacks.len()];
    // In a moveset, what came before still weighs on the pose.
    for track in it.tracks.iter().filter(|track| matches!(track.id, TrackId::Attack(_) | TrackId::Moveset(_))) {
        for span in track.timeline.spans().iter().filter(|span| span.state == State::Attack) {
            let Some(MoveIndex::Attack(index)) = span.play else { continue };
            let contact = &monster.attacks[index].contact;
            let Some(socket) = it.rig.socket(contact.socket.as_str()) else { continue };
            let frames = track.through(span, 1, if matches!(track.id, TrackId::Attack(_)) { 500 } else { 16 });
            gaps[index].extend(frames.take(if contact.projectile { 1 } else { usize::MAX }).filter_map(|frame| {
                let volume =
                    volumes(monster, &frame.moment(), Placement::default()).find(|it| it.layer == Layer::Attack)?;
                let point = frame.root().to_world(socket.position(&it.pose(frame)));
                Some((volume.solid.nearest(point).distance(point), (), frame))
            }));
        }
    }
    let faults = gaps.into_iter().zip(&monster.attacks).enumerate().filter_map(|(index, (gaps, attack))| {
        let found = worst(MISS, gaps)?;
        let message = format!(
            "{} cannot keep up with the contact of {}; bring the contact within reach, or pose the body toward it",
            attack.contact.socket, attack.id
        );
        let (measure, path) = (
            Measure::new(found.value * 100.0, 0.0, "cm outside"),
            KeyPath::root("attacks").index(index).key("contact"),
        );
        Some(
            Fault::new(Code::StrikeMissesVolume, message, measure, path, found.frame)
                .seen_with("overlay=sockets,attack&camera=side"),
        )
    });
    faults.collect()
}

pub fn weak_telegraphs(it: &Specimen) -> Vec<Fault<'_>> {
    // Steering moves the limb only just before the blow, too late to warn anyone.
    let silhouette = |frame: Frame<'_>| {
        let root = frame.root();
        let points: Vec<_> =
            it.points(&it.pose_with(frame, false), Lod::Mid).into_iter().map(|point| point + root.position).collect();
        Silhouette::at_encounter(it.height(), triangles::of_mesh(&points, &it.rig.mesh(Lod::Mid).indices))
    };
    let mut faults = Vec::new();
    for (index, attack) in it.monster().attacks.iter().enumerate() {
        let (track, id) = (it.attack(index), &attack.id);
        let startup = track.timeline.spans()[0];
        let end = track.at(startup.end_ms() - 1);
        if startup.length_ms < LEAST_STARTUP_MS {
            let measure = Measure::new(startup.length_ms as f32, LEAST_STARTUP_MS as f32, "ms");
            let message = format!("the startup of {id} is too short to react to; lengthen startup_ms");
            faults.push(Fault::new(
                Code::WeakTelegraph,
                message,
                measure,
                KeyPath::root("attacks").index(index).key("startup_ms"),
                end,
            ));
        }
        // Idle is taken on the same clock, so that a wingbeat or a breath does not pass for a windup.
        let frames = track.through(&startup, 1, 12).skip(1);
        let overlaps =
            frames.map(|frame| (silhouette(frame).overlap(&silhouette(it.state(State::Idle).at(frame.t_ms))), frame));
        let weak: Option<Vec<_>> = overlaps.map(|found| (found.0 >= MOST_OVERLAP).then_some(found)).collect();
        if let Some((overlap, _)) = weak.and_then(|all| all.into_iter().min_by(|a, b| a.0.total_cmp(&b.0))) {
            let message = format!("from the battle camera, the windup of {id} looks like idle; pose it further away");
            let measure = Measure::new(overlap * 100.0, MOST_OVERLAP * 100.0, "% overlap");
            faults.push(
                Fault::new(
                    Code::WeakTelegraph,
                    message,
                    measure,
                    it.motion_path_at(end),
                    track.at(startup.points()[1]),
                )
                .seen_with("overlay=silhouette")
                .caused_by(it.pose_paths_at(end)),
            );
        }
    }
    faults
}
