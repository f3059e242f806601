//! The source tab: the file's text, with each problem at its line.

use menagerie_game::store::Deleted;
use menagerie_scene::kept::Draft;
use monster_definition::Location;
use sycamore::prelude::*;
use sycamore::web::events;
use sycamore::web::tags::{button, div, li, p, pre, textarea, ul};
use wasm_bindgen::{JsCast, JsValue};
use web_sys::{Event, HtmlTextAreaElement, KeyboardEvent};

use super::widgets::{action, each, live};
use super::{Ui, balance, checks, drafts};
use crate::{dom, editor};

const FIELD_ID: &str = "source";

/// A problem or a finding. It has a line if it is in the text being edited.
#[derive(Clone, PartialEq)]
pub struct Remark {
    pub line: Option<usize>,
    pub text: String,
}

impl Remark {
    pub fn at(place: &Location, message: &str, is_own: bool) -> Self {
        let key = if place.key.is_empty() { String::new() } else { format!(", at {}", place.key) };
        match is_own {
            true => Self {
                line: Some(place.line),
                text: format!("Line {}, column {}{key}: {message}", place.line, place.column),
            },
            false => Self { line: None, text: format!("{place}: {message}") },
        }
    }
}

#[derive(Clone, Default, PartialEq)]
pub struct Source {
    /// Why the text is not the monster on the stage.
    pub problems: Vec<Remark>,
    /// Undo and redo.
    pub can_step: [bool; 2],
    /// This monster's other drafts, the newest first.
    pub offers: Vec<Draft>,
    /// The last of its drafts that was discarded, while the bin has it.
    pub discarded: Option<Deleted>,
    /// The text in hand is a draft, and is nowhere but in this browser.
    pub is_draft: bool,
    /// The browser would not store the draft.
    pub is_unkept: bool,
}

fn field() -> Option<HtmlTextAreaElement> {
    dom::document().get_element_by_id(FIELD_ID)?.dyn_into().ok()
}

/// Puts the caret on a line, as soon as the tab is there.
pub fn go_to(ui: Ui, line: usize) {
    let Some(field) = field() else {
        return ui.wanted_line.set(Some(line));
    };
    let text = field.value();
    let offset = text.split_inclusive('\n').take(line - 1).map(|it| it.encode_utf16().count() as u32).sum();
    let _ = field.set_selection_range(offset, offset);
    let _ = field.focus();
    let line_height = field.scroll_height() as f64 / text.lines().count().max(1) as f64;
    field.set_scroll_top(((line as f64 - 0.5) * line_height - f64::from(field.client_height()) / 2.0) as i32);
}

pub fn source(ui: Ui) -> View {
    let has_text =
        create_selector(move || ui.shown.with(|it| it.as_ref().is_some_and(|it| it.reading.written.is_some())));
    let content = move || match has_text.get() {
        true => untrack(|| editing(ui)),
        false => p().class("about").children("There is no definition to edit. Draft one in the Import tab.").into(),
    };
    div().class("source").children(content).into()
}

fn editing(ui: Ui) -> View {
    if let Some(line) = ui.wanted_line.take() {
        dom::after(0, move || go_to(ui, line));
    }
    let problems = create_selector(move || ui.source.with(|it| it.problems.clone()));
    let findings = create_selector(move || if problems.with(Vec::is_empty) { findings(ui) } else { Vec::new() });
    let history = |label: &'static str, forward: bool| {
        action(label, move || editor::step(forward))
            .bool_attr("disabled", move || !ui.source.with(|it| it.can_step[usize::from(forward)]))
    };
    let tools =
        (history("Undo", false), history("Redo", true), action("Download", editor::download), checks::status(ui));
    let lists = (
        move || {
            Some(problems.get_clone())
                .filter(|it| !it.is_empty())
                .map(|it| View::from(div().attr("role", "alert").children(remarks(ui, it))))
        },
        move || remarks(ui, findings.get_clone()),
    );
    let marks = move || (marks(problems.get_clone(), "mark problem"), marks(findings.get_clone(), "mark"));
    (
        div().class("row tools").children(tools),
        drafts::banners(ui),
        text(ui, marks.into()),
        div().class("remarks").children(lists),
        drafts::caution(ui),
    )
        .into()
}

fn findings(ui: Ui) -> Vec<Remark> {
    let file = ui.shown.get_clone().and_then(|shown| Some(shown.reading.written.as_ref()?.file_name().to_owned()));
    let remark = |place: &Location, text: String| Remark::at(place, &text, file.as_ref() == Some(&place.file));
    let (checked, judged) = (checks::report(ui), balance::judged(ui));
    let checked = checked.iter().flat_map(|it| &it.0.findings).filter(|it| it.exception.is_none());
    // A monster with no combat numbers may be for another game.
    let judged = judged.iter().filter(|it| it.report.figures.is_some()).flat_map(|it| &it.report.findings);
    let judged = judged
        .filter(|it| it.exception.is_none())
        .map(|it| remark(&it.place, format!("{}: {}", it.code, it.message())));
    checked.map(|it| remark(&it.place, format!("{}: {}", it.code, it.message))).chain(judged).collect()
}

fn remarks(ui: Ui, remarks: Vec<Remark>) -> View {
    let items = remarks.into_iter().map(|Remark { line, text }| match line {
        Some(line) => li().children(button().on(events::click, move |_| go_to(ui, line)).children(text)),
        None => li().children(p().children(text)),
    });
    ul().children(each(items)).into()
}

fn marks(remarks: Vec<Remark>, class: &'static str) -> View {
    each(remarks.into_iter().filter_map(|it| Some(div().class(class).style(format!("--row: {}", it.line?)))))
}

fn text(ui: Ui, marks: View) -> View {
    let (scrolled, lines) = (create_signal(0), create_selector(move || ui.text.with(|text| text.split('\n').count())));
    let numbers = live(move || (1..=lines.get()).map(|line| line.to_string()).collect::<Vec<_>>().join("\n"));
    let behind = div().class("behind").attr("aria-hidden", "true").style(move || format!("top: {}px", -scrolled.get()));
    let area = textarea()
        .id(FIELD_ID)
        .attr("aria-label", "The monster's file")
        .attr("wrap", "off")
        .attr("spellcheck", "false")
        .attr("autocapitalize", "off")
        .attr("autocomplete", "off")
        .prop("value", move || JsValue::from(ui.text.get_clone()))
        .on(events::input, |_: Event| field().map_or((), |field| editor::typed(field.value())))
        .on(events::scroll, move |_: Event| scrolled.set(field().map_or(0, |field| field.scroll_top())))
        .on(events::keydown, |event: KeyboardEvent| {
            if event.key() == "Escape" {
                field().into_iter().for_each(|field| drop(field.blur()));
            }
        });
    div().class("text").children((behind.children((marks, pre().children(numbers))), area)).into()
}
