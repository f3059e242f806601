//! `unreachable-attack`: each attack is really played against a target, in a live arena.

use std::f32::consts::PI;

use glam::Vec2;
use monster_definition::{Attack, Body, KeyPath, Library, MonsterDefinition, Range, State, Target, load};
use monster_runtime::{Arena, Command, Control, EventKind, Kind, OpenGround, Placement, Spawn, Team, solid_radius};

use crate::fault::Fault;
use crate::specimen::Specimen;
use crate::{Code, Measure};

/// A person-sized target.
const DUMMY: &str = r#"{ "format": 1, "id": "dummy", "locomotion": { "radius": 0.35, "height": 1.7 }, "colliders": {
    "solid": [{ "part": "body", "shape": "capsule", "offset": [0, 0.85, 0], "axis": [0, 1, 0], "radius": 0.35 }],
    "hurt": [{ "part": "body", "shape": "capsule", "offset": [0, 0.85, 0], "axis": [0, 1, 0], "radius": 0.35 }] } }"#;
/// Distances tried across an attack's range.
const TRIES: u32 = 8;
/// Longer phases are shortened to this, which changes when a blow lands and not where.
const LONGEST_MS: u32 = 400;

/// One attack of a monster, to be tried at distances.
struct Trial {
    striker: Kind,
    dummy: Kind,
    command: Command,
    /// Any closer, and the two bodies would overlap.
    closest: f32,
}

impl Trial {
    fn new(monster: &MonsterDefinition, attack: &Attack) -> Self {
        let dummy = load("dummy", DUMMY.as_bytes(), &Library::EMPTY).expect("the dummy is valid").definition;
        let [startup_ms, active_ms] = [attack.startup_ms, attack.active_ms].map(|ms| ms.min(LONGEST_MS));
        let striker = MonsterDefinition {
            attacks: vec![Attack { startup_ms, active_ms, ..attack.clone() }],
            colliders: monster.colliders.clone(),
            body: Body { stance: monster.body.stance.clone(), ..Body::default() },
            ..dummy.clone()
        };
        let closest = solid_radius(&striker, State::Idle) + solid_radius(&dummy, State::Idle);
        Self {
            striker: Kind::new(&striker),
            dummy: Kind::new(&dummy),
            command: Command::Perform(attack.id.clone()),
            closest,
        }
    }

    fn lands_at(&self, distance: f32) -> bool {
        let spawn = |z: f32, yaw: f32, team: u8| Spawn {
            placement: Placement::on_ground(Vec2::Y * z, yaw),
            team: Team(team),
            control: Control::Commanded,
        };
        let mut arena = Arena::default();
        let striker = arena.spawn(&self.striker, spawn(0.0, 0.0, 0));
        arena.spawn(&self.dummy, spawn(distance, PI, 1));
        arena.command(striker, self.command.clone()).is_ok()
            && std::iter::from_fn(|| arena.next_event(2 * i64::from(LONGEST_MS), &OpenGround))
                .any(|event| matches!(event.kind, EventKind::Contact { .. }))
    }

    fn reach(&self, attack: &Attack) -> Option<f32> {
        let contact = &attack.contact;
        let ahead = contact.path.iter().chain(&contact.at).map(|point| point[2]).fold(0.0, f32::max);
        let size = contact.axis.iter().chain(&contact.size).map(|it| it[2].abs()).chain(contact.radius).sum::<f32>();
        let lunge = attack.lunge.map_or(0.0, |it| it.startup.max(it.active).max(0.0));
        let step = (ahead + size + lunge + 1.0) / 32.0;
        let landed = (0..=32).rev().map(|index| self.closest + index as f32 * step).find(|&it| self.lands_at(it))?;
        let halves = std::iter::successors(Some(step / 2.0), |it| Some(it / 2.0)).take_while(|&it| it > 0.002);
        let reach =
            halves.fold(landed, |landed, more| if self.lands_at(landed + more) { landed + more } else { landed });
        Some((reach * 100.0).floor() / 100.0)
    }
}

