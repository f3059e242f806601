//! Defines `body`: the skeleton, materials and voice, and the lists that hold shapes and motions.

use std::collections::BTreeMap;

use super::{Color, ModelMapping, Motion, MoveMotion, Part, Pose, Shape, State, Wave, Xyz};
use crate::{Id, SocketId};

record! {
    /// All that is drawn. Nothing here can change a fight.
    #[derive(Default)]
    #[serde(default)]
    pub struct Body {
        /// The skeleton's pivots, parents first. `root`, `motion` and `body` always exist; list `body` only to move its
        /// pivot.
        pub joints: Vec<Joint>,
        /// Arms and legs, which inverse kinematics (IK) bends to plant a foot, place a hand or steer an attack.
        pub limbs: Vec<Limb>,
        /// Named points of the body. The contract asks for `target`, `ground`, `vfx-hit`, `vfx-death`, `attack-*`,
        /// `audio-*` and `attach-*`.
        pub sockets: Vec<Socket>,
        /// The joint that turns toward the monster's target, by up to 57 degrees to either side. By default, none does.
        pub look: Option<String>,
        /// Colours and finishes, which shapes name by ID.
        pub materials: Vec<Material>,
        /// Reusable groups of shapes.
        pub parts: Vec<Part>,
        /// What the body is made of. Flesh is blended in this order, so a carve or a paint acts on what comes before
        /// it.
        pub shapes: Vec<Shape>,
        /// Names of shapes' groups that are left out until a boss phase shows them.
        pub hidden: Vec<Id>,
        /// How many triangles the flesh is reduced to. Those of hard shapes are extra.
        pub flesh_triangles: Option<FleshTriangles>,
        /// Key poses, which motions and stances name by ID.
        pub poses: Vec<Pose>,
        /// The ID of a pose that is added to every other, such as a stoop. By default there is none.
        pub stance: Option<Id>,
        /// Waves that run in every state, such as a wingbeat.
        pub waves: Vec<Wave>,
        /// A motion for each state; a missing one plays idle's. Those of windup, attack and recover serve any move that
        /// has none in `moves`.
        pub states: BTreeMap<State, Motion>,
        /// Motions for single attacks and actions.
        pub moves: Vec<MoveMotion>,
        /// For a "glb" or "hybrid" asset: how to stand the model up, and which nodes to rename or hide.
        pub model: Option<ModelMapping>,
        /// The sound of its telegraph, stagger and death. By default it gets a growl that is deeper the taller it is.
        pub voice: Option<Voice>,
        /// What it is mostly made of, which decides how a hit on it sounds and what flies off. Default flesh.
        pub substance: Option<Substance>,
        /// How far its translucent materials can be seen through, from 0 to 1, as a ghost's can. Default 0.
        pub ghostliness: Option<f32>,
    }

    /// The sound of a monster's telegraph, stagger and death: a mix of `tone`, `rasp`, `breath` and `ring`.
    #[derive(Copy)]
    #[serde(default)]
    pub struct Voice {
        /// The pitch in hertz, from 30 to 3,000. Default 120.
        pub pitch: f32,
        /// How much of a pure note it has, as in a wail, from 0 to 1. Default 0.3.
        pub tone: f32,
        /// How much buzz it has, as from a throat, from 0 to 1. Default 0.6.
        pub rasp: f32,
        /// How much noise it has, as in a hiss or a flame, from 0 to 1. Default 0.2.
        pub breath: f32,
        /// How much it rings with clashing overtones, like metal or bone, from 0 to 1. Default 0.
        pub ring: f32,
        /// How often its loudness pulses each second, from 0 to 100, for a gurgle, a rattle or a drone. Default 30.
        pub tremor: f32,
    }

    /// A pivot of the skeleton. Shapes and sockets hang on it, and poses turn it.
    pub struct Joint {
        /// The name by which shapes, sockets, limbs and poses refer to it. With `mirror`, it must end in "-l" or "-r".
        pub id: Id,
        /// The joint that it hangs from, which must be listed earlier. Default: `body`.
        pub parent: Option<String>,
        /// Its place in the rest pose, in metres from the monster's origin and not from its parent.
        pub at: Xyz,
        /// If true, adds a twin on the other side: "-l" and "-r" are swapped, and x changes sign. Default false.
        #[serde(default)]
        pub mirror: bool,
        /// Makes its bone trail the body by this many milliseconds, from 1 to 500, as cloth or a tail does. By default
        /// it does not trail.
        pub lag_ms: Option<u32>,
        /// Makes its bone a pendulum, such as a chain or a hem, that takes this many milliseconds to swing there and
        /// back, from 200 to 2,000. By default it does not swing.
        pub swing_ms: Option<u32>,
        /// How far a swinging bone hangs straight down, from 0, where it keeps its pose, to 1. Default 1.
        pub hang: Option<f32>,
    }

