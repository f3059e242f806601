//! The party on foot: the leader goes where the player says, and the others walk in the leader's steps.

use std::collections::VecDeque;

use glam::Vec2;
use monster_runtime::{ActorId, Arena, Command, Control, Kind, Placement, Spawn, Team};
use serde::{Deserialize, Serialize};

use super::World;
use crate::Grid;

/// Metres between the steps that are remembered, and steps between one hero and the next.
const STEP: f32 = 0.4;
const STEPS_APART: usize = 3;
/// A walk to a point is over this near it.
const THERE: f32 = 0.2;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Party {
    actors: Vec<ActorId>,
    /// Newest first.
    trail: VecDeque<Vec2>,
    destination: Option<Vec2>,
    /// When the leader last took a step.
    pub moved_ms: i64,
    /// Nobody can start a fight with it before this.
    pub safe_until_ms: i64,
}

impl Party {
    pub fn new<'a>(arena: &mut Arena, figures: impl Iterator<Item = &'a Kind>, start: Vec2, grid: &Grid) -> Self {
        let mut taken: Vec<Vec2> = Vec::new();
        let actors = figures.map(|figure| {
            let is_free = |at: Vec2| grid.can_see(start, at) && !taken.contains(&at);
            let behind = start + Vec2::Y * 0.3 * taken.len() as f32;
            let at = *taken.push_mut(grid.nearest_floor(behind, 0.4, is_free).unwrap_or(start));
            let placement = Placement::facing(at, at - Vec2::Y);
            let actor = arena.spawn(figure, Spawn { placement, team: Team(1), control: Control::Commanded });
            arena.command(actor, Command::Tangible(false)).ok();
            actor
        });
        Self { actors: actors.collect(), trail: [start].into(), destination: None, moved_ms: 0, safe_until_ms: 0 }
    }
}

impl World {
    /// The leader first.
    pub fn heroes(&self) -> &[ActorId] {
        &self.party.actors
    }

    /// Where the leader stands.
    pub fn here(&self) -> Vec2 {
        self.place_of(self.party.actors[0])
    }

    pub fn destination(&self) -> Option<Vec2> {
        self.party.destination
    }

    /// Zero stops it.
    pub(in crate::descent) fn steer(&mut self, toward: Vec2) {
        self.party.destination = None;
        self.tell(self.party.actors[0], Command::Steer(toward));
    }

    /// To the point, or to the floor nearest it. With no way there, it stays as it is.
    pub(in crate::descent) fn walk_to(&mut self, point: Vec2, grid: &Grid) {
        let (here, radius) = (self.here(), self.radius(self.party.actors[0]));
        let floor = if grid.fits(point, radius) { Some(point) } else { grid.nearest_floor(point, radius, |_| true) };
        if let Some(point) = floor.filter(|&it| grid.can_see(here, it) || grid.distance(here, it).is_some()) {
            self.party.destination = Some(point);
            self.walk(self.party.actors[0], point, grid);
        }
    }

    /// Takes the hero out of the way of a battle, or puts it back where the battle left it.
    pub(in crate::descent) fn put_hero(&mut self, number: usize, at: Placement, safe_ms: i64) {
        self.tell(self.party.actors[number], Command::Place(at));
        self.party.trail = [self.here()].into();
        (self.party.destination, self.party.moved_ms) = (None, self.now_ms());
        self.party.safe_until_ms = self.now_ms() + safe_ms;
    }

    pub(super) fn lead(&mut self, grid: &Grid) {
        let here = self.here();
        match self.party.destination {
            Some(point) if point.distance(here) <= THERE => self.steer(Vec2::ZERO),
            Some(point) => self.walk(self.party.actors[0], point, grid),
            None => {}
        }
        if self.party.trail[0].distance(here) < STEP {
            return;
        }
        self.party.moved_ms = self.now_ms();
        self.party.trail.push_front(here);
        self.party.trail.truncate(self.party.actors.len() * STEPS_APART);
        for number in 1..self.party.actors.len() {
            if let Some(&step) = self.party.trail.get(number * STEPS_APART - 1) {
                self.walk(self.party.actors[number], step, grid);
            }
        }
    }

    /// The way is found here, once a tick, so that the arena need only walk straight.
    pub(super) fn walk(&mut self, actor: ActorId, to: Vec2, grid: &Grid) {
        let waypoint = monster_runtime::Terrain::waypoint(grid, self.place_of(actor), to, self.radius(actor));
        self.tell(actor, Command::MoveTo(waypoint));
    }
}
