//! Plays statuses, rings, fans, hazards, summons, parts and casts in real time.

mod common;

use common::*;
use glam::Vec3;
use monster_definition::{Layer, State, Status};
use monster_runtime::*;

fn status(id: &str) -> Command {
    Command::Inflict(Status::find(&id.parse().unwrap(), &[]).unwrap().clone())
}

/// Has a monster at the origin play a move among posts, and returns the arena and all that happened.
fn played(id: &str, keys: &str, play: &str, posts: &[[f32; 2]], until_ms: i64) -> (Arena, ActorId, Vec<Event>) {
    let mut arena = Arena::default();
    let monster = add(&mut arena, &changed(id, keys), [0.0, 0.0], 0.0, 0, Control::Commanded);
    for &at in posts {
        add(&mut arena, &post(), at, 0.0, 1, Control::Commanded);
    }
    arena.command(monster, perform(play)).unwrap();
    let events = arena.advance_to(until_ms, &OpenGround);
    (arena, monster, events)
}

#[test]
fn poison_takes_its_damage_each_turn_and_a_second_dose_only_renews_it() {
    let (mut arena, monster, _) = duel(&ghoul(), Control::Commanded, 30.0);
    arena.command(monster, status("poison")).unwrap();
    arena.command(monster, status("poison")).unwrap();
    let healths = [1999, 2000, 6000, 20_000].map(|at_ms| {
        arena.advance_to(at_ms, &OpenGround);
        arena.actor(monster).health()
    });
    assert_eq!((healths, arena.actor(monster).statuses().is_empty()), ([52, 48, 40, 40], true));
}

#[test]
fn slow_halves_the_pace_bind_stops_it_a_stun_refuses_moves_and_a_shield_absorbs() {
    let walked = |id: &str| {
        let (mut arena, monster, _) = duel(&ghoul(), Control::Commanded, 30.0);
        arena.command(monster, status(id)).unwrap();
        _ = arena.command(monster, Command::MoveTo(glam::Vec2::Y * 20.0));
        arena.advance_to(1900, &OpenGround);
        arena.placement(monster).position.z
    };
    let [free, slowed, bound] = ["mark", "slow", "bind"].map(walked);
    assert!((slowed / free - 0.5).abs() < 0.03 && bound == 0.0, "{free} {slowed} {bound}");

    let (mut arena, monster, _) = duel(&ghoul(), Control::Commanded, 30.0);
    for command in [status("shield"), Command::Hurt { health: 25, posture: 0 }, status("stun")] {
        arena.command(monster, command).unwrap();
    }
    arena.advance_to(1900, &OpenGround);
    assert_eq!((arena.actor(monster).health(), arena.command(monster, perform("rake"))), (47, Err(Refusal::Stunned)));
}

#[test]
fn a_ring_reaches_a_far_target_later_and_none_beyond_its_end() {
    let (_, _, events) = played("bell-ringer", "", "quake", &[[0.0, 3.0], [-0.1, 5.0], [0.0, 7.0]], 3000);
    let times: Vec<i64> = events
        .iter()
        .filter(|event| matches!(event.kind, EventKind::Contact { .. }))
        .map(|event| event.at_ms)
        .collect();
    // It spreads 3.8 m in 600 ms.
    assert!(times.len() == 2 && (times[1] - times[0] - 316).abs() < 15, "{times:?}");
}

#[test]
fn a_fan_reaches_targets_to_each_side_and_each_only_once() {
    let posts = [[-0.9, 4.0], [0.0, 4.0], [1.0, 4.0]];
    let hit = |play: &str| contacts(&played("dark-mage", "", play, &posts, 3000).2).len();
    assert_eq!(["scatter", "hex-orb"].map(hit), [3, 1]);
}

#[test]
fn a_hazard_lies_for_its_turns_and_gives_its_status_to_whoever_stands_in_it() {
    let (mut arena, _, events) = played("poison-mamba", "", "spit", &[[0.0, 3.0]], 1500);
    assert!(has(&events, |kind| matches!(kind, EventKind::LeftHazard(patch) if patch.holds(glam::Vec2::Y * 3.0))));
    let later = arena.advance_to(9000, &OpenGround);
    assert!(has(&[events, later].concat(), |kind| matches!(kind, EventKind::Inflicted { .. })));
    assert_eq!(arena.hazards().count(), 0);
}

#[test]
fn summons_keep_to_their_cap_and_fall_with_their_summoner() {
    let (mut arena, ringer, events) = played("bell-ringer", "", "call-rats", &[], 3000);
    assert!(has(&events, |kind| *kind == EventKind::Summons { action: 0 }));
    assert_eq!([0; 3].map(|action| arena.summon(ringer, action, &OpenGround).len()), [2, 1, 0]);
    arena.command(ringer, Command::Hurt { health: 9999, posture: 0 }).unwrap();
    arena.advance_to(3100, &OpenGround);
    assert!(arena.actors().iter().all(|actor| !actor.is_alive()));
}

#[test]
fn a_hurt_volume_goes_with_its_attack_and_is_gone_with_its_part() {
    let bell = |arena: &Arena, id| -> Option<Vec3> {
        let mut hurt = arena.volumes(id).filter(|volume| volume.layer == Layer::Hurt && volume.part == "bell");
        hurt.next().map(|volume| volume.solid.center())
    };
    let (at_rest, ringer, _) = played("bell-ringer", "", "knell", &[], 0);
    let (mut arena, ..) = played("bell-ringer", "", "knell", &[], 1349);
    assert!((bell(&arena, ringer).unwrap().y - bell(&at_rest, ringer).unwrap().y - 2.0).abs() < 0.01);
    arena.command(ringer, Command::HurtPart { part: 0, health: 60 }).unwrap();
    assert_eq!((arena.actor(ringer).state(), bell(&arena, ringer)), (State::Stagger, None));
    arena.advance_to(9000, &OpenGround);
    assert_eq!(arena.command(ringer, perform("knell")), Err(Refusal::Broken));
}

#[test]
fn a_cast_is_broken_in_its_windup_by_the_affinities_that_it_names() {
    let state_after = |affinity: &str| {
        let (mut arena, wisp, _) = played("gallows-wisp", "", "wail", &[], 300);
        arena.command(wisp, Command::Disrupt(affinity.parse().unwrap())).unwrap();
        arena.actor(wisp).state()
    };
    assert_eq!(["holy", "physical"].map(state_after), [State::Stagger, State::Windup]);
}

#[test]
fn a_phase_does_not_begin_with_a_move_that_is_lost_with_a_part() {
    let summons_on_entry = |is_bell_broken: bool| {
        let (mut arena, ringer, _) = duel(&changed("bell-ringer", ""), Control::Commanded, 9.0);
        if is_bell_broken {
            arena.command(ringer, Command::HurtPart { part: 0, health: 1000 }).unwrap();
        }
        arena.advance_to(5000, &OpenGround);
        arena.command(ringer, Command::EnterPhase(1)).unwrap();
        arena.advance_to(10_000, &OpenGround).iter().any(|event| matches!(event.kind, EventKind::Summons { .. }))
    };
    assert_eq!([false, true].map(summons_on_entry), [true, false]);
}
