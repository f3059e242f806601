//! Puts a mode's panels, the stage and the notices together as one tree.

use super::{Front, Runner};
use crate::panel::{Listen, Node, PanelCommand, element, text};
use crate::{Panels, ShellMessage, title};

/// The ID of the file input for monster files and models.
pub(crate) const FILE_PICKER: &str = "picker";

/// The whole page, for the platform to show.
pub struct Page {
    /// The title of the browser's tab.
    pub title: String,
    pub root: Node,
    /// What to do once the tree is shown.
    pub commands: Vec<PanelCommand>,
    /// False if only time has passed since the last page, so that nothing needs measuring again.
    pub is_rearranged: bool,
}

impl Page {
    /// The ID of the element that holds the canvas. The tree gives it no children, so the platform can.
    pub const VIEW_ID: &str = "view";
    /// The ID of the file input for monster files and models.
    pub const FILE_PICKER: &str = FILE_PICKER;
    /// The ID of the file input for a model's folder.
    pub const FOLDER_PICKER: &str = "folder-picker";
}

impl Runner {
    /// Builds the page again if anything on it may have changed.
    pub fn page(&mut self) -> Option<Page> {
        if !self.host.are_panels_stale {
            return None;
        }
        let panels = match &self.front {
            Front::Blank => {
                Panels { title: "Menagerie".to_owned(), description: "An empty stage".to_owned(), ..Panels::default() }
            }
            Front::Title => title::panels(&self.settings().cloned().unwrap_or_default(), &self.host),
            Front::Home | Front::Game(_) => {
                let (mode, host) = self.front_and_host();
                mode.panels(host)
            }
        };
        if panels.is_bare {
            for notice in std::mem::take(&mut self.host.notices.lines) {
                self.host.platform.warn(&notice);
            }
        }
        let title = panels.title.clone();
        self.host.shown = self.compose(panels);
        self.host.are_panels_stale = false;
        let is_rearranged = std::mem::replace(&mut self.built_revision, self.host.revision()) != self.host.revision();
        let commands = std::mem::take(&mut self.host.panel_commands);
        Some(Page { title, root: self.host.shown.clone(), commands, is_rearranged })
    }

    fn compose(&self, panels: Panels) -> Node {
        let view = text("div", "view", "")
            .with("id", Page::VIEW_ID)
            .with("role", "img")
            .with("aria-label", panels.description);
        let notices = self.host.notices.panel(self.settings().is_some());
        let stage =
            text("main", "stage", "").holding([view.keyed("view"), panels.over_stage, notices.keyed("notices")]);
        let drop_hint = text("div", "drop-hint", "Drop a monster file, a glTF model or its folder");
        let mut root = text("div", "app", "").with("data-screen", "stage");
        for (name, value) in panels.attributes {
            root = root.with(name, value);
        }
        root.holding(panels.before_stage)
            .child(stage.keyed("stage"))
            .holding(panels.after_stage)
            .child(drop_hint.flag("hidden", !self.is_dragging).keyed("drop-hint"))
            .child(picker(FILE_PICKER, "Monster file or glTF model").flag("multiple", true))
            .child(picker(Page::FOLDER_PICKER, "A model's folder").flag("webkitdirectory", true))
    }
}

fn picker(id: &'static str, label: &str) -> Node {
    let input = element("input").with("id", id).with("type", "file").with("aria-label", label).flag("hidden", true);
    input.on(&[Listen::Change], ShellMessage::OpenFiles).keyed(id)
}
