//! Times two armies of ghouls that fight on open ground. It uses only what commit 1a4c787 had, so that it runs there too.

#![allow(clippy::disallowed_types, reason = "a benchmark reads the clock")]

use std::time::Instant;

use glam::Vec2;
use monster_definition::{Library, load_bundled};
use monster_runtime::{Arena, Command, Control, EventKind, GRID_MS, Kind, OpenGround, Placement, Spawn, Team};

/// Each army stands in this many ranks, so that all are soon fighting. Neighbours are this many metres apart.
const RANKS: usize = 4;
const SPACING: f32 = 1.3;
/// The fight is timed from when the ranks have met.
const WARM_UP_MS: i64 = 2000;
const TIMED_MS: i64 = 4000;

fn armies(ghoul: &Kind, count: usize) -> Arena {
    let mut arena = Arena::default();
    for number in 0..count {
        let team = number % 2;
        let side = if team == 0 { -1.0 } else { 1.0 };
        let at = Vec2::new((number / 2 / RANKS) as f32, side * (0.8 + (number / 2 % RANKS) as f32)) * SPACING;
        let placement = Placement::facing(at, at.with_y(0.0));
        arena.spawn(ghoul, Spawn { placement, team: Team(team as u8), control: Control::Driven });
    }
    arena
}

/// Runs the fight to a time, and gives the number of blows that landed.
fn fight(arena: &mut Arena, until_ms: i64) -> usize {
    let mut blows = 0;
    while let Some(event) = arena.next_event(until_ms, &OpenGround) {
        if let EventKind::Contact { target, .. } = event.kind {
            arena.command(target, Command::Hurt { health: 3, posture: 3 }).ok();
            blows += 1;
        }
    }
    blows
}

/// The arguments are the numbers of actors to time.
fn main() {
    let ghoul = Kind::new(&load_bundled("ghoul", Library(menagerie_assets::FILES)).unwrap().unwrap().definition);
    for count in std::env::args().filter_map(|argument| argument.parse::<usize>().ok()) {
        let mut blows = 0;
        let mut runs = [(); 3].map(|()| {
            let mut arena = armies(&ghoul, count);
            fight(&mut arena, WARM_UP_MS);
            let began = Instant::now();
            blows = fight(&mut arena, WARM_UP_MS + TIMED_MS);
            began.elapsed()
        });
        runs.sort();
        let step_ms = runs[1].as_secs_f64() * 1000.0 / (TIMED_MS / GRID_MS) as f64;
        let each_us = step_ms * 1000.0 / count as f64;
        println!("{count:>6} actors: {step_ms:8.3} ms a step, {each_us:6.2} µs for each, {blows} blows");
    }
}
