//! Tests the rules of a game of Descent in which each hero has a player of its own.

mod crypt;

use crypt::{HALL, Play, pack};
use glam::Vec2;
use menagerie_game::descent::battle::{BattleEvent, FoeId, HeroId, Ring};
use menagerie_game::descent::game::*;
use menagerie_game::descent::{Attribute, Difficulty, Skill, Slot};
use menagerie_game::timing::{Aids, Grade};
use menagerie_game::{Dice, Playable};
use serde_json::{Value, json};

fn shared(keys: Value) -> Play {
    let mut play = Play::with_party(&HALL, keys, &["warden", "ranger"]);
    play.tell(Command::Share(true));
    play
}

fn by(hero: usize, command: Command) -> Command {
    Command::As(hero, command.into())
}

fn choosing(play: &Play) -> Option<usize> {
    Some(play.game.battle()?.choosing()?.0)
}

/// Walks both heroes into a battle with a monster, in which they guard.
fn facing(monster: &str) -> Play {
    let mut play = shared(pack(&[monster]));
    let lair = play.mark('a');
    play.tell(by(0, Command::WalkTo(lair))).tell(by(1, Command::WalkTo(lair))).until_battle();
    play.order = Some(Command::Guard);
    play
}

fn next_ring(play: &mut Play, is_wanted: impl Fn(Ring) -> bool) -> Ring {
    let wanted = |play: &Play| {
        let battle = play.game.battle()?;
        battle.rings().map(|shown| shown.ring).find(|&ring| is_wanted(ring) && ring.contact_ms > battle.now_ms())
    };
    wanted(play.until(|play| wanted(play).is_some())).unwrap()
}

/// Gives the grades that have been settled, each after its hero.
fn grades(play: &Play) -> Vec<(usize, Grade)> {
    let graded = play.log.iter().filter_map(|event| match event.report {
        DescentEvent::Battle(BattleEvent::Defended { hero: Some(HeroId(hero)), grade, .. }) => Some((hero, grade)),
        _ => None,
    });
    graded.collect()
}

/// Has a player press at a ring's mark. The press reaches the game `lag_ms` later.
fn answer(play: &mut Play, hero: usize, ring: Ring, lag_ms: i64) {
    let at_ms = play.game.battle_began_ms() + ring.contact_ms;
    play.log.clear();
    play.run(at_ms + lag_ms - play.game.now_ms());
    let is_wave = ring.answer == menagerie_game::descent::battle::Answer::Jump;
    _ = play.game.command(by(hero, if is_wave { Command::Jump(at_ms) } else { Command::Press(at_ms) }));
    play.until(|play| !grades(play).is_empty());
}

#[test]
fn each_player_walks_one_hero() {
    let mut play = shared(json!({}));
    let before = [0, 1].map(|hero| play.game.world().place_of_hero(hero));
    play.tell(by(1, Command::Steer(Vec2::X))).run(1500);
    let moved = [0, 1].map(|hero| play.game.world().place_of_hero(hero).distance(before[hero]));
    assert!(moved[0] < 0.5 && moved[1] > 3.0, "{moved:?}");
}

#[test]
fn a_blow_is_answered_only_by_the_player_that_it_is_aimed_at() {
    let mut play = facing("rat");
    let ring = next_ring(&mut play, |ring| ring.target.is_some());
    let target = ring.target.unwrap().0;
    for (presser, grade) in [(target, Grade::Perfect), (1 - target, Grade::Hit)] {
        let mut play = play.clone();
        answer(&mut play, presser, ring, 0);
        assert_eq!(grades(&play), [(target, grade)]);
    }
}

#[test]
fn a_blow_for_everyone_is_answered_by_each() {
    let mut play = facing("stone-golem");
    let ring = next_ring(&mut play, |ring| ring.target.is_none());
    answer(&mut play, 1, ring, 0);
    assert_eq!(grades(&play), [(0, Grade::Hit), (1, Grade::Perfect)]);
}

