//! Fights one monster against every level and size of party, a fight at a time, so that a page can show the results
//! as they come in.

use menagerie_game::damage::tier;
use menagerie_game::descent::LARGEST_PARTY;
use menagerie_game::timing::Accuracy;
use monster_runtime::Kind;
use serde::{Deserialize, Serialize};

use crate::{Bundle, Matchup, Simulation, Tally, checklist};

/// A grid of matchups against one monster, which [`step`](Self::step) fills with fights.
#[derive(Clone, Debug)]
pub struct Study {
    /// There is one simulation for each cell of `results`, at the same index.
    simulations: Vec<Simulation>,
    results: StudyResults,
}

/// What a [`Study`] has found so far.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct StudyResults {
    /// The level of hero that the monster is meant for.
    pub level: u32,
    cells: Vec<Cell>,
    /// The fights so far, over all cells.
    fights: usize,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
struct Cell {
    matchup: Matchup,
    tally: Tally,
}

impl Study {
    /// Each cell gets this many fights. They are the first that `menagerie simulate` fights with the same seed.
    pub const FIGHTS: usize = 100;
    pub const SEED: u32 = 1;

    /// Sets up every level and size of party at one accuracy, and the matchups that the checklist needs.
    pub fn new(monster: &Kind, accuracy: Accuracy, bundle: &Bundle) -> Self {
        let level = bundle.table.level_for(tier(&monster.definition().stats));
        let mut matchups = checklist::matchups(level).to_vec();
        for level in 1..=bundle.table.last_level() {
            matchups.extend((1..=LARGEST_PARTY).map(|party| Matchup { level, party, accuracy }));
        }
        matchups.sort();
        matchups.dedup();
        let simulation = |&matchup: &Matchup| Simulation::new(vec![monster.clone()], matchup, bundle, Self::SEED);
        let cells = matchups.iter().map(|&matchup| Cell { matchup, tally: Tally::default() }).collect();
        Self {
            simulations: matchups.iter().map(simulation).collect(),
            results: StudyResults { level, cells, fights: 0 },
        }
    }

    /// Fights once, and returns whether there is more to do. It goes round the cells, so that they all fill evenly.
    pub fn step(&mut self) -> bool {
        let results = &mut self.results;
        let round = results.fights / results.cells.len();
        let index = results.fights % results.cells.len();
        if round < Self::FIGHTS {
            let tally = &mut results.cells[index].tally;
            *tally = std::mem::take(tally).merge(self.simulations[index].fight(round as u32));
            results.fights += 1;
        }
        results.progress() < 1.0
    }

    pub fn results(&self) -> &StudyResults {
        &self.results
    }
}

impl StudyResults {
    /// Returns the share of the study's fights that are done, from 0 to 1.
    pub fn progress(&self) -> f64 {
        self.fights as f64 / (self.cells.len() * Study::FIGHTS) as f64
    }

    /// Returns the tallies of [`checklist::matchups`], once the whole study is done.
    pub fn for_checklist(&self) -> Option<[&Tally; 3]> {
        if self.progress() < 1.0 {
            return None;
        }
        let [alone, three, passive] = checklist::matchups(self.level).map(|matchup| self.tally(matchup));
        Some([alone?, three?, passive?])
    }

    /// Returns a matchup's tally, or `None` if it has had no fight yet.
    pub fn tally(&self, matchup: Matchup) -> Option<&Tally> {
        let cell = self.cells.iter().find(|cell| cell.matchup == matchup)?;
        (cell.tally.fights > 0).then_some(&cell.tally)
    }
}
