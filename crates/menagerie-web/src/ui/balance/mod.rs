//! The balance tab: whether the monster is fair, against whom, and what to change.

mod checklist;
mod curves;
mod delve;
mod fights;
mod findings;
mod gauges;
mod judge;
mod phases;
mod tuning;

use std::rc::Rc;

pub use judge::{Judged, keep_current};
use menagerie_balance::Figures;
use sycamore::prelude::*;
use sycamore::web::tags::{div, p, section, span};

use super::widgets::{action, each, flag, heading};
use super::{Ui, checks};
use crate::editor;

/// The last judgement of this monster. It stays up while an edit is being judged.
pub fn judged(ui: Ui) -> Option<Rc<Judged>> {
    let (shown, judged) = ui.shown.get_clone().zip(ui.judged.get_clone())?;
    (judged.reading.path == shown.reading.path).then_some(judged)
}

pub fn tab(ui: Ui) -> View {
    let current = create_selector(move || judged(ui));
    let has_text =
        create_selector(move || ui.shown.with(|it| it.as_ref().is_some_and(|it| it.reading.written.is_some())));
    let content = move || match has_text.get() {
        true => untrack(|| sections(ui, current)),
        false => p()
            .class("about")
            .children("A bare model has no numbers to judge. Write a definition that names it.")
            .into(),
    };
    div().class("balance").children(content).into()
}

fn sections(ui: Ui, judged: ReadSignal<Option<Rc<Judged>>>) -> View {
    let is_refused = checks::is_refused(ui);
    let of = move |part: fn(Ui, &Judged) -> View| move || judged.get_clone().map(|it| untrack(|| part(ui, &it)));
    let of_figures = move |part: fn(&Judged, &Figures) -> View| {
        move || judged.get_clone().and_then(|it| Some(part(&it, it.report.figures.as_ref()?)))
    };
    let undo =
        action("Undo", || editor::step(false)).bool_attr("disabled", move || !ui.source.with(|it| it.can_step[0]));
    let study = fights::study(ui, judged);
    let numbers = (of_figures(gauges::gauges), heading("Tune"), tuning::fields(ui, judged), of(findings::findings));
    let columns = (
        section().children((numbers, of_figures(phases::strips), of_figures(curves::curves))),
        section().children((fights::fights(ui, judged, study), checklist::checklist(judged, study))),
    );
    (
        move || is_refused.get().then(checks::refusal),
        div().class("row tools").children((
            of(verdict),
            of(delve::shortcut),
            undo,
            action("Download", editor::download),
        )),
        div().class("columns").attr("data-stale", move || flag(is_refused.get())).children(columns),
        delve::delve(judged),
    )
        .into()
}

fn verdict(_: Ui, judged: &Judged) -> View {
    let (report, tier) = (&judged.report, judged.report.figures.as_ref().map(|it| &it.tier));
    let tone = [(report.errors() > 0, "errors"), (report.warnings() > 0, "warnings"), (tier.is_some(), "fair")];
    let tone = tone.into_iter().find(|it| it.0).map_or("none", |it| it.1);
    let words = if tone == "fair" { format!("✓ {}", report.verdict()) } else { report.verdict() };
    let against = tier
        .map(|row| format!("Tier {}, against {}", row.tier, menagerie_game::names::the(&row.hero)))
        .unwrap_or_default();
    each([
        span().class("fairness").attr("data-fairness", tone).children(words),
        span().class("against").children(against),
    ])
}
