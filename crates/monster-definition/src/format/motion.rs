//! Defines key poses, the motions that play them, and the effects of moves.

use std::collections::BTreeMap;

use super::{Color, Phase, Size, Xyz};
use crate::{Id, MoveId};

record! {
    /// A set of changes from the rest pose. A name that ends in "-*" sets the left side and mirrors it on the right.
    pub struct Pose {
        /// The name by which motions, stances and other poses refer to it.
        pub id: Id,
        /// The ID of a pose that this one adds to. Default: the rest pose.
        pub base: Option<Id>,
        /// If true, swaps left and right in the result. Default false.
        #[serde(default)]
        pub flip: bool,
        /// Degrees about x, y and z, by joint. +x bows forward, +y turns to its left, and +z raises its left side.
        #[serde(default)]
        pub turn: BTreeMap<String, Xyz>,
        /// Metres to move each joint: left, up and forward.
        #[serde(default, rename = "move")]
        pub shift: BTreeMap<String, Xyz>,
        /// The factor on each joint's size: one, or one for each axis. Children are scaled too.
        #[serde(default)]
        pub scale: BTreeMap<String, Size>,
        /// Where each limb's wrist or ankle is put, in metres from the monster's origin. The limb bends to get there.
        #[serde(default)]
        pub reach: BTreeMap<String, Xyz>,
        /// Limbs that follow their joints' turns alone: a leg is no longer planted, and an inherited `reach` is
        /// dropped.
        #[serde(default)]
        pub free: Vec<String>,
    }

    /// How the body moves through one span, which is a state or a phase of a move. It starts from wherever the last
    /// span left the body.
    #[derive(Default)]
    #[serde(default)]
    pub struct Motion {
        /// The ID of one pose to settle into over 220 ms and then hold, in place of `keys`.
        pub pose: Option<Id>,
        /// Poses to pass through, in order of time. None is needed at 0, and the last is held.
        pub keys: Vec<Key>,
        /// Sine waves added on top, such as breathing or a sway.
        pub waves: Vec<Wave>,
        /// The factor on `body.waves` during this motion, from 0 to 4. Default 1.
        pub ambient: Option<f32>,
        /// Makes the legs step as it travels. Without this or a clip, their feet slide.
        pub gait: Option<Gait>,
        /// The name of one of the model's clips. It loops in idle, investigate, pursue and reposition, and is stretched
        /// to fit any other span.
        pub clip: Option<String>,
        /// The start and end of the part of the clip to use, as fractions of its length. Default [0, 1].
        pub clip_range: Option<[f32; 2]>,
        /// Metres covered in one loop of the clip. With this the clip follows distance and not time, so its feet do not
        /// slide.
        pub clip_stride: Option<f32>,
    }

    /// A pose to be reached at a point of a span.
    pub struct Key {
        /// When the pose is reached, from 0 at the span's start to 1 at its end.
        pub at: f32,
        /// The ID of an entry of `body.poses`.
        pub pose: Id,
        /// How the speed changes on the way to this key. Default: smooth.
        pub ease: Option<Ease>,
    }

    /// A sine wave added to joints. It has either `period_ms` or `per_stride`.
    pub struct Wave {
        /// The joints that it moves, at least one. A name that ends in "-*" stands for both sides.
        pub joints: Vec<String>,
        /// Degrees about x, y and z at the crest; the trough is the opposite. Default [0, 0, 0].
        pub turn: Option<Xyz>,
        /// Metres along x, y and z at the crest. Default [0, 0, 0].
        #[serde(rename = "move")]
        pub shift: Option<Xyz>,
        /// Growth along x, y and z at the crest, from -1 to 1: 0.1 is about 10%. Default [0, 0, 0].
        pub swell: Option<Xyz>,
        /// Milliseconds that one cycle takes. At least 1.
        pub period_ms: Option<u32>,
        /// Cycles in one stride of the motion's `gait`, so that the wave follows distance and not time.
        pub per_stride: Option<f32>,
        /// Cycles by which it runs ahead: 0.25 starts at the crest. Default 0.
        pub phase: Option<f32>,
        /// Cycles by which each entry of `joints` trails the one before, so that the wave travels along them. Default
        /// 0.
        pub spread: Option<f32>,
        /// If true, the right side of a "-*" pair runs half a cycle behind the left. Default false.
        #[serde(default)]
        pub alternate: bool,
    }

    /// Steps that follow the distance walked, so that planted feet keep still at any speed.
    #[derive(Copy)]
    pub struct Gait {
        /// Metres covered while every leg steps once.
        pub stride: f32,
        /// Metres that a foot is raised. Default: a tenth of `stride`.
        pub lift: Option<f32>,
        /// The share of a stride that a foot spends on the ground, from 0.1 to 0.9. Default 0.6.
        pub duty: Option<f32>,
    }

    /// The motions of one attack or action.
    pub struct MoveMotion {
        /// The ID of the attack or action that these motions are for.
        pub id: MoveId,
        /// The motion through the windup. Default: that of the state `windup`.
        pub startup: Option<Motion>,
        /// The motion through the active window. Default: that of the state `attack`.
        pub active: Option<Motion>,
        /// The motion through the recovery. Default: that of the state `recover`.
        pub recovery: Option<Motion>,
        /// What is drawn through the active window. With none, a projectile gets a bolt and any other move nothing.
        pub effect: Option<MoveEffect>,
    }

    /// What is drawn from an attack's real contact volume, or around the body in an action.
    #[derive(Copy)]
    pub struct MoveEffect {
        /// What it looks like.
        pub kind: EffectKind,
        /// Its colour, written "#rrggbb". It colours the move's telegraph too.
        pub color: Color,
    }
}

words! {
    /// How the speed changes on the way to a key.
    Ease {
        /// Moves at one speed all the way.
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
    /// The move's own motion for a phase. `None` if it leaves that phase to the motion of its state.
    pub fn during(&self, phase: Phase) -> Option<&Motion> {
        match phase {
            Phase::Startup => self.startup.as_ref(),
            Phase::Active => self.active.as_ref(),
            Phase::Recovery => self.recovery.as_ref(),
        }
    }
}
