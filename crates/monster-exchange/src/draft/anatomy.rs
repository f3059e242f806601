//! Which node plays which of the contract's joints.

use std::collections::BTreeMap;

use glam::Vec3;
use monster_rig::Model;

use super::DraftError;
use super::guess::{Group, Guesser, NONE};
use super::limbs;
use super::names::{Name, Side};

/// Roles that can always be given, guessed or not.
const OFFERED: &str = "pelvis spine chest neck head jaw tail shoulder-l elbow-l wrist-l shoulder-r elbow-r wrist-r \
                       hip-l knee-l ankle-l hip-r knee-r ankle-r";

pub struct Bone {
    pub name: Name,
    /// At rest. Once the model has been turned, x is to its left and y is up from its lowest point, in heights.
    pub at: Vec3,
    /// The share of the vertices that it carries, with the nodes under it.
    pub load: f32,
    /// The middle of those vertices.
    pub center: Vec3,
    /// It is only a mesh on another node.
    pub is_prop: bool,
}

pub struct Bones<'a> {
    pub model: &'a Model,
    pub all: Vec<Bone>,
}

/// Nodes by role.
pub type Roles = BTreeMap<String, usize>;

impl<'a> Bones<'a> {
    /// `place` carries a point of the model to where [`Bone::at`] is measured.
    pub fn new(model: &'a Model, place: &dyn Fn(Vec3) -> Vec3) -> Self {
        let worlds = model.worlds(None);
        let bones = model.nodes.iter().zip(&worlds).enumerate().map(|(index, (node, world))| Bone {
            name: Name::of(&node.name),
            at: place(world.translation.into()),
            load: 0.0,
            center: Vec3::ZERO,
            is_prop: model.parts.iter().any(|it| it.node == index)
                && model.nodes.iter().all(|it| it.parent != Some(index)),
        });
        let (mut all, share): (Vec<Bone>, f32) = (bones.collect(), 1.0 / model.mesh.vertices.len() as f32);
        for (vertex, point) in model.mesh.vertices.iter().zip(model.points(&worlds)) {
            for (binding, weight) in vertex.bindings.into_iter().zip(vertex.weights) {
                let bone = &mut all[model.bindings[usize::from(binding)].joint.0];
                (bone.load, bone.center) = (bone.load + weight * share, bone.center + place(point) * weight * share);
            }
        }
        for (index, node) in model.nodes.iter().enumerate().rev() {
            let Bone { load, center, at, .. } = all[index];
            if let Some(parent) = node.parent.map(|parent| &mut all[parent]) {
                (parent.load, parent.center) = (parent.load + load, parent.center + center);
            }
            all[index].center = if load > 0.0 { center / load } else { at };
        }
        Self { model, all }
    }

    /// The nodes that carry some of the body, parents first.
    pub fn bearing(&self) -> impl Iterator<Item = usize> {
        (0..self.all.len()).filter(|&node| self.all[node].load > 0.0)
    }

    pub fn is_under(&self, node: usize, above: usize) -> bool {
        node != above && self.model.lineage(node).any(|it| it == above)
    }

    /// The topmost node with one of these words, on this side or on none.
    pub fn named(&self, words: &str, side: Option<Side>) -> Option<usize> {
        let fitting = self.bearing().filter(|&node| self.all[node].name.side == side);
        let ranked = fitting.filter_map(|node| Some((self.all[node].is_prop, self.all[node].name.rank(words)?, node)));
        ranked.min().map(|it| it.2)
    }

    /// From a node down, each time to the child that carries most.
    pub fn chain(&self, top: usize) -> Vec<usize> {
        let next = |&node: &usize| {
            let children = (node..self.all.len()).filter(|&it| self.model.nodes[it].parent == Some(node));
            let worth =
                |it: usize| self.all[it].load + f32::from(self.all[it].name.has("hand wrist middle foot ankle"));
            children.filter(|&it| !self.all[it].is_prop).max_by(|&a, &b| worth(a).total_cmp(&worth(b)))
        };
        std::iter::successors(Some(top), next).take(12).collect()
    }

    /// The lowest node that two hang from.
    fn fork(&self, roles: &Roles, pair: &str) -> Option<usize> {
        let [left, right] = Side::BOTH.map(|side| roles.get(&format!("{pair}-{}", side.letter())).copied());
        self.model.lineage(left?).find(|&node| right.is_some_and(|right| self.is_under(right, node)))
    }

    /// With no name to go by: the last of the bones that run up and forward from the shoulders.
    fn topmost(&self, roles: &Roles) -> Option<usize> {
        let above = self.named("neck", None).or(self.fork(roles, "shoulder"))?;
        let central = self.bearing().filter(|&it| self.is_under(it, above) && self.all[it].center.x.abs() < 0.05);
        let out = |node: usize| self.all[node].at.y + self.all[node].at.z;
        central.filter(|&it| !self.all[it].is_prop).max_by(|&a, &b| out(a).total_cmp(&out(b)))
    }

    pub fn roles(&self, guesser: &mut Guesser<'_>) -> Result<Roles, DraftError> {
        let mut guessed = limbs::guess(self);
        let mut trunk = vec![
            ("head", self.named("head skull", None).or_else(|| self.topmost(&guessed))),
            ("jaw", self.named("jaw", None)),
            ("neck", self.named("neck", None)),
            ("tail", self.named("tail", None)),
            ("pelvis", self.named("pelvis hips hip", None).or(self.fork(&guessed, "hip"))),
            ("chest", self.fork(&guessed, "shoulder").or(self.named("chest", None))),
            ("spine", self.named("spine abdomen waist torso", None)),
        ];
        trunk.extend(["wing-l", "wing-r"].into_iter().zip(Side::BOTH.map(|side| self.named("wing", Some(side)))));
        for (role, node) in trunk {
            if let Some(node) = node.filter(|node| guessed.values().all(|it| it != node)) {
                guessed.insert(role.to_owned(), node);
            }
        }
        let labels: Vec<String> = (0..self.all.len()).map(|node| self.model.label(node)).collect();
        let offered = || OFFERED.split_whitespace();
        let all: Vec<&str> = offered()
            .chain(guessed.keys().map(String::as_str).filter(|it| offered().all(|role| role != *it)))
            .collect();
        // A node has one role, and the user's word wins.
        let claimed: Vec<&str> = all.iter().filter_map(|role| guesser.correction(&format!("joint.{role}"))).collect();
        let mut roles = Roles::new();
        for role in all {
            let (key, guess) = (format!("joint.{role}"), guessed.get(role).copied());
            let guess = guess.filter(|&node| !claimed.contains(&labels[node].as_str()));
            let Some(node) = guesser.optional((Group::Joints, &key, ""), guess, (NONE, &labels))? else { continue };
            if let Some((other, _)) = roles.iter().find(|(_, it)| **it == node) {
                return Err(super::guess::refusal(&key, format!("{:?} is already the {other}", labels[node])));
            }
            roles.insert(role.to_owned(), node);
        }
        Ok(roles)
    }
}
