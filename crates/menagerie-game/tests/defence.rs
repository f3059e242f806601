//! Rings, presses and the blows that they answer.

mod common;

use std::sync::LazyLock;

use common::*;
use menagerie_game::descent::battle::*;
use menagerie_game::timing::Grade;
use menagerie_game::{Grid, ring};
use monster_runtime::EventKind;

/// Each ring leads by 1 to 1.5 s, and marks the very millisecond of a contact event. Gives the attacks that were rung.
fn check_rings(fight: &Fight, name: &str) -> Vec<usize> {
    assert_eq!(fight.count(|event| matches!(event, BattleEvent::Missed { .. })), 0, "{name}");
    let check = |set: &TimedEvent| {
        let BattleEvent::RingSet(ring) = set.report else { return None };
        assert!(
            set.at_ms <= ring.shown_ms && (1000..=1500).contains(&(ring.contact_ms - ring.shown_ms)),
            "{name}: {ring:?}"
        );
        let is_contact = |event: &&TimedEvent| match &event.report {
            BattleEvent::Arena(monster_runtime::Event {
                actor,
                kind: EventKind::Contact { target, attack, .. },
                ..
            }) => {
                let is_meant = ring.target.is_none_or(|hero| fight.battle.actor(FighterId::Hero(hero)) == *target);
                // An earlier blow of its chain may land while its ring is shown.
                let since_ms = if ring.place == 0 { ring.shown_ms } else { ring.contact_ms - 300 };
                let is_its_own = *actor == fight.battle.actor(FighterId::Foe(ring.foe)) && *attack == ring.attack;
                event.at_ms >= since_ms && is_its_own && is_meant
            }
            _ => false,
        };
        assert_eq!(
            fight.log.iter().find(is_contact).map(|contact| contact.at_ms),
            Some(ring.contact_ms),
            "{name}: {ring:?}"
        );
        Some(ring.attack)
    };
    fight.log.iter().filter_map(check).collect()
}

