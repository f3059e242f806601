//! Has a bot play all of Descent through a player's commands.

mod common;

use common::*;
use menagerie_balance::*;
use menagerie_game::descent::Attribute;
use menagerie_game::descent::game::{Command, Game, Resumed, Save, Standing};
use menagerie_game::timing::Accuracy;
use menagerie_game::{Book, Dice, Playable};

fn finishes(party: usize, accuracy: Accuracy, seeds: u32) -> Vec<Playthrough> {
    let games: Vec<_> = (1..=seeds).map(|seed| Playthrough::new(&BUNDLE.campaign, party, accuracy, seed)).collect();
    for (seed, game) in (1..).zip(&games) {
        assert!(game.is_won, "a party of {party} is stuck on seed {seed}: {:?}", game.legs);
    }
    games
}

fn assert_well_paced(games: &[Playthrough]) {
    for game in games {
        let levels: Vec<u32> = game.legs.iter().map(|leg| leg.level).collect();
        assert!(levels.iter().zip([4, 8, 11]).all(|(level, meant)| level.abs_diff(meant) <= 1), "{levels:?}");
        // No grinding: about one battle for each room.
        for (leg, zone) in game.legs.iter().zip(BUNDLE.campaign.descent()) {
            assert!(leg.battles_ms.len() <= zone.plan.encounters.len() + 3, "{leg:?}");
        }
    }
    let mut battles: Vec<i64> =
        games.iter().flat_map(|game| &game.legs).flat_map(|leg| leg.battles_ms.clone()).collect();
    battles.sort();
    assert!(battles[battles.len() / 2] < 60_000);
}

#[test]
fn a_lone_hero_wins_on_twenty_seeds() {
    assert_well_paced(&finishes(1, Accuracy::Average, 20));
}

#[test]
fn three_heroes_win_on_twenty_seeds() {
    assert_well_paced(&finishes(3, Accuracy::Average, 20));
}

#[test]
fn two_and_four_win_too_and_so_does_one_who_has_the_assist_and_never_presses() {
    finishes(2, Accuracy::Average, 11);
    finishes(4, Accuracy::Average, 4);
    finishes(1, Accuracy::Passive, 4);
}

#[test]
fn levels_and_a_zones_gear_make_about_the_reference_hero() {
    for tier in &BUNDLE.table.tiers {
        let game = Game::skirmish(BUNDLE.campaign.clone(), (0, 0), 4, tier.level(), 1);
        let meant = tier.reference();
        for attribute in [Attribute::Hp, Attribute::Str, Attribute::Int, Attribute::Def, Attribute::Res] {
            let mean = (0..4).map(|hero| f64::from(game.hero(hero).attributes[attribute])).sum::<f64>() / 4.0;
            assert!(
                (0.8..=1.15).contains(&(mean / f64::from(meant.attributes[attribute]))),
                "tier {}: {attribute:?} is {mean}",
                tier.tier
            );
        }
    }
}

fn start(party: usize) -> (Game, Pilot) {
    let party: Vec<_> = BUNDLE.campaign.content.heroes.iter().take(party).map(|calling| calling.id.clone()).collect();
    (
        Game::new(BUNDLE.campaign.clone(), &party, 3, Book::default()).unwrap(),
        Pilot::new(Bot::new(Accuracy::Average, Dice::new(3))),
    )
}

#[test]
fn a_save_at_any_point_resumes_to_the_same_hash_and_plays_on_the_same() {
    let (mut straight, mut pilot) = start(2);
    let (mut resumed, mut other) = start(2);
    let mut saves = 0;
    for step in 0.. {
        if straight.standing() == Standing::Victorious {
            break;
        }
        let event = pilot.step(&mut straight);
        assert_eq!(other.step(&mut resumed), event);
        // Events that have not been read are no part of a save.
        if step % 11 == 0 && event.is_none() && resumed.clone().next_event(resumed.now_ms()).is_none() {
            let (game, how) = Save::read("save", resumed.save_text(0).as_bytes(), &BUNDLE.campaign)
                .unwrap()
                .resume(BUNDLE.campaign.clone());
            assert_eq!((how, game.hash()), (Resumed::Exactly, straight.hash()));
            resumed = game;
            saves += 1;
        }
    }
    assert!(saves > 200 && resumed.hash() == straight.hash(), "{saves}");
    straight.command(Command::GoOn).unwrap();
    straight.next_event(straight.now_ms() + 5000);
    assert_eq!(straight.standing(), Standing::Playing);
}