/// The furthest, in metres, that a person-sized target straight ahead can stand and still be touched by an attack.
pub fn reach(monster: &MonsterDefinition, attack: &Attack) -> Option<f32> {
    Trial::new(monster, attack).reach(attack)
}

/// The furthest unbroken run of distances at which an attack lands. Its `min` is 0 if a target can come no closer.
pub fn landing_range(monster: &MonsterDefinition, attack: &Attack) -> Option<Range> {
    let trial = Trial::new(monster, attack);
    let max = trial.reach(attack).filter(|&reach| reach > trial.closest)?;
    let step = (max - trial.closest) / (TRIES * 3) as f32;
    let miss = (0..=TRIES * 3).map(|index| max - index as f32 * step).find(|&distance| !trial.lands_at(distance));
    Some(Range { min: miss.map_or(0.0, |distance| distance + step), max })
}

pub fn unreachable(it: &Specimen) -> Vec<Fault<'_>> {
    let (monster, mut faults) = (it.monster(), Vec::new());
    let played: std::collections::BTreeSet<_> =
        monster.movesets.iter().flat_map(|it| &it.steps).filter_map(|step| step.attack.as_ref()).collect();
    for (index, attack) in monster.attacks.iter().enumerate() {
        let (path, id) = (KeyPath::root("attacks").index(index), &attack.id);
        // From the side, with all of its range in view.
        let (track, far) = (it.attack(index), attack.range_or_default().max);
        let view =
            format!("overlay=attack&camera=-90,24,{:.1}&pan=0,0,{:.1}", far * 1.3 + it.height() * 2.5, far / 2.0);
        let frame = track.at(track.timeline.spans()[1].points()[if attack.contact.projectile { 2 } else { 1 }]);
        let fault = |message, measure, path| {
            Fault::new(Code::UnreachableAttack, message, measure, path, frame).seen_with(&view)
        };
        if !played.contains(id) {
            faults.push(fault(
                format!("no moveset plays {id}; add it to one, or remove it"),
                Measure::absent("movesets"),
                path.clone(),
            ));
        }
        if let Some((message, measure)) = shortfall(&Trial::new(monster, attack), attack) {
            faults.push(fault(message, measure, path.key(if attack.range.is_some() { "range" } else { "contact" })));
        }
    }
    faults
}

fn shortfall(trial: &Trial, attack: &Attack) -> Option<(String, Measure)> {
    let (id, range) = (&attack.id, attack.range_or_default());
    let nearest = range.min.max(trial.closest);
    if range.max < nearest {
        let message = format!(
            "{id} is used within {} m, but its own body keeps a target {nearest:.2} m away; raise range.max",
            range.max
        );
        return Some((message, Measure::new(nearest, range.max, "m")));
    }
    let distances = (0..=TRIES).rev().map(|index| nearest + (range.max - nearest) * index as f32 / TRIES as f32);
    let missed: Vec<f32> = distances.filter(|&distance| !trial.lands_at(distance)).collect();
    // A global attack reaches everyone by the game's rules, so its volume need only land somewhere.
    let furthest = *missed.first().filter(|_| attack.target != Target::Global || missed.len() > TRIES as usize)?;
    Some(match trial.reach(attack) {
        None => (
            format!("{id} cannot touch a target straight ahead at any distance; move its contact"),
            Measure::new(0.0, range.max, "m of reach"),
        ),
        Some(reach) if reach < furthest => (
            format!(
                "{id} is used out to {} m, but reaches only {reach} m; lower its range, or move its contact out",
                range.max
            ),
            Measure::new(reach, range.max, "m of reach"),
        ),
        Some(_) => (
            format!(
                "{id} passes a target {furthest:.2} m ahead without touching it; raise range.min, or move its contact in"
            ),
            Measure::new(furthest, range.min, "m at which it misses"),
        ),
    })
}
