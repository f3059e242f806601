//! Input as commands. Handlers queue them and the frame loop drains them, so no handler is ever re-entered.

use std::cell::RefCell;

use glam::Vec2;
use menagerie_game::ring::Input;
use menagerie_scene::{Marker, Orbit, Playback, Selection, Settings, Viewer};

use crate::app::App;
use crate::play::Play;
use crate::preferences::Preferences;
use crate::{address, frame};

pub enum Command {
    Play(Box<dyn FnOnce(&mut Playback)>),
    Select(Selection),
    Set(Box<dyn FnOnce(&mut Settings)>),
    Camera(Box<dyn FnOnce(Orbit) -> Orbit>),
    Mark(Option<Marker>),
    /// The hero's controls have changed.
    Spar {
        stick: Vec2,
        button: Option<Input>,
    },
    Game(crate::play::Input),
    /// It is told whether the ring is open.
    Prefer(fn(&mut Preferences, bool)),
    /// The stage's size or the pixel ratio may have changed.
    Measure,
    /// The keyboard has turned out to have another layout.
    KeysRenamed,
    /// The browser will not promise to keep its storage.
    PersistenceRefused,
    /// A gesture has ended: the address is written.
    Settle,
}

thread_local! {
    static QUEUE: RefCell<Vec<Command>> = const { RefCell::new(Vec::new()) };
}

/// For a step of a gesture that is still going on.
pub fn send(command: Command) {
    QUEUE.with_borrow_mut(|queue| queue.push(command));
    frame::request();
}

/// For a whole gesture, such as a click.
pub fn commit(command: Command) {
    send(command);
    send(Command::Settle);
}

impl Command {
    pub fn play(change: impl FnOnce(&mut Playback) + 'static) -> Self {
        Self::Play(Box::new(change))
    }

    pub fn set(change: impl FnOnce(&mut Settings) + 'static) -> Self {
        Self::Set(Box::new(change))
    }

    pub fn camera(change: impl FnOnce(Orbit) -> Orbit + 'static) -> Self {
        Self::Camera(Box::new(change))
    }
}

impl App {
    pub fn drain_commands(&mut self) {
        for command in QUEUE.take() {
            self.apply(command);
            // A key may have pressed a button, which a later key must not overtake.
            QUEUE.take().into_iter().for_each(|pressed| self.apply(pressed));
        }
    }

    fn apply(&mut self, command: Command) {
        match command {
            Command::Game(input) => self.take_input(input),
            Command::Measure => self.follow_size(),
            Command::KeysRenamed => {
                self.ui.keys_renamed.set(());
                self.play.iter_mut().for_each(Play::outdate_panels);
            }
            Command::PersistenceRefused => {
                self.ui.may_be_cleared.set(true);
                self.play.iter_mut().for_each(Play::warn_of_clearing);
            }
            _ if self.on_title => {}
            _ => self.apply_to_viewer(command),
        }
    }

    fn follow_size(&mut self) {
        self.measure();
        let is_resized = self.viewport() != self.stats.viewport;
        self.dirty |= is_resized;
        if self.viewport().is_none() {
            self.play.iter_mut().for_each(Play::suspend);
        }
        // An address that names the stage must name the one that the cost is now read on.
        if is_resized && self.ui.is_at_rest() && address::current().contains("stage=") {
            self.apply(Command::Settle);
        }
    }

    fn apply_to_viewer(&mut self, command: Command) {
        let (viewport, in_ring, had_played) = (self.viewport(), self.is_in_ring(), self.has_played_a_bout());
        let was_replaying = self.viewer.as_ref().is_some_and(Viewer::is_replaying);
        let may_drop_inputs = match command {
            Command::Select(_) => had_played,
            Command::Spar { .. } => was_replaying,
            _ => false,
        };
        let ends_gesture = matches!(command, Command::Settle) || (in_ring && matches!(command, Command::Spar { .. }));
        if may_drop_inputs {
            self.write_address();
        }
        let Some(viewer) = &mut self.viewer else { return };
        match command {
            Command::Play(change) => change(&mut viewer.playback),
            Command::Select(selection) => match viewer.select(&selection, None) {
                Ok(()) => self.ui.show_program(viewer),
                Err(error) => self.ui.show_notices(vec![error.to_string()]),
            },
            Command::Set(change) => change(&mut viewer.settings),
            Command::Camera(change) => viewport.map_or((), |viewport| viewer.move_camera(viewport, change)),
            Command::Mark(marker) => viewer.marker = marker,
            Command::Spar { stick, button } => {
                if let Err(error) = viewer.spar(stick, button) {
                    self.ui.show_notices(vec![format!("Start a new bout: {error}.")]);
                }
            }
            Command::Prefer(change) => {
                change(&mut self.preferences, in_ring);
                viewer.reduced_motion = self.preferences.has_reduced_motion();
            }
            Command::Settle => viewer.settle(),
            Command::Measure | Command::Game(_) | Command::KeysRenamed | Command::PersistenceRefused => {}
        }
        // A bout that is left, or taken over part of the way through, stays in the history.
        if may_drop_inputs && !viewer.is_replaying() {
            self.push_address();
        } else if ends_gesture {
            self.write_address();
        }
        self.dirty = true;
        if self.has_sound() {
            self.audio.wake();
        }
    }
}
