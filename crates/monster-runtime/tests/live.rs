//! Tests an arena's commands, timing, determinism and saving.

mod common;

use common::*;
use glam::Vec2;
use monster_definition::State::{self, *};
use monster_runtime::*;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

fn hurt(health: u32, posture: u32) -> Command {
    Command::Hurt { health, posture }
}

#[test]
fn a_played_moveset_keeps_the_samplers_exact_timing() {
    let monster = changed("ghoul", r#""attacks": [{ "id": "rake", "startup_ms": 617, "active_ms": 3 }]"#);
    let runtime = MonsterRuntime::new(monster.clone().into());
    for moveset in ["hunt", "frenzy"] {
        let (mut arena, id, _) = duel(&monster, Control::Commanded, 500.0);
        arena.command(id, Command::Play(moveset.parse().unwrap())).unwrap();
        for ms in 0..15_000 {
            arena.advance_to(ms, &OpenGround);
            let sample = runtime.sample(moveset, ms).unwrap();
            assert_eq!(
                (arena.actor(id).state(), arena.actor(id).action_id()),
                (sample.state, sample.action_id),
                "{ms}"
            );
        }
    }
}

#[test]
fn action_ids_differ_between_monsters_and_plays() {
    let (mut arena, monster, hero) = duel(&ghoul(), Control::Commanded, 9.0);
    let mut ids = Vec::new();
    for round in 1..=2 {
        for (id, attack) in [(monster, "rake"), (hero, "strike")] {
            arena.command(id, perform(attack)).unwrap();
            ids.push(arena.actor(id).action_id().unwrap().0);
        }
        arena.command(monster, Command::Reset).unwrap();
        arena.advance_to(round * 3000, &OpenGround);
    }
    assert_eq!(ids, [1, 2, 3, 4]);
}

#[test]
fn a_committed_or_cooling_move_is_refused() {
    let (mut arena, id, _) = duel(&ghoul(), Control::Commanded, 9.0);
    arena.command(id, perform("pounce")).unwrap();
    assert_eq!(arena.command(id, perform("rake")), Err(Refusal::Committed(Windup)));
    assert_eq!(arena.command(id, Command::Interrupt), Err(Refusal::Committed(Windup)));
    arena.advance_to(1880 + 2399, &OpenGround);
    assert_eq!(arena.command(id, perform("pounce")), Err(Refusal::CoolingDown(4280)));
    arena.advance_to(4280, &OpenGround);
    assert_eq!(arena.command(id, perform("pounce")), Ok(()));
    assert!(arena.command(id, perform("rak")).unwrap_err().to_string().contains("nearest: rake"));
    assert_eq!(arena.command(id, Command::MoveTo(Vec2::NAN)), Err(Refusal::NotFinite));
}

#[test]
fn broken_posture_staggers_when_the_phase_allows() {
    for (attack, expected) in [
        ("rake", vec![(0, Windup), (100, Stagger), (900, Idle)]),
        ("pounce", vec![(0, Windup), (820, Attack), (1060, Recover), (1060, Stagger), (1860, Idle)]),
    ] {
        let (mut arena, id, _) = duel(&ghoul(), Control::Commanded, 9.0);
        arena.command(id, perform(attack)).unwrap();
        let mut events = arena.advance_to(100, &OpenGround);
        arena.command(id, hurt(1, 29)).unwrap();
        assert_eq!(arena.actor(id).state(), Windup);
        arena.command(id, hurt(1, 1)).unwrap();
        events.extend(arena.advance_to(5000, &OpenGround));
        assert_eq!((states(&events, id), arena.actor(id).posture_damage()), (expected, 0));
    }
}

#[test]
fn defeat_comes_from_any_state_and_only_a_reset_undoes_it() {
    for at_ms in [0, 500, 1300, 1900, 2200, 2800] {
        let (mut arena, id, _) = duel(&ghoul(), Control::Commanded, 90.0);
        arena.command(id, Command::Play("hunt".parse().unwrap())).unwrap();
        arena.advance_to(at_ms, &OpenGround);
        arena.command(id, hurt(52, 0)).unwrap();
        let fell_at = arena.placement(id);
        arena.advance_to(60_000, &OpenGround);
        assert_eq!((arena.actor(id).state(), arena.placement(id)), (Defeated, fell_at));
        assert_eq!(arena.command(id, Command::Heal(5)), Err(Refusal::Defeated));
        arena.command(id, Command::Reset).unwrap();
        assert_eq!((arena.actor(id).health(), arena.placement(id)), (52, Placement::default()));
        let (fresh, ..) = duel(&ghoul(), Control::Commanded, 90.0);
        assert_eq!(arena.moment(id), fresh.moment(id));
    }
}

#[test]
fn facing_locks_on_the_millisecond_that_the_attack_says() {
    for (lock, turning_ms) in [("startup", 0.0), ("active", 610.0), ("none", 1200.0)] {
        let keys = format!(
            r#""stats": {{ "turn_rate": 50 }}, "attacks": [{{ "id": "rake", "startup_ms": 610, "facing": "{lock}" }}]"#
        );
        let (mut arena, id, hero) = duel(&changed("ghoul", &keys), Control::Commanded, -9.0);
        arena.command(id, Command::Target(Some(hero))).unwrap();
        arena.command(id, perform("rake")).unwrap();
        arena.advance_to(1200, &OpenGround);
        assert!((arena.placement(id).yaw.abs().to_degrees() - turning_ms * 0.05).abs() < 0.01, "{lock}");
    }
}

#[test]
fn losing_the_target_cancels_only_what_its_policy_allows() {
    for (attack, at_ms, cancelled) in [("rake", 619, true), ("rake", 620, false), ("pounce", 100, false)] {
        let (mut arena, id, hero) = duel(&ghoul(), Control::Commanded, 9.0);
        arena.command(id, Command::Target(Some(hero))).unwrap();
        arena.command(id, perform(attack)).unwrap();
        arena.advance_to(at_ms, &OpenGround);
        arena.command(id, Command::Target(None)).unwrap();
        let events = arena.advance_to(at_ms, &OpenGround);
        assert_eq!(has(&events, |kind| matches!(kind, EventKind::Cancelled { .. })), cancelled);
        assert_eq!(arena.actor(id).is_free(), cancelled);
    }
}

#[test]
fn it_walks_at_its_speed_and_a_body_stops_its_lunge() {
    let (mut arena, id, _) = duel(&ghoul(), Control::Commanded, 90.0);
    arena.command(id, Command::MoveTo(Vec2::Y * 5.0)).unwrap();
    arena.advance_to(1010, &OpenGround);
    assert!((arena.placement(id).position.z - 2.828).abs() < 1e-3);
    arena.advance_to(3000, &OpenGround);
    assert!(arena.placement(id).ground().distance(Vec2::Y * 5.0) < 0.06 && arena.actor(id).state() == Idle);
    for (distance, furthest) in [(9.0, 1.1), (1.3, 1.3 - 0.83)] {
        let (mut arena, id, _) = duel(&ghoul(), Control::Commanded, distance);
        arena.command(id, perform("pounce")).unwrap();
        arena.advance_to(1060, &OpenGround);
        assert!((arena.placement(id).position.z - furthest).abs() < 0.01);
        arena.advance_to(2000, &OpenGround);
        assert!(arena.placement(id).position.z.abs() < 0.01);
    }
}

#[test]
fn a_replaced_actor_is_new_and_nobodys_target() {
    let (mut arena, id, hero) = duel(&ghoul(), Control::Driven, 3.0);
    arena.advance_to(100, &OpenGround);
    assert_eq!(arena.actor(id).target(), Some(hero));
    let spawn =
        Spawn { placement: Placement::on_ground(Vec2::X * 50.0, 0.0), team: Team(1), control: Control::Commanded };
    arena.replace(hero, &Kind::new(&post()), spawn);
    assert_eq!((arena.actor(id).target(), arena.definition(hero).id.as_str(), arena.actors().len()), (None, "post", 2));
}

#[test]
fn a_quiet_year_is_skipped() {
    let (mut arena, ..) = duel(&ghoul(), Control::Driven, 50.0);
    assert_eq!(arena.advance_to(LATEST_MS, &OpenGround), []);
    assert_eq!(arena.now_ms(), LATEST_MS);
}

/// A command, whom it is for, and how long after the previous order it is given.
#[derive(Clone, Debug)]
struct Order {
    wait_ms: i64,
    to_hero: bool,
    command: Command,
}

fn order() -> impl Strategy<Value = Order> {
    let point = || (-4.0f32..4.0, -4.0f32..4.0).prop_map(Vec2::from);
    let commands = prop_oneof![
        point().prop_map(Command::MoveTo),
        point().prop_map(Command::Steer),
        point().prop_map(|by| Command::Shove { by, over_ms: 200 }),
        (0u32..25, 0u32..60).prop_map(|(health, posture)| hurt(health, posture)),
        prop::sample::select(vec!["strike", "dodge", "rake", "toll"]).prop_map(perform),
        prop::sample::select(vec![Command::Interrupt, Command::Reset, Command::Target(None), Command::EnterPhase(1)]),
    ];
    (1i64..1500, any::<bool>(), commands).prop_map(|(wait_ms, to_hero, command)| Order { wait_ms, to_hero, command })
}

/// Plays the orders in steps of `step_ms`, and gives the events and the final state as JSON. Each contact costs health
/// and posture, so that answers to events are part of the test.
fn fight(boss: bool, orders: &[Order], step_ms: i64) -> (Vec<Event>, String) {
    let (mut arena, monster, hero) = duel(&if boss { loaded(BOSS) } else { ghoul() }, Control::Driven, 3.0);
    let mut events = Vec::new();
    let mut due_ms = 0;
    for Order { wait_ms, to_hero, command } in orders {
        due_ms += wait_ms;
        while arena.now_ms() < due_ms {
            let until_ms = due_ms.min((arena.now_ms() / step_ms + 1) * step_ms);
            while let Some(event) = arena.next_event(until_ms, &Curtain { z: -2.0 }) {
                if let EventKind::Contact { target, .. } = event.kind {
                    arena.command(target, hurt(9, 20)).ok();
                }
                events.push(event);
            }
        }
        arena.command(if *to_hero { hero } else { monster }, command.clone()).ok();
    }
    (events, serde_json::to_string(&arena).unwrap())
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 48, rng_seed: RngSeed::Fixed(3), failure_persistence: None, ..Default::default() })]

    #[test]
    fn any_step_gives_the_same_events_and_only_legal_transitions(
        boss: bool, orders in prop::collection::vec(order(), 20..40)
    ) {
        let (events, state) = fight(boss, &orders, 1);
        for step_ms in [16, 33, 500] {
            prop_assert_eq!(&fight(boss, &orders, step_ms), &(events.clone(), state.clone()));
        }
        let mut current = [Idle; 2];
        for event in events {
            let before = &mut current[event.actor.index()];
            match event.kind {
                EventKind::Entered { state, .. } => prop_assert!(may_follow(std::mem::replace(before, state), state)),
                EventKind::Reset => *before = Idle,
                _ => {}
            }
        }
    }
}

#[test]
fn the_table_forbids_skipping_a_phase_or_rising_from_defeat() {
    let illegal = [(Idle, Attack), (Windup, Recover), (Windup, Pursue), (Attack, Idle), (Stagger, Windup)];
    assert!(illegal.iter().all(|&(from, to)| !may_follow(from, to)));
    assert!(State::ALL.iter().all(|&state| !may_follow(Defeated, state)));
}

#[test]
fn a_saved_arena_goes_on_as_if_it_had_never_stopped() {
    let (mut arena, ..) = duel(&ghoul(), Control::Driven, 4.0);
    arena.advance_to(1500, &OpenGround);
    let saved: Arena = serde_json::from_str(&serde_json::to_string(&arena).unwrap()).unwrap();
    assert!(saved.clone().with_kinds(Vec::new()).is_none());
    let mut restored = saved.with_kinds(vec![Kind::new(&ghoul()), Kind::new(&changed("warden", ""))]).unwrap();
    let events = arena.advance_to(20_000, &OpenGround);
    assert!(contacts(&events).len() > 3);
    assert_eq!(restored.advance_to(20_000, &OpenGround), events);
}
