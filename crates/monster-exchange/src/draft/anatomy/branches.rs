//! Finds the branches of a skeleton that lie to one side, and tells legs, arms and wings from ears, hair and cloth.

use glam::Vec3;

use super::CONTROL_WORDS;
use super::bones::{Bone, Bones};
use crate::draft::names::{Name, Side};

const ARM_WORDS: &str = "arm uparm humerus elbow hand wrist";
const LEG_WORDS: &str = "leg upleg thigh femur knee calf shin foot ankle paw hoof";
/// These words name parts that may be shaped like a limb, but are not one.
pub const ORNAMENT_WORDS: &str = "ear eye eyes brow lid lip cheek horn hair ponytail braid cape cloak cloth coat skirt \
                                  sleeve scarf ribbon breast bust antenna whisker mouth mandible fang feather fin hood sec";
pub const DIGIT_WORDS: &str = "finger thumb index middle ring pinky toe toes";
/// A branch has at least this share of its skin on one side, and carries at most that share of the whole.
const ONE_SIDED: f32 = 0.8;
const HEAVIEST: f32 = 0.4;
/// A branch whose skin comes this near to the floor stands on it.
pub const ON_THE_GROUND: f32 = 0.1;
/// A branch with no name to go by is a limb only if it is this long, and has a twin whose top is this near its mirror image.
const SHORTEST_LEG: f32 = 0.1;
const SHORTEST_ARM: f32 = 0.22;
const TWIN_GAP: f32 = 0.15;
/// A body of rigid pieces, whose limbs have no joints, has at most this many pieces one under another.
const RIGID_DEPTH: usize = 3;
/// A chain is followed for at most this many nodes, and at most this many branches are weighed.
const LONGEST_CHAIN: usize = 16;
const MOST_BRANCHES: usize = 64;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Leg,
    Arm,
    Wing,
}

#[derive(Clone)]
pub struct Branch {
    /// Its nodes from the top down, each time to the child that reaches furthest.
    pub chain: Vec<usize>,
    /// The side that it lies on, whatever its name says.
    pub side: Side,
    pub kind: Option<Kind>,
    /// True if its names say what it is.
    pub is_named: bool,
    /// Where it leaves the body.
    pub top: Vec3,
    /// The y of its lowest point.
    lowest: f32,
    extent: f32,
    pub load: f32,
}

/// Returns whether a bone, with all that hangs from it, lies to one side of the body.
pub fn is_lateral(bone: &Bone) -> bool {
    let left_share = bone.left_load / bone.load;
    let is_named = bone.name.side.is_some() && (bone.name.has(ARM_WORDS) || bone.name.has(LEG_WORDS));
    bone.load < HEAVIEST && (is_named || left_share.max(1.0 - left_share) > ONE_SIDED)
}

/// Returns every branch that is a leg, an arm or a wing.
pub fn limbs(bones: &Bones<'_>) -> Vec<Branch> {
    let is_top = |&node: &usize| {
        is_lateral(&bones.all[node]) && !bones.model.lineage(node).skip(1).any(|above| is_lateral(&bones.all[above]))
    };
    let mut branches: Vec<Branch> = bones.load_bearing().filter(is_top).map(|top| Branch::from(bones, top)).collect();
    branches.sort_by(|a, b| b.extent.total_cmp(&a.extent));
    branches.truncate(MOST_BRANCHES);
    join_loose_ends(bones, &mut branches);
    branches.retain(|branch| !branch.is_ornament(bones));
    for branch in &mut branches {
        let named = branch.kind_by_name(bones);
        branch.is_named = named.is_some();
        branch.kind = named.or_else(|| branch.kind_by_shape());
    }
    // In a skeleton whose limbs have joints, a lone bone is an ear, a plate or a tuft.
    let is_jointed = |branch: &Branch| branch.joint_count(bones) > 1;
    if bones
        .load_bearing()
        .any(|node| bones.model.lineage(node).filter(|&above| bones.all[above].own_load > 0.0).count() > RIGID_DEPTH)
        || branches.iter().any(is_jointed)
    {
        branches.retain(|branch| branch.is_named || is_jointed(branch));
    }
    raise_long_arms(&mut branches);
    let all = branches.clone();
    let has_named = |kind: Option<Kind>| all.iter().any(|branch| branch.is_named && branch.kind == kind);
    // A rigger who names one leg names them all.
    branches.retain(|branch| {
        branch.is_named || (branch.kind.is_some() && !has_named(branch.kind) && branch.has_twin(&all))
    });
    tell_wings_from_arms(bones, &mut branches);
    branches
}

