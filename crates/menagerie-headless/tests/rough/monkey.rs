//! Seeded monkeys. A sensible bot takes over now and then, to show that there is a way on and to take them deeper.

use menagerie_balance::gambit::{Bot, Style};
use menagerie_game::Dice;

use crate::seat::{MODES, Screen, Seat};

/// How far a stretch of play went.
#[derive(Default)]
struct Extremes {
    /// The deepest zone, floor or act, counted from 1.
    depth: usize,
    /// The length of the longest save.
    save_bytes: usize,
}

/// Plays one game after another. `frame` is called after each command, with the number of commands so far.
fn play(mode: &str, commands: u32, screen: &mut Screen, frame: fn(&mut Seat, &mut Screen, u32)) -> Extremes {
    let dice = &mut Dice::new(7);
    let gambler = &mut Bot::new(Style::Good);
    let commands_between_bots = if mode == "descent" { 250 } else { 40 };
    let mut seat = Seat::new(mode, 0);
    let mut extremes = Extremes::default();
    for count in 1..=commands {
        seat.monkey(dice);
        seat.pass(dice.roll(0..=1000).into(), screen);
        frame(&mut seat, screen, count);
        if count % commands_between_bots == 0 {
            assert!(seat.finds_a_way_on(dice, gambler), "{mode}: a dead end after {count} commands: {}", seat.save());
            extremes.depth = extremes.depth.max(seat.depth());
            extremes.save_bytes = extremes.save_bytes.max(seat.save().len());
        }
        if seat.is_over() || count % 25_000 == 0 {
            seat = Seat::new(mode, count + count / 25_000);
            screen.theatre.reset();
        }
    }
    extremes
}

fn survives(mode: &str, least_depth: usize) {
    let now_and_then = |seat: &mut Seat, screen: &mut Screen, count: u32| {
        if count.is_multiple_of(97) {
            seat.draw(screen);
        }
    };
    let deepest = play(mode, 100_000, &mut Screen::default(), now_and_then).depth;
    assert!(deepest >= least_depth, "{deepest}");
}

#[test]
fn descent_takes_100_000_commands_with_no_panic_or_dead_end() {
    survives("descent", 3);
}

#[test]
fn delve_takes_100_000_commands_with_no_panic_or_dead_end() {
    survives("delve", 8);
}

#[test]
fn gambit_takes_100_000_commands_with_no_panic_or_dead_end() {
    survives("gambit", 3);
}

#[test]
fn an_hour_of_play_leaves_memory_flat() {
    let screen = &mut Screen::default();
    for mode in MODES {
        let mut longest_save = 0;
        // Commands are half a second apart, on average.
        let mut hour = || {
            screen.theatre.reset();
            longest_save = play(mode, 7300, screen, |seat, screen, _| {
                seat.build_figures(screen);
                seat.draw(screen);
            })
            .save_bytes;
        };
        // The first hour builds the figures, which are kept.
        hour();
        let kept = allocation_counter::measure(hour).bytes_current;
        assert!(kept < 20_000 && longest_save < 100_000, "{mode}: {kept} bytes kept, and a save of {longest_save}");
    }
}

#[test]
fn a_frame_in_which_nothing_happens_allocates_nothing() {
    for query in [
        "descent&encounter=den&party=4",
        "descent&encounter=bone-choir&party=4",
        "descent",
        "delve&encounter=orc",
        "gambit&encounter=croupier",
    ] {
        let mut seat = Seat::open(&format!("play={query}&seed=1")).unwrap();
        let screen = &mut Screen::default();
        seat.build_figures(screen);
        let mut frames = |count| {
            for _ in 0..count {
                seat.pass(16, screen);
                seat.draw(screen);
            }
        };
        frames(1500);
        assert_eq!(allocation_counter::measure(|| frames(300)).count_total, 0, "{query}");
    }
}
