//! Holds a definition's poses and motions, compiled against a skeleton.

mod channels;
mod compile;
mod play;

pub use play::eased;

pub use channels::Channels;
use glam::Vec3;
use monster_definition::{Contact, Ease, Gait, MoveIndex};

use crate::{JointIndex, PoseSpan};

#[derive(Clone, Debug, PartialEq)]
pub struct Limb {
    /// The upper, middle and end joints, such as hip, knee and ankle.
    pub joints: [JointIndex; 3],
    pub is_leg: bool,
    /// How far, from 0 to 1, a leg's cycle runs ahead of the stride.
    pub phase: f32,
    /// The way its middle joint points, for when the pose leaves it straight.
    pub fold: Vec3,
}

#[derive(Clone, Copy, Debug, PartialEq)]
struct Key {
    /// When the pose is reached, as a fraction of the span. `None` for a pose that is settled into and held.
    at: Option<f32>,
    /// An index into `Motions::poses`.
    pose: usize,
    ease: Ease,
}

/// What sets the pace of a wave: the clock, or the distance walked.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Rhythm {
    PeriodMs(u32),
    PerStride(f32),
}

/// One joint's share of a wave.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Wave {
    joint: JointIndex,
    crest: channels::JointChange,
    rhythm: Rhythm,
    /// Cycles by which it runs ahead.
    phase: f32,
}

#[derive(Clone, Debug, PartialEq)]
struct Motion {
    /// The keys in order of time. There is at least one.
    keys: Vec<Key>,
    waves: Vec<Wave>,
    /// The factor on the waves that run in every state.
    ambient: f32,
    gait: Option<Gait>,
    clip: Option<ClipExcerpt>,
}

/// A part of one of the model's clips.
#[derive(Clone, Copy, Debug, PartialEq)]
struct ClipExcerpt {
    index: usize,
    /// The start and end of the part, as fractions of the clip.
    range: [f32; 2],
    /// Metres covered in one loop, if the clip follows distance and not time.
    stride: Option<f32>,
}

/// What steers an attack's socket into its contact.
#[derive(Clone, Debug, PartialEq)]
pub struct Striker {
    /// An index into the rig's sockets.
    pub socket: usize,
    /// The limb that carries the socket, if one does.
    pub limb: Option<usize>,
    pub contact: Contact,
}

/// A joint with secondary motion, which trails the rest of the body.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Trailer {
    pub joint: JointIndex,
    pub lag_ms: u32,
    /// The far end of its bone, in its own space.
    pub tip: Vec3,
}

/// A joint whose bone hangs and swings.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Swinger {
    pub joint: JointIndex,
    pub pendulum: crate::Pendulum,
    /// The far end of its bone, in its own space.
    pub tip: Vec3,
    /// The limb that it is a joint of, if any.
    pub limb: Option<usize>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Motions {
    pub limbs: Vec<Limb>,
    pub trailers: Vec<Trailer>,
    /// Each lag that any of the trailers has, once.
    pub lags_ms: Vec<u32>,
    pub swingers: Vec<Swinger>,
    /// The joint that each of the monster's `breakable` parts takes with it, if any.
    pub breakable: Vec<Option<JointIndex>>,
    pub look: Option<JointIndex>,
    /// Metres that the feet shuffle for each radian turned.
    turn_radius: f32,
    /// The key poses. The first is the rest pose.
    poses: Vec<Channels>,
    /// The index of the pose that is added to every other.
    stance: Option<usize>,
    /// The waves that run in every state.
    ambient: Vec<Wave>,
    /// The motion of each `State`.
    states: Vec<Motion>,
    /// Each attack's own motions, by phase. `actions` is the same for actions.
    attacks: Vec<[Option<Motion>; 3]>,
    actions: Vec<[Option<Motion>; 3]>,
    /// One for each attack. `None` if the rig lacks its contact's socket.
    strikers: Vec<Option<Striker>>,
}

impl Motions {
    pub fn rest(&self) -> &Channels {
        &self.poses[0]
    }

    /// The metres walked in one cycle of a span's motion, if the distance walked drives it.
    pub fn stride(&self, span: &PoseSpan) -> Option<f32> {
        let motion = self.of(span);
        motion.gait.map(|gait| gait.stride).or(motion.clip.and_then(|clip| clip.stride))
    }

    /// Gives a copy with only what every span shares. The stance is its one pose.
    pub fn common_part(&self) -> Self {
        Self {
            limbs: self.limbs.clone(),
            trailers: self.trailers.clone(),
            lags_ms: self.lags_ms.clone(),
            swingers: self.swingers.clone(),
            breakable: self.breakable.clone(),
            look: self.look,
            turn_radius: self.turn_radius,
            poses: self.stance.iter().map(|&stance| self.poses[stance].clone()).collect(),
            stance: None,
            ambient: self.ambient.clone(),
            states: Vec::new(),
            attacks: Vec::new(),
            actions: Vec::new(),
            strikers: Vec::new(),
        }
    }

    /// Gives all that a span adds to the [common part](Self::common_part).
    pub fn part_for(&self, span: &PoseSpan) -> impl PartialEq + Send + use<> {
        let motion = self.of(span);
        let poses: Vec<Channels> = motion.keys.iter().map(|key| self.poses[key.pose].clone()).collect();
        let striker = match span.play {
            Some(MoveIndex::Attack(index)) => self.strikers.get(index).cloned(),
            _ => None,
        };
        (motion.clone(), poses, striker)
    }

    /// The motion that plays in a span: its move's own, or else its state's.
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
