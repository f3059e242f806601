//! The tree that a panel is made of. Users' text only ever becomes a text node or an attribute's value.

use std::rc::Rc;

use super::Message;

/// A part of a panel. It is cheap to clone, and one that is reused from the last tree is passed over without being
/// compared.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Node {
    /// Shows nothing, but holds a place, so that the children after it stay the same elements.
    #[default]
    Nothing,
    Text(String),
    Element(Rc<Element>),
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Element {
    pub tag: &'static str,
    /// A child with a key stays the same element wherever it moves among its siblings, and so keeps its focus, scroll
    /// and transitions. A child without one is matched by its place.
    pub key: Option<String>,
    pub attributes: Vec<(&'static str, String)>,
    /// What a field or a drop-down holds.
    pub value: Option<String>,
    /// What a canvas shows.
    pub picture: Option<Rc<Picture>>,
    pub message: Option<Message>,
    /// The events that send the message.
    pub listens: &'static [Listen],
    pub children: Vec<Node>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Listen {
    Click,
    /// A field's value is settled, a drop-down's choice is made, or a file input is given files.
    Change,
    /// Each keystroke in a text area.
    Typing,
    /// A pointer comes down on it, and then moves and comes up.
    Pointer,
    /// The left and right arrow keys, while it has the focus.
    Arrows,
    Scroll,
}

#[derive(Debug, PartialEq, Eq)]
pub struct Picture {
    pub width: u32,
    /// RGBA bytes, row by row.
    pub pixels: Vec<u8>,
}

pub fn element(tag: &'static str) -> Node {
    Node::Element(Rc::new(Element { tag, ..Element::default() }))
}

/// The builder's methods change an element, and leave any other node as it is.
impl Node {
    /// Sets an attribute.
    pub fn with(self, name: &'static str, value: impl Into<String>) -> Self {
        self.with_attribute(name, value.into())
    }

    /// Sets an attribute whose mere presence counts, such as `hidden`, if `is_set`.
    pub fn flag(self, name: &'static str, is_set: bool) -> Self {
        if is_set { self.with(name, "") } else { self }
    }

    /// Sets an attribute to `true` or `false`.
    pub fn state(self, name: &'static str, is_true: bool) -> Self {
        self.with(name, if is_true { "true" } else { "false" })
    }

    pub fn pressed(self, is_pressed: bool) -> Self {
        self.state("aria-pressed", is_pressed)
    }

    pub fn enabled(self, is_enabled: bool) -> Self {
        self.flag("disabled", !is_enabled)
    }

    pub fn keyed(mut self, key: impl Into<String>) -> Self {
        if let Some(element) = self.element_mut() {
            element.key = Some(key.into());
        }
        self
    }

    pub fn valued(mut self, value: impl Into<String>) -> Self {
        if let Some(element) = self.element_mut() {
            element.value = Some(value.into());
        }
        self
    }

    pub fn showing(mut self, picture: Option<Rc<Picture>>) -> Self {
        if let Some(element) = self.element_mut() {
            element.picture = picture;
        }
        self
    }

    /// Has these events send `message`.
    pub fn on(mut self, events: &'static [Listen], message: impl Into<Message>) -> Self {
        if let Some(element) = self.element_mut() {
            element.listens = events;
            element.message = Some(message.into());
        }
        self
    }

    /// Adds a child.
    pub fn child(mut self, child: impl Into<Self>) -> Self {
        if let Some(element) = self.element_mut() {
            element.children.push(child.into());
        }
        self
    }

    /// Adds several children.
    pub fn holding(self, children: impl IntoIterator<Item = Self>) -> Self {
        self.with_children(&mut children.into_iter())
    }

    /// Calls `visit` with each element of the tree, parents first.
    pub fn each_element(&self, visit: &mut dyn FnMut(&Rc<Element>)) {
        if let Self::Element(element) = self {
            visit(element);
            for child in &element.children {
                child.each_element(visit);
            }
        }
    }

    /// Gives the first element of the tree that passes a test.
    pub fn find(&self, test: &dyn Fn(&Element) -> bool) -> Option<Rc<Element>> {
        let Self::Element(element) = self else { return None };
        if test(element) {
            return Some(element.clone());
        }
        element.children.iter().find_map(|child| child.find(test))
    }

    /// Gives the choice that a menu offers first. A menu has `data-menu`, and may mark that choice with `data-first`.
    pub fn first_choice(&self) -> Option<Rc<Element>> {
        let menu = Self::Element(self.find(&|element| element.attribute("data-menu").is_some())?);
        let marked = menu.find(&|element| element.is_button() && element.attribute("data-first").is_some());
        marked.or_else(|| menu.find(&Element::is_button))
    }

    fn with_attribute(mut self, name: &'static str, value: String) -> Self {
        if let Some(element) = self.element_mut() {
            element.attributes.retain(|(earlier, _)| *earlier != name);
            element.attributes.push((name, value));
        }
        self
    }

    fn with_children(mut self, children: &mut dyn Iterator<Item = Self>) -> Self {
        if let Some(element) = self.element_mut() {
            element.children.extend(children);
        }
        self
    }

    fn element_mut(&mut self) -> Option<&mut Element> {
        match self {
            Self::Element(element) => Some(Rc::make_mut(element)),
            _ => None,
        }
    }
}

impl From<&str> for Node {
    fn from(text: &str) -> Self {
        text.to_owned().into()
    }
}

impl From<String> for Node {
    fn from(text: String) -> Self {
        if text.is_empty() { Self::Nothing } else { Self::Text(text) }
    }
}

impl From<Option<Self>> for Node {
    fn from(node: Option<Self>) -> Self {
        node.unwrap_or_default()
    }
}

impl Element {
    pub fn attribute(&self, name: &str) -> Option<&str> {
        self.attributes.iter().find(|(own, _)| *own == name).map(|(_, value)| value.as_str())
    }

    pub fn is_enabled(&self) -> bool {
        self.attribute("disabled").is_none()
    }

    /// Says whether it can be clicked.
    pub fn is_button(&self) -> bool {
        self.listens.contains(&Listen::Click) && self.is_enabled()
    }

    /// Gives all the text in it.
    pub fn text(&self) -> String {
        let mut text = String::new();
        self.write_words(&[], &mut text);
        text
    }

    /// Gives all that it says, with its labels and its digit. A button whose words have changed must be read again.
    pub fn words(&self) -> String {
        let mut words = String::new();
        self.write_words(&["aria-label", "data-digit"], &mut words);
        words
    }

    fn write_words(&self, attributes: &[&str], words: &mut String) {
        words.extend(attributes.iter().filter_map(|name| self.attribute(name)));
        for child in &self.children {
            match child {
                Node::Text(text) => words.push_str(text),
                Node::Element(element) => element.write_words(attributes, words),
                Node::Nothing => {}
            }
        }
    }
}

/// Keeps a part of a tree for as long as what it was built from stays the same.
pub struct Memo<Inputs, Part = Node>(Option<(Inputs, Part)>);

impl<Inputs, Part> Default for Memo<Inputs, Part> {
    fn default() -> Self {
        Self(None)
    }
}

impl<Inputs: PartialEq, Part: Clone> Memo<Inputs, Part> {
    pub fn get(&mut self, inputs: Inputs, build: impl FnOnce() -> Part) -> Part {
        self.0.take_if(|(earlier, _)| *earlier != inputs);
        let (_, part) = self.0.get_or_insert_with(|| (inputs, build()));
        part.clone()
    }
}
