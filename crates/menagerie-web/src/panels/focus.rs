//! Walks a menu by direction, for keys and gamepads. A menu is whatever has `data-menu`, and a button outside it can join
//! it with `data-in-menu`.

use glam::Vec2;
use web_sys::{Element, FocusOptions};

use crate::dom;

const CHOICES: &str = "[data-menu] :is(button:enabled, a), [data-in-menu]";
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

/// Moves the focus to the nearest choice in a direction, whose axes are right and down.
pub fn move_toward(direction: Vec2) {
    let Some(from) = dom::document().active_element().filter(is_in_menu).map(|focused| middle(&focused)) else {
        return focus_first();
    };
    let offsets = dom::find_all(CHOICES).into_iter().map(|choice| (middle(&choice) - from, choice));
    let ahead = offsets.filter(|(offset, _)| offset.dot(direction) > LEAST_STEP);
    let cost = |offset: Vec2| offset.dot(direction) + offset.perp_dot(direction).abs() * SIDEWAYS_COST;
    if let Some((_, nearest)) = ahead.min_by(|(one, _), (other, _)| cost(*one).total_cmp(&cost(*other))) {
        let _ = nearest.focus();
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
