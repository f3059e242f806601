//! Building the monster again, from the editor's text or in another phase, at the frame that is showing.

use std::rc::Rc;

use menagerie_scene::{Link, Origin, Playback, Reading, Selection};
use wasm_bindgen_futures::spawn_local;

use super::{Failure, Ticket, load, present};
use crate::app::with_app;
use crate::fault;

/// Problems go to the source tab, beside their lines, and the last good monster stays up.
pub fn rebuild() {
    let ticket = Ticket::take();
    spawn_local(async move {
        let outcome = show_edit(ticket).await;
        let notices = with_app(|app| {
            if let (Err(Failure::Open(error)), Some(editor)) = (&outcome, &mut app.editor) {
                editor.report_problem(error);
            }
            outcome.unwrap_or_default()
        });
        drop(ticket.finish(Ok(notices), "").await);
    });
}

/// A phase has its own meshes, so choosing one is a load.
pub fn change_phase(boss_phase: usize) {
    let ticket = Ticket::take();
    spawn_local(async move {
        let shown = with_app(|app| {
            let subject = app.viewer.as_ref()?.subject();
            Some((subject.origin.clone(), subject.reading.clone()))
        });
        let Some((origin, reading)) = shown else { return };
        drop(ticket.finish(show_again(origin, reading, boss_phase, ticket).await, "").await);
    });
}

async fn show_edit(ticket: Ticket) -> Result<Vec<String>, Failure> {
    let begun = with_app(|app| Some((app.editor.as_ref()?.read(), app.viewer.as_ref()?.subject().boss_phase)));
    let Some((read, boss_phase)) = begun else { return Ok(Vec::new()) };
    let version = read?;
    let boss_phase = boss_phase.min(version.reading.definition.phases.len());
    let mut notices = version.reading.notices.clone();
    notices.extend(show_again(version.origin, version.reading, boss_phase, ticket).await?);
    Ok(notices)
}

/// Gives a notice if what was playing is no longer there.
async fn show_again(
    origin: Origin,
    reading: Rc<Reading>,
    boss_phase: usize,
    ticket: Ticket,
) -> Result<Vec<String>, Failure> {
    fault::note_monster(&origin, boss_phase);
    let subject = load::build(origin, reading, boss_phase, ticket).await?;
    let shown = with_app(|app| {
        app.drain_commands();
        app.editor.as_mut()?.report_shown(&subject);
        let viewer = app.viewer.as_ref()?;
        let link = Link {
            t_ms: viewer.link().t_ms.or(viewer.playback.is_playing().then(|| viewer.playback.t_ms())),
            ..viewer.link()
        };
        Some((link, viewer.playback.is_playing(), viewer.subject().reading.written.is_none()))
    });
    let (mut link, was_playing, was_bare) = shown.unwrap_or_default();
    let missing = Playback::new(&subject, &link.selection, None).err().filter(|_| !was_bare);
    // A model that has just become a monster is shown as one, and not in its own clip.
    if was_bare || missing.is_some() {
        link.selection = Selection::Default;
    }
    present(Some(subject), &link, false)?;
    with_app(|app| {
        if let Some(viewer) = app.viewer.as_mut().filter(|viewer| was_playing && !viewer.playback.is_playing()) {
            viewer.playback.toggle();
        }
        app.write_address();
    });
    Ok(missing.map(|error| format!("What was showing is not here: {error}")).into_iter().collect())
}
