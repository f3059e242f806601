//! Checks `weak-telegraph`: from the battle camera, each windup must be seen to begin, and soon enough to be answered.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use glam::{Vec2, Vec3};
use monster_definition::{KeyPath, Lod, MonsterDefinition, MoveIndex, State};
use monster_rig::{Pose, PoseInput, PoseSpan};
use monster_runtime::Span;

use crate::fault::{Fault, Limit};
use crate::memory::bits_of;
use crate::raster::{Silhouette, triangles};
use crate::specimen::{Frame, Specimen, Track};
use crate::{Code, Steering, Unit};

/// A player cannot react to a shorter startup.
const LEAST_STARTUP: Limit = Limit::at_least(Code::WeakTelegraph, 300.0, Unit::Milliseconds);
/// A windup whose silhouette always overlaps another by more than this cannot be told from it.
const MOST_OVERLAP: Limit = Limit::at_most(Code::WeakTelegraph, 85.0, Unit::PercentOverlap);
/// Once a frame overlaps by less than this percentage, the windup is plain and no more frames are drawn.
const PLAINLY_UNLIKE: f32 = 70.0;
/// A pose that shows only this long before the blow is too late to warn anyone.
const TOO_LATE_MS: u32 = 250;
/// A pause that is shorter than this leaves the pose of the move before it fresh in the eye.
const LEAST_PAUSE_MS: i64 = 250;
const WINDUP_STEPS: u32 = 8;
/// A brain that picks by rules may play any moveset after any other. At most this many such pairs are tried.
const MOST_PAIRS_OF_MOVESETS: usize = 256;

/// An attack, and what a player has last seen when it begins.
#[derive(Clone, Copy)]
struct Link<'a> {
    /// The recovery of an earlier move, or a walk.
    before: Span,
    /// The attack's startup, and the track that has it.
    windup: Span,
    track: &'a Track,
}

/// Checks each attack as it begins from idle.
pub fn weak(specimen: &Specimen) -> Vec<Fault<'_>> {
    let mut faults = Vec::new();
    for (index, attack) in specimen.monster().attacks.iter().enumerate() {
        let id = &attack.id;
        let track = specimen.attack(index);
        let startup = track.timeline.spans()[0];
        let message = format!("the startup of {id} is too short to react to; lengthen startup_ms");
        let path = KeyPath::root("attacks").index(index).key("startup_ms");
        faults.push(LEAST_STARTUP.judge(startup.length_ms as f32, message, path, track.at(startup.end_ms() - 1)));

        let overlap = least_overlap(&startup, |t_ms| {
            // Idle is taken on the same clock, so that a wingbeat or a breath does not pass for a windup.
            let idle = specimen.state(State::Idle).at(t_ms);
            silhouette_at(specimen, track.at(t_ms)).overlap(&silhouette_at(specimen, idle))
        });
        let message = format!(
            "from the battle camera, the windup of {id} looks like idle until it is too late; \
             pose it further away, or sooner"
        );
        faults.push(overlap_fault(specimen, overlap, message, track, &startup).about(&track.id));
    }
    faults
}

/// Checks each attack as it begins from the end of every move or walk that can come just before it.
pub fn weak_in_chains(specimen: &Specimen) -> Vec<Fault<'_>> {
    let monster = specimen.monster();
    let mut tried = BTreeSet::new();
    let mut faults = Vec::new();
    for link in links(specimen) {
        let Some(attack) = monster.attack(link.windup.play) else { continue };
        let earlier_move = link.before.play.and_then(|play| monster.timing(play));
        let earlier = earlier_move.map_or(link.before.state.as_str(), |timing| timing.id.as_str());
        if !tried.insert((earlier, &attack.id)) {
            continue;
        }
        let overlap = least_overlap(&link.windup, |age_ms| {
            let [before, windup] = silhouettes_in_chain(specimen, link, age_ms);
            before.overlap(&windup)
        });
        let message = format!(
            "from the battle camera, the windup of {} looks like the end of {earlier}, which it follows; \
             pose the two further apart",
            attack.id
        );
        let fault = overlap_fault(specimen, overlap, message, link.track, &link.windup);
        faults.push(fault.about(format!("attack.{} after {earlier}", attack.id)));
    }
    faults
}

fn overlap_fault<'a>(specimen: &Specimen, overlap: f32, message: String, track: &'a Track, windup: &Span) -> Fault<'a> {
    let [_, middle_ms, _] = windup.points();
    let frame = track.at(middle_ms);
    let fault = MOST_OVERLAP.judge(overlap, message, specimen.motion_path_at(frame), frame);
    fault.seen_with("overlay=silhouette").caused_by(specimen.pose_paths_at(frame))
}

