//! Placing what moves in the panels, with as little restyling as can be.

use std::fmt::Write as _;

use wasm_bindgen::JsCast;
use web_sys::HtmlElement;

use super::ROOT;
use crate::dom;

/// An element that moves. Each is styled by itself, since a variable on the root would restyle every panel.
#[derive(Clone, Copy, PartialEq)]
pub enum Part {
    Chart,
    Dial,
    Needle,
    /// The one with this `data-foe`.
    Foe(usize),
}

#[derive(Clone, Copy, PartialEq)]
enum Style {
    Variable(&'static str, f32),
    Turn { degrees: f32 },
    Slide { share: f32 },
}

/// Filled in each frame, and then shown. It keeps its room, so a frame allocates nothing.
#[derive(Default)]
pub struct Motion {
    wanted: Vec<(Part, Style)>,
    shown: Vec<(Part, Style)>,
    text: String,
}

impl Motion {
    /// `name` is a CSS variable's, with its dashes.
    pub fn set(&mut self, part: Part, name: &'static str, value: f32) {
        self.wanted.push((part, Style::Variable(name, value)));
    }

    pub fn turn_needle(&mut self, degrees: f32) {
        self.wanted.push((Part::Needle, Style::Turn { degrees }));
    }

    /// From 0 to 1 along its bar.
    pub fn slide_needle(&mut self, share: f32) {
        self.wanted.push((Part::Needle, Style::Slide { share }));
    }

    /// After the panels have changed, any part may be a new element.
    pub fn forget(&mut self) {
        self.shown.clear();
    }

    /// Writes only what differs from the last frame.
    pub fn show(&mut self) {
        for &(part, style) in self.wanted.iter().filter(|it| !self.shown.contains(it)) {
            if let Some(element) = part.find(&mut self.text) {
                style.apply(&element, &mut self.text);
            }
        }
        std::mem::swap(&mut self.wanted, &mut self.shown);
        self.wanted.clear();
    }
}

impl Part {
    fn find(self, selector: &mut String) -> Option<HtmlElement> {
        selector.clear();
        let _ = match self {
            Self::Chart => selector.write_str(".chart"),
            Self::Dial => selector.write_str(".dial"),
            Self::Needle => selector.write_str(".needle"),
            Self::Foe(number) => write!(selector, "[data-foe='{number}']"),
        };
        Some(dom::element(ROOT).query_selector(selector).ok()??.unchecked_into())
    }
}

impl Style {
    fn apply(self, element: &HtmlElement, value: &mut String) {
        value.clear();
        let (name, _) = match self {
            Self::Variable(name, number) => (name, write!(value, "{number:.2}")),
            Self::Turn { degrees } => ("transform", write!(value, "rotate({degrees:.2}deg)")),
            Self::Slide { share } => ("transform", write!(value, "translateX({:.2}cqw)", share * 100.0)),
        };
        let _ = element.style().set_property(name, value);
    }
}
