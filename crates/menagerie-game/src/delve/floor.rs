//! One floor as it stands, and the geometry of steps and sight.

use glam::IVec2;
use pathfinding::directed::dijkstra::dijkstra;
use serde::{Deserialize, Serialize};

use super::{Foe, FoeId, Item, Trap};
use crate::turns::Turns;
use crate::{Grid, Layout, Seen};

/// The eight steps: up, down, left and right, and then the diagonals.
pub const WAYS: [IVec2; 8] =
    [IVec2::NEG_Y, IVec2::Y, IVec2::NEG_X, IVec2::X, IVec2::NEG_ONE, IVec2::new(1, -1), IVec2::new(-1, 1), IVec2::ONE];

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct FloorItem {
    pub item: Item,
    pub at: IVec2,
    /// The hero dropped it, and so does not pick it up in passing.
    pub is_left: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Floor {
    /// From 1.
    pub depth: u32,
    /// In the signs of a zone's.
    pub map: Vec<String>,
    #[serde(with = "crate::packed")]
    pub seen: Seen,
    pub foes: Vec<Foe>,
    /// Those who are awake, the quickest first.
    pub turns: Turns<FoeId>,
    pub traps: Vec<Trap>,
    pub lying: Vec<FloorItem>,
    pub blood: Vec<IVec2>,
}

/// With nothing in the way. A diagonal is one step.
pub fn steps_between(from: IVec2, to: IVec2) -> i32 {
    (to - from).abs().max_element()
}

impl Floor {
    /// # Panics
    /// On a map that a zone could not have.
    pub fn bare(map: Vec<String>, depth: u32) -> (Self, Layout) {
        let layout = Layout::of_stage(&map);
        let (seen, turns) = (Seen::new(&layout), Turns::default());
        let (foes, traps, lying, blood) = Default::default();
        (Self { depth, map, seen, foes, turns, traps, lying, blood }, layout)
    }

    pub fn living(&self) -> impl Iterator<Item = (FoeId, &Foe)> + Clone {
        self.foes.iter().enumerate().filter(|it| it.1.is_alive()).map(|(number, it)| (FoeId(number), it))
    }

    pub fn foe_at(&self, tile: IVec2) -> Option<FoeId> {
        self.living().find(|it| it.1.at == tile).map(|it| it.0)
    }

    /// One that has yet to spring.
    pub fn trap_at(&self, tile: IVec2) -> Option<usize> {
        self.traps.iter().position(|it| it.at == tile && !it.is_sprung)
    }

    /// One that has yet to spring, and that the hero knows of.
    pub fn known_trap_at(&self, tile: IVec2) -> Option<&Trap> {
        self.trap_at(tile).map(|place| &self.traps[place]).filter(|trap| trap.is_known)
    }
}

impl Grid {
    /// Whether a step or a swing can go from one tile to the other. Neither cuts a corner.
    pub fn adjoins(&self, from: IVec2, to: IVec2) -> bool {
        steps_between(from, to) == 1 && ![to, from.with_x(to.x), from.with_y(to.y)].iter().any(|&it| self.is_wall(it))
    }

    /// Whether each tile can be seen from the other.
    pub fn is_clear(&self, from: IVec2, to: IVec2) -> bool {
        self.can_see(from.as_vec2(), to.as_vec2()) || self.can_see(to.as_vec2(), from.as_vec2())
    }

    /// The tiles to the nearest goal, without the first. `toll` is in steps, and is `None` where there is no way.
    pub(super) fn steps_to(
        &self,
        from: IVec2,
        is_goal: &dyn Fn(IVec2) -> bool,
        toll: &dyn Fn(IVec2) -> Option<u32>,
    ) -> Option<Vec<IVec2>> {
        let next = |&here: &IVec2| {
            let open = WAYS.into_iter().filter(move |&way| self.adjoins(here, here + way));
            // A diagonal costs a hair more, which keeps a way straight.
            open.filter_map(move |way| Some((here + way, 64 * (1 + toll(here + way)?) + way.length_squared() as u32)))
        };
        Some(dijkstra(&from, next, |&it| is_goal(it))?.0.split_off(1))
    }
}