    /// An arm or a leg, which inverse kinematics (IK) can bend. Give it a slight bend at rest, to show which way it
    /// folds.
    pub struct Limb {
        /// The name by which a pose's `reach` and `free` refer to it. With `mirror`, it must end in "-l" or "-r".
        pub id: Id,
        /// Whether it is an arm or a leg. A leg is kept planted, and an arm is not.
        pub kind: LimbKind,
        /// Its three joints: shoulder, elbow and wrist, or hip, knee and ankle. Each is the parent of the next.
        pub joints: [String; 3],
        /// The share of a stride by which a leg steps ahead: legs at 0 and 0.5 take turns. Default 0.
        pub phase: Option<f32>,
        /// If true, adds a twin on the other side's joints, which steps half a stride apart. Default false.
        #[serde(default)]
        pub mirror: bool,
    }

    /// A named point for effects, sound, contacts and attachments.
    pub struct Socket {
        /// Its name, such as `vfx-hit`. One that a contact names should start with "attack-".
        pub id: SocketId,
        /// The joint that carries it.
        pub joint: String,
        /// Its offset from the joint at rest, in metres: left, up and forward. Default [0, 0, 0].
        pub at: Option<Xyz>,
        /// If true, adds a twin: "-l" and "-r" are swapped in its ID and its joint, and x changes sign. Default false.
        #[serde(default)]
        pub mirror: bool,
    }

    /// How a shape's surface takes light.
    pub struct Material {
        /// The name by which shapes, fades and a phase's `colors` refer to it.
        pub id: Id,
        /// Its base colour, written "#rrggbb". A glow or a halo has this colour too.
        pub color: Color,
        /// How shiny it is, from 0 (matte) to 1 (wet). Default 0.25.
        pub gloss: Option<f32>,
        /// How metallic it is, from 0 to 1. At 1, highlights take its own colour. Default 0.
        pub metal: Option<f32>,
        /// How much light it gives off, from 0 to 1. Default 0.
        pub glow: Option<f32>,
        /// How much light seems to pass through it, as in jelly or a wing, from 0 to 1. It stays opaque. Default 0.
        pub translucency: Option<f32>,
        /// Blotches of a second colour. Without it, the colour is even.
        pub mottle: Option<Mottle>,
    }

    /// Blotches of a second colour.
    pub struct Mottle {
        /// The blotches' colour, written "#rrggbb". A phase's `colors` leave it as it is.
        pub color: Color,
        /// The width of a blotch, in metres.
        pub size: f32,
    }

    /// The most triangles of flesh at each level of detail.
    #[derive(Copy)]
    #[serde(default)]
    pub struct FleshTriangles {
        /// The triangles when it is seen from close by, from 24 to 150,000. Default 10,000.
        pub near: u32,
        /// The triangles at a middle distance, from 24 up to `near`. Default 3,200.
        pub mid: u32,
        /// The triangles when it is seen from far away, from 24 up to `mid`. Default 900.
        pub far: u32,
    }
}

words! {
    /// What a body is mostly made of.
    Substance {
        /// It thuds, and bleeds.
        Flesh = "flesh",
        /// It clacks, and chips.
        Bone = "bone",
        /// It clangs, and throws sparks.
        Metal = "metal",
        /// It crunches, and sheds dust.
        Stone = "stone",
        /// It knocks, and splinters.
        Wood = "wood",
        /// It squelches, and splashes.
        Jelly = "jelly",
        /// It sighs, and leaves no stain.
        Spirit = "spirit",
    }
}

words! {
    /// What IK does with a limb.
    LimbKind {
        /// An arm follows the pose, and is steered into an attack's contact.
        Arm = "arm",
        /// A leg stays planted, and steps with the gait.
        Leg = "leg",
    }
}

words! {
    /// A level of detail. It changes what is drawn and nothing else.
    Lod {
        /// The finest level, for a monster that is large on screen.
        Near = "near",
        /// The level for a middle distance.
        Mid = "mid",
        /// The coarsest level, for a monster that is small on screen.
        Far = "far",
    }
}

impl Default for Voice {
    fn default() -> Self {
        Self { pitch: 120.0, tone: 0.3, rasp: 0.6, breath: 0.2, ring: 0.0, tremor: 30.0 }
    }
}

impl Default for FleshTriangles {
    fn default() -> Self {
        Self { near: 10_000, mid: 3_200, far: 900 }
    }
}
