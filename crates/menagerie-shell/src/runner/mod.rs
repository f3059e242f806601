//! The runner holds the mode that is in front. It passes on the platform's events, and follows links between modes.

mod events;
mod loads;
mod opening;
mod page;

use std::any::Any;
use std::rc::Rc;

pub use loads::{LoadId, LoadStatus};
use menagerie_game::store::Storage;
use menagerie_stage::Viewport;
use monster_render::DrawList;
pub(crate) use page::FILE_PICKER;
pub use page::Page;

use crate::host::Request;
use crate::input::{Pads, Presses};
use crate::link::ViewSettings;
use crate::panel::Motion;
use crate::play::Play;
use crate::{Dial, GameEntry, Home, Host, Mode, Music, Platform, Reply, Sound};

pub struct Runner {
    pub host: Host,
    home: Box<dyn Home>,
    front: Front,
    load: loads::Load,
    presses: Presses,
    pads: Pads,
    /// True while files are being dragged over the page.
    is_dragging: bool,
    /// The host's revision when the page was last built.
    built_revision: u64,
}

/// What the user is looking at.
enum Front {
    /// No load has ended yet.
    Blank,
    /// The title lies over the home mode's picture.
    Title,
    Home,
    Game(Box<Play>),
}

impl Runner {
    pub fn new(
        platform: Rc<dyn Platform>,
        storage: Box<dyn Storage>,
        home: Box<dyn Home>,
        games: &[GameEntry],
    ) -> Self {
        Self {
            host: Host::new(platform, storage, games),
            home,
            front: Front::Blank,
            load: loads::Load::default(),
            presses: Presses::default(),
            pads: Pads::default(),
            is_dragging: false,
            built_revision: 0,
        }
    }

    /// Gives the mode whose picture is on the stage.
    pub fn mode(&self) -> &dyn Mode {
        match &self.front {
            Front::Game(play) => play.as_ref(),
            _ => self.home.as_ref(),
        }
    }

    /// Gives the home mode, whether or not it is in front.
    pub fn home(&self) -> &dyn Home {
        self.home.as_ref()
    }

    /// Gives the state of the game that is being played, or null if none is.
    pub fn game_state(&self) -> serde_json::Value {
        match &self.front {
            Front::Game(play) => play.state(),
            _ => serde_json::Value::Null,
        }
    }

    pub fn settings(&self) -> Option<&ViewSettings> {
        self.mode().settings()
    }

    /// Takes in the result of a task.
    pub fn receive(&mut self, reply: Reply) {
        (reply.0)(self);
        self.host.changed();
        self.carry_out_requests();
    }

    /// Runs the mode to `now_ms`. `elapsed_ms` is the time since the last frame, or 0 after a rest.
    pub fn advance(&mut self, now_ms: f64, elapsed_ms: f64) {
        let (mode, host) = self.front_and_host();
        mode.advance(now_ms, elapsed_ms, host);
        self.carry_out_requests();
    }

    /// Fills `list`, and returns the viewport to draw it in. It returns `None` if there is nothing new to draw.
    pub fn draw(&mut self, list: &mut DrawList) -> Option<Viewport> {
        let (mode, host) = self.front_and_host();
        mode.draw(list, host)
    }

    /// Passes on the sounds that have begun since the last frame.
    pub fn sounds(&mut self, play: &mut dyn FnMut(Sound)) {
        let (mode, host) = self.front_and_host();
        mode.sounds(host, play);
    }

    pub fn music(&self) -> Option<Music<'_>> {
        self.mode().music(&self.host)
    }

    /// Gives the loudness of all sound, from 0 to 1. The player's volume is for games, and the viewer has its own switch.
    pub fn volume(&self) -> f32 {
        match self.front {
            Front::Game(_) => self.host.preferences.get(Dial::Volume) as f32 / 100.0,
            _ => 1.0,
        }
    }

    /// Fills `motion` with the places of the parts of the panels that follow the picture.
    pub fn motion(&self, motion: &mut Motion) {
        motion.clear();
        self.mode().motion(&self.host, motion);
    }

    /// Says whether gamepads should be read in every frame.
    pub fn uses_pads(&self) -> bool {
        matches!(self.front, Front::Title | Front::Game(_))
    }

    /// Says whether another frame is needed even if no event comes.
    pub fn wants_frame(&self) -> bool {
        self.host.are_panels_stale || self.mode().is_moving()
    }

    /// Says whether leaving the page would lose work that the browser would not store.
    pub fn has_unsaved_work(&self) -> bool {
        self.mode().has_unsaved_work() || self.home.has_unsaved_work()
    }

    /// Finds the mode of type `M`, in front or behind.
    pub(crate) fn mode_and_host<M: Mode>(&mut self) -> Option<(&mut M, &mut Host)> {
        if let Front::Game(play) = &mut self.front
            && let Some(mode) = (play.as_mut() as &mut dyn Any).downcast_mut()
        {
            return Some((mode, &mut self.host));
        }
        Some(((self.home.as_mut() as &mut dyn Any).downcast_mut()?, &mut self.host))
    }

    fn front_and_host(&mut self) -> (&mut dyn Mode, &mut Host) {
        match &mut self.front {
            Front::Game(play) => (play.as_mut(), &mut self.host),
            _ => (self.home.as_mut(), &mut self.host),
        }
    }

    fn carry_out_requests(&mut self) {
        while !self.host.requests.is_empty() {
            match self.host.requests.remove(0) {
                Request::Follow(link, history) => _ = self.start_following(link, history),
                Request::BeginLoad => self.begin_load(String::new(), crate::History::Keep),
                Request::FinishLoad(outcome) => self.finish_home_load(outcome),
                Request::Click(button, press) => self.click(button, press),
            }
        }
    }
}
