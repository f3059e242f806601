//! Lines of sight and walking on the dungeon's grid.

use glam::Vec2;
use menagerie_game::{Grid, ring};
use monster_runtime::Terrain;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

#[test]
fn a_line_stops_at_the_first_wall() {
    let grid = Grid::from_rows(&[".....", "...#.", "....."]);
    assert_eq!(grid.wall_between(Vec2::new(-2.0, 0.0), Vec2::new(2.0, 0.0)), Some(0.625));
    assert_eq!(grid.wall_between(Vec2::new(-2.0, 0.6), Vec2::new(2.0, 0.6)), None);
    assert_eq!(grid.wall_between(Vec2::ZERO, Vec2::ZERO), None);
    assert!(grid.wall_between(Vec2::ZERO, Vec2::NEG_X * 1e30).is_some());
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(3), failure_persistence: None, ..Default::default() })]

    #[test]
    fn a_body_finds_its_way_and_never_enters_a_wall(
        from in prop::array::uniform2(-4.4f32..4.4), to in prop::array::uniform2(-4.4f32..4.4), radius in 0.2f32..0.9
    ) {
        let grid = ring::grid();
        let mut at = Vec2::from(from);
        let to = Vec2::from(to);
        let is_floor = |point| !grid.is_wall(Grid::tile_at(point));
        prop_assume!(grid.step(at, at, radius) == at && is_floor(at) && is_floor(to));
        for _ in 0..400 {
            at = grid.step(at, at.move_towards(grid.waypoint(at, to, radius), 0.06), radius);
            prop_assert!(!grid.is_wall(Grid::tile_at(at)));
        }
        prop_assert!(at.distance(to) <= radius * 1.5, "stuck at {}", at);
    }
}
