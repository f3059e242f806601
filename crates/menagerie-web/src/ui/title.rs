//! The title screen.

use glam::Vec3;
use menagerie_scene::{CameraChoice, Link, Orbit, Origin, Selection, Settings};
use sycamore::prelude::*;
use sycamore::web::tags::{div, h1, nav, p};

use super::widgets::{action, inner_link};
use crate::address;
use crate::dom::media;
use crate::navigate::enter_game;
use crate::play::{Intent, Page, has_saves};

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
    let enter = |label: &'static str, first: Intent| action(label, move || enter_game(first.clone()));
    let resume = has_saves().then(|| View::from(enter("Continue", Intent::Resume(None))));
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
