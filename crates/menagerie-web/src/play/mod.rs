//! The game in the page: its clock, its menus and its saves.

mod controls;
mod delve;
mod frame;
mod gambit;
mod intent;
mod pages;
mod runs;
mod save_list;
mod saves;
mod settings;
mod state;

use std::rc::Rc;
use std::sync::Arc;

pub use controls::{Input, install};
pub use intent::Intent;
use menagerie_game::Playable;
use menagerie_game::delve::Rules;
use menagerie_game::descent::Campaign;
use menagerie_game::descent::battle::FoeId;
use menagerie_game::descent::game::{Command, Game, Standing};
use menagerie_game::store::Slot;
use menagerie_scene::delve::Delving;
use menagerie_scene::descent::Pace;
use menagerie_scene::theatre::{Cast, Chart, Note, Theatre};
use menagerie_scene::{Governor, Journal, Link, Mode, Quality, Reading};

use self::settings::Settings;
use crate::app::App;
use crate::ui::kit::Motion;

/// A menu that covers the game, and stops it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Page {
    Lobby,
    Saves,
    /// Another tab has played on from this game's save.
    Overtaken,
    Pause,
    Party,
    Book,
    Map,
    Settings,
    Calibration,
    /// Delve's lobby, and then its other pages.
    Delve,
    Help,
    Pack,
    Log,
    /// Gambit's lobby, and its help.
    Gambit,
    Hands,
}

/// What the menus have chosen.
#[derive(Default)]
struct Choices {
    /// For a new party, by number among the callings.
    callings: Vec<usize>,
    hero: usize,
    entry: usize,
    target: Option<FoeId>,
    is_bag_open: bool,
    /// The key of a save whose Delete has been pressed, and awaits a second thought.
    pending_delete: Option<String>,
    /// The errors of the presses so far.
    calibration: Vec<i64>,
}

pub struct Play {
    campaign: Arc<Campaign>,
    rules: Arc<Rules>,
    gambit_rules: Arc<menagerie_game::gambit::Rules>,
    /// The link that opened it.
    pub link: Link,
    /// There is at most one of these three.
    game: Option<Game>,
    delving: Option<Delving>,
    gambit: Option<menagerie_scene::gambit::Playing>,
    /// `None` for a single fight or a replay, which is never saved.
    slot: Option<Slot>,
    saves: saves::Saves,
    list: save_list::SaveList,
    theatre: Theatre,
    chart: Chart,
    pace: Pace,
    settings: Settings,
    controls: controls::Controls,
    /// The last is on top.
    pages: Vec<Page>,
    choices: Choices,
    /// The encounter of the battle.
    engaged: Option<usize>,
    notes: Vec<Note>,
    /// The figures that are wanted, and the share of them that is built.
    wanted: Vec<monster_runtime::Kind>,
    readiness: f32,
    /// The Book's monster.
    exhibit: Option<monster_runtime::MonsterRuntime>,
    /// The panels may be out of date.
    is_stale: bool,
    /// They have been made again since the focus was last seen to.
    has_new_panels: bool,
    /// A run was on screen in the last frame.
    was_in_run: bool,
    charted_ms: f64,
    pub journal: Journal,
    governor: Governor,
    motion: Motion,
}

pub fn fresh_seed() -> u32 {
    (js_sys::Math::random() * f64::from(u32::MAX)) as u32
}

impl Play {
    pub fn new(campaign: Arc<Campaign>, link: Link) -> Self {
        let (rules, gambit_rules) = crate::campaign::rules(&campaign);
        Self {
            campaign,
            rules,
            gambit_rules,
            gambit: None,
            link,
            game: None,
            delving: None,
            slot: None,
            saves: Default::default(),
            list: Default::default(),
            theatre: Theatre::default(),
            chart: Chart::default(),
            pace: Pace::default(),
            settings: Settings::stored(),
            controls: Default::default(),
            pages: Vec::new(),
            choices: Choices { callings: vec![0, 1, 2], ..Choices::default() },
            engaged: None,
            notes: Vec::new(),
            wanted: Vec::new(),
            readiness: 0.0,
            exhibit: None,
            is_stale: true,
            has_new_panels: false,
            was_in_run: false,
            charted_ms: f64::NEG_INFINITY,
            journal: Journal::default(),
            governor: Governor::default(),
            motion: Motion::default(),
        }
    }

