//! Listens to the browser, and sends what happens to the runner as the shell's events.

mod keys;
mod panels;
mod stage;
mod window;

use std::rc::Rc;

use crate::browser::Browser;
use crate::mailbox::Mailbox;

/// Call it once the first panels are shown, since the stage is among them.
pub fn install(browser: &Rc<Browser>, mailbox: &Mailbox) {
    let ears = Ears { browser: browser.clone(), mailbox: mailbox.clone() };
    keys::install(&ears);
    stage::install(&ears);
    panels::install(&ears);
    window::install(&ears);
}

/// What every listener needs.
#[derive(Clone)]
struct Ears {
    browser: Rc<Browser>,
    mailbox: Mailbox,
}

impl Ears {
    fn on<E: wasm_bindgen::JsCast>(
        &self,
        target: &web_sys::EventTarget,
        name: &str,
        handler: impl Fn(&Self, E) + 'static,
    ) {
        let ears = self.clone();
        crate::dom::listen(target, name, move |event| handler(&ears, event));
    }

    /// Hears every such event in the page before any other listener does.
    fn first<E: wasm_bindgen::JsCast>(&self, name: &str, handler: impl Fn(&Self, E) + 'static) {
        let ears = self.clone();
        crate::dom::listen_first(name, move |event| handler(&ears, event));
    }
}
