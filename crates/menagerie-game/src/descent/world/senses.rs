//! Decides, once a tick, which monsters of a zone notice the party, give up, come back to life or start a fight.

use glam::Vec2;
use monster_definition::BehaviorKind;
use monster_runtime::Command;

use super::{Mood, Part, Roamer, TickOutcome, World, behaviour};
use crate::Grid;
use crate::descent::zone::Zone;

/// A battle is heard from this many metres on foot.
const EARSHOT: f32 = 8.0;
/// A monster that is already hunting can see the party up to this many metres away.
const KEEPS_IN_SIGHT: f32 = 14.0;
/// For this long after losing sight of the party, a hunter still follows it by ear.
const FOOTSTEPS_MS: i64 = 1200;
/// This long after losing sight of the party, a hunter gives up.
const SEARCH_MS: i64 = 3500;
/// A hunter that states no `leash` gives up this many metres from home.
const DEFAULT_LEASH: f32 = 16.0;
/// Two bodies count as touching with this many metres between them.
const TOUCH: f32 = 0.3;
/// A body has come to a battle within this many metres of its middle.
pub(super) const AT_THE_BATTLE: f32 = 3.6;
/// A monster is home within this many metres.
const AT_HOME: f32 = 0.5;

impl World {
    /// Lets the party and each roamer decide what to do. `battle` is the middle of the battle, if there is one.
    pub(in crate::descent) fn tick(&mut self, zone: &Zone, battle: Option<Vec2>) -> TickOutcome {
        let grid = &zone.layout.grid;
        let mut outcome = TickOutcome::default();
        if !self.walkers.is_empty() {
            self.walk_each(&zone.layout, battle);
        } else if battle.is_none() {
            self.lead(grid);
            let here = self.here();
            self.seen.look(&zone.layout, here);
        }
        for number in 0..self.roamers.len() {
            let Roamer { actor, home, mood: before, .. } = self.roamers[number];
            let hero = if battle.is_none() && self.roamers[number].is_abroad() {
                self.quarry_from(self.place_of(actor), grid)
            } else {
                0
            };
            let quarry = battle.unwrap_or(self.place_of_hero(hero));
            let mood = self.next_mood(number, zone, quarry, battle.is_some());
            self.roamers[number].mood = mood;
            match (before, mood) {
                (Mood::Resting, Mood::Hunting { .. }) => outcome.noticed.push(number),
                (Mood::Returning | Mood::Dead { .. }, Mood::Resting) => self.tell(actor, Command::Reset),
                (_, Mood::Returning) => {
                    self.tell(actor, Command::Target(None));
                    self.walk(actor, home, grid);
                }
                _ => {}
            }
            let strikes_from_afar = self.hunt(number, hero, grid, battle);
            let has_arrived = strikes_from_afar || self.has_reached(&self.roamers[number], quarry, battle.is_some());
            let may_fight = battle.is_some() || self.now_ms() >= self.party.safe_until_ms;
            if has_arrived && may_fight && grid.can_see(self.place_of(actor), quarry) {
                outcome.arrived.push(number);
            }
        }
        outcome
    }

    /// Any roamer can bump into a hero, but only a hunter comes to a battle.
    fn has_reached(&self, roamer: &Roamer, quarry: Vec2, is_battle: bool) -> bool {
        let distance = self.place_of(roamer.actor).distance(quarry);
        let radius = self.radius(roamer.actor);
        if is_battle {
            matches!(roamer.mood, Mood::Hunting { .. }) && distance <= radius + AT_THE_BATTLE
        } else {
            roamer.is_abroad() && distance <= radius + (self.radius(self.heroes()[0]) + TOUCH)
        }
    }

