//! The arena's steps in their plainest form, in which every actor is looked at by every other in every millisecond. It
//! is the oracle for the indexed steps.

use std::sync::LazyLock;

use glam::Vec2;
use monster_definition::{Library, load_bundled};
use proptest::prelude::*;
use proptest::test_runner::{RngSeed, TestRng};

use super::index::Index;
use super::{Arena, GRID_MS, Stage};
use crate::Placement;
use crate::live::cells::Circle;
use crate::live::motion::{Footprint, Surroundings};
use crate::live::perception::{Perception, Sighting};
use crate::live::{Actor, ActorId, Command, Control, Event, EventKind, Kind, Spawn, Team, Terrain};

impl Arena {
    fn plain_next_event(&mut self, until_ms: i64, terrain: &dyn Terrain) -> Option<Event> {
        while self.clock.events.is_empty() && self.clock.now_ms < until_ms {
            match self.stage {
                Stage::Deciding => self.plain_decide(terrain),
                Stage::Sweeping => self.plain_sweep(terrain),
                Stage::Over => {
                    self.move_clock_toward(self.clock.now_ms + 1);
                    (0..self.actors.len()).for_each(|index| self.cross_due_edges(index));
                }
            }
        }
        self.clock.events.pop_front()
    }

    /// Replaces the index by one whose every search finds every actor.
    fn index_everyone_everywhere(&mut self) {
        self.index = Index::default();
        self.index_newcomers();
        for actor in &self.actors {
            self.index.bodies.add(actor.id.index(), actor.team(), Circle { center: Vec2::ZERO, radius: 1e9 });
        }
    }

    fn plain_decide(&mut self, terrain: &dyn Terrain) {
        self.stage = Stage::Sweeping;
        if self.clock.now_ms % GRID_MS != 0 || self.is_quiet {
            return;
        }
        self.index_everyone_everywhere();
        self.dismiss_orphans();
        self.tend_hazards();
        for index in 0..self.actors.len() {
            if self.actors[index].is_driven() {
                let seen = self.plain_perceive(&self.actors[index], terrain);
                self.actors[index].drive(seen, &self.kinds[index], &mut self.clock);
            } else {
                self.drop_fallen_target(index);
            }
        }
        let mut bodies: Vec<Footprint> = self.actors.iter().map(|actor| self.footprint(actor.id)).collect();
        for (actor, kind) in self.actors.iter_mut().zip(&self.kinds).filter(|(actor, _)| !actor.has_nothing_to_plan()) {
            let mut around = Surroundings {
                terrain,
                bodies: &bodies,
                cells: &self.index.bodies,
                found: &mut Vec::new(),
                only_target_blocks: self.is_staged,
            };
            let end = actor.plan_stride(kind.phase_or_first(actor.phase), &mut around, &mut self.clock);
            bodies[actor.id.index()].center = end;
        }
        self.is_quiet = self.has_come_to_rest();
    }

    fn plain_perceive(&self, actor: &Actor, terrain: &dyn Terrain) -> Perception {
        let here = self.placement(actor.id).ground();
        let sighting = |other: &Actor| {
            let at = self.placement(other.id).ground();
            Sighting { id: other.id, at, distance: at.distance(here) }
        };
        let in_sight = |seen: &Sighting| terrain.wall_between(here, seen.at).is_none();
        let radius = actor.notices_within(self.definition(actor.id));
        let enemies = || self.actors.iter().filter(|other| actor.is_enemy(other));
        let tracked = enemies().filter(|enemy| Some(enemy.id) == actor.target).map(sighting).find(in_sight);
        let noticed = || enemies().map(sighting).filter(|seen| seen.distance <= radius).filter(in_sight);
        let is_ally = |other: &&Actor| other.id != actor.id && other.team() == actor.team() && other.is_alive();
        Perception {
            foe: tracked.or_else(|| noticed().min_by(|one, other| one.distance.total_cmp(&other.distance))),
            allies: self.actors.iter().filter(is_ally).count() as u32,
            enemies: enemies().count() as u32,
        }
    }

    fn plain_sweep(&mut self, terrain: &dyn Terrain) {
        self.stage = Stage::Over;
        for index in 0..self.actors.len() {
            let actor = &self.actors[index];
            if let Some(attack) = actor.live_attack(self.definition(actor.id)) {
                let others = self.actors.iter().map(|other| (other, self.definition(other.id)));
                let outcome = actor.sweep(&attack.contact, others, terrain, self.clock.now_ms);
                self.actors[index].land(outcome, &mut self.clock);
            }
        }
    }
}

/// A wall along x = 0 from z = -3 to 3, which stops sight and blows.
struct Screen;

impl Terrain for Screen {
    fn wall_between(&self, from: Vec2, to: Vec2) -> Option<f32> {
        let share = from.x / (from.x - to.x);
        ((0.0..=1.0).contains(&share) && from.lerp(to, share).y.abs() < 3.0).then_some(share)
    }

