//! Defines how a monster chooses its movesets, hunts in real time, and changes between boss phases.

use std::collections::BTreeMap;

use super::{Color, Range, Stats};
use crate::{Id, MoveId, MovesetId};

record! {
    /// Picks the next moveset. It has either `cycle` or `rules`.
    pub struct Brain {
        /// IDs of movesets, played in this order again and again.
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        pub cycle: Vec<MovesetId>,
        /// Rules that are tried in order. The first that matches picks the moveset.
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        pub rules: Vec<Rule>,
    }

    /// A moveset, and when to pick it. With no `when`, it always matches.
    pub struct Rule {
        /// Tests by the name of a fact, all of which must hold. The facts are health (a percentage), turn (from 1),
        /// distance (metres to the target), allies (how many are alive), and any that a game supplies.
        #[serde(default)]
        pub when: BTreeMap<String, Condition>,
        /// The ID of the moveset to play if it matches.
        pub moveset: MovesetId,
    }

    /// A test of one fact. It needs at least one key, and all that are set must hold.
    pub struct Condition {
        /// The fact must be less than this.
        pub below: Option<f64>,
        /// The fact must be more than this.
        pub above: Option<f64>,
        /// The fact must be exactly this.
        pub equals: Option<f64>,
    }

    /// A stage of a boss fight. It states what differs from the base monster while its trigger holds.
    pub struct BossPhase {
        /// A name for the phase. It also lets a file that extends this one change or remove it.
        pub id: Option<Id>,
        /// When the phase is in force. With no test set, it always holds.
        #[serde(default)]
        pub trigger: Trigger,
        /// Stats that replace the base monster's. Health is set as a fight begins, so `max_health` has no effect.
        #[serde(default)]
        pub stats: Stats,
        /// A brain that replaces the base monster's.
        pub brain: Option<Brain>,
        /// The shapes, colours and stance that change with it.
        #[serde(default)]
        pub form: Form,
        /// The ID of an action to play on entering the phase. By default, none is played.
        pub on_enter: Option<MoveId>,
        /// Marks a last frenzy, whose hits the balance linter lets pass the usual band. It changes no number itself.
        /// Default false.
        #[serde(default)]
        pub enrage: bool,
    }

    /// When a boss phase is in force. All tests that are set must hold, and 0, the default, means not set.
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
        /// Groups of shapes that `body.hidden` leaves out, and that this phase shows.
        pub show: Vec<Id>,
        /// Groups of shapes to leave out in this phase.
        pub hide: Vec<Id>,
        /// New colours, written "#rrggbb", by the ID of a material.
        pub colors: BTreeMap<Id, Color>,
        /// The ID of a pose that replaces `body.stance`.
        pub stance: Option<Id>,
    }

    /// How it hunts in real time. Distances are in metres.
    pub struct Behavior {
        /// How it closes on a hero. A monster with no `behavior` chases.
        pub kind: BehaviorKind,
        /// It gives up a chase this many metres from where it started. By default, that is 16 in Descent, and never in
        /// a plain arena.
        pub leash: Option<f32>,
        /// The distance in metres that it tries to keep from its target. By default, that is 2.5 to 4.5 in Descent, and
        /// none in a plain arena.
        pub keep: Option<Range>,
        /// An ambusher wakes when a hero is within this many metres. Default: its `aggro_radius`.
        pub wake_distance: Option<f32>,
        /// It runs when its health is under this percentage, from 0 to 100. By default it never runs.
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
