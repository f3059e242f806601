//! Tests the commands that a turn-based game needs to stage a blow.

mod common;

use common::*;
use glam::Vec2;
use monster_definition::{MoveIndex, State};
use monster_runtime::*;

#[test]
fn begin_ignores_the_cooldown_and_refuses_a_move_that_it_lacks() {
    let (mut arena, id, _) = duel(&ghoul(), Control::Commanded, 1.2);
    let begin = |attack, recovery_extra_ms| Command::Begin { play: MoveIndex::Attack(attack), recovery_extra_ms };
    assert!(arena.command(id, begin(9, 0)).is_err());
    arena.command(id, begin(0, 100)).unwrap();
    assert!(arena.command(id, begin(0, 0)).is_err());
    assert_eq!(states(&arena.advance_to(1440, &OpenGround), id).last(), Some(&(1440, State::Idle)));
    assert!(arena.command(id, perform("rake")).is_err());
    arena.command(id, begin(0, 0)).unwrap();
}

#[test]
fn it_backs_off_facing_its_target_and_can_be_put_in_place() {
    let (mut arena, id, hero) = duel(&ghoul(), Control::Commanded, 1.2);
    arena.command(id, Command::Target(Some(hero))).unwrap();
    arena.command(id, Command::BackTo(Vec2::new(0.0, -3.0))).unwrap();
    for at_ms in (100..3000).step_by(100) {
        arena.advance_to(at_ms, &OpenGround);
        assert!(arena.placement(id).forward().y > 0.99);
    }
    assert!((arena.placement(id).position.z + 3.0).abs() < 0.1);
    let there = Placement::facing(Vec2::new(4.0, 0.0), Vec2::ZERO);
    arena.command(id, Command::Place(there)).unwrap();
    assert_eq!(arena.placement(id), there);
    assert_eq!(arena.command(id, Command::Place(Placement::on_ground(Vec2::NAN, 0.0))), Err(Refusal::NotFinite));
}

#[test]
fn on_a_stage_no_bystander_is_in_the_way() {
    let strays = |mut arena: Arena| {
        let id = add(&mut arena, &ghoul(), [0.0, 0.0], 0.0, 0, Control::Commanded);
        add(&mut arena, &ghoul(), [0.1, 2.0], 0.0, 0, Control::Commanded);
        arena.command(id, Command::MoveTo(Vec2::new(0.0, 4.0))).unwrap();
        (0..3000).step_by(50).any(|at_ms| {
            arena.advance_to(at_ms, &OpenGround);
            arena.placement(id).position.x.abs() > 0.01
        })
    };
    assert_eq!([strays(Arena::default()), strays(Arena::staged())], [true, false]);
}
