//! Tests that each shape of contact lands once, on the right millisecond, and that walls and staggers stop it.

mod common;

use std::f32::consts::TAU;

use common::*;
use glam::{Vec2, Vec3};
use monster_definition::{Layer, MonsterDefinition, State};
use monster_runtime::*;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

const SHAPES: [&str; 5] = [
    r#""shape": "sphere", "radius": 0.2, "path": [[-1, 1, 2], [1, 1, 2]]"#,
    r#""shape": "capsule", "radius": 0.1, "axis": [2, 0, 0], "at": [0, 1.5, 2]"#,
    r#""shape": "box", "size": [2, 0.4, 0.4], "at": [0, 1.5, 2]"#,
    r#""shape": "sweep", "radius": 0.1, "at": [0, 1, 0], "path": [[-1.5, 1, 2.2], [1.5, 1, 2.2]]"#,
    r#""shape": "box", "size": [2, 0.2, 0.2], "path": [[0, 0.6, 0], [0, 0.6, 9]], "projectile": true"#,
];

fn striker(contact: &str, active_ms: u32, more: &str) -> MonsterDefinition {
    loaded(&format!(
        r#"{{ "format": 1, "id": "striker", "locomotion": {{ "radius": 0.3, "height": 2 }}, "stats": {{ "posture": 10 }},
        "body": {{ "sockets": [{{ "id": "attack-tip", "joint": "body" }}] }},
        "attacks": [{{ "id": "hit", "startup_ms": 303, "active_ms": {active_ms}, "recovery_ms": 100, {more}
            "contact": {{ "socket": "attack-tip", {contact} }} }}],
        "movesets": [{{ "id": "twice", "steps": [{{ "attack": "hit" }}, {{ "attack": "hit" }}] }}] }}"#
    ))
}

/// An arena in which the monster attacks twice. `posts` gives each target's x and z in the monster's root space.
fn attack_posts(monster: &MonsterDefinition, yaw: f32, posts: &[[f32; 2]]) -> (Arena, ActorId) {
    let mut arena = Arena::default();
    let id = add(&mut arena, monster, [0.0, 0.0], yaw, 0, Control::Commanded);
    for &[x, z] in posts {
        let at = arena.placement(id).to_world(Vec3::new(x, 0.0, z));
        add(&mut arena, &post(), [at.x, at.z], 1.0, 1, Control::Commanded);
    }
    arena.command(id, Command::Play("twice".parse().unwrap())).unwrap();
    (arena, id)
}

#[test]
fn each_shape_lands_once_for_each_action_and_target_at_eight_facings() {
    for (contact, facing) in SHAPES.iter().flat_map(|shape| (0..8).map(move |facing| (shape, facing))) {
        let posts = [[-0.6, 2.0], [0.0, 2.0], [0.6, 2.0], [0.0, -2.0], [2.5, 2.0]];
        let (mut arena, id) = attack_posts(&striker(contact, 150, ""), facing as f32 * TAU / 8.0, &posts);
        let ally = arena.placement(id).to_world(Vec3::Z * 2.0);
        add(&mut arena, &post(), [ally.x, ally.z], 0.0, 0, Control::Commanded);
        let mut landed = contacts(&arena.advance_to(5000, &OpenGround));
        landed.sort();
        assert_eq!(landed, [(1, 1), (1, 2), (1, 3), (2, 1), (2, 2), (2, 3)], "{contact} at facing {facing}");
    }
}

#[test]
fn a_tiny_fast_projectile_in_a_one_millisecond_window_does_not_tunnel() {
    let dart = r#""shape": "sphere", "radius": 0.001, "path": [[0, 0.5, 0], [0, 0.5, 900]], "projectile": true"#;
    let (mut arena, _) = attack_posts(&striker(dart, 1, ""), 0.0, &[[0.0, 417.3], [0.06, 300.0]]);
    let events = arena.advance_to(400, &OpenGround);
    assert_eq!(contacts(&events), [(1, 1)]);
    assert!(events.iter().any(|event| event.at_ms == 303 && matches!(event.kind, EventKind::Contact { .. })));
}

