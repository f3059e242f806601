//! How a monster chooses, hunts and changes.

use std::collections::BTreeMap;

use super::{Color, Range, Stats};
use crate::{Id, MoveId, MovesetId};

record! {
    /// Picks the next moveset. Has either `cycle` or `rules`.
    pub struct Brain {
        /// Movesets in a fixed, repeating order.
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        pub cycle: Vec<MovesetId>,
        /// The first rule that matches wins.
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        pub rules: Vec<Rule>,
    }

    pub struct Rule {
        /// Tests on facts: health (a percentage), turn (from 1), distance, allies, or a game's own. All must hold.
        #[serde(default)]
        pub when: BTreeMap<String, Condition>,
        pub moveset: MovesetId,
    }

    /// A test of one fact. `below` and `above` are strict.
    pub struct Condition {
        pub below: Option<f64>,
        pub above: Option<f64>,
        pub equals: Option<f64>,
    }

    /// What differs from the base monster while the trigger holds.
    pub struct BossPhase {
        pub id: Option<Id>,
        #[serde(default)]
        pub trigger: Trigger,
        #[serde(default)]
        pub stats: Stats,
        pub brain: Option<Brain>,
        #[serde(default)]
        pub form: Form,
        /// An action played on entering the phase.
        pub on_enter: Option<MoveId>,
        #[serde(default)]
        pub enrage: bool,
    }

    /// All are strict, all that are set must hold, and 0 means unset.
    #[derive(Default)]
    #[serde(default)]
    pub struct Trigger {
        pub hp_pct_below: u32,
        pub turn_count_above: u32,
        pub players_alive_below: u32,
    }

    /// How a phase looks.
    #[derive(Default)]
    #[serde(default)]
    pub struct Form {
        /// Groups of shapes to bring out of `body.hidden`.
        pub show: Vec<Id>,
        pub hide: Vec<Id>,
        /// New colours by material.
        pub colors: BTreeMap<Id, Color>,
        /// Replaces `body.stance`.
        pub stance: Option<Id>,
    }

    /// How it hunts in real time. Distances are in metres.
    pub struct Behavior {
        pub kind: BehaviorKind,
        /// It gives up a chase this far from home.
        pub leash: Option<f32>,
        /// The distance that it tries to keep from its target or its ward.
        pub keep: Option<Range>,
        /// An ambusher wakes when a hero is this close.
        pub wake_distance: Option<f32>,
        /// It runs when its health is under this percentage.
        pub flee_below_pct: Option<u32>,
    }
}

words! {
    BehaviorKind {
        Chase = "chase",
        Block = "block",
        Ranged = "ranged",
        Guard = "guard",
        Stalk = "stalk",
        Evade = "evade",
        Ambush = "ambush",
    }
}

impl Brain {
    /// Every moveset that it can pick, in order, with repeats.
    pub fn movesets(&self) -> impl Iterator<Item = &MovesetId> {
        self.cycle.iter().chain(self.rules.iter().map(|rule| &rule.moveset))
    }
}
