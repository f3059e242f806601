//! Builds Markdown in which a user's words stay words: they make no tag, link, mention, heading or table cell.

use std::fmt::Display;

use percent_encoding::{AsciiSet, CONTROLS, NON_ALPHANUMERIC, utf8_percent_encode};

use super::{Text, visible};

/// The characters that would end a link or its table cell early.
const ENDS_A_LINK: &AsciiSet = &CONTROLS.add(b' ').add(b'<').add(b'>').add(b'|').add(b'\\');
/// The characters that an address does not take as part of a file's name.
const NOT_IN_A_NAME: &AsciiSet = &NON_ALPHANUMERIC.remove(b'.').remove(b'-').remove(b'_');
/// Hosts such as GitHub find mentions and addresses after escapes are undone, so this is put inside to break them up.
const ZERO_WIDTH_SPACE: &str = "&#8203;";

/// Part of a line of Markdown, already escaped.
#[derive(Clone, Default)]
pub struct Inline {
    markdown: String,
}

impl Inline {
    /// Shows any text as it is.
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
                '@' => escaped.push_str(&format!("@{ZERO_WIDTH_SPACE}")),
                '.' if follows_www() => escaped.push_str(&format!("{ZERO_WIDTH_SPACE}.")),
                '/' if text[..offset].ends_with(':') => escaped.push_str(&format!("{ZERO_WIDTH_SPACE}/")),
                _ => escaped.push(letter),
            }
        }
        Self { markdown: escaped }
    }

    /// An ID in a fixed-width face. Anything else is shown as text, since a code span has no escapes.
    pub fn code(id: impl Display) -> Self {
        let id = id.to_string();
        if id.chars().all(|letter| letter.is_ascii_alphanumeric() || "-.".contains(letter)) {
            Self { markdown: format!("`{id}`") }
        } else {
            Self::text(id)
        }
    }

    pub fn link(label: Self, url: &str) -> Self {
        Self { markdown: format!("[{}](<{}>)", label.markdown, utf8_percent_encode(url, ENDS_A_LINK)) }
    }

    /// `file` is a path from the page's own folder.
    pub fn image(description: Self, file: &str) -> Self {
        Self { markdown: format!("![{}]({})", description.markdown, utf8_percent_encode(file, NOT_IN_A_NAME)) }
    }

    /// The program's own Markdown, which is not escaped.
    pub fn literal(markdown: &'static str) -> Self {
        Self { markdown: markdown.to_owned() }
    }

    pub fn as_str(&self) -> &str {
        &self.markdown
    }
}

impl std::ops::Add for Inline {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self { markdown: self.markdown + &other.markdown }
    }
}

/// A page of Markdown that grows by whole blocks.
#[derive(Default)]
pub struct Document {
    text: Text,
}

impl Document {
    pub fn heading(&mut self, level: usize, title: Inline) {
        self.text.line(format!("{} {}", "#".repeat(level), title.markdown));
        self.text.blank();
    }

    pub fn paragraph(&mut self, words: Inline) {
        self.text.line(words.markdown);
        self.text.blank();
    }

    /// A table with no rows is left out.
    pub fn table<const N: usize>(&mut self, headings: [&'static str; N], rows: impl IntoIterator<Item = [Inline; N]>) {
        let mut rows = rows.into_iter().peekable();
        if rows.peek().is_none() {
            return;
        }
        self.text.line(format!("| {} |", headings.join(" | ")));
        self.text.line(format!("|{}", "---|".repeat(N)));
        self.text.extend(rows.map(|cells| format!("| {} |", cells.map(|cell| cell.markdown).join(" | "))));
        self.text.blank();
    }

    pub fn finish(self) -> Text {
        self.text
    }
}
