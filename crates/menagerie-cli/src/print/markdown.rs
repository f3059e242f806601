//! Markdown in which a user's words stay words: they make no tag, link, mention, heading or table cell.

use std::fmt::Display;

use percent_encoding::{AsciiSet, CONTROLS, utf8_percent_encode};

use super::{Text, visible};

const ENDS_A_LINK: &AsciiSet = &CONTROLS.add(b' ').add(b'<').add(b'>').add(b'|').add(b'\\');
/// A space of no width. Hosts find mentions and addresses after escapes are undone, and this parts them.
const PARTING: &str = "&#8203;";

/// Part of a line.
#[derive(Clone, Default)]
pub struct Inline(String);

impl Inline {
    pub fn text(text: impl Display) -> Self {
        let mut escaped = String::new();
        let text = visible(&text.to_string().replace(['\n', '\r', '\t'], " "));
        for (offset, letter) in text.char_indices() {
            let follows_www =
                || text.get(offset.saturating_sub(3)..offset).is_some_and(|word| word.eq_ignore_ascii_case("www"));
            match letter {
                '\\' | '`' | '*' | '_' | '[' | ']' | '|' | '~' | '$' | '!' | '#' | ':' => {
                    escaped.extend(['\\', letter])
                }
                '<' | '>' | '&' => escaped.push_str(&format!("&#{};", u32::from(letter))),
                '@' => escaped.push_str(&format!("@{PARTING}")),
                '.' if follows_www() => escaped.push_str(&format!("{PARTING}.")),
                '/' if text[..offset].ends_with(':') => escaped.push_str(&format!("{PARTING}/")),
                _ => escaped.push(letter),
            }
        }
        Self(escaped)
    }

    /// An ID in a fixed-width face. Anything else is shown as text, since a code span has no escapes.
    pub fn code(id: impl Display) -> Self {
        let id = id.to_string();
        if id.chars().all(|letter| letter.is_ascii_alphanumeric() || "-.".contains(letter)) {
            Self(format!("`{id}`"))
        } else {
            Self::text(id)
        }
    }

    pub fn link(label: Self, url: &str) -> Self {
        Self(format!("[{}](<{}>)", label.0, utf8_percent_encode(url, ENDS_A_LINK)))
    }

    /// The program's own punctuation or words.
    pub fn literal(markdown: &'static str) -> Self {
        Self(markdown.to_owned())
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }
}

impl std::ops::Add for Inline {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self(self.0 + &other.0)
    }
}

#[derive(Default)]
pub struct Document(Text);

impl Document {
    pub fn heading(&mut self, level: usize, title: Inline) {
        self.0.line(format!("{} {}", "#".repeat(level), title.0));
        self.0.blank();
    }

    pub fn paragraph(&mut self, words: Inline) {
        self.0.line(words.0);
        self.0.blank();
    }

    /// A table with no rows is left out.
    pub fn table<const N: usize>(&mut self, headings: [&'static str; N], rows: impl IntoIterator<Item = [Inline; N]>) {
        let mut rows = rows.into_iter().peekable();
        if rows.peek().is_none() {
            return;
        }
        self.0.line(format!("| {} |", headings.join(" | ")));
        self.0.line(format!("|{}", "---|".repeat(N)));
        self.0.extend(rows.map(|cells| format!("| {} |", cells.map(|cell| cell.0).join(" | "))));
        self.0.blank();
    }

    pub fn finish(self) -> Text {
        self.0
    }
}
