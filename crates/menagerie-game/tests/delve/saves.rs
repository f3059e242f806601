//! Saves, and play by a monkey.

use menagerie_game::delve::*;
use menagerie_game::save_file::Save;
use menagerie_game::{Dice, Playable};
use serde_json::{Value, json};

use crate::table::*;

const FIXTURE: &str = include_str!("../../../../tests/fixtures/format-1/delve-save.json");

pub fn read(text: &str) -> Result<Run, String> {
    Save::<Run>::read("run.json", text.as_bytes(), &RULES).map(|save| save.run).map_err(|error| error.to_string())
}

/// Returns a random command, allowed or not. Most lead onward, so that the hero meets things.
pub fn monkey(run: &Run, dice: &mut Dice) -> Command {
    let place = dice.roll(0..=run.hero().pack.len() as u32) as usize;
    let foe = FoeId(dice.roll(0..=6) as usize);
    let onward = || run.way_to_explore().or_else(|| run.way_to(run.stair()?)).map_or(Command::Descend, Command::Step);
    match dice.roll(0..=19) {
        0 | 1 => Command::Step(WAYS[dice.roll(0..=7) as usize]),
        2 => Command::Shoot(foe),
        3 => Command::Throw(place, foe),
        4 | 5 => Command::Equip(place),
        6 => [Command::Remove(place), Command::Drop(place), Command::Take][dice.roll(0..=2) as usize],
        7 => Command::Read(place, dice.pick(Slot::ALL.into_iter())),
        8 => [Command::Drink(place), Command::Mix(place, place + 1)][dice.roll(0..=1) as usize],
        _ => onward(),
    }
}

#[test]
fn a_run_that_is_saved_and_read_at_any_turn_goes_on_the_same() {
    let mut deepest = 0;
    for seed in 0..40 {
        let mut run = Run::new(RULES.clone(), seed);
        let dice = &mut Dice::new(seed.into());
        let mut copy = run.clone();
        while run.ending().is_none() {
            if dice.percent(3) {
                copy = read(&copy.save_text(0)).unwrap();
            }
            let command = monkey(&run, dice);
            assert_eq!(run.command(command), copy.command(command));
            assert!(WAYS.into_iter().any(|way| run.allows(Command::Step(way)).is_ok()) || run.ending().is_some());
        }
        assert_eq!(read(&copy.save_text(0)).unwrap().hash(), run.hash());
        deepest = deepest.max(run.floor().depth);
    }
    assert!(deepest >= 5);
}

#[test]
fn the_first_format_opens_whole() {
    let mut run = read(FIXTURE).unwrap();
    let file = serde_json::from_str::<Value>(FIXTURE).unwrap();
    assert_eq!(serde_json::from_str::<Value>(&run.save_text(0)).unwrap()["run"], file["run"]);
    assert!(run.floor().depth > 1 && run.floor().living().any(|(_, foe)| foe.is_hunting()));
    assert!(WAYS.into_iter().any(|way| run.command(Command::Step(way)).is_ok()));
}

#[test]
fn a_bad_save_is_refused_with_its_place_and_cause() {
    let faults = [
        ("/format", json!(2), "format"),
        ("/mode", json!("descent"), "not of Delve"),
        ("/run/hero/health", json!(13), "run.hero.health: is at most 12"),
        ("/run/hero/at", json!([900, 0]), "run.hero.at: is not on the floor"),
        ("/run/hero/pack/0/id", json!("lance"), "run.hero.pack[0].id: is no item"),
        ("/run/floor/foes/1/monster", json!("wolf"), "run.floor.foes[1].monster"),
        ("/run/floor/map/2", json!("#$#"), "run.floor.map[2]"),
        ("/run/floor/seen", json!("AAA="), "run.floor.seen: is not of this map"),
        ("/run/dice", json!("?"), "run.dice: this text is damaged"),
    ];
    for (key, value, said) in faults {
        let mut file: Value = serde_json::from_str(FIXTURE).unwrap();
        *file.pointer_mut(key).unwrap() = value;
        let error = read(&file.to_string()).unwrap_err();
        assert!(error.starts_with("run.json: line") && error.contains(said), "{error}");
    }
}

#[test]
fn no_changed_number_makes_a_save_panic() {
    change_each_number(FIXTURE);
    let mut run = Run::new(RULES.clone(), 3);
    let dice = &mut Dice::new(3);
    while run.hero().statuses.is_empty() && run.ending().is_none() {
        _ = run.command(monkey(&run, dice));
    }
    change_each_number(&run.save_text(0));
}

fn change_each_number(save: &str) {
    let dice = &mut Dice::new(9);
    let text = serde_json::from_str::<Value>(save).unwrap().to_string();
    let starts =
        text.match_indices([':', '[', ',']).map(|(at, _)| at + 1).filter(|&at| text.as_bytes()[at].is_ascii_digit());
    let mut opened = 0;
    for start in starts.filter(|&at| at < text.find("\"log\"").unwrap()) {
        for number in ["0", "7", "-2147483648", "2147483647", "4294967295"] {
            let rest = text[start..].trim_start_matches(|sign: char| sign.is_ascii_digit());
            if let Ok(mut run) = read(&format!("{}{number}{rest}", &text[..start])) {
                (0..12).for_each(|_| _ = run.command(monkey(&run, dice)));
                opened += 1;
            }
        }
    }
    assert!(opened > 100);
}
