//! The skeleton, and what hangs on it.

use std::collections::BTreeMap;

use super::{Color, Motion, MoveMotion, Part, Pose, Shape, State, Wave, Xyz};
use crate::{Id, SocketId};

record! {
    /// All that is drawn. Nothing here can change a fight.
    #[derive(Default)]
    #[serde(default)]
    pub struct Body {
        /// Parents first. `root`, `motion` and `body` always exist; list `body` only to move its pivot.
        pub joints: Vec<Joint>,
        /// Arms and legs, for IK to plant, place and steer.
        pub limbs: Vec<Limb>,
        /// The contract asks for `target`, `ground`, `vfx-hit`, `vfx-death`, `attack-*`, `audio-*` and `attach-*`.
        pub sockets: Vec<Socket>,
        /// The joint that turns toward the aim point.
        pub look: Option<String>,
        /// Colours and finishes, which shapes name by ID.
        pub materials: Vec<Material>,
        /// Reusable groups of shapes.
        pub parts: Vec<Part>,
        /// Flesh is blended in this order, so a carve or a paint acts on what comes before it.
        pub shapes: Vec<Shape>,
        /// Groups of shapes that are left out until a phase shows them.
        pub hidden: Vec<Id>,
        /// The triangles that the flesh is reduced to. Hard shapes come on top.
        pub flesh_triangles: Option<FleshTriangles>,
        /// Key poses, which motions and stances name by ID.
        pub poses: Vec<Pose>,
        /// A pose added to every other.
        pub stance: Option<Id>,
        /// Waves that run in every state, such as a wingbeat.
        pub waves: Vec<Wave>,
        /// A motion for each state. Those of windup, attack and recover serve any move that has none in `moves`.
        pub states: BTreeMap<State, Motion>,
        /// Motions for single attacks and actions.
        pub moves: Vec<MoveMotion>,
        /// For a "glb" or "hybrid" asset: how to stand the model up, and which nodes to rename or hide.
        pub model: Option<ModelMapping>,
        /// Without one, it gets a growl that is deeper the taller it is.
        pub voice: Option<Voice>,
    }

    /// The sound of its telegraph, stagger and death. The four shares, each 0 to 1, are mixed.
    #[derive(Copy)]
    #[serde(default)]
    pub struct Voice {
        /// Hertz, 30 to 3,000.
        pub pitch: f32,
        /// A pure note, as of a wail.
        pub tone: f32,
        /// A buzz, as of a throat.
        pub rasp: f32,
        /// Noise, as of a hiss or a flame.
        pub breath: f32,
        /// Clashing overtones, as of metal or bone.
        pub ring: f32,
        /// Pulses a second, 0 to 100: a gurgle, a rattle or a drone.
        pub tremor: f32,
    }

    /// A pivot of the skeleton. Shapes and sockets hang on it, and poses turn it.
    pub struct Joint {
        /// What shapes, sockets, limbs and poses call it. With `mirror`, it ends in "-l" or "-r".
        pub id: Id,
        /// Default: `body`.
        pub parent: Option<String>,
        /// Its place in the rest pose, measured from the origin.
        pub at: Xyz,
        /// Adds a twin: "-l" becomes "-r", and x changes sign.
        #[serde(default)]
        pub mirror: bool,
        /// Marks secondary motion: the bone trails the rest of the body by this long.
        pub lag_ms: Option<u32>,
    }

    /// A chain that IK can bend. Give it a slight bend at rest, to show which way it folds.
    pub struct Limb {
        /// What a pose's `reach` and `free` call it. With `mirror`, it ends in "-l" or "-r".
        pub id: Id,
        /// A leg is kept planted, and an arm is not.
        pub kind: LimbKind,
        /// Shoulder, elbow and wrist; or hip, knee and ankle. Each is the parent of the next.
        pub joints: [String; 3],
        /// When in the stride a leg steps, 0 to 1.
        pub phase: Option<f32>,
        /// Adds a twin on the other side's joints, which steps half a stride later.
        #[serde(default)]
        pub mirror: bool,
    }

    /// A named point for effects, sound, contacts and attachments.
    pub struct Socket {
        /// Such as `vfx-hit`. One that a contact names should start with "attack-".
        pub id: SocketId,
        /// The joint that carries it.
        pub joint: String,
        /// Offset from the joint.
        pub at: Option<Xyz>,
        /// Adds a twin: "-l" becomes "-r" in its ID and its joint, and x changes sign.
        #[serde(default)]
        pub mirror: bool,
    }

    /// How a shape's surface takes light.
    pub struct Material {
        /// What shapes, fades and a phase's `colors` call it.
        pub id: Id,
        /// Its base colour, written "#rrggbb". A glow or a halo has this colour too.
        pub color: Color,
        /// 0 (matte) to 1 (wet). Default 0.25.
        pub gloss: Option<f32>,
        /// 0 to 1.
        pub metal: Option<f32>,
        /// 0 to 1: how much light it gives off.
        pub glow: Option<f32>,
        /// 0 to 1: how much light seems to pass through it, as in jelly or a wing.
        pub translucency: Option<f32>,
        /// Blotches of a second colour. Without it, the colour is even.
        pub mottle: Option<Mottle>,
    }

    /// Blotches of a second colour.
    pub struct Mottle {
        /// The blotches' colour, written "#rrggbb". A phase's `colors` leave it as it is.
        pub color: Color,
        /// The width of a blotch.
        pub size: f32,
    }

    /// The most triangles of flesh at each level of detail.
    #[derive(Copy)]
    #[serde(default)]
    pub struct FleshTriangles {
        /// Seen from close by: 24 to 150,000. Default 10,000.
        pub near: u32,
        /// At a middle distance: 24 up to `near`. Default 3,200.
        pub mid: u32,
        /// From far away: 24 up to `mid`. Default 900.
        pub far: u32,
    }

    /// How a glTF model fits the contract.
    #[derive(Default)]
    #[serde(default)]
    pub struct ModelMapping {
        /// Degrees about +Y that bring the model to face +Z.
        pub yaw: f32,
        /// Where the model's origin stands, in metres.
        pub offset: Xyz,
        /// The contract's joint names, each with the model's node that plays it.
        pub joints: BTreeMap<Id, String>,
        /// Nodes to hang from another, such as a foot that the artist left on the root. Clips look as they did.
        pub parents: BTreeMap<String, String>,
        /// Nodes whose meshes are left out, with those of the nodes under them.
        pub hidden: Vec<String>,
        /// Joints whose pieces are meant to float clear of the body.
        pub hovering: Vec<String>,
        /// The near level is simplified to this many triangles, if it has more.
        pub most_triangles: Option<u32>,
    }
}

words! {
    /// What IK does with a limb.
    LimbKind {
        /// Follows the pose, and is steered into a contact.
        Arm = "arm",
        /// Stays planted, and steps with the gait.
        Leg = "leg",
    }
}

words! {
    /// A level of detail. It changes what is drawn and nothing else.
    Lod {
        /// The finest, for a monster that is large on screen.
        Near = "near",
        /// For a middle distance.
        Mid = "mid",
        /// The coarsest, for a monster that is small on screen.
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
