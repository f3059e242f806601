//! Starting a run of Delve or Gambit.

use menagerie_game::shelf::Shelf;
use menagerie_game::{delve, gambit};
use menagerie_scene::{Choice, Mode};
use monster_definition::MonsterId;

use super::{Page, Play, fresh_seed};
use crate::dom;
use crate::navigate::{self, History};

impl Play {
    pub(super) fn is_in_lobby_of_runs(&self) -> bool {
        matches!(self.pages.first(), Some(Page::Delve | Page::Gambit))
    }

    /// Who stands behind that lobby: the monsters that only Delve has, or the first foe and elite of Gambit's later acts.
    pub(super) fn poster(&self) -> Vec<&MonsterId> {
        if self.pages.first() == Some(&Page::Delve) {
            let (descent, rows) = (self.campaign.bestiary(), self.rules.roster().rows.iter());
            return rows.map(|it| &it.monster).filter(|it| !descent.contains(it)).collect();
        }
        self.gambit_rules.roster().acts[1..].iter().flat_map(|it| [&it.foes[0].monster, &it.elite[0][0]]).collect()
    }

    /// It takes over the save of a run that has ended, so that those do not pile up. The Book goes on.
    pub(super) fn new_run(&mut self, mode: Mode, seed: Option<u32>) {
        let seed = seed.unwrap_or_else(fresh_seed);
        if let Some(start) = &self.link.play {
            let link = menagerie_scene::Link {
                play: Some(menagerie_scene::Start { seed: Some(seed), replay: None, ..start.clone() }),
                ..self.link.clone()
            };
            return dom::after(0, move || navigate::go(link.to_string(), History::Replace));
        }
        self.autosave();
        self.read_saves();
        let ended = self.saves.slots.iter().find(|it| it.mode == mode && it.has_ended());
        let (shelf, book) = (Some(ended.map_or(Shelf::new(mode.word()), |it| it.shelf())), self.book());
        if mode == Mode::Gambit {
            let mut run = gambit::Run::new(self.gambit_rules.clone(), seed);
            run.remember(&book);
            self.begin_gambit(run, shelf);
        } else {
            let mut run = delve::Run::new(self.rules.clone(), seed);
            run.remember(&book);
            self.begin_run(run, shelf);
        }
        self.autosave();
    }
}
