//! Checks the sockets, the named points that effects and attacks hang on: `missing-socket` and `lod-socket-drift`.

use std::sync::Arc;

use glam::Vec3;
use monster_definition::{KeyPath, Lod};
use monster_rig::Pose;

use crate::fault::{Fault, Sample, worst};
use crate::memory::bits_of;
use crate::specimen::Specimen;
use crate::surface::Surface;
use crate::{Code, Measure, Unit};

/// The sockets that every monster needs. A name that ends in `*` is met by any socket that starts that way.
const REQUIRED: [&str; 6] = ["target", "ground", "vfx-hit", "vfx-death", "audio-*", "attach-*"];
/// How much further from a socket a coarser surface may lie than the near one does, as a share of the height.
const MOST_DRIFT: f32 = 0.05;

/// Checks `missing-socket`.
pub fn missing(specimen: &Specimen) -> Vec<Fault<'_>> {
    let fault = |message: String, path: KeyPath| {
        Fault::new(Code::MissingSocket, message, Measure::absent(Unit::Sockets), path, specimen.idle())
            .seen_with("overlay=sockets&camera=close")
    };
    let mut faults = Vec::new();
    for name in REQUIRED {
        let matches = |id: &str| match name.strip_suffix('*') {
            Some(prefix) => id.starts_with(prefix),
            None => id == name,
        };
        if !specimen.rig.sockets().iter().any(|socket| matches(socket.id.as_str())) {
            faults.push(fault(format!("the rig has no socket named {name}"), KeyPath::root("body").key("sockets")));
        }
    }
    for (index, attack) in specimen.monster().attacks.iter().enumerate() {
        let socket = &attack.contact.socket;
        if !socket.as_str().starts_with("attack-") {
            let message = format!("{} strikes from {socket}, but a contact needs a socket named attack-*", attack.id);
            faults.push(fault(message, KeyPath::root("attacks").index(index).key("contact").key("socket")));
        }
    }
    faults
}

/// Checks `lod-socket-drift`. All levels of detail share one skeleton and its sockets, so only a surface can drift.
pub fn drifting(specimen: &Specimen) -> Vec<Fault<'_>> {
    let height = specimen.height();
    let mut frames = vec![specimen.idle()];
    frames.extend((0..specimen.monster().attacks.len()).map(|index| specimen.attack(index).middle()));
    let poses: Vec<_> = frames.iter().map(|&frame| specimen.pose(frame)).collect();
    let near_gaps = gaps_to_surface(specimen, Lod::Near, &poses);
    let coarser = [Lod::Mid, Lod::Far].map(|lod| (lod, gaps_to_surface(specimen, lod, &poses)));
    let mut faults = Vec::new();
    for (socket, (index_in_file, written)) in specimen.monster().body.all_sockets().into_iter().enumerate() {
        let mut drifts = Vec::new();
        for (lod, gaps) in &coarser {
            for (pose, &frame) in frames.iter().enumerate() {
                let near_gap = near_gaps[pose][socket];
                // A socket that hangs in the air even at the near level has no surface to lose.
                if near_gap < MOST_DRIFT * height {
                    drifts.push(Sample { value: (gaps[pose][socket] - near_gap) / height, detail: *lod, frame });
                }
            }
        }
        let Some(Sample { value, detail: lod, frame }) = worst(MOST_DRIFT, drifts) else { continue };
        let message = format!(
            "the {lod} surface leaves the socket {} behind; \
             keep the shape that holds it (last_lod), or give the level more triangles",
            written.id
        );
        let path = KeyPath::root("body").key("sockets").index(index_in_file);
        let fault = Fault::new(Code::LodSocketDrift, message, Measure::of_height(value, MOST_DRIFT), path, frame);
        faults.push(fault.seen_with(&format!("lod={lod}&overlay=sockets&camera=close")));
    }
    faults
}

/// Returns the metres from each socket to one level's surface, indexed by pose and then by socket.
fn gaps_to_surface(specimen: &Specimen, lod: Lod, poses: &[Arc<Pose>]) -> Vec<Vec<f32>> {
    let surface_key = specimen.shape_key().and(lod as usize);
    let mut surface = specimen.memory.take(surface_key).unwrap_or_else(|| Surface::new(specimen.rig.mesh(lod)));
    // The gap to an empty mesh is infinite, which no report could show.
    let widest = specimen.height() * 10.0;
    let mut gaps = Vec::new();
    for pose in poses {
        let sockets: Vec<Vec3> = specimen.rig.sockets().iter().map(|socket| socket.position(pose)).collect();
        let places: Vec<[u32; 3]> = sockets.iter().copied().map(bits_of).collect();
        let key = specimen.key_of(pose).and(("socket gaps", lod as usize, places));
        gaps.push(specimen.memory.recall(key, || {
            surface.set_points(specimen.points(pose, lod));
            sockets.iter().map(|&socket| surface.gap_to(socket).min(widest)).collect()
        }));
    }
    specimen.memory.keep(surface_key, surface);
    gaps
}