impl Branch {
    fn from(bones: &Bones<'_>, top: usize) -> Self {
        let reach = |parent: usize, child: usize| {
            let bone = &bones.all[child];
            let is_on_the_way = bone.name.has("hand wrist middle foot ankle") && !bone.name.has(CONTROL_WORDS);
            bone.extent + bone.position.distance(bones.all[parent].position) + if is_on_the_way { 10.0 } else { 0.0 }
        };
        let best_child = |&parent: &usize| {
            let children = bones.all[parent].children.iter().copied().filter(|&child| !bones.all[child].is_prop);
            // A bone with no skin may still mark where the limb ends.
            let skinned_first = |child: usize| (bones.all[child].load > 0.0, reach(parent, child));
            children
                .max_by(|&a, &b| skinned_first(a).partial_cmp(&skinned_first(b)).unwrap_or(std::cmp::Ordering::Equal))
        };
        // A converter may split one joint into several nodes in one place, of which only the last has skin.
        let is_only_a_pivot = |node: usize| {
            let bone = &bones.all[node];
            bone.own_load == 0.0
                && matches!(bone.children[..], [child] if bones.all[child].position.distance(bone.position) < 1e-4)
        };
        let way_down = std::iter::successors(Some(top), best_child);
        let mut chain: Vec<usize> = way_down.filter(|&node| !is_only_a_pivot(node)).take(LONGEST_CHAIN).collect();
        // A rig's controls may stand between the trunk and the first bone that has skin.
        let is_empty_link = |&[node, next]: &[usize; 2]| bones.all[node].load - bones.all[next].load < 1e-6;
        chain.drain(..chain.array_windows().take_while(|pair| is_empty_link(pair)).count());
        let first = &bones.all[chain[0]];
        let side = if first.center.x > 0.0 { Side::Left } else { Side::Right };
        Self {
            side,
            kind: None,
            is_named: false,
            top: first.position,
            lowest: first.lowest,
            extent: first.extent,
            load: first.load,
            chain,
        }
    }

    /// Counts its nodes that carry skin, up to the three that a limb needs.
    pub fn joint_count(&self, bones: &Bones<'_>) -> usize {
        self.chain.iter().filter(|&&node| bones.all[node].load > 0.0).count().min(3)
    }

    fn names<'a>(&'a self, bones: &'a Bones<'_>) -> impl Iterator<Item = &'a Name> {
        self.chain.iter().map(|&node| &bones.all[node].name)
    }

    fn is_ornament(&self, bones: &Bones<'_>) -> bool {
        let first = &bones.all[self.chain[0]].name;
        first.has(ORNAMENT_WORDS) || first.has(DIGIT_WORDS) || first.has("tail head neck spine twist")
    }

    fn kind_by_name(&self, bones: &Bones<'_>) -> Option<Kind> {
        let has = |words: &str| self.names(bones).any(|name| name.has(words));
        if has("wing") {
            Some(Kind::Wing)
        } else if has("arm uparm humerus") {
            Some(Kind::Arm)
        } else if has(LEG_WORDS) {
            // A dinosaur's arms may be named as front legs.
            Some(if has("front fore") && self.lowest > 2.0 * ON_THE_GROUND { Kind::Arm } else { Kind::Leg })
        } else {
            has(ARM_WORDS).then_some(Kind::Arm)
        }
    }

    fn kind_by_shape(&self) -> Option<Kind> {
        if self.lowest < ON_THE_GROUND && self.top.y > self.lowest + 0.04 && self.extent > SHORTEST_LEG {
            Some(Kind::Leg)
        } else {
            (self.extent > SHORTEST_ARM && self.top.y < 0.88).then_some(Kind::Arm)
        }
    }

    fn has_twin(&self, all: &[Self]) -> bool {
        let mirrored = self.top.with_x(-self.top.x);
        all.iter()
            .any(|other| other.side != self.side && other.kind == self.kind && other.top.distance(mirrored) < TWIN_GAP)
    }
}

