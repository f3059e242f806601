//! Shades the floor that is out of sight, and fades it into the dark where nothing more is known.

use glam::{FloatExt, IVec2, Vec2};
use menagerie_game::delve::Run;
use menagerie_stage::raised;
use menagerie_stage::scenery::Fringe;
use monster_render::{FlatVertex, Paint};

/// How dark a tile is that has been seen, but is out of sight, from 0 to 1.
const REMEMBERED: f32 = 0.45;
/// A tile that has not been seen is at least this dark.
const UNKNOWN: f32 = 0.72;
/// The offsets from a tile to its corners, as two triangles. Corner `(0, 0)` is the tile's north-west one.
const TRIANGLES: [[i32; 2]; 6] = [[0, 0], [0, 1], [1, 1], [0, 0], [1, 1], [1, 0]];

/// Gives the triangles that darken a floor to `color`. Each corner blends the tiles that meet there, so no edge shows.
pub fn darkness(run: &Run, fringe: &Fringe, color: [u8; 3]) -> Vec<FlatVertex> {
    let grid = &run.layout().grid;
    // A wall that has been seen has no darkness of its own.
    let of_tile = |tile: IVec2| match (run.has_seen(tile), grid.is_wall(tile)) {
        (true, true) => None,
        (true, false) => Some(if run.sees(tile) { 0.0 } else { REMEMBERED }),
        (false, _) => Some(UNKNOWN.lerp(1.0, fringe.remoteness(tile))),
    };
    let of_corner = |corner: IVec2| {
        let meeting = [IVec2::ZERO, IVec2::X, IVec2::Y, IVec2::ONE].map(|offset| of_tile(corner - offset));
        let meeting = meeting.into_iter().flatten();
        let is_at_edge = meeting.clone().any(|darkness| darkness >= 1.0);
        if is_at_edge { 1.0 } else { meeting.clone().sum::<f32>() / meeting.count() as f32 }
    };
    let seen_floor = grid.tiles().filter(|&tile| run.has_seen(tile) && !grid.is_wall(tile));
    let mut vertices = Vec::new();
    for tile in seen_floor.chain(fringe.tiles()) {
        let corners = TRIANGLES.map(|offset| tile + IVec2::from(offset));
        if corners.iter().any(|&corner| of_corner(corner) > 0.0) {
            vertices.extend(corners.map(|corner| FlatVertex {
                position: raised(corner.as_vec2() - Vec2::splat(0.5), 0.015),
                paint: Paint::new(color, of_corner(corner)),
            }));
        }
    }
    vertices
}
