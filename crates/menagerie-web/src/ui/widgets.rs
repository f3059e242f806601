//! Pieces that several panels use.

use menagerie_scene::input::{Offer, Stakes};
use sycamore::prelude::*;
use sycamore::web::events;
use sycamore::web::tags::{HtmlA, HtmlButton, HtmlSelect, a, button, dd, div, dl, dt, h2, option, select, span};
use wasm_bindgen::JsCast;
use web_sys::{Event, HtmlSelectElement, MouseEvent};

use super::glossary;
use crate::input::presses;
use crate::navigate::{self, History};

/// For ARIA attributes, which want the word and not mere presence.
pub fn flag(value: bool) -> &'static str {
    if value { "true" } else { "false" }
}

pub fn each<T: Into<View>>(items: impl IntoIterator<Item = T>) -> View {
    items.into_iter().map(Into::into).collect::<Vec<View>>().into()
}

pub fn action(label: impl Into<View>, on_press: impl Fn() + 'static) -> HtmlButton {
    button().on(events::click, move |_| on_press()).children(label)
}

/// A button that ends, discards or leaves something. The second half of a double press neither reaches it nor gets past it.
pub fn decision(label: impl Into<View>, on_press: impl Fn() + 'static) -> HtmlButton {
    let press = move |click: MouseEvent| {
        if presses::allows(presses::behind(&click), &Offer { name: String::new(), stakes: Stakes::Once }) {
            on_press();
        }
    };
    button().on(events::click, press).children(label)
}

pub fn toggle(label: impl Into<View>, is_on: impl Fn() -> bool + 'static, on_press: impl Fn() + 'static) -> HtmlButton {
    action(label, on_press).attr("aria-pressed", move || flag(is_on()))
}

/// Buttons joined in a row.
pub fn segments(name: impl Into<String>, buttons: impl IntoIterator<Item = HtmlButton>) -> View {
    div().class("segments").attr("role", "group").attr("aria-label", name.into()).children(each(buttons)).into()
}

/// A drop-down that calls `on_choose` with the chosen option's value.
pub fn menu(name: &'static str, options: impl Into<View>, on_choose: impl Fn(String) + 'static) -> HtmlSelect {
    select().attr("aria-label", name).title(name).children(options).on(events::change, move |event: Event| {
        if let Some(menu) = event.target().and_then(|target| target.dyn_into::<HtmlSelectElement>().ok()) {
            on_choose(menu.value());
        }
    })
}

pub fn entry(value: String, label: String, is_chosen: impl Fn() -> bool + 'static) -> View {
    let chosen = create_selector(is_chosen);
    option()
        .attr("value", value)
        .prop("selected", move || wasm_bindgen::JsValue::from(chosen.get()))
        .children(label)
        .into()
}

/// A link within the page. A plain click follows it without a reload; any other is the browser's.
pub fn inner_link(href: impl Fn() -> String + Clone + 'static) -> HtmlA {
    a().attr("href", href.clone()).on(events::click, move |event: MouseEvent| {
        if !(event.ctrl_key() || event.meta_key() || event.shift_key()) {
            event.prevent_default();
            navigate::go(href(), History::Push);
        }
    })
}

/// A word, with its explanation on hover, focus or tap if the glossary has one.
pub fn term(word: &'static str) -> View {
    match glossary::explain(word) {
        Some(tip) => span()
            .class("term")
            .attr("tabindex", "0")
            .attr("data-tip", tip)
            .attr("aria-description", tip)
            .children(word)
            .into(),
        None => word.into(),
    }
}

pub fn heading(word: &'static str) -> View {
    h2().children(term(word)).into()
}

/// Names beside their values. A name with no value is left out.
pub fn facts<T: Into<View>>(rows: impl IntoIterator<Item = (&'static str, Option<T>)>) -> View {
    let rows = rows.into_iter().filter_map(|(name, value)| Some((dt().children(term(name)), dd().children(value?))));
    dl().class("facts").children(each(rows)).into()
}

/// A text node that is touched only when its text changes.
pub fn live(text: impl Fn() -> String + 'static) -> View {
    let text = create_selector(text);
    (move || text.get_clone()).into()
}

/// 12,345.
pub fn thousands(value: impl Into<u64>) -> String {
    let digits = value.into().to_string();
    let groups: Vec<&str> = digits.as_bytes().rchunks(3).rev().filter_map(|group| str::from_utf8(group).ok()).collect();
    groups.join(",")
}

pub fn capitalized(word: &str) -> String {
    word.chars().take(1).flat_map(char::to_uppercase).chain(word.chars().skip(1)).collect()
}

pub fn swatch([r, g, b]: [u8; 3]) -> View {
    span().class("swatch").style(format!("--swatch: rgb({r} {g} {b})")).into()
}
