//! The import tab: from a model to a monster, with every guess in view.

mod guesses;

use std::rc::Rc;

use menagerie_scene::Tab;
use monster_exchange::Draft;
use sycamore::prelude::*;
use sycamore::web::tags::{b, div, fieldset, li, p, span, ul};

use super::state::Shown;
use super::widgets::{action, decision, each, facts, flag, heading, thousands};
use super::{Ui, checks, drafts, open_tab, ring};
use crate::editor::{self, guide};

/// One draft, told from another by where it is.
#[derive(Clone)]
struct Current(Rc<Draft>);

impl PartialEq for Current {
    fn eq(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.0, &other.0)
    }
}

pub fn tab(ui: Ui) -> View {
    let current = create_selector(move || {
        let text = ui.text.get_clone();
        ui.guide.with(|guide| guide.draft_of(&text).cloned().map(Current))
    });
    let is_drafted = create_selector(move || current.with(Option::is_some));
    let content = move || match is_drafted.get() {
        true => Some(untrack(|| drafted(ui, current))),
        false => ui.shown.get_clone().map(|shown| untrack(|| welcome(ui, &shown))),
    };
    let failure = move || {
        let refusals = ui.guide.with(|guide| guide.refusals.clone());
        each(refusals.into_iter().filter(|refused| refused.key.is_none()).map(|refused| refusal(refused.cause)))
    };
    let busy = move || flag(is_busy(ui));
    div()
        .class("import")
        .attr("aria-busy", busy)
        .children((drafts::banners(ui), failure, content, drafts::caution(ui)))
        .into()
}

fn is_busy(ui: Ui) -> bool {
    ui.guide.with(guide::Guide::is_drafting)
}

fn refusal(text: String) -> View {
    p().class("refusal").attr("role", "alert").children(text).into()
}

fn welcome(ui: Ui, shown: &Shown) -> View {
    let Some(import) = &shown.reading.import else {
        let about = "Drop a .glb file on the page to make a monster of it; or a .gltf file with its side files, or their folder.";
        return p().class("about").children(about).into();
    };
    let (about, label) = match shown.reading.written {
        None => (
            "This is the model as it was made. Its size, joints, colliders and attacks will be guessed, and you can correct each guess.",
            "Make it a monster",
        ),
        Some(_) => (
            "This monster has its definition. A new draft from its model, with the corrections last made in this browser, replaces the text. Undo brings that back.",
            "Draft it again",
        ),
    };
    let model = &import.model;
    let counts = [
        ("Triangles", model.mesh.triangle_count()),
        ("Nodes", model.nodes.len()),
        ("Textures", model.images.len()),
        ("Clips", model.clips.len()),
    ];
    let start = decision(move || if is_busy(ui) { "Drafting…" } else { label }, guide::begin).class("lead");
    (
        p().class("about").children(about),
        start.bool_attr("disabled", move || is_busy(ui)),
        heading("The model"),
        facts(counts.map(|(name, count)| (name, Some(thousands(count as u64))))),
        remarks("Not shown", &import.warnings),
    )
        .into()
}

fn remarks(title: &'static str, lines: &[String]) -> Option<View> {
    let items = lines.iter().map(|line| li().children(line.clone()));
    (!lines.is_empty()).then(|| (heading(title), ul().class("notes").children(each(items))).into())
}

fn drafted(ui: Ui, current: ReadSignal<Option<Current>>) -> View {
    let is_edited = create_selector(move || {
        let draft = current.get_clone();
        ui.text.with(|text| draft.is_some_and(|it| it.0.text != *text))
    });
    let is_broken = create_selector(move || ui.source.with(|source| !source.problems.is_empty()));
    let warning = move || {
        let (headline, rest) = match (is_broken.get(), is_edited.get()) {
            (true, _) => {
                ("The text in Source does not load.", " Mend it there, or Undo, before you correct or download it.")
            }
            (_, true) => {
                ("You have edited the text.", " A correction keeps your edits and comments, but for its own value.")
            }
            _ => return None,
        };
        Some(View::from(p().class("banner").children((b().children(headline), rest))))
    };
    let is_drafting = create_selector(move || is_busy(ui));
    let status = move || match is_drafting.get() {
        true => span().class("verdict").children("Drafting…").into(),
        false => untrack(|| checks::status(ui)),
    };
    let undo =
        action("Undo", || editor::step(false)).bool_attr("disabled", move || !ui.source.with(|it| it.can_step[0]));
    let tools = (
        decision("Spar with it", move || ring::start(ui)).class("lead").bool_attr("disabled", move || is_broken.get()),
        action("Download", editor::download)
            .title("The definition. Keep it in the model's folder")
            .bool_attr("disabled", move || is_broken.get()),
        undo,
    );
    let open_details = move || open_tab(if is_broken.get() { Tab::Source } else { Tab::Checks });
    let verdict = action(status, open_details).class("bare").title("See why");
    let fields = fieldset().bool_attr("disabled", move || is_broken.get()).children(guesses::groups(ui, current));
    let notes = move || remarks("What was changed", &current.get_clone()?.0.notes);
    (div().class("row tools").children(tools), verdict, warning, fields, notes).into()
}
