//! The link that brings a panic back. No other state can be trusted by then, so what it needs is kept apart.

use std::cell::RefCell;
use std::rc::Rc;

use crate::ReplaySource;
use crate::link::{Link, Start};

#[derive(Default)]
pub struct FaultLink {
    /// The link that the page last turned to.
    noted: RefCell<String>,
    game: RefCell<Option<GameInPlay>>,
}

struct GameInPlay {
    link: Link,
    journal: Rc<dyn ReplaySource>,
}

impl FaultLink {
    /// Notes the link to report if a panic follows. Call it before the page turns to what this link shows.
    pub fn note(&self, link: &str) {
        link.clone_into(&mut self.noted.borrow_mut());
    }

    /// From now on the link replays a game from its journal. `link` is the one that starts that game.
    pub(crate) fn follow_game(&self, link: Link, journal: Rc<dyn ReplaySource>) {
        self.game.replace(Some(GameInPlay { link, journal }));
    }

    pub(crate) fn forget_game(&self) {
        self.game.take();
    }

    /// Gives the link. It does not panic, whatever is borrowed.
    pub fn link(&self) -> String {
        let noted = || self.noted.try_borrow().map(|link| link.clone()).unwrap_or_default();
        self.replay_link().unwrap_or_else(noted)
    }

    fn replay_link(&self) -> Option<String> {
        let game = self.game.try_borrow().ok()?;
        let GameInPlay { link, journal } = game.as_ref()?;
        let start = Start { replay: Some(journal.pack()?), ..link.play.clone()? };
        Some(Link { play: Some(start), ..link.clone() }.to_string())
    }
}
