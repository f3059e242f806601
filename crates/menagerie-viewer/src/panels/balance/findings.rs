//! The linter's findings, each with buttons that make the nearest change which passes.

use menagerie_shell::panel::{Node, button, element, group, text};
use menagerie_worker::lint::{Finding, Judgement};

use crate::mode::Command;
use crate::panels::widgets::about;
use crate::panels::{Context, source};

pub fn findings(judgement: &Judgement, context: Context<'_>) -> Vec<Node> {
    let cards = judgement.findings.iter().map(|finding| card(finding, context));
    cards.chain(judgement.notes.iter().map(about)).collect()
}

fn card(finding: &Finding, context: Context<'_>) -> Node {
    let fixes = finding
        .fixes
        .iter()
        .map(|fix| button("", &format!("Set {}", fix.label), Command::ApplyFix(fix.clone())).keyed(&fix.label));
    let severity = text("span", "muted", if finding.is_warning { "warning" } else { "error" });
    let arithmetic = (!finding.arithmetic.is_empty()).then(|| text("p", "working", &finding.arithmetic));
    let excuse = finding
        .exception
        .as_ref()
        .map(|reason| element("p").child(text("b", "", "Explained: ")).child(reason.as_str()));
    text("article", "move finding", "").state("data-excused", finding.is_warning).holding([
        element("header").holding([text("h3", "", &finding.code), severity]),
        text("p", "", &finding.summary),
        arithmetic.into(),
        excuse.into(),
        group("row", fixes).child(source::edit_button(&finding.place, context)),
    ])
}
