//! Has a bot play all of Descent through a player's commands.

mod common;

use std::collections::BTreeMap;

use common::*;
use menagerie_balance::*;
use menagerie_game::descent::game::{Command, Game, Lesson, Resumed, Save, Standing};
use menagerie_game::descent::{Attribute, Difficulty};
use menagerie_game::timing::Accuracy;
use menagerie_game::{Book, Dice, Playable};

fn finishes(player: Player, seeds: u32) -> Vec<Playthrough> {
    let games: Vec<_> = (1..=seeds).map(|seed| Playthrough::new(&BUNDLE.campaign, player, seed)).collect();
    for (seed, game) in (1..).zip(&games) {
        assert!(game.is_won, "{player:?} is stuck on seed {seed}: {:?}", game.legs);
    }
    games
}

fn mean_defeats(games: &[Playthrough]) -> f64 {
    f64::from(games.iter().map(Playthrough::defeats).sum::<u32>()) / games.len() as f64
}

fn assert_well_paced(games: &[Playthrough]) {
    for game in games {
        let levels: Vec<u32> = game.legs.iter().map(|leg| leg.level).collect();
        assert!(levels.iter().zip([4, 8, 11]).all(|(level, meant)| level.abs_diff(meant) <= 1), "{levels:?}");
        // No grinding: about one battle for each room, and one more for each defeat.
        for (leg, zone) in game.legs.iter().zip(BUNDLE.campaign.descent()) {
            assert!(leg.battles_ms.len() <= zone.plan.encounters.len() + 4 + leg.defeats as usize, "{leg:?}");
        }
    }
    let mut battles: Vec<i64> =
        games.iter().flat_map(|game| &game.legs).flat_map(|leg| leg.battles_ms.clone()).collect();
    battles.sort();
    assert!(battles[battles.len() / 2] < 60_000);
    assert!((2.0..=8.0).contains(&mean_defeats(games)), "{}", mean_defeats(games));
}

#[test]
fn on_twenty_seeds_an_average_player_is_tested_and_wins_and_a_heedless_one_does_worse() {
    let mut skills = BTreeMap::<String, Usage>::new();
    let mut gear = skills.clone();
    for party in [1, 3] {
        let games = finishes(Player::average(party), 20);
        assert_well_paced(&games);
        let heedless = finishes(Player { tactics: Tactics::Heedless, ..Player::average(party) }, 20);
        assert!(mean_defeats(&heedless) > 1.4 * mean_defeats(&games), "a party of {party}");
        for game in &games {
            game.skills.iter().for_each(|(id, &usage)| *skills.entry(id.to_string()).or_default() += usage);
            game.gear.iter().for_each(|(id, &usage)| *gear.entry(id.to_string()).or_default() += usage);
        }
    }
    let content = &BUNDLE.campaign.content;
    assert_eq!(skills.len(), content.skills.skills.len() + 1);
    // The tyrant's crown lies behind a boss that the bot leaves alone.
    assert_eq!(gear.len(), content.items.iter().filter(|item| item.slot.is_some()).count() - 1);
    for (id, Usage { offered, chosen }) in skills.into_iter().chain(gear) {
        assert!((1..90).contains(&(chosen * 100 / offered)), "{id}: {chosen} of {offered}");
    }
}

#[test]
fn two_and_four_win_too_and_so_does_one_who_has_the_assist_and_never_presses() {
    finishes(Player::average(2), 4);
    finishes(Player::average(4), 2);
    finishes(Player { accuracy: Accuracy::Passive, ..Player::average(1) }, 4);
}

#[test]
fn each_difficulty_costs_more_defeats_than_the_one_before() {
    let player = |difficulty| Player { difficulty, ..Player::average(1) };
    let defeats = |difficulty| Playthrough::new(&BUNDLE.campaign, player(difficulty), 1).defeats();
    assert!(Difficulty::ALL.map(defeats).is_sorted_by(|easier, harder| easier < harder));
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
        Pilot::new(Bot::new(Accuracy::Average, Dice::new(3)), Dice::new(4)),
    )
}

#[test]
fn dread_is_told_of_for_two_seconds_before_the_first_fight_that_has_it() {
    for party in 1..=4 {
        let (mut game, mut pilot) = start(party);
        let mut told_for_ms = 0;
        while !game.battle().is_some_and(|battle| battle.foes().iter().any(|foe| foe.dread > 0)) {
            let before_ms = game.now_ms();
            let is_told = game.tip() == Some(Lesson::Dread);
            pilot.step(&mut game);
            told_for_ms = if is_told { told_for_ms + game.now_ms() - before_ms } else { 0 };
        }
        assert!(told_for_ms >= 2000, "a party of {party} was told for {told_for_ms} ms");
        assert_eq!(game.tip(), Some(Lesson::Dread));
    }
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

#[test]
fn in_the_first_zone_each_danger_is_told_of_before_it_befalls_a_hero() {
    use menagerie_game::descent::battle::{BattleEvent, FighterId};
    use menagerie_game::descent::game::DescentEvent;

    for party in 1..=4 {
        let (mut game, mut pilot) = start(party);
        let first_zone = game.progress().zone.clone();
        let mut told = Vec::new();
        let mut befallen = Vec::new();
        while game.progress().zone == first_zone {
            told.extend(game.tip().filter(|lesson| !told.contains(lesson)));
            let Some(DescentEvent::Battle(event)) = pilot.step(&mut game).map(|event| event.report) else { continue };
            let Some(battle) = game.battle() else { continue };
            let lesson = match event {
                BattleEvent::Inflicted { who: FighterId::Hero(_), status } if status.is_harmful() => Lesson::Status,
                _ if battle.living_heroes().any(|hero| battle.hazards_under(hero).next().is_some()) => Lesson::Hazard,
                _ => continue,
            };
            assert!(told.contains(&lesson), "a party of {party} met {lesson:?} after only {told:?}");
            befallen.push(lesson);
        }
        assert!(befallen.contains(&Lesson::Status), "a party of {party}");
        // A fast foe may summon before the first order, which harms nobody yet.
        assert!(told.contains(&Lesson::Summon), "a party of {party}");
    }
}
