//! Attacks, actions and the movesets that play them.

use glam::Vec3;

use super::Xyz;
use crate::{Factor, Id, MoveId, MovesetId, SocketId};

record! {
    /// A blow in three phases, each at least 1 ms long.
    pub struct Attack {
        pub id: MoveId,
        /// The windup.
        pub startup_ms: u32,
        /// While the contact can land.
        pub active_ms: u32,
        /// The opening afterwards.
        pub recovery_ms: u32,
        /// The wait before it can be used again, in real time.
        #[serde(default)]
        pub cooldown_ms: u32,
        /// The distance to a target at which it is used. Default: 0 to 1.5.
        pub range: Option<Range>,
        pub contact: Contact,
        /// Metres that the root stands ahead of its starting point at the end of each phase.
        pub lunge: Option<Lunge>,
        /// Multiplies the damage roll.
        #[serde(default)]
        pub scaling_factor: Factor,
        #[serde(default)]
        pub damage_type: DamageType,
        pub affinity: Option<Id>,
        #[serde(default)]
        pub posture_damage: u32,
        #[serde(default)]
        pub target: Target,
        /// When turning locks.
        #[serde(default)]
        pub facing: FacingLock,
        #[serde(default)]
        pub interruptible: Interruptible,
        #[serde(default)]
        pub cancel: Cancel,
        pub qte: Option<Qte>,
    }

    /// A move with an attack's three phases and no contact.
    pub struct Action {
        pub id: MoveId,
        /// What a game's rules make of it, such as guard, heal, roar, steal, wake or transform.
        pub kind: Option<Id>,
        pub startup_ms: u32,
        pub active_ms: u32,
        pub recovery_ms: u32,
        #[serde(default)]
        pub cooldown_ms: u32,
        #[serde(default)]
        pub interruptible: Interruptible,
    }

    /// Metres.
    #[derive(Copy)]
    pub struct Range {
        #[serde(default)]
        pub min: f32,
        pub max: f32,
    }

    /// The volume that hurts, in root space. The picture follows it, never the reverse.
    pub struct Contact {
        /// The socket that the rig steers into the volume.
        pub socket: SocketId,
        pub shape: ContactShape,
        /// For a sphere, capsule or sweep.
        pub radius: Option<f32>,
        /// A box's width, height and depth.
        pub size: Option<Xyz>,
        /// From the centre of one of a capsule's ends to the other.
        pub axis: Option<Xyz>,
        /// The centre of a volume that stays put. For a sweep, the pivot.
        pub at: Option<Xyz>,
        /// Points passed at even times through the active window, joined by straight lines.
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        pub path: Vec<Xyz>,
        /// The volume leaves the socket behind at the start of its path.
        #[serde(default)]
        pub projectile: bool,
    }

    #[derive(Copy, Default)]
    #[serde(default)]
    pub struct Lunge {
        pub startup: f32,
        pub active: f32,
        pub recovery: f32,
    }

    /// Whether broken posture can stop each phase.
    #[derive(Copy)]
    #[serde(default)]
    pub struct Interruptible {
        pub startup: bool,
        pub active: bool,
        pub recovery: bool,
    }

    /// The defender's timing windows, plus or minus, around the contact.
    #[derive(Copy)]
    #[serde(default)]
    pub struct Qte {
        pub parry_window_ms: u32,
        pub dodge_window_ms: u32,
    }

    /// Steps played in order.
    pub struct Moveset {
        pub id: MovesetId,
        /// The distance to a target at which it is chosen.
        pub range: Option<Range>,
        #[serde(rename = "loop", default)]
        pub looping: bool,
        /// An idle span between loops.
        #[serde(default)]
        pub loop_delay_ms: u32,
        pub steps: Vec<Step>,
    }

    /// Exactly one of `intent`, `attack` and `action`.
    #[derive(Default)]
    pub struct Step {
        /// idle, investigate, pursue or reposition.
        pub intent: Option<State>,
        /// How long the intent lasts.
        pub duration_ms: Option<u32>,
        pub attack: Option<MoveId>,
        /// Lengthens the attack's recovery in this step alone.
        pub recovery_extra_ms: Option<u32>,
        pub action: Option<MoveId>,
    }
}

words! {
    /// The nine states of a monster.
    State {
        Idle = "idle",
        Investigate = "investigate",
        Pursue = "pursue",
        Reposition = "reposition",
        Windup = "windup",
        Attack = "attack",
        Recover = "recover",
        Stagger = "stagger",
        Defeated = "defeated",
    }
}

words! {
    /// The three phases of an attack or an action.
    Phase {
        Startup = "startup",
        Active = "active",
        Recovery = "recovery",
    }
}

words! {
    ContactShape {
        Sphere = "sphere",
        Capsule = "capsule",
        Box = "box",
        /// A capsule from the pivot `at` to a point that moves along `path`: an arm or a blade.
        Sweep = "sweep",
    }
}

