//! The top bar: the monster's name, and opening, sharing and saving.

use menagerie_scene::{Link, Start};
use sycamore::prelude::*;
use sycamore::web::events;
use sycamore::web::tags::{self, button, dialog, form, h1, h2, input, small, span};
use wasm_bindgen::JsCast;
use web_sys::{Event, HtmlDialogElement, HtmlInputElement};

use super::Ui;
use super::widgets::{action, facts, inner_link};
use crate::app::with_app;
use crate::input::SHORTCUTS;
use crate::navigate::{self, History};
use crate::{dom, export};

pub fn header(ui: Ui) -> View {
    let name = move || {
        let Some(shown) = ui.shown.get_clone() else { return View::from("Viewer") };
        let monster = shown.runtime.definition();
        let kind = monster.archetype.as_ref().map(|archetype| format!("{} {archetype} · ", monster.role));
        let about = format!("{} · {}{:.2} m", monster.id, kind.unwrap_or_default(), monster.locomotion.height);
        (monster.display_name().to_owned(), small().children(about)).into()
    };
    let picker = input().id("picker").attr("type", "file").bool_attr("multiple", true).bool_attr("hidden", true);
    let picker = picker.attr("aria-label", "Monster file or glTF model").on(events::change, |_: Event| {
        crate::input::open(file_input().files());
        // Choosing the same file again, after an edit, must count as a change.
        file_input().set_value("");
    });
    let wide = |text: &'static str| span().class("wide").children(text);
    tags::header()
        .class("top")
        .children((
            inner_link(|| "?".to_owned()).class("wordmark").children("Menagerie"),
            h1().children(name),
            super::ring::switch(ui),
            action(("Fight", wide(" this monster")), fight)
                .attr("aria-label", "Fight this monster")
                .title("A battle of Descent against it"),
            action(("Open", wide(" file…")), || file_input().click()),
            picker,
            action((wide("Copy link"), span().class("narrow").children("Link")), export::copy_link)
                .attr("aria-label", "Copy link"),
            action((wide("Save "), "PNG"), export::save_png).attr("aria-label", "Save PNG"),
            action("Keys", || drop(dom::element("keys").unchecked_into::<HtmlDialogElement>().show_modal()))
                .class("wide"),
            shortcuts(),
        ))
        .into()
}

/// With the Balance tab's level and party.
fn fight() {
    let link =
        with_app(|app| app.viewer.as_ref().map(|it| Link { play: Some(Start::default()), boss_phase: 0, ..it.link() }));
    link.into_iter().for_each(|it| navigate::go(it.to_string(), History::Push));
}

fn file_input() -> HtmlInputElement {
    dom::element("picker").unchecked_into()
}

fn shortcuts() -> View {
    let close = form().attr("method", "dialog").children(button().children("Close"));
    let list = facts(SHORTCUTS.map(|(keys, does)| (keys, Some(does))));
    dialog()
        .id("keys")
        .attr("aria-label", "Keys and gestures")
        .children((h2().children("Keys and gestures"), list, close))
        .into()
}
