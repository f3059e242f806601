//! Tests which save Continue means, and how copies of one run are compared.

use std::cmp::Ordering;

use menagerie_game::store::{Slot, Store};
use menagerie_headless::SharedStorage;
use menagerie_shell::SavedGames;
use serde_json::json;

use crate::duel;

#[test]
fn continue_takes_the_last_run_that_goes_on_and_knows_when_a_copy_is_further() {
    let mut unplayed = duel::GAME;
    unplayed.id = "unplayed";
    let games = [unplayed, duel::GAME];
    let runs = [
        json!({ "seed": 7, "turns": 50, "foe_health": 1 }),
        json!({ "seed": 8, "turns": 99, "foe_health": 1 }),
        json!({ "seed": 7, "turns": 20, "foe_health": 1 }),
        json!({ "seed": 7, "turns": 60, "foe_health": 0 }),
    ];
    let mut store = Store::new(SharedStorage::default());
    for (saved_at, run) in (1..).zip(runs) {
        let save = json!({ "mode": "duel", "saved_at": saved_at, "run": run });
        store.keep(&mut Slot::default(), "save.duel", save.to_string(), saved_at);
    }

    let saves = SavedGames::read(&store, &menagerie_shell::Catalog::new(&games));
    let last = saves.to_continue(None).unwrap();
    assert_eq!(games[last.game].id, "duel");
    assert_eq!(last.glance.unwrap().saved_at, 3);
    assert_eq!(saves.to_continue(Some(0)), None);
    let SavedGames(newest_first) = &saves;
    let ranks: Vec<_> = newest_first.iter().map(|save| saves.rank(save)).collect();
    assert_eq!(ranks, [None, Some(Ordering::Less), None, Some(Ordering::Greater)]);
}
