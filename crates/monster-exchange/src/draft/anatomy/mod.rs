//! Guesses which node of a model plays each role: the joint names that the contract knows, such as `head` and `knee-l`.

mod bones;
mod branches;
mod joints;
mod limb;
mod trunk;

use std::collections::BTreeMap;

pub use bones::{Bone, Bones};
use branches::{Branch, Kind};
pub use limb::{Limb, complete_limbs, has_forelegs, new_parents};
use monster_gltf::Avatar;

use super::DraftError;
use super::guess::{Confidence, Group, Guesser, NONE, Topic, refusal};
use super::names::Side;

/// These words name a rigger's controls, which are no part of the body.
pub const CONTROL_WORDS: &str = "ik fk pole target ctrl control mch drv";
/// The roles that a user can always assign, whether or not a node was guessed for them.
const OFFERED_ROLES: &str = "pelvis spine chest neck head jaw tail shoulder-l elbow-l wrist-l shoulder-r elbow-r \
                             wrist-r hip-l knee-l ankle-l hip-r knee-r ankle-r wing-l wing-r";
const ARM_ROLES: [&str; 4] = ["shoulder", "elbow", "wrist", "hand"];
const LEG_ROLES: [&str; 4] = ["hip", "knee", "ankle", "foot"];
/// A side has at most this many legs, besides the one that takes an arm's roles.
const MOST_LEGS: usize = 4;
/// A limb's joints are in doubt if the next best choice scores within this of them.
const CLOSE_CALL: f32 = 0.15;

/// The index of the node that plays each role.
pub type Roles = BTreeMap<String, usize>;
/// The node that was guessed for each role.
pub type Guessed = BTreeMap<String, Found>;

#[derive(Clone, Copy)]
pub struct Found {
    pub node: usize,
    confidence: Confidence,
    why: &'static str,
}

/// Guesses every role from the bones alone.
pub fn guess(bones: &Bones<'_>) -> Guessed {
    let limbs = branches::limbs(bones);
    let mut roles = Guessed::new();
    for side in Side::BOTH {
        let of_kind =
            |kind: Kind| limbs.iter().filter(|limb| limb.side == side && limb.kind == Some(kind)).collect::<Vec<_>>();
        let weight = |limb: &Branch| limb.joint_count(bones) as f32 + limb.load;
        let heaviest = |kind: Kind| of_kind(kind).into_iter().max_by(|a, b| weight(a).total_cmp(&weight(b)));
        let mut legs = of_kind(Kind::Leg);
        legs.sort_by(|a, b| a.top.z.total_cmp(&b.top.z));
        // A beast's foreleg takes an arm's roles.
        let arm = heaviest(Kind::Arm).or_else(|| if legs.len() > 1 { legs.pop() } else { None });
        let letter = side.letter();
        for (index, leg) in legs.iter().take(MOST_LEGS).enumerate() {
            let suffix = if index == 0 { format!("-{letter}") } else { format!("-{}-{letter}", index + 1) };
            add_limb(bones, leg, LEG_ROLES, &suffix, &mut roles);
        }
        if let Some(arm) = arm {
            add_limb(bones, arm, ARM_ROLES, &format!("-{letter}"), &mut roles);
        }
        if let Some(wing) = heaviest(Kind::Wing) {
            let named = wing.chain.iter().copied().find(|&node| bones.all[node].name.has("wing"));
            let confidence = if wing.is_named { Confidence::Sure } else { Confidence::Likely };
            roles.insert(format!("wing-{letter}"), Found { node: named.unwrap_or(wing.chain[0]), confidence, why: "" });
        }
    }
    trunk::add_roles(bones, &limbs.iter().map(|limb| limb.chain[0]).collect::<Vec<_>>(), &mut roles);
    roles
}

fn add_limb(bones: &Bones<'_>, limb: &Branch, names: [&str; 4], suffix: &str, roles: &mut Guessed) {
    let joints = joints::pick(bones, limb);
    let is_misnamed = bones.all[limb.chain[0]].name.side.is_some_and(|named| named != limb.side);
    let (confidence, why) = if is_misnamed {
        (Confidence::Likely, "it lies on this side, though its name says the other")
    } else if joints.margin < CLOSE_CALL {
        (Confidence::Doubtful, "other nodes of the limb fit nearly as well")
    } else if limb.is_named {
        (Confidence::Sure, "")
    } else {
        (Confidence::Likely, "going by the skeleton's shape")
    };
    for (name, node) in names.into_iter().zip(joints.nodes) {
        roles.insert(format!("{name}{suffix}"), Found { node, confidence, why });
    }
}

/// Makes the `joint.ROLE` guesses, and returns the roles as the user has corrected them.
pub fn guess_roles(bones: &Bones<'_>, avatar: Option<&Avatar>, guesser: &mut Guesser<'_>) -> Result<Roles, DraftError> {
    let mut guessed = guess(bones);
    if avatar.is_some() {
        guessed.retain(|role, _| role == "tail" || role.starts_with("wing"));
    }
    for (role, &node) in avatar.iter().flat_map(|avatar| &avatar.roles) {
        guessed.retain(|_, found| found.node != node);
        guessed.insert(role.clone(), Found { node, confidence: Confidence::Sure, why: "from its VRM data" });
    }
    let labels: Vec<String> = (0..bones.all.len()).map(|node| bones.model.label(node)).collect();
    let mut listed: Vec<&str> = OFFERED_ROLES.split_whitespace().collect();
    for role in guessed.keys() {
        if !listed.contains(&role.as_str()) {
            listed.push(role);
        }
    }
    // A node has one role, so a node that the user has named is not guessed for another.
    let claimed: Vec<_> = listed.iter().filter_map(|role| guesser.correction(&format!("joint.{role}"))).collect();
    let mut roles = Roles::new();
    for role in listed {
        let key = format!("joint.{role}");
        let found = guessed.get(role).filter(|found| !claimed.contains(&labels[found.node].as_str()));
        let mut topic = Topic::new(Group::Joints, &key);
        if let Some(found) = found {
            topic = topic.why(found.why).confidence(found.confidence);
        }
        let Some(node) = guesser.optional_choice(topic, found.map(|found| found.node), &labels, NONE)? else {
            continue;
        };
        if let Some((other_role, _)) = roles.iter().find(|&(_, &taken)| taken == node) {
            return Err(refusal(&key, format!("{:?} is already the {other_role}", labels[node])));
        }
        roles.insert(role.to_owned(), node);
    }
    Ok(roles)
}
