//! Poses a rig for the runtime's moments.

use glam::{Affine3A, Quat};
use monster_definition::State;
use monster_rig::{MonsterRig, Pose, PoseInput, PoseSpan};
use monster_runtime::{Moment, Placement, RECENT_SPANS};

/// Poses a rig for a moment of its runtime.
pub fn pose_at(rig: &MonsterRig, moment: &Moment, pose: &mut Pose) {
    pose_lagging(rig, moment, 0, pose);
}

/// Like [`pose_at`], with the motion shown `lag_ms` behind the moment, as for a hit stop. It goes no further back than
/// the start of the current span.
pub fn pose_lagging(rig: &MonsterRig, moment: &Moment, lag_ms: i64, pose: &mut Pose) {
    with_input(moment, lag_ms, |input| rig.pose(&input, pose));
}

/// Like [`pose_at`], but as the keys alone give it: a striking socket is not steered to its contact.
pub fn pose_as_keyed(rig: &MonsterRig, moment: &Moment, pose: &mut Pose) {
    with_input(moment, 0, |input| rig.pose(&PoseInput { steer: false, ..input }, pose));
}

fn with_input(moment: &Moment, lag_ms: i64, pose: impl FnOnce(PoseInput<'_>)) {
    let lag_ms = lag_ms.min(moment.current().age_ms).max(0);
    let mut spans = [PoseSpan::settled(State::Idle); RECENT_SPANS];
    for (span, recent) in spans.iter_mut().zip(moment.recent()) {
        *span = PoseSpan {
            state: recent.state,
            play: recent.play,
            age_ms: recent.age_ms - lag_ms,
            length_ms: recent.planned_ms,
            walked: recent.walked,
            velocity: recent.velocity,
        };
    }
    let input = PoseInput {
        lift: moment.lift,
        broken: moment.broken.0,
        turned: moment.turned,
        aim: moment.aim,
        ..PoseInput::new(moment.clock_ms - lag_ms, &spans[..moment.recent().len()])
    };
    pose(input);
}

/// The transform from a monster's root space to the world.
pub fn root_matrix(placement: Placement) -> Affine3A {
    Affine3A::from_rotation_translation(Quat::from_rotation_y(placement.yaw), placement.position)
}
