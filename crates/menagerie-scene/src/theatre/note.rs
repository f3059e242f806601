//! What a game has to say or to sound.

use glam::Vec3;
use monster_view::Cue;

use super::Tone;
use super::music::Jingle;

#[derive(Clone, Debug, PartialEq)]
pub enum Note {
    /// A number or a word that rises from a place.
    Pop(Vec3, String, Tone),
    /// How a press went, and by how much.
    Verdict(String, String, Tone),
    Toast(String, Tone),
    /// A place's name, and a line under it.
    Banner(String, String),
    Sound(Cue),
    Jingle(Jingle),
}
