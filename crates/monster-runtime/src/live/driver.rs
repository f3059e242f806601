//! Drives a monster in real time: on each grid step it takes what the monster perceives, asks the brain and acts.

use std::collections::VecDeque;

use glam::Vec2;
use monster_definition::{Attack, MonsterDefinition, MoveIndex, Range, State};
use serde::{Deserialize, Serialize};

use super::actor::Clock;
use super::motion::Goal;
use super::perception::{Perception, Sighting};
use super::script::ResolvedStep;
use super::{Actor, EventKind, Kind};
use crate::{Facts, PhaseFacts, choose_moveset, choose_phase};

/// How long a monster tries to get an attack in range, off cooldown and lined up, before it skips that step.
const PATIENCE_MS: i64 = 3000;
/// How long a monster looks for a lost target or a noise.
const SEARCH_MS: i64 = 5000;
/// How long a wounded monster runs away.
const FLIGHT_MS: i64 = 1500;
/// Within this many metres, a monster has reached its home or the place that it is searching.
const NEAR: f32 = 0.4;
/// A monster starts an attack only when it faces its target to within this many radians.
const LINED_UP: f32 = 0.12;

/// What a driven monster is busy with.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
enum Mood {
    #[default]
    Resting,
    Searching {
        at: Vec2,
        until_ms: i64,
    },
    Fighting {
        last_seen: Vec2,
    },
    /// After giving up, it is blind to everyone until it is home.
    Returning {
        gave_up: bool,
    },
}

/// What the driver remembers about one monster between grid steps.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Mind {
    mood: Mood,
    /// How many movesets it has chosen so far.
    turns: u32,
    /// What is left of the chosen moveset.
    #[serde(rename = "beats")]
    steps: VecDeque<ResolvedStep>,
    /// It closes to this many metres from its foe before it begins the moveset.
    approach: Option<f32>,
    /// When it began to work on the first of `steps`.
    #[serde(rename = "beat_began_ms")]
    step_began_ms: Option<i64>,
    flees_until_ms: i64,
}

impl Mind {
    pub fn is_resting(&self) -> bool {
        self.mood == Mood::Resting
    }

    pub fn drop_plan(&mut self) {
        self.steps = VecDeque::new();
        self.approach = None;
        self.step_began_ms = None;
    }

    fn next_step(&mut self) {
        self.steps.pop_front();
        self.step_began_ms = None;
    }
}

impl Actor {
    pub(super) fn hear(&mut self, at: Vec2, clock: &mut Clock) {
        if !matches!(self.mind.mood, Mood::Fighting { .. } | Mood::Returning { gave_up: true }) {
            self.mind.mood = Mood::Searching { at, until_ms: clock.now_ms + SEARCH_MS };
            self.report(clock, EventKind::Heard);
        }
    }

    pub(super) fn drive(&mut self, seen: Perception, kind: &Kind, clock: &mut Clock) {
        let monster = kind.phase_or_first(self.phase);
        let home = self.spawn.placement.ground();
        let here = self.stride.placement_at(clock.now_ms, 0.0).ground();
        self.change_mood(seen.foe, here, monster, clock);
        // Nobody changes its mind inside a committed action.
        if !self.is_free() || self.statuses.is_stunned() {
            return;
        }
        let goal = match (self.mind.mood, seen.foe) {
            (Mood::Fighting { .. }, Some(foe)) => return self.fight(foe, seen, kind, clock),
            (Mood::Searching { at, .. }, _) if at.distance(here) > NEAR => Goal::Point(at, State::Investigate),
            (Mood::Returning { .. }, _) => Goal::Point(home, State::Investigate),
            _ => Goal::Stand,
        };
        self.head_for(goal, monster, clock);
    }

    fn change_mood(&mut self, foe: Option<Sighting>, here: Vec2, monster: &MonsterDefinition, clock: &mut Clock) {
        let from_home = here.distance(self.spawn.placement.ground());
        let leash = monster.behavior.as_ref().and_then(|behavior| behavior.leash);
        let past_leash = leash.is_some_and(|leash| from_home > leash.max(NEAR));
        let mood = match (self.mind.mood, foe) {
            (Mood::Returning { .. }, _) if from_home <= NEAR => Mood::Resting,
            (Mood::Returning { gave_up: true }, _) => return,
            _ if past_leash && self.is_free() => {
                self.report(clock, EventKind::GaveUp);
                Mood::Returning { gave_up: true }
            }
            (_, Some(foe)) => Mood::Fighting { last_seen: foe.at },
            (Mood::Fighting { last_seen }, None) => {
                Mood::Searching { at: last_seen, until_ms: clock.now_ms + SEARCH_MS }
            }
            (Mood::Searching { until_ms, .. }, None) if clock.now_ms >= until_ms => Mood::Returning { gave_up: false },
            (mood, None) => mood,
        };
        self.mind.mood = mood;
        match (mood, foe) {
            (Mood::Fighting { .. }, Some(foe)) => {
                if self.target != Some(foe.id) {
                    self.target = Some(foe.id);
                    self.report(clock, EventKind::Noticed { target: foe.id });
                }
            }
            _ => self.lose_target(monster, clock),
        }
    }