    fn step(&self, from: Vec2, to: Vec2, _: f32) -> Vec2 {
        if self.wall_between(from, to).is_some() { from } else { to }
    }
}

/// Every bundled monster. Those that summon or leave hazards are few, so they are listed several times.
static CAST: LazyLock<Vec<Kind>> = LazyLock::new(|| {
    let mut cast = Vec::new();
    for id in menagerie_assets::monsters() {
        let monster = load_bundled(id, Library(menagerie_assets::FILES)).unwrap().unwrap().definition;
        let is_rare =
            monster.summons().next().is_some() || monster.attacks.iter().any(|attack| attack.hazard.is_some());
        cast.extend(vec![Kind::new(&monster); if is_rare { 4 } else { 1 }]);
    }
    cast
});

/// Two arenas that are told the same things. One takes the indexed steps, and the other the plain ones.
struct Twins {
    indexed: Arena,
    plain: Arena,
    dice: TestRng,
    /// Actors are put within this many metres of the origin.
    spread: f32,
}

impl Twins {
    fn both(&mut self, change: impl Fn(&mut Arena)) {
        change(&mut self.indexed);
        self.plain.index_everyone_everywhere();
        change(&mut self.plain);
    }

    fn point(&mut self, spread: f32) -> Vec2 {
        Vec2::from([(); 2].map(|()| self.dice.random_range(-spread..spread)))
    }

    fn newcomer(&mut self) -> (Kind, Spawn) {
        let placement = Placement::on_ground(self.point(self.spread), self.dice.random_range(-3.0..3.0));
        let control = if self.dice.random_bool(0.9) { Control::Driven } else { Control::Commanded };
        let kind = CAST[self.dice.random_range(0..CAST.len())].clone();
        (kind, Spawn { placement, team: Team(self.dice.random_range(0..3)), control })
    }

    fn anyone(&mut self) -> ActorId {
        ActorId(self.dice.random_range(0..self.indexed.actors.len()))
    }

    /// Does one of the things that a game might do between two frames.
    fn meddle(&mut self) {
        let id = self.anyone();
        let point = self.point(self.spread);
        let (kind, spawn) = self.newcomer();
        let command = match self.dice.random_range(0..10) {
            0 => return self.both(|arena| arena.noise(point, 5.0)),
            1 => return self.both(|arena| arena.replace(id, &kind, spawn)),
            2 => return self.both(|arena| _ = arena.spawn(&kind, spawn)),
            3 => {
                let saved: Arena = serde_json::from_value(serde_json::to_value(&self.indexed).unwrap()).unwrap();
                self.indexed = saved.with_kinds(self.indexed.kinds.clone()).unwrap();
                return;
            }
            4 => Command::Place(spawn.placement),
            5 => Command::Reset,
            6 => Command::Shove { by: self.point(9.0), over_ms: self.dice.random_range(1..200) },
            7 => Command::Target(Some(self.anyone())),
            8 => Command::Interrupt,
            _ => Command::MoveTo(point),
        };
        self.both(|arena| _ = arena.command(id, command.clone()));
    }

    /// Runs both to a time, and gives the number of contacts on the way.
    fn run_to(&mut self, until_ms: i64) -> usize {
        let mut contacts = 0;
        loop {
            let event = self.indexed.next_event(until_ms, &Screen);
            assert_eq!(event, self.plain.plain_next_event(until_ms, &Screen));
            let Some(Event { actor, kind, .. }) = event else { return contacts };
            match kind {
                EventKind::Contact { target, .. } => {
                    contacts += 1;
                    self.both(|arena| _ = arena.command(target, Command::Hurt { health: 9, posture: 6 }));
                }
                EventKind::Summons { action } => self.both(|arena| _ = arena.summon(actor, action, &Screen)),
                _ => {}
            }
        }
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 12, rng_seed: RngSeed::Fixed(1), max_shrink_iters: 0, ..ProptestConfig::default() })]

    #[test]
    fn the_indexed_arena_has_the_events_and_the_state_of_the_plain_one(
        count in 6_usize..70,
        room in 0.6_f32..2.5,
        dice in Just(()).prop_perturb(|(), dice| dice).no_shrink(),
    ) {
        let spread = room * (count as f32).sqrt();
        let mut twins = Twins { indexed: Arena::default(), plain: Arena::default(), dice, spread };
        for _ in 0..count {
            let (kind, spawn) = twins.newcomer();
            twins.both(|arena| _ = arena.spawn(&kind, spawn));
        }
        let mut contacts = 0;
        while twins.indexed.now_ms() < 12_000 {
            let until_ms = twins.indexed.now_ms() + twins.dice.random_range(1..300);
            contacts += twins.run_to(until_ms);
            let [indexed, plain] = [&twins.indexed, &twins.plain].map(|arena| serde_json::to_string(arena).unwrap());
            prop_assert!(indexed == plain, "the states differ at {until_ms} ms");
            twins.meddle();
        }
        prop_assert!(contacts > 0);
    }
}
