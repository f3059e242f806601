//! What a game has to say or to sound, once.

use glam::Vec3;
use monster_view::Cue;

use crate::Tone;
use crate::music::Jingle;

#[derive(Clone, Debug, PartialEq)]
pub enum Note {
    /// A number or a word that rises from a place in the world.
    Pop(Vec3, String, Tone),
    /// How a timed press went, and by how much it was off.
    Verdict(String, String, Tone),
    /// A sentence in the corner of the screen.
    Toast(String, Tone),
    /// A place's name, and a line under it.
    Banner(String, String),
    Sound(Cue),
    Jingle(Jingle),
}
