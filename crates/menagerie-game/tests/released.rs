//! Runs that release 1a4c787 saved in the middle of a fight open whole. The files are never edited.

mod whole;

use std::sync::Arc;

use menagerie_game::{Bestiary, Playable, delve, gambit, save_file};
use monster_definition::Library;
use whole::assert_whole;

const LIBRARY: Library = Library(menagerie_assets::FILES);
const DELVE: &str = include_str!("../../../tests/fixtures/release-1a4c787/browser/delve-mid-fight.json");
const GAMBIT: &str = include_str!("../../../tests/fixtures/release-1a4c787/browser/gambit-mid-fight.json");

fn check<Run: Playable>(released: &str, saved_again: &str) {
    assert_whole(&serde_json::from_str(released).unwrap(), &serde_json::from_str(saved_again).unwrap(), "save");
    assert!(!Run::glance(released).unwrap().has_ended);
}

#[test]
fn a_released_delve_run_opens_whole() {
    let files = Library(menagerie_assets::DELVE);
    let rules = Arc::new(delve::Rules::with_bestiary(&Bestiary::load(LIBRARY).unwrap(), LIBRARY, files).unwrap());
    let save = save_file::Save::<delve::Run>::read("save", DELVE.as_bytes(), &rules).unwrap();
    check::<delve::Run>(DELVE, &save.run.save_text(save.saved_at));
    assert_eq!(save.run.foes_in_sight().count(), 1);
}

#[test]
fn a_released_gambit_run_opens_whole() {
    let files = Library(menagerie_assets::GAMBIT);
    let rules = Arc::new(gambit::Rules::with_bestiary(&Bestiary::load(LIBRARY).unwrap(), LIBRARY, files).unwrap());
    let save = save_file::Save::<gambit::Run>::read("save", GAMBIT.as_bytes(), &rules).unwrap();
    check::<gambit::Run>(GAMBIT, &save.run.save_text(save.saved_at));
    assert!(save.run.fight().unwrap().is_rolling);
}
