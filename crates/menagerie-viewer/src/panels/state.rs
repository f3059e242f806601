//! What the panels themselves remember: the open sheet, scroll positions, and the parts of the tree that can be reused.

use std::rc::Rc;

use menagerie_shell::link::{Choice, Origin, Tab, ViewSettings};
use menagerie_shell::panel::{Memo, Node, PanelCommand};
use menagerie_shell::stats::Stats;
use menagerie_shell::{Host, Picks, Task};
use monster_definition::MoveId;

use super::balance::OddsInputs;
use super::gallery::{self, GalleryCards};
use super::ring::LogStamp;
use super::tabs::TabClock;
use super::{DraggedEdge, Now};
use crate::ViewerMode;
use crate::scene::Viewer;

/// While the monster plays, the cost figures change only this often, so that they can be read.
const STATS_EVERY_MS: f64 = 300.0;

/// On a phone the panels are sheets, of which one at a time lies over the stage.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Sheet {
    #[default]
    None,
    Gallery,
    Controls,
    Panel,
}

impl Choice for Sheet {
    const ALL: &'static [(Self, &'static str)] =
        &[(Self::None, "none"), (Self::Gallery, "gallery"), (Self::Controls, "controls"), (Self::Panel, "panel")];
}

#[derive(Default)]
pub struct PanelState {
    pub sheet: Sheet,
    /// What the gallery is being searched for.
    pub search: String,
    /// The choices in the games' sections of the Balance tab.
    pub picks: Picks,
    pub dragged_edge: Option<DraggedEdge>,
    /// The cost figures that are on show.
    pub(super) stats: Stats,
    stats_shown_ms: f64,
    /// The gallery's cards. It is `None` until they have been read.
    pub(super) gallery_cards: Option<Rc<GalleryCards>>,
    reading_cards: Option<Task>,
    /// The tab that was open when the panels were last built.
    open_tab: Option<Tab>,
    /// How far each tab was scrolled, in CSS pixels.
    tab_scrolls: [i32; Tab::ALL.len()],
    /// What the gallery and the Frames tab were last scrolled to show.
    revealed_card: Option<(Origin, Sheet)>,
    revealed_move: Option<(MoveId, Sheet)>,
    pub(super) memos: Memos,
}

/// The parts of the tree that are built again only when their key changes. Each `u64` is the host's revision, which
/// counts every change but the passing of time.
#[derive(Default)]
pub struct Memos {
    pub header: Memo<u64>,
    pub sheets: Memo<u64>,
    pub controls: Memo<(u64, ViewSettings)>,
    pub gallery: Memo<gallery::Inputs>,
    pub tab: Memo<(u64, TabClock)>,
    /// Each game's section of the Balance tab.
    pub odds: Memo<OddsInputs, Vec<Node>>,
    /// The transport's drop-downs, by the time that the monster is frozen at.
    pub pickers: Memo<(u64, Option<i64>), [Node; 3]>,
    /// The timeline's spans, by the loop that is playing.
    pub spans: Memo<(u64, i64), Vec<Node>>,
    /// A bout's lanes, by the length of its timeline.
    pub lanes: Memo<(u64, LogStamp, i64), super::ring::Lanes>,
}

impl PanelState {
    pub fn note_tab_scroll(&mut self, top: i32) {
        if let Some(tab) = self.open_tab {
            self.tab_scrolls[tab as usize] = top;
        }
    }

    /// Takes in the cost of the last frame, if it is time to show it.
    pub fn follow_stats(&mut self, now_ms: f64, is_playing: bool, host: &mut Host) {
        if self.stats != host.stats && (!is_playing || now_ms - self.stats_shown_ms > STATS_EVERY_MS) {
            self.stats = host.stats;
            self.stats_shown_ms = now_ms;
            host.moved();
        }
    }

    /// Catches up with what the panels are about to show, and asks for any scrolling that it calls for.
    pub(super) fn follow(&mut self, viewer: Option<&Viewer>, now: &Now, host: &mut Host) {
        self.reading_cards.get_or_insert_with(|| {
            host.spawn(GalleryCards::read(host.platform.clone()), |mode: &mut ViewerMode, _, gallery_cards| {
                mode.panels.gallery_cards = Some(Rc::new(gallery_cards));
            })
        });
        let Some(viewer) = viewer else { return };
        if !now.is_playing {
            self.stats = host.stats;
        }
        self.follow_tab(viewer.settings.tab, host);
        let card = self.gallery_cards.as_ref().map(|_| (viewer.subject().origin.clone(), self.sheet));
        if self.revealed_card != card {
            self.revealed_card = card;
            host.after_panels(PanelCommand::Reveal(".gallery [aria-current=true]".to_owned()));
        }
        // While the monster plays, scrolling would make the Frames tab impossible to read.
        let is_readable = !now.is_playing && viewer.settings.tab == Tab::Frames;
        let frozen_move = now.move_id().filter(|_| is_readable).map(|id| (id.clone(), self.sheet));
        if self.revealed_move != frozen_move {
            self.revealed_move = frozen_move;
            if is_readable {
                host.after_panels(PanelCommand::Reveal(".move[data-current=true]".to_owned()));
            }
        }
    }

    fn follow_tab(&mut self, tab: Tab, host: &mut Host) {
        if self.open_tab.replace(tab) == Some(tab) {
            return;
        }
        // A link to a tab shows it on a phone. The ring needs the whole stage.
        if !matches!(tab, Tab::Frames | Tab::Ring) {
            self.sheet = Sheet::Panel;
        }
        host.after_panels(PanelCommand::ScrollTo { selector: "[role=tabpanel]", top: self.tab_scrolls[tab as usize] });
    }
}
