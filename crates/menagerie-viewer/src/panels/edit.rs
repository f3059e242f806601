//! The Edit tab. The studio's script fills the elements whose names begin with `menagerie-`.

use menagerie_shell::link::Tab;
use menagerie_shell::panel::{Node, element, group, text};

use super::widgets::about;
use super::{Context, checks, drafts, source};

pub fn edit(context: Context<'_>) -> Node {
    if context.file_name().is_none() {
        return group("source", [about("There is no definition to edit. Draft one in the Import tab.")]);
    }
    let checked = context.mode.verdicts.checked.latest(context.subject());
    let raised = checked.iter().flat_map(|checked| &checked.findings).filter(|finding| finding.exception.is_none());
    let findings = raised.map(|finding| {
        let words = text("p", "", format!("{}: {}", finding.code, finding.message));
        element("li").child(words.child(group("row", checks::ways_to_act(finding))))
    });
    group("source", [source::tools(context)])
        .holding(drafts::banners(context))
        .child(checks::refusal_warning(context))
        .child(element("menagerie-studio").keyed("studio"))
        .child(group("remarks", [element("ul").holding(findings)]).with("tabindex", "0"))
}

/// Gives what lies over the stage in the tabs that share a selection.
pub fn gizmos(context: Context<'_>) -> Node {
    let is_shown = matches!(context.settings().tab, Tab::Edit | Tab::Source | Tab::Rig);
    if is_shown { element("menagerie-gizmos") } else { Node::Nothing }
}

pub fn dope_sheet(context: Context<'_>) -> Node {
    let is_shown = context.settings().tab == Tab::Edit && !context.mode.is_in_ring();
    if is_shown { element("menagerie-keys") } else { Node::Nothing }
}
