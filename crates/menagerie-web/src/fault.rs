//! A panic, as a message and a link that brings it back. None of the app's state can be trusted by then, so what the link
//! needs is kept apart from it.

use std::cell::{Cell, RefCell};

use menagerie_scene::{Journal, Link, Origin};
use web_sys::Element;

use crate::dom::{self, PageState};

thread_local! {
    static LINK: RefCell<String> = const { RefCell::new(String::new()) };
    static JOURNAL: RefCell<Option<Journal>> = const { RefCell::new(None) };
    static HAS_STOPPED: Cell<bool> = const { Cell::new(false) };
}

pub fn install() {
    std::panic::set_hook(Box::new(|panic| {
        // Every later handler finds the app still borrowed, and has nothing to add.
        if !HAS_STOPPED.replace(true) {
            show(&panic.to_string());
        }
    }));
}

/// Call it before the page turns to what this link shows.
pub fn note(link: &str) {
    LINK.with_borrow_mut(|it| link.clone_into(it));
}

/// Call it before a monster that no link has named yet is built.
pub fn note_monster(origin: &Origin, boss_phase: usize) {
    note(&Link { origin: Some(origin.clone()), boss_phase, ..Link::default() }.to_string());
}

/// While there is a game, its journal gives the link.
pub fn follow(journal: Option<&Journal>) {
    JOURNAL.set(journal.cloned());
}

fn link() -> String {
    let of_game = JOURNAL.with(|it| it.try_borrow().ok()?.as_ref()?.link()).map(|it| it.to_string());
    let noted = || LINK.with(|it| it.try_borrow().map(|it| it.clone())).unwrap_or_default();
    crate::address::absolute(&of_game.unwrap_or_else(noted))
}

fn add(host: &Element, tag: &str, text: &str, attributes: &[(&str, &str)]) -> Element {
    let element: Element = dom::create(tag);
    element.set_text_content(Some(text));
    attributes.iter().for_each(|(name, value)| drop(element.set_attribute(name, value)));
    let _ = host.append_child(&element);
    element
}

fn show(cause: &str) {
    let link = link();
    web_sys::console::error_2(&cause.into(), &link.as_str().into());
    if let Some(body) = dom::document().body() {
        let panel = add(&add(&body, "div", "", &[("id", "fault")]), "div", "", &[("role", "alert")]);
        add(&panel, "h2", "Menagerie stopped on a fault of its own", &[]);
        add(&panel, "p", "Your saved games and drafts are kept. Reload the page to go on.", &[]);
        add(&panel, "pre", cause, &[]);
        add(
            &panel,
            "a",
            "This link brings the fault back. Please copy it into your report.",
            &[("href", &link), ("target", "_blank")],
        );
    }
    dom::set_state(PageState::Error);
}