#[test]
fn a_projectile_arrives_on_its_millisecond_and_ignores_its_throwers_motion() {
    let bolt = r#""shape": "sphere", "radius": 0.45, "path": [[0, 0.5, 0], [0, 0.5, 10]], "projectile": true"#;
    let (mut arena, id) = attack_posts(&striker(bolt, 1000, ""), 0.0, &[[0.0, 5.505]]);
    arena.advance_to(400, &OpenGround);
    arena.command(id, Command::Shove { by: Vec2::X * 4.0, over_ms: 100 }).unwrap();
    let events = arena.advance_to(1300, &OpenGround);
    assert_eq!(events.iter().find(|event| matches!(event.kind, EventKind::Contact { .. })).unwrap().at_ms, 303 + 500);
    assert!((arena.placement(id).position.x - 4.0).abs() < 1e-3);
}

#[test]
fn walls_stop_blows_and_projectiles() {
    for contact in SHAPES {
        let (mut arena, _) = attack_posts(&striker(contact, 150, ""), 0.0, &[[0.0, 2.0]]);
        let events = arena.advance_to(5000, &Curtain { z: 1.0 });
        assert_eq!(contacts(&events), [], "{contact}");
        assert_eq!(
            events.iter().filter(|event| matches!(event.kind, EventKind::Blocked { .. })).count(),
            2,
            "{contact}"
        );
    }
    let (mut arena, id) = attack_posts(&striker(SHAPES[4], 900, ""), 0.0, &[[0.0, 2.0], [0.0, 6.0]]);
    assert_eq!(contacts(&arena.advance_to(900, &Curtain { z: 4.0 })), [(1, 1)]);
    assert!(arena.actor(id).state() == State::Attack && arena.volumes(id).all(|volume| volume.layer != Layer::Attack));
}

#[test]
fn an_interrupted_or_dead_monster_makes_no_contact() {
    let monster = striker(SHAPES[4], 900, r#""interruptible": { "active": true },"#);
    let stops =
        [Command::Interrupt, Command::Hurt { health: 0, posture: 10 }, Command::Hurt { health: 999, posture: 0 }];
    for (at_ms, landed) in [(100, 0), (302, 0), (303, 0), (600, 1)] {
        for stop in stops.clone() {
            let (mut arena, id) = attack_posts(&monster, 0.0, &[[0.0, 2.0], [0.0, 6.0]]);
            let mut events = arena.advance_to(at_ms, &OpenGround);
            arena.command(id, stop).unwrap();
            assert!(arena.volumes(id).all(|volume| volume.layer != Layer::Attack));
            events.extend(arena.advance_to(9000, &OpenGround));
            assert_eq!(contacts(&events).len(), landed, "at {at_ms}");
            assert!(has(&events, |kind| *kind == EventKind::Interrupted { action: ActionId(1) }));
        }
    }
    let (mut undisturbed, _) = attack_posts(&monster, 0.0, &[[0.0, 2.0], [0.0, 6.0]]);
    assert_eq!(contacts(&undisturbed.advance_to(9000, &OpenGround)).len(), 4);
}

fn solid() -> impl Strategy<Value = Solid> {
    let point = || prop::array::uniform3(-2.0f32..2.0).prop_map(Vec3::from);
    prop_oneof![
        (point(), point(), 0.01f32..1.0).prop_map(|(from, to, radius)| Solid::Capsule { from, to, radius }),
        (point(), point(), 0.0f32..TAU).prop_map(|(center, size, yaw)| Solid::Box {
            center,
            size: size.abs() + 0.01,
            yaw
        }),
    ]
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(3), failure_persistence: None, ..Default::default() })]

    /// Projecting back and forth between two convex volumes converges on their nearest points.
    #[test]
    fn the_gap_agrees_with_a_slow_search(a in solid(), b in solid()) {
        let near = (0..3000).fold(a.center(), |point, _| a.nearest(b.nearest(point)));
        let gap = a.gap(&b);
        let searched = near.distance(b.nearest(near));
        prop_assert!(gap <= searched + 1e-3);
        let both_boxes = matches!((a, b), (Solid::Box { .. }, Solid::Box { .. }));
        let least = if both_boxes { searched / 2.0 } else { searched };
        prop_assert!(gap >= least - 0.02);
    }
}
