//! Gambit in the page: its keys, and its turns.

mod foes;
mod map;
mod menus;
mod table;

use glam::Vec2;
use menagerie_game::Playable;
use menagerie_game::gambit::{Command, FoeId, Run, Stage};
use menagerie_game::store::Slot;
use menagerie_scene::gambit::{Order, Playing};
pub use menus::{help, lobby, sheet, slot};
pub use table::hud;

use super::settings::Action;
use super::{Intent, Page, Play};
use crate::dom;
use crate::ui::kit::{Motion, Part};

/// Gambit's own keys and buttons. The arrows and Space work its buttons as they do a menu's.
pub fn key(code: &str) -> Option<Intent> {
    Some(match code {
        "KeyR" | "4" => Intent::Gamble(Order::Do(Command::Reroll)),
        "KeyF" | "7" => Intent::Gamble(Order::Score),
        "KeyH" => Intent::Open(Page::Hands),
        _ => return None,
    })
}

impl Play {
    pub fn begin_gambit(&mut self, run: Run, slot: Option<Slot>) {
        self.clear_table(slot);
        self.journal.begin(&self.link, menagerie_scene::Mode::Gambit, (!run.is_single()).then(|| run.save_text(0)), 0);
        self.gambit.insert(Playing::new(run, dom::now_ms() as i64)).journal = self.journal.clone();
        self.recast();
    }

    /// The run, if no menu covers it and its figures are built.
    pub(super) fn gambling(&self) -> Option<&Playing> {
        self.gambit
            .as_ref()
            .filter(|it| self.pages.is_empty() && self.readiness >= 1.0 && !it.is_over(dom::now_ms() as i64))
    }

    pub(super) fn gamble(&mut self, order: Order) {
        self.gambit.iter_mut().for_each(|it| it.order(order, dom::now_ms() as i64));
        self.autosave();
    }

    /// Plays the foes' next action when it is due.
    pub(super) fn run_gambit(&mut self, now_ms: f64) {
        if self.gambling().is_some() && self.gambit.as_mut().is_some_and(|it| it.advance(now_ms as i64)) {
            self.is_stale = true;
            self.autosave();
        }
    }

    /// What a key or a button means while the run is on screen. A binding comes first.
    pub(super) fn gambit_button(&self, code: &str) -> Option<Intent> {
        let playing = self.gambling()?;
        let is_waiting = playing.run().allows(Command::Next).is_ok();
        match self.settings.action(code) {
            Some(Action::Target) => Some(Intent::Gamble(Order::NextTarget)),
            Some(Action::Act) if is_waiting => Some(Intent::Gamble(Order::Score)),
            Some(Action::Pause) if playing.wielded.is_some() => Some(Intent::Gamble(Order::Cancel)),
            Some(Action::Party) => Some(Intent::Open(Page::Hands)),
            Some(_) => None,
            None => key(code),
        }
    }
}

/// CSS variables, in pixels: where each foe's head and feet are.
pub fn motion(play: &Play, playing: &Playing, size: Vec2, motion: &mut Motion) {
    for place in 0..playing.run().fight().map_or(0, |it| it.foes.len()) {
        let [head, feet] = playing.place_of(FoeId(place), &play.theatre).map(|it| (it * size).round());
        for (name, value) in [("--x", feet.x), ("--y", head.y), ("--foot", feet.y)] {
            motion.set(Part::Foe(place), name, value);
        }
    }
}

/// For `menagerie.game()`.
#[derive(serde::Serialize)]
pub struct State {
    mode: &'static str,
    page: Option<Page>,
    stage: Stage,
    hash: String,
    seed: u32,
    act: usize,
    floor: usize,
    health: u32,
    is_rolling: bool,
    dice: Vec<u8>,
    target: Option<FoeId>,
}

impl State {
    pub fn new(play: &Play, playing: &Playing) -> Self {
        let run = playing.run();
        Self {
            mode: Run::MODE,
            page: play.page(),
            stage: run.stage(),
            hash: format!("{:016x}", run.hash()),
            seed: run.seed(),
            act: run.act() + 1,
            floor: run.path().len(),
            health: run.hero().health,
            is_rolling: run.stage() == Stage::Fight && run.fight().is_some_and(|it| it.is_rolling),
            dice: run.fight().into_iter().flat_map(|it| &it.tray.dice).map(|it| it.face).collect(),
            target: playing.target(),
        }
    }
}
