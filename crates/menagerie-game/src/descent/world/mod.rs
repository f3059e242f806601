//! A zone in real time: the party on foot, and the monsters that have not joined a battle.

mod behaviour;
mod party;
mod senses;

use glam::Vec2;
use monster_definition::{MonsterDefinition, MonsterId};
use monster_runtime::{ActorId, Arena, Command, Control, Kind, Placement, Spawn, Team};
use serde::{Deserialize, Serialize};

use self::party::Party;
use super::battle::FoeId;
use super::zone::Zone;
use super::{Campaign, Milestone, Progress};
pub use crate::hunt::behaviour;
use crate::{Grid, Seen};

/// Monsters make up their minds this often.
pub const TICK_MS: i64 = 60;
/// Metres between the bodies of a pack at rest.
const PACK_GAP: f32 = 0.7;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Mood {
    Resting,
    /// `seen` is where it last knew its quarry to be.
    Hunting {
        since_ms: i64,
        seen: Vec2,
        seen_ms: i64,
    },
    /// It has given up, and heeds nobody until it is home.
    Returning,
    /// A battle has just left it behind.
    Dazed {
        until_ms: i64,
    },
    Fighting(FoeId),
    Dead {
        at_ms: i64,
    },
}

/// Which of an encounter's monsters one is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Part {
    Pack(usize),
    Add(usize),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Roamer {
    pub actor: ActorId,
    pub monster: MonsterId,
    pub encounter: usize,
    pub part: Part,
    pub home: Vec2,
    pub mood: Mood,
}

impl Roamer {
    /// Neither dead nor in a battle.
    pub fn is_abroad(&self) -> bool {
        !matches!(self.mood, Mood::Dead { .. } | Mood::Fighting(_))
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct World {
    arena: Arena,
    party: Party,
    roamers: Vec<Roamer>,
    pub seen: Seen,
}

/// What came of one tick, by the numbers of the roamers.
#[derive(Default)]
pub(super) struct Stirring {
    pub noticed: Vec<usize>,
    /// They have reached a hero, or come to the battle.
    pub arrived: Vec<usize>,
}

/// Seconds from an add's death until the next has walked to its anchor. `None` if it has no way there.
pub fn wave_seconds(zone: &Zone, encounter: usize, add: usize, monster: &MonsterDefinition) -> Option<f32> {
    let (layout, encounter) = (&zone.layout, &zone.plan.encounters[encounter]);
    let distance = layout.grid.distance(layout.mark(encounter.adds[add].at), layout.mark(encounter.at))?;
    Some(encounter.adds[add].respawn_time as f32 + distance / monster.stats.ground_speed())
}

impl World {
    /// With everyone who has not been slain at home, and the party at `start`.
    pub(super) fn new(campaign: &Campaign, zone: &Zone, progress: &Progress, start: Vec2) -> Self {
        let mut arena = Arena::default();
        let figures = progress.party.iter().map(|it| campaign.kind(&it.sheet.calling));
        let party = Party::new(&mut arena, figures, start, &zone.layout.grid);
        let mut world = Self { arena, party, roamers: Vec::new(), seen: Seen::new(&zone.layout) };
        for (number, encounter) in zone.plan.encounters.iter().enumerate() {
            let (mark, lives) = (zone.layout.mark(encounter.at), |at| {
                !progress.milestones.contains(&Milestone::Slain(encounter.id.clone(), at))
            });
            for (at, id) in encounter.pack_for(progress.party.len()).enumerate().filter(|it| lives(it.0)) {
                world.place(campaign.kind(id), number, Part::Pack(at), mark, &zone.layout.grid);
            }
            for (at, add) in encounter.adds.iter().enumerate().filter(|_| lives(0)) {
                let mark = zone.layout.mark(add.at);
                world.place(campaign.kind(&add.monster), number, Part::Add(at), mark, &zone.layout.grid);
            }
            if progress.milestones.contains(&Milestone::Area(encounter.id.clone())) {
                world.seen.look(&zone.layout, mark);
            }
        }
        world.seen.look(&zone.layout, start);
        world
    }

    fn place(&mut self, kind: &Kind, encounter: usize, part: Part, mark: Vec2, grid: &Grid) {
        let (monster, radius) = (kind.definition().id.clone(), kind.definition().locomotion.radius);
        let is_free = |at: Vec2| {
            let is_clear = |it: &Roamer| at.distance(it.home) >= radius + self.radius(it.actor) + PACK_GAP;
            grid.can_see(mark, at) && self.roamers.iter().all(is_clear)
        };
        let home = grid.nearest_floor(mark, radius.min(0.5), is_free).unwrap_or(mark);
        let spawn = Spawn { placement: Placement::on_ground(home, 0.0), team: Team(0), control: Control::Commanded };
        let actor = self.arena.spawn(kind, spawn);
        self.roamers.push(Roamer { actor, monster, encounter, part, home, mood: Mood::Resting });
    }

    /// Completes a deserialised world.
    pub(super) fn with_kinds(self, campaign: &Campaign, progress: &Progress) -> Option<Self> {
        let ids = progress.party.iter().map(|it| &it.sheet.calling).chain(self.roamers.iter().map(|it| &it.monster));
        let kinds = ids.map(|it| campaign.find(it).cloned()).collect::<Option<_>>()?;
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

    pub(super) fn pass(&mut self, ms: i64, grid: &Grid) {
        let until_ms = self.now_ms() + ms;
        while self.arena.next_event(until_ms, grid).is_some() {}
    }

    /// The fallen obey nothing, and need not.
    fn tell(&mut self, actor: ActorId, command: Command) {
        self.arena.command(actor, command).ok();
    }

    /// While a roamer is in a battle or dead, its body here is in nobody's way.
    pub(super) fn withdraw(&mut self, roamer: usize, into: Option<FoeId>) {
        let (actor, at_ms) = (self.roamers[roamer].actor, self.now_ms());
        self.roamers[roamer].mood = into.map_or(Mood::Dead { at_ms }, Mood::Fighting);
        for command in [Command::Tangible(false), Command::Target(None), Command::Steer(Vec2::ZERO)] {
            self.tell(actor, command);
        }
    }

    /// It comes back from a battle, where that left it.
    pub(super) fn release(&mut self, roamer: usize, at: Placement, health: u32, dazed_ms: i64) {
        let actor = self.roamers[roamer].actor;
        self.roamers[roamer].mood = Mood::Dazed { until_ms: self.now_ms() + dazed_ms };
        let lost = self.arena.actor(actor).max_health().saturating_sub(health.max(1));
        for command in [Command::Reset, Command::Place(at), Command::Hurt { health: lost, posture: 0 }] {
            self.tell(actor, command);
        }
    }
}
