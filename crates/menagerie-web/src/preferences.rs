//! What belongs to the user and not to a link: sound and reduced motion.

use crate::{dom, storage};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Preferences {
    /// `None` until the user has chosen.
    sound: Option<bool>,
    reduced_motion: Option<bool>,
}

fn read(key: &'static str) -> Option<bool> {
    storage::setting(key)?.parse().ok()
}

/// If it cannot be kept, it still holds for this visit.
fn keep(key: &'static str, value: bool) -> Option<bool> {
    storage::set_setting(key, Some(&value.to_string()));
    Some(value)
}

impl Preferences {
    pub fn stored() -> Self {
        Self { sound: read("sound"), reduced_motion: read("reduced-motion") }
    }

    /// A looping track is silent unless the user asks for sound; a bout is not.
    pub fn has_sound(self, in_ring: bool) -> bool {
        self.sound.unwrap_or(in_ring)
    }

    pub fn has_reduced_motion(self) -> bool {
        self.reduced_motion.unwrap_or_else(|| dom::media("(prefers-reduced-motion: reduce)"))
    }

    pub fn toggle_sound(&mut self, in_ring: bool) {
        self.sound = keep("sound", !self.has_sound(in_ring));
    }

    pub fn toggle_reduced_motion(&mut self, _: bool) {
        self.reduced_motion = keep("reduced-motion", !self.has_reduced_motion());
    }
}