#[test]
fn a_press_is_waited_for_as_long_as_its_lag_and_no_longer_than_the_limit() {
    for (told_ms, lag_ms, grade) in [(0, 700, Grade::Hit), (700, 700, Grade::Perfect), (60_000, 1600, Grade::Hit)] {
        let mut play = facing("rat");
        for hero in 0..2 {
            play.tell(Command::Seat(hero, Presence { is_away: false, lag_ms: told_ms }));
        }
        let ring = next_ring(&mut play, |ring| ring.target.is_some());
        answer(&mut play, ring.target.unwrap().0, ring, lag_ms);
        assert_eq!(grades(&play)[0].1, grade, "{lag_ms} ms late, with {told_ms} allowed");
    }
}

#[test]
fn a_press_from_the_future_or_from_long_ago_is_refused() {
    let mut play = facing("rat");
    play.run(5000);
    let now_ms = play.game.now_ms();
    for at_ms in [now_ms + 1, now_ms - 2000, i64::MIN, i64::MAX] {
        assert_eq!(play.game.command(by(0, Command::Press(at_ms))), Err(Refusal::NotNow));
    }
}

#[test]
fn a_hero_who_reaches_a_battle_joins_from_the_next_turn() {
    let mut play = shared(pack(&["stone-golem"]));
    let lair = play.mark('a');
    play.tell(by(1, Command::Steer(Vec2::X))).run(3000).tell(by(1, Command::Steer(Vec2::ZERO)));
    play.tell(by(0, Command::WalkTo(lair))).until_battle().until(|play| choosing(play).is_some());
    assert!(play.game.is_fighting(0) && !play.game.is_fighting(1));

    let middle = play.game.battle().unwrap().formation().middle;
    play.tell(by(1, Command::WalkTo(middle))).run(6000);
    let turn = play.game.battle().unwrap().turns().turn();
    assert!(!play.game.is_fighting(1) && play.game.battle().unwrap().heroes()[1].waits_at.is_some());
    play.order = Some(Command::Guard);
    play.until(|play| play.game.is_fighting(1));
    assert_eq!(play.game.battle().unwrap().turns().turn(), turn + 1);
}

#[test]
fn the_assist_orders_for_a_slow_player_at_the_marked_foe_and_waits_less_the_next_time() {
    let mut play = shared(pack(&["slime"; 2]));
    let lair = play.mark('a');
    play.tell(by(0, Command::WalkTo(lair))).tell(by(1, Command::WalkTo(lair)));
    play.until(|play| choosing(play).is_some() && play.game.battle().unwrap().foes().len() > 1);
    let slow = choosing(&play).unwrap();
    play.tell(by(1 - slow, Command::Mark(Marked::Foe(FoeId(1)))));
    let wait_ms = |play: &Play| play.game.order_due_ms().unwrap() - play.game.now_ms();
    assert!((ORDER_MS - 2000..=ORDER_MS).contains(&wait_ms(&play)));
    play.log.clear();
    let struck = |play: &Play| {
        play.log.iter().find_map(|event| match event.report {
            DescentEvent::Battle(BattleEvent::FoeHurt { foe, .. }) => Some(foe),
            _ => None,
        })
    };
    assert_eq!(struck(play.until(|play| struck(play).is_some())), Some(FoeId(1)));
    play.until(|play| choosing(play) == Some(slow));
    assert!(wait_ms(&play) <= 5000);
}

#[test]
fn a_hero_whose_player_is_away_follows_and_fights() {
    let mut play = shared(pack(&["rat"]));
    let lair = play.mark('a');
    play.tell(Command::Seat(1, Presence { is_away: true, lag_ms: 0 }))
        .tell(by(0, Command::WalkTo(lair)))
        .until_battle();
    while play.game.battle().is_some_and(|battle| battle.outcome().is_none()) {
        if choosing(&play) == Some(0) {
            play.tell(by(0, Command::Guard));
        }
        assert!(play.run(100).game.now_ms() < 300_000);
    }
    assert_eq!(play.game.battle().unwrap().standing_foes().count(), 0);
}

