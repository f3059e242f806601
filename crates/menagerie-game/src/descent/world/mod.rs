//! Runs one zone of Descent in real time: the party on foot, and the monsters that roam it outside a battle.

mod behaviour;
mod party;
mod senses;
mod walkers;

use glam::Vec2;
use monster_definition::{MonsterDefinition, MonsterId};
use monster_runtime::{ActorId, Arena, Command, Control, Kind, Placement, Spawn, Team};
use serde::{Deserialize, Serialize};

use self::party::Party;
pub use self::walkers::Foresight;
pub(super) use self::walkers::Gait;
use self::walkers::Walker;
use super::battle::FoeId;
use super::zone::Zone;
use super::{Campaign, Milestone, Progress};
pub use crate::hunt::behaviour;
use crate::{Grid, Seen};

/// Monsters make up their minds this often.
pub const TICK_MS: i64 = 60;
/// The bodies of a pack at rest stand at least this many metres apart.
const PACK_GAP: f32 = 0.7;

/// What a roamer is doing. Times are on the world's clock.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Mood {
    /// It is at home, and has noticed nobody.
    Resting,
    /// It has been after the party since `since_ms`. It last knew the party to be at `seen`, and last saw it at
    /// `seen_ms`.
    Hunting {
        since_ms: i64,
        seen: Vec2,
        seen_ms: i64,
    },
    /// It has given up, and heeds nobody until it is home.
    Returning,
    /// The party has fled from it, and it stands still until `until_ms`.
    Dazed {
        until_ms: i64,
    },
    /// It is in the battle, as this foe.
    Fighting(FoeId),
    Dead {
        at_ms: i64,
    },
}

/// Which of an encounter's monsters a roamer is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Part {
    /// It has this place in the pack, counted from 0. The first is the leader.
    Pack(usize),
    /// It is this one of the encounter's adds, which come back after dying for as long as the leader lives.
    Add(usize),
}

/// One monster of the zone.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Roamer {
    /// Its body in the world's arena.
    pub actor: ActorId,
    pub monster: MonsterId,
    /// The index of its encounter in the zone.
    pub encounter: usize,
    pub part: Part,
    /// Where it rests.
    pub home: Vec2,
    pub mood: Mood,
}

