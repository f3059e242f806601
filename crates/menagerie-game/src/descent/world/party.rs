//! Walks the party through a zone: the leader goes where the player says, and the others follow in the leader's steps.

use std::collections::VecDeque;

use glam::Vec2;
use monster_runtime::{ActorId, Arena, Command, Control, Kind, Placement, Spawn, Team};
use serde::{Deserialize, Serialize};

use super::World;
use crate::Grid;

/// The leader's trail has a point every so many metres.
const STEP: f32 = 0.4;
/// Each hero walks this many points of the trail behind the one in front.
const STEPS_APART: usize = 3;
/// A walk to a point is over within this many metres of it.
const THERE: f32 = 0.2;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Party {
    /// The heroes' bodies, with the leader first.
    actors: Vec<ActorId>,
    /// The points that the leader has passed, newest first.
    trail: VecDeque<Vec2>,
    /// The point that each hero is walking to, if any.
    destinations: Vec<Option<Vec2>>,
    /// When the leader last took a step.
    pub moved_ms: i64,
    /// No monster can start a fight with the party before this time.
    pub safe_until_ms: i64,
}

impl Party {
    /// Spawns the heroes in a line behind `start`, facing north.
    pub fn new<'a>(arena: &mut Arena, figures: impl Iterator<Item = &'a Kind>, start: Vec2, grid: &Grid) -> Self {
        let mut actors = Vec::new();
        let mut taken: Vec<Vec2> = Vec::new();
        for figure in figures {
            let is_free = |at: Vec2| grid.can_see(start, at) && !taken.contains(&at);
            let behind = start + Vec2::Y * 0.3 * taken.len() as f32;
            let at = grid.nearest_floor(behind, 0.4, is_free).unwrap_or(start);
            taken.push(at);
            let placement = Placement::facing(at, at - Vec2::Y);
            let actor = arena.spawn(figure, Spawn { placement, team: Team(1), control: Control::Commanded });
            arena.command(actor, Command::Tangible(false)).ok();
            actors.push(actor);
        }
        Self { destinations: vec![None; actors.len()], actors, trail: [start].into(), moved_ms: 0, safe_until_ms: 0 }
    }
}

impl World {
    /// Returns the heroes' bodies, with the leader first.
    pub fn heroes(&self) -> &[ActorId] {
        &self.party.actors
    }

    /// Returns where the leader stands.
    pub fn here(&self) -> Vec2 {
        self.place_of(self.party.actors[0])
    }

    /// Returns where the hero at this place in the party stands.
    pub fn place_of_hero(&self, hero: usize) -> Vec2 {
        self.place_of(self.party.actors[hero])
    }

    /// Returns the point that a hero is walking to, unless it is steered or follows another.
    pub fn destination(&self, hero: usize) -> Option<Vec2> {
        self.party.destinations[hero]
    }

    /// Keeps a hero walking in a direction. Zero stops it.
    pub(in crate::descent) fn steer(&mut self, hero: usize, toward: Vec2) {
        self.party.destinations[hero] = None;
        self.tell(self.party.actors[hero], Command::Steer(toward));
    }

    /// Sends a hero to a point, or to the floor nearest it. If there is no way there, nothing changes.
    pub(in crate::descent) fn walk_to(&mut self, hero: usize, point: Vec2, grid: &Grid) {
        let actor = self.party.actors[hero];
        let here = self.place_of(actor);
        let radius = self.radius(actor);
        let floor = if grid.fits(point, radius) { Some(point) } else { grid.nearest_floor(point, radius, |_| true) };
        let Some(goal) = floor else { return };
        if grid.can_see(here, goal) || grid.distance(here, goal).is_some() {
            self.party.destinations[hero] = Some(goal);
            self.walk(actor, goal, grid);
        }
    }

    /// Steers a hero on toward its destination, if it has one.
    pub(super) fn press_on(&mut self, hero: usize, grid: &Grid) {
        match self.party.destinations[hero] {
            Some(point) if point.distance(self.place_of_hero(hero)) <= THERE => self.steer(hero, Vec2::ZERO),
            Some(point) => self.walk(self.party.actors[hero], point, grid),
            None => {}
        }
    }

    /// Moves a hero at once, as a battle begins or ends. No fight can start for the next `safe_ms`.
    pub(in crate::descent) fn put_hero(&mut self, number: usize, at: Placement, safe_ms: i64) {
        self.tell(self.party.actors[number], Command::Place(at));
        self.party.trail = [self.here()].into();
        self.party.destinations[number] = None;
        self.party.moved_ms = self.now_ms();
        self.party.safe_until_ms = self.now_ms() + safe_ms;
    }

    /// Once a tick, steers the leader toward any destination, and sends the others along the trail.
    pub(super) fn lead(&mut self, grid: &Grid) {
        let here = self.here();
        self.press_on(0, grid);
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

    /// Sends a body toward a point. The way is found here, once a tick, so that the arena need only walk straight.
    pub(super) fn walk(&mut self, actor: ActorId, to: Vec2, grid: &Grid) {
        let waypoint = monster_runtime::Terrain::waypoint(grid, self.place_of(actor), to, self.radius(actor));
        self.tell(actor, Command::MoveTo(waypoint));
    }
}
