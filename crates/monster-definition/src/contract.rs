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
