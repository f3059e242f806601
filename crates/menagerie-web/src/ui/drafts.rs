//! What the browser keeps of a monster's text: its other drafts, and whether this one is safe.

use menagerie_scene::kept::Draft;
use sycamore::prelude::*;
use sycamore::web::tags::{div, p, span};

use super::Ui;
use super::widgets::{decision, each};
use crate::{dom, editor, storage};

pub fn banners(ui: Ui) -> View {
    let offers = create_selector(move || ui.source.with(|source| source.offers.clone()));
    let has_discarded = create_selector(move || ui.source.with(|source| source.discarded.is_some()));
    let is_unkept = create_selector(move || ui.source.with(|source| source.is_unkept));
    let offered = move || {
        let drafts = Some(offers.get_clone()).filter(|drafts| !drafts.is_empty())?;
        let words = match drafts.len() {
            1 => "This browser has another draft of this monster.".to_owned(),
            count => format!("This browser has {count} other drafts of this monster."),
        };
        Some(View::from(
            div().class("banner drafts").children((p().children(words), each(drafts.into_iter().map(offer)))),
        ))
    };
    let discarded = move || {
        let undo = || (p().children("A draft was discarded."), decision("Bring it back", editor::undo_discard));
        has_discarded.get().then(|| View::from(div().class("row discarded").children(undo())))
    };
    let unkept = move || {
        let words = "The browser's storage is full or blocked, so this draft is not kept. Download it.";
        is_unkept.get().then(|| View::from(p().class("banner").children(words)))
    };
    (offered, discarded, unkept).into()
}

fn offer(draft: Draft) -> View {
    let when = draft.saved_ms.map_or_else(|| "From an earlier visit".to_owned(), dom::date);
    let about = span().class("when").children(format!("{when} · {} lines", draft.text.lines().count()));
    let discarded = draft.clone();
    let answers = (
        decision("Restore", move || editor::restore(&draft)),
        decision("Discard", move || editor::discard(&discarded)),
    );
    div().class("row").children((about, answers)).into()
}

/// It comes after the text, so that it moves nothing under the caret when it appears.
pub fn caution(ui: Ui) -> View {
    let is_shown = create_selector(move || ui.may_be_cleared.get() && ui.source.with(|source| source.is_draft));
    let words = format!("{} Download a draft that you would miss.", storage::MAY_BE_CLEARED);
    p().class("muted caution").bool_attr("hidden", move || !is_shown.get()).children(words).into()
}
