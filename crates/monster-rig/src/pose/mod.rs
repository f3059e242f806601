//! Defines [`Pose`] and its input. Posing is a pure function of that input, and starts from rest each time.

mod figure;
mod solve;
mod swing;

use figure::Figure;
pub(crate) use figure::middle_joint;
use glam::{Affine3A, Quat, Vec2, Vec3};
use monster_definition::{MoveIndex, State};

use crate::{JointIndex, MonsterRig, Transform};

/// The scale of a part that has been broken off. At 0 its normals would have no direction.
const BROKEN_OFF: f32 = 1e-4;

/// A span that the monster is in, or lately was.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PoseSpan {
    /// The state, which picks the motion in `body.states` unless the move has its own.
    pub state: State,
    /// The attack or action that the span is a phase of, if any.
    pub play: Option<MoveIndex>,
    /// How long ago the span began.
    pub age_ms: i64,
    /// The span's length if nothing cuts it short.
    pub length_ms: u32,
    /// Metres that the monster had walked before the span began.
    pub walked: f64,
    /// The monster's velocity, in metres a second: x is to its left and y is forward.
    pub velocity: Vec2,
}

impl PoseSpan {
    /// A span in which the monster stands still and has reached the end of a state's motion.
    pub fn settled(state: State) -> Self {
        Self { state, play: None, age_ms: 1000, length_ms: 1000, walked: 0.0, velocity: Vec2::ZERO }
    }
}

/// Everything that a pose depends on. All of it comes from runtime state.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PoseInput<'a> {
    /// The time that drives breathing and other waves.
    pub clock_ms: i64,
    /// The current span, then those before it. With none, the pose is the rest pose.
    pub spans: &'a [PoseSpan],
    /// The total radians turned, in either direction. The feet shuffle as it grows.
    pub turned: f32,
    /// A point of root space to look at.
    pub aim: Option<Vec3>,
    /// Metres that the runtime holds the body above its root.
    pub lift: f32,
    /// Whether an attack's socket is steered into its contact. Turn it off to see the key poses alone.
    pub steer: bool,
    /// A bit for each of the monster's `breakable` parts that is broken, by its index.
    pub broken: u8,
}

impl<'a> PoseInput<'a> {
    /// An input with no turning, aim or lift, and with steering on.
    pub fn new(clock_ms: i64, spans: &'a [PoseSpan]) -> Self {
        Self { clock_ms, spans, turned: 0.0, aim: None, lift: 0.0, steer: true, broken: 0 }
    }
}

/// The joints of one rig, in root space. It owns the working memory too, so posing allocates nothing.
#[derive(Clone, Debug)]
pub struct Pose {
    now: Figure,
    /// The body at an earlier time, for secondary motion.
    earlier: Figure,
    /// How far the tip of each secondary joint trails, in metres.
    trails: Vec<Vec3>,
    /// How far the tip of each swinging joint is from where it would hang still, in metres.
    sways: Vec<Vec3>,
    /// How free each joint is to trail or swing, from 0 to 1.
    freedoms: Vec<f32>,
}

impl Pose {
    /// Allocates a pose for this rig, and for no other. Keep it, and pose it again each frame.
    pub fn at_rest(rig: &MonsterRig) -> Self {
        let figure = Figure::at_rest(rig);
        let trails = vec![Vec3::ZERO; rig.motions.trailers.len()];
        let sways = vec![Vec3::ZERO; rig.motions.swingers.len()];
        let freedoms = vec![1.0; rig.skeleton.joints().len()];
        Self { now: figure.clone(), earlier: figure, trails, sways, freedoms }
    }

    /// Copies the joints alone, in a quarter of the memory. The copy is only for reading: posing it panics.
    pub fn joints_only(&self) -> Self {
        Self {
            now: self.now.joints_only(),
            earlier: Figure::default(),
            trails: Vec::new(),
            sways: Vec::new(),
            freedoms: Vec::new(),
        }
    }

