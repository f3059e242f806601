//! One monster against every level and size of party, a fight at a time, so that a page can show it as it fills.

use menagerie_game::damage::tier;
use menagerie_game::descent::LARGEST_PARTY;
use menagerie_game::timing::Accuracy;
use monster_runtime::Kind;

use crate::{Bundle, Matchup, Simulation, Tally, checklist};

#[derive(Clone, Debug)]
pub struct Study {
    /// The level that the monster is meant for.
    pub level: u32,
    cells: Vec<(Matchup, Simulation, Tally)>,
    fought: usize,
}

impl Study {
    /// In each cell: the first of those that the command fights with the same seed.
    pub const FIGHTS: usize = 100;
    pub const SEED: u32 = 1;

    /// The grid at one accuracy, and the fights that the checklist needs.
    pub fn new(monster: &Kind, accuracy: Accuracy, bundle: &Bundle) -> Self {
        let level = bundle.table.level_for(tier(&monster.definition().stats));
        let mut matchups = checklist::matchups(level).to_vec();
        for level in 1..=bundle.table.last_level() {
            matchups.extend((1..=LARGEST_PARTY).map(|party| Matchup { level, party, accuracy }));
        }
        matchups.sort();
        matchups.dedup();
        let cell = |it| (it, Simulation::new(vec![monster.clone()], it, bundle, Self::SEED), Tally::default());
        Self { level, cells: matchups.into_iter().map(cell).collect(), fought: 0 }
    }

    /// Fights once, and says whether there is more. It goes round the cells, so that all fill evenly.
    pub fn step(&mut self) -> bool {
        let (number, cell) = (self.fought / self.cells.len(), self.fought % self.cells.len());
        if number < Self::FIGHTS {
            let (_, simulation, tally) = &mut self.cells[cell];
            *tally = std::mem::take(tally).merge(simulation.fight(number as u32));
            self.fought += 1;
        }
        self.progress() < 1.0
    }

    /// From 0 to 1.
    pub fn progress(&self) -> f64 {
        self.fought as f64 / (self.cells.len() * Self::FIGHTS) as f64
    }

    /// The tallies of [`checklist::matchups`], once all their fights are done.
    pub fn for_checklist(&self) -> Option<[&Tally; 3]> {
        let [one, three, passive] = checklist::matchups(self.level).map(|it| self.tally(it));
        Some([one?, three?, passive?]).filter(|_| self.progress() >= 1.0)
    }

    /// `None` until it has a fight.
    pub fn tally(&self, matchup: Matchup) -> Option<&Tally> {
        self.cells.iter().find(|it| it.0 == matchup).map(|it| &it.2).filter(|it| it.fights > 0)
    }
}
