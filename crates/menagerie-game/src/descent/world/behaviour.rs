//! Steers a monster that is hunting the party between battles, by giving commands to its body.

use glam::{IVec2, Vec2};
use monster_runtime::Command;

use super::senses::AT_THE_BATTLE;
use super::{Mood, Part, Roamer, World};
use crate::Grid;
use crate::hunt::{self, Hunt, HuntStep};

/// A monster that waits at a full battle stands this many metres inside its edge, so that it joins as soon as there is
/// room.
const WITHIN_THE_EDGE: f32 = 0.2;

/// A monster that is within this many metres of where it wants to stand does not move.
const NEAR_ENOUGH: f32 = 0.15;

impl World {
    /// Moves the roamer of this number, if it is hunting this hero. `battle` is the middle of the battle, if there is one.
    /// Returns true if the roamer starts a fight from where it stands, without waiting for a touch.
    pub(super) fn hunt(&mut self, number: usize, hero: usize, grid: &Grid, battle: Option<Vec2>) -> bool {
        let roamer = &self.roamers[number];
        let Mood::Hunting { since_ms, seen, seen_ms } = roamer.mood else { return false };
        let actor = roamer.actor;
        let here = self.place_of(actor);
        let now_ms = self.now_ms();
        let step = if self.is_fleeing(roamer) {
            HuntStep::Run(refuge(grid, here, seen))
        } else if let Some(middle) = battle {
            self.step_toward_battle(roamer, middle, grid)
        } else {
            let hunt = Hunt {
                monster: self.arena.definition(actor),
                here,
                home: roamer.home,
                quarry: seen,
                is_in_sight: seen_ms == now_ms,
                hunted_ms: now_ms - since_ms,
                still_ms: now_ms - self.party.moved_ms,
                place: if let Part::Pack(place) = roamer.part { place } else { 0 },
                ward: self.ward_of(roamer),
            };
            hunt.step(grid)
        };
        self.tell(actor, Command::Target(Some(self.heroes()[hero])));
        match step {
            HuntStep::Run(to) => self.walk(actor, to, grid),
            HuntStep::Edge(to) if to.distance(here) > NEAR_ENOUGH => self.tell(actor, Command::BackTo(to)),
            _ => self.tell(actor, Command::Steer(Vec2::ZERO)),
        }
        matches!(step, HuntStep::Strike)
    }

    /// A roamer runs to a battle. If it has arrived and is not in it, the battle is full, so it waits at the edge.
    fn step_toward_battle(&self, roamer: &Roamer, middle: Vec2, grid: &Grid) -> HuntStep {
        let here = self.place_of(roamer.actor);
        let edge = self.radius(roamer.actor) + AT_THE_BATTLE;
        if here.distance(middle) <= edge && grid.can_see(here, middle) {
            HuntStep::Edge(middle + (here - middle).normalize_or(Vec2::X) * (edge - WITHIN_THE_EDGE))
        } else {
            HuntStep::Run(middle)
        }
    }

    /// Says whether a roamer's health is under its `flee_below_pct`, so that it runs from the party.
    pub fn is_fleeing(&self, roamer: &Roamer) -> bool {
        let actor = self.arena.actor(roamer.actor);
        hunt::flees(self.arena.definition(roamer.actor), actor.health(), actor.max_health())
    }

    /// Returns where the caster or the boss of a guard's pack stands.
    fn ward_of(&self, guard: &Roamer) -> Option<Vec2> {
        let is_ward = |other: &&Roamer| other.is_abroad() && hunt::is_ward(self.arena.definition(other.actor));
        self.pack_of(guard).find(is_ward).map(|ward| self.place_of(ward.actor))
    }
}

/// Looks a few metres off in eight directions, and returns the place in sight that is furthest from the danger.
fn refuge(grid: &Grid, here: Vec2, danger: Vec2) -> Vec2 {
    Grid::around(IVec2::ZERO, 1)
        .map(|way| here + way.as_vec2().normalize_or_zero() * 2.5)
        .filter(|&place| grid.can_see(here, place))
        .max_by(|a, b| a.distance_squared(danger).total_cmp(&b.distance_squared(danger)))
        .unwrap_or(here)
}
