//! The linter's findings, each with buttons that make the nearest change which passes.

use menagerie_balance::{Finding, Severity};
use menagerie_scene::Tab;
use sycamore::prelude::*;
use sycamore::web::tags::{article, b, div, h3, header, p, span};

use super::Judged;
use crate::editor;
use crate::ui::widgets::{action, each, flag};
use crate::ui::{Ui, open_tab, source};

pub fn findings(ui: Ui, judged: &Judged) -> View {
    let file = judged.reading.written.as_ref().map(|it| it.file_name());
    let findings = judged.report.findings.iter().map(|it| finding(ui, it, file == Some(&it.place.file)));
    let waves = judged.report.waves.iter().map(|it| format!("Next wave in {} s; {}.", it.seconds, it.arithmetic));
    let notes = judged.report.notes.iter().cloned().chain(waves);
    (each(findings), each(notes.map(|note| p().class("about").children(note)))).into()
}

fn finding(ui: Ui, it: &Finding, is_own: bool) -> View {
    // A zone's file cannot be edited here.
    let fixes = it
        .fixes
        .iter()
        .filter(|it| !it.label.starts_with("encounters"))
        .cloned()
        .map(|fix| action(format!("Set {fix}"), move || editor::set(&fix.key, fix.value.clone())));
    let line = it.place.line;
    let edit = is_own.then(|| {
        View::from(action(format!("Edit line {line}"), move || {
            open_tab(Tab::Source);
            source::go_to(ui, line);
        }))
    });
    let is_warning = it.code.severity() == Severity::Warning;
    let severity = span().class("muted").children(if is_warning { "warning" } else { "error" });
    let content = (
        header().children((h3().children(it.code.as_str()), severity)),
        p().children(it.summary.clone()),
        (!it.arithmetic.is_empty()).then(|| View::from(p().class("working").children(it.arithmetic.clone()))),
        it.exception.clone().map(|reason| View::from(p().children((b().children("Explained: "), reason)))),
        div().class("row").children((each(fixes), edit)),
    );
    article().class("move finding").attr("data-excused", flag(is_warning)).children(content).into()
}
