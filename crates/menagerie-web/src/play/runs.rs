//! Starting a run of Delve or Gambit.

use menagerie_game::store::Slot;
use menagerie_game::{delve, gambit};
use menagerie_scene::{Link, Mode, Start};
use monster_definition::MonsterId;

use super::{Page, Play, fresh_seed};
use crate::navigate::{self, History};
use crate::{address, dom};

impl Play {
    pub(super) fn is_in_lobby_of_runs(&self) -> bool {
        matches!(self.pages.first(), Some(Page::Delve | Page::Gambit))
    }

    /// Who stands behind that lobby: the monsters that only Delve has, or the first foe and elite of Gambit's later acts.
    pub(super) fn poster(&self) -> Vec<&MonsterId> {
        if self.pages.first() == Some(&Page::Delve) {
            let (descent, rows) = (self.campaign.monsters_in_order(), self.rules.roster().rows.iter());
            return rows.map(|it| &it.monster).filter(|it| !descent.contains(it)).collect();
        }
        self.gambit_rules.roster().acts[1..].iter().flat_map(|it| [&it.foes[0].monster, &it.elite[0][0]]).collect()
    }

    /// The Book goes on from the runs that have ended, which then go to the bin.
    pub(super) fn new_run(&mut self, mode: Mode, seed: Option<u32>) {
        let seed = seed.unwrap_or_else(fresh_seed);
        self.autosave();
        if let Some(start) = &self.link.play {
            let link =
                Link { play: Some(Start { seed: Some(seed), replay: None, ..start.clone() }), ..self.link.clone() };
            if !link.is_whole_game() {
                return dom::after(0, move || navigate::go(link.to_string(), History::Replace));
            }
            address::replace(link.to_string());
            self.link = link;
        }
        self.read_saves();
        let book = self.book();
        if mode == Mode::Gambit {
            let mut run = gambit::Run::new(self.gambit_rules.clone(), seed);
            run.remember(&book);
            self.begin_gambit(run, Some(Slot::default()));
        } else {
            let mut run = delve::Run::new(self.rules.clone(), seed);
            run.remember(&book);
            self.begin_run(run, Some(Slot::default()));
        }
        self.autosave();
        if !self.saves.has_failed {
            self.retire_ended_runs(mode);
        }
    }
}
