//! Validates joints, limbs, sockets and materials, and collects the names that a body declares.

use std::collections::BTreeMap;

use super::{Checker, Names};
use crate::mirror::{self, ROOT_JOINTS};
use crate::tree::KeyPath;
use crate::{Body, Breach, Joint, MonsterDefinition, limits};

/// The names that the rest of a definition may refer to.
#[derive(Default)]
pub struct BodyNames {
    joints: Names,
    /// A model's joints are known only when it is loaded, so the rig checks those.
    has_model: bool,
    pub limbs: Names,
    pub sockets: Names,
    pub materials: Names,
    pub poses: Names,
    pub groups: Names,
}

impl BodyNames {
    /// Requires a joint of this name, unless a model may supply it.
    pub fn joint(&self, check: &mut Checker, path: &KeyPath, name: &str) {
        if !self.has_model {
            check.refer(path, "joint", name, &self.joints);
        }
    }
}

pub fn check(check: &mut Checker, monster: &MonsterDefinition) -> BodyNames {
    let body = &monster.body;
    let path = KeyPath::root("body");
    let mut names = BodyNames { has_model: monster.model_path().is_some(), ..BodyNames::default() };
    let parents = check_joints(check, body, &mut names);
    check.items(&path.key("limbs"), &body.limbs, limits::JOINTS);
    for (index, limb) in body.all_limbs() {
        let path = path.key("limbs").index(index);
        declare_sided(check, &path, limb.id.as_str(), limb.mirror, &mut names.limbs);
        check.number(&path.key("phase"), limb.phase);
        for joint in &limb.joints {
            names.joint(check, &path.key("joints"), joint);
        }
        let chained = limb.joints.windows(2).all(|pair| parents.get(&pair[1]) == Some(&pair[0]));
        check.breaching(Breach::FlatChain, |check| {
            check.require(
                chained || names.has_model,
                &path.key("joints"),
                &format!("each joint must be the parent of the next: {}", limb.joints.join(", ")),
            );
        });
    }
    check.list(&path.key("sockets"), &body.sockets);
    for (index, socket) in body.all_sockets() {
        let path = path.key("sockets").index(index);
        declare_sided(check, &path, socket.id.as_str(), socket.mirror, &mut names.sockets);
        names.joint(check, &path.key("joint"), &socket.joint);
        check.vector(&path.key("at"), socket.at);
    }
    if let Some(look) = &body.look {
        names.joint(check, &path.key("look"), look);
    }
    for (path, material) in check.list(&path.key("materials"), &body.materials) {
        check.declare(&path, material.id.as_str(), &mut names.materials);
        check.fraction(&path.key("gloss"), material.gloss);
        check.fraction(&path.key("metal"), material.metal);
        check.fraction(&path.key("glow"), material.glow);
        check.fraction(&path.key("translucency"), material.translucency);
        check.positive(&path.key("mottle").key("size"), material.mottle.as_ref().map(|mottle| mottle.size));
    }
    for (path, pose) in check.list(&path.key("poses"), &body.poses) {
        check.declare(&path, pose.id.as_str(), &mut names.poses);
    }
    let shapes = body.shapes.iter().chain(body.parts.iter().flat_map(|part| &part.shapes));
    names.groups = shapes.filter_map(|shape| Some(shape.group.as_ref()?.to_string())).collect();
    if let Some(model) = &body.model {
        check_model(check, &path.key("model"), model);
    }
    names
}

/// Checks the joints, and returns each one's parent by name.
fn check_joints(check: &mut Checker, body: &Body, names: &mut BodyNames) -> BTreeMap<String, String> {
    let list = KeyPath::root("body").key("joints");
    let mut parents = BTreeMap::new();
    names.joints = ROOT_JOINTS.map(str::to_owned).into();
    let all = body.all_joints();
    if all.len() > limits::JOINTS {
        check.fault(&list, format!("has {} joints with mirroring, and the limit is {}", all.len(), limits::JOINTS));
    }
    for (index, joint) in &all {
        let path = list.index(*index);
        let id = joint.id.as_str();
        check.vector(&path.key("at"), joint.at);
        check.within(&path.key("lag_ms"), joint.lag_ms, 1..=500);
        check.within(&path.key("swing_ms"), joint.swing_ms, 200..=2000);
        check.fraction(&path.key("hang"), joint.hang);
        if id == "body" && joint.parent.as_deref().is_none_or(|parent| parent == "motion") {
            continue;
        }
        let parent = joint.parent.as_deref().unwrap_or("body");
        if !check.is_full()
            && !names.joints.contains(parent)
            && all.iter().any(|(_, other)| other.id.as_str() == parent)
        {
            let message = match cycle(&all, id) {
                Some(cycle) => format!("the joints are each other's parents, in a cycle: {cycle}"),
                None => format!("{parent:?} must be listed before its child"),
            };
            check.fault(&path.key("parent"), message);
        }
        names.joint(check, &path.key("parent"), parent);
        check.require(
            !ROOT_JOINTS.contains(&id),
            &path.key("id"),
            "every rig starts root, motion, body; they are fixed",
        );
        declare_sided(check, &path, id, joint.mirror, &mut names.joints);
        parents.insert(id.to_owned(), parent.to_owned());
    }
    parents
}

/// The way from a joint through its parents back to itself, if there is one.
fn cycle(all: &[(usize, Joint)], id: &str) -> Option<String> {
    let parents: BTreeMap<&str, &str> =
        all.iter().filter_map(|(_, joint)| Some((joint.id.as_str(), joint.parent.as_deref()?))).collect();
    let way: Vec<&str> =
        std::iter::successors(Some(id), |name| parents.get(name).copied()).take(limits::JOINTS + 1).collect();
    let length = way.iter().skip(1).position(|name| *name == id)?;
    Some(way[..length + 2].join(" > "))
}

fn declare_sided(check: &mut Checker, path: &KeyPath, id: &str, mirrored: bool, names: &mut Names) {
    check.require(!mirrored || mirror::twin(id) != id, &path.key("id"), "a mirrored ID must end in \"-l\" or \"-r\"");
    check.declare(path, id, names);
}

fn check_model(check: &mut Checker, path: &KeyPath, model: &crate::ModelMapping) {
    check.number(&path.key("yaw"), model.yaw);
    check.vector(&path.key("offset"), model.offset);
    for (key, count, most) in [
        ("parents", model.parents.len(), limits::NEW_PARENTS),
        ("clips", model.clips.len(), limits::CLIP_SOURCES),
        ("borrow", model.borrow.len(), limits::CLIP_SOURCES),
    ] {
        check.require(count <= most, &path.key(key), &format!("the limit is {most} entries"));
    }
    for (name, cut) in &model.clips {
        let path = path.key("clips").key(name);
        check.list(&path.key("of"), &cut.of);
        check.require(!cut.of.is_empty(), &path.key("of"), "it needs at least one clip");
        let is_in_order = cut.ms.is_none_or(|[start, end]| 0.0 <= start && start <= end && end <= 3_600_000.0);
        check.require(is_in_order, &path.key("ms"), "it must be a start and then an end, from 0 to an hour");
    }
    for (file, lender) in &model.borrow {
        check.number(&path.key("borrow").key(file).key("yaw"), lender.yaw);
    }
    check.list(&path.key("hidden"), &model.hidden);
    check.list(&path.key("hovering"), &model.hovering);
    check.within(&path.key("most_triangles"), model.most_triangles, 100..=500_000);
}
