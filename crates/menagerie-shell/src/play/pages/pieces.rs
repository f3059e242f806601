//! The pieces that the menus of every game are made of.

use monster_definition::MonsterId;

use crate::LIBRARY;
use crate::panel::{Node, Part, button, group, icon, text};
use crate::play::{Menu, NEEDLE_DEGREES_PER_MS};

/// Makes a menu in which keys and gamepads move the focus.
pub fn dialog(class: &str, name: &str, content: Vec<Node>) -> Node {
    let dialog = group(&format!("sheet {class}"), content).with("role", "dialog").with("aria-label", name);
    dialog.with("data-menu", "").keyed(name)
}

/// Makes a page that has its title and a Back button over its content.
pub fn sheet(class: &str, title: &str, content: Vec<Node>) -> Node {
    let head = group("head", [text("h2", "", title), button("", "Back", Menu::Close)]);
    let has_controls = content.iter().any(|node| node.find(&|element| element.is_button()).is_some());
    let mut body = group("body", content);
    // A page of words alone takes the focus itself, so that a keyboard can scroll it.
    if !has_controls {
        body = body.with("tabindex", "0");
    }
    dialog(class, title, vec![head, body])
}

/// Makes a line of a list: a name over some small print, with something at the far end.
pub fn row(name: &str, about: &str, end: Node) -> Node {
    group("line", [group("", [text("b", "", name), text("small", "", about)]), end])
}

/// Makes a [`row`] that begins with an icon.
pub fn icon_row(icon_id: &str, name: &str, about: &str, end: Node) -> Node {
    group("line", [icon(icon_id), group("", [text("b", "", name), text("small", "", about)]), end])
}

/// Makes a monster's portrait. A user's own monster shows its initial, unless its pack has a picture.
pub fn portrait(id: &MonsterId, name: &str) -> Node {
    match LIBRARY.definition(id.as_str()) {
        Some(_) => text("img", "portrait", "").with("src", format!("portraits/{id}.webp")).with("alt", ""),
        None => text("b", "portrait", name.chars().take(1).collect::<String>()).with("data-monster", id.as_str()),
    }
}

/// Makes the round dial on which a defence is timed. Its `needles` turn toward a mark at the top, and the windows are the
/// milliseconds to each side of that mark. The needles and the dial are placed in each frame, through their [`Part`]s.
pub fn timing_ring(parry_ms: u32, dodge_ms: u32, needles: Vec<Node>, caption: String, class: &str) -> Node {
    let [parry, dodge] = [parry_ms, dodge_ms].map(|window_ms| (window_ms as f32 * NEEDLE_DEGREES_PER_MS) as i32);
    let windows = text("i", "windows", "").with("style", format!("--parry: {parry}deg; --dodge: {dodge}deg"));
    group(&format!("dial {class}"), [windows, text("b", "", caption)]).holding(needles).moving(Part::DIAL).keyed("ring")
}

/// Makes the needle of the blow at this place in its chain.
pub fn needle(place: usize, class: &str) -> Node {
    text("i", format!("needle {class}").trim_end(), "").moving(Part::needle(place)).keyed(place.to_string())
}

/// Writes a time in whole minutes, rounded down.
pub fn minutes(ms: u64) -> String {
    format!("{} min", ms / 60_000)
}
