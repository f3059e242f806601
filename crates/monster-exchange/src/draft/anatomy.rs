//! Guesses which node of a model plays each role: the joint names that the contract knows, such as `head` and `knee-l`.

use std::collections::BTreeMap;

use glam::Vec3;
use monster_rig::Model;

use super::DraftError;
use super::guess::{Group, Guesser, NONE, Topic, refusal};
use super::limbs;
use super::names::{Name, Side};

/// The roles that a user can always assign, whether or not a node was guessed for them.
const OFFERED_ROLES: &str = "pelvis spine chest neck head jaw tail shoulder-l elbow-l wrist-l shoulder-r elbow-r \
                             wrist-r hip-l knee-l ankle-l hip-r knee-r ankle-r";
/// A chain is followed for at most this many nodes.
const LONGEST_CHAIN: usize = 12;

/// What the guesses need to know of one node of the model.
pub struct Bone {
    pub name: Name,
    /// Where it is at rest, in the space that was given to [`Bones::new`].
    pub position: Vec3,
    /// The share of the model's vertices that it and the nodes under it carry, from 0 to 1.
    pub load: f32,
    /// The middle of those vertices, in the same space as `position`.
    pub center: Vec3,
    /// True for a rigid mesh with no children, such as a weapon.
    pub is_prop: bool,
}

pub struct Bones<'a> {
    pub model: &'a Model,
    /// One bone for each of the model's nodes, at the same index.
    pub all: Vec<Bone>,
}

/// The index of the node that plays each role.
pub type Roles = BTreeMap<String, usize>;

impl<'a> Bones<'a> {
    /// `to_space` carries a point of the model into the space in which the bones are measured. To guess roles, that
    /// must be the space of [`Fit::to_body_space`](super::fit::Fit::to_body_space).
    pub fn new(model: &'a Model, to_space: &dyn Fn(Vec3) -> Vec3) -> Self {
        let worlds = model.worlds(None);
        let bones = model.nodes.iter().zip(&worlds).enumerate().map(|(index, (node, world))| Bone {
            name: Name::of(&node.name),
            position: to_space(world.translation.into()),
            load: 0.0,
            center: Vec3::ZERO,
            is_prop: model.parts.iter().any(|part| part.node == index)
                && model.nodes.iter().all(|other| other.parent != Some(index)),
        });
        let mut all: Vec<Bone> = bones.collect();
        // `center` holds a weighted sum until the last loop divides it by the load.
        let share = 1.0 / model.mesh.vertices.len() as f32;
        for (vertex, point) in model.mesh.vertices.iter().zip(model.points(&worlds)) {
            for (binding, weight) in vertex.bindings.into_iter().zip(vertex.weights) {
                let bone = &mut all[model.bindings[usize::from(binding)].joint.0];
                bone.load += weight * share;
                bone.center += to_space(point) * weight * share;
            }
        }
        // Children come after their parents, so going backward adds each one up before its parent is reached.
        for (index, node) in model.nodes.iter().enumerate().rev() {
            let Bone { load, center, position, .. } = all[index];
            if let Some(parent) = node.parent {
                all[parent].load += load;
                all[parent].center += center;
            }
            all[index].center = if load > 0.0 { center / load } else { position };
        }
        Self { model, all }
    }

    /// Returns the nodes that carry some of the body, parents first.
    pub fn load_bearing(&self) -> impl Iterator<Item = usize> {
        (0..self.all.len()).filter(|&node| self.all[node].load > 0.0)
    }

    pub fn is_under(&self, node: usize, above: usize) -> bool {
        node != above && self.model.lineage(node).any(|ancestor| ancestor == above)
    }

