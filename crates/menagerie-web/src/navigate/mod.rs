//! Going to a link or opening a file. Whatever fails, the last good monster stays up.

mod device;
mod edit;
mod load;
mod play;

use std::rc::Rc;

pub use edit::{change_phase, rebuild};
use menagerie_scene::{Link, LinkError, OpenError, Origin, Reading, Selection, Settings, Subject, Tab, Viewer};
use monster_definition::pack;
pub use play::enter_game;
use wasm_bindgen_futures::spawn_local;

use crate::app::with_app;
use crate::dom::{self, PageState};
use crate::editor::Editor;
use crate::input::files::Chosen;
use crate::screen::NoGpu;
use crate::{address, fault, fetch, frame};

#[derive(Clone, Copy, PartialEq)]
pub enum History {
    Push,
    Replace,
    /// The address already is the link.
    Leave,
}

#[derive(Debug, thiserror::Error)]
pub enum Failure {
    #[error(transparent)]
    Open(#[from] OpenError),
    #[error(transparent)]
    NoGpu(#[from] NoGpu),
    #[error("a later navigation took over")]
    Superseded,
}

impl From<LinkError> for Failure {
    fn from(error: LinkError) -> Self {
        Self::Open(error.into())
    }
}

/// One load. Only the latest may change the page.
#[derive(Clone, Copy)]
struct Ticket(u32);

impl Ticket {
    fn take() -> Self {
        dom::set_state(PageState::Loading);
        fetch::cancel();
        with_app(|app| {
            app.drain_commands();
            fault::follow(None);
            app.ui.show_loading();
            app.latest_load += 1;
            Self(app.latest_load)
        })
    }

    fn check(self) -> Result<(), Failure> {
        if with_app(|app| app.latest_load) == self.0 { Ok(()) } else { Err(Failure::Superseded) }
    }

    /// Reports the outcome on the page. `link` is the text that a suggested name would correct.
    async fn finish(self, outcome: Result<Vec<String>, Failure>, link: &str) -> Result<(), Failure> {
        if self.check().is_err() {
            return Ok(());
        }
        with_app(|app| {
            app.ui.show_outcome(&outcome, link, app.viewer.is_some() || app.play.is_some());
            app.measure();
            fault::follow(app.play.as_ref().map(|it| &it.journal));
        });
        if outcome.is_ok() {
            frame::shown().await;
        }
        if self.check().is_ok() {
            dom::set_state(if outcome.is_ok() { PageState::Ready } else { PageState::Error });
        }
        outcome.map(drop)
    }
}

pub fn follow_address() {
    go(address::current(), History::Leave);
}

/// For handlers, which need no result: the page shows any failure.
pub fn go(link: String, history: History) {
    let navigation = navigate(link, history);
    spawn_local(async { drop(navigation.await) });
}

/// The page is `loading` as soon as this is called.
pub fn navigate(text: String, history: History) -> impl Future<Output = Result<(), Failure>> {
    let ticket = Ticket::take();
    fault::note(&text);
    let save = address::remembered_save().filter(|_| history == History::Leave);
    async move {
        let outcome = follow(&text, save, ticket).await;
        match history {
            History::Push if outcome.is_ok() => address::push(&text),
            History::Replace if outcome.is_ok() => address::replace(text.clone()),
            _ => {}
        }
        ticket.finish(outcome, &text).await?;
        // A link within the page names no stage, and the address must.
        if history == History::Push && ticket.check().is_ok() {
            with_app(|app| app.write_address());
        }
        Ok(())
    }
}

/// Returns the notices to show. `save` is the key of the game that this history entry has started before.
async fn follow(text: &str, save: Option<String>, ticket: Ticket) -> Result<Vec<String>, Failure> {
    let (mut link, mut notices) = Link::parse(text)?;
    let on_title = link.is_title();
    if on_title {
        link = crate::ui::title_link(link.settings);
    }
    device::ensure(link.settings.backend).await?;
    if link.play.is_some() {
        return play::follow(link, save, ticket).await.map(|()| notices);
    }
    let subject = load::subject_for(&link, ticket).await?;
    ticket.check()?;
    notices.extend(subject.iter().flat_map(|subject| subject.reading.notices.clone()));
    present(subject, &link, on_title)?;
    Ok(notices)
}

/// With no new subject, the link is shown on the one that is up.
fn present(subject: Option<Subject>, link: &Link, on_title: bool) -> Result<(), LinkError> {
    with_app(|app| {
        let is_new = subject.is_some();
        let link = &on_idle(link, subject.as_ref().or(app.viewer.as_ref().map(Viewer::subject)));
        match (subject, &mut app.viewer) {
            (Some(subject), viewer) => *viewer = Some(Viewer::new(subject, link)?),
            (None, Some(viewer)) => viewer.show(link)?,
            (None, None) => {}
        }
        app.stop_playing();
        app.on_title = on_title;
        if let Some(viewer) = &mut app.viewer {
            viewer.reduced_motion = app.preferences.has_reduced_motion();
            if is_new && Editor::open(&mut app.editor, &mut app.dropped, viewer.subject(), app.ui) {
                dom::after(0, rebuild);
            }
            app.ui.show_viewer(viewer, is_new, on_title);
        }
        Ok(())
    })
}

/// A bare model opens on its idle. Its clips are often in the order of the alphabet, which puts Death first.
fn on_idle(link: &Link, subject: Option<&Subject>) -> Link {
    let bare = subject.filter(|subject| subject.reading.written.is_none() && link.selection == Selection::Default);
    match bare.and_then(|subject| monster_exchange::idle_clip(subject.rig().clips())) {
        Some(idle) => Link { selection: Selection::Clip(idle.name.clone()), ..link.clone() },
        None => link.clone(),
    }
}

/// Opens dropped or chosen files: the definition among them, or else the model. The others are its side files.
pub fn open_files(chosen: impl Future<Output = Chosen> + 'static) {
    let ticket = Ticket::take();
    spawn_local(async move {
        let outcome = open_own(chosen.await, ticket).await;
        drop(ticket.finish(outcome, "").await);
    });
}

async fn open_own(chosen: Chosen, ticket: Ticket) -> Result<Vec<String>, Failure> {
    let reading = load::with_pixels(Reading::among(&load::read_all(chosen).await?)?).await?;
    let is_bare = reading.written.is_none();
    let notices = reading.notices.clone();
    let packed = reading.portable_text.as_ref().map(|text| Origin::Packed(pack::pack(text)));
    let origin = packed.unwrap_or_else(|| with_app(|app| app.dropped.origin_for(&reading)));
    let id = reading.definition.id.clone();
    let (shown, same_monster) = with_app(|app| match app.viewer.as_ref().filter(|_| !app.on_title) {
        Some(viewer) => (viewer.link(), viewer.subject().definition().id == id),
        None => (Link::default(), false),
    });
    device::ensure(shown.settings.backend).await?;
    let boss_phase = if same_monster { shown.boss_phase.min(reading.definition.phases.len()) } else { 0 };
    fault::note_monster(&origin, boss_phase);
    let subject = load::build(origin, Rc::new(reading), boss_phase, ticket).await?;
    // An author who drops the same monster again, or one that has the frozen fixture, wants that frame of it.
    let keeps_frame =
        same_monster || matches!(shown.selection, Selection::Fixture(_)) && !subject.definition().attacks.is_empty();
    let mut link = match keeps_frame && menagerie_scene::Playback::new(&subject, &shown.selection, shown.t_ms).is_ok() {
        true => shown,
        false => Link {
            selection: Selection::Default,
            t_ms: None,
            settings: Settings { count: 1, ..shown.settings },
            ..shown
        },
    };
    if is_bare {
        link.settings.tab = Tab::Import;
    }
    present(Some(subject), &link, false)?;
    with_app(|app| {
        app.measure();
        app.push_address();
    });
    Ok(notices)
}
