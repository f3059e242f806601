//! The panels, as real DOM. They read signals and send commands; users' text only ever becomes text nodes.

mod balance;
mod checks;
mod controls;
mod cost;
mod drafts;
mod edges;
mod frames;
mod gallery;
mod glossary;
mod header;
mod import;
pub mod kit;
mod messages;
mod rig_tree;
mod ring;
mod source;
mod state;
mod timeline;
mod title;
mod transport;
pub mod widgets;

use menagerie_scene::{Choice, Tab};
pub use source::{Remark, Source};
pub use state::Ui;
use state::{Screen, Sheet};
use sycamore::prelude::*;
use sycamore::web::tags::{button, div, nav, section};
use sycamore::web::{events, tags};
pub use title::{title_link, work_title};
use wasm_bindgen::JsCast;
use widgets::{flag, toggle};

use crate::command::{Command, commit};
use crate::dom;

/// The element that holds the canvas.
pub const VIEW_ID: &str = "view";

const TABS: [(Tab, &str); 8] = [
    (Tab::Import, "Import"),
    (Tab::Frames, "Frames"),
    (Tab::Rig, "Rig"),
    (Tab::Cost, "Cost"),
    (Tab::Checks, "Checks"),
    (Tab::Balance, "Balance"),
    (Tab::Source, "Source"),
    (Tab::Ring, "Ring"),
];

pub fn mount() -> Ui {
    let (body, mut made) = (dom::document().body().expect("the page has a body"), None);
    dom::element("boot").remove();
    sycamore::render_to(|| page(*made.insert(Ui::new())), &body);
    made.expect("rendering is synchronous")
}

fn page(ui: Ui) -> View {
    let view = div().id(VIEW_ID).class("view").attr("role", "img").attr("aria-label", move || ui.describe_stage());
    let title = move || match ui.screen.get() {
        Screen::Title => title::title(),
        Screen::Game => untrack(|| kit::game(*ui.panels)),
        _ => View::default(),
    };
    let has_hud = create_selector(move || ui.is_in_ring() && ui.screen.get() == Screen::Viewer);
    let hud = move || has_hud.get().then(|| untrack(|| ring::hud(ui)));
    checks::keep_current(ui);
    balance::keep_current(ui);
    let stage = tags::main().class("stage").children((view, title, hud, messages::messages(ui)));
    let drop_hint = div().class("drop-hint").bool_attr("hidden", move || !ui.dragging.get());
    div()
        .class("app")
        .attr("data-screen", move || if ui.screen.get() == Screen::Viewer { "viewer" } else { "stage" })
        .attr("data-tab", move || ui.settings.with(|settings| settings.tab.word()))
        .attr("data-sheet", move || ["none", "gallery", "controls", "panel"][ui.sheet.get() as usize])
        .children((
            header::header(ui),
            gallery::gallery(ui),
            stage,
            cost::status(ui),
            controls::controls(ui),
            panel(ui),
            section()
                .class("timeline")
                .attr("aria-label", "Timeline")
                .children((transport::transport(ui), timeline::rail(ui))),
            sheets(ui),
            drop_hint.children("Drop a monster file, a glTF model or its folder"),
        ))
        .into()
}

fn open_tab(tab: Tab) {
    commit(Command::set(move |settings| settings.tab = tab));
}

fn panel(ui: Ui) -> View {
    let open = create_selector(move || ui.settings.with(|settings| settings.tab));
    let tabs = TABS.map(|(tab, label)| {
        let tab = button()
            .id(format!("tab-{}", tab.word()))
            .attr("role", "tab")
            .bool_attr("hidden", move || !ui.offers(tab))
            .attr("aria-selected", move || flag(open.get() == tab))
            .on(events::click, move |_| open_tab(tab));
        View::from(tab.children(label))
    });
    let content = move || {
        let of_monster =
            |tab: fn(Ui, &state::Shown) -> View| ui.shown.get_clone().map(|shown| untrack(|| tab(ui, &shown)));
        match open.get() {
            Tab::Frames => of_monster(frames::frames),
            Tab::Rig => of_monster(rig_tree::rig_tree),
            Tab::Cost => of_monster(cost::cost),
            Tab::Checks => of_monster(checks::checks),
            // These outlive a rebuilt monster, and so keep their caret and scroll.
            Tab::Source => Some(untrack(|| source::source(ui))),
            Tab::Balance => Some(untrack(|| balance::tab(ui))),
            Tab::Ring => Some(untrack(|| ring::tab(ui))),
            Tab::Import => Some(untrack(|| import::tab(ui))),
        }
    };
    let labelled = move || format!("tab-{}", open.get().word());
    let body = div().attr("role", "tabpanel").attr("tabindex", "0").attr("aria-labelledby", labelled);
    let body = with_own_scroll(body.children(content), open);
    let tabs = div().attr("role", "tablist").children(Vec::from(tabs));
    tags::aside().class("panel").attr("aria-label", "Details").children((tabs, body)).into()
}

/// Each tab comes back to where it was scrolled.
fn with_own_scroll(panel: tags::HtmlDiv, open: ReadSignal<Tab>) -> tags::HtmlDiv {
    let (node, scrolled) = (create_node_ref(), create_signal([0; TABS.len()]));
    let element = move || node.get().unchecked_into::<web_sys::Element>();
    let note = move |_| scrolled.update_silent(|tops| tops[open.get_untracked() as usize] = element().scroll_top());
    let panel = panel.r#ref(node).on(events::scroll, note);
    create_effect(move || {
        let top = scrolled.get_untracked()[open.get() as usize];
        wasm_bindgen_futures::spawn_local(async move { element().set_scroll_top(top) });
    });
    panel
}

/// The phone's bottom bar. Pressing the open sheet's button closes it.
fn sheets(ui: Ui) -> View {
    let entry = move |label: &'static str, sheet: Sheet, tab: Option<Tab>| {
        let is_open = move || ui.sheet.get() == sheet && tab.is_none_or(|tab| ui.settings.with(|it| it.tab == tab));
        toggle(label, is_open, move || {
            ui.sheet.set(if is_open() { Sheet::None } else { sheet });
            if let Some(tab) = tab {
                open_tab(tab);
            }
        })
        .bool_attr("hidden", move || tab.is_some_and(|tab| !ui.offers(tab)))
    };
    // A link to a tab shows it. The ring needs the whole stage.
    let tab = create_selector(move || ui.settings.with(|it| it.tab));
    create_effect(move || {
        if !matches!(tab.get(), Tab::Frames | Tab::Ring) {
            ui.sheet.set(Sheet::Panel);
        }
    });
    let own = [entry("Monsters", Sheet::Gallery, None), entry("View", Sheet::Controls, None)];
    let entries = own.into_iter().chain(TABS.map(|(tab, label)| entry(label, Sheet::Panel, Some(tab))));
    nav().class("sheets").attr("aria-label", "Sheets").children(entries.map(View::from).collect::<Vec<_>>()).into()
}
