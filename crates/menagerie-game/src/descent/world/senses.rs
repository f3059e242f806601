//! What each monster notices, and when it gives up.

use glam::Vec2;
use monster_definition::BehaviorKind;
use monster_runtime::Command;

use super::{Mood, Part, Roamer, Stirring, World, behaviour};
use crate::Grid;
use crate::descent::zone::Zone;

/// A battle is heard from this many metres on foot.
const EARSHOT: f32 = 8.0;
/// Once it is hunting, it keeps its quarry in sight up to this many metres.
const KEEPS_IN_SIGHT: f32 = 14.0;
/// Out of sight, it can follow by ear for the first, and gives up after the second.
const FOOTSTEPS_MS: i64 = 1200;
const SEARCH_MS: i64 = 3500;
const DEFAULT_LEASH: f32 = 16.0;
/// Metres between bodies that count as touching; from a battle's middle, as having come to it; from home, as there.
const TOUCH: f32 = 0.3;
pub(super) const AT_THE_BATTLE: f32 = 3.6;
const AT_HOME: f32 = 0.5;

impl World {
    /// `battle` is its middle, if there is one.
    pub(in crate::descent) fn tick(&mut self, zone: &Zone, battle: Option<Vec2>) -> Stirring {
        let (grid, mut stirring) = (&zone.layout.grid, Stirring::default());
        if battle.is_none() {
            self.lead(grid);
            let here = self.here();
            self.seen.look(&zone.layout, here);
        }
        let quarry = battle.unwrap_or(self.here());
        for number in 0..self.roamers.len() {
            let (before, mood) = (self.roamers[number].mood, self.next_mood(number, zone, quarry, battle.is_some()));
            self.roamers[number].mood = mood;
            let Roamer { actor, home, .. } = self.roamers[number];
            match (before, mood) {
                (Mood::Resting, Mood::Hunting { .. }) => stirring.noticed.push(number),
                (Mood::Returning | Mood::Dead { .. }, Mood::Resting) => self.tell(actor, Command::Reset),
                (_, Mood::Returning) => {
                    self.tell(actor, Command::Target(None));
                    self.walk(actor, home, grid);
                }
                _ => {}
            }
            let strikes = matches!(mood, Mood::Hunting { .. }) && self.hunt(number, grid, battle);
            let reach = self.radius(actor) + battle.map_or(self.radius(self.heroes()[0]) + TOUCH, |_| AT_THE_BATTLE);
            let is_keen =
                matches!(mood, Mood::Hunting { .. }) || (battle.is_none() && self.roamers[number].is_abroad());
            let touches = is_keen && self.place_of(actor).distance(quarry) <= reach;
            let is_open = battle.is_some() || self.now_ms() >= self.party.safe_until_ms;
            if (strikes || touches) && is_open && grid.can_see(self.place_of(actor), quarry) {
                stirring.arrived.push(number);
            }
        }
        stirring
    }

    fn next_mood(&self, number: usize, zone: &Zone, quarry: Vec2, is_battle: bool) -> Mood {
        let (it, grid, now_ms) = (&self.roamers[number], &zone.layout.grid, self.now_ms());
        let (monster, here) = (self.arena.definition(it.actor), self.place_of(it.actor));
        let sees = |within: f32| here.distance(quarry) <= within && grid.can_see(here, quarry);
        let hunting = |since_ms| Mood::Hunting { since_ms, seen: quarry, seen_ms: now_ms };
        let is_called = || is_battle && self.is_called(it, grid, quarry);
        match it.mood {
            Mood::Resting if behaviour(monster) == BehaviorKind::Ambush => {
                if !is_battle && sees(crate::hunt::wakes_within(monster)) { hunting(now_ms) } else { it.mood }
            }
            Mood::Resting if sees(monster.stats.notices_within()) || is_called() => hunting(now_ms),
            Mood::Resting if matches!(it.part, Part::Pack(_)) && self.pack_of(it).any(hunts_on_sight(now_ms)) => {
                hunting(now_ms)
            }
            Mood::Hunting { since_ms, .. } if is_called() => hunting(since_ms),
            Mood::Hunting { since_ms, seen_ms, .. } => {
                let leash = monster.behavior.as_ref().and_then(|it| it.leash).unwrap_or(DEFAULT_LEASH);
                match sees(KEEPS_IN_SIGHT) {
                    _ if here.distance(it.home) > leash || now_ms - seen_ms > SEARCH_MS => Mood::Returning,
                    true => hunting(since_ms),
                    false if now_ms - seen_ms <= FOOTSTEPS_MS => Mood::Hunting { since_ms, seen: quarry, seen_ms },
                    false => it.mood,
                }
            }
            Mood::Returning if here.distance(it.home) <= AT_HOME => Mood::Resting,
            Mood::Dazed { until_ms } if now_ms >= until_ms => hunting(now_ms),
            Mood::Dead { at_ms } => {
                let Part::Add(add) = it.part else { return it.mood };
                let due_ms = at_ms + i64::from(zone.plan.encounters[it.encounter].adds[add].respawn_time) * 1000;
                let is_anchor = |it: &Roamer| it.part == Part::Pack(0) && !matches!(it.mood, Mood::Dead { .. });
                if now_ms >= due_ms && self.pack_of(it).any(is_anchor) { Mood::Resting } else { it.mood }
            }
            mood => mood,
        }
    }

    /// The others of its encounter, and itself.
    pub(super) fn pack_of<'a>(&'a self, one: &'a Roamer) -> impl Iterator<Item = &'a Roamer> {
        self.roamers.iter().filter(|it| it.encounter == one.encounter)
    }

    /// By one of its own pack who is in the battle, or by the noise. Bosses and those who hold a post stay put.
    fn is_called(&self, it: &Roamer, grid: &Grid, battle: Vec2) -> bool {
        let (monster, here) = (self.arena.definition(it.actor), self.place_of(it.actor));
        let roams = behaviour(monster) != BehaviorKind::Block && !monster.role.is_boss();
        let hears = || here.distance(battle) <= EARSHOT && grid.distance(here, battle).is_some_and(|it| it <= EARSHOT);
        self.pack_of(it).any(|it| matches!(it.mood, Mood::Fighting(_))) || (roams && hears())
    }
}

fn hunts_on_sight(now_ms: i64) -> impl Fn(&Roamer) -> bool {
    move |it| matches!(it.mood, Mood::Hunting { seen_ms, .. } if now_ms - seen_ms <= super::TICK_MS)
}
