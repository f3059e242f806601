//! Makes limbs that inverse kinematics (IK) can bend of a model's roles, and rehangs the nodes that they need.

use monster_definition::limits::NEW_PARENTS;
use serde_json::{Value, json};

use super::branches::{ON_THE_GROUND, is_above};
use super::{ARM_ROLES, Bones, LEG_ROLES, Roles};
use crate::draft::DraftError;
use crate::draft::guess::{Guesser, refusal};
use crate::draft::study::list_of;

/// A piece whose middle is this share of the height from every bone's is a thing apart, such as a cart.
const FURTHEST_PIECE: f32 = 0.25;

/// Three joints that IK can bend.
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

/// A node that must hang from another than the artist hung it from.
pub struct NewParent {
    pub node: usize,
    pub parent: usize,
    /// True if no clip moves it, so that it must go along with its new parent in them too.
    pub rides: bool,
}

/// Returns whether the limbs that have an arm's roles stand on the ground, in front of the hind legs.
pub fn has_forelegs(bones: &Bones<'_>, roles: &Roles) -> bool {
    ["l", "r"].into_iter().all(|side| {
        let bone = |role: &str| roles.get(&format!("{role}-{side}")).map(|&node| &bones.all[node]);
        let Some((shoulder, hip)) = bone("shoulder").zip(bone("hip")) else { return false };
        let lowest = bone("wrist").map_or(shoulder.lowest, |wrist| wrist.lowest.min(shoulder.lowest));
        lowest < ON_THE_GROUND && !is_above(shoulder.position, hip.position)
    })
}

/// Returns the limbs whose three joints all have nodes.
pub fn complete_limbs(bones: &Bones<'_>, roles: &Roles) -> Vec<Limb> {
    roles.keys().filter_map(|role| limb_from(role, bones, roles)).collect()
}

/// Returns the limb that starts at `top_role`, if that is a shoulder or a hip and the two joints under it have nodes.
fn limb_from(top_role: &str, bones: &Bones<'_>, roles: &Roles) -> Option<Limb> {
    let is_arm = top_role.starts_with("shoulder");
    let [top, middle, end, _] = if is_arm { ARM_ROLES } else { LEG_ROLES };
    let suffix = top_role.strip_prefix(top)?;
    let limb_roles = [top, middle, end].map(|name| format!("{name}{suffix}"));
    if !limb_roles.iter().all(|role| roles.contains_key(role)) {
        return None;
    }
    let kind = match (is_arm, has_forelegs(bones, roles)) {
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

/// Returns each node that must hang from another: a foot or a hand that is outside its limb, and a limb
/// or a piece that hangs from a rig's controls and not from the trunk.
pub fn new_parents(
    bones: &Bones<'_>,
    roles: &Roles,
    limbs: &[Limb],
    guesser: &mut Guesser<'_>,
) -> Result<Vec<NewParent>, DraftError> {
    let model = bones.model;
    let mut moves = Vec::new();
    for [upper_role, lower_role] in limbs.iter().flat_map(|limb| limb.roles.array_windows()) {
        let upper = roles[upper_role];
        let lower = roles[lower_role];
        if bones.is_under(upper, lower) {
            let cause = format!("{:?} is above the {upper_role}, {:?}", model.label(lower), model.label(upper));
            return Err(refusal(&format!("joint.{lower_role}"), cause));
        }
        if !bones.is_under(lower, upper) {
            moves.push(NewParent { node: lower, parent: upper, rides: false });
        }
    }
    for (top, trunk) in [("shoulder-l", "chest"), ("shoulder-r", "chest"), ("wing-l", "chest"), ("wing-r", "chest")] {
        let (Some(&top), Some(&trunk)) = (roles.get(top), roles.get(trunk)) else { continue };
        let hangs_from_skin = model.lineage(top).skip(1).any(|above| bones.all[above].own_load > 0.0);
        if !hangs_from_skin && !bones.is_under(top, trunk) && !bones.is_under(trunk, top) {
            moves.push(NewParent { node: top, parent: trunk, rides: false });
        }
    }
    let strays = left_behind(bones, roles);
    if !strays.is_empty() {
        let pieces: Vec<String> = strays.iter().map(|stray| model.label(stray.node)).collect();
        guesser.notes.push(format!(
            "The body would leave {} behind, so each now hangs from the nearest bone.",
            list_of(&pieces)
        ));
    }
    for &NewParent { node, parent: new_parent, .. } in &moves {
        let old_parent = model.nodes[node].parent.map_or("nothing".to_owned(), |parent| model.label(parent));
        let [node, new_parent] = [node, new_parent].map(|node| model.label(node));
        guesser.notes.push(format!(
            "{node} hung from {old_parent}. It now hangs from {new_parent}, and its clips look the same."
        ));
    }
    moves.extend(strays);
    moves.truncate(NEW_PARENTS);
    Ok(moves)
}

/// Returns each piece that no joint with a role would carry along, such as a Rigify face, with the bone that it lies on.
fn left_behind(bones: &Bones<'_>, roles: &Roles) -> Vec<NewParent> {
    let model = bones.model;
    let mut carries_a_role = vec![false; bones.all.len()];
    for above in roles.values().flat_map(|&node| model.lineage(node)) {
        carries_a_role[above] = true;
    }
    let is_in_body = |node: usize| {
        model.lineage(node).any(|above| {
            carries_a_role[above] && (bones.all[above].own_load > 0.0 || roles.values().any(|&role| role == above))
        })
    };
    let body: Vec<usize> =
        bones.load_bearing().filter(|&node| bones.all[node].own_load > 0.0 && is_in_body(node)).collect();
    let is_a_top = |&node: &usize| {
        !carries_a_role[node]
            && model.nodes[node].parent.is_none_or(|parent| carries_a_role[parent])
            && !is_in_body(node)
    };
    let is_never_moved = |node: usize| {
        let mut keyed_nodes = (0..bones.all.len()).filter(|&other| bones.all[other].is_keyed);
        !keyed_nodes.any(|keyed| keyed == node || bones.is_under(node, keyed) || bones.is_under(keyed, node))
    };
    let with_nearest = |node: usize| {
        let piece = &bones.all[node];
        // A face reaches down past the top of the neck, and must still turn as one with the head.
        let pull = |bone: usize| if roles.get("head") == Some(&bone) { 0.3 } else { 1.0 };
        let gap = |bone: usize| bones.all[bone].own_center.distance(piece.center) * pull(bone);
        let nearest = body.iter().copied().min_by(|&a, &b| gap(a).total_cmp(&gap(b)))?;
        (gap(nearest) < FURTHEST_PIECE).then(|| NewParent { node, parent: nearest, rides: is_never_moved(node) })
    };
    bones.load_bearing().filter(is_a_top).filter_map(with_nearest).collect()
}