    /// For a game that a link starts, perhaps against the user's own monster.
    pub fn of_link(link: Link, campaign: Arc<Campaign>, guest: Option<Rc<Reading>>) -> Self {
        let mut play = Self::new(campaign, link);
        play.theatre.cast = Cast::with_guest(guest);
        play
    }

    fn has_begun(&self) -> bool {
        self.game.is_some() || self.delving.is_some() || self.gambit.is_some()
    }

    /// Of the game that is being played, or whose lobby is open.
    fn mode(&self) -> Mode {
        match self.pages.first() {
            first if self.delving.is_some() || first == Some(&Page::Delve) => Mode::Delve,
            first if self.gambit.is_some() || first == Some(&Page::Gambit) => Mode::Gambit,
            _ => Mode::Descent,
        }
    }

    /// Every monster of the Book: Descent's, and then those that only Delve has, and only Gambit.
    fn bestiary(&self) -> Vec<&monster_definition::MonsterId> {
        let (mut all, delve) =
            (self.campaign.monsters_in_order(), self.rules.roster().rows.iter().map(|it| &it.monster));
        for id in delve.chain(self.gambit_rules.roster().rows().map(|it| &it.1.monster)) {
            all.extend((!all.contains(&id)).then_some(id));
        }
        all
    }

    /// Makes way for a game of any kind, which will be saved in `slot`.
    fn clear_table(&mut self, slot: Option<Slot>) {
        self.theatre.reset();
        (self.game, self.delving, self.gambit, self.slot) = (None, None, None, slot);
        self.saves.forget_game();
        (self.is_stale, self.charted_ms) = (true, f64::NEG_INFINITY);
        self.pages.clear();
    }

    pub fn begin(&mut self, game: Game, slot: Option<Slot>) {
        self.clear_table(slot);
        self.journal.begin(&self.link, Mode::Descent, (!game.is_skirmish()).then(|| game.save_text(0)), game.now_ms());
        self.pace.settle(crate::dom::now_ms(), game.now_ms());
        (self.campaign, self.game, self.engaged) = (game.campaign().clone(), Some(game), None);
        self.controls.forget_steering();
        self.tell(Command::Aid(self.settings.aids()));
        self.recast();
    }

    /// The menus offer only what can be done, so a refusal is a press that came a moment too late.
    fn tell(&mut self, command: Command) {
        if let Some(game) = &mut self.game {
            self.journal.tell(game, command);
        }
        self.is_stale = true;
    }

    fn page(&self) -> Option<Page> {
        self.pages.last().copied()
    }

    /// The game, if nothing stops it.
    fn running(&self) -> Option<&Game> {
        self.game
            .as_ref()
            .filter(|it| self.pages.is_empty() && self.readiness >= 1.0 && it.standing() == Standing::Playing)
    }

    /// The foe that the battle menu is aimed at.
    fn target(&self) -> Option<FoeId> {
        let mut foes = self.game.as_ref()?.battle()?.standing_foes();
        foes.clone().find(|&it| Some(it) == self.choices.target).or_else(|| foes.next())
    }

    /// A ring may be closing, so the player says when to go on.
    pub fn hold_battle(&mut self) {
        let is_fighting =
            self.game.as_ref().is_some_and(|it| it.battle().is_some() && it.standing() == Standing::Playing);
        self.pages.extend(is_fighting.then_some(Page::Pause));
    }

    /// Something that the panels show has changed outside the game.
    pub fn outdate_panels(&mut self) {
        self.is_stale = true;
    }

    /// What the GPU can afford. A link that names a pixel ratio gets just what it asks for.
    pub fn quality(&self) -> Quality {
        if self.link.settings.dpr.is_some() { Quality::FULL } else { self.governor.quality() }
    }

    /// The game can no longer be seen.
    pub fn suspend(&mut self) {
        if self.running().is_some() {
            self.pages.push(Page::Pause);
        }
        self.let_go();
        self.autosave();
        self.is_stale = true;
    }
}

impl App {
    pub fn start_playing(&mut self, play: Play) {
        self.stop_playing();
        (self.play, self.on_title) = (Some(play), true);
        self.ui.show_game();
    }

    pub fn stop_playing(&mut self) {
        if let Some(mut play) = self.play.take() {
            play.autosave();
            crate::input::presses::show(Vec::new(), crate::dom::now_ms());
            self.audio.loop_music(None, 0.0, Vec::new);
            self.audio.volume = 1.0;
        }
    }
}
