//! Checks Descent's bots, simulated fights and their statistics.

mod common;

use common::*;
use menagerie_balance::*;
use menagerie_game::Dice;
use menagerie_game::timing::Accuracy;
use monster_runtime::Kind;

fn simulation(text: &str, level: u32, party: usize, accuracy: Accuracy, seed: u32) -> Simulation {
    Simulation::new(vec![Kind::new(&read(text).unwrap().definition)], Matchup { level, party, accuracy }, &BUNDLE, seed)
}

#[test]
fn one_veteran_of_average_timing_usually_loses_to_the_tyrant_and_three_usually_win() {
    for level in 8..=11 {
        let interval =
            |party| simulation(&file("crypt-tyrant", ""), level, party, Accuracy::Average, 1).run(0..150).interval();
        assert!(interval(1)[1] < 0.5 && interval(3)[0] > 0.5, "level {level}");
    }
}

#[test]
fn the_tyrant_beats_a_lone_player_and_falls_to_three_who_each_answer_for_themselves() {
    let interval = |party| {
        let tyrant = simulation(&file("crypt-tyrant", ""), 10, party, Accuracy::Average, 1);
        tyrant.with_separate_players().run(0..150).interval()
    };
    assert!(interval(1)[1] < 0.5 && interval(3)[0] > 0.5, "{:?} {:?}", interval(1), interval(3));
}

#[test]
fn a_bot_errs_by_its_stated_deviation() {
    assert_eq!(Bot::new(Accuracy::Passive, Dice::new(1)).error_ms(), None);
    for (accuracy, deviation) in [(Accuracy::Average, 90.0), (Accuracy::Skilled, 40.0), (Accuracy::Perfect, 0.0)] {
        let mut bot = Bot::new(accuracy, Dice::new(1));
        let errors: Vec<f64> = (0..20_000).map(|_| bot.error_ms().unwrap() as f64).collect();
        let [mean, square] = [1, 2].map(|power| errors.iter().map(|error| error.powi(power)).sum::<f64>() / 20_000.0);
        assert!(
            mean.abs() <= deviation * 0.02 && (square.sqrt() - deviation).abs() <= deviation * 0.02,
            "{mean} {square}"
        );
    }
}

#[test]
fn better_timing_takes_less_damage_and_parries_as_the_bell_curve_says() {
    let [passive, average, skilled, perfect] =
        Accuracy::NAMED.map(|(accuracy, _)| simulation(&file("goblin", ""), 1, 1, accuracy, 1).run(0..600));
    assert!(passive.damage_taken > average.damage_taken && average.damage_taken > skilled.damage_taken);
    assert_eq!((perfect.damage_taken, perfect.parries, passive.parries), (0, perfect.blows, 0));
    // Within 80 ms, at a deviation of 90.
    assert!((average.parries as f64 / average.blows as f64 - 0.629).abs() < 0.04);
}

#[test]
fn a_seed_sets_the_fights_and_any_split_of_them_adds_up() {
    let ghoul = |seed| simulation(&file("ghoul", ""), 1, 2, Accuracy::Average, seed);
    assert_eq!(ghoul(1).run(30..50).merge(ghoul(1).run(0..30)), ghoul(1).run(0..50));
    assert_ne!(ghoul(1).run(0..50), ghoul(2).run(0..50));
}

#[test]
fn an_endless_fight_is_given_up_and_is_no_win() {
    let wall = file("goblin", r#""stats": { "defense": 999, "resistance": 999, "damage_min": 0, "damage_max": 0 }"#);
    let tally = simulation(&wall, 1, 1, Accuracy::Average, 1).run(0..2);
    assert_eq!((tally.fights, tally.unfinished, tally.wins), (2, 2, 0));
}

#[test]
fn the_interval_is_wilsons() {
    let interval =
        |wins, fights| Tally { wins, fights, ..Tally::default() }.interval().map(|bound| (bound * 1e4).round());
    assert_eq!(
        [interval(50, 100), interval(0, 10), interval(100, 100)],
        [[4038.0, 5962.0], [0.0, 2775.0], [9630.0, 1e4]]
    );
}

#[test]
fn a_study_fills_each_cell_with_the_simulations_own_fights() {
    let mut study = Study::new(&Kind::new(&bundled("rat").definition), Accuracy::Skilled, &BUNDLE);
    assert!(study.step() && study.results().for_checklist().is_none());
    while study.step() {}
    let alone = simulation(&file("rat", ""), 3, 2, Accuracy::Skilled, Study::SEED).run(0..Study::FIGHTS as u32);
    assert_eq!(study.results().tally(Matchup { level: 3, party: 2, accuracy: Accuracy::Skilled }), Some(&alone));
    assert!(study.results().for_checklist().is_some());
    assert_survives_json(study.results());
}
