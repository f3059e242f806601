//! Runs a fight, with JavaScript's own walls if it has any.

use menagerie_monsters::definition::{Affinity, Id, MoveId, Substance, Voice};
use menagerie_monsters::sound::Timbre;
use menagerie_monsters::{
    ActorId, CueKind, Event, Fighter, Ground, Point, Pose, Refusal, Spawn, State, Team, Terrain, Walls,
};
use serde::{Deserialize, Serialize};
use wasm_bindgen::prelude::*;

use crate::monster::Monster;
use crate::{joints_of, json, sentence};

/// The name of each [`CueKind`], in its order.
const CUE_NAMES: [&str; CueKind::ALL.len()] = ["telegraph", "swing", "contact", "parry", "stagger", "death"];

#[wasm_bindgen]
extern "C" {
    /// A game's terrain, wrapped so that it never throws and gives only numbers. NaN means that there is no wall.
    pub type HostTerrain;
    #[wasm_bindgen(method, js_name = wallBetween)]
    fn ask_wall_between(this: &HostTerrain, from_x: f32, from_z: f32, to_x: f32, to_z: f32) -> f32;
    #[wasm_bindgen(method, js_name = step)]
    fn ask_step(this: &HostTerrain, from_x: f32, from_z: f32, to_x: f32, to_z: f32, radius: f32) -> Vec<f32>;
    #[wasm_bindgen(method, js_name = waypoint)]
    fn ask_waypoint(this: &HostTerrain, from_x: f32, from_z: f32, to_x: f32, to_z: f32, radius: f32) -> Vec<f32>;
}

impl Terrain for HostTerrain {
    fn wall_between(&self, [from_x, from_z]: Ground, [to_x, to_z]: Ground) -> Option<f32> {
        Some(self.ask_wall_between(from_x, from_z, to_x, to_z)).filter(|share| !share.is_nan())
    }

    fn step(&self, from @ [from_x, from_z]: Ground, [to_x, to_z]: Ground, radius: f32) -> Ground {
        self.ask_step(from_x, from_z, to_x, to_z, radius).try_into().unwrap_or(from)
    }

    fn waypoint(&self, [from_x, from_z]: Ground, to @ [to_x, to_z]: Ground, radius: f32) -> Ground {
        self.ask_waypoint(from_x, from_z, to_x, to_z, radius).try_into().unwrap_or(to)
    }
}

#[wasm_bindgen]
pub struct Fight {
    fight: menagerie_monsters::Fight,
    last_event: Option<Event>,
    /// Every fighter is posed here.
    pose: Option<Pose>,
}

/// What JavaScript reads of a fighter.
#[derive(Serialize)]
struct Standing<'a> {
    monster: &'a str,
    position: Point,
    yaw: f32,
    state: State,
    #[serde(rename = "move")]
    move_id: Option<&'a MoveId>,
    phase: usize,
    health: u32,
    max_health: u32,
    posture_damage: u32,
    statuses: Vec<&'a Id>,
    target: Option<ActorId>,
}

#[derive(Serialize)]
struct Cue {
    kind: &'static str,
    seen_at: Point,
    heard_at: Point,
    height: f32,
    color: Option<[u8; 3]>,
    /// It is the JSON of a [`Sound`].
    sound: String,
}

/// A [`Timbre`], in a form that can be written.
#[derive(Serialize, Deserialize)]
enum Sound {
    Hit(Substance, Affinity),
    /// The number is an index into [`CueKind::ALL`].
    Voiced(usize, Voice),
}

#[wasm_bindgen]
impl Fight {
    #[wasm_bindgen(constructor)]
    pub fn new(seed: u32) -> Self {
        Self { fight: menagerie_monsters::Fight::new(seed.into()), last_event: None, pose: None }
    }

    pub fn set_walls(&mut self, walls: &str) -> Result<(), String> {
        self.fight.set_terrain(serde_json::from_str::<Walls>(walls).map_err(sentence)?);
        Ok(())
    }

    pub fn set_terrain(&mut self, terrain: HostTerrain) {
        self.fight.set_terrain(terrain);
    }

    pub fn spawn(&mut self, monster: &Monster, x: f32, z: f32, yaw: f32, team: u8, is_commanded: bool) -> usize {
        let spawn = Spawn::new(Team(team), [x, z]).facing(yaw);
        self.fight.spawn(&monster.0, if is_commanded { spawn.commanded() } else { spawn }).index()
    }

    pub fn remove(&mut self, index: usize) -> Result<(), String> {
        self.fight.remove(fighter(&self.fight, index)?.id());
        Ok(())
    }

