//! Saves, and play by a monkey.

use menagerie_game::gambit::*;
use menagerie_game::save_file::Save;
use menagerie_game::{Dice, Playable};
use serde_json::{Value, json};

use crate::table::*;

const FIXTURE: &str = include_str!("../../../../tests/fixtures/format-1/gambit-save.json");

fn read(text: &str) -> Result<Run, String> {
    Save::<Run>::read("run.json", text.as_bytes(), &RULES).map(|save| save.run).map_err(|error| error.to_string())
}

#[test]
fn a_run_that_is_saved_and_read_at_any_point_goes_on_the_same() {
    for seed in 0..20 {
        let mut run = Run::new(RULES.clone(), seed);
        let dice = &mut Dice::new(seed.into());
        let mut copy = run.clone();
        while !run.is_over() {
            if dice.percent(2) {
                copy = read(&copy.save_text(0)).unwrap();
            }
            let command = monkey(dice);
            let before = run.hash();
            let outcome = run.command(command);
            assert!(outcome == copy.command(command) && (outcome.is_ok() || run.hash() == before));
        }
        assert_eq!(read(&copy.save_text(0)).unwrap().hash(), run.hash());
    }
}

#[test]
fn the_first_format_opens_whole() {
    let mut run = read(FIXTURE).unwrap();
    let file = serde_json::from_str::<Value>(FIXTURE).unwrap();
    crate::whole::assert_whole(&file["run"], &serde_json::from_str::<Value>(&run.save_text(0)).unwrap()["run"], "run");
    assert!(run.act() == 1 && !fight(&run).tray.effects.is_empty());
    assert_eq!(run.command(Command::Reroll), Ok(()));
}

#[test]
fn a_bad_save_is_refused_with_its_place_and_cause() {
    let faults = [
        ("/format", json!(2), "format"),
        ("/mode", json!("delve"), "not of Gambit"),
        ("/run/act", json!(3), "run.act: goes from 0 to 2"),
        ("/run/hero/health", json!(9000), "run.hero.health"),
        ("/run/map/3/0/next", json!([9]), "run.map[3]: has a node that leads nowhere"),
        ("/run/map/14/0/foes/0", json!("wolf"), "run.map[14]: has a foe that is not on the roster"),
        ("/run/fight/tray/dice/0/face", json!(7), "run.fight.tray"),
        ("/run/fight/foes/0/intent/0", json!("atack 5"), "attack"),
        ("/run/fight", json!(null), "run.stage: needs a fight"),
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
    let dice = &mut Dice::new(9);
    let text = serde_json::from_str::<Value>(FIXTURE).unwrap().to_string();
    let starts =
        text.match_indices([':', '[', ',']).map(|(at, _)| at + 1).filter(|&at| text.as_bytes()[at].is_ascii_digit());
    let mut opened = 0;
    for start in starts {
        for number in ["0", "7", "4294967295"] {
            let rest = text[start..].trim_start_matches(|sign: char| sign.is_ascii_digit());
            if let Ok(mut run) = read(&format!("{}{number}{rest}", &text[..start])) {
                (0..200).for_each(|_| _ = run.command(monkey(dice)));
                opened += 1;
            }
        }
    }
    assert!(opened > 100);
}
