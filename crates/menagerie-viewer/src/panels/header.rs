//! The top bar: the monster's name, and opening, sharing and saving.

use menagerie_shell::panel::{Node, button, element, link, text};
use menagerie_shell::{History, Host, Page, ShellMessage};

use crate::ViewerMode;
use crate::mode::{ABOUT_GIF, ABOUT_GLB, Command, shortcuts};
use crate::scene::Viewer;

/// The ID of the dialog that lists the keys.
pub const KEYS_DIALOG: &str = "keys";

pub fn header(mode: &ViewerMode, host: &Host) -> Node {
    let home = link("?".to_owned(), ShellMessage::Follow("?".to_owned(), History::Push));
    let spar = button("spar", "Spar", if mode.is_in_ring() { Command::LeaveRing } else { Command::NewBout });
    let fight = host.games.entries().first().map(|game| {
        button("", "Fight", Command::Fight)
            .child(wide(" this monster"))
            .with("aria-label", "Fight this monster")
            .with("title", format!("A battle of {} against it", game.title))
    });
    text("header", "top", "").holding([
        home.with("class", "wordmark").child("Menagerie"),
        mode.viewer.as_ref().map_or_else(|| text("h1", "", "Viewer"), name),
        spar.pressed(mode.is_in_ring()).with("title", "Fight this monster in the ring"),
        fight.into(),
        button("", "Open", ShellMessage::PickFiles(Page::FILE_PICKER)).child(wide(" file…")),
        button("wide", "Folder…", ShellMessage::PickFiles(Page::FOLDER_PICKER)).with("title", "Open a model's folder"),
        button("", "", Command::CopyLink)
            .holding([wide("Copy link"), text("span", "narrow", "Link")])
            .with("aria-label", "Copy link"),
        button("", "", Command::SavePng).child(wide("Save ")).child("PNG").with("aria-label", "Save PNG"),
        button("wide", "GIF", Command::SaveGif).with("aria-label", "Save GIF").with("title", ABOUT_GIF),
        button("wide", "GLB", Command::SaveGlb).with("aria-label", "Save GLB").with("title", ABOUT_GLB),
        button("wide", "Keys", Command::ShowKeys),
        keys_dialog(host),
    ])
}

fn name(viewer: &Viewer) -> Node {
    let monster = viewer.subject().definition();
    let kind = monster.archetype.as_ref().map(|archetype| format!("{} {archetype} · ", monster.role));
    let about = format!("{} · {}{:.2} m", monster.id, kind.unwrap_or_default(), monster.locomotion.height);
    text("h1", "", monster.display_name()).child(text("small", "", about))
}

/// Makes words that only a wide screen shows.
fn wide(words: &str) -> Node {
    text("span", "wide", words)
}

fn keys_dialog(host: &Host) -> Node {
    let title = "Keys and gestures";
    let rows =
        shortcuts(&host.keyboard).into_iter().flat_map(|(keys, does)| [text("dt", "", keys), text("dd", "", does)]);
    let close = element("form").with("method", "dialog").child(text("button", "", "Close"));
    let content = [text("h2", "", title), text("dl", "facts", "").holding(rows), close];
    element("dialog").with("id", KEYS_DIALOG).with("aria-label", title).holding(content)
}
