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
    /// Counts the figures that are waited for, built or not.
    wanted: usize,
    /// The figures that are not built yet.
    missing: Vec<Kind>,
    /// Those of them that a worker has been asked for.
    ordered: Vec<MonsterId>,
    building: Option<Task>,
    /// True once the picture has been drawn with the figures that it waited for.
    pub has_been_drawn: bool,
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

impl Play {
    pub(super) fn lineup(&self) -> Lineup {
        self.rulebook(self.chosen_game).lineup()
    }

    /// Starts to build the figures that the picture lacks. Call it whenever the picture may need other figures.
    pub(super) fn recast(&mut self, host: &mut Host) {
        let (showing, wanted) = self.needs();
        self.casting.showing = showing;
        self.casting.wanted = wanted.iter().filter(|kind| self.waits_for(kind)).count();
        self.casting.missing.clear();
        for kind in wanted.into_iter().filter(|kind| !self.theatre.cast.has(kind)) {
            if self.casting.missing.iter().all(|listed| listed.definition().id != kind.definition().id) {
                self.casting.missing.push(kind);
            }
        }
        if self.awaited().any(|kind| !self.casting.ordered.contains(&kind.definition().id)) {
            self.casting.has_been_drawn = false;
            self.order(self.awaited().cloned().collect(), host);
        }
    }

    /// Starts to build the figures that were not waited for, once they cannot hold up the first picture.
    pub(super) fn cast_the_rest(&mut self, host: &mut Host) {
        let is_idle = self.casting.ordered.is_empty() && !self.casting.missing.is_empty();
        if is_idle && (self.casting.has_been_drawn || !self.is_cast()) {
            self.order(self.casting.missing.clone(), host);
        }
    }

    /// Says whether every figure that the picture waits for is built.
    pub(super) fn is_cast(&self) -> bool {
        self.awaited().next().is_none()
    }

    /// Gives the share of those figures that is built, from 0 to 1.
    pub(super) fn casting_progress(&self) -> f32 {
        (1.0 - self.awaited().count() as f32 / self.casting.wanted.max(1) as f32).max(0.0)
    }

    fn awaited(&self) -> impl Iterator<Item = &Kind> {
        self.casting.missing.iter().filter(|kind| self.waits_for(kind))
    }

    fn waits_for(&self, kind: &Kind) -> bool {
        match (&self.casting.showing, &self.game) {
            (Showing::Game | Showing::Row(_), Some(game)) => game.is_at_hand(&kind.definition().id),
            _ => true,
        }
    }

    /// Has these figures built, in the place of any that were ordered before.
    fn order(&mut self, figures: Vec<Kind>, host: &mut Host) {
        self.casting.ordered = figures.iter().map(|kind| kind.definition().id.clone()).collect();
        let build = |kind: Kind| {
            // Only a link's own monster, or one of a pack, can name a model.
            let mut of_pack = self.catalog.pack.iter().flat_map(|pack| &pack.monsters);
            let reading = of_pack.find(|monster| monster.definition.id == kind.definition().id);
            let import = reading.or(self.guest.as_deref()).and_then(|reading| reading.import.clone());
            let import = import.filter(|_| kind.definition().model_path().is_some());
            let services = host.services.clone();
            async move { (kind.definition().id.clone(), build_forms(&kind, import, &services).await) }
        };
        let builds: FuturesUnordered<_> = figures.into_iter().map(build).collect();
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
        self.casting.missing.retain(|missing| missing.definition().id != id);
        self.casting.ordered.retain(|ordered| *ordered != id);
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
