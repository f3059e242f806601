//! The Rig tab: joints and sockets as a tree. Picking one marks it on the stage.

use menagerie_shell::panel::{Node, button, element, group, text};
use monster_rig::{JointIndex, MonsterRig};

use super::widgets::{heading, toggle};
use crate::mode::{ABOUT_GIF, ABOUT_GLB, Command};
use crate::scene::{Marker, Viewer};

struct Row {
    marker: Marker,
    /// Counts the joints above it.
    depth: usize,
    name: String,
    note: String,
}

pub fn rig_tree(viewer: &Viewer) -> Node {
    let items = rows(viewer.subject().rig()).into_iter().map(|Row { marker, depth, name, note }| {
        let is_marked = viewer.marker == Some(marker);
        let note = if is_marked {
            let [x, y, z] = viewer.locate(marker).to_array();
            format!("{x:.2}, {y:.2}, {z:.2}")
        } else {
            note
        };
        let pick = toggle("", is_marked, Command::Mark(if is_marked { None } else { Some(marker) }));
        let class = if let Marker::Socket(_) = marker { "socket" } else { "joint" };
        text("li", class, "")
            .with("style", format!("--depth: {depth}"))
            .child(pick.holding([text("span", "name", name), text("small", "", note)]))
    });
    let export = group(
        "row tools",
        [
            button("", "Download as .glb", Command::SaveGlb).with("title", ABOUT_GLB),
            button("", "Film as .gif", Command::SaveGif).with("title", ABOUT_GIF),
        ],
    );
    element("div").holding([export, heading("Joints and sockets"), text("ul", "tree", "").holding(items)])
}

/// Lists the tree depth first, with each joint's sockets before its children.
fn rows(rig: &MonsterRig) -> Vec<Row> {
    let joints = rig.skeleton().joints();
    let mut rows = Vec::new();
    let mut waiting = vec![(JointIndex::ROOT, 0)];
    while let Some((index, depth)) = waiting.pop() {
        let joint = rig.skeleton().joint(index);
        let note = match (joint.pendulum, joint.lag_ms) {
            (Some(pendulum), _) => format!("swings {} ms", pendulum.period_ms),
            (None, Some(lag_ms)) => format!("trails {lag_ms} ms"),
            (None, None) => String::new(),
        };
        rows.push(Row { marker: Marker::Joint(index), depth, name: joint.name.clone(), note });
        for (number, socket) in rig.sockets().iter().enumerate().filter(|(_, socket)| socket.joint == index) {
            let name = format!("◆ {}", socket.id);
            rows.push(Row { marker: Marker::Socket(number), depth: depth + 1, name, note: String::new() });
        }
        let children = (0..joints.len()).rev().filter(|&child| joints[child].parent == Some(index));
        waiting.extend(children.map(|child| (JointIndex(child), depth + 1)));
    }
    rows
}
