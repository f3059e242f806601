//! Pieces that several of the viewer's panels use.

use menagerie_shell::panel::{Message, Node, button, element, group, text};

use super::glossary;

pub fn toggle(label: &str, is_on: bool, message: impl Into<Message>) -> Node {
    button("", label, message).pressed(is_on)
}

/// Joins buttons in a row.
pub fn segments(name: &str, buttons: impl IntoIterator<Item = Node>) -> Node {
    group("segments", buttons).with("role", "group").with("aria-label", name)
}

/// Makes a word that explains itself on hover, focus or tap, if the glossary has it.
pub fn term(word: &str) -> Node {
    match glossary::explain(word) {
        Some(tip) => {
            text("span", "term", word).with("tabindex", "0").with("data-tip", tip).with("aria-description", tip)
        }
        None => word.into(),
    }
}

pub fn heading(word: &str) -> Node {
    element("h2").child(term(word))
}

/// Makes a paragraph of explanation.
pub fn about(words: impl Into<String>) -> Node {
    text("p", "about", words)
}

/// A list of names beside their values.
#[derive(Default)]
pub struct Facts {
    cells: Vec<Node>,
}

impl Facts {
    pub fn with(mut self, name: &str, value: impl Into<Node>) -> Self {
        self.cells.extend([element("dt").child(term(name)), element("dd").child(value)]);
        self
    }

    /// Leaves the name out if it has no value.
    pub fn with_some(self, name: &str, value: Option<impl ToString>) -> Self {
        match value {
            Some(value) => self.with(name, value.to_string()),
            None => self,
        }
    }
}

impl From<Facts> for Node {
    fn from(facts: Facts) -> Self {
        text("dl", "facts", "").holding(facts.cells)
    }
}

/// Makes a table with one row of headings.
pub fn table(headings: impl IntoIterator<Item = Node>, rows: impl IntoIterator<Item = Node>) -> Node {
    let head = element("tr").holding(headings.into_iter().map(|heading| element("th").child(heading)));
    element("table").holding([element("thead").child(head), element("tbody").holding(rows)])
}

/// Writes a number with commas, as in 12,345.
pub fn thousands(value: impl Into<u64>) -> String {
    let digits = value.into().to_string();
    let groups: Vec<&str> = digits.as_bytes().rchunks(3).rev().filter_map(|group| str::from_utf8(group).ok()).collect();
    groups.join(",")
}

/// Makes a box that lies over a stretch of the timeline.
pub fn placed(class: &str, from_ms: i64, to_ms: i64, duration_ms: i64) -> Node {
    let left = percent(from_ms, duration_ms);
    let width = percent(to_ms - from_ms, duration_ms);
    text("div", class, "").with("style", format!("left: {left:.3}%; width: {width:.3}%"))
}

/// Gives how far along the timeline a time is, from 0 to 100.
pub fn percent(ms: i64, duration_ms: i64) -> f64 {
    ms as f64 / duration_ms as f64 * 100.0
}
