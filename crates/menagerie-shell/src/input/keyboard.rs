//! Keyboard layouts. A game's keys go by their place, and are named by what the player's own keyboard has there.

use std::fmt;

use super::Code;

/// The places of the three rows of letters, by the codes that a browser gives them.
#[rustfmt::skip]
const PLACES: [Code; 32] = {
    use Code::*;
    [
        KeyQ, KeyW, KeyE, KeyR, KeyT, KeyY, KeyU, KeyI, KeyO, KeyP, BracketLeft, BracketRight,
        KeyA, KeyS, KeyD, KeyF, KeyG, KeyH, KeyJ, KeyK, KeyL, Semicolon,
        KeyZ, KeyX, KeyC, KeyV, KeyB, KeyN, KeyM, Comma, Period, Slash,
    ]
};
const QWERTY: &str = "QWERTYUIOP[]ASDFGHJKL;ZXCVBNM,./";
/// What is at each of those places, the commonest layout first. One letter out of its place tells of the rest.
const KNOWN: [&str; 5] = [
    QWERTY,
    "AZERTYUIOP^$QSDFGHJKLMWXCVBN,;:!",
    "QWERTZUIOPÜ+ASDFGHJKLÖYXCVBNM,.-",
    "',.PYFGCRL/=AOEUIDHTNS;QJKXBMWVZ",
    "QWFPGJLUY;[]ARSTDHNEIOZXCVBKM,./",
];

/// The sign on the key at each place. A keyboard of another script has the Latin letters of QWERTY on its keys too.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct KeyboardLayout(Vec<char>);

impl Default for KeyboardLayout {
    fn default() -> Self {
        Self(QWERTY.chars().collect())
    }
}

/// As [`KeyboardLayout::read`] takes it.
impl fmt::Display for KeyboardLayout {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0.iter().collect::<String>())
    }
}

impl KeyboardLayout {
    pub fn read(signs: &str) -> Option<Self> {
        let signs: Vec<char> = signs.chars().collect();
        if signs.len() == PLACES.len() { Some(Self(signs)) } else { None }
    }

    /// What to call the key with this code.
    pub fn name(&self, code: Code) -> String {
        match place_of(code) {
            Some(place) => self.0[place].to_string(),
            None if code == Code::Escape => "Esc".to_owned(),
            None => code.to_string().trim_start_matches("Digit").to_owned(),
        }
    }

    /// Gives several keys' names, with spaces between.
    pub fn names(&self, codes: &[Code]) -> String {
        codes.iter().map(|&code| self.name(code)).collect::<Vec<_>>().join(" ")
    }

    /// The code of the key that is named by the letter `typed`.
    pub fn code_of(&self, typed: &str) -> Option<Code> {
        let letter = latin_letter(typed)?;
        Some(PLACES[self.0.iter().position(|&sign| sign == letter)?])
    }

    /// The key with this code types `typed`. Says whether that was news.
    pub fn learn(&mut self, code: Code, typed: &str) -> bool {
        let Some((place, letter)) = place_of(code).zip(latin_letter(typed)) else { return false };
        if self.0[place] == letter {
            return false;
        }
        match KNOWN.into_iter().find(|layout| layout.chars().nth(place) == Some(letter)) {
            Some(layout) => self.0 = layout.chars().collect(),
            None => self.0[place] = letter,
        }
        true
    }
}

/// A shortcut's name for a key, in lower case: what it types, or in another script what QWERTY has in its place.
pub fn shortcut(typed: &str, code: Code) -> String {
    match place_of(code) {
        Some(place) if !typed.is_ascii() => QWERTY[place..=place].to_lowercase(),
        _ => typed.to_lowercase(),
    }
}

fn place_of(code: Code) -> Option<usize> {
    PLACES.iter().position(|place| *place == code)
}

fn latin_letter(typed: &str) -> Option<char> {
    typed.parse::<char>().ok().filter(char::is_ascii_alphabetic).map(|letter| letter.to_ascii_uppercase())
}
