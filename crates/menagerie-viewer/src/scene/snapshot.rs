//! Describes the frame on screen as numbers, for scripts and tests.

use std::collections::BTreeMap;

use menagerie_game::ring::Summary;
use monster_definition::{Lod, MonsterId};
use monster_rig::{JointIndex, Pose};
use monster_runtime::Sample;
use serde::Serialize;

use super::Viewer;

/// In a crowd, it describes the monster in the middle.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Snapshot<'a> {
    pub monster: &'a MonsterId,
    /// The time since the start of what is playing.
    pub t_ms: i64,
    /// The level of detail that was last drawn.
    pub lod: Lod,
    /// What the runtime says of this moment. It is `None` while a model's own clip plays, and in the ring.
    pub sample: Option<Sample<'a>>,
    /// Where each joint is in the world, in metres, by its name.
    pub joints: BTreeMap<&'a str, [f32; 3]>,
    /// Where each socket is in the world, in metres, by its ID.
    pub sockets: BTreeMap<&'a str, [f32; 3]>,
    /// The state of the fighters, in the ring.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub bout: Option<Summary>,
}

impl Viewer {
    pub fn snapshot(&self) -> Snapshot<'_> {
        let rig = self.subject.rig();
        let t_ms = self.playback.t_ms();
        let mut pose = Pose::at_rest(rig);
        let root = self.pose_at(t_ms, &mut pose);
        let mut joints = BTreeMap::new();
        for (index, joint) in rig.skeleton().joints().iter().enumerate() {
            joints.insert(joint.name.as_str(), root.to_world(pose.position(JointIndex(index))).into());
        }
        let mut sockets = BTreeMap::new();
        for socket in rig.sockets() {
            sockets.insert(socket.id.as_str(), root.to_world(socket.position(&pose)).into());
        }
        Snapshot {
            monster: &self.subject.definition().id,
            t_ms,
            lod: self.lod,
            bout: self.playback.bout().map(Summary::of),
            sample: self.playback.sample(),
            joints,
            sockets,
        }
    }
}
