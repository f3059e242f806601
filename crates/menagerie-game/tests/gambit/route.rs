//! The map, and what its nodes lay out.

use menagerie_game::gambit::*;
use menagerie_game::save_file::Save;
use menagerie_game::{Dice, Playable};
use serde_json::{Value, json};

use crate::table::*;

#[test]
fn a_map_has_15_joined_floors_that_branch_and_end_in_a_boss() {
    let mut counts = [0; 7];
    for seed in 0..300 {
        let run = Run::new(RULES.clone(), seed);
        let map = run.map();
        assert!(map.len() == 15 && map[14].len() == 1 && map[14][0].room == Room::Boss && map[0].len() > 1);
        assert!(map.iter().flatten().any(|node| node.next.len() > 1));
        for (below, above) in map.iter().zip(&map[1..]) {
            assert!(below.iter().all(|node| !node.next.is_empty() && node.room != Room::Boss));
            let mut led_to: Vec<usize> = below.iter().flat_map(|node| node.next.clone()).collect();
            led_to.sort_unstable();
            led_to.dedup();
            assert_eq!(led_to, above.iter().map(|node| node.lane).collect::<Vec<_>>());
        }
        map.iter().flatten().for_each(|node| counts[node.room as usize] += 1);
    }
    assert!(counts[1..].iter().all(|&count| count > 0 && 2 * count < counts[0]), "{counts:?}");
    let map = |seed| Run::new(RULES.clone(), seed).map().to_vec();
    assert!(map(1) == map(1) && map(1) != map(2));
}

/// With this gold and health, at the offers of the first such node that a monkey comes to.
fn at(room: Room, gold: u32, health: u32) -> Run {
    let with = |run: &Run, hero: Value| {
        let mut file: Value = serde_json::from_str(&run.save_text(0)).unwrap();
        hero.as_object().unwrap().iter().for_each(|(key, value)| file["run"]["hero"][key] = value.clone());
        Save::<Run>::read("run.json", file.to_string().as_bytes(), &RULES).unwrap().run
    };
    let mut run = with(&Run::new(RULES.clone(), 3), json!({ "health": 90_000, "max_health": 90_000 }));
    let dice = &mut Dice::new(1);
    while run.stage() != Stage::Offers || run.node().unwrap().room != room {
        assert!(!run.is_over());
        _ = run.command(monkey(dice));
    }
    with(&run, json!({ "gold": gold, "health": health, "max_health": 99_000, "charms": [] }))
}

#[test]
fn a_fight_pays_one_of_three_and_so_does_a_shrine() {
    for room in [Room::Combat, Room::Elite, Room::Shrine] {
        let mut run = at(room, 99, 50);
        let before = run.hero().clone();
        assert_eq!((run.offers().len(), run.command(Command::Take(1))), (3, Ok(())));
        assert!(*run.hero() != before && run.stage() == Stage::Map && run.offers().is_empty());
    }
}

#[test]
fn a_rest_heals_and_a_shop_sells_all_that_can_be_paid_for() {
    let mut run = at(Room::Rest, 0, 50);
    run.command(Command::Take(0)).unwrap();
    assert!(run.hero().health > 50 && run.stage() == Stage::Map);

    let mut run = at(Room::Shop, 60, 50);
    let prices = run.offers()[0].gold + run.offers()[1].gold;
    let bought = [(); 3].map(|()| run.command(Command::Take(0)));
    assert_eq!(bought, [Ok(()), Ok(()), Err(Refusal::TooDear)]);
    assert_eq!((run.hero().gold, run.hero().charms.len(), run.stage()), (60 - prices, 1, Stage::Offers));
}

#[test]
fn no_bargain_kills() {
    let run = at(Room::Shrine, 0, 1);
    let dear: Vec<_> = (0..3).filter(|&place| run.offers()[place].health > 0).collect();
    assert!(!dear.is_empty() && dear.iter().all(|&place| run.allows(Command::Take(place)) == Err(Refusal::TooDear)));
}

#[test]
fn an_event_charges_what_it_shows_and_a_gamble_pays_as_often_as_it_says() {
    let run = at(Room::Event, 500, 500);
    let mut file: Value = serde_json::from_str(&run.save_text(0)).unwrap();
    let gamble = Offer { gold: 20, health: 7, vigor: 3, odds: Some(30), ..Offer::of(Gain::Might, 5) };
    file["run"]["offers"] = json!([gamble]);
    let mut won = 0;
    for seed in 0..400 {
        file["run"]["dice"] =
            serde_json::from_str::<Value>(&Run::new(RULES.clone(), seed).save_text(0)).unwrap()["run"]["dice"].take();
        let mut tried = Save::<Run>::read("run.json", file.to_string().as_bytes(), &RULES).unwrap().run;
        assert!(tried.event().is_some());
        tried.command(Command::Take(0)).unwrap();
        let Hero { gold, health, max_health, scoring, .. } = *tried.hero();
        assert_eq!((gold, health, max_health, tried.stage()), (480, 493, 98_997, Stage::Map));
        won += u32::from(scoring.might > run.hero().scoring.might);
    }
    assert!((95..=145).contains(&won), "{won}");
}
