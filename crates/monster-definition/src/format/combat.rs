//! Attacks and actions.

use super::{Contact, Phase};
use crate::{Factor, Id, MoveId};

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
