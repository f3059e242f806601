//! Holds what covers the tiles of a Delve floor, and says how doors, water, grass, fire, gas and smoke act on each other.

use glam::IVec2;
use pathfinding::directed::bfs::bfs_reach;
use serde::{Deserialize, Serialize};

use super::WAYS;
use crate::{Layout, Tile};

/// How many turns each of these lasts.
const FIRE_TURNS: u8 = 4;
const GAS_TURNS: u8 = 7;
const SMOKE_TURNS: u8 = 9;
/// Steam is smoke that lasts this many turns.
const STEAM_TURNS: u8 = 4;
/// Gas that has this many turns left drifts to the next tiles, where it has two fewer.
const DRIFTS_FROM: u8 = 6;

/// What can be spilt on the ground.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Matter {
    Fire,
    Gas,
    Smoke,
    Water,
    Grass,
}

/// What lies on a tile for good. Saves hold the number of a variant, so a new one goes last.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Surface {
    Bare,
    Grass,
    Water,
    /// It is open while someone stands in it.
    Door,
    /// The door of a vault, which only the hero can open. It is then a plain door.
    Gate,
    Ash,
}

/// One tile's surface, and the turns for which fire, gas and smoke will stay on it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Patch {
    pub at: IVec2,
    pub surface: Surface,
    pub fire: u8,
    pub gas: u8,
    pub smoke: u8,
}

/// The tiles that differ from the map, in reading order.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Ground(Vec<Patch>);

impl Matter {
    pub const ALL: [Self; 5] = [Self::Fire, Self::Gas, Self::Smoke, Self::Water, Self::Grass];
    /// Water takes this much a turn from what is fiery.
    pub const QUENCH: u32 = 3;

    pub fn name(self) -> &'static str {
        ["fire", "gas", "smoke", "water", "grass"][self as usize]
    }

    /// Returns the health that it takes from whoever ends a turn in it.
    pub fn damage(self) -> u32 {
        match self {
            Self::Fire => 2,
            Self::Gas => 1,
            _ => 0,
        }
    }
}

impl Patch {
    pub fn is_door(self) -> bool {
        matches!(self.surface, Surface::Door | Surface::Gate)
    }

    pub fn can_catch_fire(self) -> bool {
        self.fire == 0 && (self.gas > 0 || matches!(self.surface, Surface::Grass | Surface::Door))
    }

    /// Says whether anything on it will pass in time.
    pub fn is_astir(self) -> bool {
        self.fire > 0 || self.gas > 0 || self.smoke > 0
    }

    fn with(mut self, matter: Matter) -> Self {
        match matter {
            Matter::Fire => {
                self.gas = 0;
                match self.surface {
                    Surface::Gate => {}
                    Surface::Water => self.smoke = self.smoke.max(STEAM_TURNS),
                    _ => {
                        self.surface = Surface::Ash;
                        self.fire = FIRE_TURNS;
                    }
                }
            }
            _ if self.is_door() => {}
            Matter::Gas if self.fire > 0 => self.fire = FIRE_TURNS,
            Matter::Gas => self.gas = GAS_TURNS,
            Matter::Smoke => self.smoke = SMOKE_TURNS,
            Matter::Water => {
                self.surface = Surface::Water;
                if self.fire > 0 {
                    self.fire = 0;
                    self.smoke = self.smoke.max(STEAM_TURNS);
                }
            }
            Matter::Grass if self.surface == Surface::Water || self.fire > 0 => {}
            Matter::Grass => self.surface = Surface::Grass,
        }
        self
    }
}

impl Ground {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn patches(&self) -> &[Patch] {
        &self.0
    }

    fn place_of(&self, tile: IVec2) -> Result<usize, usize> {
        self.0.binary_search_by_key(&[tile.y, tile.x], |patch| [patch.at.y, patch.at.x])
    }

    /// Returns what is on a tile. A pool of the map is water.
    pub fn at(&self, layout: &Layout, tile: IVec2) -> Patch {
        if let Ok(place) = self.place_of(tile) {
            return self.0[place];
        }
        let surface = if layout.tile(tile) == Tile::Pool { Surface::Water } else { Surface::Bare };
        Patch { at: tile, surface, fire: 0, gas: 0, smoke: 0 }
    }

    fn put(&mut self, patch: Patch) {
        match self.place_of(patch.at) {
            Ok(place) => self.0[place] = patch,
            Err(place) => self.0.insert(place, patch),
        }
    }

    pub fn lay(&mut self, layout: &Layout, tile: IVec2, surface: Surface) {
        self.put(Patch { surface, ..self.at(layout, tile) });
    }

    /// Returns a tile, and all that can be reached from it by steps that `may_step` allows.
    pub(super) fn flood(layout: &Layout, from: IVec2, may_step: &dyn Fn(IVec2, IVec2) -> bool) -> Vec<IVec2> {
        let next = |&here: &IVec2| {
            let beside = WAYS.into_iter().map(move |way| here + way);
            beside.filter(move |&there| layout.grid.adjoins(here, there) && may_step(here, there))
        };
        bfs_reach(from, next).collect()
    }

    /// Covers a round patch of ground. Nothing passes a door.
    pub fn spill(&mut self, layout: &Layout, matter: Matter, from: IVec2, reach: i32) {
        let may_step = |here: IVec2, there: IVec2| {
            there.distance_squared(from) <= reach * (reach + 1) && (here == from || !self.at(layout, here).is_door())
        };
        for tile in Self::flood(layout, from, &may_step) {
            self.put(self.at(layout, tile).with(matter));
        }
    }

    /// Lets a turn pass. Fire takes the next tiles of grass and the next doors, and a whole cloud of gas at once.
    pub(super) fn pass_turn(&mut self, layout: &Layout) {
        let astir: Vec<Patch> = self.0.iter().copied().filter(|patch| patch.is_astir()).collect();
        for patch in &mut self.0 {
            for turns in [&mut patch.fire, &mut patch.gas, &mut patch.smoke] {
                *turns = turns.saturating_sub(1);
            }
        }
        for patch in astir.iter().filter(|patch| patch.gas >= DRIFTS_FROM) {
            for tile in sides_of(layout, patch.at) {
                let beside = self.at(layout, tile);
                if !beside.is_door() && beside.fire == 0 {
                    self.put(Patch { gas: beside.gas.max(patch.gas - 2), ..beside });
                }
            }
        }
        let mut burning: Vec<IVec2> = astir.iter().filter(|patch| patch.fire > 0).map(|patch| patch.at).collect();
        while let Some(from) = burning.pop() {
            for tile in sides_of(layout, from) {
                let beside = self.at(layout, tile);
                if beside.can_catch_fire() {
                    self.put(beside.with(Matter::Fire));
                    if beside.gas > 0 {
                        burning.push(tile);
                    }
                }
            }
        }
    }
}

/// Returns the open tiles that share a side with a tile.
fn sides_of(layout: &Layout, tile: IVec2) -> impl Iterator<Item = IVec2> {
    WAYS[..4].iter().map(move |&way| tile + way).filter(|&beside| !layout.grid.is_wall(beside))
}