    /// `quarry` is the place of the hero that the roamer is after, or the middle of the battle.
    fn next_mood(&self, number: usize, zone: &Zone, quarry: Vec2, is_battle: bool) -> Mood {
        let roamer = &self.roamers[number];
        let grid = &zone.layout.grid;
        let now_ms = self.now_ms();
        let monster = self.arena.definition(roamer.actor);
        let here = self.place_of(roamer.actor);
        let sees = |within: f32| here.distance(quarry) <= within && grid.can_see(here, quarry);
        let hunting = |since_ms| Mood::Hunting { since_ms, seen: quarry, seen_ms: now_ms };
        let is_called = || is_battle && self.is_called(roamer, grid, quarry);
        match roamer.mood {
            Mood::Resting => {
                let wakes = if behaviour(monster) == BehaviorKind::Ambush {
                    !is_battle && sees(crate::hunt::wakes_within(monster))
                } else {
                    sees(monster.stats.notices_within()) || is_called() || self.is_alerted_by_pack(roamer)
                };
                if wakes { hunting(now_ms) } else { Mood::Resting }
            }
            Mood::Hunting { since_ms, .. } if is_called() => hunting(since_ms),
            Mood::Hunting { since_ms, seen_ms, .. } => {
                let leash = monster.behavior.as_ref().and_then(|behavior| behavior.leash).unwrap_or(DEFAULT_LEASH);
                let unseen_ms = now_ms - seen_ms;
                if here.distance(roamer.home) > leash || unseen_ms > SEARCH_MS {
                    Mood::Returning
                } else if sees(KEEPS_IN_SIGHT) {
                    hunting(since_ms)
                } else if unseen_ms <= FOOTSTEPS_MS {
                    Mood::Hunting { since_ms, seen: quarry, seen_ms }
                } else {
                    roamer.mood
                }
            }
            Mood::Returning if here.distance(roamer.home) <= AT_HOME => Mood::Resting,
            Mood::Dazed { until_ms } if now_ms >= until_ms => hunting(now_ms),
            Mood::Dead { at_ms } if self.respawns(roamer, at_ms, zone) => Mood::Resting,
            unchanged => unchanged,
        }
    }

    /// Says whether one of a roamer's pack has the party in sight. Adds are not alerted.
    fn is_alerted_by_pack(&self, roamer: &Roamer) -> bool {
        let has_sight = |other: &Roamer| match other.mood {
            Mood::Hunting { seen_ms, .. } => self.now_ms() - seen_ms <= super::TICK_MS,
            _ => false,
        };
        matches!(roamer.part, Part::Pack(_)) && self.pack_of(roamer).any(has_sight)
    }

    /// Says whether a dead roamer is an add whose time has come, and whose pack's leader still lives.
    fn respawns(&self, roamer: &Roamer, died_ms: i64, zone: &Zone) -> bool {
        let Part::Add(add) = roamer.part else { return false };
        let due_ms = died_ms + i64::from(zone.plan.encounters[roamer.encounter].adds[add].respawn_time) * 1000;
        let is_living_leader = |other: &Roamer| other.part == Part::Pack(0) && !matches!(other.mood, Mood::Dead { .. });
        self.now_ms() >= due_ms && self.pack_of(roamer).any(is_living_leader)
    }

    /// Returns every roamer of one roamer's encounter, with that one among them.
    pub(super) fn pack_of<'a>(&'a self, one: &'a Roamer) -> impl Iterator<Item = &'a Roamer> {
        // Roamers are in the order of their encounters.
        let first = self.roamers.partition_point(|other| other.encounter < one.encounter);
        self.roamers[first..].iter().take_while(|other| other.encounter == one.encounter)
    }

    /// Says whether a roamer is drawn to the battle, by one of its own pack who is in it or by the noise. Bosses and
    /// blockers ignore the noise.
    fn is_called(&self, roamer: &Roamer, grid: &Grid, battle: Vec2) -> bool {
        if self.pack_of(roamer).any(|other| matches!(other.mood, Mood::Fighting(_))) {
            return true;
        }
        let monster = self.arena.definition(roamer.actor);
        if behaviour(monster) == BehaviorKind::Block || monster.role.is_boss() {
            return false;
        }
        let here = self.place_of(roamer.actor);
        here.distance(battle) <= EARSHOT && grid.distance(here, battle).is_some_and(|on_foot| on_foot <= EARSHOT)
    }
}
