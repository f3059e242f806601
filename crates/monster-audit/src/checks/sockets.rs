//! `missing-socket` and `lod-socket-drift`.

use monster_definition::{KeyPath, Lod};

use crate::fault::{Fault, worst};
use crate::specimen::Specimen;
use crate::surface::Surface;
use crate::{Code, Measure};

/// A name that ends in a hyphen is the start of one.
const REQUIRED: [&str; 6] = ["target", "ground", "vfx-hit", "vfx-death", "audio-", "attach-"];
/// How much further from a socket a coarser surface may lie than the near one does.
const MOST_DRIFT: f32 = 0.05;

pub fn missing(it: &Specimen) -> Vec<Fault<'_>> {
    let has = |name: &str| {
        it.rig
            .sockets()
            .iter()
            .map(|it| it.id.as_str())
            .any(|id| id == name || (name.ends_with('-') && id.starts_with(name)))
    };
    let absent = REQUIRED.into_iter().filter(|name| !has(name)).map(|name| {
        let message = format!("the rig has no socket named {name}{}", if name.ends_with('-') { "*" } else { "" });
        (message, KeyPath::root("body").key("sockets"))
    });
    let attacks = it.monster().attacks.iter().enumerate();
    let misnamed =
        attacks.filter(|(_, attack)| !attack.contact.socket.as_str().starts_with("attack-")).map(|(index, attack)| {
            let message = format!(
                "{} strikes from {}, but a contact needs a socket named attack-*",
                attack.id, attack.contact.socket
            );
            (message, KeyPath::root("attacks").index(index).key("contact").key("socket"))
        });
    let fault = |(message, path)| Fault::new(Code::MissingSocket, message, Measure::absent("sockets"), path, it.idle());
    absent.chain(misnamed).map(|found| fault(found).seen_with("overlay=sockets&camera=close")).collect()
}

/// All levels share one skeleton and one set of sockets and colliders, so only a surface can drift.
pub fn drifting(it: &Specimen) -> Vec<Fault<'_>> {
    let frames: Vec<_> = std::iter::once(it.idle())
        .chain((0..it.monster().attacks.len()).map(|index| it.attack(index).middle()))
        .collect();
    let poses: Vec<_> = frames.iter().map(|&frame| it.pose(frame)).collect();
    // By level, then frame, then socket.
    let gaps = [Lod::Near, Lod::Mid, Lod::Far].map(|lod| {
        let mut surface = Surface::new(it.rig.mesh(lod));
        let in_pose = poses.iter().map(|pose| {
            surface.place(it.points(pose, lod));
            it.rig
                .sockets()
                .iter()
                .map(|socket| surface.gap_to(socket.position(pose)).min(it.height() * 10.0))
                .collect()
        });
        in_pose.collect::<Vec<Vec<f32>>>()
    });
    let entries = it.monster().body.all_sockets();
    let drifts = entries.iter().enumerate().filter_map(|(socket, (entry, written))| {
        let cases = [Lod::Mid, Lod::Far].into_iter().flat_map(|lod| frames.iter().enumerate().map(move |frame| (lod, frame)));
        let drift = |lod: Lod, frame: usize| (gaps[lod as usize][frame][socket] - gaps[0][frame][socket]) / it.height();
        // A socket that hangs in the air even at the near level has no surface to lose.
        let cases = cases.filter(|(_, (index, _))| gaps[0][*index][socket] < MOST_DRIFT * it.height());
        let found = worst(MOST_DRIFT, cases.map(|(lod, (index, &frame))| (drift(lod, index), lod, frame)))?;
        let message = format!(
            "the {} surface leaves the socket {} behind; keep the shape that holds it (last_lod), or give the level more triangles",
            found.detail, written.id
        );
        let path = KeyPath::root("body").key("sockets").index(*entry);
        let view = if found.detail == Lod::Mid { "lod=mid&overlay=sockets&camera=close" } else { "lod=far&overlay=sockets&camera=close" };
        Some(Fault::new(Code::LodSocketDrift, message, Measure::of_height(found.value, MOST_DRIFT), path, found.frame).seen_with(view))
    });
    drifts.collect()
}
