//! Holds lines of text that are safe to print.

use std::fmt::Display;

use monster_definition::readable_json;
use serde_json::Value;

use super::escape::{visible, visible_json};

/// Text that grows by whole lines, and each is escaped. So no name, reason or path can start a line of its own, move
/// the cursor, or turn the words around it.
#[derive(Default)]
pub struct Text {
    escaped: String,
}

impl Text {
    pub fn new() -> Self {
        Self::default()
    }

    /// Makes a text of one line.
    pub fn of(line: impl Display) -> Self {
        Self::from_iter([line])
    }

    /// Makes indented JSON.
    pub fn json(value: &Value) -> Self {
        Self { escaped: visible_json(&readable_json(value)) }
    }

    /// Makes JSON on one line, for a program that reads it while this one runs.
    pub fn json_line(value: &Value) -> Self {
        Self { escaped: visible_json(&format!("{value}\n")) }
    }

    pub fn line(&mut self, line: impl Display) {
        self.escaped.push_str(&visible(&line.to_string()));
        self.escaped.push('\n');
    }

    pub fn blank(&mut self) {
        self.escaped.push('\n');
    }

    pub fn append(&mut self, other: Self) {
        self.escaped.push_str(&other.escaped);
    }

    pub fn as_str(&self) -> &str {
        &self.escaped
    }
}

impl<Line: Display> Extend<Line> for Text {
    fn extend<Lines: IntoIterator<Item = Line>>(&mut self, lines: Lines) {
        for line in lines {
            self.line(line);
        }
    }
}

impl<Line: Display> FromIterator<Line> for Text {
    fn from_iter<Lines: IntoIterator<Item = Line>>(lines: Lines) -> Self {
        let mut text = Self::new();
        text.extend(lines);
        text
    }
}
