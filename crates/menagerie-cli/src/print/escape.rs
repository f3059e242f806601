//! Escapes the characters that would act on a terminal or a page instead of showing there.

/// The text on one line, with each such character written as an escape: `\n`, or `\u{202e}`.
pub fn visible(text: &str) -> String {
    let mut shown = String::with_capacity(text.len());
    for letter in text.chars() {
        if needs_escape(letter) {
            shown.extend(letter.escape_default());
        } else {
            shown.push(letter);
        }
    }
    shown
}

/// JSON that means the same, with an escape for each such character that its strings may hold as it is.
pub fn visible_json(json: &str) -> String {
    let mut shown = String::with_capacity(json.len());
    for letter in json.chars() {
        if letter != '\n' && needs_escape(letter) {
            shown.push_str(&format!("\\u{:04x}", u32::from(letter)));
        } else {
            shown.push(letter);
        }
    }
    shown
}

/// Whether a character controls the terminal, turns or breaks the line, or cannot be seen. The zero-width joiner and
/// non-joiner are let through, since several scripts and many emoji are spelt with them.
fn needs_escape(letter: char) -> bool {
    let sets_direction =
        matches!(letter, '\u{61c}' | '\u{200e}' | '\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{206f}');
    let breaks_the_line = matches!(letter, '\u{2028}' | '\u{2029}');
    let hides = matches!(letter, '\u{200b}' | '\u{2060}'..='\u{2064}' | '\u{feff}' | '\u{fff9}'..='\u{fffb}');
    letter.is_control() || sets_direction || breaks_the_line || hides
}
