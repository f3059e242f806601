//! Gambit on screen: links, orders, and poses.

mod common;

use std::sync::LazyLock;

use common::link;
use menagerie_game::descent::Campaign;
use menagerie_game::gambit::*;
use menagerie_scene::gambit::{self, Order, Playing};
use menagerie_scene::{LIBRARY, LinkError};
use monster_definition::Library;

static CAMPAIGN: LazyLock<Campaign> =
    LazyLock::new(|| Campaign::load(LIBRARY, Library(menagerie_assets::DESCENT)).unwrap());

fn start(query: &str) -> Result<Run, LinkError> {
    gambit::start(&link(query), None, &CAMPAIGN, 77)
}

fn against(foes: &[&str], charms: &[Charm]) -> Playing {
    let rules = gambit::rules(&CAMPAIGN, None).unwrap();
    let hero = Hero { charms: charms.into(), ..rules.content.hero.clone() };
    let foes: Vec<_> = foes.iter().map(|it| it.parse().unwrap()).collect();
    Playing::new(Run::single(rules.into(), &foes, Some(hero), 1), 0)
}

#[test]
fn a_link_starts_a_run_or_one_fight() {
    assert_eq!([start("play=gambit&seed=4"), start("play=gambit")].map(|it| it.unwrap().seed()), [4, 77]);
    assert!(start("play=gambit&encounter=croupier").unwrap().is_single());
    assert!(start("play=gambit&encounter=crupier").unwrap_err().to_string().contains("croupier"));
}

#[test]
fn a_set_takes_a_die_and_then_a_face_and_can_be_put_back() {
    let mut playing = against(&["croupier"], &[Charm::Set]);
    let die = |it: &Playing| it.run().fight().unwrap().tray.dice[2];
    let face = die(&playing).face % 6 + 1;
    [Order::Charm(0), Order::Charm(0), Order::Die(2)].into_iter().for_each(|it| playing.order(it, 0));
    assert!(die(&playing).is_held && playing.run().hero().charms.len() == 1);
    [Order::Charm(0), Order::Die(2), Order::Face(face)].into_iter().for_each(|it| playing.order(it, 0));
    assert_eq!((die(&playing).face, playing.run().hero().charms.len()), (face, 0));
}

#[test]
fn a_consumable_that_needs_no_die_is_spent_only_by_a_second_press() {
    let mut playing = against(&["croupier"], &[Charm::Shield]);
    [Order::Charm(0), Order::Die(2), Order::Charm(0)].into_iter().for_each(|it| playing.order(it, 0));
    assert!(playing.run().fight().unwrap().tray.dice[2].is_held && playing.run().hero().charms.len() == 1);
    playing.order(Order::Charm(0), 0);
    assert_eq!((playing.run().fight().unwrap().block, playing.run().hero().charms.len()), (Charm::STRENGTH, 0));
}

#[test]
fn an_intent_says_how_long_its_hex_lasts() {
    let told = |hex| gambit::words::action(Action::Hex(hex, false));
    assert!(told(Hex::Snipe).contains("on your next turn") && told(Hex::Rig).contains("for two turns"));
    assert!(told(Hex::TakeDie).starts_with("Take die, from your next turn"));
}

#[test]
fn foes_act_one_by_one_in_their_own_time_unless_they_are_hurried() {
    let actors = |is_hurried: bool| {
        let (mut playing, mut seen) = (against(&["croupier", "lady-luck"], &[]), Vec::new());
        playing.order(Order::NextTarget, 0);
        playing.order(Order::Score, 0);
        let foes = &playing.run().fight().unwrap().foes;
        assert!(foes[0].health == foes[0].max_health && foes[1].health < foes[1].max_health);
        for now_ms in (0..).step_by(50) {
            if is_hurried {
                playing.order(Order::Score, now_ms)
            } else {
                _ = playing.advance(now_ms)
            }
            seen.extend(playing.actor().filter(|it| seen.last() != Some(it)));
            if playing.run().fight().unwrap().is_rolling {
                return (seen, playing.run().hash(), now_ms);
            }
        }
        unreachable!()
    };
    let (slow, hurried) = (actors(false), actors(true));
    assert_eq!((&slow.0, slow.1), (&vec![FoeId(0), FoeId(1)], hurried.1));
    assert!(slow.2 > 2000 && hurried.2 < 400);
}

#[test]
fn hurrying_too_long_does_not_spend_the_next_turn() {
    let mut playing = against(&["croupier"], &[]);
    for _ in 0..10 {
        playing.order(Order::Score, 0);
    }
    assert_eq!(playing.run().tally().0, 1);
    playing.order(Order::Score, 500);
    assert_eq!(playing.run().tally().0, 2);
}

#[test]
fn aiming_reads_the_intent_and_health_falls_as_the_blow_lands() {
    let mut playing = against(&["slime"], &[]);
    playing.order(Order::NextTarget, 0);
    assert_eq!(playing.news, "Slime: Attacks for 6.");
    let health = playing.health();
    (0..2).for_each(|_| playing.order(Order::Score, 0));
    assert_eq!((playing.health(), playing.run().hero().health), (health, health - 6));
    assert_eq!([playing.advance(400), playing.advance(500)], [false, true]);
    assert_eq!(playing.health(), health - 6);
}
