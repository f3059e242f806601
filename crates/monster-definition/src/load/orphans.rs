//! Drops what a bundled monster says about a move or a part that the user's file has taken away.
//!
//! A release may give a bundled monster a new moveset, or a part to break, that names one of its old attacks. A file
//! that was written before, and removes that attack, must still load.

use std::collections::BTreeSet;

use crate::tree::{Content, Node};

type Names = BTreeSet<String>;

/// Drops each bundled entry of a merged monster that names something which is gone. `is_bundled` says so of a file,
/// by its index. What the user wrote is left for validation to report.
pub fn drop_orphans(monster: &mut Node, is_bundled: &dyn Fn(usize) -> bool) {
    let pruner = Pruner { is_bundled };
    let moves: Names = [ids_in(monster.get("attacks")), ids_in(monster.get("actions"))].into_iter().flatten().collect();
    let hurt = monster.get("colliders").and_then(|colliders| colliders.get("hurt"));
    let parts: Names = items(hurt).iter().filter_map(|volume| Some(volume.get("part")?.as_str()?.to_owned())).collect();
    let joints = ids_in(monster.get("body").and_then(|body| body.get("joints")));

    for moveset in items_mut(monster.get_mut("movesets")) {
        pruner.keep(moveset.get_mut("steps"), |step| {
            is_known(step.get("attack"), &moves) && is_known(step.get("action"), &moves)
        });
    }
    pruner.keep(monster.get_mut("movesets"), |moveset| !items(moveset.get("steps")).is_empty());
    let movesets = ids_in(monster.get("movesets"));
    pruner.mend_brain(monster, &movesets);
    for phase in items_mut(monster.get_mut("phases")) {
        pruner.mend_brain(phase, &movesets);
    }
    pruner.keep(monster.get_mut("body").and_then(|body| body.get_mut("moves")), |motions| {
        is_known(motions.get("id"), &moves)
    });
    for attack in items_mut(monster.get_mut("attacks")) {
        pruner.keep(attack.get_mut("hurt"), |shift| is_known(shift.get("part"), &parts));
    }
    for part in items_mut(monster.get_mut("breakable")) {
        pruner.keep(part.get_mut("disables"), |id| is_known(Some(id), &moves));
        if part.get("hides").is_some_and(|joint| is_bundled(joint.place.file) && !has_joint(joint, &joints)) {
            part.take("hides");
        }
    }
    let breakable = ids_in(monster.get("breakable"));
    let has_a_whole_part = !parts.is_subset(&breakable);
    pruner.keep(monster.get_mut("breakable"), |part| {
        has_a_whole_part && is_known(part.get("id"), &parts) && !items(part.get("disables")).is_empty()
    });
}

struct Pruner<'a> {
    is_bundled: &'a dyn Fn(usize) -> bool,
}

impl Pruner<'_> {
    /// Keeps the items of a list that are the user's, or that pass a test.
    fn keep(&self, list: Option<&mut Node>, is_whole: impl Fn(&Node) -> bool) {
        if let Some(Node { content: Content::List(items), .. }) = list {
            items.retain(|item| !(self.is_bundled)(item.place.file) || is_whole(item));
        }
    }

    /// Mends the brain of a monster or a phase, and drops a bundled one that has nothing left to pick.
    fn mend_brain(&self, owner: &mut Node, movesets: &Names) {
        let Some(brain) = owner.get_mut("brain") else { return };
        self.keep(brain.get_mut("cycle"), |id| is_known(Some(id), movesets));
        self.keep(brain.get_mut("rules"), |rule| is_known(rule.get("moveset"), movesets));
        let is_empty = items(brain.get("cycle")).is_empty() && items(brain.get("rules")).is_empty();
        if is_empty && (self.is_bundled)(brain.place.file) {
            owner.take("brain");
        }
    }
}

fn items(list: Option<&Node>) -> &[Node] {
    list.map_or(&[], Node::items)
}

fn items_mut(list: Option<&mut Node>) -> &mut [Node] {
    if let Some(Node { content: Content::List(items), .. }) = list { items } else { &mut [] }
}

fn ids_in(list: Option<&Node>) -> Names {
    items(list).iter().filter_map(Node::id).map(str::to_owned).collect()
}

/// Whether a value is absent, or is one of `names`.
fn is_known(name: Option<&Node>, names: &Names) -> bool {
    name.and_then(Node::as_str).is_none_or(|name| names.contains(name))
}

/// A joint may be the mirrored twin of one that is written.
fn has_joint(name: &Node, joints: &Names) -> bool {
    name.as_str().is_none_or(|name| joints.contains(name) || joints.contains(&crate::mirror::twin(name)))
}
