//! Defines attacks and actions, the two kinds of move.

use super::{Contact, Hazard, HurtShift, Phase, Summon};
use crate::{Factor, Id, MoveId};

record! {
    /// A blow in three phases, each at least 1 ms long.
    pub struct Attack {
        /// The name by which steps and `body.moves` refer to it. No other attack or action may have the same.
        pub id: MoveId,
        /// The length of the windup, in milliseconds. At least 1.
        pub startup_ms: u32,
        /// The length of the active window, in which the contact can land, in milliseconds. At least 1.
        pub active_ms: u32,
        /// The length of the opening after the blow, in milliseconds. At least 1.
        pub recovery_ms: u32,
        /// Milliseconds from its end until it can be used again, in real time. Default 0.
        #[serde(default)]
        pub cooldown_ms: u32,
        /// The distance to a target at which it is used, in metres. Default: 0 to 1.5.
        pub range: Option<Range>,
        /// Where it hurts during the active window.
        pub contact: Contact,
        /// Metres that the monster stands ahead of its starting point at the end of each phase. By default it stays
        /// put.
        pub lunge: Option<Lunge>,
        /// The factor on the damage roll, with at most three decimals. Default 1.
        #[serde(default)]
        pub scaling_factor: Factor,
        /// Which of the target's armours is subtracted. Default: physical.
        #[serde(default)]
        pub damage_type: DamageType,
        /// Its element, such as "shadow". The target's multiplier for that scales the damage. By default it has none.
        pub affinity: Option<Id>,
        /// What a hit adds toward a target's stagger, if that has `posture`. Default 0.
        #[serde(default)]
        pub posture_damage: u32,
        /// Whom it is meant for in a turn-based battle. Default: targeted.
        #[serde(default)]
        pub target: Target,
        /// When the monster stops turning toward its target, for the rest of the attack. Default: active.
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
        /// The IDs of the statuses that a hit gives its target.
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        pub inflicts: Vec<Id>,
        /// What it leaves on the floor: where it first hit, or else under the end of its contact.
        pub hazard: Option<Hazard>,
        /// Makes it a big cast, which blows of these affinities break before it is let go.
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        pub broken_by: Vec<Id>,
        /// The hurt volumes that move through its phases. By default all stay put.
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        pub hurt: Vec<HurtShift>,
    }

    /// A move with an attack's three phases and no contact.
    pub struct Action {
        /// The name by which steps, `on_enter` and `body.moves` refer to it. No other attack or action may have the
        /// same.
        pub id: MoveId,
        /// What a game's rules make of it: guard, heal, summon, roar, steal, interfere, wake, transform, dodge or jump.
        /// With no kind it is only played. So it is with any other, which gets a warning.
        pub kind: Option<Id>,
        /// The length of the windup, in milliseconds. At least 1.
        pub startup_ms: u32,
        /// The length of the act itself, through which its effect is drawn, in milliseconds. At least 1.
        pub active_ms: u32,
        /// The length of the opening afterwards, in milliseconds. At least 1.
        pub recovery_ms: u32,
        /// Milliseconds from its end until it can be used again, in real time. Default 0.
        #[serde(default)]
        pub cooldown_ms: u32,
        /// The phases in which a stagger can stop it. By default, startup and recovery.
        #[serde(default)]
        pub interruptible: Interruptible,
        /// The IDs of the statuses that the monster gains as the active window opens.
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        pub grants: Vec<Id>,
        /// With the kind `summon`, the monsters that come as the active window opens.
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        pub summons: Vec<Summon>,
    }

    /// A band of distance between a monster's origin and its target's.
    #[derive(Copy)]
    pub struct Range {
        /// The nearest distance, in metres. Default 0.
        #[serde(default)]
        pub min: f32,
        /// The furthest distance, in metres. It cannot be less than `min`.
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

    /// Whether a stagger can stop each phase of a move.
    #[derive(Copy)]
    #[serde(default)]
    pub struct Interruptible {
        /// True if it can be stopped in the windup. Default true.
        pub startup: bool,
        /// True if it can be stopped in the active window. Default false.
        pub active: bool,
        /// True if it can be stopped in the opening afterwards. Default true.
        pub recovery: bool,
    }

    /// How exactly a defender must time a press (a quick-time event), before or after the contact.
    #[derive(Copy)]
    #[serde(default)]
    pub struct Qte {
        /// A press within this many milliseconds of the contact parries. Default 80; it may not exceed
        /// `dodge_window_ms`.
        pub parry_window_ms: u32,
        /// A press within this many milliseconds of the contact, but too far off to parry, dodges. Default 200.
        pub dodge_window_ms: u32,
    }
}

words! {
    /// The affinities that the bundled games know. A file may name others, for a game of your own.
    Affinity {
        /// Plain force.
        Physical = "physical",
        /// An aimed blow.
        Precision = "precision",
        /// Raw magic.
        Arcane = "arcane",
        /// Holy light.
        Holy = "holy",
        /// Dark magic.
        Shadow = "shadow",
        /// A trick of chance.
        Luck = "luck",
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
        /// It is meant for one hero.
        #[default]
        Targeted = "targeted",
        /// It is meant for every hero in an area.
        Aoe = "aoe",
        /// It is meant for every hero. Unlike the others, it need land at only one distance of its `range`.
        Global = "global",
    }
}

words! {
    /// When an attack stops the monster from turning toward its target.
    #[derive(Default)]
    FacingLock {
        /// It stops turning as the windup begins, so a step aside can avoid it.
        Startup = "startup",
        /// It follows its target through the windup, and stops turning as the active window opens.
        #[default]
        Active = "active",
        /// It never stops turning, and follows its target through the whole attack.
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
        /// It drops the attack if the target is lost during startup. The attack then has no cooldown.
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
        match phase {
            Phase::Startup => self.startup,
            Phase::Active => self.active,
            Phase::Recovery => self.recovery,
        }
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

impl Action {
    /// Whether its `kind` is this word.
    pub fn is(&self, kind: &str) -> bool {
        self.kind.as_ref().is_some_and(|own| own.as_str() == kind)
    }
}

impl Attack {
    /// Its `range`, or else [`Range::MELEE`].
    pub fn range_or_default(&self) -> Range {
        self.range.unwrap_or(Range::MELEE)
    }
}
