//! The Import tab: from a model to a monster, with every guess in view.

mod guesses;

pub use guesses::view_of_guess;
use menagerie_shell::link::Tab;
use menagerie_shell::panel::{Node, button, element, group, text};
use monster_exchange::Draft;

use super::widgets::{Facts, about, heading, thousands};
use super::{Context, checks, drafts, source};
use crate::mode::{Command, Setting};

pub fn import(context: Context<'_>) -> Node {
    let guide = &context.editor.guide;
    let failures =
        guide.refusals.iter().filter(|refusal| refusal.key.is_none()).map(|refusal| refusal_alert(&refusal.cause));
    let content = match guide.draft_of(&context.editor.text) {
        Some(draft) => drafted(draft, context),
        None => welcome(context),
    };
    group("import", drafts::banners(context))
        .state("aria-busy", guide.is_drafting())
        .child(group("", failures))
        .holding(content)
        .child(drafts::caution(context).keyed("caution"))
}

fn refusal_alert(cause: &str) -> Node {
    text("p", "refusal", cause).with("role", "alert")
}

fn welcome(context: Context<'_>) -> Vec<Node> {
    let reading = &context.subject().reading;
    let Some(import) = &reading.import else {
        return vec![about(
            "Drop a .glb or .vrm file on the page to make a monster of it; or a .gltf file with its side files, or their folder. Files of clips can come with it. For an FBX file, run `menagerie view FILE.fbx`.",
        )];
    };
    let (words, label) = match reading.written {
        None => (
            "This is the model as it was made. Its size, joints, colliders and attacks will be guessed, and you can correct each guess.",
            "Make it a monster",
        ),
        Some(_) => (
            "This monster has its definition. A new draft from its model, with the corrections last made in this browser, replaces the text. Undo brings that back.",
            "Draft it again",
        ),
    };
    let is_drafting = context.editor.guide.is_drafting();
    let start =
        button("lead", if is_drafting { "Drafting…" } else { label }, Command::DraftMonster).enabled(!is_drafting);
    let model = &import.model;
    let counts = Facts::default()
        .with("Triangles", thousands(model.mesh.triangle_count() as u64))
        .with("Nodes", thousands(model.nodes.len() as u64))
        .with("Textures", thousands(model.images.len() as u64))
        .with("Clips", thousands(model.clips.len() as u64));
    let mut parts = vec![about(words), start.keyed("start"), heading("The model"), counts.into()];
    parts.extend(notes("Not shown", &import.warnings));
    parts
}

fn drafted(draft: &Draft, context: Context<'_>) -> Vec<Node> {
    let editor = context.editor;
    let loads = !editor.is_broken();
    let banner = |headline: &str, rest: &str| text("p", "banner", "").child(text("b", "", headline)).child(rest);
    let warning = if !loads {
        banner("The text in Source does not load.", " Mend it there, or Undo, before you correct or download it.")
    } else if draft.text != editor.text {
        banner("You have edited the text.", " A correction keeps your edits and comments, but for its own value.")
    } else {
        Node::Nothing
    };
    let tools = [
        button("lead", "Spar with it", Command::NewBout).enabled(loads),
        button("", "Download", Command::Download)
            .with("title", "The definition. Keep it in the model's folder")
            .enabled(loads),
        source::undo_button(context),
    ];
    // Until the draft is on the stage, the verdict that is at hand is about another text.
    let is_busy = editor.guide.is_drafting() || !std::rc::Rc::ptr_eq(&editor.latest, &editor.shown.reading);
    let status = if is_busy && loads { text("span", "verdict", "Drafting…") } else { checks::status(context) };
    let see_why = Command::Set(Setting::Tab(if loads { Tab::Checks } else { Tab::Source }));
    let mut parts = vec![
        group("row tools", tools),
        button("bare", "", see_why).with("title", "See why").child(status),
        warning,
        element("fieldset").enabled(loads).holding(guesses::groups(draft, context)),
    ];
    parts.extend(notes("What was changed", &draft.notes));
    parts
}

fn notes(title: &str, lines: &[String]) -> Vec<Node> {
    if lines.is_empty() {
        return Vec::new();
    }
    vec![heading(title), text("ul", "notes", "").holding(lines.iter().map(|line| text("li", "", line)))]
}
