//! The side panel with its tabs, and the bar by which a phone opens each sheet.

use menagerie_shell::link::{Choice, Tab, ViewSettings};
use menagerie_shell::panel::{Listen, Node, button, element, text};
use menagerie_shell::stats::Stats;
use monster_definition::{Lod, MoveId};

use super::ring::LogStamp;
use super::state::Memos;
use super::widgets::toggle;
use super::{Context, Sheet, balance, changes, checks, cost, edit, frames, import, rig_tree, ring, source};
use crate::ViewerMode;
use crate::mode::{Command, Setting};
use crate::scene::Viewer;

const TABS: [(Tab, &str); 10] = [
    (Tab::Import, "Import"),
    (Tab::Frames, "Frames"),
    (Tab::Rig, "Rig"),
    (Tab::Cost, "Cost"),
    (Tab::Checks, "Checks"),
    (Tab::Balance, "Balance"),
    (Tab::Edit, "Edit"),
    (Tab::Source, "Source"),
    (Tab::Changes, "Changes"),
    (Tab::Ring, "Ring"),
];

/// What the open tab shows that changes with time.
#[derive(PartialEq)]
pub enum TabClock {
    Still,
    CurrentMove(Option<MoveId>),
    MarkedPlace(Option<[f32; 3]>),
    Cost(Box<Stats>, Lod),
    /// The bout's log, and its time while it is paused.
    Bout(Option<LogStamp>, Option<i64>),
}

pub fn side_panel(context: Option<Context<'_>>, settings: &ViewSettings, memos: &mut Memos) -> Node {
    let Some(context) = context else { return with_tabs(None, settings, Node::Nothing) };
    let Memos { tab: tab_memo, odds, .. } = memos;
    tab_memo.get((context.host.revision(), clock(context)), || {
        let content = match settings.tab {
            Tab::Frames => frames::frames(context),
            Tab::Rig => rig_tree::rig_tree(context.viewer),
            Tab::Cost => cost::cost(context),
            Tab::Checks => checks::checks(context),
            Tab::Edit => edit::edit(context),
            Tab::Source => source::source(context),
            Tab::Balance => balance::balance(context, odds),
            Tab::Changes => changes::changes(context),
            Tab::Ring => ring::tab(context),
            Tab::Import => import::import(context),
        };
        with_tabs(Some(context.viewer), settings, content.keyed(settings.tab.word()))
    })
}

/// Builds the phone's bottom bar. Pressing the open sheet's button closes it.
pub fn sheet_bar(mode: &ViewerMode, settings: &ViewSettings) -> Node {
    let open = mode.panels.sheet;
    let own = [("Monsters", Sheet::Gallery), ("View", Sheet::Controls)];
    let own = own.map(|(label, sheet)| toggle(label, open == sheet, Command::ToggleSheet(sheet, None)));
    let tabs = TABS.map(|(tab, label)| {
        toggle(label, open == Sheet::Panel && settings.tab == tab, Command::ToggleSheet(Sheet::Panel, Some(tab)))
            .flag("hidden", !is_offered(tab, mode.viewer.as_ref(), settings))
    });
    text("nav", "sheets", "").with("aria-label", "Sheets").holding(own).holding(tabs)
}

fn clock(context: Context<'_>) -> TabClock {
    let viewer = context.viewer;
    match viewer.settings.tab {
        Tab::Frames => TabClock::CurrentMove(context.now.move_id().cloned()),
        Tab::Rig => TabClock::MarkedPlace(viewer.marker.map(|marker| viewer.locate(marker).into())),
        Tab::Cost => TabClock::Cost(Box::new(context.mode.panels.stats), viewer.lod()),
        Tab::Ring => TabClock::Bout(
            viewer.playback.bout().map(LogStamp::of),
            (!context.now.is_playing).then_some(context.now.t_ms),
        ),
        Tab::Checks | Tab::Edit | Tab::Source | Tab::Balance | Tab::Import | Tab::Changes => TabClock::Still,
    }
}

fn with_tabs(viewer: Option<&Viewer>, settings: &ViewSettings, content: Node) -> Node {
    let id = |tab: Tab| format!("tab-{}", tab.word());
    let tabs = TABS.map(|(tab, label)| {
        button("", label, Command::Set(Setting::Tab(tab)))
            .with("id", id(tab))
            .with("role", "tab")
            .flag("hidden", !is_offered(tab, viewer, settings))
            .state("aria-selected", settings.tab == tab)
    });
    let body = element("div")
        .with("role", "tabpanel")
        .with("tabindex", "0")
        .with("aria-labelledby", id(settings.tab))
        .on(&[Listen::Scroll], Command::ScrollTab)
        .child(content);
    text("aside", "panel", "")
        .with("aria-label", "Details")
        .holding([element("div").with("role", "tablist").holding(tabs), body])
}

/// The Import tab is there only for a model, or for a link that asks for it.
fn is_offered(tab: Tab, viewer: Option<&Viewer>, settings: &ViewSettings) -> bool {
    tab != Tab::Import || settings.tab == tab || viewer.is_some_and(|viewer| viewer.subject().reading.import.is_some())
}
