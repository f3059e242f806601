//! The title screen.

use glam::Vec3;
use menagerie_scene::kept::SavedGames;
use menagerie_scene::{CameraChoice, Link, Orbit, Origin, Selection, Settings};
use sycamore::prelude::*;
use sycamore::web::tags::{div, h1, nav, p};

use super::kit;
use super::widgets::{decision, inner_link};
use crate::address;
use crate::dom::media;
use crate::input::pads::{self, PadEvent, UNMAPPED, WAYS};
use crate::navigate::enter_game;
use crate::play::{Intent, Page};
use crate::storage::store;

/// What the stage shows behind the title: the featured monster, clear of the words.
pub fn title_link(settings: Settings) -> Link {
    let (distance, pan) = match media("(orientation: portrait)") {
        true => (3.8, Vec3::new(0.1, -0.85, 0.0)),
        false => (4.2, Vec3::new(-0.75, 0.05, 0.3)),
    };
    Link {
        selection: Selection::Track("state.idle".to_owned()),
        t_ms: media("(prefers-reduced-motion: reduce)").then_some(0),
        settings: Settings {
            camera: CameraChoice::Orbit(Orbit { yaw: 16.0, pitch: 6.0, distance, pan }),
            hero: false,
            ..settings
        },
        ..Link::default()
    }
}

pub fn title() -> View {
    let origin = Some(Origin::Bundled(menagerie_assets::featured_monster().to_owned()));
    let href =
        move || Link { origin: origin.clone(), ..Link::parse(&address::current()).unwrap_or_default().0 }.to_string();
    let about = "Play Descent, a crypt where timing is everything; delve thirteen floors on one life; or stake it all on a hand of dice. Every monster is one data file, and you can study each to the millisecond.";
    let enter = |label: &str, first: Intent| decision(label.to_owned(), move || enter_game(first.clone()));
    let last_mode = SavedGames::read(&store()).to_continue(None).map(|game| game.mode);
    let resume =
        last_mode.map(|mode| View::from(enter(&format!("Continue {}", mode.title()), Intent::Continue(Some(mode)))));
    let begin = if resume.is_some() { "Descent" } else { "Play" };
    let choices = (
        resume,
        enter(begin, Intent::Open(Page::Lobby)),
        enter("Delve", Intent::Open(Page::Delve)),
        enter("Gambit", Intent::Open(Page::Gambit)),
        inner_link(href).children("Viewer"),
        enter("Book", Intent::Open(Page::Book)),
    );
    let choices = nav().attr("data-menu", "").children(choices);
    div().class("title").children((h1().children("Menagerie"), p().children(about), choices)).into()
}

/// A gamepad walks the title's choices, and its first button takes one.
pub fn work_title(event: PadEvent) {
    const PAD_UP: usize = 12;
    match event {
        PadEvent::Down { code: 0 | UNMAPPED, press } => kit::choose(press, None),
        PadEvent::Down { code: code @ PAD_UP..16, .. } => kit::move_focus(WAYS[code - PAD_UP]),
        PadEvent::Stick { from, to } => pads::flick(from, to).into_iter().for_each(kit::move_focus),
        _ => {}
    }
}
