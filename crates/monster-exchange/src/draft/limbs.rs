//! Finds a model's arms and legs by the names of its nodes, or failing that by the shape of its skeleton.
//!
//! Every length here is a share of the monster's height.

use serde_json::{Value, json};

use super::anatomy::{Bone, Bones, Roles};
use super::names::Side;

const ARM_WORDS: &str = "arm humerus shoulder clavicle";
const LEG_WORDS: &str = "leg upleg thigh femur hip";
const FOOT_WORDS: &str = "foot ankle paw hoof";
/// These words name a rigger's controls, which are no part of the body.
const CONTROL_WORDS: &str = "ik pole target ctrl control";
/// These words name a girdle: a short bone between the trunk and the true top of a limb.
const GIRDLE_WORDS: &str = "shoulder clavicle collar hip";
/// These words name parts that may be shaped like a limb, but are not one.
const NOT_LIMB_WORDS: &str =
    "wing ear eye tail horn hair cape cloth skirt finger thumb index middle ring pinky antenna";

const ARM_ROLES: [&str; 4] = ["shoulder", "elbow", "wrist", "hand"];
const LEG_ROLES: [&str; 4] = ["hip", "knee", "ankle", "foot"];

/// Three joints that inverse kinematics (IK) can bend.
pub struct Limb {
    /// Its ID in `body.limbs`, such as `arm-l` or `foreleg-r`.
    pub id: String,
    /// The roles of its joints, from the top down.
    pub roles: [String; 3],
    /// True if it stands on the ground, as a beast's arms do too.
    pub is_leg: bool,
    /// The share of the stride at which it steps.
    pub phase: f32,
}

impl Limb {
    /// Returns its entry in `body.limbs`.
    pub fn to_json(&self) -> Value {
        if self.is_leg {
            json!({ "id": self.id, "kind": "leg", "joints": self.roles, "phase": self.phase })
        } else {
            json!({ "id": self.id, "kind": "arm", "joints": self.roles })
        }
    }
}

/// The nodes of one arm or leg, from its true top down.
struct Chain {
    nodes: Vec<usize>,
    is_leg: bool,
}

/// Looks for the limbs on one side of the body.
struct Finder<'a> {
    bones: &'a Bones<'a>,
    side: Side,
    /// True if the model's nodes are named as limbs. Otherwise only their shape is used.
    has_names: bool,
}

/// Guesses the roles in every arm and leg.
pub fn guess(bones: &Bones<'_>) -> Roles {
    let mut names = bones.load_bearing().map(|node| &bones.all[node].name);
    let has_names = names.any(|name| name.side.is_some() && name.has("arm leg thigh elbow knee"));
    let top_of = |chain: &Chain| &bones.all[chain.nodes[0]];
    let mut roles = Roles::new();
    for side in Side::BOTH {
        let finder = Finder { bones, side, has_names };
        let chains = finder.tops().into_iter().map(|top| finder.chain_from(top));
        let (mut legs, mut arms): (Vec<_>, Vec<_>) = chains.partition(|chain| chain.is_leg);
        // The hindmost leg and the heaviest arm come first.
        legs.sort_by(|a, b| top_of(a).position.z.total_cmp(&top_of(b).position.z));
        arms.sort_by(|a, b| top_of(b).load.total_cmp(&top_of(a).load));
        let mut arm = arms.into_iter().next();
        // A beast's foreleg takes an arm's roles.
        if arm.is_none() && legs.len() > 1 {
            arm = legs.pop();
        }
        let letter = side.letter();
        for (index, leg) in legs.iter().take(4).enumerate() {
            let suffix = if index == 0 { format!("-{letter}") } else { format!("-{}-{letter}", index + 1) };
            assign(&mut roles, LEG_ROLES, &suffix, leg);
        }
        if let Some(arm) = arm {
            assign(&mut roles, ARM_ROLES, &format!("-{letter}"), &arm);
        }
    }
    roles
}

/// Gives each node of a chain the next of `names` as its role, unless it has a role already.
fn assign(roles: &mut Roles, names: [&str; 4], suffix: &str, chain: &Chain) {
    for (name, &node) in names.iter().zip(&chain.nodes) {
        if roles.values().all(|&taken| taken != node) {
            roles.insert(format!("{name}{suffix}"), node);
        }
    }
}