/// A rigger may leave a foot or a hand on the root, as the target of its limb's inverse kinematics (IK). This hangs each
/// such branch from the longer one whose skin ends where it starts.
fn join_loose_ends(bones: &Bones<'_>, branches: &mut Vec<Branch>) {
    for index in (0..branches.len()).rev() {
        let end = branches[index].clone();
        let last_skinned = |branch: &Branch| branch.chain.iter().rposition(|&node| bones.all[node].own_load > 0.0);
        let gap = |limb: &Branch| {
            let last = &bones.all[limb.chain[last_skinned(limb)?]];
            let goes_on = end.top.distance(limb.top) > last.position.distance(limb.top) + 0.02;
            let is_further = end.top.distance(limb.top) > bones.all[limb.chain[0]].center.distance(limb.top);
            let gap = last.tip.distance(end.top).min(last.position.lerp(last.own_center, 2.0).distance(end.top));
            (limb.side == end.side && goes_on && is_further && gap < 0.04 + 0.5 * last.tip.distance(last.position))
                .then_some(gap)
        };
        let gaps = branches[..index].iter().enumerate().filter_map(|(limb, branch)| Some((limb, gap(branch)?)));
        let is_low = end.lowest < ON_THE_GROUND && end.top.y < 1.5 * ON_THE_GROUND;
        let is_an_end = is_low || bones.all[end.chain[0]].name.has("hand wrist foot ankle");
        if is_an_end && let Some((limb, _)) = gaps.min_by(|(_, a), (_, b)| a.total_cmp(b)) {
            let limb = &mut branches[limb];
            limb.chain.truncate(last_skinned(limb).map_or(0, |last| last + 1));
            limb.chain.extend(&end.chain);
            limb.lowest = limb.lowest.min(end.lowest);
            branches.remove(index);
        }
    }
}

/// Long arms reach the ground as forelegs do, but hang from above the hips and not from in front of them.
pub fn is_above(shoulder: Vec3, hip: Vec3) -> bool {
    shoulder.y - hip.y > (1.5 * (shoulder.z - hip.z).abs()).max(0.12)
}

fn raise_long_arms(branches: &mut [Branch]) {
    let hips: Vec<Vec3> = branches.iter().filter(|branch| branch.kind == Some(Kind::Leg)).map(|leg| leg.top).collect();
    for branch in branches.iter_mut().filter(|branch| branch.kind == Some(Kind::Leg)) {
        if hips.iter().any(|&hip| is_above(branch.top, hip)) {
            branch.kind = Some(Kind::Arm);
        }
    }
}

/// A broad unnamed pair that is not held out in front is wings, if the body has four legs, or arms in front of it.
fn tell_wings_from_arms(bones: &Bones<'_>, branches: &mut Vec<Branch>) {
    let all = branches.clone();
    let beside = |branch: &Branch, kind: Kind| {
        all.iter().filter(|other| other.side == branch.side && other.kind == Some(kind)).collect::<Vec<_>>()
    };
    for branch in branches.iter_mut().filter(|branch| branch.kind == Some(Kind::Arm) && !branch.is_named) {
        let is_beast = beside(branch, Kind::Leg).len() > 1;
        let has_arms_in_front =
            beside(branch, Kind::Arm).iter().any(|arm| arm.top.z > branch.top.z && arm.joint_count(bones) == 3);
        let is_held_out = bones.all[branch.chain[0]].center.z > branch.top.z + 0.1;
        if branch.load > 0.05 && !is_held_out && (is_beast || has_arms_in_front) {
            branch.kind = Some(Kind::Wing);
        } else if is_beast && (!is_held_out || branch.joint_count(bones) < 3) {
            branch.kind = None;
        }
    }
    branches.retain(|branch| branch.kind.is_some());
}
