//! Shows the shell's tree of panels as DOM, and answers questions about what is on screen.

mod focus;
mod motion;
mod tree;

use std::cell::RefCell;
use std::rc::Rc;

use glam::Vec2;
use menagerie_shell::Page;
use menagerie_shell::panel::{Element, Listen, Motion, PanelCommand, free_area};
use menagerie_shell::platform::Focus;
use menagerie_stage::FreeArea;
use wasm_bindgen::JsCast;
use web_sys::{HtmlDialogElement, ScrollIntoViewOptions, ScrollLogicalPosition};

use self::tree::Mounted;
pub use self::tree::field_value;
use crate::dom;

#[derive(Default)]
pub struct Panels {
    root: RefCell<Option<Mounted>>,
    styles: RefCell<motion::Styles>,
    title: RefCell<String>,
}

/// An element of the tree that listens for an event, and the DOM that shows it.
#[derive(Clone)]
pub struct Listener {
    pub element: Rc<Element>,
    pub dom: web_sys::Element,
}

impl Panels {
    /// Says whether the DOM is being patched. That can fire events, such as a blur, whose handlers must not patch
    /// again.
    pub fn is_being_patched(&self) -> bool {
        self.root.try_borrow_mut().is_err()
    }

    pub fn show(&self, page: &Page) {
        if *self.title.borrow() != page.title {
            self.title.replace(page.title.clone());
            dom::document().set_title(&page.title);
        }
        match &mut *self.root.borrow_mut() {
            Some(root) => root.patch(&page.root),
            empty => {
                let root = empty.insert(Mounted::new(&page.root));
                let _ = dom::document().body().expect("the page has a body").append_child(root.dom());
            }
        }
        self.styles.borrow_mut().forget();
        for command in &page.commands {
            carry_out(command);
        }
    }

    pub fn place(&self, motion: &Motion) {
        self.styles.borrow_mut().apply(motion);
    }

    /// Measures what the panels leave free of the stage. Only a game's panels mark a part to be measured.
    pub fn free_area(&self) -> Option<FreeArea> {
        let bounds = dom::bounds(dom::find(".free-stage")?.as_ref());
        let covers = dom::find_all("[data-covers]").into_iter().map(|cover| dom::bounds(&cover));
        Some(free_area(dom::bounds(&dom::element(Page::VIEW_ID)), bounds, covers))
    }

    /// Finds the innermost element around `target` that listens for an event.
    pub fn listener(&self, target: &web_sys::Element, event: Listen) -> Option<Listener> {
        let root = self.root.try_borrow().ok()?;
        let around = root.as_ref()?.elements_around(target);
        let (element, dom) = around.into_iter().rfind(|(element, _)| element.listens.contains(&event))?;
        Some(Listener { element, dom })
    }

    /// Has a field show the value that the tree holds for it, in the place of one that was refused or rounded.
    pub fn restore_value(&self, field: &web_sys::Element) {
        if let Some(Listener { element, dom }) = self.listener(field, Listen::Change) {
            tree::show_value(&dom, &element);
        }
    }

    pub fn focus(&self) -> Focus {
        let focused = dom::document().active_element();
        match focused.and_then(|focused| self.listener(&focused, Listen::Click)) {
            Some(Listener { element, dom }) if focus::is_in_menu(&dom) => Focus::InMenu(element),
            Some(Listener { element, dom }) if focus::is_usable_button(&dom) => Focus::OutsideMenus(element),
            _ => Focus::Nowhere,
        }
    }

    pub fn move_focus(&self, direction: Vec2) {
        focus::move_toward(direction);
    }
}

fn carry_out(command: &PanelCommand) {
    match command {
        PanelCommand::Reveal(selector) if let Some(element) = dom::find(selector) => {
            let options = ScrollIntoViewOptions::new();
            options.set_block(ScrollLogicalPosition::Nearest);
            element.scroll_into_view_with_scroll_into_view_options(&options);
        }
        PanelCommand::ScrollTo { selector, top } if let Some(element) = dom::find(selector) => {
            element.set_scroll_top(*top)
        }
        PanelCommand::PlaceCaret { id, line } if let Some(field) = dom::document().get_element_by_id(id) => {
            // The code editor takes this attribute away once it has moved its caret.
            let _ = field.set_attribute("data-caret-line", &line.to_string());
        }
        PanelCommand::ShowDialog(id) => _ = dom::element(id).unchecked_ref::<HtmlDialogElement>().show_modal(),
        PanelCommand::FocusMenu => focus::focus_menu(),
        // The element is no longer in the panels.
        _ => {}
    }
}
