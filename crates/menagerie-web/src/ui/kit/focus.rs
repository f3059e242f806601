//! Walking a menu by direction, for keys and gamepads. A menu is whatever has `data-menu`.

use glam::Vec2;
use menagerie_scene::input::Press;
use wasm_bindgen::JsCast;
use web_sys::{Element, FocusOptions, HtmlElement};

use crate::dom;
use crate::input::presses;

const CHOICES: &str = "[data-menu] :is(button:enabled, a), [data-in-menu]";

fn all(selector: &str) -> Vec<HtmlElement> {
    let found = dom::document().query_selector_all(selector).ok();
    found
        .iter()
        .flat_map(|list| (0..list.length()).filter_map(|it| list.item(it)))
        .map(JsCast::unchecked_into)
        .collect()
}

fn focused() -> Option<HtmlElement> {
    dom::document().active_element().filter(|it| it.matches(CHOICES) == Ok(true)).map(JsCast::unchecked_into)
}

fn first() -> Option<HtmlElement> {
    ["[data-menu] [data-first]:enabled", "[data-menu] :is(button:enabled, a)"]
        .into_iter()
        .find_map(|it| all(it).into_iter().next())
}

fn focus(element: &HtmlElement, scrolls: bool) {
    let options = FocusOptions::new();
    options.set_prevent_scroll(!scrolls);
    let _ = element.focus_with_options(&options);
}

/// A menu that has just opened takes the focus.
pub fn keep_focus(is_wanted: bool) {
    if is_wanted
        && dom::document()
            .active_element()
            .is_none_or(|it| it.tag_name() == "BODY" || it.matches(":disabled, [data-idle]") == Ok(true))
    {
        first().into_iter().for_each(|it| focus(&it, false));
    }
}

/// A button that has been tabbed to, and is in no menu.
fn focused_elsewhere() -> Option<HtmlElement> {
    let is_elsewhere = |element: &Element| element.matches("button:enabled:not([data-idle])") == Ok(true);
    dom::document().active_element().filter(is_elsewhere).filter(|_| focused().is_none()).map(JsCast::unchecked_into)
}

pub fn is_focus_outside_menus() -> bool {
    focused_elsewhere().is_some()
}

/// Presses the button that has the focus, or else the menu's first; or the one with this digit.
pub fn choose(press: Press, digit: Option<&str>) {
    let chosen = match digit {
        Some(_) => {
            all("[data-digit]").into_iter().find(|button| button.get_attribute("data-digit").as_deref() == digit)
        }
        None => focused().or_else(focused_elsewhere).or_else(first),
    };
    if let Some(button) = chosen {
        presses::on_behalf_of(press, || button.click());
    }
}

pub fn move_focus(way: Vec2) {
    let middle = |it: &Element| {
        let rect = it.get_bounding_client_rect();
        Vec2::new((rect.x() + rect.width() / 2.0) as f32, (rect.y() + rect.height() / 2.0) as f32)
    };
    let Some(from) = focused().map(|choice| middle(&choice)) else {
        return first().into_iter().for_each(|choice| focus(&choice, false));
    };
    let offsets = all(CHOICES).into_iter().map(|it| (middle(&it) - from, it)).filter(|it| it.0.dot(way) > 4.0);
    let cost = |offset: Vec2| offset.dot(way) + offset.perp_dot(way).abs() * 3.0;
    if let Some((_, next)) = offsets.min_by(|a, b| cost(a.0).total_cmp(&cost(b.0))) {
        focus(&next, true);
    }
}