impl Finder<'_> {
    fn bone(&self, node: usize) -> &Bone {
        &self.bones.all[node]
    }

    fn is_in_limb(&self, node: usize) -> bool {
        let Bone { name, center, load, .. } = self.bone(node);
        if self.has_names {
            name.side == Some(self.side) && (name.has(ARM_WORDS) || name.has(LEG_WORDS)) && !name.has(CONTROL_WORDS)
        } else {
            let outward = if self.side == Side::Left { center.x } else { -center.x };
            outward > 0.04 && *load < 0.3 && !name.has(NOT_LIMB_WORDS)
        }
    }

    /// Returns the topmost node of each limb.
    fn tops(&self) -> Vec<usize> {
        let is_top = |&node: &usize| {
            self.is_in_limb(node) && !self.bones.model.lineage(node).skip(1).any(|above| self.is_in_limb(above))
        };
        // A named limb may be one rigid piece. An unnamed one needs three joints to be told from an ornament.
        let is_long_enough = |&top: &usize| self.has_names || self.bones.chain(top).len() >= 3;
        self.bones.load_bearing().filter(is_top).filter(is_long_enough).take(16).collect()
    }

    fn chain_from(&self, top: usize) -> Chain {
        let mut nodes = self.bones.chain(top);
        while nodes.len() > 1 && self.starts_with_girdle(&nodes) {
            nodes.remove(0);
        }
        let is_leg = if self.has_names {
            self.bone(nodes[0]).name.has(LEG_WORDS)
        } else {
            self.bone(nodes[nodes.len() - 1]).position.y < 0.2
        };
        if is_leg {
            nodes = self.leg_joints(top, nodes);
        } else {
            let has_hand = nodes.get(3).is_some_and(|&node| self.bone(node).name.has("hand"));
            nodes.truncate(if has_hand { 4 } else { 3 });
        }
        Chain { nodes, is_leg }
    }

    fn starts_with_girdle(&self, nodes: &[usize]) -> bool {
        let first = self.bone(nodes[0]);
        let second = self.bone(nodes[1]);
        if self.has_names {
            return first.name.has(GIRDLE_WORDS) && !second.name.has("elbow knee fore lower");
        }
        // A girdle starts near the middle of the body, and is shorter than the bone after it.
        nodes.len() > 3
            && first.position.x.abs() < 0.6 * second.position.x.abs()
            && first.position.distance(second.position) < 0.8 * second.position.distance(self.bone(nodes[2]).position)
    }

    /// Picks the hip, knee, ankle and foot from the nodes of the leg that starts at `top`.
    fn leg_joints(&self, top: usize, mut nodes: Vec<usize>) -> Vec<usize> {
        let hip_height = self.bone(nodes[0]).position.y;
        let is_foot = |bone: &Bone| bone.name.has(FOOT_WORDS) && bone.position.y < 0.35 * hip_height;
        let mut ankle = nodes.iter().position(|&node| is_foot(self.bone(node)));
        if ankle.is_none() && !self.has_names {
            ankle = Some(2);
        }
        if ankle.is_none()
            && let [_, .., last] = nodes[..]
            && let Some(foot) = self.detached_foot(top, last)
        {
            nodes.retain(|&node| !self.bone(node).name.has("end"));
            ankle = Some(nodes.len());
            nodes.extend(self.bones.chain(foot));
        }
        // A beast's hind leg has three bones. IK bends the lower two.
        let hip = ankle.unwrap_or(nodes.len() - 1).saturating_sub(2);
        nodes.into_iter().skip(hip).take(4).filter(|&node| self.bone(node).load > 0.0).collect()
    }

    /// Finds a foot near a leg's `last` node that the rigger left on the root, as the target of the leg's IK.
    fn detached_foot(&self, top: usize, last: usize) -> Option<usize> {
        let is_detached_foot = |&node: &usize| {
            let name = &self.bone(node).name;
            let is_foot = name.has(FOOT_WORDS) || (name.has(CONTROL_WORDS) && name.has(LEG_WORDS));
            let is_related = self.bones.is_under(node, top) || self.bones.is_under(top, node);
            is_foot && name.side == Some(self.side) && !is_related
        };
        let gap = |node: usize| self.bone(node).position.distance(self.bone(last).center);
        let nearest = self.bones.load_bearing().filter(is_detached_foot).min_by(|&a, &b| gap(a).total_cmp(&gap(b)));
        nearest.filter(|&foot| gap(foot) < 0.3)
    }
}

/// Returns the limbs whose three joints all have nodes.
pub fn complete(bones: &Bones<'_>, roles: &Roles) -> Vec<Limb> {
    roles.keys().filter_map(|role| limb_from(role, bones, roles)).collect()
}

/// Returns the limb that starts at `top_role`, if that is a shoulder or a hip and the two joints under it have nodes.
fn limb_from(top_role: &str, bones: &Bones<'_>, roles: &Roles) -> Option<Limb> {
    let is_arm = top_role.starts_with("shoulder");
    let [top, middle, end, _] = if is_arm { ARM_ROLES } else { LEG_ROLES };
    let suffix = top_role.strip_prefix(top)?;
    let limb_roles = [top, middle, end].map(|name| format!("{name}{suffix}"));
    let heights = limb_roles.each_ref().map(|role| roles.get(role).map(|&node| bones.all[node].position.y));
    let [Some(top_y), Some(_), Some(end_y)] = heights else { return None };
    let reaches_ground = end_y < 0.3 * top_y && end_y < 0.2;
    let kind = match (is_arm, reaches_ground) {
        (false, _) => "leg",
        (true, true) => "foreleg",
        (true, false) => "arm",
    };
    // Diagonal legs step together.
    let is_right = suffix.ends_with('r');
    let is_even_pair = suffix.contains('2') || suffix.contains('4');
    let phase = if is_right ^ is_arm ^ is_even_pair { 0.5 } else { 0.0 };
    Some(Limb { id: format!("{kind}{suffix}"), roles: limb_roles, is_leg: kind != "arm", phase })
}
