//! Arms and legs: found by their names, or failing that by their shape.

use super::anatomy::{Bones, Roles};
use super::names::Side;

const ARM: &str = "arm humerus shoulder clavicle";
const LEG: &str = "leg upleg thigh femur hip";
const FOOT: &str = "foot ankle paw hoof";
const HELPER: &str = "ik pole target ctrl control";
/// What comes before the true top of a limb.
const GIRDLE: &str = "shoulder clavicle collar hip";
const NO_LIMB: &str = "wing ear eye tail horn hair cape cloth skirt finger thumb index middle ring pinky antenna";

pub const ARM_ROLES: [&str; 4] = ["shoulder", "elbow", "wrist", "hand"];
pub const LEG_ROLES: [&str; 4] = ["hip", "knee", "ankle", "foot"];

/// Three joints that IK can bend.
pub struct Limb {
    pub id: String,
    pub roles: [String; 3],
    /// It stands on the ground, as a beast's arms do.
    pub is_leg: bool,
    /// When in the stride it steps.
    pub phase: f32,
}

pub fn guess(bones: &Bones<'_>) -> Roles {
    let mut roles = Roles::new();
    let is_named = bones
        .bearing()
        .any(|it| bones.all[it].name.side.is_some() && bones.all[it].name.has("arm leg thigh elbow knee"));
    for side in Side::BOTH {
        let chains = tops(bones, side, is_named).into_iter().map(|top| whole(bones, top, side, is_named));
        let (mut legs, mut arms): (Vec<_>, Vec<_>) = chains.partition(|(_, is_leg)| *is_leg);
        let at = |chain: &(Vec<usize>, bool)| bones.all[chain.0[0]].at;
        legs.sort_by(|a, b| at(a).z.total_cmp(&at(b).z));
        arms.sort_by(|a, b| bones.all[b.0[0]].load.total_cmp(&bones.all[a.0[0]].load));
        // A beast's forelegs take an arm's names.
        let fore = arms.into_iter().next().or_else(|| (legs.len() > 1).then(|| legs.pop()).flatten());
        let hind = legs.into_iter().take(4).enumerate().map(|(number, leg)| (LEG_ROLES, number, leg));
        for (names, number, (chain, _)) in hind.chain(fore.map(|arm| (ARM_ROLES, 0, arm))) {
            let number = if number == 0 { String::new() } else { format!("-{}", number + 1) };
            for (name, node) in names.iter().zip(chain) {
                if roles.values().all(|&it| it != node) {
                    roles.insert(format!("{name}{number}-{}", side.letter()), node);
                }
            }
        }
    }
    roles
}

fn tops(bones: &Bones<'_>, side: Side, is_named: bool) -> Vec<usize> {
    let outward = |node: usize| bones.all[node].center.x * if side == Side::Left { 1.0 } else { -1.0 };
    let is_limb = |node: usize| {
        let name = &bones.all[node].name;
        match is_named {
            true => name.side == Some(side) && (name.has(ARM) || name.has(LEG)) && !name.has(HELPER),
            false => outward(node) > 0.04 && bones.all[node].load < 0.3 && !name.has(NO_LIMB),
        }
    };
    let tops = bones.bearing().filter(|&node| is_limb(node) && !bones.model.lineage(node).skip(1).any(is_limb));
    // A skinned mesh's own node carries nothing, so a prop here is a limb in one rigid piece.
    tops.filter(|&top| is_named || bones.chain(top).len() >= 3).take(16).collect()
}

/// A limb's joints from its true top, and whether it is a leg.
fn whole(bones: &Bones<'_>, top: usize, side: Side, is_named: bool) -> (Vec<usize>, bool) {
    let (mut chain, bone) = (bones.chain(top), |node: usize| &bones.all[node]);
    let is_girdle = |chain: &[usize]| match is_named {
        true => bone(chain[0]).name.has(GIRDLE) && !bone(chain[1]).name.has("elbow knee fore lower"),
        false => {
            let length = |from: usize| bone(chain[from]).at.distance(bone(chain[from + 1]).at);
            chain.len() > 3
                && bone(chain[0]).at.x.abs() < 0.6 * bone(chain[1]).at.x.abs()
                && length(0) < 0.8 * length(1)
        }
    };
    while chain.len() > 1 && is_girdle(&chain) {
        chain.remove(0);
    }
    let last = chain[chain.len() - 1];
    let is_leg = if is_named { bone(chain[0]).name.has(LEG) } else { bone(last).at.y < 0.2 };
    if !is_leg {
        chain.truncate(if chain.get(3).is_some_and(|&it| bone(it).name.has("hand")) { 4 } else { 3 });
        return (chain, false);
    }
    let is_foot = |node: usize| bone(node).name.has(FOOT) && bone(node).at.y < 0.35 * bone(chain[0]).at.y;
    let mut ankle = chain.iter().position(|&it| is_foot(it)).or((!is_named).then_some(2));
    if ankle.is_none() && chain.len() > 1 {
        // Riggers leave a foot on the root, as the target of its leg's IK.
        let is_loose = |&node: &usize| {
            let is_end = bone(node).name.has(FOOT) || (bone(node).name.has(HELPER) && bone(node).name.has(LEG));
            is_end && bone(node).name.side == Some(side) && !bones.is_under(node, top) && !bones.is_under(top, node)
        };
        let gap = |node: usize| bone(node).at.distance(bone(last).center);
        let loose = bones.bearing().filter(is_loose).min_by(|&a, &b| gap(a).total_cmp(&gap(b)));
        if let Some(foot) = loose.filter(|&foot| gap(foot) < 0.3) {
            chain.retain(|&node| !bone(node).name.has("end"));
            ankle = Some(chain.len());
            chain.extend(bones.chain(foot));
        }
    }
    // A beast's hind leg has three bones. IK bends the lower two.
    let first = ankle.unwrap_or(chain.len() - 1).saturating_sub(2);
    (chain.into_iter().skip(first).take(4).filter(|&it| bone(it).load > 0.0).collect(), true)
}

/// The limbs whose three joints all have nodes.
pub fn complete(bones: &Bones<'_>, roles: &Roles) -> Vec<Limb> {
    let limbs = roles.keys().filter_map(|role| {
        let (names, suffix) =
            [ARM_ROLES, LEG_ROLES].into_iter().find_map(|it| Some((it, role.strip_prefix(it[0])?)))?;
        let names @ [_, _, end] = &[0, 1, 2].map(|index| format!("{}{suffix}", names[index]));
        let [top, _, low] =
            [roles.get(&names[0])?, roles.get(&names[1])?, roles.get(end)?].map(|&it| bones.all[it].at.y);
        let (is_arm, is_right) = (end.starts_with("wrist"), suffix.ends_with('r'));
        let is_down = low < 0.3 * top && low < 0.2;
        let kind = if !is_arm {
            "leg"
        } else if is_down {
            "foreleg"
        } else {
            "arm"
        };
        // Diagonal legs step together.
        let phase = if is_right ^ is_arm ^ (suffix.contains('2') || suffix.contains('4')) { 0.5 } else { 0.0 };
        Some(Limb { id: format!("{kind}{suffix}"), roles: names.clone(), is_leg: is_down || !is_arm, phase })
    });
    limbs.collect()
}
