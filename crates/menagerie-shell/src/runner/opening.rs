//! Opens what a game's link or a drop brings: a monster to fight or to view, or a pack to play.

use std::rc::Rc;

use super::{Front, Runner};
use crate::link::{Link, LinkError, Origin, Start};
use crate::open::{Chosen, Fetched, Files, OpenError, Pack, Reading, read_chosen};
use crate::play::Play;
use crate::{Catalog, Failure, History, Services};

/// What a link's game is played with.
struct Brought {
    catalog: Rc<Catalog>,
    guest: Option<Rc<Reading>>,
}

enum Dropped {
    /// The name of a pack, and the games with it.
    Pack(String, Rc<Catalog>),
    Other(Files),
}

impl Runner {
    pub(super) fn load_game(&mut self, mut link: Link) {
        let services = self.host.services.clone();
        let games = self.host.games.clone();
        let at_hand = match (&link.origin, &self.host.dropped_pack) {
            (Some(Origin::Local(name)), Some((dropped, catalog))) if name == dropped => {
                Some(Brought { catalog: catalog.clone(), guest: None })
            }
            (Some(Origin::Local(name)), _) => {
                self.host.dropped.get(name).map(|guest| Brought { catalog: games.clone(), guest: Some(guest.clone()) })
            }
            _ => None,
        };
        if let Some(start) = link.play.as_mut().filter(|start| start.room.is_some() && start.game.is_empty()) {
            start.game = games.entries()[0].id.to_owned();
        }
        let work = async move {
            let game = games.find(link.play.as_ref().map_or("", |start| &start.game))?;
            let brought = match at_hand {
                Some(brought) => brought,
                None => bring(&link, games, &services).await?,
            };
            if let Some(guest) = &brought.guest {
                if guest.written.is_none() {
                    return Err(LinkError::BareModel.into());
                }
                // A fault in the guest's rig ends the load here, as it would in the viewer.
                let rig = services.build_rig(&guest.definition, guest.import.as_ref(), None).await;
                rig.map_err(|cause| OpenError::file(&guest.path, cause))?;
            }
            if let Some((pack, start)) = brought.catalog.pack.as_ref().zip(link.play.as_mut()) {
                if pack.files_for(&start.game).is_empty() {
                    return Err(LinkError::OtherGame(pack.game_files[0].game.clone()).into());
                }
                start.pack = start.pack.take().or(link.origin.take());
            }
            Ok::<_, OpenError>((game, link, brought))
        };
        let step = self.host.spawn_for_runner(work, |runner, loaded| {
            let started = loaded.and_then(|(game, link, brought)| Ok(runner.start_game(game, link, brought)?));
            runner.finish_load(started.map(|()| Vec::new()).map_err(Failure::from));
        });
        self.host.continue_load(step);
    }

    fn start_game(&mut self, game: usize, link: Link, Brought { catalog, guest }: Brought) -> Result<(), LinkError> {
        let is_revisit = self.load.history == Some(History::Keep);
        let save = self.host.platform.remembered_save().filter(|_| is_revisit);
        self.save_game_in_front();
        let play = Play::of_link(catalog, game, link, guest, save, &mut self.host)?;
        self.front = Front::Game(Box::new(play));
        Ok(())
    }

    /// Plays the files if they are a pack, and otherwise gives them to the home mode.
    pub(super) fn open_files(&mut self, chosen: Chosen) {
        self.host.load_step = None;
        self.home.interrupt();
        self.begin_load(String::new(), History::Keep);
        let services = self.host.services.clone();
        let games = self.host.games.clone();
        let work = async move {
            let files = read_chosen(chosen).await?;
            let Some(path) = Pack::find_among(&files).cloned() else { return Ok(Dropped::Other(files)) };
            let pack = Pack::open(path.clone(), files, &services).await?;
            games.clone().load(services.platform).await;
            Ok::<_, OpenError>(Dropped::Pack(path, games.with_pack(pack)?.into()))
        };
        let step = self.host.spawn_for_runner(work, |runner, dropped| match dropped {
            Ok(Dropped::Other(files)) => runner.home.open_files(files, &mut runner.host),
            Ok(Dropped::Pack(name, catalog)) => {
                let game = catalog.pack.as_ref().map(|pack| pack.game_files[0].game.clone()).unwrap_or_default();
                let start = Start { game, pack: Some(Origin::Local(name.clone())), ..Start::default() };
                let settings = runner.settings().map(|settings| settings.for_gpu_alone()).unwrap_or_default();
                runner.host.dropped_pack = Some((name, catalog));
                runner.host.follow(&Link { play: Some(start), settings, ..Link::default() }, History::Push);
            }
            Err(error) => runner.finish_load(Err(error.into())),
        });
        self.host.continue_load(step);
    }
}

/// Reads the pack or the monster that a game's link names. The games' rules must have been loaded.
async fn bring(link: &Link, games: Rc<Catalog>, services: &Services) -> Result<Brought, OpenError> {
    let with_guest = |guest: Reading| Ok(Brought { catalog: games.clone(), guest: Some(guest.into()) });
    let pack = match (link.play.as_ref().and_then(|start| start.pack.as_ref()), &link.origin) {
        (Some(_), Some(_)) => return Err(LinkError::Conflict("pack", "monster").into()),
        (Some(Origin::Packed(packed)), None) => Pack::packed(packed, services).await?,
        (_, None) => return Ok(Brought { catalog: games, guest: None }),
        (None, Some(Origin::Url(url))) => {
            let fetched = Fetched::of(url, services).await?;
            if Pack::find_among(&fetched.files).is_none() {
                return with_guest(fetched.monster(services).await?);
            }
            Pack::open(fetched.path, fetched.files, services).await?
        }
        (None, Some(origin)) => return with_guest(Reading::of_origin(origin, services).await?),
    };
    Ok(Brought { catalog: games.with_pack(pack)?.into(), guest: None })
}
