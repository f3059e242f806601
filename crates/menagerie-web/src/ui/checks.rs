//! The conformance tab, and the audit behind it.

use std::rc::Rc;

use menagerie_scene::{Link, Settings, Tab};
use monster_audit::{Audit, Code, Finding, Report, Verdict};
use sycamore::prelude::*;
use sycamore::web::tags::{article, b, code, div, h3, header, li, p, span, ul};
use wasm_bindgen_futures::spawn_local;

use super::state::Shown;
use super::widgets::{action, each, flag, heading, live, term};
use super::{Ui, open_tab, source};
use crate::app::with_app;
use crate::dom::Slices;
use crate::navigate::{self, History};

/// Audits what is shown whenever a tab that tells of it is open.
pub fn keep_current(ui: Ui) {
    let is_wanted =
        create_selector(move || ui.settings.with(|it| matches!(it.tab, Tab::Checks | Tab::Source | Tab::Import)));
    create_effect(move || {
        let Some(shown) = ui.shown.get_clone().filter(|_| is_wanted.get()) else { return };
        if !is_audited(ui, &shown) {
            ui.audited.set_silent(Some(shown.reading.clone()));
            spawn_local(audit(ui, shown));
        }
    });
}

/// It stops if a later one has begun.
async fn audit(ui: Ui, shown: Rc<Shown>) {
    let Some(written) = &shown.reading.written else { return };
    let (reading, mut slices) = (&shown.reading, Slices::begin());
    let (model, built) =
        (reading.import.as_ref().map(|import| &import.model), (&**shown.runtime.definition(), &*shown.rig));
    let mut audit = Audit::new(&reading.definition, written, model, Some(built));
    while audit.step() {
        slices.share().await;
        if !is_audited(ui, &shown) {
            return;
        }
    }
    with_app(|app| app.stats.check_ms = slices.worked_ms());
    let report = audit.finish().sharing_exceptions(menagerie_balance::Code::ALL.iter().map(|it| it.as_str()));
    ui.report.set(Some((reading.clone(), Rc::new(report))));
}

fn is_audited(ui: Ui, shown: &Shown) -> bool {
    ui.audited.with_untracked(|it| it.as_ref().is_some_and(|it| Rc::ptr_eq(it, &shown.reading)))
}

/// The last report on this monster, and whether an edit has outdated it.
pub fn report(ui: Ui) -> Option<(Rc<Report>, bool)> {
    let (shown, (reading, report)) = ui.shown.get_clone().zip(ui.report.get_clone())?;
    (reading.path == shown.reading.path).then(|| (report, !Rc::ptr_eq(&reading, &shown.reading)))
}

/// The verdict on the text in hand, which may not even load.
pub fn status(ui: Ui) -> View {
    let is_refused = is_refused(ui);
    let status = move || match is_refused.get() {
        true => span().class("verdict").attr("data-verdict", "fails").children("Does not load").into(),
        false => untrack(|| verdict(ui)),
    };
    status.into()
}

fn verdict(ui: Ui) -> View {
    let current = create_selector(move || report(ui).filter(|it| !it.1).map(|(it, _)| (it.verdict, it.findings.len())));
    let words = move || match current.get() {
        None => "Checking…".to_owned(),
        Some((verdict, 0)) => format!("✓ {verdict}"),
        Some((verdict, 1)) => format!("{verdict}: 1 finding"),
        Some((verdict, count)) => format!("{verdict}: {count} findings"),
    };
    let name = move || current.get().map_or("pending", |it| it.0.as_str());
    span().class("verdict").attr("data-verdict", name).attr("aria-live", "polite").children(live(words)).into()
}

pub fn checks(ui: Ui, shown: &Shown) -> View {
    let Some(file) = shown.reading.written.as_ref().map(|it| it.file_name().to_owned()) else {
        return p()
            .class("about")
            .children("A bare model has no definition to check. Draft one in the Import tab.")
            .into();
    };
    let details = move || {
        let (report, is_stale) = report(ui)?;
        let findings = each(report.findings.iter().map(|it| finding(ui, it, it.place.file == file)));
        let notes = each(report.notes.iter().map(|note| p().class("about").children(note.clone())));
        let all =
            (p().class("about").children(meaning(report.verdict)), findings, notes, heading("Codes"), codes(&report));
        Some(View::from(div().attr("data-stale", flag(is_stale)).children(all)))
    };
    let is_refused = is_refused(ui);
    let report = div()
        .attr("data-stale", move || flag(is_refused.get()))
        .children((p().class("headline").children(verdict(ui)), details));
    (move || is_refused.get().then(refusal), report).into()
}

/// Whether the latest version of the file has failed to load.
pub fn is_refused(ui: Ui) -> ReadSignal<bool> {
    create_selector(move || {
        let has_failed = ui.alert.with(|alert| alert.as_ref().is_some_and(|alert| alert.is_about_shown));
        has_failed || ui.source.with(|source| !source.problems.is_empty())
    })
}

pub fn refusal() -> View {
    p().class("about over")
        .children(b().children("The latest version does not load. This is about the last one that did."))
        .into()
}

fn meaning(verdict: Verdict) -> &'static str {
    match verdict {
        Verdict::Conforms => "Measured on the built rig and its real timelines, in every phase.",
        Verdict::ConformsWithExceptions => "Each finding has a written exception.",
        Verdict::NeedsCapability => "The file asks for something that the contract lacks.",
        Verdict::Fails => "Mend each finding, or excuse it under \"exceptions\" where that is allowed.",
    }
}

fn codes(report: &Report) -> View {
    let measured = Code::ALL.iter().filter(|&&it| it < Code::NeedsCapability).map(|&it| {
        let count = report.findings.iter().filter(|finding| finding.code == it).count();
        let mark = if count == 0 {
            span().class("pass").children("✓ passes")
        } else {
            span().children(format!("{count} found"))
        };
        li().children((term(it.as_str()), mark))
    });
    ul().class("codes").children(each(measured)).into()
}

fn finding(ui: Ui, it: &Finding, is_own: bool) -> View {
    let show =
        it.shot.clone().map(|shot| View::from(action(format!("Show {}", shot.fixture), move || jump(&shot.query))));
    let (line, place) = (it.place.line, format!("{}, line {}: {}", it.place.file, it.place.line, it.place.key));
    let edit = is_own.then(|| {
        View::from(action(format!("Edit line {line}"), move || {
            open_tab(Tab::Source);
            source::go_to(ui, line);
        }))
    });
    let excuse = it.exception.clone().map(|reason| View::from(p().children((b().children("Excused: "), reason))));
    let content = (
        header().children(h3().children(it.code.as_str())),
        p().children(it.message.clone()),
        it.measure.map(|measure| View::from(p().class("measure").children(measure.to_string()))),
        excuse,
        p().class("muted").children(code().children(place)),
        div().class("row").children((show, edit)),
    );
    article().class("move finding").attr("data-excused", flag(it.exception.is_some())).children(content).into()
}

/// The finding decides the frame, camera and overlays. The rest stays as the user has it.
fn jump(query: &str) {
    let (Ok((shot, _)), Some(now)) = (Link::parse(query), with_app(|app| app.viewer.as_ref().map(|it| it.link())))
    else {
        return;
    };
    let Settings { lod, overlays, camera, .. } = shot.settings.clone();
    let settings = Settings { lod, overlays, camera, count: 1, facing: 0.0, ..now.settings };
    navigate::go(Link { origin: now.origin, settings, ..shot }.to_string(), History::Replace);
}
