//! Reads what a VRM avatar says of its body: which node is which bone, and the way that it faces.

use std::collections::BTreeMap;

use glam::Vec3;
use serde::{Deserialize, Serialize};

use crate::nodes::NodeTree;
use crate::schema::{Root, index};

/// Each of VRM's bones that the contract has a role for, and that role.
const TRUNK: [[&str; 2]; 7] = [
    ["hips", "pelvis"],
    ["spine", "spine"],
    ["chest", "chest"],
    ["upperChest", "chest"],
    ["neck", "neck"],
    ["head", "head"],
    ["jaw", "jaw"],
];
/// The same for the bones that have `left` or `right` before their names.
const LIMBS: [[&str; 2]; 7] = [
    ["UpperArm", "shoulder"],
    ["LowerArm", "elbow"],
    ["Hand", "wrist"],
    ["UpperLeg", "hip"],
    ["LowerLeg", "knee"],
    ["Foot", "ankle"],
    ["Toes", "foot"],
];

/// What a VRM file says of its body.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Avatar {
    /// The way that it faces, in its own axes: -Z in VRM 0, and +Z in VRM 1.
    pub forward: Vec3,
    /// The index in the model of the node that plays each role, such as `knee-l`.
    pub roles: BTreeMap<String, usize>,
}

impl Avatar {
    pub(crate) fn read(root: &Root, tree: &NodeTree) -> Option<Self> {
        let listed = root.extensions["VRM"]["humanoid"]["humanBones"].as_array();
        // A file of VRM animation names its bones as VRM 1 does.
        let keyed = ["VRMC_vrm", "VRMC_vrm_animation"].map(|name| &root.extensions[name]["humanoid"]["humanBones"]);
        let keyed = keyed.into_iter().find(|bones| bones.is_object());
        let forward = if keyed.is_some() { Vec3::Z } else { listed.map(|_| Vec3::NEG_Z)? };
        let node_of = |bone: &str| {
            let entry =
                keyed.map(|bones| &bones[bone]).or_else(|| listed?.iter().find(|entry| entry["bone"] == bone))?;
            tree.joint(index(&entry["node"])?).ok().map(|joint| joint.0)
        };
        let mut bones = TRUNK.map(|names| names.map(str::to_owned)).to_vec();
        for [side, letter] in [["left", "l"], ["right", "r"]] {
            bones.extend(LIMBS.map(|[bone, role]| [format!("{side}{bone}"), format!("{role}-{letter}")]));
        }
        let mut roles = BTreeMap::new();
        for [bone, role] in bones {
            if let Some(node) = node_of(&bone).filter(|node| !roles.values().any(|taken| taken == node)) {
                roles.insert(role, node);
            }
        }
        Some(Self { forward, roles })
    }
}