#[test]
fn a_player_cannot_command_another_hero_or_the_game() {
    let mut play = facing("rat");
    play.order = None;
    play.until(|play| choosing(play) == Some(0));
    let before = play.game.hash();
    for forged in [
        Command::Guard,
        Command::Flee,
        Command::Skill(Skill::Strike, FoeId(0)),
        Command::Spend(0, Attribute::Hp),
        Command::TakeOff(0, Slot::ALL[0]),
        Command::Give { from: 0, slot: Slot::ALL[0], to: 1 },
        Command::Difficulty(Difficulty::Harsh),
        Command::Share(false),
        Command::Seat(0, Presence { is_away: true, lag_ms: 0 }),
        by(0, Command::Guard),
    ] {
        assert_eq!(play.game.command(by(1, forged.clone())), Err(Refusal::NotYours), "{forged:?}");
    }
    assert_eq!(play.game.hash(), before);
}

#[test]
fn the_stair_waits_ten_seconds_for_a_player_who_lingers() {
    let mut play = Play::with_party(&["@..............>"], json!({}), &["warden", "ranger"]);
    let stair = play.game.zone().layout.stair.unwrap();
    play.tell(Command::Share(true)).tell(by(0, Command::WalkTo(stair)));
    play.until(|play| play.game.descends_at_ms().is_some());
    let zone = play.game.zone().plan.id.clone();
    assert_eq!(play.run(9500).game.zone().plan.id, zone);
    assert_ne!(play.run(1000).game.zone().plan.id, zone);
}

#[test]
fn wild_commands_never_panic_and_every_moment_saves_whole() {
    for seed in 0..12 {
        let mut dice = Dice::new(seed);
        let mut play = shared(pack(&["rat", "skeleton"]));
        for step in 0..1500 {
            let hero = dice.roll(0..=2) as usize;
            let other = [0, 1, 2, usize::MAX][dice.roll(0..=3) as usize];
            let wild = [0.0, 1.0, -7.0, 1e30, f32::NAN][dice.roll(0..=4) as usize];
            let late_ms = [0, 300, i64::MAX, i64::MIN][dice.roll(0..=3) as usize];
            let at_ms = play.game.now_ms().saturating_sub(late_ms);
            let command = match dice.roll(0..=15) {
                0 => by(hero, Command::Steer(Vec2::new(wild, -1.0))),
                1 => by(hero, Command::WalkTo(Vec2::splat(wild))),
                2 | 3 => by(hero, Command::WalkTo(play.mark('a'))),
                4 => by(hero, Command::Press(at_ms)),
                5 => by(hero, Command::Jump(at_ms)),
                6 => by(hero, Command::Release(at_ms)),
                7 | 8 => by(hero, Command::Skill(Skill::Strike, FoeId(other))),
                9 => by(hero, Command::AtPart(Skill::Strike, FoeId(0), other)),
                10 => by(hero, Command::Mark(Marked::Foe(FoeId(other)))),
                11 => by(hero, Command::Use("tonic".parse().unwrap(), other)),
                12 => by(hero, Command::Aid(Aids { latency_ms: late_ms, grace_ms: late_ms, is_assisted: other == 0 })),
                13 => Command::Seat(hero, Presence { is_away: other == 0, lag_ms: late_ms }),
                14 if step % 20 == 0 => by(hero, Command::Flee),
                14 if step % 20 == 1 => Command::Share(other != 0),
                _ => by(hero, Command::GoOn),
            };
            _ = play.game.command(command);
            play.run(dice.roll(0..=300).into());
            if step % 50 == 0 {
                let resumed = play.game.resume("save", play.game.save_text(0).as_bytes()).unwrap();
                assert_eq!(resumed.hash(), play.game.hash(), "seed {seed}, step {step}");
            }
        }
    }
}
