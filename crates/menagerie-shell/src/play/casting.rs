//! Works out which figures the picture needs, and has a worker build those that are missing.

use std::rc::Rc;
use std::sync::Arc;

use futures::stream::FuturesUnordered;
use menagerie_stage::{Candidate, Tone};
use monster_definition::MonsterId;
use monster_gltf::Import;
use monster_rig::MonsterRig;
use monster_runtime::{Kind, MonsterRuntime};

use super::{MenuPage, Play};
use crate::{Host, Lineup, Services, Task};

#[derive(Default)]
pub(super) struct Casting {
    pub showing: Showing,
    /// Counts the figures that the picture needs.
    wanted: usize,
    /// Those of them that are still being built.
    missing: Vec<MonsterId>,
    building: Option<Task>,
}

/// What the picture is of.
#[derive(Default)]
pub(super) enum Showing {
    #[default]
    Game,
    /// The monster that the Book is open at, if it has been met.
    Exhibit(Option<MonsterRuntime>),
    /// The lobby's lineup, or the figure that a page is about.
    Row(Vec<Candidate>),
}

impl Casting {
    pub fn is_done(&self) -> bool {
        self.missing.is_empty()
    }

    /// Gives the share of the figures that is built, from 0 to 1.
    pub fn progress(&self) -> f32 {
        1.0 - self.missing.len() as f32 / self.wanted.max(1) as f32
    }
}

impl Play {
    pub(super) fn lineup(&self) -> Lineup {
        self.rulebook(self.chosen_game).lineup(&self.monsters_of_first(self.chosen_game))
    }

    /// Starts to build the figures that the picture lacks. Call it whenever the picture may need other figures.
    pub(super) fn recast(&mut self, host: &mut Host) {
        let (showing, wanted) = self.needs();
        self.casting.showing = showing;
        self.casting.wanted = wanted.len();
        let mut missing: Vec<Kind> = wanted.into_iter().filter(|kind| !self.theatre.cast.has(kind)).collect();
        missing.sort_by(|one, other| one.definition().id.cmp(&other.definition().id));
        missing.dedup_by(|one, other| one.definition().id == other.definition().id);
        let ids: Vec<MonsterId> = missing.iter().map(|kind| kind.definition().id.clone()).collect();
        if ids == self.casting.missing {
            return;
        }
        self.casting.missing = ids;
        let build = |kind: Kind| {
            // Only a link's own monster can name a model.
            let import = self.guest.as_ref().and_then(|guest| guest.import.clone());
            let import = import.filter(|_| kind.definition().model_path().is_some());
            let services = host.services.clone();
            async move { (kind.definition().id.clone(), build_forms(&kind, import, &services).await) }
        };
        let builds: FuturesUnordered<_> = missing.into_iter().map(build).collect();
        self.casting.building =
            Some(host.spawn_each(builds, |play: &mut Self, _, (id, rigs)| play.add_figure(id, rigs)));
        host.changed();
    }

    fn needs(&self) -> (Showing, Vec<Kind>) {
        if self.page() == Some(MenuPage::Book) {
            let book = self.book();
            let kind = self.monsters().get(self.choices.book_page).map(|&kind| kind.clone());
            let kind = kind.filter(|kind| book.has_met(&kind.definition().id));
            let exhibit = kind.as_ref().map(|kind| MonsterRuntime::new(kind.definition().clone().into()));
            return (Showing::Exhibit(exhibit), kind.into_iter().collect());
        }
        if let Some(game) = &self.game {
            let showing = match self.page().and_then(|page| game.sitter(page)) {
                Some(kind) => Showing::Row(vec![Candidate { kind, is_chosen: true }]),
                None => Showing::Game,
            };
            return (showing, game.cast());
        }
        let figures = self.lineup().figures;
        let candidate = |(place, kind): (usize, &Kind)| Candidate {
            kind: kind.clone(),
            is_chosen: self.choices.figures.contains(&place),
        };
        (Showing::Row(figures.iter().enumerate().map(candidate).collect()), figures)
    }

    /// A figure that cannot be built is left out of the picture, and the player is told why.
    fn add_figure(&mut self, id: MonsterId, rigs: Result<Vec<Arc<MonsterRig>>, String>) {
        self.casting.missing.retain(|missing| *missing != id);
        match rigs {
            Ok(rigs) => self.theatre.cast.add(id, rigs),
            Err(cause) => self.say(format!("{id} cannot be shown: {cause}"), Tone::Bad),
        }
    }
}

/// Builds a rig for each of a monster's phases.
async fn build_forms(
    kind: &Kind,
    import: Option<Rc<Import>>,
    services: &Services,
) -> Result<Vec<Arc<MonsterRig>>, String> {
    let mut rigs: Vec<Arc<MonsterRig>> = Vec::new();
    while let Some(form) = kind.in_phase(rigs.len()) {
        let base = rigs.first().map(|rig| (kind.definition(), rig.as_ref()));
        let rig = services.build_rig(form, import.as_ref(), base).await?;
        rigs.push(rig);
    }
    Ok(rigs)
}
