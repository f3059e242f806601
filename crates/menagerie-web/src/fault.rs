//! Shows a panic as a message, with a link that brings it back.

use std::cell::{Cell, OnceCell};
use std::rc::Rc;

use menagerie_shell::FaultLink;
use web_sys::Element;

use crate::address;
use crate::dom::{self, PageState};

// A panic hook cannot own an `Rc`.
thread_local! {
    static LINK: OnceCell<Rc<FaultLink>> = const { OnceCell::new() };
    static HAS_STOPPED: Cell<bool> = const { Cell::new(false) };
}

pub fn install(link: Rc<FaultLink>) {
    LINK.with(|kept| _ = kept.set(link));
    std::panic::set_hook(Box::new(|panic| {
        // A later panic only follows from the first, and has nothing to add.
        if !HAS_STOPPED.replace(true) {
            show(&panic.to_string());
        }
    }));
}

/// Says whether the program has panicked. Its state cannot be trusted then, so nothing may run or be saved.
pub fn has_stopped() -> bool {
    HAS_STOPPED.get()
}

fn show(cause: &str) {
    let link = address::absolute(&LINK.with(|kept| kept.get().map(|link| link.link())).unwrap_or_default());
    web_sys::console::error_2(&cause.into(), &link.as_str().into());
    if let Some(body) = dom::document().body() {
        let backdrop = add(&body, "div", "", &[("id", "fault")]);
        let panel = add(&backdrop, "div", "", &[("role", "alert")]);
        add(&panel, "h2", "Menagerie stopped on a fault of its own", &[]);
        add(&panel, "p", "Your saved games and drafts are kept. Reload the page to go on.", &[]);
        add(&panel, "pre", cause, &[]);
        let words = "This link brings the fault back. Please copy it into your report.";
        add(&panel, "a", words, &[("href", &link), ("target", "_blank")]);
    }
    dom::set_state(PageState::Error);
}

/// The tree of panels cannot be trusted after a panic, so this builds its elements by hand.
fn add(parent: &Element, tag: &str, text: &str, attributes: &[(&str, &str)]) -> Element {
    let element: Element = dom::create(tag);
    element.set_text_content(Some(text));
    for (name, value) in attributes {
        let _ = element.set_attribute(name, value);
    }
    let _ = parent.append_child(&element);
    element
}
