//! Shares the search for a way between all who make for one tile. It spreads from the goal, only as far as it is asked to.
//!
//! What it answers does not depend on what it has been asked before, so it is no part of a game's state.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::sync::{Mutex, PoisonError};

use glam::IVec2;

use super::Grid;

/// This many searches are kept.
const MOST_SEARCHES: usize = 48;

/// The searches that were last used, with the latest last.
#[derive(Debug, Default)]
pub(super) struct Routes(Mutex<Vec<Search>>);

#[derive(Debug)]
struct Search {
    goal: IVec2,
    radius: f32,
    /// The least cost found so far from each tile to the goal, row by row.
    costs: Vec<i32>,
    frontier: BinaryHeap<Reverse<Reached>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Reached {
    cost: i32,
    index: usize,
}

impl Routes {
    /// Returns the first tiles of the best way, with the start. Both ends must be in the grid.
    pub fn path(&self, grid: &Grid, [start, goal]: [IVec2; 2], radius: f32, most_steps: usize) -> Option<Vec<IVec2>> {
        // Bodies that are narrower than a tile all fit on every one.
        let radius = radius.max(0.5);
        let mut searches = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let known = searches.iter().position(|search| search.goal == goal && search.radius == radius);
        let mut search = match known {
            Some(index) => searches.remove(index),
            None => Search::new(grid, goal, radius)?,
        };
        let path = search.path_from(grid, start, most_steps);
        if searches.len() == MOST_SEARCHES {
            searches.remove(0);
        }
        searches.push(search);
        path
    }
}

impl Search {
    fn new(grid: &Grid, goal: IVec2, radius: f32) -> Option<Self> {
        let index = grid.index(goal).filter(|_| !grid.is_wall(goal))?;
        let mut costs = vec![i32::MAX; grid.walls.len()];
        costs[index] = 0;
        Some(Self { goal, radius, costs, frontier: [Reverse(Reached { cost: 0, index })].into() })
    }

    fn path_from(&mut self, grid: &Grid, start: IVec2, most_steps: usize) -> Option<Vec<IVec2>> {
        self.spread_to(grid, grid.index(start).filter(|_| !grid.is_wall(start))?);
        let mut path = vec![start];
        let mut here = start;
        while here != self.goal && path.len() <= most_steps {
            let by = |next: IVec2| {
                let cost = self.costs[grid.index(next)?].checked_add(grid.cost_of_step(here, next, self.radius))?;
                Some((cost, next.distance_squared(self.goal), next.to_array()))
            };
            // Of two ways that cost the same, it takes the one that keeps nearer the straight line.
            let (_, _, next) = grid.steps_from(here).filter(|&next| next != here).filter_map(by).min()?;
            here = next.into();
            path.push(here);
        }
        Some(path)
    }

    /// Goes on until the cost from the tile of this index is final, as are all that are less.
    fn spread_to(&mut self, grid: &Grid, wanted: usize) {
        while let Some(&Reverse(Reached { cost, index })) = self.frontier.peek()
            && cost < self.costs[wanted]
        {
            self.frontier.pop();
            if cost > self.costs[index] {
                continue;
            }
            let tile = grid.tile_of(index);
            for before in grid.steps_from(tile) {
                let cost = cost + grid.cost_of_step(before, tile, self.radius);
                if let Some(index) = grid.index(before).filter(|&index| cost < self.costs[index]) {
                    self.costs[index] = cost;
                    self.frontier.push(Reverse(Reached { cost, index }));
                }
            }
        }
    }
}

/// A copy of a grid starts its own searches.
impl Clone for Routes {
    fn clone(&self) -> Self {
        Self::default()
    }
}

/// What has been searched makes no difference between two grids.
impl PartialEq for Routes {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl Eq for Routes {}

#[cfg(test)]
mod tests {
    use pathfinding::directed::dijkstra::dijkstra;

    use super::*;
    use crate::Dice;

    #[test]
    fn a_shared_search_gives_a_cheapest_way_whatever_it_was_asked_before() {
        let mut dice = Dice::new(1);
        let walls = (0..90 * 90).map(|_| dice.roll(0..=99) < 30).collect();
        let grid = Grid::new(IVec2::splat(90), walls);
        let floor: Vec<IVec2> = grid.tiles().filter(|&tile| !grid.is_wall(tile)).collect();
        let mut found = 0;
        for number in 0..60 {
            let start = dice.pick(floor.iter().copied()).unwrap();
            let goal = floor[1500 + number % 3 * 900];
            let radius = [0.3, 0.9][number % 2];
            let path_in = |grid: &Grid| grid.path(start.as_vec2(), goal.as_vec2(), radius, usize::MAX);
            let path = path_in(&grid);
            assert_eq!(path, path_in(&grid.clone()));
            let grid = &grid;
            let steps =
                |&here: &IVec2| grid.steps_from(here).map(move |next| (next, grid.cost_of_step(here, next, radius)));
            let cost =
                path.map(|path| path.windows(2).map(|step| grid.cost_of_step(step[0], step[1], radius)).sum::<i32>());
            assert_eq!(cost, dijkstra(&start, steps, |&tile| tile == goal).map(|(_, cost)| cost));
            found += usize::from(cost.is_some());
        }
        assert!(found > 30);
    }
}
