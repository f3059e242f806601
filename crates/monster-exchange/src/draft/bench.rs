//! A draft as far as it has got, built so that it can be measured.

use glam::Vec3;
use monster_audit::pose_at;
use monster_definition::{Library, Loaded, Lod, State, load, readable_json};
use monster_rig::{JointIndex, Model, MonsterRig, Pose, RigBuilder, Vertex};
use monster_runtime::{MonsterRuntime, TrackId};
use serde_json::Value;

use super::DraftError;

pub struct Bench {
    pub loaded: Loaded,
    pub rig: MonsterRig,
}

fn unfit(cause: impl ToString) -> DraftError {
    DraftError::Unfit(cause.to_string())
}

impl Bench {
    pub fn new(file: &Value, model: &Model, earlier: Option<&Self>) -> Result<Self, DraftError> {
        let name = format!("{}.json", file["id"].as_str().unwrap_or_default());
        let loaded = load(&name, readable_json(file).as_bytes(), &Library::EMPTY).map_err(unfit)?;
        let (monster, mut builder) =
            (&loaded.definition, RigBuilder::new(&loaded.definition, Some(model)).map_err(unfit)?);
        if let Some(earlier) = earlier {
            builder = builder.reusing(monster, (&earlier.loaded.definition, &earlier.rig));
        }
        Ok(Self { rig: builder.finish().map_err(unfit)?, loaded })
    }

    pub fn height(&self) -> f32 {
        self.rig.height()
    }

    pub fn joint(&self, name: &str) -> Option<JointIndex> {
        self.rig.skeleton().find(name).filter(|_| self.has_role(name))
    }

    /// A node of the model may happen to have a role's name without playing it.
    fn has_role(&self, role: &str) -> bool {
        let mut roles = self.loaded.definition.body.model.iter().flat_map(|model| model.joints.keys());
        ["root", "body"].contains(&role) || roles.any(|it| it.as_str() == role)
    }

    /// The first of these space-separated roles that a node plays, or else `body`.
    pub fn first_of(&self, roles: &'static str) -> &'static str {
        roles.split(' ').find(|role| self.has_role(role)).unwrap_or("body")
    }

    pub fn name(&self, joint: JointIndex) -> &str {
        &self.rig.skeleton().joint(joint).name
    }

    pub fn carries(&self, joint: JointIndex, lower: JointIndex) -> bool {
        self.rig.skeleton().lineage(lower).any(|it| it == joint)
    }

    pub fn vertices(&self) -> &[Vertex] {
        &self.rig.mesh(Lod::Near).vertices
    }

    /// The joint that pulls a vertex most.
    pub fn joint_of(&self, vertex: &Vertex) -> JointIndex {
        self.rig.bindings()[usize::from(vertex.bindings[0])].joint
    }

    pub fn points(&self, pose: &Pose) -> Vec<Vec3> {
        let skin: Vec<_> = self.rig.skin(pose).collect();
        self.vertices().iter().map(|vertex| vertex.skinned(&skin)).collect()
    }

    /// At rest with no clip, and otherwise a share of the way through it.
    pub fn in_clip(&self, clip: Option<usize>, through: f32) -> Pose {
        let mut pose = Pose::at_rest(&self.rig);
        if let Some(clip) = clip {
            self.rig.pose_clip_in_place(clip, self.rig.clips()[clip].duration_ms as f32 * through, &mut pose);
        }
        pose
    }

    /// Unsteered, at shares of the way through one span of a track.
    pub fn in_track(&self, track: &TrackId, span: usize, shares: &[f32]) -> Vec<Pose> {
        let runtime = MonsterRuntime::new(self.loaded.definition.clone().into());
        let timeline = runtime.track(track).expect("the draft has every track that is measured");
        let span = timeline.spans()[span];
        let pose = |share: &f32| {
            let (mut pose, ms) = (Pose::at_rest(&self.rig), span.start_ms + (span.length_ms as f32 * share) as i64);
            pose_at(&self.rig, &timeline.moment(ms), false, &mut pose);
            pose
        };
        shares.iter().map(pose).collect()
    }

    /// Where the checks look at it.
    pub fn idle(&self) -> Pose {
        self.in_track(&TrackId::State(State::Idle), 0, &[0.5]).remove(0)
    }
}
