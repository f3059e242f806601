//! The saved games, those that were deleted, and the choice between two tabs' copies of one.

use menagerie_game::descent::Milestone;
use menagerie_game::descent::game::Save;

use super::{dialog, minutes, sheet};
use crate::play::save_list::{DeletedSave, ListedSave, Saved};
use crate::play::{Intent, Play, delve, gambit};
use crate::ui::kit::{Node, button, group, text};
use crate::{dom, storage};

pub fn saves(play: &Play) -> Node {
    let list = &play.list;
    let mut rows: Vec<Node> = list.listed.iter().map(|listed| row(play, listed)).collect();
    if rows.is_empty() {
        rows.push(text("p", "muted", "This browser holds no saved game."));
    } else if storage::may_be_cleared() {
        rows.push(text(
            "p",
            "muted caution",
            format!("{} Export any game that you would miss.", storage::MAY_BE_CLEARED),
        ));
    }
    let mut bin: Vec<Node> = list.deleted.iter().map(|deleted| deleted_row(play, deleted)).collect();
    if !bin.is_empty() {
        bin.insert(0, text("h3", "", "Deleted, and runs that ended"));
    }
    let message = list.message.as_ref().map(|message| text("p", "trouble", message).with("role", "alert"));
    let import = group("buttons", [button("", "Import a file", Intent::Import)]);
    sheet("", "Saved games", vec![message.unwrap_or_default(), group("", rows), import, group("bin", bin)])
}

pub fn overtaken(play: &Play) -> Node {
    let title = "Another tab has played on";
    let about = "It has saved this game since you were last here. Both are kept, whichever you choose.";
    let buttons = [
        button(
            "primary",
            "Go on from the other tab's save",
            Intent::Resume(play.saves.overtaken.clone().unwrap_or_default()),
        ),
        button("", "Go on from here, in a separate save", Intent::Close),
    ];
    dialog("notice", title, vec![text("h2", "", title), text("p", "", about), group("column", buttons)])
}

fn row(play: &Play, listed: &ListedSave) -> Node {
    let (ListedSave { game, save }, key) = (listed, listed.game.entry.key().to_owned());
    let mut parts = description(play, listed);
    if play.list.games.has_copy(game) {
        let is_behind = play.list.games.is_behind(game);
        let words = if is_behind { "Behind another save of this game" } else { "The furthest save of this game" };
        parts.push(text("p", if is_behind { "copy behind" } else { "copy" }, words));
    }
    let is_this = |other: &Option<String>| other.as_ref() == Some(&key);
    let delete = match (is_this(&play.choices.pending_delete), is_this(&play.list.unbinnable)) {
        (false, _) => "Delete",
        (true, false) => "Delete it?",
        (true, true) => "Delete for good?",
    };
    let buttons = [
        button("primary", if game.has_ended() { "Summary" } else { "Continue" }, Intent::Resume(key.clone()))
            .enabled(save.is_ok()),
        button("", "Export", Intent::Export(Some(key.clone()))),
        button("", delete, Intent::Delete(key.clone())),
    ];
    parts.push(group("buttons", buttons));
    group("slot", parts)
}

fn deleted_row(play: &Play, DeletedSave { deleted, listed }: &DeletedSave) -> Node {
    group("line", [group("", description(play, listed)), button("", "Restore", Intent::Restore(deleted.clone()))])
}

fn description(play: &Play, ListedSave { game, save }: &ListedSave) -> Vec<Node> {
    let (title, line) = match save {
        Ok(Saved::Descent(save)) => party(play, save),
        Ok(Saved::Gambit(save)) => gambit::slot(&save.run),
        Ok(Saved::Delve(save)) => delve::slot(&save.run),
        Err(error) => {
            let title = "This save cannot be opened. It is kept as it is, and no game will write over it.";
            return vec![text("b", "", title), text("p", "trouble", error)];
        }
    };
    let when = game.glance.map(|glance| dom::date(glance.saved_at.saturating_mul(1000))).unwrap_or_default();
    vec![text("b", "", title), text("p", "muted", format!("{line} · {when}"))]
}

/// A save's title, and a line on it.
fn party(play: &Play, save: &Save) -> (String, String) {
    let (campaign, progress) = (&play.campaign, &save.progress);
    let names: Vec<&str> =
        progress.party.iter().map(|hero| campaign.definition(&hero.sheet.calling).display_name()).collect();
    let zone = campaign.zone(&progress.zone).map_or("", |zone| &campaign.zones[zone].plan.name);
    let won = if progress.milestones.contains(&Milestone::Won) { "Won · " } else { "" };
    let slain = progress.milestones.iter().filter(|deed| matches!(deed, Milestone::Slain(..))).count();
    (
        format!("Descent: {}, level {}", names.join(", "), progress.level()),
        format!("{won}{zone} · {} XP · {slain} slain · {}", save.xp(), minutes(progress.played_ms)),
    )
}