/// Returns the least percentage of overlap in the part of a windup that comes soon enough to warn. `overlap_at` gives
/// the share of overlap at a time from the windup's start.
fn least_overlap(windup: &Span, overlap_at: impl Fn(i64) -> f32) -> f32 {
    let in_time_ms = windup.length_ms.saturating_sub(TOO_LATE_MS).max(windup.length_ms / 2);
    let mut least = f32::INFINITY;
    for step in (1..=WINDUP_STEPS).rev() {
        least = least.min(overlap_at(i64::from(in_time_ms) * i64::from(step) / i64::from(WINDUP_STEPS)) * 100.0);
        if least < PLAINLY_UNLIKE {
            break;
        }
    }
    least
}

/// Returns every place where an attack follows a move or a walk: within a moveset, around a loop, and from one moveset
/// to the next.
fn links(specimen: &Specimen) -> Vec<Link<'_>> {
    let tracks: Vec<&Track> = specimen.movesets().collect();
    let mut links = Vec::new();
    for &track in &tracks {
        let spans = track.timeline.spans();
        add_links(&[], track, &mut links);
        if track.timeline.is_looping() {
            add_links(spans, track, &mut links);
        }
    }
    for [first, second] in pairs_of_movesets(specimen.monster()) {
        add_links(tracks[first].timeline.spans(), tracks[second], &mut links);
    }
    links
}

/// Adds the links to each attack of a track, which is played after the spans `earlier`. If there are any such, only the
/// track's first attack can follow them.
fn add_links<'a>(earlier: &[Span], track: &'a Track, links: &mut Vec<Link<'a>>) {
    let spans = track.timeline.spans();
    let is_attack = |span: &Span| span.state == State::Windup && matches!(span.play, Some(MoveIndex::Attack(_)));
    let windups = spans.iter().enumerate().filter(|(_, span)| is_attack(span));
    for (index, &windup) in windups.take(if earlier.is_empty() { usize::MAX } else { 1 }) {
        let mut pause_ms = 0;
        for &before in earlier.iter().chain(&spans[..index]).rev() {
            // Every attack is set against idle anyway.
            if before.state != State::Idle {
                links.push(Link { before, windup, track });
            }
            pause_ms += i64::from(before.length_ms);
            if before.state == State::Recover || pause_ms >= LEAST_PAUSE_MS {
                break;
            }
        }
    }
}

/// Returns the indices of each two movesets that the brain can play one after the other.
fn pairs_of_movesets(monster: &MonsterDefinition) -> Vec<[usize; 2]> {
    let index_by_id: BTreeMap<_, _> = monster.movesets.iter().map(|moveset| &moveset.id).zip(0..).collect();
    let played: Vec<usize> = match &monster.brain {
        Some(brain) => brain.movesets().filter_map(|id| index_by_id.get(id).copied()).collect(),
        None => (0..monster.movesets.len()).collect(),
    };
    if monster.brain.as_ref().is_some_and(|brain| !brain.rules.is_empty()) {
        let every_pair = played.iter().flat_map(|&first| played.iter().map(move |&second| [first, second]));
        return every_pair.take(MOST_PAIRS_OF_MOVESETS).collect();
    }
    played.iter().zip(played.iter().cycle().skip(1)).map(|(&first, &second)| [first, second]).collect()
}

/// Draws what came before as if its last pose were still held, and then the windup, at a time from the windup's start.
/// Any lunge is left out, since a body that slides in one pose gives no warning.
fn silhouettes_in_chain(
    specimen: &Specimen,
    Link { before, windup, .. }: Link<'_>,
    age_ms: i64,
) -> [Arc<Silhouette>; 2] {
    let pose_span = |span: Span, age_ms: i64| PoseSpan {
        state: span.state,
        play: span.play,
        age_ms,
        length_ms: span.planned_ms,
        walked: 0.0,
        velocity: Vec2::ZERO,
    };
    let held = pose_span(before, age_ms + i64::from(before.length_ms));
    let draw = |spans: &[PoseSpan]| {
        let lift = specimen.monster().locomotion.hover;
        let pose = specimen.poser.pose(&PoseInput { lift, steer: false, ..PoseInput::new(age_ms, spans) });
        silhouette(specimen, &pose, Vec3::ZERO)
    };
    [draw(&[held]), draw(&[pose_span(windup, age_ms), held])]
}

fn silhouette_at(specimen: &Specimen, frame: Frame<'_>) -> Arc<Silhouette> {
    // Steering moves the limb only just before the blow, too late to warn anyone.
    silhouette(specimen, &specimen.pose_with(frame, Steering::Off), frame.root().position)
}

fn silhouette(specimen: &Specimen, pose: &Pose, root: Vec3) -> Arc<Silhouette> {
    specimen.memory.recall(specimen.key_of(pose).and(bits_of(root)), || {
        let points: Vec<_> = specimen.points(pose, Lod::Mid).into_iter().map(|point| point + root).collect();
        let triangles = triangles::of_mesh(&points, &specimen.rig.mesh(Lod::Mid).indices);
        Arc::new(Silhouette::at_encounter(specimen.height(), triangles))
    })
}
