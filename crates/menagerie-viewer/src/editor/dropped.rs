//! Dropped models, which no link can carry. The page holds on to the last few, so that Back returns to them.

use std::rc::Rc;

use menagerie_shell::Host;
use menagerie_shell::link::Origin;
use menagerie_shell::open::Reading;

use super::Editor;

/// A model can take hundreds of megabytes, so only this many are held. The drafts and corrections of one that is let
/// go stay in the store.
const MOST_HELD: usize = 4;

#[derive(Default)]
pub struct DroppedModels {
    /// The editors that were left, the last at the end.
    left: Vec<Editor>,
    /// Each model that has been dropped in this visit.
    known: Vec<KnownModel>,
}

#[derive(PartialEq)]
struct KnownModel {
    path: String,
    fingerprint: Option<u64>,
}

impl DroppedModels {
    /// Gives the name by which a link knows the model. It has a number if another model of this visit had that name.
    pub fn origin_for(&mut self, reading: &Reading) -> Origin {
        let model = KnownModel { path: reading.path.clone(), fingerprint: reading.model_fingerprint };
        let namesakes = self.known.iter().filter(|known| known.path == model.path);
        let earlier = namesakes.take_while(|known| **known != model).count();
        if !self.known.contains(&model) {
            self.known.push(model);
        }
        Origin::Local(if earlier == 0 { reading.path.clone() } else { format!("{} ({})", reading.path, earlier + 1) })
    }

    /// Keeps an editor that is being left, if its model was dropped.
    pub fn hold(&mut self, editor: Editor) {
        if matches!(editor.base.origin, Origin::Local(_)) {
            self.left.retain(|held| held.base.origin != editor.base.origin);
            self.left.drain(..self.left.len().saturating_sub(MOST_HELD - 1));
            self.left.push(editor);
        }
    }

    /// Gives back the editor that was showing this reading, if it is held.
    pub fn take_back(&mut self, reading: &Rc<Reading>) -> Option<Editor> {
        let place = self.left.iter().position(|editor| Rc::ptr_eq(&editor.shown.reading, reading))?;
        Some(self.left.remove(place))
    }

    /// Tells the shell which dropped models a link can still name.
    pub fn publish(&self, current: &Editor, host: &mut Host) {
        host.dropped.clear();
        for editor in self.left.iter().chain([current]) {
            if let Origin::Local(name) = &editor.base.origin {
                host.dropped.insert(name.clone(), editor.shown.reading.clone());
            }
        }
    }
}
