//! Following a link and entering a game. Whatever fails, the last good picture stays up.

use futures::future::{self, OptionFuture};

use super::{Front, Runner};
use crate::link::Link;
use crate::notices::Alert;
use crate::open::OpenError;
use crate::platform::Media;
use crate::play::{Entrance, Play};
use crate::{Failure, History, Mode, Role, Task, title};

/// After this long the page says what a load is waiting for, and offers to stop it.
const PATIENCE_MS: u32 = 1500;

/// Tells one load from another.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct LoadId(u32);

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum LoadStatus {
    #[default]
    Loading,
    Ready,
    /// It holds the message that the page shows.
    Failed(String),
}

/// The latest load. Only it may change the page.
#[derive(Default)]
pub(super) struct Load {
    id: LoadId,
    status: LoadStatus,
    /// The text of the link that is being followed. It is empty for any other load.
    link: String,
    pub history: Option<History>,
    is_title: bool,
    /// True if the title's picture was framed for an upright screen.
    is_portrait: bool,
    /// What was passed over in the link.
    notices: Vec<String>,
    patience: Option<Task>,
}

impl Runner {
    /// Starts to follow a link. [`load_status`](Self::load_status) tells how that ends.
    pub fn follow(&mut self, link: String, history: History) -> LoadId {
        let id = self.start_following(link, history);
        self.carry_out_requests();
        id
    }

    /// Says which load is the latest, and how it stands. A load is ready once all of it can be drawn.
    pub fn load_status(&self) -> (LoadId, &LoadStatus) {
        let is_being_built = self.load.status == LoadStatus::Ready && !self.mode().is_ready();
        (self.load.id, if is_being_built { &LoadStatus::Loading } else { &self.load.status })
    }

    /// Shows that the page cannot draw, for the reason in this sentence.
    pub fn report_no_gpu(&mut self, sentence: String) {
        self.host.load_step = None;
        self.begin_load(String::new(), History::Keep);
        self.finish_load(Err(Failure::NoGpu(sentence)));
    }

    pub(super) fn start_following(&mut self, text: String, history: History) -> LoadId {
        self.host.load_step = None;
        self.home.interrupt();
        self.host.fault_link.note(&text);
        let parsed = Link::parse(&text);
        self.begin_load(text, history);
        match parsed {
            Ok((link, notices)) => {
                self.load.notices = notices;
                let gpu = self.host.platform.connect_gpu(link.settings.backend);
                // A game's rules are read while the GPU starts.
                let rules = link.play.is_some().then(|| self.host.games.clone().load(self.host.platform.clone()));
                let both = future::join(gpu, OptionFuture::from(rules));
                let step = self.host.spawn_for_runner(both, |runner, (connected, _)| match connected {
                    Ok(()) => runner.show_link(link),
                    Err(sentence) => runner.finish_load(Err(Failure::NoGpu(sentence))),
                });
                self.host.continue_load(step);
            }
            Err(error) => self.finish_load(Err(error.into())),
        }
        self.load.id
    }

    /// Frames the title's picture afresh if the screen has been turned.
    pub(super) fn refit_title(&mut self) {
        let is_shown = self.load.is_title && self.load.status == LoadStatus::Ready;
        if is_shown && self.load.is_portrait != self.host.platform.matches(Media::Portrait) {
            self.start_following(self.load.link.clone(), History::Keep);
        }
    }

    fn show_link(&mut self, link: Link) {
        if link.is_title() {
            self.load.is_title = true;
            self.load.is_portrait = self.host.platform.matches(Media::Portrait);
            let backdrop = title::backdrop(link.settings, &self.host);
            self.home.follow(backdrop, Role::Backdrop, &mut self.host);
        } else if link.play.is_some() {
            self.load_game(link);
        } else {
            self.home.follow(link, Role::Foreground, &mut self.host);
        }
    }

    /// Goes from the title into a game's menus.
    pub(super) fn enter(&mut self, entrance: Entrance) {
        self.host.load_step = None;
        self.begin_load(String::new(), History::Keep);
        let rules = self.host.games.clone().load(self.host.platform.clone());
        let step = self.host.spawn_for_runner(rules, move |runner, ()| {
            let settings = runner.settings().map(|settings| settings.for_gpu_alone()).unwrap_or_default();
            runner.front = Front::Game(Box::new(Play::entered(entrance, settings, &mut runner.host)));
            runner.finish_load(Ok(Vec::new()));
        });
        self.host.continue_load(step);
    }

    pub(super) fn cancel_load(&mut self) {
        if let Some(url) = self.host.services.awaited.take() {
            self.finish_load(Err(OpenError::file(&url, "you stopped waiting for it").into()));
        }
    }

    pub(super) fn dismiss_alert(&mut self) {
        self.host.notices.alert = None;
        if matches!(self.load.status, LoadStatus::Failed(_)) {
            self.load.status = LoadStatus::Ready;
        }
        if matches!(self.front, Front::Home) {
            self.home.write_address(&self.host);
        }
    }

    pub(super) fn begin_load(&mut self, link: String, history: History) {
        self.load = Load { id: LoadId(self.load.id.0 + 1), link, history: Some(history), ..Load::default() };
        self.host.notices.is_loading = true;
        self.host.notices.awaited = None;
        self.host.services.awaited.take();
        self.host.fault_link.forget_game();
        self.host.changed();
        self.watch_network();
    }

    fn watch_network(&mut self) {
        let patience = self.host.spawn_for_runner(self.host.platform.sleep(PATIENCE_MS), |runner, ()| {
            runner.host.notices.awaited = runner.host.services.awaited.borrow().clone();
            runner.watch_network();
        });
        self.load.patience = Some(patience);
    }

    /// Ends a load that the home mode was doing. If that worked, any game is left.
    pub(super) fn finish_home_load(&mut self, outcome: Result<Vec<String>, Failure>) {
        if outcome.is_ok() {
            self.save_game_in_front();
            self.host.attention.show(Vec::new(), self.host.platform.now_ms());
            self.front = if self.load.is_title { Front::Title } else { Front::Home };
        }
        self.finish_load(outcome);
    }

    pub(super) fn save_game_in_front(&mut self) {
        if let Front::Game(play) = &mut self.front {
            play.suspend(&mut self.host);
        }
    }

    pub(super) fn finish_load(&mut self, outcome: Result<Vec<String>, Failure>) {
        self.host.load_step = None;
        self.load.patience = None;
        self.host.notices.is_loading = false;
        self.host.notices.awaited = None;
        match outcome {
            Ok(notices) => {
                self.load.status = LoadStatus::Ready;
                self.host.notices.alert = None;
                self.host.notices.show_after_load([std::mem::take(&mut self.load.notices), notices].concat());
                self.record_in_history();
            }
            Err(failure) => {
                self.load.status = LoadStatus::Failed(failure.to_string());
                self.host.notices.alert = Some(Alert::new(&failure, &self.load.link));
                self.host.notices.dismiss();
                // With nothing to show, the home mode's own panels are the way on.
                if matches!(self.front, Front::Blank) {
                    self.front = Front::Home;
                }
            }
        }
        if let Front::Game(play) = &self.front {
            play.follow_for_faults(&self.host);
        }
        self.host.changed();
    }

    fn record_in_history(&mut self) {
        match self.load.history {
            Some(History::Push) => {
                self.host.push_address(&self.load.link);
                // A link within the page names no stage size, and the address must.
                if matches!(self.front, Front::Home) {
                    self.home.write_address(&self.host);
                }
            }
            Some(History::Replace) => self.host.replace_address(&self.load.link),
            _ => {}
        }
    }
}
