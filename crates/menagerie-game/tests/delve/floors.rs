//! Generated floors.

use std::collections::BTreeSet;

use glam::IVec2;
use menagerie_game::delve::*;
use menagerie_game::{Grid, Layout};

use crate::table::*;

fn fault(floor: &Floor, layout: &Layout) -> Option<&'static str> {
    let start = Grid::tile_at(layout.start);
    let grid = &layout.grid;
    let reached_without = |shut: IVec2| {
        let mut reached = BTreeSet::from([start.to_array()]);
        let mut edge = vec![start];
        while let Some(from) = edge.pop() {
            let beside = WAYS.map(|way| from + way).into_iter();
            edge.extend(beside.filter(|&to| to != shut && grid.adjoins(from, to) && reached.insert(to.to_array())));
        }
        reached
    };
    let reached = reached_without(IVec2::MAX);
    let stair = layout.stair.map_or(start, Grid::tile_at);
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
        (
            floor.vault.is_some_and(|vault| reached_without(vault.gate).iter().any(|&tile| vault.holds(tile.into()))),
            "a vault leaks",
        ),
        (
            floor.vault.is_some_and(|vault| !reached_without(vault.gate).contains(&stair.to_array())),
            "a vault bars the stair",
        ),
        (floor.foes.iter().any(|foe| steps_between(foe.at, start) < 4), "a foe is beside the hero"),
    ];
    faults.into_iter().find(|&(is_found, _)| is_found).map(|(_, fault)| fault)
}

#[test]
fn thirteen_hundred_floors_are_connected_with_a_stair_and_nothing_on_the_hero() {
    let mut maps = BTreeSet::new();
    let mut met = BTreeSet::new();
    for (seed, depth) in (0..100).flat_map(|seed| (1..=FLOORS).map(move |depth| (seed, depth))) {
        let (floor, layout) = Floor::generate(&RULES, seed, depth, 0);
        assert_eq!(fault(&floor, &layout), None, "seed {seed}, floor {depth}");
        let roaming = || floor.foes.iter().filter(|foe| !floor.vault.is_some_and(|vault| vault.holds(foe.at)));
        assert_eq!(roaming().count(), [3, 3, 3, 5, 5, 5, 5, 5, 5, 6, 6, 6, 7][depth as usize - 1]);
        let keepers = floor.foes.iter().filter(|foe| RULES.row(&foe.monster).is_keeper);
        assert_eq!(keepers.count(), usize::from(depth == FLOORS));
        for foe in roaming() {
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
    let mut run = Run::staged(RULES.clone(), hero(&["plate+20", "mace+20"]), Floor::generate(&RULES, 5, 1, 0), 5);
    assert!(!run.has_seen(run.stair().unwrap()));
    while let Some(way) = run.way_to_explore() {
        run.command(Command::Step(way)).unwrap();
    }
    let is_sealed = |tile: IVec2| run.floor().vault.is_some_and(|vault| vault.holds(tile));
    assert!(run.floor().lying.iter().all(|lying| is_sealed(lying.at)));
    assert!(
        run.layout().grid.tiles().all(|tile| run.layout().grid.is_wall(tile) || run.has_seen(tile) || is_sealed(tile))
    );
    while let Some(way) = run.way_to(run.stair().unwrap()) {
        run.command(Command::Step(way)).unwrap();
    }
    run.command(Command::Descend).unwrap();
    let (fresh, _) = Floor::generate(&RULES, 5, 2, 0);
    let finds = |floor: &Floor| floor.lying.iter().map(|lying| (lying.at, lying.item.id.clone())).collect::<Vec<_>>();
    assert_eq!((&run.floor().map, finds(run.floor())), (&fresh.map, finds(&fresh)));
}
