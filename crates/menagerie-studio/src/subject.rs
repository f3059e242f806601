//! The monster that is being edited: its text as loaded, and its pose at the frame that the author sees.

use glam::{Affine3A, Quat};
use monster_audit::{Steering, pose_at};
use monster_definition::{Loaded, MonsterDefinition, Source, load};
use monster_rig::{JointIndex, Model, MonsterRig, Pose, RigBuilder};
use monster_runtime::{MonsterRuntime, Placement, Timeline};
use serde::Deserialize;
use serde_json::Value;

use crate::document::Document;
use crate::{LIBRARY, Refusal};

/// All that a monster's text is read with.
pub struct Workshop {
    /// The path of the file that is being edited.
    pub file_name: String,
    /// The user's other files that it extends or includes.
    pub others: Box<dyn Source>,
    pub model: Option<Model>,
    /// The monster in the form that the page last built, and that rig. Its meshes are used while they still fit.
    pub built: Option<(MonsterDefinition, MonsterRig)>,
}

impl Default for Workshop {
    fn default() -> Self {
        Self { file_name: "monster.json".to_owned(), others: Box::new(LIBRARY), model: None, built: None }
    }
}

/// The moment that is on the stage.
#[derive(Clone, Debug, Deserialize)]
pub struct Frame {
    /// The ID of a track, such as `state.idle`.
    pub track: String,
    pub t_ms: i64,
    #[serde(default)]
    pub boss_phase: usize,
    /// The degrees by which the viewer has turned the monster.
    #[serde(default)]
    pub facing: f32,
}

pub struct Subject {
    pub loaded: Loaded,
    pub resolved: Value,
    pub boss_phase: usize,
    pub runtime: MonsterRuntime,
    /// It can be posed, and has no generated meshes.
    pub rig: MonsterRig,
}

/// A subject at one frame.
pub struct Posed<'a> {
    pub subject: &'a Subject,
    pub timeline: Timeline,
    /// The time within the timeline's current loop.
    pub t_ms: i64,
    pub pose: Pose,
    /// The transform from the monster's root space to the world.
    pub root: Affine3A,
    facing: f32,
}

impl Workshop {
    pub fn load(&self, text: &str) -> Result<Loaded, Refusal> {
        Ok(load(&self.file_name, text.as_bytes(), self.others.as_ref())?)
    }

    pub fn open(&self, text: &str, boss_phase: usize) -> Result<Subject, Refusal> {
        let loaded = self.load(text)?;
        let boss_phase = boss_phase.min(loaded.definition.phases.len());
        let form = loaded.definition.in_phase(boss_phase)?;
        let rig = RigBuilder::new(&form, self.model.as_ref())?.unmeshed();
        Ok(Subject {
            resolved: loaded.definition.to_value(),
            runtime: MonsterRuntime::new(form.into()),
            boss_phase,
            rig,
            loaded,
        })
    }

    /// Gives a subject's rig with its meshes.
    pub fn meshed(&self, subject: &Subject) -> Result<MonsterRig, Refusal> {
        let mut builder = RigBuilder::new(subject.monster(), self.model.as_ref())?;
        if let Some((earlier, rig)) = &self.built {
            builder = builder.reusing(subject.monster(), (earlier, rig));
        }
        Ok(builder.finish()?)
    }
}

impl Subject {
    /// Gives the monster in the form that is showing.
    pub fn monster(&self) -> &MonsterDefinition {
        self.runtime.definition()
    }

    pub fn text(&self) -> &str {
        self.loaded.origin.text()
    }

    pub(crate) fn document(&self) -> Document {
        Document::new(self.text(), self.resolved.clone())
    }

    pub fn timeline(&self, track: &str) -> Result<Timeline, Refusal> {
        Ok(self.runtime.track(&self.runtime.track_id(track)?)?)
    }

    pub fn pose(&self, timeline: &Timeline, t_ms: i64, steering: Steering) -> Pose {
        let mut pose = Pose::at_rest(&self.rig);
        pose_at(&self.rig, &timeline.moment(t_ms), steering, &mut pose);
        pose
    }

    /// Gives the pose by which the checks measure its colliders.
    pub fn idle_pose(&self) -> Result<Pose, Refusal> {
        let idle = self.timeline("state.idle")?;
        Ok(self.pose(&idle, idle.duration_ms() / 2, Steering::On))
    }

    pub fn at(&self, frame: &Frame) -> Result<Posed<'_>, Refusal> {
        let timeline = self.timeline(&frame.track)?;
        let duration_ms = timeline.duration_ms().max(1);
        let t_ms = if timeline.is_looping() {
            frame.t_ms.rem_euclid(duration_ms)
        } else {
            frame.t_ms.clamp(0, duration_ms - 1)
        };
        let pose = self.pose(&timeline, frame.t_ms, Steering::Off);
        let mut posed = Posed { subject: self, timeline, t_ms, pose, root: Affine3A::IDENTITY, facing: frame.facing };
        posed.root = posed.root_at(frame.t_ms);
        Ok(posed)
    }

    pub fn joint(&self, name: &str) -> Result<JointIndex, Refusal> {
        self.rig.skeleton().find(name).ok_or_else(|| Refusal(format!("it has no joint named {name:?}")))
    }
}

impl Posed<'_> {
    /// Gives the transform from root space to the world at any time, with the lunge of that time.
    pub fn root_at(&self, t_ms: i64) -> Affine3A {
        let placement =
            Placement { yaw: self.facing.to_radians(), ..Placement::default() }.at(&self.timeline.moment(t_ms));
        Affine3A::from_rotation_translation(Quat::from_rotation_y(placement.yaw), placement.position)
    }

    /// Gives the transform to the world from the rest pose, for whatever a joint carries.
    pub fn carried_by(&self, joint: JointIndex) -> Affine3A {
        self.root * self.pose.world(joint) * self.subject.rig.skeleton().joint(joint).rest_world.inverse()
    }

    /// Does as [`carried_by`](Self::carried_by) for a joint's parent.
    pub fn above(&self, joint: JointIndex) -> Affine3A {
        self.carried_by(self.subject.rig.skeleton().joint(joint).parent.unwrap_or(JointIndex::ROOT))
    }
}
