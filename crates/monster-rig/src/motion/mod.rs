//! A definition's poses and motions, compiled against a skeleton.

mod channels;
mod compile;
mod play;

pub use channels::Channels;
use glam::Vec3;
use monster_definition::{Contact, Ease, Gait, MoveIndex};

use crate::{JointIndex, PoseSpan};

#[derive(Clone, Debug)]
pub struct Limb {
    pub joints: [JointIndex; 3],
    pub is_leg: bool,
    /// When in the stride it steps.
    pub phase: f32,
    /// The way its middle joint points, for when the pose leaves it straight.
    pub fold: Vec3,
}

#[derive(Clone, Copy, Debug)]
struct Key {
    /// `None` for a pose that is settled into at once and held.
    at: Option<f32>,
    pose: usize,
    ease: Ease,
}

#[derive(Clone, Copy, Debug)]
enum Rhythm {
    PeriodMs(u32),
    PerStride(f32),
}

/// One joint's share of a wave.
#[derive(Clone, Copy, Debug)]
struct Wave {
    joint: JointIndex,
    crest: channels::JointChange,
    rhythm: Rhythm,
    phase: f32,
}

#[derive(Clone, Debug)]
struct Motion {
    /// Never empty.
    keys: Vec<Key>,
    waves: Vec<Wave>,
    ambient: f32,
    gait: Option<Gait>,
    clip: Option<Excerpt>,
}

/// A part of one of the model's clips.
#[derive(Clone, Copy, Debug)]
struct Excerpt {
    index: usize,
    range: [f32; 2],
    stride: Option<f32>,
}

/// What steers an attack's socket into its contact.
#[derive(Clone, Debug)]
pub struct Striker {
    pub socket: usize,
    /// The limb that carries the socket, if one does.
    pub limb: Option<usize>,
    pub contact: Contact,
}

/// A secondary-motion joint.
#[derive(Clone, Copy, Debug)]
pub struct Trailer {
    pub joint: JointIndex,
    pub lag_ms: u32,
    /// The far end of its bone, in its own space.
    pub tip: Vec3,
}

#[derive(Clone, Debug)]
pub struct Motions {
    pub limbs: Vec<Limb>,
    pub trailers: Vec<Trailer>,
    pub look: Option<JointIndex>,
    /// Metres that the feet shuffle for each radian turned.
    turn_radius: f32,
    /// The first is the rest pose.
    poses: Vec<Channels>,
    stance: Option<usize>,
    ambient: Vec<Wave>,
    /// By `State`.
    states: Vec<Motion>,
    /// By the definition's index, then by phase.
    attacks: Vec<[Option<Motion>; 3]>,
    actions: Vec<[Option<Motion>; 3]>,
    strikers: Vec<Option<Striker>>,
}

impl Motions {
    pub fn rest(&self) -> &Channels {
        &self.poses[0]
    }

    fn of(&self, span: &PoseSpan) -> &Motion {
        let phases = match span.play {
            Some(MoveIndex::Attack(index)) => self.attacks.get(index),
            Some(MoveIndex::Action(index)) => self.actions.get(index),
            None => None,
        };
        let own = phases.zip(span.state.phase()).and_then(|(phases, phase)| phases[phase as usize].as_ref());
        own.unwrap_or(&self.states[span.state as usize])
    }
}
