//! What fuzzing has found, each at its smallest.

use serde_json::json;

use crate::fuzz::{fixture, open_replay, open_save};

/// Replays one command of Descent forty times, half a second apart.
fn descent(command: serde_json::Value) -> Result<(), String> {
    let steps: Vec<_> = (0..40).map(|step| json!({ "descent": [step * 500, command] })).collect();
    open_replay("descent", json!({ "steps": steps }).to_string().as_bytes())
}

#[test]
fn a_press_before_time_began() {
    assert_eq!(descent(json!({ "press": i64::MIN })), Ok(()));
}

#[test]
fn an_endless_latency() {
    assert_eq!(
        descent(json!({ "aid": { "latency_ms": i64::MAX, "grace_ms": i64::MAX, "is_assisted": false } })),
        Ok(())
    );
}

#[test]
fn more_foes_have_acted_than_there_are() {
    let mut save = fixture("gambit");
    save["run"]["fight"]["turns"]["called"] = 7.into();
    assert_eq!(open_save("gambit", save.to_string().as_bytes()), Ok(()));
}

#[test]
fn a_walk_to_somewhere_far_off_the_map() {
    let grid = menagerie_game::Grid::from_rows(&["..."]);
    let far = glam::Vec2::new(1.0, 1e30);
    assert_eq!([grid.distance(glam::Vec2::ZERO, far), grid.distance(-far, glam::Vec2::ZERO)], [None; 2]);
}

#[test]
fn a_log_from_the_last_turn_that_there_can_be() {
    let mut save = fixture("delve");
    for foe in save["run"]["floor"]["foes"].as_array_mut().unwrap() {
        foe["health"] = 0.into();
    }
    for line in save["run"]["log"].as_array_mut().unwrap() {
        line["turn"] = u32::MAX.into();
    }
    assert_eq!(open_save("delve", save.to_string().as_bytes()), Ok(()));
}
