//! A draft's guesses as fields. Pressing a guess's name shows it on the stage.

use menagerie_shell::link::Overlay;
use menagerie_shell::panel::{Listen, Node, button, element, group, option, text};
use monster_definition::Layer;
use monster_exchange::{Confidence, Draft, Group, Guess};

use super::refusal_alert;
use crate::mode::Command;
use crate::panels::Context;
use crate::scene::{Marker, Subject};

/// How the stage shows what a guess is about.
#[derive(Default)]
pub struct GuessView {
    /// The ID of a track to play.
    pub track: Option<String>,
    pub overlay: Option<Overlay>,
    pub marker: Option<Marker>,
}

/// Each field shows what the text says, which may have been edited since it was drafted.
pub fn groups(draft: &Draft, context: Context<'_>) -> Vec<Node> {
    let stated = draft.guesses_in(&context.editor.text);
    // A guess stays among the doubts once it is corrected, so that its field does not jump away.
    let (doubts, others): (Vec<Guess>, Vec<Guess>) =
        stated.into_iter().partition(|guess| guess.confidence == Confidence::Doubtful);
    let section = |title: &str, starts_open: bool, rows: Vec<Node>| {
        let details = element("details").flag("open", starts_open).flag("hidden", rows.is_empty());
        details.holding([text("summary", "", title), group("", rows)])
    };
    let doubts = doubts.iter().map(|guess| row(guess, &guess.key, context)).collect();
    let groups = Group::ALL.into_iter().map(|kind| {
        let rows =
            others.iter().filter(|guess| guess.group == kind).map(|guess| row(guess, &label(&guess.key), context));
        let starts_open = matches!(kind, Group::Credit | Group::Fit | Group::Clips | Group::States | Group::Attacks);
        section(kind.title(), starts_open, rows.collect())
    });
    std::iter::once(section("In doubt: look at these first", true, doubts)).chain(groups).collect()
}

fn row(guess: &Guess, label: &str, context: Context<'_>) -> Node {
    let key = &guess.key;
    let guide = &context.editor.guide;
    let value = guide.pending_value(key).unwrap_or(&guess.value);
    let field = if guess.choices.is_empty() {
        element("input").with("spellcheck", "false").with("autocapitalize", "off")
    } else {
        let unlisted = Some(value).filter(|value| !guess.choices.contains(value));
        element("select").holding(guess.choices.iter().chain(unlisted).map(|choice| option(choice, choice)))
    };
    let field = field.with("aria-label", key).valued(value).on(&[Listen::Change], Command::Correct(key.clone()));
    let name = if matches!(guess.group, Group::Credit | Group::Fit | Group::Clips | Group::Meshes) {
        text("span", "name", label)
    } else {
        button("bare name", label, Command::ShowGuess(key.clone())).with("aria-label", format!("Show {key}"))
    };
    let again = button("", "↺", Command::GuessAgain(key.clone()))
        .with("aria-label", format!("Guess {key} again"))
        .with("title", "Guess it again")
        .flag("hidden", !guess.is_corrected);
    let refusal = guide.refusals.iter().find(|refusal| refusal.key.as_ref() == Some(key));
    let refusal = refusal.map(|refusal| refusal_alert(&refusal.cause));
    let remark = match guess.confidence {
        _ if guess.is_corrected => guess.why.clone(),
        confidence if guess.why.is_empty() => confidence.as_str().to_owned(),
        confidence => format!("{}: {}", confidence.as_str(), guess.why),
    };
    let parts = [name, group("field", [field, again]), text("small", "", &remark), refusal.into()];
    group("guess", parts).state("data-corrected", guess.is_corrected).keyed(key)
}

/// Gives a key without what its group's title already says.
fn label(key: &str) -> String {
    match key.split_once('.') {
        Some(("attack", rest)) => match rest.split_once('.') {
            Some((_, detail)) => detail.to_owned(),
            None => format!("Attack {rest}"),
        },
        Some(("borrow", rest)) => format!("file {}", rest.replace('.', " ")),
        Some(("hurt", number)) => format!("hurt {number}"),
        Some((_, rest)) => rest.to_owned(),
        None => key.to_owned(),
    }
}

/// Gives what the stage should play, overlay and mark to show the guess with this key.
pub fn view_of_guess(key: &str, draft: &Draft, subject: &Subject) -> Option<GuessView> {
    let guess = draft.guesses.iter().find(|guess| guess.key == key)?;
    let name = key.split_once('.').map_or("", |(_, name)| name);
    let rig = subject.rig();
    Some(match guess.group {
        Group::States => GuessView {
            track: Some(format!("state.{}", if name.is_empty() { "pursue" } else { name })),
            ..GuessView::default()
        },
        Group::Attacks => {
            let slot = name.split('.').next().unwrap_or(name);
            // Only a slot that is filled has a timing, and an attack in the definition.
            let mut filled =
                draft.guesses.iter().filter_map(|guess| guess.key.strip_prefix("attack.")?.strip_suffix(".timing"));
            let attack =
                filled.position(|filled| filled == slot).and_then(|place| subject.definition().attacks.get(place));
            let track = attack.map(|attack| format!("attack.{}", attack.id));
            GuessView { track, overlay: Some(Overlay::Layer(Layer::Attack)), marker: None }
        }
        Group::Joints => GuessView {
            track: None,
            overlay: Some(Overlay::Skeleton),
            marker: rig.skeleton().find(name).map(Marker::Joint),
        },
        Group::Sockets => {
            let socket = rig.sockets().iter().position(|socket| socket.id.as_str() == name);
            GuessView { track: None, overlay: Some(Overlay::Sockets), marker: socket.map(Marker::Socket) }
        }
        _ => GuessView {
            overlay: Some(Overlay::Layer(if name.is_empty() { Layer::Solid } else { Layer::Hurt })),
            ..GuessView::default()
        },
    })
}
