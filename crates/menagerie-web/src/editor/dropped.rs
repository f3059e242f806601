//! Dropped models, which no link can carry. The page holds on to the last few, so that Back returns to them.

use std::rc::Rc;

use menagerie_scene::{Origin, Reading};

use super::Editor;

/// A model can take hundreds of megabytes. The drafts and corrections of one that is let go stay in the store.
const MOST_HELD: usize = 4;

#[derive(Default)]
pub struct DroppedFiles {
    /// The editors that were left, the last at the end.
    left: Vec<Editor>,
    /// Each model that has been dropped in this visit.
    known: Vec<Known>,
}

#[derive(PartialEq)]
struct Known {
    path: String,
    fingerprint: Option<u64>,
}

impl DroppedFiles {
    /// Its name, with a number if another model of this visit has had that name.
    pub fn origin_for(&mut self, reading: &Reading) -> Origin {
        let model = Known { path: reading.path.clone(), fingerprint: reading.model_fingerprint };
        let earlier =
            self.known.iter().filter(|known| known.path == model.path).take_while(|known| **known != model).count();
        if !self.known.contains(&model) {
            self.known.push(model);
        }
        Origin::Local(if earlier == 0 { reading.path.clone() } else { format!("{} ({})", reading.path, earlier + 1) })
    }

    pub fn reading_of(&self, origin: &Origin) -> Option<Rc<Reading>> {
        self.left.iter().find(|editor| editor.base.origin == *origin).map(|editor| editor.shown.reading.clone())
    }

    pub(super) fn hold(&mut self, editor: Editor) {
        if matches!(editor.base.origin, Origin::Local(_)) {
            self.left.retain(|held| held.base.origin != editor.base.origin);
            self.left.drain(..self.left.len().saturating_sub(MOST_HELD - 1));
            self.left.push(editor);
        }
    }

    pub(super) fn take_back(&mut self, reading: &Rc<Reading>) -> Option<Editor> {
        let place = self.left.iter().position(|editor| Rc::ptr_eq(&editor.shown.reading, reading))?;
        Some(self.left.remove(place))
    }
}
