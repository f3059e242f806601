//! Walks the heroes of a party in which each has a player of its own.

use glam::{IVec2, Vec2};
use monster_runtime::{ActorId, Arena, Placement};
use serde::{Deserialize, Serialize};

use super::{TICK_MS, World};
use crate::{Grid, Layout};

/// A hero whose player is away keeps within this many metres of one whose player is not.
const HEEL: f32 = 1.8;
/// It goes to within this many of the middle of a battle.
const BATTLES_EDGE: f32 = 4.0;
/// A monster looks for the heroes within this many metres before it makes for the nearest.
const IN_VIEW: f32 = 14.0;

/// Who decides where a hero goes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Gait {
    /// Its player does.
    Steered,
    /// Its player is away, so it goes to any battle, or else after another hero.
    Following,
    /// It is in the battle, and its body here is not used.
    Fighting,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) struct Walker {
    gait: Gait,
    /// The tile from which it last looked round.
    looked_from: Option<IVec2>,
}

impl World {
    /// Gives each hero a gait. With none, they all follow the leader again. A hero whose gait changes stops.
    pub(in crate::descent) fn set_gaits(&mut self, gaits: &[Gait]) {
        for hero in 0..self.heroes().len() {
            if self.walkers.get(hero).map(|walker| walker.gait) != gaits.get(hero).copied() {
                self.steer(hero, Vec2::ZERO);
            }
        }
        self.walkers = gaits.iter().map(|&gait| Walker { gait, looked_from: None }).collect();
    }

    /// Once a tick, moves each hero who is not fighting, and lets it look round. `battle` is the middle of any battle.
    pub(super) fn walk_each(&mut self, layout: &Layout, battle: Option<Vec2>) {
        let guide = self.walkers.iter().position(|walker| walker.gait == Gait::Steered);
        let rally = battle.or(guide.map(|guide| self.place_of_hero(guide)));
        let reach = if battle.is_some() { BATTLES_EDGE } else { HEEL };
        for hero in 0..self.walkers.len() {
            let here = self.place_of_hero(hero);
            match (self.walkers[hero].gait, rally) {
                (Gait::Fighting, _) => continue,
                (Gait::Steered, _) => self.press_on(hero, &layout.grid),
                (Gait::Following, Some(rally)) if rally.distance(here) > reach || !layout.grid.can_see(here, rally) => {
                    self.walk(self.heroes()[hero], rally, &layout.grid)
                }
                (Gait::Following, _) => self.steer(hero, Vec2::ZERO),
            }
            let tile = Grid::tile_at(here);
            if self.walkers[hero].looked_from.replace(tile) != Some(tile) {
                self.party.moved_ms = self.now_ms();
                self.seen.look_past(layout, here, &|_| false);
            }
        }
    }

    /// Returns the hero that a monster at a place is after: the nearest that it can see, or else the nearest. While the
    /// heroes walk as one party, that is always the leader.
    pub(in crate::descent) fn quarry_from(&self, here: Vec2, grid: &Grid) -> usize {
        let remoteness = |hero: usize| {
            let distance = self.place_of_hero(hero).distance(here);
            let is_in_view = distance <= IN_VIEW && grid.can_see(here, self.place_of_hero(hero));
            distance + if is_in_view { 0.0 } else { IN_VIEW }
        };
        let ranked = (0..self.walkers.len()).map(|hero| (hero, remoteness(hero)));
        ranked.min_by(|(_, one), (_, other)| one.total_cmp(other)).map_or(0, |(hero, _)| hero)
    }
}

/// One hero's walk, played ahead of a game that hears of the player's commands late. It changes nothing in that game.
#[derive(Clone, Debug)]
pub struct Foresight {
    world: World,
    hero: usize,
}

impl Foresight {
    pub fn new(world: &World, hero: usize) -> Self {
        Self { world: world.clone(), hero }
    }

    pub fn steer(&mut self, toward: Vec2) {
        self.world.steer(self.hero, toward);
    }

    pub fn walk_to(&mut self, point: Vec2, grid: &Grid) {
        self.world.walk_to(self.hero, point, grid);
    }

    /// Walks on for some time.
    pub fn pass(&mut self, mut ms: i64, grid: &Grid) {
        while ms > 0 {
            let step_ms = ms.min(TICK_MS - self.world.now_ms() % TICK_MS);
            self.world.pass(step_ms, grid);
            ms -= step_ms;
            if self.world.now_ms() % TICK_MS == 0 {
                self.world.press_on(self.hero, grid);
            }
        }
    }

    pub fn arena(&self) -> &Arena {
        self.world.arena()
    }

    pub fn actor(&self) -> ActorId {
        self.world.heroes()[self.hero]
    }

    pub fn placement(&self) -> Placement {
        self.arena().placement(self.actor())
    }

    pub fn destination(&self) -> Option<Vec2> {
        self.world.destination(self.hero)
    }
}
