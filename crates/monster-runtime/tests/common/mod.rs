//! Monsters, arenas and event filters that the runtime's tests share.

#![allow(dead_code)]

use glam::Vec2;
use monster_definition::{Library, MonsterDefinition, State, load};
use monster_runtime::*;

pub const BOSS: &str = include_str!("../../../../tests/fixtures/format-1/bell-warden.json");

pub fn loaded(text: &str) -> MonsterDefinition {
    load("test.json", text.as_bytes(), &Library(menagerie_assets::FILES)).unwrap_or_else(|e| panic!("{e}")).definition
}

/// The bundled monster `id`, with the JSON members in `keys` laid over it.
pub fn changed(id: &str, keys: &str) -> MonsterDefinition {
    loaded(&format!(r#"{{ "format": 1, "id": "test", "extends": "{id}", {keys} }}"#))
}

pub fn ghoul() -> MonsterDefinition {
    changed("ghoul", "")
}

/// A thin post that blocks nobody.
pub fn post() -> MonsterDefinition {
    loaded(
        r#"{ "format": 1, "id": "post", "locomotion": { "radius": 0.1, "height": 2 }, "colliders": { "hurt": [
        { "part": "low", "shape": "capsule", "offset": [0, 0.5, 0], "axis": [0, 1, 0], "radius": 0.05 },
        { "part": "high", "shape": "box", "offset": [0, 1.5, 0], "size": [0.1, 1, 0.1] }] } }"#,
    )
}

pub fn add(
    arena: &mut Arena,
    monster: &MonsterDefinition,
    at: [f32; 2],
    yaw: f32,
    team: u8,
    control: Control,
) -> ActorId {
    arena.spawn(
        &Kind::new(monster),
        Spawn { placement: Placement::on_ground(at.into(), yaw), team: Team(team), control },
    )
}

/// A monster at the origin, and a hero ahead of it.
pub fn duel(monster: &MonsterDefinition, control: Control, distance: f32) -> (Arena, ActorId, ActorId) {
    let mut arena = Arena::default();
    let monster = add(&mut arena, monster, [0.0, 0.0], 0.0, 0, control);
    let hero = add(&mut arena, &changed("warden", ""), [0.0, distance], 3.0, 1, Control::Commanded);
    (arena, monster, hero)
}

pub fn perform(id: &str) -> Command {
    Command::Perform(id.parse().unwrap())
}

/// Each contact, as its action ID and the index of its target.
pub fn contacts(events: &[Event]) -> Vec<(u64, usize)> {
    let contact = |event: &Event| match event.kind {
        EventKind::Contact { action, target, .. } => Some((action.0, target.index())),
        _ => None,
    };
    events.iter().filter_map(contact).collect()
}

/// Each state that `actor` entered, with its time.
pub fn states(events: &[Event], actor: ActorId) -> Vec<(i64, State)> {
    let entered = |event: &Event| {
        if let EventKind::Entered { state, .. } = event.kind { Some((event.at_ms, state)) } else { None }
    };
    events.iter().filter(|event| event.actor == actor).filter_map(entered).collect()
}

pub fn has(events: &[Event], test: impl Fn(&EventKind) -> bool) -> bool {
    events.iter().any(|event| test(&event.kind))
}

/// An endless wall along x, which blocks sight and blows but not feet.
pub struct Curtain {
    pub z: f32,
}

impl Terrain for Curtain {
    fn wall_between(&self, from: Vec2, to: Vec2) -> Option<f32> {
        let crosses = (from.y < self.z) != (to.y < self.z);
        crosses.then(|| (self.z - from.y) / (to.y - from.y))
    }

    fn step(&self, _: Vec2, to: Vec2, _: f32) -> Vec2 {
        to
    }
}
