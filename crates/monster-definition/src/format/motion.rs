//! Key poses, and how they are played.

use std::collections::BTreeMap;

use super::{Color, Phase, Size, Xyz};
use crate::{Id, MoveId};

record! {
    /// Changes from the rest pose. A name that ends in "-*" sets the left side and mirrors it on the right.
    pub struct Pose {
        /// What motions, stances and other poses call it.
        pub id: Id,
        /// A pose that this one adds to.
        pub base: Option<Id>,
        /// Swaps left and right in the result.
        #[serde(default)]
        pub flip: bool,
        /// Degrees by joint. +x bows forward, +y turns to its left, +z raises its left side.
        #[serde(default)]
        pub turn: BTreeMap<String, Xyz>,
        /// Metres by joint.
        #[serde(default, rename = "move")]
        pub shift: BTreeMap<String, Xyz>,
        /// Factors by joint. Children are scaled too.
        #[serde(default)]
        pub scale: BTreeMap<String, Size>,
        /// By limb: where IK puts its wrist or ankle, measured from the origin.
        #[serde(default)]
        pub reach: BTreeMap<String, Xyz>,
        /// Limbs that IK lets go of.
        #[serde(default)]
        pub free: Vec<String>,
    }

    /// How the body moves through one span. It starts from wherever the last span left it.
    #[derive(Default)]
    #[serde(default)]
    pub struct Motion {
        /// One pose to settle into and hold, in place of `keys`.
        pub pose: Option<Id>,
        /// Poses to pass through, in order of time. None is needed at 0, and the last is held.
        pub keys: Vec<Key>,
        /// Sine waves added on top, such as breathing or a sway.
        pub waves: Vec<Wave>,
        /// Scales `body.waves`. Default 1.
        pub ambient: Option<f32>,
        /// Makes the legs step as it travels. Without this or a clip, their feet slide.
        pub gait: Option<Gait>,
        /// One of the model's clips. It loops in the four intent states, and is fitted to the span in the others.
        pub clip: Option<String>,
        /// The part of the clip to use, as two fractions of its length.
        pub clip_range: Option<[f32; 2]>,
        /// Metres covered in one loop of the clip. With this it follows distance and not time, so its feet keep still.
        pub clip_stride: Option<f32>,
    }

    /// A pose to be reached at a point of a span.
    pub struct Key {
        /// When the pose is reached, as a fraction of the span. Timing itself belongs to the attack.
        pub at: f32,
        /// The ID of an entry of `body.poses`.
        pub pose: Id,
        /// How it is approached. Default: smooth.
        pub ease: Option<Ease>,
    }

    /// A sine wave added to joints. Has either `period_ms` or `per_stride`.
    pub struct Wave {
        /// The joints that it moves, at least one. A name that ends in "-*" stands for both sides.
        pub joints: Vec<String>,
        /// Degrees at the crest.
        pub turn: Option<Xyz>,
        /// Metres at the crest.
        #[serde(rename = "move")]
        pub shift: Option<Xyz>,
        /// Growth at the crest: 0.1 is about 10%.
        pub swell: Option<Xyz>,
        /// The time that one cycle takes. At least 1.
        pub period_ms: Option<u32>,
        /// Cycles in one stride of the gait, so that the wave follows distance and not time.
        pub per_stride: Option<f32>,
        /// Cycles by which it starts ahead.
        pub phase: Option<f32>,
        /// Cycles by which each entry of `joints` trails the one before.
        pub spread: Option<f32>,
        /// The right side of a "-*" pair runs half a cycle behind the left.
        #[serde(default)]
        pub alternate: bool,
    }

    /// Steps that follow the distance walked, so that planted feet keep still at any speed.
    #[derive(Copy)]
    pub struct Gait {
        /// Metres covered while every leg steps once.
        pub stride: f32,
        /// How high a foot is raised.
        pub lift: Option<f32>,
        /// The share of a stride that a foot spends on the ground. Default 0.6.
        pub duty: Option<f32>,
    }

    /// The motions of one attack or action.
    pub struct MoveMotion {
        /// The attack or action that these are for.
        pub id: MoveId,
        /// Through the windup. Default: the motion of the state `windup`.
        pub startup: Option<Motion>,
        /// Through the active window. Default: the motion of the state `attack`.
        pub active: Option<Motion>,
        /// Through the recovery. Default: the motion of the state `recover`.
        pub recovery: Option<Motion>,
        /// Drawn through the active window. With none, a projectile gets a bolt and any other move nothing.
        pub effect: Option<MoveEffect>,
    }

    /// What is drawn from an attack's real contact volume, or around the body in an action.
    #[derive(Copy)]
    pub struct MoveEffect {
        /// What it looks like.
        pub kind: EffectKind,
        /// Written "#rrggbb". It colours the move's telegraph too.
        pub color: Color,
    }
}

words! {
    /// How the speed changes on the way to a key.
    Ease {
        /// At one speed all the way.
        Linear = "linear",
        /// Starts and ends slowly.
        Smooth = "smooth",
        /// Starts slowly.
        In = "in",
        /// Ends slowly.
        Out = "out",
        /// Passes the pose and comes back.
        Overshoot = "overshoot",
    }
}

words! {
    /// The look of a move's effect. It changes nothing of where the move lands.
    EffectKind {
        /// A ribbon behind a blade or a claw.
        Slash = "slash",
        /// A ball of light with a tail.
        Bolt = "bolt",
        /// A thin shaft in flight.
        Dart = "dart",
        /// Light along the volume's length.
        Beam = "beam",
        /// Rings that spread over the floor to the volume's edge.
        Wave = "wave",
        /// Motes that fill the volume.
        Cloud = "cloud",
    }
}

impl MoveMotion {
    /// `None` if the move leaves that phase to the motion of its state.
    pub fn during(&self, phase: Phase) -> Option<&Motion> {
        [&self.startup, &self.active, &self.recovery][phase as usize].as_ref()
    }
}
