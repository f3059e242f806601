//! The list of saved games, and the questions that are asked when a save is in doubt.

use std::cmp::Ordering;

use super::{dialog, sheet};
use crate::panel::{Node, button, group, text};
use crate::play::save_list::{DeletedSave, ListedSave};
use crate::play::{Menu, Play};
use crate::{Host, SaveSummary};

pub fn list(play: &Play, host: &Host) -> Node {
    let saves = &play.saves;
    let mut rows: Vec<Node> = saves.listed.iter().map(|listed| save_row(play, listed, host)).collect();
    if rows.is_empty() {
        rows.push(text("p", "muted", "This browser holds no saved game."));
    } else if host.may_be_cleared {
        rows.push(text("p", "muted caution", format!("{} Export any game that you would miss.", Host::MAY_BE_CLEARED)));
    }
    let mut bin: Vec<Node> = saves.deleted.iter().map(|deleted| deleted_row(deleted, host)).collect();
    if !bin.is_empty() {
        bin.insert(0, text("h3", "", "Deleted, and runs that ended"));
    }
    let message = saves.message.as_ref().map(|message| text("p", "trouble", message).with("role", "alert"));
    let import = group("buttons", [button("", "Import a file", Menu::PickSaveFile)]);
    sheet("", "Saved games", vec![message.into(), group("", rows), import, group("bin", bin)])
}

/// Asks which of two tabs' copies of the game to go on with.
pub fn overtaken(play: &Play, host: &Host) -> Node {
    let title = "Another tab has played on";
    let key = play.saving.overtaken.clone().unwrap_or_default();
    let theirs = play.saves.find(&key).and_then(|listed| listed.summary.as_ref().ok());
    let own = play.game.as_ref().and_then(|game| {
        let text = game.save(host.platform.date_ms() / 1000);
        play.catalog.rulebooks()[play.chosen_game].summarize("this game", text.as_bytes()).ok()
    });
    let choice = |class: &str, label: &str, summary: Option<&SaveSummary>, message: Menu| {
        let about = summary.map(|summary| text("small", "", format!("{} · {}", summary.title, summary.progress)));
        button(class, label, message).child(about)
    };
    let buttons = [
        choice("primary", "Go on from the other tab's save", theirs, Menu::Resume(key)),
        choice("", "Go on from here, in a separate save", own.as_ref(), Menu::Close),
    ];
    let about = "It has saved this game since you were last here. Both are kept, whichever you choose.";
    dialog("notice choice", title, vec![text("h2", "", title), text("p", "", about), group("column", buttons)])
}

/// Asks before a game is left that the browser would not save.
pub fn unsaved(play: &Play) -> Node {
    let title = "This game is not saved";
    let (about, leave) = if play.is_progress_at_risk() {
        (
            "The browser's storage is full or blocked. Export the game, or all since its last save is lost.",
            "Leave, and lose it",
        )
    } else {
        ("It is exported. Import that file under Saved games to go on with it.", "Leave")
    };
    let buttons = [
        button("primary", "Export this game", Menu::ExportGame),
        button("", "Back", Menu::Close),
        button("", leave, Menu::LeaveUnsaved),
    ];
    dialog("notice choice", title, vec![text("h2", "", title), text("p", "", about), group("column", buttons)])
}

fn save_row(play: &Play, listed: &ListedSave, host: &Host) -> Node {
    let key = listed.save.entry.key();
    let mut parts = description(listed, host);
    parts.push(match play.saves.games.rank(&listed.save) {
        Some(Ordering::Less) => text("p", "copy behind", "Another save with this seed has got further"),
        Some(Ordering::Equal) => text("p", "copy", "Another save with this seed has got as far"),
        Some(Ordering::Greater) => text("p", "copy", "The furthest save with this seed"),
        None => Node::Nothing,
    });
    let delete = if play.choices.pending_delete.as_deref() != Some(key) {
        "Delete"
    } else if play.saves.unbinnable.as_deref() == Some(key) {
        "Delete for good?"
    } else {
        "Delete it?"
    };
    let open = if listed.save.has_ended() { "Summary" } else { "Continue" };
    let buttons = [
        button("primary", open, Menu::Resume(key.to_owned())).enabled(listed.summary.is_ok()),
        button("", "Export", Menu::ExportSave(key.to_owned())),
        button("", delete, Menu::Delete(key.to_owned())),
    ];
    parts.push(group("buttons", buttons));
    group("slot", parts).keyed(key)
}

fn deleted_row(DeletedSave { deleted, listed }: &DeletedSave, host: &Host) -> Node {
    let restore = button("", "Restore", Menu::Restore(deleted.clone()));
    group("line", [group("", description(listed, host)), restore]).keyed(format!(
        "{} {}",
        deleted.deleted_ms,
        deleted.entry.key()
    ))
}

fn description(ListedSave { save, summary }: &ListedSave, host: &Host) -> Vec<Node> {
    match summary {
        Ok(SaveSummary { title, progress, .. }) => {
            let date = save.glance.map(|glance| host.platform.date_words(glance.saved_at.saturating_mul(1000)));
            vec![text("b", "", title), text("p", "muted", format!("{progress} · {}", date.unwrap_or_default()))]
        }
        Err(error) => {
            let title = "This save cannot be opened. It is kept as it is, and no game will write over it.";
            vec![text("b", "", title), text("p", "trouble", error)]
        }
    }
}
