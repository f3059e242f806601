//! The pieces that every mode's panels are made of.

use super::{Listen, Message, MessageKind, Node, element};
use crate::link::Link;
use crate::{History, ShellMessage};

/// The message of a drop-down in a game's odds. It holds the drop-down's name in [`Picks`](crate::Picks).
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pick(pub &'static str);

impl MessageKind for Pick {}

/// Makes an element with a class and some text. Either may be empty.
pub fn text(tag: &'static str, class: &str, text: impl Into<String>) -> Node {
    classed(tag, class).child(text.into())
}

pub fn group(class: &str, children: impl IntoIterator<Item = Node>) -> Node {
    classed("div", class).holding(children)
}

pub fn button(class: &str, label: &str, message: impl Into<Message>) -> Node {
    text("button", class, label).on(&[Listen::Click], message)
}

/// Makes a link. A plain click sends `message`. Any other click is the browser's, and follows `href`.
pub fn link(href: String, message: impl Into<Message>) -> Node {
    element("a").with("href", href).on(&[Listen::Click], message)
}

/// Makes a link that a plain click follows without a reload.
pub fn inner_link(target: &Link) -> Node {
    let href = target.to_string();
    link(href.clone(), ShellMessage::Follow(href, History::Push))
}

/// Makes one of the icons of `web/icons.svg`. It is only a picture, so put its meaning in words beside it.
pub fn icon(id: &str) -> Node {
    classed("svg", "icon").with("aria-hidden", "true").child(element("use").with("href", format!("#{id}")))
}

/// Makes a gauge that is filled to `share`, which is from 0 to 1.
pub fn bar(class: &str, share: f32, name: &str) -> Node {
    let percent = (share * 100.0).ceil() as u32;
    classed("span", &format!("gauge-bar {class}"))
        .with("style", format!("--share: {percent}%"))
        .with("role", "meter")
        .with("aria-label", name)
        .with("aria-valuenow", percent.to_string())
}

/// Makes a drop-down that shows the option whose value is `chosen`. Its options are added as children.
pub fn drop_down(name: &str, chosen: impl Into<String>, message: impl Into<Message>) -> Node {
    element("select").with("aria-label", name).with("title", name).valued(chosen).on(&[Listen::Change], message)
}

pub fn option(value: impl Into<String>, label: impl Into<String>) -> Node {
    let value = value.into();
    text("option", "", label).with("value", &value).keyed(value)
}

fn classed(tag: &'static str, class: &str) -> Node {
    if class.is_empty() { element(tag) } else { element(tag).with("class", class) }
}
