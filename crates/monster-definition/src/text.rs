//! Decodes a file's bytes to text, and finds lines and columns in it.

use encoding_rs::{DecoderResult, UTF_8};

/// Bytes that are neither UTF-8 nor UTF-16 with its mark. Any other encoding would be a guess.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("this character is not UTF-8; open the file in an editor and save it as UTF-8")]
pub struct Undecodable {
    /// The line of the first such byte, from 1.
    pub line: usize,
    /// The column of that byte, from 1, in characters.
    pub column: usize,
}

/// Decodes UTF-8, or UTF-16 that starts with a byte-order mark. Line ends become `\n`.
pub fn decode(bytes: &[u8]) -> Result<String, Undecodable> {
    let mut decoder = UTF_8.new_decoder();
    let room = decoder.max_utf8_buffer_length_without_replacement(bytes.len());
    let mut text = String::with_capacity(room.unwrap_or_default());
    let (outcome, _) = decoder.decode_to_string_without_replacement(bytes, &mut text, true);
    // 0x1A is the end-of-file mark of some Windows tools.
    let text = text.trim_start_matches('\u{feff}').trim_end_matches('\u{1a}').replace("\r\n", "\n").replace('\r', "\n");
    if outcome != DecoderResult::InputEmpty {
        let (line, column) = line_and_column(&text, text.len());
        return Err(Undecodable { line, column });
    }
    Ok(text)
}

/// The line and column, both from 1, of a byte offset.
pub fn line_and_column(text: &str, offset: usize) -> (usize, usize) {
    let before = &text[..text.floor_char_boundary(offset)];
    let line_start = before.rfind('\n').map_or(0, |newline| newline + 1);
    (before.matches('\n').count() + 1, before[line_start..].chars().count() + 1)
}