    /// The transform from a joint's space to root space. Panics on a joint that the rig lacks.
    pub fn world(&self, joint: JointIndex) -> Affine3A {
        self.now.world[joint.0]
    }

    /// A joint's transform relative to its parent.
    pub fn local(&self, joint: JointIndex) -> Transform {
        self.now.locals[joint.0]
    }

    /// The joint's pivot, in metres in root space.
    pub fn position(&self, joint: JointIndex) -> Vec3 {
        self.now.position(joint)
    }
}

impl MonsterRig {
    /// Returns a pose to the rest pose.
    pub fn reset(&self, pose: &mut Pose) {
        pose.now.reset(&self.skeleton);
        pose.now.update(&self.skeleton, JointIndex::ROOT);
    }

    /// Turns one joint by a rotation in root space, carrying all that hangs from it.
    pub fn turn_joint(&self, pose: &mut Pose, joint: JointIndex, rotation: Quat) {
        pose.now.turn(&self.skeleton, joint, rotation);
    }

    /// Poses the rig by one of the model's own clips, exactly as it was keyed. Times past its end hold the last key.
    pub fn pose_clip(&self, clip: usize, time_ms: f32, pose: &mut Pose) {
        pose.now.reset(&self.skeleton);
        self.clips[clip].apply(time_ms, &mut pose.now.locals);
        pose.now.update(&self.skeleton, JointIndex::ROOT);
    }

    /// Like [`pose_clip`](Self::pose_clip), but with the clip's [travel](Self::clip_travel) taken out.
    pub fn pose_clip_in_place(&self, clip: usize, time_ms: f32, pose: &mut Pose) {
        pose.now.reset(&self.skeleton);
        self.apply_in_place(clip, time_ms, &mut pose.now.locals);
        pose.now.update(&self.skeleton, JointIndex::ROOT);
    }

    pub(crate) fn apply_in_place(&self, clip: usize, time_ms: f32, locals: &mut [Transform]) {
        self.clips[clip].apply(time_ms, locals);
        let through = (time_ms / self.clips[clip].duration_ms.max(1) as f32).clamp(0.0, 1.0);
        locals[JointIndex::MODEL.0].translation -= self.travels[clip] * through;
    }

    /// The metres walked in one cycle of a state's steps. It is `None` if the state has no gait and no clip with a stride.
    pub fn stride(&self, state: State) -> Option<f32> {
        self.motions.stride(&PoseSpan::settled(state))
    }

    /// Gives all of the rig that every pose depends on. Two rigs give the same pose for an input if this is equal, and
    /// the [`span_posing`](Self::span_posing) of each of its spans is too.
    pub fn common_posing(&self) -> impl PartialEq + Send + use<> {
        let Self { skeleton, sockets, motions, clips, travels, height, .. } = self;
        (skeleton.clone(), sockets.clone(), motions.common_part(), clips.clone(), travels.clone(), *height)
    }

    /// Gives the part of the rig that plays in a span. It depends only on the span's state and move.
    pub fn span_posing(&self, span: &PoseSpan) -> impl PartialEq + Send + use<> {
        self.motions.part_for(span)
    }

    /// Poses the rig for an input. `pose` must have been made for this rig; what it held before makes no difference.
    pub fn pose(&self, input: &PoseInput<'_>, pose: &mut Pose) {
        if input.spans.is_empty() {
            return self.reset(pose);
        }
        self.solve(input, 0, &mut pose.now);
        self.find_freedoms(input, &mut pose.freedoms);
        self.trail(input, pose);
        self.swing(input, pose);
        for (part, &joint) in self.motions.breakable.iter().enumerate() {
            if let Some(joint) = joint.filter(|_| input.broken >> part & 1 == 1) {
                pose.now.locals[joint.0].scale = Vec3::splat(BROKEN_OFF);
                pose.now.update(&self.skeleton, joint);
            }
        }
    }
}
