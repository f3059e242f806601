//! Poses one loop of motion ahead of time, for a crowd to share.

use std::sync::Arc;

use glam::{Affine3A, Vec3};
use monster_render::{Cycle, DrawList, Row};
use monster_rig::{MonsterRig, Pose};
use monster_runtime::Timeline;

use crate::pose_at;

/// The time between baked poses.
const FRAME_MS: i64 = 20;
/// The most joint matrices in one loop, which take 6 MB. A longer loop is baked more sparsely.
const MOST_MATRICES: usize = 131_072;

/// One loop of poses, about 20 ms apart, that a crowd shares and the GPU blends between. Cloning it is cheap.
#[derive(Clone, Debug)]
pub struct BakedPoses {
    rows: Arc<[Row]>,
    frames: usize,
    duration_ms: f64,
}

impl BakedPoses {
    /// Bakes one cycle of a timeline, lunges included.
    pub fn of_timeline(rig: &MonsterRig, timeline: &Timeline) -> Self {
        // A loop's second cycle is the one that starts from its own end.
        let start_ms = if timeline.is_looping() { timeline.duration_ms() } else { 0 };
        Self::bake(rig, timeline.duration_ms(), |time_ms, pose| {
            let moment = timeline.moment(start_ms + time_ms);
            pose_at(rig, &moment, pose);
            moment.ahead
        })
    }

    /// Bakes one of the model's own clips, played in place. Panics unless `clip` is an index into the rig's clips.
    pub fn of_clip(rig: &MonsterRig, clip: usize) -> Self {
        Self::bake(rig, i64::from(rig.clips()[clip].duration_ms.max(1)), |time_ms, pose| {
            rig.pose_clip_in_place(clip, time_ms as f32, pose);
            0.0
        })
    }

    /// `pose_for` fills a pose for a time in milliseconds, and returns how many metres the root has lunged by then.
    fn bake(rig: &MonsterRig, duration_ms: i64, mut pose_for: impl FnMut(i64, &mut Pose) -> f32) -> Self {
        let mut pose = Pose::at_rest(rig);
        let most_frames = (MOST_MATRICES / rig.skin(&pose).len().max(1)).min(2048) as i64;
        let frames = (duration_ms / FRAME_MS).clamp(1, most_frames.max(1));
        let mut rows = Vec::new();
        for frame in 0..frames {
            let lunge = Affine3A::from_translation(Vec3::Z * pose_for(duration_ms * frame / frames, &mut pose));
            rows.extend(rig.skin(&pose).map(|matrix| Row::from(lunge * matrix)));
        }
        Self { rows: rows.into(), frames: frames as usize, duration_ms: duration_ms as f64 }
    }

    /// Adds the poses to a frame, as they stand at time 0.
    pub(crate) fn cycle(&self, list: &mut DrawList) -> Cycle {
        let first = list.add_baked(&self.rows);
        Cycle { first, poses: self.frames, matrices: self.rows.len() / self.frames, phase: 0.0 }
    }

    /// How far through the loop a time lies, from 0 to 1.
    pub(crate) fn phase(&self, time_ms: f64) -> f32 {
        let laps = time_ms / self.duration_ms;
        (laps - laps.floor()) as f32
    }
}
