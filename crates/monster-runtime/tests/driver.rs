//! Tests how a driven monster notices, chooses, chases, gives up and changes phase.

mod common;

use common::*;
use glam::Vec2;
use monster_definition::State;
use monster_runtime::*;

fn chosen(events: &[Event]) -> Vec<&str> {
    events
        .iter()
        .filter_map(|event| if let EventKind::Chose { moveset } = &event.kind { Some(moveset.as_str()) } else { None })
        .collect()
}

fn noticed(events: &[Event]) -> bool {
    has(events, |kind| matches!(kind, EventKind::Noticed { .. }))
}

#[test]
fn a_rule_brain_takes_the_first_match_and_a_cycle_goes_by_turn() {
    let boss = loaded(BOSS);
    let facts = Facts { health: 100.0, turn: 1, distance: 3.01, allies: 0, others: &[] };
    let pick = |monster, facts| choose_moveset(monster, &facts).map(|id| id.to_string()).unwrap_or_default();
    assert_eq!(pick(&boss, facts), "vigil");
    for changed in [Facts { distance: 3.0, ..facts }, Facts { turn: 9, ..facts }, Facts { allies: 1, ..facts }] {
        assert_eq!(pick(&boss, changed), "knell");
    }
    let ghoul = ghoul();
    assert_eq!([1, 2, 3].map(|turn| pick(&ghoul, Facts { turn, ..facts })), ["hunt", "frenzy", "hunt"]);
    let own = changed(
        "ghoul",
        r#""brain": { "cycle": null, "rules": [{ "when": { "moon": { "equals": 1 } }, "moveset": "frenzy" }] }"#,
    );
    let full_moon = [("moon".to_owned(), 1.0)];
    assert_eq!([pick(&own, facts), pick(&own, Facts { others: &full_moon, ..facts })], ["", "frenzy"]);
}

#[test]
fn triggers_are_strict_and_the_last_phase_that_holds_wins() {
    let phases = r#""phases": [{ "trigger": { "hp_pct_below": 50 } }, { "trigger": { "turn_count_above": 8, "players_alive_below": 3 } }]"#;
    let monster = changed("ghoul", phases);
    let phase = |health, turn, players_alive| {
        choose_phase(&monster, PhaseFacts { health, max_health: 52, turn, players_alive })
    };
    assert_eq!([phase(26, 1, 1), phase(25, 1, 1), phase(25, 8, 2), phase(25, 9, 3), phase(25, 9, 2)], [0, 1, 1, 1, 2]);
}

#[test]
fn every_bundled_monster_comes_over_and_lands_each_of_its_attacks() {
    let mut missed = Vec::new();
    for id in menagerie_assets::monsters() {
        let monster = changed(id, "");
        let wakes_at = monster
            .behavior
            .as_ref()
            .and_then(|behavior| behavior.wake_distance)
            .unwrap_or(monster.stats.notices_within());
        // Some attacks belong to a phase: one for when it is wounded, for a long fight, or for a lone hero.
        let fights = [(0, 0), (2, 0), (0, 2)].into_iter().flat_map(|(thirds_lost, onlookers)| {
            let (mut arena, actor, _) = duel(&monster, Control::Driven, 0.1 - wakes_at);
            for index in 0..onlookers {
                add(&mut arena, &post(), [90.0, index as f32], 0.0, 1, Control::Commanded);
            }
            arena
                .command(actor, Command::Hurt { health: arena.actor(actor).health() * thirds_lost / 3, posture: 0 })
                .unwrap();
            arena.advance_to(160_000, &OpenGround)
        });
        let events: Vec<Event> = fights.collect();
        for index in 0..monster.attacks.len() {
            if !has(&events, |kind| matches!(kind, EventKind::Contact { attack, .. } if *attack == index)) {
                missed.push((id, index));
            }
        }
    }
    assert_eq!(missed, []);
}

