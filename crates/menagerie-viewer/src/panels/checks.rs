//! The Checks tab, which tells whether the monster conforms to the contract.

use menagerie_shell::panel::{Node, button, element, group, text};
use menagerie_worker::check::{Checked, Finding};

use super::Context;
use super::widgets::{about, heading, term};
use crate::mode::Command;

pub fn checks(context: Context<'_>) -> Node {
    if context.file_name().is_none() {
        return about("A bare model has no definition to check. Draft one in the Import tab.");
    }
    let verdicts = &context.mode.verdicts.checked;
    let details = verdicts.latest(context.subject()).map(|checked| {
        element("div")
            .state("data-stale", verdicts.current(context.subject()).is_none())
            .child(about(&checked.meaning))
            .holding(checked.findings.iter().map(|finding| finding_card(finding, context)))
            .holding(checked.notes.iter().map(about))
            .holding([heading("Codes"), codes(checked)])
    });
    let report = group("", [text("p", "headline", "").child(verdict(context)), details.into()]);
    group("", [refusal_warning(context), report.state("data-stale", context.is_refused())])
}

/// Gives the verdict on the text in hand, which may not even load.
pub fn status(context: Context<'_>) -> Node {
    if context.is_refused() {
        text("span", "verdict", "Does not load").with("data-verdict", "fails")
    } else {
        verdict(context)
    }
}

/// Warns that a tab is about an older version of the file, if it is.
pub fn refusal_warning(context: Context<'_>) -> Node {
    if !context.is_refused() {
        return Node::Nothing;
    }
    text("p", "about over", "").child(text(
        "b",
        "",
        "The latest version does not load. This is about the last one that did.",
    ))
}

fn verdict(context: Context<'_>) -> Node {
    if context.mode.verdicts.checked.has_failed {
        return button("", "Not checked. Try again", Command::JudgeAgain);
    }
    let checked = context.mode.verdicts.checked.current(context.subject());
    let words = match checked.map(|checked| (&checked.verdict, checked.findings.len())) {
        None => "Checking…".to_owned(),
        Some((verdict, 0)) => format!("✓ {verdict}"),
        Some((verdict, 1)) => format!("{verdict}: 1 finding"),
        Some((verdict, count)) => format!("{verdict}: {count} findings"),
    };
    let name = checked.map_or("pending", |checked| &checked.verdict_id);
    text("span", "verdict", words).with("data-verdict", name).with("aria-live", "polite")
}

fn codes(checked: &Checked) -> Node {
    let items = checked.codes.iter().map(|code| {
        let result = match checked.findings.iter().filter(|finding| finding.code == *code).count() {
            0 => text("span", "pass", "✓ passes"),
            count => text("span", "", format!("{count} found")),
        };
        element("li").holding([term(code), result])
    });
    text("ul", "codes", "").holding(items)
}

/// Makes the buttons that show a finding and mend it. The studio's script gives the second its work.
pub fn ways_to_act(finding: &Finding) -> [Node; 2] {
    let mend =
        finding.mend.as_ref().map(|mend| text("button", "mend", &mend.label).with("data-gesture", &mend.gesture));
    let show = finding
        .shot
        .as_ref()
        .map(|shot| button("", &format!("Show {}", shot.fixture), Command::ShowFinding(shot.query.clone())));
    [mend.into(), show.into()]
}

fn finding_card(finding: &Finding, context: Context<'_>) -> Node {
    let place = &finding.place;
    let excuse =
        finding.exception.as_ref().map(|reason| element("p").child(text("b", "", "Excused: ")).child(reason.as_str()));
    text("article", "move finding", "").state("data-excused", finding.exception.is_some()).holding([
        element("header").child(text("h3", "", &finding.code)),
        text("p", "", &finding.message),
        finding.measure.as_ref().map(|measure| text("p", "measure", measure)).into(),
        excuse.into(),
        text("p", "muted", "").child(text("code", "", format!("{}, line {}: {}", place.file, place.line, place.key))),
        group("row", ways_to_act(finding)).child(super::source::edit_button(place, context)),
    ])
}
