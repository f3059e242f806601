//! The Source tab: the file's text, with each problem and finding at its line.

use menagerie_shell::panel::{Listen, Node, button, element, group, text};
use monster_definition::Location;

use super::widgets::about;
use super::{Context, checks, drafts};
use crate::editor::Remark;
use crate::mode::Command;

/// The ID of the code editor.
pub const SOURCE_FIELD: &str = "source";

pub fn source(context: Context<'_>) -> Node {
    if context.file_name().is_none() {
        return group("source", [about("There is no definition to edit. Draft one in the Import tab.")]);
    }
    let editor = context.editor;
    let findings = if editor.is_broken() { Vec::new() } else { findings(context) };
    let problems = editor.is_broken().then(|| group("", [remark_list(&editor.problems)]).with("role", "alert"));
    let code = code_editor(&editor.text)
        .with("data-problems", lines_of(&editor.problems))
        .with("data-findings", lines_of(&findings));
    group("source", [tools(context)])
        .holding(drafts::banners(context))
        .child(code)
        .child(group("remarks", [problems.into(), remark_list(&findings)]))
        .child(drafts::caution(context))
}

pub fn tools(context: Context<'_>) -> Node {
    let tools = [
        undo_button(context),
        button("", "Redo", Command::Redo).enabled(context.editor.edits.can_redo()),
        element("menagerie-save"),
        button("", "Download", Command::Download),
        checks::status(context),
    ];
    group("row tools", tools)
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

fn lines_of(remarks: &[Remark]) -> String {
    remarks.iter().filter_map(|remark| remark.line).map(|line| format!("{line} ")).collect()
}

/// The studio's script makes this element a code editor. Until that has loaded, the text area in it shows.
fn code_editor(file: &str) -> Node {
    let field = |tag| element(tag).valued(file).on(&[Listen::Typing], Command::EditText);
    let area =
        field("textarea").with("aria-label", "The monster's file").with("wrap", "off").with("spellcheck", "false");
    field("menagerie-code").with("id", SOURCE_FIELD).keyed(SOURCE_FIELD).child(area)
}