#[test]
fn it_notices_only_what_is_near_and_in_sight() {
    let sees = |monster, distance, wall| {
        let (mut arena, ..) = duel(monster, Control::Driven, distance);
        noticed(&arena.advance_to(1000, &Curtain { z: wall }))
    };
    let ghoul = ghoul();
    let ambusher = changed("ghoul", r#""behavior": { "kind": "ambush", "wake_distance": 2 }"#);
    assert_eq!([sees(&ghoul, 6.0, 9.0), sees(&ghoul, 6.1, 9.0), sees(&ghoul, 3.0, 1.0)], [true, false, false]);
    assert_eq!([sees(&ambusher, 1.9, 9.0), sees(&ambusher, 2.1, 9.0)], [true, false]);
    let (mut arena, ..) = duel(&ambusher, Control::Driven, 3.0);
    arena.noise(Vec2::Y, 9.0);
    assert_eq!(arena.advance_to(1000, &OpenGround), []);
}

#[test]
fn it_investigates_a_noise_and_then_goes_home() {
    let (mut arena, id, _) = duel(&ghoul(), Control::Driven, 50.0);
    arena.noise(Vec2::X * 3.0, 2.9);
    assert_eq!(arena.advance_to(100, &OpenGround), []);
    arena.noise(Vec2::X * 3.0, 3.0);
    assert_eq!(states(&arena.advance_to(4500, &OpenGround), id)[0], (100, State::Investigate));
    assert!(arena.placement(id).position.x > 2.5);
    arena.advance_to(12_000, &OpenGround);
    assert!(arena.placement(id).position.length() < 0.5 && arena.actor(id).state() == State::Idle);
}

#[test]
fn it_gives_up_beyond_its_leash() {
    let (mut arena, id, hero) = duel(&changed("ghoul", r#""behavior": { "leash": 5 }"#), Control::Driven, 5.0);
    arena.command(hero, Command::MoveTo(Vec2::Y * 30.0)).unwrap();
    let mut furthest = 0.0f32;
    let events: Vec<Event> = (0..300)
        .flat_map(|step| {
            furthest = furthest.max(arena.placement(id).position.z);
            arena.advance_to(step * 100, &OpenGround)
        })
        .collect();
    assert!(has(&events, |kind| *kind == EventKind::GaveUp) && (5.0..5.5).contains(&furthest));
    assert!(arena.placement(id).position.length() < 0.5 && arena.actor(id).target().is_none());
}

#[test]
fn a_driven_attack_waits_out_its_cooldown() {
    let keys = r#""attacks": [{ "id": "rake", "cooldown_ms": 2000 }], "brain": { "cycle": ["jab"] },
        "movesets": [{ "id": "jab", "steps": [{ "attack": "rake" }] }]"#;
    let (mut arena, id, _) = duel(&changed("ghoul", keys), Control::Driven, 1.5);
    let entered = states(&arena.advance_to(7000, &OpenGround), id);
    let windups = entered.into_iter().filter(|&(_, state)| state == State::Windup);
    assert_eq!(windups.map(|(at_ms, _)| at_ms).collect::<Vec<_>>(), [0, 3340, 6680]);
}

#[test]
fn a_phase_begins_between_moves_with_its_action_stats_and_brain() {
    let keys = r#""phases": [{ "trigger": { "hp_pct_below": 50 }, "stats": { "defense": 9 }, "on_enter": "howl",
        "brain": { "cycle": ["frenzy"] } }]"#;
    let (mut arena, id, _) = duel(&changed("ghoul", keys), Control::Driven, 1.5);
    assert_eq!(chosen(&arena.advance_to(100, &OpenGround)), ["hunt"]);
    arena.command(id, Command::Hurt { health: 27, posture: 0 }).unwrap();
    let events = arena.advance_to(20_000, &OpenGround);
    let change = events.iter().position(|event| event.kind == EventKind::ChangedPhase { phase: 1 }).unwrap();
    assert_eq!(events[change].at_ms, 1340);
    assert!(matches!(
        events[change + 1].kind,
        EventKind::Entered { play: Some(monster_definition::MoveIndex::Action(0)), .. }
    ));
    assert!(chosen(&events).len() > 1 && chosen(&events).iter().all(|&moveset| moveset == "frenzy"));
    assert_eq!(arena.definition(id).stats.defense, Some(9));
}

#[test]
fn a_wounded_evader_runs() {
    let (mut arena, id, _) = duel(&changed("carrion-moth", ""), Control::Driven, 2.0);
    arena.command(id, Command::Hurt { health: 20, posture: 0 }).unwrap();
    assert_eq!(chosen(&arena.advance_to(1400, &OpenGround)), ["flee"]);
    assert!(arena.placement(id).position.z < -3.0);
}
