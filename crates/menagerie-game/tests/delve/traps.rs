//! The three traps, and the stair.

use std::collections::BTreeSet;

use menagerie_game::delve::*;

use crate::table::*;

fn trapped(kind: TrapKind, suit: &str, depth: u32) -> Table {
    Table { depth, traps: vec![(kind, [1, 0])], ..Table::of(hero(&[suit])) }
}

#[test]
fn arrows_and_darts_go_by_three_bands_and_meet_only_the_bonus() {
    for (depth, band) in (1..=13).zip([0, 0, 0, 0, 1, 1, 1, 1, 2, 2, 2, 2, 2]) {
        let outcomes = |kind, suit| {
            let runs = (0..24).map(|seed| trapped(kind, suit, depth).after(seed, &[EAST]));
            runs.map(|run| (12 - run.hero().health, 9 - run.hero().power(&RULES).die as u32)).collect::<BTreeSet<_>>()
        };
        assert_eq!(outcomes(TrapKind::Arrow, "plate"), [(2 + band, 0), (3 + band, 0)].into());
        assert_eq!(outcomes(TrapKind::Arrow, "leather+2"), [(band, 0), (1 + band, 0)].into());
        assert_eq!(outcomes(TrapKind::Dart, "plate"), [(2, 1 + band)].into());
        assert_eq!(outcomes(TrapKind::Dart, "plate+1"), [(1, 1 + band)].into());
        assert_eq!(outcomes(TrapKind::Dart, "leather+2"), [(0, 0)].into());
    }
}

#[test]
fn a_bear_trap_pins_for_three_turns_in_which_walking_bleeds_and_fighting_does_not() {
    let table = trapped(TrapKind::Bear, "plate+20", 1);
    let start = table.run(1).hero().at;
    let state = |steps| {
        let run = table.after(1, &vec![EAST; steps]);
        (run.turn(), (run.hero().at - start).x, run.hero().health, run.floor().blood.len())
    };
    assert_eq!([1, 2, 4, 5].map(state), [(1, 1, 12, 0), (2, 1, 11, 1), (4, 1, 9, 1), (5, 2, 9, 1)]);
    let run = table.clone().with(Foe { health: 99, ..foe("crypt-mimic") }, [2, 0]).after(1, &[EAST; 4]);
    assert_eq!((run.hero().health, run.hero().pinned, exchanges(&run)[0].source), (12, 0, Source::Swing(Who::Hero)));
    let run = Table { hero: Hero { health: 1, ..hero(&[]) }, ..table }.after(1, &[EAST; 2]);
    assert_eq!((&*run.ending().unwrap().cause, run.allows(EAST)), ("a bear trap", Err(Refusal::Over)));
}

#[test]
fn walkers_spring_traps_and_fliers_do_not() {
    for (id, springs) in [("orc", true), ("troll", true), ("carrion-moth", false), ("dragon", false)] {
        for kind in TrapKind::ALL {
            let table = Table { map: &["@....>"], traps: vec![(kind, [2, 0])], ..Table::of(hero(&[])) };
            let run = table.with(Foe { resting: 9, ..foe(id) }, [3, 0]).after(1, &[Command::Remove(0)]);
            assert_eq!(
                (run.floor().traps[0].at, run.floor().traps[0].is_sprung),
                (run.foe(FoeId(0)).at, springs),
                "{id}"
            );
        }
    }
}

#[test]
fn stairs_heal_a_third_and_the_last_one_wins() {
    let descend = |health, depth| {
        Table { map: &["@>"], depth, ..Table::of(Hero { health, ..hero(&[]) }) }.after(1, &[EAST, Command::Descend])
    };
    assert_eq!([1, 9, 12].map(|health| descend(health, 1).hero().health), [5, 12, 12]);
    assert_eq!((descend(1, 12).floor().depth, descend(1, 12).ending()), (13, None));
    assert!(descend(1, 13).ending().unwrap().is_won);
}
