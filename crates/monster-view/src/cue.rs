//! Cues: what an event looks and sounds like, and at which sockets.

use glam::Vec3;
use monster_definition::{MonsterDefinition, MoveIndex, State, Voice};
use monster_rig::{MonsterRig, Pose};
use monster_runtime::Placement;

/// What a [`Cue`] marks, which decides its effect, its sound and its sockets.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CueKind {
    /// An attack's startup begins.
    Telegraph,
    /// Its active window opens.
    Swing,
    /// A blow lands on this monster.
    Contact,
    /// This monster turns a blow aside. A game's rules decide that; no span gives it.
    Parry,
    /// It begins to reel.
    Stagger,
    /// It begins to fall.
    Death,
}

impl CueKind {
    /// In the order of declaration, so that `kind as usize` is its index.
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
    /// Picks the effect and the sound.
    pub kind: CueKind,
    /// When it happens, on the clock that [`EffectPool::draw`](crate::EffectPool::draw) is given.
    pub at_ms: i64,
    /// Where in the world its effect is drawn.
    pub seen_at: Vec3,
    /// Where in the world its sound comes from.
    pub heard_at: Vec3,
    /// The monster's, which sets an effect's size.
    pub height: f32,
    /// That of its move's own effect.
    pub color: Option<[u8; 3]>,
    /// The monster's own; or, if it has none, one that is deeper the taller it is.
    pub voice: Voice,
}

impl Cue {
    /// A cue at the sockets of a posed monster. `play` is the move that it comes from, if any.
    pub fn at_sockets(
        (kind, at_ms, play): (CueKind, i64, Option<MoveIndex>),
        monster: &MonsterDefinition,
        (rig, pose, root): (&MonsterRig, &Pose, Placement),
    ) -> Self {
        let place = |start: &str| {
            let socket =
                rig.socket(start).or_else(|| rig.sockets().iter().find(|it| it.id.as_str().starts_with(start)));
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
        Self {
            kind,
            at_ms,
            seen_at: place(seen),
            heard_at: place(heard),
            height: rig.height(),
            color: crate::blow::effect_of(monster, play).map(|effect| effect.color.0),
            // Larger monsters sound deeper.
            voice: monster
                .body
                .voice
                .unwrap_or(Voice { pitch: (160.0 / rig.height().sqrt()).clamp(40.0, 600.0), ..Voice::default() }),
        }
    }
}
