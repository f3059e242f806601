//! Whole runs: their heroes, their end, and what is kept of them.

use menagerie_game::chronicle::{Chronicle, Script, Setup};
use menagerie_game::delve::*;
use menagerie_game::{Dice, Playable};

use crate::saves::monkey;
use crate::table::*;

#[test]
fn the_last_stair_is_shut_until_its_keeper_dies() {
    let table = Table { map: &["@>."], depth: FLOORS, ..Table::of(hero(&["mace+40", "plate+40"])) };
    let mut run = table.with(Foe { resting: 9, ..foe("dread-engine") }, [2, 0]).after(1, &[EAST]);
    assert_eq!(run.allows(Command::Descend), Err(Refusal::Kept));
    run.command(EAST).unwrap();
    run.command(Command::Descend).unwrap();
    assert!(run.ending().unwrap().is_won && run.chronicle().steps_open == 1);
}

#[test]
fn a_past_run_plays_again_from_its_script_to_the_same_end() {
    let mut chronicle = Chronicle::default();
    for seed in 0..15 {
        let setup =
            Setup { seed, calling: Some(RULES.content.callings[seed as usize % 3].id), difficulty: seed as usize % 6 };
        let mut run = Run::of(RULES.clone(), setup);
        run.inherit(&chronicle);
        let dice = &mut Dice::new(seed.into());
        while run.ending().is_none() {
            _ = run.command(monkey(&run, dice));
        }
        chronicle = Chronicle::of_saves(&[&run.save_text(0)]);
        let past = chronicle.runs.last().unwrap();
        let mut again = Run::of(RULES.clone(), past.setup);
        for command in Command::all_in(past.script.as_ref().unwrap()).unwrap() {
            again.command(command).unwrap();
        }
        assert_eq!((again.hero(), again.floor(), again.ending()), (run.hero(), run.floor(), run.ending()));
    }
    assert!(chronicle.runs.len() == 12 && chronicle.found.len() > 30 && chronicle.steps_open == 0);
    assert_eq!(Command::all_in(&Script("01t3".to_owned())), None);
}
