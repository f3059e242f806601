//! The words and sounds that a game hands to the shell, each to be shown or played once.

use glam::Vec3;
use monster_view::Cue;

use crate::Tone;
use crate::music::Jingle;

#[derive(Clone, Debug, PartialEq)]
pub enum Note {
    /// A number or a word that rises from a place in the world.
    Pop(Vec3, String, Tone),
    /// The grade of a timed press, and then the words for how early or late it was.
    Verdict(String, String, Tone),
    /// A sentence in the corner of the screen.
    Toast(String, Tone),
    /// A card in the corner of the screen, with the ID of an icon and a sentence about what has been gained.
    Reward(String, String),
    /// A heading across the screen, such as a place's name, and then the line under it.
    Banner(String, String),
    /// The sound of a monster's cue, such as a swing or a hit.
    Sound(Cue),
    Jingle(Jingle),
}