    /// Says whether the fighter obeyed. An order that could never be obeyed is an error.
    pub fn order(&mut self, index: usize, order: &str) -> Result<bool, String> {
        let order = serde_json::from_str(order).map_err(sentence)?;
        match self.fight.order(fighter(&self.fight, index)?.id(), order) {
            Ok(()) => Ok(true),
            Err(fault @ (Refusal::Unknown(_) | Refusal::NotFinite | Refusal::NoSuchActor(_))) => Err(sentence(fault)),
            Err(_) => Ok(false),
        }
    }

    pub fn noise(&mut self, x: f32, z: f32, radius: f32) {
        self.fight.noise([x, z], radius);
    }

    pub fn next_event(&mut self, until_ms: f64) -> Option<String> {
        self.last_event = self.fight.next_event(until_ms as i64);
        self.last_event.as_ref().map(json)
    }

    /// Sets what the last event's contact deals. With nothing, it is turned aside.
    pub fn set_damage(&mut self, damage: Option<u32>) {
        match damage {
            Some(damage) => self.fight.set_damage(damage),
            None => self.fight.turn_aside(),
        }
    }

    /// Gives the last event's cue.
    pub fn cue(&self) -> Option<String> {
        let cue = self.fight.cue(self.last_event.as_ref()?)?;
        let sound = match Timbre::of(&cue) {
            Timbre::Hit(substance, affinity) => Sound::Hit(substance, affinity),
            Timbre::Voiced(kind, voice) => Sound::Voiced(kind as usize, voice),
        };
        Some(json(&Cue {
            kind: CUE_NAMES[cue.kind as usize],
            seen_at: cue.seen_at.into(),
            heard_at: cue.heard_at.into(),
            height: cue.height,
            color: cue.color,
            sound: json(&sound),
        }))
    }

    pub fn now_ms(&self) -> f64 {
        self.fight.now_ms() as f64
    }

    pub fn hash(&self) -> String {
        format!("{:016x}", self.fight.hash())
    }

    pub fn hazards(&self) -> String {
        json(&self.fight.hazards().collect::<Vec<_>>())
    }

    pub fn standing(&self, index: usize) -> Result<String, String> {
        let fighter = fighter(&self.fight, index)?;
        let actor = fighter.actor();
        Ok(json(&Standing {
            monster: fighter.monster().id(),
            position: fighter.position(),
            yaw: fighter.yaw(),
            state: fighter.state(),
            move_id: fighter.move_id(),
            phase: fighter.phase(),
            health: fighter.health(),
            max_health: fighter.max_health(),
            posture_damage: actor.posture_damage(),
            statuses: actor.statuses().doses().iter().map(|dose| &dose.status.id).collect(),
            target: actor.target(),
        }))
    }

    pub fn joints(&mut self, index: usize) -> Result<Vec<f32>, String> {
        self.pose(index).map(joints_of)
    }

    pub fn socket(&mut self, index: usize, id: &str) -> Result<Vec<f32>, String> {
        self.pose(index)?.socket(id).map(Vec::from).map_err(sentence)
    }

    pub fn volumes(&self, index: usize) -> Result<String, String> {
        Ok(json(&fighter(&self.fight, index)?.volumes()))
    }

    fn pose(&mut self, index: usize) -> Result<&Pose, String> {
        let fighter = fighter(&self.fight, index)?;
        let pose = self.pose.get_or_insert_with(|| fighter.pose());
        fighter.pose_into(pose);
        Ok(pose)
    }
}

fn fighter(fight: &menagerie_monsters::Fight, index: usize) -> Result<Fighter<'_>, String> {
    let found = fight.arena().actors().get(index).and_then(|actor| fight.fighter(actor.id()));
    found.ok_or_else(|| sentence(Refusal::NoSuchActor(index)))
}

/// Makes the samples of a cue's `sound`.
#[wasm_bindgen]
pub fn synthesise(sound: &str) -> Result<Vec<f32>, String> {
    let timbre = match serde_json::from_str(sound).map_err(sentence)? {
        Sound::Hit(substance, affinity) => Timbre::Hit(substance, affinity),
        Sound::Voiced(kind, voice) => Timbre::Voiced(*CueKind::ALL.get(kind).ok_or("there is no such cue")?, voice),
    };
    Ok(timbre.samples())
}

#[wasm_bindgen]
pub fn sample_rate() -> u32 {
    menagerie_monsters::sound::SAMPLE_RATE
}
