//! Defines `body.model`, which fits an artist's model to the contract.

use std::collections::BTreeMap;
use std::f32::consts::{FRAC_PI_2, PI};

use glam::Quat;

use super::Xyz;
use crate::Id;

record! {
    /// How a model fits the contract.
    #[derive(Default)]
    #[serde(default)]
    pub struct ModelMapping {
        /// The model's axis that points up. It is stood upright before `yaw` turns it. Default "+y".
        pub up: Option<UpAxis>,
        /// Degrees about +Y that bring the model to face +Z. Default 0.
        pub yaw: f32,
        /// Where the model's origin stands, in metres from the monster's. Default [0, 0, 0].
        pub offset: Xyz,
        /// A clip whose first frame becomes the rest pose, for a model that rests facing another way than it plays.
        /// Clips look as they did.
        pub rest: Option<String>,
        /// Renames nodes. Each key is a new joint name, and its value is the model's node, as in { "head": "b_Head" }.
        pub joints: BTreeMap<Id, String>,
        /// Gives up to 256 nodes a new parent, such as a foot that the artist left on the root. Each key is a node, and
        /// its value is the parent. Clips look as they did.
        pub parents: BTreeMap<String, String>,
        /// Nodes of `parents` that go along with their new parent in the clips too, such as eyes that no clip moves.
        #[serde(skip_serializing_if = "Vec::is_empty")]
        pub riding: Vec<String>,
        /// Up to 64 new clips that are cut or merged from the model's own, each under its name.
        #[serde(skip_serializing_if = "BTreeMap::is_empty")]
        pub clips: BTreeMap<String, ClipCut>,
        /// For each file of `asset.clips` that was made for another skeleton, how that skeleton fits the contract.
        #[serde(skip_serializing_if = "BTreeMap::is_empty")]
        pub borrow: BTreeMap<String, LenderMapping>,
        /// Nodes whose meshes are left out, with those of the nodes under them.
        pub hidden: Vec<String>,
        /// Joints whose pieces are meant to float clear of the body.
        pub hovering: Vec<String>,
        /// Simplifies the near level to this many triangles, from 100 to 500,000. By default it keeps them all.
        pub most_triangles: Option<u32>,
    }

    /// A clip that is made from some of the model's own.
    pub struct ClipCut {
        /// The clips that it plays at once. Where two key the same property, the later wins.
        pub of: Vec<String>,
        /// Where it starts and ends, in milliseconds of those clips. By default it is the whole of the longest.
        pub ms: Option<[f32; 2]>,
    }

    /// Another skeleton, whose clips the model plays through the joints that have the same name in both mappings.
    #[derive(Default)]
    #[serde(default)]
    pub struct LenderMapping {
        /// The axis of that file that points up. Default "+y".
        pub up: Option<UpAxis>,
        /// Degrees about +Y that bring that skeleton to face +Z. Default 0.
        pub yaw: f32,
        /// Each key is a joint of `body.model.joints`, and its value is the node of that file which moves it.
        pub joints: BTreeMap<Id, String>,
    }
}

words! {
    /// The axis of a model's file that points up.
    #[derive(Default)]
    UpAxis {
        /// As glTF asks.
        #[default]
        PlusY = "+y",
        /// As in Blender and 3ds Max.
        PlusZ = "+z",
        /// Along -Z.
        MinusZ = "-z",
        /// Along +X.
        PlusX = "+x",
        /// Along -X.
        MinusX = "-x",
        /// Along -Y: the model is upside down.
        MinusY = "-y",
    }
}

impl UpAxis {
    /// Returns the turn that brings this axis to +Y, and then goes `yaw` degrees about +Y.
    pub fn upright(self, yaw: f32) -> Quat {
        let stand = match self {
            Self::PlusY => Quat::IDENTITY,
            Self::PlusZ => Quat::from_rotation_x(-FRAC_PI_2),
            Self::MinusZ => Quat::from_rotation_x(FRAC_PI_2),
            Self::PlusX => Quat::from_rotation_z(FRAC_PI_2),
            Self::MinusX => Quat::from_rotation_z(-FRAC_PI_2),
            Self::MinusY => Quat::from_rotation_z(PI),
        };
        Quat::from_rotation_y(yaw.to_radians()) * stand
    }
}
