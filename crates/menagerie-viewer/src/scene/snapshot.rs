//! The frame on screen, as numbers.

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
    pub t_ms: i64,
    pub lod: Lod,
    /// `None` while a model's own clip plays, and in the ring.
    pub sample: Option<Sample<'a>>,
    pub joints: BTreeMap<&'a str, [f32; 3]>,
    pub sockets: BTreeMap<&'a str, [f32; 3]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub bout: Option<Summary>,
}

impl Viewer {
    pub fn snapshot(&self) -> Snapshot<'_> {
        let (rig, t_ms) = (self.subject.rig(), self.playback.t_ms());
        let mut pose = Pose::at_rest(rig);
        let root = self.pose_at(t_ms, &mut pose);
        let joints = rig.skeleton().joints().iter().enumerate();
        Snapshot {
            monster: &self.subject.definition().id,
            t_ms,
            lod: self.lod,
            bout: self.playback.bout().map(Summary::of),
            sample: self.playback.sample(),
            joints: joints
                .map(|(i, it)| (it.name.as_str(), root.to_world(pose.position(JointIndex(i))).into()))
                .collect(),
            sockets: rig
                .sockets()
                .iter()
                .map(|it| (it.id.as_str(), root.to_world(it.position(&pose)).into()))
                .collect(),
        }
    }
}
