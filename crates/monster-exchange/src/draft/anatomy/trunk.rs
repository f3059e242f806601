//! Finds the joints along a body's middle: pelvis, spine, chest, neck, head, jaw and tail.

use glam::Vec3;

use super::bones::{Bone, Bones};
use super::branches::ORNAMENT_WORDS;
use super::{CONTROL_WORDS, Found, Guessed};
use crate::draft::guess::Confidence;

/// A head that carries more than this share of the skin is the root of the whole body, as a snake's may be.
const HEAVIEST_HEAD: f32 = 0.75;
/// A tail with no name to go by is at least this long.
const SHORTEST_TAIL: f32 = 0.2;

struct Finder<'a> {
    bones: &'a Bones<'a>,
    /// The nodes that carry some of the body, and are in no limb.
    trunk: Vec<usize>,
    roles: &'a mut Guessed,
}

/// Adds the trunk's roles to those of the limbs. `limb_tops` has the first node of each limb's branch.
pub fn add_roles(bones: &Bones<'_>, limb_tops: &[usize], roles: &mut Guessed) {
    let is_in_trunk = |&node: &usize| {
        let name = &bones.all[node].name;
        name.side.is_none()
            && !name.has(CONTROL_WORDS)
            && !bones.model.lineage(node).any(|above| limb_tops.contains(&above))
    };
    let mut finder = Finder { bones, trunk: bones.load_bearing().filter(is_in_trunk).collect(), roles };
    finder.settle("pelvis", finder.named("pelvis hips hip", |_| true), finder.between("hip"));
    // 3ds Max hangs the collarbones from the neck.
    let between_shoulders = finder.between("shoulder");
    let chest = between_shoulders
        .and_then(|node| if bones.all[node].name.has("neck") { bones.model.nodes[node].parent } else { Some(node) });
    let named_chest = finder.named("chest", |_| true);
    finder.settle("chest", named_chest.filter(|&named| chest.is_none_or(|chest| chest == named)), chest);
    let named_head = finder
        .named("head skull", |bone| bone.own_load > 0.0 && bone.load < HEAVIEST_HEAD && !bone.name.has("end tip top"));
    let has_its_root_in_the_head =
        named_head.is_none() && finder.named("head skull", |bone| bone.own_load > 0.0).is_some();
    if !has_its_root_in_the_head {
        finder.settle("head", named_head, finder.head_by_shape());
    }
    let head = finder.node("head");
    let is_under_head = |node: usize| head.is_some_and(|head| bones.is_under(head, node));
    let named_neck = finder.named("neck", |_| true).filter(|&neck| is_under_head(neck));
    finder.settle("neck", named_neck, finder.step_toward("chest", "head"));
    let spine = finder.step_toward("pelvis", "chest").or_else(|| finder.step_toward("pelvis", "head"));
    let named_spine = finder.named("spine abdomen waist torso", |_| true);
    finder.settle("spine", named_spine.filter(|&named| spine.is_none_or(|spine| spine == named)), spine);
    finder.settle("jaw", finder.named("jaw chin", |_| true), finder.jaw_by_shape());
    finder.settle("tail", finder.named("tail", |_| true), finder.tail_by_shape());
}

