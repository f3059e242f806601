//! Walks a menu by direction, for keys and gamepads. A menu is whatever has `data-menu`, and a button outside it can join
//! it with `data-in-menu`.

use glam::Vec2;
use web_sys::{Element, FocusOptions};

use crate::dom;

const CHOICES: &str = "[data-menu] :is(button:enabled, a), [data-in-menu]";
/// The parts of a menu that are there to be read, and may be too long for the screen.
const PASSAGES: &str = "[data-menu] :is(.body, [tabindex='0'])";
/// One step up or down scrolls a passage by this many CSS pixels.
const SCROLL_STEP: f32 = 120.0;
/// A choice lies in a direction if its middle is at least this many CSS pixels that way.
const LEAST_STEP: f32 = 4.0;
/// A pixel to the side counts as this many pixels ahead.
const SIDEWAYS_COST: f32 = 3.0;

pub fn is_in_menu(element: &Element) -> bool {
    dom::fits(element, CHOICES)
}

/// Says whether an element is a button that can be pressed. One with `data-idle` only shows something just now.
pub fn is_usable_button(element: &Element) -> bool {
    dom::fits(element, "button:enabled:not([data-idle])")
}

/// Gives the focus to the menu's first choice, unless something that can be used has it.
pub fn focus_menu() {
    if dom::document().active_element().is_none_or(|focused| dom::fits(&focused, "body, :disabled, [data-idle]")) {
        focus_first();
    }
}

/// Moves the focus to the nearest choice in a direction, whose axes are right and down. If no choice lies that way, the menu
/// scrolls instead.
pub fn move_toward(direction: Vec2) {
    let Some(from) = dom::document().active_element().filter(is_in_menu).map(|focused| middle(&focused)) else {
        return focus_first();
    };
    let offsets = dom::find_all(CHOICES).into_iter().map(|choice| (middle(&choice) - from, choice));
    let ahead = offsets.filter(|(offset, _)| offset.dot(direction) > LEAST_STEP);
    let cost = |offset: Vec2| offset.dot(direction) + offset.perp_dot(direction).abs() * SIDEWAYS_COST;
    if let Some((_, nearest)) = ahead.min_by(|(one, _), (other, _)| cost(*one).total_cmp(&cost(*other))) {
        let _ = nearest.focus();
    } else {
        for passage in dom::find_all(PASSAGES) {
            passage.set_scroll_top(passage.scroll_top() + (direction.y * SCROLL_STEP) as i32);
        }
    }
}

fn focus_first() {
    let marked = dom::find("[data-menu] [data-first]:enabled");
    if let Some(first) = marked.or_else(|| dom::find("[data-menu] :is(button:enabled, a)")) {
        let options = FocusOptions::new();
        options.set_prevent_scroll(true);
        let _ = first.focus_with_options(&options);
    }
}

fn middle(element: &Element) -> Vec2 {
    let bounds = dom::bounds(element);
    bounds.min.midpoint(bounds.max)
}
