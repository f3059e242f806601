//! Loads and builds a draft as far as it has got, so that the next guesses can be measured on its rig.

use glam::Vec3;
use monster_audit::{Steering, pose_at};
use monster_definition::{Library, Loaded, Lod, State, load, readable_json};
use monster_rig::{JointIndex, Model, MonsterRig, Pose, RigBuilder, Vertex};
use monster_runtime::{MonsterRuntime, TrackId};
use serde_json::Value;

use super::DraftError;
use super::study::mean;

pub struct Prototype {
    pub loaded: Loaded,
    pub rig: MonsterRig,
}

fn unfit(cause: impl ToString) -> DraftError {
    DraftError::Unfit(cause.to_string())
}

impl Prototype {
    /// Builds a draft's file. The meshes of an `earlier` prototype are reused wherever they would be the same.
    pub fn new(file: &Value, model: &Model, earlier: Option<&Self>) -> Result<Self, DraftError> {
        let name = format!("{}.json", file["id"].as_str().unwrap_or_default());
        let loaded = load(&name, readable_json(file).as_bytes(), &Library::EMPTY).map_err(unfit)?;
        let mut builder = RigBuilder::new(&loaded.definition, Some(model)).map_err(unfit)?;
        if let Some(earlier) = earlier {
            builder = builder.reusing(&loaded.definition, (&earlier.loaded.definition, &earlier.rig));
        }
        Ok(Self { rig: builder.finish().map_err(unfit)?, loaded })
    }

    /// Returns its `locomotion.height`, in metres.
    pub fn height(&self) -> f32 {
        self.rig.height()
    }

    /// Returns the joint that plays a role, such as `head`.
    pub fn joint(&self, role: &str) -> Option<JointIndex> {
        // A node of the model may happen to have a role's name without playing it.
        if self.has_role(role) { self.rig.skeleton().find(role) } else { None }
    }

    fn has_role(&self, role: &str) -> bool {
        let mut assigned = self.loaded.definition.body.model.iter().flat_map(|model| model.joints.keys());
        ["root", "body"].contains(&role) || assigned.any(|id| id.as_str() == role)
    }

    /// Returns the first of these space-separated roles that a node plays, or else `body`.
    pub fn first_role_of(&self, roles: &'static str) -> &'static str {
        roles.split(' ').find(|role| self.has_role(role)).unwrap_or("body")
    }

    pub fn joint_name(&self, joint: JointIndex) -> &str {
        &self.rig.skeleton().joint(joint).name
    }

    /// Returns whether `lower` is `joint`, or hangs from it.
    pub fn carries(&self, joint: JointIndex, lower: JointIndex) -> bool {
        self.rig.skeleton().lineage(lower).any(|ancestor| ancestor == joint)
    }

    /// Returns the vertices of the near mesh.
    pub fn vertices(&self) -> &[Vertex] {
        &self.rig.mesh(Lod::Near).vertices
    }

    /// Returns the joint that pulls a vertex most.
    pub fn joint_of(&self, vertex: &Vertex) -> JointIndex {
        self.rig.bindings()[usize::from(vertex.bindings[0])].joint
    }

    /// Returns where each vertex is in a pose.
    pub fn points(&self, pose: &Pose) -> Vec<Vec3> {
        let skin: Vec<_> = self.rig.skin(pose).collect();
        self.vertices().iter().map(|vertex| self.rig.point(vertex, &skin)).collect()
    }

    /// Returns the middle of the vertices that a joint carries, when they are at `points`.
    pub fn center_of(&self, joint: JointIndex, points: &[Vec3]) -> Vec3 {
        let is_carried = self.carried_by(&[joint]);
        let carried = self.vertices().iter().zip(points).filter(|(vertex, _)| is_carried[self.joint_of(vertex).0]);
        mean(carried.map(|(_, &point)| point))
    }

    /// Says, for each joint, whether it is one of `tops` or hangs from one.
    pub fn carried_by(&self, tops: &[JointIndex]) -> Vec<bool> {
        let joints = (0..self.rig.skeleton().joints().len()).map(JointIndex);
        joints.map(|joint| tops.iter().any(|&top| self.carries(top, joint))).collect()
    }

    pub fn rest_points(&self) -> Vec<Vec3> {
        self.points(&Pose::at_rest(&self.rig))
    }

    /// Returns the pose at a share of the way through a clip, played in place.
    pub fn pose_in_clip(&self, clip: usize, share: f32) -> Pose {
        let mut pose = Pose::at_rest(&self.rig);
        self.rig.pose_clip_in_place(clip, self.rig.clips()[clip].duration_ms as f32 * share, &mut pose);
        pose
    }

    /// Returns the unsteered poses at shares of the way through one span of a track.
    pub fn poses_in_span(&self, track: &TrackId, span_index: usize, shares: &[f32]) -> Vec<Pose> {
        let runtime = MonsterRuntime::new(self.loaded.definition.clone().into());
        let timeline = runtime.track(track).expect("the draft has every track that is measured");
        let span = timeline.spans()[span_index];
        let pose_at_share = |share: &f32| {
            let t_ms = span.start_ms + (span.length_ms as f32 * share) as i64;
            let mut pose = Pose::at_rest(&self.rig);
            pose_at(&self.rig, &timeline.moment(t_ms), Steering::Off, &mut pose);
            pose
        };
        shares.iter().map(pose_at_share).collect()
    }

    /// Returns the pose in the middle of the idle state, which is where the conformance checks measure colliders.
    pub fn idle_pose(&self) -> Pose {
        self.poses_in_span(&TrackId::State(State::Idle), 0, &[0.5]).remove(0)
    }
}
