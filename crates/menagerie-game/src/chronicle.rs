//! What a player carries from one run of a game to the next: past runs, what has been found, and the hardest step won.
//! None of it changes how a run plays.

use std::collections::BTreeSet;

use monster_definition::load_data;
use serde::{Deserialize, Serialize};

use crate::ShortId;

/// It holds this many past runs.
pub const MOST_PAST_RUNS: usize = 12;
/// A run with a longer script than this keeps none.
pub const LONGEST_SCRIPT: usize = 12_000;

/// All that is chosen before a run. The same setup and commands give the same run.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Setup {
    pub seed: u32,
    /// The hero's ID. With none, it is the first.
    pub calling: Option<ShortId>,
    /// The steps of difficulty. The base has none.
    pub difficulty: usize,
}

/// All of a run's commands, in a few letters each. Each game has its own letters.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Script(pub String);

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Chronicle {
    /// The last runs, the oldest first.
    pub runs: Vec<PastRun>,
    /// The IDs of the things that have been seen.
    pub found: BTreeSet<ShortId>,
    /// The highest difficulty that the lobby offers. A win opens the next.
    pub steps_open: usize,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct PastRun {
    pub setup: Setup,
    /// The part of the game, from 1, and the floor on which it ended.
    pub act: usize,
    pub floor: usize,
    /// What ended it, as in "the troll". A run that was won has none.
    pub killer: Option<String>,
    /// The IDs of what the hero had built up by then.
    #[serde(rename = "relics")]
    pub build: Vec<ShortId>,
    pub best_hit: u32,
    pub script: Option<Script>,
}

impl Chronicle {
    /// Merges the chronicles of some saves, which are given from the oldest. A save that has none adds nothing.
    pub fn of_saves(texts: &[&str]) -> Self {
        #[derive(Deserialize)]
        struct Save {
            run: Carried,
        }
        #[derive(Deserialize)]
        struct Carried {
            chronicle: Chronicle,
        }
        let mut merged = Self::default();
        for (save, _) in texts.iter().filter_map(|text| load_data::<Save>("", text.as_bytes()).ok()) {
            merged.merge(&save.run.chronicle);
        }
        merged
    }

    pub(crate) fn record(&mut self, run: PastRun) {
        if run.killer.is_none() {
            self.steps_open = self.steps_open.max(run.setup.difficulty + 1);
        }
        self.add(run);
    }

    /// Adds all that a later chronicle has.
    pub fn merge(&mut self, later: &Self) {
        for run in &later.runs {
            self.add(run.clone());
        }
        self.found.extend(&later.found);
        self.steps_open = self.steps_open.max(later.steps_open);
    }

    fn add(&mut self, run: PastRun) {
        self.runs.retain(|known| *known != run);
        self.runs.push(run);
        if self.runs.len() > MOST_PAST_RUNS {
            self.runs.remove(0);
        }
    }
}
