//! Lays text out in aligned columns.

use unicode_width::UnicodeWidthStr;

use super::{Text, visible};

/// The spaces between two columns.
const GAP: usize = 2;

impl Text {
    /// Makes a line of headings and a line for each row. Each column is as wide as its widest cell.
    pub fn table<const N: usize>(headings: [&str; N], rows: impl IntoIterator<Item = [String; N]>) -> Self {
        let mut shown = vec![headings.map(visible)];
        shown.extend(rows.into_iter().map(|row| row.map(|cell| visible(&cell))));
        let widths: [usize; N] =
            std::array::from_fn(|column| shown.iter().map(|row| row[column].width()).max().unwrap_or(0));
        let mut text = Self::new();
        for row in &shown {
            let padded =
                row.iter().zip(widths).map(|(cell, width)| cell.clone() + &" ".repeat(width + GAP - cell.width()));
            text.line(padded.collect::<String>().trim_end());
        }
        text
    }
}

/// A cell that shows `-` where there is no value.
pub fn or_dash(value: Option<impl ToString>) -> String {
    value.map_or_else(|| "-".to_owned(), |value| value.to_string())
}
