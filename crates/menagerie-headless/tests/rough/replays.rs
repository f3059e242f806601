//! The link that a game's journal gives brings that game back, and a bad one is refused.

use menagerie_game::descent::game::{Command, Game, TimedCommand};
use menagerie_game::replay::{MOST_STEPS, Replay};
use menagerie_game::{Dice, delve};

use crate::seat::{MODES, Screen, Seat};

#[test]
fn a_journals_link_gives_the_same_state_and_so_does_the_link_of_that() {
    let fights = ["descent&encounter=den&party=2", "delve&encounter=troll", "gambit&encounter=croupier"];
    for query in MODES.into_iter().chain(fights) {
        let mut seat = Seat::open(&format!("play={query}&seed=3")).unwrap();
        let dice = &mut Dice::new(3);
        let mut hashes = vec![seat.hash()];
        for commands in [20, 700, 30] {
            for _ in 0..commands {
                seat.monkey(dice);
                seat.pass(dice.roll(0..=900).into(), &mut Screen::default());
            }
            let link = seat.replay_link();
            hashes.push(seat.hash());
            seat = Seat::open(&link).unwrap();
            assert!(Some(&seat.hash()) == hashes.last() && link.len() < 20_000, "{query}: {}", link.len());
        }
        assert_ne!(hashes[0], hashes[2], "{query}");
    }
}

#[test]
fn a_bad_replay_is_refused_with_its_cause() {
    let guard = TimedCommand { at_ms: 0, command: Command::Guard };
    let faults = [
        (Replay::<Game>::default().pack()[..9].to_owned(), "cut short"),
        (
            Replay::<delve::Run> { steps: vec![delve::Command::Take], ..Replay::default() }.pack(),
            "step 1 is of another game",
        ),
        (Replay::<Game> { steps: vec![guard; MOST_STEPS + 1], ..Replay::default() }.pack(), "at most 4000 steps"),
        (Replay::<Game> { until_ms: i64::MAX, ..Replay::default() }.pack(), "at most an hour"),
        (Replay::<Game> { save: Some("{".into()), ..Replay::default() }.pack(), "its save: line 1"),
        (monster_definition::pack::pack(r#"{"stepz": []}"#), "stepz"),
    ];
    for (packed, said) in faults {
        let error = Seat::open(&format!("play=descent#replay={packed}")).err().unwrap().to_string();
        assert!(error.starts_with("replay= is not valid") && error.contains(said), "{error}");
    }
}
