//! Putting the editor's text on the stage, at the frame that is showing.

use menagerie_scene::{Link, Playback, Selection};
use wasm_bindgen_futures::spawn_local;

use super::{Failure, Ticket, load, present};
use crate::app::with_app;
use crate::{address, fault};

/// Problems go to the source tab, beside their lines, and the last good monster stays up.
pub fn rebuild() {
    let ticket = Ticket::take();
    spawn_local(async move {
        let outcome = show_edit(ticket).await;
        let notices = with_app(|app| {
            if let (Err(Failure::Open(error)), Some(editor)) = (&outcome, &mut app.editor) {
                editor.report(Err(error));
            }
            outcome.unwrap_or_default()
        });
        drop(ticket.finish(Ok(notices), "").await);
    });
}

async fn show_edit(ticket: Ticket) -> Result<Vec<String>, Failure> {
    let begun = with_app(|app| Some((app.editor.as_ref()?.read(), app.viewer.as_ref()?.subject().boss_phase)));
    let Some((read, boss_phase)) = begun else { return Ok(Vec::new()) };
    let (origin, reading) = read?;
    let boss_phase = boss_phase.min(reading.definition.phases.len());
    fault::note_monster(&origin, boss_phase);
    let subject = load::build(origin, reading.clone(), boss_phase, ticket).await?;
    let mut was_bare = false;
    let shown = with_app(|app| {
        app.drain_commands();
        was_bare = app.viewer.as_ref()?.subject().reading.written.is_none();
        app.editor.as_mut()?.report(Ok(reading.clone()));
        app.viewer.as_ref().map(|viewer| (viewer.link(), viewer.playback.is_playing().then(|| viewer.playback.t_ms())))
    });
    let (mut link, playing_at) = shown.unwrap_or_default();
    // A model that has just become a monster is shown as one, and not in its own clip.
    if was_bare || Playback::new(&subject, &link.selection, None).is_err() {
        link = Link { selection: Selection::Default, ..link };
    }
    present(Some(subject), &Link { t_ms: link.t_ms.or(playing_at), ..link }, false)?;
    with_app(|app| {
        for viewer in app.viewer.iter_mut() {
            if playing_at.is_some() {
                viewer.playback.toggle();
            }
            address::replace(viewer.link().to_string());
        }
    });
    Ok(reading.notices.clone())
}
