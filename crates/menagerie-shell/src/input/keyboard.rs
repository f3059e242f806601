//! Names keys for the player's keyboard layout. A game binds a key by its place, and names it by what is printed there.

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
/// The signs at those places in QWERTY, AZERTY, QWERTZ, Dvorak and Colemak, which is from the commonest layout down.
const KNOWN_LAYOUTS: [&str; 5] = [
    QWERTY,
    "AZERTYUIOP^$QSDFGHJKLMWXCVBN,;:!",
    "QWERTZUIOPÜ+ASDFGHJKLÖYXCVBNM,.-",
    "',.PYFGCRL/=AOEUIDHTNS;QJKXBMWVZ",
    "QWFPGJLUY;[]ARSTDHNEIOZXCVBKM,./",
];

/// The sign on the key at each place. A keyboard of another script has the Latin letters of QWERTY on its keys too.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct KeyboardLayout {
    signs: Vec<char>,
}

impl Default for KeyboardLayout {
    fn default() -> Self {
        Self { signs: QWERTY.chars().collect() }
    }
}

/// Writes the signs in the form that [`KeyboardLayout::read`] takes.
impl fmt::Display for KeyboardLayout {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.signs.iter().collect::<String>())
    }
}

impl KeyboardLayout {
    /// Reads a layout that `to_string` wrote. It gives `None` unless there is one sign for each place.
    pub fn read(signs: &str) -> Option<Self> {
        let signs: Vec<char> = signs.chars().collect();
        if signs.len() == PLACES.len() { Some(Self { signs }) } else { None }
    }

    /// Gives the name to show for the key with this code.
    pub fn name(&self, code: Code) -> String {
        match place_of(code) {
            Some(place) => self.signs[place].to_string(),
            None if code == Code::Escape => "Esc".to_owned(),
            None => code.to_string().trim_start_matches("Digit").to_owned(),
        }
    }

    /// Gives several keys' names, with spaces between.
    pub fn names(&self, codes: &[Code]) -> String {
        codes.iter().map(|&code| self.name(code)).collect::<Vec<_>>().join(" ")
    }

    /// Gives the code of the key that has the letter `typed` on it.
    pub fn code_of(&self, typed: &str) -> Option<Code> {
        let letter = latin_letter(typed)?;
        let place = self.signs.iter().position(|&sign| sign == letter)?;
        Some(PLACES[place])
    }

    /// Takes in that the key with this code types `typed`, and says whether that changed the layout.
    ///
    /// One letter out of its place is enough to switch to the first known layout that has it there.
    pub fn learn(&mut self, code: Code, typed: &str) -> bool {
        let Some(place) = place_of(code) else { return false };
        let Some(letter) = latin_letter(typed) else { return false };
        if self.signs[place] == letter {
            return false;
        }
        match KNOWN_LAYOUTS.into_iter().find(|layout| layout.chars().nth(place) == Some(letter)) {
            Some(layout) => self.signs = layout.chars().collect(),
            None => self.signs[place] = letter,
        }
        true
    }
}

/// Gives the name that shortcuts know a key by, in lower case. That is what the key types, unless it types another
/// script: then it is what QWERTY has in its place.
pub fn shortcut(typed: &str, code: Code) -> String {
    match place_of(code) {
        Some(place) if !typed.is_ascii() => QWERTY[place..=place].to_lowercase(),
        _ => typed.to_lowercase(),
    }
}

fn place_of(code: Code) -> Option<usize> {
    PLACES.iter().position(|place| *place == code)
}

/// Gives `typed` in upper case, if it is one letter from A to Z.
fn latin_letter(typed: &str) -> Option<char> {
    typed.parse::<char>().ok().filter(char::is_ascii_alphabetic).map(|letter| letter.to_ascii_uppercase())
}
