//! `foot-slide`, `ground-penetration` and `pose-pop`.

use std::collections::{BTreeMap, BTreeSet};

use glam::{Mat4, Vec3, Vec4};
use monster_definition::{KeyPath, LimbKind, Lod, State};
use monster_rig::JointIndex;
use monster_runtime::{Scenario, TrackId};

use crate::fault::{Fault, worst};
use crate::pause::pause;
use crate::specimen::{Frame, Specimen};
use crate::surface::Lowest;
use crate::{Code, Measure};

const MOST_SLIDE: f32 = 0.02;
const MOST_SINKING: f32 = 0.03;
const MOST_JUMP: f32 = 0.02;
const HASTY_MS: u32 = 40;
/// A foot is planted while it is this near its lowest, if that is this near where it stands at rest.
const PLANTED: f32 = 0.01;
const GROUNDED: f32 = 0.05;

pub fn sliding(it: &Specimen) -> Vec<Fault<'_>> {
    let (skeleton, limbs) = (it.rig.skeleton(), it.monster().body.all_limbs());
    let legs =
        it.rig.limbs().zip(&limbs).filter(|(_, (_, limb))| limb.kind == LimbKind::Leg).map(|(joints, _)| joints[2]);
    let named = skeleton.joints().iter().enumerate().filter(|(_, joint)| joint.name.starts_with("ankle-"));
    let feet: BTreeSet<JointIndex> = legs.chain(named.map(|(index, _)| JointIndex(index))).collect();
    let travels = [State::Investigate, State::Pursue, State::Reposition].into_iter().filter(|_| !feet.is_empty());
    let faults = travels.filter_map(|state| {
        let (track, mut slides) = (it.state(state), Vec::new());
        let frames: Vec<Frame<'_>> = (0..track.timeline.duration_ms()).step_by(8).map(|t_ms| track.at(t_ms)).collect();
        let walked = |frame: &Frame<'_>| Vec3::Z * track.timeline.spans()[0].velocity.y * frame.t_ms as f32 / 1000.0;
        let poses: Vec<_> = frames.iter().map(|&frame| it.pose(frame)).collect();
        for &foot in &feet {
            let path: Vec<_> =
                frames.iter().zip(&poses).map(|(frame, pose)| (pose.position(foot) + walked(frame), *frame)).collect();
            let lowest = path.iter().map(|(at, _)| at.y).fold(f32::MAX, f32::min);
            if lowest < skeleton.rest_position(foot).y + GROUNDED * it.height() {
                for stance in path.split(|(at, _)| at.y > lowest + PLANTED * it.height()) {
                    slides.extend(
                        stance.iter().map(|(at, frame)| (at.distance(stance[0].0) / it.height(), foot, *frame)),
                    );
                }
            }
        }
        let found = worst(MOST_SLIDE, slides)?;
        let message = format!(
            "{} skates while it is planted in {state}; give the state a gait with enough lift, and let no wave drag its feet",
            skeleton.joint(found.detail).name
        );
        let measure = Measure::of_height(found.value, MOST_SLIDE);
        Some(
            Fault::new(Code::FootSlide, message, measure, it.motion_path(state, None), found.frame)
                .seen_with("overlay=skeleton&camera=side"),
        )
    });
    faults.collect()
}

/// One fault for each motion in the file, however many tracks play it.
fn by_motion<'a, T>(
    it: &'a Specimen,
    limit: f32,
    values: impl Iterator<Item = (f32, T, Frame<'a>)>,
    path_of: impl Fn(Frame<'a>) -> KeyPath,
    fault: impl Fn(T, Measure, KeyPath, Frame<'a>) -> Fault<'a>,
) -> Vec<Fault<'a>> {
    let mut groups: BTreeMap<String, Vec<_>> = BTreeMap::new();
    for value in values.filter(|value| value.0 >= limit) {
        groups.entry(path_of(value.2).to_string()).or_default().push(value);
    }
    let mut found: Vec<_> = groups.into_values().filter_map(|values| worst(limit, values)).collect();
    found.sort_by(|a, b| b.value.total_cmp(&a.value));
    let faults = found.into_iter().map(|one| {
        fault(one.detail, Measure::of_height(one.value, limit), path_of(one.frame), one.frame)
            .caused_by(it.pose_paths_at(one.frame))
    });
    faults.collect()
}

pub async fn sinking(it: &Specimen) -> Vec<Fault<'_>> {
    let lowest = Lowest::new(&it.rig.mesh(Lod::Near).vertices);
    let frames = it.tracks.iter().flat_map(|track| {
        let living = track.timeline.spans().iter().filter(|span| span.state != State::Defeated);
        // States and moves are each looked at closely once; elsewhere only their joins are new.
        let is_own = match track.id {
            TrackId::State(state) => state.phase().is_none(),
            ref id => matches!(id, TrackId::Attack(_) | TrackId::Action(_)),
        };
        living.flat_map(move |span| track.through(span, 25, if is_own { 48 } else { 1 }))
    });
    let depth_in = |frame| {
        let heights: Vec<Vec4> = it.rig.skin(&it.pose(frame)).map(|matrix| Mat4::from(matrix).row(1)).collect();
        let (y, binding) = lowest.under(-MOST_SINKING * it.height(), &heights)?;
        Some((-y / it.height(), binding, frame))
    };
    let mut depths = Vec::new();
    for frame in frames {
        depths.extend(depth_in(frame));
        pause().await;
    }
    by_motion(
        it,
        MOST_SINKING,
        depths.into_iter(),
        |frame| it.motion_path_at(frame),
        |binding, measure, path, frame| {
            let joint = &it.rig.skeleton().joint(it.rig.bindings()[usize::from(binding)].joint).name;
            let message = format!("the body sinks into the floor at {joint} in {}; raise that pose", frame.doing());
            Fault::new(Code::GroundPenetration, message, measure, path, frame)
                .seen_with("overlay=silhouette&camera=side")
        },
    )
}

pub fn popping(it: &Specimen) -> Vec<Fault<'_>> {
    // A reset is meant to be a jump.
    let tracks = it.tracks.iter().filter(|track| track.id != TrackId::Scenario(Scenario::Reset));
    let edges =
        tracks.flat_map(|track| track.timeline.edges(0, track.timeline.duration_ms()).map(|edge| track.at(edge.at_ms)));
    let jumps = edges.filter_map(|frame| {
        let (before, after) = (it.pose(frame.track.at(frame.t_ms - 1)), it.pose(frame));
        let joints = (0..it.rig.skeleton().joints().len()).map(JointIndex);
        let jumps =
            joints.map(|joint| (before.position(joint).distance(after.position(joint)) / it.height(), joint, frame));
        jumps.max_by(|a, b| a.0.total_cmp(&b.0))
    });
    // No motion can be smooth across a phase this short, so its length is the fault.
    let path_of = |frame: Frame<'_>| {
        let hasty = frame.moment().recent().iter().take(2).find_map(|span| {
            let (play, phase) = span.play.zip(span.state.phase()).filter(|_| span.planned_ms < HASTY_MS)?;
            Some(KeyPath::of_move(play).key(&format!("{phase}_ms")))
        });
        hasty.unwrap_or_else(|| it.motion_path_at(frame))
    };
    by_motion(it, MOST_JUMP, jumps, path_of, |joint, measure, path, frame| {
        let joint = &it.rig.skeleton().joint(joint).name;
        let message = format!(
            "{joint} jumps on entering {}; put its first key later, or lengthen the spans around that edge",
            frame.doing()
        );
        Fault::new(Code::PosePop, message, measure, path, frame).seen_with("overlay=skeleton&camera=close")
    })
}
