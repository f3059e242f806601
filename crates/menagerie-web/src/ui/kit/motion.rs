//! Placing what moves in the panels, with as little restyling as can be.

use std::fmt::Write as _;

use wasm_bindgen::prelude::*;
use web_sys::{CssStyleDeclaration, Element, HtmlElement};

use super::ROOT;
use crate::dom;

/// The length of a needle's paused animation in `play.css`. Setting its time costs less than setting a transform.
const NEEDLE_MS: f32 = 1_000_000.0;

// web-sys has these only among its unstable APIs.
#[wasm_bindgen]
extern "C" {
    type Animated;
    type Animation;

    #[wasm_bindgen(method, js_name = getAnimations)]
    fn animations(this: &Animated) -> Vec<Animation>;

    #[wasm_bindgen(method, setter = currentTime)]
    fn set_time(this: &Animation, ms: f32);
}

/// An element that moves. Each is styled by itself, since a variable on the root would restyle every panel.
#[derive(Clone, Copy, PartialEq)]
pub enum Part {
    Chart,
    Dial,
    /// The one with this `data-foe`.
    Foe(usize),
}

struct Variable {
    part: Part,
    name: &'static str,
    /// `None` if the panels have no such part.
    style: Option<CssStyleDeclaration>,
    shown: f32,
}

/// Writes only what has changed. It keeps what it has looked up, so a frame allocates nothing.
#[derive(Default)]
pub struct Motion {
    variables: Vec<Variable>,
    /// With the share that it shows.
    needle: Option<(Option<Animation>, f32)>,
    text: String,
}

fn find(selector: &str) -> Option<Element> {
    dom::element(ROOT).query_selector(selector).ok()?
}

impl Motion {
    /// `name` is a CSS variable's, with its dashes.
    pub fn set(&mut self, part: Part, name: &'static str, value: f32) {
        let variable = match self.variables.iter().position(|it| it.part == part && it.name == name) {
            Some(known) => &mut self.variables[known],
            None => self.variables.push_mut(Variable { part, name, style: part.style(), shown: f32::NAN }),
        };
        if std::mem::replace(&mut variable.shown, value) != value
            && let Some(style) = &variable.style
        {
            self.text.clear();
            let _ = write!(self.text, "{value:.2}");
            let _ = style.set_property(name, &self.text);
        }
    }

    /// Clockwise from the top of its ring.
    pub fn turn_needle(&mut self, degrees: f32) {
        self.slide_needle((degrees / 360.0).rem_euclid(1.0));
    }

    /// From 0 to 1 along its path.
    pub fn slide_needle(&mut self, share: f32) {
        let look_up = || find(".needle")?.unchecked_into::<Animated>().animations().pop();
        let (animation, shown) = self.needle.get_or_insert_with(|| (look_up(), f32::NAN));
        if std::mem::replace(shown, share) != share {
            animation.iter().for_each(|it| it.set_time(share * NEEDLE_MS));
        }
    }

    /// After the panels have changed, any part may be a new element.
    pub fn forget(&mut self) {
        self.variables.clear();
        self.needle = None;
    }
}

impl Part {
    fn style(self) -> Option<CssStyleDeclaration> {
        let element = match self {
            Self::Chart => find(".chart"),
            Self::Dial => find(".dial"),
            Self::Foe(number) => find(&format!("[data-foe='{number}']")),
        };
        Some(element?.unchecked_into::<HtmlElement>().style())
    }
}
