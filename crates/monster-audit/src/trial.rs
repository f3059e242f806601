//! Finds the distances at which an attack lands, by playing it against a person-sized dummy in a live arena.

use std::f32::consts::PI;

use glam::Vec2;
use monster_definition::{Attack, Body, Library, MonsterDefinition, Range, State, load};
use monster_runtime::{Arena, Command, Control, EventKind, Kind, OpenGround, Placement, Spawn, Team, solid_radius};

/// The definition of the target.
const DUMMY: &str = r#"{ "format": 1, "id": "dummy", "locomotion": { "radius": 0.35, "height": 1.7 }, "colliders": {
    "solid": [{ "part": "body", "shape": "capsule", "offset": [0, 0.85, 0], "axis": [0, 1, 0], "radius": 0.35 }],
    "hurt": [{ "part": "body", "shape": "capsule", "offset": [0, 0.85, 0], "axis": [0, 1, 0], "radius": 0.35 }] } }"#;
/// Longer phases are shortened to this, which changes when a blow lands and not where.
const LONGEST_PHASE_MS: u32 = 400;
/// The reach is first looked for in this many even steps, and then by halving a step down to `FINEST_STEP` metres.
const REACH_STEPS: u32 = 32;
const FINEST_STEP: f32 = 0.002;
/// The near end of the landing range is looked for in this many even steps.
const RANGE_STEPS: u32 = 24;

/// Returns the furthest distance, in metres, at which an attack touches a person-sized target straight ahead.
pub fn reach(monster: &MonsterDefinition, attack: &Attack) -> Option<f32> {
    Trial::new(monster, attack).reach()
}

/// Returns the furthest unbroken run of distances at which an attack lands. Its `min` is 0 if the attack still lands
/// when the two bodies touch.
pub fn landing_range(monster: &MonsterDefinition, attack: &Attack) -> Option<Range> {
    let trial = Trial::new(monster, attack);
    let max = trial.reach().filter(|&reach| reach > trial.closest)?;
    let step = (max - trial.closest) / RANGE_STEPS as f32;
    let mut inward = (0..=RANGE_STEPS).map(|index| max - index as f32 * step);
    let first_miss = inward.find(|&distance| !trial.lands_at(distance));
    Some(Range { min: first_miss.map_or(0.0, |distance| distance + step), max })
}

/// One attack of a monster, ready to be tried at any distance.
pub struct Trial<'a> {
    attack: &'a Attack,
    striker: Kind,
    dummy: Kind,
    /// The distance, in metres, at which the two bodies touch.
    pub closest: f32,
}

impl<'a> Trial<'a> {
    pub fn new(monster: &MonsterDefinition, attack: &'a Attack) -> Self {
        let dummy = load("dummy", DUMMY.as_bytes(), &Library::EMPTY).expect("the dummy is valid").definition;
        let shortened = Attack {
            startup_ms: attack.startup_ms.min(LONGEST_PHASE_MS),
            active_ms: attack.active_ms.min(LONGEST_PHASE_MS),
            ..attack.clone()
        };
        let striker = MonsterDefinition {
            attacks: vec![shortened],
            colliders: monster.colliders.clone(),
            body: Body { stance: monster.body.stance.clone(), ..Body::default() },
            ..dummy.clone()
        };
        let closest = solid_radius(&striker, State::Idle) + solid_radius(&dummy, State::Idle);
        Self { attack, striker: Kind::new(&striker), dummy: Kind::new(&dummy), closest }
    }

    /// Returns whether the attack touches a dummy that stands `distance` metres straight ahead.
    pub fn lands_at(&self, distance: f32) -> bool {
        let spawn = |z: f32, yaw: f32, team: Team| Spawn {
            placement: Placement::on_ground(Vec2::Y * z, yaw),
            team,
            control: Control::Commanded,
        };
        let mut arena = Arena::default();
        let striker = arena.spawn(&self.striker, spawn(0.0, 0.0, Team(0)));
        arena.spawn(&self.dummy, spawn(distance, PI, Team(1)));
        if arena.command(striker, Command::Perform(self.attack.id.clone())).is_err() {
            return false;
        }
        let mut events = std::iter::from_fn(|| arena.next_event(2 * i64::from(LONGEST_PHASE_MS), &OpenGround));
        events.any(|event| matches!(event.kind, EventKind::Contact { .. }))
    }

    /// Returns the furthest distance at which the attack lands, in metres, rounded down to the centimetre.
    pub fn reach(&self) -> Option<f32> {
        let contact = &self.attack.contact;
        let ahead = contact.path.iter().chain(&contact.at).map(|&[_, _, z]| z).fold(0.0, f32::max);
        let depths = contact.axis.iter().chain(&contact.size).map(|[_, _, z]| z.abs());
        let size = depths.chain(contact.radius).chain(contact.end_radius).chain(contact.width).sum::<f32>();
        let lunge = self.attack.lunge.map_or(0.0, |lunge| lunge.startup.max(lunge.active).max(0.0));
        let mut step = (ahead + size + lunge + 1.0) / REACH_STEPS as f32;
        let mut inward = (0..=REACH_STEPS).rev().map(|index| self.closest + index as f32 * step);
        let mut reach = inward.find(|&distance| self.lands_at(distance))?;
        while step / 2.0 > FINEST_STEP {
            step /= 2.0;
            if self.lands_at(reach + step) {
                reach += step;
            }
        }
        Some((reach * 100.0).floor() / 100.0)
    }
}
