//! Keeping the editor's text as a draft, and offering the monster's other drafts.

use menagerie_game::store::Deletion;
use menagerie_scene::Origin;
use menagerie_scene::kept::{Draft, Work, discarded_drafts};

use super::{Editor, change, with_editor};
use crate::storage::{self, store};

impl Editor {
    fn work<'a>(&'a self, text: &'a str) -> Work<'a> {
        // A draft is found again by the model that it was made from, whatever it has been named since.
        let owner = if self.base.reading.written.is_none() { &self.base } else { &self.shown };
        let came_in_a_link = matches!(self.base.origin, Origin::Packed(_) | Origin::Edited { .. });
        Work {
            id: owner.reading.definition.id.as_str(),
            text,
            last_good: self.shown.text(),
            original: Some(self.base.text()).filter(|_| !came_in_a_link),
            model: self.base.reading.model_fingerprint,
        }
    }

    pub(super) fn keep_draft(&mut self, text: &str) {
        let mut keeper = std::mem::take(&mut self.keeper);
        let work = self.work(text);
        let is_kept = keeper.keep(&mut store(), work, storage::now_ms());
        self.ui.source.update(|source| {
            source.is_unkept = !is_kept;
            source.is_draft = is_kept && work.original != Some(text);
        });
        self.keeper = keeper;
    }

    pub(super) fn show_drafts(&self) {
        let text = self.ui.text.get_clone_untracked();
        let (work, base) = (self.work(&text), &self.base.reading);
        let mut offers = self.keeper.others(&store(), work);
        if base.written.is_none() {
            // A model may have the name of a monster that has nothing to do with it.
            let fits = |draft: &Draft| base.edited(&draft.text).is_ok_and(|reading| reading.import.is_some());
            offers.retain(|draft| draft.model == work.model || fits(draft));
        }
        let discarded = discarded_drafts(&store(), work.id).into_iter().next();
        self.ui.source.update(|source| {
            source.offers = offers;
            source.discarded = discarded;
        });
    }
}

/// The text that was in hand stays a draft of its own.
pub fn restore(draft: &Draft) {
    change(|editor| {
        editor.keeper.take_up(draft);
        editor.edits.record(draft.text.clone())
    });
}

pub fn discard(draft: &Draft) {
    with_editor(|editor| {
        match store().delete(&draft.entry, storage::now_ms()) {
            Deletion::Done => {}
            Deletion::Changed => editor.ui.flash("Another tab has just changed that draft, so it was not discarded."),
            Deletion::NoRoom => editor.ui.show_notices(vec![
                "The storage is too full for that to be undone, so the draft was not discarded. Delete a saved game to make room.".to_owned(),
            ]),
        }
        editor.show_drafts();
    });
}

pub fn undo_discard() {
    with_editor(|editor| {
        if editor.ui.source.get_clone_untracked().discarded.is_some_and(|discarded| !store().restore(&discarded)) {
            editor.ui.flash("The storage is too full to bring it back.");
        }
        editor.show_drafts();
    });
}
