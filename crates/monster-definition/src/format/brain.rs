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

    /// A moveset, and when to pick it. With no `when`, it always matches.
    pub struct Rule {
        /// Tests on facts: health (a percentage), turn (from 1), distance, allies, or a game's own. All must hold.
        #[serde(default)]
        pub when: BTreeMap<String, Condition>,
        /// The ID of the moveset to play if it matches.
        pub moveset: MovesetId,
    }

    /// A test of one fact. `below` and `above` are strict.
    pub struct Condition {
        /// The fact must be less than this.
        pub below: Option<f64>,
        /// The fact must be more than this.
        pub above: Option<f64>,
        /// The fact must be exactly this.
        pub equals: Option<f64>,
    }

    /// What differs from the base monster while the trigger holds.
    pub struct BossPhase {
        /// A name for the phase. It also lets a file that extends this one change or remove it.
        pub id: Option<Id>,
        /// When the phase is in force. With no test set, it always holds.
        #[serde(default)]
        pub trigger: Trigger,
        /// Stats that replace the base monster's. Health is set as a fight begins, so `max_health` has no effect.
        #[serde(default)]
        pub stats: Stats,
        /// Replaces the base monster's brain.
        pub brain: Option<Brain>,
        /// The shapes, colours and stance that change with it.
        #[serde(default)]
        pub form: Form,
        /// An action played on entering the phase.
        pub on_enter: Option<MoveId>,
        /// Marks a last frenzy, whose hits the balance linter lets pass the usual band. It changes no number itself.
        #[serde(default)]
        pub enrage: bool,
    }

    /// All are strict, all that are set must hold, and 0 means unset.
    #[derive(Default)]
    #[serde(default)]
    pub struct Trigger {
        /// Health is under this percentage of its full health, up to 100.
        pub hp_pct_below: u32,
        /// The turn, counted from 1, is later than this.
        pub turn_count_above: u32,
        /// Fewer than this many of its foes are alive.
        pub players_alive_below: u32,
    }

    /// How a phase looks.
    #[derive(Default)]
    #[serde(default)]
    pub struct Form {
        /// Groups of shapes to bring out of `body.hidden`.
        pub show: Vec<Id>,
        /// Groups of shapes to leave out in this phase.
        pub hide: Vec<Id>,
        /// New colours by material.
        pub colors: BTreeMap<Id, Color>,
        /// Replaces `body.stance`.
        pub stance: Option<Id>,
    }

    /// How it hunts in real time. Distances are in metres.
    pub struct Behavior {
        /// How it closes on a hero. A monster with no `behavior` chases.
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
    /// A way of hunting. The runtime itself tells only an ambush apart; the rest is for a game's rules.
    BehaviorKind {
        /// Runs straight at its target. The rest of a pack comes round the sides.
        Chase = "chase",
        /// Plants itself in the way, in a corridor if one is near.
        Block = "block",
        /// Stays within the distances of `keep`, and attacks from there.
        Ranged = "ranged",
        /// Stands by a caster or a boss, and takes blows for others while it guards.
        Guard = "guard",
        /// Follows within the distances of `keep`, and closes when its target stops.
        Stalk = "stalk",
        /// Dodges from side to side as it comes.
        Evade = "evade",
        /// Lies still, deaf to noise, until a hero is within `wake_distance`.
        Ambush = "ambush",
    }
}

impl Brain {
    /// Every moveset that it can pick, in order, with repeats.
    pub fn movesets(&self) -> impl Iterator<Item = &MovesetId> {
        self.cycle.iter().chain(self.rules.iter().map(|rule| &rule.moveset))
    }
}
