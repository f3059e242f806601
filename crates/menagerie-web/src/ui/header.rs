//! The top bar: the monster's name, and opening, sharing and saving.

use menagerie_scene::{Link, Start};
use sycamore::prelude::*;
use sycamore::web::events;
use sycamore::web::tags::{self, button, dd, dialog, dl, dt, form, h1, h2, input, small, span};
use wasm_bindgen::JsCast;
use web_sys::{Event, HtmlDialogElement, HtmlInputElement};

use super::Ui;
use super::widgets::{action, decision, each, inner_link};
use crate::app::with_app;
use crate::navigate::{self, History};
use crate::{dom, editor, export};

const PICKER: &str = "picker";
const FOLDER_PICKER: &str = "folder-picker";

pub fn header(ui: Ui) -> View {
    let name = move || {
        let Some(shown) = ui.shown.get_clone() else { return View::from("Viewer") };
        let monster = shown.runtime.definition();
        let kind = monster.archetype.as_ref().map(|archetype| format!("{} {archetype} · ", monster.role));
        let about = format!("{} · {}{:.2} m", monster.id, kind.unwrap_or_default(), monster.locomotion.height);
        (monster.display_name().to_owned(), small().children(about)).into()
    };
    tags::header()
        .class("top")
        .children((
            inner_link(|| "?".to_owned()).class("wordmark").children("Menagerie"),
            h1().children(name),
            super::ring::switch(ui),
            decision(("Fight", wide(" this monster")), move || editor::when_settled(move || fight(ui)))
                .attr("aria-label", "Fight this monster")
                .title("A battle of Descent against it"),
            opening(),
            action((wide("Copy link"), span().class("narrow").children("Link")), || {
                editor::when_settled(export::copy_link)
            })
            .attr("aria-label", "Copy link"),
            action((wide("Save "), "PNG"), || editor::when_settled(export::save_png)).attr("aria-label", "Save PNG"),
            action("GLB", || editor::when_settled(export::save_glb))
                .class("wide")
                .attr("aria-label", "Save GLB")
                .title(export::ABOUT_GLB),
            action("Keys", || drop(dom::element("keys").unchecked_into::<HtmlDialogElement>().show_modal()))
                .class("wide"),
            shortcuts(ui),
        ))
        .into()
}

/// With the Balance tab's level and party.
fn fight(ui: Ui) {
    let Some(shown) = with_app(|app| app.viewer.as_ref().map(|viewer| viewer.link())) else { return };
    if super::ring::can_fight(ui) {
        navigate::go(Link { play: Some(Start::default()), boss_phase: 0, ..shown }.to_string(), History::Push);
    }
}

fn wide(text: &'static str) -> View {
    span().class("wide").children(text).into()
}

fn opening() -> View {
    (
        action(("Open", wide(" file…")), || file_input(PICKER).click()),
        action("Folder…", || file_input(FOLDER_PICKER).click()).class("wide").title("Open a model's folder"),
        picker(PICKER, "Monster file or glTF model").bool_attr("multiple", true),
        picker(FOLDER_PICKER, "A model's folder").bool_attr("webkitdirectory", true),
    )
        .into()
}

fn picker(id: &'static str, label: &'static str) -> tags::HtmlInput {
    let picker = input().id(id).attr("type", "file").attr("aria-label", label).bool_attr("hidden", true);
    picker.on(events::change, move |_: Event| {
        crate::input::files::open(file_input(id).files());
        // Choosing the same file again, after an edit, must count as a change.
        file_input(id).set_value("");
    })
}

fn file_input(id: &str) -> HtmlInputElement {
    dom::element(id).unchecked_into()
}

fn shortcuts(ui: Ui) -> View {
    let close = form().attr("method", "dialog").children(button().children("Close"));
    let rows = move || {
        ui.keys_renamed.track();
        each(crate::input::shortcuts().map(|(keys, does)| (dt().children(keys), dd().children(does))))
    };
    let list = dl().class("facts").children(rows);
    dialog()
        .id("keys")
        .attr("aria-label", "Keys and gestures")
        .children((h2().children("Keys and gestures"), list, close))
        .into()
}
