//! Poses a rig for the checks, and keeps each pose under a key of all that it was made from.
//!
//! Many checks look at the same frames, and an edit leaves most motions as they were.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, PoisonError};

use glam::Vec3;
use monster_definition::{MoveIndex, State};
use monster_rig::{MonsterRig, Pose, PoseInput, PoseSpan, Socket};

use crate::memory::{Key, Memory, bits_of};

/// The poses that one audit adds for one boss phase are kept until they hold this many joints between them.
const MOST_KEPT_JOINTS: usize = 150_000;

pub struct Poser {
    rig: Arc<MonsterRig>,
    memory: Memory,
    work: Mutex<Work>,
}

struct Work {
    /// Every pose is made here.
    pose: Pose,
    common_key: Option<Key>,
    /// The key of what plays in each state of each move.
    span_keys: BTreeMap<(State, Option<MoveIndex>), Key>,
    kept_joints: usize,
}

impl Poser {
    pub fn new(rig: Arc<MonsterRig>, memory: Memory) -> Self {
        let work = Work { pose: Pose::at_rest(&rig), common_key: None, span_keys: BTreeMap::new(), kept_joints: 0 };
        Self { rig, memory, work: Mutex::new(work) }
    }

    pub fn pose(&self, input: &PoseInput<'_>) -> Arc<Pose> {
        let work = &mut *self.work.lock().unwrap_or_else(PoisonError::into_inner);
        let key = self.key_of(input, work);
        let mut pose_afresh = || {
            self.rig.pose(input, &mut work.pose);
            Arc::new(work.pose.joints_only())
        };
        if work.kept_joints > MOST_KEPT_JOINTS {
            return self.memory.find(key).unwrap_or_else(pose_afresh);
        }
        self.memory.recall(key, || {
            work.kept_joints += self.rig.skeleton().joints().len();
            pose_afresh()
        })
    }

    /// Gives where one of the rig's sockets is in a pose, which is not kept itself.
    pub fn socket_position(&self, socket: &Socket, input: &PoseInput<'_>) -> Vec3 {
        let work = &mut *self.work.lock().unwrap_or_else(PoisonError::into_inner);
        self.memory.recall(self.key_of(input, work).and(socket.id.as_str()), || {
            self.rig.pose(input, &mut work.pose);
            socket.position(&work.pose)
        })
    }

    fn key_of(&self, input: &PoseInput<'_>, work: &mut Work) -> Key {
        let PoseInput { clock_ms, spans, turned, aim, lift, steer, broken } = *input;
        let common = *work.common_key.get_or_insert_with(|| self.memory.key_for("posing", self.rig.common_posing()));
        let mut key = common.and((clock_ms, turned.to_bits(), aim.map(bits_of), lift.to_bits(), steer, broken));
        for span in spans {
            let PoseSpan { state, play, age_ms, length_ms, walked, velocity } = *span;
            let name = (state as usize, play);
            let span_key = || self.memory.key_for(name, self.rig.span_posing(span));
            let span_key = *work.span_keys.entry((state, play)).or_insert_with(span_key);
            key = key.and((span_key, name, age_ms, length_ms, walked.to_bits(), velocity.to_array().map(f32::to_bits)));
        }
        key
    }
}