    fn fight(&mut self, foe: Sighting, seen: Perception, kind: &Kind, clock: &mut Clock) {
        let monster = kind.phase_or_first(self.phase);
        let turn = self.mind.turns + u32::from(self.mind.steps.is_empty());
        let facts = PhaseFacts { health: self.health, max_health: self.max_health, turn, players_alive: seen.enemies };
        let phase = choose_phase(monster, facts);
        if phase != self.phase {
            self.goal = Goal::Stand;
            return self.change_phase(phase, kind.phase_or_first(phase), clock);
        }
        if self.mind.steps.is_empty() {
            self.choose(foe, seen.allies, monster, clock);
        }
        let here = self.stride.placement_at(clock.now_ms, 0.0).ground();
        self.mind.approach = self.mind.approach.filter(|&distance| foe.distance > distance);
        let goal = if clock.now_ms < self.mind.flees_until_ms {
            Some(Goal::Direction((here - foe.at).normalize_or(Vec2::Y)))
        } else if self.mind.approach.is_some() {
            Some(Goal::Point(foe.at, State::Pursue))
        } else {
            self.follow_plan(foe, monster, clock)
        };
        if let Some(goal) = goal {
            self.head_for(goal, monster, clock);
        }
    }

    /// Asks the brain for a moveset, and makes its steps the plan.
    fn choose(&mut self, foe: Sighting, allies: u32, monster: &MonsterDefinition, clock: &mut Clock) {
        let health = f64::from(self.health) * 100.0 / f64::from(self.max_health);
        let facts =
            Facts { health, turn: self.mind.turns + 1, distance: foe.distance.into(), allies, others: &self.facts };
        let Some(moveset) = choose_moveset(monster, &facts).and_then(|id| monster.moveset(id.as_str()).ok()) else {
            return;
        };
        self.mind.turns += 1;
        self.mind.steps = ResolvedStep::all_of(monster, moveset, self.broken());
        self.mind.approach = moveset.range.map(|range| range.max);
        let flees_below = monster.behavior.as_ref().and_then(|behavior| behavior.flee_below_pct);
        if flees_below.is_some_and(|percent| health < f64::from(percent)) {
            self.mind.flees_until_ms = clock.now_ms + FLIGHT_MS;
        }
        self.report(clock, EventKind::Chose { moveset: moveset.id.clone() });
    }

    /// The goal of the plan's current step, skipping steps that are done. `None` if the step began a move.
    fn follow_plan(&mut self, foe: Sighting, monster: &MonsterDefinition, clock: &mut Clock) -> Option<Goal> {
        while let Some(&step) = self.mind.steps.front() {
            let elapsed_ms = clock.now_ms - *self.mind.step_began_ms.get_or_insert(clock.now_ms);
            let goal = match step {
                ResolvedStep::Intent { state, length_ms } => {
                    self.goal_of_intent(state, foe, monster).filter(|_| elapsed_ms < i64::from(length_ms))
                }
                ResolvedStep::Move { play, .. } => match self.goal_before(play, foe, monster, clock.now_ms) {
                    None => {
                        self.begin_chain(monster, clock);
                        return None;
                    }
                    goal => goal.filter(|_| elapsed_ms < PATIENCE_MS),
                },
            };
            if goal.is_some() {
                return goal;
            }
            self.mind.next_step();
        }
        Some(Goal::Stand)
    }

    /// The goal of a step that is an intent. `None` if the step has done its job early.
    fn goal_of_intent(&self, state: State, foe: Sighting, monster: &MonsterDefinition) -> Option<Goal> {
        let keep = monster.behavior.as_ref().and_then(|behavior| behavior.keep);
        let next_attack = match self.mind.steps.get(1) {
            Some(&ResolvedStep::Move { play, .. }) => monster.attack(Some(play)),
            _ => None,
        };
        let close_enough = next_attack.map(Attack::range_or_default).or(keep).unwrap_or(Range::MELEE).max;
        match state {
            State::Idle => Some(Goal::Stand),
            State::Reposition => {
                Some(if keep.is_some_and(|keep| foe.distance >= keep.max) { Goal::Stand } else { Goal::Back })
            }
            _ if foe.distance > close_enough => Some(Goal::Point(foe.at, state)),
            _ => None,
        }
    }

    /// What the monster must do before a move: get in range, line up or wait. `None` if the move can begin.
    fn goal_before(&self, play: MoveIndex, foe: Sighting, monster: &MonsterDefinition, now_ms: i64) -> Option<Goal> {
        let here = self.stride.placement_at(now_ms, 0.0);
        match monster.attack(Some(play)).map(Attack::range_or_default) {
            Some(range) if foe.distance > range.max => Some(Goal::Point(foe.at, State::Pursue)),
            Some(range) if foe.distance < range.min => Some(Goal::Back),
            Some(_) if here.turn_to(foe.at - here.ground()).abs() > LINED_UP => Some(Goal::Stand),
            _ if self.ready_at(play) > now_ms => Some(Goal::Stand),
            _ => None,
        }
    }

    /// Begins the moves at the front of the plan. Moves that follow one another play out whole, with exact timing.
    fn begin_chain(&mut self, monster: &MonsterDefinition, clock: &mut Clock) {
        let length = self.mind.steps.iter().take_while(|step| matches!(step, ResolvedStep::Move { .. })).count();
        let chain = self.mind.steps.drain(..length).collect();
        self.goal = Goal::Stand;
        self.mind.step_began_ms = None;
        self.play_once(chain, monster, clock);
    }
}
