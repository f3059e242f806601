//! Holds the fixed facts of the monster contract that more than one layer reads.

/// The body plans that the contract covers. A file may name another; it then needs a capability.
pub const ARCHETYPES: [&str; 12] = [
    "biped",
    "armoured-biped",
    "robed-caster",
    "quadruped",
    "serpent",
    "blob",
    "winged-insect",
    "floating-spirit",
    "hinged-chest",
    "rooted-boss",
    "bird",
    "drake",
];

/// The kinds of action that the bundled games know.
pub const ACTION_KINDS: [&str; 10] =
    ["guard", "heal", "summon", "roar", "steal", "interfere", "wake", "transform", "dodge", "jump"];

/// In real time, a turn of a status or a hazard lasts this long.
pub const TURN_MS: i64 = 2000;

/// A ring whose top is no higher than this, in metres, is a ground wave.
pub const JUMP_HEIGHT: f32 = 1.0;

/// The battle camera, from which a monster has to be readable.
pub mod encounter {
    /// The vertical field of view, in degrees.
    pub const FIELD_DEGREES: f32 = 40.0;
    /// How many degrees it looks down from the horizontal.
    pub const PITCH_DEGREES: f32 = 20.0;
    /// How many degrees it stands about +Y from straight in front of the monster.
    pub const YAW_DEGREES: f32 = -40.0;

    /// Metres from the camera to a monster this tall.
    pub fn distance(height: f32) -> f32 {
        (3.5 * height).max(7.0)
    }
}

/// How far the effects of moves are drawn. The view draws by these, and the checks compare them with the contact.
pub mod effect {
    /// A bolt or a beam stops growing with its contact at this radius, in metres.
    pub const WIDEST_BOLT: f32 = 0.6;
    /// A dart stops growing with its contact at this radius, in metres.
    pub const WIDEST_DART: f32 = 0.3;
    /// A wave's leading ring reaches the edge of its contact this share of the way through the active window.
    pub const WAVE_ARRIVES: f32 = 1.0 / 1.1;
}