    /// Returns the node on `side` whose name has one of the space-separated `words`. A bone wins over a prop, then an
    /// earlier word over a later one, and then the topmost node.
    pub fn named(&self, words: &str, side: Option<Side>) -> Option<usize> {
        let rank = |node: usize| self.all[node].name.rank(words);
        let candidates = self.load_bearing().filter(|&node| self.all[node].name.side == side && rank(node).is_some());
        candidates.min_by_key(|&node| (self.all[node].is_prop, rank(node)))
    }

    /// Follows the nodes from `top` down, each time to a hand or a foot, or else to the child that carries most.
    pub fn chain(&self, top: usize) -> Vec<usize> {
        let score = |node: usize| {
            let bone = &self.all[node];
            if bone.name.has("hand wrist middle foot ankle") { bone.load + 1.0 } else { bone.load }
        };
        let best_child = |&parent: &usize| {
            let children = (parent..self.all.len()).filter(|&node| self.model.nodes[node].parent == Some(parent));
            children.filter(|&child| !self.all[child].is_prop).max_by(|&a, &b| score(a).total_cmp(&score(b)))
        };
        std::iter::successors(Some(top), best_child).take(LONGEST_CHAIN).collect()
    }

    /// Returns the lowest node that both the left and the right of a pair of roles hang from, such as the two hips.
    fn common_ancestor(&self, roles: &Roles, pair: &str) -> Option<usize> {
        let left = *roles.get(&format!("{pair}-l"))?;
        let right = *roles.get(&format!("{pair}-r"))?;
        self.model.lineage(left).find(|&node| self.is_under(right, node))
    }

    /// Finds a head with no name to go by: the central bone under the neck that is furthest up and forward.
    fn head_by_shape(&self, roles: &Roles) -> Option<usize> {
        let neck = self.named("neck", None).or(self.common_ancestor(roles, "shoulder"))?;
        let is_central = |node: usize| self.all[node].center.x.abs() < 0.05 && !self.all[node].is_prop;
        let up_and_forward = |node: usize| self.all[node].position.y + self.all[node].position.z;
        let candidates = self.load_bearing().filter(|&node| self.is_under(node, neck) && is_central(node));
        candidates.max_by(|&a, &b| up_and_forward(a).total_cmp(&up_and_forward(b)))
    }

    fn guess_roles(&self) -> Roles {
        let mut roles = limbs::guess(self);
        let others = [
            ("head", self.named("head skull", None).or_else(|| self.head_by_shape(&roles))),
            ("jaw", self.named("jaw", None)),
            ("neck", self.named("neck", None)),
            ("tail", self.named("tail", None)),
            ("pelvis", self.named("pelvis hips hip", None).or(self.common_ancestor(&roles, "hip"))),
            ("chest", self.common_ancestor(&roles, "shoulder").or(self.named("chest", None))),
            ("spine", self.named("spine abdomen waist torso", None)),
            ("wing-l", self.named("wing", Some(Side::Left))),
            ("wing-r", self.named("wing", Some(Side::Right))),
        ];
        for (role, node) in others {
            if let Some(node) = node
                && roles.values().all(|&taken| taken != node)
            {
                roles.insert(role.to_owned(), node);
            }
        }
        roles
    }

    /// Makes the `joint.ROLE` guesses, and returns the roles as the user has corrected them.
    pub fn roles(&self, guesser: &mut Guesser<'_>) -> Result<Roles, DraftError> {
        let guessed = self.guess_roles();
        let labels: Vec<String> = (0..self.all.len()).map(|node| self.model.label(node)).collect();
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
            let guess = guessed.get(role).copied().filter(|&node| !claimed.contains(&labels[node].as_str()));
            let chosen = guesser.optional_choice(Topic::new(Group::Joints, &key), guess, &labels, NONE)?;
            let Some(node) = chosen else { continue };
            if let Some((other_role, _)) = roles.iter().find(|&(_, &taken)| taken == node) {
                return Err(refusal(&key, format!("{:?} is already the {other_role}", labels[node])));
            }
            roles.insert(role.to_owned(), node);
        }
        Ok(roles)
    }
}
