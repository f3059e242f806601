//! Finding the hero's way, by what the hero knows. The pointer, the explore key and the bots all walk so.

use glam::IVec2;

use super::Run;
use crate::Grid;
use crate::delve::Mood;

/// Steps that the hero will go out of the way to miss a foe that is standing still, or one more known trap.
const DETOUR: u32 = 40;

/// Whether a route may go over known traps.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Traps {
    Avoided,
    Crossed,
}

/// A route crosses a known trap only where there is no other, however long.
fn safest<T>(find: impl Fn(Traps) -> Option<T>) -> Option<T> {
    find(Traps::Avoided).or_else(|| find(Traps::Crossed))
}

impl Run {
    fn route(&self, traps: Traps, is_goal: &dyn Fn(IVec2) -> bool) -> Option<Vec<IVec2>> {
        let floor = self.floor();
        let toll = |tile: IVec2| {
            let is_trapped = floor.known_trap_at(tile).is_some();
            if !self.has_seen(tile) || is_trapped && traps == Traps::Avoided {
                return None;
            }
            let is_held = floor.foe_at(tile).is_some_and(|foe| self.foe(foe).mood == Mood::Resting);
            Some(if is_trapped || is_held { DETOUR } else { 0 })
        };
        self.layout.grid.steps_to(self.hero().at, is_goal, &toll)
    }

    /// The tiles from the hero's to this one, over those that have been seen.
    pub fn route_to(&self, goal: IVec2) -> Option<Vec<IVec2>> {
        safest(|traps| self.route(traps, &|tile| tile == goal))
    }

    /// The first step of that route.
    pub fn way_to(&self, tile: IVec2) -> Option<IVec2> {
        Some(*self.route_to(tile)?.first()? - self.hero().at)
    }

    /// Toward the nearest thing to pick up, or else the nearest edge of what has been seen. `None` if there is neither.
    pub fn way_to_explore(&self) -> Option<IVec2> {
        let (here, lying) = (self.hero().at, self.floor().lying.iter());
        let wanted = lying.filter(|it| !it.is_left && it.at != here && self.has_seen(it.at));
        let wanted: Vec<IVec2> =
            wanted.filter(|it| self.hero().has_room_for(&it.item, &self.rules)).map(|it| it.at).collect();
        let is_edge = |tile| Grid::around(tile, 1).any(|beside| !self.has_seen(beside));
        let route = safest(|traps| {
            let to_find = if wanted.is_empty() { None } else { self.route(traps, &|tile| wanted.contains(&tile)) };
            to_find.or_else(|| self.route(traps, &is_edge))
        })?;
        Some(*route.first()? - here)
    }
}
