//! Defines the collision volumes and their layers. Visible meshes never collide.

use super::{State, Xyz};
use crate::Id;

record! {
    /// Four of the five layers. The `attack` layer is made of each attack's `contact`.
    #[derive(Default)]
    #[serde(default)]
    pub struct Colliders {
        /// Volumes that block other bodies.
        pub solid: Vec<Collider>,
        /// The clearance for a game's path-finding to keep. The bundled games do not read it.
        pub navigation: Vec<Collider>,
        /// Volumes in which blows land on it. With none, nothing can hit it.
        pub hurt: Vec<Collider>,
        /// Volumes in which a game may start an encounter. The bundled games do not read them.
        pub trigger: Vec<Collider>,
    }

    /// A volume that moves and turns with the monster as a whole, and does not follow its pose.
    pub struct Collider {
        /// A label, such as "torso". It ties the volume to no joint or mesh. An attack's `hurt` and an entry of
        /// `breakable` name hurt volumes by it.
        pub part: String,
        /// A sphere needs `radius`, a capsule `radius` and `axis`, and a box `size`.
        pub shape: ColliderShape,
        /// Its centre, in metres from the monster's origin: left, up and forward. Default [0, 0, 0].
        #[serde(default)]
        pub offset: Xyz,
        /// The radius of a sphere or a capsule, in metres.
        pub radius: Option<f32>,
        /// For a capsule, the metres along x, y and z from the centre of one end to the centre of the other.
        pub axis: Option<Xyz>,
        /// A box's whole width, height and depth, in metres.
        pub size: Option<Xyz>,
        /// The states in which it is on. By default, all but defeated.
        pub states: Option<Vec<State>>,
        /// The stances in which it is on, as IDs of poses; "default" means no stance. By default, all.
        pub stances: Option<Vec<Id>>,
    }
}

words! {
    /// The form of a collider, which decides the keys that size it.
    ColliderShape {
        /// A ball, sized by `radius`.
        Sphere = "sphere",
        /// A rod with round ends, sized by `radius` and `axis`.
        Capsule = "capsule",
        /// A box, sized by `size`. It stays upright, and turns with the monster.
        Box = "box",
    }
}

words! {
    /// The five collision layers.
    Layer {
        /// Blocks other bodies.
        Solid = "solid",
        /// The clearance for a game's path-finding to keep.
        Navigation = "navigation",
        /// Where blows land on it.
        Hurt = "hurt",
        /// An attack's contact, through its active window.
        Attack = "attack",
        /// Where a game may start an encounter.
        Trigger = "trigger",
    }
}

impl Colliders {
    /// The colliders written under a layer. The attack layer has none.
    pub fn in_layer(&self, layer: Layer) -> &[Collider] {
        match layer {
            Layer::Solid => &self.solid,
            Layer::Navigation => &self.navigation,
            Layer::Hurt => &self.hurt,
            Layer::Trigger => &self.trigger,
            Layer::Attack => &[],
        }
    }
}

impl Collider {
    /// What `stances` calls a body with no stance.
    pub const DEFAULT_STANCE: &str = "default";

    /// Whether both its `states` and its `stances` allow it. `stance` is the body's, if it has one.
    pub fn is_on(&self, state: State, stance: Option<&Id>) -> bool {
        let stance = stance.map_or(Self::DEFAULT_STANCE, Id::as_str);
        self.states.as_ref().map_or(state != State::Defeated, |states| states.contains(&state))
            && self.stances.as_ref().is_none_or(|stances| stances.iter().any(|id| id.as_str() == stance))
    }
}
