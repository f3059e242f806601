//! The viewer's panels, as plain trees. Those that do not show the time are built again only after a change.

mod balance;
mod changes;
mod checks;
mod controls;
mod cost;
mod drafts;
mod edges;
mod edit;
mod frames;
mod gallery;
mod glossary;
mod header;
mod import;
mod now;
mod rig_tree;
mod ring;
mod source;
mod state;
mod tabs;
mod timeline;
mod transport;
mod widgets;

pub use balance::Stat;
pub use edges::{DraggedEdge, Edge};
pub use header::KEYS_DIALOG;
pub use import::view_of_guess;
use menagerie_shell::link::{Choice, ViewSettings};
use menagerie_shell::panel::{Node, element, text};
use menagerie_shell::{Host, Mode, Panels};
use now::Now;
pub use source::SOURCE_FIELD;
pub use state::{PanelState, Sheet};
pub use transport::CLIP_PREFIX;

use crate::ViewerMode;
use crate::editor::Editor;
use crate::scene::{Subject, Viewer};

/// All that the panels of a monster are built from. It is only read.
#[derive(Clone, Copy)]
struct Context<'a> {
    mode: &'a ViewerMode,
    viewer: &'a Viewer,
    editor: &'a Editor,
    now: &'a Now,
    host: &'a Host,
}

impl<'a> Context<'a> {
    fn subject(self) -> &'a Subject {
        self.viewer.subject()
    }

    fn settings(self) -> &'a ViewSettings {
        &self.viewer.settings
    }

    /// Gives the name of the file that is being edited. A bare model has none.
    fn file_name(self) -> Option<&'a str> {
        Some(self.subject().reading.written.as_ref()?.file_name())
    }

    /// Says whether the latest version of the file has failed to load, so that the panels tell of an older one.
    fn is_refused(self) -> bool {
        let Subject { origin, reading, .. } = self.subject();
        // Every link's definition has the same path, so that does not tell one from another.
        let path = Some(reading.path.as_str()).filter(|&path| path != menagerie_shell::open::Reading::PACKED);
        self.editor.is_broken() || self.host.notices.is_failure_about(origin, path)
    }
}

pub fn build(mode: &mut ViewerMode, host: &mut Host) -> Panels {
    let name = mode.viewer.as_ref().map(|viewer| viewer.subject().definition().display_name());
    let bare = Panels {
        title: name.map_or_else(|| "Menagerie".to_owned(), |name| format!("{name} · Menagerie")),
        description: name.map_or_else(|| "An empty stage".to_owned(), |name| format!("{name} on the stage")),
        is_bare: true,
        ..Panels::default()
    };
    if mode.settings().is_some_and(|settings| !settings.ui) {
        return bare;
    }
    let now = mode.viewer.as_ref().map(Now::of).unwrap_or_default();
    mode.panels.follow(mode.viewer.as_ref(), &now, host);
    let mut memos = std::mem::take(&mut mode.panels.memos);
    let context = mode.viewer.as_ref().zip(mode.editor.as_ref());
    let context = context.map(|(viewer, editor)| Context { mode, viewer, editor, now: &now, host });
    let settings = mode.settings().cloned().unwrap_or_default();
    let revision = host.revision();
    let timeline =
        context.map(|context| [transport::transport(context, &mut memos), timeline::rail(context, &mut memos)]);
    let panels = Panels {
        attributes: vec![
            ("data-screen", "viewer".to_owned()),
            ("data-tab", settings.tab.word().to_owned()),
            ("data-sheet", mode.panels.sheet.word().to_owned()),
        ],
        before_stage: vec![
            memos.header.get(revision, || header::header(mode, host)),
            gallery::gallery(mode, &mut memos),
        ],
        over_stage: context
            .map(|context| {
                if context.mode.is_in_ring() {
                    ring::hud(context)
                } else {
                    element("div").holding([changes::labels(context), edit::gizmos(context)]).keyed("still")
                }
            })
            .into(),
        after_stage: vec![
            context.map(cost::status).into(),
            memos.controls.get((revision, settings.clone()), || controls::controls(mode, &settings, host)),
            tabs::side_panel(context, &settings, &mut memos),
            text("section", "timeline", "")
                .with("aria-label", "Timeline")
                .holding(timeline.unwrap_or([Node::Nothing, Node::Nothing]))
                .child(context.map(edit::dope_sheet)),
            memos.sheets.get(revision, || tabs::sheet_bar(mode, &settings)),
        ],
        is_bare: false,
        ..bare
    };
    mode.panels.memos = memos;
    panels
}