impl Roamer {
    /// Says whether it is neither dead nor in a battle.
    pub fn is_abroad(&self) -> bool {
        !matches!(self.mood, Mood::Dead { .. } | Mood::Fighting(_))
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct World {
    arena: Arena,
    party: Party,
    /// One for each hero while each has a player of its own. Otherwise it is empty, and all follow the leader.
    walkers: Vec<Walker>,
    roamers: Vec<Roamer>,
    pub seen: Seen,
}

/// What came of one tick. Roamers are named by their indices.
#[derive(Default)]
pub(super) struct TickOutcome {
    /// These have just begun to hunt.
    pub noticed: Vec<usize>,
    /// These have reached a hero, or have come to the battle.
    pub arrived: Vec<usize>,
}

/// Returns the seconds from an add's death until its replacement has walked to the encounter's mark, or `None` if it
/// has no way there. `encounter` and `add` are indices, and `monster` is the add's definition.
pub fn wave_seconds(zone: &Zone, encounter: usize, add: usize, monster: &MonsterDefinition) -> Option<f32> {
    let layout = &zone.layout;
    let encounter = &zone.plan.encounters[encounter];
    let add = &encounter.adds[add];
    let distance = layout.grid.distance(layout.mark(add.at), layout.mark(encounter.at))?;
    Some(add.respawn_time as f32 + distance / monster.stats.ground_speed())
}

impl World {
    /// Puts the party at `start`, and every monster that has not been slain at its home.
    pub(super) fn new(campaign: &Campaign, zone: &Zone, progress: &Progress, start: Vec2) -> Self {
        let layout = &zone.layout;
        let mut arena = Arena::default();
        let figures = progress.party.iter().map(|member| campaign.kind(&member.sheet.calling));
        let party = Party::new(&mut arena, figures, start, &layout.grid);
        let mut world = Self { arena, party, walkers: Vec::new(), roamers: Vec::new(), seen: Seen::new(layout) };
        for (number, encounter) in zone.plan.encounters.iter().enumerate() {
            let mark = layout.mark(encounter.at);
            let lives = |place| !progress.milestones.contains(&Milestone::Slain(encounter.id.clone(), place));
            for (place, monster) in encounter.pack_for(progress.party.len()).enumerate() {
                if lives(place) {
                    world.spawn_roamer(campaign.kind(monster), number, Part::Pack(place), mark, &layout.grid);
                }
            }
            if lives(0) && progress.party.len() >= encounter.least_party {
                for (index, add) in encounter.adds.iter().enumerate() {
                    let kind = campaign.kind(&add.monster);
                    world.spawn_roamer(kind, number, Part::Add(index), layout.mark(add.at), &layout.grid);
                }
            }
            if progress.milestones.contains(&Milestone::Area(encounter.id.clone())) {
                world.seen.look(layout, mark);
            }
        }
        world.seen.look(layout, start);
        world
    }

    /// Adds a resting roamer on the free floor nearest to `mark`.
    fn spawn_roamer(&mut self, kind: &Kind, encounter: usize, part: Part, mark: Vec2, grid: &Grid) {
        let monster = kind.definition().id.clone();
        let radius = kind.definition().locomotion.radius;
        let room_for = |other: &Roamer| radius + self.radius(other.actor) + PACK_GAP;
        let may_crowd = |other: &&Roamer| other.home.distance(mark) < Grid::FURTHEST_NEARBY + room_for(other);
        let neighbours: Vec<&Roamer> = self.roamers.iter().filter(may_crowd).collect();
        let is_free = |at: Vec2| {
            grid.can_see(mark, at) && neighbours.iter().all(|other| at.distance(other.home) >= room_for(other))
        };
        let home = grid.nearest_floor(mark, radius.min(0.5), is_free).unwrap_or(mark);
        let spawn = Spawn { placement: Placement::on_ground(home, 0.0), team: Team(0), control: Control::Commanded };
        let actor = self.arena.spawn(kind, spawn);
        self.roamers.push(Roamer { actor, monster, encounter, part, home, mood: Mood::Resting });
    }

    /// Gives a deserialised world its definitions back. Returns `None` if the campaign lacks one of them.
    pub(super) fn with_kinds(self, campaign: &Campaign, progress: &Progress) -> Option<Self> {
        let heroes = progress.party.iter().map(|member| &member.sheet.calling);
        let monsters = self.roamers.iter().map(|roamer| &roamer.monster);
        let kinds = heroes.chain(monsters).map(|id| campaign.find(id).cloned()).collect::<Option<_>>()?;
        Some(Self { arena: self.arena.with_kinds(kinds)?, ..self })
    }

    pub fn arena(&self) -> &Arena {
        &self.arena
    }

    pub fn roamers(&self) -> &[Roamer] {
        &self.roamers
    }

    pub fn place_of(&self, actor: ActorId) -> Vec2 {
        self.arena.placement(actor).ground()
    }

    fn radius(&self, actor: ActorId) -> f32 {
        self.arena.definition(actor).locomotion.radius
    }

    fn now_ms(&self) -> i64 {
        self.arena.now_ms()
    }

    /// Moves every body on by `ms`. Nobody makes a decision until the next tick.
    pub(super) fn pass(&mut self, ms: i64, grid: &Grid) {
        let until_ms = self.now_ms() + ms;
        while self.arena.next_event(until_ms, grid).is_some() {}
    }

    /// Gives a body a command. A refusal is ignored, since the fallen obey nothing and need not.
    fn tell(&mut self, actor: ActorId, command: Command) {
        self.arena.command(actor, command).ok();
    }

    /// Takes a roamer out of the world, to be this foe of the battle or, with `None`, to lie dead. Its body here is
    /// then in nobody's way.
    pub(super) fn withdraw(&mut self, roamer: usize, into: Option<FoeId>) {
        self.roamers[roamer].mood = match into {
            Some(foe) => Mood::Fighting(foe),
            None => Mood::Dead { at_ms: self.now_ms() },
        };
        for command in [Command::Tangible(false), Command::Target(None), Command::Steer(Vec2::ZERO)] {
            self.tell(self.roamers[roamer].actor, command);
        }
    }

    /// Brings a roamer back from a battle, with the place and the health that the battle left it.
    pub(super) fn release(&mut self, roamer: usize, at: Placement, health: u32, dazed_ms: i64) {
        let actor = self.roamers[roamer].actor;
        self.roamers[roamer].mood = Mood::Dazed { until_ms: self.now_ms() + dazed_ms };
        let lost = self.arena.actor(actor).max_health().saturating_sub(health.max(1));
        for command in [Command::Reset, Command::Place(at), Command::Hurt { health: lost, posture: 0 }] {
            self.tell(actor, command);
        }
    }
}
