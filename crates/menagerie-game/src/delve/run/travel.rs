//! Finding the hero's way, by what the hero knows. The pointer, the explore key and the bots all walk so.

use glam::IVec2;

use super::Run;
use crate::Grid;
use crate::delve::Mood;

/// Steps that the hero will go out of the way to miss a known trap, or a foe that is standing still.
const DETOUR: u32 = 40;

impl Run {
    fn route(&self, is_goal: &dyn Fn(IVec2) -> bool) -> Option<Vec<IVec2>> {
        let floor = self.floor();
        let toll = |it: IVec2| {
            let is_trapped = floor.trap_at(it).is_some_and(|it| floor.traps[it].is_known);
            let is_held = floor.foe_at(it).is_some_and(|it| self.foe(it).mood == Mood::Resting);
            self.has_seen(it).then_some(if is_trapped || is_held { DETOUR } else { 0 })
        };
        self.layout.grid.steps_to(self.hero().at, is_goal, &toll)
    }

    /// The tiles from the hero's to this one, over those that have been seen.
    pub fn route_to(&self, tile: IVec2) -> Option<Vec<IVec2>> {
        self.route(&|it| it == tile)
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
        let to_find = (!wanted.is_empty()).then(|| self.route(&|it| wanted.contains(&it))).flatten();
        let route = to_find.or_else(|| self.route(&|it| Grid::around(it, 1).any(|it| !self.has_seen(it))))?;
        Some(*route.first()? - here)
    }
}
