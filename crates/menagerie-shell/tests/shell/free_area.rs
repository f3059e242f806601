//! Tests which part of the stage is left to the camera once the panels have been measured.

use glam::Vec2;
use menagerie_shell::panel::{Rect, free_area};

/// The stage is 1000 by 500 pixels, and does not start at the window's corner.
const STAGE: [f32; 4] = [100.0, 50.0, 1100.0, 550.0];

/// Each rectangle is its left, top, right and bottom in pixels. The result is the same four, as percentages of the stage.
fn free_percent(stage: [f32; 4], bounds: [f32; 4], covers: &[[f32; 4]]) -> [f32; 4] {
    let rect = |[left, top, right, bottom]: [f32; 4]| Rect { min: Vec2::new(left, top), max: Vec2::new(right, bottom) };
    let free = free_area(rect(stage), rect(bounds), covers.iter().copied().map(rect));
    [free.min.x, free.min.y, free.max.x, free.max.y].map(|share| (share * 100.0).round())
}

#[test]
fn with_nothing_over_it_the_free_area_is_its_bounds() {
    assert_eq!(free_percent(STAGE, STAGE, &[]), [0.0, 0.0, 100.0, 100.0]);
    assert_eq!(free_percent(STAGE, [200.0, 100.0, 1100.0, 450.0], &[]), [10.0, 10.0, 100.0, 80.0]);
}

#[test]
fn each_panel_leaves_the_largest_part_beside_it() {
    let bottom_bar = [300.0, 450.0, 900.0, 550.0];
    let left_sheet = [100.0, 100.0, 400.0, 400.0];
    assert_eq!(free_percent(STAGE, STAGE, &[bottom_bar]), [0.0, 0.0, 100.0, 80.0]);
    assert_eq!(free_percent(STAGE, STAGE, &[left_sheet]), [30.0, 0.0, 100.0, 100.0]);
    assert_eq!(free_percent(STAGE, STAGE, &[bottom_bar, left_sheet]), [30.0, 0.0, 100.0, 80.0]);
}

#[test]
fn a_panel_that_is_hidden_or_elsewhere_takes_nothing() {
    let hidden = [600.0, 300.0, 600.0, 300.0];
    let beside_the_stage = [1100.0, 50.0, 1400.0, 550.0];
    assert_eq!(free_percent(STAGE, STAGE, &[hidden, beside_the_stage]), [0.0, 0.0, 100.0, 100.0]);
}

#[test]
fn a_quarter_of_each_side_is_left_whatever_is_measured() {
    assert_eq!(free_percent(STAGE, STAGE, &[STAGE]), [0.0, 0.0, 100.0, 25.0]);
    assert_eq!(free_percent(STAGE, STAGE, &[[100.0, 50.0, 1050.0, 550.0]]), [75.0, 0.0, 100.0, 100.0]);
    assert_eq!(free_percent([0.0; 4], [0.0; 4], &[]), [0.0, 0.0, 25.0, 25.0]);
}
