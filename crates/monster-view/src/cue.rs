//! Defines cues, the events that are shown and heard, and finds the sockets at which each happens.

use glam::Vec3;
use monster_definition::{Affinity, MonsterDefinition, MoveIndex, State, Substance, Voice};
use monster_rig::{MonsterRig, Pose};
use monster_runtime::Placement;

/// What a [`Cue`] marks, which decides its effect, its sound and its sockets.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CueKind {
    /// An attack's startup begins.
    Telegraph,
    /// An attack's active window opens.
    Swing,
    /// A blow lands on this monster.
    Contact,
    /// This monster turns a blow aside. A game's rules decide that; no span gives it.
    Parry,
    /// The monster begins to stagger.
    Stagger,
    /// The monster begins to fall.
    Death,
}

impl CueKind {
    /// Every kind, in the order of declaration, so that `kind as usize` is its index.
    pub const ALL: [Self; 6] = [Self::Telegraph, Self::Swing, Self::Contact, Self::Parry, Self::Stagger, Self::Death];

    /// The cue for entering a state, if there is one.
    pub fn of_span(state: State, play: Option<MoveIndex>) -> Option<Self> {
        match (state, play) {
            (State::Windup, Some(MoveIndex::Attack(_))) => Some(Self::Telegraph),
            (State::Attack, Some(MoveIndex::Attack(_))) => Some(Self::Swing),
            (State::Stagger, _) => Some(Self::Stagger),
            (State::Defeated, _) => Some(Self::Death),
            _ => None,
        }
    }
}

/// A moment to be seen and heard, fixed in the world. Give it to an [`EffectPool`](crate::EffectPool), and to
/// [`sound`](crate::sound).
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Cue {
    /// What happened, which picks the effect and the sound.
    pub kind: CueKind,
    /// When it happens, on the clock that [`EffectPool::draw`](crate::EffectPool::draw) is given.
    pub at_ms: i64,
    /// Where in the world its effect is drawn.
    pub seen_at: Vec3,
    /// Where in the world its sound comes from.
    pub heard_at: Vec3,
    /// The monster's height in metres, which sets the effect's size.
    pub height: f32,
    /// The sRGB colour of the move's own effect, if it has one. It replaces the cue's usual colour.
    pub color: Option<[u8; 3]>,
    /// The monster's own voice. If it has none, it gets one that is deeper the taller it is.
    pub voice: Voice,
    /// What the monster is made of, which decides how a hit on it sounds and what flies off.
    pub substance: Substance,
    /// The affinity of the blow that has landed, which colours its sparks and its sound.
    pub affinity: Affinity,
    /// The point of the floor under the monster, where stains and dust go.
    pub floor: Vec3,
}

impl Cue {
    /// A cue at the sockets of a posed monster. `play` is the move that it comes from, if any.
    pub fn at_sockets(
        (kind, at_ms, play): (CueKind, i64, Option<MoveIndex>),
        monster: &MonsterDefinition,
        (rig, pose, root): (&MonsterRig, &Pose, Placement),
    ) -> Self {
        // Takes the socket with this ID, or else the first whose ID starts with it, or else the middle of the body.
        let place = |id: &str| {
            let socket =
                rig.socket(id).or_else(|| rig.sockets().iter().find(|socket| socket.id.as_str().starts_with(id)));
            root.to_world(socket.map_or(Vec3::Y * rig.height() / 2.0, |socket| socket.position(pose)))
        };
        let striking = monster.attack(play).map_or("attack-", |attack| attack.contact.socket.as_str());
        let voice = if rig.socket("audio-voice").is_some() { "audio-voice" } else { "audio-" };
        let (seen, heard) = match kind {
            CueKind::Telegraph => (striking, voice),
            CueKind::Swing => (striking, striking),
            CueKind::Contact | CueKind::Parry => ("vfx-hit", "vfx-hit"),
            CueKind::Stagger => ("target", voice),
            CueKind::Death => ("vfx-death", voice),
        };
        let default_voice = Voice { pitch: (160.0 / rig.height().sqrt()).clamp(40.0, 600.0), ..Voice::default() };
        Self {
            kind,
            at_ms,
            seen_at: place(seen),
            heard_at: place(heard),
            height: rig.height(),
            color: play.and_then(|play| monster.written_effect(play)).map(|effect| effect.color.0),
            voice: monster.body.voice.unwrap_or(default_voice),
            substance: monster.body.substance.unwrap_or(Substance::Flesh),
            affinity: Affinity::Physical,
            floor: root.position.with_y(0.0),
        }
    }
}
