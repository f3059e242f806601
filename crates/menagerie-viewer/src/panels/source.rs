//! The Source tab: the file's text, with each problem and finding at its line.

use menagerie_shell::panel::{Listen, Node, button, element, group, text};
use monster_definition::Location;

use super::widgets::about;
use super::{Context, checks, drafts};
use crate::editor::Remark;
use crate::mode::Command;

/// The ID of the text area.
pub const SOURCE_FIELD: &str = "source";

pub fn source(context: Context<'_>) -> Node {
    if context.file_name().is_none() {
        return group("source", [about("There is no definition to edit. Draft one in the Import tab.")]);
    }
    let editor = context.editor;
    let findings = if editor.is_broken() { Vec::new() } else { findings(context) };
    let tools = [
        undo_button(context),
        button("", "Redo", Command::Redo).enabled(editor.edits.can_redo()),
        button("", "Download", Command::Download),
        checks::status(context),
    ];
    let problems = editor.is_broken().then(|| group("", [remark_list(&editor.problems)]).with("role", "alert"));
    let marks = line_marks(&editor.problems, "mark problem").chain(line_marks(&findings, "mark"));
    group("source", [group("row tools", tools)])
        .holding(drafts::banners(context))
        .child(text_area(context, marks.collect()))
        .child(group("remarks", [problems.into(), remark_list(&findings)]))
        .child(drafts::caution(context))
}

pub fn undo_button(context: Context<'_>) -> Node {
    button("", "Undo", Command::Undo).enabled(context.editor.edits.can_undo())
}

/// Makes a button that goes to a finding's line, if that is in the text being edited.
pub fn edit_button(place: &Location, context: Context<'_>) -> Node {
    if context.file_name() != Some(&place.file) {
        return Node::Nothing;
    }
    button("", &format!("Edit line {}", place.line), Command::GoToLine(place.line))
}

/// Lists what the checks and the linter have found that has no exception.
fn findings(context: Context<'_>) -> Vec<Remark> {
    let verdicts = &context.mode.verdicts;
    let remark = |place: &Location, code: &str, message: &str| {
        let words = format!("{code}: {message}");
        if context.file_name() == Some(&place.file) {
            Remark::in_text(place, &words)
        } else {
            Remark::elsewhere(place, &words)
        }
    };
    let mut remarks = Vec::new();
    if let Some(checked) = verdicts.checked.latest(context.subject()) {
        let raised = checked.findings.iter().filter(|finding| finding.exception.is_none());
        remarks.extend(raised.map(|finding| remark(&finding.place, &finding.code, &finding.message)));
    }
    // A monster with no combat numbers may be for another game.
    if let Some(judged) = verdicts.judged.latest(context.subject()).filter(|judged| judged.figures.is_some()) {
        let raised = judged.findings.iter().filter(|finding| finding.exception.is_none());
        remarks.extend(raised.map(|finding| remark(&finding.place, &finding.code, &finding.message)));
    }
    remarks
}

fn remark_list(remarks: &[Remark]) -> Node {
    let rows = remarks.iter().map(|remark| match remark.line {
        Some(line) => button("", &remark.text, Command::GoToLine(line)),
        None => text("p", "", &remark.text),
    });
    element("ul").holding(rows.map(|row| element("li").child(row)))
}

fn line_marks(remarks: &[Remark], class: &str) -> impl Iterator<Item = Node> {
    let lines = remarks.iter().filter_map(|remark| remark.line);
    lines.map(move |line| text("div", class, "").with("style", format!("--row: {line}")))
}

/// The line numbers and the marks lie behind the text, and are moved with it as it scrolls.
fn text_area(context: Context<'_>, marks: Vec<Node>) -> Node {
    let numbers: Vec<String> = (1..=context.editor.text.split('\n').count()).map(|line| line.to_string()).collect();
    let behind = group("behind", marks)
        .child(text("pre", "", numbers.join("\n")).keyed("numbers"))
        .with("aria-hidden", "true")
        .with("style", format!("top: {}px", -context.mode.panels.source_scroll));
    let area = element("textarea")
        .with("id", SOURCE_FIELD)
        .with("aria-label", "The monster's file")
        .with("wrap", "off")
        .with("spellcheck", "false")
        .with("autocapitalize", "off")
        .with("autocomplete", "off")
        .valued(&context.editor.text)
        .on(&[Listen::Typing, Listen::Scroll], Command::EditText);
    group("text", [behind, area])
}
