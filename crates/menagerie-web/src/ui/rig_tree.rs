//! The rig tab: joints and sockets as a tree. Picking one marks it on the stage.

use menagerie_scene::Marker;
use monster_rig::{JointIndex, MonsterRig};
use sycamore::prelude::*;
use sycamore::web::tags::{div, li, small, span, ul};

use super::Ui;
use super::state::Shown;
use super::widgets::{action, heading, live, toggle};
use crate::command::{Command, send};
use crate::export;

pub fn rig_tree(ui: Ui, shown: &Shown) -> View {
    let picked = create_selector(move || ui.marker.get().map(|(marker, _)| marker));
    let rows = rows(&shown.rig).into_iter().map(|Row { marker, depth, name, note }| {
        let is_picked = move || picked.get() == Some(marker);
        let note = live(move || match is_picked().then(|| ui.marker.get()).flatten() {
            Some((_, [x, y, z])) => format!("{x:.2}, {y:.2}, {z:.2}"),
            None => note.clone(),
        });
        let label = (span().class("name").children(name), small().children(note));
        let button = toggle(label, is_picked, move || send(Command::Mark((!is_picked()).then_some(marker))));
        let class = if let Marker::Socket(_) = marker { "socket" } else { "joint" };
        View::from(li().class(class).style(format!("--depth: {depth}")).children(button))
    });
    let export = div().class("row tools").children(
        action("Download as .glb", || crate::editor::when_settled(export::save_glb)).title(export::ABOUT_GLB),
    );
    (export, heading("Joints and sockets"), ul().class("tree").children(rows.collect::<Vec<_>>())).into()
}

struct Row {
    marker: Marker,
    depth: usize,
    name: String,
    note: String,
}

/// Depth first, with each joint's sockets before its children.
fn rows(rig: &MonsterRig) -> Vec<Row> {
    let joints = rig.skeleton().joints();
    let (mut rows, mut waiting) = (Vec::new(), vec![(JointIndex::ROOT, 0)]);
    while let Some((index, depth)) = waiting.pop() {
        let note = joints[index.0].lag_ms.map(|ms| format!("trails {ms} ms")).unwrap_or_default();
        rows.push(Row { marker: Marker::Joint(index), depth, name: joints[index.0].name.clone(), note });
        for (number, socket) in rig.sockets().iter().enumerate().filter(|(_, socket)| socket.joint == index) {
            rows.push(Row {
                marker: Marker::Socket(number),
                depth: depth + 1,
                name: format!("◆ {}", socket.id),
                note: String::new(),
            });
        }
        let children = (0..joints.len()).rev().filter(|&child| joints[child].parent == Some(index));
        waiting.extend(children.map(|child| (JointIndex(child), depth + 1)));
    }
    rows
}