#[test]
fn every_blow_of_every_monster_has_a_true_ring_for_every_party_in_the_open_and_among_pillars() {
    static PILLARS: LazyLock<Grid> = LazyLock::new(ring::grid);
    for id in menagerie_assets::monsters() {
        let monster = changed(id, r#""stats": { "max_health": 100000 }"#);
        let mut rung = std::collections::BTreeSet::new();
        for party in 1..=4 {
            let foes = vec![monster.clone(); 1 + party / 3];
            let heroes = vec![sturdy(); party];
            for mut fight in [Fight::new(&foes, &heroes, party as u64), Fight::on(&*PILLARS, &foes, &heroes, 9)] {
                fight.ring_error = [None, Some(-150), Some(150), Some(-400)][party - 1];
                rung.extend(check_rings(fight.through_turn(16), &format!("{id} against {party}")));
            }
        }
        assert!(rung.len() >= 2, "{id}");
    }
}

#[test]
fn a_ring_leads_however_short_or_long_the_startup() {
    for startup in [1, 120, 5000] {
        let attack = format!(r#""attacks": [{{ "id": "slash", "startup_ms": {startup} }}]"#);
        let mut fight = Fight::duel(drilled(r#"{ "attack": "slash" }"#, &attack));
        assert_eq!(check_rings(fight.through_turn(3), "slash").len(), 3);
    }
}

#[test]
fn each_blow_of_a_chain_has_its_own_ring_and_press() {
    let mut fight =
        Fight::duel(drilled(r#"{ "attack": "slash" }, { "attack": "slash" }, { "attack": "buckler-ram" }"#, ""));
    fight.ring_error = Some(110);
    assert_eq!([fight.taken(), fight.taken(), fight.taken()], [10; 3]);
    assert_eq!(check_rings(fight.through_turn(1), "chain"), [0, 0, 1]);
}

#[test]
fn the_leak_decides_the_damage_and_is_rounded_up() {
    let taken = |ring_error| {
        let mut fight = Fight::duel(slasher());
        fight.ring_error = ring_error;
        let taken = fight.taken();
        assert_eq!(fight.battle.heroes()[0].hero.health, sturdy().health - taken);
        taken
    };
    assert_eq!(
        [0, 20, 21, -21, 110, -110, 200, 201].map(|error_ms| taken(Some(error_ms))),
        [0, 0, 1, 1, 10, 10, 20, 20]
    );
    assert_eq!(taken(None), 20);
}

#[test]
fn damage_waits_for_the_contact_and_for_the_press_or_the_close_of_the_window() {
    for (error, after_contact) in [(Some(-100), 0), (Some(70), 70), (Some(200), 200), (None, 201)] {
        let mut fight = Fight::duel(slasher());
        fight.ring_error = error;
        let ring = fight.ring();
        fight.taken();
        assert_eq!(fight.log.last().unwrap().at_ms - ring.contact_ms, after_contact);
    }
}

fn defended(fight: &mut Fight) -> (Option<i64>, Grade) {
    fight.find(
        |event| if let BattleEvent::Defended { error_ms, grade, .. } = event { Some((error_ms, grade)) } else { None },
    )
}

fn run_to(fight: &mut Fight, at_ms: i64) {
    while fight.battle.next_event(at_ms, fight.terrain).is_some() {}
}

#[test]
fn only_the_first_press_counts() {
    let mut fight = Fight::duel(slasher());
    let ring = fight.ring();
    for at_ms in [ring.contact_ms - 600, ring.contact_ms - 1] {
        run_to(&mut fight, at_ms);
        fight.battle.press(at_ms);
    }
    assert_eq!(defended(&mut fight), (Some(-600), Grade::Hit));
}

#[test]
fn a_press_is_judged_by_its_own_time_and_not_by_the_frame_that_handles_it() {
    let mut fight = Fight::duel(slasher());
    let ring = fight.ring();
    run_to(&mut fight, ring.contact_ms + 150);
    fight.battle.press(ring.contact_ms + 5);
    assert_eq!(defended(&mut fight), (Some(5), Grade::Perfect));
}

#[test]
fn a_late_press_does_not_spend_the_next_ring_of_a_chain() {
    let mut fight = Fight::duel(drilled(r#"{ "attack": "slash" }, { "attack": "slash" }"#, ""));
    let ring = fight.ring();
    run_to(&mut fight, ring.contact_ms + 300);
    fight.battle.press(ring.contact_ms + 300);
    assert_eq!(fight.next(), BattleEvent::TooLate { hero: None, error_ms: 300 });
    assert!(matches!(fight.battle.ring(), Some(ShownRing { ring: next, pressed_ms: None }) if next != ring));
}

#[test]
fn a_wide_attack_reaches_everyone_with_one_roll_and_one_press() {
    for target in ["aoe", "global"] {
        let keys = format!(
            r#""stats": {{ "max_health": 1000, "damage_min": 20, "damage_max": 900 }}, "attacks": [{{ "id": "slash", "target": "{target}" }}]"#
        );
        let mut fight = Fight::new(&[drilled(r#"{ "attack": "slash" }"#, &keys)], &vec![sturdy(); 4], 1);
        fight.ring_error = Some(110);
        let hurt = fight.through_turn(1).all(|event| {
            if let BattleEvent::HeroHurt { hero, damage, .. } = *event { Some((hero.0, damage)) } else { None }
        });
        let (_, damage) = hurt[0];
        assert_eq!(hurt, [0, 1, 2, 3].map(|hero| (hero, damage)));
        assert_eq!(fight.count(|event| matches!(event, BattleEvent::Defended { grade: Grade::Dodge, .. })), 1);
    }
}

#[test]
fn a_targeted_attack_picks_one_living_hero_at_random() {
    let mut heroes = vec![sturdy(); 4];
    heroes[2].health = 0;
    let mut fight = Fight::new(&[slasher()], &heroes, 1);
    fight.order = Order::Guard;
    fight.through_turn(90);
    let hits =
        [0, 1, 2, 3].map(|id| fight.count(|event| matches!(event, BattleEvent::HeroHurt { hero, .. } if hero.0 == id)));
    assert_eq!((hits.iter().sum::<usize>(), hits[2]), (90, 0));
    assert!([0, 1, 3].iter().all(|&hero| hits[hero] > 18), "{hits:?}");
}

#[test]
fn damage_follows_the_contact_so_a_volume_that_touches_nobody_does_none() {
    let high = r#""attacks": [{ "id": "buckler-ram", "contact": { "path": [[0, 9, 1], [0, 9, 2]] } }]"#;
    let mut fight = Fight::duel(drilled(r#"{ "attack": "buckler-ram" }"#, high));
    assert_eq!(fight.through_turn(2).count(|event| matches!(event, BattleEvent::Missed { .. })), 2);
    assert_eq!(fight.battle.heroes()[0].hero.health, sturdy().health);
}

#[test]
fn parries_break_posture_which_ends_the_chain_hides_the_intent_and_costs_the_next_go() {
    let stats = r#""stats": { "max_health": 1000, "posture": 20 }"#;
    let brittle = drilled(r#"{ "attack": "slash" }, { "attack": "slash" }, { "attack": "slash" }"#, stats);
    let mut fight = Fight::duel(brittle.clone());
    fight.ring_error = Some(-50);
    assert_eq!(fight.until(BattleEvent::Staggered(FOE)).battle.intent(FOE), None);
    fight.through_turn(2);
    assert_eq!(
        [
            fight.count(|event| matches!(event, BattleEvent::HeroHurt { .. })),
            fight.count(|event| *event == BattleEvent::LostGo(FighterId::Foe(FOE)))
        ],
        [2, 1]
    );
    assert!(fight.battle.intent(FOE).is_some() && fight.taken() < 20);

    let mut dodging = Fight::duel(brittle);
    dodging.ring_error = Some(-81);
    assert_eq!(dodging.through_turn(3).count(|event| matches!(event, BattleEvent::Staggered(_))), 0);
}

#[test]
fn a_riposte_counters_the_next_parry_and_no_other_press() {
    let mut fight = Fight::duel(slasher());
    assert_eq!(fight.give(Order::Skill(skill("lucky-riposte"), FOE)).dealt(), (FOE, 40));
    fight.order = Order::Guard;
    fight.ring_error = Some(150);
    assert_eq!(fight.through_turn(3).foe().health(), 960);
    fight.ring_error = Some(50);
    assert_eq!(fight.through_turn(6).foe().health(), 920);
}
