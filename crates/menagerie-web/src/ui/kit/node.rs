//! A panel as plain data. Only what differs from the last tree is touched, so focus, scroll and transitions last.

use std::rc::Rc;

use sycamore::prelude::*;
use sycamore::web::{custom_element, events};
use wasm_bindgen::JsCast;
use web_sys::{Element, MouseEvent};

use crate::command::{Command, send};
use crate::input::presses;
use crate::play::{Input, Intent};

/// The default is nothing, which holds a place.
#[derive(Clone, Default, PartialEq)]
pub struct Node {
    tag: &'static str,
    attributes: Vec<(&'static str, String)>,
    /// It comes before the children, and only ever becomes a text node.
    text: String,
    intent: Option<Intent>,
    children: Vec<Rc<Node>>,
}

/// What a button does, and all that it says.
#[derive(Clone, PartialEq)]
pub struct Button {
    pub intent: Intent,
    pub words: String,
}

pub fn text(tag: &'static str, class: &str, text: impl Into<String>) -> Node {
    Node::new(tag, class, text.into())
}

pub fn group(class: &str, children: impl IntoIterator<Item = Node>) -> Node {
    text("div", class, "").holding(children)
}

pub fn button(class: &str, label: &str, intent: Intent) -> Node {
    Node { intent: Some(intent), ..text("button", class, label) }
}

/// A plain click does `intent` in the page. Any other is the browser's, and follows `href`.
pub fn link(label: &str, href: String, intent: Intent) -> Node {
    Node { intent: Some(intent), ..text("a", "", label).with("href", href) }
}

/// `share` is from 0 to 1.
pub fn bar(class: &str, share: f32, name: &str) -> Node {
    let percent = (share * 100.0).ceil() as u32;
    let bar = text("span", &format!("gauge-bar {class}"), "").with("style", format!("--share: {percent}%"));
    bar.with("role", "meter").with("aria-label", name).with("aria-valuenow", percent.to_string())
}

impl Node {
    fn new(tag: &'static str, class: &str, text: String) -> Self {
        Self { tag, attributes: vec![("class", class.to_owned())], text, ..Self::default() }
    }

    pub fn with(mut self, name: &'static str, value: impl Into<String>) -> Self {
        self.attributes.push((name, value.into()));
        self
    }

    pub fn holding(mut self, children: impl IntoIterator<Item = Self>) -> Self {
        self.adopt(&mut children.into_iter());
        self
    }

    /// Not generic, so that the program holds one copy of it.
    fn adopt(&mut self, children: &mut dyn Iterator<Item = Self>) {
        self.children.extend(children.map(Rc::new));
    }

    /// Adds every button in it that can be pressed.
    pub fn list_buttons(&self, buttons: &mut Vec<Button>) {
        buttons.extend(self.as_button());
        for child in &self.children {
            child.list_buttons(buttons);
        }
    }

    fn as_button(&self) -> Option<Button> {
        let intent = self.intent.clone().filter(|_| self.attributes.iter().all(|(name, _)| *name != "disabled"))?;
        let mut words = String::new();
        self.spell(&mut words);
        Some(Button { intent, words })
    }

    fn spell(&self, words: &mut String) {
        let labels = self.attributes.iter().filter(|(name, _)| matches!(*name, "aria-label" | "data-digit"));
        words.extend(labels.map(|(_, label)| label.as_str()));
        words.push_str(&self.text);
        for child in &self.children {
            child.spell(words);
        }
    }

    pub fn pressed(self, is_pressed: bool) -> Self {
        self.with("aria-pressed", crate::ui::widgets::flag(is_pressed))
    }

    pub fn enabled(self, is_enabled: bool) -> Self {
        if is_enabled { self } else { self.with("disabled", "") }
    }
}

pub fn render(node: ReadSignal<Rc<Node>>) -> View {
    let shape = create_selector(move || node.with(|it| (it.tag, it.children.len())));
    let build = move || match shape.get() {
        ("", _) => View::default(),
        (tag, children) => untrack(|| element(node, tag, children)),
    };
    build.into()
}

fn element(node: ReadSignal<Rc<Node>>, tag: &'static str, children: usize) -> View {
    let child = |index: usize| {
        render(create_selector(move || node.with(|it| it.children.get(index).cloned().unwrap_or_default())))
    };
    let (handle, words) = (create_node_ref(), crate::ui::widgets::live(move || node.with(|it| it.text.clone())));
    let press = move |click: MouseEvent| {
        let is_for_browser = tag == "a" && (click.ctrl_key() || click.meta_key() || click.shift_key());
        if let Some(button) = node.get_clone_untracked().as_button().filter(|_| !is_for_browser) {
            click.prevent_default();
            send(Command::Game(Input::Click(button, presses::behind(&click))));
        }
    };
    let view = custom_element(tag)
        .r#ref(handle)
        .on(events::click, press)
        .children((words, (0..children).map(child).collect::<Vec<_>>()))
        .into();
    let mut before = Vec::<(&str, String)>::new();
    create_effect(move || {
        let (element, now) = (handle.get().unchecked_into::<Element>(), node.with(|it| it.attributes.clone()));
        if now != before {
            before
                .iter()
                .filter(|old| now.iter().all(|it| it.0 != old.0))
                .for_each(|it| drop(element.remove_attribute(it.0)));
            now.iter().for_each(|(name, value)| drop(element.set_attribute(name, value)));
            before = now;
        }
    });
    view
}
