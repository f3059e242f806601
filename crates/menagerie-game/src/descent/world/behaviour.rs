//! A roamer's hunt, as commands to its body.

use glam::{IVec2, Vec2};
use monster_runtime::Command;

use super::senses::AT_THE_BATTLE;
use super::{Mood, Part, Roamer, World};
use crate::Grid;
use crate::hunt::{self, Hunt, Step};

/// Metres. One who waits stays near enough to join as soon as there is room.
const WITHIN_THE_EDGE: f32 = 0.2;

impl World {
    /// Says whether it starts a fight without waiting for a touch.
    pub(super) fn hunt(&mut self, number: usize, grid: &Grid, battle: Option<Vec2>) -> bool {
        let it = &self.roamers[number];
        let Mood::Hunting { since_ms, seen, seen_ms } = it.mood else { return false };
        let (actor, here, now_ms) = (it.actor, self.place_of(it.actor), self.now_ms());
        let hunt = || Hunt {
            monster: self.arena.definition(actor),
            here,
            home: it.home,
            quarry: seen,
            is_in_sight: seen_ms == now_ms,
            hunted_ms: now_ms - since_ms,
            still_ms: now_ms - self.party.moved_ms,
            place: if let Part::Pack(place) = it.part { place } else { 0 },
            ward: self.ward_of(it),
        };
        let edge = self.radius(actor) + AT_THE_BATTLE;
        let step = match battle {
            _ if self.is_fleeing(it) => Step::Run(refuge(grid, here, seen)),
            // It is still out here only if the battle is full, and then waits at its edge.
            Some(middle) if here.distance(middle) <= edge && grid.can_see(here, middle) => {
                Step::Edge(middle + (here - middle).normalize_or(Vec2::X) * (edge - WITHIN_THE_EDGE))
            }
            Some(middle) => Step::Run(middle),
            None => hunt().step(grid),
        };
        self.tell(actor, Command::Target(Some(self.heroes()[0])));
        match step {
            Step::Run(to) => self.walk(actor, to, grid),
            Step::Edge(to) if to.distance(here) > 0.15 => self.tell(actor, Command::BackTo(to)),
            _ => self.tell(actor, Command::Steer(Vec2::ZERO)),
        }
        matches!(step, Step::Strike)
    }

    /// Wounded, and of a kind that runs.
    pub fn is_fleeing(&self, it: &Roamer) -> bool {
        let actor = self.arena.actor(it.actor);
        hunt::flees(self.arena.definition(it.actor), actor.health(), actor.max_health())
    }

    /// Where the caster or the boss of its pack stands.
    fn ward_of(&self, guard: &Roamer) -> Option<Vec2> {
        let is_ward = |it: &&Roamer| it.is_abroad() && hunt::is_ward(self.arena.definition(it.actor));
        self.pack_of(guard).find(is_ward).map(|it| self.place_of(it.actor))
    }
}

/// Of the places in sight a few metres off, the furthest from the danger.
fn refuge(grid: &Grid, here: Vec2, danger: Vec2) -> Vec2 {
    let places = Grid::around(IVec2::ZERO, 1).map(|it| here + it.as_vec2().normalize_or_zero() * 2.5);
    let open = places.filter(|&it| grid.can_see(here, it));
    open.max_by(|a, b| a.distance_squared(danger).total_cmp(&b.distance_squared(danger))).unwrap_or(here)
}
