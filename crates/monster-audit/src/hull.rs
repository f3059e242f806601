//! Fills the inside of a trunk with a grid of cells that each know their depth. The trunk's surface need not be closed:
//! a rib cage and a robe have an inside too.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use glam::{IVec3, Vec3};
use monster_rig::JointIndex;

/// The trunk's bounds are cut into about this many cells.
const CELLS: f32 = 14_000.0;
/// No side of the bounds is cut into more than this many.
const MOST_ALONG: f32 = 96.0;
/// A trunk whose middle is fewer cells deep than this is too thin to have an inside.
const LEAST_CELLS_DEEP: f32 = 2.5;
/// A thinner section, such as a neck, is measured as if it were this share as deep as the deepest.
const THINNEST_SECTION: f32 = 0.6;

pub struct Hull {
    /// The lowest corner of the first cell. A layer of empty cells lies all around the trunk.
    corner: Vec3,
    /// The length of a cell's side, in metres.
    side: f32,
    counts: IVec3,
    cells: Vec<Cell>,
    joints: BTreeSet<JointIndex>,
}

#[derive(Clone, Copy, Default)]
pub struct Cell {
    /// From 0, outside, to 1 in the middle of the section that its joint carries.
    pub depth: f32,
    /// The joint that carries the nearest surface.
    pub joint: Option<JointIndex>,
}

impl Hull {
    /// Builds a hull from points of a surface at rest, each with its joint. It gives `None` if they enclose nothing.
    pub fn around(surface: &[(Vec3, JointIndex)]) -> Option<Self> {
        let min = surface.iter().map(|(point, _)| *point).reduce(Vec3::min)?;
        let max = surface.iter().map(|(point, _)| *point).reduce(Vec3::max)?;
        let extent = max - min;
        let side = (extent.element_product() / CELLS).cbrt().max(extent.max_element() / MOST_ALONG);
        if !side.is_normal() {
            return None;
        }
        let counts = (extent / side).as_ivec3() + 3;
        let cells = vec![Cell::default(); counts.element_product() as usize];
        let joints = surface.iter().map(|(_, joint)| *joint).collect();
        let mut hull = Self { corner: min - side, side, counts, cells, joints };
        for &(point, joint) in surface {
            if let Some(index) = hull.index_of(hull.place_of(point)) {
                hull.cells[index].joint = Some(joint);
            }
        }
        let inside = hull.enclosed_cells();
        hull.spread_joints();
        hull.measure_depths(&inside)?;
        Some(hull)
    }

    /// Returns the joints that carry the trunk.
    pub fn joints(&self) -> impl Iterator<Item = JointIndex> {
        self.joints.iter().copied()
    }

    /// Returns the cell at a point of the rest pose.
    pub fn cell_at(&self, point: Vec3) -> Cell {
        self.index_of(self.place_of(point)).map(|index| self.cells[index]).unwrap_or_default()
    }

    fn place_of(&self, point: Vec3) -> IVec3 {
        ((point - self.corner) / self.side).floor().as_ivec3()
    }

    fn index_of(&self, place: IVec3) -> Option<usize> {
        let is_in_grid = place.cmpge(IVec3::ZERO).all() && place.cmplt(self.counts).all();
        is_in_grid.then(|| (place.x + self.counts.x * (place.y + self.counts.y * place.z)) as usize)
    }

    fn places(&self) -> impl DoubleEndedIterator<Item = (usize, IVec3)> + use<> {
        let IVec3 { x: across, y: up, .. } = self.counts;
        let place_of = move |index: i32| IVec3::new(index % across, index / across % up, index / across / up);
        (0..self.counts.element_product()).map(move |index| (index as usize, place_of(index)))
    }

    /// A cell is inside if surface lies on it or beyond it in at least five of the six directions.
    fn enclosed_cells(&self) -> Vec<bool> {
        let mut walls = vec![0; self.cells.len()];
        for axis in IVec3::AXES {
            self.count_walls(self.places(), -axis, &mut walls);
            self.count_walls(self.places().rev(), axis, &mut walls);
        }
        walls.into_iter().map(|count| count >= 5).collect()
    }

    /// Adds 1 for each cell that has surface in a direction. `places` must give a cell after its neighbour on that side.
    fn count_walls(&self, places: impl Iterator<Item = (usize, IVec3)>, direction: IVec3, walls: &mut [u8]) {
        let mut is_walled = vec![false; self.cells.len()];
        for (index, place) in places {
            let is_neighbour_walled = self.index_of(place + direction).is_some_and(|neighbour| is_walled[neighbour]);
            is_walled[index] = is_neighbour_walled || self.cells[index].joint.is_some();
            walls[index] += u8::from(is_walled[index]);
        }
    }

    /// Gives each cell the joint of the nearest one that has surface on it.
    fn spread_joints(&mut self) {
        let mut front: VecDeque<_> = self.places().filter(|&(index, _)| self.cells[index].joint.is_some()).collect();
        while let Some((index, place)) = front.pop_front() {
            for next in IVec3::AXES.into_iter().flat_map(|axis| [place + axis, place - axis]) {
                if let Some(neighbour) = self.index_of(next).filter(|&neighbour| self.cells[neighbour].joint.is_none())
                {
                    self.cells[neighbour].joint = self.cells[index].joint;
                    front.push_back((neighbour, next));
                }
            }
        }
    }

    /// Finds each cell's distance to the outside, in one sweep forward and one back.
    fn measure_depths(&mut self, inside: &[bool]) -> Option<()> {
        let mut depths: Vec<f32> = inside.iter().map(|&is_inside| if is_inside { f32::MAX } else { 0.0 }).collect();
        let steps: Vec<IVec3> = (0..27).map(|index| IVec3::new(index % 3, index / 3 % 3, index / 9) - 1).collect();
        for (index, place) in self.places().chain(self.places().rev()).filter(|&(index, _)| inside[index]) {
            for &step in &steps {
                let neighbour = self.index_of(place + step).map_or(0.0, |neighbour| depths[neighbour]);
                depths[index] = depths[index].min(neighbour + step.as_vec3().length());
            }
        }
        let deepest = depths.iter().copied().reduce(f32::max).filter(|&deepest| deepest >= LEAST_CELLS_DEEP)?;
        let mut middles: BTreeMap<Option<JointIndex>, f32> = BTreeMap::new();
        for (cell, &depth) in self.cells.iter().zip(&depths) {
            let middle = middles.entry(cell.joint).or_insert(deepest * THINNEST_SECTION);
            *middle = middle.max(depth);
        }
        for (cell, depth) in self.cells.iter_mut().zip(depths) {
            // The outermost cells hold the surface itself.
            cell.depth = ((depth - 1.0) / (middles[&cell.joint] - 1.0)).max(0.0);
        }
        Some(())
    }
}
