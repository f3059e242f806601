//! Attacks, actions and the movesets that play them.

use glam::Vec3;

use super::Xyz;
use crate::{Factor, Id, MoveId, MovesetId, SocketId};

record! {
    /// A blow in three phases, each at least 1 ms long.
    pub struct Attack {
        /// What steps and `body.moves` call it. No other attack or action may have the same.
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
        /// Where it hurts during the active window.
        pub contact: Contact,
        /// Metres that the root stands ahead of its starting point at the end of each phase.
        pub lunge: Option<Lunge>,
        /// Multiplies the damage roll.
        #[serde(default)]
        pub scaling_factor: Factor,
        /// Which of the target's armours is subtracted. Default: physical.
        #[serde(default)]
        pub damage_type: DamageType,
        /// Its element, such as "shadow". The target's multiplier for that scales the damage.
        pub affinity: Option<Id>,
        /// What a hit adds toward a target's stagger, if that has `posture`. Default 0.
        #[serde(default)]
        pub posture_damage: u32,
        /// Whom it is meant for in a turn-based battle. Default: targeted.
        #[serde(default)]
        pub target: Target,
        /// When turning locks.
        #[serde(default)]
        pub facing: FacingLock,
        /// The phases in which a stagger can stop it. By default, startup and recovery.
        #[serde(default)]
        pub interruptible: Interruptible,
        /// Whether it is dropped in startup when its target is lost. Default: never.
        #[serde(default)]
        pub cancel: Cancel,
        /// How exactly a parry or a dodge must be timed. By default, within 80 and 200 ms.
        pub qte: Option<Qte>,
    }

    /// A move with an attack's three phases and no contact.
    pub struct Action {
        /// What steps, `on_enter` and `body.moves` call it. No other attack or action may have the same.
        pub id: MoveId,
        /// What a game's rules make of it, such as guard, heal, roar, steal, wake or transform.
        pub kind: Option<Id>,
        /// The windup. At least 1.
        pub startup_ms: u32,
        /// The deed itself, through which its effect is drawn. At least 1.
        pub active_ms: u32,
        /// The opening afterwards. At least 1.
        pub recovery_ms: u32,
        /// The wait from its end until it can be used again, in real time.
        #[serde(default)]
        pub cooldown_ms: u32,
        /// The phases in which a stagger can stop it. By default, startup and recovery.
        #[serde(default)]
        pub interruptible: Interruptible,
    }

    /// Metres.
    #[derive(Copy)]
    pub struct Range {
        /// The nearest, from root to root. Default 0.
        #[serde(default)]
        pub min: f32,
        /// The furthest, from root to root. It cannot be less than `min`.
        pub max: f32,
    }

    /// The volume that hurts, in root space. The picture follows it, never the reverse.
    pub struct Contact {
        /// The socket that the rig steers into the volume.
        pub socket: SocketId,
        /// A sphere or a sweep needs `radius`, a capsule `radius` and `axis`, and a box `size`.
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

    /// How far an attack carries the monster. Each is measured from where it began, and is 0 if left out.
    #[derive(Copy, Default)]
    #[serde(default)]
    pub struct Lunge {
        /// Metres ahead as the windup ends. Negative draws back.
        pub startup: f32,
        /// Metres ahead as the active window closes.
        pub active: f32,
        /// Metres ahead as the attack ends. At 0 it returns to where it began.
        pub recovery: f32,
    }

    /// Whether broken posture can stop each phase.
    #[derive(Copy)]
    #[serde(default)]
    pub struct Interruptible {
        /// In the windup. Default true.
        pub startup: bool,
        /// In the active window. Default false.
        pub active: bool,
        /// In the opening afterwards. Default true.
        pub recovery: bool,
    }

    /// The defender's timing windows, plus or minus, around the contact.
    #[derive(Copy)]
    #[serde(default)]
    pub struct Qte {
        /// A press this near the contact parries. Default 80; it may not exceed `dodge_window_ms`.
        pub parry_window_ms: u32,
        /// A press this near the contact, but too far off to parry, dodges. Default 200.
        pub dodge_window_ms: u32,
    }

    /// Steps played in order.
    pub struct Moveset {
        /// What a brain's `cycle` and `rules` call it.
        pub id: MovesetId,
        /// The distance to a target at which it is chosen.
        pub range: Option<Range>,
        /// Starts again after its last step, and does not come to rest in idle. Default false.
        #[serde(rename = "loop", default)]
        pub looping: bool,
        /// An idle span between loops.
        #[serde(default)]
        pub loop_delay_ms: u32,
        /// Intents, attacks and actions. There must be at least one.
        pub steps: Vec<Step>,
    }

