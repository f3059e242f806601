//! Input as commands. Handlers queue them and the frame loop drains them, so no handler is ever re-entered.

use std::cell::RefCell;

use glam::Vec2;
use menagerie_game::ring::Input;
use menagerie_scene::{Marker, Orbit, Playback, Selection, Settings};

use crate::app::App;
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
        let viewport = self.viewport();
        if let Command::Measure = command {
            self.measure();
            self.dirty |= self.viewport() != self.stats.viewport;
            if self.viewport().is_none() {
                self.play.iter_mut().for_each(|it| it.suspend());
            }
            return;
        }
        if let Command::Game(input) = command {
            return self.take_input(input);
        }
        let in_ring = self.is_in_ring();
        let Some(viewer) = self.viewer.as_mut().filter(|_| !self.on_title) else { return };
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
                crate::fault::note(&viewer.link().to_string());
            }
            Command::Prefer(change) => {
                change(&mut self.preferences, in_ring);
                viewer.reduced_motion = self.preferences.has_reduced_motion();
            }
            Command::Settle => {
                viewer.settle();
                address::replace(viewer.link().to_string());
            }
            Command::Measure | Command::Game(_) => {}
        }
        self.dirty = true;
        if self.has_sound() {
            self.audio.wake();
        }
    }
}
