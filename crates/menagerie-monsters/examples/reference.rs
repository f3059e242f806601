//! Prints, as JSON, what every other engine must agree with: one seeded fight, and the sockets of some monsters at each fixture.
//!
//! Each argument is a bundled ID, or a path that ends in `.json`.

use std::error::Error;

use menagerie_monsters::prelude::*;
use menagerie_monsters::rig::Pose;
use menagerie_monsters::runtime::{MonsterRuntime, Placement};
use serde_json::{Map, Value, json};

const SEED: u64 = 7;
const FIGHT_MS: i64 = 90_000;
const ROOM: [[f32; 2]; 4] = [[-4.0, -4.0], [4.0, -4.0], [4.0, 6.0], [-4.0, 6.0]];

struct Entrant {
    id: &'static str,
    team: u8,
    at: [f32; 2],
}

/// Between them they have chains, shock waves, hazards, statuses, summons and projectiles.
const ENTRANTS: [Entrant; 4] = [
    Entrant { id: "bell-ringer", team: 0, at: [0.0, 0.0] },
    Entrant { id: "ghoul", team: 1, at: [-1.5, 3.0] },
    Entrant { id: "ghoul", team: 1, at: [1.5, 3.5] },
    Entrant { id: "dark-mage", team: 1, at: [0.25, 5.0] },
];

fn main() -> Result<(), Box<dyn Error>> {
    let mut sockets = Map::new();
    for name in std::env::args().skip(1) {
        let monster = if name.ends_with(".json") { Monster::open(&name)? } else { Monster::bundled(&name)? };
        sockets.insert(name, sockets_of(&monster)?.into());
    }
    println!("{}", json!({ "fight": fight()?, "sockets": sockets }));
    Ok(())
}

fn fight() -> Result<Value, Box<dyn Error>> {
    let mut fight = Fight::new(SEED);
    fight.set_terrain(Walls::around(&ROOM));
    let mut entrants = Vec::new();
    for Entrant { id, team, at } in ENTRANTS {
        fight.spawn(&Monster::bundled(id)?, Spawn::new(Team(team), at));
        entrants.push(json!({ "id": id, "team": team, "x": at[0], "z": at[1] }));
    }
    // The events go through text, so that each number is written as JavaScript gets it.
    let events: Value = serde_json::from_str(&serde_json::to_string(&fight.advance(FIGHT_MS))?)?;
    let hash = format!("{:016x}", fight.hash());
    Ok(json!({ "seed": SEED, "ms": FIGHT_MS, "room": ROOM, "entrants": entrants, "events": events, "hash": hash }))
}

/// Poses the rig as our own viewer does, and not through the code that the other engines use.
fn sockets_of(monster: &Monster) -> Result<Vec<Value>, Box<dyn Error>> {
    let mut frames = Vec::new();
    for (phase, form) in monster.forms().iter().enumerate() {
        let runtime = MonsterRuntime::new(form.definition().clone().into());
        let mut pose = Pose::at_rest(form.rig());
        for fixture in runtime.fixtures() {
            let moment = runtime.track(&fixture.track)?.moment(fixture.t_ms);
            monster_view::pose_at(form.rig(), &moment, &mut pose);
            let root = Placement::default().at(&moment);
            let places = form
                .rig()
                .sockets()
                .iter()
                .map(|socket| (socket.id.to_string(), json!(root.to_world(socket.position(&pose)))));
            frames.push(json!({ "phase": phase, "fixture": fixture.id, "sockets": places.collect::<Map<_, _>>() }));
        }
    }
    Ok(frames)
}