    /// Exactly one of `intent`, `attack` and `action`.
    #[derive(Default)]
    pub struct Step {
        /// idle, investigate, pursue or reposition.
        pub intent: Option<State>,
        /// How long the intent lasts.
        pub duration_ms: Option<u32>,
        /// The ID of an attack to play, with its own timing.
        pub attack: Option<MoveId>,
        /// Lengthens the attack's recovery in this step alone.
        pub recovery_extra_ms: Option<u32>,
        /// The ID of an action to play, with its own timing.
        pub action: Option<MoveId>,
    }
}

words! {
    /// The nine states of a monster.
    State {
        /// Standing still.
        Idle = "idle",
        /// Walking, at 35% of its speed.
        Investigate = "investigate",
        /// Running, at its full speed.
        Pursue = "pursue",
        /// Backing away, at 45% of its speed.
        Reposition = "reposition",
        /// In the startup of an attack or an action.
        Windup = "windup",
        /// In the active window of an attack or an action.
        Attack = "attack",
        /// In the recovery of an attack or an action.
        Recover = "recover",
        /// Reeling, for `reactions.stagger_ms`.
        Stagger = "stagger",
        /// Falling, and then fallen. Only a reset leaves this state.
        Defeated = "defeated",
    }
}

words! {
    /// The three phases of an attack or an action.
    Phase {
        /// The windup, which warns of what is coming.
        Startup = "startup",
        /// While a contact can land.
        Active = "active",
        /// The opening afterwards.
        Recovery = "recovery",
    }
}

words! {
    /// The form of the volume that hurts, which decides the keys that size it.
    ContactShape {
        /// Sized by `radius`.
        Sphere = "sphere",
        /// A rod with round ends, sized by `radius` and `axis`.
        Capsule = "capsule",
        /// Sized by `size`. It stays upright, and turns with the monster.
        Box = "box",
        /// A capsule from the pivot `at` to a point that moves along `path`: an arm or a blade.
        Sweep = "sweep",
    }
}

words! {
    /// Which armour stands against a blow.
    #[derive(Default)]
    DamageType {
        /// The target's `defense` is subtracted.
        #[default]
        Physical = "physical",
        /// The target's `resistance` is subtracted.
        Magic = "magic",
    }
}

words! {
    /// Whom an attack is meant for. Its contact still has to touch them.
    #[derive(Default)]
    Target {
        /// One hero.
        #[default]
        Targeted = "targeted",
        /// Every hero in an area.
        Aoe = "aoe",
        /// Every hero. Unlike the others, it need land at only one distance of its `range`.
        Global = "global",
    }
}

words! {
    /// When an attack stops the monster from turning toward its target.
    #[derive(Default)]
    FacingLock {
        /// As the windup begins, so a step aside can avoid it.
        Startup = "startup",
        /// As the active window opens. It follows its target through the windup.
        #[default]
        Active = "active",
        /// Never: it follows its target through the whole attack.
        None = "none",
    }
}

words! {
    /// When a monster may drop an attack of its own accord.
    #[derive(Default)]
    Cancel {
        /// It plays on, even if the target is lost.
        #[default]
        Never = "never",
        /// During startup, if the target is lost.
        Startup = "startup",
    }
}

/// An attack or an action, by its index in the definition's list.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub enum MoveIndex {
    /// An index into `attacks`.
    Attack(usize),
    /// An index into `actions`.
    Action(usize),
}

impl State {
    /// Whether a moveset's step may ask for this state.
    pub fn is_intent(self) -> bool {
        matches!(self, Self::Idle | Self::Investigate | Self::Pursue | Self::Reposition)
    }

    /// The phase of a move that this state shows. `None` for an intent, a stagger or a defeat.
    pub fn phase(self) -> Option<Phase> {
        Phase::ALL.iter().copied().find(|phase| phase.state() == self)
    }
}

impl Phase {
    /// The state that a monster is in during this phase: windup, attack or recover.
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
    /// Whether a stagger can cut the move short in this phase.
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
    /// 0 to 1.5 m: the range of an attack that states none.
    pub const MELEE: Self = Self { min: 0.0, max: 1.5 };
}

impl Attack {
    /// Its `range`, or else [`Range::MELEE`].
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
    /// Unique among the monster's attacks and actions.
    pub id: &'a MoveId,
    /// Milliseconds, by [`Phase`].
    pub lengths: [u32; 3],
    /// The wait from its end to its next use.
    pub cooldown_ms: u32,
    /// The phases in which a stagger can stop it.
    pub interruptible: Interruptible,
}

impl super::MonsterDefinition {
    /// `None` if the index is past the end of its list.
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

    /// The attack or action with this ID. The error names the nearest IDs.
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
