//! Into the game: by a link, or from the title screen.

use std::rc::Rc;

use menagerie_game::store::Slot;
use menagerie_scene::{Link, LinkError, Mode, Reading, delve, descent, gambit};
use wasm_bindgen_futures::spawn_local;

use super::{Failure, Ticket, load};
use crate::app::with_app;
use crate::campaign;
use crate::play::{Intent, Play};

/// Does `first` in a game that has not begun.
pub fn enter_game(first: Intent) {
    let ticket = Ticket::take();
    spawn_local(async move {
        let campaign = campaign::bundled().await;
        let outcome = ticket.check().map(|()| {
            with_app(|app| {
                let settings = app.viewer.as_ref().map(|it| it.settings.clone()).unwrap_or_default();
                app.start_playing(Play::new(campaign, Link { settings, ..Link::default() }));
                app.intend(first);
            });
            Vec::new()
        });
        drop(ticket.finish(outcome, "").await);
    });
}

/// A link's own monster is built as the viewer would build it, so that any fault in it is reported the same way.
pub(super) async fn follow(mut link: Link, save: Option<String>, ticket: Ticket) -> Result<(), Failure> {
    let mut guest: Option<Rc<Reading>> = None;
    if link.origin.is_some() {
        let built = load::subject_for(&link, ticket).await?.map(|it| it.reading);
        guest = built.or_else(|| with_app(|app| Some(app.viewer.as_ref()?.subject().reading.clone())));
    }
    if guest.as_ref().is_some_and(|guest| guest.written.is_none()) {
        return Err(LinkError::BareModel.into());
    }
    let campaign = campaign::bundled().await;
    ticket.check()?;
    let (own, seed) = (guest.as_ref().map(|it| &it.definition), crate::play::fresh_seed());
    link.play.iter_mut().for_each(|it| _ = it.seed.get_or_insert(seed));
    crate::fault::note(&link.to_string());
    let mut play = Play::of_link(link.clone(), campaign.clone(), guest.clone());
    let slot = link.is_whole_game().then(Slot::default);
    let is_resumed = save.filter(|_| link.is_whole_game()).is_some_and(|key| play.resume(&key));
    if !is_resumed {
        match link.play.as_ref().map(|start| start.mode).unwrap_or_default() {
            Mode::Descent => play.begin(descent::start(&link, own, &campaign, seed)?, slot),
            Mode::Delve => play.begin_run(delve::start(&link, own, &campaign, seed)?, slot),
            Mode::Gambit => play.begin_gambit(gambit::start(&link, own, &campaign, seed)?, slot),
        }
        play.save_once_touched();
    }
    // A replay may end with a ring closing.
    if link.play.is_some_and(|it| it.replay.is_some()) {
        play.hold_battle();
    }
    with_app(|app| app.start_playing(play));
    Ok(())
}