words! {
    #[derive(Default)]
    DamageType {
        #[default]
        Physical = "physical",
        Magic = "magic",
    }
}

words! {
    #[derive(Default)]
    Target {
        #[default]
        Targeted = "targeted",
        Aoe = "aoe",
        Global = "global",
    }
}

words! {
    #[derive(Default)]
    FacingLock {
        Startup = "startup",
        #[default]
        Active = "active",
        None = "none",
    }
}

words! {
    #[derive(Default)]
    Cancel {
        #[default]
        Never = "never",
        /// During startup, if the target is lost.
        Startup = "startup",
    }
}

/// An attack or an action, by its index in the definition's list.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub enum MoveIndex {
    Attack(usize),
    Action(usize),
}

impl State {
    /// Whether a moveset's step may ask for this state.
    pub fn is_intent(self) -> bool {
        matches!(self, Self::Idle | Self::Investigate | Self::Pursue | Self::Reposition)
    }

    pub fn phase(self) -> Option<Phase> {
        Phase::ALL.iter().copied().find(|phase| phase.state() == self)
    }
}

impl Phase {
    pub fn state(self) -> State {
        match self {
            Self::Startup => State::Windup,
            Self::Active => State::Attack,
            Self::Recovery => State::Recover,
        }
    }
}

impl Default for Interruptible {
    fn default() -> Self {
        Self { startup: true, active: false, recovery: true }
    }
}

impl Interruptible {
    pub fn during(self, phase: Phase) -> bool {
        [self.startup, self.active, self.recovery][phase as usize]
    }
}

impl Default for Qte {
    fn default() -> Self {
        Self { parry_window_ms: 80, dodge_window_ms: 200 }
    }
}

impl Range {
    pub const MELEE: Self = Self { min: 0.0, max: 1.5 };
}

impl Attack {
    pub fn range_or_default(&self) -> Range {
        self.range.unwrap_or(Range::MELEE)
    }
}

impl Contact {
    /// The volume's centre, or a sweep's moving end, when the active window is `progress` (0 to 1) through.
    pub fn point_at(&self, progress: f32) -> Vec3 {
        let Some(last) = self.path.len().checked_sub(1) else { return self.at.unwrap_or_default().into() };
        let along = progress.clamp(0.0, 1.0) * last as f32;
        let index = (along as usize).min(last.saturating_sub(1));
        let (from, to) = (Vec3::from(self.path[index]), Vec3::from(self.path[(index + 1).min(last)]));
        from + (to - from) * (along - index as f32)
    }

    /// How far from [`point_at`](Self::point_at) a point can be, in any direction, and still be inside.
    pub fn inner_radius(&self) -> f32 {
        match self.shape {
            ContactShape::Box => Vec3::from(self.size.unwrap_or_default()).min_element() / 2.0,
            _ => self.radius.unwrap_or_default(),
        }
    }
}

/// What attacks and actions have in common.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Timing<'a> {
    pub id: &'a MoveId,
    /// Milliseconds, by [`Phase`].
    pub lengths: [u32; 3],
    pub cooldown_ms: u32,
    pub interruptible: Interruptible,
}

impl super::MonsterDefinition {
    pub fn timing(&self, play: MoveIndex) -> Option<Timing<'_>> {
        let timing = |id, lengths, cooldown_ms, interruptible| Timing { id, lengths, cooldown_ms, interruptible };
        match play {
            MoveIndex::Attack(index) => self.attacks.get(index).map(|it| {
                timing(&it.id, [it.startup_ms, it.active_ms, it.recovery_ms], it.cooldown_ms, it.interruptible)
            }),
            MoveIndex::Action(index) => self.actions.get(index).map(|it| {
                timing(&it.id, [it.startup_ms, it.active_ms, it.recovery_ms], it.cooldown_ms, it.interruptible)
            }),
        }
    }

    /// Its attacks, then its actions.
    pub fn moves(&self) -> impl Iterator<Item = (MoveIndex, Timing<'_>)> {
        let all = (0..self.attacks.len()).map(MoveIndex::Attack).chain((0..self.actions.len()).map(MoveIndex::Action));
        all.filter_map(|play| Some((play, self.timing(play)?)))
    }

    pub fn find_move(&self, id: &str) -> Result<MoveIndex, crate::Unknown> {
        let found = self.moves().find(|(_, it)| it.id.as_str() == id).map(|(play, _)| play);
        found.ok_or_else(|| crate::Unknown::new("move", id, self.moves().map(|(_, it)| it.id.as_str())))
    }

    /// The attack that `play` names, if it names one.
    pub fn attack(&self, play: Option<MoveIndex>) -> Option<&Attack> {
        let Some(MoveIndex::Attack(index)) = play else { return None };
        self.attacks.get(index)
    }
}
