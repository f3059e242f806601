//! Generated floors.

use std::collections::BTreeSet;

use glam::IVec2;
use menagerie_game::delve::*;
use menagerie_game::{Grid, Layout};

use crate::table::*;

fn fault(floor: &Floor, layout: &Layout) -> Option<&'static str> {
    let start = Grid::tile_at(layout.start);
    let grid = &layout.grid;
    let mut reached = BTreeSet::from([start.to_array()]);
    let mut edge = vec![start];
    while let Some(from) = edge.pop() {
        edge.extend(
            WAYS.map(|way| from + way)
                .into_iter()
                .filter(|&to| grid.adjoins(from, to) && reached.insert(to.to_array())),
        );
    }
    let things = floor
        .foes
        .iter()
        .map(|foe| foe.at)
        .chain(floor.traps.iter().map(|trap| trap.at))
        .chain(floor.lying.iter().map(|lying| lying.at));
    let things: Vec<IVec2> = things.chain(layout.stair.map(Grid::tile_at)).chain([start]).collect();
    let faults = [
        (grid.tiles().any(|tile| !grid.is_wall(tile) && !reached.contains(&tile.to_array())), "some floor is cut off"),
        (
            layout.stair.is_none() || things.iter().any(|tile| !reached.contains(&tile.to_array())),
            "something is out of reach",
        ),
        (things.iter().map(IVec2::to_array).collect::<BTreeSet<_>>().len() < things.len(), "two things share a tile"),
        (floor.foes.iter().any(|foe| steps_between(foe.at, start) < 4), "a foe is beside the hero"),
    ];
    faults.into_iter().find(|&(is_found, _)| is_found).map(|(_, fault)| fault)
}

#[test]
fn thirteen_hundred_floors_are_connected_with_a_stair_and_nothing_on_the_hero() {
    let mut maps = BTreeSet::new();
    let mut met = BTreeSet::new();
    for (seed, depth) in (0..100).flat_map(|seed| (1..=FLOORS).map(move |depth| (seed, depth))) {
        let (floor, layout) = Floor::generate(&RULES, seed, depth);
        assert_eq!(fault(&floor, &layout), None, "seed {seed}, floor {depth}");
        assert_eq!(floor.foes.len(), [3, 3, 3, 4, 4, 4, 5, 5, 5, 6, 6, 6, 7][depth as usize - 1]);
        for foe in &floor.foes {
            assert!(RULES.roster().band_of(RULES.row(&foe.monster)).unwrap().from <= depth);
            met.insert(foe.monster.clone());
        }
        maps.insert(floor.map);
    }
    assert_eq!((maps.len(), met.len()), (1300, RULES.roster().rows.len()));
}

#[test]
fn the_check_sees_a_broken_floor() {
    let bare = |rows: &[&str]| Floor::bare(rows.iter().map(|row| row.to_string()).collect(), 1);
    let (cut, cut_layout) = bare(&["@#", "#>"]);
    let (mut crowded, layout) = bare(&["@.>"]);
    crowded.foes.push(foe("rat").placed(Grid::tile_at(layout.start)));
    assert_eq!(
        [fault(&cut, &cut_layout), fault(&crowded, &layout)],
        [Some("some floor is cut off"), Some("two things share a tile")]
    );
}

#[test]
fn a_floor_depends_on_the_seed_and_not_on_the_play_and_exploring_sees_all_of_it() {
    let mut run = Run::staged(RULES.clone(), hero(&["plate+20", "mace+20"]), Floor::generate(&RULES, 5, 1), 5);
    assert!(!run.has_seen(run.stair().unwrap()));
    while let Some(way) = run.way_to_explore() {
        run.command(Command::Step(way)).unwrap();
    }
    assert!(
        run.floor().lying.is_empty()
            && run.layout().grid.tiles().all(|tile| run.layout().grid.is_wall(tile) || run.has_seen(tile))
    );
    while let Some(way) = run.way_to(run.stair().unwrap()) {
        run.command(Command::Step(way)).unwrap();
    }
    run.command(Command::Descend).unwrap();
    let (fresh, _) = Floor::generate(&RULES, 5, 2);
    assert_eq!((&run.floor().map, &run.floor().lying), (&fresh.map, &fresh.lying));
}
