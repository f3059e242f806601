//! Finds the way for Delve's hero, over only what the hero has seen. The pointer, the explore key and the bots all use
//! it.

use glam::IVec2;

use super::{Run, Who};
use crate::delve::{FloorItem, Mood, Nature};

/// The hero goes up to this many steps out of the way to miss a resting foe, or one more known trap.
const DETOUR: u32 = 40;

/// Whether a route may go over known traps, and through fire and gas.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Traps {
    Avoided,
    Crossed,
}

/// Looks for a route that avoids known traps, however long, and only then for one that crosses them.
fn safest<T>(find: impl Fn(Traps) -> Option<T>) -> Option<T> {
    find(Traps::Avoided).or_else(|| find(Traps::Crossed))
}

impl Run {
    /// Says whether the hero knows that a step onto a tile would spring a trap, or end in fire or gas.
    pub fn is_perilous(&self, tile: IVec2) -> bool {
        let is_trapped = self.floor().known_trap_at(tile).is_some() && !self.is(Who::Hero, Nature::Floating);
        is_trapped || self.hazard(tile, Who::Hero).is_some()
    }

    fn route(&self, traps: Traps, is_goal: &dyn Fn(IVec2) -> bool) -> Option<Vec<IVec2>> {
        let floor = self.floor();
        let toll = |tile: IVec2| {
            if !self.has_seen(tile) || floor.is_gate(tile) && !is_goal(tile) {
                return None;
            }
            let is_trapped = self.is_perilous(tile);
            if is_trapped && traps == Traps::Avoided {
                return None;
            }
            let is_held = floor.foe_at(tile).is_some_and(|foe| self.foe(foe).mood == Mood::Resting);
            Some(if is_trapped || is_held { DETOUR } else { 0 })
        };
        self.layout.grid.steps_to(self.hero().at, is_goal, &toll)
    }

    /// Returns the tiles from the hero's to `goal`, without the hero's own.
    pub fn route_to(&self, goal: IVec2) -> Option<Vec<IVec2>> {
        safest(|traps| self.route(traps, &|tile| tile == goal))
    }

    /// Returns the first step of the route to a tile, as one of [`WAYS`](crate::delve::WAYS).
    pub fn way_to(&self, tile: IVec2) -> Option<IVec2> {
        Some(*self.route_to(tile)?.first()? - self.hero().at)
    }

    /// Returns a step toward the nearest item to pick up, or else toward the nearest edge of what has been seen.
    /// Returns `None` if there is neither.
    pub fn way_to_explore(&self) -> Option<IVec2> {
        Some(*self.route_to_explore()?.first()? - self.hero().at)
    }

    /// Returns the whole of the route whose first step is [`way_to_explore`](Self::way_to_explore). It opens no vault.
    pub fn route_to_explore(&self) -> Option<Vec<IVec2>> {
        let here = self.hero().at;
        let is_wanted = |lying: &&FloorItem| {
            !lying.is_left
                && lying.at != here
                && self.has_seen(lying.at)
                && !self.floor().vault.is_some_and(|vault| vault.holds(lying.at))
                && self.hero().has_room_for(&lying.item, &self.rules)
        };
        let wanted: Vec<IVec2> = self.floor().lying.iter().filter(is_wanted).map(|lying| lying.at).collect();
        let is_edge =
            |tile| tile != here && !self.floor().seen.has_all_around(&self.layout, tile) && !self.floor().is_gate(tile);
        safest(|traps| {
            let to_find = if wanted.is_empty() { None } else { self.route(traps, &|tile| wanted.contains(&tile)) };
            to_find.or_else(|| self.route(traps, &is_edge))
        })
    }
}
