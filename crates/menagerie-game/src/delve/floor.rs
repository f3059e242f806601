//! Holds one floor of Delve as it stands, and answers questions about steps and sight between its tiles.

use glam::IVec2;
use pathfinding::directed::dijkstra::dijkstra;
use serde::{Deserialize, Serialize};

use super::{Foe, FoeId, Ground, Item, Trap};
use crate::turns::Turns;
use crate::{Grid, Layout, Seen, ShortId};

/// The eight steps: up, down, left and right, and then the diagonals.
pub const WAYS: [IVec2; 8] =
    [IVec2::NEG_Y, IVec2::Y, IVec2::NEG_X, IVec2::X, IVec2::NEG_ONE, IVec2::new(1, -1), IVec2::new(-1, 1), IVec2::ONE];

/// Nothing is summoned or split off once a floor has had this many foes.
pub const MOST_FOES: usize = 40;

/// A floor's vault, while it is sealed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Vault {
    /// The ID of its kind.
    pub id: ShortId,
    pub gate: IVec2,
    /// Its top left tile and its bottom right one.
    pub corners: [IVec2; 2],
}

/// An item that lies on the floor.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct FloorItem {
    pub item: Item,
    pub at: IVec2,
    /// True if the hero dropped it, and so does not pick it up in passing.
    pub is_left: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Floor {
    /// The floor's number, counted from 1 at the top.
    pub depth: u32,
    /// The rows of the map, as [`Layout`] reads them.
    pub map: Vec<String>,
    #[serde(with = "crate::packed")]
    pub seen: Seen,
    /// Every foe of the floor, the dead among them.
    pub foes: Vec<Foe>,
    /// The order in which the foes who are awake act, the quickest first.
    pub turns: Turns<FoeId>,
    pub traps: Vec<Trap>,
    pub lying: Vec<FloorItem>,
    /// The tiles on which someone has torn at a bear trap.
    pub blood: Vec<IVec2>,
    #[serde(default, skip_serializing_if = "Ground::is_empty", with = "crate::packed")]
    pub ground: Ground,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub vault: Option<Vault>,
}

impl Vault {
    pub fn holds(&self, tile: IVec2) -> bool {
        let [min, max] = self.corners;
        tile.cmpge(min).all() && tile.cmple(max).all()
    }
}

/// Returns the steps between two tiles with nothing in the way. A diagonal is one step.
pub fn steps_between(from: IVec2, to: IVec2) -> i32 {
    (to - from).abs().max_element()
}

impl Floor {
    /// Returns a floor with nothing on it, and the layout of its map.
    ///
    /// # Panics
    /// Panics on a map that [`Layout::of_stage`] refuses.
    pub fn bare(map: Vec<String>, depth: u32) -> (Self, Layout) {
        let layout = Layout::of_stage(&map);
        let floor = Self {
            depth,
            map,
            seen: Seen::new(&layout),
            foes: Vec::new(),
            turns: Turns::default(),
            traps: Vec::new(),
            lying: Vec::new(),
            blood: Vec::new(),
            ground: Ground::default(),
            vault: None,
        };
        (floor, layout)
    }

    pub fn living(&self) -> impl Iterator<Item = (FoeId, &Foe)> + Clone {
        self.foes.iter().enumerate().filter(|(_, foe)| foe.is_alive()).map(|(number, foe)| (FoeId(number), foe))
    }

    pub fn foe_at(&self, tile: IVec2) -> Option<FoeId> {
        self.living().find(|(_, foe)| foe.at == tile).map(|(id, _)| id)
    }

    /// Says whether a tile is the gate of a vault that is still sealed.
    pub fn is_gate(&self, tile: IVec2) -> bool {
        self.vault.is_some_and(|vault| vault.gate == tile)
    }

    /// Returns the index of a trap on this tile that has yet to spring.
    pub fn trap_at(&self, tile: IVec2) -> Option<usize> {
        self.traps.iter().position(|trap| trap.at == tile && !trap.is_sprung)
    }

    /// Returns a trap on this tile that has yet to spring, and that the hero knows of.
    pub fn known_trap_at(&self, tile: IVec2) -> Option<&Trap> {
        self.trap_at(tile).map(|place| &self.traps[place]).filter(|trap| trap.is_known)
    }
}

impl Grid {
    /// Says whether a step or a swing can go from one tile to the other. Neither cuts a corner.
    pub fn adjoins(&self, from: IVec2, to: IVec2) -> bool {
        steps_between(from, to) == 1
            && ![to, from.with_x(to.x), from.with_y(to.y)].iter().any(|&tile| self.is_wall(tile))
    }

    /// Says whether either tile can be seen from the other, so that sight is always mutual.
    pub fn is_clear(&self, from: IVec2, to: IVec2) -> bool {
        self.can_see(from.as_vec2(), to.as_vec2()) || self.can_see(to.as_vec2(), from.as_vec2())
    }

    /// Returns the tiles of the cheapest way to a goal, without `from`. `toll` gives the extra cost of entering a tile,
    /// in steps, or `None` if the tile cannot be entered.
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
        let (mut tiles, _cost) = dijkstra(&from, next, |&tile| is_goal(tile))?;
        Some(tiles.split_off(1))
    }
}