impl Finder<'_> {
    fn bone(&self, node: usize) -> &Bone {
        &self.bones.all[node]
    }

    fn node(&self, role: &str) -> Option<usize> {
        self.roles.get(role).map(|found| found.node)
    }

    /// Returns the trunk's nodes that have no role yet.
    fn free(&self) -> impl Iterator<Item = usize> + Clone {
        self.trunk.iter().copied().filter(|&node| self.roles.values().all(|found| found.node != node))
    }

    /// Gives a role to the node that its name shows, or failing that to the one that the body's shape shows.
    fn settle(&mut self, role: &str, by_name: Option<usize>, by_shape: Option<usize>) {
        let Some(node) = by_name.or(by_shape).filter(|&node| self.free().any(|free| free == node)) else { return };
        let found = match by_name {
            Some(_) if by_shape == by_name => Found { node, confidence: Confidence::Sure, why: "" },
            Some(_) => Found { node, confidence: Confidence::Likely, why: "going by its name" },
            None if role == "head" => {
                Found { node, confidence: Confidence::Doubtful, why: "going by the skeleton's shape" }
            }
            None => Found { node, confidence: Confidence::Likely, why: "going by the skeleton's shape" },
        };
        self.roles.insert(role.to_owned(), found);
    }

    /// Returns the node whose name has one of the space-separated `words`. One that has skin of its own wins, then an
    /// earlier word over a later one, and then the topmost node.
    fn named(&self, words: &str, is_fit: impl Fn(&Bone) -> bool) -> Option<usize> {
        let is_candidate = |&node: &usize| {
            let bone = self.bone(node);
            bone.name.has(words) && !bone.name.has(ORNAMENT_WORDS) && is_fit(bone)
        };
        self.free()
            .filter(is_candidate)
            .min_by_key(|&node| (self.bone(node).own_load == 0.0, self.bone(node).name.rank(words)))
    }

    /// Returns the place between the left and the right of a pair of roles, such as the two hips.
    fn midway(&self, pair: &str) -> Option<Vec3> {
        let [left, right] = ["l", "r"].map(|side| self.node(&format!("{pair}-{side}")));
        Some(self.bone(left?).position.midpoint(self.bone(right?).position))
    }

    /// Returns the node that a pair of limbs hangs from. If that is only a control, it is the nearest that has skin.
    fn between(&self, pair: &str) -> Option<usize> {
        let [left, right] = ["l", "r"].map(|side| self.node(&format!("{pair}-{side}")));
        let common =
            self.bones.model.lineage(left?).find(|&node| right.is_some_and(|right| self.bones.is_under(right, node)));
        let midway = self.midway(pair)?;
        let skinned = self.trunk.iter().copied().filter(|&node| self.bone(node).own_load > 0.0);
        // A bone that hangs off the backbone, such as a belly's, is a worse choice than one along it.
        let is_an_end = |node: usize| self.bone(node).load < 1.01 * self.bone(node).own_load;
        let gap = |node: usize| self.bone(node).own_center.distance(midway) + if is_an_end(node) { 0.2 } else { 0.0 };
        // A model of rigid pieces may have its whole trunk on one bone, and no skin on those above it.
        let hangs_from_skin =
            |&node: &usize| self.bones.model.lineage(node).any(|above| self.bone(above).own_load > 0.0);
        common.filter(hangs_from_skin).or_else(|| skinned.min_by(|&a, &b| gap(a).total_cmp(&gap(b))))
    }

    /// Returns the first node with skin on the way down the tree from one role to another, if there is one between them.
    fn step_toward(&self, from: &str, to: &str) -> Option<usize> {
        let from = self.node(from)?;
        let way = self.bones.model.lineage(self.node(to)?).skip(1).filter(|&node| self.bones.is_under(node, from));
        way.filter(|&node| self.bone(node).own_load > 0.0 && self.free().any(|free| free == node)).last()
    }

    /// Finds the bone with most skin near the end of the body that lies beyond the shoulders.
    fn head_by_shape(&self) -> Option<usize> {
        let is_long = self.bones.size.z > 1.3 * self.bones.size.y;
        let along_spine = self.midway("hip").zip(self.midway("shoulder")).map(|(hips, shoulders)| shoulders - hips);
        let along_body = if is_long { Vec3::Z } else { Vec3::Y };
        let headward = along_spine.and_then(Vec3::try_normalize).unwrap_or(along_body) + Vec3::new(0.0, 0.3, 0.3);
        let start = self.midway("shoulder").or(self.midway("hip")).unwrap_or(Vec3::Y * 0.3);
        let along = |node: usize| (self.bone(node).own_center - start).dot(headward);
        let candidates = self.free().filter(|&node| {
            let bone = self.bone(node);
            let carries_a_limb = self.roles.values().any(|found| self.bones.is_under(found.node, node));
            let is_central = !super::branches::is_lateral(bone) && !bone.name.has(ORNAMENT_WORDS);
            bone.own_load > 0.0 && bone.load < HEAVIEST_HEAD && along(node) > 0.0 && is_central && !carries_a_limb
        });
        let furthest = candidates.clone().map(along).fold(0.0, f32::max);
        let score = |node: usize| self.bone(node).own_load / (0.08 + furthest - along(node));
        let best = candidates.clone().max_by(|&a, &b| score(a).total_cmp(&score(b)))?;
        // A crest or a tuft lies further along than the head, and is much smaller.
        let is_its_bearer = |&node: &usize| {
            self.bone(node).children.contains(&best) && self.bone(node).own_load > 2.0 * self.bone(best).load
        };
        candidates.into_iter().find(is_its_bearer).or(Some(best))
    }

    /// Finds a bone on the head whose skin is under the head's own, and in front of its pivot.
    fn jaw_by_shape(&self) -> Option<usize> {
        // A rigger who names the head would name a jaw too.
        let head = Some(self.bone(self.node("head")?)).filter(|head| !head.name.has("head skull"))?;
        let is_jaw = |node: &usize| {
            let bone = self.bone(*node);
            let is_central = !super::branches::is_lateral(bone) && !bone.name.has(ORNAMENT_WORDS);
            is_central && bone.own_load > 0.0 && bone.center.y < head.own_center.y && bone.center.z > head.position.z
        };
        self.free().filter(|node| head.children.contains(node)).find(is_jaw)
    }

    /// Finds a long branch that starts behind the hips, and carries no role.
    fn tail_by_shape(&self) -> Option<usize> {
        let hips = self.midway("hip")?;
        let is_tail = |&node: &usize| {
            let bone = self.bone(node);
            let carries_a_role = self.roles.values().any(|found| self.bones.is_under(found.node, node));
            let is_behind = bone.center.z < hips.z - 0.1 && (bone.position.y - hips.y).abs() < 0.2;
            is_behind
                && bone.own_load > 0.0
                && bone.extent > SHORTEST_TAIL
                && !bone.name.has(ORNAMENT_WORDS)
                && !carries_a_role
        };
        self.free().find(is_tail)
    }
}
